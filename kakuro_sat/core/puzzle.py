"""The puzzle as users hold it: a grid of black and white squares."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

import kakuro_sat
from kakuro_sat.core.board import Board, Cell, Direction, Layout, Solution, run_name
from kakuro_sat.core.digits import MAX_DIGITS, MIN_DIGITS
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.highlights import Highlight, checked, misfit, shifted
from kakuro_sat.core.remarks import TYPED_IN, Doubt, Note, Remark
from kakuro_sat.core.words import listed

MAX_SIDE = 500
MAX_CLUE = 9999
MAX_LABEL = 1000
_MOST_BLANKS_NAMED = 3
# A notebook saves each picture in its file, and a larger grid is too fine to read there.
_MOST_SQUARES_IN_NOTEBOOK = 100 * 100


class Black(NamedTuple):
    """A black cell with its two clues. 0 is no clue, so `Black()` is a plain block."""

    down: int = 0
    across: int = 0


class Run(NamedTuple):
    """White cells side by side. `total` is their clue, or 0 if that is blank.

    It prints as its name, such as "r2c1 across".
    """

    direction: Direction
    total: int
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return run_name(self.cells[0], self.direction)


BLOCK = Black()
Square = Black | int
Grid = tuple[tuple[Square, ...], ...]
# The names of the parts that a setter did not type, under "kept", "supplied" or "following".
Sources = dict[str, list[str]]


@dataclass(frozen=True)
class Puzzle:
    """A Kakuro. In `grid` a white cell is an int: a given digit, or 0 when it is empty.

    `fill` is the setter's own digits, with 0 where there is none yet. It guides the solver,
    `repair` and `complete`, and is no part of the puzzle.

    `remarks` say what the reader of its file passed over or was unsure of, and `warnings` are their
    texts. A puzzle with `doubts` among its remarks is never called unique.

    `highlights` are the white cells and clues that pictures pick out. Names such as "r7c6" and
    "r3c1 across" are taken too.

    A puzzle prints as its `grid` text, and a notebook draws it.
    """

    grid: Grid
    digits: int = MAX_DIGITS
    title: str = ""
    author: str = ""
    fill: Solution | None = field(default=None, compare=False, repr=False)
    warnings: tuple[str, ...] = field(default=(), compare=False, repr=False)
    highlights: tuple[Highlight, ...] = field(default=(), repr=False)
    remarks: tuple[Remark, ...] = field(default=(), compare=False, repr=False)
    _board: Board = field(init=False, compare=False, repr=False)
    _sources: Sources | None = field(default=None, init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        grid = tuple(map(tuple, self.grid))
        check_digits(self.digits)
        board = _derive(grid, self.digits)
        set_field = object.__setattr__
        set_field(self, "grid", grid)
        set_field(self, "title", _one_line("title", self.title))
        set_field(self, "author", _one_line("author", self.author))
        set_field(self, "_board", board)
        set_field(self, "highlights", checked(self.highlights, board.layout))
        if self.fill is not None:
            set_field(self, "fill", _checked_fill(self.fill, grid, self.digits))

    def __reduce__(self) -> tuple[Any, ...]:
        labels = self.title, self.author
        rest = self.fill, self.warnings, self.highlights, self.remarks
        return Puzzle, (self.grid, self.digits, *labels, *rest)

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return tuple([remark for remark in self.remarks if isinstance(remark, Doubt)])

    @property
    def rows(self) -> int:
        return len(self.grid)

    @property
    def cols(self) -> int:
        return len(self.grid[0])

    @property
    def runs(self) -> tuple[Run, ...]:
        """The across runs row by row, and then the down runs column by column."""
        layout, sums = self._board.layout, self._board.sums
        return tuple(
            Run(layout.direction(run), sums[run], tuple(map(layout.place, cells)))
            for run, cells in enumerate(layout.runs)
        )

    # Text and pictures are made in higher layers. These two ask for them as any user would, by the
    # package's public names, which are loaded on first use.
    def __str__(self) -> str:
        return kakuro_sat.dumps(self)

    def _repr_svg_(self) -> str | None:
        return notebook_picture(self)


def notebook_picture(puzzle: Puzzle, solution: Solution | None = None) -> str | None:
    """SVG, or None to have the notebook show text instead."""
    if puzzle.rows * puzzle.cols > _MOST_SQUARES_IN_NOTEBOOK:
        return None
    return kakuro_sat.render(puzzle, solution=solution).decode()


def board_of(puzzle: Puzzle) -> Board:
    return puzzle._board


def playing_size(puzzle: Puzzle) -> tuple[int, int]:
    """The rows and columns as people count them, which is without the clue edge."""
    return _without_edge([[type(square) is int for square in row] for row in puzzle.grid])


def sizes_text(what: str, rows: Iterable[Iterable[int | None]], puzzle: Puzzle) -> str:
    """Word two sizes, as "the key is 4x5, but the puzzle is 5x5". A black cell is None."""
    own = _without_edge([[digit is not None for digit in row] for row in rows])
    return "{} is {}x{}, but the puzzle is {}x{}".format(what, *own, *playing_size(puzzle))


def _without_edge(is_white: list[list[bool]]) -> tuple[int, int]:
    has_top_edge = bool(is_white) and not any(is_white[0])
    has_left_edge = bool(is_white) and not any(row[0] for row in is_white if row)
    return len(is_white) - has_top_edge, max(map(len, is_white), default=0) - has_left_edge


def blank_clues_text(puzzle: Puzzle) -> str:
    """Name any blank clues, as "r6c5 down is blank", since one may be a forgotten sum.

    A run of one cell seldom has a clue, and one that starts at the grid's edge cannot.
    """
    layout, sums, _, _ = puzzle._board
    if all(sums):
        return ""
    blank = [
        layout.name(run)
        for run, total in enumerate(sums)
        if not total and layout.lengths[run] > 1 and layout.clue_cell(run) is not None
    ]
    if not blank:
        return ""
    return f"{listed(blank, most=_MOST_BLANKS_NAMED)} {'is' if len(blank) == 1 else 'are'} blank"


def grid_of(board: Board) -> Grid:
    layout = board.layout
    squares: list[Square] = [BLOCK] * layout.size
    for cell in layout.cells:
        squares[cell] = board.givens.get(cell, 0)
    for run, total in enumerate(board.sums):
        before = layout.clue_cell(run)
        if before is not None and isinstance(black := squares[before], Black):
            if run < layout.across_runs:
                squares[before] = Black(black.down, total)
            else:
                squares[before] = Black(total, black.across)
    cols = layout.cols
    return tuple(tuple(squares[at : at + cols]) for at in range(0, layout.size, cols))


def with_board(puzzle: Puzzle, board: Board) -> Puzzle:
    """The puzzle with the clues and givens of `board`, which may have gained a clue edge.

    If the board has lost a highlighted cell or clue, a note says so.
    """
    layout = board.layout
    kept, notes = [], []
    for highlight in shifted(
        puzzle.highlights, layout.rows - puzzle.rows, layout.cols - puzzle.cols
    ):
        if cause := misfit(highlight, layout):
            notes.append(Note(None, f"{highlight} has lost its highlight: {cause}"))
        else:
            kept.append(highlight)
    made = Puzzle(
        grid_of(board), puzzle.digits, puzzle.title, puzzle.author, highlights=tuple(kept)
    )
    return with_remarks(made, notes)


def partial_fill(puzzle: Puzzle) -> Solution | None:
    """The fill, if it is begun but not finished. The sums cannot stand in for such a one."""
    digits = {digit for row in puzzle.fill or () for digit in row} - {None}
    return puzzle.fill if 0 in digits and len(digits) > 1 else None


def typed_answer(puzzle: Puzzle) -> Solution | None:
    """The fill, if the puzzle's file had it typed into the grid, among the clues."""
    return puzzle.fill if any(remark.topic == TYPED_IN for remark in puzzle.remarks) else None


def is_all_givens(puzzle: Puzzle) -> bool:
    return len(puzzle._board.givens) == len(puzzle._board.layout.cells)


def with_remarks(puzzle: Puzzle, remarks: Iterable[Remark]) -> Puzzle:
    """The puzzle with these remarks in place of its own. It is not checked again."""
    remarks = tuple(remarks)
    if not remarks and not puzzle.remarks:
        return puzzle
    twin = object.__new__(Puzzle)
    vars(twin).update(vars(puzzle), remarks=remarks, warnings=tuple(map(str, remarks)))
    return twin


def sources_of(puzzle: Puzzle) -> Sources | None:
    return puzzle._sources


def with_sources(puzzle: Puzzle, sources: Sources) -> Puzzle:
    """The puzzle with its file's record of who supplied what, which no changed puzzle inherits."""
    twin = object.__new__(Puzzle)
    vars(twin).update(vars(puzzle), _sources=sources)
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
        most = MAX_SIDE - 1
        raise InputError(
            f"the grid is past the limit of {MAX_SIDE} rows and columns: "
            f"{most}x{most} and a clue edge"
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


def _check_shape(grid: Grid) -> None:
    if not grid or not grid[0]:
        raise InputError("the grid has no cells")
    check_size(len(grid), len(grid[0]))
    for r, row in enumerate(grid, 1):
        if len(row) != len(grid[0]):
            raise InputError(f"row {r} has {len(row)} cells, but row 1 has {len(grid[0])}")


def _checked_fill(fill: Solution, grid: Grid, digits: int) -> Solution:
    shape = [[digit is None for digit in row] for row in fill]
    values = (digit for row in fill for digit in row if digit is not None)
    if shape != [[isinstance(square, Black) for square in row] for row in grid] or not all(
        type(digit) is int and 0 <= digit <= digits for digit in values
    ):
        raise InputError(
            f"the fill must have a digit from 1 to {digits}, or 0, for just the white cells"
        )
    return tuple(map(tuple, fill))


def _one_line(what: str, text: str) -> str:
    # One line of plain characters can go into any comment, label or terminal as it is.
    if not text:
        return ""
    if len(text) > MAX_LABEL:
        raise InputError(f"the {what} is longer than {MAX_LABEL} characters")
    return re.sub("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]+", " ", text).strip()


def _error_at(cell: int, cols: int, cause: str) -> InputError:
    return InputError(cause, cell=Cell(cell // cols + 1, cell % cols + 1))


def _derive(grid: Grid, digits: int) -> Board:
    """Check the grid, and number its runs."""
    _check_shape(grid)
    cols = len(grid[0])
    squares: list[Any] = list(chain.from_iterable(grid))
    white = bytearray(len(squares))
    givens = {}
    clue_total = 0
    for cell, square in enumerate(squares):
        if type(square) is int:
            white[cell] = True
            if not square:
                continue
            if not 1 <= square <= digits:
                raise _error_at(cell, cols, f"the digit {square} is outside 1 to {digits}")
            givens[cell] = square
        elif isinstance(square, Black):
            for total in square:
                if type(total) is not int or not 0 <= total <= MAX_CLUE:
                    cause = f"a clue must be a whole number from 0 (blank) to {MAX_CLUE}"
                    raise _error_at(cell, cols, cause)
                clue_total += total
        else:
            raise _error_at(cell, cols, f"{square!r} is neither a Black nor a digit")
    layout = Layout(len(grid), cols, white)
    if not layout.cells:
        raise InputError("the grid has no white cell")
    firsts = [layout.members[start] for start in layout.starts[:-1]]
    across, down = firsts[: layout.across_runs], firsts[layout.across_runs :]
    sums = [squares[cell - 1].across if cell % cols else 0 for cell in across]
    sums += [squares[cell - cols].down if cell >= cols else 0 for cell in down]
    if sum(sums) != clue_total:
        place, direction, total = next(stray_clues(grid))
        raise InputError(f"the {direction} clue {total} has no white cell to govern", cell=place)
    return Board(layout, sums, givens, digits)
