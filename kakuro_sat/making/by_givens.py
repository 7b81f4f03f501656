"""Make an area unique with few givens.

One solution is the target. A given rules out each other solution that has another digit in its
cell. So the givens must be a hitting set: for each other solution, they include a cell in which it
differs from the target. If one differs in cells {a, b, c, d} and another in {c, d, e, f}, then
giving c rules out both.

There may be too many solutions to list, so they are met one at a time. Choose cells that hit all
that are known, ask for a second solution under those givens, and repeat until there is none. Only
where all solutions can be listed is the smallest hitting set found, and so proved to be least.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from heapq import nsmallest
from itertools import chain, combinations
from random import Random

from kakuro_sat.core.areas import Digits
from kakuro_sat.core.board import Layout
from kakuro_sat.core.errors import LimitError
from kakuro_sat.core.outcomes import Refuted
from kakuro_sat.kernel.budgets import task_budget
from kakuro_sat.solving.area_search import AreaSearch
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.split import Split

_MOST_FOR_A_PROOF = 6  # givens. An area that needs more has too many solutions to list.
_SOLUTIONS_FOR_A_PROOF = 1500
_SOLUTIONS_FOR_A_TRADE = 40
_STEPS_FOR_A_PROOF = 200_000
_SOLUTIONS_BETWEEN_CHOICES = 4  # while the givens are still chosen afresh
_PATIENCE_A_CELL = 2  # solutions to meet before the choice of givens is left to stand
_TRADES_A_GIVEN = 2


class GivenMender:
    """After `cover`, `givens` always leaves just one solution, `target`.

    `least` says that no fewer givens would do.
    """

    def __init__(self, target: Digits, kept: Digits, context: Context) -> None:
        """Another solution may become the target, if it has the `kept` digits too."""
        self._kept = {cell: kept[cell] for cell in target if cell in kept}
        self._context = context
        self.target = target
        self.givens: Digits = {}
        self.least = False
        self._cells: list[int] = []
        self._differences: list[set[int]] = []  # for each second solution met, where it differs

    def working_on(self, split: Split, cells: Sequence[int]) -> AreaSearch:
        """Open the search that the other methods ask. The caller closes it."""
        self._area_search = AreaSearch(split, cells, self._context)
        return self._area_search

    def _all_solutions(self, most: int, givens: Digits) -> list[Digits] | None:
        """List the solutions with these givens, if they are fewer than `most` and quick to list."""
        found = [self.target]
        finished = self._area_search.add_solutions(found, most, givens, insist=False)
        return found if finished and len(found) < most else None

    def cover(self, rng: Random) -> None:
        """A quick first answer: give a cell in which a second solution differs, until none does."""
        self._cells = rng.sample(list(self.target), len(self.target))
        self.givens = self._covering(patience=0)
        self.least = len(self.givens) <= 1

    def _covering(self, patience: int) -> Digits:
        """Givens that leave no second solution. Until `patience` of those are known, the whole
        choice is made again after every few new ones, since the first cells were chosen blind."""
        target = self.target
        givens: Digits = {}
        while True:
            self._hit_known_solutions(givens)
            second = self._area_search.second_with(target, givens)
            if isinstance(second, Refuted):
                return givens
            self._differences.append({c for c in target if second.digits[c] != target[c]})
            known = len(self._differences)
            if known < patience and known % _SOLUTIONS_BETWEEN_CHOICES == 0:
                givens = {}

    def _hit_known_solutions(self, givens: Digits) -> None:
        """Add to `givens` greedily: always the cell that rules out most of those that are left."""
        left = [differing for differing in self._differences if differing.isdisjoint(givens)]
        votes = Counter(chain.from_iterable(left))
        while left:
            self._context.deadline.check()
            best = max(self._cells, key=votes.__getitem__)
            givens[best] = self.target[best]
            votes.subtract(chain.from_iterable(one for one in left if best in one))
            left = [differing for differing in left if best not in differing]

    def improve(self, layout: Layout) -> None:
        """Choose again with more care, trade two givens for one, and try to prove it least."""
        self._prune()
        if not self.least:
            patience = task_budget(_PATIENCE_A_CELL * len(self.target))
            self.givens = min(self.givens, self._covering(patience), key=len)
            self._prune()
        self._trade_pairs(layout)
        self._prune()
        if not self.least and len(self.givens) <= _MOST_FOR_A_PROOF:
            if solutions := self._all_solutions(_SOLUTIONS_FOR_A_PROOF, {}):
                with suppress(_TooLong):
                    self._search_fewest(_HittingSets(solutions))

    def _prune(self) -> None:
        """Drop each given that the others make needless."""
        for cell in list(self.givens):
            others = {other: digit for other, digit in self.givens.items() if other != cell}
            if isinstance(self._area_search.second_with(self.target, others), Refuted):
                self.givens = others
        if len(self.givens) <= 1:
            self.least = True

    def _trade_pairs(self, layout: Layout) -> None:
        """Try to replace two givens by one. The pairs that lie closest together are tried."""

        def distance(pair: tuple[int, int]) -> int:
            self._context.deadline.check()
            (r1, c1), (r2, c2) = map(layout.place, pair)
            return abs(r1 - r2) + abs(c1 - c2)

        tries = _TRADES_A_GIVEN * len(self.givens)
        for pair in nsmallest(tries, combinations(self.givens, 2), key=distance):
            if all(cell in self.givens for cell in pair):
                others = {cell: digit for cell, digit in self.givens.items() if cell not in pair}
                if solutions := self._all_solutions(_SOLUTIONS_FOR_A_TRADE, others):
                    self._adopt(others, _HittingSets(solutions), size=1)

    def _search_fewest(self, hitting: _HittingSets) -> None:
        """Try each smaller number of givens, against all the solutions of the area."""
        another_target_needs_fewer = False
        for size in range(1, len(self.givens)):
            self._context.deadline.check()
            if self._adopt({}, hitting, size):
                break
            if self._kept and not another_target_needs_fewer:
                another_target_needs_fewer = hitting.any_with(size, {}) is not None
        self.least = not another_target_needs_fewer

    def _adopt(self, others: Digits, hitting: _HittingSets, size: int) -> bool:
        """If `others` and `size` more givens can leave one solution, take those and that."""
        found = hitting.any_with(size, self._kept)
        if found is None:
            return False
        self.target, cells = found
        self.givens = others | {cell: self.target[cell] for cell in cells}
        return True


class _TooLong(LimitError):
    """The search for a hitting set has used up its steps."""


class _HittingSets:
    """Among a full list of solutions, finds cells whose digits single one out: for each other
    solution, some cell in which it differs. A set of solutions is an int with a bit for each."""

    def __init__(self, solutions: Sequence[Digits]) -> None:
        self._solutions = solutions
        self._steps = 0
        self._all = (1 << len(solutions)) - 1
        # For a cell and a digit, the solutions that have that digit there.
        self._having: Counter[tuple[int, int]] = Counter()
        for number, digits in enumerate(solutions):
            for cell_and_digit in digits.items():
                self._having[cell_and_digit] |= 1 << number
        self._open = [
            cell for cell, digit in solutions[0].items() if self._having[cell, digit] != self._all
        ]

    def any_with(self, size: int, kept: Digits) -> tuple[Digits, list[int]] | None:
        """A solution with the `kept` digits, and at most `size` cells that single it out."""
        for number, digits in enumerate(self._solutions):
            if not kept.items() <= digits.items():
                continue
            # Cells that tell the same solutions apart are interchangeable, so one of them will do.
            cell_leaving = {self._having[cell, digits[cell]]: cell for cell in self._open}
            others = self._all & ~(1 << number)
            cells = self._hit(others, cell_leaving, size)
            if cells is not None:
                return digits, cells
        return None

    def _hit(self, others: int, cell_leaving: dict[int, int], size: int) -> list[int] | None:
        """At most `size` cells that rule out `others`. One of them must rule out the first."""
        if not others:
            return []
        if size == 0:
            return None
        self._steps += 1
        if self._steps > _STEPS_FOR_A_PROOF:
            raise _TooLong
        first = others & -others  # the lowest bit
        for agreeing, cell in cell_leaving.items():
            if not agreeing & first:
                rest = self._hit(others & agreeing, cell_leaving, size - 1)
                if rest is not None:
                    return [cell, *rest]
        return None
