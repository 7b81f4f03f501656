"""Find the discs or rings that some publishers print their sums in.

A disc that stands free is found by its round outline. Many run into a line of the grid, though, and
have no outline of their own. So the clear ones are made into a pattern, and that is sought in every
cell. Only its rim is compared, since each disc has another sum inside.

If 12 of a grid's 30 discs are clear, and their usual radius is 20 pixels, the pattern is the median
of those 12. Each half of each cell then has a disc wherever a ring of that radius matches it best,
provided that it matches well enough.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from kakuro_sat.scanning.grid.lattice import SIDE
from kakuro_sat.scanning.grid.places import Place
from kakuro_sat.scanning.pages import Pixels

# Whether a grid has discs.
_FIRST_LOOK = 48  # cells; if none of them has a disc, as in most styles, the rest are passed over
_LEAST_DISCS = 5  # clear ones
_CELLS_A_DISC = 25  # and one for every so many cells

# A clear disc.
_THREAD = np.ones((3, 3), np.uint8)  # a thinner bridge from a disc to something else is cut
_LEAST_ROUNDNESS = 0.84  # of the circle round it; a square fills 0.64, and a hexagon 0.83
_LEAST_RADIUS, _MOST_RADIUS = 0.17, 0.33  # in cells
_OFF_DIAGONAL = 0.2 * SIDE  # the loops of an entry, such as an 8, are nearer to it than this

# The pattern. Lengths are in pixels.
_SURROUND = 4  # how far it reaches past the disc
_RIM = 4.5  # what is within this of the disc's edge is compared
_OVERHANG = 5  # how far a disc may reach out of its cell
_LEAST_LIKENESS = 0.55  # as a correlation
_SOFT_EDGE = 0.5  # is left out of a disc's mask
_INSIDE_FRAME = slice(7, -7)

_Y, _X = np.mgrid[:SIDE, :SIDE]
_HALVES = _X - _Y > _OFF_DIAGONAL, _Y - _X > _OFF_DIAGONAL
_FROM_MIDDLE = np.maximum(abs(_X - SIDE // 2), abs(_Y - SIDE // 2))


class _Disc(NamedTuple):
    """`grey` is the cell that it is in."""

    grey: Pixels
    centre: tuple[float, float]
    radius: float


class _Pattern:
    """The usual disc of a grid."""

    def __init__(self, clear: list[_Disc]) -> None:
        self._radius = float(np.median([disc.radius for disc in clear]))
        self._reach = int(self._radius) + _SURROUND
        side = 2 * self._reach + 1
        crops = [cv2.getRectSubPix(disc.grey, (side, side), disc.centre) for disc in clear]
        self._picture = np.median(crops, axis=0).astype(np.uint8)
        from_centre = np.hypot(*(np.mgrid[:side, :side] - self._reach))
        self._rim = (abs(from_centre - self._radius) < _RIM).astype(np.uint8)

    def masks_in(self, grey: Pixels) -> list[Pixels]:
        """The discs of one cell, which has at most one in each half."""
        # A correlation ignores contrast, and so would find discs in the grain of an even cell.
        if np.ptp(grey[_INSIDE_FRAME, _INSIDE_FRAME]) < np.ptp(self._picture) / 2:
            return []
        padded = np.pad(grey, self._reach, "edge")
        likeness = cv2.matchTemplate(padded, self._picture, cv2.TM_CCOEFF_NORMED, None, self._rim)
        likeness = np.nan_to_num(likeness, posinf=0)  # an even patch has no correlation
        farthest = SIDE // 2 - self._radius + _OVERHANG
        has_room = farthest > _FROM_MIDDLE
        masks = []
        for half in _HALVES:
            y, x = divmod(int(np.where(half & has_room, likeness, 0).argmax()), SIDE)
            if likeness[y, x] > _LEAST_LIKENESS:
                masks.append(np.hypot(_X - x, _Y - y) < self._radius - _SOFT_EDGE)
        return masks


def _clear_discs(grey: Pixels) -> Iterator[_Disc]:
    """The discs of a cell, light or dark, that have an outline of their own."""
    _, light = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY + cv2.THRESH_OTSU)
    for room in light, 1 - light:
        room = cv2.morphologyEx(room, cv2.MORPH_OPEN, _THREAD)
        outlines, _ = cv2.findContours(room, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        for outline in outlines:
            hull = cv2.convexHull(outline)
            (x, y), radius = cv2.minEnclosingCircle(hull)
            is_round = cv2.contourArea(hull) > _LEAST_ROUNDNESS * np.pi * radius**2
            suits_a_sum = _LEAST_RADIUS < radius / SIDE < _MOST_RADIUS
            if is_round and suits_a_sum and abs(x - y) > _OFF_DIAGONAL:
                yield _Disc(grey, (x, y), radius)


def discs_in(tiles: Pixels, where: Pixels, marked: Pixels) -> dict[Place, list[Pixels]]:
    """Masks, by cell. `where` has the cells of the grid, and `marked` those that are not blank."""
    greys = {(r, c): np.ascontiguousarray(tiles[r, c]) for r, c in np.argwhere(where & marked)}
    some = list(greys.values())[:: 1 + len(greys) // _FIRST_LOOK]
    if not any(list(_clear_discs(grey)) for grey in some):
        return {}
    clear = [disc for grey in greys.values() for disc in _clear_discs(grey)]
    if len(clear) < max(_LEAST_DISCS, np.count_nonzero(where) / _CELLS_A_DISC):
        return {}
    pattern = _Pattern(clear)
    found = {place: pattern.masks_in(grey) for place, grey in greys.items()}
    return {place: masks for place, masks in found.items() if masks}
