"""Find fills whose sums make a unique puzzle. `generate`, `complete` and `repair` share this.

Any fill gives a puzzle, by its sums, but a random one has very many solutions. So the fill is
annealed: its digits change until propagation alone settles every cell, which shows that the puzzle
is unique. Propagation is held to the strength of the grade that is wanted, so the puzzle is no
harder than that. It is often easier, so the search then drifts: it makes random moves that keep the
puzzle unique, and grades the puzzles that weaker propagation cannot solve.

The searches here are given a *template*: a board whose sums say only which runs are to have clues.
"""

from __future__ import annotations

from collections.abc import Iterator
from random import Random

from kakuro_sat.core.board import Board, Fill, Layout
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.levels import Level
from kakuro_sat.core.results import Verdict
from kakuro_sat.kernel.anneal import Annealer
from kakuro_sat.kernel.candidates import FULL_STRENGTH, Candidates, is_solved_by
from kakuro_sat.logic.grade import HARDEST, Grade, grade_of
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

ANY_SCORE = (1, 6)

# These numbers are empirical. Any change to one makes a seed give another puzzle.
_TEMPERATURE = 0.5
_MOVES_A_CELL = 25  # in one round of annealing
_ROUNDS = 4
# Between rounds, a stalled fill is shaken by a short and hot spell.
_REHEAT_TEMPERATURE = 2.5
_MOVES_A_REHEAT_MOVE = 50
_DRIFT_MOVES = 1500
_MOST_GRADED = 12  # puzzles of one drift
_MOVES_BETWEEN_SAMPLES = 50  # of the grades that a drift passes, for the message if it fails
_CONFLICTS = 2000  # for the SAT solver, on one puzzle
_SLOW_TO_GRADE = 1000  # white cells
# What other work counts as, in moves of annealing.
_EFFORT_OF_A_DRIFT_MOVE = 3
_EFFORT_OF_A_VERDICT = 10
_EFFORT_OF_A_GRADE = 1000


def fully_clued(board: Board) -> Board:
    """The template in which every run is to have a clue."""
    return board._replace(sums=[1] * len(board.sums))


def check_layout(layout: Layout, digits: int) -> None:
    for run, length in enumerate(layout.lengths):
        if length > digits:
            cause = f"has {length} cells, but there are only {digits} different digits"
            raise InputError(f"this layout has no fill: {layout.name(run)} {cause}")
        if layout.clue_cell(run) is None:
            raise InputError(f"{layout.name(run)} has no black cell to hold its clue")


class PuzzleSearch:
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
        self._score = score or ANY_SCORE
        self._rng = rng
        self._context = context
        self._strength = min(HARDEST[grade], FULL_STRENGTH) if grade else FULL_STRENGTH
        self.effort = 0
        self.grades_met: set[Level] = set()
        self.scores_met: list[float] = []  # within the grade
        self.stuck: list[int] = []  # the cells that the last failure left open

    def find(self, template: Board, fill: Fill, kept: Board | None = None) -> Board | None:
        """A puzzle of the grade and score, reached from this fill, with what `kept` has typed."""
        annealer = self.anneal(template, fill, kept)
        if annealer is None:
            return None
        if self._grade is None:
            return annealer.board()
        least, most = self._score
        for board in self._drift(annealer, self._grade):
            graded = self._graded(board)
            if graded.finished and graded.grade == self._grade:
                self.scores_met.append(graded.score)
                if least <= graded.score <= most:
                    return board
        return None

    def anneal(self, template: Board, fill: Fill, kept: Board | None = None) -> Annealer | None:
        """From this fill to one that is unique and no harder than was asked."""
        annealer = Annealer(template, fill, self._rng, self._strength, kept)
        moves, deadline = _MOVES_A_CELL * len(template.layout.cells), self._context.deadline
        for round_number in range(_ROUNDS):
            if round_number > 0:
                annealer.settle(moves // _MOVES_A_REHEAT_MOVE, _REHEAT_TEMPERATURE, deadline)
            self.effort += moves
            if annealer.settle(moves, _TEMPERATURE, deadline):
                return annealer
        self.stuck = annealer.open_cells()
        # Propagation is stuck, but the puzzle may still be unique.
        may_be_hard = self._grade in (None, Level.HARD, Level.EXPERT)
        if may_be_hard and self._is_unique(annealer.board(), annealer):
            return annealer
        return None

    def _graded(self, board: Board) -> Grade:
        self.effort += _EFFORT_OF_A_GRADE
        found = grade_of(board, self._context.deadline)
        if found.finished:
            self.grades_met.add(found.grade)
        return found

    def _drift(self, annealer: Annealer, grade: Level) -> Iterator[Board]:
        """Wander on through unique puzzles, and yield those that may be of the grade."""
        easier_strengths = [rank for rank in HARDEST.values() if rank < HARDEST[grade]]
        start = annealer.board()
        board: Board | None = start  # None after a move that was not kept
        yielded = 0
        for made in range(_DRIFT_MOVES):
            if board is not None:
                is_too_easy = easier_strengths and is_solved_by(board, easier_strengths[-1])
                if not is_too_easy:
                    if yielded == _MOST_GRADED:
                        return
                    yielded += 1
                    yield board
                elif yielded == 0 and made % _MOVES_BETWEEN_SAMPLES == 0:
                    solving = (level for level in Level if is_solved_by(board, HARDEST[level]))
                    self.grades_met.add(next(solving))
            board = self._try_move(annealer, start.layout.cells)

    def _try_move(self, annealer: Annealer, cells: list[int]) -> Board | None:
        """The puzzle after a random move, if it is still unique. Otherwise the move is undone."""
        self.effort += _EFFORT_OF_A_DRIFT_MOVE
        self._context.deadline.check()
        annealer.keep()
        if not annealer.move_at_random(self._rng.choice(cells)):
            return None
        board = annealer.board()
        if is_solved_by(board, self._strength):
            return board
        may_be_kept = self._grade == Level.EXPERT and self._is_unique(board, annealer)
        if may_be_kept and self._is_worth_grading(board, annealer):
            return board
        annealer.take_back()
        return None

    def _is_worth_grading(self, board: Board, annealer: Annealer) -> bool:
        """Whether to grade it. A large puzzle takes seconds, so its open part must be expert."""
        if len(board.layout.cells) < _SLOW_TO_GRADE:
            return True
        found = grade_of(open_part(board, annealer.fill()), self._context.deadline)
        return found.finished and found.grade == Level.EXPERT

    def _is_unique(self, board: Board, annealer: Annealer) -> bool:
        self.effort += _EFFORT_OF_A_VERDICT
        found = decide(board, self._context, annealer.fill(), budget=_CONFLICTS)
        self._context.deadline.check()
        return found.verdict == Verdict.UNIQUE


def forced_ambiguity(typed: Board, template: Board, fill: Fill, context: Context) -> list[int]:
    """The cells, if any are found, of a second solution that every completion would have.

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
        return []

    def cannot_tell_apart(run: int) -> bool:
        """Whether the two solutions give the run the same sum in every completion."""
        cells = layout.runs[run]
        return forced.issuperset(cells) or {fill[c] for c in cells} == {second[c] for c in cells}

    differing = [cell for cell in layout.cells if second[cell] != fill[cell]]
    for cells in layout.groups(differing):
        if all(cannot_tell_apart(run) for run in layout.runs_through(cells)):
            return cells
    return []


def open_part(board: Board, fill: Fill) -> Board:
    """Only the runs in which propagation leaves a cell open, with their settled cells as givens."""
    layout = board.layout
    open_cells = set(Candidates(board).open_cells())
    sums = {
        tuple(cells): total
        for cells, total in zip(layout.runs, board.sums, strict=True)
        if not open_cells.isdisjoint(cells)
    }
    whites = {cell for cells in sums for cell in cells}
    part = Layout(layout.rows, layout.cols, [cell in whites for cell in range(layout.size)])
    # What remains of any other run has a blank clue.
    part_sums = [sums.get(tuple(cells), 0) for cells in part.runs]
    givens = {cell: fill[cell] for cell in sorted(whites - open_cells)}
    return Board(part, part_sums, givens, board.digits)
