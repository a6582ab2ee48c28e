"""Random declarations of locals. Each is one line, so that the shrinker can drop it whole."""
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from context import Capture, Context, Use, Variable
from expressions import Expressions, Form, Freedom


@dataclass(frozen=True)
class Kind:
    """`~` is the name, `%%` a prvalue Traced, and the rest as in expressions.py. Operands are sequenced."""
    text: str
    capture: Capture
    spellings: dict[str, str]
    chance_to_suspend: float = 0.25


def kind(text: str, capture: Capture = Capture.ANY_WAY, chance_to_suspend: float = 0.25, **spellings: str) -> Kind:
    return Kind(text, capture, spellings, chance_to_suspend)


def pinned(text: str) -> Kind:
    return kind(text, Capture.BY_REFERENCE, read="~.Get()", traced="~")


# The tool may refuse a suspension between the elements of an aggregate, and a refusal tests nothing else.
RARELY = 0.02
# If an array's element throws, Clang destroys the temporaries of earlier elements before those elements. Across a
# suspension the tool keeps the standard's order, which is the reverse of their completion.
NEVER = 0.0

Kinds = list[tuple[float, Kind]]

KINDS: Kinds = [
    (10, kind("int ~ = $;", place="~")),
    (2, kind("auto ~ = Int($);", place="~")),
    (1, kind("int ~{$};", place="~")),
    (1, kind("int ~; ~ = $;", place="~")),
    (1, kind("DECLARE(~, $);", place="~")),
    (2, kind("const int ~ = $;", read="~")),
    (1, kind("long ~ = $;", read="Int(~)|int(sizeof(~))")),
    (0.5, kind("volatile int ~ = $;", Capture.BY_REFERENCE, read="Int(~)")),
    (1, kind("constexpr int ~ = 3;", Capture.IMPOSSIBLE, read="~|kFixed<~>")),
    (0.5, kind("const int ~ = 4;", Capture.IMPOSSIBLE, read="~|kFixed<~>")),
    (1, kind("static int ~ = Int($);", Capture.NEEDLESS, 0, place="~")),
    (8, pinned("Traced ~($);")),
    (2, pinned("const Traced ~{$};")),
    (2, pinned("auto ~ = %%;")),
    (2, pinned("const Traced& ~ = %%;")),
    (1, pinned("auto&& ~ = %%;")),
    (1, kind("SCOPED($);", Capture.IMPOSSIBLE)),
    (0.7, kind("UnwindWatch ~;", Capture.BY_REFERENCE)),
    (1, kind("const int& ~ = Traced($).value;", read="~")),
    (1, kind("const long& ~ = Int($);", read="Int(~)")),
    (1, kind("int&& ~ = Int($);", place="~")),
    (2, kind("Quiet ~($);", read="~.Get()|Take(~, 1)")),
    (2, kind("int ~[3] = {$, $};", place="~[0]|~[2]|(*(~ + 1))", read="int(sizeof(~))", container="~")),
    (0.5, kind("int ~[][2] = {{$, 1}, {2, $}};", place="~[0][0]|~[1][1]", container="~[1]")),
    (1, kind("Traced ~[2] = {Traced($), Traced($)};", Capture.BY_REFERENCE, NEVER, read="~[1].Get()", traced="~[0]")),
    (2, kind("Pair ~{$, $};", place="~.first|~.second")),
    (1, kind("Duo ~{$, Traced($), Traced($)};", Capture.BY_REFERENCE, RARELY, place="~.number", traced="~.right")),
    (0.7, kind("Wide ~{$};", read="~.Get()", place="~.value")),
    (1, kind("std::initializer_list<int> ~ = {$, $};", read="Total(~)", container="~")),
    (0.5, kind("std::initializer_list<Traced> ~{Traced($), Traced($)};", Capture.ANY_WAY, NEVER,
               read="~.begin()->Get()")),
    (0.7, kind("std::string ~ = Text($);", read="Length(~)")),
    (0.7, kind("std::vector<int> ~{$, $};", place="~[0]|~.back()", container="~")),
    (0.4, kind("union { int ~; char ~Byte; }; ~ = $;", Capture.IMPOSSIBLE, place="~")),
    (1.5, kind("auto ~ = Count($);", Capture.BY_REFERENCE, call="Next(~)", sequence="~")),
]
IMPLICIT_KINDS: Kinds = [
    (1, kind("Chain ~ = (Chain($), $, $);", chance_to_suspend=0.6, read="~.Get()", call="(~, $).Get()")),
    (0.5, kind("auto ~ = Flag{$} && Flag{$};", chance_to_suspend=0.6, place="~.value")),
    (0.7, kind("int ~ = ToInt($);", place="~")),
    (0.4, kind("const int& ~ = ToInt($);", read="~")),
    (0.5, kind("Pair ~{ToInt($), $};", chance_to_suspend=0.6, place="~.first|~.second")),
    (0.7, kind("ToInt ~($);", place="~.value", call="Sum(~)")),
    (0.7, kind("FromInt ~ = $;", Capture.BY_REFERENCE, read="~.part.Get()", traced="~.part")),
    (0.7, kind("const FromInt& ~ = $;", Capture.BY_REFERENCE, read="~.part.Get()", traced="~.part")),
    (0.4, kind("Stamped ~[2] = {$, $};", place="~[0].value|~[1].value")),
    (0.5, kind("Ticket ~;", place="~.number")),
    (0.3, kind("Ticket ~[2] = {{$}};", place="~[0].number|~[1].number")),
    (0.7, kind("Order ~{$};", place="~.logged|~.ticket.number")),
    (0.7, kind("Crate ~{$};", Capture.BY_REFERENCE, place="~.label", traced="~.part")),
    (0.3, kind("Booking ~{{}, $};", place="~.seats|~.ticket.number")),
    (0.3, kind("Basket ~{{$}, $};", place="~.count|~.order.ticket.number")),
    (1, kind("Numbers ~{$, $};", Capture.BY_REFERENCE, place="~[0]|~.back()", container="~")),
    (0.4, kind("const auto& ~ = Numbers(2, $);", Capture.BY_REFERENCE, read="~[1]", container="~")),
    (0.4, kind("Letters ~(20, 'x');", Capture.BY_REFERENCE, read="int(~.size())")),
]
# Where a reference is a constant, g++ and Clang differ on what a closure that copies it reads.
PLACE_KINDS: Kinds = [
    (2, kind("int& ~ = ^;", Capture.BY_REFERENCE, place="~")),
    (1, kind("auto& ~ = Odd($) ? ^ : ^;", place="~")),
    (1, kind("const int& ~ = Same(^);", read="~")),
    (1.5, kind("int* ~ = &(^);", place="(*~)")),
    (1, kind("int* const ~ = AddressOf(^);", place="~[0]")),
    (0.5, kind("decltype(auto) ~ = (^);", Capture.BY_REFERENCE, place="~")),
]
TEMPLATE_KINDS: Kinds = [
    (6, kind("Made ~($);", Capture.BY_REFERENCE, read="Int(~)")),
    (4, kind("auto ~ = Made($);", Capture.BY_REFERENCE, read="Int(~)")),
    (2, kind("const auto& ~ = Made($);", Capture.BY_REFERENCE, read="Int(~)")),
    (1, kind("int ~[kSize + 1] = {$};", place="~[kSize]|~[0]", container="~")),
    (1, kind("std::conditional_t<(kSize > 1), Traced, Quiet> ~($);", Capture.BY_REFERENCE, read="~.Get()")),
]
PACK_KINDS: Kinds = [
    (3, kind("int ~[] = {$, Log(Int(pack))...};", place="~[0]|~[sizeof...(Pack)]", container="~")),
    (3, kind("std::tuple<int, Pack...> ~{Int($), pack...};", read="Int(std::get<sizeof...(Pack)>(~))")),
    (2, kind("auto ~ = [pack...] { return Sum(Int(pack)...); };", read="~()")),
]
# Only the second unit completes Opaque.
HEADER_KINDS: Kinds = [
    (3, kind("Opaque& ~ = TheOpaque($);", Capture.BY_REFERENCE, read="Open(~)")),
    (3, kind("const auto* ~ = &TheOpaque($);", read="Open(*~)")),
]
LOCAL_TYPES = [
    kind("struct LOCAL { int n; int logged = Log(n); Ticket ticket{}; }; LOCAL ~{$};", place="~.logged|~.n"),
    kind("struct LOCAL { int n; operator int() const { return Log(n); } }; LOCAL ~{$};", place="~.n", call="Sum(~)"),
    kind("struct LOCAL { int n; int Half() const { return n / 2; } }; LOCAL ~{$};", place="~.n", read="~.Half()"),
    kind("struct LOCAL { Traced part; DESTRUCTOR() { Note(part.Get()); } }; LOCAL ~{Traced($)};",
         Capture.BY_REFERENCE, read="~.part.Get()", traced="~.part"),
    kind("struct { int n; } ~{$};", place="~.n"),
    kind("using LOCAL = Pair; LOCAL ~{$, $};", place="~.second"),
    kind("typedef int LOCAL[2]; LOCAL ~ = {$, $};", place="~[1]", container="~"),
    kind("enum class LOCAL { Off, On }; LOCAL ~ = Odd($) ? LOCAL::On : LOCAL::Off;", read="static_cast<int>(~)"),
    kind("using std::string; string ~ = Text($);", read="Length(~)"),
]


class Declarations:
    def __init__(self, context: Context, expressions: Expressions) -> None:
        self.context = context
        self.expressions = expressions
        self._has_using_declaration = False

    def any(self) -> str:
        makers: list[tuple[float, Callable[[], str]]] = [
            (28, self._single), (1.5, self._several), (2, self._bindings), (2, self._local_type),
            (1, self._same_type), (5, self._closure), (2, self._finally)]
        return self.context.weighted(makers)()

    def _single(self) -> str:
        context, position = self.context, self.context.position
        name = context.new_name()
        kinds = [*KINDS, *IMPLICIT_KINDS]
        for applies, more in [(context.has(Use.PLACE), PLACE_KINDS), (position.is_template, TEMPLATE_KINDS),
                              (position.has_pack, PACK_KINDS), (context.is_in_header, HEADER_KINDS)]:
            if applies:
                kinds += more
        if context.hidden_type:
            kinds.append((10, kind(f"{context.hidden_type} ~($);", read="Int(~)")))
        if position.in_macro:
            kinds = [(weight, chosen) for weight, chosen in kinds if "SCOPED" not in chosen.text]
        return self.write(context.weighted(kinds), name)

    def write(self, chosen: Kind, name: str) -> str:
        text = chosen.text.replace("%%", self.expressions.prvalue()).replace("~", name)
        text = self.expressions.full(text, is_sequenced=True, chance_to_suspend=chosen.chance_to_suspend)
        self.context.declare(name, chosen.capture, **chosen.spellings)
        # g++ takes `T x(U(kSize).Get())` for a function with a parameter of that name.
        return re.sub(rf"(\b{name}\((?:\w*\()+)kSize\)", r"\1+kSize)", text)

    def _several(self) -> str:
        first, second = self.context.pick([
            (kind("int ~ = $,", place="~"), kind("~ = $;", place="~")),
            (kind("int ~ = $,", place="~"), kind("~[2] = {$, $};", place="~[1]", container="~")),
            (kind("int ~ = $,", place="~"), kind("&~ = ^;", place="~")),
            (pinned("Traced ~($),"), pinned("~($);"))])
        return " ".join(self.write(part, self.context.new_name()) for part in (first, second))

    def _bindings(self) -> str:
        names = [self.context.new_name(), self.context.new_name()]
        head, source, spellings = self.context.pick([
            ("auto", "Pair{$, $}", {"place": "~"}),
            ("const auto&", "Pair{$, $}", {"read": "~"}),
            ("auto", "std::pair<int, int>{$, $}", {"place": "~"}),
            ("auto&&", "std::pair<Traced, Traced>{$, $}", {"read": "~.Get()", "traced": "~"})])
        text = f"{head} [{', '.join(names)}] = {self.expressions.full(source, is_sequenced=True)};"
        for name in names:
            self.context.declare(name, Capture.IMPOSSIBLE, **spellings)
        return text

    def _local_type(self) -> str:
        chosen = self.context.pick(LOCAL_TYPES)
        # g++ refuses a second using-declaration of one name in a template's block.
        if chosen.text.startswith("using std::"):
            if self._has_using_declaration:
                chosen = LOCAL_TYPES[0]
            self._has_using_declaration = True
        type_name = self.context.unique("Local")
        text = self.write(replace(chosen, text=chosen.text.replace("LOCAL", type_name)), self.context.new_name())
        return text.replace("DESTRUCTOR", f"~{type_name}")

    def _same_type(self) -> str:
        name = self.context.new_name()
        models = self.context.visible(lambda variable: variable.name in variable.spellings[Use.READ])
        model = self.context.pick(models).name if models else "0"
        return self.write(kind(f"std::decay_t<decltype({model})> ~ = $ + int(std::is_reference_v<decltype({model})>);",
                               place="~"), name)

    def capture_list(self) -> tuple[list[str], list[Variable], bool]:
        """Gives the captures, what the body can see, and whether it may write to that."""
        context = self.context
        free = context.visible(lambda variable: variable.capture == Capture.NEEDLESS)
        members = context.visible(lambda variable: variable.capture == Capture.THROUGH_THIS)
        copyable = context.visible(lambda variable: variable.capture == Capture.ANY_WAY)
        named = copyable + context.visible(lambda variable: variable.capture == Capture.BY_REFERENCE)
        style = context.pick(["&", "&", "=", "list", "list"])
        if style == "&":
            return ["&"], free + members + named, True
        if style == "=":
            return ["="], free + members + copyable, False
        listed = context.random.sample(named, min(len(named), 2))
        captures = [variable.name if variable in copyable and context.chance(0.5) else f"&{variable.name}"
                    for variable in listed]
        if members and context.chance(0.5):
            return ["this", *captures], free + members + listed, False
        return captures, free + listed, all(capture.startswith("&") for capture in captures)

    def _closure(self) -> str:
        context = self.context
        name = context.new_name()
        captures, seen, may_write = self.capture_list()
        has_counter = context.chance(0.3)
        if has_counter:
            captures.append(f"kept = {self.expressions.full('Int($)', chance_to_suspend=0)}")
        parameter = "auto" if context.chance(0.25) else "int"
        with context.seeing_only(seen), context.at(replace(context.position, can_suspend=False)):
            freedom = Freedom.WRITES if may_write else Freedom.LOGS
            result = self.expressions.fill(Form("Sum(argument, $, $)"), freedom, 1)
        body = f"mutable {{ Bump(kept); return kept + {result}; }}" if has_counter else f"{{ return {result}; }}"
        has_default = parameter == "int" and context.chance(0.2)
        context.declare(name, Capture.BY_REFERENCE, call="~($)|~()" if has_default else "~($)")
        return f"auto {name} = [{', '.join(captures)}]({parameter} argument{' = Log(6)' * has_default}) {body};"

    def _finally(self) -> str:
        name = self.context.new_name()
        return f"mn::Finally {name}{{{self.reading_closure('Note($);')}}};"

    def reading_closure(self, body: str) -> str:
        """The closure cannot throw, so it may be called from a destructor."""
        captures, seen, _ = self.capture_list()
        with self.context.seeing_only(seen), self.context.at(replace(self.context.position, has_pack=False)):
            return f"[{', '.join(captures)}] {{ {self.expressions.fill(Form(body), Freedom.READS, 1)} }}"
