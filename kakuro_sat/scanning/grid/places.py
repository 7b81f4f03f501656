"""Name the cells of a lattice, singly and in rectangles."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

import numpy as np

from kakuro_sat.core.board import Cell, Direction
from kakuro_sat.scanning.pages import Pixels

Place = tuple[int, int]  # a row and a column of the lattice, counted from 0
Clue = tuple[Place, Direction]  # a black cell, and which of its two sums is meant


class Box(NamedTuple):
    """The first and last row, and the first and last column, of a rectangle of cells."""

    top: int
    bottom: int
    left: int
    right: int

    @classmethod
    def around(cls, mask: Pixels) -> Box:
        rows, cols = np.nonzero(mask)
        return cls(int(rows.min()), int(rows.max()), int(cols.min()), int(cols.max()))

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom + 1), slice(self.left, self.right + 1)

    @property
    def places(self) -> list[Place]:
        return list(product(range(self.top, self.bottom + 1), range(self.left, self.right + 1)))

    def mask(self, shape: tuple[int, ...]) -> Pixels:
        inside = np.zeros(shape, bool)
        inside[self.slices] = True
        return inside

    def cell_at(self, place: Place) -> Cell:
        """The cell of the puzzle in this box that is at a place, or is nearest to it."""
        row, col = np.clip(place, (self.top, self.left), (self.bottom, self.right)).tolist()
        return Cell(row - self.top + 1, col - self.left + 1)

    def place_of(self, cell: Cell) -> Place:
        return self.top + cell.row - 1, self.left + cell.col - 1
