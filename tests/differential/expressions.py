"""Random int expressions whose logs do not depend on an order of evaluation that is left open.

In a form, `$` stands for an int operand, `@` for a Traced operand and `^` for a modifiable int.
"""
import re
from dataclasses import dataclass
from enum import IntEnum

from context import Context, Use


class Freedom(IntEnum):
    """What an expression may do. Each level allows all that is before it."""
    CONSTANT = 0
    READS = 1
    LOGS = 2
    WRITES = 3
    ORDERED = 4  # Its full expression suspends, so all of it is evaluated from left to right.
    SUSPENDS = 5  # It must hold a suspension.


@dataclass(frozen=True)
class Form:
    text: str
    needs: Freedom = Freedom.CONSTANT
    is_sequenced: bool = False


INT_FORMS = [
    (5, Form("(($ + $) % 100)")),
    (2, Form("(($ - $) % 100)")),
    (1, Form("int(Sum($) < $)")),
    (3, Form("Sum($, $, $)")),
    (1, Form("Same($)")),
    (1, Form("Int(std::min<int>(std::max<int>($, 3), $))")),
    (0.5, Form("Int(std::max<int>(Pair{$, 1}.first, $))")),
    (1, Form("SAME($)")),
    (1, Form("Take(Quiet($), $)")),
    (0.5, Form("Length(Text($))")),
    (2, Form("int(Odd($) && Odd($))", is_sequenced=True)),
    (2, Form("int(Odd($) || Odd($))", is_sequenced=True)),
    (4, Form("(Odd($) ? $ : $)", is_sequenced=True)),
    (1, Form("Int(Pair{$, $}.second)", is_sequenced=True)),
    (1, Form("Total({$, $})", is_sequenced=True)),
    (2, Form("(Note($), Int($))", Freedom.LOGS, is_sequenced=True)),
    (5, Form("Log($)", Freedom.LOGS)),
    (4, Form("@.Get()", Freedom.LOGS)),
    (2, Form("Use(@, @)", Freedom.LOGS)),
    (1, Form("(@ + @)", Freedom.LOGS)),
    (2, Form("@.Plus($)", Freedom.LOGS, is_sequenced=True)),
    (1, Form("(@ << $)", Freedom.LOGS, is_sequenced=True)),
    (1, Form("(@ ? $ : $)", Freedom.LOGS, is_sequenced=True)),
    (0.05, Form("Defaulted($)", Freedom.LOGS)),
    (0.3, Form("(Odd($) ? Int($) : throw Oops{$})", Freedom.LOGS, is_sequenced=True)),
]
PRVALUE_FORMS = [
    (6, Form("Traced($)")),
    (2, Form("MakeTraced($)")),
    (1, Form("Traced{$}")),
    (1, Form("(Odd($) ? Traced($) : MakeTraced($))", is_sequenced=True)),
    (0.5, Form("(Note($), Traced($))", is_sequenced=True)),
]
AWAITS = [
    (6, "(co_await Ask($))"),
    (2, "(co_await AtOnce($))"),
    (3, "(co_await Peek(@))"),
    (1, "(co_await Fetch($)).Get()"),
    (1, "Take(co_await Fetch($), $)"),
    (1, "AWAIT(Ask($))"),
    (0.5, "int(co_await mn::WhenAny(Ask($), mn::WaitForFrames($ % 3)))"),
    (0.5, "(co_await Pause($), Int($))"),
]
WAITS = [
    (5, "nullptr"),
    (2, "mn::WaitForFrames($ % 3)"),
    (1, "mn::WaitForSeconds(0.25 * ($ % 3))"),
    (2, "Pause($)"),
    (2, "Peek(@)"),
    (0.5, "mn::WhenAll(Pause($), Peek(@))"),
]


class Expressions:
    def __init__(self, context: Context) -> None:
        self.context = context

    def freedom(self, chance_to_suspend: float = 0.25) -> Freedom:
        """Chooses for a whole full expression."""
        if self.context.position.can_suspend and self.context.chance(chance_to_suspend):
            return Freedom.SUSPENDS
        return self.context.pick([Freedom.READS, Freedom.LOGS, Freedom.WRITES])

    def full(self, text: str = "$", is_sequenced: bool = False, chance_to_suspend: float = 0.25) -> str:
        """Fills in a form that is one full expression."""
        freedom = self.freedom(chance_to_suspend)
        if "@" in text:
            freedom = max(freedom, Freedom.LOGS)
        return self.fill(Form(text, is_sequenced=is_sequenced), freedom, self.context.pick([0, 1, 1, 2]))

    def suspending(self, text: str) -> str:
        """Fills in a form that holds a suspension of its own."""
        return self.fill(Form(text), Freedom.ORDERED, self.context.pick([0, 0, 1, 1, 2]))

    def condition(self) -> str:
        return self.full(self.context.pick(["Odd($)", "Odd($)", "!Odd($)", "Odd($) || Again()", "@"]))

    def yield_operand(self) -> str:
        """Gives a form."""
        returns = self.context.position.returns
        if returns.is_routine:
            return self.context.weighted(WAITS)
        return "Quiet($)" if returns.element == "Quiet" else "$"

    def prvalue(self) -> str:
        """Gives a form for a Traced that is built in place. Its operands are sequenced."""
        return self.context.weighted(PRVALUE_FORMS).text

    def fill(self, form: Form, freedom: Freedom, depth: int) -> str:
        holes = re.findall(r"[$@]", form.text)
        freedoms = self._share(freedom, holes, form.is_sequenced)
        operands = iter([self._int(share, depth) if hole == "$" else self._traced(share, depth)
                         for hole, share in zip(holes, freedoms)])
        return re.sub(r"[$@^]", lambda hole: self.context.spell(Use.PLACE) if hole[0] == "^" else next(operands),
                      form.text)

    def _share(self, freedom: Freedom, holes: list[str], is_sequenced: bool) -> list[Freedom]:
        if not holes:
            return []
        others = freedom
        if freedom == Freedom.SUSPENDS:
            others = Freedom.ORDERED
        elif not is_sequenced and freedom in (Freedom.LOGS, Freedom.WRITES):
            others = Freedom.READS if freedom == Freedom.LOGS else Freedom.CONSTANT
        shares = [others] * len(holes)
        shares[self.context.random.randrange(len(holes))] = freedom
        return shares

    def _int(self, freedom: Freedom, depth: int) -> str:
        context = self.context
        if freedom == Freedom.SUSPENDS and (depth <= 0 or context.chance(0.3)):
            return self._suspension(depth)
        if freedom == Freedom.ORDERED and depth >= 0 and context.chance(0.06):
            return self._suspension(depth)
        if depth <= 0:
            return self._leaf(freedom)
        # Two Traced operands in an open order would both have to log.
        forms = [(weight, form) for weight, form in INT_FORMS
                 if form.needs <= freedom and (form.text.count("@") < 2 or freedom >= Freedom.ORDERED)]
        if freedom >= Freedom.WRITES and context.has(Use.CALL) and context.chance(0.3):
            return self.fill(Form(context.spell(Use.CALL)), freedom, depth - 1)
        if freedom >= Freedom.LOGS and context.position.is_template:
            forms.append((4, Form("Int(Made($))")))
        return self.fill(context.weighted(forms), freedom, depth - 1)

    def _leaf(self, freedom: Freedom) -> str:
        context = self.context
        if freedom >= Freedom.WRITES and context.has(Use.PLACE) and context.chance(0.12):
            return f"Bump({context.spell(Use.PLACE)})"
        if freedom >= Freedom.LOGS and context.chance(0.3):
            return context.pick(["Pick(4)", f"Log({context.random.randrange(20)})"])
        if freedom >= Freedom.READS and context.has(Use.READ) and context.chance(0.8):
            return context.spell(Use.READ)
        if context.chance(0.04) and not context.position.in_macro:
            return "(__LINE__ % 100)"
        return "kSize" if context.position.is_template and context.chance(0.3) else str(context.random.randrange(20))

    def _traced(self, freedom: Freedom, depth: int) -> str:
        context = self.context
        if freedom != Freedom.SUSPENDS and context.has(Use.TRACED) and context.chance(0.3):
            return context.spell(Use.TRACED)
        text = self.fill(context.weighted(PRVALUE_FORMS), freedom, depth - 1)
        return f"{text}.Self()" if context.chance(0.1) else text

    def _suspension(self, depth: int) -> str:
        context = self.context
        forms = [(3.0, f"((co_yield {self.yield_operand()}), Int($))")]
        if context.position.returns.is_routine:
            forms += AWAITS
            if context.has(Use.PLACE):
                forms.append((3, "(co_await Change(^))"))
            if context.has(Use.ROUTINE):
                forms.append((8, f"(co_await {context.spell(Use.ROUTINE)})"))
            if context.position.has_pack:
                forms += [(3, "Sum(co_await Ask(Int(pack))...)"), (3, "(Int($) + ... + co_await Ask(Int(pack)))")]
        return self.fill(Form(context.weighted(forms)), Freedom.ORDERED, depth - 1)
