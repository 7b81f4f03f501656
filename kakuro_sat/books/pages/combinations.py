"""The table of the digits that make each sum."""

from __future__ import annotations

import math
from collections.abc import Sequence

from reportlab.platypus import BalancedColumns, Flowable

from kakuro_sat.books.flowables import BLACK, Design, Story
from kakuro_sat.books.manuscript import Manuscript
from kakuro_sat.books.paper import GAP
from kakuro_sat.core.combos import combos
from kakuro_sat.core.digits import reach
from kakuro_sat.drawing.fonts import Fonts
from kakuro_sat.i18n.phrases import capitalised

_TABLE_SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7)
_TABLE_COLUMN = 19  # the least width of a column of combinations, in font sizes
_TABLE_FILL = 0.95  # columns break between entries, so a little of each stays empty
_BETWEEN_SETS = "  "  # one space is too narrow to keep them apart


def table(design: Design, book: Manuscript) -> Story:
    """In the largest type that takes the fewest pages, so that no stub spills over."""
    say, digits = design.phrases.say, book.digits
    head = design.chapter(say("book.combinations"))
    head.append(design.paragraph(say("book.combinations_note")))
    taken = design.height_of(head[1:])

    def columns_at(size: float) -> int:
        return max(1, int(design.width / (_TABLE_COLUMN * size)))

    def pages_at(size: float) -> int:
        columns = columns_at(size)
        width = (design.width + GAP) / columns - GAP
        height = design.height_of(_combinations(design, digits, size), width) / columns
        return math.ceil((taken + height / _TABLE_FILL) / design.height)

    sizes = sorted({max(design.paper.smallest, size) for size in _TABLE_SIZES}, reverse=True)
    size = min(sizes, key=pages_at)
    entries, columns = _combinations(design, digits, size), columns_at(size)
    if columns == 1:
        return [*head, *entries]
    return [
        *head,
        BalancedColumns(
            entries,
            columns,
            innerPadding=GAP,
            leftPadding=0,
            rightPadding=0,
            topPadding=0,
            bottomPadding=0,
        ),
    ]


def _combinations(design: Design, digits: int, size: float) -> Story:
    phrases = design.phrases
    heading = design.text_style(1.1 * size, bold=True, spaceBefore=size, keepWithNext=True)
    story: Story = []
    for length in range(2, digits + 1):
        name = phrases.say("book.cells", count=phrases.spelled(length))
        story.append(design.paragraph(capitalised(name), heading))
        for total in reach(length, digits):
            sets = ["".join(map(str, found)) for found in combos(total, length, digits=digits)]
            story.append(_TableEntry(design.fonts, size, total, sets))
    return story


class _TableEntry(Flowable):
    """A sum, hanging in the margin of its sets of digits.

    Choosing the table's size and balancing its columns measure each entry some seventy times. A
    Paragraph breaks its lines anew each time, which would take longer than the rest of the book.
    """

    def __init__(self, fonts: Fonts, size: float, total: int, sets: Sequence[str]) -> None:
        super().__init__()
        self._plain, self._bold = fonts.name(), fonts.name(bold=True)
        self._size, self._leading, self._indent = size, 1.3 * size, 2.6 * size
        self._label = f"{total}*" if len(sets) == 1 else str(total)
        self._sets = sets
        self._widest = max(fonts.width(one, size) for one in sets)
        self._gap = fonts.width(_BETWEEN_SETS, size)
        self._to_a_line = 1

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        room = width - self._indent + self._gap
        self._to_a_line = max(1, int(room / (self._widest + self._gap)))
        self.width = width
        self.height = math.ceil(len(self._sets) / self._to_a_line) * self._leading
        return self.width, self.height

    def draw(self) -> None:
        baseline = self.height - self._size
        self.canv.setFillColor(BLACK)
        self.canv.setFont(self._bold, self._size)
        self.canv.drawString(0, baseline, self._label)
        self.canv.setFont(self._plain, self._size)
        for first in range(0, len(self._sets), self._to_a_line):
            line = _BETWEEN_SETS.join(self._sets[first : first + self._to_a_line])
            self.canv.drawString(self._indent, baseline, line)
            baseline -= self._leading
