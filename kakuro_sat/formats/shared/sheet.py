"""What every reader returns, what every format declares, and the way from there to a puzzle."""

from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple, get_args

from kakuro_sat.core.board import Cell, Solution
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.highlights import Highlight, checked, shifted
from kakuro_sat.core.puzzle import (
    BLOCK,
    Black,
    Puzzle,
    Sources,
    Square,
    board_of,
    is_all_givens,
    stray_clues,
    with_board,
    with_remarks,
    with_sources,
)
from kakuro_sat.core.remarks import TYPED_IN, Note, Remark
from kakuro_sat.core.rules import check
from kakuro_sat.core.words import listed
from kakuro_sat.formats.shared.text import Line

# A setter's fill may repeat a digit in a few runs, or in one of every three, and still be a fill.
_FEW_SLIPS = 2
_RUNS_FOR_EACH_SLIP = 3
_MOST_FAULTS_NAMED = 6


def token(square: Square, empty: str = ".") -> str:
    """A square in the native spelling."""
    if isinstance(square, int):
        return str(square or empty)
    return "X" if square == BLOCK else f"{square.down or ''}\\{square.across or ''}"


@dataclass
class Sheet:
    """A grid as it was written down, not yet checked as a puzzle.

    `lines` has the line of each row, for errors to quote, or is empty if rows have no lines.
    """

    grid: list[list[Square]]
    lines: list[Line]
    digits: int | None = None
    title: str = ""
    author: str = ""
    entries: Solution | None = None  # a player's digits, which are not givens
    marks: dict[Cell, str] = field(default_factory=dict)  # a player's pencil marks, as `[129]`
    fill: Solution | None = None
    # Each highlight with the line that names it, if it is on one.
    highlights: dict[Highlight, Line | None] = field(default_factory=dict)
    sources: Sources | None = None
    filled: bool = False  # the digits are the setter's fill, and the sums follow from them
    # Whether the file says that it means just what it has: its digits are givens, and no slips.
    is_exact: bool = False
    exact_mark: str = 'the line "# format: grid"'  # how it would say so
    left: int | None = None  # in a CSV, how many fields stand to the left of the grid
    remarks: list[Remark] = field(default_factory=list)
    # Remarks that are made only if this is read as a puzzle, and not as an answer to one.
    puzzle_remarks: list[Remark] = field(default_factory=list)
    # Why this is too ambiguous to be a puzzle. It can still be an answer, whose size is known.
    refusal: InputError | None = None
    spell: Callable[[Square], str] = token  # how the advice of an error writes a square


class Wrapped(NamedTuple):
    """A puzzle's text, in any format, that a link or a record of a .jsonl file holds."""

    text: str
    link: Line | None = None
    remarks: Sequence[Remark] = ()


# What some formats cannot write. "labels" are the title and the author, a "white edge" is a white
# cell in the top row or the left column, and "any sum" is one above 45.
Feature = Literal["givens", "digits", "labels", "white edge", "any sum", "fill", "highlights"]
EVERYTHING: frozenset[Feature] = frozenset(get_args(Feature))


class Format(NamedTuple):
    """What a format can do. With only a name and `read`, it is read when `--from` names it."""

    name: str
    read: Callable[[list[Line]], Sheet | Wrapped]
    claims: Callable[[list[Line]], bool] | None = None  # whether text is in this format
    # Its second argument is whether the text must be marked as exact: see `Sheet.is_exact`.
    write: Callable[[Puzzle, bool], str] | None = None
    holds: frozenset[Feature] = EVERYTHING  # what the writer can keep
    suffix: str = ".txt"
    # For a file of several puzzles: the index in the lines at which each but the first begins.
    starts: Callable[[list[Line]], list[int]] | None = None
    answer: Callable[[list[Line]], Solution | None] | None = None  # an answer with no puzzle
    # `claims` is asked only of text that has one of these characters, which saves time.
    telltales: str = ""


EXAMPLE = (
    "Here is a layout that is read, with X for a block, . for an empty cell and down\\across for "
    "a clue:\n  X  4\\ 6\\\n  \\3 .  .\n  \\7 .  ."
)
_OTHERS = "\ndocs/formats.md has the others."


def unrecognised() -> InputError:
    return InputError("the layout is not recognised", advice=EXAMPLE, command_advice=_OTHERS)


def exchanged(grid: list[list[Square]]) -> list[list[Square]]:
    """The grid with each black cell's two sides exchanged."""
    return [[Black(s.across, s.down) if isinstance(s, Black) else s for s in row] for row in grid]


def with_clue_edge(grid: list[list[Square]]) -> list[list[Square]]:
    """Add the top row and left column that the clues need, where they are missing."""
    if any(isinstance(square, int) for square in grid[0]):
        grid = [[BLOCK] * len(grid[0]), *grid]
    if any(isinstance(row[0], int) for row in grid):
        grid = [[BLOCK, *row] for row in grid]
    return grid


def puzzle_of(sheet: Sheet, digits: int, across_first: bool) -> Puzzle:
    """Check a sheet as a puzzle.

    A fill gets the sums that its digits make, and an answer among clues becomes the fill.
    """
    if sheet.refusal:
        raise sheet.refusal
    if sheet.marks and not sheet.entries:
        place = min(sheet.marks)
        cause = f"'{sheet.marks[place]}' is pencil marks, which only an answer can have"
        raise InputError(cause, cell=place, advice="Write . for an empty cell, or a bare digit.")
    grid = exchanged(sheet.grid) if across_first else sheet.grid
    if sheet.filled:
        grid = [[square or BLOCK for square in row] for row in grid]
    try:
        puzzle = Puzzle(tuple(map(tuple, grid)), digits, sheet.title, sheet.author, sheet.fill)
    except InputError:
        _explain_stray_clue(sheet, grid, across_first)
        raise
    if sheet.highlights:
        puzzle = _highlighted(puzzle, sheet)
    if not sheet.is_exact and is_like_an_answer(puzzle):
        puzzle = _with_answer_as_fill(puzzle, sheet.exact_mark)
    if sheet.sources:
        puzzle = with_sources(puzzle, sheet.sources)
    return _with_sums_read_off(puzzle) if sheet.filled else puzzle


def _highlighted(puzzle: Puzzle, sheet: Sheet) -> Puzzle:
    for highlight, line in sheet.highlights.items():
        with line.blamed() if line else nullcontext():
            checked([highlight], board_of(puzzle).layout)
    return replace(puzzle, highlights=tuple(sheet.highlights))


def is_like_an_answer(puzzle: Puzzle) -> bool:
    """Whether it has clues, and a given in every white cell."""
    return is_all_givens(puzzle) and any(board_of(puzzle).sums)


def _with_answer_as_fill(typed: Puzzle, exact_mark: str) -> Puzzle:
    """Make the digits the fill. As givens, an answer's digits would make any clues unique."""
    fill = _digits(typed)
    grid = tuple(tuple(0 if isinstance(s, int) else s for s in row) for row in typed.grid)
    puzzle = replace(typed, grid=grid, fill=fill)
    text = "every white cell holds a digit, so they are taken as the answer, and not as givens"
    notes = [Note(None, text, f"To keep them as givens, add {exact_mark}.", topic=TYPED_IN)]
    for fault in check(puzzle, fill).faults[:_MOST_FAULTS_NAMED]:
        where = f", in {listed(fault.cells)}" if fault.kind == "sum" else ""
        notes.append(Note(None, f"the answer is wrong at {fault.text}{where}"))
    return with_remarks(puzzle, notes)


def _with_sums_read_off(typed: Puzzle) -> Puzzle:
    """From a grid whose digits stand as givens, the puzzle whose sums they give."""
    repeats = check(typed, _digits(typed)).faults
    runs = len(board_of(typed).sums)
    if len(repeats) > max(_FEW_SLIPS, runs // _RUNS_FOR_EACH_SLIP):
        raise unrecognised()  # a table of numbers, but of something else
    if repeats:
        fault = repeats[0]
        digit = typed.grid[fault.cells[0].row - 1][fault.cells[0].col - 1]
        raise InputError(
            f"the fill repeats {digit} in a run: {fault.cells[0]} has it too",
            cell=fault.cells[1],
            advice="Change one of them: the digits of a run all differ.",
        )
    edged = with_clue_edge([list(row) for row in typed.grid])
    highlights = shifted(typed.highlights, len(edged) - typed.rows, len(edged[0]) - typed.cols)
    typed = replace(typed, grid=tuple(map(tuple, edged)), highlights=highlights)
    board = board_of(typed)
    sums = [sum(board.givens[cell] for cell in run) for run in board.layout.runs]
    return replace(with_board(typed, board._replace(sums=sums, givens={})), fill=_digits(typed))


def _digits(puzzle: Puzzle) -> Solution:
    return tuple(tuple(s if isinstance(s, int) else None for s in row) for row in puzzle.grid)


def _explain_stray_clue(sheet: Sheet, grid: list[list[Square]], across_first: bool) -> None:
    """Raise an error for the first clue that has no run, if any, with its likeliest cause."""
    for place, direction, total in stray_clues(grid):
        strays_if_exchanged = {cell for cell, _, _ in stray_clues(exchanged(grid))}
        command_advice = ""
        if not strays_if_exchanged:
            advice = (
                "Every clue would fit with its two sides exchanged, so the file seems to put "
                f"{'down' if across_first else 'across'} first."
            )
            command_advice = f"{'Leave out' if across_first else 'Add'} --across-first."
        elif place not in strays_if_exchanged:
            typed = sheet.grid[place.row - 1][place.col - 1]
            meant = sheet.spell(exchanged([[typed]])[0][0])
            advice = "It would fit with its two sides exchanged: "
            advice += f"write {meant} for {sheet.spell(typed)}."
        else:
            advice = "Remove the clue, or make the cell after it white."
        side = "below it" if direction == "down" else "to its right"
        cause = f"the {direction} clue {total} governs no cell: there is no white cell {side}"
        raise InputError(cause, cell=place, advice=advice, command_advice=command_advice) from None
