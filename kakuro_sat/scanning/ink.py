"""The words of ink in one cell."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from kakuro_sat.scanning.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels

_Y, _X = np.mgrid[:SIDE, :SIDE]


def _inside(margin: int) -> Pixels:
    return np.asarray((np.minimum(_X, _Y) >= margin) & (np.maximum(_X, _Y) < SIDE - margin))


_OFFSET = _X - _Y  # from the diagonal, and positive above it
_BAND = 11  # the diagonal lies within this offset
_FRAME = 13  # and the frame within this of the edge
_EDGE = 3  # nothing is written within this of it
_INNER = _inside(7)
_IN_BAND = abs(_OFFSET) <= _BAND
_DIAGONALS = _OFFSET + SIDE - 1  # numbered from the bottom left corner
_STROKE_PIXELS = 40  # about the fewest that a thin 1 covers
_ALONG = np.arange(12, SIDE - 12)
_ACROSS = np.arange(-_BAND, _BAND + 1)[:, None]
_LINE_ROWS, _LINE_COLS = _ALONG - _ACROSS // 2, _ALONG + (_ACROSS + 1) // 2
FAINTEST_INK = 20  # in levels; JPEG's ringing stays under it
_LEAST_SHADING = FAINTEST_INK / 2  # less than this over half a ground never passes for ink
_PLANE_TERMS = np.dstack([_X - SIDE / 2, _Y - SIDE / 2, np.ones_like(_X)])
_MIDDLE = slice(18, SIDE - 18)  # all writing reaches into this, and a box drawn in a cell does not
_LEAST_BLOT = 5  # in pixels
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

    @property
    def is_above_diagonal(self) -> bool:
        x, y = self.middle
        return bool(x > y)


def like_print(sums: Sequence[Word]) -> Callable[[Word], bool]:
    """A test of whether a word is nearly as strong and as tall as these are, and so is no speck."""
    contrast, height = np.median([(word.contrast, word.height) for word in sums] or [(0, 0)], 0)
    return lambda word: bool(word.contrast > 0.35 * contrast and word.height > 0.6 * height)


class _Part(NamedTuple):
    """A whole cell or half of a crossed one. Indices are into the flattened cell."""

    where: Pixels
    inner: Pixels  # indices, away from the frame
    ground: Pixels  # indices of enough of those, away from the diagonal too, to show its colour
    writable: Pixels  # 1 where ink counts, and 0 elsewhere

    @classmethod
    def of(cls, where: Pixels, clear: Pixels) -> _Part:
        inner = where & _INNER
        writable = (where & _inside(_EDGE)).astype(np.float32)
        return cls(where, np.flatnonzero(inner), np.flatnonzero(inner & clear)[::3], writable)


_WHOLE = (_Part.of(_inside(0), _inside(0)),)
_HALVES = _Part.of(_OFFSET >= 0, ~_IN_BAND), _Part.of(_OFFSET < 0, ~_IN_BAND)


def _median(values: Pixels, axis: int) -> Pixels:
    """For arrays as small as these, `np.median` spends most of its time on getting ready."""
    return np.asarray(np.sort(values, axis=axis).take(values.shape[axis] // 2, axis=axis))


def _spread_of(sample: Pixels) -> float:
    """The range of the middle half of these colours, which a little ink does not widen."""
    ordered = np.sort(sample, axis=0)
    return float((ordered[len(sample) * 3 // 4] - ordered[len(sample) // 4]).max())


def _level(pixels: Pixels, part: _Part) -> None:
    """Takes away the slope of a ground that is shaded from light to dark, as a button is."""
    sample = _picked(pixels, part.ground)
    spread = _spread_of(sample)
    if spread < _LEAST_SHADING:
        return
    terms = _PLANE_TERMS.reshape(-1, 3)[part.ground]
    misses = abs(sample - _median(sample, axis=0)).max(axis=1)
    for _ in range(2):  # each time from the pixels that fit best, which are not the ink
        kept = misses <= np.sort(misses)[len(misses) * 2 // 3]
        plane = np.linalg.lstsq(terms[kept], sample[kept], rcond=None)[0]
        misses = abs(sample - terms @ plane).max(axis=1)
    if _spread_of(sample - terms @ plane) < spread / 3:
        pixels[part.where] -= _PLANE_TERMS[part.where][:, :2] @ plane[:2]


def _off_the_diagonal(pixels: Pixels, above: Pixels, below: Pixels) -> Pixels:
    """How far each pixel is from what is usual at its distance from the diagonal."""
    line = _median(pixels[_LINE_ROWS, _LINE_COLS], axis=1)
    beyond = SIDE - 1 - _BAND
    usual = np.concatenate([below[None].repeat(beyond, 0), line, above[None].repeat(beyond, 0)])
    # Where the line is steep, a slight shift of it leaves a ghost.
    steep = abs(np.gradient(line, axis=0)).max(axis=1)
    trusted = np.ones((len(usual), 1), np.float32)
    trusted[beyond:-beyond, 0] = steep < max(4.0, 0.4 * steep.max())
    return np.asarray((pixels - usual.take(_DIAGONALS, axis=0)) * trusted.take(_DIAGONALS, axis=0))


def _wipe_frame(ink: Pixels) -> None:
    """A row or a column near the edge that has ink along three quarters of it is the frame."""
    for edge in ink[:_FRAME], ink[-_FRAME:], ink.T[:_FRAME], ink.T[-_FRAME:]:
        middle = edge[:, 8:-8]
        framing = np.sort(middle, axis=1)[:, middle.shape[1] // 4, None]
        np.maximum(0, edge - 1.5 * framing, out=edge)


def on_ground(tile: Pixels, diagonal: bool, rising: bool) -> Iterator[Word]:
    """The words that are left once the ground, the diagonal and the frame are taken away."""
    turn = slice(None, None, -1 if diagonal and rising else 1)
    pixels = tile[:, turn].astype(np.float32)
    parts = _HALVES if diagonal else _WHOLE
    for part in parts:
        _level(pixels, part)
    grounds = [_median(_picked(pixels, part.ground), axis=0) for part in parts]
    apart = _off_the_diagonal(pixels, *grounds) if diagonal else pixels - grounds[0]
    for part in parts:
        sample = _picked(apart, part.inner)
        if abs(sample).max() >= FAINTEST_INK:
            ink = _inked(apart, sample)
            _wipe_frame(ink)
            yield from _words((ink * part.writable)[:, turn], diagonal)


def _picked(pixels: Pixels, indices: Pixels) -> Pixels:
    return pixels.reshape(SIDE * SIDE, -1).take(indices, axis=0)


def _inked(apart: Pixels, sample: Pixels) -> Pixels:
    """How far each pixel is from the ground, towards the colour of the sample's strongest ink."""
    strength = np.einsum("ij,ij->i", sample, sample)
    strongest = sample[strength >= np.sort(strength)[-_STROKE_PIXELS:][0]].sum(axis=0)
    way = strongest / (abs(strongest).sum() + 1e-6)
    return np.asarray(np.maximum(0, np.einsum("ijk,k->ij", apart, way)))


class _Blot(NamedTuple):
    """Ink that hangs together, or several such: their labels, and the box round them."""

    labels: list[int]
    left: int
    top: int
    right: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def is_ruling(self, labels: Pixels) -> bool:
        """Whether it is what is left of the frame, or of a box inside it."""
        thickness, length = sorted([self.right - self.left, self.height])
        on_edge = min(self.left, self.top, SIDE - self.right, SIDE - self.bottom) <= _EDGE
        if on_edge and (thickness <= 4 or length > 0.8 * SIDE):
            return True
        return length > 0.55 * SIDE and self.labels[0] not in labels[_MIDDLE, _MIDDLE]

    def goes_with(self, word: _Blot) -> bool:
        """As the next digit does, or a piece of a digit that is broken."""
        shared = min(self.bottom, word.bottom) - max(self.top, word.top)
        gap = max(self.left - word.right, word.left - self.right)
        widest_gap = 0.7 if self.height > word.height / 2 else 0.15
        if shared > 0.6 * min(self.height, word.height) and gap < widest_gap * word.height:
            return True
        return gap < 0 and shared > -3 and self.height + word.height < 0.45 * SIDE

    def joined_to(self, word: _Blot) -> _Blot:
        left, top = min(self.left, word.left), min(self.top, word.top)
        right, bottom = max(self.right, word.right), max(self.bottom, word.bottom)
        return _Blot(word.labels + self.labels, left, top, right, bottom)


def _words(ink: Pixels, alone: bool) -> Iterator[Word]:
    """Blots that stand side by side are a word. If it is `alone`, only the largest is one."""
    contrast = float(np.sort(ink[_INNER])[-_STROKE_PIXELS // 2])
    if contrast < FAINTEST_INK:
        return
    strong = (ink > 0.42 * contrast).astype(np.uint8)  # under half, to keep thin strokes whole
    _, labelled, boxes, _ = cv2.connectedComponentsWithStats(strong)
    labels = np.asarray(labelled, np.intp)
    words: list[_Blot] = []
    for label in 1 + np.argsort(-boxes[1:, cv2.CC_STAT_AREA]):
        left, top, width, height, area = boxes[label].tolist()
        blot = _Blot([label], left, top, left + width, top + height)
        if area < _LEAST_BLOT or blot.is_ruling(labels):
            continue
        for at, word in enumerate(words):
            if blot.goes_with(word):
                words[at] = blot.joined_to(word)
                break
        else:
            words.append(blot)
    words = [word for word in words if word.height >= _LEAST_HEIGHT]
    if alone:
        words = words[:1]
    for members, left, top, right, bottom in words:
        is_member = np.zeros(len(boxes), np.uint8)
        is_member[members] = 1
        halo = cv2.dilate(is_member.take(labels), np.ones((5, 5), np.uint8))
        own = (ink * halo)[top - 1 : bottom + 1, left - 1 : right + 1]
        yield Word(left - 1, top - 1, np.minimum(1, own / contrast), contrast)


def in_disc(tile: Pixels, disc: Pixels) -> Iterator[Word]:
    rim = disc & ~cv2.erode(disc.astype(np.uint8), np.ones((7, 7), np.uint8)).astype(bool)
    apart = tile - np.median(tile[rim], axis=0)
    return _words(_inked(apart, apart[disc & _INNER]) * disc, True)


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
