"""Builds the runtime's tests and the lowering cases for another platform, and runs them there.

It uses nothing of movenext's but the installed package. `./setup.sh platform NAME` installs what it needs.
"""
import argparse
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import toolbox  # noqa: E402

HERE = Path(__file__).resolve().parent
TESTS = HERE.parent
SUITES = ["enumerators/enumerator_test.cpp", "scheduler/world.cpp",
          *(f"scheduler/{name}_test.cpp" for name in "frame wait result group race stop lock scene random".split()),
          *(f"gameplay/{name}_test.cpp" for name in "owner pause event result skip rollback".split()),
          *(f"frames/{name}_test.cpp" for name in "clone snapshot rollback_random".split()),
          "saving/calls_test.cpp"]
# These save string literals, which WebAssembly cannot.
NATIVE_SUITES = [*SUITES, "saving/game.cpp", "saving/lockstep_test.cpp", "saving/values_test.cpp"]
# Debian's Emscripten has only a part of C++20.
NOT_ON_WEB = r"<thread>|<future>|// std: c\+\+2"
EXCEPTIONS = r"\b(throw|try|catch)\b"


@dataclass(frozen=True)
class Platform:
    configure: list[str]
    suites: list[str]
    lacks: str = ""  # A case that matches is left out.


WEB = ["emcmake", "cmake", "-DCMAKE_CROSSCOMPILING_EMULATOR=node",
       "-DCMAKE_EXE_LINKER_FLAGS=-sALLOW_MEMORY_GROWTH -sWASM_ASYNC_COMPILATION=0 -sEXIT_RUNTIME"]
PLATFORMS = {
    "mingw": Platform(["cmake", "--toolchain", str(HERE / "mingw.cmake")], NATIVE_SUITES),
    "x86": Platform(["cmake", "--toolchain", str(HERE / "x86.cmake")], NATIVE_SUITES),
    "web": Platform([*WEB, "-DCMAKE_CXX_FLAGS=-fexceptions"], SUITES, NOT_ON_WEB),
    "web-no-exceptions": Platform([*WEB, "-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti"], [],
                                  f"{NOT_ON_WEB}|{EXCEPTIONS}"),
}


def text_of(source: Path) -> str:
    """With the headers beside it that it includes."""
    text = source.read_text(errors="replace")
    headers = [source.parent / name for name in re.findall(r'^#include "(.*)"', text, re.M)]
    return text + "".join(header.read_text(errors="replace") for header in headers if header.exists())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("platform", choices=PLATFORMS)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only each Nth case")
    parser.add_argument("--no-suites", action="store_true", help="leave out the runtime's own tests")
    options = parser.parse_args()
    platform = PLATFORMS[options.platform]
    cases = [out.with_suffix(".cpp") for out in sorted(TESTS.glob("cases/*/*.out"))]
    if platform.lacks:
        cases = [case for case in cases if not re.search(platform.lacks, text_of(case))]
    suites = [TESTS / name for name in platform.suites if not options.no_suites]

    folder = toolbox.BUILD / "platforms"
    build = folder / options.platform
    toolbox.run("cmake", "--install", toolbox.BUILD, "--prefix", folder / "prefix").check_returncode()
    package = next(folder.glob("prefix/**/movenext-config.cmake")).parent
    commands: list[list[toolbox.Word]] = [
        [*platform.configure, "-S", HERE / "project", "-B", build, "-G", "Ninja", f"-Dmovenext_DIR={package}",
         f"-DSUITES={';'.join(map(str, suites))}", f"-DCASES={';'.join(map(str, cases[::options.every]))}"],
        ["cmake", "--build", build, "--parallel", str(os.cpu_count()), "--", "-k", "0"],
        ["ctest", "--test-dir", build, "--output-on-failure", "--no-tests=error", "--parallel", "2"]]
    environment = {**os.environ, "WINEPREFIX": str(folder / "wine"), "WINEDEBUG": "-all"}
    return max(subprocess.run(command, env=environment, check=False).returncode for command in commands)


if __name__ == "__main__":
    sys.exit(main())
