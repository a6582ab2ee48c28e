"""Compares what the tool makes of each NAME.cpp here with NAME.lowered.cpp.

#line is left out unless NAME holds "line_directives".
"""
import argparse
import difflib
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

FOLDER = Path(__file__).resolve().parent
sys.path.insert(0, str(FOLDER.parent / "support"))
import toolbox  # noqa: E402


def fault_of(source: Path, update: bool) -> str:
    golden = source.with_suffix(".lowered.cpp")
    switches = [] if "line_directives" in source.stem else ["--no-line-directives"]
    with tempfile.TemporaryDirectory(prefix="movenext-") as scratch:
        output = Path(scratch, golden.name)
        result = toolbox.run(toolbox.TOOL, source.name, "-o", output, *switches, "--", "-std=c++17", cwd=FOLDER)
        if result.returncode == 0:
            result = toolbox.run(toolbox.GCC, "-std=c++17", "-fsyntax-only", *toolbox.WARNINGS, "-Wshadow",
                                 "-Wconversion", "-pedantic", "-isystem", toolbox.INCLUDE, output)
        if result.returncode != 0:
            return f"{source.name}: status {result.returncode}\n{result.stderr}"
        text = output.read_text(encoding="utf-8")
    if update:
        golden.write_text(text, encoding="utf-8")
    expected = golden.read_text(encoding="utf-8") if golden.exists() else ""
    return "".join(difflib.unified_diff(expected.splitlines(True), text.splitlines(True), golden.name, "now"))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--update", action="store_true", help="rewrite the golden files")
    update = parser.parse_args().update
    sources = [path for path in sorted(FOLDER.glob("*.cpp")) if not path.name.endswith(".lowered.cpp")]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faults = [fault for fault in pool.map(lambda source: fault_of(source, update), sources) if fault]
    print(*faults, f"{len(sources) - len(faults)} of {len(sources)} golden files match", sep="\n")
    if faults:
        print("If the change is meant, run: python3 tests/golden/check_golden.py --update")
    return 0 if sources and not faults else 1


if __name__ == "__main__":
    sys.exit(main())
