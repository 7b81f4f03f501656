"""Layouts that publishers would accept: symmetric, connected, and mostly white.

A layout is drawn in two stages. First the whole pattern is annealed from random blocks towards a
`Style`. That gives the right looks, but may leave a few faults, such as a run of one cell. Then the
cells round the faults are annealed again, until no fault is left.

The numbers here are empirical, and aim at the looks of published grids.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from itertools import product
from random import Random
from typing import NamedTuple

from kakuro_sat.core.board import Layout
from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.symmetry import Place, orbit
from kakuro_sat.kernel.pattern import LONG_RUN, Pattern
from kakuro_sat.system.deadline import Deadline

SMALL_SIDE = 9  # a playing area with a shorter side has too few patterns to be choosy

_FLIPS_A_CELL, _TEMPERATURE = 25, 2.5  # of the first stage
_MENDING_FLIPS_A_CELL, _MENDING_TEMPERATURE = 8, 4.0
_MENDING_REACH = 2  # rows and columns on each side of a fault
_MENDS, _CELLS_A_FURTHER_MEND = 10, 4
# To find the faults takes a look at the whole grid, so a large grid mends many between two looks.
_CELLS_A_FAULT_AT_ONCE = 1000

# The denser a grid is, the fewer of its runs have two cells, and the more are long.
_USUAL_WHITE, _USUAL_PAIRS = 0.72, 0.39
_PAIRS_A_WHITE, _PAIRS_A_LEAN = 2.4, 0.2
_FEWEST_PAIRS, _MOST_PAIRS = 0.1, 0.7
_DENSE_WHITE, _USUAL_LONG = 0.74, 0.04
_LONG_A_WHITE, _LONG_A_LEAN = 2.5, 0.15
_WHITE_A_LEAN = 0.04
# An aim keeps this far inside a style's limits, since a pattern misses its aim by a little.
_WHITE_MARGIN, _PAIRS_MARGIN = 0.01, 0.03

# The share of white cells to aim at. Where no run can be long, it grows with the longest run.
_SHORT_RUNS_WHITE, _WHITE_A_RUN_CELL = 0.48, 0.04
_MIDDLING_RUNS_WHITE = 0.69
_GENTLE_WHITE, _STANDARD_WHITE = 0.71, 0.73

# The symmetries that can be asked for, each with the moves of core/symmetry.py that make it up.
SYMMETRIES: dict[str, tuple[str, ...]] = {
    "turn": ("turn",),
    "mirror": ("mirror",),
    "both": ("mirror", "flip"),
    "diagonal": ("diagonal",),
    "none": (),
}


class Canvas(NamedTuple):
    """What is fixed before a pattern is drawn. `blocks` and `whites` must each keep the `moves`.

    A block at one of the places in `prices` counts as that many flaws. `white` is the share of
    white cells to aim at, if it is not the style's.
    """

    moves: tuple[str, ...]
    blocks: Collection[Place] = ()
    whites: Collection[Place] = ()
    prices: Mapping[Place, int] = FrozenMap()
    white: float | None = None


class Style(NamedTuple):
    """The share of white cells is aimed at `white`, and must be within `white_range`."""

    longest: int
    white: float
    white_range: tuple[float, float] = (0.0, 1.0)
    most_pairs: float = 1.0  # the share of runs that have two cells
    some_long: int = 0  # at least one run has this many cells
    symmetry: str = "turn"
    lean: float = 0.0  # from -1 to 1: towards shorter runs than usual, or longer
    allows_black_lines: bool = False  # whole rows or columns, as at the edge of a drawn shape

    @property
    def shares(self) -> tuple[float, float, float]:
        """The shares of white cells, two-cell runs and long runs that published grids have."""
        pairs = _USUAL_PAIRS + _PAIRS_A_WHITE * (_USUAL_WHITE - self.white)
        pairs -= _PAIRS_A_LEAN * self.lean
        pairs = min(_MOST_PAIRS, self.most_pairs - _PAIRS_MARGIN, max(_FEWEST_PAIRS, pairs))
        long = 0.0
        if self.longest >= LONG_RUN:
            long = _USUAL_LONG + _LONG_A_WHITE * max(0.0, self.white - _DENSE_WHITE)
            long += _LONG_A_LEAN * max(0.0, self.lean)
        return self.white, pairs, long

    def leaning(self, lean: float) -> Style:
        """The style with shorter runs or longer ones, as far as its limits allow."""
        least_white = self.white_range[0] + _WHITE_MARGIN
        return self._replace(lean=lean, white=max(least_white, self.white + _WHITE_A_LEAN * lean))


_GENTLE = Style(8, _GENTLE_WHITE, white_range=(0.62, 1), most_pairs=0.5, some_long=5)
_STANDARD = Style(MAX_DIGITS, _STANDARD_WHITE, white_range=(0.70, 1), most_pairs=0.5)


def style_for(rows: int, cols: int, longest: int, gentle: bool) -> Style:
    """The usual style for this size and longest run. A `gentle` one suits the easiest grades."""
    if longest < LONG_RUN:
        return Style(longest, _SHORT_RUNS_WHITE + _WHITE_A_RUN_CELL * longest)
    if longest < MAX_DIGITS:
        return Style(longest, _MIDDLING_RUNS_WHITE)
    if min(rows, cols) < SMALL_SIDE:
        return Style(MAX_DIGITS, _GENTLE_WHITE if gentle else _STANDARD_WHITE)
    if gentle:
        return _GENTLE
    if min(rows, cols) > SMALL_SIDE:
        return _STANDARD._replace(some_long=LONG_RUN)
    return _STANDARD


class Drawing:
    """One try at a layout with a clue edge round a playing area of this size."""

    def __init__(
        self,
        rows: int,
        cols: int,
        style: Style,
        rng: Random,
        deadline: Deadline,
        canvas: Canvas | None = None,
    ) -> None:
        self._rows, self._cols, self._style = rows, cols, style
        self._width = cols + 2  # with the frame that a Pattern has
        self._rng, self._deadline = rng, deadline
        canvas = canvas or Canvas(SYMMETRIES[style.symmetry])
        self._fixed = {self._cell_at(place) for place in (*canvas.blocks, *canvas.whites)}
        twin, firsts = self._twins(canvas.moves)
        white, pairs, long = style.shares
        shares = canvas.white or white, pairs, long
        self._pattern = Pattern(rows, cols, twin, style.longest, shares, rng)
        for place, price in canvas.prices.items():
            self._pattern.set_price(self._cell_at(place), price)
        free = [cell for cell in firsts if cell not in self._fixed]
        for cell in free:
            if rng.random() < style.white:
                self._pattern.flip(cell)
        for cell in map(self._cell_at, canvas.whites):
            if not self._pattern.is_white(cell):
                self._pattern.flip(cell)
        if free:
            self._pattern.anneal(free, _FLIPS_A_CELL * len(free), _TEMPERATURE, deadline)

    def _cell_at(self, place: Place) -> int:
        return (place[0] + 1) * self._width + place[1] + 1

    def _twins(self, moves: tuple[str, ...]) -> tuple[list[int], list[int]]:
        """Link each cell and its images in a ring. Also lists the first cell of each ring."""
        twin = list(range((self._rows + 2) * self._width))
        firsts = []
        for place in product(range(self._rows), range(self._cols)):
            self._deadline.check()
            images = orbit(place, moves, self._rows, self._cols)
            if place == min(images):
                ring = sorted(map(self._cell_at, images))
                firsts.append(ring[0])
                for cell, following in zip(ring, [*ring[1:], ring[0]], strict=True):
                    twin[cell] = following
        return twin, firsts

    def faulty_places(self) -> list[Place]:
        cells = self._pattern.faulty_cells()
        return [(cell // self._width - 1, cell % self._width - 1) for cell in cells]

    def layout(self) -> Layout:
        """The layout as it stands, with any faults."""
        return self._pattern.layout()

    def finished(self) -> Layout | None:
        """The layout once its faults are mended, or None if this try fails."""
        faults = self._pattern.faulty_cells()
        cells = self._rows * self._cols
        most_at_once = 1 + cells // _CELLS_A_FAULT_AT_ONCE
        for _ in range(_MENDS + cells // _CELLS_A_FURTHER_MEND // most_at_once):
            if not faults:
                layout = self.layout()
                return layout if layout.cells and fits(layout, self._style) else None
            # The last few are taken singly, lest one that gets worse undo another that is mended.
            at_once = min(most_at_once, 1 + len(faults) // 4)
            faults = self._redraw_round(self._rng.sample(faults, at_once), faults)
        return None

    def _redraw_round(self, cells: list[int], faults: list[int]) -> list[int]:
        """Anneal the cells near these, unless that adds faults. Returns the faults left."""
        pattern = self._pattern
        near = sorted(
            {
                r * self._width + c
                for cell in cells
                for r in _lines_near(cell // self._width, self._rows)
                for c in _lines_near(cell % self._width, self._cols)
            }
        )
        near = [other for other in near if other not in self._fixed]
        if not near:
            return faults
        before = [pattern.is_white(other) for other in near]
        pattern.anneal(
            near, _MENDING_FLIPS_A_CELL * len(near), _MENDING_TEMPERATURE, self._deadline
        )
        faults_after = pattern.faulty_cells()
        if len(faults_after) <= len(faults):
            return faults_after
        for other, was_white in zip(near, before, strict=True):
            if pattern.is_white(other) != was_white:
                pattern.flip(other)
        return faults


def _lines_near(line: int, last: int) -> range:
    return range(max(1, line - _MENDING_REACH), min(last, line + _MENDING_REACH) + 1)


def fits(layout: Layout, style: Style) -> bool:
    """Whether a layout is within the style's limits."""
    rows, cols = layout.rows - 1, layout.cols - 1
    places = [layout.place(cell) for cell in layout.cells]
    least_white, most_white = style.white_range
    lines = len({place.row for place in places}) + len({place.col for place in places})
    if lines < rows + cols and not style.allows_black_lines:
        return False
    return (
        least_white <= len(places) / (rows * cols) <= most_white
        and layout.lengths.count(2) <= style.most_pairs * len(layout.lengths)
        and max(layout.lengths) >= style.some_long
    )


def random_layout(
    rows: int, cols: int, style: Style, rng: Random, deadline: Deadline
) -> Layout | None:
    return Drawing(rows, cols, style, rng, deadline).finished()
