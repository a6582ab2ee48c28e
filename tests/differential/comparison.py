"""Gives each function of a batch a verdict of its own, whatever goes wrong with the others."""
import difflib
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import Path
from typing import Optional

from batches import HEADER, Diagnostic, batch_files, first_for_each_slot, parse_diagnostics, text_of_each_slot
from functions import Function
from sides import Side, collect_logs, lower

ADVICE = re.compile(r"; (?!did you mean)")
# g++ 12 says this while it tries to read `T x(T(a[0]).f())` as a function. Clang would report a real one.
GCC_MISREADING = re.compile(r"ISO C\+\+ forbids zero-size array")


class Outcome(Enum):
    SAME = "same"
    REFUSED = "refused"
    MISMATCH = "mismatch"
    UNITS_DIFFER = "header lowered differently in two units"
    CRASH = "crash"
    COMPILE_ERROR = "compile error"
    WARNING = "added warning"
    TOOL_CRASH = "tool crash"
    BAD_ORACLE = "fault in native mode"


OF_ONE_SIDE = (Outcome.MISMATCH, Outcome.CRASH, Outcome.COMPILE_ERROR, Outcome.WARNING)


@dataclass(frozen=True)
class Verdict:
    outcome: Outcome
    message: str = ""
    details: str = ""
    side: str = ""

    @property
    def heading(self) -> str:
        """The same for faults of one kind."""
        message = re.sub(r"['‘][^'’]*['’]", "'_'", re.sub(r" \(aka '[^']*'\)", "", self.message))
        kind = f"{self.outcome.value} ({self.side})" if self.side else self.outcome.value
        return f"{kind}: {message}" if message else kind


class Unplaced(Exception):
    """A fault that names no function, so that the batch must be halved."""

    def __init__(self, verdict: Verdict) -> None:
        self.verdict = verdict


def first_difference(expected: str, actual: str) -> str:
    """Shows the first run whose logs differ."""
    for wanted, found in zip([*expected.split("== "), ""], [*actual.split("== "), ""]):
        if wanted != found:
            lines = difflib.unified_diff(wanted.splitlines(), found.splitlines(), "native", "lowered", lineterm="", n=6)
            return "\n".join([wanted.partition("\n")[0], *list(lines)[:40]])
    return ""


class Batch:
    """Functions leave `pending` as they get their verdicts."""

    def __init__(self, functions: dict[int, Function], folder: Path, tool: Path) -> None:
        self.pending = dict(functions)
        self.verdicts: dict[int, Verdict] = {}
        self.folder = folder
        self.tool = tool
        self._lowered: list[Path] = []  # Kept from one subject to the next.
        self._lowered_slots: set[int] = set()
        self._subject = ""

    def compare(self, oracle: Side, subjects: Sequence[Side]) -> None:
        # Clang files what a lambda shadows under another flag than what a class does.
        own_warnings = {(warning.slot, warning.flag.removesuffix("-uncaptured-local"))
                        for warning in self._build(oracle, Outcome.BAD_ORACLE)}
        expected = self._run(oracle, Outcome.BAD_ORACLE)
        for subject in subjects:
            self._subject = subject.name
            warnings = self._build(subject, Outcome.COMPILE_ERROR)
            for slot, log in self._run(subject, Outcome.CRASH).items():
                if log != expected[slot]:
                    self._judge(slot, Verdict(Outcome.MISMATCH, "", first_difference(expected[slot], log)))
            warnings = [warning for warning in warnings if not GCC_MISREADING.match(warning.message)]
            # The random source shadows on purpose, so only a kind of warning that it did not have counts.
            self._judge_warnings([warning for warning in warnings if (warning.slot, warning.flag) not in own_warnings])
        for slot in list(self.pending):
            self._judge(slot, Verdict(Outcome.SAME))

    def _judge(self, slot: int, verdict: Verdict) -> None:
        if self.pending.pop(slot, None):
            self.verdicts[slot] = replace(verdict, side=self._subject) if verdict.outcome in OF_ONE_SIDE else verdict

    def _judge_warnings(self, added: list[Diagnostic]) -> None:
        for slot, warning in first_for_each_slot(added).items():
            self._judge(slot, Verdict(Outcome.WARNING, warning.flag, warning.text))
        for warning in added:
            if warning.slot is None:
                raise Unplaced(Verdict(Outcome.WARNING, warning.flag, warning.text))

    def _blame(self, printed: str, outcome: Outcome, if_unplaced: Outcome) -> None:
        errors = first_for_each_slot([found for found in parse_diagnostics(printed) if found.is_error])
        if not errors.keys() & self.pending.keys():
            raise Unplaced(Verdict(if_unplaced, "", printed[-3000:]))
        for slot, error in errors.items():
            lines = error.text.splitlines()
            # The source compiles natively, so an error of Clang's own is in what an earlier pass of the tool wrote.
            # Only the tool's errors go on, after a semicolon, to say what to write instead.
            is_generated = outcome == Outcome.REFUSED and not ADVICE.search(error.message)
            self._judge(slot, Verdict(Outcome.COMPILE_ERROR if is_generated else outcome, error.message,
                                      "\n".join(lines[:24])))

    def _write_units(self) -> list[Path]:
        files = batch_files(self.pending)
        for name, text in files.items():
            (self.folder / name).write_text(text)
        return [self.folder / name for name in files if name != HEADER]

    def _lower(self) -> list[Path]:
        """Gives nothing if functions had to be dropped."""
        outputs = []
        self._lowered_slots = set(self.pending)
        for unit in self._write_units():
            outputs.append(unit.with_suffix(".lowered.cpp"))
            result = lower(self.tool, unit, outputs[-1])
            if result.returncode not in (0, 1):
                raise Unplaced(Verdict(Outcome.TOOL_CRASH, f"status {result.returncode}", result.stderr[:3000]))
            if result.returncode == 1:
                self._blame(result.stderr, Outcome.REFUSED, Outcome.TOOL_CRASH)
                return []
        if len(outputs) > 1:
            self._compare_headers(outputs)
        return outputs

    def _compare_headers(self, outputs: list[Path]) -> None:
        """The linker keeps one copy of an inline function, so a run would seldom show that there were two."""
        first, second = (text_of_each_slot(next(Path(f"{output}.headers").rglob(f"*{HEADER}")).read_text())
                         for output in outputs)
        for slot in [slot for slot, function in self.pending.items() if function.second_unit]:
            if first[slot] != second[slot]:
                lines = difflib.unified_diff(first[slot].splitlines(), second[slot].splitlines(), "first unit",
                                             "second unit", lineterm="", n=1)
                self._judge(slot, Verdict(Outcome.UNITS_DIFFER, "", "\n".join(list(lines)[:40])))

    def _build(self, side: Side, on_error: Outcome) -> list[Diagnostic]:
        """Drops functions until the rest builds, and gives the warnings."""
        while self.pending:
            if side.is_lowered and not self._lowered:
                self._lowered = self._lower()
                continue
            result = side.build(self._lowered if side.is_lowered else self._write_units(), self.folder / side.name)
            if result.returncode == 0:
                return parse_diagnostics(result.stderr)
            # The error may be in a function that has had its verdict since it was lowered.
            is_stale = side.is_lowered and self._lowered_slots != self.pending.keys()
            self._lowered = []
            if not is_stale:
                self._blame(result.stderr, on_error, on_error)
        return []

    def _run(self, side: Side, on_crash: Outcome) -> dict[int, str]:
        if not self.pending:
            return {}
        logs = collect_logs(self.folder / side.name)
        for slot, report in logs.crashes.items():
            self._judge(slot, Verdict(on_crash, "", report))
        if logs.unplaced or self.pending.keys() - logs.finished.keys():
            raise Unplaced(Verdict(on_crash, "", logs.unplaced or "the function did not run"))
        return logs.finished


@dataclass(frozen=True)
class Comparison:
    oracle: Side
    subjects: Sequence[Side]
    tool: Path
    scratch: Path
    keeps_files: bool

    def judge(self, functions: Sequence[Function]) -> list[Verdict]:
        verdicts = self._judge_slots(dict(enumerate(functions)))
        return [verdicts[slot] for slot in range(len(functions))]

    def _judge_slots(self, functions: dict[int, Function]) -> dict[int, Verdict]:
        unplaced: Optional[Verdict] = None
        with tempfile.TemporaryDirectory(dir=self.scratch) as temporary:
            first_seed = functions[min(functions)].seed
            folder = self.scratch / f"seed-{first_seed}" if self.keeps_files else Path(temporary)
            folder.mkdir(exist_ok=True)
            batch = Batch(functions, folder, self.tool)
            try:
                batch.compare(self.oracle, self.subjects)
            except Unplaced as fault:
                unplaced = fault.verdict
        rest = list(batch.pending.items())
        if unplaced and len(functions) == 1:
            return {slot: unplaced for slot in functions} | batch.verdicts
        if unplaced:
            print(f"Halving {len(rest)} functions: {unplaced.heading}: {unplaced.details[:200]!r}", flush=True)
        for half in (rest[:len(rest) // 2], rest[len(rest) // 2:]):
            if half:
                batch.verdicts.update(self._judge_slots(dict(half)))
        return batch.verdicts
