"""Finish a puzzle that its setter has begun, keeping its blocks, sums and digits."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import NoReturn, Unpack

from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.edits import clues_of
from kakuro_sat.core.errors import InputError, LimitError, VerdictError
from kakuro_sat.core.highlights import white_cells
from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import Puzzle, board_of, grid_of, with_board, with_remarks
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.symmetry import PlayingArea
from kakuro_sat.core.words import listed
from kakuro_sat.diagnosis.conflict import minimal_conflict
from kakuro_sat.diagnosis.theme import named
from kakuro_sat.formats.shared.sheet import with_clue_edge
from kakuro_sat.kernel.candidates import Candidates
from kakuro_sat.kernel.search import random_fill
from kakuro_sat.making.aiming import Aim
from kakuro_sat.making.fills import check_layout, forced_ambiguity, fully_clued
from kakuro_sat.making.request import Request
from kakuro_sat.making.sketch import NoLayout, Sketch
from kakuro_sat.solving.context import Context, Options, with_default_timeout
from kakuro_sat.solving.verdict import decide, prove_afresh

Givens = Mapping[int, int]  # a digit for each of some cells

# Effort is counted in moves, so that a seed gives the same outcome on any machine.
_MOVES, _MOVES_FOR_EACH_CELL = 300_000, 3000
_OFTEN_STUCK = Fraction(4, 5)  # a cell is blamed if it was stuck nearly as often as the worst
_MOST_CELLS_NAMED = 8
# If what was typed fails on each of a sketch's first so many layouts, the layout is not to blame.
_MOST_REFUSALS, _EFFORT_OF_A_REFUSAL = 60, 10
_ADD_BLOCKS = "With --add-blocks, blocks are added among the empty cells."


class StayedOpen(LimitError):
    """No puzzle of any grade was found, because some cells would not be settled."""


def complete(
    puzzle: Puzzle,
    *,
    grade: str | None = None,
    givens: bool = False,
    seed: int = 0,
    add_blocks: bool = False,
    score: tuple[float, float] | None = None,
    density: float | None = None,
    longest_run: int | None = None,
    symmetry: str | None = None,
    keep_givens: bool = False,
    **options: Unpack[Options],
) -> Puzzle:
    """A proved-unique puzzle, with every run clued, that keeps this one's blocks and sums.

    Its digits, whether givens or a partial `fill`, are in the solution. They are printed only with
    `givens`, but `keep_givens` prints the givens and not the fill. With `add_blocks` the puzzle is
    a sketch, whose empty cells may become blocks. The other aims are those of `generate`, and all
    but `score` need `add_blocks`.

    Raises VerdictError if what was typed rules that out, InputError if a sketch can have no layout,
    and LimitError if none is found.
    """
    rng = Random(seed)
    with Context(**with_default_timeout(options)) as context:
        context.deadline.task = "completing"
        typed = _typed(puzzle)
        printed: Givens = {}
        if givens:
            printed = typed.givens
        elif keep_givens:
            printed = _typed(replace(puzzle, fill=None)).givens
        if add_blocks:
            area = PlayingArea(typed.layout)
            size = area.rows, area.cols
            aims = score, density, longest_run, symmetry
            request = Request.of(size, None, grade, typed.digits, *aims)
            theme = white_cells(with_board(puzzle, typed).highlights, typed.layout)
            board = _from_sketch(typed, theme, printed, request, context, rng)
        elif (density, longest_run, symmetry) != (None, None, None):
            cause = "a layout has its own density, longest run and symmetry"
            raise InputError(cause, command_advice=_ADD_BLOCKS)
        else:
            board = _on_its_own_layout(typed, printed, grade, score, context, rng)
    made = with_board(puzzle, board)
    if made == puzzle:  # nothing was left to supply, so a doubt about the reading still stands
        made = with_remarks(made, puzzle.doubts)
    prove_afresh(made, with_default_timeout(options))
    return made


def _on_its_own_layout(
    typed: Board,
    printed: Givens,
    grade: str | None,
    score: tuple[float, float] | None,
    context: Context,
    rng: Random,
) -> Board:
    try:
        check_layout(typed.layout, typed.digits)
    except InputError as error:
        raise InputError(error.cause, command_advice=_ADD_BLOCKS) from None
    request = Request.of(None, Puzzle(grid_of(typed), typed.digits), grade, typed.digits, score)
    template = fully_clued(typed)._replace(givens=printed)
    first = _any_fill(typed, context, rng)
    _refuse_forced_ambiguity(typed, template, first, context)
    aim = Aim(request, rng, context)
    effort = _MOVES + _MOVES_FOR_EACH_CELL * len(typed.layout.cells)
    if all(typed.sums) or Candidates(typed).are_settled():
        effort = 1  # there is nothing to choose
    try:
        while aim.search.effort < effort:
            fill = random_fill(typed, rng, context.deadline) or first
            if board := aim.find(template, fill, kept=typed):
                return board
    except LimitError as limit:
        _give_up(typed, aim, f" ({limit})", _ADD_BLOCKS)
    _give_up(typed, aim, "", _ADD_BLOCKS)


def _from_sketch(
    typed: Board, theme: set[int], printed: Givens, request: Request, context: Context, rng: Random
) -> Board:
    """Try layout after layout, with one search for a fill on each. `theme` stays white."""
    aim = Aim(request, rng, context)
    cells = len(typed.layout.cells)
    refusals = 0  # of layouts on which what was typed could not be completed at all
    has_searched = False
    try:
        sketch = Sketch(typed, request, theme, context.deadline)
        while aim.search.effort < _MOVES + _MOVES_FOR_EACH_CELL * cells:
            laid_out = sketch.next_board(aim.style(), rng)
            template = fully_clued(laid_out)._replace(givens=printed)
            try:
                first = _any_fill(laid_out, context, rng)
                _refuse_forced_ambiguity(laid_out, template, first, context)
            except VerdictError:
                refusals += 1
                if refusals == _MOST_REFUSALS and not has_searched:
                    raise
                aim.search.effort += _EFFORT_OF_A_REFUSAL * cells
                continue
            has_searched = True
            fill = random_fill(laid_out, rng, context.deadline) or first
            if board := aim.find(template, fill, kept=laid_out):
                return board
    except NoLayout:
        if not has_searched:
            raise
    except LimitError as limit:
        _give_up(typed, aim, f" ({limit})")
    _give_up(typed, aim, "")


def _typed(puzzle: Puzzle) -> Board:
    """The draft on a grid with a clue edge, with all its digits as givens."""
    fill = puzzle.fill or [[0] * puzzle.cols] * puzzle.rows
    grid = [list(row) for row in puzzle.grid]
    for row, digits in zip(grid, fill, strict=True):
        for col, digit in enumerate(digits):
            if digit and not row[col]:
                row[col] = digit
    return board_of(Puzzle(tuple(map(tuple, with_clue_edge(grid))), puzzle.digits))


def _any_fill(typed: Board, context: Context, rng: Random) -> Fill:
    found = decide(typed, context, prove=False)
    if found.first:
        return found.first
    context.deadline.check()
    conflict = minimal_conflict(typed, context, rng)
    if not conflict:
        raise VerdictError(f"no digits fit this layout: {found.reason}", Verdict.NONE)
    cause = f"what was typed cannot hold together: {named(clues_of(typed, conflict))}"
    # The reason is the one that `diagnose` gives.
    cause += f" ({found.reason})"
    raise VerdictError(
        cause,
        Verdict.NONE,
        advice="Change one of them.",
        command_advice="`diagnose` ranks the fixes.",
    )


def _refuse_forced_ambiguity(typed: Board, template: Board, fill: Fill, context: Context) -> None:
    if cells := forced_ambiguity(typed, template, fill, context):
        places = listed(map(typed.layout.place, cells), most=_MOST_CELLS_NAMED)
        cause = f"what was typed leaves two ways to fill {places}, whatever the rest is"
        raise VerdictError(cause, Verdict.MULTIPLE, advice=_what_to_free(typed, cells))


def _what_to_free(typed: Board, cells: list[int]) -> str:
    layout = typed.layout
    runs = layout.runs_through(cells)
    items = [~cell for cell in cells if cell in typed.givens] + [r for r in runs if typed.sums[r]]
    if not items:
        items = [~c for run in runs for c in layout.runs[run] if c in typed.givens]
    return f"Free {named(clues_of(typed, items), 'or')}." if items else "Add a block there."


def _give_up(typed: Board, aim: Aim, limit: str, remedy: str = "") -> NoReturn:
    """Raise the error that says why. `remedy` is a flag of the command line that may help."""
    search, grade, stuck = aim.search, aim.level, aim.stuck
    if missed := aim.scores_missed():
        raise LimitError(f"no completion with that score was found{limit}: {missed}")
    cause = f"no {grade or 'unique'} completion was found{limit}"
    if search.grades_met:
        met = listed((level for level in Level if level in search.grades_met), "or")
        advice = "Ask for one of those, or free some of the sums that were typed."
        raise LimitError(f"{cause}: those that were found were all {met}. {advice}")
    if not stuck:
        raise LimitError(cause)
    often = _OFTEN_STUCK * max(stuck.values())
    cells = sorted(cell for cell, times in stuck.items() if times >= often)
    places = listed(map(typed.layout.place, cells), most=_MOST_CELLS_NAMED)
    why = f"stayed open to {grade} techniques" if grade else "stayed ambiguous"
    advice = _what_to_free(typed, cells)
    raise StayedOpen(f"{cause}: {places} {why}", advice=advice, command_advice=remedy)
