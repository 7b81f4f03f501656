"""Augmenting paths: carry a run's error through other runs, to one whose own error cancels it.

Say a run is 2 too high. Lower one of its cells by 2. The run that crosses that cell is now 2 too
low, so raise another of its cells by 2, which leaves a third run 2 too high, and so on. Every run
along the way keeps its total. The path *mends* if it ends in a run that wanted just that change,
or in one with a blank clue. Any other path only moves the error.

Paths are found breadth first, as a tree of steps. No run is entered twice, and no step may repeat a
digit.
"""

from __future__ import annotations

from kakuro_sat.core import digits
from kakuro_sat.kernel import zeros
from kakuro_sat.kernel.assignment import Assignment

# The .pxd file gives these names C types.
_BIT, _SIZE, _MAX_DIGIT = digits.BIT, digits.SIZE, digits.MAX_DIGITS
_NO_STEP = -1
# The limit was tuned on the benchmark's drafts.
_MOST_ENDS = 25  # a search stops once it has this many paths that only move the error
_WORK_A_SEARCH = 4  # beside one for each path found
_RUNS_MEASURED_A_WORK = 4
# Each measuring counts its distances from this much lower than the last. The runs that it does not
# reach keep their old distances, and so count as far away.
_FARTHEST = 1024


class Steps:
    """A table with a row for each step.

    A step adds `change` to the digit of `cell`. That puts right the run that the `previous` step
    entered, and enters the `run` that crosses it there.
    """

    def __init__(self, runs: int) -> None:
        room = _MAX_DIGIT * (runs + 1)  # each run is entered once, and adds a step for each cell
        self.cell, self.change = zeros(room), zeros(room)
        self.run, self.previous = zeros(room), zeros(room)
        self.count = 0

    def add(self, cell: int, change: int, run: int, previous: int) -> None:
        row = self.count
        self.cell[row], self.change[row] = cell, change
        self.run[row], self.previous[row] = run, previous
        self.count = row + 1

    def swap_first_with(self, row: int) -> None:
        """Among first steps, which differ only in their cells and runs."""
        self.cell[0], self.cell[row] = self.cell[row], self.cell[0]
        self.run[0], self.run[row] = self.run[row], self.run[0]


class PathFinder:
    """A path is named by its last step, and holds until the next search."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        runs = len(self._assignment.total)
        self._steps = Steps(runs)
        self._ends = zeros(_MOST_ENDS + 1)
        # A run has been seen by a search if it has that search's number.
        self._seen, self._search = zeros(runs), 0
        self._distance, self._queue, self._origin = zeros(runs), zeros(runs), 0
        self.is_aiming = False
        self.work = 0

    def find(self, start: int, change: int) -> int:
        """A path that adds `change` to a run's total, or a negative number if there is none.

        It is the shortest that mends, if one is met. Otherwise it is one at random or, when aiming,
        the one that ends nearest to where the error can be mended.
        """
        assignment, steps = self._assignment, self._steps
        self._search += 1
        self.work += _WORK_A_SEARCH
        self._seen[start], steps.count = self._search, 0
        self._branch(start, change, ~assignment.used[start], _NO_STEP)
        if steps.count > 1:
            steps.swap_first_with(assignment.below(steps.count))
        step, ends = _NO_STEP, 0
        while step + 1 < steps.count and ends <= _MOST_ENDS:
            step += 1
            run, cell = steps.run[step], steps.cell[step]
            if self._seen[run] == self._search:
                continue
            self._seen[run] = self._search
            old = assignment.digit[cell]
            new = old + steps.change[step]
            if assignment.used[run] & _BIT[new]:
                # The new digit is taken, so the path can go on only by swapping with its holder.
                holder = assignment.holder(run, new)
                if assignment.candidates[holder] & _BIT[old]:
                    steps.add(holder, old - new, assignment.crossing(holder, run), step)
            elif self.mends(step):
                return step
            else:
                self._ends[ends] = step
                ends += 1
                self.work += 1
                taken = (assignment.used[run] & ~_BIT[old]) | _BIT[new]
                self._branch(run, old - new, ~taken, step)
        return self._best_end(ends)

    def _branch(self, run: int, change: int, free: int, previous: int) -> None:
        """Add a step for each cell of the run that can change by this much, to a free digit."""
        assignment = self._assignment
        for at in range(assignment.starts[run], assignment.starts[run + 1]):
            cell = assignment.members[at]
            new = assignment.digit[cell] + change
            if 1 <= new <= _MAX_DIGIT and _BIT[new] & assignment.candidates[cell] & free:
                crossing = assignment.across[cell] + assignment.down[cell] - run
                if self._seen[crossing] != self._search:
                    self._steps.add(cell, change, crossing, previous)

    def mends(self, path: int) -> bool:
        """Whether the run at its far end has a blank clue, or is wrong the other way."""
        run = self._steps.run[path]
        if not self._assignment.target[run]:
            return True
        return self._assignment.surplus(run) * self._steps.change[path] < 0

    def _best_end(self, ends: int) -> int:
        if not ends:
            return _NO_STEP
        if not self.is_aiming:
            return self._ends[self._assignment.below(ends)]
        best = self._ends[0]
        for at in range(1, ends):
            path = self._ends[at]
            if self._distance[self._steps.run[path]] < self._distance[self._steps.run[best]]:
                best = path
        return best

    def follow(self, path: int) -> None:
        step = path
        while step != _NO_STEP:
            cell = self._steps.cell[step]
            self._assignment.write(cell, self._assignment.digit[cell] + self._steps.change[step])
            step = self._steps.previous[step]

    def aim_from(self, run: int) -> None:
        """Measure how far each run is from one that could cancel this run's error, and aim there.

        The last few errors of a large area would take long to meet by chance.
        """
        assignment = self._assignment
        self.is_aiming = True
        self._search += 1
        self._origin -= _FARTHEST
        queued, own_charge = 0, self._charge(run)
        for at in range(assignment.suspect_count):
            other = assignment.suspects[at]
            if not assignment.target[other] or self._charge(other) * own_charge < 0:
                queued = self._reach(other, self._origin, queued)
        for at in range(assignment.blank_count):
            queued = self._reach(assignment.blanks[at], self._origin, queued)
        done = 0
        while done < queued:
            near = self._queue[done]
            done += 1
            if self._seen[run] == self._search and self._distance[near] > self._distance[run]:
                break  # the rest lie the wrong way
            for at in range(assignment.starts[near], assignment.starts[near + 1]):
                cell = assignment.members[at]
                if _SIZE[assignment.candidates[cell]] > 1:
                    far = assignment.crossing(cell, near)
                    queued = self._reach(far, self._distance[near] + 1, queued)
        self.work += queued // _RUNS_MEASURED_A_WORK

    def _charge(self, run: int) -> int:
        """A path can cancel two errors of opposite charge: an across run and a down run that are
        both too high, say, or two across runs of which one is too high and one too low."""
        surplus = self._assignment.surplus(run)
        return surplus if run < self._assignment.across_runs else -surplus

    def _reach(self, run: int, distance: int, queued: int) -> int:
        """Queue a run that is not yet seen. Returns the new length of the queue."""
        if self._seen[run] == self._search:
            return queued
        self._seen[run], self._distance[run], self._queue[queued] = self._search, distance, run
        return queued + 1
