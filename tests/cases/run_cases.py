"""Runs the cases in the folders beside this script, or those that are named.

NAME.cpp must print NAME.out when lowered and built by g++ -O2, when lowered and built by Clang with ASan and
UBSan, and when built untouched on Clang's own coroutines. Comments change that:

    // std: c++20           on a line of its own: the standard to lower and build in
    // lowered only: WHY    on a line of its own: native mode cannot run it
    // error: PATTERN       after code: the tool must refuse that line, with a message that matches
"""
import argparse
import difflib
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import toolbox  # noqa: E402
from refusals import expected_errors, judge_refusal  # noqa: E402

RUNTIME_INCLUDE = "#include <movenext/movenext.hpp>"


class CaseFailure(Exception):
    pass


@dataclass(frozen=True)
class Mode:
    name: str
    compiler: str
    flags: tuple[str, ...]
    runtime: Path
    is_native: bool = False

    @property
    def usual_standard(self) -> str:
        return "c++20" if self.is_native else "c++17"

    def command(self, standard: str) -> list[str]:
        return [self.compiler, f"-std={standard}", *toolbox.WARNINGS, *self.flags, "-pthread",
                f"-I{toolbox.INCLUDE}"]


MODES = [
    Mode("gcc", toolbox.GCC, ("-O2",), toolbox.RUNTIME),
    Mode("sanitized", toolbox.CLANG, tuple(toolbox.SANITIZER_FLAGS), toolbox.SANITIZED_RUNTIME),
    # The cases are written in C++17, where [=] is the way to capture this.
    Mode("native", toolbox.CLANG, ("-Wno-deprecated-this-capture",), toolbox.RUNTIME, is_native=True),
]


def output_of(step: str, *command: toolbox.Word) -> str:
    try:
        result = toolbox.run(*command, seconds=180)
    except subprocess.TimeoutExpired:
        raise CaseFailure(f"{step} hangs") from None
    if result.returncode != 0:
        details = "\n".join(result.stderr.splitlines()[:20])
        raise CaseFailure(f"{step} ends with status {result.returncode}\n{details}")
    return result.stdout


def precompile_runtime(mode: Mode, scratch: Path) -> list[str]:
    """Gives the flags that use it. It holds the runtime alone, so that it hides no missing #include."""
    header = scratch / f"{mode.name}.hpp"
    header.write_text(RUNTIME_INCLUDE + "\n")
    is_clang = mode.compiler == toolbox.CLANG
    output_of("precompiling", *mode.command(mode.usual_standard), "-xc++-header", header,
              "-o", f"{header}.pch" if is_clang else f"{header}.gch")
    if is_clang:
        return ["-include-pch", f"{header}.pch"]
    # The runtime turns this warning off with a pragma, which GCC forgets in a precompiled header.
    return ["-Winvalid-pch", "-Wno-subobject-linkage", "-include", str(header)]


class Case:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.text = path.read_text(encoding="utf-8", errors="replace")
        standard = re.search(r"^// std: (\S+)", self.text, re.M)
        self.standard = standard[1] if standard else "c++17"
        self.is_lowered_only = re.search(r"^// lowered only: \S", self.text, re.M) is not None
        first_code = re.search(r"^(?!//)\s*\S.*", self.text, re.M)
        self.begins_with_runtime = first_code is not None and first_code[0].strip() == RUNTIME_INCLUDE

    def faults(self, precompiled: dict[Mode, list[str]]) -> list[str]:
        with tempfile.TemporaryDirectory(prefix="movenext-") as scratch:
            lowered = Path(scratch, self.path.name)
            lowering: list[toolbox.Word] = [toolbox.TOOL, self.path, "-o", lowered, "--", f"-std={self.standard}"]
            try:
                if expected_errors(self.text):
                    return judge_refusal(self.path, toolbox.run(*lowering), lowered)
                if not all(mode.is_native for mode in precompiled):
                    output_of("lowering", *lowering)
                    self.require_fewer_suspensions(lowered)
            except (CaseFailure, subprocess.TimeoutExpired) as failure:
                return [str(failure)]
            faults = []
            for mode, precompiled_flags in precompiled.items():
                try:
                    if not (mode.is_native and self.is_lowered_only):
                        self.build_and_compare(mode, precompiled_flags, lowered)
                except CaseFailure as failure:
                    faults.append(f"{mode.name}: {failure}")
            return faults

    def require_fewer_suspensions(self, lowered: Path) -> None:
        """From C++20 on, a file that came back untouched would compile and pass."""
        keyword = re.compile(r"^(?:(?!//).)*\bco_(?:yield|await|return)\b", re.M)
        before, after = (len(keyword.findall(text)) for text in (self.text, lowered.read_text(errors="replace")))
        if self.standard != "c++17" and 0 < before <= after:
            raise CaseFailure("the output still holds every suspension")

    def build_and_compare(self, mode: Mode, precompiled_flags: list[str], lowered: Path) -> None:
        standard = mode.usual_standard if self.standard == "c++17" else self.standard
        can_precompile = self.begins_with_runtime and standard == mode.usual_standard
        program = lowered.with_name(mode.name)
        output_of("compiling", *mode.command(standard), *(precompiled_flags if can_precompile else []),
                  self.path if mode.is_native else lowered, mode.runtime, *toolbox.FAST_LINKER, "-o", program)
        printed = output_of("the program", program)
        expected_file = self.path.with_suffix(".out")
        if not expected_file.exists():
            raise CaseFailure(f"there is no {expected_file.name}")
        expected = expected_file.read_text(encoding="utf-8")
        if printed != expected:
            lines = difflib.unified_diff(expected.split("\n"), printed.split("\n"), "expected", "printed",
                                         lineterm="")
            raise CaseFailure("wrong output\n" + "\n".join(list(lines)[:30]))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, default=[Path(__file__).parent], help="cases or folders")
    parser.add_argument("--mode", action="append", choices=[mode.name for mode in MODES], help="default: all")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args()
    paths: list[Path] = options.paths
    cases = [Case(file.resolve()) for path in paths
             for file in (sorted(path.rglob("*.cpp")) if path.is_dir() else [path])]
    modes = [mode for mode in MODES if not options.mode or mode.name in options.mode]

    failures = 0
    with tempfile.TemporaryDirectory(prefix="movenext-") as scratch, ThreadPoolExecutor(options.jobs) as pool:
        precompiled = dict(zip(modes, pool.map(lambda mode: precompile_runtime(mode, Path(scratch)), modes)))
        for case, verdict in [(case, pool.submit(case.faults, precompiled)) for case in cases]:
            faults = verdict.result()
            failures += bool(faults)
            for fault in faults:
                print(f"FAILED {case.path.parent.name}/{case.path.name}: {fault}\n", flush=True)
    print(f"{len(cases) - failures} of {len(cases)} cases passed")
    return 0 if cases and not failures else 1


if __name__ == "__main__":
    sys.exit(main())
