"""From a faulty puzzle to a unique one that is close to it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Literal, Unpack

from kakuro_sat.core.board import Board, Fill, as_fill
from kakuro_sat.core.edits import Change, cells_of, changed, changes_between, with_changes
from kakuro_sat.core.errors import InputError, LimitError, VerdictError
from kakuro_sat.core.puzzle import Puzzle, board_of, with_board
from kakuro_sat.core.results import Result, Verdict
from kakuro_sat.core.rules import Answer
from kakuro_sat.core.words import listed
from kakuro_sat.diagnosis.conflict import Conflict
from kakuro_sat.diagnosis.diagnose import Faults
from kakuro_sat.diagnosis.fixes import merit
from kakuro_sat.diagnosis.key import Key, read_key
from kakuro_sat.making.by_givens import GivenMender
from kakuro_sat.making.by_sums import SumMender
from kakuro_sat.solving.context import Context, Options, patient
from kakuro_sat.solving.split import Split
from kakuro_sat.solving.verdict import decide, result_of, vouch_for

_CELLS_TRIED = 200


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
    answer: Answer | None = None,
    **options: Unpack[Options],
) -> Repair:
    """Add givens, or change clues, until the puzzle is unique. With no solution it first gets
    the best fix. `answer` is the solution that was meant, and is kept where it can be.

    Raises VerdictError if that fails, and LimitError if time runs out first.
    """
    if by not in ("givens", "sums"):
        raise InputError(f"repair by 'givens' or by 'sums', not by {by!r}")
    rng = Random(seed)
    notes: list[str] = []
    typed = board_of(puzzle)
    fewest = 1  # no repair has fewer changes than this, unless it has none
    with Context(**patient(options)) as context:
        mended = puzzle
        if answer is not None:
            key = read_key(puzzle, answer, context)
            typed, notes = key.board, key.notes + [_recoloured(key, c) for c in key.recoloured]
            mended = replace(with_board(puzzle, key.meant), fill=typed.layout.as_rows(key.fill))
            fewest = 0 if key.recoloured or key.wrong else 1
        result = result_of(mended, context)
        if result.verdict == Verdict.NONE:
            starts, fewest = _solvable(typed, result, by, context, rng, notes)
            board = _nearest(puzzle, typed, starts, by, context, rng)
        else:
            as_typed = fewest and not changes_between(typed, board_of(mended))
            board, least = _made_unique(mended, result, by, context, rng)
            if as_typed and by == "givens" and least:
                fewest = len(changes_between(typed, board))
            elif as_typed and by == "sums" and result.second and all(typed.sums):
                fewest = (
                    2  # with no blank clue, an across sum and a down sum can only change together
                )
        complete = context.clock.left() > 0
    changes = () if board is typed else changes_between(typed, board)
    if board is not board_of(mended):
        mended = with_board(puzzle, board)
    elif answer is not None:
        mended = replace(mended, fill=None)
    vouch_for(mended, patient(options))
    return Repair(mended, changes, len(changes) <= fewest > 0, complete, tuple(notes))


def _made_unique(
    puzzle: Puzzle, result: Result, by: str, context: Context, rng: Random
) -> tuple[Board, bool]:
    """For a solvable puzzle. Also says whether the givens that it adds are the fewest."""
    board = board_of(puzzle)
    if result.verdict == Verdict.UNKNOWN:
        raise LimitError(result.reason)
    if not result.solution or not result.second:
        return board, False
    fill, own = as_fill(result.solution), result.solution == puzzle.fill
    if by == "givens":
        return _with_givens(board, fill, own, context, rng)
    return _with_sums(board, fill, as_fill(result.second), own, context, rng), False


def _nearest(
    puzzle: Puzzle, typed: Board, starts: list[Board], by: str, context: Context, rng: Random
) -> Board:
    """Make each of these solvable boards unique, and take the one with the fewest changes."""
    found: list[Board] = []
    for start in starts:
        try:
            fixed = with_board(puzzle, start)
            found.append(_made_unique(fixed, result_of(fixed, context), by, context, rng)[0])
        except (LimitError, VerdictError):
            if not found:
                raise
    return min(found, key=lambda board: len(changes_between(typed, board)))


def _recoloured(key: Key, cell: int) -> str:
    layout = key.board.layout
    colour = "white" if layout.white[cell] else "a block"
    return f"{layout.place(cell)} is now {colour}, as in the key."


def _solvable(
    board: Board, result: Result, by: str, context: Context, rng: Random, notes: list[str]
) -> tuple[list[Board], int]:
    """The board with each of its best fixes, and the fewest changes that could make it unique."""
    faults = Faults(board, context, rng)
    fixes = faults.fixes
    ranked = [faults.of_whole(fix) for fix in fixes.ranked()]
    if not ranked or ranked[0].verdict != Verdict.UNIQUE or ranked[0].changes[1:]:
        if others := [fix for fix in faults.layout_fixes() if fix.verdict == Verdict.UNIQUE]:
            other = listed(others, "or", most=3)
            notes.append(f"Check the layout: with {other}, no clue would need to change.")
    if ranked:
        notes.append(f"The puzzle had no solution. The likeliest fix is {ranked[0]}.")
        if equals := [fix for fix in ranked[1:] if merit(fix) == merit(ranked[0])]:
            notes.append(f"As good, so check which you meant: {'; or '.join(map(str, equals[:5]))}")
            notes[-1] += f"; or {len(equals) - 5} more." if equals[5:] else "."
        fewest = 1
        while fewest in fixes.exhausted and not any(
            fix.verdict != Verdict.MULTIPLE and len(fix.changes) == fewest for fix in ranked
        ):
            fewest += 1
        # Where no fix is unique, a less likely one may need fewer changes after it.
        tries = (
            1 if ranked[0].verdict == Verdict.UNIQUE else _CELLS_TRIED // len(board.layout.cells)
        )
        return [with_changes(board, fix.changes) for fix in ranked[: tries or 1]], fewest
    context.clock.check()
    if by == "givens" or not faults.conflict.items:
        way = "try repairing by sums" if faults.conflict.items else "the layout itself must change"
        cause = f"no change of a few clues gives a solution ({result.reason}); {way}"
        raise VerdictError(" ".join([f"{cause}.", *notes]), Verdict.NONE)
    notes.append("The puzzle had no solution, and no change of a few clues gave it one.")
    return [_without_conflicts(board, context, rng)], 1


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
    split = Split(board, context)
    context.clock.begin("choosing givens")
    chosen = [GivenMender({c: fill[c] for c in cells}, own, context) for cells in split.groups]
    # Every area is covered before any is polished, so that a timeout still leaves a result.
    for cells, mender in zip(split.groups, chosen, strict=True):
        with mender.working_on(split, cells):
            mender.cover(rng)
    with suppress(LimitError):
        for cells, mender in zip(split.groups, chosen, strict=True):
            with mender.working_on(split, cells):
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
        cause = "no sums were found that make this layout unique; try repairing by givens"
        raise VerdictError(cause, Verdict.MULTIPLE)
    return mender.best[0]
