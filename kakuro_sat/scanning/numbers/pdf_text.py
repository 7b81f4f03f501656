"""Read words of ink, with the help of a PDF's own text where it has some.

The text is quick and exact, but it need not be all that the page shows: an annotation or a
picture may add to it, and a font may draw one digit for another. So the ink has the last word. The
recogniser reads one sample of each shape of digit, and the text is believed only for words whose
every digit has the shape of a sample that bore it out. Some seven samples serve a whole grid.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kakuro_sat.core.puzzle import MAX_CLUE
from kakuro_sat.scanning.cells.words import Word
from kakuro_sat.scanning.grid.lattice import SIDE, Lattice
from kakuro_sat.scanning.grid.places import Place
from kakuro_sat.scanning.numbers.glyphs import glyphs_of
from kakuro_sat.scanning.numbers.recogniser import recognise
from kakuro_sat.scanning.pages import Page, Pixels

_REACH = 0.04  # of a cell: a character's middle may lie this far outside the ink of its word
_MOST_DIGITS = len(str(MAX_CLUE))  # a puzzle holds no more of a sum, and no run has one so large
_BORNE_OUT = 0.5  # the chance that the recogniser must give to the text


class Letter(NamedTuple):
    """One character of a PDF. `middle` is its place in its cell, as a Word's middle is given.

    `number` is the whole number that it is a digit of, which may go on into the next cell.
    """

    text: str
    middle: Pixels
    number: str


Letters = Mapping[Place, Sequence[Letter]]


def letters_in(page: Page, lattice: Lattice) -> Letters:
    """Sort a page's letters into the cells of a lattice."""
    places = lattice.to_cells(page.places)
    is_inside = ((places >= 0) & (places < lattice.size[::-1])).all(axis=1)
    found: dict[Place, list[Letter]] = {}
    for at in np.flatnonzero(is_inside):
        col, row = map(int, places[at])
        letter = Letter(page.text[at], places[at] - (col, row) - 0.5, page.numbers[at])
        found.setdefault((row, col), []).append(letter)
    return found


def read_words(
    words: Sequence[tuple[Place, Word]], texts: Sequence[str], letters: Letters
) -> list[Pixels]:
    """For each word, the chance of its being each of the texts. Only a PDF's text gives 1."""
    claims = {}
    for at, (place, word) in enumerate(words):
        text = "".join(letter.text for letter in _letters_under(word, letters.get(place, ())))
        if text in texts:
            claims[at] = text
    samples = _samples({at: (words[at][1], text) for at, text in claims.items()})
    seen: dict[int, Pixels] = {}

    def look_at(some: list[int]) -> None:
        chances = recognise([words[at][1].shape for at in some], texts)
        seen.update(zip(some, chances, strict=True))

    def is_borne_out(at: int) -> bool:
        return at in claims and seen[at][texts.index(claims[at])] > _BORNE_OUT

    look_at([at for at in range(len(words)) if at not in claims or at in samples[at]])
    look_at([at for at in claims if at not in seen and not all(map(is_borne_out, samples[at]))])
    found = []
    for at in range(len(words)):
        if at in seen and not is_borne_out(at):
            found.append(seen[at])
        else:
            found.append((np.array(texts) == claims[at]).astype(float))
    return found


def _letters_under(word: Word, letters: Sequence[Letter]) -> list[Letter]:
    """The letters that lie under a word, from left to right."""
    reach = np.array(word.ink.shape[::-1]) / SIDE / 2 + _REACH
    inside = [letter for letter in letters if (abs(letter.middle - word.middle) < reach).all()]
    return sorted(inside, key=lambda letter: letter.middle[0])


def overlong_number(word: Word, letters: Sequence[Letter]) -> int | None:
    """The stored number that a word is part of, if it has over two digits or goes on past the word.

    The recogniser cannot judge such a one, as a line runs through it. But the page shows each of
    its digits, so it is believed.
    """
    inside = _letters_under(word, letters)
    numbers = {letter.number for letter in inside}
    if len(numbers) != 1:
        return None
    (number,) = numbers
    if number.isdecimal() and (len(number) > 2 or len(number) > len(inside)):
        return int(number[:_MOST_DIGITS])
    return None


def _samples(words: Mapping[int, tuple[Word, str]]) -> dict[int, set[int]]:
    """For each word and its text, the words that must be read to bear that out.

    That may be itself alone. Words with two new shapes are taken as samples first, to need fewer.
    """
    glyphs = glyphs_of({at: one for at, one in words.items() if re.fullmatch(r"\d\d?", one[1])})
    owner, twins = np.array(glyphs.owners), glyphs.twins
    samples = {at: {at} for at in words}
    is_sample = np.zeros(len(owner), bool)
    for least_new in 2, 1:
        for at in dict.fromkeys(owner[~is_sample].tolist()):
            sampled_twins = twins[owner == at] & is_sample
            new = np.count_nonzero(~sampled_twins.any(axis=1))
            if new == 0:
                samples[at] = set(owner[sampled_twins.argmax(axis=1)].tolist())
            elif new >= least_new:
                is_sample[owner == at] = True
    return samples
