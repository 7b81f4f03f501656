"""Lay out a book's pages. Nothing is drawn until every page number is known."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, product
from typing import NamedTuple

from kakuro_sat.core.board import Solution
from kakuro_sat.core.combos import combos
from kakuro_sat.core.digits import MAX_DIGITS, reach
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.words import counted, listed, spelled
from kakuro_sat.drawing import scene as scenes
from kakuro_sat.drawing.face import Fonts
from kakuro_sat.drawing.paper import GAP, Paper
from kakuro_sat.drawing.parts import CLUE_SIZE, DIGIT_SIZE
from kakuro_sat.drawing.pdf import Document
from kakuro_sat.drawing.phrases import Phrases
from kakuro_sat.loading.puzzles import loads
from kakuro_sat.logic.grade import Grade

_EXAMPLE = "X 3\\ 8\\ X\n\\4 . . 7\\\n\\14 . . ."
_EXAMPLE_SOLUTION = ((None,) * 4, (None, 1, 3, None), (None, 2, 5, 7))
_LARGEST_CELL = 46


class BookPuzzle(NamedTuple):
    source: str
    puzzle: Puzzle
    solution: Solution
    grade: Grade


# Draws on a page, given the top left corner of its text area.
Mark = Callable[[Document, float, float], None]


class Typesetter:
    def __init__(self, paper: Paper, fonts: Fonts, style: str, phrases: Phrases) -> None:
        self.phrases = phrases
        self.paper = paper
        self.fonts = fonts
        self.style = style
        self.pages: list[list[Mark]] = []
        self.width, self.height = paper.room
        self._y = 0.0
        self._puzzle_page: dict[int, int] = {}
        self._answer_page: dict[int, int] = {}
        self._sections: list[tuple[str, int]] = []
        self._unnumbered: set[int] = set()

    def _new_page(self, numbered: bool = True) -> None:
        self.pages.append([])
        self._y = 0
        if not numbered:
            self._unnumbered.add(len(self.pages))

    def make_even(self) -> None:
        """So that what follows is on a right-hand page, or the last leaf is whole."""
        if len(self.pages) % 2:
            self._new_page(numbered=False)

    def _need(self, height: float) -> None:
        if self._y + height > self.height:
            self._new_page()

    def _text(
        self, text: str, x: float, y: float, size: float, bold: bool = False, align: float = 0
    ) -> None:
        self.pages[-1].append(
            lambda d, left, top: d.text(text, left + x, top + y, size, bold, align)
        )

    def _grid(self, scene: scenes.Scene, x: float, y: float, cell: float, style: str) -> None:
        self.pages[-1].append(lambda d, left, top: d.scene(scene, style, left + x, top + y, cell))

    def _illustration(self, scene: scenes.Scene, x: float, y: float, cell: float) -> None:
        style = self.style
        self.pages[-1].append(
            lambda d, left, top: d.illustration(scene, style, left + x, top + y, cell)
        )

    def _lines(self, text: str, size: float, bold: bool = False, align: float = 0) -> None:
        for line in self.fonts.folded(text, size, self.width, bold):
            self._need(1.4 * size)
            self._y += 1.4 * size
            self._text(line, align * self.width, self._y - 0.4 * size, size, bold, align)

    def _heading(self, text: str) -> None:
        self._new_page()
        self._sections.append((text, len(self.pages)))
        self._lines(text, 1.6 * self.paper.body, bold=True)
        y, width = self._y + 2, self.width
        self.pages[-1].append(lambda d, left, top: d.rule(left, left + width, top + y))
        self._y += 1.4 * self.paper.body

    def title_page(
        self, title: str, subtitle: str, author: str, entries: Sequence[BookPuzzle]
    ) -> None:
        body = self.paper.body
        self._new_page(numbered=False)
        self._y = 0.16 * self.height
        self._lines(
            title, max(body, self.width / (11 if len(title) < 40 else 20)), bold=True, align=0.5
        )
        self._lines(subtitle, 1.6 * body, align=0.5)
        self._y += body
        first, last = (end(entries, key=lambda e: e.grade.score).grade.grade for end in (min, max))
        levels = first if first == last else f"from {first} to {last}"
        self._lines(
            f"{counted(len(entries), 'puzzle').capitalize()}, {levels}", 1.3 * body, align=0.5
        )
        cell = max(self.width / 11, self.paper.smallest / CLUE_SIZE)
        if self._y + 3 * cell + 10 * body < self.height:
            emblem = scenes.plain(loads(_EXAMPLE))
            self._illustration(emblem, self.width / 2 - 2 * cell, self._y + 4 * body, cell)
            self._y = max(self._y + 3 * cell + 6 * body, 0.8 * self.height)
        self._lines(author, 1.4 * body, align=0.5)

    def copyright_page(self, paragraphs: Sequence[str]) -> None:
        size = max(self.paper.smallest, 0.85 * self.paper.body)
        lines = sum(len(self.fonts.folded(text, size, self.width)) for text in paragraphs)
        self._new_page(numbered=False)
        self._y = max(0, self.height - (1.4 * lines + 0.7 * len(paragraphs)) * size)
        self._paragraphs(paragraphs, size)

    def contents(self) -> None:
        """Its lines are drawn last of all, when the sections that follow it are known."""
        self.make_even()
        self._heading(self.phrases.say("book.contents"))
        first, start, size, width = len(self._sections), self._y, self.paper.body, self.width

        def draw(document: Document, left: float, top: float) -> None:
            sections = self._sections[first:]
            leading = min(2.2 * size, (self.height - start) / len(sections))
            for number, (name, page) in enumerate(sections, 1):
                y = top + start + (number - 0.3) * leading
                document.text(name, left, y, size)
                document.text(str(page), left + width, y, size, align=1)
                room = width - self.fonts.width(f"{name}  00000", size)
                dots = " ." * int(room / self.fonts.width(" .", size))
                document.text(dots, left + width - 2.6 * size, y, size, align=1)

        self.pages[-1].append(draw)

    def introduction(self, paragraphs: Sequence[str]) -> None:
        self._heading("Introduction")
        self._paragraphs(paragraphs, self.paper.body)

    def _paragraphs(self, paragraphs: Iterable[str], size: float) -> None:
        for paragraph in paragraphs:
            self._lines(paragraph, size)
            self._y += 0.7 * size

    def _divider(self, level: Level, numbers: str) -> None:
        self._new_page(numbered=False)
        self._y = 0.33 * self.height
        self._lines(level.capitalize(), max(self.paper.body, self.width / 9), True, 0.5)
        y, width = self._y + self.paper.body, self.width
        self.pages[-1].append(lambda d, x, top: d.rule(x + 0.3 * width, x + 0.7 * width, top + y))
        self._y += 2 * self.paper.body
        self._lines(numbers.capitalize(), 1.3 * self.paper.body, align=0.5)

    def rules(self, entries: Sequence[BookPuzzle]) -> None:
        boards = [board_of(entry.puzzle) for entry in entries]
        digits = max(board.digits for board in boards)
        opening = f"Write a digit from 1 to {digits} in each white cell."
        if any(board.digits < digits for board in boards):
            opening += " Some puzzles use fewer digits, and say so."
        paragraphs = [
            opening,
            "A run is an unbroken line of white cells, across or down. Its digits add up to its "
            "clue, and no digit appears twice in one run.",
            "A clue above the diagonal is for the run to its right. A clue below the diagonal is "
            "for the run beneath it.",
        ]
        if any(board.givens for board in boards):
            paragraphs.append("A circled digit is given: it is part of the answer.")
        if any(entry.puzzle.highlights for entry in entries):
            paragraphs.append(
                "Cells with dark corners and clues with a diamond show a theme, and change no rule."
            )
        if any(0 in board.sums for board in boards):
            paragraphs.append("A run without a clue may have any sum.")
        paragraphs.append("Each puzzle in this book has exactly one solution.")
        self._heading("How to play")
        self._paragraphs(paragraphs, self.paper.body)
        cell = max(self.paper.smallest / CLUE_SIZE, min(34, self.width / 10))
        example = loads(_EXAMPLE)
        for at, scene in enumerate(
            [scenes.plain(example), scenes.solved(example, _EXAMPLE_SOLUTION)]
        ):
            beside = 9 * cell <= self.width
            if not (at and beside):
                self._need(3 * cell + GAP)
                self._y += 3 * cell + GAP
            stamps = [s._replace(part="answer") if s.part == "digit" else s for s in scene.stamps]
            x = (self.width - 9 * cell) / 2 + 5 * cell * at if beside else self.width / 2 - 2 * cell
            self._illustration(scene._replace(stamps=stamps), x, self._y - 3 * cell, cell)
        self._y += GAP
        self._lines(
            "Start where a clue leaves little choice. Here 3 in two cells must be 1 and 2, and 4 "
            "in two cells must be 1 and 3, so the cell that they share is 1. The table that "
            "follows lists the choices for every clue.",
            self.paper.body,
        )

    def combinations(self, digits: int) -> None:
        """In the largest type that takes the fewest pages, so that no stub spills over."""
        sizes = [max(self.paper.smallest, size) for size in (9.5, 9, 8.5, 8, 7.5)]
        trials = []
        for size, leading in dict.fromkeys(product(sizes, (1.35, 1.25))):
            trials.append(trial := Typesetter(self.paper, self.fonts, self.style, self.phrases))
            trial._table(digits, size, leading * size)
        self._sections.append(("Combinations", len(self.pages) + 1))
        self.pages += min(trials, key=lambda trial: len(trial.pages)).pages

    def _table(self, digits: int, size: float, leading: float) -> None:
        self._heading("Combinations")
        self._lines(
            "The digits that make each sum. A star marks a sum with only one set.", self.paper.body
        )
        columns = max(1, int(self.width / (19 * size)))
        width = (self.width + GAP) / columns - GAP
        column, top = 0, self._y + size
        for length in range(2, digits + 1):
            for total in reach(length, digits):
                sets = ["".join(map(str, found)) for found in combos(total, length, digits=digits)]
                lines = self.fonts.folded(" ".join(sets), size, width - 3.2 * size)
                heading, rows = 0.0, len(lines)
                if total == reach(length, digits)[0]:  # the first sum of this length
                    heading = 2.6 * size
                    rows += 1
                if self._y + heading + leading * rows > self.height:
                    column += 1
                    if column == columns:
                        self._new_page()
                        column, top = 0, 0
                    self._y = top
                x = column * (width + GAP)
                self._y += heading
                if heading:
                    self._text(
                        f"{spelled(length).capitalize()} cells",
                        x,
                        self._y - 0.3 * size,
                        size * 1.15,
                        True,
                    )
                self._text(str(total), x + 1.5 * size, self._y + leading, size, True, 1)
                star = "*" if len(sets) == 1 else ""
                self._text(star, x + 1.6 * size, self._y + leading, size, True)
                for line in lines:
                    self._y += leading
                    self._text(line.strip(), x + 3.2 * size, self._y, size)

    def puzzles(self, entries: Sequence[BookPuzzle], per_page: int, dividers: bool) -> None:
        paper = self.paper
        across, down = paper.arrangement([entry.puzzle for entry in entries], per_page)
        width, height = paper.slot(across, down)
        parts = groupby(enumerate(entries, 1), lambda one: one[1].grade.grade if dividers else None)
        for level, numbered in parts:
            part = list(numbered)
            first, last = part[0][0], part[-1][0]
            numbers = f"puzzle {first}" if first == last else f"puzzles {first} to {last}"
            if level:
                self.make_even()
                self._divider(level, numbers)
            name = f"{level}: {numbers}" if level else numbers
            # A section starts at its divider, or else on the page that is about to be made.
            start = len(self.pages) if level else len(self.pages) + 1
            self._sections.append((name.capitalize(), start))
            for at, (number, entry) in enumerate(part):
                row, col = divmod(at % per_page, across)
                if not row and not col:
                    self._new_page()
                self._puzzle_page[number] = len(self.pages)
                cell = min(paper.cell(entry.puzzle, across, down), _LARGEST_CELL)
                x, y = col * (width + GAP), row * (height + GAP)
                self._puzzle(number, entry, x, y, (width, height), cell)

    def _puzzle(
        self,
        number: int,
        entry: BookPuzzle,
        x: float,
        y: float,
        slot: tuple[float, float],
        cell: float,
    ) -> None:
        paper, puzzle, fonts = self.paper, entry.puzzle, self.fonts
        scene = scenes.plain(puzzle)
        size = max(paper.smallest, 0.85 * paper.body)
        level = entry.grade.grade.capitalize()
        if puzzle.digits != MAX_DIGITS:
            level += f", digits 1 to {puzzle.digits}"
        name = f"Puzzle {number}"
        line = min(slot[0], max(puzzle.cols * cell, 24 * size))
        if fonts.width(name, 1.15 * paper.body, True) + fonts.width(level, size) + size > line:
            name = str(number)
        # A title goes under the grid, which gives way to it as far as its clues can shrink.
        below = fonts.folded(scene.title, size, line)
        cell = min(cell, (slot[1] - paper.label - 1.4 * size * len(below)) / puzzle.rows)
        if cell * CLUE_SIZE < paper.smallest:
            advice = "Shorten the title, or take a larger --page or a smaller --per-page."
            raise InputError(
                "the grid leaves no room for its title", source=entry.source, advice=advice
            )
        spare = slot[1] - paper.label - puzzle.rows * cell
        x, y = x + (slot[0] - line) / 2, y + min(0.4 * spare, spare - 1.4 * size * len(below))
        self._text(name, x, y + 0.65 * paper.label, 1.15 * paper.body, bold=True)
        self._text(level, x + line, y + 0.65 * paper.label, size, align=1)
        self._grid(scene, x + (line - puzzle.cols * cell) / 2, y + paper.label, cell, self.style)
        for at, text in enumerate(below, 1):
            self._text(text, x, y + paper.label + puzzle.rows * cell + 1.4 * size * at - 1, size)

    def answers(self, entries: Sequence[BookPuzzle]) -> None:
        size = max(self.paper.smallest, 8)
        least = self.paper.smallest / DIGIT_SIZE + 0.01
        self._heading("Answers")
        x = tallest = 0.0
        for number, entry in enumerate(entries, 1):
            rows, cols = entry.puzzle.rows, entry.puzzle.cols
            label = f"Puzzle {number} (page {self._puzzle_page[number]})"
            needed = max(cols * least, self.fonts.width(label, size, True))
            abreast = max(1, int((self.width + GAP) / (needed + GAP)))
            width = (self.width + GAP) / abreast - GAP
            cell = max(least, min(width / cols, 1.3 * least, (self.height - 8 * size) / rows))
            height = 1.6 * size + rows * cell
            if x + width > self.width + 0.01:
                x, self._y, tallest = 0, self._y + tallest + GAP, 0
            if self._y + height > self.height:
                self._new_page()
                x = tallest = 0
            self._text(label, x, self._y + size, size, bold=True)
            self._grid(
                scenes.answer_key(entry.puzzle, entry.solution),
                x,
                self._y + 1.6 * size,
                cell,
                "light",
            )
            self._answer_page[number] = len(self.pages)
            x, tallest = x + width + GAP, max(tallest, height)

    def print_to(self, document: Document) -> None:
        size = max(self.paper.smallest, 8)
        on_page = {
            page: list(numbers)
            for page, numbers in groupby(self._puzzle_page, self._puzzle_page.get)
        }
        for page, marks in enumerate(self.pages, 1):
            left, top = self.paper.origin(page)
            for mark in marks:
                mark(document, left, top)
            foot, outer = top + self.height + 24, page % 2
            if page not in self._unnumbered:
                document.text(str(page), left + outer * self.width, foot, size, True, outer)
            if numbers := on_page.get(page):
                pages = sorted({self._answer_page[number] for number in numbers})
                answers = "Answer" if len(numbers) == 1 else "Answers"
                where = "page" if len(pages) == 1 else "pages"
                note = f"{answers} on {where} {listed(pages)}"
                document.text(note, left + (1 - outer) * self.width, foot, size, align=1 - outer)
            document.end_page()
