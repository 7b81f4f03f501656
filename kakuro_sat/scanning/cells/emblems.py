"""Find the highlights that our own drawings show, and take their emblems off the picture.

A highlighted white cell has a pale tint and four dark corners. A highlighted clue has a tinted half
with a diamond in it. Left in place, a diamond would be read as a digit, or doubted as stray ink.
So each emblem is sought just where `drawing/emblems.py` puts it, and is then painted over with the
ground beside it.

A shape is there if its inside is of one shade, and a thin band round it is of a clearly different
one. A blot that is larger or smaller than the diamond fails on the band or on the inside, and stays
in the picture. A white cell's tint is taken off too, but only if it is as pale as ours. So a cell
that is shaded like a block stays so, and is caught as any other is.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import product
from math import hypot
from typing import NamedTuple

import cv2
import numpy as np

from kakuro_sat.core.highlights import Part
from kakuro_sat.drawing.emblems import EMBLEMS, LILAC, Point
from kakuro_sat.scanning.grid.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels

Shift = tuple[int, int]  # of a cell's drawing from where it should be, as x and y

# Lengths are in the pixels of a straightened cell. They were set by trial, on our own pictures.
_SOFT_EDGE = 2  # on each side of a shape's outline, the shade is neither the one nor the other
_BAND = 5  # the band round a shape ends this far from it
_PAINTED = 3.5  # and the paint this far
_FRAME = 4  # the lines of the grid lie within this of a cell's edge
_KEPT_FRAME = 2
_DIAGONAL = 7  # and the diagonal within this offset
# The lattice may be a little off in places. The least shifts are tried first.
_SHIFTS: list[Shift] = sorted(product(range(-2, 3), range(-2, 3)), key=lambda at: hypot(*at))
_LEAST_CONTRAST = 60  # in levels of grey
_EVEN_WITHIN = 0.35  # of the contrast: a pixel this near to a shade is of that shade
_LEAST_EVEN = 0.9  # of the pixels, inside and in the band

_TINT = np.array(list(bytes.fromhex(LILAC.removeprefix("#")))) / 255
_GREY_TINT = float(_TINT @ [0.299, 0.587, 0.114])  # the usual weights of red, green and blue
_DARKEST_TINT = 0.9  # of the paper: halfway from our tint in grey to the light style's blocks
_GROUND = slice(9, -9, 3)  # every third pixel, clear of the frame


class Emblem(NamedTuple):
    """A highlight, at its row and column of the lattice."""

    row: int
    col: int
    part: Part
    shift: Shift


class _Stencil(NamedTuple):
    """The pixels of a cell that belong to one shape, as masks."""

    inside: Pixels
    band: Pixels
    painted: Pixels


def _stencil(outline: Sequence[Point], shift: Shift, is_crossed: bool) -> _Stencil:
    y, x = np.mgrid[:SIDE, :SIDE] + 0.5
    x, y = x - shift[0], y - shift[1]
    shape = np.zeros((SIDE, SIDE), np.uint8)
    corners = np.rint(np.array(outline) * (SIDE - 1) + shift)
    cv2.fillConvexPoly(shape, corners.astype(np.int32), 1)
    depth = cv2.distanceTransform(shape, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    distance = cv2.distanceTransform(1 - shape, cv2.DIST_L2, cv2.DIST_MASK_PRECISE)
    from_edge = np.minimum.reduce([x, y, SIDE - x, SIDE - y])
    off_lines = from_edge > _FRAME
    if is_crossed:
        off_lines &= abs(x - y) > _DIAGONAL
    return _Stencil(
        inside=off_lines & (depth > _SOFT_EDGE),
        band=off_lines & (distance > _SOFT_EDGE) & (distance <= _BAND),
        painted=(from_edge > _KEPT_FRAME) & (distance <= _PAINTED),
    )


@cache
def _stencils(part: Part, shift: Shift) -> list[_Stencil]:
    return [_stencil(outline, shift, is_crossed=part != "cell") for outline in EMBLEMS[part]]


def _contrast(grey: Pixels, stencil: _Stencil, part: Part) -> Pixels:
    """Of each cell, between the shape and its band. A diamond may be light, but not a corner."""
    ink = np.median(grey[..., stencil.inside], axis=-1)
    ground = np.median(grey[..., stencil.band], axis=-1)
    return np.asarray(ground - ink if part == "cell" else abs(ground - ink))


def _evenness(tile: Pixels, stencil: _Stencil, part: Part) -> float:
    """The share of the pixels that have their proper shade, inside or in the band if less."""
    within = _EVEN_WITHIN * _contrast(tile, stencil, part)
    areas = tile[stencil.inside], tile[stencil.band]
    return min(float(np.mean(abs(area - np.median(area)) < within)) for area in areas)


def _fitting_shift(tile: Pixels, part: Part) -> Shift | None:
    """The least shift at which the whole emblem shows, if there is one."""
    for shift in _SHIFTS:
        if all(_evenness(tile, one, part) >= _LEAST_EVEN for one in _stencils(part, shift)):
            return shift
    return None


def emblems_in(grey: Pixels) -> list[Emblem]:
    """`grey` goes by row, column, y and x."""
    found = []
    for part in EMBLEMS:
        contrasts = [_contrast(grey, stencil, part) for stencil in _stencils(part, (0, 0))]
        for row, col in np.argwhere(np.min(contrasts, axis=0) > _LEAST_CONTRAST).tolist():
            shift = _fitting_shift(grey[row, col], part)
            if shift is not None:
                found.append(Emblem(row, col, part, shift))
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
    """`tiles` goes by row, column, y, x and plane, and is changed in place."""
    if not emblems:
        return
    grounds = np.maximum(1, np.median(tiles[:, :, _GROUND, _GROUND], axis=(2, 3)))
    paper = max(grounds.reshape(-1, grounds.shape[-1]), key=np.sum)
    for row, col, part, shift in emblems:
        tile = tiles[row, col]
        if part == "cell":
            tile[:] = np.minimum(255, np.rint(tile / _our_tint(grounds[row, col] / paper)))
        for stencil in _stencils(part, shift):
            tile[stencil.painted] = np.median(tile[stencil.band], axis=0)
