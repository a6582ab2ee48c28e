"""Measures the tool's CPU time and peak memory on large inputs, and fails unless they grow about linearly."""
import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import toolbox  # noqa: E402
from build_costs import FLAGS, RUNTIME_INCLUDE, Cost, cost_of, generators  # noqa: E402

GROWTH = 10
# Linear growth gives at most GROWTH. The rest is room for noise and for caches.
MOST_COST_GROWTH = 15


def one_function(statement: str) -> Callable[[int], str]:
    return lambda count: ("MN_GENERATOR mn::Enumerator<int> Long(int total) {\n"
                          + "".join(f"  {statement.replace('#', str(index))}\n" for index in range(count)) + "}\n")


SHAPES = [
    ("yields in one function", 1000, one_function("co_yield total += #;")),
    ("yields, each in a scope with a local", 1000, one_function("{ std::string text(#, 'x'); co_yield total; }")),
    ("yields, each with a new int in scope", 1000, one_function("int n# = total; co_yield n#; total += n#;")),
    ("generators in one file", 100, generators),
]


def best_cost(tool: Path, text: str, repeats: int) -> Cost:
    with tempfile.TemporaryDirectory(prefix="movenext-") as folder:
        source = Path(folder, "large.cpp")
        source.write_text(f"{RUNTIME_INCLUDE}#include <string>\n{text}")
        costs = [cost_of([tool, source, "-o", Path(folder, "lowered.cpp"), "--", "-std=c++17", *FLAGS])
                 for _ in range(repeats)]
    return min(costs, key=lambda cost: cost.seconds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tool", type=Path, default=toolbox.TOOL)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    is_linear = True
    for title, count, write in SHAPES:
        small, large = (best_cost(options.tool, write(size), options.repeats) for size in (count, GROWTH * count))
        for size, cost in ((count, small), (GROWTH * count, large)):
            print(f"{size:6,} {title:40} {cost.seconds:7.2f} s {cost.peak_megabytes:6.0f} MB", flush=True)
        growth = max(large.seconds / small.seconds, large.peak_megabytes / small.peak_megabytes)
        if growth > MOST_COST_GROWTH:
            print(f"FAILED: {GROWTH} times the input costs {growth:.0f} times as much")
            is_linear = False
    return 0 if is_linear else 1


if __name__ == "__main__":
    sys.exit(main())
