"""Find fills whose sums make a unique puzzle. `generate`, `complete` and `repair` share this."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from kakuro_sat.core.board import Board, Fill, Layout
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.levels import Level
from kakuro_sat.core.results import Verdict
from kakuro_sat.kernel.anneal import Annealer
from kakuro_sat.kernel.candidates import FULL_STRENGTH, is_solved_by
from kakuro_sat.logic.grade import HARDEST, Grade, grade_of
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

_TEMPERATURE = 0.5
_MOVES_A_CELL = 25  # before a stalled fill is reheated
_REHEATS = 4
_DRIFT, _MOST_GRADED = 1500, 12
_EFFORT_OF_A_GRADE = 1000
_CONFLICTS = 2000


def check_layout(layout: Layout, digits: int) -> None:
    for run, length in enumerate(layout.lengths):
        if length > digits:
            cause = f"has {length} cells, but there are only {digits} different digits"
            raise InputError(f"this layout has no fill: {layout.name(run)} {cause}")
        if layout.clue_cell(run) is None:
            raise InputError(f"{layout.name(run)} has no black cell to hold its clue")


class Filler:
    """Looks for fills whose sums make a unique puzzle, of a grade if one is wanted.

    `effort` counts moves, so that a seed gives the same outcome on any machine.
    """

    def __init__(
        self,
        grade: Level | None,
        rng: Random,
        context: Context,
        score: tuple[float, float] | None = None,
    ) -> None:
        self._grade = grade
        self._score = score or (1, 6)
        self._rng = rng
        self._context = context
        self._strength = min(HARDEST[grade], FULL_STRENGTH) if grade else FULL_STRENGTH
        self.effort = 0
        self.grades_met: set[Level] = set()
        self.scores_met: list[float] = []  # within the grade
        self.stuck: list[int] = []  # the cells that the last failure left open

    def anneal(self, board: Board, fill: Fill, kept: Board | None = None) -> Annealer | None:
        """From this fill to one that is unique and no harder than was asked."""
        annealer = Annealer(board, fill, self._rng, self._strength, kept)
        moves, clock = _MOVES_A_CELL * len(board.layout.cells), self._context.clock
        for heat in range(_REHEATS):
            if heat:
                annealer.settle(moves // 50, 5 * _TEMPERATURE, clock)
            self.effort += moves
            if annealer.settle(moves, _TEMPERATURE, clock):
                return annealer
        self.stuck = annealer.open_cells()
        # Narrowing is stuck, but the puzzle may still be unique.
        hard_enough = self._grade in (None, Level.HARD, Level.EXPERT)
        return annealer if hard_enough and self._is_unique(annealer.board(), annealer) else None

    def on(self, board: Board, fill: Fill, kept: Board | None = None) -> Board | None:
        annealer = self.anneal(board, fill, kept)
        if not annealer or not self._grade:
            return annealer.board() if annealer else None
        for found in self.drift(annealer):
            if (graded := self.graded(found)).finished and graded.grade == self._grade:
                self.scores_met.append(graded.score)
                if self._score[0] <= graded.score <= self._score[1]:
                    return found
        return None

    def graded(self, board: Board) -> Grade:
        self.effort += _EFFORT_OF_A_GRADE
        found = grade_of(board, self._context.clock)
        if found.finished:
            self.grades_met.add(found.grade)
        return found

    def drift(self, annealer: Annealer) -> Iterator[Board]:
        """Wander on through unique puzzles, and yield those that may be of the grade."""
        assert self._grade
        board = annealer.board()
        easier = [rank for rank in HARDEST.values() if rank < HARDEST[self._grade]]
        cells = board.layout.cells
        moved, graded = True, 0
        for made in range(_DRIFT):
            if moved:
                if easier and is_solved_by(board, easier[-1]):
                    if not graded and not made % 50:
                        self.grades_met.add(_level_of_settled(board))
                elif (graded := graded + 1) <= _MOST_GRADED:
                    yield board
                else:
                    return
            self.effort += 3
            self._context.clock.check()
            annealer.keep()
            if moved := annealer.move_at_random(self._rng.choice(cells)):
                after = annealer.board()
                moved = is_solved_by(after, self._strength) or (
                    self._grade == Level.EXPERT and self._is_unique(after, annealer)
                )
                if moved:
                    board = after
                else:
                    annealer.take_back()

    def _is_unique(self, board: Board, annealer: Annealer) -> bool:
        self.effort += 10
        found = decide(board, self._context, annealer.fill(), budget=_CONFLICTS)
        self._context.clock.check()
        return found.verdict == Verdict.UNIQUE


def _level_of_settled(board: Board) -> Level:
    return next(level for level in Level if is_solved_by(board, HARDEST[level]))
