"""Everything on one page that looks like a grid: puzzles, answers, and what could not be read.

The page's lattices are taken from the fullest down, and one that lies in a grid already seen is
passed over. Each is read the way up that is likeliest, and on its other sides if that goes badly.
Bad readings are the slow ones, so a page is allowed only so many words of them.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import cv2
import numpy as np

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.drawing.metadata import CREATOR
from kakuro_sat.scanning.cells.colouring import colourings
from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.findings import ScannedPuzzle, Seen, Unread
from kakuro_sat.scanning.grid.lattice import Lattice, lattices
from kakuro_sat.scanning.grid.places import Box
from kakuro_sat.scanning.grid_reading import Attempt, read_puzzle
from kakuro_sat.scanning.numbers import digit_grids
from kakuro_sat.scanning.numbers.pdf_text import Letters, letters_in
from kakuro_sat.scanning.pages import Page, Pixels
from kakuro_sat.scanning.proofreading.captions import captions, digits_beside, has_unread_caption
from kakuro_sat.scanning.proofreading.fragments import is_fragment

_MOST_LATTICES = 200  # a key of small answers has some 70 on a page
_MOST_WASTED = 240  # words of a page that are read to no good, at up to 30 ms each
_CELLS_A_WORD = 15  # to straighten this many cells, or to colour them again, costs as much
_CLEAR = 0.7  # a reading with this share of clear numbers is the right way up
_HOPELESS = 0.5  # and below this share, another colouring will not mend it
_LEAST_PLAIN_SQUARES = 20  # with no diagonals, fewer are as likely a keypad or a logo
_OVERLAP = 1 / 3
_LEAST_DIAGONALS = 3  # fewer may be stray strokes
_LEAST_LETTERS = 3

_NOT_READ = "a grid that was not read: its sums are missing, or too unclear"
_FRAGMENT = "a fragment of a grid: the rest is cut off, or could not be read"
_SUDOKU = "a Sudoku, which is no Kakuro"


@dataclass
class _Grid:
    """What was seen in a box of an upright lattice, and the share of its numbers that are clear."""

    seen: Seen
    lattice: Lattice
    box: Box
    clarity: float

    @cached_property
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
    """Read the grids of a page, in reading order."""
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
        self._turns = 0  # those of the last grid read, which its neighbours are likely to share

    def grids(self) -> list[_Grid]:
        found: list[_Grid] = []
        for lattice in islice(lattices(self._page.pixels), _MOST_LATTICES):
            # A piece of a grid would mislead, even if the whole could not be read.
            if not _lies_in(lattice, found) and (grid := self._any_way_up(lattice)):
                found.append(grid)
        read = [one for one in found if not isinstance(one.seen, Unread)]
        unread = [one for one in found if isinstance(one.seen, Unread)]
        return read + [one for one in unread if not _lies_in(one.lattice, read)]

    def _any_way_up(self, lattice: Lattice) -> _Grid | None:
        """Read a lattice the best way up. None if it gives nothing, and looks like no grid."""
        if self._wasted > _MOST_WASTED:
            return _unread(lattice) if len(lattice.squares) >= _LEAST_PLAIN_SQUARES else None
        first = _turns_of_text(self._page, lattice, otherwise=self._turns)
        lattice = lattice.upright(first)
        cells = Cells(lattice, self._page.pixels)
        best = self._read(lattice, cells)
        if best and best.clarity > _CLEAR:
            return best
        if not _looks_like_a_grid(cells) and not (best and isinstance(best.seen, ScannedPuzzle)):
            return None
        best = best or _unread(lattice)
        # Diagonals fall to the right in nearly every style, so they rise in a grid on its side.
        for turns in (1, 3, 2) if cells.rising else (2, 1, 3):
            turned = lattice.upright(turns)
            other = self._read(turned, Cells(turned, self._page.pixels))
            if other and other.clarity > _CLEAR:
                self._turns = (first + turns) % 4
                return other
            if other and other.clarity > best.clarity:
                best = other
        return best

    def _read(self, lattice: Lattice, cells: Cells) -> _Grid | None:
        letters = letters_in(self._page, lattice)
        grid = None
        if not digit_grids.has_stored_digits(cells, letters):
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
            digits = self._digits or digits_beside(self._page, lattice, colouring.box) or MAX_DIGITS
            one = read_puzzle(cells, colouring, letters, digits, self._page.creator == CREATOR)
            if one and (not best or one.flaws < best.flaws):
                best = one
            if not best or not best.flaws or best.clarity < _HOPELESS:
                break
            if self._wasted > _MOST_WASTED:
                break
        if not best:
            return None
        if best.flaws and is_fragment(best.scanned.puzzle, best.box, cells, lattice, self._page):
            return _unread(lattice, _FRAGMENT, best.clarity)
        return _Grid(best.scanned, lattice, best.box, best.clarity)


def _as_digits(lattice: Lattice, cells: Cells, letters: Letters) -> _Grid | None:
    read = digit_grids.read_digits(cells, letters)
    if not read:
        return None
    answer, clarity = read
    if clarity < _HOPELESS:
        return None
    if digit_grids.is_sudoku(answer.rows):
        return _unread(lattice, _SUDOKU, clarity)
    return _Grid(answer, lattice, digit_grids.box_of(cells), clarity)


def _unread(lattice: Lattice, what: str = _NOT_READ, clarity: float = 0) -> _Grid:
    return _Grid(Unread(what), lattice, lattice.box, clarity)


def _turns_of_text(page: Page, lattice: Lattice, otherwise: int) -> int:
    """The quarter turns clockwise by which most of a PDF's own letters lie in this lattice."""
    places = lattice.to_cells(page.places)
    low, high = lattice.squares.min(axis=0) - 1, lattice.squares.max(axis=0) + 2
    turns = page.turns[((places > low) & (places < high)).all(axis=1)]
    return int(np.bincount(turns).argmax()) if len(turns) >= _LEAST_LETTERS else otherwise


def _looks_like_a_grid(cells: Cells) -> bool:
    ruled = cells.is_square & (cells.sides == 4)
    return bool(cells.diagonal.sum() >= _LEAST_DIAGONALS or ruled.sum() >= _LEAST_PLAIN_SQUARES)


def _lies_in(lattice: Lattice, grids: list[_Grid]) -> bool:
    covered = [
        (x, y)
        for x, y in lattice.centres
        if any(cv2.pointPolygonTest(grid.outline, (x, y), False) > 0 for grid in grids)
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
