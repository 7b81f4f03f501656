"""The words of ink in one cell."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from kakuro_sat.scanning.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels

_Y, _X = np.mgrid[:SIDE, :SIDE]
_OFFSET = _X - _Y  # from the diagonal, and positive above it
_BAND = 11  # the diagonal lies within this offset
_FRAME = 13  # and the frame within this of the edge
_INNER = (np.minimum(_X, _Y) >= 7) & (np.maximum(_X, _Y) < SIDE - 7)
_ALONG = np.arange(12, SIDE - 12)
_ACROSS = np.arange(-_BAND, _BAND + 1)[:, None]
_LINE_ROWS, _LINE_COLS = _ALONG - _ACROSS // 2, _ALONG + (_ACROSS + 1) // 2
FAINTEST_INK = 20
_LEAST_HEIGHT = 8


class Word(NamedTuple):
    """`ink` runs from 0 to 1, and covers the box. Its cell was `stretch` times as wide as high."""

    left: int
    top: int
    ink: Pixels
    contrast: float
    stretch: float = 1

    @property
    def shape(self) -> Pixels:
        """The ink in its true proportions."""
        return cv2.resize(self.ink, (max(1, round(self.ink.shape[1] * self.stretch)), self.height))

    @property
    def height(self) -> int:
        return int(self.ink.shape[0])

    @property
    def middle(self) -> Pixels:
        """x and y, from -0.5 to 0.5 across the cell."""
        height, width = self.ink.shape
        return np.array(
            [(self.left + width / 2) / SIDE - 0.5, (self.top + height / 2) / SIDE - 0.5]
        )


def on_ground(tile: Pixels, diagonal: bool, rising: bool) -> Iterator[Word]:
    """The words that are left once the ground, the diagonal and the frame are taken away."""
    turn = slice(None, None, -1 if diagonal and rising else 1)
    pixels = tile[:, turn].astype(np.float32)
    halves = [_OFFSET >= 0, _OFFSET < 0] if diagonal else [np.ones_like(_INNER)]
    ground = np.empty_like(pixels)
    for half in halves:
        clear = half & _INNER & ((abs(_OFFSET) > _BAND) | (not diagonal))
        ground[half] = np.median(pixels[clear][::3], axis=0)
    apart = pixels - ground
    if diagonal:
        line = np.median(apart[_LINE_ROWS, _LINE_COLS], axis=1)
        band = abs(_OFFSET) <= _BAND
        apart[band] -= line[_OFFSET[band] + _BAND]
        # Where the line is steep, a slight shift of it leaves a ghost.
        steep = abs(np.gradient(line + ground[_LINE_ROWS[:, 0], _LINE_COLS[:, 0]], axis=0)).max(
            axis=1
        )
        apart[band] *= (steep < max(4.0, 0.4 * steep.max()))[_OFFSET[band] + _BAND, None]
    for half in halves:
        if abs(apart[half & _INNER]).max() < FAINTEST_INK:
            continue
        ink = _inked(apart, half)
        for edge in ink[:_FRAME], ink[-_FRAME:], ink.T[:_FRAME], ink.T[-_FRAME:]:
            framing = np.sort(edge[:, 8:-8], axis=1)[:, 16:17]
            edge[:] = np.maximum(0, edge - 1.5 * framing)
        inside = (np.minimum(_X, _Y) >= 3) & (np.maximum(_X, _Y) < SIDE - 3)
        yield from _words((ink * (half & inside))[:, turn], diagonal)


def _inked(apart: Pixels, where: Pixels) -> Pixels:
    """How far each pixel is from the ground, towards the colour of the strongest ink."""
    sample = apart[where & _INNER]
    strongest = sample[np.argsort(np.einsum("ij,ij->i", sample, sample))[-40:]].mean(axis=0)
    way = strongest / (np.linalg.norm(strongest) + 1e-6)
    return np.asarray(np.maximum(0, apart @ way) / abs(way).sum().clip(1))


def _words(ink: Pixels, alone: bool) -> Iterator[Word]:
    """Blots that stand side by side are a word. If it is `alone`, only the largest is one."""
    contrast = float(np.sort(ink[_INNER])[-20])
    if contrast < FAINTEST_INK:
        return
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((ink > 0.42 * contrast).astype(np.uint8))
    groups: list[tuple[list[int], list[int]]] = []
    for label in 1 + np.argsort(-boxes[1:, 4]):
        left, top, width, height, area = map(int, boxes[label])
        right, bottom = left + width, top + height
        on_edge = min(left, top, SIDE - right, SIDE - bottom) <= 3
        if area < 5 or (on_edge and (min(width, height) <= 4 or max(width, height) > 0.8 * SIDE)):
            continue
        for box, members in groups:
            tall = box[3] - box[1]
            shared = min(bottom, box[3]) - max(top, box[1])
            gap = max(left - box[2], box[0] - right)
            if (
                shared > 0.6 * min(height, tall)
                and gap < (0.7 if height > tall / 2 else 0.15) * tall
            ) or (gap < 0 and shared > -3 and height + tall < 0.45 * SIDE):
                box[:] = (
                    min(left, box[0]),
                    min(top, box[1]),
                    max(right, box[2]),
                    max(bottom, box[3]),
                )
                members.append(label)
                break
        else:
            groups.append(([left, top, right, bottom], [label]))
    groups = [(box, members) for box, members in groups if box[3] - box[1] >= _LEAST_HEIGHT]
    for (left, top, right, bottom), members in groups[:1] if alone else groups:
        halo = cv2.dilate(np.isin(labels, members).astype(np.uint8), np.ones((5, 5), np.uint8))
        own = (ink * halo)[top - 1 : bottom + 1, left - 1 : right + 1]
        yield Word(left - 1, top - 1, np.minimum(1, own / contrast), contrast)


def in_disc(tile: Pixels, disc: Pixels) -> Iterator[Word]:
    rim = disc & ~cv2.erode(disc.astype(np.uint8), np.ones((7, 7), np.uint8)).astype(bool)
    return _words(_inked(tile - np.median(tile[rim], axis=0), disc) * disc, True)


def _trimmed(ink: Pixels, word: Word) -> Word | None:
    """`ink` covers the cell."""
    rows, cols = (np.flatnonzero((ink > 0.3).any(axis=axis)) for axis in (1, 0))
    if len(rows) < _LEAST_HEIGHT:
        return None
    left, top = max(0, cols[0] - 1), max(0, rows[0] - 1)
    return word._replace(left=left, top=top, ink=ink[top : rows[-1] + 2, left : cols[-1] + 2])


def _spread(word: Word) -> Pixels:
    ink = np.zeros((SIDE, SIDE))
    ink[word.top : word.top + word.height, word.left : word.left + word.ink.shape[1]] = word.ink
    return ink


def joined(words: Sequence[Word]) -> Word:
    return _trimmed(np.max([_spread(word) for word in words], axis=0), words[0]) or words[0]


def split_at_stroke(word: Word) -> tuple[Word | None, Word | None] | None:
    """What stands left and right of a slash or a backslash, which a recogniser takes for a 1."""
    ink = _spread(word)
    for level in 0.3, 0.5, 0.7:
        count, labels = cv2.connectedComponents((ink > level).astype(np.uint8))
        for label in range(1, count):
            y, x = np.nonzero(labels == label)
            if np.ptp(y) > 0.6 * word.height and np.ptp(x) > 2:
                lean = np.corrcoef(x, y)[0, 1]  # a 7 or an italic 1 leans as a slash does
                line = np.polyfit(y, x, 1)
                if lean > 0.65 or (lean < -0.88 and line[0] * word.stretch < -0.27):
                    middle = np.polyval(line, _Y)
                    reach = len(x) / np.ptp(y) / 2 + 1 + level
                    left, right = middle - reach > _X, middle + reach < _X
                    return _trimmed(ink * left, word), _trimmed(ink * right, word)
    return None
