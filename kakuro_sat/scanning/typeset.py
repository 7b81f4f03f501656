"""Read words of ink, with the help of a PDF's own text where it has some.

The text is quick and exact, but it need not be what the page shows: an annotation or a scanned
picture may cover it, and a font may draw one digit for another. So the ink has the last word. The
recogniser reads one sample of each shape of digit, and the text is believed only for words whose
every digit has the shape of a sample that bore it out. About ten samples serve a whole grid.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from kakuro_sat.scanning.cells import Place
from kakuro_sat.scanning.glyphs import differences, glyphs_of
from kakuro_sat.scanning.ink import Word
from kakuro_sat.scanning.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels
from kakuro_sat.scanning.recogniser import recognise

# A PDF's characters by cell, each with its place there as a Word's middle is given.
Typeset = Mapping[Place, Sequence[tuple[str, Pixels]]]

_REACH = 0.04  # of a cell: a character's middle may lie this far outside the ink of its word
# Two prints of one digit differ by up to about 0.15, and the closest two digits by 0.3 or more.
_SAME_SHAPE = 0.17
_BORNE_OUT = 0.5  # the chance that the recogniser must give to the text


def read_words(
    words: Sequence[tuple[Place, Word]], texts: Sequence[str], typeset: Typeset
) -> list[Pixels]:
    """For each word, the chance of its being each of the texts. Only a PDF's text gives 1."""
    claims = {}
    for at, (place, word) in enumerate(words):
        text = _text_under(word, typeset.get(place, ()))
        if text in texts:
            claims[at] = text
    samples = _samples({at: words[at][1] for at in claims}, claims)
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


def _text_under(word: Word, characters: Sequence[tuple[str, Pixels]]) -> str:
    reach = np.array(word.ink.shape[::-1]) / SIDE / 2 + _REACH
    inside = [(at[0], letter) for letter, at in characters if (abs(at - word.middle) < reach).all()]
    return "".join(letter for _, letter in sorted(inside))


def _samples(words: Mapping[int, Word], claims: Mapping[int, str]) -> dict[int, set[int]]:
    """For each word, those that must be read to bear out its text. That may be itself alone."""
    samples = {at: {at} for at in words}
    numbers = [at for at in words if claims[at].isdigit() and len(claims[at]) <= 2]
    # Words of two digits come first, since each is a sample of two shapes.
    numbers.sort(key=lambda at: -len(claims[at]))
    owners, digits, glyphs = [], [], []
    for at in numbers:
        for letter, glyph in zip(claims[at], glyphs_of(words[at], len(claims[at])), strict=False):
            owners.append(at)
            digits.append(letter)
            glyphs.append(glyph)
    if not glyphs:
        return samples
    owner, digit = np.array(owners), np.array(digits)
    twins = (differences(glyphs) < _SAME_SHAPE) & (digit[:, None] == digit)
    is_sample = np.zeros(len(glyphs), bool)
    for at in dict.fromkeys(owners):
        sampled_twins = twins[owner == at] & is_sample
        if sampled_twins.any(axis=1).all():
            samples[at] = set(owner[sampled_twins.argmax(axis=1)].tolist())
        else:
            is_sample[owner == at] = True
    return samples
