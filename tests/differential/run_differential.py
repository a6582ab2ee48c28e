"""Compares random generator functions, lowered, against the same source on Clang's own coroutines.

A seed gives one function. It runs on three random paths: to its end; destroyed, and disposed or stopped, at each
suspension; with an exception thrown, and a routine stopped from inside, just before and just after each
suspension; and with exceptions at random points. In some runs a clone takes the lowered generator's place at each
suspension, or its scheduler is saved and restored. The logs of values, constructions and destructions must be
equal, and the lowered code must add no warning and, under Clang, be clean under ASan and UBSan. A generator in a
header must be lowered to the same text from two units.
"""
import argparse
import os
import shlex
import sys
import tempfile
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "support"))
import toolbox  # noqa: E402
from batches import source_of  # noqa: E402
from comparison import Comparison, Outcome, Verdict  # noqa: E402
from functions import Function, generate  # noqa: E402
from shrinker import shrink  # noqa: E402
from sides import LOWERED_SIDES, SetUpFailure, lowered_side, native_side  # noqa: E402


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=1000, help="the number of functions")
    parser.add_argument("--batch", type=int, default=100, help="functions in a file")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--tool", type=Path, default=toolbox.TOOL)
    parser.add_argument("--compiler", action="append", choices=LOWERED_SIDES,
                        help="what builds the lowered code; repeat it for several (default: clang)")
    parser.add_argument("--native-only", action="store_true",
                        help="test the test: put native mode under the sanitizers in place of the lowered side")
    parser.add_argument("--quick", action="store_true", help="compare the logs alone: no sanitizers and no clones")
    parser.add_argument("--shrink", action="store_true", help="shrink each failure that is shown")
    parser.add_argument("--show", type=int, default=3, metavar="N", help="failures of each kind to show in full")
    parser.add_argument("--show-refusals", action="store_true", help="show refusals as failures are shown")
    parser.add_argument("--most-refused", type=float, default=2, metavar="PERCENT", help="fail if more are refused")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the sources and programs there")
    parser.add_argument("--print", action="store_true", help="print the sources and run nothing")
    options = parser.parse_args()
    if min(options.count, options.batch, options.jobs) < 1:
        parser.error("--count, --batch and --jobs must be at least 1")
    options.compiler = list(dict.fromkeys(options.compiler or ["clang"]))
    return options


def show(function: Function, verdict: Verdict, options: argparse.Namespace) -> None:
    rerun = [f"MOVENEXT_BUILD={toolbox.BUILD}", "python3", __file__, "--seed", str(function.seed), "--count", "1",
             *(["--native-only"] if options.native_only else ["--tool", str(options.tool)]),
             *(f"--compiler={name}" for name in options.compiler), *(["--quick"] if options.quick else [])]
    source = "\n".join(f"{number:4}  {line}" for number, line in enumerate(source_of(function).splitlines(), 1))
    print(f"FAILED seed {function.seed}: {verdict.heading}\n{source}\n{verdict.details}\n"
          f"Rerun, adding --shrink or --keep FOLDER as needed:\n  {shlex.join(rerun)}\n", flush=True)


def compare_all(comparison: Comparison, options: argparse.Namespace) -> dict[tuple[Outcome, str], list[int]]:
    """Gives the seeds under each heading."""
    def judge(functions: list[Function]) -> list[tuple[Function, Verdict]]:
        return list(zip(functions, comparison.judge(functions)))

    def cost(function: Function) -> tuple[bool, bool, bool]:
        """A generator inside another makes the tool parse the file again, as a template that it refuses does.
        A header needs a second unit."""
        source = source_of(function)
        return bool(function.second_unit), "MN_GENERATOR ->" in source, "template <" in source

    functions = sorted(map(generate, range(options.seed, options.seed + options.count)), key=cost)
    batches = [functions[at:at + options.batch] for at in range(0, len(functions), options.batch)]
    unshown = [Outcome.SAME] if options.show_refusals else [Outcome.SAME, Outcome.REFUSED]
    tally: dict[tuple[Outcome, str], list[int]] = defaultdict(list)
    with ThreadPoolExecutor(options.jobs) as pool:
        for number, judged in enumerate(pool.map(judge, batches), 1):
            print(f"batch {number} of {len(batches)} done", file=sys.stderr, flush=True)
            for function, verdict in judged:
                alike = tally[verdict.outcome, verdict.heading]
                alike.append(function.seed)
                if verdict.outcome not in unshown and len(alike) <= options.show:
                    show(*(shrink(comparison, function, verdict) if options.shrink else (function, verdict)), options)
    return tally


def summarise(tally: dict[tuple[Outcome, str], list[int]], options: argparse.Namespace, seconds: float) -> bool:
    counts: dict[Outcome, int] = defaultdict(int)
    for (outcome, heading), seeds in sorted(tally.items(), key=lambda entry: -len(entry[1])):
        counts[outcome] += len(seeds)
        if outcome != Outcome.SAME:
            print(f"{len(seeds):6}  {heading} (seeds {' '.join(map(str, seeds[:8]))}{' ...' * (len(seeds) > 8)})")
    same, refused = counts[Outcome.SAME], counts[Outcome.REFUSED]
    failed = options.count - same - refused
    print(f"{options.count} functions from seed {options.seed}: {same} same, {refused} refused, {failed} failed, "
          f"in {seconds:.0f} s and {sum(os.times()[:4]):.0f} s of CPU")
    refuses_too_many = 100 * refused > options.most_refused * options.count
    if refuses_too_many:
        print(f"More than {options.most_refused:g}% were refused.")
    return not failed and not refuses_too_many


def main() -> int:
    options = parse_options()
    if options.print:
        print("\n".join(source_of(generate(seed)) for seed in range(options.seed, options.seed + options.count)))
        return 0
    options.tool = options.tool.resolve()
    if not options.native_only and not options.tool.is_file():
        sys.exit(f"there is no tool at {options.tool}")
    started = time.monotonic()
    with tempfile.TemporaryDirectory(prefix="movenext-") as temporary:
        scratch = (options.keep or Path(temporary)).resolve()
        scratch.mkdir(parents=True, exist_ok=True)
        subjects = ([native_side(is_sanitized=True)] if options.native_only
                    else [lowered_side(name, options.quick) for name in options.compiler])
        comparison = Comparison(native_side(is_sanitized=False), subjects, options.tool, scratch,
                                options.keep is not None)
        try:
            for side in (*subjects, comparison.oracle):
                side.prepare(scratch, options.tool)
        except SetUpFailure as failure:
            sys.exit(f"the support files do not build: {failure}")
        tally = compare_all(comparison, options)
    return 0 if summarise(tally, options, time.monotonic() - started) else 1


if __name__ == "__main__":
    sys.exit(main())
