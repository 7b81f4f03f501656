"""Where a grid ends, once its white cells are known.

A grid has at least the box round its white cells, with a row of clues above and a column of clues
on the left. Many publishers also print a whole line of blocks along the bottom and the right. Such
a line belongs to the grid, while a margin or a dark table under the paper does not.

So each line next to the box is examined. It joins if its cells have the colours of the grid's own
blocks, and the lines round it show that they are cells. White cells in rows 3 to 6 give a box of
rows 2 to 6. If row 7 is black and has a line along its far side, the box grows to rows 2 to 7.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.grid.lattice import MARGIN
from kakuro_sat.scanning.grid.places import Box
from kakuro_sat.scanning.pages import Pixels

_MOSTLY = 0.7  # of a line's cells must be parted by lines, or crossed, for it to be ruled
_NEARLY_ALL = 0.85  # of them must have a far side, and the colour of a block
_LEEWAY = 0.25  # how far that colour may be off, if the line is both ruled and closed
_NARROW_LEEWAY = 0.06  # and if there is less to show that it is made of cells

_UNLIKE_ANY_BLOCK = 1  # a difference of colour that is past any leeway
_BACK, _ON = -1, 1


class _Rows(NamedTuple):
    """The cells by row and column. Turned, the same code serves for the columns."""

    from_a_block: Pixels  # how far each cell's colour is from the nearest of the grid's blocks
    in_picture: Pixels
    diagonal: Pixels
    line_above: Pixels
    line_on_left: Pixels

    def turned(self) -> _Rows:
        return _Rows(
            self.from_a_block.T,
            self.in_picture.T,
            self.diagonal.T,
            line_above=self.line_on_left.T,
            line_on_left=self.line_above.T,
        )

    def last_of_grid(self, row: int, step: int, first: int, last: int) -> int:
        """Goes from this row over any further rows of blocks, between these two columns."""
        for _ in range(MARGIN):
            if self._is_of_blocks(row + step, step, first, last):
                row += step
        return row

    def _is_of_blocks(self, row: int, step: int, first: int, last: int) -> bool:
        if not self._has(row):
            return False
        along = slice(first, last + 1)
        parted = self.line_on_left[row, first + 1 : last + 1]
        is_ruled = parted.mean() > _MOSTLY or self.diagonal[row, along].mean() > _MOSTLY
        goes_on = self._has(row + step) and self.in_picture[row + step, along].any()
        far_side = self.line_above[row + 1 if step == _ON else row, along]
        # The edge of the paper is a line too, but nothing closes the ends of a margin.
        has_an_end = self.line_on_left[row, first] or self.line_on_left[row, last + 1]
        is_closed = far_side.mean() > _NEARLY_ALL and has_an_end

        if is_closed and is_ruled:
            leeway = _LEEWAY
        elif is_closed or (is_ruled and not goes_on):
            leeway = _NARROW_LEEWAY
        else:
            return False
        return bool(np.mean(self.from_a_block[row, along] < leeway) > _NEARLY_ALL)

    def _has(self, row: int) -> bool:
        return 0 <= row < len(self.in_picture)


def box_round(cells: Cells, white: Pixels) -> Box:
    """The white cells' box with its clue edge, and any further whole lines of blocks."""
    top, bottom, left, right = Box.around(white)
    top, left = top - 1, left - 1
    least = Box(top, bottom, left, right)
    if cells.triangles:  # those past the last white cells only repeat their sums
        return least

    block_colours = cells.colour[least.mask(white.shape) & ~white & ~cells.diagonal]
    from_each = abs(cells.colour[:, :, None] - block_colours).max(axis=3)
    from_a_block = from_each.min(axis=2, initial=_UNLIKE_ANY_BLOCK)
    from_a_block[cells.diagonal] = 0
    from_a_block[~cells.in_picture] = _UNLIKE_ANY_BLOCK

    rows = _Rows(
        from_a_block, cells.in_picture, cells.diagonal, cells.line_above, cells.line_on_left
    )
    top = rows.last_of_grid(top, _BACK, left, right)
    bottom = rows.last_of_grid(bottom, _ON, left, right)
    columns = rows.turned()
    left = columns.last_of_grid(left, _BACK, top, bottom)
    right = columns.last_of_grid(right, _ON, top, bottom)
    return Box(top, bottom, left, right)
