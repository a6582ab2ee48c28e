"""Makes a seed into source: a random generator, what surrounds it, and a Start() that drives it."""
from collections.abc import Callable
from dataclasses import dataclass

from context import Capture, Context, Lines, Position, ReturnType
from statements import Statements, indent

RETURN_TYPES = [
    (5, ReturnType("Enumerator", "int")), (1, ReturnType("Enumerator", "Quiet")),
    (0.7, ReturnType("Enumerator", "const int&")), (0.3, ReturnType("Enumerator", "long")),
    (2.5, ReturnType("Enumerable", "int")), (0.5, ReturnType("Enumerable", "Quiet")),
    (3.5, ReturnType("Machine", "int")), (0.5, ReturnType("Machine", "Quiet")),
    (3, ReturnType("Routine", "")), (3, ReturnType("Routine", "int")), (1, ReturnType("Routine", "Quiet")),
]


@dataclass(frozen=True)
class Parameter:
    type: str
    argument: str
    capture: Capture
    spellings: dict[str, str]


# Start() has `shared` and `lent`.
PARAMETERS = [
    (5, Parameter("int", "5", Capture.ANY_WAY, {"place": "~"})),
    (1, Parameter("const int", "6", Capture.ANY_WAY, {"read": "~"})),
    (2, Parameter("int&", "shared", Capture.ANY_WAY, {"place": "~"})),
    (1, Parameter("int*", "&shared", Capture.ANY_WAY, {"place": "(*~)"})),
    (2, Parameter("Quiet", "Quiet(8)", Capture.ANY_WAY, {"read": "~.Get()"})),
    (1, Parameter("Pair", "Pair{1, 2}", Capture.ANY_WAY, {"place": "~.first|~.second"})),
    (1, Parameter("const Traced&", "lent", Capture.BY_REFERENCE, {"read": "~.Get()", "traced": "~"})),
]
TEMPLATE_HEAD = "template <class Made, int kSize>"
TEMPLATE_ARGUMENTS = ["Traced, 2", "int, 1", "Quiet, 2", "Traced, 0"]


class Program:
    def __init__(self, seed: int) -> None:
        self.context = Context(seed)
        self.statements = Statements(self.context)
        self.returns = self.context.weighted(RETURN_TYPES)
        self.size = self.context.pick([2, 4, 6, 8, 12])

    def write(self) -> Lines:
        context = self.context
        globals_ = [context.new_name() for _ in range(context.pick([0, 1, 2]))]
        for name in globals_:
            context.declare(name, Capture.NEEDLESS, place="~")
        lines = [f"int {name};" for name in globals_]
        if context.chance(0.12):
            lines += self._child()
        shapes: list[tuple[float, Callable[[], tuple[Lines, Lines]]]] = [
            (8, self._free), (5, self._member), (3, self._lambda), (3, self._template), (1.5, self._class_template),
            (0.5, self._from_macro)]
        definitions, start = context.weighted(shapes)()
        resets = "".join(f"{name} = {number}; " for number, name in enumerate(globals_))
        return [*lines, *definitions, "void Start([[maybe_unused]] const Traced& lent) {",
                *indent([f"{resets}int shared = 3;", *start, "Note(shared);"]), "}"]

    def _parameters(self) -> tuple[list[str], list[str]]:
        """Declares them in the innermost scope, and gives them with their arguments."""
        declared, arguments = [], []
        for _ in range(self.context.pick([0, 1, 1, 2, 3])):
            parameter, name = self.context.weighted(PARAMETERS), self.context.new_name()
            self.context.declare(name, parameter.capture, **parameter.spellings)
            declared.append(f"[[maybe_unused]] {parameter.type} {name}")
            arguments.append(parameter.argument)
        return declared, arguments

    def _definition(self, head: str, position: Position, allows_try: bool = True) -> Lines:
        with self.context.at(position):
            body = self.statements.body(self.size)
            if not (allows_try and self.context.chance(0.07)):
                return [f"{head} {{", *body, "}"]
            return [f"{head} try {{", *body, *self.statements.handlers(then_return=True)]

    def _child(self) -> Lines:
        context = self.context
        family = "Routine" if self.returns.is_routine else context.pick(["Enumerator", "Enumerable", "Machine"])
        returns = ReturnType(family, "int")
        with context.scope(), context.at(Position(returns)):
            name = context.new_name()
            context.declare(name, Capture.ANY_WAY, place="~")
            body = self.statements.body(2)
        context.declare("Child", Capture.NEEDLESS, **{"routine" if returns.is_routine else "sequence": "~($)"})
        return [f"MN_GENERATOR {returns} Child(int {name}) {{", *body, "}"]

    def _free(self) -> tuple[Lines, Lines]:
        with self.context.scope():
            parameters, arguments = self._parameters()
            signature = f"Subject({', '.join(parameters)})"
            head = self.context.pick([f"{self.returns} {signature}"] * 4 + [
                f"static {self.returns} {signature}", f"inline {self.returns} {signature} noexcept",
                f"auto {signature} -> {self.returns}"])
            return (self._definition(f"MN_GENERATOR {head}", Position(self.returns)),
                    [f"Drive(Subject({', '.join(arguments)}));"])

    def _from_macro(self) -> tuple[Lines, Lines]:
        with self.context.scope():
            parameters, arguments = self._parameters()
            lines = self._definition(f"MN_GENERATOR {self.returns} function({', '.join(parameters)})",
                                     Position(self.returns, in_macro=True))
        macro = [f"{line} \\" for line in ["#define DEFINE(function)", *lines]]
        return ([*macro, "", "DEFINE(Subject)", "#undef DEFINE"],
                [f"Drive(Subject({', '.join(arguments)}));"])

    def _template(self) -> tuple[Lines, Lines]:
        context = self.context
        has_pack = context.chance(0.5)
        with context.scope():
            parameters, arguments = self._parameters()
            head = TEMPLATE_HEAD
            if has_pack:
                head = head.replace(">", ", class... Pack>")
                parameters.append("[[maybe_unused]] Pack... pack")
            lines = self._definition(f"{head} MN_GENERATOR {self.returns} Subject({', '.join(parameters)})",
                                     Position(self.returns, is_template=True, has_pack=has_pack))
        packs: list[list[str]] = [[], ["1"], ["2", "Quiet(3)"], ["4L", "5", "6"]] if has_pack else [[]]
        return lines, [f"Drive(Subject<{chosen}>({', '.join(arguments + context.pick(packs))}));"
                       for chosen in context.random.sample(TEMPLATE_ARGUMENTS, context.pick([1, 1, 2]))]

    def _fields(self, is_const: bool, prefixes: list[str]) -> Lines:
        """Declares two in the innermost scope."""
        names = [self.context.new_name() for _ in range(2)]
        for name in names:
            spellings = "|".join(f"{prefix}~" for prefix in prefixes)
            self.context.declare(name, Capture.THROUGH_THIS, **{"read" if is_const else "place": spellings})
        return [f"int {name} = {number};" for number, name in enumerate(names, 7)]

    def _member(self) -> tuple[Lines, Lines]:
        context = self.context
        is_const = context.chance(0.25)
        name = context.pick(["Subject", "Subject", "Subject", "operator()"])
        with context.scope():
            inherited = self._fields(is_const, ["", "this->", "Base::"])
            own = self._fields(is_const, ["", "", "this->", "(*this)."])
            method = context.new_name()
            context.declare(method, Capture.THROUGH_THIS, call="~($)|this->~($)")
            with context.scope():
                parameters, arguments = self._parameters()
                signature = f"{name}({', '.join(parameters)}){' const' if is_const else context.pick(['', '', ' &'])}"
                virtual = "virtual " if self.returns.family != "Machine" and context.chance(0.2) else ""
                # A Machine is like an `auto` result: a declaration without the body cannot name it.
                is_inside = self.returns.family == "Machine" or context.chance(0.5)
                head = f"{virtual}{self.returns} {signature}" if is_inside else f"{self.returns} Host::{signature}"
                definition = self._definition(f"MN_GENERATOR {head}", Position(self.returns))
        public = definition if is_inside else [f"{virtual}{self.returns} {signature};"]
        private = [*own, f"int {method}(int argument) const {{ return Log(argument); }}"]
        return (["class Base {", " protected:", *indent(inherited), "};", "class Host : public Base {", " public:",
                 *indent(public), " protected:", *indent(private), "};", *([] if is_inside else definition)],
                [f"Host host; Drive(host.{name}({', '.join(arguments)}));"])

    def _class_template(self) -> tuple[Lines, Lines]:
        context = self.context
        with context.scope():
            inherited = self._fields(False, ["this->", "Base<Made>::"])
            own = self._fields(False, ["", "this->"])
            with context.scope():
                parameters, arguments = self._parameters()
                definition = self._definition(f"MN_GENERATOR {self.returns} Subject({', '.join(parameters)})",
                                              Position(self.returns, is_template=True))
        return (["template <class> struct Base {", *indent(inherited), "};",
                 f"{TEMPLATE_HEAD} struct Host : Base<Made> {{", *indent(own + definition), "};"],
                [f"Host<{context.pick(TEMPLATE_ARGUMENTS)}> host; Drive(host.Subject({', '.join(arguments)}));"])

    def _lambda(self) -> tuple[Lines, Lines]:
        context = self.context
        is_mutable = context.chance(0.3)
        with context.scope():
            referred, copied = context.new_name(), context.new_name()
            captures = context.pick(["&", f"&{referred}, {copied}", f"=, &{referred}", f"&, {copied} = 9"])
            context.declare(referred, Capture.ANY_WAY, place="~")
            context.declare(copied, Capture.ANY_WAY, **{"place" if is_mutable else "read": "~"})
            parameters, arguments = self._parameters()
            if context.chance(0.3):
                name = context.new_name()
                context.declare(name, Capture.ANY_WAY, read="Int(~)")
                parameters.append(f"[[maybe_unused]] auto {name}")
                arguments.append(context.pick(["1", "Quiet(2)"]))
            head = f"[{captures}]({', '.join(parameters)}) MN_GENERATOR {'mutable ' * is_mutable}-> {self.returns}"
            definition = self._definition(f"auto subject = {head}", Position(self.returns), allows_try=False)
        return [], ["{", *indent([f"int {referred} = 1, {copied} = 2;", *definition[:-1], "};",
                                  f"Drive(subject({', '.join(arguments)}));", f"Note({referred} + {copied});"]), "}"]


@dataclass(frozen=True)
class Function:
    seed: int
    lines: tuple[str, ...]


def generate(seed: int) -> Function:
    return Function(seed, tuple(Program(seed).write()))
