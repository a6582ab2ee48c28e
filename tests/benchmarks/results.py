"""A benchmark's figures, their JSON file and their Markdown tables."""
import json
from collections import defaultdict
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
    def is_unoptimised(self) -> bool:
        return self.build.endswith("-O0")

    @property
    def misses_target(self) -> bool:
        return next(iter(self.ratios.values())) < self.target


def save(path: Path, machine: dict[str, str], rows: list[Row]) -> None:
    path.write_text(json.dumps({"machine": machine, "rows": [asdict(row) for row in rows]}, indent=1) + "\n")


def load(path: Path) -> list[Row]:
    return [Row(**fields) for fields in json.loads(path.read_text())["rows"]]


def amount(figure: float) -> str:
    return f"{figure:,.0f}" if figure >= 100 else f"{figure:.3g}"


def comparison(row: Row, side: str) -> str:
    is_missed = row.misses_target and side == next(iter(row.ratios))
    return (f"{amount(row.figures[side])} / {amount(row.ours)} {row.unit} = **{row.ratios[side]:.2f}**"
            f"{', missed' if is_missed else ''}")


def markdown_table(works: list[list[Row]]) -> str:
    """Each work has a row for each of the same builds."""
    table = [["Work", "Baseline", "Target", *(row.build for row in works[0])]]
    table.append(["---"] * len(table[0]))
    for rows in works:
        title = rows[0].title.replace("<", "&lt;")
        target = ", ".join(dict.fromkeys(f"{row.target:.2g}" for row in rows if row.target))
        for side in rows[0].ratios:
            table.append([title, side, target, *(comparison(row, side) for row in rows)])
            title = target = ""
    return "".join(f"| {' | '.join(cells)} |\n" for cells in table)


def markdown_tables(rows: list[Row]) -> str:
    """One table for each set of builds, with the unoptimised ones apart."""
    works: dict[tuple[str, bool], list[Row]] = defaultdict(list)
    for row in rows:
        works[row.name, row.is_unoptimised].append(row)
    tables: dict[tuple[str, ...], list[list[Row]]] = defaultdict(list)
    for work in works.values():
        tables[tuple(row.build for row in work)].append(work)
    return "\n".join(map(markdown_table, tables.values()))
