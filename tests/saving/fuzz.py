"""Fuzzes Load and `movenext dump` side by side with libFuzzer, under ASan and UBSan.

usage: fuzz.py [SECONDS]. The corpus and any failing inputs stay in the build folder, under fuzz/.
"""
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import toolbox  # noqa: E402
from toolbox import CLANG, ROOT, Word  # noqa: E402

HERE = Path(__file__).resolve().parent
FOLDER = toolbox.BUILD / "fuzz"
FLAGS = ["-std=c++17", "-O1", *toolbox.SANITIZER_FLAGS, "-fsanitize=fuzzer", f"-I{toolbox.INCLUDE}"]


def output_of(*command: Word) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def build(name: str, sources: list[Path], flags: list[str], libraries: list[Word]) -> Path:
    def compile_one(source: Path) -> Path:
        built = FOLDER / f"{name}-{source.parent.name}-{source.stem}.o"
        output_of(toolbox.TOOL, "compile", "--", CLANG, *FLAGS, *flags, "-c", source, "-o", built)
        return built

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        output_of(CLANG, *FLAGS, *pool.map(compile_one, sources), *libraries, "-o", FOLDER / name)
    return FOLDER / name


def main() -> int:
    seconds = int(sys.argv[1]) if len(sys.argv) > 1 else 1800
    FOLDER.mkdir(exist_ok=True)
    saving = ROOT / "runtime/src/save"
    llvm = output_of(f"llvm-config-{toolbox.CLANG_MAJOR}", "--includedir", "--ldflags", "--libs").split()
    shared = [saving / f"{name}.cpp" for name in ("cbor", "file", "sums")]
    programs = [
        build("load", [HERE / "fuzz_load.cpp", HERE / "game.cpp", *saving.glob("*.cpp")], [],
              [toolbox.SANITIZED_RUNTIME]),
        build("dump", [HERE / "fuzz_dump.cpp", *(ROOT / "tool/saves").glob("*dump*.cpp"), *shared],
              [f"-I{ROOT / 'tool'}", f"-I{saving.parent}", "-isystem", llvm[0]], [*llvm[1:]])]
    runs = []
    for program in programs:
        corpus = program.with_suffix(".corpus")
        corpus.mkdir(exist_ok=True)
        runs.append(subprocess.Popen(
            [program, f"-max_total_time={seconds}", "-timeout=20", "-malloc_limit_mb=256", "-verbosity=0",
             "-print_funcs=0",
             "-print_final_stats=1", f"-artifact_prefix={program}-", corpus, HERE / "format1"]))
    return int(any([each.wait() for each in runs]))


if __name__ == "__main__":
    sys.exit(main())
