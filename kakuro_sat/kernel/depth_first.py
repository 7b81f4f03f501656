"""Depth-first search over the open cells of one area, with propagation at every step.

It picks an open cell, assumes one of its digits, and propagates. At a dead end it undoes the last
assumption and removes that digit instead. When a dead end has no assumption left to undo, every
possibility has been tried, and that is a refutation. It is the only way to REFUTED: a search that
runs out of effort ends in GAVE_UP.
"""

from __future__ import annotations

from collections.abc import Mapping

from kakuro_sat.core import digits
from kakuro_sat.kernel import Ints, tables, zeros
from kakuro_sat.kernel.flow import Flow
from kakuro_sat.kernel.propagation import Propagator
from kakuro_sat.system.deadline import Deadline

GAVE_UP, FOUND, REFUTED = 0, 1, 2

# The .pxd file gives these names C types.
_BIT, _SIZE, _ONLY, _LOWEST = digits.BIT, digits.SIZE, digits.ONLY, tables.LOWEST
_MAX_DIGIT = digits.MAX_DIGITS
_WORK_BETWEEN_CHECKS = 5000  # of the deadline: a few milliseconds when compiled
_CELLS_SCANNED_A_REVISION = 64  # looking over this many cells takes as long as one revision
_NO_CELL = -1


class DepthFirstSearch:
    """Its effort is counted in revisions of a run."""

    def __init__(self, propagator: Propagator, deadline: Deadline) -> None:
        self._propagator = propagator
        self._deadline = deadline
        self._dead_ends = zeros(self._propagator.runs)  # how many each run has caused
        # The digit to try first in each cell. A solution that is found is written here.
        self._digit = zeros(len(self._propagator.candidates))
        # The assumptions in force: each one's cell and digit, and the trail's length before it.
        self._assumed_cell = zeros(self._propagator.whites)
        self._assumed_digit = zeros(self._propagator.whites)
        self._trail_before = zeros(self._propagator.whites)
        self._stop = self._next_check = 0
        self._has_flow = self._uses_flow = False

    def prepare(self, cells: Ints, effort: int, with_flow: bool) -> None:
        """Work on these cells. The other cells of their runs must be settled."""
        self._cells = cells
        self._stop = self._propagator.work + effort
        self._uses_flow = with_flow
        if with_flow and not self._has_flow:
            self._flow, self._has_flow = Flow(self._propagator), True

    def prefer(self, wanted: Mapping[int, int]) -> None:
        for cell, digit in wanted.items():
            if not (0 <= cell < len(self._digit) and 1 <= digit <= _MAX_DIGIT):
                raise IndexError(f"cell {cell} cannot hold {digit}")
            self._digit[cell] = digit

    def solution(self) -> dict[int, int]:
        found = {}
        for at in range(len(self._cells)):
            found[self._cells[at]] = self._digit[self._cells[at]]
        return found

    def _is_spent(self) -> bool:
        if self._propagator.work >= self._next_check:
            self._next_check = self._propagator.work + _WORK_BETWEEN_CHECKS
            self._deadline.check()
        return self._propagator.work >= self._stop

    def shave(self) -> bool:
        """Remove each digit whose assumption propagates to a dead end, until none does.

        This is singleton arc consistency. False says that it left some cell with no digit.
        """
        propagator = self._propagator
        at = cells_unchanged = 0
        while cells_unchanged < len(self._cells) and not self._is_spent():
            cell = self._cells[at]
            at = (at + 1) % len(self._cells)
            cells_unchanged += 1
            for digit in range(1, _MAX_DIGIT + 1):
                mask = propagator.candidates[cell]
                if mask & _BIT[digit] and _SIZE[mask] > 1:
                    before = propagator.trail_length
                    is_possible = propagator.restrict(cell, _BIT[digit])
                    propagator.undo(before)
                    if not is_possible:
                        cells_unchanged = 0
                        if not propagator.restrict(cell, ~_BIT[digit]):
                            return False
        return True

    def find_second(self) -> int:
        """Look for a solution other than the preferred digits, which must be one.

        A second solution differs from the first in some cell. So take one open cell, and search
        with its digit removed. If that is refuted, all solutions agree there: fix the digit, and
        take the next cell. Only when no cell is left open is there no second solution.
        """
        propagator = self._propagator
        start, outcome = propagator.trail_length, REFUTED
        while outcome == REFUTED:
            cell = self._next_cell()
            if cell == _NO_CELL:
                break
            own, before = _BIT[self._digit[cell]], propagator.trail_length
            if propagator.restrict(cell, ~own):
                outcome = self.find()
            propagator.undo(before)
            if outcome == REFUTED and not propagator.restrict(cell, own):
                raise AssertionError("the known solution was lost")
        propagator.undo(start)
        return outcome

    def _next_cell(self) -> int:
        """The open cell with the fewest candidates for each dead end that its runs have caused.

        This is the heuristic known as dom/wdeg. It leads the search to where the puzzle is hard.
        """
        propagator = self._propagator
        best, best_size, best_weight = _NO_CELL, 1, 0
        for at in range(len(self._cells)):
            cell = self._cells[at]
            size = _SIZE[propagator.candidates[cell]]
            if size > 1:
                across, down = propagator.across[cell], propagator.down[cell]
                weight = (1 + self._dead_ends[across]) + (1 + self._dead_ends[down])
                if size * best_weight < best_size * weight:
                    best, best_size, best_weight = cell, size, weight
        propagator.work += len(self._cells) // _CELLS_SCANNED_A_REVISION
        return best

    def find(self) -> int:
        """Look for one solution."""
        return self.enumerate(None, 1)

    def enumerate(self, found: list[dict[int, int]] | None, most: int) -> int:
        """Add solutions to `found` until it has `most`. REFUTED says that there are no more.

        The candidates are left as they were.
        """
        propagator = self._propagator
        start, depth, is_alive = propagator.trail_length, 0, True
        outcome = GAVE_UP
        while not self._is_spent():
            if is_alive and self._uses_flow:
                is_alive = self._flow.is_feasible(self._cells)
            if not is_alive and depth == 0:
                outcome = REFUTED
                break
            if not is_alive:
                self._dead_ends[propagator.dead_run] += 1
                depth -= 1
                is_alive = self._take_back(depth)
                continue
            cell = self._next_cell()
            if cell != _NO_CELL:
                is_alive = self._assume(cell, depth)
                depth += 1
                continue
            for at in range(len(self._cells)):
                self._digit[self._cells[at]] = _ONLY[propagator.candidates[self._cells[at]]]
            if found is not None:
                found.append(self.solution())
            if found is None or len(found) >= most:
                outcome = FOUND
                break
            # Go on to the next solution as if from a dead end. Any run can take the blame.
            is_alive, propagator.dead_run = False, 0
        propagator.undo(start)
        return outcome

    def _assume(self, cell: int, depth: int) -> bool:
        """Try the cell's preferred digit if it still has that, and otherwise its lowest."""
        mask, digit = self._propagator.candidates[cell], self._digit[cell]
        if not mask & _BIT[digit]:
            digit = _LOWEST[mask]
        self._assumed_cell[depth], self._assumed_digit[depth] = cell, digit
        self._trail_before[depth] = self._propagator.trail_length
        return self._propagator.restrict(cell, _BIT[digit])

    def _take_back(self, depth: int) -> bool:
        """Undo an assumption that has failed, and remove its digit."""
        self._propagator.undo(self._trail_before[depth])
        failed = _BIT[self._assumed_digit[depth]]
        return self._propagator.restrict(self._assumed_cell[depth], ~failed)
