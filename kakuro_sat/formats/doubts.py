r"""Readings that are legal, but that a slip in the file explains better.

The commonest slip is a clue that has lost its backslash. `\4 . .` typed as `4 . .` is still a
puzzle, with a given 4 in a run that has no clue, but it is hardly the one that was meant.
"""

from __future__ import annotations

from collections.abc import Iterator

from kakuro_sat.core.board import Board
from kakuro_sat.core.puzzle import Puzzle, board_of

# Among more givens than this, one is likely to equal the totals' difference by chance.
_FEW_GIVENS = 3
# Blank clues look like slips while there are no more than two, and one more for every ten runs.
_FEW_BLANKS = 2
_RUNS_FOR_EACH_BLANK = 10


def doubts(puzzle: Puzzle) -> Iterator[str]:
    board = board_of(puzzle)
    if not any(board.sums):
        yield from unfinished_fill(board)
        return
    if len(board.givens) == len(board.layout.cells):
        yield "every white cell is a given, as if the answer had been typed in"
    if 0 < len(board.givens) <= _FEW_GIVENS:
        yield from _givens_that_balance_the_totals(board)
    blanks = board.sums.count(0)
    if blanks:
        yield from _white_cell_on_the_edge(board)
        if blanks <= _FEW_BLANKS + len(board.sums) // _RUNS_FOR_EACH_BLANK:
            yield from _givens_where_a_clue_is_missing(board)


def _as_clue(total: int, direction: str) -> str:
    return f"\\{total}" if direction == "across" else f"{total}\\"


def unfinished_fill(board: Board) -> Iterator[str]:
    """Digits with no clue may be a fill that lacks some. To `complete` they are just a theme."""
    empty = [cell for cell in board.layout.cells if cell not in board.givens]
    if board.givens and empty:
        yield (
            "there are no clues, so the digits are read as givens. For sums to be read off "
            f"them, every white cell needs one, and {board.layout.place(empty[0])} is empty."
        )


def _givens_that_balance_the_totals(board: Board) -> Iterator[str]:
    """The across and down clues have one total. A clue read as a given is missing from its side."""
    layout, sums, givens, _ = board
    across_total = sum(sums[: layout.across_runs])
    down_total = sum(sums[layout.across_runs :])
    for cell, digit in givens.items():
        if digit != abs(across_total - down_total):
            continue
        # `run` is in the direction whose total falls short.
        if across_total > down_total:
            run, crossing = layout.down[cell], layout.across[cell]
        else:
            run, crossing = layout.across[cell], layout.down[cell]
        # The slip may leave the crossing run with no clue. Any other blank spoils the totals.
        expected_blanks = 0 if sums[crossing] else 1
        has_cells_after = layout.runs[run][-1] != cell
        if sums[run] and sums.count(0) == expected_blanks and has_cells_after:
            yield (
                f"{layout.place(cell)} is read as a given, and the totals differ by just that "
                f"much. If it is a clue, write {_as_clue(digit, layout.direction(run))}."
            )


def _white_cell_on_the_edge(board: Board) -> Iterator[str]:
    """The first empty cell in the top row or left column that has no clue in either direction."""
    layout, sums, givens, _ = board
    for cell in layout.cells:
        if cell in givens or sums[layout.across[cell]] or sums[layout.down[cell]]:
            continue
        place = layout.place(cell)
        if place.row == 1 or place.col == 1:
            yield f"{place} is read as a white cell with no clue. If it is a block, write X there."
            return


def _givens_where_a_clue_is_missing(board: Board) -> Iterator[str]:
    layout, sums, givens, _ = board
    for cell, digit in givens.items():
        for run in layout.across[cell], layout.down[cell]:
            cells = layout.runs[run]
            if not sums[run] and cells[0] == cell and len(cells) > 1:
                yield (
                    f"{layout.place(cell)} is read as a given that starts a run with no clue. "
                    f"If it is the clue, write {_as_clue(digit, layout.direction(run))}."
                )
