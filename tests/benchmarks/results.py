"""A benchmark's figures, their JSON file and their Markdown table."""
import json
from dataclasses import asdict, dataclass
from pathlib import Path


@dataclass
class Row:
    name: str
    title: str
    unit: str
    build: str
    target: float  # The least ratio wanted against the first baseline, or 0.
    figures: dict[str, float]  # Ours first, then the baselines.
    result: int = 0  # What every side computed in its first repeat.

    @property
    def ours(self) -> float:
        return next(iter(self.figures.values()))

    @property
    def ratios(self) -> dict[str, float]:
        """Above 1, ours is the faster or the smaller."""
        return {side: figure / self.ours for side, figure in list(self.figures.items())[1:]}

    @property
    def misses_target(self) -> bool:
        return next(iter(self.ratios.values())) < self.target


def save(path: Path, machine: dict[str, str], rows: list[Row]) -> None:
    path.write_text(json.dumps({"machine": machine, "rows": [asdict(row) for row in rows]}, indent=1) + "\n")


def load(path: Path) -> list[Row]:
    return [Row(**fields) for fields in json.loads(path.read_text())["rows"]]


def amount(figure: float, unit: str) -> str:
    return f"{figure:,.0f} {unit}" if figure >= 100 else f"{figure:.3g} {unit}"


def markdown_table(rows: list[Row]) -> str:
    table = [["Work", "Build", "movenext", "Baseline", "Its figure", "Ratio", "Target"]]
    for row in rows:
        target = f"{row.target:.2f}, {'missed' if row.misses_target else 'met'}" if row.target else ""
        work = [row.title.replace("<", "&lt;"), row.build, amount(row.ours, row.unit)]
        for side, ratio in row.ratios.items():
            table.append([*work, side, amount(row.figures[side], row.unit), f"{ratio:.2f}", target])
            work, target = ["", "", ""], ""
    widths = [max(map(len, column)) for column in zip(*table)]
    table.insert(1, ["-" * width for width in widths])
    return "".join(f"| {' | '.join(map(str.ljust, cells, widths))} |\n" for cells in table)
