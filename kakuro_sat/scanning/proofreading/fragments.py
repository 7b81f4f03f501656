"""Tell a piece of a grid from a whole one with a misprint. A piece must get no verdict.

A cut across the top or the left takes away the sums, and the cells that held them. A cut across
the bottom or the right leaves the sums, but shortens their runs: 24 in three cells becomes 24 in
two. A misprint spoils one run, and a cut spoils all those along its side.
"""

from __future__ import annotations

from collections.abc import Collection

from kakuro_sat.core.board import Board, Direction
from kakuro_sat.core.digits import MAX_DIGITS, reach
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.scanning.cells.features import Cells, Place
from kakuro_sat.scanning.grid_reading import Attempt
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

_LEAST_INSIDE = 0.5  # of a lattice's squares lie in a grid that was read whole
_LEAST_SPOILT = 2
_LEAST_SHADE = 0.1  # a block is at least a tenth darker or lighter than a white cell
_CONFLICTS = 2000


def is_fragment(cells: Cells, attempt: Attempt, cut_sides: Collection[str]) -> bool:
    """`cut_sides` are those whose outermost cells lie partly outside the picture."""
    top, bottom, left, right = attempt.box
    inside = cells.is_square[top : bottom + 1, left : right + 1]
    if not attempt.flaws:
        return False
    if inside.sum() < _LEAST_INSIDE * cells.is_square.sum():
        return True
    board = board_of(attempt.scanned.puzzle)
    if _lost_its_sums(cells, attempt, "down", "top" in cut_sides):
        return True
    if _lost_its_sums(cells, attempt, "across", "left" in cut_sides):
        return True
    lowest, rightmost = _runs_to_edge(board, "down"), _runs_to_edge(board, "across")
    if _are_too_short(board, lowest, "bottom" in cut_sides):
        return True
    if _are_too_short(board, rightmost, "right" in cut_sides):
        return True
    # At the edge of the picture, less evidence will do.
    open_ended = []
    if not cells.in_picture[bottom + 1 : bottom + 2, left : right + 1].any():
        open_ended += lowest
    if not cells.in_picture[top : bottom + 1, right + 1 : right + 2].any():
        open_ended += rightmost
    return _are_spoilt_together(board, open_ended)


def _lost_its_sums(cells: Cells, attempt: Attempt, direction: Direction, is_cut: bool) -> bool:
    """Whether most runs from the top, or from the left, start with no sum and no place for one."""
    board = board_of(attempt.scanned.puzzle)
    layout, (top, _, left, _) = board.layout, attempt.box

    def place_of(cell: int) -> Place:
        row, col = divmod(cell, layout.cols)
        return top + row, left + col

    from_edge, headless = [], []
    for run, total in enumerate(board.sums):
        row, col = layout.place(layout.clue_cell(run) or 0)
        depth = row if direction == "down" else col
        if layout.direction(run) == direction and depth == 1 and layout.lengths[run] > 1:
            from_edge.append(run)
            clue, first = place_of(layout.clue_cell(run) or 0), place_of(layout.runs[run][0])
            if not total and (is_cut or not _is_a_block(cells, clue, first)):
                headless.append(run)
    return len(headless) >= max(_LEAST_SPOILT, len(from_edge) / 2)


def _is_a_block(cells: Cells, place: Place, white: Place) -> bool:
    """Whether more than bare paper is there. A clue may be blank, but its cell is still drawn."""
    is_shaded = abs(cells.colour[place] - cells.colour[white]).max() > _LEAST_SHADE
    return bool(is_shaded or cells.diagonal[place] or cells.sides[place] == 4)


def _runs_to_edge(board: Board, direction: Direction) -> list[int]:
    """The runs with a sum that end in the last row, or in the last column."""
    layout, found = board.layout, []
    for run, members in enumerate(layout.runs):
        row, col = layout.place(members[-1])
        at_edge = row == layout.rows if direction == "down" else col == layout.cols
        if layout.direction(run) == direction and at_edge and board.sums[run]:
            found.append(run)
    return found


def _are_too_short(board: Board, runs: list[int], is_cut: bool) -> bool:
    """Whether their sums take more cells: any on a side that is cut, and otherwise several."""
    most = {run: max(reach(board.layout.lengths[run], MAX_DIGITS), default=0) for run in runs}
    short = [run for run in runs if board.sums[run] > most[run]]
    if is_cut:
        return bool(short)
    return len(short) >= max(_LEAST_SPOILT, len(runs) / 3)


def _are_spoilt_together(board: Board, runs: list[int]) -> bool:
    """Whether the grid has a solution without these sums, and none without just one of them."""
    if len(runs) < _LEAST_SPOILT:
        return False
    with Context() as context:

        def has_none_without(blank: Collection[int]) -> bool:
            sums = [0 if run in blank else total for run, total in enumerate(board.sums)]
            found = decide(board._replace(sums=sums), context, prove=False, budget=_CONFLICTS)
            return found.verdict == Verdict.NONE

        return all(has_none_without([run]) for run in runs) and not has_none_without(runs)
