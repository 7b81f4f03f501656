r"""Constraint propagation: narrow each cell's candidates until no run can remove any more.

To *revise* a run is to remove the candidates of its cells that the run rules out (one_run.py).
A cell that loses a candidate wakes the run that crosses it, which is revised in its turn.

    X  4\ 6\        3 across is {1,2}, and 4 down is {1,3}, so r2c2 is 1.
    \3 .  .         Revising 3 across then makes r2c3 a 2, which wakes 6 down.
    \7 .  .         Revising that makes r3c3 a 4, and so on until no run is awake.

Each change goes on a *trail*, with the candidates that the cell had before. A search notes the
length of the trail, assumes a digit, and later undoes the trail back to that length.
"""

from __future__ import annotations

from kakuro_sat.core import digits
from kakuro_sat.core.board import Board
from kakuro_sat.kernel import ints, one_run, tables, with_more_room, zeros
from kakuro_sat.kernel.one_run import RunFilter

# The .pxd file gives these names C types.
_BIT, _SIZE, _TOTAL, _ONLY = digits.BIT, digits.SIZE, digits.TOTAL, digits.ONLY
_LOOSENESS, _ALLOWED, _ANY_SUM = tables.LOOSENESS, tables.ALLOWED, tables.ANY_SUM
_ARRANGEMENTS, _MAX_DIGIT = one_run.ARRANGEMENTS, digits.MAX_DIGITS

_FIRST_TRAIL = 64  # its length, which grows when it must


class Propagator:
    """The candidates of each cell, as a mask, and the bounds `least` and `most` of each run's sum.

    Run r has the cells `members[starts[r]]` up to `members[starts[r + 1]]`. Across runs come first,
    so the first `whites` members are all the white cells. `across` and `down` give each cell's
    runs. `looseness` is 0 just when every cell is settled. `work` counts revisions.
    """

    def __init__(self, board: Board, strength: int) -> None:
        self.board, self.strength = board, strength
        self.starts, self.members = board.layout.starts, board.layout.members
        self.runs, self.whites = len(board.sums), len(board.layout.cells)
        self.every_digit = digits.up_to(board.digits)
        self.candidates = zeros(board.layout.size)
        self.least, self.most = ints(board.sums), zeros(self.runs)
        self.looseness = self.work = 0
        self.dead_cell = self.dead_run = -1  # where the last dead end was
        self.filter = RunFilter()
        self._open_cells = [0 for _ in range(_MAX_DIGIT)]  # of the run that is being revised
        # The runs that are awake wait in a ring, which has room for all and one more.
        self._queue, self._is_awake = zeros(self.runs + 1), zeros(self.runs)
        self._head = self._tail = 0
        self._trail_cells, self._trail_masks = zeros(_FIRST_TRAIL), zeros(_FIRST_TRAIL)
        self.trail_length = 0
        self._keeps_trail = True
        self._index_runs()

    def _index_runs(self) -> None:
        self.across, self.down = zeros(len(self.candidates)), zeros(len(self.candidates))
        for run in range(self.runs):
            self.most[run] = self.least[run] or _ANY_SUM
            for at in range(self.starts[run], self.starts[run + 1]):
                if at < self.whites:
                    self.across[self.members[at]] = run
                else:
                    self.down[self.members[at]] = run

    def start(self) -> bool:
        """Propagate from the clues and givens alone. False says that there is no solution."""
        for run in range(self.runs):
            if self.least[run] > _ANY_SUM or self.length(run) > _SIZE[self.every_digit]:
                return self._dead_end(self.members[self.starts[run]], run)
        for at in range(self.whites):
            self.candidates[self.members[at]] = self.by_clues(self.members[at])
        for cell, digit in self.board.givens.items():
            self.candidates[cell] &= _BIT[digit]
        self.looseness = 0
        for at in range(self.whites):
            cell = self.members[at]
            self.looseness += _LOOSENESS[self.candidates[cell]]
            if not self.candidates[cell]:
                return self._dead_end(cell, self.across[cell])
        # Short runs go first, since they settle the most for the least work.
        for length in range(1, _MAX_DIGIT + 1):
            for run in range(self.runs):
                if self.length(run) == length:
                    self.wake(run)
        self.trail_length, self._keeps_trail = 0, False  # there is nothing to go back to
        is_alive = self.propagate()
        self._keeps_trail = True
        return is_alive

    def _dead_end(self, cell: int, run: int) -> bool:
        self.dead_cell, self.dead_run = cell, run
        return False

    def length(self, run: int) -> int:
        return self.starts[run + 1] - self.starts[run]

    def crossing(self, cell: int, run: int) -> int:
        """The cell's other run."""
        return self.across[cell] + self.down[cell] - run

    def by_clues(self, cell: int) -> int:
        """The digits that a cell's two clues allow, each taken alone."""
        return self._by_clue(self.across[cell]) & self._by_clue(self.down[cell]) & self.every_digit

    def _by_clue(self, run: int) -> int:
        total = self.least[run] if self.least[run] == self.most[run] else 0
        return _ALLOWED[self.length(run)][total]

    def put(self, cell: int, mask: int) -> None:
        """Change a cell's candidates, and draw nothing from that."""
        if self._keeps_trail:
            if self.trail_length == len(self._trail_cells):
                self._trail_cells = with_more_room(self._trail_cells)
                self._trail_masks = with_more_room(self._trail_masks)
            self._trail_cells[self.trail_length] = cell
            self._trail_masks[self.trail_length] = self.candidates[cell]
            self.trail_length += 1
        self.looseness += _LOOSENESS[mask] - _LOOSENESS[self.candidates[cell]]
        self.candidates[cell] = mask

    def undo(self, length: int) -> None:
        """Go back to when the trail had this length."""
        while self.trail_length > length:
            self.trail_length -= 1
            cell, mask = self._trail_cells[self.trail_length], self._trail_masks[self.trail_length]
            self.looseness += _LOOSENESS[mask] - _LOOSENESS[self.candidates[cell]]
            self.candidates[cell] = mask

    def forget_trail(self) -> None:
        """Make the changes so far final."""
        self.trail_length = 0

    def wake(self, run: int) -> None:
        if not self._is_awake[run]:
            self._is_awake[run] = True
            self._queue[self._tail] = run
            self._tail = self._tail + 1 if self._tail < self.runs else 0

    def restrict(self, cell: int, mask: int) -> bool:
        """Keep only these of a cell's candidates, and propagate."""
        mask &= self.candidates[cell]
        if not mask:
            return self._dead_end(cell, self.across[cell])
        if mask != self.candidates[cell]:
            self.put(cell, mask)
            self.wake(self.across[cell])
            self.wake(self.down[cell])
        return self.propagate()

    def bound_sum(self, run: int, least: int, most: int) -> None:
        """Set the bounds of a run's sum. They are not on the trail, so the caller puts them
        back."""
        self.least[run], self.most[run] = least, most

    def propagate(self) -> bool:
        """Revise runs until none is awake. After a dead end, the candidates are only fit to
        undo."""
        is_alive = True
        while self._head != self._tail:
            run = self._queue[self._head]
            self._head = self._head + 1 if self._head < self.runs else 0
            self._is_awake[run] = False
            if is_alive:
                self.work += 1
                is_alive = self._revise(run)
        return is_alive

    def _revise(self, run: int) -> bool:
        count = used = repeated = 0
        for at in range(self.starts[run], self.starts[run + 1]):
            mask = self.candidates[self.members[at]]
            if _SIZE[mask] > 1:
                self._open_cells[count] = self.members[at]
                count += 1
            else:
                repeated |= used & mask
                used |= mask
        if not count:
            if repeated or not self.least[run] <= _TOTAL[used] <= self.most[run]:
                return self._dead_end(self.members[self.starts[run]], run)
            return True
        if repeated or not self._filter_open_cells(run, count, used):
            return self._dead_end(self._open_cells[0], run)
        for at in range(count):
            cell = self._open_cells[at]
            if self.filter.masks[at] != self.candidates[cell]:
                self.narrow_by(run, cell, self.filter.masks[at])
        return True

    def _filter_open_cells(self, run: int, count: int, used: int) -> bool:
        """Leave in the filter what the open cells can hold, beside the `used` digits."""
        least = max(0, self.least[run] - _TOTAL[used])
        most = self.most[run] - _TOTAL[used]
        if most < count:
            return False
        fewest = _MAX_DIGIT
        for at in range(count):
            self.filter.masks[at] = self.candidates[self._open_cells[at]] & ~used
            fewest = min(fewest, _SIZE[self.filter.masks[at]])
        if self.strength != _ARRANGEMENTS:
            total = least if least == most else 0
            return self.filter.keep_by_sets(count, total, self.every_digit & ~used, self.strength)
        is_blank = self.least[run] == 0 and self.most[run] == _ANY_SUM
        if is_blank and fewest >= count:
            return True  # whatever digit one cell takes, each of the others has one left
        return self.filter.keep_arranged(count, least, most)

    def narrow_by(self, run: int, cell: int, mask: int) -> None:
        """Revising the run has left the cell these candidates."""
        self.put(cell, mask)
        self.wake(self.crossing(cell, run))
        if self.strength != _ARRANGEMENTS:
            self.wake(run)  # a weaker strength may find more on a second look

    # What candidates.py reads.

    def masks_of(self, cells: list[int]) -> list[int]:
        masks = []
        for cell in cells:
            if not 0 <= cell < len(self.candidates):
                raise IndexError(f"there is no cell {cell}")
            masks.append(self.candidates[cell])
        return masks

    def sum_bounds(self, run: int) -> tuple[int, int]:
        self._check_run(run)
        return self.least[run], self.most[run]

    def _check_run(self, run: int) -> None:
        if not 0 <= run < self.runs:
            raise IndexError(f"there is no run {run}")

    def open_cells(self) -> list[int]:
        found = []
        for at in range(self.whites):
            if _SIZE[self.candidates[self.members[at]]] > 1:
                found.append(self.members[at])
        return found

    def open_in(self, run: int) -> list[int]:
        self._check_run(run)
        found = []
        for at in range(self.starts[run], self.starts[run + 1]):
            if _SIZE[self.candidates[self.members[at]]] > 1:
                found.append(self.members[at])
        return found

    def settled(self) -> list[int]:
        found = []
        for cell in range(len(self.candidates)):
            found.append(_ONLY[self.candidates[cell]])
        return found

    def settled_since(self, length: int) -> set[int]:
        """The cells that have been settled since the trail had this length."""
        found = set()
        for at in range(length, self.trail_length):
            if _SIZE[self.candidates[self._trail_cells[at]]] == 1:
                found.add(self._trail_cells[at])
        return found

    def remainder(self, run: int) -> int:
        self._check_run(run)
        if self.least[run] != self.most[run]:
            return 0
        total = self.least[run]
        for at in range(self.starts[run], self.starts[run + 1]):
            total -= _ONLY[self.candidates[self.members[at]]]
        return total
