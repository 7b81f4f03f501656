"""A fill with no repeat in any run, and the moves that keep it so. Its sums may be wrong."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from random import Random

from kakuro_sat.core import digits
from kakuro_sat.kernel import ints, zeros
from kakuro_sat.kernel.narrowing import Narrowing

_SIZE, _BIT = digits.SIZE, digits.BIT


class Filling:
    """Digits come from the candidates of `bounds`, and each run aims at its clue there, if any.

    `error` is how far the sums are out, all together. Changes go in a log, to be rolled back.
    """

    def __init__(self, bounds: Narrowing, rng: Random) -> None:
        self.bounds = bounds
        self.starts, self.members = bounds.starts, bounds.members
        self.across, self.down, self.candidates = bounds.across, bounds.down, bounds.candidates
        size, runs = len(self.candidates), bounds.runs
        self.target = ints(bounds.board.sums)
        self.digit, self.total, self.used = zeros(size), zeros(runs), zeros(runs)
        self.holders = zeros(10 * runs)  # by run and digit, where `used` has that digit
        self.log, self.chain, self._linked = zeros(64), zeros(size), zeros(size)
        self._suspects, self._place, self._blanks = zeros(runs), ints([-1] * runs), zeros(runs)
        self.across_runs = bounds.layout.across_runs
        self.error = self.logged = self.suspects = self.first = self.blanks = self._count = 0
        self._random = rng.random
        for cell, digit in enumerate(bounds.settled()):
            if digit:
                self._set(cell, digit)

    def focus(self, cells: Iterable[int]) -> None:
        """Work on these cells. The other cells of their runs must be settled."""
        self.cells = ints(cells)
        while self.suspects:
            self.suspects -= 1
            self._place[self._suspects[self.suspects]] = -1
        self.error = 0
        for at in range(len(self.cells)):
            self.suspect(self.across[self.cells[at]])
            self.suspect(self.down[self.cells[at]])
        self.blanks = 0
        for at in range(self.suspects):
            self.error += abs(self.surplus(self._suspects[at]))
            if not self.target[self._suspects[at]]:
                self._blanks[self.blanks] = self._suspects[at]
                self.blanks += 1

    def stand_on(self, solution: Mapping[int, int]) -> None:
        for cell, digit in solution.items():
            self._set(cell, digit)

    def solution(self) -> dict[int, int]:
        found = {}
        for at in range(len(self.cells)):
            found[self.cells[at]] = self.digit[self.cells[at]]
        return found

    def chance(self) -> float:
        chance: float = self._random()
        return chance

    def below(self, count: int) -> int:
        chance = self._random()
        return int(chance * count)

    def any_of(self, mask: int) -> int:
        for _ in range(self.below(_SIZE[mask])):
            mask &= mask - 1
        return _SIZE[(mask & -mask) - 1] + 1

    def crossing(self, cell: int, run: int) -> int:
        return self.across[cell] + self.down[cell] - run

    def surplus(self, run: int) -> int:
        return self.total[run] - self.target[run] if self.target[run] else 0

    def holder(self, run: int, digit: int) -> int:
        """The cell of the run that has the digit, or -1."""
        return self.holders[10 * run + digit] if self.used[run] << 1 >> digit & 1 else -1

    def _set(self, cell: int, digit: int) -> None:
        # In mid-move a digit may stand twice, which the exclusive or outlasts.
        old, across, down = self.digit[cell], self.across[cell], self.down[cell]
        change, flip = digit - old, _BIT[digit] ^ _BIT[old]
        self.digit[cell] = digit
        self.holders[10 * across + digit] = self.holders[10 * down + digit] = cell
        self.used[across] ^= flip
        self.used[down] ^= flip
        run = across
        while run >= 0:
            self.total[run] = total = self.total[run] + change
            if self.target[run]:
                off = total - self.target[run]
                self.error += abs(off) - abs(off - change)
                if off and self._place[run] < self.first:
                    self.suspect(run)
            run = down if run == across else -1

    def write(self, cell: int, digit: int) -> None:
        if self.logged == len(self.log):
            self.log, shorter = zeros(4 * self.logged), self.log
            for at in range(self.logged):
                self.log[at] = shorter[at]
        self.log[self.logged] = cell << 4 | self.digit[cell]
        self.logged += 1
        self._set(cell, digit)

    def roll_back(self, mark: int) -> None:
        while self.logged > mark:
            self.logged -= 1
            self._set(self.log[self.logged] >> 4, self.log[self.logged] & 15)

    def keep(self) -> None:
        self.logged = 0

    def suspect(self, run: int) -> None:
        """The suspects hold every wrong run, and some that were mended since.

        Those before `first` are set aside until a move disturbs them.
        """
        if self._place[run] < 0:
            self._suspects[self.suspects], self._place[run] = run, self.suspects
            self.suspects += 1
        elif self._place[run] < self.first:
            self.first -= 1
            self._swap(self._place[run], self.first)

    def _swap(self, one: int, other: int) -> None:
        run, rival = self._suspects[one], self._suspects[other]
        self._suspects[one], self._suspects[other] = rival, run
        self._place[run], self._place[rival] = other, one

    def wrong_run(self) -> int:
        """A suspect whose sum is wrong, at random, or -1. It becomes the last of them."""
        while self.suspects > self.first:
            self._swap(self.first + self.below(self.suspects - self.first), self.suspects - 1)
            run = self._suspects[self.suspects - 1]
            if self.target[run] and self.total[run] != self.target[run]:
                return run
            self.suspects -= 1
            self._place[run] = -1
        if not self.first:
            raise AssertionError("the sums are out, yet no run is wrong")
        return -1

    def exchange(self, cell: int, digit: int, longest: int) -> int:
        """Give a cell a digit, its old one to whoever had that, and so on: a Kempe chain.

        Returns the number of cells changed, which is 0 if the chain is barred or too long.
        """
        both = digit + self.digit[cell]
        if digit == self.digit[cell] or not self.candidates[cell] << 1 >> digit & 1:
            return 0
        self._count += 1
        self.chain[0], self._linked[cell] = cell, self._count
        done, length = 0, 1
        while done < length:
            cell = self.chain[done]
            done += 1
            for side in range(2):
                run = self.down[cell] if side else self.across[cell]
                rival = self.holder(run, both - self.digit[cell])
                if rival >= 0 and self._linked[rival] != self._count:
                    if length == longest or not self.candidates[rival] << 1 >> self.digit[cell] & 1:
                        return 0
                    self.chain[length], self._linked[rival] = rival, self._count
                    length += 1
        for at in range(length):
            self.write(self.chain[at], both - self.digit[self.chain[at]])
        return length

    def fill_in(self, aimed: bool) -> bool:
        """Give each empty cell a digit, evicting its holders if none is free. False if that jams.

        The digit is the one nearest to what its runs lack if `aimed`, and otherwise any.
        """
        waiting = 0
        for at in range(len(self.cells)):
            cell = self.cells[at]
            if self.digit[cell] and not self.candidates[cell] & _BIT[self.digit[cell]]:
                self._set(cell, 0)  # its candidates have been narrowed since
        for size in range(9, 0, -1):  # the cells with the fewest candidates end up on top
            for at in range(len(self.cells)):
                cell = self.cells[at]
                if not self.digit[cell] and _SIZE[self.candidates[cell]] == size:
                    self.chain[waiting] = cell
                    waiting += 1
        for _ in range((20 if aimed else 200) * waiting):
            waiting -= 1
            cell = self.chain[waiting]
            taken = self.used[self.across[cell]] | self.used[self.down[cell]]
            free = self.candidates[cell] & ~taken
            if free and aimed:
                digit = self._nearest(cell, free)
            else:
                digit = self.any_of(free or self.candidates[cell])
            for side in range(2):
                rival = self.holder(self.down[cell] if side else self.across[cell], digit)
                if rival >= 0:
                    self._set(rival, 0)
                    self.chain[waiting] = rival
                    waiting += 1
            self._set(cell, digit)
            if not waiting:
                break
        return not waiting

    def _nearest(self, cell: int, free: int) -> int:
        wanted = weights = 0.0
        for side in range(2):
            run = self.down[cell] if side else self.across[cell]
            empty = self.starts[run + 1] - self.starts[run] - _SIZE[self.used[run]]
            if self.target[run]:
                # The run with fewer empty cells has more say.
                wanted -= self.surplus(run) / (1.0 * empty * empty)
                weights += 1.0 / empty
        if not weights:
            return self.any_of(free)
        best = 0
        for digit in range(1, 10):
            if free << 1 >> digit & 1:
                if not best or abs(digit * weights - wanted) < abs(best * weights - wanted):
                    best = digit
        return best
