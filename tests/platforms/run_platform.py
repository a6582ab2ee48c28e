"""Builds the runtime's tests and the lowering cases for another platform, and runs them there.

It uses nothing of movenext's but the installed package. `./setup.sh platform NAME` installs what it needs.
"""
import argparse
import os
import re
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import Iterator, Optional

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
# The libc++ of Debian's Emscripten has only a part of C++20.
CXX20 = r"// std: c\+\+2"
# Its Clang 14 cannot compile a class that is local to a variadic lambda in a template.
NOT_ON_WEB = rf"<thread>|<pthread.h>|<future>|{CXX20}|\(auto\.\.\. \w+\) MN_GENERATOR"
EXCEPTIONS = r"\b(throw|try|catch)\b"


@dataclass(frozen=True)
class Platform:
    configure: list[str]
    suites: list[str]
    lacks: str = ""  # A case that matches is left out.
    is_windows: bool = False
    kit: Optional[Path] = None  # A project to build first.


WEB = ["emcmake", "cmake", "-DCMAKE_CROSSCOMPILING_EMULATOR=node",
       "-DCMAKE_EXE_LINKER_FLAGS=-sALLOW_MEMORY_GROWTH -sWASM_ASYNC_COMPILATION=0 -sEXIT_RUNTIME"]
JOBS = os.environ.get("JOBS", str(os.cpu_count()))
FOLDER = toolbox.BUILD / "platforms"
WINE_PREFIX = FOLDER / "wine"
CLANG_CL = ["cmake", "--toolchain", str(HERE / "clang_cl/toolchain.cmake"), f"-DCLANG_MAJOR={toolbox.CLANG_MAJOR}",
            f"-DKIT={FOLDER / 'kit'}", "-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=/Od",
            "-DCMAKE_EXE_LINKER_FLAGS_DEBUG=", "-DCMAKE_SHARED_LINKER_FLAGS_DEBUG="]
PLATFORMS = {
    "clang-cl": Platform(CLANG_CL, NATIVE_SUITES, f"{CXX20}|<pthread.h>", True, HERE / "clang_cl"),
    "mingw": Platform(["cmake", "--toolchain", str(HERE / "mingw.cmake")], NATIVE_SUITES, is_windows=True),
    "newest": Platform(["cmake", "-DCMAKE_CXX_COMPILER=x86_64-conda-linux-gnu-g++", "-DMOVENEXT_BUILD_RUNTIME=ON"],
                       NATIVE_SUITES),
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


def succeeds(*command: toolbox.Word) -> bool:
    return subprocess.run(command, check=False).returncode == 0


@contextmanager
def running_wine() -> Iterator[None]:
    """Tests that run side by side would otherwise race to set Wine up."""
    os.environ.update(WINEPREFIX=str(WINE_PREFIX), WINEDEBUG="-all", WINEDLLOVERRIDES="winedbg.exe=d")
    WINE_PREFIX.mkdir(exist_ok=True)
    try:
        subprocess.run(["wineserver", "--persistent"], check=True)
        subprocess.run(["wineboot"], check=True)
        yield
    finally:
        subprocess.run(["wineserver", "--kill"], check=False)


def builds(platform: Platform, source: Path, name: str, *settings: str) -> bool:
    return (succeeds(*platform.configure, "-S", source, "-B", FOLDER / name, "-G", "Ninja", *settings) and
            succeeds("cmake", "--build", FOLDER / name, "--parallel", JOBS, "--", "-k", "0"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("platform", choices=PLATFORMS)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only each Nth case")
    parser.add_argument("--no-suites", action="store_true", help="leave out the runtime's own tests, and the DLL")
    options = parser.parse_args()
    platform = PLATFORMS[options.platform]
    cases = [out.with_suffix(".cpp") for out in sorted(TESTS.glob("cases/*/*.out"))]
    if platform.lacks:
        cases = [case for case in cases if not re.search(platform.lacks, text_of(case))]
    suites = [TESTS / name for name in platform.suites if not options.no_suites]

    toolbox.run("cmake", "--install", toolbox.BUILD, "--prefix", FOLDER / "prefix").check_returncode()
    package = f"-Dmovenext_DIR={next(FOLDER.glob('prefix/**/movenext-config.cmake')).parent}"
    if platform.kit and not builds(platform, platform.kit, "kit"):
        return 1
    projects = {options.platform: [f"-DSUITES={';'.join(map(str, suites))}",
                                   f"-DCASES={';'.join(map(str, cases[::options.every]))}"]}
    if platform.is_windows and not options.no_suites:
        projects[f"{options.platform}-dll"] = ["-DDLL=ON"]
    with running_wine() if platform.is_windows else nullcontext():
        results = [builds(platform, HERE / "project", name, package, *settings) and
                   succeeds("ctest", "--test-dir", FOLDER / name, "--output-on-failure", "--no-tests=error", "-j", JOBS,
                            "--timeout", "300")
                   for name, settings in projects.items()]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
