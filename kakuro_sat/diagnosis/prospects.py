"""Find out which sums for a blank clue can still lead to a unique puzzle.

A sum that leaves a solution may yet be a trap: it can shut two cells into a corner where they can
be swapped, whatever the other clues become. The only good evidence against that is a unique puzzle
that has the sum. So this completes the draft, many times, as `complete` would. Each puzzle that is
found vouches for one sum of every blank clue at once. The sums that a setter is likeliest to want
are then tried one by one, until the effort is spent.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from kakuro_sat.core.board import Board
from kakuro_sat.core.edits import changed, run_of
from kakuro_sat.core.errors import LimitError
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.findings import BlankClue
from kakuro_sat.diagnosis.theme import holding
from kakuro_sat.kernel.anneal import Annealer
from kakuro_sat.kernel.budgets import loop_budget
from kakuro_sat.kernel.search import random_fill
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

# Effort is counted in moves of annealing. The whole comes to a second or so.
_MOVES_A_CELL, _TEMPERATURE = 60, 0.5
_MOST_MOVES = 400_000
_FIRST_TRIES = 4  # on the draft as it is. If all of these fail, no sum is tried.
_TRIES_A_SUM = 2


def with_prospects(
    printed: Board,
    digits: Mapping[int, int],
    blanks: Sequence[BlankClue],
    context: Context,
    rng: Random,
) -> list[BlankClue]:
    """The blank clues, each with its `completable` sums. At the timeout, with those met so far.

    The `digits` must be in the solution, and the puzzle must be unique without printing them.
    """
    if not blanks or printed.sums.count(0) <= 1:
        return list(blanks)  # the sums that make the puzzle unique are known already
    board, completions = holding(printed, digits), _Completions(printed, context, rng)
    runs = [run_of(board.layout, blank.cell, blank.kind) for blank in blanks]
    wanted = [
        (run, total, blank.forces[total])
        for run, blank in zip(runs, blanks, strict=True)
        for total in blank.sums
    ]
    wanted.sort(key=lambda choice: -choice[2])
    with suppress(LimitError):
        context.deadline.begin("looking for unique completions")
        if any(completions.look(board) for _ in range(_FIRST_TRIES)):
            for _ in range(_TRIES_A_SUM):
                for run, total, _ in wanted:
                    if (run, total) not in completions.sums_met and completions.has_effort():
                        completions.look(changed(board, {run: total}))
    found = []
    for run, blank in zip(runs, blanks, strict=True):
        met = [s for s in blank.sums if s in blank.unique or (run, s) in completions.sums_met]
        found.append(replace(blank, completable=tuple(met)))
    return found


class _Completions:
    def __init__(self, board: Board, context: Context, rng: Random) -> None:
        self._context, self._rng = context, rng
        layout = board.layout
        can_have_clue = [layout.clue_cell(run) is not None for run in range(len(board.sums))]
        self._template = board._replace(sums=[1 if can else 0 for can in can_have_clue])
        self._moves = _MOVES_A_CELL * len(layout.cells)
        self._effort_left = loop_budget(_MOST_MOVES)
        self.sums_met: set[tuple[int, int]] = set()  # runs, each with a sum

    def has_effort(self) -> bool:
        return self._effort_left > 0

    def look(self, draft: Board) -> bool:
        """Make one try at a unique puzzle that keeps the draft, which must have a solution."""
        self._effort_left -= self._moves
        fill = random_fill(draft, self._rng, self._context.deadline)
        if fill is None:
            return False
        annealer = Annealer(self._template, fill, self._rng, kept=draft)
        if not annealer.settle(self._moves, _TEMPERATURE, self._context.deadline):
            return False
        made = annealer.board()
        if decide(made, self._context, annealer.fill()).verdict != Verdict.UNIQUE:
            return False
        self.sums_met.update(enumerate(made.sums))
        return True
