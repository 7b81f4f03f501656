"""Blank the clues that uniqueness does not need."""

from random import Random
from typing import Unpack

from kakuro_sat.core.board import as_fill
from kakuro_sat.core.edits import changed, changes_between
from kakuro_sat.core.puzzle import Puzzle, board_of, with_board
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.theme import typed_theme
from kakuro_sat.making.repair import Repair
from kakuro_sat.solving.context import Context, Options, with_default_timeout
from kakuro_sat.solving.verdict import decide, only_solution, prove_afresh

# A first pass puts off the hard questions, so that a timeout finds the easy ones answered.
# Each pass has a budget of SAT conflicts for one clue.
_BUDGETS = (2000, None)


def tighten(puzzle: Puzzle, *, seed: int = 0, **options: Unpack[Options]) -> Repair:
    """Blank clues, in seeded order, while the puzzle stays unique. It must be unique to begin
    with. If the result is `complete`, no other clue of it can be blanked, except those that
    are highlighted, which always stay."""
    board = board_of(puzzle)
    highlighted = typed_theme(puzzle).kept.sums
    untried = [run for run, total in enumerate(board.sums) if total and not highlighted[run]]
    Random(seed).shuffle(untried)
    with Context(**with_default_timeout(options)) as context:
        fill = as_fill(only_solution(puzzle, context))
        for budget in _BUDGETS:
            waiting, untried = untried, []
            for at, run in enumerate(waiting):
                if context.deadline.left() <= 0:
                    untried += waiting[at:]
                    break
                context.deadline.task = f"trying without {board.layout.name(run)}"
                verdict = decide(changed(board, {run: 0}), context, fill, budget=budget).verdict
                if verdict == Verdict.UNIQUE:
                    board = changed(board, {run: 0})
                elif verdict == Verdict.UNKNOWN:
                    untried.append(run)
    changes = changes_between(board_of(puzzle), board)
    tightened = with_board(puzzle, board)
    prove_afresh(tightened, with_default_timeout(options))
    return Repair(tightened, changes, complete=not untried)
