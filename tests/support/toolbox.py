"""What the Python tests share: the build's programs, and a scratch folder to run them in."""
import os
import shutil
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path
from typing import Optional, Union

Word = Union[str, Path]
Result = subprocess.CompletedProcess[str]

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("MOVENEXT_BUILD", ROOT / "build")).resolve()
_SETTINGS = dict(line.split("=", 1) for line in (BUILD / "test-settings.txt").read_text().splitlines())

TOOL = Path(_SETTINGS["tool"])
RUNTIME = Path(_SETTINGS["runtime"])
SANITIZED_RUNTIME = Path(_SETTINGS["sanitized_runtime"])
SANITIZER_FLAGS = _SETTINGS["sanitizer_flags"].split()
# The runtime's sources, with those for saving in one.
RUNTIME_SOURCES = [Path(_SETTINGS["saving_batch"]),
                   *sorted(file for file in ROOT.glob("runtime/src/*/*.cpp") if file.parent.name != "save")]
# The same in two pieces, which build faster.
RUNTIME_BATCHES = [Path(_SETTINGS["saving_batch"]), Path(_SETTINGS["core_batch"])]
GCC = _SETTINGS["gcc"]
CLANG = _SETTINGS["clang"]
CLANG_MAJOR = _SETTINGS["clang_major"]
INCLUDE = ROOT / "runtime" / "include"
WARNINGS = ["-Wall", "-Wextra", "-Werror"]
FAST_LINKER = ["-fuse-ld=gold"] if shutil.which("ld.gold") else []


def run(*command: Word, cwd: Optional[Path] = None, env: Optional[dict[str, str]] = None,
        seconds: int = 300) -> Result:
    """The time limit only keeps a hang from stalling the whole run."""
    return subprocess.run([str(word) for word in command], cwd=cwd, env={**os.environ, **(env or {})},
                          stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", errors="replace",
                          timeout=seconds, check=False)


class ScratchTest(unittest.TestCase):
    """Each test gets an empty folder outside the checkout, in which its commands run."""

    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="movenext-")).resolve()
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name: Word, content: Union[str, bytes]) -> Path:
        """Text loses its indentation and its leading line break."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(textwrap.dedent(content).lstrip("\n").encode() if isinstance(content, str) else content)
        return path

    def read(self, name: Word) -> str:
        return (self.folder / name).read_text(encoding="utf-8")

    def succeed(self, *command: Word, cwd: Word = ".", env: Optional[dict[str, str]] = None,
                seconds: int = 300) -> str:
        """Gives the standard output."""
        result = run(*command, cwd=self.folder / cwd, env=env, seconds=seconds)
        self.assertEqual(result.returncode, 0, f"{command}\n{result.stdout}\n{result.stderr}")
        return result.stdout

    def fail_with(self, status: int, pattern: str, *command: Word) -> str:
        result = run(*command, cwd=self.folder)
        printed = result.stdout + result.stderr
        self.assertEqual(result.returncode, status, f"{command}\n{printed}")
        self.assertRegex(printed, pattern)
        return printed

    def lower(self, source: Word, *flags: Word, output: Word = "out/lowered.cpp") -> Path:
        (self.folder / output).parent.mkdir(parents=True, exist_ok=True)
        self.succeed(TOOL, source, "-o", output, "--", "-std=c++17", *flags)
        return self.folder / output

    def build_and_run(self, *words: Word, compiler: str = GCC) -> str:
        """Compiles from a folder of its own, which is neither the input's nor the output's."""
        elsewhere = self.folder / "elsewhere"
        elsewhere.mkdir(exist_ok=True)
        self.succeed(compiler, "-std=c++17", *WARNINGS, *FAST_LINKER, f"-I{INCLUDE}", *words, RUNTIME, "-pthread",
                     "-o", "program", cwd=elsewhere)
        return self.succeed(elsewhere / "program")
