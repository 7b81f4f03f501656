"""Tell a piece of a grid from a whole one with a misprint. A piece must get no verdict.

A cut across the top or the left takes away the sums, and the cells that held them. A cut across
the bottom or the right leaves the sums, but shortens their runs: 24 in three cells becomes 24 in
two. A misprint spoils one run, and a cut spoils all those along its side.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from kakuro_sat.core.digits import MAX_DIGITS, reach
from kakuro_sat.core.puzzle import Puzzle, Run, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.scanning.cells.features import Cells
from kakuro_sat.scanning.grid.lattice import Lattice
from kakuro_sat.scanning.grid.places import Box
from kakuro_sat.scanning.pages import Page
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

_LEAST_INSIDE = 0.5  # of a lattice's squares lie in a grid that was read whole
_LEAST_SPOILT = 2
_LEAST_SHADE = 0.1  # a block is at least a tenth darker or lighter than a white cell
_RIM = 0.35  # from a cell's middle: a close crop may take its frame, but not this
_CONFLICTS = 2000


def is_fragment(puzzle: Puzzle, box: Box, cells: Cells, lattice: Lattice, page: Page) -> bool:
    """Whether a puzzle that was read with flaws is only a part of the grid that was printed."""
    if cells.is_square[box.slices].sum() < _LEAST_INSIDE * cells.is_square.sum():
        return True
    cut_top, cut_bottom, cut_left, cut_right = _cut_sides(lattice, box, page)
    down = [run for run in puzzle.runs if run.direction == "down"]
    across = [run for run in puzzle.runs if run.direction == "across"]
    if _lost_their_sums([run for run in down if run.cells[0].row == 2], box, cells, cut_top):
        return True
    if _lost_their_sums([run for run in across if run.cells[0].col == 2], box, cells, cut_left):
        return True
    lowest = [run for run in down if run.total and run.cells[-1].row == puzzle.rows]
    rightmost = [run for run in across if run.total and run.cells[-1].col == puzzle.cols]
    if _are_too_short(lowest, cut_bottom) or _are_too_short(rightmost, cut_right):
        return True
    # At the edge of the picture, less evidence will do.
    rows, cols = box.slices
    open_ended = []
    if not cells.in_picture[rows.stop :, cols][:1].any():
        open_ended += lowest
    if not cells.in_picture[rows, cols.stop :][:, :1].any():
        open_ended += rightmost
    return _are_spoilt_together(puzzle, open_ended)


def _cut_sides(lattice: Lattice, box: Box, page: Page) -> list[bool]:
    """Whether the outermost cells lie partly outside the picture, for each side of a box."""
    top, bottom, left, right = box
    x, y = (left + right) / 2, (top + bottom) / 2
    rims = [(x, top - _RIM), (x, bottom + _RIM), (left - _RIM, y), (right + _RIM, y)]
    height, width = page.pixels.shape[:2]
    return [not (0 <= x < width and 0 <= y < height) for x, y in lattice.to_picture(np.array(rims))]


def _lost_their_sums(from_edge: Sequence[Run], box: Box, cells: Cells, is_cut: bool) -> bool:
    """Whether most of the runs from the top, or from the left, have no sum and no place for one."""

    def has_clue_cell(run: Run) -> bool:
        """Whether more than bare paper is there. A blank clue's cell is still drawn."""
        row, col = box.place_of(run.cells[0])
        clue = (row - 1, col) if run.direction == "down" else (row, col - 1)
        is_shaded = abs(cells.colour[clue] - cells.colour[row, col]).max() > _LEAST_SHADE
        return bool(is_shaded or cells.diagonal[clue] or cells.sides[clue] == 4)

    runs = [run for run in from_edge if len(run.cells) > 1]
    headless = [run for run in runs if not run.total and (is_cut or not has_clue_cell(run))]
    return len(headless) >= max(_LEAST_SPOILT, len(runs) / 2)


def _are_too_short(runs: Sequence[Run], is_cut: bool) -> bool:
    """Whether their sums take more cells: any on a side that is cut, and otherwise several."""
    short = [run for run in runs if run.total > max(reach(len(run.cells), MAX_DIGITS), default=0)]
    if is_cut:
        return bool(short)
    return len(short) >= max(_LEAST_SPOILT, len(runs) / 3)


def _are_spoilt_together(puzzle: Puzzle, runs: Sequence[Run]) -> bool:
    """Whether the grid has a solution without these sums, and none without just one of them."""
    if len(runs) < _LEAST_SPOILT:
        return False
    with Context() as context:

        def has_none_without(blank: Collection[Run]) -> bool:
            sums = [0 if run in blank else run.total for run in puzzle.runs]
            board = board_of(puzzle)._replace(sums=sums)
            return decide(board, context, prove=False, budget=_CONFLICTS).verdict == Verdict.NONE

        return all(has_none_without([run]) for run in runs) and not has_none_without(runs)
