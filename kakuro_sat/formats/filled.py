"""`filled`: digits and blocks with no clue, as setters draft. The sums follow from the digits."""

from __future__ import annotations

from dataclasses import replace

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import BLOCK, Black, Puzzle, Square, board_of, with_board
from kakuro_sat.core.rules import check
from kakuro_sat.formats import family
from kakuro_sat.formats.sheet import Format, Sheet
from kakuro_sat.formats.text import Line


def read(lines: list[Line]) -> Sheet:
    sheet = family.read(lines)
    has_blocks = any(BLOCK in row for row in sheet.grid)
    for r, row in enumerate(sheet.grid, 1):
        for c, square in enumerate(row, 1):
            if isinstance(square, Black) and square != BLOCK:
                cause = "a filled grid has no clues"
            elif square == 0 and has_blocks:
                cause = "a filled grid has a digit in every white cell"
            else:
                continue
            raise sheet.lines[r - 1].error(cause, "Mend it, or leave out --from.", f"r{r}c{c}")
    sheet.filled = True
    return sheet


def blocked(grid: list[list[Square]]) -> list[list[Square]]:
    """In a fill, whatever is not a digit is a block."""
    return [[square or BLOCK for square in row] for row in grid]


def with_clue_edge(grid: list[list[Square]]) -> list[list[Square]]:
    """Add the top row and left column that the clues need, where they are missing."""
    if any(isinstance(square, int) for square in grid[0]):
        grid = [[BLOCK] * len(grid[0]), *grid]
    if any(isinstance(row[0], int) for row in grid):
        grid = [[BLOCK, *row] for row in grid]
    return grid


def puzzle_of_fill(typed: Puzzle) -> Puzzle:
    """From a grid whose digits stand as givens, the puzzle whose sums they give."""
    for fault in check(typed, _digits(typed)).faults:
        digit = typed.grid[fault.cells[0].row - 1][fault.cells[0].col - 1]
        raise InputError(
            f"the fill repeats {digit} in a run: {fault.cells[0]} has it too",
            cell=str(fault.cells[1]),
            advice="Change one of them: the digits of a run all differ.",
        )
    edged = with_clue_edge([list(row) for row in typed.grid])
    typed = replace(typed, grid=tuple(map(tuple, edged)))
    board = board_of(typed)
    sums = [sum(board.givens[cell] for cell in run) for run in board.layout.runs]
    return replace(with_board(typed, board._replace(sums=sums, givens={})), fill=_digits(typed))


def _digits(puzzle: Puzzle) -> tuple[tuple[int | None, ...], ...]:
    return tuple(tuple(s if isinstance(s, int) else None for s in row) for row in puzzle.grid)


FORMAT = Format("filled", read)
