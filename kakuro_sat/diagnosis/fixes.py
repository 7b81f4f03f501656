"""The changes that give an unsolvable puzzle a solution. Each is solved before it is offered.

Any fix changes a member of every conflict. So the items that it changes are a hitting set of the
conflicts, and those are found one by one, as the search needs them.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import DIGITS, digit_sets, up_to
from kakuro_sat.core.edits import (
    Item,
    cells_of,
    changed,
    changes_of,
    items_of,
    value_of,
    values_for,
)
from kakuro_sat.core.puzzle import Puzzle, grid_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.conflict import Conflict, by_distance
from kakuro_sat.diagnosis.findings import Fix
from kakuro_sat.kernel.budgets import task_budget
from kakuro_sat.kernel.candidates import Candidates, DeadEnd
from kakuro_sat.presolve import arithmetic
from kakuro_sat.presolve.blanks import possible_sums
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import checked, decide

Values = Mapping[Item, int]

_CONFLICTS = 20_000
_MOST_AMBIGUOUS = 200  # fixes of several changes that leave the puzzle ambiguous
_TIGHT = 40  # with no more open cells than this, the puzzle was meant to be unique
_NEAREST = {1: 60, 2: 16}  # the items worth adding to a fix, by how many are to be added
_EFFORT = task_budget(6_500_000)  # in cells narrowed
_EXCHANGED, _SIDES_EXCHANGED = "two clues exchanged", "down and across exchanged"


def slip_of(old: int, new: int) -> str | None:
    if abs(old - new) in (1, 10):
        return f"off by {'one' if abs(old - new) == 1 else 'ten'}"
    return "digits transposed" if str(old) == str(new)[::-1] else None


def strangeness(old: int, new: int) -> int:
    return 0 if slip_of(old, new) else abs(old - new)


def merit(fix: Fix) -> tuple[bool, int, int, int]:
    """Lower is better. Fixes that tie are equally good."""
    if fix.slip in (_EXCHANGED, _SIDES_EXCHANGED):
        (r1, c1), (r2, c2) = (change.cell for change in fix.changes)
        return fix.verdict != Verdict.UNIQUE, 2, -1, abs(r1 - r2) + abs(c1 - c2)
    strange = sum(strangeness(change.old, change.new) for change in fix.changes)
    return fix.verdict != Verdict.UNIQUE, len(fix.changes), strange, 0


def fix_of(board: Board, values: Values, verdict: Verdict) -> Fix:
    changes = changes_of(board, values)
    slip = slip_of(changes[0].old, changes[0].new) if len(changes) == 1 else None
    if len(changes) == 2 and min(values) >= 0:
        one, other = changes
        if (one.old, one.new) == (other.new, other.old) and abs(one.old - one.new) > 1:
            slip = _SIDES_EXCHANGED if one.cell == other.cell else _EXCHANGED
    return Fix(changes, verdict, slip)


class _Enough(Exception):
    pass


class Fixes:
    """`fewest` is the least number of changes that gives a solution, once that is known.
    `exhausted` has the numbers of changes for which every fix has been found."""

    def __init__(self, board: Board, context: Context, rng: Random) -> None:
        self._board = board
        self._context = context
        self._rng = rng
        self._regions = list(arithmetic.totals(board))
        self._conflicts = [set(r.runs) for r in self._regions if r.across != r.down]
        self._tried: set[frozenset[tuple[Item, int]]] = set()
        self._solvable: dict[frozenset[Item], bool] = {}
        self._effort = self._ambiguous = 0
        self._doubtful = False
        self.found: dict[Fix, Values] = {}
        self.fewest = 0
        self.exhausted: set[int] = set()

    def ranked(self) -> list[Fix]:
        return sorted(self.found, key=lambda fix: (merit(fix), self._loosening(fix), str(fix)))

    def _loosening(self, fix: Fix) -> float:
        """Setters favour sums with few digit sets, so a slip tends to add sets, and its fix to
        take them away."""
        board, factor = self._board, 1.0
        for run, new in self.found[fix].items():
            if run >= 0:
                shape = board.layout.lengths[run], up_to(board.digits)
                factor *= len(digit_sets(new, *shape)) / (
                    len(digit_sets(board.sums[run], *shape)) or 1
                )
        return factor

    def search(self, conflict: Sequence[Item], most: int | None = None) -> None:
        """Find the fixes with the fewest changes. If none of those makes the puzzle unique, yet
        it nearly is, go on to one or two changes more."""
        self._conflicts.append(set(conflict))
        size = 0
        try:
            while size < (most or len(items_of(self._board))) and self._is_worth_trying(
                size := size + 1
            ):
                self._ambiguous = 0
                if size == 2 and not self.found:
                    self._try_exchanges(conflict)
                for items in self._hitting_sets(frozenset(), set(), size):
                    self._try_values(sorted(items, key=lambda i: len(cells_of(self._board, i))))
                if not self._doubtful and (self.fewest or size) == size:
                    self.exhausted.add(size)
        except _Enough:
            pass

    def _is_worth_trying(self, size: int) -> bool:
        if not self.found:
            return True
        best = self.ranked()[0]
        if best.verdict == Verdict.UNIQUE or size > self.fewest + 2:
            return False
        return len(Candidates(changed(self._board, self.found[best])).open_cells()) <= _TIGHT

    def _spend(self, narrowings: int) -> None:
        self._context.clock.check(f"{len(self.found)} found")
        self._effort += narrowings * min(2000, 50 + len(self._board.layout.cells))
        if self._effort > _EFFORT:
            raise _Enough

    def _hitting_sets(
        self, chosen: frozenset[Item], barred: set[Item], room: int
    ) -> Iterator[frozenset[Item]]:
        """The sets with `room` more items than `chosen` that meet every conflict."""
        missed = sorted((c - barred for c in self._conflicts if c.isdisjoint(chosen)), key=len)
        apart: set[Item] = set()
        needed = 0
        for conflict in missed:
            if apart.isdisjoint(conflict):
                apart |= conflict
                needed += 1
        if needed > room:
            return
        if not room:
            yield chosen
            return
        if not missed or (len(missed[0]) > 30 and chosen):
            missed = sorted([*missed, *self._further_suspects(chosen, room, missed)], key=len)
        for item in sorted(missed[0] - barred) if missed else ():
            yield from self._hitting_sets(chosen | {item}, barred, room - 1)
            barred = barred | {item}

    def _further_suspects(
        self, chosen: frozenset[Item], room: int, missed: list[set[Item]]
    ) -> list[set[Item]]:
        """A conflict that is left without the chosen items or, if none is, the items near them."""
        without = changed(self._board, dict.fromkeys(chosen, 0))
        if not missed and chosen not in self._solvable:
            self._spend(3)
            found = decide(without, self._context, prove=False, budget=_CONFLICTS)
            self._solvable[chosen] = found.verdict != Verdict.NONE
            self._doubtful |= not found.first and self._solvable[chosen]
        if self._solvable.get(chosen):
            others = items_of(without)
            near = [by_distance(without, others, cells_of(without, i)[0]) for i in sorted(chosen)]
            return [{item for items in near for item in items[: _NEAREST.get(room, 0)]}]
        conflict = Conflict(without, self._context)
        if not conflict.localize(self._rng, centres=1):
            if missed:
                return []
            conflict.minimize()
        self._spend(conflict.effort)
        self._conflicts.append(set(conflict.items))
        return self._conflicts[-1:]

    def _try_exchanges(self, suspects: Sequence[Item]) -> None:
        board = self._board
        for one in suspects:
            for other in items_of(board):
                a, b = value_of(board, one), value_of(board, other)
                if min(one, other) < 0 or a == b:
                    continue
                if not any(c.isdisjoint((one, other)) for c in self._conflicts):
                    if b in values_for(board, one) and a in values_for(board, other):
                        self._try({one: b, other: a})

    def _try_values(self, items: list[Item]) -> None:
        self._spend(1)
        try:
            candidates = Candidates(changed(self._board, dict.fromkeys(items, 0)))
        except DeadEnd:
            return
        for values in self._values(candidates, items, {}):
            self._try(values)

    def _values(
        self, candidates: Candidates, items: list[Item], values: Values
    ) -> Iterator[Values]:
        """The new values for these items that narrowing allows together, likeliest first."""
        if not items:
            yield values
            return
        item, old = items[0], value_of(self._board, items[0])
        options = DIGITS[candidates.of(~item)] if item < 0 else possible_sums(candidates, item)
        balancing = self._balancing(items, values)
        for new in sorted(options, key=lambda new: strangeness(old, new)):
            if new == old or balancing not in (None, new):
                continue
            if item < 0:
                supposing = candidates.supposing(digits={~item: new})
            else:
                supposing = candidates.supposing(sums={item: new})
            with supposing as supposition:
                if supposition.holds:
                    yield from self._values(candidates, items[1:], {**values, item: new})

    def _balancing(self, items: list[Item], values: Values) -> int | None:
        """The one sum that the totals leave for the first item, if it is its region's last."""
        board, sums = self._board, self._board.sums
        for region in self._regions:
            if items[0] in region.runs and not any(item in region.runs for item in items[1:]):
                sign = {r: 1 if r < board.layout.across_runs else -1 for r in [items[0], *values]}
                moved = sum(
                    sign[r] * (new - sums[r]) for r, new in values.items() if r in region.runs
                )
                return sums[items[0]] - sign[items[0]] * (region.across - region.down + moved)
        return None

    def _try(self, values: Values) -> None:
        if (key := frozenset(values.items())) in self._tried:
            return
        self._tried.add(key)
        board = changed(self._board, values)
        found = decide(board, self._context, budget=_CONFLICTS)
        self._doubtful |= found.verdict == Verdict.UNKNOWN
        if found.first:
            checked(Puzzle(grid_of(board), board.digits), found.first)
            self.found[fix_of(self._board, values, found.verdict)] = values
            self.fewest = self.fewest or len(values)
        if len(values) == 1:
            self._context.clock.check()  # single changes are always tried to the end
            return
        self._ambiguous += bool(found.second)
        self._spend(1 + 4 * bool(found.first) + 20 * bool(found.second))
        if self._ambiguous > _MOST_AMBIGUOUS:
            raise _Enough
