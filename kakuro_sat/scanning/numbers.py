"""Read the sums and the digits of a grid whose white cells are known."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

import numpy as np

from kakuro_sat.scanning.cells import Cells
from kakuro_sat.scanning.colouring import STEPS, Colouring, Place
from kakuro_sat.scanning.ink import Word, joined, split_at_stroke
from kakuro_sat.scanning.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels
from kakuro_sat.scanning.typeset import Typeset, read_words

NUMBERS = [str(number) for number in range(100)]
_PAIRS = list(product(range(46), repeat=2))  # down and across, with 0 for none
_PAIR_TEXTS = [f"{down or ''}\\{across or ''}" for down, across in _PAIRS]
_ONE_SPOT = 0.12  # across and down sums that stand closer than this are written in one line


class Numbers(NamedTuple):
    """Each number is the chance of its being 0, 1, 2 and so on. `strays` govern no run.

    `words` has the ink of each sum that was read by itself. A style may instead write a cell's sums
    `in_line`, as 3\\17.
    """

    sums: dict[tuple[Place, str], Pixels]
    digits: dict[Place, Pixels]
    strays: list[Place]
    typeset: bool
    words: dict[tuple[Place, str], Word]
    in_line: bool


def numbers_of(cells: Cells, colouring: Colouring, typeset: Typeset) -> Numbers:
    white, (top, bottom, left, right) = np.pad(colouring.white, (0, 1)), colouring.box
    places = list(product(range(top, bottom + 1), range(left, right + 1)))
    needs = {
        (r, c): [side for side, (down, on) in STEPS.items() if white[r + down, c + on]]
        for r, c in places
        if not white[r, c]
    }
    largest = [word for place in needs if needs[place] for word in cells.words(*place)[:1]]
    contrast, height = np.median([(w.contrast, w.height) for w in largest] or [(0, 0)], axis=0)
    words = {
        place: [
            w
            for w in cells.words(*place)
            if w.contrast > 0.35 * contrast and w.height > 0.6 * height
        ]
        for place in needs
    }
    # Cells with one sum show where this style writes each kind.
    spots = {}
    for side, usual in ("across", (0.2, -0.2)), ("down", (-0.2, 0.2)):
        alone = [words[p][0].middle for p in needs if needs[p] == [side] and words[p]]
        spots[side] = np.median(alone or [np.array(usual)], axis=0)
    chosen: dict[tuple[Place, str], Word] = {}
    sums: dict[tuple[Place, str], Pixels] = {}
    spare = []
    in_line = np.linalg.norm(spots["across"] - spots["down"]) < _ONE_SPOT
    for place, sides in needs.items():
        if in_line and words[place] and (parts := split_at_stroke(joined(words[place]))):
            if len(sides) == 1 and len(some := [part for part in parts if part]) == 1:
                chosen[place, sides[0]] = some[0]
            else:
                chosen |= {
                    (place, s): w
                    for s, w in zip(("down", "across"), parts, strict=True)
                    if w and s in sides
                }
            words[place] = []
        for word in words[place]:
            side = min(STEPS, key=lambda side: np.linalg.norm(word.middle - spots[side]))
            if len(words[place]) == len(sides) == 1 and (in_line or not cells.diagonal[place]):
                side = sides[0]
            if side in sides:
                chosen.setdefault((place, side), word)
            elif not in_line:
                spare.append((place, word))
    if in_line:
        lines = [(p, joined(words[p])) for p in needs if len(needs[p]) == 2 and words[p]]
        for (place, _), chances in zip(lines, read_words(lines, _PAIR_TEXTS, typeset), strict=True):
            table = np.pad(chances.reshape(46, 46), (0, len(NUMBERS) - 46))
            sums |= {(place, "down"): table.sum(axis=1), (place, "across"): table.sum(axis=0)}
    singly = [key for key in chosen if key not in sums]
    found = read_words([*((key[0], chosen[key]) for key in singly), *spare], NUMBERS, typeset)
    sums.update(zip(singly, found, strict=False))
    strays = [
        place
        for (place, _), one in zip(spare, found[len(singly) :], strict=True)
        if one[1:].max() > 0.5
    ]
    digits = _digits(cells, [place for place in places if white[place]], typeset)
    is_typeset = bool(typeset) and all(one.max() == 1 for one in sums.values())
    inks = {key: chosen[key] for key in singly}
    return Numbers(sums, digits, strays, is_typeset, inks, bool(in_line))


def _digits(cells: Cells, whites: list[Place], typeset: Typeset) -> dict[Place, Pixels]:
    """An entry stands alone in the middle. Pencil marks are smaller, and come several to a cell."""
    alone, marks = [], []
    for place in whites:
        words = cells.words(*place)
        tall = [word for word in words if word.height > 0.6 * max(w.height for w in words)]
        if (
            len(tall) == 1
            and abs(tall[0].middle).max() < 0.17
            and tall[0].ink.shape[1] < 1.2 * tall[0].height
        ):
            alone.append((place, tall[0]))
        else:
            marks += [word.height for word in tall]
    least = min(0.35 * SIDE, 1.3 * np.median(marks)) if len(marks) > 3 else 0.15 * SIDE
    alone = [(place, word) for place, word in alone if word.height > least]
    found = read_words(alone, NUMBERS[:10], typeset)
    return {place: chances for (place, _), chances in zip(alone, found, strict=True)}
