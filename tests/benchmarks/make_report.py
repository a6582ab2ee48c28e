"""Turns the JSON of run_benchmarks.py into an SVG chart, and prints it as Markdown tables."""
import argparse
import math
from html import escape
from pathlib import Path

from results import Row, load, markdown_tables

WIDTH, LABELS_WIDTH, MARGIN, BAR_HEIGHT, GAP = 1000, 430, 50, 13, 10
COLOURS = ["#0072b2", "#e69f00", "#56b4e9", "#cc79a7", "#009e73"]


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "#222") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def line(x: float, top: float, bottom: float, colour: str, width: int = 1) -> str:
    return f'<path d="M{x:.1f} {top}V{bottom}" stroke="{colour}" stroke-width="{width}"/>'


def chart(rows: list[Row]) -> str:
    """Bars start at parity on a logarithmic axis, so that a loss looks as large as an equal gain."""
    ratios = [next(iter(row.ratios.values())) for row in rows]
    powers = [math.log2(ratio) for ratio in ratios + [row.target for row in rows if row.target]]
    lowest, highest = min(-1, math.floor(min(powers))), max(1, math.ceil(max(powers)))
    builds = list(dict.fromkeys(row.build for row in rows))

    def x_of(ratio: float) -> float:
        return LABELS_WIDTH + (math.log2(ratio) - lowest) / (highest - lowest) * (WIDTH - LABELS_WIDTH - MARGIN)

    def colour_of(build: str) -> str:
        return COLOURS[builds.index(build) % len(COLOURS)]

    shapes, y = [], 70
    for name in dict.fromkeys(row.name for row in rows):
        alike = [(row, ratio) for row, ratio in zip(rows, ratios) if row.name == name]
        first = alike[0][0]
        shapes += [text(10, y + 10, first.title),
                   text(10, y + 23, f"against {next(iter(first.ratios))}", colour="#666")]
        for index, (row, ratio) in enumerate(alike):
            top = y + index * BAR_HEIGHT
            left, right = sorted([x_of(1), x_of(ratio)])
            shapes.append(f'<rect x="{left:.1f}" y="{top}" width="{right - left:.1f}" height="{BAR_HEIGHT - 2}" '
                          f'fill="{colour_of(row.build)}"/>')
            if row.target:
                shapes.append(line(x_of(row.target), top - 1, top + BAR_HEIGHT - 1, "#000", 2))
            shapes.append(text(WIDTH - 6, top + 10, f"{ratio:.2f}", "end", "#b00" if row.misses_target else "#222"))
        y += max(2, len(alike)) * BAR_HEIGHT + GAP

    frame = [text(10, 18, "The baseline's figure divided by movenext's: right of 1 is better. "
                  "A tick marks a target, and red a miss.")]
    frame += [text(10 + 190 * index, 38, f"\u25a0 {build}", colour=colour_of(build))
              for index, build in enumerate(builds)]
    for power in range(lowest, highest + 1):
        frame += [line(x_of(2**power), 64, y, "#ddd" if power else "#666"),
                  text(x_of(2**power), 58, f"{2**power}" if power >= 0 else f"1/{2**-power}", "middle")]
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {y}" font-family="sans-serif" '
                      'font-size="12">', '<rect width="100%" height="100%" fill="#fff"/>', *frame, *shapes, "</svg>\n"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("json", type=Path)
    parser.add_argument("svg", type=Path)
    options = parser.parse_args()
    rows = load(options.json)
    # An empty file compiles so quickly that its bar would flatten all the others.
    charted = [row for row in rows if not row.is_unoptimised and row.name != "include_empty"]
    options.svg.write_text(chart(charted), encoding="utf-8")
    print(markdown_tables(rows), end="")


if __name__ == "__main__":
    main()
