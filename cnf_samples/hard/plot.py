"""Draw growth.svg from growth.csv: MiniSat's time against the grid's size, for each encoding."""

from __future__ import annotations

import csv
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
Row = dict[str, str]

WIDTH, HEIGHT = 760, 380
TOP, BOTTOM = 40, 290
PANEL_WIDTH = 310
# From Okabe and Ito's palette, which colour-blind readers can tell apart.
COLOURS = {"combinations": "#0072b2", "subsets": "#d55e00", "partial-sums": "#009e73"}
DASHES = ' stroke-dasharray="5 3"'
SECONDS_TICKS = (0.001, 0.01, 0.1, 1, 10)


class Panel(NamedTuple):
    """One answer's curves. Exponential growth is straight on a linear axis of cells."""

    expected: str
    title: str
    left: int
    ticks: tuple[int, ...]

    def x(self, cells: float) -> float:
        return round(self.left + PANEL_WIDTH * cells / self.ticks[-1], 1)


PANELS = (
    Panel("UNSAT", "Unsatisfiable: one clue is off by one", 70, (0, 10, 20, 30, 40, 50, 60)),
    Panel("SAT", "Satisfiable: every clue is right", 425, (0, 300, 600, 900, 1200)),
)


def y_of(seconds: float) -> float:
    lowest, highest = SECONDS_TICKS[0], SECONDS_TICKS[-1]
    share = math.log(seconds / lowest) / math.log(highest / lowest)
    return round(BOTTOM - share * (BOTTOM - TOP), 1)


def label(x: float, y: float, words: object, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>'


def dot(x: float, y: float, colour: str, *, hollow: bool = False) -> str:
    if hollow:
        return f'<circle cx="{x}" cy="{y}" r="5" fill="none" stroke="{colour}" stroke-width="2"/>'
    return f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>'


def axes(panel: Panel) -> Iterator[str]:
    middle = panel.left + PANEL_WIDTH / 2
    yield label(middle, TOP - 18, panel.title)
    for seconds in SECONDS_TICKS:
        yield f'<path d="M{panel.left} {y_of(seconds)}h{PANEL_WIDTH}" stroke="#ddd"/>'
    for cells in panel.ticks:
        yield f'<path d="M{panel.x(cells)} {TOP}V{BOTTOM}" stroke="#ddd"/>'
        yield label(panel.x(cells), BOTTOM + 18, cells)
    yield label(middle, BOTTOM + 38, "white cells")


def seconds_axis() -> Iterator[str]:
    for seconds in SECONDS_TICKS:
        yield label(PANELS[0].left - 8, y_of(seconds) + 4, seconds, "end")
    yield f'<g transform="rotate(-90)">{label(-(TOP + BOTTOM) / 2, 18, "MiniSat, CPU seconds")}</g>'


def curve(panel: Panel, rows: list[Row], colour: str) -> Iterator[str]:
    points = [(panel.x(int(row["cells"])), y_of(float(row["cpu_seconds"]))) for row in rows]
    path = " ".join(f"{x},{y}" for x, y in points)
    dashes = DASHES if rows[0]["totals"] == "yes" else ""
    yield f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="1.5"{dashes}/>'
    for (x, y), row in zip(points, rows, strict=True):
        yield dot(x, y, colour, hollow=row["answer"] == "stopped")


def legend() -> Iterator[str]:
    x, y = 50, HEIGHT - 22
    for encoding, colour in COLOURS.items():
        yield dot(x, y, colour)
        yield label(x + 10, y + 4, encoding, "start")
        x += 125
    yield dot(x, y, "#555", hollow=True)
    yield label(x + 10, y + 4, "stopped", "start")
    yield f'<path d="M{x + 90} {y}h30" stroke="#555" stroke-width="1.5"{DASHES}/>'
    yield label(x + 126, y + 4, "with region totals", "start")


def picture() -> str:
    rows = list(csv.DictReader((HERE / "growth.csv").read_text("utf-8").splitlines()))
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" '
        f'viewBox="0 0 {WIDTH} {HEIGHT}" font-family="sans-serif" font-size="13">',
        "<title>MiniSat's time against the number of white cells, for each encoding</title>",
        '<rect width="100%" height="100%" fill="white"/>',
        *seconds_axis(),
        *legend(),
    ]
    for panel in PANELS:
        parts += axes(panel)
        in_panel = [row for row in rows if row["expected"] == panel.expected]
        for encoding, colour in COLOURS.items():
            own = [row for row in in_panel if row["encoding"] == encoding]
            for totals in "no", "yes":
                if points := [row for row in own if row["totals"] == totals]:
                    parts += curve(panel, points, colour)
    return "\n".join([*parts, "</svg>\n"])


if __name__ == "__main__":
    (HERE / "growth.svg").write_text(picture(), "utf-8")
