"""Finish a puzzle that its setter has begun, keeping its blocks, sums and digits."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from random import Random
from typing import NoReturn, Unpack

from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.edits import Item, clues_of
from kakuro_sat.core.errors import LimitError, VerdictError, with_command_line
from kakuro_sat.core.levels import Level, level_named
from kakuro_sat.core.puzzle import Puzzle, board_of, with_board
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import listed
from kakuro_sat.diagnosis.conflict import Conflict
from kakuro_sat.formats.sheet import with_clue_edge
from kakuro_sat.kernel.candidates import Candidates
from kakuro_sat.kernel.search import random_fill
from kakuro_sat.making.fills import PuzzleSearch, check_layout, fully_clued
from kakuro_sat.solving.context import Context, Options, patient
from kakuro_sat.solving.verdict import decide, vouch_for

# Effort is counted in moves, so that a seed gives the same outcome on any machine.
_MOVES, _MOVES_FOR_EACH_CELL = 300_000, 3000
_OFTEN_STUCK = Fraction(4, 5)  # a cell is blamed if it was stuck nearly as often as the worst
_MOST_CLUES_NAMED, _MOST_CELLS_NAMED = 12, 8


def complete(
    puzzle: Puzzle,
    *,
    grade: str | None = None,
    givens: bool = False,
    seed: int = 0,
    **options: Unpack[Options],
) -> Puzzle:
    """A proved-unique puzzle, with every run clued, that keeps this one's blocks and sums.

    Its digits, whether givens or a partial `fill`, are in the solution. They are printed only with
    `givens`. Raises VerdictError if what was typed rules that out, and LimitError if none is found.
    """
    level = level_named(grade)
    typed = _typed(puzzle)
    check_layout(typed.layout, typed.digits)
    template = fully_clued(typed)._replace(givens=typed.givens if givens else {})
    rng = Random(seed)
    with Context(**patient(options)) as context:
        context.clock.task = "completing"
        first = _any_fill(typed, context, rng)
        _refuse_forced_ambiguity(typed, template, first, context)
        board = _search(typed, template, first, level, context, rng)
    made = with_board(puzzle, board)
    vouch_for(made, patient(options))
    return made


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
    context.clock.check()
    conflict = Conflict(typed, context)
    conflict.localize(rng)
    conflict.minimize()
    if not conflict.items:
        raise VerdictError(f"no digits fit this layout: {found.reason}", Verdict.NONE)
    cause = f"what was typed cannot hold together: {_named(typed, conflict.items)}"
    raise VerdictError(with_command_line(f"{cause}.", "`diagnose` ranks the fixes."), Verdict.NONE)


def _named(typed: Board, items: list[Item], joiner: str = "and") -> str:
    clues = clues_of(typed, items)
    names = [f"the {c.value} in {c.cell}" if c.kind == "given" else str(c) for c in clues]
    return listed(names, joiner, most=_MOST_CLUES_NAMED)


def _refuse_forced_ambiguity(typed: Board, template: Board, fill: Fill, context: Context) -> None:
    """Look for a second solution that every completion would have.

    That is one that differs only in runs whose digits were all forced, or whose sums were typed
    and whose cells cross only such runs, or that merely reorders the forced digits of a run.
    """
    layout = typed.layout
    forced = {cell for cell, digit in enumerate(Candidates(typed).settled()) if digit}
    # Areas in which every run has its sum stay as they are, whatever the rest becomes.
    for cells in layout.groups(set(layout.cells) - forced):
        if all(typed.sums[run] for run in layout.runs_through(cells)):
            forced.update(cells)
    pinned = {cell: fill[cell] for cell in layout.cells if cell not in forced}
    pinned.update(template.givens)
    found = decide(template.with_sums_of(fill)._replace(givens=pinned), context, fill)
    second = found.second
    if not second:
        return

    def cannot_tell_apart(run: int) -> bool:
        """Whether the two solutions give the run the same sum in every completion."""
        cells = layout.runs[run]
        return forced.issuperset(cells) or {fill[c] for c in cells} == {second[c] for c in cells}

    differing = [cell for cell in layout.cells if second[cell] != fill[cell]]
    for cells in layout.groups(differing):
        if all(cannot_tell_apart(run) for run in layout.runs_through(cells)):
            places = listed(map(layout.place, cells), most=_MOST_CELLS_NAMED)
            cause = f"what was typed leaves two ways to fill {places}, whatever the rest is"
            raise VerdictError(f"{cause}. {_what_to_free(typed, cells)}", Verdict.MULTIPLE)


def _what_to_free(typed: Board, cells: list[int]) -> str:
    layout = typed.layout
    runs = layout.runs_through(cells)
    items = [~cell for cell in cells if cell in typed.givens] + [r for r in runs if typed.sums[r]]
    if not items:
        items = [~c for run in runs for c in layout.runs[run] if c in typed.givens]
    return f"Free {_named(typed, items, 'or')}." if items else "Add a block there."


def _search(
    typed: Board, template: Board, first: Fill, grade: Level | None, context: Context, rng: Random
) -> Board:
    search = PuzzleSearch(grade, rng, context)
    stuck: Counter[int] = Counter()
    effort = _MOVES + _MOVES_FOR_EACH_CELL * len(typed.layout.cells)
    if all(typed.sums) or Candidates(typed).are_settled():
        effort = 1  # there is nothing to choose
    try:
        while search.effort < effort:
            search.stuck = []
            fill = random_fill(typed, rng, context.clock) or first
            if board := search.find(template, fill, kept=typed):
                return board
            stuck.update(search.stuck)
    except LimitError as limit:
        _give_up(typed, search, stuck, grade, f" ({limit})")
    _give_up(typed, search, stuck, grade, "")


def _give_up(
    typed: Board, search: PuzzleSearch, stuck: Counter[int], grade: Level | None, limit: str
) -> NoReturn:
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
    raise LimitError(f"{cause}: {places} {why}. {_what_to_free(typed, cells)}")
