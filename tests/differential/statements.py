"""Random statements. A block opens at the end of a line and closes at the start of one, for the shrinker."""
from collections.abc import Callable
from dataclasses import replace

from context import Capture, Context, Lines, Position, ReturnType, Use
from declarations import Declarations, kind, pinned
from expressions import Expressions

DEEPEST = 4


def indent(lines: Lines) -> Lines:
    return [f"  {line}" for line in lines]


class Statements:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.expressions = Expressions(context)
        self.declarations = Declarations(context, self.expressions)

    def body(self, size: int) -> Lines:
        """The inside of a generator whose parameters are in the innermost scope."""
        context = self.context
        outer_left, context.statements_left = context.statements_left, size
        with context.scope(shares_names=True):
            lines: Lines = []
            while context.statements_left > size // 2:
                lines += self._any()
            lines += self._suspension()
            while context.statements_left > 0:
                lines += self._any()
            lines += self._last_uses()
            if context.position.returns.has_result:
                lines.append(self.co_return())
        context.statements_left = outer_left
        return indent(lines)

    def block(self) -> Lines:
        """The inside of braces, under a head that has a scope of its own."""
        context = self.context
        with context.scope(shares_names=True):
            lines = [line for _ in range(context.pick([1, 2, 2, 3])) for line in self._any()]
            if context.position.can_suspend and context.chance(0.4):
                lines += self._suspension()
            lines += self._last_uses()
            if context.chance(0.08):
                lines.append(self._jump())
        return indent(lines)

    def handlers(self, then_return: bool = False) -> Lines:
        """From the brace that closes a try block on."""
        context = self.context
        lines: Lines = []
        for caught in context.pick([["const Oops&"], ["Oops"], ["..."], ["int", "Oops&"], ["int"], ["Oops&", "..."]]):
            with context.scope(shares_names=True), \
                    context.at(replace(context.position, can_suspend=False, in_handler=True)):
                name = "" if caught == "..." else context.new_name()
                if name:
                    context.declare(name, Capture.ANY_WAY, read="~" if caught == "int" else "~.code")
                lines += [f"}} catch ({f'{caught} {name}'.strip()}) {{", *indent(self._last_uses())]
                # The braces keep the block's locals from hiding a name that the co_return uses.
                lines += indent(["{", *self.block(), "}", self.co_return()]) if then_return else self.block()
        return [*lines, "}"]

    def co_return(self) -> str:
        returns = self.context.position.returns
        if not returns.has_result:
            return "LEAVE;" if self.context.chance(0.1) else "co_return;"
        return self.expressions.full(f"co_return {self.expressions.value()};")

    def _last_uses(self) -> Lines:
        """Shows what the scope's variables hold, though not always: some should die before a suspension."""
        lines = []
        for variable in self.context.scopes[-1].variables.values():
            if variable and (not variable.is_used or self.context.chance(0.3)):
                uses = variable.spellings[Use.READ] or variable.spellings.get(Use.CALL, [])
                lines += [f"Note({use.replace('$', '1')});" for use in uses[-1:]]
        return lines

    def _any(self) -> Lines:
        context, position = self.context, self.context.position
        context.statements_left -= 1
        makers: list[tuple[float, Callable[[], Lines]]] = [
            (30, lambda: [self.declarations.any()]), (12, self._simple), (7, self._conditional_jump)]
        if position.can_suspend:
            makers.append((12, self._suspension))
        if position.depth < DEEPEST and context.statements_left > 0:
            makers += [(3, self._braces), (7, self._if), (7, self._loop), (5, self._range_for), (3, self._switch),
                       (1, self._switch_into_loop), (6, self._try), (2, self._goto_out), (2, self._goto_back),
                       (1.5, self._goto_in), (6 if position.is_template else 0.5, self._if_constexpr),
                       (1, self._inner_generator), (0 if position.in_macro else 0.7, self._preprocessor_branch)]
        return context.weighted(makers)()

    def _simple(self) -> Lines:
        context = self.context
        forms = [(4.0, "Note($);"), (1, "SHOW($);"), (0.5, "assert((Log($) < 100));"), (0.5, "NoteText(__func__, $);"),
                 (0.5, "static_cast<void>(@);"), (0.5, "Odd($) ? Note($) : Note($);")]
        if context.has(Use.PLACE):
            forms += [(3, "^ = $ % 100;"), (3, "^ += Log($);"), (1, "^++;"), (1, "(Odd($) ? ^ : ^) -= Log($);")]
        if not context.position.is_template:
            forms += [(0.7, "Filler{$}, $, $;"), (0.3, "Flag{$} || $;")]
        if context.position.has_pack:
            forms.append((2, "(Note(Int(pack)), ...);"))
        return [self.expressions.full(context.weighted(forms), is_sequenced=True, chance_to_suspend=0.35)]

    def _suspension(self) -> Lines:
        context, position = self.context, self.context.position
        operand = self.expressions.yield_operand()
        forms = [(12.0, f"co_yield {operand};"), (1, f"EMIT({operand});"), (0.4, f"EMIT_TWICE({operand});"),
                 (1, f"if (Odd(Pick(2))) co_yield {operand};"), (0.5, f"while (Again()) co_yield {operand};"),
                 (0.7, f"Odd($) ? (co_yield {operand}) : (co_yield {operand});"),
                 (0.7, f"(co_yield {operand}), (co_yield {operand});")]
        if position.has_pack:
            each = "nullptr" if "co_" in operand else operand.replace("$", "Int(pack)").replace("@", "Traced(1)")
            forms += [(4, f"((co_yield {each}, Note(Int(pack))), ...);"),
                      (1, f"static_cast<void>((... && ((co_yield {each}), Odd(Log(Int(pack))))));")]
        if position.returns.is_routine:
            forms += [(4, f"co_await {operand};"), (4, "Note(co_await Ask($));")]
            if context.chance(0.06):
                return [f"co_yield mn::WaitUntil({self.declarations.reading_closure('Note($); return !Again();')});"]
        elif position.returns.element == "int":
            forms.append((4, "ELEMENTS"))
            if context.has(Use.PLACE):
                forms += [(1, "co_yield ^++;"), (1, "co_yield ^ += Log($);")]
        form = context.weighted(forms)
        return [self.expressions.suspending(f"co_yield mn::ElementsOf({self._range()[0]});" if form == "ELEMENTS"
                                            else form)]

    def _jump(self) -> str:
        context, position = self.context, self.context.position
        jumps: list[tuple[float, Callable[[], str]]] = [
            (2, self.co_return),
            (1.5, lambda: self.expressions.full(context.pick(["throw Oops{$};", "throw Int($);"]))),
            (5 * position.can_break, lambda: "break;"), (5 * position.can_continue, lambda: "continue;"),
            (3 * position.in_handler, lambda: "throw;"),
            (6 * bool(position.jumps), lambda: context.pick(position.jumps))]
        return context.weighted(jumps)()

    def _conditional_jump(self) -> Lines:
        condition = "Pick(4) == 0" if self.context.chance(0.7) else f"Again() && ({self.expressions.condition()})"
        return [f"if ({condition}) {self._jump()}"]

    def _braces(self) -> Lines:
        with self.context.scope():
            return ["{", *self.block(), "}"]

    def _initialiser(self) -> str:
        chosen = self.context.pick([kind("int ~ = $;", place="~"), pinned("Traced ~($);"), pinned("auto&& ~ = %%;")])
        return self.declarations.write(chosen, self.context.new_name())

    def _if(self) -> Lines:
        context = self.context
        with context.scope():
            head = f"{self._initialiser()} " if context.chance(0.25) else ""
            if context.chance(0.2):
                chosen = context.pick([kind("int ~ = $ % 2", place="~"), pinned("Traced ~{$}")])
                head += self.declarations.write(chosen, context.new_name())
            else:
                head += self.expressions.condition()
            lines = [f"if ({head}) {{", *self.block()]
            if context.chance(0.15):
                lines += [f"}} else if ({self.expressions.condition()}) {{", *self.block()]
            if context.chance(0.4):
                lines += ["} else {", *self.block()]
        return [*lines, "}"]

    def _if_constexpr(self) -> Lines:
        context, position = self.context, self.context.position
        # Each branch begins with a line that need not compile where the branch is discarded.
        choices = [("kFixed<1> > 0", "", "")]
        if position.is_template:
            choices = [("kSize > 1", "", ""), ("kSize > 0", "Note(6 / kSize);", ""),
                       ("std::is_class_v<Made>", "Note(Int(Made($)));", "Note(Made($) % 7);")]
        if position.has_pack:
            choices.append(("sizeof...(pack) > 0", "Note((Int(pack) + ...));", ""))
        condition, if_true, if_false = context.pick(choices)

        def branch(first: str) -> Lines:
            return [*indent([self.expressions.full(first)] if first else []), *self.block()]

        with context.scope():
            head = f"{self._initialiser()} " if context.chance(0.2) else ""
            lines = [f"if constexpr ({head}{condition}) {{", *branch(if_true)]
            if context.chance(0.7):
                lines += ["} else {", *branch(if_false)]
        return [*lines, "}"]

    def _preprocessor_branch(self) -> Lines:
        # One entry, so that the shrinker keeps the directives together.
        taken = self._suspension() if self.context.position.can_suspend else self._simple()
        return ["\n".join(["#if defined(NOT_DEFINED)", "co_yield skipped {", "#else", *taken, "#endif"])]

    def _loop_body(self) -> Lines:
        with self.context.at(replace(self.context.position, can_break=True, can_continue=True)):
            return self.block()

    def _loop(self) -> Lines:
        context, full = self.context, self.expressions.full
        with context.scope():
            style = context.pick(["count", "count", "macro", "for", "while", "while variable", "do"])
            if style in ("count", "macro"):
                name = context.new_name()
                context.declare(name, Capture.ANY_WAY, read="~")
                limit, step = full("$ % 2 + 2"), full(context.pick([f"{name}++", f"Note($), ++{name}"]))
                head = f"REPEAT({name}, 2)" if style == "macro" else f"for (int {name} = 0; {name} < {limit}; {step})"
            elif style == "for":
                return self._general_for()
            elif style == "do":
                return ["do {", *self._loop_body(), f"}} while ({self._repeats()});"]
            else:
                head = f"while ({self._repeats() if style == 'while' else self._loop_variable()})"
            return [f"{head} {{", *self._loop_body(), "}"]

    def _repeats(self) -> str:
        return self.expressions.full(self.context.pick(["Again()", "Log($) < 100 && Again()", "Again() && Odd($)"]))

    def _loop_variable(self) -> str:
        chosen = self.context.pick([kind("int ~ = Again() ? Log($) : 0", place="~"),
                                    pinned("Traced ~{Again() ? Log($) | 1 : 0}")])
        return self.declarations.write(chosen, self.context.new_name())

    def _general_for(self) -> Lines:
        """g++ 12 ends a condition's variable before the step, in any function. So a loop that has one suspends, and
        is then the tool's to write."""
        start = self._initialiser()
        declares = self.context.chance(0.3) and self.context.position.can_suspend
        condition = self._loop_variable() if declares else self._repeats()
        head = f"for ({start} {condition}; {self.expressions.full('Note($)')}) {{"
        if declares:
            head += " " + self.expressions.suspending(f"co_yield {self.expressions.yield_operand()};")
        return [head, *self._loop_body(), "}"]

    def _range(self) -> tuple[str, bool]:
        """Gives a form, and whether a reference to an element stays good while the loop's body runs."""
        context = self.context
        if context.has(Use.SEQUENCE) and context.chance(0.6):
            return context.spell(Use.SEQUENCE), False
        if context.has(Use.CONTAINER) and context.chance(0.6):
            return context.spell(Use.CONTAINER), True
        if context.has(Use.TRACED) and context.chance(0.2):
            return f"Watch({context.spell(Use.TRACED)})", True
        return context.pick(["Count($)", "Count($)", "Recipe($)", "Steps($)", "std::vector<int>{$, $}",
                             "Numbers{$, $}"]), True

    def _range_for(self) -> Lines:
        context = self.context
        with context.scope():
            name = context.new_name()
            form, is_stable = ("{Int($), Int($)}", True) if context.chance(0.15) else self._range()
            source = self.expressions.full(form, is_sequenced=True)
            element = context.pick(["int", "auto", "const int&", "auto&&", "long"] if is_stable else ["int", "auto"])
            spellings = {"place": "~"} if element in ("int", "auto") else {"read": "Int(~)"}
            context.declare(name, Capture.ANY_WAY, **spellings)
            return [f"for ({element} {name} : {source}) {{", *indent(self._last_uses()), *self._loop_body(), "}"]

    def _undeclaring(self) -> Lines:
        """Statements that a jump may pass."""
        if self.context.chance(0.5) and self.context.statements_left > 0:
            return self._braces()
        return self._suspension() if self.context.position.can_suspend else self._simple()

    def _switch(self) -> Lines:
        context = self.context
        with context.scope():
            head = f"{self._initialiser()} " if context.chance(0.2) else ""
            head += (self.declarations.write(kind("int ~ = Log($) & 3", place="~"), context.new_name())
                     if context.chance(0.2) else self.expressions.full("Log($) & 3"))
            lines: Lines = []
            with context.at(replace(context.position, can_break=True)):
                for label in context.random.sample(["case 0:", "case 1:", "case kFixed<2>:", "default:"], 3):
                    lines += [f"{label};", *self._undeclaring(), *(["break;"] if context.chance(0.6) else [])]
        return [f"switch ({head}) {{", *indent(lines), "}"]

    def _switch_into_loop(self) -> Lines:
        context = self.context
        with context.at(replace(context.position, can_break=True, can_continue=True)):
            inside = [*self._undeclaring(), "case 1:;", *self._undeclaring()]
        return ["switch (Pick(3)) {", *indent(["case 0:;", "do {", *indent(inside), "} while (Again());"]), "}"]

    def _try(self) -> Lines:
        with self.context.scope():
            return ["try {", *self.block(), *self.handlers()]

    def _label(self) -> str:
        return self.context.unique(self.context.pick(["resume_", "resume_", "done", "again"]))

    def _with_jump(self, jump: str) -> Position:
        return replace(self.context.position, jumps=(*self.context.position.jumps, jump))

    def _goto_out(self) -> Lines:
        label = self._label()
        with self.context.scope(), self.context.at(self._with_jump(f"goto {label};")):
            return ["{", *self.block(), f"  if (Pick(2) == 0) goto {label};", "  Log(0);", "}", f"{label}:;"]

    def _goto_back(self) -> Lines:
        """What is declared after the label is in the same scope, and each jump destroys it."""
        label = self._label()
        jump = f"{{ if (Again()) goto {label}; }}"
        with self.context.at(self._with_jump(jump)):
            return [f"{label}:;", *self._any(), *self._any(), jump]

    def _goto_in(self) -> Lines:
        context = self.context
        label = self._label()
        lines = [f"if ({self.expressions.condition()}) goto {label};"]
        is_loop = context.chance(0.5)
        with context.scope():
            name = context.new_name()
            inside = [f"int {name};", *self._undeclaring(), f"{label}: {name} = {self.expressions.full()};"]
            context.declare(name, Capture.ANY_WAY, place="~")
            rest = self._loop_body() if is_loop else self.block()
        return [*lines, "while (Again()) {" if is_loop else "{", *indent(inside), *rest, "}"]

    def _inner_generator(self) -> Lines:
        context = self.context
        name = context.new_name()
        is_routine = context.position.returns.is_routine and context.position.can_suspend
        family = "Routine" if is_routine else context.pick(["Enumerator", "Enumerable", "Machine"])
        returns = ReturnType(family, context.unique("Local") if context.chance(0.3) else "int")
        seen = context.visible(lambda variable: variable.capture != Capture.IMPOSSIBLE)
        position = Position(returns, is_template=context.position.is_template, in_macro=context.position.in_macro,
                            depth=DEEPEST - 2)
        with context.seeing_only(seen), context.at(position):
            parameter = context.new_name()
            context.declare(parameter, Capture.ANY_WAY, place="~")
            body = self.body(2)
        lines = [f"auto {name} = [&](int {parameter}) MN_GENERATOR -> {returns} {{", *body, "};",
                 f"Note(Int(co_await {name}(2)));" if is_routine else f"for (auto each : {name}(2)) Note(Int(each));"]
        if returns.element != "int":
            return [context.type_definition(returns.element), *lines]
        context.declare(name, Capture.BY_REFERENCE, **{"routine" if is_routine else "sequence": "~($)"})
        return lines
