"""Where the back, the spine and the front lie on the one page of a cover.

The page is the book laid open, face down, with a bleed all round that the printer cuts off:

    bleed | back | spine | front | bleed

A 6 by 9 inch book of 200 white pages has a spine of 200 * 0.002252 = 0.4504 in, so its cover is
0.125 + 6 + 0.4504 + 6 + 0.125 = 12.7004 in wide, and 9.25 in high. The figures are Amazon KDP's, as
calculators and guides report them. Lengths are in points, from the page's bottom left.
"""

from __future__ import annotations

from typing import NamedTuple

from kakuro_sat.books.paper import Paper
from kakuro_sat.drawing.lengths import INCH

BLEED = 0.125 * INCH
FEWEST_PAGES_FOR_SPINE_TEXT = 79
_THICKNESS = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}  # of a page, which is half a leaf
_CLEAR_OF_FOLD = 0.0625 * INCH  # a fold may land this far from where it should
_BARCODE_WIDTH, _BARCODE_HEIGHT = 2 * INCH, 1.2 * INCH
_BARCODE_MARGIN = 0.25 * INCH  # from the spine, and from the foot of the book
_MARGIN = 0.5 * INCH  # text keeps this far from every cut and fold of a 6 by 9 inch book
_LEAST_MARGIN, _MOST_MARGIN = 0.375 * INCH, 0.75 * INCH  # whatever the book's size


class Box(NamedTuple):
    left: float
    bottom: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def top(self) -> float:
        return self.bottom + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.left + self.width / 2, self.bottom + self.height / 2

    def inset(self, by: float) -> Box:
        return Box(self.left + by, self.bottom + by, self.width - 2 * by, self.height - 2 * by)

    def between(self, bottom: float, top: float) -> Box:
        return Box(self.left, bottom, self.width, top - bottom)


class Wraparound(NamedTuple):
    """The cover of a book of so many pages of this paper."""

    paper: Paper
    pages: int = 0

    @property
    def scale(self) -> float:
        """The factor on the design's lengths, which are for a 6 by 9 inch book."""
        return min(self.paper.width / (6 * INCH), self.paper.height / (9 * INCH))

    @property
    def back(self) -> Box:
        return Box(BLEED, BLEED, self.paper.width, self.paper.height)

    @property
    def spine(self) -> Box:
        return self.back._replace(
            left=self.back.right, width=self.pages * _THICKNESS[self.paper.stock]
        )

    @property
    def front(self) -> Box:
        return self.back._replace(left=self.spine.right)

    @property
    def page(self) -> Box:
        return Box(0, 0, self.front.right + BLEED, self.front.top + BLEED)

    @property
    def front_with_bleed(self) -> Box:
        return Box(self.front.left, 0, self.front.width + BLEED, self.page.height)

    @property
    def barcode(self) -> Box:
        """Where the printer puts it."""
        left = self.back.right - _BARCODE_MARGIN - _BARCODE_WIDTH
        return Box(left, BLEED + _BARCODE_MARGIN, _BARCODE_WIDTH, _BARCODE_HEIGHT)

    @property
    def spine_text_height(self) -> float:
        """The room across the spine that is clear of both folds."""
        return self.spine.width - 2 * _CLEAR_OF_FOLD

    @property
    def margin(self) -> float:
        return min(max(_LEAST_MARGIN, _MARGIN * self.scale), _MOST_MARGIN)
