"""A part of a puzzle that can be solved alone."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import up_to

Digits = dict[int, int]  # a digit for each cell of an area


class Sum(NamedTuple):
    """Cells of one run that all differ and add up to `total`, unless that is 0."""

    run: int
    total: int
    cells: Sequence[int]


class Area(NamedTuple):
    """Each cell's candidates, and the runs through the cells."""

    candidates: Mapping[int, int]
    sums: Sequence[Sum]
    givens: Mapping[int, int]


def plain_area(board: Board, cells: Iterable[int]) -> Area:
    """Whole regions as they were set, with nothing worked out."""
    layout = board.layout
    candidates = dict.fromkeys(cells, up_to(board.digits))
    sums = [Sum(run, board.sums[run], layout.runs[run]) for run in layout.runs_through(candidates)]
    return Area(candidates, sums, {c: board.givens[c] for c in candidates if c in board.givens})


def whole_area(board: Board) -> Area:
    """`plain_area` of the whole board, which is quicker to make."""
    layout = board.layout
    sums = list(map(Sum, range(len(board.sums)), board.sums, layout.runs))
    return Area(dict.fromkeys(layout.cells, up_to(board.digits)), sums, board.givens)


class Total(NamedTuple):
    """What the clues of some runs say of the cells at their boundary.

    `terms` has each such cell with its sign: 1 if only its across run is among `runs`, and -1 if
    only its down run is. Their signed digits add up to `value`, the across sums less the down sums.
    """

    runs: tuple[int, ...]
    terms: tuple[tuple[int, int], ...]
    value: int
