"""All that a book says, as plain data. `flowables.Design` has how it looks."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from kakuro_sat.core.board import Solution
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.i18n.phrases import Phrases
from kakuro_sat.logic.grade import Grade

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode


class BookPuzzle(NamedTuple):
    source: str
    puzzle: Puzzle
    solution: Solution
    grade: Grade


@dataclass
class Places:
    """The page of each entry of the contents, and of each puzzle and answer by its number."""

    entries: list[tuple[str, int]] = field(default_factory=list)
    puzzles: dict[int, int] = field(default_factory=dict)
    answers: dict[int, int] = field(default_factory=dict)
    pages: int = 0


class Manuscript(NamedTuple):
    """The publisher's settings and text. `entries` and `places` are added as they become known."""

    title: str = ""
    subtitle: str = ""
    author: str = ""
    publisher: str = ""
    copyright: str = ""
    isbn: str = ""
    introduction: str = ""
    per_page: int = 1
    contents: bool = False
    dividers: bool = False
    lessons: bool = True
    front_pages: Sequence[SyntaxTreeNode] = ()
    back_pages: Sequence[SyntaxTreeNode] = ()
    entries: Sequence[BookPuzzle] = ()
    places: Places = Places()

    @property
    def digits(self) -> int:
        """The greatest digit of any puzzle."""
        return max(entry.puzzle.digits for entry in self.entries)

    @property
    def sections(self) -> list[tuple[Level, range]]:
        """Each stretch of puzzles that have one level, with their numbers."""
        sections, first = [], 1
        for level, same in groupby(entry.grade.grade for entry in self.entries):
            numbers = range(first, first + len(list(same)))
            sections.append((level, numbers))
            first = numbers.stop
        return sections

    @property
    def levels(self) -> list[Level]:
        """The levels that the puzzles have, from the easiest."""
        return [level for level in Level if level in dict(self.sections)]

    @property
    def mixes_levels(self) -> bool:
        return len(self.levels) < len(self.sections)

    def summary(self, phrases: Phrases) -> str:
        """What the book holds, such as "40 puzzles, from easy to hard"."""
        first, last = phrases.level(self.levels[0]), phrases.level(self.levels[-1])
        count = len(self.entries)
        if count == 1:
            return phrases.say("book.one_puzzle", level=first)
        if first == last:
            return phrases.say("book.one_level", count=count, level=first)
        return phrases.say("book.many_levels", count=count, first=first, last=last)

    def imprint(self, phrases: Phrases) -> list[str]:
        """The paragraphs of the copyright page. There are none if nothing was given for it."""
        isbn = phrases.say("book.isbn", isbn=_checked_isbn(self.isbn)) if self.isbn else ""
        own = [*paragraphs(self.copyright), self.publisher, isbn]
        if not any(own):
            return []
        return [text for text in [self.title, self.subtitle, *own] if text]


def paragraphs(text: str) -> list[str]:
    """Split text at its blank lines."""
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]


def _checked_isbn(text: str) -> str:
    """The number without its label, if its check digit is right.

    An ISBN-13's digits, weighted 1, 3, 1, 3 and so on, add up to a multiple of 10. An ISBN-10's,
    weighted from 10 down to 1 and with X for ten, add up to a multiple of 11.
    """
    isbn = re.sub(r"(?i)^ISBN(-1[03])?:?", "", text.strip()).strip()
    digits = re.sub("[- \u2010-\u2013]", "", isbn).upper()
    if re.fullmatch("97[89][0-9]{10}", digits):
        wrong = sum(int(digit) * (3 if at % 2 else 1) for at, digit in enumerate(digits)) % 10
    elif re.fullmatch("[0-9]{9}[0-9X]", digits):
        wrong = sum((10 - at) * "0123456789X".index(d) for at, d in enumerate(digits)) % 11
    else:
        raise InputError(f"'{text}' is not an ISBN", advice="Give its 13 digits, from 978 or 979.")
    if wrong:
        raise InputError(f"the ISBN {isbn} fails its check digit", advice="Look for a slip in it.")
    return isbn
