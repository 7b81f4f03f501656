"""The puzzle as users hold it: a grid of black and white squares."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from kakuro_sat.core.board import Board, Cell, Direction, Layout, Solution
from kakuro_sat.core.digits import MAX_DIGITS, MIN_DIGITS
from kakuro_sat.core.errors import InputError

MAX_SIDE = 500
MAX_CLUE = 9999
MAX_LABEL = 1000


class Black(NamedTuple):
    """A black cell with its two clues. 0 is no clue, so `Black()` is a plain block."""

    down: int = 0
    across: int = 0


BLOCK = Black()
Square = Black | int
Grid = tuple[tuple[Square, ...], ...]


@dataclass(frozen=True)
class Puzzle:
    """A Kakuro. In `grid` a white cell is an int: a given digit, or 0 when it is empty.

    `fill` is the setter's own digits, when the sums were read off them. It is a hint for the
    solver and for `repair`, and no part of the puzzle. Nor are `warnings`, which say what the
    reader of its text guessed or passed over.
    """

    grid: Grid
    digits: int = MAX_DIGITS
    title: str = ""
    author: str = ""
    fill: Solution | None = field(default=None, compare=False, repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)
    _board: Board = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        grid = tuple(map(tuple, self.grid))
        check_digits(self.digits)
        _check_squares(grid, self.digits)
        for place, direction, total in stray_clues(grid):
            cause = f"the {direction} clue {total} has no white cell to govern"
            raise InputError(cause, cell=place)
        set_field = object.__setattr__
        set_field(self, "grid", grid)
        set_field(self, "title", _one_line("title", self.title))
        set_field(self, "author", _one_line("author", self.author))
        set_field(self, "_board", _derive(grid, self.digits))
        if self.fill is not None:
            set_field(self, "fill", _checked_fill(self.fill, grid, self.digits))

    def __reduce__(self) -> tuple[Any, ...]:
        return Puzzle, (self.grid, self.digits, self.title, self.author, self.fill, self.warnings)

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])


def board_of(puzzle: Puzzle) -> Board:
    return puzzle._board


def grid_of(board: Board) -> Grid:
    layout = board.layout
    squares: list[Square] = [BLOCK] * layout.size
    for cell in layout.cells:
        squares[cell] = board.givens.get(cell, 0)
    for run, total in enumerate(board.sums):
        cell_before = layout.clue_cell(run)
        if cell_before is not None and isinstance(black := squares[cell_before], Black):
            squares[cell_before] = black._replace(**{layout.direction(run): total})
    cols = layout.cols
    return tuple(tuple(squares[at : at + cols]) for at in range(0, layout.size, cols))


def with_board(puzzle: Puzzle, board: Board) -> Puzzle:
    """The puzzle with the clues and givens of `board`."""
    return replace(puzzle, grid=grid_of(board), fill=None, warnings=())


def with_warnings(puzzle: Puzzle, warnings: Iterable[str]) -> Puzzle:
    """The puzzle with these warnings too. Unlike `replace`, this does not check it again."""
    if not (more := tuple(warnings)):
        return puzzle
    twin = object.__new__(Puzzle)
    vars(twin).update(vars(puzzle), warnings=puzzle.warnings + more)
    return twin


def written_in(puzzle: Puzzle, solution: Solution) -> Grid:
    """The grid with a solution's digits in its white cells."""
    return tuple(
        tuple(digit or square for square, digit in zip(squares, digits, strict=True))
        for squares, digits in zip(puzzle.grid, solution, strict=True)
    )


def check_digits(digits: int) -> None:
    if type(digits) is not int or not MIN_DIGITS <= digits <= MAX_DIGITS:
        raise InputError(f"digits must be from {MIN_DIGITS} to {MAX_DIGITS}, not {digits!r}")


def check_size(rows: int, cols: int) -> None:
    if rows > MAX_SIDE or cols > MAX_SIDE:
        raise InputError(
            f"a grid of {rows} rows and {cols} columns is past the limit of {MAX_SIDE} by "
            f"{MAX_SIDE}, clue edge included"
        )


def stray_clues(grid: Sequence[Sequence[Square]]) -> Iterator[tuple[Cell, Direction, int]]:
    """The clues that have no white cell after them."""
    for r, row in enumerate(grid):
        for c, square in enumerate(row):
            if isinstance(square, Black):
                if square.down and (r + 1 == len(grid) or isinstance(grid[r + 1][c], Black)):
                    yield Cell(r + 1, c + 1), "down", square.down
                if square.across and (c + 1 == len(row) or isinstance(row[c + 1], Black)):
                    yield Cell(r + 1, c + 1), "across", square.across


def _check_squares(grid: Grid, digits: int) -> None:
    if not grid or not grid[0]:
        raise InputError("the grid has no cells")
    check_size(len(grid), len(grid[0]))
    for r, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            raise InputError(f"row {r} has {len(row)} cells, but row 1 has {len(grid[0])}")
        for c, square in enumerate(row, 1):
            if isinstance(square, Black):
                if all(type(total) is int and 0 <= total <= MAX_CLUE for total in square):
                    continue
                cause = f"a clue must be a whole number from 0 (blank) to {MAX_CLUE}"
            elif type(square) is not int:
                cause = f"{square!r} is neither a Black nor a digit"
            elif 0 <= square <= digits:
                continue
            else:
                cause = f"the digit {square} is outside 1 to {digits}"
            raise InputError(cause, cell=Cell(r, c))
    if all(isinstance(square, Black) for row in grid for square in row):
        raise InputError("the grid has no white cell")


def _checked_fill(fill: Solution, grid: Grid, digits: int) -> Solution:
    shape = [[digit is None for digit in row] for row in fill]
    values = (digit for row in fill for digit in row if digit is not None)
    if shape != [[isinstance(square, Black) for square in row] for row in grid] or not all(
        type(digit) is int and 1 <= digit <= digits for digit in values
    ):
        raise InputError(f"the fill must have a digit from 1 to {digits} for just the white cells")
    return tuple(map(tuple, fill))


def _one_line(what: str, text: str) -> str:
    # One line of plain characters can go into any comment, label or terminal as it is.
    if not text:
        return ""
    if len(text) > MAX_LABEL:
        raise InputError(f"the {what} is longer than {MAX_LABEL} characters")
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+", " ", text).strip()


def _derive(grid: Grid, digits: int) -> Board:
    squares = [square for row in grid for square in row]
    layout = Layout(len(grid), len(grid[0]), [isinstance(square, int) for square in squares])
    sums = []
    for run in range(len(layout.runs)):
        cell = layout.clue_cell(run)
        sums.append(0 if cell is None else getattr(squares[cell], layout.direction(run)))
    givens = {cell: s for cell, s in enumerate(squares) if isinstance(s, int) and s}
    return Board(layout, sums, givens, digits)
