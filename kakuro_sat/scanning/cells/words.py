"""The words of ink in one cell.

A word is one number as it was written, cut out of its cell. Ink may be dark on light or light on
dark, so it is whatever differs from the ground once the lines are accounted for:

1. The ground's colour is taken away. A crossed cell has two halves, each with its own ground.
2. The diagonal and the frame are taken away. They run on unchanged, as writing never does.
3. What is left is measured towards the colour of its strongest part, which is the ink's.
4. Pixels of strong ink that touch are a blot, and blots that stand side by side are a word.

A black cell with a white 17 above its diagonal has a ground of 0 in both halves. The diagonal goes
in step 2, and leaves two blots, the 1 and the 7. They are level and close, so they are one word.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from kakuro_sat.scanning.grid.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels

_Y, _X = np.mgrid[:SIDE, :SIDE]


def _inside(margin: int) -> Pixels:
    return np.asarray((np.minimum(_X, _Y) >= margin) & (np.maximum(_X, _Y) < SIDE - margin))


# The parts of a cell.
_OFFSET = _X - _Y  # from the diagonal, and positive above it
_BAND = 11  # the diagonal lies within this offset
_FRAME = 13  # and the frame within this of the edge
_EDGE = 3  # nothing is written within this of it
_CORNER = 8  # a side of the frame is measured this far from its ends
_INNER = _inside(7)
_IN_BAND = abs(_OFFSET) <= _BAND
_MIDDLE = slice(18, SIDE - 18)  # all writing reaches into this, and a box drawn in a cell does not
_DIAGONALS = _OFFSET + SIDE - 1  # for each pixel, its diagonal, counted from the bottom left corner
# The pixels of the band, by their offset and then along it, clear of the frame.
_ALONG = np.arange(12, SIDE - 12)
_ACROSS = np.arange(-_BAND, _BAND + 1)[:, None]
_LINE_ROWS, _LINE_COLS = _ALONG - _ACROSS // 2, _ALONG + (_ACROSS + 1) // 2

# Taking away the ground and the lines.
FAINTEST_INK = 20  # JPEG's ringing stays under it
_LEAST_SHADING = FAINTEST_INK / 2  # less than this over half a ground never passes for ink
_PLANE_TERMS = np.dstack([_X - SIDE / 2, _Y - SIDE / 2, np.ones_like(_X)])
_LEAST_FLATTENING = 3  # a ground is shaded if a plane leaves its spread this many times smaller
_STEEP_LEVELS = 4.0  # a flank of the diagonal changes by this much a pixel,
_STEEP_SHARE = 0.4  # and by this share of the steepest change
_OVERWIPE = 1.5  # a frame is uneven, so this many times its weaker parts is taken away

# Blots and words.
_STROKE_PIXELS = 40  # about the fewest that a thin 1 covers
_STRONG_INK = 0.42  # of the contrast; under half, to keep thin strokes whole
_HALO = np.ones((5, 5), np.uint8)  # a word keeps its soft edge, two pixels wide
_LEAST_BLOT = 5  # in pixels
_LEAST_HEIGHT = 8
_THICKEST_RULE = 4
_LONGEST_AT_EDGE = 0.8 * SIDE  # a longer blot that touches the edge is the frame
_LONGEST_OFF_MIDDLE = 0.55 * SIDE  # and a longer one that avoids the middle is a box
_LEVEL = 0.6  # of the shorter one's height: blots that share more rows are in one line
_DIGIT_GAP, _PIECE_GAP = 0.7, 0.15  # of a word's height: how far off a digit may be, or a piece
_WIDEST_BREAK = 3  # between the upper and lower pieces of a broken digit
_TALLEST_BROKEN = 0.45 * SIDE  # such pieces together; taller ones are two lines of writing
_SPECK_CONTRAST, _SPECK_HEIGHT = 0.35, 0.6  # as shares of those of the usual sum
_SAME_SPOT = 0.12, 0.07  # in cells, across and down; one digit may not stand where two do
_SAME_HEIGHT = 0.17  # as a share
_DISC_RIM = np.ones((7, 7), np.uint8)  # the outer three pixels of a disc show its ground
_VISIBLE = 0.3  # the ink, from 0 to 1, that a word is trimmed to

# The stroke between two sums that are written in one line.
_STROKE_LEVELS = 0.3, 0.5, 0.7  # of ink; at a higher one, it comes loose from a digit it touches
_LEAST_STROKE_HEIGHT = 0.6  # of the word's
_LEAST_STROKE_WIDTH = 2
_BACKSLASH_CORRELATION = 0.65  # of the x and y of its pixels
_STROKE_END, _LEAST_CUT_HEIGHT = 0.28, 0.45  # of the word's height
_CUT_BACKSLASH_CORRELATION = 0.8  # stricter, since part of a digit may lean too
_SLASH_CORRELATION = -0.88  # stricter, since a 7 or an italic 1 leans as a slash does
_SLASH_SLOPE = -0.27  # in pixels across for each one down, which is 15 degrees

_TINY = 1e-6  # keeps a divisor above 0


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
        return cv2.resize(self.ink, (self.true_width, self.height))

    @property
    def true_width(self) -> int:
        return max(1, round(int(self.ink.shape[1]) * self.stretch))

    @property
    def height(self) -> int:
        return int(self.ink.shape[0])

    @property
    def box(self) -> tuple[slice, slice]:
        """The rows and the columns of its cell that it covers."""
        height, width = self.ink.shape
        return slice(self.top, self.top + height), slice(self.left, self.left + width)

    @property
    def middle(self) -> Pixels:
        """x and y, from -0.5 to 0.5 across the cell."""
        height, width = self.ink.shape
        return np.array(
            [(self.left + width / 2) / SIDE - 0.5, (self.top + height / 2) / SIDE - 0.5]
        )

    @property
    def off_centre(self) -> float:
        """How far it is from the middle of its cell, in cells, across or down."""
        return float(abs(self.middle).max())

    @property
    def is_above_diagonal(self) -> bool:
        x, y = self.middle
        return bool(x > y)


def like_print(sums: Sequence[Word]) -> Callable[[Word], bool]:
    """A test of whether a word is nearly as strong and as tall as these are, and so is no speck."""
    least_contrast = least_height = 0.0
    if sums:
        least_contrast = _SPECK_CONTRAST * float(np.median([word.contrast for word in sums]))
        least_height = _SPECK_HEIGHT * float(np.median([word.height for word in sums]))
    return lambda word: word.contrast > least_contrast and word.height > least_height


def written_like(sums: Sequence[Word]) -> Callable[[Word], bool]:
    """A test of whether a word has the height of one of these, and the same place in its cell."""
    spots = np.array([word.middle for word in sums])
    heights = np.array([word.height for word in sums])

    def is_like_one(word: Word) -> bool:
        same_spot = (abs(spots - word.middle) < _SAME_SPOT).all(axis=1)
        same_height = abs(word.height / heights - 1) < _SAME_HEIGHT
        return bool((same_spot & same_height).any())

    return is_like_one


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
    """The median. For arrays as small as these, `np.median` spends most of its time on set-up."""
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
    for _ in range(2):  # each time from the two thirds that fit best, which are not the ink
        kept = misses <= np.sort(misses)[len(misses) * 2 // 3]
        plane = np.linalg.lstsq(terms[kept], sample[kept], rcond=None)[0]
        misses = abs(sample - terms @ plane).max(axis=1)
    if _spread_of(sample - terms @ plane) < spread / _LEAST_FLATTENING:
        pixels[part.where] -= _PLANE_TERMS[part.where][:, :2] @ plane[:2]


def _off_the_diagonal(pixels: Pixels, above: Pixels, below: Pixels) -> Pixels:
    """How far each pixel is from what is usual at its distance from the diagonal."""
    line = _median(pixels[_LINE_ROWS, _LINE_COLS], axis=1)
    beyond = SIDE - 1 - _BAND  # diagonals on each side of the band, which have the ground's colour
    usual = np.concatenate([below[None].repeat(beyond, 0), line, above[None].repeat(beyond, 0)])
    # A slight shift of the line would leave a ghost along its flanks, so those count for nothing.
    steepness = abs(np.gradient(line, axis=0)).max(axis=1)
    is_flank = steepness >= max(_STEEP_LEVELS, _STEEP_SHARE * steepness.max())
    weights = np.ones((len(usual), 1), np.float32)
    weights[beyond:-beyond, 0] = np.where(is_flank, 0, 1)
    return np.asarray((pixels - usual.take(_DIAGONALS, axis=0)) * weights.take(_DIAGONALS, axis=0))


def _wipe_frame(ink: Pixels) -> None:
    """A row or a column near the edge that has ink along three quarters of it is the frame."""
    for edge in ink[:_FRAME], ink[-_FRAME:], ink.T[:_FRAME], ink.T[-_FRAME:]:
        middle = edge[:, _CORNER:-_CORNER]
        framing = np.sort(middle, axis=1)[:, middle.shape[1] // 4, None]
        np.maximum(0, edge - _OVERWIPE * framing, out=edge)


def on_ground(tile: Pixels, diagonal: bool, rising: bool) -> Iterator[Word]:
    """The words that are left once the ground, the diagonal and the frame are taken away."""
    # A rising diagonal is mirrored into a falling one, and its ink is mirrored back.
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
            yield from _words((ink * part.writable)[:, turn], only_largest=diagonal)


def _picked(pixels: Pixels, indices: Pixels) -> Pixels:
    return pixels.reshape(SIDE * SIDE, -1).take(indices, axis=0)


def _inked(apart: Pixels, sample: Pixels) -> Pixels:
    """How far each pixel is from the ground, towards the colour of the sample's strongest ink."""
    strength = np.einsum("ij,ij->i", sample, sample)
    strongest = sample[strength >= np.sort(strength)[-_STROKE_PIXELS:][0]].sum(axis=0)
    direction = strongest / (abs(strongest).sum() + _TINY)
    return np.asarray(np.maximum(0, np.einsum("ijk,k->ij", apart, direction)))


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
        if on_edge and (thickness <= _THICKEST_RULE or length > _LONGEST_AT_EDGE):
            return True
        return length > _LONGEST_OFF_MIDDLE and self.labels[0] not in labels[_MIDDLE, _MIDDLE]

    def goes_with(self, word: _Blot) -> bool:
        """As the next digit does, or a piece of a digit that is broken."""
        # Each of these is negative if there is the opposite: a break, or an overlap.
        shared_rows = min(self.bottom, word.bottom) - max(self.top, word.top)
        gap = max(self.left - word.right, word.left - self.right)
        is_level = shared_rows > _LEVEL * min(self.height, word.height)
        widest_gap = _DIGIT_GAP if self.height > word.height / 2 else _PIECE_GAP
        if is_level and gap < widest_gap * word.height:
            return True
        is_stacked = gap < 0 and shared_rows > -_WIDEST_BREAK
        return is_stacked and self.height + word.height < _TALLEST_BROKEN

    def joined_to(self, word: _Blot) -> _Blot:
        left, top = min(self.left, word.left), min(self.top, word.top)
        right, bottom = max(self.right, word.right), max(self.bottom, word.bottom)
        return _Blot(word.labels + self.labels, left, top, right, bottom)


def _words(ink: Pixels, only_largest: bool) -> Iterator[Word]:
    """The words in a cell's ink. Half a cell, or a disc, holds only one."""
    contrast = float(np.sort(ink[_INNER])[-_STROKE_PIXELS // 2])
    if contrast < FAINTEST_INK:
        return
    strong = (ink > _STRONG_INK * contrast).astype(np.uint8)
    _, labels = cv2.connectedComponents(strong)
    words = [word for word in _joined_blots(labels) if word.height >= _LEAST_HEIGHT]
    if only_largest:
        words = words[:1]
    for members, left, top, right, bottom in words:
        halo = cv2.dilate(
            np.any([labels == one for one in members], axis=0).astype(np.uint8), _HALO
        )
        own = (ink * halo)[top - 1 : bottom + 1, left - 1 : right + 1]
        yield Word(left - 1, top - 1, np.minimum(1, own / contrast), contrast)


def _joined_blots(labels: Pixels) -> list[_Blot]:
    """From the largest down, each blot joins the first word that it goes with, or starts one."""
    words: list[_Blot] = []
    areas = np.bincount(labels[labels > 0])  # label 0 is the ground
    # The two strokes of 11 may be of one size, and the default sort puts ties in any order.
    largest_first = np.argsort(-areas, kind="stable")
    for label in largest_first[: np.count_nonzero(areas >= _LEAST_BLOT)]:
        left, top, width, height = cv2.boundingRect((labels == label).astype(np.uint8))
        blot = _Blot([label], left, top, left + width, top + height)
        if blot.is_ruling(labels):
            continue
        for at, word in enumerate(words):
            if blot.goes_with(word):
                words[at] = blot.joined_to(word)
                break
        else:
            words.append(blot)
    return words


def in_disc(tile: Pixels, disc: Pixels) -> Iterator[Word]:
    """The word, if there is one, on the disc that this mask covers."""
    core = cv2.erode(disc.astype(np.uint8), _DISC_RIM).astype(bool)
    apart = tile - np.median(tile[disc & ~core], axis=0)
    ink = _inked(apart, apart[disc & _INNER])
    return _words(np.where(disc, ink, 0), only_largest=True)


def largest_word(marks: Pixels) -> Word | None:
    """Find the largest word in ink that has no lines and no ground left in it."""
    return next(_words(marks * _WHOLE[0].writable, only_largest=True), None)


def _trimmed(ink: Pixels, word: Word) -> Word | None:
    """The word with this ink instead, which covers the cell. None if too little is left."""
    visible = ink > _VISIBLE
    rows, cols = np.flatnonzero(visible.any(axis=1)), np.flatnonzero(visible.any(axis=0))
    if len(rows) < _LEAST_HEIGHT:
        return None
    left, top = max(0, cols[0] - 1), max(0, rows[0] - 1)
    return word._replace(left=left, top=top, ink=ink[top : rows[-1] + 2, left : cols[-1] + 2])


def _in_its_cell(word: Word) -> Pixels:
    ink = np.zeros((SIDE, SIDE))
    ink[word.box] = word.ink
    return ink


def joined(words: Sequence[Word]) -> Word:
    """All of these words of one cell, as one."""
    return _trimmed(np.max([_in_its_cell(word) for word in words], axis=0), words[0]) or words[0]


def split_at_stroke(word: Word) -> tuple[Word | None, Word | None] | None:
    """What stands left and right of a slash or a backslash, which a recogniser takes for a 1."""
    ink = _in_its_cell(word)
    stroke = next(_strokes(ink, word), None)
    if stroke is None:
        return None
    level, x, y = stroke
    middle = np.polyval(np.polyfit(y, x, 1), _Y)
    thickness = len(x) / np.ptp(y)
    reach = thickness / 2 + 1 + level  # a higher level leaves out more of its soft edge
    left = np.where(middle - reach > _X, ink, 0)
    right = np.where(middle + reach < _X, ink, 0)
    return _trimmed(left, word), _trimmed(right, word)


def _strokes(ink: Pixels, word: Word) -> Iterator[tuple[float, Pixels, Pixels]]:
    """Each level of ink at which a stroke stands free, with the x and y of its pixels."""
    for level in _STROKE_LEVELS:
        for x, y in _marks(ink > level):
            if _is_stroke(x, y, word):
                yield level, x, y
    # A thin backslash may fall to pieces before it lets go of the digit that its end touches.
    level = _STROKE_LEVELS[0]
    rows, _ = np.nonzero(ink > level)
    if len(rows) == 0:
        return
    end = _STROKE_END * np.ptp(rows)
    for without_an_end in rows.max() - end >= _Y, rows.min() + end <= _Y:
        for x, y in _marks((ink > level) & without_an_end):
            if np.ptp(y) <= _LEAST_CUT_HEIGHT * word.height or np.ptp(x) < _LEAST_STROKE_WIDTH:
                continue
            if np.corrcoef(x, y)[0, 1] > _CUT_BACKSLASH_CORRELATION:
                yield level, x, y


def _marks(inked: Pixels) -> Iterator[tuple[Pixels, Pixels]]:
    """The x and y of the pixels of each connected mark."""
    count, labels = cv2.connectedComponents(inked.astype(np.uint8))
    for label in range(1, count):
        y, x = np.nonzero(labels == label)
        yield x, y


def _is_stroke(x: Pixels, y: Pixels, word: Word) -> bool:
    """Whether these pixels of a word make a tall line that leans."""
    if np.ptp(y) <= _LEAST_STROKE_HEIGHT * word.height or np.ptp(x) <= _LEAST_STROKE_WIDTH:
        return False
    correlation = np.corrcoef(x, y)[0, 1]
    if correlation > _BACKSLASH_CORRELATION:
        return True
    slope = np.polyfit(y, x, 1)[0] * word.stretch
    return bool(correlation < _SLASH_CORRELATION and slope < _SLASH_SLOPE)
