"""Turn a sketch into layouts, by adding blocks among its empty cells.

A sketch is a drawn shape, or an open grid with a theme in it. Its runs may be of any length. What
was typed stays: its blocks, the cells that hold digits, and every cell of a run that has a sum. The
other cells are drawn as `generate` draws a pattern (patterns.py), with two differences. The pattern
keeps the symmetry of the sketch. And a block on the outline of a shape has a price, which starts so
high that the outline stays whole, and falls each time that a layout fails.

Some blocks are forced. The tip of a diamond is a run of one cell, so it must go:

    # # . # #        # # # # #
    # . . . #   ->   # . . . #
    . . . . .        . . . . .
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable
from random import Random

from kakuro_sat.core.board import Board, Layout
from kakuro_sat.core.errors import InputError, LimitError
from kakuro_sat.core.puzzle import BLOCK, Puzzle, board_of, grid_of
from kakuro_sat.core.symmetry import Place, PlayingArea, orbit
from kakuro_sat.core.words import listed
from kakuro_sat.making.patterns import SYMMETRIES, Canvas, Drawing, Style
from kakuro_sat.making.request import Request
from kakuro_sat.system.deadline import Deadline

# These were tuned on the benchmark's sketches.
_SHAPE_BLOCKS = 0.08  # a sketch is a drawn shape if it has this share of blocks without sums
_MORE_WHITE_IN_A_SHAPE = 0.05  # since its outline already ends many runs
_LEAST_WHITE = 0.62  # of the sketch's white cells, which stay white
_FEWER_WHITE = 0.08  # than the style aims at, where short runs leave no room for that
_FIRST_PRICE, _CHEAPER = 120.0, 0.9  # of a block on the outline, in a Pattern's flaws
_LOPSIDED = 0.12  # the share of its white cells that a sketch may lose to be made symmetric
_MISSES_A_SYMMETRY = 120  # drawings in a row that fail, before fewer symmetries are kept
_MOST_NAMED = 8

Moves = tuple[str, ...]  # names of core/symmetry.py


class NoLayout(LimitError):
    """Every drawing failed. That does not show that there is no layout."""


class Sketch:
    """Raises InputError, with the cells at fault, if there can be no layout that passes lint."""

    def __init__(
        self, typed: Board, request: Request, also_white: Iterable[int], deadline: Deadline
    ) -> None:
        self._typed, self._request, self._deadline = typed, request, deadline
        self._area = area = PlayingArea(typed.layout)
        self._longest = request.longest_run or typed.digits
        kept = {*typed.givens, *also_white}
        for total, cells in zip(typed.sums, typed.layout.runs, strict=True):
            if total:
                kept.update(cells)
        self._kept = set(map(area.place_of, kept))
        self._outline = self._outline_of_shape()
        self._price = _FIRST_PRICE
        self._faults: Counter[Place] = Counter()
        self._misses = 0
        self._refuse_density()
        self._canvases = self._possible(self._wanted_symmetries())

    def _names(self, places: Iterable[Place]) -> str:
        cells = [self._typed.layout.place(self._area.cell_at(place)) for place in sorted(places)]
        return listed(cells, most=_MOST_NAMED)

    def _outline_of_shape(self) -> set[Place]:
        """The white cells that have a black one beside them. An open grid has no outline."""
        area = self._area
        squares = [square for row in grid_of(self._typed) for square in row]
        places = [(row, col) for row in range(area.rows) for col in range(area.cols)]
        blocks = [place for place in places if squares[area.cell_at(place)] == BLOCK]
        if len(blocks) < _SHAPE_BLOCKS * len(places):
            return set()
        return {place for place in area.whites if not area.whites.issuperset(_beside(place))}

    def _refuse_density(self) -> None:
        area, density = self._area, self._request.density
        share = len(area.whites) / (area.rows * area.cols)
        if density and density > share:
            raise InputError(
                f"only {share:.0%} of this sketch is white, and blocks are never taken away",
                advice="Ask for a lower density.",
            )

    def _wanted_symmetries(self) -> list[Moves]:
        """The sets of moves that the layout might keep, the best first."""
        area, asked = self._area, self._request.symmetry
        if asked:
            return [SYMMETRIES[asked]]
        losses = {}  # for each move, the white cells that it would turn black
        for move in area.moves():
            self._deadline.check()
            losses[move] = len(area.unmatched(move))
        own = tuple(move for move in losses if not losses[move])
        singly: list[Moves] = [(move,) for move in own]
        is_open_grid = len(area.whites) == area.rows * area.cols
        if is_open_grid:
            return singly  # nothing was drawn, so it is half a turn, as in most published grids
        if own:
            upright = tuple(move for move in own if move in ("turn", "mirror", "flip"))
            return [moves for moves in dict.fromkeys([own, upright, *singly]) if moves]
        # A few typed blocks get their images. A lopsided shape stays as it was drawn.
        near = [move for move in losses if losses[move] <= _LOPSIDED * len(area.whites)]
        return [*[(move,) for move in sorted(near, key=losses.__getitem__)], ()]

    def _possible(self, symmetries: list[Moves]) -> list[Canvas]:
        possible, refusals = [], []
        for moves in symmetries:
            try:
                possible.append(self._canvas(moves))
            except InputError as refusal:
                refusals.append(refusal)
        if not possible:
            self._canvas(())  # a fault that has nothing to do with symmetry is the one to name
            raise refusals[0]
        return possible

    def _canvas(self, moves: Moves) -> Canvas:
        """What must be black and what must be white, if the layout is to keep these moves."""
        area = self._area

        def with_images(places: Iterable[Place]) -> set[Place]:
            self._deadline.check()
            return {
                image for place in places for image in orbit(place, moves, area.rows, area.cols)
            }

        everywhere = {(row, col) for row in range(area.rows) for col in range(area.cols)}
        blocks = with_images(everywhere - area.whites)
        if lost := self._kept & blocks:
            cause = f"symmetry would put a block on {self._names(lost)}"
            raise _no_layout(cause, "Change the sketch there, or ask for another symmetry.")
        while alone := _in_runs_of_one(everywhere - blocks):
            self._deadline.check()
            if lost := self._kept & alone:
                raise _no_layout(f"a run of only one cell would be left at {self._names(lost)}")
            blocks |= alone
        if blocks == everywhere:
            raise _no_layout("every white cell is, or would be left, in a run of only one cell")
        whites = with_images(self._kept)
        if overlong := _in_runs_longer_than(self._longest, whites, self._deadline):
            cause = f"no block can go among {self._names(overlong)}"
            raise _no_layout(f"{cause}, and a run may have only {self._longest} cells")
        regions = sorted(_layout_of(everywhere - blocks, area).regions, key=len)
        if len(regions) > 1:
            cut_off = [divmod(cell, area.cols) for cell in regions[0]]
            raise _no_layout(f"{self._names(cut_off)} would be cut off from the rest")
        return Canvas(moves, blocks, whites)

    def next_board(self, style: Style, rng: Random) -> Board:
        """What was typed, on a new layout that passes lint. Raises NoLayout."""
        area = self._area
        while self._canvases:
            canvas = self._canvases[0]
            prices = dict.fromkeys(self._outline, round(self._price))
            self._price *= _CHEAPER
            canvas = canvas._replace(prices=prices, white=self._white_share(style))
            drawing = Drawing(
                area.rows, area.cols, self._loosened(style), rng, self._deadline, canvas
            )
            if layout := drawing.finished():
                self._misses = 0
                whites = {divmod(cell, layout.cols) for cell in layout.cells}
                return self._with_blocks(area.whites - {(r - 1, c - 1) for r, c in whites})
            self._faults.update(drawing.faulty_places())
            self._misses += 1
            if self._misses == _MISSES_A_SYMMETRY:
                self._canvases.pop(0)
                self._misses, self._price = 0, _FIRST_PRICE
        raise NoLayout(self._failure())

    def _white_share(self, style: Style) -> float:
        """Of the playing area, to aim at."""
        if self._request.density:
            return self._request.density
        of_sketch = style.white + _MORE_WHITE_IN_A_SHAPE if self._outline else style.white
        return of_sketch * len(self._area.whites) / (self._area.rows * self._area.cols)

    def _loosened(self, style: Style) -> Style:
        """Loosen a style for a sketch: any mix of runs will do, if most of it stays white."""
        if self._outline:
            style = style._replace(allows_black_lines=True)
        if self._request.density:
            return style
        area = self._area
        least = min(_LEAST_WHITE, style.white - _FEWER_WHITE) * len(area.whites)
        white_range = least / (area.rows * area.cols), 1.0
        return style._replace(white_range=white_range, most_pairs=1.0, some_long=0)

    def _with_blocks(self, added: Iterable[Place]) -> Board:
        grid = [list(row) for row in grid_of(self._typed)]
        for place in added:
            row, col = divmod(self._area.cell_at(place), self._typed.layout.cols)
            grid[row][col] = BLOCK
        return board_of(Puzzle(tuple(map(tuple, grid)), self._typed.digits))

    def _failure(self) -> str:
        cause = "no layout of this sketch was found that meets the house style"
        if not self._faults:
            return f"{cause} and keeps enough of it white"
        worst = max(self._faults.values())
        places = [place for place, times in self._faults.items() if 2 * times > worst]
        advice = "Make the sketch wider there, or type less in it."
        return f"{cause}: faults kept coming back at {self._names(places)}. {advice}"


def _no_layout(cause: str, advice: str = "Change the sketch there.") -> InputError:
    return InputError(f"no layout of this sketch can meet the house style: {cause}", advice=advice)


def _beside(place: Place) -> list[Place]:
    row, col = place
    return [(row, col - 1), (row, col + 1), (row - 1, col), (row + 1, col)]


def _in_runs_of_one(whites: set[Place]) -> set[Place]:
    alone = set()
    for place in whites:
        left, right, above, below = _beside(place)
        if whites.isdisjoint([left, right]) or whites.isdisjoint([above, below]):
            alone.add(place)
    return alone


def _in_runs_longer_than(longest: int, whites: set[Place], deadline: Deadline) -> set[Place]:
    found: set[Place] = set()
    for row, col in whites:
        deadline.check()
        for down, across in (0, 1), (1, 0):
            stretch = {(row + step * down, col + step * across) for step in range(longest + 1)}
            if stretch <= whites:
                found |= stretch
    return found


def _layout_of(whites: Collection[Place], area: PlayingArea) -> Layout:
    places = [(row, col) for row in range(area.rows) for col in range(area.cols)]
    return Layout(area.rows, area.cols, [place in whites for place in places])
