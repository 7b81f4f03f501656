"""The table of the digits that make each sum, in the largest type that takes the fewest pages.

Every page has a heading, and so has every column: one that starts among the sums of five cells says
"Five cells" again. A table of two pages is printed on facing ones, to be seen whole.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kakuro_sat.books.flowables import Design, Drawing, NewPage, Story
from kakuro_sat.books.manuscript import Manuscript
from kakuro_sat.books.paper import GAP
from kakuro_sat.core.combos import combos
from kakuro_sat.core.digits import reach
from kakuro_sat.drawing.pdf import Pen
from kakuro_sat.i18n.phrases import capitalised

_SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7)
# In font sizes: the least width of a column, the height of a line, and the room for a sum.
_COLUMN, _LEADING, _INDENT = 19, 1.3, 2.6
_BETWEEN_SETS = "  "  # one space is too narrow to keep them apart

_Line = tuple[str, str]  # a sum or a heading, and sets of digits


class _Table(NamedTuple):
    size: float
    pitch: float  # from one column to the next
    pages: list[list[list[_Line]]]  # each page's columns


def table(design: Design, book: Manuscript) -> Story:
    title, fitted = design.phrases.say("book.combinations"), _fitted(design, book)
    story: Story = []
    for at, columns in enumerate(fitted.pages):
        head = _head(design, is_first=at == 0)
        opening = NewPage(title, side="left" if len(fitted.pages) == 2 else None)
        paint = partial(_paint, fitted, columns)
        story += [
            NewPage() if at else opening,
            *head,
            Drawing(design, design.room_under(head), paint),
        ]
    return story


def is_on_facing_pages(design: Design, book: Manuscript) -> bool:
    return len(_fitted(design, book).pages) == 2


def _head(design: Design, is_first: bool) -> Story:
    title, note = map(design.phrases.say, ["book.combinations", "book.combinations_note"])
    if is_first:
        return [*design.headed(design.markup(title)), design.paragraph(note)]
    return design.running_head(title)


def _fitted(design: Design, book: Manuscript) -> _Table:
    tables = [_table(design, book.digits, max(size, design.paper.smallest)) for size in _SIZES]
    return min(tables, key=lambda one: len(one.pages))


def _table(design: Design, digits: int, size: float) -> _Table:
    """Fill the columns in turn. A sum's lines stay in one column."""
    across = max(1, int(design.width / (_COLUMN * size)))
    pitch = (design.width + GAP) / across
    first_room, later_room = (design.room_under(_head(design, one)) for one in (True, False))
    columns: list[list[_Line]] = [[]]
    for length in range(2, digits + 1):
        name = capitalised(design.phrases.say("book.cells", count=design.phrases.spelled(length)))
        heading = design.line(name, size, pitch - GAP, bold=True), ""
        opening = [("", ""), heading] if columns[-1] else [heading]
        for total in reach(length, digits):
            sets = ["".join(map(str, found)) for found in combos(total, length, digits=digits)]
            lines = _lines(design, total, sets, size, pitch - GAP)
            room = first_room if len(columns) <= across else later_room
            if len(columns[-1] + opening + lines) * _LEADING * size > room:
                columns.append([])
                opening = [heading]
            columns[-1] += opening + lines
            opening = []
    return _Table(size, pitch, [columns[at : at + across] for at in range(0, len(columns), across)])


def _lines(
    design: Design, total: int, sets: Sequence[str], size: float, width: float
) -> list[_Line]:
    """A sum and its sets, as many to a line as fit."""
    gap = design.fonts.width(_BETWEEN_SETS, size)
    widest = max(design.fonts.width(one, size) for one in sets)
    count = max(1, int((width - _INDENT * size + gap) / (widest + gap)))
    first, *rest = (_BETWEEN_SETS.join(sets[at : at + count]) for at in range(0, len(sets), count))
    return [(f"{total}*" if len(sets) == 1 else str(total), first), *[("", text) for text in rest]]


def _paint(fitted: _Table, columns: Sequence[Sequence[_Line]], pen: Pen) -> None:
    size = fitted.size
    for at, column in enumerate(columns):
        for row, (label, sets) in enumerate(column):
            left, baseline = at * fitted.pitch, (1 + row * _LEADING) * size
            pen.text(label, left, baseline, size, bold=True)
            pen.text(sets, left + _INDENT * size, baseline, size)
