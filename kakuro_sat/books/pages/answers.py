"""A book's answer key, on as few pages as it can take, and filling them.

Answers run in order, in rows. A row takes as many as it can with cells of at least
some size. That size starts at the least that is legible, which gives the fewest pages, and is then
raised for as long as no page is added. So 40 answers that would fill two pages and a quarter are
drawn larger, and fill three. Last, each page's grids grow into whatever room it has left.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from itertools import chain, pairwise, repeat

from kakuro_sat.books.flowables import Design, Drawing, NewPage, Story
from kakuro_sat.books.manuscript import Manuscript
from kakuro_sat.drawing import scene as scenes
from kakuro_sat.drawing.parts import DIGIT_SIZE, parts_of
from kakuro_sat.drawing.pdf import Pen

_MOST_GROWTH = 2.4  # the largest cell, as a multiple of the least
_STEPS = 40  # the sizes that are tried between those two
_CAPTION_SIZE = 8
_CAPTION_HEIGHT = 1.6  # in font sizes
_ROUNDING = 0.001  # a row that is just as tall as its room fits
_GAP = 12  # between two answers
_MOST_ROW_GAP = 48  # rows are spread down their page, but no further apart than this


_Row = dict[int, float]  # the width of each answer's slot, by its number


def answer_pages(design: Design, book: Manuscript) -> Story:
    key = _Key(design, book)
    title = design.phrases.say("book.answers")
    heading = design.headed(design.markup(title))
    first_room, later_room = map(design.room_under, [heading, design.running_head(title)])
    first, *later = key.pages(first_room, later_room)
    story = [NewPage(title, answers=first), *heading, key.drawing(first, first_room)]
    for numbers in later:
        story += [NewPage(answers=numbers), *design.running_head(title)]
        story.append(key.drawing(numbers, later_room))
    return story


class _Key:
    def __init__(self, design: Design, book: Manuscript) -> None:
        entries = book.entries
        self._design = design
        self._entries = dict(enumerate(entries, 1))
        self._puzzle_pages = book.places.puzzles
        self._size = max(design.paper.smallest, _CAPTION_SIZE)
        least = design.paper.smallest / DIGIT_SIZE + 0.01  # so that rounding cannot go under it
        step = least * (_MOST_GROWTH - 1) / _STEPS
        self._cells = [least + at * step for at in range(_STEPS + 1)]
        # The puzzles' pages are not known at first, so room is kept for the longest number.
        longest = self._caption(len(entries), page=max(999, 10 * len(entries)))
        self._least_slot = design.fonts.width(longest, self._size, bold=True)

    def _caption(self, number: int, page: int) -> str:
        text = self._design.phrases.say("book.answer_caption", number=number, page=page)
        return self._design.line(text, self._size, self._design.width, bold=True)

    def pages(self, first_room: float, later_room: float) -> list[range]:
        """The answers of each page. Among ways with as few pages, larger cells win."""
        ways = [self._pages(cell, first_room, later_room) for cell in reversed(self._cells)]
        return min(ways, key=len)

    def _pages(self, cell: float, first_room: float, later_room: float) -> list[range]:
        starts = [1]
        end = len(self._entries) + 1
        room = first_room
        for row in self._rows(range(1, end), cell):
            height = self._height([row], cell, first_room)
            if height > room + _ROUNDING:
                starts.append(min(row))
                room = later_room
            room -= height + _GAP
        return [range(start, stop) for start, stop in pairwise([*starts, end])]

    def _rows(self, waiting: range, cell: float) -> list[_Row]:
        rows = []
        while waiting:
            rows.append(self._next_row(waiting, cell))
            waiting = waiting[len(rows[-1]) :]
        return rows

    def _next_row(self, waiting: range, cell: float) -> _Row:
        """Take as many answers as fit across the page, and share its width by their needs."""
        width = self._design.width
        needs: list[float] = []
        # A short last row keeps to the columns above it, as if its last answer came again.
        for number in chain(waiting, repeat(waiting[-1])):
            need = max(self._entries[number].puzzle.cols * cell, self._least_slot)
            if needs and sum(needs) + len(needs) * _GAP + need > width:
                break
            needs.append(need)
        stretch = (width - (len(needs) - 1) * _GAP) / sum(needs)
        return {number: stretch * need for number, need in zip(waiting, needs, strict=False)}

    def _cell(self, number: int, row: _Row, largest: float, room: float) -> float:
        """An answer's cell: the `largest`, unless its slot or the page's height holds it back."""
        puzzle = self._entries[number].puzzle
        below_caption = room - _CAPTION_HEIGHT * self._size
        return min(largest, row[number] / puzzle.cols, below_caption / puzzle.rows)

    def _height(self, rows: Sequence[_Row], largest: float, room: float) -> float:
        """The height of these rows and their captions, without the gaps between them."""
        total = 0.0
        for row in rows:
            total += _CAPTION_HEIGHT * self._size + max(
                self._entries[n].puzzle.rows * self._cell(n, row, largest, room) for n in row
            )
        return total

    def _filling(self, numbers: range, room: float) -> tuple[list[_Row], float]:
        """The rows and the largest cell with which these answers fit one page."""

        def fits(rows: list[_Row], cell: float) -> bool:
            return self._height(rows, cell, room) + (len(rows) - 1) * _GAP <= room + _ROUNDING

        for cell in reversed(self._cells):
            rows = self._rows(numbers, cell)
            if fits(rows, cell):
                break
        # One full row holds that size back, and the other rows may still have room to grow.
        return rows, max((size for size in self._cells if fits(rows, size)), default=cell)

    def drawing(self, numbers: range, room: float) -> Drawing:
        return Drawing(self._design, room, partial(self._paint, numbers, room))

    def _paint(self, numbers: range, room: float, pen: Pen) -> None:
        rows, largest = self._filling(numbers, room)
        gaps = len(rows) - 1
        gap = min(_MOST_ROW_GAP, (room - self._height(rows, largest, room)) / max(1, gaps))
        # Pale blocks keep small digits legible, but a book in black ink alone has no tints.
        parts = parts_of("press" if self._design.style == "press" else "light")
        top = 0.0
        for row in rows:
            start = 0.0
            height = self._height([row], largest, room)
            for number, slot in row.items():
                entry = self._entries[number]
                # A small answer grows to the height of its row.
                cell = self._cell(number, row, self._cells[-1], height)
                taken = max(entry.puzzle.cols * cell, self._least_slot)
                left = start + (slot - taken) / 2
                caption = self._caption(number, self._puzzle_pages[number])
                pen.text(caption, left, top + self._size, self._size, bold=True)
                scene = scenes.answer_key(entry.puzzle, entry.solution, has_seams=True)
                pen.scene(scene, parts, left, top + _CAPTION_HEIGHT * self._size, cell)
                start += slot + _GAP
            top += height + gap
