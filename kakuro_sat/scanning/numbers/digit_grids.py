"""Grids that have digits and no sums: an answer as most keys print it, or a Sudoku."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from kakuro_sat.core.board import Cell, Solution
from kakuro_sat.core.remarks import Doubt
from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.cells.words import Word
from kakuro_sat.scanning.findings import Answer
from kakuro_sat.scanning.grid.lattice import SIDE
from kakuro_sat.scanning.grid.places import Box, Place
from kakuro_sat.scanning.numbers import pixel_check
from kakuro_sat.scanning.numbers.pdf_text import Letter, Letters
from kakuro_sat.scanning.numbers.recogniser import recognise
from kakuro_sat.scanning.numbers.unclear_sums import SURE
from kakuro_sat.scanning.pages import Pixels

_DIGITS = list("123456789")
_LEAST_DIGITS = 4
_LEAST_RULED = 0.6  # of the squares
_OFF_CENTRE = 0.17  # of a cell: a digit's middle is nearer than this to the cell's
_LEAST_HEIGHT = 0.22 * SIDE
_LEAST_INK = 60  # in levels of grey
_DIGIT_SHARE = 0.75  # of the cells with writing. In a filled puzzle a third or more have sums
_RIM, _SLACK = 10, 4  # pixels of a cell that may hold its frame, and by which a digit may shift
_ALIKE = 0.96  # two prints of one digit correlate better than this, and a 3 and an 8 do not
_SUDOKU_SIDE = 9
_SUDOKU_MISREADINGS = 4


def box_of(cells: Cells) -> Box:
    """The box of the rows and columns that have a square or several closed cells."""
    closed = cells.sides == 4
    rows = np.flatnonzero(cells.is_square.any(axis=1) | (closed.sum(axis=1) > 2))
    cols = np.flatnonzero(cells.is_square.any(axis=0) | (closed.sum(axis=0) > 2))
    return Box(int(rows[0]), int(rows[-1]), int(cols[0]), int(cols[-1]))


def _typeset_digit(letters: Sequence[Letter]) -> int | None:
    if len(letters) != 1:
        return None
    letter, middle, _ = letters[0]
    return int(letter) if letter in _DIGITS and abs(middle).max() < _OFF_CENTRE else None


def is_typeset(cells: Cells, letters: Letters) -> bool:
    """Whether a PDF's text has lone digits here, and next to nothing else."""
    written = [place for place in box_of(cells).places if place in letters]
    digits = [place for place in written if _typeset_digit(letters[place])]
    return len(digits) >= max(_LEAST_DIGITS, 0.9 * len(written)) and not cells.diagonal.any()


def read_digits(cells: Cells, letters: Letters) -> tuple[Answer, float] | None:
    """The digits, and the share of them that are clear. None if this is no grid of digits."""
    places = box_of(cells).places
    # Columns of figures in a text can pass for a lattice, but nothing closes their cells.
    if (cells.is_square & (cells.sides == 4)).sum() < _LEAST_RULED * cells.is_square.sum():
        return None
    faces = {place: _face(cells, place) for place in places}
    inked = [place for place in places if np.ptp(faces[place]) > _LEAST_INK]
    typeset = {p: digit for p in inked if (digit := _typeset_digit(letters.get(p, ())))}
    digits = _vouched_for(typeset, faces)
    written = {p: word for p in inked if p not in digits and (word := _writing(cells, p))}
    lone = {p: word for p, word in written.items() if p in typeset or _is_lone(cells, p, word)}
    if len(digits) + len(lone) < max(_LEAST_DIGITS, _DIGIT_SHARE * (len(digits) + len(written))):
        return None
    digits = typeset | digits
    unclear = [place for place in written if place not in lone and not cells.diagonal[place]]
    shapes = [word.shape for word in lone.values()]
    for place, chances in zip(lone, recognise(shapes, _DIGITS), strict=True):
        seen, chance = int(chances.argmax()) + 1, chances.max()
        if place in typeset and (seen == typeset[place] or chance < 1 - SURE):
            continue
        digits[place] = seen
        if chance < SURE:
            unclear.append(place)
    digits |= {place: 0 for place in unclear if place not in digits}

    clarity = 1 - len(unclear) / len(digits)
    unclear += _with_stray_ink(cells, digits)

    top, bottom, left, right = box_of(cells)
    rows = tuple(
        tuple(digits.get((row, col)) for col in range(left, right + 1))
        for row in range(top, bottom + 1)
    )
    doubts = tuple(
        Doubt(Cell(row - top + 1, col - left + 1), "its digit is unclear") for row, col in unclear
    )
    return Answer(rows, doubts), clarity


def _with_stray_ink(cells: Cells, digits: Mapping[Place, int]) -> set[Place]:
    """The cells that have more in them than their digits."""
    white = np.zeros_like(cells.in_picture)
    read = {}
    for place in digits:
        white[place] = True
        if word := _writing(cells, place):
            read[place] = [word]
    if not read:
        return set()
    words = [word for (word,) in read.values()]
    return pixel_check.stray_ink(cells, box_of(cells), white, words, read)


def _face(cells: Cells, place: Place) -> Pixels:
    inside = cells.tiles[place][_RIM:-_RIM, _RIM:-_RIM]
    return np.asarray(cv2.GaussianBlur(cv2.cvtColor(inside, cv2.COLOR_RGB2GRAY), (0, 0), 1.5))


def _vouched_for(typeset: Mapping[Place, int], faces: Mapping[Place, Pixels]) -> dict[Place, int]:
    """The digits of a PDF's text whose ink is like that of another cell with the same digit.

    Text may be covered or corrected, so the others have to be read from their ink.
    """

    def are_alike(one: Place, other: Place) -> bool:
        middle = faces[one][_SLACK:-_SLACK, _SLACK:-_SLACK]
        return bool(cv2.matchTemplate(faces[other], middle, cv2.TM_CCOEFF_NORMED).max() > _ALIKE)

    vouched: dict[Place, int] = {}
    for place, digit in typeset.items():
        if place in vouched:
            continue
        for other in typeset:
            if other != place and typeset[other] == digit and are_alike(place, other):
                vouched[place] = vouched[other] = digit
                break
    return vouched


def _writing(cells: Cells, place: Place) -> Word | None:
    return next((word for word in cells.words(*place) if word.height > _LEAST_HEIGHT), None)


def _is_lone(cells: Cells, place: Place, word: Word) -> bool:
    """Whether the word is one upright digit in the middle of a white cell."""
    is_narrow = word.shape.shape[1] < word.height
    return is_narrow and abs(word.middle).max() < _OFF_CENTRE and not cells.diagonal[place]


def is_sudoku(rows: Solution) -> bool:
    """Nine by nine, with no clue edge, and with no digit twice in a line, as a Kakuro would have.

    The box may have taken in a line or two of what stands round the grid.
    """
    sides = range(_SUDOKU_SIDE, _SUDOKU_SIDE + 3)
    lines = [[digit for digit in line if digit] for line in (*rows, *zip(*rows, strict=True))]
    if len(rows) not in sides or len(rows[0]) not in sides:
        return False
    has_clue_edge = not lines[0] and not lines[len(rows)]
    repeats = sum(len(line) - len(set(line)) for line in lines)
    return repeats <= _SUDOKU_MISREADINGS and not has_clue_edge
