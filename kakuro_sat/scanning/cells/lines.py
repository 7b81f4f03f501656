"""Find the lines of straightened cells: their sides, their diagonals and their hatching.

All three are told from writing by the slope of the picture, which is how fast its colour changes.
Beside a line, the slope points straight across it, all along its length. So a strip is laid where a
line could be, and its strength is the slope across the strip that most of its length reaches.

Say that the slope is 20 at all 29 points along a cell's top. That strip has a strength of 20. The
top of a 7 might have a slope of 60 at 8 of the points, and none at the rest. Its strength is 0.
"""

from __future__ import annotations

from functools import reduce
from typing import NamedTuple

import numpy as np

from kakuro_sat.scanning.grid.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels

_REACH = 11  # a line is sought this far to each side of its place, and not this near to its ends
_ALONG = np.arange(_REACH, SIDE - _REACH, 2)
_ASIDE = np.arange(-13, 14)[:, None]  # from a diagonal, in half steps
_DIAGONAL_Y, _DIAGONAL_X = _ALONG - _ASIDE // 2, _ALONG + (_ASIDE + 1) // 2
_RULE_SHARE, _DIAGONAL_SHARE = 0.75, 0.78  # of a line must show; a tall digit covers less
_SOBEL_GAIN = 8  # what Sobel's filter gives for a slope of one level a pixel
_DIAGONAL_GAIN = 11.3  # and the sum of both of its directions, for that slope across a diagonal

# Strengths are in levels a pixel.
_FAINTEST_LINE = 0.5
_CLEAR_LINE = 3 * _FAINTEST_LINE
_NOISE_PERCENTILE, _NOISE_FACTOR = 70, 1.6  # a line is this many times as strong as most noise
_FEW_DIAGONALS = 3  # so few may be chance
_WEAKEST_DIAGONAL = 0.15  # of the strength of the grid's usual one
_SURE_DIAGONAL = 5  # one that is this strong counts, however strong the others are

# Every third pixel of the half above the diagonal, clear of it and of the frame.
_HALF_Y, _HALF_X = 10 + 3 * np.array(np.triu_indices(20, 4))
_EDGE_ENERGY = 5  # a pixel is on an edge if its squared slope is within this factor of the mean
_LEAST_SLANT, _LEAST_EDGED = 0.8, 0.5  # hatching has about 0.95 and 0.7, and a 7 has 0.5 and 0.3


class Slopes(NamedTuple):
    """What Sobel's filter gives in each direction, by row, column, y, x and plane."""

    across: Pixels
    down: Pixels

    def turned(self) -> Slopes:
        """The same with rows for columns, so that a line on the left is a line above."""
        axes = 1, 0, 3, 2, 4
        return Slopes(across=self.down.transpose(axes), down=self.across.transpose(axes))


class Diagonals(NamedTuple):
    """`faintest_line` is the least strength that is not noise, in this picture."""

    crossed: Pixels
    rising: bool
    faintest_line: float


def lines_above(slopes: Slopes, faintest: float) -> Pixels:
    """Whether there is a line above each cell, with one more row for below the last."""
    along = slice(_REACH, SIDE - _REACH, 2)

    def between_rows(slope: Pixels) -> Pixels:
        foot_of_upper, head_of_lower = slope[:-1, :, -_REACH:, along], slope[1:, :, :_REACH, along]
        return np.concatenate([foot_of_upper, head_of_lower], axis=2)

    strength = _strength(between_rows(slopes.down), between_rows(slopes.across), _RULE_SHARE)
    return np.pad(strength / _SOBEL_GAIN > faintest, ((1, 1), (0, 0)))


def diagonals(slopes: Slopes, sought: Pixels, is_square: Pixels) -> Diagonals:
    """Which of the `sought` cells are crossed.

    A grid's diagonals all go one way, so what is measured the other way shows the noise.
    """
    y, x, mirrored_x = _DIAGONAL_Y, _DIAGONAL_X, SIDE - 1 - _DIAGONAL_X
    falling = _diagonal_strength(slopes.across[:, :, y, x], slopes.down[:, :, y, x])
    rising = _diagonal_strength(
        -slopes.across[:, :, y, mirrored_x], slopes.down[:, :, y, mirrored_x]
    )
    falling[~sought] = rising[~sought] = 0
    clearly_falling = np.count_nonzero(falling > _CLEAR_LINE)
    clearly_rising = np.count_nonzero(rising > _CLEAR_LINE)
    is_rising = bool(clearly_rising > 2 * clearly_falling + _FEW_DIAGONALS)
    strength, noise = (rising, falling) if is_rising else (falling, rising)

    most_noise = float(np.percentile(noise[is_square], _NOISE_PERCENTILE))
    faintest = max(_FAINTEST_LINE, _NOISE_FACTOR * most_noise)
    found = np.sort(strength[strength > faintest])
    weakest: float = _SURE_DIAGONAL
    if len(found) > _FEW_DIAGONALS:
        usual = found[len(found) * 2 // 3]
        weakest = min(_SURE_DIAGONAL, _WEAKEST_DIAGONAL * usual)
    return Diagonals(strength > max(faintest, weakest), is_rising, faintest)


def hatched_halves(slopes: Slopes) -> Pixels:
    """For each cell, whether the half above its falling diagonal is hatched, and the half below.

    Hatching has edges nearly everywhere, and they all slant one way. Writing has neither.
    """
    halves = []
    for y, x in (_HALF_Y, _HALF_X), (_HALF_X, _HALF_Y):
        across, down = (slope[:, :, y, x, 0].astype(np.float32) / _SOBEL_GAIN for slope in slopes)
        energy = across**2 + down**2
        # This is 1 if every edge lies at 45 degrees the same way, and 0 if they cancel out.
        slant = abs((2 * across * down).sum(axis=2)) / (energy.sum(axis=2) + 1)
        on_edge = energy > np.maximum(1, energy.mean(axis=2, keepdims=True) / _EDGE_ENERGY)
        edged = np.count_nonzero(on_edge, axis=2) / len(y)
        halves.append((slant > _LEAST_SLANT) & (edged > _LEAST_EDGED))
    return np.stack(halves, axis=2)


def _diagonal_strength(across: Pixels, down: Pixels) -> Pixels:
    return _strength(across - down, across + down, _DIAGONAL_SHARE) / _DIAGONAL_GAIN


def _strength(normal: Pixels, tangent: Pixels, share: float) -> Pixels:
    """The strength of the best edge that runs along this share of a strip.

    `normal` is the slope across the strip, and `tangent` the slope along it, which a line does not
    have. Their last axes go across the strip, along it, and through the colours.
    """
    crookedness = abs(tangent)
    gaps_allowed = int((1 - share) * len(_ALONG))
    best = []
    for slope in normal, -normal:  # from dark to light, and from light to dark
        clean = reduce(np.maximum, np.moveaxis(slope - crookedness, -1, 0))  # in its best colour
        # A line may wander by a pixel.
        loose = np.maximum(np.maximum(clean[..., :-2, :], clean[..., 2:, :]), clean[..., 1:-1, :])
        # NumPy sorts wide integers several times as fast as narrow ones.
        weakest_first = np.sort(loose.astype(np.int32, order="C"))
        best.append(weakest_first[..., gaps_allowed].max(axis=-1))
    return np.asarray(np.maximum(*best))
