"""Drops lines and blocks from a function for as long as it fails in the same way.

All the candidates of a round go in one batch. Those that are no longer valid fail in native mode, and so
are passed over.
"""
from collections.abc import Iterator, Sequence
from dataclasses import replace

from comparison import Comparison, Verdict
from functions import Function

Cut = frozenset[int]


def cuts(lines: Sequence[str]) -> Iterator[Cut]:
    open_blocks: list[list[int]] = []
    for number, line in enumerate(line.rstrip("\\").strip() for line in lines):
        closes, opens = line.startswith("}"), line.endswith("{")
        if closes and opens and open_blocks:
            open_blocks[-1].append(number)
        elif opens:
            open_blocks.append([number])
        elif closes and open_blocks:
            edges = [*open_blocks.pop(), number]
            yield frozenset(range(edges[0], number + 1))
            yield frozenset(edges)
            if len(edges) > 2:
                yield frozenset(range(edges[-2], number))
        else:
            yield frozenset([number])


def without(function: Function, cut: Cut) -> Function:
    return replace(function, lines=tuple(line for number, line in enumerate(function.lines) if number not in cut))


def shrink(comparison: Comparison, function: Function, verdict: Verdict) -> tuple[Function, Verdict]:
    def still_failing(candidates: list[Cut]) -> list[tuple[Cut, Verdict]]:
        verdicts = comparison.judge([without(function, cut) for cut in candidates]) if candidates else []
        return [(cut, found) for cut, found in zip(candidates, verdicts) if found.heading == verdict.heading]

    while single := still_failing(sorted(cuts(function.lines), key=len, reverse=True)):
        # Cuts that work alone mostly work together, which saves rounds.
        unions = [frozenset().union(*(cut for cut, _ in single[:count])) for count in range(2, len(single) + 1)]
        cut, verdict = max(single + still_failing(list(dict.fromkeys(unions))), key=lambda found: len(found[0]))
        function = without(function, cut)
    return function, verdict
