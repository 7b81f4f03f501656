"""Read the sums and the digits of a grid whose white cells are known.

The hard part is to tell which word of a clue cell is which sum, since styles put them in different
places. The cells that start only one run show the style. If those with a run to their right have
their word at the top right, and those with a run below have it at the bottom left, then in any
other cell each word is the sum whose spot it is nearer to.

If both kinds stand at the same spot, the style writes a cell's sums in one line, as 3\\17. That
line is split at its stroke, or else read whole.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from kakuro_sat.core.board import Direction
from kakuro_sat.scanning.cells.colouring import Colouring
from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.cells.marks import BELOW, RIGHT, Step
from kakuro_sat.scanning.cells.words import Word, joined, like_print, split_at_stroke
from kakuro_sat.scanning.grid.lattice import SIDE
from kakuro_sat.scanning.grid.places import Clue, Place
from kakuro_sat.scanning.numbers.pdf_text import Letters, overlong_number, read_words
from kakuro_sat.scanning.numbers.unclear_sums import SURE
from kakuro_sat.scanning.pages import Pixels

NUMBERS = [str(number) for number in range(100)]
_STEPS: dict[Direction, Step] = {"across": RIGHT, "down": BELOW}  # from a clue to its run
_SUMS = 46  # from 0 to 45
_PAIRS = list(product(range(_SUMS), repeat=2))  # down and across, with 0 for none
_PAIR_TEXTS = [f"{down or ''}\\{across or ''}" for down, across in _PAIRS]
_ONE_SPOT = 0.12  # across and down sums that stand closer than this are written in one line
_TWO_LINES = 0.25  # in cells: words whose heights differ by this are not in one line
# As x and y from the middle of the cell: at the top right, and at the bottom left.
_USUAL_SPOTS = dict(zip(_STEPS, np.array([(0.2, -0.2), (-0.2, 0.2)]), strict=True))
_LIKELY = 0.5  # the chance from which a word that starts no run is reported as a number

# Telling an entry from pencil marks.
_TALL = 0.6  # of the tallest word in its cell; a shorter one is passed over
_ENTRY_OFF_CENTRE = 0.17  # in cells, at most
_WIDEST_ENTRY = 1.2  # times its height
_LEAST_ENTRY_HEIGHT = 0.15 * SIDE
FEW_MARKS = 3  # writing in so few white cells does not show that the puzzle is being played
_TALLER_THAN_MARKS = 1.3  # where there are more, an entry is this many times as tall as they are,
_SURE_ENTRY_HEIGHT = 0.35 * SIDE  # or as tall as this


class Numbers(NamedTuple):
    """Each number is the chance of its being 0, 1, 2 and so on. `strays` govern no run.

    `words` has the ink of each sum that was read by itself. `read` has, for each cell, all the ink
    that was taken for its sums or its digit. `unlike` has the sums that their repeats do not bear
    out, in a style that prints each twice.
    """

    sums: dict[Clue, Pixels]
    digits: dict[Place, Pixels]
    strays: list[Place]
    is_stored: bool
    words: dict[Clue, Word]
    read: dict[Place, list[Word]]
    unlike: list[Clue]


class _ClueCell(NamedTuple):
    """A black cell, the sides on which it starts a run, and its words, the largest first."""

    place: Place
    sides: list[Direction]
    words: list[Word]
    is_crossed: bool


class _Writing(NamedTuple):
    """The clue cells' words: sums, lines of two sums that would not split, and what is left."""

    sums: dict[Clue, Word]
    lines: list[tuple[Place, Word]]
    spare: list[tuple[Place, Word]]


def _clues(cells: Cells, white: Pixels, places: list[Place]) -> list[_ClueCell]:
    """The black cells that have writing, less any specks."""
    sides = {
        (row, col): [side for side, (down, on) in _STEPS.items() if white[row + down, col + on]]
        for row, col in places
        if not white[row, col]
    }
    largest = [word for place in sides if sides[place] for word in cells.words(*place)[:1]]
    is_sum = like_print(largest)
    clues = []
    for place in sides:
        words = [word for word in cells.words(*place) if is_sum(word)]
        if words:
            clues.append(_ClueCell(place, sides[place], words, cells.diagonal[place]))
    return clues


def _spots(clues: list[_ClueCell]) -> dict[Direction, Pixels]:
    """Where this style writes each kind of sum, as the cells with one sum show."""
    spots = dict(_USUAL_SPOTS)
    for side in _STEPS:
        single = [clue for clue in clues if clue.sides == [side]]
        # A second word may be a player's note, and may be the larger.
        clean = [clue for clue in single if len(clue.words) == 1]
        models = clean or single
        if models:
            spots[side] = np.median([clue.words[0].middle for clue in models], axis=0)
    return spots


def _is_one_line(clue: _ClueCell) -> bool:
    heights = [word.middle[1] for word in clue.words]
    return not clue.is_crossed and np.ptp(heights) < _TWO_LINES


def _writes_stroke_beside_lone_sums(clues: list[_ClueCell]) -> bool:
    """Whether this style writes a cell with one sum as \\17, and not as a bare 17."""
    lone = [clue for clue in clues if len(clue.sides) == 1]
    stroked = [clue for clue in lone if split_at_stroke(joined(clue.words))]
    return 2 * len(stroked) > len(lone)


def _along_a_line(clue: _ClueCell, has_stroke: bool) -> dict[Direction, Word] | None:
    """The sums of a cell that is written as 3\\17, or None if they cannot be taken apart."""
    parts = split_at_stroke(joined(clue.words))
    if not parts:
        # A stroke that would not come loose from a lone sum must not be read as its first digit.
        is_bare_sum = len(clue.sides) == 1 and not has_stroke
        return {clue.sides[0]: clue.words[0]} if is_bare_sum else None
    found = {side: part for side, part in zip(reversed(_STEPS), parts, strict=True) if part}
    if len(found) == len(clue.sides) == 1:
        (only,) = found.values()  # on whichever side of the stroke it stands
        return {clue.sides[0]: only}
    return {side: part for side, part in found.items() if side in clue.sides}


def _by_spot(
    clue: _ClueCell, spots: dict[Direction, Pixels]
) -> tuple[dict[Direction, Word], list[Word]]:
    """The sums of a cell, and the words that stand where it has no run."""
    if len(clue.words) == len(clue.sides) == 1 and not clue.is_crossed:
        return {clue.sides[0]: clue.words[0]}, []
    found: dict[Direction, Word] = {}
    spare = []
    for word in clue.words:
        side = min(_STEPS, key=lambda side: np.linalg.norm(word.middle - spots[side]))
        if side in clue.sides:
            found.setdefault(side, word)
        else:
            spare.append(word)
    return found, spare


def _pairs(lines: list[tuple[Place, Word]], letters: Letters) -> dict[Clue, Pixels]:
    """Both sums of each of these cells, read as one text."""
    sums: dict[Clue, Pixels] = {}
    for (place, _), chances in zip(lines, read_words(lines, _PAIR_TEXTS, letters), strict=True):
        table = np.pad(chances.reshape(_SUMS, _SUMS), (0, len(NUMBERS) - _SUMS))
        sums[place, "down"], sums[place, "across"] = table.sum(axis=1), table.sum(axis=0)
    return sums


def _sorted_out(clues: list[_ClueCell], spots: dict[Direction, Pixels], in_line: bool) -> _Writing:
    writing = _Writing({}, [], [])
    has_stroke = in_line and _writes_stroke_beside_lone_sums(clues)
    for clue in clues:
        if in_line and _is_one_line(clue):
            found = _along_a_line(clue, has_stroke)
            if found is None:
                if clue.sides:
                    writing.lines.append((clue.place, joined(clue.words)))
                continue
        else:
            found, others = _by_spot(clue, _USUAL_SPOTS if in_line else spots)
            writing.spare.extend((clue.place, word) for word in others)
        for side, word in found.items():
            writing.sums[clue.place, side] = word
    return writing


def _read_sums(words: list[tuple[Place, Word]], letters: Letters) -> list[Pixels]:
    sums = read_words(words, NUMBERS, letters)
    for at, (place, word) in enumerate(words):
        if total := overlong_number(word, letters.get(place, ())):
            sums[at] = (np.arange(len(NUMBERS) + total) == total).astype(float)
    return sums


def _repeats(cells: Cells, white: Pixels) -> dict[Clue, tuple[Place, Word]]:
    """The word at the far end of each run, with its cell, if the style has triangles."""
    repeats = {}
    for side, (down, on) in _STEPS.items():
        for end, word in cells.triangles.get((-down, -on), {}).items():
            row, col = end[0] - down, end[1] - on
            if white[row, col]:
                while white[row, col]:
                    row, col = row - down, col - on
                repeats[(row, col), side] = end, word
    return repeats


def _compare_with_repeats(
    sums: dict[Clue, Pixels], repeats: dict[Clue, tuple[Place, Word]], letters: Letters
) -> list[Clue]:
    """Gives each sum the clearer of its two readings, and lists those whose two do not agree."""
    unlike = [clue for clue in sums if clue not in repeats]
    for clue, again in zip(repeats, _read_sums(list(repeats.values()), letters), strict=True):
        first = sums.get(clue)
        if first is None or first.argmax() != again.argmax():
            unlike.append(clue)
        if first is None or (first.max() < SURE and again.max() > first.max()):
            sums[clue] = again
    return unlike


def read_numbers(cells: Cells, colouring: Colouring, letters: Letters) -> Numbers:
    white = np.pad(colouring.white, (0, 1))  # so that every cell has one to its right and below
    places = colouring.box.places
    clues = _clues(cells, white, places)
    spots = _spots(clues)
    in_line = bool(np.linalg.norm(spots["across"] - spots["down"]) < _ONE_SPOT)
    words, lines, spare = _sorted_out(clues, spots, in_line)

    singles = [(place, word) for (place, _), word in words.items()]
    sums = dict(zip(words, _read_sums(singles, letters), strict=True)) | _pairs(lines, letters)
    repeats = _repeats(cells, white)
    unlike = _compare_with_repeats(sums, repeats, letters) if cells.triangles else []
    is_stored = bool(letters) and all(chances.max() == 1 for chances in sums.values())
    if not any(chances.any() for chances in sums.values()):  # illegible, so the rest is not read
        return Numbers(sums, {}, [], is_stored, words, {}, [])
    strays = [
        place
        for (place, _), chances in zip(spare, read_words(spare, NUMBERS, letters), strict=True)
        if chances[1:].max() > _LIKELY
    ]
    entries = _entries(cells, [place for place in places if white[place]])
    digits = dict(zip(dict(entries), read_words(entries, NUMBERS[:10], letters), strict=True))
    read: dict[Place, list[Word]] = {}
    for place, word in [*singles, *lines, *repeats.values()]:
        # A line of two sums has its stroke too.
        read.setdefault(place, []).extend(cells.words(*place) if in_line else [word])
    for place, word in entries:
        # Among a player's entries, one that cannot be read is still an entry.
        if digits[place][1:].max() > _LIKELY or len(entries) > FEW_MARKS:
            read[place] = [word]
    return Numbers(sums, digits, strays, is_stored, words, read, unlike)


def _entries(cells: Cells, whites: list[Place]) -> list[tuple[Place, Word]]:
    """An entry stands alone in the middle. Pencil marks are smaller, and come several to a cell."""
    alone, mark_heights = [], []
    for place in whites:
        words = cells.words(*place)
        tallest = max((word.height for word in words), default=0)
        tall = [word for word in words if word.height > _TALL * tallest]
        if len(tall) == 1 and _is_one_centred_digit(tall[0]):
            alone.append((place, tall[0]))
        else:
            mark_heights += [word.height for word in tall]
    least = _LEAST_ENTRY_HEIGHT
    if len(mark_heights) > FEW_MARKS:
        least = min(_SURE_ENTRY_HEIGHT, _TALLER_THAN_MARKS * float(np.median(mark_heights)))
    return [(place, word) for place, word in alone if word.height > least]


def _is_one_centred_digit(word: Word) -> bool:
    height, width = word.ink.shape
    return word.off_centre < _ENTRY_OFF_CENTRE and width < _WIDEST_ENTRY * height
