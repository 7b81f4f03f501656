"""A book's puzzles, level by level, each level after its divider and its lesson.

A page takes as many of the next puzzles as it can with their clues still large enough to read, up
to the most that was asked for. With six a page on A4, six 8x8 grids share one, and a 20x20 grid
after them has the next to itself.
"""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from reportlab.platypus import Paragraph, Spacer

from kakuro_sat.books.flowables import Design, Drawing, NewPage, Story
from kakuro_sat.books.manuscript import BookPuzzle, Manuscript
from kakuro_sat.books.pages.lessons import lesson_pages
from kakuro_sat.books.paper import ARRANGEMENTS, GAP
from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.drawing import scene as scenes
from kakuro_sat.drawing.parts import CLUE_SIZE
from kakuro_sat.drawing.pdf import Pen
from kakuro_sat.i18n.phrases import Phrases, capitalised

_LARGEST_CELL = 46  # 16 mm, past which a small puzzle looks like a child's
_LARGEST_CELL_IN_LARGE_PRINT = 72
_NAME_SIZE = 1.15  # of a puzzle's number, as a share of the body size
_BASELINE = 0.65  # how far down the label's height its text stands
_ABOVE = 0.35  # the share of a slot's spare height that goes above the puzzle
_NOTE_GAP = 3  # between a grid and the title under it


class _Fitted(NamedTuple):
    """A puzzle in its slot. `name` and `level` stand above it, at the ends of its `line`."""

    puzzle: Puzzle
    cell: float
    line: float
    name: str
    level: str
    note: Paragraph
    note_height: float


class _Page(NamedTuple):
    across: int
    down: int
    puzzles: list[_Fitted]

    @property
    def smallest_cell(self) -> float:
        return min(fitted.cell for fitted in self.puzzles)


def sections(design: Design, book: Manuscript) -> Story:
    """The puzzles: level by level if anything opens a level, and otherwise in one stretch."""
    if book.mixes_levels or not (book.dividers or book.lessons):
        numbers = range(1, len(book.entries) + 1)
        entry = _entry_for(design.phrases, numbers)
        return lesson_pages(design, book, None) + puzzle_pages(design, book, numbers, entry)
    story: Story = []
    for level, numbers in book.sections:
        entry = _entry_for(design.phrases, numbers, level)
        if book.dividers:
            story.append(NewPage(entry, side="right", numbered=False))
            story += _divider(design, level, numbers)
        story += lesson_pages(design, book, level)
        story += puzzle_pages(design, book, numbers, "" if book.dividers else entry)
    return story


def _divider(design: Design, level: Level, numbers: range) -> Story:
    size = design.body.fontSize
    name = capitalised(design.phrases.level(level))
    return [
        Spacer(0, 0.3 * design.height),
        design.centred(name, design.unbroken_size(name, design.measure / 8), bold=True),
        design.rule(0.2, before=1.4 * size, after=1.4 * size),
        design.centred(_entry_for(design.phrases, numbers), 1.3 * size, italic=True),
    ]


def _entry_for(phrases: Phrases, numbers: range, level: Level | None = None) -> str:
    """A line for the contents: "Puzzles 1 to 8", or with a level "Easy: puzzles 1 to 8"."""
    values: dict[str, object] = {"number": numbers[0], "first": numbers[0], "last": numbers[-1]}
    if level is None:
        key = "book.puzzle" if len(numbers) == 1 else "book.puzzles"
    else:
        key = "book.level_puzzle" if len(numbers) == 1 else "book.level_puzzles"
        values["level"] = phrases.level(level)
    return capitalised(phrases.say(key, **values))


def puzzle_pages(design: Design, book: Manuscript, numbers: range, entry: str = "") -> Story:
    """The pages of the puzzles with these numbers. `entry` lists the first in the contents."""
    story: Story = []
    while numbers:
        page = _next_page(design, book, numbers)
        count = len(page.puzzles)
        story.append(NewPage(entry, puzzles=numbers[:count]))
        story.append(Drawing(design, design.height, partial(_paint, design, page)))
        numbers, entry = numbers[count:], ""
    return story


def _next_page(design: Design, book: Manuscript, numbers: range) -> _Page:
    entries = book.entries
    for count in range(min(book.per_page, len(numbers)), 0, -1):
        pages = []
        for across, down in ARRANGEMENTS[count]:
            slot = design.paper.slot(across, down)
            fitted = [_fitted(design, entries[n - 1], n, *slot) for n in numbers[:count]]
            pages.append(_Page(across, down, fitted))
        best = max(pages, key=lambda page: page.smallest_cell)
        if best.smallest_cell * CLUE_SIZE >= design.paper.smallest:
            return best
    raise InputError(
        "the grid leaves no room for its title",
        source=entries[numbers[0] - 1].source,
        advice="Shorten the title, or take a larger --page.",
    )


def _fitted(design: Design, entry: BookPuzzle, number: int, width: float, height: float) -> _Fitted:
    """Fit a puzzle into a slot. Its title goes under the grid, which shrinks to make room."""
    paper, phrases, puzzle = design.paper, design.phrases, entry.puzzle
    name = design.fonts.checked(phrases.say("book.puzzle", number=number))
    level = phrases.level(entry.grade.grade)
    if puzzle.digits != MAX_DIGITS:
        level = phrases.say("book.level_and_digits", level=level, digits=puzzle.digits)
    level = design.fonts.checked(capitalised(level))
    notes = [scenes.title_of(puzzle, phrases)]

    def label_width() -> float:
        left = design.fonts.width(name, _NAME_SIZE * paper.body, bold=True)
        return left + GAP + design.fonts.width(level, design.small.fontSize)

    if label_width() > width:
        name = str(number)
    if label_width() > width:
        notes.insert(0, level)
        level = ""
    note = design.paragraph("\n".join(notes), design.small)
    largest = _LARGEST_CELL_IN_LARGE_PRINT if paper.large else _LARGEST_CELL
    cell = min(largest, width / puzzle.cols, (height - paper.label) / puzzle.rows)
    line = max(puzzle.cols * cell, label_width())
    note_height = 0.0
    if any(notes):
        note_height = _NOTE_GAP + design.height_of([note], line)
        cell = min(cell, (height - paper.label - note_height) / puzzle.rows)
        # The label follows the grid in, unless the title would then need another line.
        narrower = max(puzzle.cols * cell, label_width())
        if _NOTE_GAP + design.height_of([note], narrower) <= note_height:
            line = narrower
    return _Fitted(puzzle, cell, line, name, level, note, note_height)


def _paint(design: Design, page: _Page, pen: Pen) -> None:
    paper = design.paper
    width, height = paper.slot(page.across, page.down)

    def spare(fitted: _Fitted) -> float:
        return height - paper.label - fitted.puzzle.rows * fitted.cell - fitted.note_height

    for at, fitted in enumerate(page.puzzles):
        puzzle, cell = fitted.puzzle, fitted.cell
        row, col = divmod(at, page.across)
        abreast = page.puzzles[row * page.across : (row + 1) * page.across]
        left = col * (width + GAP) + (width - fitted.line) / 2
        top = row * (height + GAP) + _ABOVE * min(map(spare, abreast))
        baseline = top + _BASELINE * paper.label
        pen.text(fitted.name, left, baseline, _NAME_SIZE * paper.body, bold=True)
        pen.text(fitted.level, left + fitted.line, baseline, design.small.fontSize, align=1)
        top += paper.label
        inset = (fitted.line - puzzle.cols * cell) / 2
        pen.scene(scenes.plain(puzzle), design.parts, left + inset, top, cell)
        if fitted.note_height:
            pen.flowable(fitted.note, left, top + puzzle.rows * cell + _NOTE_GAP, fitted.line)
