"""Find the grids in a picture: squares of one size that stand in rows and columns."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np

from kakuro_sat.scanning.pages import Pixels

SIDE = 80  # of a straightened cell, in pixels
MARGIN = 2  # cells kept round the squares, since black cells are often not seen as squares
_WORKING_SIDE = 1400
_LEAST_SQUARES = 4
_MOST_CELLS = 10_000
_MOST_STRETCH = 3.5  # a spreadsheet's cells are about this wide
_DARK = 110


class Lattice(NamedTuple):
    """`squares` are the (column, row) of the squares that were seen, and `centres` their places."""

    squares: Pixels
    centres: Pixels

    @property
    def size(self) -> tuple[int, int]:
        cols, rows = self.squares.max(axis=0) + 1 + MARGIN
        return int(rows), int(cols)

    @property
    def stretch(self) -> float:
        """How many times as wide as high its cells are."""
        here, right, below = self.to_picture(self.squares.mean(axis=0) + np.eye(3, 2, -1))
        return float(np.linalg.norm(right - here) / np.linalg.norm(below - here))

    def to_picture(self, points: Pixels) -> Pixels:
        """A perspective, bent by what it leaves unexplained, since paper is seldom flat."""
        matrix = _perspective(self.squares, self.centres)
        misses = self.centres - _apply(matrix, self.squares)
        near = np.exp(-((points[:, None] - self.squares) ** 2).sum(axis=2) / 3)
        bend: Pixels = near @ misses / (near.sum(axis=1, keepdims=True) + 0.3)
        return _apply(matrix, points) + bend

    def to_cells(self, points: Pixels) -> Pixels:
        """In cells, from the top left corner of the straightened picture."""
        return _apply(np.linalg.inv(_perspective(self.squares, self.centres)), points) + 0.5

    def straightened(self, pixels: Pixels) -> tuple[Pixels, Pixels]:
        """The picture of the cells, and for each cell's centre whether it is in the picture."""
        rows, cols = self.size
        grid = np.mgrid[-1 : rows + 1, -1 : cols + 1][::-1].reshape(2, -1).T
        centres = self.to_picture(grid).reshape(rows + 2, cols + 2, 2).astype(np.float32)
        pitch = float(np.linalg.norm(centres[1, 2] - centres[1, 1]))
        if pitch > 1.5 * SIDE:
            pixels = cv2.GaussianBlur(pixels, (0, 0), pitch / SIDE / 2.5)
        places = cv2.resize(centres, None, fx=SIDE, fy=SIDE)[SIDE:-SIDE, SIDE:-SIDE]
        flat = cv2.remap(
            pixels, places[..., 0], places[..., 1], cv2.INTER_CUBIC, None, cv2.BORDER_REPLICATE
        )
        inner = centres[1:-1, 1:-1]
        return flat, np.asarray(((inner >= -pitch / 5) & (inner < pixels.shape[1::-1])).all(axis=2))


def _apply(matrix: Pixels, points: Pixels) -> Pixels:
    moved = np.column_stack([points, np.ones(len(points))]) @ matrix.T
    return np.asarray(moved[:, :2] / moved[:, 2:])


def _perspective(squares: Pixels, centres: Pixels) -> Pixels:
    """Few squares cannot show a perspective, and get an affine map."""
    if len(squares) >= 12 and np.ptp(squares, axis=0).min() >= 3:
        matrix, _ = cv2.findHomography(squares.astype(np.float32), centres.astype(np.float32))
        if matrix is not None:
            return np.asarray(matrix)
    affine = np.linalg.lstsq(np.column_stack([squares, np.ones(len(squares))]), centres, rcond=None)
    return np.vstack([affine[0].T, [0, 0, 1]])


def _rooms(pixels: Pixels) -> Iterator[Pixels]:
    """Masks of what lies between the lines. No one of them suits every style and every camera."""
    square = np.ones((3, 3), np.uint8)
    for blur, steps in (0.8, (7, 30)), (1.2, (3,)), (2.0, (5,)):
        change = cv2.morphologyEx(
            cv2.GaussianBlur(pixels, (0, 0), blur), cv2.MORPH_GRADIENT, square
        )
        red, green, blue = cv2.split(change)
        yield from ((cv2.max(cv2.max(red, green), blue) < step).astype(np.uint8) for step in steps)
    grey = cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (0, 0), 1.2)
    for block in 21, 61:
        light = cv2.adaptiveThreshold(
            grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY, block, 3
        )
        yield cv2.erode(light, square)
    dark = cv2.adaptiveThreshold(grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, 21, -2)
    yield cv2.erode(dark, square)


def _squares(pixels: Pixels) -> Pixels:
    """Rows of x, y, width, height and tilt, the squarest first."""
    longest = max(pixels.shape[:2])
    scale = min(3.0, max(_WORKING_SIDE / longest, min(1.0, 2000 / longest)))
    how = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    size = [max(1, round(side * scale)) for side in pixels.shape[1::-1]]
    found = []
    for room in _rooms(cv2.resize(pixels, size, interpolation=how)):
        outlines, nesting = cv2.findContours(room, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        for at, outline in enumerate(outlines):
            if nesting[0, at, 3] >= 0 or (area := cv2.contourArea(outline)) < 64:
                continue
            hull = cv2.convexHull(outline)
            _, (width, height), degrees = cv2.minAreaRect(hull)
            moments = cv2.moments(hull)
            fullness = moments["m00"] / (width * height)
            if (
                fullness > 0.83
                and area > 0.55 * moments["m00"]
                and 1 / _MOST_STRETCH < width / height < _MOST_STRETCH
            ):
                turns = round(degrees / 90)
                width, height = (height, width) if turns % 2 else (width, height)
                x, y = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
                found.append(
                    (-fullness, x + 0.5, y + 0.5, width, height, np.radians(degrees - 90 * turns))
                )
    table = np.array(sorted(found)).reshape(-1, 6)[:, 1:]
    table[:, :4] /= scale
    table[:, :2] -= 0.5
    return table


def _grown(seed: int, squares: Pixels, grey: Pixels) -> tuple[Lattice, Pixels] | None:
    """The lattice that a square belongs to, and which squares are in it."""
    x, y, width, height, tilt = squares[seed]
    ratios = squares[:, 2:4] / (width, height)
    alike = np.flatnonzero(((ratios > 0.62) & (ratios < 1.6)).all(axis=1))
    centres = squares[alike, :2]
    axes = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
    offsets = (centres - (x, y)) @ axes.T / (width, height)
    steps = []
    for axis in 0, 1:
        along, aside = abs(offsets[:, axis]), abs(offsets[:, 1 - axis])
        beside = np.flatnonzero((along > 0.95) & (along < 1.9) & (aside < 0.2))
        if not len(beside):
            return None
        steps.append((centres[beside[0]] - (x, y)) * np.sign(offsets[beside[0], axis]))
    if not 0.55 < np.linalg.norm(steps[0]) / np.linalg.norm(steps[1]) < _MOST_STRETCH:
        return None
    matrix = np.vstack([np.column_stack([*steps, (x, y)]), [0, 0, 1]])
    members = {(0, 0): int(np.searchsorted(alike, seed))}

    def is_dark(col: float, row: float) -> bool:
        ((x, y),) = _apply(matrix, np.array([[col, row]]))
        reach = max(1, int(width / 3))
        patch = grey[
            max(0, int(y) - reach) : int(y) + reach, max(0, int(x) - reach) : int(x) + reach
        ]
        return bool(patch.size and np.median(patch) < _DARK)

    while True:
        places = _apply(np.linalg.pinv(matrix), centres)
        nearest, known = np.rint(places), dict(members)
        low, high = np.min(list(known), axis=0), np.max(list(known), axis=0)
        near = (abs(places - nearest) < 0.2) & (nearest >= low - 2) & (nearest <= high + 2)
        for at in np.flatnonzero(near.all(axis=1)):
            col, row = map(int, nearest[at])
            if (col, row) in members:
                continue
            # Two cells on from the last is another grid, unless a black cell lies between.
            inner = np.clip((col, row), low - 1, high + 1)
            if tuple(inner) == (col, row) or is_dark(*inner):
                members[col, row] = int(at)
        if len(members) == len(known):
            break
        cells = np.array(list(members))
        if np.linalg.matrix_rank(cells) == 2:
            matrix = _perspective(cells, centres[list(members.values())])
    cells = np.array(list(members))
    if len(cells) < _LEAST_SQUARES or np.linalg.matrix_rank(cells) < 2:
        return None
    inside = np.isin(np.rint(places) @ (1, 1j), cells @ (1, 1j))
    lattice = Lattice(cells - cells.min(axis=0) + MARGIN, centres[list(members.values())])
    return lattice, alike[inside]


def lattices(pixels: Pixels) -> list[Lattice]:
    """The fullest first. They may overlap, and need not be puzzles."""
    squares = _squares(pixels)
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    free = np.ones(len(squares), bool)
    found = []
    for seed in range(len(squares)):
        if free[seed] and (grown := _grown(seed, squares, grey)):
            free[grown[1]] = False
            found.append(grown[0])
    found = [lattice for lattice in found if np.prod(lattice.size) <= _MOST_CELLS]
    return sorted(found, key=lambda lattice: -len(lattice.squares))
