"""Measures the tool's CPU time and peak memory on large inputs, and fails unless they grow about linearly."""
import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import toolbox  # noqa: E402
from build_costs import FLAGS, RUNTIME_INCLUDE, Cost, cost_of, generators  # noqa: E402

MULTIPLES = [1, 10, 40]
# From the middle size to the largest, each item costs the same if growth is linear, and 4 times if quadratic.
MOST_GROWTH_FOR_ITEM = 2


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
        sizes = [1, *(count * multiple for multiple in MULTIPLES)]
        costs = [best_cost(options.tool, write(size), options.repeats) for size in sizes]
        for size, cost in zip(sizes, costs):
            print(f"{size:6,} {title:40} {cost.seconds:7.2f} s {cost.peak_megabytes:6.0f} MB", flush=True)
        # Parsing the headers is a fixed cost, which would hide the growth.
        fixed, _, middle, largest = costs
        growth = max((largest.seconds - fixed.seconds) / (middle.seconds - fixed.seconds),
                     (largest.peak_megabytes - fixed.peak_megabytes) / (middle.peak_megabytes - fixed.peak_megabytes))
        if growth > MOST_GROWTH_FOR_ITEM * sizes[-1] / sizes[-2]:
            print(f"FAILED: {sizes[-1] // sizes[-2]} times the input costs {growth:.0f} times as much")
            is_linear = False
    return 0 if is_linear else 1


if __name__ == "__main__":
    sys.exit(main())
