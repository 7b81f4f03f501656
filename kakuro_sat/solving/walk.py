"""Local search for a solution of a loose area, where a SAT solver is at its worst.

The walk keeps a digit in every cell and no repeats, and only sums are wrong. It mends them along
*paths*: raise a cell, lower another in the run that crosses it, and so on, until the surplus
reaches a run that is short. It can find solutions, and can never show that there are none.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from random import Random

from kakuro_sat.core.areas import Area
from kakuro_sat.core.digits import BIT, DIGITS, MAX_DIGITS, SIZE
from kakuro_sat.system.clock import Clock

# A cell, its change, the run that it mends, and the step before.
Step = tuple[int, int, int, "Step | None"]

# Digits out of range, the negative ones too, land on the zeros.
_BIT = BIT + [0] * 2 * MAX_DIGITS
# A burst has this many stirs, and more each time that it comes back to the same run.
_STIRS, _MORE_STIRS = 40, 8
_FARTHEST = 50  # runs that the search for one path may visit
_ODD = 0.2  # the share of stirs that change a sum by the wrong amount
# Once the error is this small, this share of bursts is aimed.
_ENDGAME, _AIMED = 16, 0.75


class Walk:
    """Cells and runs are numbered from 0 here, in the area's order."""

    def __init__(self, area: Area, rng: Random | None = None) -> None:
        self.cells = list(area.candidates)
        self.number = number = {cell: at for at, cell in enumerate(self.cells)}
        self.candidates = list(area.candidates.values())
        self.runs = [[number[cell] for cell in run.cells] for run in area.sums]
        self.totals = [run.total for run in area.sums]
        self.runs_of: list[list[int]] = [[] for _ in self.cells]
        for run, cells in enumerate(self.runs):
            for cell in cells:
                self.runs_of[cell].append(run)
        self._both = [one + other for one, other in self.runs_of]
        self.digit = [0] * len(self.cells)
        self.used = [0] * len(self.runs)
        self.surplus = [-total for total in self.totals]
        self._rng = rng or Random(0)
        self._tries = [0] * len(self.runs)
        self._work = 0
        self._error = sum(self.totals)  # how far all sums together are out
        self._suspects: list[int] = []  # holds every wrong run, and some that were mended since
        self._undo: dict[int, int] = {}
        self._distance: list[int] | None = None

    def find(self, effort: int, clock: Clock) -> dict[int, int] | None:
        """Go on for `effort` steps a cell. None says only that no solution was met."""
        if not all(self.digit) and not self._start():
            return None
        stop = self._work + effort * len(self.cells)
        check = self._work
        while self._error:
            if self._work >= stop:
                return None
            if self._work >= check:
                check = self._work + 10_000
                clock.check(f"{sum(map(bool, self.surplus))} sums still wrong")
            self._burst(self._wrong_run())
        return dict(zip(self.cells, self.digit, strict=True))

    def stand_on(self, solution: Mapping[int, int]) -> None:
        self._write({self.number[cell]: digit for cell, digit in solution.items()})

    def _write(self, digits: Mapping[int, int]) -> None:
        """Change cells, all at once. No repeats may be left afterwards."""
        surplus = self.surplus
        for cell, new in digits.items():
            old, self.digit[cell] = self.digit[cell], new
            self._undo.setdefault(cell, old)
            for run in self.runs_of[cell]:
                self.used[run] ^= BIT[old] ^ BIT[new]
                if self.totals[run]:
                    was = surplus[run]
                    surplus[run] = now = was + new - old
                    self._error += abs(now) - abs(was)
                    if now:
                        self._suspects.append(run)

    def _roll_back(self) -> None:
        undo, self._undo = self._undo, {}
        self._write(undo)
        self._undo = {}

    def _start(self) -> bool:
        """Fill each cell with the free digit nearest to what its runs lack. False if that jams."""
        empty = [sum(not self.digit[cell] for cell in cells) for cells in self.runs]
        waiting = [cell for cell, digit in enumerate(self.digit) if not digit]
        waiting.sort(key=lambda cell: -SIZE[self.candidates[cell]])
        surplus = self.surplus
        for _ in range(20 * len(waiting)):
            cell = waiting.pop()
            one, other = self.runs_of[cell]
            if free := self.candidates[cell] & ~(self.used[one] | self.used[other]):
                # The run with fewer empty cells has more say.
                a, b = empty[one], empty[other]
                digit = _nearest(
                    free, round(-2 * (surplus[one] * b / a + surplus[other] * a / b) / (a + b))
                )
            else:
                digit = self._rng.choice(DIGITS[self.candidates[cell]])
                for rival in self.runs[one] + self.runs[other]:
                    if self.digit[rival] == digit:
                        self._write({rival: 0})
                        waiting.append(rival)
                        for run in self.runs_of[rival]:
                            empty[run] += 1
            self._write({cell: digit})
            empty[one] -= 1
            empty[other] -= 1
            if not waiting:
                return True
        return False

    def _wrong_run(self) -> int:
        """One of the suspects whose sum is wrong, at random. There must be one."""
        suspects = self._suspects
        while True:
            at = int(self._rng.random() * len(suspects))
            if self.surplus[suspects[at]]:
                return suspects[at]
            suspects[at] = suspects[-1]
            suspects.pop()

    def _burst(self, run: int) -> None:
        """Stir boldly around one wrong run, and keep only what leaves the error no greater.

        Stirring with no way back breeds wrong sums as fast as it mends them in a large area.
        """
        others, self._suspects, self._undo = self._suspects, [run], {}
        before = self._error
        moved: list[int] = []
        self._tries[run] += 1
        if before <= _ENDGAME and self._rng.random() < _AIMED:
            self._distance = self._distances_to_opposites(run)
        for _ in range(_STIRS + _MORE_STIRS * self._tries[run]):
            self._stir(self._wrong_run())
            if self._error <= before:
                moved += self._undo
                self._undo = {}
                if self._error < before:
                    break
        self._roll_back()
        self._distance = None
        others += {r for cell in moved for r in self.runs_of[cell] if self.surplus[r]}
        self._suspects = others

    def _distances_to_opposites(self, run: int) -> list[int]:
        """How far each run is from one whose error could cancel this one's.

        The last few errors of a large area would take long to meet by chance.
        """

        def charge(run: int) -> int:
            is_across = self.runs_of[self.runs[run][0]][0] == run
            return self.surplus[run] if is_across else -self.surplus[run]

        mine = charge(run)
        order = [
            r
            for r, off in enumerate(self.surplus)
            if not self.totals[r] or (off and charge(r) * mine < 0)
        ]
        distance = [0] * len(self.runs)
        seen = set(order)
        for near in order:
            for cell in self.runs[near]:
                if (far := self._both[cell] - near) not in seen:
                    seen.add(far)
                    distance[far] = distance[near] + 1
                    order.append(far)
        return distance

    def _stir(self, run: int) -> None:
        """Mend the run if a path does, or else move its error somewhere else."""
        chance, error = self._rng.random, self.surplus[run]
        size = min(abs(error), MAX_DIGITS - 1)
        if chance() < _ODD:
            # A change of the wrong size often gets through where the right one is barred.
            size = (1 + int(4 * chance())) * (1 if chance() < 0.7 else -1)
        elif chance() < 0.5:
            size = 1 + int(size * chance())
        end, _ = self._path(run, -size if error > 0 else size)
        if end:
            self._write(self._along(end))
            return
        cell = self._rng.choice(self.runs[run])
        if chance() < 0.5:
            cell = self._rng.choice(self.runs[self._both[cell] - run])
        self._write(self._exchange(cell, self._rng.choice(DIGITS[self.candidates[cell]])))

    def nearby(self, cell: int, digit: int, stirs: int = 0) -> dict[int, int] | None:
        """Standing on a solution: the changes to another with this digit in this cell, if a few
        paths, or that many stirs, lead there. The walk stays where it is."""
        at = self.number[cell]
        first = self._exchange(at, digit)
        if not first:
            return None
        kept, self.candidates[at] = self.candidates[at], BIT[digit]
        self._suspects, self._undo = [], {}
        self._write(first)
        while self._error:
            run = self._wrong_run()
            error = self.surplus[run]
            end, mends = self._path(run, -error) if abs(error) < MAX_DIGITS else (None, False)
            if not mends:
                break
            self._write(self._along(end))
        for _ in range(stirs):
            if self._error:
                self._stir(self._wrong_run())
        found = None if self._error else {self.cells[c]: self.digit[c] for c in self._undo}
        self.candidates[at] = kept
        self._roll_back()
        return found

    def any_nearby(self, clock: Clock) -> dict[int, int] | None:
        """Standing on a solution: the changes to any other. None says only that none was met."""
        for at in sorted(range(len(self.cells)), key=lambda at: -SIZE[self.candidates[at]]):
            clock.check()
            for digit in DIGITS[self.candidates[at]]:
                if changes := self.nearby(self.cells[at], digit):
                    return changes
        return None

    def _exchange(self, cell: int, digit: int) -> dict[int, int]:
        """Give a cell a digit, and its old one to whoever had that, and so on. {} if barred."""
        changes = {cell: digit} if digit != self.digit[cell] else {}
        chain = list(changes)
        for moved in chain:
            for run in self.runs_of[moved]:
                for rival in self.runs[run]:
                    if rival not in changes and self.digit[rival] == changes[moved]:
                        if not self.candidates[rival] & BIT[self.digit[moved]]:
                            return {}
                        changes[rival] = self.digit[moved]
                        chain.append(rival)
        return changes

    def _path(self, start: int, change: int) -> tuple[Step | None, bool]:
        """A path that changes a run's sum, and whether it also mends the run at its far end."""
        digit, candidates, runs, used = self.digit, self.candidates, self.runs, self.used
        steps: list[Step] = [
            (cell, change, start, None)
            for cell in runs[start]
            if _BIT[digit[cell] + change] & candidates[cell] & ~used[start]
        ]
        if len(steps) > 1:
            self._rng.shuffle(steps)
        seen = {start}
        ends = []
        found = None
        for step in steps:
            cell, change, came_from, _ = step
            run = self._both[cell] - came_from
            if run in seen:
                continue
            old, new = digit[cell], digit[cell] + change
            if used[run] & _BIT[new]:
                # The digit is taken, so its holder must take the old one.
                for other in runs[run]:
                    if digit[other] == new and candidates[other] & _BIT[old]:
                        steps.append((other, -change, run, step))
                        seen.add(run)
                continue
            if self.surplus[run] * change < 0 or not self.totals[run]:
                found = step
                break
            ends.append(step)
            if len(ends) > _FARTHEST:
                break
            seen.add(run)
            free = ~(used[run] ^ _BIT[old] | _BIT[new])
            for other in runs[run]:
                if other != cell and _BIT[digit[other] - change] & candidates[other] & free:
                    steps.append((other, -change, run, step))
        self._work += len(seen) + 4
        if ends and not found and (distance := self._distance):
            return min(ends, key=lambda end: distance[self._both[end[0]] - end[2]]), False
        return found or (self._rng.choice(ends) if ends else None), found is not None

    def _along(self, step: Step | None) -> dict[int, int]:
        changes = {}
        while step:
            cell, change, _, step = step
            changes[cell] = self.digit[cell] + change
        return changes


@lru_cache(maxsize=2**14)
def _nearest(mask: int, twice_wanted: int) -> int:
    return min(DIGITS[mask], key=lambda digit: abs(2 * digit - twice_wanted))
