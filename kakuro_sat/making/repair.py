"""From a faulty puzzle to a unique one that is close to it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Literal, Unpack

from kakuro_sat.core.board import Board, Fill, as_fill
from kakuro_sat.core.edits import Change, cells_of, changed, changes_between
from kakuro_sat.core.errors import InputError, LimitError, VerdictError
from kakuro_sat.core.puzzle import Puzzle, board_of, with_board
from kakuro_sat.core.results import Result, Verdict
from kakuro_sat.core.words import listed
from kakuro_sat.diagnosis.conflict import Conflict
from kakuro_sat.diagnosis.diagnose import conflict_and_fixes
from kakuro_sat.diagnosis.fixes import merit
from kakuro_sat.making.by_givens import GivenMender
from kakuro_sat.making.by_sums import SumMender
from kakuro_sat.solving.areas import split
from kakuro_sat.solving.context import Context, Options, patient
from kakuro_sat.solving.verdict import decide, result_of, vouch_for


@dataclass(frozen=True)
class Repair:
    """A puzzle that is proved unique. `least` says that no fewer changes of that kind would do,
    and `complete` that the search ended by itself rather than at the timeout."""

    puzzle: Puzzle
    changes: tuple[Change, ...]
    least: bool = False
    complete: bool = True
    notes: tuple[str, ...] = ()


def repair(
    puzzle: Puzzle,
    by: Literal["givens", "sums"] = "sums",
    *,
    seed: int = 0,
    **options: Unpack[Options],
) -> Repair:
    """Add givens, or change clues, until the puzzle is unique. With no solution it first gets
    the best fix. Raises VerdictError if that fails, and LimitError if time runs out first."""
    if by not in ("givens", "sums"):
        raise InputError(f"repair by 'givens' or by 'sums', not by {by!r}")
    rng = Random(seed)
    notes: list[str] = []
    with Context(**patient(options)) as context:
        mended, result = puzzle, result_of(puzzle, context)
        if result.verdict == Verdict.UNIQUE:
            vouch_for(puzzle, patient(options))
            return Repair(puzzle, (), least=True)
        if result.verdict == Verdict.NONE:
            mended = with_board(puzzle, _solvable(puzzle, result, by, context, rng, notes))
            result = result_of(mended, context)
        if result.verdict == Verdict.UNKNOWN:
            raise LimitError(result.reason)
        board = board_of(mended)
        least = len(changes_between(board_of(puzzle), board)) == 1
        if result.solution and result.second:
            fill, own = as_fill(result.solution), result.solution == mended.fill
            if by == "givens":
                board, least = _with_givens(board, fill, own, context, rng)
            else:
                board = _with_sums(board, fill, as_fill(result.second), own, context, rng)
                # With no blank clue, an across sum and a down sum can only change together.
                fewest = 2 if mended is puzzle and all(board_of(puzzle).sums) else 1
                least = len(changes_between(board_of(puzzle), board)) == fewest
        complete = context.clock.left() > 0
    mended = with_board(puzzle, board)
    vouch_for(mended, patient(options))
    return Repair(mended, changes_between(board_of(puzzle), board), least, complete, tuple(notes))


def _solvable(
    puzzle: Puzzle, result: Result, by: str, context: Context, rng: Random, notes: list[str]
) -> Board:
    conflict, fixes = conflict_and_fixes(puzzle, context, rng)
    if ranked := fixes.ranked():
        notes.append(f"The puzzle had no solution. The best fix was {ranked[0]}.")
        if equals := [fix for fix in ranked[1:] if merit(fix) == merit(ranked[0])]:
            notes.append(f"As good, so check which you meant: {listed(equals, 'or', most=5)}.")
        return changed(board_of(puzzle), fixes.found[ranked[0]])
    context.clock.check()
    if by == "givens" or not conflict.items:
        way = "try --by sums" if conflict.items else "the layout itself must change"
        cause = f"no change of one or two clues gives a solution ({result.reason}); {way}"
        raise VerdictError(cause, Verdict.NONE)
    notes.append("The puzzle had no solution, and no change of one or two clues gave it one.")
    return _without_conflicts(board_of(puzzle), context, rng)


def _without_conflicts(board: Board, context: Context, rng: Random) -> Board:
    """Blank a member of each conflict in turn, then read the blanked ones off a solution."""
    loosened = board
    blanked = []
    while not (found := decide(loosened, context, prove=False)).first:
        context.clock.check()
        conflict = Conflict(loosened, context)
        conflict.localize(rng)
        conflict.minimize()
        if not conflict.items:
            raise VerdictError("no digits fit this layout, whatever the clues", Verdict.NONE)
        blanked.append(
            max(conflict.items, key=lambda item: (item >= 0, len(cells_of(board, item))))
        )
        loosened = changed(loosened, {blanked[-1]: 0})
    fill = found.first
    return changed(
        board, {item: sum(fill[cell] for cell in cells_of(board, item)) for item in blanked}
    )


def _with_givens(
    board: Board, fill: Fill, own: bool, context: Context, rng: Random
) -> tuple[Board, bool]:
    areas = split(board, context).areas
    context.clock.begin("choosing givens")
    chosen = [GivenMender({c: fill[c] for c in area.candidates}, own, context) for area in areas]
    # Every area is covered before any is polished, so that a timeout still leaves a result.
    for area, mender in zip(areas, chosen, strict=True):
        with mender.working_on(area):
            mender.cover(rng)
    with suppress(LimitError):
        for area, mender in zip(areas, chosen, strict=True):
            with mender.working_on(area):
                mender.improve(board.layout)
    givens = {~cell: digit for mender in chosen for cell, digit in mender.givens.items()}
    return changed(board, givens), all(mender.least for mender in chosen)


def _with_sums(
    board: Board, fill: Fill, second: Fill, own: bool, context: Context, rng: Random
) -> Board:
    mender = SumMender(board, fill, own, context, rng)
    try:
        mender.mend(second)
    except LimitError:
        if not mender.best:
            raise
    if not mender.best:
        cause = "no sums were found that make this layout unique; try --by givens"
        raise VerdictError(cause, Verdict.MULTIPLE)
    return mender.best[0]
