"""Make every deduction on offer at once, wave after wave, and remember what each one removed.

The first wave is all that the techniques see in the marks as they stand. Each later wave is what
they see in the runs that the wave before it changed. Afterwards the record is read backwards. If
move 7 took the 3 from r2c2, and relied on r2c3 having lost its 1, which move 2 removed, then moves
2 and 7 lie behind that 3, and the other moves can be forgotten. routes.py builds on this.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from kakuro_sat.core.digits import SIZE
from kakuro_sat.logic.marks import Deduction, Marks
from kakuro_sat.logic.techniques import TECHNIQUES, Technique, in_run
from kakuro_sat.system.deadline import Deadline

# A whole-grid technique yields its shortest findings first, so a wave loses little by this cap.
_MOST_ON_GRID = 40


class Move(NamedTuple):
    """A deduction, with the cells that it is made for. No cells means all that it can narrow."""

    technique: Technique
    deduction: Deduction
    cells: tuple[int, ...]


Route = list[Move]


def suits(technique: Technique, marks: Marks, run: int) -> bool:
    """Whether a person would use this run technique here."""
    is_short_sum = len(marks.open[run]) <= 2 and marks.board.sums[run] > 0
    return technique.for_short_sums or not is_short_sum


def offers(
    marks: Marks, runs: Iterable[int], techniques: Sequence[Technique], deadline: Deadline
) -> Iterator[Move]:
    """What the run and cell techniques find in these runs. The marks are not changed."""
    seen: set[int] = set()
    for run in runs:
        deadline.check()
        rest = marks.rest(run)
        unseen = [cell for cell in marks.open[run] if cell not in seen]
        seen.update(unseen)
        for technique in techniques:
            if technique.at_cell:
                for cell in unseen:
                    if deduction := technique.at_cell(marks, cell):
                        yield Move(technique, deduction, ())
            elif technique.in_run and suits(technique, marks, run):
                deduction = in_run(technique.in_run, marks, run, rest)
                if deduction:
                    yield Move(technique, deduction, ())


class Trail:
    """Waves of deductions, which stay on the marks until `undo`.

    While `whole_grid` is set, the whole-grid techniques come in wherever the others run dry.
    """

    def __init__(self, marks: Marks, deadline: Deadline, whole_grid: bool) -> None:
        self._marks = marks
        self._deadline = deadline
        self._moves: list[Move] = []
        # For each cell: the number of each move that narrowed it, and the digits that it removed.
        self._removals: dict[int, list[tuple[int, int]]] = {}
        # The candidates that each changed cell had at the start.
        self._before: dict[int, int] = {}
        self.whole_grid = whole_grid

    def waves(
        self, runs: Sequence[int], techniques: Sequence[Technique], opening: Sequence[Technique]
    ) -> Iterator[list[int]]:
        """Yield the cells that each wave changes. `opening` adds whole-grid moves to the first."""
        marks, within = self._marks, set(runs)
        moves = [*offers(marks, runs, techniques, self._deadline), *self._on_grid(opening)]
        # What a cell technique allows depends on the written digits alone, which no wave changes.
        repeated = [technique for technique in techniques if not technique.at_cell]
        while True:
            if not moves and self.whole_grid:
                moves = self._on_grid(TECHNIQUES)
            if not moves:
                return
            self._deadline.check()
            changed = self._make(moves)
            yield changed
            touched = dict.fromkeys(run for cell in changed for run in marks.runs_of(cell))
            due = [run for run in touched if run in within]
            moves = list(offers(marks, due, repeated, self._deadline))

    def _on_grid(self, techniques: Sequence[Technique]) -> list[Move]:
        """The moves of the first whole-grid technique that finds any."""
        for technique in techniques:
            if technique.on_grid:
                found = islice(technique.on_grid(self._marks, self._deadline), _MOST_ON_GRID)
                if moves := [Move(technique, deduction, ()) for deduction in found]:
                    return moves
        return []

    def _make(self, moves: Sequence[Move]) -> list[int]:
        """Make one wave. The marks change last, so each move gets credit for all that it shows."""
        candidates = self._marks.candidates
        after: dict[int, int] = {}
        for move in moves:
            self._deadline.check()
            for cell, keep in move.deduction.keep.items():
                if gone := candidates[cell] & ~keep:
                    self._removals.setdefault(cell, []).append((len(self._moves), gone))
                    after[cell] = after.get(cell, candidates[cell]) & keep
            self._moves.append(move)
        for cell, mask in after.items():
            self._before.setdefault(cell, candidates[cell])
            candidates[cell] = mask
        return list(after)

    def removed_from(self, cell: int) -> int:
        """The digits that the waves have taken from a cell that they changed."""
        return self._before[cell] & ~self._marks.candidates[cell]

    def undo(self) -> None:
        for cell, mask in self._before.items():
            self._marks.candidates[cell] = mask

    def behind(self, goals: Mapping[int, int]) -> Route:
        """Enough moves to remove these digits from these cells, by a greedy set cover."""
        used: dict[int, set[int]] = {}  # for each chosen move's number, the cells it is made for

        def merit(removal: tuple[int, int]) -> tuple[bool, float]:
            """A move already chosen is best, and then the one that removes most for its cost."""
            number, gone = removal
            technique, deduction, _ = self._moves[number]
            return number in used, SIZE[gone] / (technique.cost.fixed + len(deduction.needs))

        # This list grows as it is read: what a chosen move relies on is wanted too.
        wanted = list(goals.items())
        for cell, digits in wanted:
            digits &= self._before.get(cell, 0)  # a digit that was gone at the start needs no move
            while digits:
                options = [
                    (number, gone & digits)
                    for number, gone in self._removals[cell]
                    if gone & digits
                ]
                number, gone = max(options, key=merit)
                if number not in used:
                    wanted += self._moves[number].deduction.needs.items()
                used.setdefault(number, set()).add(cell)
                digits &= ~gone
        return [
            self._moves[number]._replace(cells=tuple(sorted(used[number])))
            for number in sorted(used)
        ]
