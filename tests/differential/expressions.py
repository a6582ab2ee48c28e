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
    MAY_SUSPEND = 4
    SUSPENDS = 5  # It must hold a suspension, so the operands round that are evaluated from left to right.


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
    (0.7, Form("(Traced($), Int($))", Freedom.LOGS, is_sequenced=True)),
    (0.7, Form("(static_cast<void>(@), Int($))", Freedom.LOGS, is_sequenced=True)),
    (5, Form("Log($)", Freedom.LOGS)),
    (4, Form("@.Get()", Freedom.LOGS)),
    (2, Form("Use(@, @)", Freedom.SUSPENDS)),
    (1, Form("(@ + @)", Freedom.SUSPENDS)),
    (2, Form("@.Plus($)", Freedom.LOGS, is_sequenced=True)),
    (1, Form("(@ << $)", Freedom.LOGS, is_sequenced=True)),
    (1, Form("(@ ? $ : $)", Freedom.LOGS, is_sequenced=True)),
    (0.3, Form("(Odd($) ? Int($) : throw Oops{$})", Freedom.LOGS, is_sequenced=True)),
]
# What these do depends on the types of their operands. Where a form has an effect of its own beside an operand's,
# only a suspension fixes the order.
IMPLICIT_FORMS = [
    (1, Form("(Chain($), $, $).Get()", Freedom.LOGS, is_sequenced=True)),
    (0.7, Form("(Filler($), $, $).total.Get()", Freedom.LOGS, is_sequenced=True)),
    (0.6, Form("Int((Flag{$} && Flag{$}).value)", Freedom.LOGS, is_sequenced=True)),
    (0.6, Form("Int((Flag{$} || $ || $).value)", Freedom.LOGS, is_sequenced=True)),
    (0.5, Form("(@ && $)", Freedom.LOGS, is_sequenced=True)),
    (0.5, Form("(@ || @)", Freedom.LOGS, is_sequenced=True)),
    (0.6, Form("Sum(ToInt($))", Freedom.LOGS)),
    (1, Form("Sum(ToInt($), $, ToInt($))", Freedom.SUSPENDS)),
    (0.6, Form("((ToInt($) - $) % 100)", Freedom.SUSPENDS)),
    (0.4, Form("Total({ToInt($), $})", Freedom.LOGS, is_sequenced=True)),
    (0.3, Form("(Odd($) ? ToInt($) : Int($))", Freedom.LOGS, is_sequenced=True)),
    (0.6, Form("Accept($)", Freedom.LOGS)),
    (1, Form("Accept($, $)", Freedom.SUSPENDS)),
    (0.6, Form("AcceptLast($, $)", Freedom.SUSPENDS)),
    (0.3, Form("Stamp($)", Freedom.LOGS)),
    (0.8, Form("Stamp($, $)", Freedom.SUSPENDS)),
    (0.3, Form("Defaulted(1)", Freedom.LOGS)),
    (0.3, Form("DefaultLogs(2)", Freedom.LOGS)),
    (0.3, Form("DefaultCounts(3)", Freedom.LOGS)),
    (0.4, Form("Defaulted($)", Freedom.SUSPENDS)),
    (0.4, Form("DefaultLogs($)", Freedom.SUSPENDS)),
    (0.4, Form("DefaultCounts($)", Freedom.SUSPENDS)),
    (0.4, Form("Int(Ticket{}.number)", Freedom.LOGS)),
    (0.5, Form("Int(Order{$}.ticket.number)", Freedom.LOGS)),
    (0.4, Form("Crate{$}.part.Get()", Freedom.LOGS)),
    (0.2, Form("Int(Booking{{}, $}.ticket.number)", Freedom.LOGS)),
    (0.2, Form("Int(Basket{{$}, $}.order.logged)", Freedom.LOGS, is_sequenced=True)),
    (0.6, Form("Int(Numbers{$, $}.back())", Freedom.LOGS, is_sequenced=True)),
    (0.4, Form("int(Numbers(3).size())", Freedom.LOGS)),
    (0.3, Form("int(Letters(20, 'x').size())", Freedom.LOGS)),
]
TEMPLATE_FORMS = [
    (4, Form("Int(Made($))", Freedom.LOGS)),
    (1, Form("Sum(Int(Made($)), Length(\"literal\"), $)", Freedom.SUSPENDS)),
    (0.5, Form("(std::is_class_v<Made> ? $ : $)", is_sequenced=True)),
]
PACK_FORMS = [
    (1, Form("Sum($, int(sizeof...(pack)))")),
    (2, Form("Sum($, Int(pack)...)", Freedom.READS)),
    (1, Form("Total({$, Log(Int(pack))..., $})", Freedom.LOGS, is_sequenced=True)),
    (1, Form("int((Odd($) && ... && Odd(Log(Int(pack)))))", Freedom.LOGS)),
    (0.5, Form("(Chain(1), ..., Int(pack)).Get()", Freedom.LOGS)),
    (1, Form("(Traced($) >> ... >> Log(Int(pack))).Get()", Freedom.LOGS)),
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
    (0.5, "(co_await Pause($), Int($))"),
    (0.5, "(co_await Ask(ToInt($)))"),
    (0.5, "(co_await PeekDefault())"),
]
PACK_AWAITS = [
    (3, "Sum(co_await Ask(Int(pack))...)"),
    (3, "(Int($) + ... + co_await Ask(Int(pack)))"),
    (1, "(co_await Ask(Int(pack)) - ... - Int($))"),
    (1, "Total({$, co_await Ask(Int(pack))...})"),
    (1, "int((Odd(co_await Ask(Int(pack))) || ... || Odd($)))"),
    (2, "(Traced($) >> ... >> co_await Ask(Int(pack))).Get()"),
    (1, "(Filler($), ..., co_await Ask(Int(pack))).total.Get()"),
]
WAITS = [
    (5, "nullptr"),
    (2, "mn::WaitForFrames($ % 3)"),
    (1, "mn::WaitForSeconds(0.25 * ($ % 3))"),
    (2, "Pause($)"),
    (2, "Peek(@)"),
    (1, "Polled{$ % 3}"),
    (0.5, "PeekDefault()"),
]
# These are filled in apart from the form round them, which is sequenced.
COMBINED_WAITS = [Form("mn::WhenAll(Pause(1), Peek(@))"), Form("mn::WhenAll(Pause($), Ask($))"),
                  Form("mn::WhenAll(Pause($), Peek(@))", Freedom.SUSPENDS)]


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
        """Fills in a form that holds a suspension of its own, and whose operands are sequenced."""
        return self.fill(Form(text, is_sequenced=True), Freedom.MAY_SUSPEND, self.context.pick([0, 0, 1, 1, 2]))

    def condition(self) -> str:
        text = self.full(self.context.pick(["Odd($)", "Odd($)", "!Odd($)", "Odd($) || Again()", "@"]))
        # In any function, g++ 12 reads this as a declaration.
        return f"({text})" if re.fullmatch(r"Traced\(Int\(\w+\(.*\)", text) else text

    def yield_operand(self) -> str:
        """Gives a form."""
        returns = self.context.position.returns
        if not returns.is_routine:
            return self.value()
        if self.context.chance(0.04):
            return self.fill(self.context.pick(COMBINED_WAITS), Freedom.MAY_SUSPEND, 1)
        return self.context.weighted(WAITS)

    def value(self) -> str:
        """Gives a form for an element or a result."""
        returns = self.context.position.returns
        return "ToInt($)" if returns.element == "int" and self.context.chance(0.08) else returns.value_form

    def prvalue(self) -> str:
        """Gives a form for a Traced that is built in place. Its operands are sequenced."""
        return self.context.weighted(PRVALUE_FORMS).text

    def fill(self, form: Form, freedom: Freedom, depth: int) -> str:
        holes = re.findall(r"[$@]", form.text)
        if not form.is_sequenced:
            freedom = self._settle(max(freedom, form.needs))
        freedoms = self._share(freedom, holes, form.is_sequenced)
        operands = iter([self._int(share, depth) if hole == "$" else self._traced(share, depth)
                         for hole, share in zip(holes, freedoms)])
        return re.sub(r"[$@^]", lambda hole: self.context.spell(Use.PLACE) if hole[0] == "^" else next(operands),
                      form.text)

    def _settle(self, freedom: Freedom) -> Freedom:
        """An operand that does not suspend is evaluated in the compiler's own order."""
        if freedom != Freedom.MAY_SUSPEND:
            return freedom
        return Freedom.SUSPENDS if self.context.chance(0.08) else Freedom.WRITES

    def _share(self, freedom: Freedom, holes: list[str], is_sequenced: bool) -> list[Freedom]:
        if not holes:
            return []
        others = freedom
        if freedom == Freedom.SUSPENDS:
            others = Freedom.MAY_SUSPEND
        elif not is_sequenced and freedom in (Freedom.LOGS, Freedom.WRITES):
            others = Freedom.READS if freedom == Freedom.LOGS else Freedom.CONSTANT
        shares = [others] * len(holes)
        shares[self.context.random.randrange(len(holes))] = freedom
        return shares

    def _int(self, freedom: Freedom, depth: int) -> str:
        context = self.context
        freedom = self._settle(freedom)
        if freedom == Freedom.SUSPENDS and (depth <= 0 or context.chance(0.3)):
            return self._suspension(depth)
        if depth <= 0:
            return self._leaf(freedom)
        forms = self._int_forms()
        if freedom >= Freedom.WRITES and context.has(Use.CALL) and context.chance(0.3):
            forms = [(1000, Form(context.spell(Use.CALL))), *forms]
        fitting = [(weight, form) for weight, form in forms
                   if form.needs <= freedom and (freedom != Freedom.SUSPENDS or re.search("[$@]", form.text))]
        return self.fill(context.weighted(fitting), freedom, depth - 1)

    def _int_forms(self) -> list[tuple[float, Form]]:
        context, position = self.context, self.context.position
        forms = [*INT_FORMS, *IMPLICIT_FORMS]
        if position.is_template:
            forms += TEMPLATE_FORMS
        if position.has_pack and position.can_suspend:
            forms += PACK_FORMS
        if context.hidden_type:
            forms.append((4, Form(f"Int({context.hidden_type}($))")))
        return forms

    def _leaf(self, freedom: Freedom) -> str:
        context = self.context
        if freedom >= Freedom.WRITES and context.has(Use.PLACE) and context.chance(0.12):
            return f"Bump({context.spell(Use.PLACE)})"
        if freedom >= Freedom.LOGS and context.chance(0.3):
            return context.pick(["Pick(4)", f"Log({context.random.randrange(20)})"] * 2 + ["Tally(kTally)"])
        if freedom >= Freedom.READS and context.has(Use.READ) and context.chance(0.8):
            return context.spell(Use.READ)
        if context.chance(0.04) and not context.position.in_macro:
            return "(__LINE__ % 100)"
        return "kSize" if context.position.is_template and context.chance(0.3) else str(context.random.randrange(20))

    def _traced(self, freedom: Freedom, depth: int) -> str:
        context = self.context
        freedom = self._settle(freedom)
        if freedom != Freedom.SUSPENDS and context.has(Use.TRACED) and context.chance(0.3):
            return context.spell(Use.TRACED)
        text = self.fill(context.weighted(PRVALUE_FORMS), freedom, depth - 1)
        return f"{text}.Self()" if context.chance(0.1) else text

    def _suspension(self, depth: int) -> str:
        context = self.context
        if context.position.returns.is_routine and context.chance(0.03):
            return self.fill(Form("int(co_await mn::WhenAny(Ask($), mn::WaitForFrames($ % 3)))"), Freedom.MAY_SUSPEND,
                             depth - 1)
        forms = [(3.0, "YIELD")]
        if context.position.returns.is_routine:
            forms += AWAITS
            forms.append((0.1 if context.position.is_template else 1, "(co_await PeekConverted($))"))
            if context.has(Use.PLACE):
                forms.append((3, "(co_await Change(^))"))
            if context.has(Use.ROUTINE):
                forms.append((8, f"(co_await {context.spell(Use.ROUTINE)})"))
            if context.position.has_pack:
                forms += PACK_AWAITS
        text = context.weighted(forms)
        if text == "YIELD":
            text = f"((co_yield {self.yield_operand()}), Int($))"
        return self.fill(Form(text, is_sequenced=True), Freedom.MAY_SUSPEND, depth - 1)
