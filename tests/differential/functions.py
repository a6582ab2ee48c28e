"""Makes a seed into source: a random generator, what surrounds it, and a Start() that drives it."""
from dataclasses import dataclass

from context import Capture, Context, Lines
from shapes import Shapes
from statements import indent

# The header declares these and only the second unit defines them, so the units know different things.
DECLARED_IN_HEADER = [
    "struct Opaque;",
    "Opaque& TheOpaque(int value); int Open(const Opaque& opaque); int Elsewhere(const int& value);",
    "void StartElsewhere(const Traced& lent);",
]
DEFINED_IN_SECOND_UNIT = [
    "struct Opaque { int value; };",
    "Opaque& TheOpaque(int value) { static Opaque both[] = {{1}, {2}}; return both[Odd(value)]; }",
    "int Open(const Opaque& opaque) { return opaque.value; }",
    "int Elsewhere(const int& value) { return value; }",
]


@dataclass(frozen=True)
class Function:
    seed: int
    lines: tuple[str, ...]  # The generator and its surroundings.
    first_unit: tuple[str, ...]
    second_unit: tuple[str, ...] = ()  # If there is one, `lines` are in a header that both units include.


def starter(name: str, globals_: list[str], lines: Lines) -> Lines:
    resets = "".join(f"{variable} = {number}; " for number, variable in enumerate(globals_))
    return [f"void {name}([[maybe_unused]] const Traced& lent) {{",
            *indent([f"{resets}int shared = 3;", *lines, "Note(shared);"]), "}"]


def generate(seed: int) -> Function:
    context = Context(seed)
    context.is_in_header = context.chance(0.1)
    globals_ = [context.new_name() for _ in range(context.pick([0, 1, 2]))]
    for name in globals_:
        context.declare(name, Capture.NEEDLESS, place="~")
    lines = [f"{'inline ' * context.is_in_header}int {name};" for name in globals_]
    if context.is_in_header:
        lines += DECLARED_IN_HEADER
        context.declare("Elsewhere", Capture.NEEDLESS, call="~($)")
    elif context.chance(0.12):
        context.hidden_type = "Hidden"
        lines.append(f"namespace {{ {context.type_definition('Hidden', may_be_enum=False)} }}")

    shape = Shapes(context).any()
    lines += shape.definitions
    if not context.is_in_header:
        return Function(seed, tuple(lines), tuple(starter("Start", globals_, shape.start())))
    first, second = context.pick([(True, True), (True, True), (True, False), (False, True)])
    first_unit = starter("Start", globals_, [*(shape.start() if first else []), "StartElsewhere(lent);"])
    second_unit = DEFINED_IN_SECOND_UNIT + starter("StartElsewhere", globals_, shape.start() if second else [])
    return Function(seed, tuple(lines), tuple(first_unit), tuple(second_unit))
