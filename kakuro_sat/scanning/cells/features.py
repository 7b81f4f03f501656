"""What each straightened cell looks like: its colour, its lines, and the words of ink in it.

Nothing here decides whether a cell is white. It only gathers the evidence, in arrays that go by row
and column. For a grey clue cell with 17 above its diagonal, `colour` is that grey, `diagonal` is
true, `sides` is 4, and `words` gives one word, which is not yet read. `lines.py` finds the lines,
and `words.py` the words.
"""

from functools import cached_property

import cv2
import numpy as np

from kakuro_sat.scanning.cells.discs import discs_in
from kakuro_sat.scanning.cells.emblems import emblems_in, paint_over
from kakuro_sat.scanning.cells.lines import Slopes, diagonals, hatched_halves, lines_above
from kakuro_sat.scanning.cells.marks import BELOW, RIGHT, marks_in
from kakuro_sat.scanning.cells.triangles import triangles_in
from kakuro_sat.scanning.cells.words import FAINTEST_INK, Word, in_disc, on_ground
from kakuro_sat.scanning.grid.lattice import SIDE, Lattice
from kakuro_sat.scanning.grid.places import Place
from kakuro_sat.scanning.grid.squares import grey_of
from kakuro_sat.scanning.pages import Pixels

_BLUR = 1.3  # in pixels: enough to run the dots of a halftone together
_COLOUR_PIXELS = slice(9, -9, 3)  # every third pixel, clear of the frame
_INSIDE_FRAME = slice(7, -7)
_FLARE = 25  # in levels: without it, the grain in a black cell would look like a change of colour
_SAME_COLOUR = 0.04  # about 10 levels on white, which is less than the palest block's tint
_SHADOW = 0.4  # uneven light changes the colour of white by less
_LEAST_CLUE_EDGE = 7  # cells, as a 4x4 has

# The circle that our own drawings put round a given is sought along rays from the cell's middle.
_RAYS = np.linspace(0, 2 * np.pi, 24)[:, None]
_CIRCLE_RADII = np.arange(0.36, 0.46, 0.01) * SIDE
_DARK = 2 / 3  # the circle has less than this share of the brightness of its cell

# Where the ornaments of a cell lie. These coordinates are in cells, from its middle.
_Y, _X = np.mgrid[:SIDE, :SIDE] / SIDE - 0.5
_CIRCLE = (np.hypot(_X, _Y) > 0.33) & (np.hypot(_X, _Y) < 0.49)
_CORNERS = (abs(_X) + abs(_Y) > 0.64) | (np.maximum(abs(_X), abs(_Y)) > 0.43)  # with the frame
_IN_CORNERS = np.array([7, SIDE - 8])  # pixels that a highlight's corners cover, and no frame does
_ABOVE_DIAGONAL = _X > _Y


def _tiled(picture: Pixels) -> Pixels:
    """By row, column, y, x and plane."""
    rows, cols = picture.shape[0] // SIDE, picture.shape[1] // SIDE
    return picture.reshape(rows, SIDE, cols, SIDE, -1).swapaxes(1, 2)


def _colours(tiles: Pixels) -> Pixels:
    """The logarithm of each cell's middling red, green and blue, so that shade only adds to it."""
    rows, cols, _, _, planes = tiles.shape
    inside = np.moveaxis(tiles[:, :, _COLOUR_PIXELS, _COLOUR_PIXELS], -1, 2).reshape(
        rows, cols, planes, -1
    )
    middling = np.sort(inside.astype(np.int32))[..., inside.shape[-1] // 2]
    return np.log(np.broadcast_to(middling, (rows, cols, 3)) + _FLARE)


class Cells:
    """The cells of one lattice. Each array goes by row and column.

    `is_square` marks the cells that were seen as squares, which black ones often are not. The
    diagonals of a grid all fall to the right, unless they are `rising`. `line_above` has one more
    row, and `line_on_left` one more column, for the far sides of the last cells. The `emblems`
    of highlights are painted over before anything else is looked at.

    In a style with `triangles`, a cell that has any counts as crossed, and its `words` are the sums
    of the runs that it starts.
    """

    def __init__(self, lattice: Lattice, pixels: Pixels) -> None:
        flat, self.in_picture = lattice.straightened(pixels)
        self._planes = _tiled(flat)
        self.emblems = emblems_in(_tiled(grey_of(flat))[..., 0])
        paint_over(self._planes, self.emblems)
        self._grey = _tiled(grey_of(flat))[..., 0]
        self._stretch = lattice.stretch
        self._words: dict[Place, list[Word]] = {}
        self.is_square = np.zeros_like(self.in_picture)
        cols, rows = lattice.squares.T
        self.is_square[rows, cols] = True

        smooth = cv2.GaussianBlur(flat, (0, 0), _BLUR)
        self.colour = _colours(_tiled(smooth))
        slopes = Slopes(
            across=_tiled(cv2.Sobel(smooth, cv2.CV_16S, 1, 0)),
            down=_tiled(cv2.Sobel(smooth, cv2.CV_16S, 0, 1)),
        )
        self._hatched_halves = hatched_halves(slopes)
        self.hatched: Pixels = self._hatched_halves.all(axis=2) & self.in_picture
        found = diagonals(slopes, self.in_picture & ~self.hatched, self.is_square)
        self.diagonal, self.rising = found.crossed, found.rising
        self.line_above = lines_above(slopes, found.faintest_line)
        self.line_on_left = lines_above(slopes.turned(), found.faintest_line).T
        usual = np.median(self.colour[self.is_square], axis=0)
        unusual = abs(self.colour - usual).max(axis=2)
        self._leave_out_empty_sheet(is_blank=(unusual < _SAME_COLOUR) & ~self._marked)
        could_be_clues = self._marked & ~(self.is_square & (unusual < _SHADOW))
        self.triangles = triangles_in(self.marks(could_be_clues), could_be_clues)
        if self.triangles:
            self.diagonal, self.rising = np.zeros_like(self.diagonal), False
            for words in self.triangles.values():
                for place in words:
                    self.diagonal[place] = True

    def _leave_out_empty_sheet(self, is_blank: Pixels) -> None:
        """Take the empty cells of a spreadsheet round a puzzle to be out of the picture.

        They look just like its white ones. But each line of a puzzle has a clue or a block, so two
        whole lines of empty squares are past its end.
        """
        empty = self.is_square & is_blank
        # The clue edge hangs together, and reaches the puzzle's last row and its last column.
        busy = (self.in_picture & ~is_blank).astype(np.uint8)
        count, _, boxes, _ = cv2.connectedComponentsWithStats(busy)
        if count < 2:  # label 0 is the ground, so there is nothing else
            return
        left, top, width, height, area = boxes[1 + boxes[1:, cv2.CC_STAT_AREA].argmax()]
        if area < _LEAST_CLUE_EDGE:
            return
        bottom, right = top + height, left + width
        for next_two, beyond in (
            (empty[bottom : bottom + 2, left:right], np.s_[bottom:, :]),
            (empty[top:bottom, right : right + 2].T, np.s_[:, right:]),
            (empty[max(0, top - 2) : top, left:right], np.s_[:top, :]),
            (empty[top:bottom, max(0, left - 2) : left].T, np.s_[:, :left]),
        ):
            if len(next_two) == 2 and next_two.all():
                self.in_picture[beyond] = self.is_square[beyond] = False

    def marks(self, where: Pixels) -> Pixels:
        """Find the ink of some cells that is no line and no ground, by row, column, y and x."""
        found = np.zeros(self._grey.shape, np.uint8)
        found[where] = marks_in(self._grey[where])
        return found

    @cached_property
    def sides(self) -> Pixels:
        """How many of its four sides each cell has. The edge of the picture counts."""
        inside = np.pad(self.in_picture, 1, "edge")
        above = self.line_above | (inside[:-1, 1:-1] != inside[1:, 1:-1])
        left = self.line_on_left | (inside[1:-1, :-1] != inside[1:-1, 1:])
        count = np.count_nonzero([above[:-1], above[1:], left[:, :-1], left[:, 1:]], axis=0)
        return np.where(self.in_picture, count, 0)

    @cached_property
    def _discs(self) -> dict[Place, list[Pixels]]:
        where = self.in_picture & (self.diagonal | (self.sides >= 2))
        return discs_in(self._grey, where, self._marked)

    @cached_property
    def _marked(self) -> Pixels:
        """Whether each cell has anything but one even colour inside its frame."""
        inside = self._planes[:, :, _INSIDE_FRAME, _INSIDE_FRAME]
        # One axis at a time is much the faster.
        spread = inside.max(axis=2).max(axis=2) - inside.min(axis=2).min(axis=2)
        return np.asarray((spread.max(axis=2) > FAINTEST_INK) & self.in_picture)

    def is_circled(self, row: int, col: int) -> bool:
        """Whether every ray from the cell's middle meets ink where a given's circle would be."""
        y = (SIDE / 2 + _CIRCLE_RADII * np.sin(_RAYS)).astype(int)
        x = (SIDE / 2 + _CIRCLE_RADII * np.cos(_RAYS)).astype(int)
        return bool(self._is_dark(row, col, y, x).any(axis=1).all())

    def _is_dark(self, row: int, col: int, y: Pixels, x: Pixels) -> Pixels:
        """Whether each of these pixels of a cell is much darker than its ground."""
        ground = np.exp(self.colour[row, col]).mean() - _FLARE
        return np.asarray(self._planes[row, col, y, x].mean(axis=-1) < _DARK * ground)

    def ornaments(self, row: int, col: int) -> Pixels:
        """Where a cell has ink that is no writing.

        That is a half that is hatched or holds a disc, the circle of a given, and the corners of a
        highlight, which in a small or blurred cell may be missed, or not wholly painted over.
        """
        above, below = self._hatched_halves[row, col]
        found = np.where(_ABOVE_DIAGONAL, above, below)
        for disc in self._discs.get((row, col), ()):
            is_above = _ABOVE_DIAGONAL[disc].mean() > 1 / 2
            found |= disc | (is_above == _ABOVE_DIAGONAL)
        if self.is_circled(row, col):
            found |= _CIRCLE
        is_highlighted = (row, col, "cell") in [emblem[:3] for emblem in self.emblems]
        if is_highlighted or self._is_dark(row, col, _IN_CORNERS[:, None], _IN_CORNERS).all():
            found |= _CORNERS
        return np.asarray(found)

    def words(self, row: int, col: int) -> list[Word]:
        """The largest first."""
        if (row, col) not in self._words:
            is_written = self._marked[row, col] and self.in_picture[row, col]
            found = self._find_words(row, col) if is_written else []
            self._words[row, col] = [word._replace(stretch=self._stretch) for word in found]
        return self._words[row, col]

    def _find_words(self, row: int, col: int) -> list[Word]:
        tile, diagonal = self._planes[row, col], self.diagonal[row, col]
        if self.triangles and diagonal:
            starts = (self.triangles[step].get((row, col)) for step in (RIGHT, BELOW))
            return [word for word in starts if word]
        found = [word for disc in self._discs.get((row, col), ()) for word in in_disc(tile, disc)]
        # In a style with discs, a crossed cell has no sum but those on its discs.
        if found or (diagonal and self._discs):
            return found
        hatched_above, hatched_below = self._hatched_halves[row, col]
        for word in on_ground(tile, diagonal, self.rising):
            is_hatching = hatched_above if word.is_above_diagonal else hatched_below
            if not is_hatching:
                found.append(word)
        return found
