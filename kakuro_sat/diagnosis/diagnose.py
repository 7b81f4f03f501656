"""Why a puzzle is not unique, and what would mend it."""

from __future__ import annotations

from contextlib import suppress
from random import Random
from typing import Unpack

from kakuro_sat.core.board import as_fill
from kakuro_sat.core.digits import DIGITS
from kakuro_sat.core.edits import clue_of
from kakuro_sat.core.errors import LimitError
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Result, Verdict
from kakuro_sat.diagnosis.ambiguity import Ambiguity
from kakuro_sat.diagnosis.conflict import Conflict
from kakuro_sat.diagnosis.findings import BlankClue, Diagnosis, Imbalance
from kakuro_sat.diagnosis.fixes import Fixes
from kakuro_sat.presolve import arithmetic
from kakuro_sat.solving.context import Context, Options, patient
from kakuro_sat.solving.verdict import result_of


def diagnose(
    puzzle: Puzzle, *, seed: int = 0, blanks: bool = True, **options: Unpack[Options]
) -> Diagnosis:
    """Find a conflict and its fixes, or the open cells. At the timeout it tells what it knows.

    `blanks=False` leaves out the sums that blank clues could take, which is slow if there are many.
    """
    with Context(**patient(options)) as context:
        result = result_of(puzzle, context)
        if result.verdict == Verdict.NONE:
            return _of_none(puzzle, result, context, Random(seed))
        if result.verdict == Verdict.MULTIPLE:
            return _of_multiple(puzzle, result, context, Random(seed), blanks)
    return Diagnosis(
        result.verdict, result.solution, result.reason, result.verdict == Verdict.UNIQUE
    )


def conflict_and_fixes(puzzle: Puzzle, context: Context, rng: Random) -> tuple[Conflict, Fixes]:
    conflict, fixes = Conflict(board_of(puzzle), context), Fixes(puzzle, context)
    searched = False
    with suppress(LimitError):
        context.clock.begin("looking for a conflict")
        conflict.localize(rng)
        fixes.try_singles(conflict.items)
        searched = bool(fixes.found)
        conflict.minimize({item for values in fixes.found.values() for item in values})
        if not fixes.found:
            fixes.try_exchanges(conflict.items)
        if not fixes.found:
            fixes.try_pairs(conflict.items, rng)
        searched = True
    fixes.complete &= searched
    return conflict, fixes


def _of_none(puzzle: Puzzle, result: Result, context: Context, rng: Random) -> Diagnosis:
    board = board_of(puzzle)
    conflict, fixes = conflict_and_fixes(puzzle, context, rng)
    clues = [clue_of(board, item) for item in conflict.items]
    return Diagnosis(
        Verdict.NONE,
        reason=result.reason,
        complete=fixes.complete,
        imbalances=tuple(
            Imbalance(region.first, region.across, region.down)
            for region in arithmetic.unbalanced(board)
        ),
        conflict=tuple(sorted(clues, key=lambda clue: (clue.cell, clue.kind))),
        minimal=conflict.minimal,
        fixes=tuple(fixes.ranked()),
    )


def _of_multiple(
    puzzle: Puzzle, result: Result, context: Context, rng: Random, try_blanks: bool
) -> Diagnosis:
    assert result.solution and result.second
    board = board_of(puzzle)
    ambiguity = Ambiguity(board, as_fill(result.solution), as_fill(result.second), context)
    explored = complete = False
    blanks: list[BlankClue] = []
    with suppress(LimitError):
        context.clock.begin("looking for open cells")
        ambiguity.explore(rng)
        explored = True
        for blank in ambiguity.blank_clues() if try_blanks else ():
            blanks.append(blank)
        complete = True
    digits = [(board.layout.place(c), DIGITS[ambiguity.seen[c]]) for c in ambiguity.open_cells()]
    return Diagnosis(
        Verdict.MULTIPLE,
        result.solution,
        complete=complete,
        open=FrozenMap(digits),
        areas=tuple(ambiguity.areas(explored)),
        blanks=tuple(blanks),
    )
