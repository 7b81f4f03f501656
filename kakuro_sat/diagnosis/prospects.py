"""Find out which sums for a blank clue can still lead to a unique puzzle.

A sum that leaves a solution may yet be a trap: it can shut two cells into a corner where they can
be swapped, whatever the other clues become. The only good evidence against that is a unique puzzle
that has the sum. So this completes the draft, many times, as `complete` would. Each puzzle that is
found vouches for one sum of every blank clue at once. The sums that a setter is likeliest to want
are then tried one by one, until the effort is spent.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random

from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.edits import changed
from kakuro_sat.core.errors import LimitError
from kakuro_sat.core.puzzle import Puzzle, grid_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.rules import is_solution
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


class Completions:
    """The unique puzzles that are known to keep a draft's sums and givens.

    The `digits` are in each one's solution too, and it is unique without printing them.
    `solutions` has, for a run and a sum, the solution of a puzzle that gives the run that sum.
    """

    def __init__(
        self, printed: Board, digits: Mapping[int, int], context: Context, rng: Random
    ) -> None:
        self._draft, self._context, self._rng = holding(printed, digits), context, rng
        layout = printed.layout
        can_have_clue = [layout.clue_cell(run) is not None for run in range(len(printed.sums))]
        self._template = printed._replace(sums=[1 if can else 0 for can in can_have_clue])
        self._effort_left = loop_budget(_MOST_MOVES)
        self.solutions: dict[tuple[int, int], Fill] = {}

    def add(self, fill: Fill) -> bool:
        """Take in any fill that solves the draft, if its sums make a unique puzzle."""
        draft = Puzzle(grid_of(self._draft), self._draft.digits)
        if not is_solution(draft, self._draft.layout.as_rows(fill)):
            return False
        made = self._template.with_sums_of(fill)
        if decide(made, self._context, fill).verdict != Verdict.UNIQUE:
            return False
        for run, total in enumerate(made.sums):
            self.solutions.setdefault((run, total), fill)
        return True

    def marked(self, blanks: Sequence[BlankClue]) -> list[BlankClue]:
        """The blank clues with their `completable` sums. At the timeout, with those met so far."""
        if not blanks or self._draft.sums.count(0) <= 1:
            return list(blanks)  # the sums that make the puzzle unique are known already
        runs = [self._draft.layout.run_of(blank.cell, blank.kind) for blank in blanks]
        wanted = [
            (run, total, blank.forces[total])
            for run, blank in zip(runs, blanks, strict=True)
            for total in blank.sums
        ]
        wanted.sort(key=lambda choice: -choice[2])
        with suppress(LimitError):
            self._context.deadline.begin("looking for unique completions")
            if self.solutions or any(self._look(self._draft) for _ in range(_FIRST_TRIES)):
                for _ in range(_TRIES_A_SUM):
                    for run, total, _ in wanted:
                        if (run, total) not in self.solutions and self._effort_left > 0:
                            self._look(changed(self._draft, {run: total}))
        found = []
        for run, blank in zip(runs, blanks, strict=True):
            met = [s for s in blank.sums if s in blank.unique or (run, s) in self.solutions]
            found.append(replace(blank, completable=tuple(met)))
        return found

    def _look(self, draft: Board) -> bool:
        """Make one try at a unique puzzle that keeps the draft, which must have a solution."""
        moves = _MOVES_A_CELL * len(draft.layout.cells)
        self._effort_left -= moves
        fill = random_fill(draft, self._rng, self._context.deadline)
        if fill is None:
            return False
        annealer = Annealer(self._template, fill, self._rng, kept=draft)
        is_settled = annealer.settle(moves, _TEMPERATURE, self._context.deadline)
        return is_settled and self.add(annealer.fill())
