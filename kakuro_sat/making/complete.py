"""Finish a puzzle that its setter has begun, keeping its blocks, sums and digits."""

from __future__ import annotations

from collections import Counter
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
from kakuro_sat.making.fills import Filler, check_layout
from kakuro_sat.solving.context import Context, Options, patient
from kakuro_sat.solving.verdict import decide, vouch_for

_MOVES, _MOVES_FOR_EACH_CELL = 300_000, 3000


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
    template = typed._replace(sums=[1] * len(typed.sums), givens=typed.givens if givens else {})
    rng = Random(seed)
    with Context(**patient(options)) as context:
        context.clock.task = "completing"
        first = _any_fill(typed, context, rng)
        _refuse_forced_ambiguity(typed, template, first, context)
        board = _search(typed, template, first, level, context, rng)
    vouch_for(made := with_board(puzzle, board), patient(options))
    return made


def _typed(puzzle: Puzzle) -> Board:
    """The draft on a grid with a clue edge, with all its digits as givens."""
    fill = puzzle.fill or [[0] * puzzle.cols] * puzzle.rows
    grid = [
        [square or digit or square for square, digit in zip(*rows, strict=True)]
        for rows in zip(puzzle.grid, fill, strict=True)
    ]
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
    return listed(names, joiner, most=12)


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
    pinned = {cell: fill[cell] for cell in layout.cells if cell not in forced} | dict(
        template.givens
    )
    found = decide(template.with_sums_of(fill)._replace(givens=pinned), context, fill)
    if not found.second:
        return
    differing = [cell for cell in layout.cells if found.second[cell] != fill[cell]]
    for cells in layout.groups(differing):
        if all(
            forced.issuperset(run) or {fill[c] for c in run} == {found.second[c] for c in run}
            for run in map(layout.runs.__getitem__, layout.runs_through(cells))
        ):
            places = listed(map(layout.place, cells), most=8)
            cause = f"what was typed leaves two ways to fill {places}, whatever the rest is"
            raise VerdictError(f"{cause}. {_what_to_free(typed, cells)}", Verdict.MULTIPLE)


def _what_to_free(typed: Board, cells: list[int]) -> str:
    layout = typed.layout
    runs = layout.runs_through(cells)
    items = [~cell for cell in cells if cell in typed.givens] + [r for r in runs if typed.sums[r]]
    items = items or [~c for run in runs for c in layout.runs[run] if c in typed.givens]
    return f"Free {_named(typed, items, 'or')}." if items else "Add a block there."


def _search(
    typed: Board, template: Board, first: Fill, grade: Level | None, context: Context, rng: Random
) -> Board:
    filler = Filler(grade, rng, context)
    stuck: Counter[int] = Counter()
    effort = _MOVES + _MOVES_FOR_EACH_CELL * len(typed.layout.cells)
    if all(typed.sums) or Candidates(typed).are_settled():
        effort = 1  # there is nothing to choose
    try:
        while filler.effort < effort:
            filler.stuck = []
            if board := filler.on(template, random_fill(typed, rng, context.clock) or first, typed):
                return board
            stuck.update(filler.stuck)
    except LimitError as limit:
        _give_up(typed, filler, stuck, grade, f" ({limit})")
    _give_up(typed, filler, stuck, grade, "")


def _give_up(
    typed: Board, filler: Filler, stuck: Counter[int], grade: Level | None, limit: str
) -> NoReturn:
    cause = f"no {grade or 'unique'} completion was found{limit}"
    if filler.grades_met:
        met = listed((level for level in Level if level in filler.grades_met), "or")
        advice = "Ask for one of those, or free some of the sums that were typed."
        raise LimitError(f"{cause}: those that were found were all {met}. {advice}")
    if not stuck:
        raise LimitError(cause)
    cells = sorted(cell for cell, times in stuck.items() if 5 * times >= 4 * max(stuck.values()))
    places = listed(map(typed.layout.place, cells), most=8)
    why = f"stayed open to {grade} techniques" if grade else "stayed ambiguous"
    raise LimitError(f"{cause}: {places} {why}. {_what_to_free(typed, cells)}")
