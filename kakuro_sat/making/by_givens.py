"""Make an area unique with few givens."""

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
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.inquiry import Inquiry
from kakuro_sat.solving.split import Split

_MOST_FOR_A_PROOF = 6  # givens. An area that needs more has too many solutions to list.
_SOLUTIONS_FOR_A_PROOF = 1500
_SOLUTIONS_FOR_A_TRADE = 40
_STEPS_FOR_A_PROOF = 200_000


class GivenMender:
    """After `cover`, `givens` always leaves just one solution, `target`."""

    def __init__(self, target: Digits, own: bool, context: Context) -> None:
        """If `target` is the setter's `own` fill, it stays the solution."""
        self._own = own
        self._context = context
        self.target = target
        self.givens: Digits = {}
        self.least = False
        self._cells: list[int] = []
        self._rivals: list[set[int]] = []  # for each other solution met, where it differs

    def working_on(self, split: Split, cells: Sequence[int]) -> Inquiry:
        """Open the inquiry that the other methods ask. The caller closes it."""
        self._inquiry = Inquiry(split, cells, self._context)
        return self._inquiry

    def _all_solutions(self, most: int, givens: Digits) -> list[Digits] | None:
        """If there are fewer than `most`, and they are quick to list."""
        listed = self._inquiry.add_solutions(found := [self.target], most, givens, insist=False)
        return found if listed and len(found) < most else None

    def cover(self, rng: Random) -> None:
        """A quick first answer: give a cell in which some rival differs, until there is none."""
        self._cells = rng.sample(list(self.target), len(self.target))
        self.givens = self._covering(0)
        self.least = len(self.givens) < 2

    def _covering(self, patience: int) -> Digits:
        """Give the cells in which most rivals differ. Until `patience` rivals are known, the whole
        choice is made again after every few new ones."""
        target, rivals = self.target, self._rivals
        givens: Digits = {}
        while True:
            left = [differing for differing in rivals if differing.isdisjoint(givens)]
            votes = Counter(chain.from_iterable(left))
            while left:
                self._context.clock.check()
                best = max(self._cells, key=votes.__getitem__)
                givens[best] = target[best]
                votes.subtract(chain.from_iterable(one for one in left if best in one))
                left = [differing for differing in left if best not in differing]
            second = self._inquiry.second_with(target, givens)
            if isinstance(second, Refuted):
                return givens
            rivals.append({cell for cell in target if second.digits[cell] != target[cell]})
            if len(rivals) < patience and not len(rivals) % 4:
                givens = {}

    def _prune(self) -> None:
        for cell in list(self.givens):
            others = {other: digit for other, digit in self.givens.items() if other != cell}
            if isinstance(self._inquiry.second_with(self.target, others), Refuted):
                self.givens = others
        self.least |= len(self.givens) < 2

    def improve(self, layout: Layout) -> None:
        """Choose again with more care, trade two givens for one, and try to prove it least."""

        def distance(pair: tuple[int, int]) -> int:
            self._context.clock.check()
            (r1, c1), (r2, c2) = map(layout.place, pair)
            return abs(r1 - r2) + abs(c1 - c2)

        self._prune()
        if not self.least:
            patience = task_budget(2 * len(self.target))
            self.givens = min(self.givens, self._covering(patience), key=len)
            self._prune()
        for pair in nsmallest(2 * len(self.givens), combinations(self.givens, 2), key=distance):
            if all(cell in self.givens for cell in pair):
                others = {cell: digit for cell, digit in self.givens.items() if cell not in pair}
                if found := self._all_solutions(_SOLUTIONS_FOR_A_TRADE, others):
                    self._adopt(others, _HittingSets(found), 1)
        self._prune()
        if not self.least and len(self.givens) <= _MOST_FOR_A_PROOF:
            if found := self._all_solutions(_SOLUTIONS_FOR_A_PROOF, {}):
                with suppress(_TooLong):
                    self._search_fewest(_HittingSets(found))

    def _search_fewest(self, hitting: _HittingSets) -> None:
        fewest = None
        for size in range(1, len(self.givens)):
            self._context.clock.check()
            if self._adopt({}, hitting, size):
                break
            if self._own and fewest is None and hitting.any_with(size):
                fewest = size  # but only for a solution that is not the setter's
        self.least = fewest is None

    def _adopt(self, others: Digits, hitting: _HittingSets, size: int) -> bool:
        found = hitting.any_with(size, first_only=self._own)
        if found:
            self.target, cells = found
            self.givens = others | {cell: self.target[cell] for cell in cells}
        return found is not None


class _TooLong(LimitError):
    pass


class _HittingSets:
    """Among a full list of solutions, finds cells whose digits single one out: for each other
    solution, some cell in which it differs."""

    def __init__(self, solutions: Sequence[Digits]) -> None:
        self._solutions = solutions
        self._steps = 0
        self._having: Counter[tuple[int, int]] = Counter()  # sets of solutions, as bits
        for number, digits in enumerate(solutions):
            for pair in digits.items():
                self._having[pair] |= 1 << number
        everyone = (1 << len(solutions)) - 1
        self._open = [pair[0] for pair in solutions[0].items() if self._having[pair] != everyone]
        self._everyone = everyone

    def any_with(self, size: int, first_only: bool = False) -> tuple[Digits, list[int]] | None:
        for number, digits in enumerate(self._solutions[:1] if first_only else self._solutions):
            # Cells that tell the same solutions apart are interchangeable.
            alike = {self._having[cell, digits[cell]]: cell for cell in self._open}
            cells = self._hit(self._everyone ^ 1 << number, alike, size)
            if cells is not None:
                return digits, cells
        return None

    def _hit(self, rivals: int, alike: dict[int, int], size: int) -> list[int] | None:
        if not rivals or not size:
            return None if rivals else []
        self._steps += 1
        if self._steps > _STEPS_FOR_A_PROOF:
            raise _TooLong
        one = rivals & -rivals
        for agreeing, cell in alike.items():
            if not agreeing & one:
                rest = self._hit(rivals & agreeing, alike, size - 1)
                if rest is not None:
                    return [cell, *rest]
        return None
