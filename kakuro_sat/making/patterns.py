"""Layouts that publishers would accept: symmetric, connected, and mostly white."""

from __future__ import annotations

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from kakuro_sat.core.board import Layout
from kakuro_sat.kernel import ints
from kakuro_sat.kernel.pattern import Pattern
from kakuro_sat.system.clock import Clock

_FLIPS_A_CELL = 25
_FLIPS_TO_MEND = 8
_MENDS = 10

Image = Callable[[int, int, int, int], list[tuple[int, int]]]
# From a cell, and the last row and column, to the cells that are its images.
SYMMETRIES: dict[str, Image] = {
    "turn": lambda r, c, rows, cols: [(rows - r, cols - c)],
    "mirror": lambda r, c, rows, cols: [(r, cols - c)],
    "both": lambda r, c, rows, cols: [(r, cols - c), (rows - r, c), (rows - r, cols - c)],
    "diagonal": lambda r, c, rows, cols: [(c, r)],
    "none": lambda r, c, rows, cols: [],
}


class Style(NamedTuple):
    """The share of white cells is aimed at `white`, and must be within `whites`."""

    longest: int
    white: float
    whites: tuple[float, float] = (0.0, 1.0)
    most_pairs: float = 1.0  # the share of runs that have two cells
    some_long: int = 0  # at least one run has this many cells
    symmetry: str = "turn"
    lean: float = 0.0  # from -1 to 1: towards shorter runs than usual, or longer

    @property
    def shares(self) -> tuple[float, float, float]:
        """Of white cells, two-cell runs and long runs, as published grids of this density have."""
        pairs = min(0.7, max(0.1, 0.39 + 2.4 * (0.72 - self.white) - 0.2 * self.lean))
        long = 0.04 + 2.5 * max(0.0, self.white - 0.74) + 0.15 * max(0.0, self.lean)
        return self.white, pairs, long * (self.longest > 5)


def style_for(rows: int, cols: int, digits: int, gentle: bool) -> Style:
    if digits < 6:
        return Style(digits, 0.48 + 0.04 * digits)
    if digits < 9:
        return Style(digits, 0.69)
    if min(rows, cols) < 9:
        return Style(9, 0.71 if gentle else 0.73)
    if gentle:
        return Style(8, 0.71, (0.62, 1), 0.5, 5)
    return Style(9, 0.73, (0.70, 1), 0.5, 6 if min(rows, cols) > 9 else 0)


class Drawing:
    """One try at a layout with a clue edge round a playing area of this size."""

    def __init__(self, rows: int, cols: int, style: Style, rng: Random, clock: Clock) -> None:
        self._rows, self._cols, self._style = rows, cols, style
        self._rng, self._clock = rng, clock
        twin = list(range((rows + 2) * (cols + 2)))
        firsts = []
        for r in range(1, rows + 1):
            for c in range(1, cols + 1):
                images = {(r, c), *SYMMETRIES[style.symmetry](r, c, rows + 1, cols + 1)}
                if (r, c) == min(images):
                    orbit = [row * (cols + 2) + col for row, col in sorted(images)]
                    firsts.append(orbit[0])
                    for cell, following in zip(orbit, [*orbit[1:], orbit[0]], strict=True):
                        twin[cell] = following
        self._pattern = Pattern(rows, cols, twin, style.longest, style.shares, rng)
        for cell in firsts:
            if rng.random() < style.white:
                self._pattern.flip(cell)
        self._pattern.anneal(ints(firsts), _FLIPS_A_CELL * len(firsts), 2.5, clock)

    def layout(self) -> Layout:
        width, white = self._cols + 2, bytes(list(self._pattern.white))
        lines = [white[at : at + width - 1] for at in range(0, len(white) - width, width)]
        return Layout(self._rows + 1, self._cols + 1, b"".join(lines))

    def _redrawn(self, cell: int, sore: list[int]) -> list[int]:
        """Heat only this cell's neighbourhood again, and keep what leaves no more faults."""
        pattern, width = self._pattern, self._cols + 2
        row, col = divmod(cell, width)
        near = [
            r * width + c
            for r in range(max(1, row - 2), min(self._rows, row + 2) + 1)
            for c in range(max(1, col - 2), min(self._cols, col + 2) + 1)
        ]
        before = [pattern.white[spot] for spot in near]
        pattern.anneal(ints(near), _FLIPS_TO_MEND * len(near), 4.0, self._clock)
        if len(after := pattern.sore_cells()) <= len(sore):
            return after
        for spot, was in zip(near, before, strict=True):
            if pattern.white[spot] != was:
                pattern.flip(spot)
        return sore

    def finished(self) -> Layout | None:
        """The layout once its faults are mended, or None if this try fails."""
        sore = self._pattern.sore_cells()
        for _ in range(_MENDS + self._rows * self._cols // 4):
            if not sore:
                layout = self.layout()
                return layout if layout.cells and fits(layout, self._style) else None
            sore = self._redrawn(self._rng.choice(sore), sore)
        return None


def fits(layout: Layout, style: Style) -> bool:
    lengths, size = layout.lengths, (layout.rows - 1, layout.cols - 1)
    rows, cols = (set(line) for line in zip(*map(layout.place, layout.cells), strict=True))
    return (
        (len(rows), len(cols)) == size
        and style.whites[0] <= len(layout.cells) / (size[0] * size[1]) <= style.whites[1]
        and lengths.count(2) <= style.most_pairs * len(lengths)
        and max(lengths) >= style.some_long
    )


def random_layout(rows: int, cols: int, style: Style, rng: Random, clock: Clock) -> Layout | None:
    return Drawing(rows, cols, style, rng, clock).finished()
