"""Puts many functions in one program, and finds the function that a diagnostic is about."""
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Optional

from functions import Function

FIRST_UNIT = "batch.cpp"
SECOND_UNIT = "batch-second.cpp"
HEADER = "batch.hpp"
# Each function gets the same number of lines. That leaves room for generated code that runs on past a #line,
# and makes `__LINE__ % 100` the same in any slot.
LINES_IN_SLOT = 2000


def parts_of(function: Function, slot: int) -> list[tuple[str, str]]:
    """Gives the text for each file that it is in."""
    def enclosed(*lines: str) -> str:
        return "\n".join([f"namespace differential::slot{slot} {{", *lines, f"}}  // slot{slot}", ""])

    start = [*function.first_unit, f"const bool kRegistered = Register(Start, {slot});"]
    if not function.second_unit:
        return [(FIRST_UNIT, enclosed(*function.lines, *start))]
    return [(HEADER, enclosed(*function.lines)), (FIRST_UNIT, enclosed(*start)),
            (SECOND_UNIT, enclosed(*function.second_unit))]


def source_of(function: Function) -> str:
    """With the line numbers that diagnostics have. It also compiles as one file."""
    return "#include <prelude.hpp>\n" + "".join(text for _, text in parts_of(function, 0))


def batch_files(functions: dict[int, Function]) -> dict[str, str]:
    """A line has the number that it has in source_of(), counted from the start of its slot, in whichever file."""
    has_header = any(function.second_unit for function in functions.values())
    files = {FIRST_UNIT: "#include <prelude.hpp>\n"}
    if has_header:
        files = {HEADER: files[FIRST_UNIT], **dict.fromkeys([FIRST_UNIT, SECOND_UNIT], f'#include "{HEADER}"\n')}
    for slot, function in sorted(functions.items()):
        line = slot * LINES_IN_SLOT + 1
        for name, text in parts_of(function, slot):
            files[name] += "\n" * (line - files[name].count("\n")) + text
            line += text.count("\n")
    return files


def text_of_each_slot(source: str) -> dict[int, str]:
    found = re.finditer(r"^namespace differential::slot(\d+) \{$.*?^\}  // slot\1$", source, re.M | re.S)
    return {int(match[1]): match[0] for match in found}


@dataclass(frozen=True)
class Diagnostic:
    slot: Optional[int]
    is_error: bool
    message: str
    text: str  # With its notes, and with lines counted from the start of the function's source.

    @property
    def flag(self) -> str:
        found = re.search(r"\[(-W[^\]=]+)[^\]]*\]$", self.message)
        return found[1] if found else self.message


def parse_diagnostics(printed: str) -> list[Diagnostic]:
    heads = list(re.finditer(r"^\S.*?:\d+:\d+: (?:fatal )?(error|warning): (.*)", printed, re.M))
    place = re.compile(r"^\S*batch(?:-second)?\.[ch]pp:(\d+)(?=:\d+: )", re.M)
    # g++ says how it came to a place before the diagnostic, where Clang says it in notes.
    lead_in = re.compile(r"^(?:\S+: )?(?:In (?!file)|At ).*[:,]$", re.M)
    diagnostics = []
    context = printed[:heads[0].start()] if heads else ""
    for head, end in zip(heads, [head.start() for head in heads[1:]] + [len(printed)]):
        text = re.split(r"^\d+ .* generated\.$", printed[head.start():end], flags=re.M)[0]
        next_context = lead_in.search(text)
        cut = next_context.start() if next_context else len(text)
        text, context = text[:cut] + context, text[cut:] or context
        found = place.search(text)
        text = place.sub(lambda match: f"line {int(match[1]) % LINES_IN_SLOT}", text)
        slot = int(found[1]) // LINES_IN_SLOT if found else None
        diagnostics.append(Diagnostic(slot, head[1] == "error", head[2], text))
    return diagnostics


def first_for_each_slot(diagnostics: Sequence[Diagnostic]) -> dict[int, Diagnostic]:
    return {diagnostic.slot: diagnostic for diagnostic in reversed(diagnostics) if diagnostic.slot is not None}
