"""Page sizes, margins, and how large a grid comes out on them. Lengths are in points."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.words import listed
from kakuro_sat.drawing.parts import CLUE_SIZE

INCH = 72
_MM = INCH / 25.4
PAGES = {
    "A5": (148 * _MM, 210 * _MM),
    "6x9": (6.0 * INCH, 9.0 * INCH),
    "A4": (210 * _MM, 297 * _MM),
    "Letter": (8.5 * INCH, 11.0 * INCH),
}
STOCKS = ("white", "cream")  # the kinds of paper that a book is printed on
# Up to so many pages, the binding takes this many inches.
GUTTERS = ((150, 0.375), (300, 0.5), (500, 0.625), (700, 0.75), (math.inf, 0.875))
# The margins. The bottom one holds the page number, and the inner one is added to the gutter.
_OUTER = 0.5 * INCH
_TOP = 0.6 * INCH
_BOTTOM = 0.85 * INCH
_BEYOND_GUTTER = 0.3 * INCH
GAP = 18  # between the grids or columns of a page
# For each number of puzzles on a page, the ways to set them out, as (across, down).
ARRANGEMENTS = {
    1: [(1, 1)],
    2: [(1, 2), (2, 1)],
    3: [(1, 3), (2, 2)],
    4: [(2, 2)],
    5: [(2, 3), (3, 2)],
    6: [(2, 3), (3, 2)],
}
MOST_PER_PAGE = max(ARRANGEMENTS)
_WIDE_PAGE = 8 * INCH  # from here, lines of small type would be too long to follow

# The sides of a page, in inches: from Amazon KDP's narrowest to the most that PDF readers take.
_SHORTEST_SIDE, _LONGEST_SIDE = 4, 200
# The width of a single picture, in inches.
_NARROWEST_PICTURE, _WIDEST_PICTURE = 0.5, 60
_POINTS_IN = {"mm": _MM, "cm": 10 * _MM, "in": INCH, "pt": 1, "px": 0.75}  # as CSS defines them
SMALLEST_TITLE = 7  # in points, however narrow the picture is
PRINT_DPI = 300  # what printers usually ask for

# Amazon KDP's limits, as reported second-hand: the pages of a book, the lower limits of two large
# sizes, and the range of the trim's width and of its height, in inches.
_FEWEST_PAGES = 24
MOST_PAGES_ON = {"white": 828, "cream": 776}  # cream is thicker
_MOST_PAGES = {"A4": 780, "Letter": 590}
_TRIM = (4, 8.5), (6, 11.69)


def beyond_print_on_demand(size: tuple[float, float], pages: int, stock: str) -> Iterator[str]:
    """Each reason why Amazon KDP would not print this book."""
    inches = [round(side / INCH, 2) for side in size]
    least, most = _FEWEST_PAGES, MOST_PAGES_ON[stock]
    for name, fewer in _MOST_PAGES.items():
        if inches == [round(side / INCH, 2) for side in PAGES[name]]:
            most = min(most, fewer)
    if not least <= pages <= most:
        yield f"it has {pages} pages, and Amazon KDP takes {least} to {most} of this size"
    if not all(low <= side <= high for side, (low, high) in zip(inches, _TRIM, strict=True)):
        takes = " by ".join(f"{low:g} to {high:g}" for low, high in _TRIM)
        yield f"its page is {inches[0]:g} by {inches[1]:g} in, and Amazon KDP takes {takes}"


class Width(NamedTuple):
    """A picture's width, in a unit that SVG knows."""

    number: float
    unit: str

    @classmethod
    def of(cls, text: str) -> Width:
        found = re.fullmatch(r"([0-9]{1,5}(?:\.[0-9]+)?) ?(mm|cm|in|pt|px)", text.strip().lower())
        if found:
            width = cls(float(found[1]), found[2])
            if _NARROWEST_PICTURE * INCH <= width.points <= _WIDEST_PICTURE * INCH:
                return width
        advice = (
            f"Give from {_NARROWEST_PICTURE} to {_WIDEST_PICTURE} inches "
            "in mm, cm, in, pt or px, such as 85mm."
        )
        raise InputError(f"'{text}' is not a usable width", advice=advice)

    @property
    def points(self) -> float:
        return self.number * _POINTS_IN[self.unit]

    @property
    def pixels(self) -> int:
        """At the resolution of print, unless they were given."""
        return round(self.number if self.unit == "px" else self.points / INCH * PRINT_DPI)


def page_size(name: str) -> tuple[float, float]:
    """The width and height of a named size, or of one in inches such as "7x10"."""
    for known, size in PAGES.items():
        if name.lower() == known.lower():
            return size
    inches = re.fullmatch(
        r"([0-9]{1,3}(?:\.[0-9]+)?)x([0-9]{1,3}(?:\.[0-9]+)?) ?(?:in)?", name.lower()
    )
    if not inches or not all(
        _SHORTEST_SIDE <= float(side) <= _LONGEST_SIDE for side in inches.groups()
    ):
        custom = f"WIDTHxHEIGHT in inches, each from {_SHORTEST_SIDE} to {_LONGEST_SIDE}"
        choices = listed([*PAGES, custom], "or")
        raise InputError(f"unknown page size '{name}': choose {choices}")
    return float(inches[1]) * INCH, float(inches[2]) * INCH


class Paper(NamedTuple):
    """A book's page. `gutter` is what the binding takes, and `large` means large print."""

    width: float
    height: float
    gutter: float
    large: bool

    @property
    def body(self) -> float:
        """The size of the labels round a grid."""
        return 16 if self.large else 10

    @property
    def prose(self) -> float:
        """The size of running text."""
        if self.large:
            return self.body
        return 12 if self.width >= _WIDE_PAGE else 10

    @property
    def smallest(self) -> float:
        """The least size of any text."""
        return 14 if self.large else 7

    @property
    def label(self) -> float:
        """The height of the line above a grid."""
        return 2 * self.body

    @property
    def room(self) -> tuple[float, float]:
        """The width and height within the margins."""
        return self.width - self.gutter - _BEYOND_GUTTER - _OUTER, self.height - _TOP - _BOTTOM

    def origin(self, page: int) -> tuple[float, float]:
        """The top left of the text area. Odd pages have the gutter at their left."""
        if page % 2 == 1:
            return self.gutter + _BEYOND_GUTTER, _TOP
        return _OUTER, _TOP

    def slot(self, across: int, down: int) -> tuple[float, float]:
        """The width and height for each puzzle, with so many across and down a page."""
        width, height = self.room
        return (width + GAP) / across - GAP, (height + GAP) / down - GAP

    def cell(self, puzzle: Puzzle, across: int, down: int) -> float:
        """The side of the largest cell with which the puzzle and its label fit a slot."""
        width, height = self.slot(across, down)
        return min(width / puzzle.cols, (height - self.label) / puzzle.rows)

    def holds(self, puzzle: Puzzle, per_page: int = 1) -> bool:
        """Whether its sums come out large enough to read, with so many puzzles on the page."""
        largest = max(self.cell(puzzle, *slots) for slots in ARRANGEMENTS[per_page])
        return largest * CLUE_SIZE >= self.smallest


def way_to_fit(paper: Paper, puzzles: Sequence[Puzzle]) -> str:
    """The smallest page on which all these puzzles fit."""
    # The book's thickness is not known yet, so allow for the gutter of up to 300 pages.
    paper = paper._replace(gutter=max(paper.gutter, 0.5 * INCH))
    for name, (width, height) in PAGES.items():
        if all(map(paper._replace(width=width, height=height).holds, puzzles)):
            return f"It fits with --page {name}."
    cell = paper.smallest / CLUE_SIZE
    room_width, room_height = paper.room
    side_margins = paper.width - room_width
    margins_and_label = paper.height - room_height + paper.label
    width = math.ceil((max(puzzle.cols for puzzle in puzzles) * cell + side_margins) / INCH)
    height = math.ceil((max(puzzle.rows for puzzle in puzzles) * cell + margins_and_label) / INCH)
    size = f"{max(_SHORTEST_SIDE, width)}x{max(_SHORTEST_SIDE, height)}"
    return f"No usual size holds it. It fits with --page {size} (in inches)."
