"""The two ways in which a batch becomes a program, and the running of that program."""
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path
from typing import Optional

import toolbox

HERE = Path(__file__).resolve().parent
INCLUDES = [f"-I{toolbox.INCLUDE}", f"-I{HERE}"]
WARNINGS = ["-Wall", "-Wextra", "-Wshadow", "-Wconversion", "-pedantic"]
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
    tool: Optional[Path] = None
    _shared: list[toolbox.Word] = field(default_factory=list)

    def _command(self) -> list[str]:
        return [self.compiler, "-O0", "-ferror-limit=0", "-pthread", *WARNINGS, *self.flags, *INCLUDES]

    def prepare(self, scratch: Path) -> None:
        """Builds what all batches share."""
        if not self.runtime.exists():
            raise SetUpFailure(f"{self.runtime} is missing: build the tests first")
        header = scratch / f"{self.name}.pch"
        require(run_step(*self._command(), "-xc++-header", "-fpch-instantiate-templates", HERE / "support.hpp",
                         "-o", header))
        self._shared = ["-include-pch", header]
        for source in sorted(HERE.glob("*.cpp")):
            if self.tool and "MN_GENERATOR" in source.read_text():
                require(self.lower(source, scratch / source.name))
                source = scratch / source.name
            self._shared.append(scratch / f"{self.name}-{source.stem}.o")
            require(run_step(*self._command(), "-include-pch", header, "-c", source, "-o", self._shared[-1]))

    def lower(self, source: Path, output: Path) -> toolbox.Result:
        assert self.tool
        return run_step(self.tool, source, "-o", output, "--", "-std=c++17", "-w", "-ferror-limit=0", *INCLUDES)

    def build(self, source: Path, program: Path) -> toolbox.Result:
        return run_step(*self._command(), source, *self._shared, self.runtime, *toolbox.FAST_LINKER, "-o", program)


def native_side(is_sanitized: bool) -> Side:
    if not is_sanitized:
        return Side("native", toolbox.CLANG, ["-std=c++20", "-Wshadow-uncaptured-local"], toolbox.RUNTIME)
    # The standard lets a coroutine's frame be aligned too little for its locals.
    return Side("native-sanitized", toolbox.CLANG, ["-std=c++20", *SANITIZERS, "-fno-sanitize=alignment"],
                toolbox.SANITIZED_RUNTIME)


def lowered_side(tool: Path, is_quick: bool) -> Side:
    if is_quick:
        return Side("lowered", toolbox.CLANG, ["-std=c++17", "-DNEVER_CLONE"], toolbox.RUNTIME, tool)
    return Side("lowered", toolbox.CLANG, ["-std=c++17", *SANITIZERS], toolbox.SANITIZED_RUNTIME, tool)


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
