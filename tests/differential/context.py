"""What may be written at one point of a random function: the names in scope, and the jumps that are legal."""
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Optional, TypeVar

Item = TypeVar("Item")
Lines = list[str]

PLAIN_NAMES = ["a", "b", "c", "d", "i", "j", "n", "x", "y", "item", "count", "total"]
# Names that generated code is likely to want for itself.
COLLIDING_NAMES = ["state", "current", "state", "current", "self", "locals", "frame", "guard", "waiting", "range",
                   "cursor", "elements", "temporary", "result", "value", "MoveNext", "Current", "Dispose", "Reset"]
VALUE_CLASSES = [
    "struct ~ : Quiet { using Quiet::Quiet; };",
    "struct ~ { explicit ~(int initial) : number(initial) {} operator int() const { return number; } int number; };",
]


class Capture(Enum):
    NEEDLESS = auto()
    THROUGH_THIS = auto()
    BY_REFERENCE = auto()
    ANY_WAY = auto()
    IMPOSSIBLE = auto()


class Use(Enum):
    """What a spelling of a variable is good for. In a spelling, `$` stands for an int argument."""
    READ = auto()  # An int, with no effect.
    PLACE = auto()  # A modifiable int.
    TRACED = auto()  # An lvalue Traced.
    CALL = auto()  # An int, with any effect.
    CONTAINER = auto()  # A range of int whose elements stay where they are.
    SEQUENCE = auto()  # A generator of int.
    ROUTINE = auto()  # A Routine<int>.


@dataclass
class Variable:
    name: str
    capture: Capture
    spellings: dict[Use, list[str]]
    is_used: bool = False


def make_variable(name: str, capture: Capture, **spellings: str) -> Variable:
    """Each keyword names a Use and gives its spellings, parted by `|`, with `~` for the name."""
    uses = {Use[use.upper()]: text.replace("~", name).split("|") for use, text in spellings.items()}
    uses[Use.READ] = uses.get(Use.READ, []) + uses.get(Use.PLACE, [])
    return Variable(name, capture, uses)


@dataclass(frozen=True)
class ReturnType:
    family: str
    element: str

    @property
    def is_routine(self) -> bool:
        return self.family == "Routine"

    @property
    def has_result(self) -> bool:
        return self.is_routine and self.element != ""

    @property
    def value_form(self) -> str:
        """An element or a result, made of the int `$`."""
        return "$" if self.element in ("int", "const int&", "long") else f"{self.element}($)"

    def __str__(self) -> str:
        return f"mn::{self.family}<{self.element}>"


@dataclass(frozen=True)
class Position:
    returns: ReturnType
    can_suspend: bool = True
    can_break: bool = False
    can_continue: bool = False
    in_handler: bool = False
    in_macro: bool = False
    is_template: bool = False  # If so, the type `Made` and the int `kSize` are template parameters.
    has_pack: bool = False  # If so, it is called `pack`.
    jumps: tuple[str, ...] = ()  # Statements that go to a label, and cannot loop for ever.
    depth: int = 0


@dataclass
class Scope:
    taken: set[str]
    # None hides an outer name, as a declaration does within its own initialiser.
    variables: dict[str, Optional[Variable]] = field(default_factory=dict)


class Context:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.position = Position(ReturnType("Enumerator", "int"))
        self.scopes = [Scope(set())]
        self.statements_left = 0
        self.is_in_header = False
        self.hidden_type = ""  # If there is one, it is a class in an unnamed namespace.
        self._serial = 0

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, items: Sequence[Item]) -> Item:
        return self.random.choice(items)

    def weighted(self, choices: Sequence[tuple[float, Item]]) -> Item:
        return self.random.choices([item for _, item in choices], [weight for weight, _ in choices])[0]

    def unique(self, stem: str) -> str:
        self._serial += 1
        return f"{stem}{self._serial}"

    def type_definition(self, name: str, may_be_enum: bool = True) -> str:
        """`name(1)` makes one, and Int() reads it with no effect."""
        return self.pick(VALUE_CLASSES + ["enum ~ : int {};"] * may_be_enum).replace("~", name)

    @contextmanager
    def at(self, position: Position) -> Iterator[None]:
        outer, self.position = self.position, position
        yield
        self.position = outer

    @contextmanager
    def scope(self, shares_names: bool = False) -> Iterator[None]:
        """The body of a function, loop, branch or handler may not redeclare the names in its head."""
        self.scopes.append(Scope(set(self.scopes[-1].taken) if shares_names else set()))
        with self.at(replace(self.position, depth=self.position.depth + shares_names)):
            yield
        self.scopes.pop()

    @contextmanager
    def seeing_only(self, variables: Iterable[Variable]) -> Iterator[None]:
        outer, self.scopes = self.scopes, [Scope(set(), {variable.name: variable for variable in variables})]
        with self.scope():
            yield
        self.scopes = outer

    def new_name(self) -> str:
        """The name hides any outer one from now on, and means nothing until it is declared."""
        scope = self.scopes[-1]
        name = self.pick(COLLIDING_NAMES if self.chance(0.3) else PLAIN_NAMES)
        if name in scope.taken:
            name = self.unique(name)
        scope.taken.add(name)
        scope.variables[name] = None
        return name

    def declare(self, name: str, capture: Capture, **spellings: str) -> Variable:
        variable = self.scopes[-1].variables[name] = make_variable(name, capture, **spellings)
        return variable

    def visible(self, accepts: Callable[[Variable], bool] = lambda variable: True) -> list[Variable]:
        named = {name: variable for scope in self.scopes for name, variable in scope.variables.items()}
        return [variable for variable in named.values() if variable and accepts(variable)]

    def has(self, use: Use) -> bool:
        return bool(self.visible(lambda variable: bool(variable.spellings.get(use))))

    def spell(self, use: Use) -> str:
        """Later variables are the likelier, so that locals are used more than globals."""
        candidates = self.visible(lambda variable: bool(variable.spellings.get(use)))
        variable = self.weighted(list(enumerate(candidates, 1)))
        variable.is_used = True
        spelling = self.pick(variable.spellings[use])
        return f"HIDDEN_{spelling}" if spelling in ("state", "current") and self.chance(0.15) else spelling
