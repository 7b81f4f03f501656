"""Find the discs or rings that some publishers print their sums in."""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from kakuro_sat.scanning.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels

_Y, _X = np.mgrid[:SIDE, :SIDE]
_PAD = SIDE // 2
_LEAST_DISCS = 5
_FIRST_LOOK = 48  # cells; if none of them has a disc, as in most styles, the rest are passed over
_LEAST_LIKENESS = 0.55


def _clear_discs(grey: Pixels) -> Iterator[tuple[float, float, float]]:
    """The centre and radius of each disc that is off the middle, where an entry's loops are."""
    _, light = cv2.threshold(grey, 0, 1, cv2.THRESH_BINARY + cv2.THRESH_OTSU)
    for room in light, 1 - light:
        room = cv2.morphologyEx(room, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        for outline in cv2.findContours(room, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            hull = cv2.convexHull(outline)
            (x, y), radius = cv2.minEnclosingCircle(hull)
            round_enough = cv2.contourArea(hull) > 0.84 * np.pi * radius**2
            if round_enough and 0.17 < radius / SIDE < 0.33 and abs(x - y) > 0.2 * SIDE:
                yield x, y, radius


def discs_in(tiles: Pixels, where: Pixels, marked: Pixels) -> dict[tuple[int, int], list[Pixels]]:
    """Masks, by cell. Many discs run into a line, so the clear ones are a pattern for the rest."""
    greys = {(r, c): np.ascontiguousarray(tiles[r, c]) for r, c in np.argwhere(where & marked)}
    places = list(greys)
    first = places[:: 1 + len(places) // _FIRST_LOOK]
    if not any(any(_clear_discs(greys[place])) for place in first):
        return {}
    clear = [(place, *disc) for place, grey in greys.items() for disc in _clear_discs(grey)]
    if len(clear) < max(_LEAST_DISCS, where.sum() / 25):
        return {}
    radius = float(np.median([disc[3] for disc in clear]))
    reach = int(radius) + 4
    side = 2 * reach + 1
    crops = [cv2.getRectSubPix(greys[place], (side, side), (x, y)) for place, x, y, _ in clear]
    pattern = np.median(crops, axis=0).astype(np.uint8)
    away = np.hypot(*(np.mgrid[:side, :side] - reach))
    rim = (abs(away - radius) < 4.5).astype(np.uint8)
    found: dict[tuple[int, int], list[Pixels]] = {}
    for place, grey in greys.items():
        if np.ptp(grey[7:-7, 7:-7]) < np.ptp(pattern) / 2:
            continue
        padded = np.pad(grey, reach, "edge")
        likeness = np.nan_to_num(
            cv2.matchTemplate(padded, pattern, cv2.TM_CCOEFF_NORMED, None, rim), posinf=0
        )
        inside = np.maximum(abs(_X - _PAD), abs(_Y - _PAD)) < _PAD - radius + 5
        for half in _X - _Y > 0.2 * SIDE, _Y - _X > 0.2 * SIDE:
            y, x = divmod(int((likeness * half * inside).argmax()), SIDE)
            if likeness[y, x] > _LEAST_LIKENESS:
                found.setdefault(place, []).append(np.hypot(_X - x, _Y - y) < radius - 0.5)
    return found
