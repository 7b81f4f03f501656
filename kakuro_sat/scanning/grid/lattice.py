"""Find the grids in a picture: squares of one size that stand in rows and columns.

A lattice grows from one square, the seed, whose neighbours show how far a step across and a step
down are. That is a first map from columns and rows to the picture. Each square that stands where
the map expects one joins, the map is fitted again, and so on outwards until no more join. Since the
map is a perspective, the cells may shrink towards the far side of a photo.

Say that the seed is at (100, 100), with neighbours at (140, 100) and (100, 140). A square at
(181, 139) then maps to column 2.03 and row 0.98, so it joins as column 2 of row 1. One at
(160, 100) maps to column 1.5, which is no cell's place, so it stays out.

Points and cells are given across first: x and y, or column and row. A map is a 3 by 3 matrix.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from kakuro_sat.scanning.grid.places import Box
from kakuro_sat.scanning.grid.squares import MOST_STRETCH, Squares, grey_of, planes_of, squares_in
from kakuro_sat.scanning.pages import Pixels

SIDE = 80  # of a straightened cell, in pixels
MARGIN = 2  # cells kept round the squares, since black cells are often not seen as squares

_LEAST_SQUARES = 4
_MOST_CELLS = 10_000  # in one lattice, and in all that one picture gives
_DARK = 110  # a grey level: blocks under it hide their own black lines
_MOSTLY = 2 / 3  # of a block is dark; a gap with the next grid's edge in it can be half so
_LEAST_STRETCH = 0.45  # a square seen from 63 degrees to one side is this narrow
_ALIKE = 0.62, 1.6  # a square's size against the seed's; ink at its edge makes it look smaller
_FAR_ALIKE = 0.3, 3.3  # the same in pixels, which a steep angle changes by up to twice more
_NEXT = 0.95, 1.9  # how many of its own widths away a square's neighbour is, past the line
_ASTRAY = 0.2  # in cells: how far a square may be from its place
_SLANT = 0.1  # a scan's cells are square-cornered and of one size to within this share
_GROWTH = 2.5  # in cells: how far past a lattice's edge a square is sought
_LEAST_FOR_PERSPECTIVE, _LEAST_SPAN = 12, 3  # squares, and cells from the first to the last
_KEY_STRIDE = 1e6  # more than any lattice's rows

# Bending a perspective to the paper.
_PULL_RANGE = 3  # in cells, squared: this far off, a square's pull has fallen to 1/e
_STIFFNESS = 0.3  # the pull of the plain perspective, beside 1 for a square at the very place

# Straightening. The pitch is the distance from one cell to the next in the picture, in pixels.
_CROPPED = 5  # a cell counts if its centre is past the top or left by less than the pitch over this
_BLURRED_PITCH = 1.5 * SIDE  # past this, thin lines would fall between the samples
_SAMPLES_A_BLUR = 2.5  # the blur's radius is the distance between samples over this
_CUBIC_PITCH = 0.75 * SIDE  # only cells that are enlarged from under this gain by the slower way

# The search counts the squares that it looks at. Each pass costs as much as 2,000 more, and the
# whole allowance is about half a second. A page of twelve grids uses a tenth of it.
_MOST_LOOKS, _LOOKS_A_PASS = 5_000_000, 2000
_LIGHT_PASSES = 8  # so many searches for a seed's neighbours cost as much as one pass

# A table or graph paper has no blocks. To find that out at full size takes seconds for a large
# lattice, so it first gets a glance. A small puzzle in a screenful of spreadsheet has 2% of blocks.
_LARGE = 600  # cells
_GLANCED_CELLS = 1000
_LEAST_BLOCKS = 0.012  # of those cells
_FAINTEST_SHADE, _FAINTEST_DIAGONAL = 8, 20  # in grey levels
# Where the glance falls, in cells from a cell's centre: on five short cuts through its diagonal,
# of which a number does not reach the outer two, and on 36 points that are spread over it.
_CUT_ALONG, _CUT_ASIDE = np.mgrid[-0.3:0.3:5j, -0.08:0.08:11j]
_SPREAD_X, _SPREAD_Y = np.mgrid[-0.35:0.35:6j, -0.35:0.35:6j].reshape(2, -1)


class Lattice(NamedTuple):
    """`squares` are the (column, row) of the squares that were seen, and `centres` their places."""

    squares: Pixels
    centres: Pixels

    @property
    def size(self) -> tuple[int, int]:
        """Its rows and its columns, with the margin."""
        cols, rows = self.squares.max(axis=0) + 1 + MARGIN
        return int(rows), int(cols)

    @property
    def box(self) -> Box:
        """The box round its squares."""
        rows, cols = self.size
        return Box(MARGIN, rows - 1 - MARGIN, MARGIN, cols - 1 - MARGIN)

    def upright(self, turns: int) -> Lattice:
        """Renumber the squares of a grid that lies so many quarter turns clockwise from upright."""
        squares = self.squares
        for _ in range(turns):
            cols, rows = squares.T
            squares = np.column_stack([rows, cols.min() + cols.max() - cols])
        return self._replace(squares=squares)

    @property
    def stretch(self) -> float:
        """How many times as wide as high its cells are on the paper.

        A camera at an angle squeezes the writing with the cells, so those are taken to be square.
        """
        matrix = _perspective(self.squares, self.centres)
        middle = self.squares.mean(axis=0)
        here, right, below = _apply(matrix, middle + np.array([(0, 0), (1, 0), (0, 1)]))
        width, height = np.linalg.norm(right - here), np.linalg.norm(below - here)
        lean = abs((right - here) @ (below - here)) / (width * height)
        # The last row of a perspective gives each square's distance from the camera, to a scale.
        depths = abs(self.squares @ matrix[2, :2] + matrix[2, 2])
        is_slanted = lean > _SLANT or depths.max() > (1 + _SLANT) * depths.min()
        if is_slanted and width < height / _LEAST_STRETCH:  # no camera makes them wider than that
            return 1.0
        return float(width / height)

    def to_picture(self, points: Pixels) -> Pixels:
        """A perspective, bent by what it leaves unexplained, since paper is seldom flat."""
        matrix = _perspective(self.squares, self.centres)
        misses = self.centres - _apply(matrix, self.squares)
        # Each square pulls what is within about two cells of it. Far from all, nothing is bent.
        rows, cols = self.size
        pulls = np.zeros((rows, cols, 3))  # a square's miss in x and in y, and a weight of 1
        pulls[self.squares[:, 1], self.squares[:, 0]] = np.insert(misses, 2, 1, axis=1)
        across = np.exp(-((points[:, :1] - np.arange(cols)) ** 2) / _PULL_RANGE)
        down = np.exp(-((points[:, 1:] - np.arange(rows)) ** 2) / _PULL_RANGE)
        by_column = (down @ pulls.reshape(rows, -1)).reshape(-1, cols, 3)
        pulled = np.einsum("pc,pck->pk", across, by_column)
        weighted_misses, weights = pulled[:, :2], pulled[:, 2:]
        return np.asarray(_apply(matrix, points) + weighted_misses / (weights + _STIFFNESS))

    def to_cells(self, points: Pixels) -> Pixels:
        """Convert points to cells, from the top left corner of the straightened picture."""
        from_first_centre = _apply(np.linalg.inv(_perspective(self.squares, self.centres)), points)
        return from_first_centre + 0.5

    def straightened(self, pixels: Pixels) -> tuple[Pixels, Pixels]:
        """The picture of the cells, and for each cell's centre whether it is in the picture.

        The picture of the cells has one plane if they are grey.
        """
        rows, cols = self.size
        # The centres are mapped, with a ring of cells more, and the pixels are interpolated.
        grid = np.mgrid[-1 : rows + 1, -1 : cols + 1][::-1].reshape(2, -1).T
        centres = self.to_picture(grid).reshape(rows + 2, cols + 2, 2).astype(np.float32)
        middle = centres[rows // 2, cols // 2 :]
        pitch = float(np.linalg.norm(middle[1] - middle[0]))
        inner, size = centres[1:-1, 1:-1], np.array(pixels.shape[1::-1])
        in_picture = ((inner >= -pitch / _CROPPED) & (inner < size)).all(axis=2)

        left, top = np.clip(centres.min(axis=(0, 1)), 0, size - 1).astype(int)
        right, bottom = np.clip(centres.max(axis=(0, 1)), 0, size - 1).astype(int)
        part = planes_of(pixels[top : bottom + 1, left : right + 1])
        if pitch > _BLURRED_PITCH:
            part = cv2.GaussianBlur(part, (0, 0), pitch / SIDE / _SAMPLES_A_BLUR)
        centres -= np.array([left, top], np.float32)
        x, y = (
            cv2.resize(plane, None, fx=SIDE, fy=SIDE)[SIDE:-SIDE, SIDE:-SIDE]
            for plane in cv2.split(centres)
        )
        how = cv2.INTER_CUBIC if pitch < _CUBIC_PITCH else cv2.INTER_LINEAR
        return cv2.remap(part, x, y, how, None, cv2.BORDER_REPLICATE), np.asarray(in_picture)


def _apply(matrix: Pixels, points: Pixels) -> Pixels:
    moved = points @ matrix[:, :2].T + matrix[:, 2]
    return np.asarray(moved[:, :2] / moved[:, 2:])


def _perspective(squares: Pixels, centres: Pixels) -> Pixels:
    """Fit a perspective to the squares. A few cannot show one, and get an affine map."""
    if len(squares) >= _LEAST_FOR_PERSPECTIVE and np.ptp(squares, axis=0).min() >= _LEAST_SPAN:
        matrix, _ = cv2.findHomography(squares.astype(np.float32), centres.astype(np.float32))
        if matrix is not None:
            return np.asarray(matrix)
    affine = np.linalg.lstsq(np.column_stack([squares, np.ones(len(squares))]), centres, rcond=None)
    return np.vstack([affine[0].T, [0, 0, 1]])


def _within(ratios: Pixels, bounds: tuple[float, float]) -> Pixels:
    """For each pair, whether both of its numbers lie between the bounds."""
    inside = (ratios > bounds[0]) & (ratios < bounds[1])
    return np.asarray(inside[:, 0] & inside[:, 1])


def _keys(cells: Pixels) -> Pixels:
    """One number for each column and row, so that they can be compared as sets."""
    return np.asarray(cells[:, 0] * _KEY_STRIDE + cells[:, 1])


class _Search:
    """Grows lattices from one picture's squares, until its allowance is spent."""

    def __init__(self, squares: Squares, grey: Pixels) -> None:
        self._centres, self._sides = squares
        self._sizes = np.linalg.norm(squares.sides, axis=2)
        self._grey = grey
        self._free = np.ones(len(squares.centres), bool)
        self._looks = 0

    def lattices(self) -> list[Lattice]:
        found = []
        for seed in range(len(self._free)):
            if self._looks > _MOST_LOOKS:
                break
            if not self._free[seed]:
                continue
            matrix = self._first_map(seed)
            if matrix is None:
                continue
            lattice = self._grown(seed, matrix)
            if lattice is not None:
                found.append(lattice)
        return found

    def _first_map(self, seed: int) -> Pixels | None:
        """Fit a map from columns and rows to the picture, if the seed has a neighbour each way."""
        self._looks += (_LOOKS_A_PASS + len(self._free)) // _LIGHT_PASSES
        x, y = self._centres[seed]
        reach = _NEXT[1] * self._sizes[seed].sum()
        close = np.flatnonzero(abs(self._centres[:, 0] - x) < reach)
        close = close[abs(self._centres[close, 1] - y) < reach]
        close = close[_within(self._sizes[close] / self._sizes[seed], _ALIKE)]
        away = self._centres[close] - (x, y)
        offsets = away @ np.linalg.inv(self._sides[seed])  # in the seed's widths and heights
        steps = []
        for axis in 0, 1:
            along, aside = abs(offsets[:, axis]), abs(offsets[:, 1 - axis])
            beside = np.flatnonzero((along > _NEXT[0]) & (along < _NEXT[1]) & (aside < _ASTRAY))
            if len(beside) == 0:
                return None
            # One that is much farther off than the nearest is in the next grid.
            beside = beside[along[beside] < (1 + _ASTRAY) * along[beside].min()]
            # A neighbour to the left, or above, gives the same step once it is turned round.
            steps.append(away[beside[0]] * np.sign(offsets[beside[0], axis]))
        if not _LEAST_STRETCH < np.linalg.norm(steps[0]) / np.linalg.norm(steps[1]) < MOST_STRETCH:
            return None
        return np.vstack([np.column_stack([*steps, (x, y)]), [0, 0, 1]])

    def _is_dark(self, point: Pixels, width: float) -> bool:
        """Whether most of the middle of a cell at this point is dark."""
        x, y = map(int, point)
        reach = max(1, int(width / 3))
        patch = self._grey[max(0, y - reach) : y + reach, max(0, x - reach) : x + reach]
        return bool(np.count_nonzero(patch < _DARK) > _MOSTLY * patch.size)

    def _in_cells(self, inverse: Pixels, some: Pixels) -> Pixels:
        """The width and the height of these squares, as shares of a cell where they stand."""
        centres, sides = self._centres[some], self._sides[some]
        here = _apply(inverse, centres)
        width = _apply(inverse, centres + sides[:, 0])[:, 0] - here[:, 0]
        height = _apply(inverse, centres + sides[:, 1])[:, 1] - here[:, 1]
        return np.column_stack([width, height])

    def _grown(self, seed: int, matrix: Pixels) -> Lattice | None:
        """The lattice that a square belongs to. Its squares are then no longer free to be seeds."""
        alike = np.flatnonzero(_within(self._sizes / self._sizes[seed], _FAR_ALIKE))
        cells, members = np.zeros((1, 2), int), np.array([seed])
        while True:
            self._looks += _LOOKS_A_PASS + len(alike)
            low, high = cells.min(axis=0), cells.max(axis=0)
            if np.prod(high - low) > _MOST_CELLS:
                self._free[alike] = False  # or the rest of it would come back in pieces
                return None
            near, places = self._near(alike, seed, matrix, low, high)
            nearest = np.rint(places).astype(int)
            is_taken = np.isin(_keys(nearest), _keys(cells))
            is_in_place = _within(places - nearest, (-_ASTRAY, _ASTRAY))
            new = np.flatnonzero(is_in_place & ~is_taken)
            # Several masks may show one cell. The first of its squares is the squarest.
            _, firsts = np.unique(_keys(nearest[new]), return_index=True)
            new = new[firsts]
            new = new[self._adjoin(nearest[new], seed, matrix, low, high)]
            if len(new) == 0:
                break
            cells = np.vstack([cells, nearest[new]])
            members = np.append(members, near[new])
            if not _in_one_line(cells):
                matrix = _perspective(cells, self._centres[members])
        if len(cells) < _LEAST_SQUARES or _in_one_line(cells):
            return None
        self._free[near[is_taken]] = False
        return Lattice(cells - low + MARGIN, self._centres[members])

    def _near(
        self, squares: Pixels, seed: int, matrix: Pixels, low: Pixels, high: Pixels
    ) -> tuple[Pixels, Pixels]:
        """Those of the seed's size in or near the cells from `low` to `high`, and their places."""
        inverse = np.linalg.pinv(matrix)
        places = _apply(inverse, self._centres[squares])
        is_near = _within((places - low + _GROWTH) / (high - low + 2 * _GROWTH), (0, 1))
        squares, places = squares[is_near], places[is_near]
        sizes = self._in_cells(inverse, np.append(squares, seed))
        is_alike = _within(sizes[:-1] / sizes[-1], _ALIKE)
        return squares[is_alike], places[is_alike]

    def _adjoin(self, new: Pixels, seed: int, matrix: Pixels, low: Pixels, high: Pixels) -> Pixels:
        """Whether each new cell belongs with those from `low` to `high`.

        Two cells on from the last is another grid, unless a black cell lies between.
        """
        between = np.clip(new, low - 1, high + 1)
        adjoins = (between == new).all(axis=1)
        points = _apply(matrix, between[~adjoins])
        adjoins[~adjoins] = [self._is_dark(point, self._sizes[seed, 0]) for point in points]
        return np.asarray(adjoins)


def _in_one_line(cells: Pixels) -> bool:
    """Whether cells lie in one line, and so cannot fix a map. The first is the seed, at 0, 0."""
    return bool(np.linalg.matrix_rank(cells) < 2)


def _has_blocks(lattice: Lattice, grey: Pixels) -> bool:
    """Whether some cells are crossed, or differ in shade from those beside and below them."""
    low, high = lattice.squares.min(axis=0), lattice.squares.max(axis=0)
    if (high - low).min() < 2:
        return False
    # The first row and column are left out, since a table's headings are shaded.
    cells = np.random.default_rng(0).integers(low + 1, high, (_GLANCED_CELLS, 2))
    centres = lattice.to_picture(cells)
    axes = np.stack([lattice.to_picture(cells + step) - centres for step in np.eye(2)], axis=1)

    def levels(across: Pixels, down: Pixels) -> Pixels:
        """For each cell, the grey at these distances from its centre."""
        points = centres[:, None] + np.column_stack([across.ravel(), down.ravel()]) @ axes
        x, y = np.rint(points).astype(int).transpose(2, 0, 1)
        found = grey[y.clip(0, grey.shape[0] - 1), x.clip(0, grey.shape[1] - 1)]
        return np.asarray(found.reshape(len(cells), *across.shape))

    def are_enough(blocks: Pixels) -> bool:
        return bool(np.count_nonzero(blocks) / len(cells) > _LEAST_BLOCKS)

    for way in 1, -1:  # a falling diagonal, and a rising one
        cuts = levels(way * (_CUT_ALONG + _CUT_ASIDE), _CUT_ALONG - _CUT_ASIDE)
        meets_ink = np.ptp(cuts, axis=2) > _FAINTEST_DIAGONAL
        if are_enough(meets_ink.all(axis=1)):
            return True
    own = np.median(levels(_SPREAD_X, _SPREAD_Y), axis=1)
    beside = np.median(levels(_SPREAD_X + 1, _SPREAD_Y), axis=1)
    below = np.median(levels(_SPREAD_X, _SPREAD_Y + 1), axis=1)
    # Both are needed, since the rows of a table may be striped.
    return all(are_enough(abs(own - other) > _FAINTEST_SHADE) for other in (beside, below))


def lattices(pixels: Pixels) -> list[Lattice]:
    """The fullest first. They may overlap, and need not be puzzles."""
    planes = planes_of(pixels)
    grey = grey_of(planes)
    found = _Search(squares_in(planes), grey).lattices()
    kept, room = [], _MOST_CELLS
    for lattice in sorted(found, key=lambda lattice: -len(lattice.squares)):
        rows, cols = lattice.size
        if rows * cols > room or (rows * cols > _LARGE and not _has_blocks(lattice, grey)):
            continue
        kept.append(lattice)
        room -= rows * cols
    return kept
