"""Compare the digits of one grid with each other, by their shapes alone.

A grid is set in one face, so all its 3s look the same, and none of them looks like an 8. That gives
two checks that need no recogniser. Digits that look the same were read the same, so one reading
serves them all. And a digit that was read as 3, but that looks like the grid's 8s, was misread.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import cv2
import numpy as np

from kakuro_sat.scanning.cells.words import Word
from kakuro_sat.scanning.pages import Pixels

# Every glyph is scaled to this height, and centred in a square. It is about the least at which
# the gaps that tell 5 from 6 and 8 from 9 survive.
_GLYPH_SIDE = 16
_INKED = 0.4  # the share of a word's full ink from which a pixel is part of a stroke
_BLUR = 0.9  # in pixels of the scaled glyph: it hides shifts of less than a pixel
_WIDEST = 1.05  # of its height: even a bold digit is no wider
_CUT_RANGE = 0.25, 0.75  # of a word's width: where two digits can meet, even in "17" or "41"
# Two prints of one digit differ by up to about 0.15, and the closest two digits by 0.3 or more.
_SAME_SHAPE = 0.17


class Glyphs(NamedTuple):
    """Single digits: the key of the word that each is in, and what it is said to be.

    `apart` has, for each pair, the most that they differ at any pixel: from 0, the same, to 1.
    """

    owners: list[Any]
    digits: Pixels
    apart: Pixels

    @property
    def twins(self) -> Pixels:
        """For each pair, whether they are said to be the same digit, and look it."""
        return np.asarray((self.apart < _SAME_SHAPE) & (self.digits[:, None] == self.digits))


def glyphs_of(words: Mapping[Any, tuple[Word, str]]) -> Glyphs:
    """Cut words into the digits that they are said to have, and compare those with each other."""
    owners, digits, shapes = [], [], []
    for key, (word, text) in words.items():
        for digit, shape in zip(text, _cut(word, len(text)), strict=False):
            owners.append(key)
            digits.append(digit)
            shapes.append(shape.ravel())
    every = np.array(shapes)
    apart = np.array([abs(every - one).max(axis=1) for one in every]).reshape(
        len(every), len(every)
    )
    np.fill_diagonal(apart, np.inf)  # no glyph is compared with itself
    return Glyphs(owners, np.array(digits), apart)


def _cut(word: Word, count: int) -> list[Pixels]:
    """Cut a word into one or two digits, each scaled to the same size.

    There are none if it is too wide for that many, as it is with an arrow beside it.
    """
    ink = _cropped(word.shape)
    parts = [ink]
    if count == 2:
        first, last = (int(share * ink.shape[1]) for share in _CUT_RANGE)
        cut = first + int(ink.sum(axis=0)[first : last + 1].argmin())
        parts = [_cropped(ink[:, : cut + 1]), _cropped(ink[:, cut:])]
    if any(part.shape[1] > _WIDEST * part.shape[0] for part in parts):
        return []
    return list(map(_scaled, parts))


def _cropped(ink: Pixels) -> Pixels:
    left, top, width, height = cv2.boundingRect((ink > _INKED).astype(np.uint8))
    return ink[top : top + height, left : left + width] if width else ink


def _scaled(ink: Pixels) -> Pixels:
    height, width = ink.shape
    scale = _GLYPH_SIDE / height
    margin = height // 4 + 1  # as far as the blur spreads
    padded = np.zeros((height + 2 * margin, width + 2 * margin), np.float32)
    padded[margin:-margin, margin:-margin] = ink
    smooth = cv2.GaussianBlur(padded, (0, 0), _BLUR / scale)
    # The middle of the ink's weight is steadier than the middle of its box.
    weights = ink.sum(axis=0) + 1e-6
    middle = margin + float(np.arange(width) @ weights / weights.sum())
    move = [
        [scale, 0, _GLYPH_SIDE / 2 - scale * middle],
        [0, scale, _GLYPH_SIDE / 2 - scale * (margin + (height - 1) / 2)],
    ]
    return cv2.warpAffine(smooth, np.array(move), (_GLYPH_SIDE + 1, _GLYPH_SIDE + 1))
