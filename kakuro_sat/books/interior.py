"""The order of a book's parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from kakuro_sat.books.flowables import Design, Story
from kakuro_sat.books.front_matter import FrontMatter
from kakuro_sat.books.lessons import lesson_for_all, lessons_for
from kakuro_sat.books.pages import standard
from kakuro_sat.books.pages.answers import answer_pages
from kakuro_sat.books.pages.lessons import lesson_pages
from kakuro_sat.books.pages.own import OwnPages
from kakuro_sat.books.pages.puzzles import BookPuzzle, puzzle_pages
from kakuro_sat.books.typesetting import Places
from kakuro_sat.core.levels import Level


class Interior(NamedTuple):
    """All that goes between a book's covers."""

    design: Design
    front: FrontMatter
    entries: Sequence[BookPuzzle]
    per_page: int
    contents: bool
    dividers: bool
    lessons: bool
    front_pages: Sequence[OwnPages]
    back_pages: Sequence[OwnPages]

    def story(self, places: Places) -> Story:
        """Platypus uses a story up, so each pass over the book takes a new one."""
        design, front, entries = self.design, self.front, self.entries
        story = standard.title_page(design, front, entries)
        if imprint := front.imprint(design.phrases):
            story += standard.copyright_page(design, imprint)
        if self.contents:
            story += standard.contents(design, places.entries)
        for pages in self.front_pages:
            story += pages.story(design)
        if front.introduction.strip():
            story += standard.introduction(design, front.introduction)
        story += standard.rules(design, entries)
        story += standard.combinations(design, self._digits)
        story += self._puzzles()
        story += answer_pages(design, entries, places.puzzles)
        for pages in self.back_pages:
            story += pages.story(design)
        return story

    def _puzzles(self) -> Story:
        """Level by level if anything opens a level, and otherwise in one stretch."""
        design, entries = self.design, self.entries
        levels = [level for level, _ in self._levels()]
        is_mixed = len(set(levels)) < len(levels)
        if self.dividers or (self.lessons and not is_mixed):
            return self._level_by_level(levels)
        story: Story = []
        if self.lessons:
            story += lesson_pages(design, lesson_for_all(levels, self._digits, design.phrases))
        numbers = range(1, len(entries) + 1)
        entry = standard.entry_for(design.phrases, numbers)
        return story + puzzle_pages(design, entries, numbers, self.per_page, entry)

    def _level_by_level(self, levels: Sequence[Level]) -> Story:
        design = self.design
        lessons = lessons_for(levels, self._digits, design.phrases) if self.lessons else {}
        story: Story = []
        for level, numbers in self._levels():
            entry = ""
            if self.dividers:
                story += standard.divider(design, level, numbers)
            else:
                entry = standard.entry_for(design.phrases, numbers, level)
            if level in lessons:
                story += lesson_pages(design, lessons[level])
            story += puzzle_pages(design, self.entries, numbers, self.per_page, entry)
        return story

    @property
    def _digits(self) -> int:
        return max(entry.puzzle.digits for entry in self.entries)

    def _levels(self) -> Iterator[tuple[Level, range]]:
        """Each level, with the numbers of its puzzles."""
        first = 1
        for level, same in groupby(entry.grade.grade for entry in self.entries):
            numbers = range(first, first + len(list(same)))
            yield level, numbers
            first = numbers.stop
