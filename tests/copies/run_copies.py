"""Copies random generators at each suspension, under AddressSanitizer.

A seed gives one Enumerator, Machine or Routine that reaches its own locals through pointers, views, captures,
integers and hand-written classes. It is cloned, copied or restored, and the original is ended. The copy must do what
the original did, or have been refused.
"""
import argparse
import os
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import toolbox  # noqa: E402
from generators import Generator, generate, program_of  # noqa: E402

FLAGS = ["-std=c++17", "-w", f"-I{toolbox.INCLUDE}", f"-I{Path(__file__).resolve().parent}"]
GOOD = ("same", "refused")


def replay(batch: list[Generator]) -> list[str]:
    """Gives for each generator one of GOOD, or what went wrong."""
    with tempfile.TemporaryDirectory(prefix="movenext-") as folder:
        source, lowered, program = (Path(folder) / name for name in ("source.cpp", "lowered.cpp", "program"))
        source.write_text(program_of(batch))
        built = toolbox.run(toolbox.TOOL, source, "-o", lowered, "--", *FLAGS)
        if built.returncode == 0:
            built = toolbox.run(toolbox.CLANG, *FLAGS, *toolbox.SANITIZER_FLAGS, "-g0", lowered,
                                toolbox.SANITIZED_RUNTIME, *toolbox.FAST_LINKER, "-o", program)
        if built.returncode != 0:
            half = len(batch) // 2
            return replay(batch[:half]) + replay(batch[half:]) if half else [f"does not build\n{built.stderr}"]
        outcomes: list[str] = []
        while len(outcomes) < len(batch):
            ran = toolbox.run(program, str(len(outcomes)))
            outcomes += ran.stdout.split()
            if ran.returncode != 0:
                # A leak shows only after the last.
                outcomes[min(len(outcomes), len(batch) - 1):] = [f"crashes\n{ran.stderr[:2000]}"]
        return outcomes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000)
    parser.add_argument("--batch", type=int, default=150, help="generators in a file")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--show-refusals", action="store_true", help="print the everyday ones that are refused")
    parser.add_argument("--most-refused", type=float, default=15, metavar="PERCENT",
                        help="fail if more of the everyday ones are refused")
    options = parser.parse_args()
    generators = [generate(seed) for seed in range(options.seed, options.seed + options.count)]
    batches = [generators[at:at + options.batch] for at in range(0, len(generators), options.batch)]
    with ThreadPoolExecutor(options.jobs) as pool:
        outcomes = [outcome for batch in pool.map(replay, batches) for outcome in batch]

    tally: Counter[tuple[bool, str]] = Counter()
    for generator, outcome in zip(generators, outcomes):
        tally[generator.is_everyday, outcome if outcome in GOOD else "wrong"] += 1
        if outcome not in GOOD or (options.show_refusals and generator.is_everyday and outcome == "refused"):
            print(f"seed {generator.seed}, {generator.replay}: {outcome}\n{generator.source}")
    for is_everyday, heading in ((True, "everyday idioms"), (False, "all idioms")):
        print(f"{heading}: " + ", ".join(f"{tally[is_everyday, word]} {word}" for word in (*GOOD, "wrong")))
    refuses_too_many = 100 * tally[True, "refused"] > options.most_refused * sum(tally[True, word] for word in GOOD)
    return int(refuses_too_many or tally[True, "wrong"] + tally[False, "wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
