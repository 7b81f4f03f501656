"""All the ink of a grid that is neither a line nor a ground, wherever it stands.

`words.py` looks for words where a style would put them, and so wipes the edges and the diagonal of
each cell. A digit that crosses a line is lost with them. Here the lines are told by their length
instead: each rule, diagonal or patch of shade holds a straight stretch of half a cell, and no sum
does. Whatever differs from its ground, and lies on no such stretch, is a mark.

A 5 that straddles the side of a cell keeps all of its ink but the pixels on the rule itself.
"""

from functools import reduce

import cv2
import numpy as np

from kakuro_sat.scanning.grid.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels

_LENGTH = SIDE // 2 + 1
_SLANTED = np.eye(_LENGTH * 3 // 4 | 1, dtype=np.uint8)  # about as long, and with a middle pixel
_STRETCHES = (
    np.ones((1, _LENGTH), np.uint8),
    np.ones((_LENGTH, 1), np.uint8),
    _SLANTED,
    np.fliplr(_SLANTED).copy(),
)
_WOBBLE = np.ones((3, 3), np.uint8)  # a line may wander by a pixel to each side
_GUTTER = 2  # so that some of it is left when the lines are thickened

# The two diagonals cut a cell into quarters. Each is named by the step to the cell beside it.
Step = tuple[int, int]  # in rows and columns
RIGHT, BELOW, LEFT, ABOVE = (0, 1), (1, 0), (0, -1), (-1, 0)
_Y, _X = np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2
QUARTERS = {
    RIGHT: abs(_Y) <= _X,
    BELOW: abs(_X) < _Y,
    LEFT: abs(_Y) <= -_X,
    ABOVE: abs(_X) < -_Y,
}
_SAMPLED = 7  # one pixel in so many shows the ground


def marks_in(tiles: Pixels) -> Pixels:
    """Give each pixel's levels of ink, dark or light. Both arrays go by cell, y and x."""
    grounds = np.empty_like(tiles)
    for quarter in QUARTERS.values():
        y, x = np.argwhere(quarter)[::_SAMPLED].T
        grounds[:, quarter] = np.median(tiles[:, y, x], axis=1, keepdims=True)
    marks = np.zeros_like(tiles)
    for levels, ground in (tiles, grounds), (~tiles, ~grounds):  # in negative, dark ink is light
        has_any = (levels > ground).any(axis=(1, 2))  # clean paper has nothing lighter on it
        if has_any.any():
            marks[has_any] |= _light_marks(levels[has_any], ground[has_any])
    return marks


def _light_marks(tiles: Pixels, grounds: Pixels) -> Pixels:
    # The cells are laid in one row. Black gutters keep each stretch within its own cell.
    apart = np.pad(tiles, [(0, 0), (_GUTTER, _GUTTER), (_GUTTER, _GUTTER)])
    thickened = cv2.dilate(np.hstack(list(apart)), _WOBBLE)
    stretches = (cv2.morphologyEx(thickened, cv2.MORPH_OPEN, one) for one in _STRETCHES)
    lines = np.stack(np.hsplit(reduce(np.maximum, stretches), len(tiles)))
    unmarked = np.maximum(grounds, lines[:, _GUTTER:-_GUTTER, _GUTTER:-_GUTTER])
    return np.asarray(np.maximum(tiles, unmarked) - unmarked)
