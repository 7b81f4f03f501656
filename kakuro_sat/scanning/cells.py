"""What each straightened cell looks like: its colour, its lines, and the words of ink in it."""

from __future__ import annotations

from functools import cached_property, reduce

import cv2
import numpy as np

from kakuro_sat.scanning.discs import discs_in
from kakuro_sat.scanning.ink import FAINTEST_INK, Word, in_disc, on_ground
from kakuro_sat.scanning.lattice import SIDE, Lattice
from kakuro_sat.scanning.pages import Pixels

_ALONG = np.arange(11, SIDE - 11, 2)
_ASIDE = np.arange(-13, 14)[:, None]
_FAINTEST_LINE = 0.5  # in levels a pixel


def _straightness(normal: Pixels, tangent: Pixels, share: float) -> Pixels:
    """The strength of an edge that runs along this share of a strip, as writing never does.

    The slopes' last axes go across the strip, along it, and through the colours.
    """
    best = []
    for slope in normal, -normal:
        clean = reduce(np.maximum, np.moveaxis(slope - abs(tangent), -1, 0))
        # A line may wander by a pixel.
        loose = np.maximum(np.maximum(clean[..., :-2, :], clean[..., 2:, :]), clean[..., 1:-1, :])
        best.append(np.sort(loose, axis=-1)[..., int((1 - share) * len(_ALONG))].max(axis=-1))
    return np.asarray(np.maximum(*best))


def _lines_above(normal: Pixels, tangent: Pixels, faintest: float) -> Pixels:
    normal, tangent = (
        np.concatenate([slope[:-1, :, -11:, _ALONG], slope[1:, :, :11, _ALONG]], axis=2)
        for slope in (normal, tangent)
    )
    return np.pad(_straightness(normal, tangent, 0.75) / 8 > faintest, ((1, 1), (0, 0)))


class Cells:
    """Arrays here are by row and column."""

    def __init__(self, lattice: Lattice, pixels: Pixels) -> None:
        flat, self.in_picture = lattice.straightened(pixels)
        rows, cols = self.in_picture.shape
        self.is_square = np.zeros((rows, cols), bool)
        self.is_square[tuple(lattice.squares.T[::-1])] = True

        def tiled(picture: Pixels) -> Pixels:
            return picture.reshape(rows, SIDE, cols, SIDE, 3).swapaxes(1, 2)

        self._stretch = lattice.stretch
        self.tiles = tiled(flat)
        self.colour: Pixels = np.log(np.median(self.tiles[:, :, 9:-9:3, 9:-9:3], axis=(2, 3)) + 25)
        smooth = cv2.GaussianBlur(flat, (0, 0), 1.3)
        dx, dy = (tiled(cv2.Sobel(smooth, cv2.CV_16S, x, 1 - x)) for x in (1, 0))
        faintest = self._find_diagonals(dx, dy)
        turned_dx, turned_dy = (slope.transpose(1, 0, 3, 2, 4) for slope in (dx, dy))
        # Whether there is a line above each cell, and left of it. Each has one more at its end.
        self.lines = _lines_above(dy, dx, faintest), _lines_above(turned_dx, turned_dy, faintest).T
        self._words: dict[tuple[int, int], list[Word]] = {}

    def _find_diagonals(self, dx: Pixels, dy: Pixels) -> float:
        """Gives the faintest line that is not noise, which the other diagonal measures."""
        ways = []
        y, x = _ALONG - _ASIDE // 2, _ALONG + (_ASIDE + 1) // 2
        for xs, sign in (x, 1), (SIDE - 1 - x, -1):
            across, down = sign * dx[:, :, y, xs], dy[:, :, y, xs]
            ways.append(_straightness(across - down, across + down, 0.78) / 11.3 * self.in_picture)
        counts = [(way > 3 * _FAINTEST_LINE).sum() for way in ways]
        self.rising = bool(counts[1] > 2 * counts[0] + 3)
        strength = ways[self.rising]
        faintest = max(
            _FAINTEST_LINE, 1.6 * float(np.percentile(ways[not self.rising][self.is_square], 70))
        )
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
        return discs_in(self.tiles, self.in_picture & (self.diagonal | (self.sides >= 2)))

    @property
    def has_only_digits(self) -> bool:
        """As an answer key has, or a Sudoku: each stands alone in the middle of its cell."""
        if self.diagonal.sum() >= 3:
            return False
        words = [word for place in np.argwhere(self.sides) for word in self.words(*place)]
        digits = sum(abs(w.middle).max() < 0.12 and w.shape.shape[1] < w.height for w in words)
        return bool(digits >= 0.8 * len(words))

    def is_circled(self, row: int, col: int) -> bool:
        turns, radii = np.linspace(0, 2 * np.pi, 24)[:, None], np.arange(0.36, 0.46, 0.01) * SIDE
        y, x = ((SIDE / 2 + radii * way(turns)).astype(int) for way in (np.sin, np.cos))
        return bool((self.tiles[row, col, y, x, 1].min(axis=1) < 170).all())

    def words(self, row: int, col: int) -> list[Word]:
        """The largest first."""
        if (row, col) not in self._words:
            tile, diagonal = self.tiles[row, col], self.diagonal[row, col]
            found = [w for disc in self._discs.get((row, col), ()) for w in in_disc(tile, disc)]
            marked = max(map(np.ptp, cv2.split(tile[7:-7, 7:-7]))) > FAINTEST_INK
            if marked and self.in_picture[row, col] and not (found or (diagonal and self._discs)):
                found = list(on_ground(tile, diagonal, self.rising))
            self._words[row, col] = [word._replace(stretch=self._stretch) for word in found]
        return self._words[row, col]
