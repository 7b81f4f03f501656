"""Remove candidates until each has a supporting arrangement in both of its runs."""

from __future__ import annotations

import math

from kakuro_sat.core import digits
from kakuro_sat.core.board import Board
from kakuro_sat.kernel import Ints, ints, zeros

# How much is drawn from one run. Each strength is the rank of its hardest technique in logic/.
SETS, BOUNDS, FITTING, ARRANGEMENTS = 2, 3, 5, 7
ANY_SUM = 45
LOOSENESS = [round(1024 * math.log(size or 1)) for size in digits.SIZE]

_SIZE, _TOTAL, _LOOSENESS = digits.SIZE, digits.TOTAL, LOOSENESS
_LEAST = [min(found, default=0) for found in digits.DIGITS]
_MOST = [max(found, default=0) for found in digits.DIGITS]
# The digit sets by size and then total. Those of one clue start at _FIRST_SET[47 * size + total].
_SETS = sorted(range(512), key=lambda mask: (digits.SIZE[mask], digits.TOTAL[mask]))
_FIRST_SET = [0] * 472
_ALLOWED = [0] * 460  # at 46 * size + total: the digits of those sets. Total 0 is a blank clue.
# A family of digit sets has bit m for the set with mask m, in eight words of 64 bits.
_BELOW = [0] * 3760  # at 8 * (47 * size + total): the sets of that size with a lesser total
_LACKING = [  # in one word, the sets without each of the first six digits
    0x5555555555555555,
    0x3333333333333333,
    0x0F0F0F0F0F0F0F0F,
    0x00FF00FF00FF00FF,
    0x0000FFFF0000FFFF,
    0x00000000FFFFFFFF,
]
_NEEDED = [0] * 80
_REACHED = [0] * 80


def _fill_tables() -> None:
    one = 1
    for mask in range(512):
        size, total = _SIZE[mask], _TOTAL[mask]
        _FIRST_SET[47 * size + total + 1] += 1
        _ALLOWED[46 * size + total] |= mask
        _BELOW[8 * (47 * size + total + 1) + (mask >> 6)] |= one << (mask & 63)
    for clue in range(1, 472):
        _FIRST_SET[clue] += _FIRST_SET[clue - 1]
    for size in range(10):
        _ALLOWED[46 * size] = 511
        for at in range(8 * 47 * size + 8, 8 * 47 * (size + 1)):
            _BELOW[at] |= _BELOW[at - 8]


_fill_tables()


def _keep_partners(masks: Ints, count: int, total: int) -> bool:
    """The commonest cases, one cell or two, need no families."""
    if count == 1:
        masks[0] &= 1 << total >> 1 if total <= 9 else 0
        return masks[0] != 0
    first = second = 0
    for digit in range(max(1, total - 9), min(10, total)):
        if 2 * digit != total and masks[0] << 1 >> digit & masks[1] << 1 >> (total - digit) & 1:
            first |= 1 << digit - 1
            second |= 1 << total - digit - 1
    masks[0], masks[1] = first, second
    return first != 0


def keep_arranged(masks: Ints, count: int, least: int, most: int) -> bool:
    """core/supports.py in 64-bit words, for a sum from `least` to `most`. False if none is left."""
    if count < 3 and least == most:
        return _keep_partners(masks, count, least)
    # Backward: the sets that the first cells may use, if the rest are to finish the sum.
    for w in range(8):
        _NEEDED[8 * count + w] = (
            _BELOW[8 * (47 * count + most + 1) + w] & ~_BELOW[8 * (47 * count + least) + w]
        )
    for cell in range(count - 1, 0, -1):
        here, later = 8 * cell, 8 * cell + 8
        for w in range(8):
            _NEEDED[here + w] = 0
        for digit in range(9):
            if masks[cell] >> digit & 1:
                if digit < 6:
                    lacking = _LACKING[digit]
                    for w in range(8):
                        _NEEDED[here + w] |= _NEEDED[later + w] >> (1 << digit) & lacking
                else:
                    for w in range(8):
                        if not w >> (digit - 6) & 1:
                            _NEEDED[here + w] |= _NEEDED[later + w + (1 << (digit - 6))]
    # Forward: a digit stays if it leads from a set that is reached to one that is needed.
    for w in range(8):
        _REACHED[w] = 0
    _REACHED[0] = 1
    for cell in range(count):
        now, later = 8 * cell, 8 * cell + 8
        for w in range(8):
            _REACHED[later + w] = 0
        for digit in range(9):
            if masks[cell] >> digit & 1:
                found = 0
                if digit < 6:
                    lacking = _LACKING[digit]
                    for w in range(8):
                        step = (_REACHED[now + w] & lacking) << (1 << digit) & _NEEDED[later + w]
                        _REACHED[later + w] |= step
                        found |= step
                else:
                    for w in range(8):
                        if w >> (digit - 6) & 1:
                            step = _REACHED[now + w - (1 << (digit - 6))] & _NEEDED[later + w]
                            _REACHED[later + w] |= step
                            found |= step
                if not found:
                    masks[cell] ^= 1 << digit
        if not masks[cell]:
            return False
    return True


def keep_by_sets(masks: Ints, count: int, total: int, free: int, strength: int) -> bool:
    """One round of what a person draws from a run's digit sets. `total` is 0 under a blank clue."""
    anywhere = lowest = highest = twice = 0
    for cell in range(count):
        twice |= anywhere & masks[cell]
        anywhere |= masks[cell]
        lowest += _LEAST[masks[cell]]
        highest += _MOST[masks[cell]]
    allowed, required = 0, 511
    clue = 47 * count + total
    for at in range(_FIRST_SET[clue], _FIRST_SET[clue + 1 if total else clue + 46]):
        chosen = _SETS[at]
        fits = not chosen & ~(anywhere if strength >= FITTING and total else free)
        for cell in range(count if fits and total and strength >= FITTING else 0):
            fits = fits and (chosen & masks[cell]) != 0
        if fits:
            allowed |= chosen
            required &= chosen
    if count == 2 and total and strength >= FITTING:
        return keep_arranged(masks, 2, total, total)
    for cell in range(count):
        mask = masks[cell]
        keep = allowed
        if total and strength >= BOUNDS:
            keep &= (1 << max(0, min(9, total - lowest + _LEAST[mask]))) - 1
            keep &= -1 << max(0, min(9, total - highest + _MOST[mask] - 1))
        if strength >= FITTING and mask & required & ~twice:
            keep &= required & ~twice  # a digit that has no other home
        masks[cell] = mask & keep
        if not masks[cell]:
            return False
    return True


class Narrowing:
    """Each cell's candidates, as a mask. A run's sum lies from `least` to `most`.

    Changes go on a trail, so that `undo` can go back to any earlier `top`. `looseness` is the
    logarithm of the ways to take one candidate from each cell, and 0 once all are settled.
    """

    def __init__(self, board: Board, strength: int = 7) -> None:
        layout = board.layout
        self.board, self.layout, self.strength = board, layout, strength
        self.runs = len(board.sums)
        self.every = (1 << board.digits) - 1
        self.least, self.most = ints(board.sums), zeros(self.runs)
        self.candidates = zeros(layout.size)
        self.top = self.looseness = self.work = self._head = self._tail = 0
        self.dead_cell = self.dead_run = -1
        self._queue, self._queued = zeros(self.runs + 1), zeros(self.runs)
        self.trail = zeros(64)
        self._index()

    def _index(self) -> None:
        self.starts, self.members = self.layout.starts, self.layout.members
        self.across, self.down = zeros(self.layout.size), zeros(self.layout.size)
        self._masks, self._cells = zeros(9), zeros(9)
        for run in range(self.runs):
            self.most[run] = self.least[run] or ANY_SUM
            for at in range(self.starts[run], self.starts[run + 1]):
                if 2 * at < self.starts[self.runs]:
                    self.across[self.members[at]] = run
                else:
                    self.down[self.members[at]] = run

    def begin(self) -> bool:
        """Narrow from the clues and givens alone. False says that there is no solution."""
        for run in range(self.runs):
            length = self.starts[run + 1] - self.starts[run]
            if self.least[run] > ANY_SUM or length > _SIZE[self.every]:
                self.dead_cell, self.dead_run = self.members[self.starts[run]], run
                return False
        for at in range(self.starts[self.runs] // 2):
            cell = self.members[at]
            self.candidates[cell] = self.allowed(self.across[cell]) & self.allowed(self.down[cell])
        for cell, digit in self.board.givens.items():
            self.candidates[cell] &= 1 << digit - 1
        self.looseness = 0
        for at in range(self.starts[self.runs] // 2):
            cell = self.members[at]
            self.looseness += _LOOSENESS[self.candidates[cell]]
            if not self.candidates[cell]:
                self.dead_cell, self.dead_run = cell, self.across[cell]
                return False
        for length in range(1, 10):  # short runs settle the most for the least
            for run in range(self.runs):
                if self.starts[run + 1] - self.starts[run] == length:
                    self.wake(run)
        self.top = -1  # there is nothing to go back to
        alive = self.narrow()
        self.top = 0
        return alive

    def allowed(self, run: int) -> int:
        """The digits that a run's clue alone allows."""
        total = self.least[run] if self.least[run] == self.most[run] else 0
        return _ALLOWED[46 * (self.starts[run + 1] - self.starts[run]) + total] & self.every

    def put(self, cell: int, mask: int) -> None:
        """Change a cell's candidates, and draw nothing from that."""
        if self.top >= 0:
            if self.top == len(self.trail):
                longer = zeros(4 * self.top)
                self.trail, shorter = longer, self.trail
                for at in range(self.top):
                    self.trail[at] = shorter[at]
            self.trail[self.top] = cell << 9 | self.candidates[cell]
            self.top += 1
        self.looseness += _LOOSENESS[mask] - _LOOSENESS[self.candidates[cell]]
        self.candidates[cell] = mask

    def wake(self, run: int) -> None:
        """Have `narrow` look at this run."""
        if not self._queued[run]:
            self._queued[run] = 1
            self._queue[self._tail] = run
            self._tail = self._tail + 1 if self._tail < self.runs else 0

    def restrict(self, cell: int, mask: int) -> bool:
        """Keep only these of a cell's candidates, and narrow."""
        mask &= self.candidates[cell]
        if not mask:
            self.dead_cell, self.dead_run = cell, self.across[cell]
            return False
        if mask != self.candidates[cell]:
            self.put(cell, mask)
            self.wake(self.across[cell])
            self.wake(self.down[cell])
        return self.narrow()

    def narrow(self) -> bool:
        """Revise runs until none is awake. After False, the candidates are only fit to undo."""
        alive = True
        while self._head != self._tail:
            run = self._queue[self._head]
            self._head = self._head + 1 if self._head < self.runs else 0
            self._queued[run] = 0
            if alive:
                self.work += 1
                alive = self._revise(run)
        return alive

    def _revise(self, run: int) -> bool:
        count = used = repeated = 0
        for at in range(self.starts[run], self.starts[run + 1]):
            mask = self.candidates[self.members[at]]
            if mask & (mask - 1):
                self._cells[count] = self.members[at]
                count += 1
            else:
                repeated |= used & mask
                used |= mask
        least = max(0, self.least[run] - _TOTAL[used])
        most = self.most[run] - _TOTAL[used]
        alive = not repeated and most >= count and (count > 0 or least == 0)
        if alive and count:
            scarce = False  # with as many candidates each as there are cells, any digit will do
            for at in range(count):
                self._masks[at] = self.candidates[self._cells[at]] & ~used
                scarce |= _SIZE[self._masks[at]] < count
            if self.strength == ARRANGEMENTS:
                is_blank = not self.least[run] and self.most[run] == ANY_SUM
                alive = (is_blank and not scarce) or keep_arranged(self._masks, count, least, most)
            else:
                total = least if least == most else 0
                alive = keep_by_sets(self._masks, count, total, self.every & ~used, self.strength)
        if not alive:
            self.dead_run = run
            self.dead_cell = self._cells[0] if count else self.members[self.starts[run]]
            return False
        for at in range(count):
            cell = self._cells[at]
            if self._masks[at] != self.candidates[cell]:
                self.put(cell, self._masks[at])
                self.wake(self.across[cell] + self.down[cell] - run)
                if self.strength != ARRANGEMENTS:
                    self.wake(run)
        return True

    def span_running_totals(self, run: int, low: Ints, high: Ints) -> None:
        """At each of the run's places in `members`, the least and greatest total up to there."""
        first, count = self.starts[run], self.starts[run + 1] - self.starts[run]
        self.work += 2
        for at in range(count):
            self._masks[at] = self.candidates[self.members[first + at]]
            low[first + at], high[first + at] = 0, ANY_SUM
        if count > 3 and keep_arranged(self._masks, count, self.least[run], self.most[run]):
            for size in range(2, count - 1):
                least, most = ANY_SUM, 0
                for at in range(_FIRST_SET[47 * size], _FIRST_SET[47 * size + 46]):
                    if _REACHED[8 * size + (_SETS[at] >> 6)] >> (_SETS[at] & 63) & 1:
                        least, most = min(least, _TOTAL[_SETS[at]]), _TOTAL[_SETS[at]]
                low[first + size - 1], high[first + size - 1] = least, most
        low[first + count - 1], high[first + count - 1] = self.least[run], self.most[run]

    def undo(self, mark: int) -> None:
        while self.top > mark:
            self.top -= 1
            cell, mask = self.trail[self.top] >> 9, self.trail[self.top] & 511
            self.looseness += _LOOSENESS[mask] - _LOOSENESS[self.candidates[cell]]
            self.candidates[cell] = mask

    def forget(self) -> None:
        """Make the changes so far final."""
        self.top = 0

    def open_cells(self) -> list[int]:
        found = []
        for at in range(self.starts[self.runs] // 2 if self.looseness else 0):
            if _SIZE[self.candidates[self.members[at]]] > 1:
                found.append(self.members[at])
        return found

    def settled(self) -> list[int]:
        """A fill with the digits that are settled, and 0 elsewhere."""
        found = []
        for cell in range(len(self.candidates)):
            mask = self.candidates[cell]
            found.append(_LEAST[mask] if _SIZE[mask] == 1 else 0)
        return found

    def open_in(self, run: int) -> list[int]:
        found = []
        for at in range(self.starts[run], self.starts[run + 1]):
            if _SIZE[self.candidates[self.members[at]]] > 1:
                found.append(self.members[at])
        return found

    def left(self, run: int) -> int:
        """What the run's open cells must add up to, or 0 if that is not known."""
        total = self.least[run]
        for at in range(self.starts[run], self.starts[run + 1]):
            if _SIZE[self.candidates[self.members[at]]] == 1:
                total -= _LEAST[self.candidates[self.members[at]]]
        return total if self.least[run] == self.most[run] else 0
