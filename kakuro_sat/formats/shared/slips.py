r"""Readings that are legal, but that a slip in the file explains better.

The commonest slip is a clue that has lost its backslash. `\4 . .` typed as `4 . .` is still a
puzzle, with a given 4 in a run that has no clue, but it is hardly the one that was meant.

Whoever names the format means what the text says, so that settles each of these doubts.
"""

from collections.abc import Iterator
from itertools import islice

from kakuro_sat.core.board import Board, Cell
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.remarks import Doubt

# The topics of this module's doubts.
SLIP = "slip"
UNFINISHED_FILL = "unfinished fill"
# The topics of doubts that lapse: if the digit range is stated, and if the puzzle has no givens.
DIGIT_RANGE = "digit range"
GIVENS = "givens"

MOST_OF_A_KIND = 3
# Among more givens than this, one is likely to equal the totals' difference by chance.
_FEW_GIVENS = 3
# Blank clues look like slips while there are no more than two, and one more for every ten runs.
_FEW_BLANKS = 2
_RUNS_FOR_EACH_BLANK = 10


def likely_slips(puzzle: Puzzle, how_to_confirm: str = "") -> list[Doubt]:
    """The first few doubts. `how_to_confirm` is the advice for a file that is right as it is."""
    board = board_of(puzzle)
    topic, found = (SLIP, _slips(board)) if any(board.sums) else (UNFINISHED_FILL, _gap(board))
    return [
        Doubt(cell, text, f"{advice} {how_to_confirm}".strip(), topic=topic)
        for cell, text, advice in islice(found, MOST_OF_A_KIND)
    ]


_Slip = tuple[Cell, str, str]  # where, how that cell is read, and how to mend it


def _slips(board: Board) -> Iterator[_Slip]:
    if 0 < len(board.givens) <= _FEW_GIVENS:
        yield from _givens_that_balance_the_totals(board)
    blanks = board.sums.count(0)
    if blanks:
        yield from _white_cell_on_the_edge(board)
        if blanks <= _FEW_BLANKS + len(board.sums) // _RUNS_FOR_EACH_BLANK:
            yield from _givens_where_a_clue_is_missing(board)


def _as_clue(total: int, direction: str) -> str:
    return f"\\{total}" if direction == "across" else f"{total}\\"


def _gap(board: Board) -> Iterator[_Slip]:
    """Find an empty cell in a fill, or so it seems. To `complete` the digits are just a theme."""
    empty = [cell for cell in board.layout.cells if cell not in board.givens]
    if board.givens and empty:
        yield (
            board.layout.place(empty[0]),
            "this cell is empty and there are no clues, so the digits are read as givens",
            "For sums to be read off them, every white cell needs one.",
        )


def _givens_that_balance_the_totals(board: Board) -> Iterator[_Slip]:
    """Find a given that, as a clue, would make the across and down clues have one total."""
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
                layout.place(cell),
                f"the {digit} is read as a given, and the totals differ by just that much",
                f"If it is a clue, write {_as_clue(digit, layout.direction(run))}.",
            )


def _white_cell_on_the_edge(board: Board) -> Iterator[_Slip]:
    """The first empty cell in the top row or left column that has no clue in either direction."""
    layout, sums, givens, _ = board
    for cell in layout.cells:
        if cell in givens or sums[layout.across[cell]] or sums[layout.down[cell]]:
            continue
        place = layout.place(cell)
        if place.row == 1 or place.col == 1:
            yield place, "this is read as a white cell with no clue", "If it is a block, write X."
            return


def _givens_where_a_clue_is_missing(board: Board) -> Iterator[_Slip]:
    layout, sums, givens, _ = board
    for cell, digit in givens.items():
        for run in layout.across[cell], layout.down[cell]:
            cells = layout.runs[run]
            if not sums[run] and cells[0] == cell and len(cells) > 1:
                yield (
                    layout.place(cell),
                    f"the {digit} is read as a given that starts a run with no clue",
                    f"If it is the clue, write {_as_clue(digit, layout.direction(run))}.",
                )
