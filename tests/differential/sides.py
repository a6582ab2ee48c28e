"""The ways in which a batch becomes a program, and the running of that program."""
import re
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional

import toolbox

HERE = Path(__file__).resolve().parent
INCLUDES = [f"-I{toolbox.INCLUDE}", f"-I{HERE}"]
WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic"]
# The random source earns these itself, and g++ 12 cannot compile it natively to show which.
NOT_FOR_GCC = ["-Wno-shadow", "-Wno-implicit-fallthrough", "-Wno-unused-but-set-variable"]
SANITIZERS = [flag for flag in toolbox.SANITIZER_FLAGS if not flag.startswith("-g")]


class SetUpFailure(Exception):
    pass


def run_step(*command: toolbox.Word) -> toolbox.Result:
    try:
        return toolbox.run(*command, seconds=600)
    except subprocess.TimeoutExpired:
        return subprocess.CompletedProcess([], -1, "", f"{command[0]} hangs")


def require(result: toolbox.Result) -> None:
    if result.returncode != 0:
        raise SetUpFailure(f"{' '.join(result.args)} ends with status {result.returncode}\n{result.stderr}")


@dataclass
class Logs:
    finished: dict[int, str] = field(default_factory=dict)
    crashes: dict[int, str] = field(default_factory=dict)
    # A fault that showed outside any function, as a leak does.
    unplaced: Optional[str] = None


@dataclass
class Side:
    name: str
    compiler: str
    flags: list[str]
    runtime: Path
    is_lowered: bool = False
    _shared: list[toolbox.Word] = field(default_factory=list)

    def _command(self) -> list[str]:
        return [self.compiler, "-pthread", *WARNINGS, *self.flags, *INCLUDES]

    def prepare(self, scratch: Path, tool: Path) -> None:
        """Builds what all batches share."""
        if not self.runtime.exists():
            raise SetUpFailure(f"{self.runtime} is missing: build the tests first")
        self._shared = self._precompile(scratch / f"{self.name}.hpp")
        # As one unit, so that the runtime's templates are compiled once.
        source = scratch / f"{self.name}-support.cpp"
        source.write_text("".join(f'#include "{part}"\n' for part in sorted(HERE.glob("*.cpp"))))
        if self.is_lowered:
            source, original = source.with_suffix(".lowered.cpp"), source
            require(lower(tool, original, source))
        require(run_step(*self._command(), *self._shared, "-c", source, "-o", source.with_suffix(".o")))
        self._shared.append(source.with_suffix(".o"))

    def _precompile(self, header: Path) -> list[toolbox.Word]:
        """Gives the flags that use it."""
        header.write_text("#include <prelude.hpp>\n")
        if self.compiler == toolbox.CLANG:
            require(run_step(*self._command(), "-xc++-header", "-fpch-instantiate-templates", header,
                             "-o", f"{header}.pch"))
            return ["-include-pch", f"{header}.pch"]
        require(run_step(*self._command(), "-xc++-header", header, "-o", f"{header}.gch"))
        # The runtime turns this warning off with a pragma, which GCC forgets in a precompiled header.
        return ["-Wno-subobject-linkage", "-include", header]

    def build(self, sources: Sequence[Path], program: Path) -> toolbox.Result:
        return run_step(*self._command(), *sources, *self._shared, self.runtime, *toolbox.FAST_LINKER, "-o", program)


def lower(tool: Path, source: Path, output: Path) -> toolbox.Result:
    return run_step(tool, source, "-o", output, "--", "-std=c++17", "-w", "-ferror-limit=0", *INCLUDES)


def native_side(is_sanitized: bool) -> Side:
    flags = ["-std=c++20", "-ferror-limit=0"]
    if not is_sanitized:
        # The extra warnings are those that the lowered code gets under another name, or from g++.
        return Side("native", toolbox.CLANG, [*flags, "-Wshadow-uncaptured-local", "-Wimplicit-fallthrough"],
                    toolbox.RUNTIME)
    # The standard lets a coroutine's frame be aligned too little for its locals.
    return Side("native-sanitized", toolbox.CLANG, [*flags, *SANITIZERS, "-fno-sanitize=alignment"],
                toolbox.SANITIZED_RUNTIME)


LOWERED_SIDES = ["clang", "gcc", "gcc-O2"]


def lowered_side(name: str, is_quick: bool) -> Side:
    flags = ["-std=c++17", *(["-DNEVER_CLONE"] if is_quick else [])]
    if name != "clang":
        flags += [*NOT_FOR_GCC, "-O2" if name == "gcc-O2" else "-O0"]
        return Side(name, toolbox.GCC, flags, toolbox.RUNTIME, is_lowered=True)
    if is_quick:
        return Side(name, toolbox.CLANG, [*flags, "-ferror-limit=0"], toolbox.RUNTIME, is_lowered=True)
    return Side(name, toolbox.CLANG, [*flags, "-ferror-limit=0", *SANITIZERS], toolbox.SANITIZED_RUNTIME,
                is_lowered=True)


def collect_logs(program: Path) -> Logs:
    """After a crash, the program is started again at the next function."""
    logs = Logs()
    first_slot = 0
    while True:
        result = run_step(program, str(first_slot))
        crashed = None
        for section in result.stdout.split("#begin ")[1:]:
            slot, _, log = section.partition("\n")
            if log.endswith("#end\n"):
                logs.finished[int(slot)] = log
            else:
                crashed = int(slot)
                last_run = log[max(log.rfind("== "), 0):]
                summary = re.findall(r"^SUMMARY.*", result.stderr, re.M)
                report = "\n".join(result.stderr.splitlines()[:14] + summary)
                logs.crashes[crashed] = f"status {result.returncode}\n{report}\nThe log ends:\n{last_run[-600:]}"
        if crashed is None:
            if result.returncode != 0:
                logs.unplaced = f"status {result.returncode}\n{result.stderr[:3000]}"
            return logs
        first_slot = crashed + 1
