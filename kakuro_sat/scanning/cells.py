"""What each straightened cell looks like: its colour, its lines, and the words of ink in it."""

from __future__ import annotations

from functools import cached_property, reduce

import cv2
import numpy as np

from kakuro_sat.scanning.discs import discs_in
from kakuro_sat.scanning.ink import FAINTEST_INK, Word, in_disc, on_ground
from kakuro_sat.scanning.lattice import SIDE, Lattice
from kakuro_sat.scanning.pages import Pixels
from kakuro_sat.scanning.squares import grey_of

_REACH = 11  # in pixels: a line is sought this far to each side of its place, and not at its ends
_ALONG = np.arange(_REACH, SIDE - _REACH, 2)
_ASIDE = np.arange(-13, 14)[:, None]  # from a diagonal, in half steps
_DIAGONAL_Y, _DIAGONAL_X = _ALONG - _ASIDE // 2, _ALONG + (_ASIDE + 1) // 2
_FAINTEST_LINE = 0.5  # in levels a pixel
_SOBEL_GAIN = 8  # what Sobel's filter gives for a slope of one level a pixel
_DIAGONAL_GAIN = 11.3  # and the sum of both of its directions, for that slope across a diagonal
# Every third pixel of the half above the diagonal, clear of it and of the frame.
_HALF_Y, _HALF_X = 10 + 3 * np.array(np.triu_indices(20, 4))
_LEAST_SLANT, _LEAST_EDGED = 0.8, 0.5  # hatching has about 0.95 and 0.7, and a 7 has 0.5 and 0.3
_SAME_COLOUR = 0.04  # about 10 levels on white, which is less than the palest block's tint
_LEAST_CLUE_EDGE = 7  # cells, as a 4x4 has
_ENOUGH_CELLS = 100  # to tell what kind of writing a grid has
_RULE_SHARE, _DIAGONAL_SHARE = 0.75, 0.78  # of a line must show; a tall digit covers less


def _straightness(normal: Pixels, tangent: Pixels, share: float) -> Pixels:
    """The strength of an edge that runs along this share of a strip, as writing never does.

    The slopes' last axes go across the strip, along it, and through the colours.
    """
    best, crooked = [], abs(tangent)
    for slope in normal, -normal:
        clean = reduce(np.maximum, np.moveaxis(slope - crooked, -1, 0))
        # A line may wander by a pixel.
        loose = np.maximum(np.maximum(clean[..., :-2, :], clean[..., 2:, :]), clean[..., 1:-1, :])
        weak = int((1 - share) * len(_ALONG))
        # NumPy sorts wide integers several times as fast as narrow ones.
        best.append(np.sort(loose.astype(np.int32, order="C"))[..., weak].max(axis=-1))
    return np.asarray(np.maximum(*best))


def _lines_above(normal: Pixels, tangent: Pixels, faintest: float) -> Pixels:
    along = slice(_REACH, SIDE - _REACH, 2)
    normal, tangent = (
        np.concatenate([slope[:-1, :, -_REACH:, along], slope[1:, :, :_REACH, along]], axis=2)
        for slope in (normal, tangent)
    )
    strength = _straightness(normal, tangent, _RULE_SHARE) / _SOBEL_GAIN
    return np.pad(strength > faintest, ((1, 1), (0, 0)))


def _hatching(dx: Pixels, dy: Pixels) -> Pixels:
    """For each cell, whether the half above its falling diagonal is hatched, and the half below.

    Hatching has edges nearly everywhere, and they all slant one way. Writing has neither.
    """
    halves = []
    for y, x in (_HALF_Y, _HALF_X), (_HALF_X, _HALF_Y):
        across, down = (slope[:, :, y, x, 0].astype(np.float32) / _SOBEL_GAIN for slope in (dx, dy))
        energy = across**2 + down**2
        slant = abs((2 * across * down).sum(axis=2)) / (energy.sum(axis=2) + 1)
        edged = (energy > np.maximum(1, energy.mean(axis=2, keepdims=True) / 5)).mean(axis=2)
        halves.append((slant > _LEAST_SLANT) & (edged > _LEAST_EDGED))
    return np.stack(halves, axis=2)


def _tiled(picture: Pixels) -> Pixels:
    """By row, column, y, x and plane."""
    rows, cols = picture.shape[0] // SIDE, picture.shape[1] // SIDE
    return picture.reshape(rows, SIDE, cols, SIDE, -1).swapaxes(1, 2)


def _colours(tiles: Pixels) -> Pixels:
    """The logarithm of each cell's middling red, green and blue, so that shade only adds to it."""
    rows, cols, _, _, planes = tiles.shape
    inside = np.moveaxis(tiles[:, :, 9:-9:3, 9:-9:3], -1, 2).reshape(rows, cols, planes, -1)
    middling = np.sort(inside.astype(np.int32))[..., inside.shape[-1] // 2]
    flare = (
        25  # in levels: without it, the grain in a black cell would look like a change of colour
    )
    return np.log(np.broadcast_to(middling, (rows, cols, 3)) + flare)


class Cells:
    """Arrays here are by row and column."""

    def __init__(self, lattice: Lattice, pixels: Pixels) -> None:
        self._flat, self.in_picture = lattice.straightened(pixels)
        self.is_square = np.zeros_like(self.in_picture)
        self.is_square[tuple(lattice.squares.T[::-1])] = True
        self._stretch = lattice.stretch
        self._planes = _tiled(self._flat)
        smooth = cv2.GaussianBlur(self._flat, (0, 0), 1.3)
        self.colour = _colours(_tiled(smooth))  # in which the dots of a halftone run together
        dx, dy = (_tiled(cv2.Sobel(smooth, cv2.CV_16S, x, 1 - x)) for x in (1, 0))
        self._hatched_halves = _hatching(dx, dy)
        self.hatched: Pixels = self._hatched_halves.all(axis=2) & self.in_picture
        faintest = self._find_diagonals(dx, dy)
        turned_dx, turned_dy = (slope.transpose(1, 0, 3, 2, 4) for slope in (dx, dy))
        # Whether there is a line above each cell, and left of it. Each has one more at its end.
        self.lines = _lines_above(dy, dx, faintest), _lines_above(turned_dx, turned_dy, faintest).T
        self._words: dict[tuple[int, int], list[Word]] = {}
        self._leave_out_empty_sheet()

    def _leave_out_empty_sheet(self) -> None:
        """A puzzle in a spreadsheet has empty cells round it, which look just like its white ones.

        Each line of a puzzle has a clue or a block, so two whole lines of empty squares are past
        its end. From there on, the cells are taken to be out of the picture.
        """
        usual = np.median(self.colour[self.is_square], axis=0)
        is_even = (abs(self.colour - usual).max(axis=2) < _SAME_COLOUR) & ~self._marked
        empty = self.is_square & is_even
        # The clue edge hangs together, and reaches the puzzle's last row and its last column.
        busy = (self.in_picture & ~is_even).astype(np.uint8)
        count, _, boxes, _ = cv2.connectedComponentsWithStats(busy)
        if count < 2:
            return
        left, top, width, height, area = boxes[1 + boxes[1:, cv2.CC_STAT_AREA].argmax()]
        if area < _LEAST_CLUE_EDGE:
            return
        bottom, right = top + height, left + width
        rows, cols = slice(top, bottom), slice(left, right)
        every = slice(None)
        sides: list[tuple[Pixels, tuple[slice, slice]]] = [
            (empty[bottom : bottom + 2, cols], (slice(bottom, None), every)),
            (empty[rows, right : right + 2].T, (every, slice(right, None))),
            (empty[max(0, top - 2) : top, cols], (slice(top), every)),
            (empty[rows, max(0, left - 2) : left].T, (every, slice(left))),
        ]
        for next_two, beyond in sides:
            if len(next_two) == 2 and next_two.all():
                self.in_picture[beyond] = self.is_square[beyond] = False

    @cached_property
    def tiles(self) -> Pixels:
        """Each straightened cell, by y, x, and red, green and blue."""
        if self._flat.ndim == 2:
            return _tiled(cv2.cvtColor(self._flat, cv2.COLOR_GRAY2RGB))
        return self._planes

    def _find_diagonals(self, dx: Pixels, dy: Pixels) -> float:
        """Gives the faintest line that is not noise, which the other diagonal measures."""
        ways, shown = [], self.in_picture & ~self.hatched
        for x, sign in (_DIAGONAL_X, 1), (SIDE - 1 - _DIAGONAL_X, -1):
            across, down = sign * dx[:, :, _DIAGONAL_Y, x], dy[:, :, _DIAGONAL_Y, x]
            strength = _straightness(across - down, across + down, _DIAGONAL_SHARE)
            ways.append(np.where(shown, strength / _DIAGONAL_GAIN, 0))
        falling, rising = (np.count_nonzero(way > 3 * _FAINTEST_LINE) for way in ways)
        self.rising = bool(rising > 2 * falling + 3)
        strength, noise = ways[::-1] if self.rising else ways
        faintest = max(_FAINTEST_LINE, 1.6 * float(np.percentile(noise[self.is_square], 70)))
        found = np.sort(strength[strength > faintest])
        usual = found[len(found) * 2 // 3] if len(found) > 3 else np.inf
        self.diagonal: Pixels = strength > max(faintest, min(5, 0.15 * usual))
        return faintest

    @cached_property
    def sides(self) -> Pixels:
        """How many of its four sides each cell has. The edge of the picture counts."""
        inside = np.pad(self.in_picture, 1, "edge")
        above = (self.lines[0] | (inside[:-1, 1:-1] != inside[1:, 1:-1])).astype(int)
        left = (self.lines[1] | (inside[1:-1, :-1] != inside[1:-1, 1:])).astype(int)
        return np.asarray((above[:-1] + above[1:] + left[:, :-1] + left[:, 1:]) * self.in_picture)

    @cached_property
    def _discs(self) -> dict[tuple[int, int], list[Pixels]]:
        where = self.in_picture & (self.diagonal | (self.sides >= 2))
        return discs_in(_tiled(grey_of(self._flat))[..., 0], where, self._marked)

    @cached_property
    def _marked(self) -> Pixels:
        """Whether each cell has anything but one even colour inside its frame."""
        inside = self._planes[:, :, 7:-7, 7:-7]
        # One axis at a time is much the faster.
        spread = inside.max(axis=2).max(axis=2) - inside.min(axis=2).min(axis=2)
        return np.asarray((spread.max(axis=2) > FAINTEST_INK) & self.in_picture)

    @property
    def has_only_digits(self) -> bool:
        """As an answer key has, or a Sudoku: each stands alone in the middle of its cell."""
        if self.diagonal.sum() >= 3:
            return False
        places = np.argwhere((self.sides > 0) & self._marked)
        some = places[:: 1 + len(places) // _ENOUGH_CELLS]
        words = [word for place in some for word in self.words(*place)]
        digits = sum(abs(w.middle).max() < 0.12 and w.shape.shape[1] < w.height for w in words)
        return bool(digits >= 0.8 * len(words))

    def is_circled(self, row: int, col: int) -> bool:
        turns, radii = np.linspace(0, 2 * np.pi, 24)[:, None], np.arange(0.36, 0.46, 0.01) * SIDE
        y, x = ((SIDE / 2 + radii * way(turns)).astype(int) for way in (np.sin, np.cos))
        return bool((self._planes[row, col, y, x].mean(axis=2).min(axis=1) < 170).all())

    def words(self, row: int, col: int) -> list[Word]:
        """The largest first."""
        if (row, col) not in self._words:
            is_written = self._marked[row, col] and self.in_picture[row, col]
            found = self._find_words(row, col) if is_written else []
            self._words[row, col] = [word._replace(stretch=self._stretch) for word in found]
        return self._words[row, col]

    def _find_words(self, row: int, col: int) -> list[Word]:
        tile, diagonal = self._planes[row, col], self.diagonal[row, col]
        found = [word for disc in self._discs.get((row, col), ()) for word in in_disc(tile, disc)]
        if found or (diagonal and self._discs):
            return found
        found = list(on_ground(tile, diagonal, self.rising))
        above, below = self._hatched_halves[row, col]
        return [word for word in found if not (above if word.is_above_diagonal else below)]
