"""Local search for a solution of a loose area, where a SAT solver is at its worst.

The walk keeps a digit in every cell and no repeats, and only sums are wrong. It mends them along
augmenting paths: raise a cell, lower another in the run that crosses it, and so on, until the
surplus reaches a run that is short. It can find solutions, and can never show that there are none.
"""

from __future__ import annotations

from random import Random

from kakuro_sat.core import digits
from kakuro_sat.kernel import Ints, zeros
from kakuro_sat.kernel.moves import Filling
from kakuro_sat.kernel.narrowing import Narrowing
from kakuro_sat.system.clock import Clock

_SIZE = digits.SIZE
_BIT = [0] * 9 + digits.BIT + [0] * 9  # at digit + 9, so that one out of range has no bit
# A burst has this many nudges, and more each time that it comes back to the same run.
_NUDGES, _MORE_NUDGES, _MOST_RETURNS = 20, 20, 8
_UPHILL = 2
_FARTHEST = 25  # runs that the search for one path may visit
_ODD = 0.2  # the share of nudges that change a sum by the wrong amount
# Once the error is this small, this share of bursts is aimed.
_ENDGAME, _AIMED = 50, 0.75


class Walk(Filling):
    def __init__(self, bounds: Narrowing, rng: Random) -> None:
        Filling.__init__(self, bounds, rng)
        runs = bounds.runs
        self._tries, self._seen = zeros(runs), zeros(runs)
        self._distance, self._order = zeros(runs), zeros(runs)
        # The steps of paths. Each is a cell and the step before, and has a change of that cell.
        self._cell, self._before = zeros(9 * runs + 9), zeros(9 * runs + 9)
        self._change, self._into = zeros(9 * runs + 9), zeros(9 * runs + 9)
        self._visit = self._horizon = self.work = 0
        self._aiming = self._mends = False

    def find(self, effort: int, clock: Clock) -> bool:
        """Go on for `effort` steps a cell. False says only that no solution was met."""
        if not self.fill_in(True):
            return False
        stop = self.work + effort * len(self.cells)
        check = self.work
        while self.error and self.work < stop:
            if self.work >= check:
                check = self.work + 20_000
                clock.check(f"the sums are {self.error} out")
            self._burst(self.wrong_run())
        return not self.error

    def _burst(self, run: int) -> None:
        """Nudge boldly around one wrong run, and keep only what leaves the error no greater.

        Nudging with no way back breeds wrong sums as fast as it mends them in a large area.
        """
        before = self.error
        self._tries[run] += 1
        # A run that will not mend may take a turn for the worse, which leaves a local minimum.
        leeway = 0 if self._tries[run] & 1 else _UPHILL
        self._aiming = before <= _ENDGAME and self.chance() < _AIMED
        if self._aiming:
            self._measure_distances(run)
        self.first = self.suspects - 1  # the burst sees only this run, and those that it disturbs
        for _ in range(_NUDGES + _MORE_NUDGES * min(self._tries[run], _MOST_RETURNS)):
            run = self.wrong_run()
            if run < 0:
                break
            self._nudge(run)
            if self.error <= before + leeway:
                self.keep()
                if self.error < before:
                    break
        self.roll_back(0)
        self._aiming, self.first = False, 0

    def _charge(self, run: int) -> int:
        return self.surplus(run) if run < self.across_runs else -self.surplus(run)

    def _measure_distances(self, run: int) -> None:
        """How far each run is from one whose error could cancel this one's.

        The last few errors of a large area would take long to meet by chance.
        """
        starts, members, seen, order = self.starts, self.members, self._seen, self._order
        self._visit += 1
        self._horizon -= 1024  # so that runs out of reach now count as far away
        visit, done, count, mine = self._visit, 0, 0, self._charge(run)
        for at in range(self.suspects + self.blanks):
            near = self._suspects[at] if at < self.suspects else self._blanks[at - self.suspects]
            if seen[near] != visit and (not self.target[near] or self._charge(near) * mine < 0):
                seen[near], self._distance[near], order[count] = visit, self._horizon, near
                count += 1
        while done < count:
            near = order[done]
            done += 1
            farther = self._distance[near] + 1
            if seen[run] == visit and farther > self._distance[run] + 1:
                break
            crossing = self.down if near < self.across_runs else self.across
            for at in range(starts[near], starts[near + 1]):
                far = crossing[members[at]]
                if seen[far] != visit and _SIZE[self.candidates[members[at]]] > 1:
                    seen[far], self._distance[far], order[count] = visit, farther, far
                    count += 1
        self.work += count >> 2

    def _nudge(self, run: int) -> None:
        """Mend the run if a path does, or else move its error somewhere else."""
        error = self.surplus(run)
        size = min(abs(error), 8)
        if self.chance() < _ODD:
            # A change of the wrong size often gets through where the right one is barred.
            size = (1 + self.below(4)) * (1 if self.chance() < 0.7 else -1)
        elif self.chance() < 0.5:
            size = 1 + self.below(size)
        end = self._path(run, -size if error > 0 else size)
        if end >= 0:
            self._follow(end)
            return
        cell = self.members[self.starts[run] + self.below(self.starts[run + 1] - self.starts[run])]
        if _SIZE[self.candidates[cell]] > 1 and self.chance() < 0.5:
            run = self.crossing(cell, run)
            cell = self.members[
                self.starts[run] + self.below(self.starts[run + 1] - self.starts[run])
            ]
        self.exchange(cell, self.any_of(self.candidates[cell]), 0)

    def move_to(self, cell: int, digit: int, nudges: int) -> bool:
        """From a solution to another with this digit in this cell, if a few paths or that many
        nudges lead there. The changes are in the log, or on failure are rolled back."""
        mark = self.logged
        if not self.exchange(cell, digit, 0):
            return False
        kept, self.candidates[cell] = self.candidates[cell], 1 << digit - 1
        while self.error:
            run = self.wrong_run()
            end = self._path(run, -self.surplus(run)) if abs(self.surplus(run)) < 9 else -1
            if end < 0 or not self._mends:
                break
            self._follow(end)
        for _ in range(nudges):
            if not self.error:
                break
            self._nudge(self.wrong_run())
        self.candidates[cell] = kept
        if self.error:
            self.roll_back(mark)
            return False
        return True

    def find_rival(self, nudges: int, clock: Clock) -> bool:
        """From a solution to any other. False says only that none was met."""
        for size in range(9, 1, -1):
            for at in range(len(self.cells)):
                cell = self.cells[at]
                if _SIZE[self.candidates[cell]] == size:
                    clock.check()
                    for digit in range(1, 10):
                        if self.move_to(cell, digit, nudges):
                            self.keep()
                            return True
        return False

    def wander(self, seen: Ints, nudges: int, clock: Clock) -> tuple[int, int]:
        """From solution to solution, try for each candidate that is not in `seen`, and add the
        digits that are met. Returns how many were tried for, and how many of those were met."""
        tried = met = 0
        for at in range(len(self.cells)):
            cell = self.cells[at]
            if self.candidates[cell] & ~seen[cell]:
                clock.check()
            for digit in range(1, 10):
                if (self.candidates[cell] & ~seen[cell]) << 1 >> digit & 1:
                    tried += 1
                    if self.move_to(cell, digit, nudges):
                        met += 1
                        for entry in range(self.logged):
                            moved = self.log[entry] >> 4
                            seen[moved] |= 1 << self.digit[moved] - 1
                        self.keep()
        return tried, met

    def _path(self, start: int, change: int) -> int:
        """The last step of a path that changes a run's sum, or -1. This is a breadth-first search,
        and `_mends` says whether the path also mends the run at its far end."""
        starts, members, digit, used = self.starts, self.members, self.digit, self.used
        cells, changes, intos, befores = self._cell, self._change, self._into, self._before
        candidates, seen = self.candidates, self._seen
        self._visit += 1
        self._mends = False
        visit, run, cell, step, steps = self._visit, start, -1, -1, 0
        ends, chosen, nearest = 0, -1, 0
        free = ~used[run]
        while ends <= _FARTHEST:
            # Another cell of this run must change by `change`, to a free digit.
            seen[run] = visit
            crossing = self.down if run < self.across_runs else self.across
            shift = change + 9
            for at in range(starts[run], starts[run + 1] if free else 0):
                other = members[at]
                if _BIT[digit[other] + shift] & candidates[other] & free:
                    if seen[crossing[other]] != visit:
                        cells[steps], changes[steps] = other, change
                        intos[steps], befores[steps] = crossing[other], step
                        steps += 1
            if step < 0 and steps > 1:
                turn = self.below(steps)
                cells[0], cells[turn] = cells[turn], cells[0]
                intos[0], intos[turn] = intos[turn], intos[0]
            step += 1
            while step < steps and seen[intos[step]] == visit:
                step += 1
            if step == steps:
                break
            cell, change, run = cells[step], -changes[step], intos[step]
            old, new = _BIT[digit[cell] + 9], _BIT[digit[cell] - change + 9]
            if used[run] & new:
                free = 0  # the digit is taken, so only its holder can change, to the old one
                other = self.holders[10 * run + digit[cell] - change]
                if candidates[other] & old:
                    cells[steps], changes[steps], befores[steps] = other, change, step
                    intos[steps] = self.across[other] + self.down[other] - run
                    steps += 1
                continue
            if not self.target[run] or (self.total[run] - self.target[run]) * change > 0:
                self._mends, chosen = True, step
                break
            self._order[ends] = step
            ends += 1
            if self._aiming and (chosen < 0 or self._distance[run] < nearest):
                chosen, nearest = step, self._distance[run]
            free = ~(used[run] ^ old | new)
        self.work += ends + 4
        return self._order[self.below(ends)] if chosen < 0 and ends else chosen

    def _follow(self, step: int) -> None:
        while step >= 0:
            self.write(self._cell[step], self.digit[self._cell[step]] + self._change[step])
            step = self._before[step]
