"""The kinds of function that a random generator can be: free, a member, a lambda, a template, from a macro."""
from collections.abc import Callable
from dataclasses import dataclass, replace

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
TEMPLATE_ARGUMENTS = ["Traced, 2", "int, 1", "Quiet, 2", "Traced, 0"]
PACKS: list[list[str]] = [[], ["1"], ["2", "Quiet(3)"], ["4L", "5", "6"]]


@dataclass(frozen=True)
class Shape:
    definitions: Lines
    # Gives the statements that make the generator and drive it. For a template they differ from call to call.
    start: Callable[[], Lines]


class Shapes:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.statements = Statements(context)
        self.returns = context.weighted(RETURN_TYPES)
        if context.hidden_type and context.chance(0.7):
            self.returns = replace(self.returns, element=context.hidden_type)
        self.size = context.pick([2, 4, 6, 8, 12])
        self.inline = "inline " if context.is_in_header else ""

    def any(self) -> Shape:
        child = self._child() if self.context.chance(0.12) else []
        makers: list[tuple[float, Callable[[], Shape]]] = [
            (8, self._free), (5, self._member), (3, self._lambda), (3.5, self._template), (1.5, self._class_template),
            (0.5, self._from_macro), (1, self._local_member)]
        shape = self.context.weighted(makers)()
        return replace(shape, definitions=child + shape.definitions)

    def _parameters(self) -> tuple[list[str], list[str]]:
        """Declares them in the innermost scope, and gives them with their arguments."""
        declared, arguments = [], []
        for _ in range(self.context.pick([0, 1, 1, 2, 3])):
            parameter, name = self.context.weighted(PARAMETERS), self.context.new_name()
            self.context.declare(name, parameter.capture, **parameter.spellings)
            declared.append(f"[[maybe_unused]] {parameter.type} {name}")
            arguments.append(parameter.argument)
        return declared, arguments

    def _defaulted_parameter(self) -> list[str]:
        """Sometimes declares one in the innermost scope. It takes no argument, so it must come last."""
        if not self.context.chance(0.15):
            return []
        name = self.context.new_name()
        self.context.declare(name, Capture.ANY_WAY, place="~")
        return [f"[[maybe_unused]] int {name} = Tally(kTally)"]

    def _local_element(self) -> Lines:
        """Sometimes makes the element or result a local type, and gives its definition."""
        if not self.context.chance(0.4):
            return []
        self.returns = replace(self.returns, element="Element")
        return [self.context.type_definition("Element")]

    def _in_function(self, lines: Lines) -> Shape:
        return Shape([f"{self.inline}void Launch([[maybe_unused]] const Traced& lent, [[maybe_unused]] int& shared) {{",
                      *indent(lines), "}"], lambda: ["Launch(lent, shared);"])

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
        return [f"MN_GENERATOR {self.inline}{returns} Child(int {name}) {{", *body, "}"]

    def _free(self) -> Shape:
        with self.context.scope():
            parameters, arguments = self._parameters()
            signature = f"Subject({', '.join(parameters + self._defaulted_parameter())})"
            head = self.context.pick([f"{self.inline}{self.returns} {signature}"] * 4 + [
                f"static {self.inline}{self.returns} {signature}", f"inline {self.returns} {signature} noexcept",
                f"{self.inline}auto {signature} -> {self.returns}"])
            return Shape(self._definition(f"MN_GENERATOR {head}", Position(self.returns)),
                         lambda: [f"Drive(Subject({', '.join(arguments)}));"])

    def _from_macro(self) -> Shape:
        with self.context.scope():
            parameters, arguments = self._parameters()
            lines = self._definition(f"MN_GENERATOR {self.inline}{self.returns} function({', '.join(parameters)})",
                                     Position(self.returns, in_macro=True))
        macro = [f"{line} \\" for line in ["#define DEFINE(function)", *lines]]
        return Shape([*macro, "", "DEFINE(Subject)", "#undef DEFINE"],
                     lambda: [f"Drive(Subject({', '.join(arguments)}));"])

    def _template_head(self, has_pack: bool = False) -> str:
        """Sometimes makes the element or result a parameter."""
        if self.context.chance(0.25):
            self.returns = replace(self.returns, element="Element")
        element = ", class Element" * (self.returns.element == "Element")
        return f"template <class Made, int kSize{element}{', class... Pack' * has_pack}>"

    def _instantiations(self, drive: Callable[[str], str]) -> Lines:
        """`drive` makes a statement of template arguments."""
        context = self.context
        choices = [*TEMPLATE_ARGUMENTS, "Own, 1", *([f"{context.hidden_type}, 2"] if context.hidden_type else [])]
        chosen = context.random.sample(choices, context.pick([1, 1, 2]))
        if self.returns.element == "Element":
            chosen = [f"{arguments}, {context.pick(['Quiet', 'long', 'Own'])}" for arguments in chosen]
        own = [context.type_definition("Own", may_be_enum=False)] if "Own" in "".join(chosen) else []
        return own + [drive(arguments) for arguments in chosen]

    def _template(self) -> Shape:
        context = self.context
        has_pack = context.chance(0.5)
        with context.scope():
            parameters, arguments = self._parameters()
            head = self._template_head(has_pack)
            if has_pack:
                parameters.append("[[maybe_unused]] Pack... pack")
            lines = self._definition(f"{head} MN_GENERATOR {self.returns} Subject({', '.join(parameters)})",
                                     Position(self.returns, is_template=True, has_pack=has_pack))
        packs = PACKS if has_pack else [[]]
        return Shape(lines, lambda: self._instantiations(
            lambda chosen: f"Drive(Subject<{chosen}>({', '.join(arguments + context.pick(packs))}));"))

    def _fields(self, is_const: bool, prefixes: list[str]) -> Lines:
        """Declares two in the innermost scope."""
        names = [self.context.new_name() for _ in range(2)]
        for name in names:
            spellings = "|".join(f"{prefix}~" for prefix in prefixes)
            self.context.declare(name, Capture.THROUGH_THIS, **{"read" if is_const else "place": spellings})
        return [f"int {name} = {number};" for number, name in enumerate(names, 7)]

    def _local_member(self) -> Shape:
        element = self._local_element()
        shape = self._member(is_local=True)
        return self._in_function([*element, *shape.definitions, *shape.start()])

    def _member(self, is_local: bool = False) -> Shape:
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
                is_inside = is_local or self.returns.family == "Machine" or context.chance(0.5)
                head = (f"{virtual}{self.returns} {signature}" if is_inside
                        else f"{self.inline}{self.returns} Host::{signature}")
                definition = self._definition(f"MN_GENERATOR {head}", Position(self.returns))
        public = definition if is_inside else [f"{virtual}{self.returns} {signature};"]
        private = [*own, f"int {method}(int argument) const {{ return Log(argument); }}"]
        return Shape(["class Base {", " protected:", *indent(inherited), "};", "class Host : public Base {", " public:",
                      *indent(public), " protected:", *indent(private), "};", *([] if is_inside else definition)],
                     lambda: [f"Host host; Drive(host.{name}({', '.join(arguments)}));"])

    def _class_template(self) -> Shape:
        context = self.context
        head = self._template_head()
        with context.scope():
            inherited = self._fields(False, ["this->", "Base<Made>::"])
            own = self._fields(False, ["", "this->"])
            with context.scope():
                parameters, arguments = self._parameters()
                definition = self._definition(f"MN_GENERATOR {self.returns} Subject({', '.join(parameters)})",
                                              Position(self.returns, is_template=True))
        return Shape(["template <class> struct Base {", *indent(inherited), "};",
                      f"{head} struct Host : Base<Made> {{", *indent(own + definition), "};"],
                     lambda: self._instantiations(
                         lambda chosen: f"{{ Host<{chosen}> host; Drive(host.Subject({', '.join(arguments)})); }}"))

    def _lambda(self) -> Shape:
        context = self.context
        element = self._local_element()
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
        return self._in_function([*element, f"int {referred} = 1, {copied} = 2;", *definition[:-1], "};",
                                  f"Drive(subject({', '.join(arguments)}));", f"Note({referred} + {copied});"])
