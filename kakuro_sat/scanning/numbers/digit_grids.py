"""Read a grid that has digits and no sums: an answer as most keys print it, or a Sudoku."""

from collections.abc import Mapping, Sequence

import numpy as np

from kakuro_sat.core.board import Solution
from kakuro_sat.core.remarks import Doubt
from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.cells.words import Word
from kakuro_sat.scanning.findings import Answer
from kakuro_sat.scanning.grid.lattice import SIDE
from kakuro_sat.scanning.grid.places import Box, Place
from kakuro_sat.scanning.numbers import pixel_check
from kakuro_sat.scanning.numbers.glyphs import glyphs_of
from kakuro_sat.scanning.numbers.pdf_text import Letter, Letters
from kakuro_sat.scanning.numbers.recogniser import recognise
from kakuro_sat.scanning.numbers.unclear_sums import SURE

_DIGITS = list("123456789")
_LEAST_DIGITS = 4
_LEAST_RULED = 0.6  # of the squares
_OFF_CENTRE = 0.17  # of a cell: a digit's middle is nearer than this to the cell's
_LEAST_HEIGHT = 0.22 * SIDE
_LEAST_INK = 60
_STORED_SHARE = 0.9  # of the cells with a PDF's text
_DIGIT_SHARE = 0.75  # of the cells with writing. In a filled puzzle a third or more have sums
_SUDOKU_SIDE = 9
_SUDOKU_MISREADINGS = 4


def box_of(cells: Cells) -> Box:
    """The box of the rows and columns that have a square or several closed cells."""
    closed = cells.sides == 4
    rows = cells.is_square.any(axis=1) | (closed.sum(axis=1) > 2)
    cols = cells.is_square.any(axis=0) | (closed.sum(axis=0) > 2)
    return Box.around(np.outer(rows, cols))


def _stored_digit(letters: Sequence[Letter]) -> int | None:
    if len(letters) != 1:
        return None
    letter, middle, _ = letters[0]
    return int(letter) if letter in _DIGITS and abs(middle).max() < _OFF_CENTRE else None


def has_stored_digits(cells: Cells, letters: Letters) -> bool:
    """Whether a PDF's text has lone digits here, and next to nothing else."""
    written = [place for place in box_of(cells).places if place in letters]
    digits = [place for place in written if _stored_digit(letters[place])]
    enough = max(_LEAST_DIGITS, _STORED_SHARE * len(written))
    return len(digits) >= enough and not cells.diagonal.any()


def read_digits(cells: Cells, letters: Letters) -> tuple[Answer, float] | None:
    """Read the digits, and give the share that are clear. None if this is no grid of digits."""
    # Columns of figures in a text can pass for a lattice, but nothing closes their cells.
    if (cells.is_square & (cells.sides == 4)).sum() < _LEAST_RULED * cells.is_square.sum():
        return None
    box = box_of(cells)
    stored = {p: digit for p in box.places if (digit := _stored_digit(letters.get(p, ())))}
    words = {p: word for p in box.places if (word := _writing(cells, p))}
    lone = {p: word for p, word in words.items() if p in stored or _is_lone(cells, p, word)}
    if len(lone | stored) < max(_LEAST_DIGITS, _DIGIT_SHARE * len(words | stored)):
        return None
    unclear = [place for place in words if place not in lone and not cells.diagonal[place]]
    digits = stored | dict.fromkeys(unclear, 0)
    believed = _with_twins(stored, words)
    to_read = {place: word.shape for place, word in lone.items() if place not in believed}
    for place, chances in zip(to_read, recognise(list(to_read.values()), _DIGITS), strict=True):
        seen, chance = int(chances.argmax()) + 1, chances.max()
        if place in stored and (seen == stored[place] or chance < 1 - SURE):
            continue
        digits[place] = seen
        if chance < SURE:
            unclear.append(place)
    clarity = 1 - len(unclear) / len(digits)

    white = np.zeros_like(cells.in_picture)
    for place in digits:
        white[place] = True
    if read := {place: [words[place]] for place in digits if place in words}:
        unclear += pixel_check.stray_ink(cells, box, white, [words[p] for p in read], read)
    rows = tuple(
        tuple(digits.get((row, col)) for col in range(box.left, box.right + 1))
        for row in range(box.top, box.bottom + 1)
    )
    doubts = tuple(Doubt(box.cell_at(place), "its digit is unclear") for place in unclear)
    return Answer(rows, doubts), clarity


def _with_twins(stored: Mapping[Place, int], words: Mapping[Place, Word]) -> set[Place]:
    """The cells whose stored digit has the same shape as that digit has in another cell.

    Text may be covered or corrected, so the others have to be read from their ink.
    """
    glyphs = glyphs_of({p: (words[p], str(digit)) for p, digit in stored.items() if p in words})
    return {p for p, twins in zip(glyphs.owners, glyphs.twins, strict=True) if twins.any()}


def _writing(cells: Cells, place: Place) -> Word | None:
    words = cells.words(*place)
    return next((w for w in words if w.height > _LEAST_HEIGHT and w.contrast > _LEAST_INK), None)


def _is_lone(cells: Cells, place: Place, word: Word) -> bool:
    """Whether the word is one upright digit in the middle of a white cell."""
    is_narrow = word.true_width < word.height
    return is_narrow and word.off_centre < _OFF_CENTRE and not cells.diagonal[place]


def is_sudoku(rows: Solution) -> bool:
    """Whether a grid is nine by nine, with no clue edge and no digit twice in a line.

    The box may have taken in a line or two of what stands round the grid.
    """
    sides = range(_SUDOKU_SIDE, _SUDOKU_SIDE + 3)
    lines = [[digit for digit in line if digit] for line in (*rows, *zip(*rows, strict=True))]
    if len(rows) not in sides or len(rows[0]) not in sides:
        return False
    has_clue_edge = not lines[0] and not lines[len(rows)]
    repeats = sum(len(line) - len(set(line)) for line in lines)
    return repeats <= _SUDOKU_MISREADINGS and not has_clue_edge
