"""Which way up a grid is. Only its lattice is turned, so grids on one page may lie differently.

A turn of 1 is a grid that lies a quarter turn clockwise, with its top row down the right side.
"""

from __future__ import annotations

import numpy as np

from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.grid.lattice import Lattice
from kakuro_sat.scanning.pages import Page

_LEAST_LETTERS = 3
LEAST_DIAGONALS = 3  # fewer may be stray strokes


def upright(lattice: Lattice, turn: int) -> Lattice:
    """The same squares, numbered from the corner that is the grid's own top left."""
    squares = lattice.squares
    for _ in range(turn):
        cols, rows = squares.T
        squares = np.column_stack([rows, cols.min() + cols.max() - cols])
    return lattice._replace(squares=squares)


def turn_of_text(page: Page, lattice: Lattice, otherwise: int) -> int:
    """How most of a PDF's own letters lie in this lattice."""
    places = lattice.to_cells(page.places)
    low, high = lattice.squares.min(axis=0) - 1, lattice.squares.max(axis=0) + 2
    turns = page.turns[((places > low) & (places < high)).all(axis=1)]
    return int(np.bincount(turns).argmax()) if len(turns) >= _LEAST_LETTERS else otherwise


def further_turns(cells: Cells) -> list[int]:
    """What else to try for cells that read badly, the likeliest first.

    Diagonals fall to the right in nearly every style, so they rise in a grid that is on its side.
    The sums stand before their runs, so the diagonals lie nearer to the grid's top than its white
    cells do.
    """
    plain = cells.is_square & ~cells.diagonal
    if cells.diagonal.sum() < LEAST_DIAGONALS or not plain.any():
        return [1, 3, 2]
    down, right = np.argwhere(cells.diagonal).mean(axis=0) - np.argwhere(plain).mean(axis=0)
    sideways = [1, 3] if right > down else [3, 1]
    return [*sideways, 2] if cells.rising else [2, *sideways]
