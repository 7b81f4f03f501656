"""Change a fill, and the sums read off it, until deduction alone leads back to it.

The energy is the logarithm of the candidates that narrowing leaves. After a move only a window
round it is narrowed afresh, which is quick and a little hopeful, so the whole grid is narrowed
again now and then, and always before a fill counts as settled.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cache, lru_cache
from random import Random

from kakuro_sat.core.board import Board, Fill, Layout
from kakuro_sat.core.digits import DIGITS, ONLY, SIZE, TOTAL, digit_sets, mask_of, union, up_to
from kakuro_sat.presolve.supports import supports
from kakuro_sat.system.clock import Clock

# From what is left of a sum, the open cells' candidates and the free digits, narrower candidates.
Rule = Callable[[int, tuple[int, ...], int], tuple[int, ...]]
Move = dict[int, int]

_LOG = [math.log(size or 1) for size in SIZE]
_MOVES_BETWEEN_RECOUNTS = 10
_LEEWAY = 0.25
_NEIGHBOURS = 0.3  # the share of moves made beside an open cell rather than on it


def arrangements(total: int, masks: tuple[int, ...], free: int) -> tuple[int, ...]:
    """The strongest rule that looks at one run."""
    return supports(total, masks)


@cache
def _allowed(total: int, length: int, digits: int) -> int:
    return union(digit_sets(total, length, up_to(digits)))


@lru_cache(maxsize=2**17)
def _narrowed(rule: Rule, digits: int, total: int, masks: tuple[int, ...]) -> list[tuple[int, int]]:
    """The positions in a run whose candidates the rule narrows, with their new candidates."""
    used = union(mask for mask in masks if ONLY[mask])
    # Cells with equal candidates fare alike, so sorted they share one entry in the rule's cache.
    before = tuple(sorted([mask & ~used for mask in masks if not ONLY[mask]]))
    if not before:
        return []
    after = rule(total and total - TOTAL[used], before, up_to(digits) & ~used)
    becomes = dict(zip(before, after, strict=True))
    pairs = [(at, becomes[mask & ~used]) for at, mask in enumerate(masks) if not ONLY[mask]]
    return [(at, mask) for at, mask in pairs if mask != masks[at]]


def random_fill(layout: Layout, digits: int, rng: Random) -> Fill | None:
    """Digits with no repeat in a run. No run may have more cells than there are digits."""
    fill = [0] * layout.size
    waiting = layout.cells[::-1]
    for _ in range(200 * len(waiting)):
        cell = waiting.pop()
        peers = layout.peers(cell)
        free = up_to(digits) & ~mask_of(fill[peer] for peer in peers)
        digit = rng.choice(DIGITS[free or up_to(digits)])
        for peer in peers:
            if fill[peer] == digit:
                fill[peer] = 0
                waiting.append(peer)
        fill[cell] = digit
        if not waiting:
            return fill
    return None


class Annealer:
    """Blank clues stay blank, and givens keep their digits."""

    def __init__(self, board: Board, fill: Fill, rng: Random, rule: Rule = arrangements) -> None:
        self.layout = board.layout
        self.fill = fill.copy()
        self.sums = list(board.with_sums_of(fill).sums)
        self.rng = rng
        self._start = board
        self._rule = rule
        self._allowed = [self._allowed_by_clue(run) for run in range(len(self.sums))]
        self._candidates = [0] * self.layout.size
        self._open: list[int] = []
        self._accepted = 0
        self.recount()

    def _allowed_by_clue(self, run: int) -> int:
        return _allowed(self.sums[run], len(self.layout.runs[run]), self._start.digits)

    def board(self) -> Board:
        return self._start._replace(sums=self.sums.copy())

    @property
    def settled(self) -> bool:
        return not self._open

    @property
    def open_count(self) -> int:
        return len(self._open)

    def recount(self) -> None:
        self._candidates, _ = self._narrow_afresh(self.layout.cells)
        self._open = [cell for cell in self.layout.cells if not ONLY[self._candidates[cell]]]
        self._accepted = 0

    def settle(self, moves: int, temperature: float, clock: Clock) -> bool:
        """Anneal until the rule settles every cell, for at most this many moves."""
        for made in range(moves):
            if self.settled:
                break
            if not made % 32:
                clock.check(f"{len(self._open)} cells open")
            self.attempt(self.move_at(self.troubled_cell()), temperature)
        return self.settled

    def troubled_cell(self) -> int:
        cell = self.rng.choice(self._open)
        if self.rng.random() < _NEIGHBOURS:
            side = self.rng.choice((self.layout.across, self.layout.down))
            return self.rng.choice(self.layout.runs[side[cell]])
        return cell

    def move_at(self, cell: int, digit: int = 0) -> Move:
        """Give the cell this digit, or any. Whoever has it takes the old one. {} if barred."""
        layout, fill = self.layout, self.fill
        old = fill[cell]
        digit = digit or (old + self.rng.randrange(self._start.digits - 1)) % self._start.digits + 1
        move = {cell: digit} if digit != old else {}
        chain = list(move)
        for moved in chain:
            for peer in layout.peers(moved):
                if fill[peer] == move[moved] and peer not in move:
                    move[peer] = fill[moved]
                    chain.append(peer)
        return {} if len(move) > 4 or not move.keys().isdisjoint(self._start.givens) else move

    def write(self, move: Mapping[int, int]) -> Move:
        """Make a move, without narrowing again. Returns the move that undoes it."""
        undo = {cell: self.fill[cell] for cell in move}
        for cell, digit in move.items():
            for run in self.layout.across[cell], self.layout.down[cell]:
                if self.sums[run]:
                    self.sums[run] += digit - undo[cell]
                    self._allowed[run] = self._allowed_by_clue(run)
            self.fill[cell] = digit
        return undo

    def attempt(self, move: Move, temperature: float, price: float = 0.0) -> bool:
        """Keep the move by the Metropolis rule. `price` is added to its change of energy."""
        allowance = -temperature * math.log(1 - self.rng.random()) - price
        if not move or (self.settled and allowance <= 0):
            return False
        near = self._around(move)
        looseness = self._looseness(near)
        undo = self.write(move)
        # The clues alone often show that a move is bad, at a fraction of the cost.
        if self._looseness(near) - looseness > allowance + _LEEWAY:
            self.write(undo)
            return False
        before = self._candidates
        after, touched = self._narrow_afresh(self._around(near))
        if sum([_LOG[after[cell]] - _LOG[before[cell]] for cell in touched]) >= allowance:
            self.write(undo)
            return False
        self._candidates = after
        self._open = [cell for cell in {*self._open, *touched} if not ONLY[after[cell]]]
        self._accepted += 1
        if self.settled or self._accepted >= _MOVES_BETWEEN_RECOUNTS * (1 + len(before) // 400):
            self.recount()
        return True

    def _looseness(self, cells: Iterable[int]) -> float:
        across, down, allowed = self.layout.across, self.layout.down, self._allowed
        return sum([_LOG[allowed[across[cell]] & allowed[down[cell]]] for cell in cells])

    def _around(self, cells: Iterable[int]) -> set[int]:
        layout = self.layout
        runs = {side[cell] for cell in cells for side in (layout.across, layout.down)}
        return {cell for run in runs for cell in layout.runs[run]}

    def _narrow_afresh(self, window: Iterable[int]) -> tuple[list[int], set[int]]:
        """Forget what is known in the window, and narrow. Returns the cells touched too."""
        layout, sums, rule, digits = self.layout, self.sums, self._rule, self._start.digits
        runs, readers, givens = layout.runs, layout.readers, self._start.givens
        candidates = self._candidates.copy()
        touched = set(window)
        due = {layout.across[cell] for cell in touched}
        later = {layout.down[cell] for cell in touched}
        allowed = self._allowed
        for cell in touched:
            candidates[cell] = allowed[layout.across[cell]] & allowed[layout.down[cell]]
        for cell in touched.intersection(givens):
            candidates[cell] = mask_of([givens[cell]])
        crossing, other = layout.down, layout.across
        while due or later:
            for run in due:
                for at, mask in _narrowed(rule, digits, sums[run], readers[run](candidates)):
                    cell = runs[run][at]
                    candidates[cell] = mask
                    later.add(crossing[cell])
                    touched.add(cell)
            due, later, crossing, other = later, set(), other, crossing
        return candidates, touched
