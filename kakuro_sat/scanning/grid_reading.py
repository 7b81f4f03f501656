"""One puzzle, with its entries and its remarks, from cells whose colours are settled."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from kakuro_sat.core.board import Board, Cell, Layout, Solution
from kakuro_sat.core.digits import MAX_DIGITS, reach
from kakuro_sat.core.highlights import Highlight, misfit
from kakuro_sat.core.puzzle import Puzzle, grid_of
from kakuro_sat.core.remarks import Doubt, Note, Remark
from kakuro_sat.scanning.cells.colouring import Colouring
from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.cells.words import Word, written_like
from kakuro_sat.scanning.findings import BLANK, ENTRY, ScannedPuzzle
from kakuro_sat.scanning.grid.places import Box, Clue, Place
from kakuro_sat.scanning.numbers import pixel_check
from kakuro_sat.scanning.numbers.pdf_text import Letters
from kakuro_sat.scanning.numbers.placing import FEW_MARKS, NUMBERS, Numbers, read_numbers
from kakuro_sat.scanning.numbers.unclear_sums import SURE, choose

_LEAST_SUMS = 3
_LIKELY = 0.5
_PLAUSIBLE = 0.3  # the chance from which a word counts as a sum, in telling a Kakuro from a table
_AS_STRONG = 0.8  # of the contrast of the sums; pencil marks are often paler
_SUMS_OF_LONG_RUNS = slice(3, 46)
_UNSOLVABLE = 2  # as many flaws as a cell of the wrong colour would cause

_Objection = tuple[Place, str]  # a doubt, at its place in the lattice


class Attempt(NamedTuple):
    """`clarity` is the share of runs with a clear sum. `flaws` counts the sums that are missing or
    left over, and the lack of a solution."""

    scanned: ScannedPuzzle
    box: Box
    clarity: float
    flaws: int


def read_puzzle(
    cells: Cells, colouring: Colouring, letters: Letters, digits: int, ours: bool
) -> Attempt | None:
    """Read cells as a Kakuro, if they are one. In a picture of `ours`, a circled digit is given."""
    colouring, objections = _as_it_shows(cells, colouring)
    box = colouring.box
    white = colouring.white[box.slices]
    layout = Layout(len(white), len(white[0]), white.ravel().tolist())
    clues = [
        (box.place_of(layout.place(layout.clue_cell(run) or 0)), layout.direction(run))
        for run in range(len(layout.lengths))
    ]
    long_runs = [run for run, length in enumerate(layout.lengths) if length > 1]
    enough = max(_LEAST_SUMS, len(long_runs) / 2)
    if len(set(map(layout.direction, long_runs))) < 2:
        return None
    if len([place for place, _ in clues if cells.words(*place)]) < enough:
        return None

    numbers = read_numbers(cells, colouring, letters)
    chances = {
        run: numbers.sums[clue].tolist() for run, clue in enumerate(clues) if clue in numbers.sums
    }
    if len(_plausible(layout, long_runs, chances)) < enough:
        return None
    board, by_run, solvable = choose(Board(layout, [], {}, digits), chances, numbers.is_stored)
    givens, entries = _written_in(cells, colouring, numbers, digits, ours)

    objections += [(clues[run][0], text) for run, text in by_run]
    objections += _own_objections(colouring, numbers)
    doubted = {place for place, _ in objections}
    totals = dict(zip(clues, board.sums, strict=True))
    stray, pencilled = _stray_ink(cells, colouring, numbers, letters)
    for place, text in [*_misshapen_sums(numbers, totals), *stray]:
        if place not in doubted:
            objections.append((place, text))
    remarks: list[Remark] = [Doubt(box.cell_at(place), text) for place, text in objections]
    for place, side in (clues[run] for run in long_runs if run not in chances):
        text = f"no {side} sum was found, so it is left blank"
        remarks.append(Doubt(box.cell_at(place), text, topic=BLANK))
    remarks += _unclear_digits(cells, box, numbers)
    highlights = []
    for row, col, part, _ in cells.emblems:
        if (row, col) in box.places:
            highlight = Highlight(box.cell_at((row, col)), part)
            if cause := misfit(highlight, layout):
                remarks.append(Note(highlight.cell, f"its highlight is left out, since {cause}"))
            else:
                highlights.append(highlight)
    remarks.sort(key=lambda remark: remark.cell or Cell(0, 0))

    puzzle = Puzzle(grid_of(board._replace(givens=givens)), digits, highlights=tuple(highlights))
    found = [run for run in long_runs if run in chances]
    clear = [run for run in found if max(chances[run][_SUMS_OF_LONG_RUNS]) >= SURE]
    flaws = len(long_runs) - len(found) + len(numbers.strays)
    if not solvable:
        flaws += _UNSOLVABLE
    scanned = ScannedPuzzle(puzzle, entries, tuple(remarks), has_pencil_marks=pencilled)
    return Attempt(scanned, box, len(clear) / len(long_runs), flaws)


def _as_it_shows(cells: Cells, colouring: Colouring) -> tuple[Colouring, list[_Objection]]:
    """The colouring with each cell that is plainly of the other colour changed, and the doubts."""
    top, _, left, _ = colouring.box
    white, remarks = colouring.white.copy(), []
    for (row, col), plainly in pixel_check.miscoloured(cells, colouring):
        was_white = white[row, col]
        if plainly and row > top and col > left:  # the clue edge has to stay black
            white[row, col] = not was_white
            if was_white:
                text = "it is shaded as a block, and read as one, but the sums suggest a white cell"
            else:
                text = (
                    "it looks like a white cell, and is read as one, but the sums suggest a block"
                )
        elif was_white:
            text = "it is read as white, but is shaded unlike the other white cells"
        else:
            text = "it is read as black, but looks like a white cell"
        remarks.append(((row, col), text))
    remarked = {place for place, _ in remarks}
    doubtful = [place for place in colouring.doubtful if place not in remarked]
    return colouring._replace(white=white, doubtful=doubtful), remarks


def _plausible(
    layout: Layout, runs: Sequence[int], chances: Mapping[int, Sequence[float]]
) -> list[int]:
    """The runs whose ink could well be a sum that they can have."""
    found = []
    for run in runs:
        possible = reach(layout.lengths[run], MAX_DIGITS)
        if run in chances and any(chances[run][total] > _PLAUSIBLE for total in possible):
            found.append(run)
    return found


def _written_in(
    cells: Cells, colouring: Colouring, numbers: Numbers, digits: int, ours: bool
) -> tuple[dict[int, int], Solution]:
    """Sort the digits in the white cells into givens, by cell, and entries, as rows."""
    white = colouring.white[colouring.box.slices]
    givens, entries = {}, np.where(white, 0, np.array(None))
    for place, chances in numbers.digits.items():
        digit = int(chances.argmax())
        if not 1 <= digit <= digits or chances[digit] <= _LIKELY:
            continue
        row, col = place[0] - colouring.box.top, place[1] - colouring.box.left
        if ours and cells.is_circled(*place):
            givens[row * len(white[0]) + col] = digit
        else:
            entries[row, col] = digit
    return givens, tuple(map(tuple, entries.tolist()))


def _own_objections(colouring: Colouring, numbers: Numbers) -> Iterator[_Objection]:
    """What the reader itself was unsure of, apart from the sums of runs."""
    top, bottom, left, right = colouring.box
    for row, col in colouring.doubtful:
        if top <= row <= bottom and left <= col <= right:
            colour = "white" if colouring.white[row, col] else "black"
            yield (row, col), f"its colour is unclear, and it is read as {colour}"
        elif top <= row <= bottom + 1 and left <= col <= right + 1:
            yield (row, col), "the grid may go on past this cell"
    for place in numbers.strays:
        yield place, "it has a number that starts no run, which is left out"
    for place, side in numbers.unlike:
        yield place, f"the {side} sum does not read the same at both ends of its run"


def _unclear_digits(cells: Cells, box: Box, numbers: Numbers) -> Iterator[Remark]:
    """Remark on unclear digits. An entry cannot change the puzzle, but a circled given can."""
    for place, chances in numbers.digits.items():
        digit = int(chances[1:].argmax()) + 1
        if chances[0] < _LIKELY and chances[digit] < SURE:
            reading = f"read as {digit}" if chances[digit] > _LIKELY else "left out"
            text = f"what is written in it is unclear, and is {reading}"
            kind = Doubt if cells.is_circled(*place) else Note
            yield kind(box.cell_at(place), text, topic=ENTRY)


def _misshapen_sums(numbers: Numbers, totals: Mapping[Clue, int]) -> Iterator[_Objection]:
    sums = {clue: (word, str(totals[clue])) for clue, word in numbers.words.items()}
    for (place, side), digit in pixel_check.misshapen(sums):
        total = totals[place, side]
        yield place, f"the {side} sum is read as {total}, but has a digit shaped like the {digit}s"


def _stray_ink(
    cells: Cells, colouring: Colouring, numbers: Numbers, letters: Letters
) -> tuple[list[_Objection], bool]:
    """The doubts about ink that was not read, and whether some was taken for pencil marks.

    A player leaves marks in many white cells. Writing in a few of them, or in a PDF's own text, or
    just like the grid's sums, may be a misprint.
    """
    white = colouring.white
    sums = [word for place, words in numbers.read.items() if not white[place] for word in words]
    places = pixel_check.stray_ink(cells, colouring.box, white, sums, numbers.read)
    in_white = {place for place in places if white[place]}
    pencilled = set()
    if len(in_white) > FEW_MARKS:
        pencilled = {place for place in in_white if not _has_a_sum(cells.words(*place), sums)}
    for row, col in np.argwhere(white).tolist():
        digits = [letter for letter in letters.get((row, col), ()) if letter.text.isdecimal()]
        if len(digits) > len(numbers.read.get((row, col), ())):
            places.add((row, col))
            pencilled.discard((row, col))
    # The digits of an overlong sum were read from the text, wherever their ink stands.
    overlong = {str(own.argmax()) for own in numbers.sums.values() if own.argmax() >= len(NUMBERS)}
    objections = []
    for place in sorted(places - pencilled):
        if any(letter.number in overlong for letter in letters.get(place, ())):
            continue
        if white[place]:
            objections.append((place, "it is a white cell, but has writing that was not read"))
        else:
            objections.append((place, "it has ink that is no part of the sums that were read"))
    return objections, bool(pencilled)


def _has_a_sum(words: Sequence[Word], sums: Sequence[Word]) -> bool:
    """Whether a cell's only writing is two digits wide, and is printed just as a sum is."""
    if len(words) != 1:
        return False
    (word,) = words
    is_as_strong = word.contrast > _AS_STRONG * np.median([one.contrast for one in sums])
    return bool(is_as_strong and word.true_width > word.height and written_like(sums)(word))
