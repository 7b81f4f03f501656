"""Find the highlights that our own drawings show, and take their emblems off the picture.

A highlighted white cell has a pale tint and a circle, and a highlighted clue has a tinted half with
a dot in it. Left in place, a dot would be read as a digit, or doubted as stray ink. So each emblem
is sought just where `drawing/parts.py` puts it, and is then painted over with the ground beside it.
Pages that version 1 printed have four dark corners for the circle, and a diamond for the dot.

A shape is there if its inside is of one shade, and a thin band round it is of a clearly different
one. A blot that is larger or smaller than the dot fails on the band or on the inside, and stays
in the picture. A white cell's tint is taken off too, but only if it is as pale as ours. So a cell
that is shaded like a block stays so, and is caught as any other is.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from kakuro_sat.core.highlights import Part
from kakuro_sat.drawing.parts import HIGHLIGHT_DOTS, HIGHLIGHT_RADIUS, HIGHLIGHT_TINT
from kakuro_sat.scanning.grid.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels

Shift = tuple[int, int]  # of a cell's drawing from where it should be, as x and y
# The part that each shape highlights.
_PARTS: dict[str, Part] = {"circle": "cell", "corners": "cell", "across": "across", "down": "down"}

# Lengths are in the pixels of a straightened cell. They were set by trial, on our own pictures.
_SOFT_EDGE = 2  # on each side of a shape's outline, the shade is neither the one nor the other
_THIN_LINE = 0.6  # to each side of a circle's very middle
_BAND = 5  # the band round a shape ends this far from it
_PAINTED = 3.5  # and the paint this far
_FRAME = 4  # the lines of the grid lie within this of a cell's edge
_KEPT_FRAME = 2
_CORNER, _DIAMOND = 0.24 * SIDE, 0.125 * SIDE  # a corner's sides, and from a middle to a tip
_DIAGONAL = 7  # and the diagonal within this offset
_SHIFTS = list(product(range(-3, 4), repeat=2))  # the lattice may be a little off in places
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_LEAST_CONTRAST = 60  # in levels of grey
_EVEN_WITHIN = 0.35  # of the contrast: a pixel this near to a shade is of that shade
_LEAST_EVEN = 0.9  # of the pixels, inside and in the band

_TINT = np.array(list(bytes.fromhex(HIGHLIGHT_TINT.removeprefix("#")))) / 255
_GREY_TINT = float(_TINT @ [0.299, 0.587, 0.114])  # the usual weights of red, green and blue
_DARKEST_TINT = 0.9  # of the paper: halfway from our tint in grey to the light style's blocks
_GROUND = slice(9, -9, 3)  # every third pixel, clear of the frame


class _Stencil(NamedTuple):
    """The pixels of a cell that belong to one shape, as masks."""

    inside: Pixels
    band: Pixels
    painted: Pixels


class Emblem(NamedTuple):
    """A highlight, at its row and column of the lattice."""

    row: int
    col: int
    part: Part
    stencils: list[_Stencil]


@cache
def _stencils(shape: str, shift: Shift) -> list[_Stencil]:
    """The stencils of a shape, all of which must fit."""
    y, x = np.mgrid[:SIDE, :SIDE] + 0.5
    x, y = x - shift[0], y - shift[1]
    from_edge = np.minimum.reduce([x, y, SIDE - x, SIDE - y])
    off_lines = from_edge > _FRAME
    paintable = from_edge > _KEPT_FRAME
    if shape == "circle":
        # Its line is too thin to have an inside but for its middle, and a given's ring is too near
        # for a band within it.
        beyond = np.hypot(x - SIDE / 2, y - SIDE / 2) - HIGHLIGHT_RADIUS * SIDE
        band = (beyond > _PAINTED) & (beyond <= _PAINTED + _BAND)
        inside, painted = abs(beyond) < _THIN_LINE, abs(beyond) <= _PAINTED
        return [_Stencil(off_lines & inside, off_lines & band, paintable & painted)]
    diamonds: list[tuple[Sequence[float], float]]  # each one's middle and reach
    if shape == "corners":
        diamonds = [(point, _CORNER) for point in product([0, 1], repeat=2)]
    else:  # a dot is so like the diamond that one stencil does for both
        diamonds = [(HIGHLIGHT_DOTS[_PARTS[shape]], _DIAMOND)]
        off_lines &= abs(x - y) > _DIAGONAL
    stencils = []
    for (across, down), reach in diamonds:
        beyond = (abs(x - across * SIDE) + abs(y - down * SIDE) - reach) / np.sqrt(2)
        inside, band = beyond < -_SOFT_EDGE, (beyond > _SOFT_EDGE) & (beyond <= _BAND)
        painted = paintable & (beyond <= _PAINTED)
        stencils.append(_Stencil(off_lines & inside, off_lines & band, painted))
    return stencils


def _contrast(grey: Pixels, stencil: _Stencil, part: Part) -> Pixels:
    """Each cell's contrast between the shape and its band. Only a clue's emblem may be light."""
    ground = np.median(grey[..., stencil.band], axis=-1)
    if part == "cell":  # a circle that is a little off lies under only some of its stencil
        return np.asarray(ground - np.quantile(grey[..., stencil.inside], 0.25, axis=-1))
    return np.asarray(abs(ground - np.median(grey[..., stencil.inside], axis=-1)))


def _best_placed(tile: Pixels, shape: str) -> list[_Stencil]:
    """The shape's stencils, at the shift at which their insides differ most from their bands."""

    def difference(stencils: list[_Stencil]) -> float:
        return sum(abs(tile[one.inside].mean() - tile[one.band].mean()) for one in stencils)

    return max((_stencils(shape, shift) for shift in _SHIFTS), key=difference)


def _fits(tile: Pixels, stencil: _Stencil, part: Part) -> bool:
    """Whether nearly all the pixels have their proper shade, both inside and in the band."""
    within = _EVEN_WITHIN * _contrast(tile, stencil, part)
    # In black and white a circle's line is ragged, so a dark pixel also counts for its neighbours.
    inked = cv2.erode(tile, _NEIGHBOURS) if part == "cell" else tile
    areas = inked[stencil.inside], tile[stencil.band]
    return all(np.mean(abs(area - np.median(area)) < within) >= _LEAST_EVEN for area in areas)


def emblems_in(grey: Pixels) -> list[Emblem]:
    """Find the emblems in cells that go by row, column, y and x."""
    found = []
    for shape, part in _PARTS.items():
        contrasts = [_contrast(grey, stencil, part) for stencil in _stencils(shape, (0, 0))]
        for row, col in np.argwhere(np.min(contrasts, axis=0) > _LEAST_CONTRAST).tolist():
            stencils = _best_placed(grey[row, col], shape)
            if all(_fits(grey[row, col], stencil, part) for stencil in stencils):
                found.append(Emblem(row, col, part, stencils))
    return found


def _our_tint(shade: Pixels) -> Pixels | float:
    """How much of a cell's shade is the highlight's. Both are shares of the paper's colour."""
    if len(shade) == len(_TINT):
        _, green, blue = shade
        _, our_green, our_blue = _TINT
        if blue / green > np.sqrt(our_blue / our_green):  # nearer to our hue than to grey
            return np.asarray(_TINT)
    if shade.mean() > _DARKEST_TINT:
        return max(_GREY_TINT, float(shade.mean()))
    return 1


def paint_over(tiles: Pixels, emblems: Sequence[Emblem]) -> None:
    """Take the emblems off `tiles`, in place. It goes by row, column, y, x and plane."""
    if not emblems:
        return
    grounds = np.maximum(1, np.median(tiles[:, :, _GROUND, _GROUND], axis=(2, 3)))
    paper = max(grounds.reshape(-1, grounds.shape[-1]), key=np.sum)
    for row, col, part, stencils in emblems:
        tile = tiles[row, col]
        if part == "cell":
            tile[:] = np.minimum(255, np.rint(tile / _our_tint(grounds[row, col] / paper)))
        for stencil in stencils:
            tile[stencil.painted] = np.median(tile[stencil.band], axis=0)
