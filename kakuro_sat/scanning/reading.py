"""One puzzle, with its entries and its doubts, from cells whose colours are settled."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kakuro_sat.core.board import Board, Cell, Layout
from kakuro_sat.core.digits import MAX_DIGITS, reach
from kakuro_sat.core.puzzle import Puzzle, grid_of
from kakuro_sat.scanning.cells import Cells
from kakuro_sat.scanning.choosing import SURE, choose
from kakuro_sat.scanning.colouring import Colouring, Place
from kakuro_sat.scanning.findings import Doubt, Sighting
from kakuro_sat.scanning.numbers import Numbers, Typeset, numbers_of

_LEAST_SUMS = 3


class Attempt(NamedTuple):
    """`clarity` is the share of runs with a clear sum. `flaws` counts the sums that are missing or
    left over, and the lack of a solution."""

    sighting: Sighting
    box: tuple[int, int, int, int]
    clarity: float
    flaws: int


def reading_of(
    cells: Cells, colouring: Colouring, typeset: Typeset, digits: int, ours: bool
) -> Attempt | None:
    """None if these cells are no Kakuro. If the picture is `ours`, a circled digit is a given."""
    top, bottom, left, right = colouring.box
    white = colouring.white[top : bottom + 1, left : right + 1]
    layout = Layout(len(white), len(white[0]), white.ravel().tolist())
    clues = [layout.place(layout.clue_cell(run) or 0) for run in range(len(layout.lengths))]
    places = [(top + row - 1, left + col - 1) for row, col in clues]
    long = [run for run, length in enumerate(layout.lengths) if length > 1]
    enough = max(_LEAST_SUMS, len(long) / 2)
    if (
        len(set(map(layout.direction, long))) < 2
        or sum(bool(cells.words(*place)) for place in places) < enough
    ):
        return None
    numbers = numbers_of(cells, colouring, typeset)
    keys = ((run, (place, layout.direction(run))) for run, place in enumerate(places))
    chances = {run: numbers.sums[key].tolist() for run, key in keys if key in numbers.sums}
    clearness = [max(chances[run][3:46]) if run in chances else 0 for run in long]
    ranges = {run: reach(layout.lengths[run], MAX_DIGITS) for run in long if run in chances}
    if sum(any(chances[run][total] > 0.3 for total in ranges[run]) for run in ranges) < enough:
        return None
    board, by_run, solvable = choose(Board(layout, [], {}, digits), chances, numbers.typeset)
    fill = np.full(white.shape, None)
    fill[white] = 0
    givens = {}
    for (row, col), own in numbers.digits.items():
        if own[1:].max() > 0.5 and (digit := int(own.argmax())) <= digits:
            if ours and cells.is_circled(row, col):
                givens[(row - top) * layout.cols + col - left] = digit
            else:
                fill[row - top, col - left] = digit
    doubts = [Doubt(clues[run], text) for run, text in by_run] + list(_doubts(colouring, numbers))
    doubts.sort(key=lambda doubt: doubt.cell)
    entries = tuple(map(tuple, fill.tolist()))
    sighting = Sighting(
        Puzzle(grid_of(board._replace(givens=givens)), digits), entries, tuple(doubts)
    )
    flaws = clearness.count(0) + len(numbers.strays) + 2 * (not solvable)
    return Attempt(sighting, colouring.box, sum(c >= SURE for c in clearness) / len(long), flaws)


def _doubts(colouring: Colouring, numbers: Numbers) -> Iterator[Doubt]:
    top, bottom, left, right = colouring.box

    def cell(place: Place) -> Cell:
        return Cell(
            int(np.clip(place[0], top, bottom)) - top + 1,
            int(np.clip(place[1], left, right)) - left + 1,
        )

    for row, col in colouring.doubtful:
        if top <= row <= bottom and left <= col <= right:
            colour = "white" if colouring.white[row, col] else "black"
            yield Doubt(cell((row, col)), f"its colour is unclear, and it is read as {colour}")
        elif top <= row <= bottom + 1 and left <= col <= right + 1:
            yield Doubt(cell((row, col)), "the grid may go on past this cell")
    for place in numbers.strays:
        yield Doubt(cell(place), "it has a number that starts no run, which is left out")
    for place, chances in numbers.digits.items():
        if chances[0] < 0.5 and (chance := chances[1:].max()) < SURE:
            reading = f"read as {chances[1:].argmax() + 1}" if chance > 0.5 else "left out"
            yield Doubt(cell(place), f"what is written in it is unclear, and is {reading}")
