"""The sums that each blank clue could take, and how much each of them would settle."""

from collections.abc import Iterator, Mapping, Sequence

from kakuro_sat.core.areas import Digits
from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.digits import BIT, SIZE
from kakuro_sat.core.edits import changed, clue_of
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.outcomes import Found, GaveUp, Refuted
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.findings import BlankClue
from kakuro_sat.diagnosis.theme import holding, solution_with
from kakuro_sat.kernel.candidates import Candidates
from kakuro_sat.kernel.search import Search
from kakuro_sat.presolve.blanks import possible_sums
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

# Depth-first search gets this many revisions for one question, and more for each open cell.
_REVISIONS, _REVISIONS_A_CELL = 500, 20
# A cell can be settled without propagation showing it, and it takes a search to find out. With more
# open cells than this, only those that a sum has cut down to a few candidates get one.
_FEW_OPEN_CELLS, _FEW_CANDIDATES = 30, 3


def blank_clues(
    printed: Board,
    wanted: Mapping[int, int],
    seen: Sequence[int],
    context: Context,
    only: int | None = None,
) -> Iterator[BlankClue]:
    """Each blank clue, or `only` that run's, with the sums that leave a solution with the `wanted`
    digits. `seen` has, for each cell, every digit that it has in some solution."""
    board, layout = holding(printed, wanted), printed.layout
    blanks = [
        run
        for run, total in enumerate(board.sums)
        if not total and layout.clue_cell(run) is not None and only in (None, run)
    ]
    solution = solution_with(printed, wanted, context) if blanks else None
    if not solution:
        return
    trials = _SumTrials(board, solution, seen, context)
    for run in blanks:
        context.deadline.begin(f"trying sums for {layout.name(run)}")
        forces, unique = {}, []
        for total in possible_sums(trials.candidates, run):
            verdict, settled = trials.with_sum(run, total)
            if verdict == Verdict.UNIQUE and board.givens != printed.givens:
                verdict = decide(changed(printed, {run: total}), context).verdict
            context.deadline.check()
            if verdict in (Verdict.UNIQUE, Verdict.MULTIPLE):
                forces[total] = settled
            if verdict == Verdict.UNIQUE:
                unique.append(total)
        clue = clue_of(board, run)
        sums, settles = tuple(forces), FrozenMap(forces.items())
        yield BlankClue(clue.cell, clue.kind, sums, tuple(unique), settles, tuple(unique))


class _SumTrials:
    def __init__(self, board: Board, solution: Fill, seen: Sequence[int], context: Context) -> None:
        self._board, self._context = board, context
        self.candidates = Candidates(board)
        for cell in board.layout.cells:
            self.candidates.restrict(cell, seen[cell])
        self._search = Search(self.candidates, context.deadline)
        self._open = self.candidates.open_cells()
        self._effort = _REVISIONS + _REVISIONS_A_CELL * len(self._open)
        # What is settled already must not be put down to a sum.
        first = {cell: solution[cell] for cell in self._open}
        self._search.prefer(first)
        self._settle_by_search(first, self._suspects({}))
        self._open = self.candidates.open_cells()
        self._masks = dict(zip(self._open, self.candidates.of_each(self._open), strict=True))

    def with_sum(self, run: int, total: int) -> tuple[Verdict, int]:
        """The verdict if a blank clue had this sum, and how many digits that is known to settle."""
        with self.candidates.assuming(sums={run: total}) as assumption:
            if not assumption.holds:
                return Verdict.NONE, 0
            verdict, first, second = self._two_solutions(run, total)
            if verdict != Verdict.MULTIPLE:
                return verdict, len(self._open)
            agreed = [cell for cell in self._suspects(self._masks) if first[cell] == second[cell]]
            self._settle_by_search(first, agreed)
            return verdict, len(assumption.settled_cells())

    def _two_solutions(self, run: int, total: int) -> tuple[Verdict, Digits, Digits]:
        """By depth-first search or, if that gives up, by the whole pipeline."""
        first: Found | Refuted | GaveUp = GaveUp()
        if self._context.shortcuts:
            first = self._search.find(self._open, self._effort)
        if isinstance(first, Refuted):
            return Verdict.NONE, {}, {}
        if isinstance(first, Found):
            second = self._search.find_second(first.digits, self._effort)
            if isinstance(second, Found):
                return Verdict.MULTIPLE, first.digits, second.digits
            if isinstance(second, Refuted):
                return Verdict.UNIQUE, first.digits, {}
        found = decide(changed(self._board, {run: total}), self._context)
        return (
            found.verdict,
            dict(enumerate(found.first or ())),
            dict(enumerate(found.second or ())),
        )

    def _suspects(self, before: Digits) -> list[int]:
        """The open cells that may be settled after all, given the candidates that they had."""
        masks = zip(self._open, self.candidates.of_each(self._open), strict=True)
        still_open = {cell: mask for cell, mask in masks if SIZE[mask] > 1}
        if len(self._open) <= _FEW_OPEN_CELLS:
            return list(still_open)
        return [
            cell
            for cell, mask in still_open.items()
            if SIZE[mask] <= _FEW_CANDIDATES and mask != before.get(cell)
        ]

    def _settle_by_search(self, solution: Digits, suspects: list[int]) -> None:
        """Settle each suspect for which a solution with another digit is refuted."""
        known_to_vary: set[int] = set()
        for cell in suspects:
            if cell in known_to_vary or SIZE[self.candidates.of(cell)] == 1:
                continue
            outcome: Found | Refuted | GaveUp = Refuted()
            with self.candidates.assuming(without={cell: solution[cell]}) as assumption:
                if assumption.holds:
                    outcome = self._search.find(self._open, self._effort)
            if isinstance(outcome, Refuted):
                self.candidates.restrict(cell, BIT[solution[cell]])
            elif isinstance(outcome, Found):
                known_to_vary.update(c for c in self._open if outcome.digits[c] != solution[c])
