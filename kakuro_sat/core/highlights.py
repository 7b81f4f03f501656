"""The white cells and clues that a setter picks out, so that a theme can be seen.

A highlight is named as in every message: `r7c6` is a white cell, and `r3c1 across` is one side of
a black cell. Highlights change how a puzzle looks, and never which digits solve it.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, cast

from kakuro_sat.core.board import Cell, Layout
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import shorten

Part = Literal["cell", "across", "down"]

_SEPARATORS = re.compile(r"[\s,;]+")
_NAME = re.compile(r"r([0-9]{1,9})c([0-9]{1,9})(?: ?(across|down))?(?= |$)", re.IGNORECASE)
_HOW_TO_NAME = "Name a white cell as r7c6, and a clue as r3c1 across or r1c4 down."
_LONGEST_QUOTED = 30


class Highlight(NamedTuple):
    """A white cell, or one side of a black cell. Prints as r7c6, or as r3c1 across."""

    cell: Cell
    part: Part = "cell"

    def __str__(self) -> str:
        return str(self.cell) if self.part == "cell" else f"{self.cell} {self.part}"


def named(text: str) -> list[Highlight]:
    """The highlights of a list of names, with spaces or commas between them."""
    found = []
    rest = _SEPARATORS.sub(" ", text).strip()
    at = 0
    while at < len(rest):
        name = _NAME.match(rest, at)
        if not name:
            word = shorten(rest[at:].split()[0], _LONGEST_QUOTED)
            raise InputError(f"cannot highlight '{word}': it names no cell", advice=_HOW_TO_NAME)
        part = cast("Part", (name[3] or "cell").lower())
        found.append(Highlight(Cell(int(name[1]), int(name[2])), part))
        at = name.end() + len(" ")
    return found


def checked(highlights: Iterable[object], layout: Layout) -> tuple[Highlight, ...]:
    """These highlights or names, once each and in reading order, if all fit the layout."""
    if isinstance(highlights, str):
        highlights = [highlights]
    found = sorted(set(_as_highlights(highlights)))
    for highlight in found:
        if cause := misfit(highlight, layout):
            raise InputError(f"cannot highlight {highlight}: {cause}", advice=_HOW_TO_NAME)
    return tuple(found)


def _as_highlights(items: Iterable[object]) -> Iterator[Highlight]:
    for item in items:
        match item:
            case str():
                yield from named(item)
            case (int(row), int(col)):
                yield Highlight(Cell(row, col))
            case ((int(row), int(col)), "cell" | "across" | "down" as part):
                yield Highlight(Cell(row, col), part)
            case _:
                quoted = shorten(repr(item), _LONGEST_QUOTED)
                raise InputError(f"cannot highlight {quoted}", advice=_HOW_TO_NAME)


def misfit(highlight: Highlight, layout: Layout) -> str | None:
    """Why the layout has no such white cell or clue, if it has none. A clue may be blank."""
    row, col = highlight.cell
    if not (1 <= row <= layout.rows and 1 <= col <= layout.cols):
        return f"the grid ends at {Cell(layout.rows, layout.cols)}"
    is_white = layout.white[layout.index(highlight.cell)]
    if highlight.part == "cell":
        return None if is_white else "it is a black cell"
    if is_white:
        return "it is a white cell, and has no clue"
    after = Cell(row, col + 1) if highlight.part == "across" else Cell(row + 1, col)
    if after.row > layout.rows or after.col > layout.cols or not layout.white[layout.index(after)]:
        return f"no {highlight.part} run starts there"
    return None


def white_cells(highlights: Iterable[Highlight], layout: Layout) -> set[int]:
    """The highlighted white cells, and the cells of each highlighted clue's run."""
    cells = set()
    for highlight in highlights:
        if highlight.part == "cell":
            cells.add(layout.index(highlight.cell))
        else:
            cells.update(layout.runs[layout.run_of(*highlight)])
    return cells


def shifted(highlights: Iterable[Highlight], rows: int, cols: int) -> tuple[Highlight, ...]:
    """Where the highlights are once so many rows are added above, and columns to the left."""
    return tuple(
        Highlight(Cell(cell.row + rows, cell.col + cols), part) for cell, part in highlights
    )
