"""A digit in every cell, with no repeat in any run, and the moves that keep it so.

Its sums may be wrong, and it keeps count of by how much. Local search and annealing both work on
one. The basic move is a *Kempe chain*: to turn a 3 into a 5, turn any 5 in the same run into a 3,
then any 3 in the run that crosses that cell into a 5, and so on until no digit is repeated.

    3 5        5 3
    1 3   ->   1 5
"""

from __future__ import annotations

from collections.abc import Mapping
from random import Random

from kakuro_sat.core import digits
from kakuro_sat.kernel import Ints, ints, tables, with_more_room, zeros
from kakuro_sat.kernel.propagation import Propagator

# The .pxd file gives these names C types.
_BIT, _SIZE, _LOWEST, _MAX_DIGIT = digits.BIT, digits.SIZE, tables.LOWEST, digits.MAX_DIGITS
_DIGIT_SLOTS = digits.MAX_DIGITS + 1
_NONE = -1  # in place of a cell, a run or a position
# Filling in gives up after this many placements for each empty cell. An aimed filling that jams is
# cheaper to leave to another search.
_AIMED_PLACEMENTS, _RANDOM_PLACEMENTS = 20, 200

_FIRST_LOG = 64  # its length, which grows when it must


class Assignment:
    """Each cell's digit is one of the propagator's candidates, and each run aims at its clue.

    For each run, `total` is the sum of its digits, `used` their mask, and `target` its clue or 0.
    `error` is how far all the totals are from their targets. Changes are logged, so that they can
    be rolled back.
    """

    def __init__(self, propagator: Propagator, rng: Random) -> None:
        self._propagator = propagator
        self.starts, self.members = self._propagator.starts, self._propagator.members
        self.across, self.down = self._propagator.across, self._propagator.down
        self.candidates = self._propagator.candidates
        self.across_runs = self._propagator.board.layout.across_runs
        size, runs = len(self.candidates), self._propagator.runs
        self.target = ints(self._propagator.board.sums)
        self.digit, self.total, self.used = zeros(size), zeros(runs), zeros(runs)
        self._holders = zeros(_DIGIT_SLOTS * runs)  # for each run and each digit that it uses
        self.error = 0
        self.log_cells, self.log_digits = zeros(_FIRST_LOG), zeros(_FIRST_LOG)
        self.logged = 0
        # The suspects are all the runs whose totals are wrong, and some that were mended since.
        # The first few may be set aside, until a move disturbs them.
        self.suspects, self._position = zeros(runs), ints([_NONE] * runs)
        self.suspect_count = self.set_aside = 0
        self.blanks, self.blank_count = zeros(runs), 0  # the runs in focus that have no clue
        # A cell is in the chain that is being built if it has that chain's number.
        self._chain, self._chain_of, self._chains = zeros(size), zeros(size), 0
        self._random = rng.random
        for cell, digit in enumerate(self._propagator.settled()):
            if digit:
                self._set(cell, digit)

    def focus(self, cells: Ints) -> None:
        """Work on these cells. The other cells of their runs must have their digits."""
        self.cells = cells
        while self.suspect_count:
            self.suspect_count -= 1
            self._position[self.suspects[self.suspect_count]] = _NONE
        for at in range(len(cells)):
            self._suspect(self.across[cells[at]])
            self._suspect(self.down[cells[at]])
        self.error = self.blank_count = 0
        for at in range(self.suspect_count):
            run = self.suspects[at]
            self.error += abs(self.surplus(run))
            if not self.target[run]:
                self.blanks[self.blank_count] = run
                self.blank_count += 1

    def stand_on(self, solution: Mapping[int, int]) -> None:
        for cell, digit in solution.items():
            if not (0 <= cell < len(self.digit) and 1 <= digit <= _MAX_DIGIT):
                raise IndexError(f"cell {cell} cannot hold {digit}")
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
        """A random number from 0 up to `count`."""
        chance = self._random()
        return int(chance * count)

    def any_digit(self, mask: int) -> int:
        for _ in range(self.below(_SIZE[mask])):
            mask &= ~_BIT[_LOWEST[mask]]
        return _LOWEST[mask]

    def any_cell(self, run: int) -> int:
        first = self.starts[run]
        return self.members[first + self.below(self.starts[run + 1] - first)]

    def crossing(self, cell: int, run: int) -> int:
        """The cell's other run."""
        return self.across[cell] + self.down[cell] - run

    def surplus(self, run: int) -> int:
        """By how much a run's total is more than its clue. It is 0 under a blank clue."""
        return self.total[run] - self.target[run] if self.target[run] else 0

    def holder(self, run: int, digit: int) -> int:
        """The cell of the run that has the digit, if there is one."""
        if self.used[run] & _BIT[digit]:
            return self._holders[_DIGIT_SLOTS * run + digit]
        return _NONE

    def _set(self, cell: int, digit: int) -> None:
        old, self.digit[cell] = self.digit[cell], digit
        self._replace_in(self.across[cell], cell, old, digit)
        self._replace_in(self.down[cell], cell, old, digit)

    def _replace_in(self, run: int, cell: int, old: int, new: int) -> None:
        # Halfway through a swap a run holds one digit twice. Toggling its bit, once for each cell
        # that gains or loses it, leaves the mask right when the swap is done.
        self.used[run] ^= _BIT[old] ^ _BIT[new]
        self._holders[_DIGIT_SLOTS * run + new] = cell
        self.total[run] += new - old
        if self.target[run]:
            surplus = self.total[run] - self.target[run]
            self.error += abs(surplus) - abs(surplus - new + old)
            if surplus and self._position[run] < self.set_aside:
                self._suspect(run)

    def write(self, cell: int, digit: int) -> None:
        if self.logged == len(self.log_cells):
            self.log_cells = with_more_room(self.log_cells)
            self.log_digits = with_more_room(self.log_digits)
        self.log_cells[self.logged], self.log_digits[self.logged] = cell, self.digit[cell]
        self.logged += 1
        self._set(cell, digit)

    def roll_back(self, logged: int) -> None:
        """Go back to when the log had this length."""
        while self.logged > logged:
            self.logged -= 1
            self._set(self.log_cells[self.logged], self.log_digits[self.logged])

    def keep(self) -> None:
        """Make the changes so far final."""
        self.logged = 0

    def _suspect(self, run: int) -> None:
        if self._position[run] == _NONE:
            self.suspects[self.suspect_count], self._position[run] = run, self.suspect_count
            self.suspect_count += 1
        elif self._position[run] < self.set_aside:
            self.set_aside -= 1
            self._swap_suspects(self._position[run], self.set_aside)

    def _swap_suspects(self, here: int, there: int) -> None:
        one, other = self.suspects[here], self.suspects[there]
        self.suspects[here], self.suspects[there] = other, one
        self._position[one], self._position[other] = there, here

    def wrong_run(self) -> int:
        """A run whose total is wrong, at random, which becomes the last of the suspects.

        There may be none only if some are set aside.
        """
        while self.suspect_count > self.set_aside:
            last = self.suspect_count - 1
            drawn = self.set_aside + self.below(self.suspect_count - self.set_aside)
            self._swap_suspects(drawn, last)
            run = self.suspects[last]
            if self.surplus(run):
                return run
            self.suspect_count -= 1
            self._position[run] = _NONE
        if not self.set_aside:
            raise AssertionError("the sums are out, yet no run is wrong")
        return _NONE

    def swap_along_chain(self, cell: int, digit: int, longest: int) -> bool:
        """Give a cell a new digit, by a Kempe chain of at most `longest` cells.

        Nothing changes if the chain is longer, or if some cell of it cannot take its new digit.
        """
        if digit == self.digit[cell] or not self.candidates[cell] & _BIT[digit]:
            return False
        both = digit + self.digit[cell]  # so that either of the two, taken from it, gives the other
        self._chains += 1
        self._chain[0], self._chain_of[cell] = cell, self._chains
        done, length = 0, 1
        while done < length:
            cell = self._chain[done]
            done += 1
            old = self.digit[cell]
            for run in (self.across[cell], self.down[cell]):
                other = self.holder(run, both - old)
                if other != _NONE and self._chain_of[other] != self._chains:
                    if length == longest or not self.candidates[other] & _BIT[old]:
                        return False
                    self._chain[length], self._chain_of[other] = other, self._chains
                    length += 1
        for at in range(length):
            self.write(self._chain[at], both - self.digit[self._chain[at]])
        return True

    def fill_in(self, aimed: bool) -> bool:
        """Give each empty cell a digit, emptying other cells if none is free. False if that jams.

        The digit is the one nearest to what its runs lack if `aimed`, and otherwise any.
        """
        waiting = self._stack_empty_cells()
        placements = _AIMED_PLACEMENTS if aimed else _RANDOM_PLACEMENTS
        for _ in range(placements * waiting):
            waiting -= 1
            cell = self._chain[waiting]
            taken = self.used[self.across[cell]] | self.used[self.down[cell]]
            free = self.candidates[cell] & ~taken
            if free and aimed:
                digit = self._nearest_to_need(cell, free)
            else:
                digit = self.any_digit(free or self.candidates[cell])
            for run in (self.across[cell], self.down[cell]):
                other = self.holder(run, digit)
                if other != _NONE:
                    self._set(other, 0)
                    self._chain[waiting] = other
                    waiting += 1
            self._set(cell, digit)
            if not waiting:
                break
        return not waiting

    def _stack_empty_cells(self) -> int:
        """Put them in `_chain`, those with the fewest candidates on top. Returns how many."""
        for at in range(len(self.cells)):
            cell = self.cells[at]
            if self.digit[cell] and not self.candidates[cell] & _BIT[self.digit[cell]]:
                self._set(cell, 0)  # its candidates have been narrowed since it got that digit
        count = 0
        for size in range(_MAX_DIGIT, 0, -1):
            for at in range(len(self.cells)):
                cell = self.cells[at]
                if not self.digit[cell] and _SIZE[self.candidates[cell]] == size:
                    self._chain[count] = cell
                    count += 1
        return count

    def _nearest_to_need(self, cell: int, free: int) -> int:
        """The free digit that is nearest to what the cell's runs lack for each empty cell.

        The two runs are averaged, and the one with fewer empty cells has more say.
        """
        weighted_need = weights = 0.0
        for run in (self.across[cell], self.down[cell]):
            if self.target[run]:
                empty = self.starts[run + 1] - self.starts[run] - _SIZE[self.used[run]]
                weighted_need -= self.surplus(run) / (1.0 * empty * empty)
                weights += 1.0 / empty
        if not weights:
            return self.any_digit(free)
        best = _LOWEST[free]
        for digit in range(best + 1, _MAX_DIGIT + 1):
            if free & _BIT[digit]:
                if abs(digit * weights - weighted_need) < abs(best * weights - weighted_need):
                    best = digit
        return best
