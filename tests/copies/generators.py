"""Makes a random generator that keeps a number in a local, and changes it through a chain of other locals."""
import random
from dataclasses import dataclass


@dataclass(frozen=True)
class Idiom:
    """In the texts, `$` is its own variable, and `@` is what it is built around."""
    declared: str
    reached: str
    # Whether a gameplay programmer would write it. The others are there to hide something.
    is_everyday: bool = True


# A type around the type `@`, and the way from an object `$` to the `@` in it. Each way makes that if need be.
OWNERS = [
    Idiom("std::array<@, 2>", "$[1]"),
    Idiom("std::vector<@>", "($.resize(2), $[1])"),
    Idiom("std::vector<@>", "($.resize(2), $.front())"),
    Idiom("std::list<@>", "($.resize(2), $.back())"),
    Idiom("std::forward_list<@>", "($.resize(1), $.front())"),
    Idiom("std::map<int, @>", "$[7]"),
    Idiom("std::unordered_map<int, @>", "($[3], $[7])"),
    Idiom("std::optional<@>", "($ ? *$ : $.emplace())"),
    Idiom("std::variant<@, char>", "std::get<0>($)"),
    Idiom("std::pair<char, @>", "$.second"),
    Idiom("std::tuple<@, char>", "std::get<0>($)"),
    Idiom("Open<@>", "$.value"),
    Idiom("Private<@>", "$.Get()"),
    Idiom("std::deque<@>", "($.resize(2), $[1])", False),
    Idiom("HandCopied<@>", "$.Get()", False),
    Idiom("OnHeap<@>", "$.Get()", False),
]

# A statement that keeps the address of the int `@` in `$`, and the way back to that int.
HOLDERS = [
    Idiom("int* $ = &@;", "(*$)"),
    Idiom("int& $ = @;", "$"),
    Idiom("int* $ = nullptr; Aim($, @);", "(*$)"),
    Idiom("auto $ = [&kept = @]() -> int& { return kept; };", "$()"),
    Idiom("auto $ = [kept = &@, name = std::string(\"name\")] { return kept; };", "(*$())"),
    Idiom("std::function<int*()> $ = [kept = &@] { return kept; };", "(*$())"),
    Idiom("Link ${&@};", "(*$.target)"),
    Idiom("Link $; $.target = &@;", "(*$.target)"),
    Idiom("Alias $(@);", "$.Get()"),
    Idiom("std::reference_wrapper<int> $(@);", "$.get()"),
    Idiom("std::tuple<int&, char> $(@, 'x');", "std::get<0>($)"),
    Idiom("std::optional<int*> $(&@);", "(**$)"),
    Idiom("std::variant<char, int*> $(&@);", "(*std::get<1>($))"),
    Idiom("std::array<int*, 2> ${nullptr, &@};", "(*$[1])"),
    Idiom("std::vector<int*> $; $.push_back(&@);", "(*$[0])"),
    Idiom("std::map<int, Link> $; $[1].target = &@;", "(*$[1].target)"),
    Idiom("std::initializer_list<int*> ${&@};", "(**$.begin())"),
    Idiom("void* $ = &@;", "(*static_cast<int*>($))"),
    Idiom("mn::Enumerator<int*> $ = Offer(@); $.MoveNext();", "(*$.Current())"),
    Idiom("auto $ = OfferInline(@); $.MoveNext();", "(*$.Current())"),
    Idiom("int* $ = &@ + 1;", "$[-1]", False),
    Idiom("std::reverse_iterator<int*> $(&@ + 1);", "(*$)", False),
    Idiom("std::string_view $(reinterpret_cast<const char*>(&@), sizeof(int));",
          "(*reinterpret_cast<int*>(const_cast<char*>($.data())))", False),
    Idiom("std::function<int&()> $ = Erased(@);", "$()", False),
    Idiom("std::any $ = &@;", "(*std::any_cast<int*>($))", False),
    Idiom("std::set<int*> ${&@};", "(**$.begin())", False),
    Idiom("std::deque<int*> ${&@};", "(*$[0])", False),
    Idiom("auto $ = std::make_shared<Link>(); $->target = &@;", "(*$->target)", False),
    Idiom("Either ${&@};", "(*$.target)", False),
    Idiom("HandCopied<int*> $; $.Get() = &@;", "(*$.Get())", False),
    Idiom("OnHeap<Link> $; $.Get().target = &@;", "(*$.Get().target)", False),
    Idiom("auto $ = reinterpret_cast<std::uintptr_t>(&@);", "AtNumber($)", False),
    Idiom("auto $ = reinterpret_cast<std::uintptr_t>(&@) ^ 0x5555;", "AtNumber($ ^ 0x5555)", False),
    Idiom("std::size_t $ = NumberOf(@);", "AtNumber($)", False),
    Idiom("std::vector<std::size_t> ${NumberOf(@)};", "AtNumber($[0])", False),
    Idiom("unsigned char $[sizeof(int*)]; WriteAddress($, &@);", "AtBytes($)", False),
]

SHARED = """
MN_GENERATOR mn::Enumerator<int*> Offer(int& target) { co_yield &target; }
MN_GENERATOR mn::Machine<int*> OfferInline(int& target) { co_yield &target; }
"""

RETURN_TYPES = {"Enumerator": "mn::Enumerator<int>", "Machine": "mn::Machine<int>", "Routine": "mn::Routine<>"}


@dataclass(frozen=True)
class Generator:
    seed: int
    source: str
    replay: str
    is_everyday: bool


def filled(text: str, own: str, inner: str = "") -> str:
    return text.replace("$", own).replace("@", inner)


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.name = f"G{seed}"
        self.kind = self.random.choice(list(RETURN_TYPES))
        self.is_everyday = self.random.random() < 0.5
        self.holders = 0

    def choose(self, idioms: list[Idiom]) -> Idiom:
        return self.random.choice([each for each in idioms if each.is_everyday or not self.is_everyday])

    def owner(self) -> tuple[str, list[str]]:
        """Gives its type, and the steps from it to its int."""
        type_name, steps = ("SelfPointing", ["$.Get()"]) if self.random.random() < 0.08 else ("int", [])
        for _ in range(self.random.choice([0, 1, 1, 1, 2])):
            # A written copy constructor is trusted, and this one would copy a SelfPointing wrongly.
            idiom = self.choose([each for each in OWNERS if not ("SelfP" in type_name and "OnHeap" in each.declared)])
            type_name, steps = filled(idiom.declared, "", type_name), [idiom.reached, *steps]
        return type_name, steps

    def hold(self, target: str, most: int, lines: list[str]) -> str:
        for _ in range(self.random.randint(1, most)):
            idiom, self.holders = self.choose(HOLDERS), self.holders + 1
            lines.append(filled(idiom.declared, f"h{self.holders}", target))
            target = filled(idiom.reached, f"h{self.holders}")
        return target

    def say(self, value: str) -> str:
        return f"said.push_back({value}); co_yield nullptr;" if self.kind == "Routine" else f"co_yield {value};"

    def loop(self, target: str, witness: str) -> str:
        return f"for (int i = 0; i < 2; i++) {{ {target} += 3; {self.say(f'{witness} + i')} }}"

    def define(self, name: str, parameters: str, lines: list[str], head: str = "") -> str:
        body = "".join(f"  {line}\n" for line in lines)
        return f"{head}MN_GENERATOR {RETURN_TYPES[self.kind]} {name}({parameters}) {{\n{body}}}\n"

    def child(self, target: str, owner: tuple[str, str], lines: list[str]) -> str:
        """Has a child do the changing, and gives its definition."""
        parameter, argument, reached = self.random.choice([
            ("int& given", target, "given"),
            ("Link given", f"Link{{&{target}}}", "(*given.target)"),
            (f"{owner[0]}& owner", "owner", owner[1]),
            *([] if self.is_everyday else [("std::function<int&()> given", f"Erased({target})", "given()"),
                                           ("std::size_t given", f"NumberOf({target})", "AtNumber(given)")]),
        ])
        own: list[str] = []
        if self.random.random() < 0.6:
            reached = self.hold(reached, 1, own)
        call = f"{self.name}Child({argument})"
        lines.append(f"co_await {call};" if self.kind == "Routine" else f"co_yield mn::ElementsOf({call});")
        return self.define(f"{self.name}Child", parameter, [*own, self.loop(reached, reached)])

    def write(self, seed: int) -> Generator:
        type_name, steps = self.owner()
        cell = "owner"
        for step in steps:
            cell = filled(step, cell)
        is_template = self.random.random() < 0.25
        lines = [f"{'T' if is_template else type_name} owner{{}};"]
        if self.random.random() < 0.3:
            lines.append(self.say(cell))
        target = self.hold(cell, 2, lines)
        source = self.child(target, (type_name, cell), lines) if self.random.random() < 0.3 else ""
        lines.append(self.loop(target, cell))
        source += self.define(self.name, "", lines, "template <class T>\n" if is_template else "")
        instance = f"{self.name}<{type_name}>" if is_template else self.name
        return Generator(seed, source, f"Replay{self.kind}(&{instance})", self.is_everyday)


def generate(seed: int) -> Generator:
    return Writer(seed).write(seed)


def program_of(generators: list[Generator]) -> str:
    replays = "".join(f"    [] {{ return {each.replay}; }},\n" for each in generators)
    return ('#include "idioms.hpp"\n#include "replay.hpp"\n' + SHARED + "".join(each.source for each in generators) +
            f"Replay (*const kReplays[])() = {{\n{replays}}};\n"
            "int main(int, char** words) { return ReplayAll(kReplays, words[1]); }\n")
