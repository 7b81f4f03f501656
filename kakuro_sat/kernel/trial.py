"""Suppose a digit and narrow: once, to rule digits out, or nested, as a backtracking search."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from kakuro_sat.core import digits
from kakuro_sat.kernel import ints, zeros
from kakuro_sat.kernel.flow import Flow
from kakuro_sat.kernel.narrowing import Narrowing
from kakuro_sat.system.clock import Clock

# UNDECIDED is its own outcome, so that spent effort cannot pass for "there is none".
UNDECIDED, FOUND, REFUTED = 0, 1, 2
_SIZE, _ONLY = digits.SIZE, digits.ONLY


class Trial:
    """It works on one area at a time. Effort is counted in revisions of a run."""

    def __init__(self, narrowed: Narrowing, clock: Clock) -> None:
        self.narrowed = narrowed
        self._clock = clock
        self._weight = zeros(narrowed.runs)  # how often each run has been the dead end
        self.fill = zeros(narrowed.layout.size)  # the digits to try first, and the solution found
        self._stop = self._check = 0
        self._with_flow = self._has_flow = False

    def focus(self, cells: Iterable[int]) -> None:
        self._cells = ints(cells)
        self._stack = zeros(3 * len(self._cells) + 3)

    def allow(self, effort: int, with_flow: bool = False) -> None:
        """Checking the flow at each step is slower, and wins where the totals matter."""
        self._with_flow = with_flow
        if with_flow and not self._has_flow:
            self._flow, self._has_flow = Flow(self.narrowed), True
        self._stop = self.narrowed.work + effort

    def prefer(self, wanted: Mapping[int, int]) -> None:
        for cell, digit in wanted.items():
            self.fill[cell] = digit

    def solution(self) -> dict[int, int]:
        found = {}
        for at in range(len(self._cells)):
            found[self._cells[at]] = self.fill[self._cells[at]]
        return found

    def _is_spent(self) -> bool:
        if self.narrowed.work >= self._check:
            self._check = self.narrowed.work + 5000
            self._clock.check()
        return self.narrowed.work >= self._stop

    def shave(self) -> bool:
        """Remove each digit whose supposition narrows to a dead end. False if none is left."""
        narrowed = self.narrowed
        at = untouched = 0
        while untouched < len(self._cells) and not self._is_spent():
            cell = self._cells[at]
            at, untouched = (at + 1) % len(self._cells), untouched + 1
            for digit in range(9):
                mask = narrowed.candidates[cell]
                if mask >> digit & 1 and _SIZE[mask] > 1:
                    mark = narrowed.top
                    alive = narrowed.restrict(cell, 1 << digit)
                    narrowed.undo(mark)
                    if not alive:
                        untouched = 0
                        if not narrowed.restrict(cell, ~(1 << digit)):
                            return False
        return True

    def find_rival(self) -> int:
        """Look for a solution other than `fill`, which must be one."""
        narrowed = self.narrowed
        start, outcome = narrowed.top, REFUTED
        while outcome == REFUTED:
            cell = self._choice()
            if cell < 0:
                break
            own, mark = 1 << self.fill[cell] - 1, narrowed.top
            if narrowed.restrict(cell, ~own):
                outcome = self.find()
            narrowed.undo(mark)
            if outcome == REFUTED and not narrowed.restrict(cell, own):
                raise AssertionError("the known solution was lost")
        narrowed.undo(start)
        return outcome

    def _choice(self) -> int:
        """The open cell with the fewest candidates for its runs' weights (dom/wdeg), or -1."""
        narrowed = self.narrowed
        best, best_size, best_weight = -1, 1, 0
        for at in range(len(self._cells)):
            cell = self._cells[at]
            size = _SIZE[narrowed.candidates[cell]]
            if size > 1:
                weight = 2 + self._weight[narrowed.across[cell]] + self._weight[narrowed.down[cell]]
                if size * best_weight < best_size * weight:
                    best, best_size, best_weight = cell, size, weight
        narrowed.work += len(self._cells) >> 6
        return best

    def find(self) -> int:
        """Look for a solution. The candidates are left as they were."""
        return self.enumerate(None, 1)

    def enumerate(self, found: list[dict[int, int]] | None, most: int) -> int:
        """Add solutions to `found` until there are `most`. REFUTED says that there are no more."""
        narrowed = self.narrowed
        start, depth, alive = narrowed.top, 0, True
        while not self._is_spent():
            if alive and self._with_flow:
                alive = self._flow.is_feasible(self._cells)
            if alive:
                cell = self._choice()
                if cell < 0:
                    for at in range(len(self._cells)):
                        self.fill[self._cells[at]] = _ONLY[narrowed.candidates[self._cells[at]]]
                    if found is not None:
                        found.append(self.solution())
                    if found is None or len(found) >= most:
                        narrowed.undo(start)
                        return FOUND
                    alive, narrowed.dead_run = False, 0
                    continue
                mask = narrowed.candidates[cell]
                bit = mask & (1 << self.fill[cell] >> 1) or mask & -mask
                self._stack[depth], self._stack[depth + 1] = cell, bit
                self._stack[depth + 2] = narrowed.top
                depth += 3
                alive = narrowed.restrict(cell, bit)
            elif depth:
                self._weight[narrowed.dead_run] += 1
                depth -= 3
                narrowed.undo(self._stack[depth + 2])
                alive = narrowed.restrict(self._stack[depth], ~self._stack[depth + 1])
            else:
                narrowed.undo(start)
                return REFUTED
        narrowed.undo(start)
        return UNDECIDED
