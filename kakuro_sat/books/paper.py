"""A book's page: its size, its margins and what a printer takes. Lengths are in points."""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.words import listed
from kakuro_sat.drawing.lengths import INCH, MM
from kakuro_sat.drawing.parts import CLUE_SIZE

PAGES = {
    "A5": (148 * MM, 210 * MM),
    "6x9": (6.0 * INCH, 9.0 * INCH),
    "A4": (210 * MM, 297 * MM),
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

# Amazon KDP's limits, as reported second-hand. Cream paper is thicker than white, and
# some large sizes have limits of their own. Sizes are in inches.
_FEWEST_PAGES = 24
_MOST_PAGES = {"white": 828, "cream": 776}
_MOST_PAGES_OF_SIZE = {
    (8.25, 6): {"white": 800, "cream": 750},
    (8.25, 8.25): {"white": 800, "cream": 750},
    (8.27, 11.69): {"white": 780, "cream": 730},
    (8.5, 8.5): {"white": 590, "cream": 550},
    (8.5, 11): {"white": 590, "cream": 550},
}
_TRIM = (4, 8.5), (6, 11.69)  # the range of a page's width, and that of its height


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
    """A book's page. `large` means large print, and `gutter` is what the binding takes."""

    width: float
    height: float
    large: bool = False
    stock: str = "white"
    name: str = ""
    gutter: float = 0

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

    @property
    def inches(self) -> tuple[float, float]:
        return round(self.width / INCH, 2), round(self.height / INCH, 2)

    @property
    def most_pages(self) -> int:
        """The most pages that Amazon KDP binds."""
        return _MOST_PAGES_OF_SIZE.get(self.inches, _MOST_PAGES)[self.stock]

    def origin(self, page: int) -> tuple[float, float]:
        """The top left of the text area. Odd pages have the gutter at their left."""
        if page % 2 == 1:
            return self.gutter + _BEYOND_GUTTER, _TOP
        return _OUTER, _TOP

    def slot(self, across: int, down: int) -> tuple[float, float]:
        """The width and height for each puzzle, with so many across and down a page."""
        width, height = self.room
        return (width + GAP) / across - GAP, (height + GAP) / down - GAP

    def holds(self, puzzle: Puzzle, per_page: int = 1) -> bool:
        """Whether its sums come out large enough to read, with so many puzzles on the page."""
        slots = [self.slot(across, down) for across, down in ARRANGEMENTS[per_page]]
        largest = max(min(w / puzzle.cols, (h - self.label) / puzzle.rows) for w, h in slots)
        return largest * CLUE_SIZE >= self.smallest


def beyond_print_on_demand(paper: Paper, pages: int) -> Iterator[str]:
    """Each reason why Amazon KDP would not print a book of so many pages."""
    inches, least, most = paper.inches, _FEWEST_PAGES, paper.most_pages
    if not least <= pages <= most:
        yield f"it has {pages} pages, and Amazon KDP takes {least} to {most} of this size"
    if not all(low <= side <= high for side, (low, high) in zip(inches, _TRIM, strict=True)):
        takes = " by ".join(f"{low:g} to {high:g}" for low, high in _TRIM)
        yield f"its page is {inches[0]:g} by {inches[1]:g} in, and Amazon KDP takes {takes}"


def page_that_holds(paper: Paper, puzzles: Sequence[Puzzle]) -> str:
    """The smallest page on which all these puzzles fit, as it is given to --page."""
    # The book's thickness is not known yet, so allow for the gutter of up to 300 pages.
    paper = paper._replace(gutter=max(paper.gutter, 0.5 * INCH))
    for name, (width, height) in PAGES.items():
        if all(map(paper._replace(width=width, height=height).holds, puzzles)):
            return name
    cell = paper.smallest / CLUE_SIZE
    room_width, room_height = paper.room
    side_margins = paper.width - room_width
    margins_and_label = paper.height - room_height + paper.label
    width = math.ceil((max(puzzle.cols for puzzle in puzzles) * cell + side_margins) / INCH)
    height = math.ceil((max(puzzle.rows for puzzle in puzzles) * cell + margins_and_label) / INCH)
    return f"{max(_SHORTEST_SIDE, width)}x{max(_SHORTEST_SIDE, height)} (in inches)"
