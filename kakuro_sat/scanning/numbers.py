"""Read the sums and the digits of a grid whose white cells are known."""

from __future__ import annotations

from itertools import product
from typing import NamedTuple

import numpy as np

from kakuro_sat.scanning.cells import Cells, Place
from kakuro_sat.scanning.colouring import Colouring
from kakuro_sat.scanning.ink import Word, joined, like_print, split_at_stroke
from kakuro_sat.scanning.lattice import SIDE
from kakuro_sat.scanning.pages import Pixels
from kakuro_sat.scanning.typeset import Typeset, read_words

NUMBERS = [str(number) for number in range(100)]
_STEPS = {"across": (0, 1), "down": (1, 0)}  # from a clue to its run, in rows and columns
_SUMS = 46  # from 0 to 45
_PAIRS = list(product(range(_SUMS), repeat=2))  # down and across, with 0 for none
_PAIR_TEXTS = [f"{down or ''}\\{across or ''}" for down, across in _PAIRS]
_ONE_SPOT = 0.12  # across and down sums that stand closer than this are written in one line
_TWO_LINES = 0.25  # in cells: words whose heights differ by this are not in one line
_USUAL_SPOTS = {"across": np.array([0.2, -0.2]), "down": np.array([-0.2, 0.2])}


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


class _Clue(NamedTuple):
    """A black cell, the sides on which it starts a run, and its words, the largest first."""

    place: Place
    sides: list[str]
    words: list[Word]
    is_crossed: bool


def _clues(cells: Cells, white: Pixels, places: list[Place]) -> list[_Clue]:
    sides = {
        (row, col): [side for side, (down, on) in _STEPS.items() if white[row + down, col + on]]
        for row, col in places
        if not white[row, col]
    }
    is_sum = like_print([w for place in sides if sides[place] for w in cells.words(*place)[:1]])
    return [
        _Clue(place, sides[place], list(filter(is_sum, cells.words(*place))), cells.diagonal[place])
        for place in sides
    ]


def _spots(clues: list[_Clue]) -> dict[str, Pixels]:
    """Where this style writes each kind of sum, as the cells with one sum show."""
    spots = dict(_USUAL_SPOTS)
    for side in _STEPS:
        single = [clue for clue in clues if clue.sides == [side] and clue.words]
        # A second word may be a player's note, and may be the larger.
        clean = [clue for clue in single if len(clue.words) == 1]
        if single:
            spots[side] = np.median([clue.words[0].middle for clue in clean or single], axis=0)
    return spots


def _is_one_line(clue: _Clue) -> bool:
    heights = [word.middle[1] for word in clue.words]
    return not clue.is_crossed and np.ptp(heights) < _TWO_LINES


def _along_a_line(clue: _Clue) -> dict[str, Word] | None:
    """The sums of a cell that is written as 3\\17, or None if they cannot be taken apart."""
    parts = split_at_stroke(joined(clue.words))
    if not parts:
        return {clue.sides[0]: clue.words[0]} if len(clue.sides) == 1 else None
    found = {side: part for side, part in zip(("down", "across"), parts, strict=True) if part}
    if len(found) == len(clue.sides) == 1:
        return dict(zip(clue.sides, found.values(), strict=True))
    return {side: part for side, part in found.items() if side in clue.sides}


def _by_spot(clue: _Clue, spots: dict[str, Pixels]) -> tuple[dict[str, Word], list[Word]]:
    """The sums of a cell, and the words that stand where it has no run."""
    if len(clue.words) == len(clue.sides) == 1 and not clue.is_crossed:
        return {clue.sides[0]: clue.words[0]}, []
    found: dict[str, Word] = {}
    spare = []
    for word in clue.words:
        side = min(_STEPS, key=lambda side: np.linalg.norm(word.middle - spots[side]))
        if side in clue.sides:
            found.setdefault(side, word)
        else:
            spare.append(word)
    return found, spare


def _pairs(lines: list[tuple[Place, Word]], typeset: Typeset) -> dict[tuple[Place, str], Pixels]:
    """Both sums of each of these cells, read as one text."""
    sums = {}
    for (place, _), chances in zip(lines, read_words(lines, _PAIR_TEXTS, typeset), strict=True):
        table = np.pad(chances.reshape(_SUMS, _SUMS), (0, len(NUMBERS) - _SUMS))
        sums[place, "down"], sums[place, "across"] = table.sum(axis=1), table.sum(axis=0)
    return sums


def numbers_of(cells: Cells, colouring: Colouring, typeset: Typeset) -> Numbers:
    white, (top, bottom, left, right) = np.pad(colouring.white, (0, 1)), colouring.box
    places = list(product(range(top, bottom + 1), range(left, right + 1)))
    clues = [clue for clue in _clues(cells, white, places) if clue.words]
    spots = _spots(clues)
    in_line = bool(np.linalg.norm(spots["across"] - spots["down"]) < _ONE_SPOT)

    inks: dict[tuple[Place, str], Word] = {}
    lines, spare = [], []
    for clue in clues:
        if in_line and _is_one_line(clue):
            found = _along_a_line(clue)
            if found is None and clue.sides:
                lines.append((clue.place, joined(clue.words)))
        else:
            found, others = _by_spot(clue, _USUAL_SPOTS if in_line else spots)
            spare += [(clue.place, word) for word in others]
        inks |= {(clue.place, side): word for side, word in (found or {}).items()}

    singles = [(place, word) for (place, _), word in inks.items()]
    sums = dict(zip(inks, read_words(singles, NUMBERS, typeset), strict=True))
    sums |= _pairs(lines, typeset)
    is_typeset = bool(typeset) and all(chances.max() == 1 for chances in sums.values())
    if not any(chances.any() for chances in sums.values()):  # illegible, so spare the rest
        return Numbers(sums, {}, [], is_typeset, inks, in_line)
    strays = [
        place
        for (place, _), chances in zip(spare, read_words(spare, NUMBERS, typeset), strict=True)
        if chances[1:].max() > 0.5
    ]
    digits = _digits(cells, [place for place in places if white[place]], typeset)
    return Numbers(sums, digits, strays, is_typeset, inks, in_line)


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
