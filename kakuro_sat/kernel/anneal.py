"""Change a fill, and the sums read off it, until propagation alone leads back to it.

Sums that are read off a fill always have a solution: that fill. They make a unique puzzle for
certain if propagation settles every cell. So this is simulated annealing over fills, whose energy
is the looseness that propagation leaves.

A move changes one digit, with a short Kempe chain to keep the runs free of repeats. To propagate
over the whole grid after each would be slow. So only a *window* is worked out afresh: the cells of
the runs that changed, and of the runs that cross those. Cells outside it may go on lacking
candidates that only the old sums ruled out, so the energy can seem lower than it is. The whole grid
is therefore recounted now and then, and always before a fill counts as settled.
"""

from __future__ import annotations

from math import log
from random import Random

from kakuro_sat.core import digits
from kakuro_sat.core.board import Board, Fill
from kakuro_sat.kernel import ints, tables, zeros
from kakuro_sat.kernel.assignment import Assignment
from kakuro_sat.kernel.candidates import FULL_STRENGTH, new_propagator, started_propagator
from kakuro_sat.kernel.walk import Walk
from kakuro_sat.system.deadline import Deadline

# The .pxd file gives these names C types.
_BIT, _SIZE, _MAX_DIGIT = digits.BIT, digits.SIZE, digits.MAX_DIGITS
_LOOSENESS, _LOOSENESS_UNIT = tables.LOOSENESS, tables.LOOSENESS_UNIT
_MOVES_BETWEEN_CHECKS = 128  # of the deadline

# The rest were tuned on the benchmark's `generate` and `repair`.
_LONGEST_CHAIN = 4
_NUDGES = 8  # to put right the sums that must stay, after a move has disturbed them
# The grid is recounted after this many accepted moves, and as many more for each so many squares.
_MOVES_BETWEEN_RECOUNTS, _SQUARES_A_RECOUNT = 10, 400
_LEEWAY = 256  # of looseness: what propagation may yet win back of a move that looks bad without it
_BESIDE = 0.3  # the share of moves that are made beside an open cell rather than on it
_HOMEWARD = 0.3  # in `trade`, the share of moves that undo a change


class Annealer:
    """The sums of `board` follow the fill, but for blank ones, which stay blank.

    The givens of `board` never change. If there is a `kept` board, its sums and givens do not.
    """

    def __init__(
        self,
        board: Board,
        fill: Fill,
        rng: Random,
        strength: int = FULL_STRENGTH,
        kept: Board | None = None,
    ) -> None:
        layout, runs = board.layout, len(board.sums)
        if kept is None:
            kept = board._replace(sums=[0] * runs)
        self._assignment = Assignment(started_propagator(kept), rng)
        self._assignment.stand_on({cell: fill[cell] for cell in layout.cells})
        self._assignment.focus(ints(layout.cells))
        self._walk = Walk(self._assignment)
        self._propagator = new_propagator(board, strength)
        self._is_given = ints(cell in board.givens for cell in range(layout.size))
        # All the open cells, and some that were settled since. A cell may be listed twice.
        self._open, self._open_count = zeros(2 * layout.size), 0
        # The window's cells and runs. One is in it if it has the number of the present attempt.
        self._window_cells, self._cell_attempt = zeros(layout.size), zeros(layout.size)
        self._window_runs, self._run_attempt = zeros(runs), zeros(runs)
        self._was_settled = zeros(layout.size)  # for each of the window's cells, before the move
        self._cell_count = self._run_count = self._attempts = self._accepted = 0
        self._home_sums, self._home_fill = zeros(runs), zeros(layout.size)
        self._clue_price = self._digit_price = 0.0
        self.recount()

    def board(self) -> Board:
        """With the sums of the fill as it is now."""
        sums = []
        for run in range(self._propagator.runs):
            sums.append(self._assignment.total[run] if self._propagator.least[run] else 0)
        return self._propagator.board._replace(sums=sums)

    def fill(self) -> Fill:
        found = []
        for cell in range(len(self._assignment.digit)):
            found.append(self._assignment.digit[cell])
        return found

    def is_settled(self) -> bool:
        """Whether propagation solves the puzzle, as of the last recount or accepted move."""
        return self._propagator.looseness == 0

    def open_count(self) -> int:
        """About how many cells are open."""
        return self._open_count

    def open_cells(self) -> list[int]:
        self.recount()
        return self._propagator.open_cells()

    def recount(self) -> None:
        """Keep the fill as it is, and propagate over the whole grid afresh."""
        propagator = self._propagator
        self._assignment.keep()
        for run in range(propagator.runs):
            self._read_sum(run)
        if not propagator.start():
            raise AssertionError("the fill does not solve the puzzle that was read off it")
        self._open_count = self._accepted = 0
        for at in range(propagator.whites):
            self._list_if_open(propagator.members[at])

    def _read_sum(self, run: int) -> None:
        if self._propagator.least[run]:
            total = self._assignment.total[run]
            self._propagator.least[run] = self._propagator.most[run] = total

    def _list_if_open(self, cell: int) -> None:
        if _SIZE[self._propagator.candidates[cell]] > 1:
            self._open[self._open_count] = cell
            self._open_count += 1

    def settle(self, moves: int, temperature: float, deadline: Deadline) -> bool:
        """Anneal until propagation settles every cell, for at most this many moves."""
        for made in range(moves):
            if self.is_settled():
                break
            if made % _MOVES_BETWEEN_CHECKS == 0:
                deadline.check(f"{self._open_count} cells open")
            if self.move_at_random(self._troubled_cell()):
                self._attempt(temperature)
        return self.is_settled()

    def keep_near(self, board: Board, fill: Fill) -> None:
        """Name the sums and digits that `trade` is to change as few of as it can."""
        if len(board.sums) != len(self._home_sums) or len(fill) != len(self._home_fill):
            raise IndexError("this board has another layout")
        self._home_sums, self._home_fill = ints(board.sums), ints(fill)

    def trade(
        self, moves: int, temperature: float, clue_price: float, digit_price: float
    ) -> tuple[int, int]:
        """Anneal with a price, in units of energy, on each changed clue and each changed digit.

        It stops early at a new settled puzzle. Returns how many moves were tried, and how many of
        those were at open cells.
        """
        self._clue_price, self._digit_price = clue_price, digit_price
        made = at_open_cells = 0
        while made < moves:
            made += 1
            if self.is_settled() or self._assignment.chance() < _HOMEWARD:
                moved = self._move_home()
            else:
                moved = self.move_at_random(self._troubled_cell())
                at_open_cells += 1
            if moved and self._attempt(temperature) and self.is_settled():
                break
        return made, at_open_cells

    def _troubled_cell(self) -> int:
        """An open cell, or one beside it. There must be one."""
        assignment = self._assignment
        while True:
            if not self._open_count:
                self.recount()
            at = assignment.below(self._open_count)
            cell = self._open[at]
            if _SIZE[self._propagator.candidates[cell]] > 1:
                break
            self._open_count -= 1
            self._open[at] = self._open[self._open_count]
        if assignment.chance() >= _BESIDE:
            return cell
        run = assignment.across[cell] if assignment.below(2) else assignment.down[cell]
        return assignment.any_cell(run)

    def move_at_random(self, cell: int) -> bool:
        """Give the cell any other digit, as `move` does."""
        if not 0 <= cell < len(self._is_given):
            raise IndexError(f"there is no cell {cell}")
        others = self._assignment.candidates[cell] & ~_BIT[self._assignment.digit[cell]]
        if not others:
            return False
        return self.move(cell, self._assignment.any_digit(others))

    def move(self, cell: int, digit: int) -> bool:
        """Give the cell this digit, if that can be done. Then `keep` it or `take_back`."""
        assignment = self._assignment
        if not 0 <= cell < len(self._is_given):
            raise IndexError(f"there is no cell {cell}")
        if not 1 <= digit <= _MAX_DIGIT:
            return False
        if not assignment.swap_along_chain(cell, digit, _LONGEST_CHAIN):
            return False
        if assignment.error:  # a sum that must stay was disturbed
            assignment.roll_back(0)
            return self._walk.move_to(cell, digit, _NUDGES)
        return True

    def keep(self) -> None:
        self._assignment.keep()

    def take_back(self) -> None:
        self._assignment.roll_back(0)

    def _move_home(self) -> bool:
        """A move that gives some changed digit, or some changed clue, its old value again."""
        assignment, propagator = self._assignment, self._propagator
        if self._digit_price > 0 and assignment.below(2):
            for _ in range(propagator.whites):
                cell = propagator.members[assignment.below(propagator.whites)]
                if assignment.digit[cell] != self._home_fill[cell]:
                    return self.move(cell, self._home_fill[cell])
            return False
        for _ in range(propagator.runs):
            run = assignment.below(propagator.runs)
            shortfall = self._home_sums[run] - assignment.total[run]
            if self._home_sums[run] and shortfall:
                cell = assignment.any_cell(run)
                return self.move(cell, assignment.digit[cell] + shortfall)
        return False

    def _attempt(self, temperature: float) -> bool:
        """Keep the move that was just made, or take it back, by the Metropolis rule."""
        assignment, propagator = self._assignment, self._propagator
        self._attempts += 1
        self._cell_count = self._run_count = 0
        for at in range(assignment.logged):
            self._take_in_runs_of(assignment.log_cells[at])
        changed_runs = self._run_count
        # The rule's random number is drawn first, as the most by which the looseness may rise.
        luck = -temperature * log(1 - assignment.chance())
        if not self._rises_less_than(_LOOSENESS_UNIT * (luck - self._price())):
            assignment.roll_back(0)
            for at in range(changed_runs):
                self._read_sum(self._window_runs[at])
            propagator.undo(0)
            return False
        self._accepted += 1
        squares = len(self._is_given)
        is_due = self._accepted >= _MOVES_BETWEEN_RECOUNTS * (1 + squares // _SQUARES_A_RECOUNT)
        if self.is_settled() or is_due or self._open_count > squares:
            self.recount()
            return True
        for at in range(self._cell_count):
            if self._was_settled[at]:
                self._list_if_open(self._window_cells[at])
        assignment.keep()
        propagator.forget_trail()
        return True

    def _rises_less_than(self, allowance: float) -> bool:
        """Whether the looseness does, with the sums of the changed runs read anew."""
        propagator = self._propagator
        before = propagator.looseness
        if before == 0 and allowance <= 0:
            return False
        self._take_in_cells()
        by_old_clues = self._looseness_by_clues()
        for at in range(self._run_count):
            self._read_sum(self._window_runs[at])
        # The clues alone often show that a move is bad, at a fraction of the cost.
        if self._looseness_by_clues() - by_old_clues > allowance + _LEEWAY:
            return False
        for at in range(self._cell_count):
            self._take_in_runs_of(self._window_cells[at])
        self._take_in_cells()
        for at in range(self._cell_count):
            cell = self._window_cells[at]
            self._was_settled[at] = _SIZE[propagator.candidates[cell]] == 1
            if self._is_given[cell]:
                propagator.put(cell, _BIT[self._assignment.digit[cell]])
            else:
                propagator.put(cell, propagator.by_clues(cell))
            propagator.wake(propagator.across[cell])
            propagator.wake(propagator.down[cell])
        if not propagator.propagate():
            raise AssertionError("the window lost a digit of the fill")
        return propagator.looseness - before < allowance

    def _take_in_runs_of(self, cell: int) -> None:
        for run in (self._propagator.across[cell], self._propagator.down[cell]):
            if self._run_attempt[run] != self._attempts:
                self._run_attempt[run] = self._attempts
                self._window_runs[self._run_count] = run
                self._run_count += 1

    def _take_in_cells(self) -> None:
        """Put all the cells of the window's runs in the window."""
        propagator = self._propagator
        for listed in range(self._run_count):
            run = self._window_runs[listed]
            for at in range(propagator.starts[run], propagator.starts[run + 1]):
                cell = propagator.members[at]
                if self._cell_attempt[cell] != self._attempts:
                    self._cell_attempt[cell] = self._attempts
                    self._window_cells[self._cell_count] = cell
                    self._cell_count += 1

    def _looseness_by_clues(self) -> int:
        looseness = 0
        for at in range(self._cell_count):
            looseness += _LOOSENESS[self._propagator.by_clues(self._window_cells[at])]
        return looseness

    def _price(self) -> float:
        """Of the move that was just made. What it gives back counts against what it changes."""
        assignment = self._assignment
        price = 0.0
        if self._clue_price:
            for at in range(self._run_count):
                run = self._window_runs[at]
                old, new = self._propagator.least[run], assignment.total[run]
                price += self._clue_price * _straying(self._home_sums[run], old, new)
        if self._digit_price:
            for at in range(assignment.logged):
                cell = assignment.log_cells[at]
                old, new = assignment.log_digits[at], assignment.digit[cell]
                price += self._digit_price * _straying(self._home_fill[cell], old, new)
        return price


def _straying(home: int, old: int, new: int) -> int:
    """1 if a value leaves home, -1 if it comes back, and otherwise 0."""
    if old == home and new != home:
        return 1
    if old != home and new == home:
        return -1
    return 0
