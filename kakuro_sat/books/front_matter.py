"""What a publisher says of a book: its title, its copyright page and its introduction."""

from __future__ import annotations

import re
from typing import NamedTuple

from kakuro_sat.core.errors import InputError
from kakuro_sat.i18n.phrases import Phrases


class FrontMatter(NamedTuple):
    title: str
    subtitle: str
    author: str
    publisher: str
    copyright: str
    isbn: str
    introduction: str

    def imprint(self, phrases: Phrases) -> list[str]:
        """The paragraphs of the copyright page. There are none if nothing was given for it."""
        isbn = phrases.say("book.isbn", isbn=_checked_isbn(self.isbn)) if self.isbn else ""
        own = [*paragraphs(self.copyright), self.publisher, isbn]
        if not any(own):
            return []
        return [text for text in [self.title, self.subtitle, *own] if text]


def paragraphs(text: str) -> list[str]:
    """A blank line ends a paragraph."""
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
