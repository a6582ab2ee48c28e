"""Builds the benchmarks through the tool, checks that all sides compute the same result, and prints ratios.

Each file in rows/ is one program; see harness.hpp. One that has the line `// also at -O0` is also measured
unoptimised, with no target. A ratio is the baseline's figure divided by ours, so above 1 is better.
"""
import argparse
import json
import platform
import re
import shutil
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import toolbox  # noqa: E402
from build_costs import compile_rows, include_rows, lowering_rows  # noqa: E402
from results import Row, markdown_tables, save  # noqa: E402

HERE = Path(__file__).resolve().parent
# The simplest work heads the report.
SOURCES = {source.stem: source
           for source in sorted((HERE / "rows").glob("*.cpp"), key=lambda source: (source.stem != "pull", source))}
FLAGS = ["-std=c++20", "-DNDEBUG", f"-I{toolbox.INCLUDE}", f"-I{HERE}"]
# So that a loop's speed does not depend on where the linker happens to put it.
ALIGNMENT = ["-falign-functions=64", "-falign-loops=64"]


def output_of(*command: toolbox.Word, cwd: Path = HERE) -> str:
    result = toolbox.run(*command, cwd=cwd, seconds=1800)
    if result.returncode != 0:
        sys.exit(f"{' '.join(map(str, command))} ends with status {result.returncode}\n{result.stderr}")
    return result.stdout


def measure_build(compiler: str, level: str, lowered: list[Path], options: argparse.Namespace) -> list[Row]:
    rows = []
    with tempfile.TemporaryDirectory(prefix="movenext-") as temporary:
        folder = Path(temporary)
        command = [compiler, level, *FLAGS, *ALIGNMENT, *toolbox.WARNINGS, "-pthread"]
        # The runtime is built as the benchmark is, as in a project that adds it as a subdirectory.
        runtime_sources = [] if options.check else toolbox.RUNTIME_SOURCES
        output_of(*command, "-c", HERE / "harness.cpp", *runtime_sources, cwd=folder)
        objects = [*sorted(folder.glob("*.o")), *([toolbox.RUNTIME] if options.check else [])]
        for source in lowered:
            print(f"{compiler} {level} {source.stem}", file=sys.stderr, flush=True)
            program = source.with_name(f"{source.stem}-{Path(compiler).name}{level}")
            output_of(*command, source, *objects, "-o", program)
            repeats = options.repeats if level == "-O2" else max(1, options.repeats // 5)
            for line in output_of(program, str(repeats)).splitlines():
                rows.append(Row(build=f"{Path(compiler).name} {level}", **json.loads(line)))
                rows[-1].target = rows[-1].target if level == "-O2" else 0
    return rows


def add_csharp(rows: list[Row], folder: Path, repeats: int) -> None:
    """C# runs in a process of its own, so it is not interleaved with the other sides."""
    if not (shutil.which("mcs") and shutil.which("mono")):
        print("Mono is not installed, so there are no figures for C#.", file=sys.stderr)
        return
    output_of("mcs", "-optimize+", f"-out:{folder / 'Loops.exe'}", HERE / "Loops.cs")
    for name, result, figure in map(str.split, output_of("mono", folder / "Loops.exe", str(repeats)).splitlines()):
        for row in rows:
            if row.name == name and row.build.endswith("-O2"):
                if row.result != int(result):
                    sys.exit(f"{name}: C# gives {result}, and C++ gives {row.result}")
                row.figures["C#, Mono"] = float(figure)


def measure(options: argparse.Namespace, folder: Path) -> list[Row]:
    lowered = [folder / f"{name}.cpp" for name in SOURCES if name in options.row]
    for output in lowered:
        output_of(options.tool, SOURCES[output.stem], "-o", output, "--", *FLAGS)
    unoptimised = [output for output in lowered if "// also at -O0" in SOURCES[output.stem].read_text().splitlines()]
    rows = [row for level, sources in [("-O2", lowered), ("-O0", unoptimised)] if sources and level[1:] in options.level
            for compiler in options.compiler for row in measure_build(compiler, level, sources, options)]
    if rows and not options.check:
        add_csharp(rows, folder, options.repeats)
    slow_repeats = max(1, options.repeats // 10)
    if "lowering" in options.row:
        rows += lowering_rows(options.tool, folder, slow_repeats)
    if "compile" in options.row:
        rows += [row for level in options.level for compiler in options.compiler
                 for row in compile_rows(options.tool, compiler, f"-{level}", folder, slow_repeats)]
    if "include" in options.row:
        for compiler in options.compiler:
            rows += include_rows(compiler, f"{Path(compiler).name} -O2", folder, slow_repeats)
    names = list(dict.fromkeys(row.name for row in rows))
    return sorted(rows, key=lambda row: names.index(row.name))


def describe_machine(compilers: list[str]) -> dict[str, str]:
    cpu_info = Path("/proc/cpuinfo")
    model = re.search(r"^model name\s*: (.*)", cpu_info.read_text(), re.M) if cpu_info.exists() else None
    return {"cpu": model[1] if model else platform.machine(),
            **{compiler: output_of(compiler, "--version").splitlines()[0] for compiler in compilers}}


def parse_options() -> argparse.Namespace:
    all_rows = [*SOURCES, "lowering", "compile", "include"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--row", action="append", choices=all_rows, help="default: all")
    parser.add_argument("--compiler", action="append", help="default: g++ and clang++-22")
    parser.add_argument("--level", action="append", choices=["O2", "O0"], help="default: both")
    parser.add_argument("--repeats", type=int, default=100, help="each side's best one counts")
    parser.add_argument("--tool", type=Path, default=toolbox.TOOL)
    parser.add_argument("--json", type=Path, default=toolbox.BUILD / "benchmarks.json", help="where to write figures")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the programs there, to profile them")
    parser.add_argument("--check", action="store_true", help="only check the results, quickly, with g++ -O2")
    options = parser.parse_args()
    options.tool = options.tool.resolve()
    options.row = options.row or (list(SOURCES) if options.check else all_rows)
    options.compiler = options.compiler or ([toolbox.GCC] if options.check else [toolbox.GCC, "clang++-22"])
    options.level = options.level or (["O2"] if options.check else ["O2", "O0"])
    options.repeats = 2 if options.check else options.repeats
    for program in (options.tool, *options.compiler):
        if not shutil.which(program):
            parser.error(f"there is no {program}")
    return options


def main() -> None:
    options = parse_options()
    with tempfile.TemporaryDirectory(prefix="movenext-") as temporary:
        folder = (options.keep or Path(temporary)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        rows = measure(options, folder)
    if not rows:
        sys.exit("these options leave nothing to measure")
    if options.check:
        print(f"{len(rows)} rows ran, and their sides agree")
        return
    save(options.json, describe_machine(options.compiler), rows)
    print(f"{markdown_tables(rows)}\nThe figures are in {options.json}")


if __name__ == "__main__":
    main()
