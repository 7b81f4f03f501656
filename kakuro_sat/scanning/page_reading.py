"""Everything on one page that looks like a grid: puzzles, answers, and what could not be read.

The page's lattices are taken from the fullest down, and one that lies in a grid already read is
passed over. Each is read the way up that is likeliest, and on its other sides if that goes badly.
Bad readings are the slow ones, so a page is allowed only so many words of them.
"""

from __future__ import annotations

import math
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.drawing.metadata import CREATOR
from kakuro_sat.scanning.cells.colouring import colourings
from kakuro_sat.scanning.cells.features import Cells, Place
from kakuro_sat.scanning.findings import ScannedPuzzle, Seen, Unread
from kakuro_sat.scanning.grid.lattice import Lattice, lattices
from kakuro_sat.scanning.grid.turning import LEAST_DIAGONALS, further_turns, turn_of_text, upright
from kakuro_sat.scanning.grid_reading import Attempt, read_puzzle
from kakuro_sat.scanning.numbers import digit_grids
from kakuro_sat.scanning.numbers.pdf_text import Letter, Letters
from kakuro_sat.scanning.pages import Page, Pixels
from kakuro_sat.scanning.proofreading.captions import Box, captions, has_unread_caption
from kakuro_sat.scanning.proofreading.fragments import is_fragment
from kakuro_sat.scanning.proofreading.wording import stated_digits

_MOST_LATTICES = 200  # a key of small answers has some 70 on a page
_MOST_WASTED = 240  # words of a page that are read to no good, at up to 30 ms each
_CELLS_A_WORD = 15  # to straighten this many cells, or to colour them again, costs as much
_CLEAR = 0.7  # a reading with this share of clear numbers is the right way up
_HOPELESS = 0.5  # and below this share, another colouring will not mend it
_LEAST_PLAIN_SQUARES = 20  # with no diagonals, fewer are as likely a keypad or a logo
_OVERLAP = 1 / 3
_RIM = 0.35  # from a cell's middle: a close crop may take its frame, but not this

_NOT_READ = "a grid that was not read: its sums are missing, or too unclear"
_FRAGMENT = "a fragment of a grid: the rest is cut off, or could not be read"
_SUDOKU = "a Sudoku, which is no Kakuro"


class _Grid(NamedTuple):
    """What was seen in a box of an upright lattice, and the share of its numbers that are clear."""

    seen: Seen
    lattice: Lattice
    box: Box
    clarity: float

    @property
    def outline(self) -> Pixels:
        top, bottom, left, right = self.box
        corners = [[left, top], [right + 1, top], [right + 1, bottom + 1], [left, bottom + 1]]
        return self.lattice.to_picture(np.array(corners) - 0.5).astype(np.float32)

    @property
    def pitch(self) -> float:
        """The width of a cell, in pixels."""
        _, _, left, right = self.box
        return math.dist(*self.outline[:2]) / (right - left + 1)


def grids_on(page: Page, digits: int | None) -> list[Seen]:
    """In reading order."""
    if not page.pixels.size:
        return []
    grids = _in_reading_order(_Search(page, digits).grids())
    numbers = captions(page, [(grid.lattice, grid.box) for grid in grids])
    outlines = [grid.outline for grid in grids]
    found: list[Seen] = []
    for grid, number in zip(grids, numbers, strict=True):
        if isinstance(grid.seen, Unread):
            found.append(grid.seen._replace(page=page.number))
        else:
            is_unread = number is None and has_unread_caption(
                page, grid.outline, outlines, grid.pitch
            )
            found.append(
                grid.seen._replace(page=page.number, caption=number, has_unread_caption=is_unread)
            )
    return found


class _Search:
    def __init__(self, page: Page, digits: int | None) -> None:
        self._page = page
        self._digits = digits
        self._wasted = 0
        self._turn = 0  # that of the last grid read, which its neighbours are likely to share

    def grids(self) -> list[_Grid]:
        found: list[_Grid] = []
        unread: list[_Grid] = []
        outlines: list[Pixels] = []
        for lattice in islice(lattices(self._page.pixels), _MOST_LATTICES):
            if _lies_in(lattice, outlines):
                continue
            # Another lattice of the same grid may do better, but a piece of it would mislead.
            whole = [one for one in unread if _lies_in(lattice, [one.outline])]
            if any(len(one.lattice.squares) > 2 * len(lattice.squares) for one in whole):
                continue
            grid = self._any_way_up(lattice, may_turn=not whole)
            if grid and isinstance(grid.seen, Unread):
                if not whole:
                    unread.append(grid)
            elif grid:
                found.append(grid)
                outlines.append(grid.outline)
        return found + [one for one in unread if not _lies_in(one.lattice, outlines)]

    def _any_way_up(self, lattice: Lattice, may_turn: bool) -> _Grid | None:
        """None if it gives nothing, and does not look like a grid either."""
        if self._wasted > _MOST_WASTED:
            return _unread(lattice) if len(lattice.squares) >= _LEAST_PLAIN_SQUARES else None
        first = turn_of_text(self._page, lattice, otherwise=self._turn)
        lattice = upright(lattice, first)
        cells = Cells(lattice, self._page.pixels)
        best = self._read(lattice, cells)
        if best and best.clarity > _CLEAR:
            return best
        if not _looks_like_a_grid(cells) and not (best and isinstance(best.seen, ScannedPuzzle)):
            return None
        best = best or _unread(lattice)
        if not may_turn:
            return best
        for turn in further_turns(cells):
            turned = upright(lattice, turn)
            other = self._read(turned, Cells(turned, self._page.pixels))
            if other and other.clarity > _CLEAR:
                self._turn = (first + turn) % 4
                return other
            if other and other.clarity > best.clarity:
                best = other
            if self._wasted > _MOST_WASTED:
                break
        return best

    def _read(self, lattice: Lattice, cells: Cells) -> _Grid | None:
        letters = _typeset(self._page, lattice)
        grid = None
        if not digit_grids.is_typeset(cells, letters) and not cells.has_only_digits:
            grid = self._as_puzzle(lattice, cells, letters)
        grid = grid or _as_digits(lattice, cells, letters)
        if not grid or grid.clarity <= _CLEAR:
            places = np.argwhere(cells.is_square | cells.diagonal)
            written = [place for place in places if cells.words(*place)]
            self._wasted += len(written) + len(places) // _CELLS_A_WORD
        return grid

    def _as_puzzle(self, lattice: Lattice, cells: Cells, letters: Letters) -> _Grid | None:
        """Of the ways to colour it, the first that makes a sound puzzle, or else the nearest."""
        best: Attempt | None = None
        for colouring in colourings(cells):
            if best:
                self._wasted += int(colouring.white.sum()) // _CELLS_A_WORD
            digits = self._digits or _stated_digits(self._page, lattice, colouring.box)
            one = read_puzzle(cells, colouring, letters, digits, self._page.creator == CREATOR)
            if one and (not best or one.flaws < best.flaws):
                best = one
            if not best or not best.flaws or best.clarity < _HOPELESS:
                break
            if self._wasted > _MOST_WASTED:
                break
        if not best:
            return None
        if is_fragment(cells, best, _cut_sides(lattice, best.box, self._page)):
            return _Grid(Unread(_FRAGMENT), lattice, _box_of(lattice), best.clarity)
        return _Grid(best.scanned, lattice, best.box, best.clarity)


def _as_digits(lattice: Lattice, cells: Cells, letters: Letters) -> _Grid | None:
    read = digit_grids.read_digits(cells, letters)
    if not read:
        return None
    answer, clarity = read
    if clarity < _HOPELESS:
        return None
    if digit_grids.is_sudoku(answer.rows):
        return _Grid(Unread(_SUDOKU), lattice, _box_of(lattice), clarity)
    return _Grid(answer, lattice, digit_grids.box_of(cells), clarity)


def _cut_sides(lattice: Lattice, box: Box, page: Page) -> set[str]:
    """The sides of a box whose outermost cells lie partly outside the picture."""
    top, bottom, left, right = box
    x, y = (left + right) / 2, (top + bottom) / 2
    rims = {
        "top": (x, top - _RIM),
        "bottom": (x, bottom + _RIM),
        "left": (left - _RIM, y),
        "right": (right + _RIM, y),
    }
    places = lattice.to_picture(np.array(list(rims.values())))
    shown = np.asarray(((places >= 0) & (places < page.pixels.shape[1::-1])).all(axis=1))
    return {side for side, is_shown in zip(rims, shown, strict=True) if not is_shown}


def _unread(lattice: Lattice) -> _Grid:
    return _Grid(Unread(_NOT_READ), lattice, _box_of(lattice), 0)


def _box_of(lattice: Lattice) -> Box:
    (left, top), (right, bottom) = lattice.squares.min(axis=0), lattice.squares.max(axis=0)
    return int(top), int(bottom), int(left), int(right)


def _looks_like_a_grid(cells: Cells) -> bool:
    ruled = cells.is_square & (cells.sides == 4)
    return bool(cells.diagonal.sum() >= LEAST_DIAGONALS or ruled.sum() >= _LEAST_PLAIN_SQUARES)


def _lies_in(lattice: Lattice, outlines: list[Pixels]) -> bool:
    covered = [
        (x, y)
        for x, y in lattice.centres
        if any(cv2.pointPolygonTest(outline, (x, y), False) > 0 for outline in outlines)
    ]
    return len(covered) >= _OVERLAP * len(lattice.centres)


def _in_reading_order(grids: list[_Grid]) -> list[_Grid]:
    """A grid is in the same row as another if it starts above that one's middle."""
    rows: list[list[_Grid]] = []
    for grid in sorted(grids, key=lambda grid: grid.outline[:, 1].min()):
        if not rows or grid.outline[:, 1].min() > rows[-1][0].outline[:, 1].mean():
            rows.append([])
        rows[-1].append(grid)
    return [grid for row in rows for grid in sorted(row, key=lambda one: one.outline[:, 0].min())]


def _typeset(page: Page, lattice: Lattice) -> Letters:
    """The PDF's letters in each cell, with their places from the cell's middle."""
    places = lattice.to_cells(page.places)
    is_inside = ((places >= 0) & (places < lattice.size[::-1])).all(axis=1)
    found: dict[Place, list[Letter]] = {}
    for at in np.flatnonzero(is_inside):
        col, row = map(int, places[at])
        letter = Letter(page.text[at], places[at] - (col, row) - 0.5, page.numbers[at])
        found.setdefault((row, col), []).append(letter)
    return found


def _stated_digits(page: Page, lattice: Lattice, box: Box) -> int:
    """A PDF may say, just above a grid or just under it, that it has fewer digits."""
    top, bottom, left, right = box
    x, y = lattice.to_cells(page.places).T

    def is_in_line(y: Pixels) -> Pixels:
        return ((y > top - 2) & (y < top)) | ((y > bottom + 1) & (y < bottom + 1.6))

    # A label may overhang a small grid, but one that lies wholly beside it is its neighbour's.
    ends = lattice.to_cells(np.array([phrase.ends for phrase in page.phrases]).reshape(-1, 2))
    (starts, heights), (stops, _) = ends[0::2].T, ends[1::2].T
    is_own = is_in_line(heights) & (stops > left) & (starts < right + 1)
    start, stop = min([left, *starts[is_own]]), max([right + 1, *stops[is_own]])
    is_near = is_in_line(y) & (x >= start) & (x <= stop)
    text = "".join(page.text[at] for at in np.flatnonzero(is_near))
    return stated_digits(text, page.replaced) or MAX_DIGITS
