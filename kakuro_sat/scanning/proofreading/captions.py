"""Read what a PDF says beside each grid: its number, as in "Puzzle 12", and its digits."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from kakuro_sat.scanning.grid.lattice import Lattice
from kakuro_sat.scanning.grid.places import Box
from kakuro_sat.scanning.pages import Page, Pixels
from kakuro_sat.scanning.proofreading.wording import own_caption_number, stated_digits

# Up to three words and then a number, which is not part of a size, a date, a time or a range.
_CAPTION = re.compile(
    r"(?P<words>(?:[^\W\d]++[ .°]*+){0,3})[#№ ]*(?P<number>\d{1,6})(?!\d| ?[x\xd7] ?\d|[-:/.]\d)"
)
_OTHER_NUMBERS = re.compile(
    r"(?i)\b(pages?|p|seiten?|páginas?|digits|ziffern|chiffres|cifras|dígitos|level|volume|book)\b"
)
_MOST_ABOVE, _MOST_BELOW, _MOST_ASIDE = 2.5, 1.5, 8  # in cells
_DIGITS_ABOVE, _DIGITS_BELOW = 2, 0.6
_ASIDE_WEIGHT = 0.1  # a small grid is centred under a caption that starts well to its left
_FRAME, _LEAST_LETTER = 0.25, 0.12  # in cells: the thickest frame, and the smallest writing
_LEAST_INK = 40  # in levels of grey


class _Caption(NamedTuple):
    number: int
    has_words: bool


class _Claim(NamedTuple):
    """Where a caption stands from a grid that it may belong to."""

    distance: float  # in pixels
    is_below: bool
    grid: int


def captions(page: Page, grids: Sequence[tuple[Lattice, Box]]) -> list[int | None]:
    """Give each caption to its nearest grid. A grid prefers one above it to one below."""
    numbered = [
        (phrase, caption) for phrase in page.phrases if (caption := _caption(phrase.text, page))
    ]
    ends = np.array([phrase.ends for phrase, _ in numbered]).reshape(-1, 2)
    claims: list[list[_Claim]] = [[] for _ in numbered]
    in_a_grid = set()
    for grid, (lattice, (top, bottom, left, right)) in enumerate(grids):
        pitch = math.dist(*lattice.to_picture(np.array([[left, top], [left, top + 1]])))
        for at, ((start, y), (end, _)) in enumerate(lattice.to_cells(ends).reshape(-1, 2, 2)):
            aside = max(0, left - end)
            if start > right + 1 or aside > _MOST_ASIDE:
                continue
            if top <= y <= bottom + 1 and not aside:
                in_a_grid.add(at)
            elif 0 < top - y < _MOST_ABOVE:
                claims[at].append(_Claim((top - y + aside * _ASIDE_WEIGHT) * pitch, False, grid))
            elif 0 < y - bottom - 1 < _MOST_BELOW and not aside and numbered[at][1].has_words:
                # A bare number under a grid is more likely the page's.
                claims[at].append(_Claim((y - bottom - 1) * pitch, True, grid))
    won = [
        (min(own, key=lambda claim: claim.distance), caption.number)
        for at, (own, (_, caption)) in enumerate(zip(claims, numbered, strict=True))
        if own and at not in in_a_grid
    ]
    found: dict[int, int] = {}
    for claim, number in sorted(won, key=lambda one: (one[0].is_below, one[0].distance)):
        found.setdefault(claim.grid, number)
    return [found.get(grid) for grid in range(len(grids))]


def has_unread_caption(page: Page, outline: Pixels, others: Sequence[Pixels], pitch: float) -> bool:
    """Whether there is writing near a grid that the file does not store as text.

    `outline` has the grid's corners, and `others` those of every grid. `pitch` is a cell's width.
    """
    reach = _MOST_ABOVE * pitch
    left, top = (outline.min(axis=0) - reach).clip(0).astype(int)
    right, bottom = (outline.max(axis=0) + reach).astype(int)
    grey = cv2.cvtColor(page.pixels[top:bottom, left:right], cv2.COLOR_RGB2GRAY)
    block = 2 * round(pitch) + 1
    ink = cv2.adaptiveThreshold(
        grey, 1, cv2.ADAPTIVE_THRESH_MEAN_C, cv2.THRESH_BINARY_INV, block, _LEAST_INK
    )
    for other in others:
        corners = [(other - (left, top)).astype(np.int32)]
        cv2.fillPoly(ink, corners, 0)
        cv2.polylines(ink, corners, True, 0, round(pitch * _FRAME) + 1)
    _, _, boxes, middles = cv2.connectedComponentsWithStats(ink)
    for (_, _, width, height, _), middle in zip(boxes[1:], middles[1:], strict=True):
        is_a_letter = _LEAST_LETTER * pitch < max(width, height) < reach
        is_stored = (abs(page.places - middle - (left, top)) < max(width, height)).all(axis=1).any()
        if is_a_letter and not is_stored:
            return True
    return False


def digits_beside(page: Page, lattice: Lattice, box: Box) -> int | None:
    """The largest digit that a grid uses, if the text just above it or just under it says."""
    top, bottom, left, right = box
    ends = lattice.to_cells(np.array([phrase.ends for phrase in page.phrases]).reshape(-1, 2))
    text = ""
    for phrase, ((start, y), (end, _)) in zip(page.phrases, ends.reshape(-1, 2, 2), strict=True):
        is_in_line = 0 < top - y < _DIGITS_ABOVE or 0 < y - bottom - 1 < _DIGITS_BELOW
        # A label may overhang a small grid, but one that lies wholly beside it is its neighbour's.
        if is_in_line and end > left and start < right + 1:
            text += phrase.text
    return stated_digits(text, page.replaced)


def _caption(text: str, page: Page) -> _Caption | None:
    if number := own_caption_number(text, page.replaced):
        return _Caption(number, has_words=True)
    match = _CAPTION.match(text)
    if not match or _OTHER_NUMBERS.search(match["words"]):
        return None
    return _Caption(int(match["number"]), has_words=bool(match["words"]))
