"""Local search for a solution of a loose area, where a SAT solver is at its worst.

The walk keeps a digit in every cell and no repeats, so only sums are wrong (assignment.py). To
*nudge* a wrong run is to mend it along an augmenting path, or failing that to move its error
elsewhere (paths.py). A *burst* is a few dozen nudges around one wrong run, which are kept only if
they leave the error no greater: nudging with no way back breeds wrong sums as fast as it mends
them.

The walk can find solutions, and can never show that there are none.
"""

from __future__ import annotations

from kakuro_sat.core import digits
from kakuro_sat.kernel import zeros
from kakuro_sat.kernel.assignment import Assignment
from kakuro_sat.kernel.paths import PathFinder
from kakuro_sat.system.deadline import Deadline

# The .pxd file gives these names C types.
_BIT, _SIZE, _MAX_DIGIT = digits.BIT, digits.SIZE, digits.MAX_DIGITS
_ANY_LENGTH = 2**30  # of a Kempe chain
_WORK_BETWEEN_CHECKS = 20_000  # of the deadline: a few milliseconds when compiled

# The rest were tuned on the benchmark's drafts and giants.
# A burst has this many nudges, and more each time that it comes back to the same run.
_NUDGES, _MORE_NUDGES, _MOST_RETURNS = 20, 20, 8
# To leave a local minimum, a burst may now and then raise the error a little. It waits this many
# bursts at its run for each unit of error: at a fixed rate, a large area would gain errors as fast
# as it loses them.
_UPHILL, _PATIENCE = 2, 5
_ENDGAME, _AIMED = 50, 0.75  # once the error is this small, this share of bursts is aimed
# A change of the wrong size often gets through where the right one is barred. This share of nudges
# takes any size up to the largest, and this share of those at least goes the right way.
_ODD, _LARGEST_ODD, _RIGHT_WAY = 0.2, 4, 0.7
_PARTIAL = 0.5  # the share of the other nudges that move only part of the error
_SIDESTEP = 0.5  # where no path is found, the share of random changes made in a crossing run


class Walk:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._paths = PathFinder(assignment)
        self._bursts_at = zeros(len(self._assignment.total))  # each run

    def find(self, effort: int, deadline: Deadline) -> bool:
        """Go on for `effort` steps a cell. False says only that no solution was met."""
        assignment = self._assignment
        if not assignment.fill_in(True):
            return False
        next_look = self._paths.work
        stop = self._paths.work + effort * len(assignment.cells)
        while assignment.error and self._paths.work < stop:
            if self._paths.work >= next_look:
                next_look = self._paths.work + _WORK_BETWEEN_CHECKS
                deadline.check(f"the sums are {assignment.error} out")
            self._burst(assignment.wrong_run())
        return not assignment.error

    def _burst(self, start: int) -> None:
        assignment = self._assignment
        before = assignment.error
        self._bursts_at[start] += 1
        leeway = _UPHILL if self._bursts_at[start] % (_PATIENCE * before) == 0 else 0
        if before <= _ENDGAME and assignment.chance() < _AIMED:
            self._paths.aim_from(start)
        # The burst sees only its own run, which is the last suspect, and those that it disturbs.
        assignment.set_aside = assignment.suspect_count - 1
        for _ in range(_NUDGES + _MORE_NUDGES * min(self._bursts_at[start], _MOST_RETURNS)):
            run = assignment.wrong_run()
            if run < 0:
                break
            self._nudge(run)
            if assignment.error <= before + leeway:
                assignment.keep()
                if assignment.error < before:
                    break
        assignment.roll_back(0)
        self._paths.is_aiming, assignment.set_aside = False, 0

    def _nudge(self, run: int) -> None:
        assignment = self._assignment
        surplus = assignment.surplus(run)
        size = min(abs(surplus), _MAX_DIGIT - 1)
        if assignment.chance() < _ODD:
            size = 1 + assignment.below(_LARGEST_ODD)
            if assignment.chance() >= _RIGHT_WAY:
                size = -size
        elif assignment.chance() < _PARTIAL:
            size = 1 + assignment.below(size)
        path = self._paths.find(run, -size if surplus > 0 else size)
        if path >= 0:
            self._paths.follow(path)
            return
        cell = assignment.any_cell(run)
        if _SIZE[assignment.candidates[cell]] > 1 and assignment.chance() < _SIDESTEP:
            cell = assignment.any_cell(assignment.crossing(cell, run))
        digit = assignment.any_digit(assignment.candidates[cell])
        assignment.swap_along_chain(cell, digit, _ANY_LENGTH)

    def move_to(self, cell: int, digit: int, nudges: int) -> bool:
        """From a solution to another that has this digit in this cell, if it is near.

        It is near if paths that mend lead there, and then at most that many nudges. The changes are
        in the log, or on failure are rolled back.
        """
        assignment = self._assignment
        logged = assignment.logged
        if not assignment.swap_along_chain(cell, digit, _ANY_LENGTH):
            return False
        # With only that candidate for now, the cell cannot be changed back.
        candidates, assignment.candidates[cell] = assignment.candidates[cell], _BIT[digit]
        self._mend_by_paths()
        for _ in range(nudges):
            if not assignment.error:
                break
            self._nudge(assignment.wrong_run())
        assignment.candidates[cell] = candidates
        if assignment.error:
            assignment.roll_back(logged)
            return False
        return True

    def _mend_by_paths(self) -> None:
        """Until all is mended, or some run cannot be by one path."""
        while self._assignment.error:
            run = self._assignment.wrong_run()
            surplus = self._assignment.surplus(run)
            if abs(surplus) >= _MAX_DIGIT:
                return
            path = self._paths.find(run, -surplus)
            if path < 0 or not self._paths.mends(path):
                return
            self._paths.follow(path)

    def find_second(self, nudges: int, deadline: Deadline) -> bool:
        """From a solution to any other. False says only that none was met."""
        assignment = self._assignment
        for size in range(_MAX_DIGIT, 1, -1):  # the loosest cells are the likeliest to move
            for at in range(len(assignment.cells)):
                cell = assignment.cells[at]
                if _SIZE[assignment.candidates[cell]] == size:
                    deadline.check()
                    for digit in range(1, _MAX_DIGIT + 1):
                        if self.move_to(cell, digit, nudges):
                            assignment.keep()
                            return True
        return False

    def wander(self, seen: list[int], nudges: int, deadline: Deadline) -> tuple[int, int]:
        """From solution to solution, try for each candidate that is not in its cell's `seen`.

        The digits of the solutions that are met are added to `seen`. Returns how many candidates
        were tried for, and how many of those were met.
        """
        assignment = self._assignment
        tried = met = 0
        for at in range(len(assignment.cells)):
            cell = assignment.cells[at]
            if assignment.candidates[cell] & ~seen[cell]:
                deadline.check()
            for digit in range(1, _MAX_DIGIT + 1):
                if assignment.candidates[cell] & ~seen[cell] & _BIT[digit]:
                    tried += 1
                    if self.move_to(cell, digit, nudges):
                        met += 1
                        for entry in range(assignment.logged):
                            moved = assignment.log_cells[entry]
                            seen[moved] |= _BIT[assignment.digit[moved]]
                        assignment.keep()
        return tried, met
