"""Puts many functions in one file, and finds the function that a diagnostic is about."""
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Optional

from functions import Function

FILE_NAME = "batch.cpp"
# Each function gets the same number of lines. That leaves room for generated code that runs on past a #line,
# and makes `__LINE__ % 100` the same in any slot.
LINES_IN_SLOT = 2000


def source_of(function: Function, slot: int = 0) -> str:
    return "\n".join(["#include <support.hpp>", f"namespace differential::slot{slot} {{", *function.lines,
                      f"const bool kRegistered = Register(Start, {slot});", "}", ""])


def batch_source(functions: dict[int, Function]) -> str:
    text, lines = [], 0
    for slot, function in sorted(functions.items()):
        source = source_of(function, slot)
        text += ["\n" * (slot * LINES_IN_SLOT - lines), source]
        lines = slot * LINES_IN_SLOT + source.count("\n")
    return "".join(text)


@dataclass(frozen=True)
class Diagnostic:
    slot: Optional[int]
    is_error: bool
    message: str
    text: str  # With its notes, and with lines counted from the start of the function's source.

    @property
    def flag(self) -> str:
        found = re.search(r"\[(-W[^\]]+)\]$", self.message)
        return found[1] if found else self.message


def parse_diagnostics(printed: str) -> list[Diagnostic]:
    heads = list(re.finditer(r"^\S.*?:\d+:\d+: (?:fatal )?(error|warning): (.*)", printed, re.M))
    place = re.compile(rf"^\S*{re.escape(FILE_NAME)}:(\d+)(?=:\d+: )", re.M)
    diagnostics = []
    for head, end in zip(heads, [head.start() for head in heads[1:]] + [len(printed)]):
        text = re.split(r"^\d+ .* generated\.$", printed[head.start():end], flags=re.M)[0]
        found = place.search(text)
        text = place.sub(lambda match: f"line {int(match[1]) % LINES_IN_SLOT}", text)
        slot = int(found[1]) // LINES_IN_SLOT if found else None
        diagnostics.append(Diagnostic(slot, head[1] == "error", head[2], text))
    return diagnostics


def first_for_each_slot(diagnostics: Sequence[Diagnostic]) -> dict[int, Diagnostic]:
    return {diagnostic.slot: diagnostic for diagnostic in reversed(diagnostics) if diagnostic.slot is not None}
