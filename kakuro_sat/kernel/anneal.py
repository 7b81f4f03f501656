"""Change a fill, and the sums read off it, until deduction alone leads back to it.

The energy is the looseness that narrowing leaves. After a move only a window round it is narrowed
afresh, which is quick and a little hopeful, so the whole grid is narrowed again now and then, and
always before a fill counts as settled.
"""

from __future__ import annotations

from math import log

from kakuro_sat.core import digits
from kakuro_sat.core.board import Board, Fill
from kakuro_sat.kernel import ints, zeros
from kakuro_sat.kernel.narrowing import LOOSENESS, Narrowing
from kakuro_sat.kernel.walk import Walk
from kakuro_sat.system.clock import Clock

_SIZE, _LOOSENESS = digits.SIZE, LOOSENESS
_MOVES_BETWEEN_RECOUNTS = 10
_LEEWAY = 256  # what narrowing may yet win back of a move that the clues alone speak against
_NEIGHBOURS = 0.3  # the share of moves made beside an open cell rather than on it


class Annealer:
    """`walk` holds the fill, and whatever sums and digits must stay. `narrowed` is of the puzzle
    that the fill makes, in which blank clues stay blank.

    A move costs `clue_price` for each clue that it takes away from the one that `keep_near` named,
    and `digit_price` for each digit.
    """

    def __init__(self, walk: Walk, narrowed: Narrowing) -> None:
        self.walk, self.narrowed = walk, narrowed
        size, runs = narrowed.layout.size, narrowed.runs
        self._open, self._window, self._in_window = zeros(2 * size), zeros(size), zeros(size)
        self._runs, self._in_runs = zeros(runs), zeros(runs)
        self._given = ints(cell in narrowed.board.givens for cell in range(size))
        self._home, self._wanted = zeros(size), zeros(runs)
        self._opened = self._cells = self._changed = self._stamp = self._accepted = 0
        self._nudges = 8
        self.clue_price = self.digit_price = 0.0
        self.recount()

    def keep_near(self, board: Board, fill: Fill) -> None:
        self._wanted, self._home = ints(board.sums), ints(fill)

    def board(self) -> Board:
        return self.narrowed.board._replace(sums=list(self.narrowed.least))

    def fill(self) -> Fill:
        return list(self.walk.digit)

    def recount(self) -> None:
        narrowed = self.narrowed
        self.walk.keep()
        for run in range(narrowed.runs):
            if narrowed.least[run]:
                narrowed.least[run] = narrowed.most[run] = self.walk.total[run]
        narrowed.begin()
        self._opened = self._accepted = 0
        for at in range(narrowed.starts[narrowed.runs] // 2):
            if _SIZE[narrowed.candidates[narrowed.members[at]]] > 1:
                self._open[self._opened] = narrowed.members[at]
                self._opened += 1

    def open_count(self) -> int:
        """About how many cells are open."""
        return self._opened

    def settle(self, moves: int, temperature: float, clock: Clock) -> bool:
        """Anneal until narrowing settles every cell, for at most this many moves."""
        for made in range(moves):
            if not self.narrowed.looseness:
                break
            if not made & 127:
                clock.check(f"{self._opened} cells open")
            if self.move(self.troubled_cell(), 0):
                self.attempt(temperature)
        return not self.narrowed.looseness

    def trade(self, moves: int, temperature: float) -> tuple[int, int]:
        """Mix moves at open cells with moves home, and stop early at a new settled puzzle.

        Returns how many moves were tried, and how many of those were at open cells.
        """
        made = troubled = 0
        while made < moves:
            made += 1
            if not self.narrowed.looseness or self.walk.chance() < 0.3:
                moved = self.move_home()
            else:
                moved = self.move(self.troubled_cell(), 0)
                troubled += 1
            if moved and self.attempt(temperature) and not self.narrowed.looseness:
                break
        return made, troubled

    def troubled_cell(self) -> int:
        """An open cell, or one beside it. There must be one."""
        narrowed, walk = self.narrowed, self.walk
        while True:
            if not self._opened:
                self.recount()
            at = walk.below(self._opened)
            cell = self._open[at]
            if _SIZE[narrowed.candidates[cell]] > 1:
                break
            self._opened -= 1
            self._open[at] = self._open[self._opened]
        if walk.chance() >= _NEIGHBOURS:
            return cell
        run = narrowed.across[cell] if walk.below(2) else narrowed.down[cell]
        first = narrowed.starts[run]
        return narrowed.members[first + walk.below(narrowed.starts[run + 1] - first)]

    def move(self, cell: int, digit: int) -> bool:
        """Give the cell this digit, or with 0 any other. `attempt` or `recount` must follow."""
        walk = self.walk
        others = walk.candidates[cell] & ~(1 << walk.digit[cell] - 1)
        if not others or not 0 <= digit <= 9:
            return False
        digit = digit or walk.any_of(others)
        if not walk.exchange(cell, digit, 4):
            return False
        if walk.error:  # a sum that must stay was touched
            walk.roll_back(0)
            return walk.move_to(cell, digit, self._nudges)
        return True

    def move_home(self) -> bool:
        """A move that gives some changed clue, or digit, its old value again."""
        narrowed, walk = self.narrowed, self.walk
        by_digit = self.digit_price > 0 and walk.below(2) > 0
        count = narrowed.starts[narrowed.runs] // 2 if by_digit else narrowed.runs
        for _ in range(count):
            at = walk.below(count)
            if by_digit:
                cell = narrowed.members[at]
                if walk.digit[cell] != self._home[cell]:
                    return self.move(cell, self._home[cell])
            elif self._wanted[at] and self._wanted[at] != walk.total[at]:
                first = narrowed.starts[at]
                cell = narrowed.members[first + walk.below(narrowed.starts[at + 1] - first)]
                digit = walk.digit[cell] + self._wanted[at] - walk.total[at]
                return digit > 0 and self.move(cell, digit)
        return False

    def attempt(self, temperature: float) -> bool:
        """Keep the move that was just made, or take it back, by the Metropolis rule."""
        narrowed, walk = self.narrowed, self.walk
        self._stamp += 1
        self._cells = self._changed = 0
        for at in range(walk.logged):
            self._note_run(narrowed.across[walk.log[at] >> 4])
            self._note_run(narrowed.down[walk.log[at] >> 4])
        allowance = 1024 * (-temperature * log(1 - walk.chance()) - self._price())
        before, moved_runs = narrowed.looseness, self._changed
        accepted = before > 0 or allowance > 0
        if accepted:
            self._widen()
            by_old_clues = self._by_clues_alone()
            self._read_sums()
            # The clues alone often show that a move is bad, at a fraction of the cost.
            accepted = self._by_clues_alone() - by_old_clues <= allowance + _LEEWAY
        if accepted:
            for at in range(self._cells):
                self._note_run(narrowed.across[self._window[at]])
                self._note_run(narrowed.down[self._window[at]])
            self._widen()
            for at in range(self._cells):
                cell = self._window[at]
                across, down = narrowed.across[cell], narrowed.down[cell]
                mask = narrowed.allowed(across) & narrowed.allowed(down)
                narrowed.put(cell, 1 << walk.digit[cell] - 1 if self._given[cell] else mask)
                narrowed.wake(across)
                narrowed.wake(down)
            narrowed.narrow()
            accepted = narrowed.looseness - before < allowance
        if not accepted:
            walk.roll_back(0)
            self._changed = moved_runs
            self._read_sums()
            narrowed.undo(0)
            return False
        self._accepted += 1
        due = _MOVES_BETWEEN_RECOUNTS * (1 + len(self._window) // 400)
        if not narrowed.looseness or self._accepted >= due or self._opened > len(self._window):
            self.recount()
            return True
        for at in range(self._cells):
            # These are the window's first entries on the trail, with what each cell had before.
            if _SIZE[narrowed.trail[at] & 511] == 1:
                if _SIZE[narrowed.candidates[self._window[at]]] > 1:
                    self._open[self._opened] = self._window[at]
                    self._opened += 1
        walk.keep()
        narrowed.forget()
        return True

    def _note_run(self, run: int) -> None:
        if self._in_runs[run] != self._stamp:
            self._in_runs[run] = self._stamp
            self._runs[self._changed] = run
            self._changed += 1

    def _widen(self) -> None:
        """Put the cells of the noted runs in the window."""
        narrowed = self.narrowed
        for noted in range(self._changed):
            run = self._runs[noted]
            for at in range(narrowed.starts[run], narrowed.starts[run + 1]):
                cell = narrowed.members[at]
                if self._in_window[cell] != self._stamp:
                    self._in_window[cell] = self._stamp
                    self._window[self._cells] = cell
                    self._cells += 1

    def _by_clues_alone(self) -> int:
        narrowed = self.narrowed
        looseness = 0
        for at in range(self._cells):
            across, down = narrowed.across[self._window[at]], narrowed.down[self._window[at]]
            looseness += _LOOSENESS[narrowed.allowed(across) & narrowed.allowed(down)]
        return looseness

    def _read_sums(self) -> None:
        narrowed = self.narrowed
        for at in range(self._changed):
            run = self._runs[at]
            if narrowed.least[run]:
                narrowed.least[run] = narrowed.most[run] = self.walk.total[run]

    def _price(self) -> float:
        walk = self.walk
        price = 0.0
        for at in range(self._changed if self.clue_price else 0):
            run = self._runs[at]
            wanted = self._wanted[run]
            price += self.clue_price * (
                (walk.total[run] != wanted) - (self.narrowed.least[run] != wanted)
            )
        for at in range(walk.logged if self.digit_price else 0):
            cell, old = walk.log[at] >> 4, walk.log[at] & 15
            home = self._home[cell]
            price += self.digit_price * ((walk.digit[cell] != home) - (old != home))
        return price
