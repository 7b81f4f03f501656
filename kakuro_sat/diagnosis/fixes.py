"""The changes that give an unsolvable puzzle a solution. Each is solved before it is offered.

Any fix changes a member of every conflict. So the items that it changes are a hitting set of the
conflicts, and those are found one by one, as the search needs them.

For example, let the known conflict be {a, b, c}. The search first blanks a, then b, then c, and
tries each value that propagation leaves for it. If none gives a solution, it goes on to two
changes. With a blanked, say that the conflict {d, e} is left. Then the pairs to try are {a, d} and
{a, e}.

The theme's digits are held as givens meanwhile, and none of its items is ever chosen.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from random import Random

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import DIGITS
from kakuro_sat.core.edits import (
    Item,
    cells_of,
    changed,
    is_given,
    items_of,
    value_of,
    values_for,
)
from kakuro_sat.core.puzzle import Puzzle, grid_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.conflict import Conflict, by_distance
from kakuro_sat.diagnosis.findings import Fix
from kakuro_sat.diagnosis.ranking import Values, fix_of, likeliest_first, strangeness
from kakuro_sat.diagnosis.theme import Theme
from kakuro_sat.kernel.budgets import task_budget
from kakuro_sat.kernel.candidates import Assumption, Candidates, DeadEnd
from kakuro_sat.presolve import arithmetic
from kakuro_sat.presolve.blanks import possible_sums
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import checked, decide

# These limits are empirical. Reaching one may lose a fix, and never gives a wrong one.
_SAT_CONFLICTS = 20_000  # for the SAT solver, on one board
_MOST_AMBIGUOUS = 200  # fixes of several changes that leave the puzzle ambiguous
_NEARLY_UNIQUE = 40  # with no more open cells than this, the puzzle was meant to be unique
_MOST_FURTHER_CHANGES = 2  # beyond the fewest that give a solution, to make it unique
_NEAREST = {1: 60, 2: 16}  # the items worth adding to a fix, by how many are to be added
_LARGE_CONFLICT = 30  # items. Rather than branch on more, the search looks for a smaller conflict.

# Effort is counted in cells propagated, so that the outcome is the same on any machine.
_EFFORT = task_budget(6_500_000)
_SETUP_CELLS, _MOST_CELLS_COUNTED = 50, 2000  # for one propagation of the board
# What other work counts as, in propagations of the board.
_COST_OF_A_SOLVABILITY_CHECK = 3
_COST_OF_NO_SOLUTION, _COST_OF_ONE_SOLUTION, _COST_OF_TWO_SOLUTIONS = 1, 5, 25


class _Enough(Exception):
    """The search has reached one of its limits."""


class Fixes:
    """An *item* is a clue or a given, and the *size* of a fix is the number of items it changes.

    `fewest` is the least size that gives a solution, or 0 until one is found. `exhausted` has the
    sizes for which every fix has been found.
    """

    def __init__(self, board: Board, theme: Theme, context: Context, rng: Random) -> None:
        self._printed, self._board = board, theme.held_in(board)
        self._theme, self._theme_items = theme, set(items_of(theme.kept))
        self._context = context
        self._rng = rng
        self._regions = list(arithmetic.totals(board))
        self._conflicts = [set(r.runs) for r in self._regions if r.across != r.down]
        self._tried: set[frozenset[tuple[Item, int]]] = set()
        self._may_be_solvable_without: dict[frozenset[Item], bool] = {}
        self._effort = self._ambiguous = self._sizes_searched = 0
        self._doubtful = False  # some verdict was unknown, so a fix may have been missed
        self.found: dict[Fix, Values] = {}
        self.fewest = 0
        self.exhausted: set[int] = set()

    @property
    def are_complete(self) -> bool:
        """Whether all the fixes with the fewest changes were found, or else there is no fix."""
        return (self.fewest or len(items_of(self._board))) in self.exhausted

    def ranked(self) -> list[Fix]:
        """The likeliest first."""
        return likeliest_first(self._board, self.found)

    def search(self, conflict: Sequence[Item], most: int | None = None) -> None:
        """Find the fixes with the fewest changes. If none of those makes the puzzle unique, yet
        it nearly is, go on to one or two changes more.

        It stops after the fixes of `most` changes, and a later call goes on from there.
        """
        self.add_conflict(conflict)
        sizes = range(self._sizes_searched + 1, 1 + (most or len(items_of(self._board))))
        with suppress(_Enough):
            if self._theme_items and not self._may_be_solvable(self._theme.kept):
                self.exhausted.update(sizes)  # the theme itself is at fault, so there is no fix
                return
            for size in sizes:
                if not self._is_worth_trying(size):
                    break
                self._search_size(size, conflict)
                self._sizes_searched = size

    def add_conflict(self, conflict: Sequence[Item]) -> None:
        if set(conflict) not in self._conflicts:
            self._conflicts.append(set(conflict))

    def _search_size(self, size: int, conflict: Sequence[Item]) -> None:
        self._ambiguous = 0
        # Beyond the fewest changes, only items near a fix are added, so not every fix is met.
        is_thorough = not self.found or size == self.fewest
        if size == 2 and is_thorough:
            self._try_exchanges(conflict)
        for items in self._hitting_sets(frozenset(), self._theme_items, size):
            self._try_values(sorted(items, key=lambda item: len(cells_of(self._board, item))))
        if is_thorough and not self._doubtful:
            self.exhausted.add(size)

    def _is_worth_trying(self, size: int) -> bool:
        if not self.found or size <= self.fewest:
            return True
        best = self.ranked()[0]
        if best.verdict == Verdict.UNIQUE or size > self.fewest + _MOST_FURTHER_CHANGES:
            return False
        open_cells = Candidates(changed(self._board, self.found[best])).open_cells()
        return len(open_cells) <= _NEARLY_UNIQUE

    def _spend(self, propagations: int) -> None:
        self._context.deadline.check(f"{len(self.found)} found")
        cells = min(_MOST_CELLS_COUNTED, _SETUP_CELLS + len(self._board.layout.cells))
        self._effort += propagations * cells
        if self._effort > _EFFORT:
            raise _Enough

    def _hitting_sets(
        self, chosen: frozenset[Item], barred: set[Item], room: int
    ) -> Iterator[frozenset[Item]]:
        """The sets with `room` more items than `chosen` that meet every conflict.

        It branches on the smallest conflict that `chosen` misses. An item that has had its branch
        is `barred` from the later ones, so that no set comes twice.
        """
        self._context.deadline.check(f"{len(self.found)} found")
        missed = sorted((c - barred for c in self._conflicts if c.isdisjoint(chosen)), key=len)
        if _count_disjoint(missed) > room:
            return
        if room == 0:
            yield chosen
            return
        if not missed or (chosen and len(missed[0]) > _LARGE_CONFLICT):
            further = self._further_suspects(chosen, room, has_conflict=bool(missed))
            if further is not None:
                missed.append(further)
        for item in sorted(min(missed, key=len) - barred):
            yield from self._hitting_sets(chosen | {item}, barred, room - 1)
            barred = barred | {item}

    def _further_suspects(
        self, chosen: frozenset[Item], room: int, has_conflict: bool
    ) -> set[Item] | None:
        """A conflict that is left without the chosen items or, if none is, the items near them.

        If the caller `has_conflict` already, only a quick look is made, and that may give None.
        """
        without = changed(self._board, dict.fromkeys(chosen, 0))
        if not has_conflict and chosen not in self._may_be_solvable_without:
            self._may_be_solvable_without[chosen] = self._may_be_solvable(without)
        if self._may_be_solvable_without.get(chosen):
            return _items_near(without, chosen, _NEAREST.get(room, 0))
        conflict = Conflict(without, self._context)
        if not conflict.localize(self._rng, centres=1):
            if has_conflict:
                return None
            conflict.minimize()
        self._spend(conflict.effort)
        suspects = set(conflict.items)
        self._conflicts.append(suspects)
        return suspects

    def _may_be_solvable(self, board: Board) -> bool:
        self._spend(_COST_OF_A_SOLVABILITY_CHECK)
        found = decide(board, self._context, prove=False, budget=_SAT_CONFLICTS)
        if found.verdict == Verdict.NONE:
            return False
        if not found.first:
            self._doubtful = True
        return True

    def try_sides_exchanged(self, suspects: Sequence[Item]) -> None:
        """Exchange the two sums of each suspect's cell. That is one slip, though two changes."""
        if 1 in self.exhausted:
            with suppress(_Enough):
                self._try_exchanges(suspects, within_a_cell=True)

    def _try_exchanges(self, suspects: Sequence[Item], within_a_cell: bool = False) -> None:
        """Exchange each suspect sum with each other sum of the board."""
        board, cell_of = self._board, self._board.layout.clue_cell
        sums = [i for i in items_of(board) if not is_given(i) and i not in self._theme_items]
        for one in suspects:
            if is_given(one) or one in self._theme_items:
                continue
            self._context.deadline.check()
            for other in sums:
                if within_a_cell and cell_of(one) != cell_of(other):
                    continue
                a, b = value_of(board, one), value_of(board, other)
                if a == b or any(c.isdisjoint((one, other)) for c in self._conflicts):
                    continue
                if b in values_for(board, one) and a in values_for(board, other):
                    self._try({one: b, other: a})

    def _try_values(self, items: list[Item]) -> None:
        self._spend(1)
        try:
            candidates = Candidates(changed(self._board, dict.fromkeys(items, 0)))
        except DeadEnd:
            return
        for values in self._new_values(candidates, items, {}):
            self._try(values)

    def _new_values(
        self, candidates: Candidates, items: list[Item], chosen: Values
    ) -> Iterator[Values]:
        """The new values for these items that propagation allows together, likeliest first."""
        if not items:
            yield chosen
            return
        self._context.deadline.check(f"{len(self.found)} found")
        item, *later = items
        old = value_of(self._board, item)
        forced = self._balancing_sum(item, later, chosen)
        for new in sorted(values_left(candidates, item), key=lambda new: strangeness(old, new)):
            if new == old or (forced is not None and new != forced):
                continue
            with assuming(candidates, item, new) as assumption:
                if assumption.holds:
                    yield from self._new_values(candidates, later, {**chosen, item: new})

    def _balancing_sum(self, item: Item, later: list[Item], chosen: Values) -> int | None:
        """The one value that balances an item's region, if it is the last of its sums to change.

        A region's across sums and down sums have the same total.
        """
        sums, across_runs = self._board.sums, self._board.layout.across_runs
        for region in self._regions:
            if item in region.runs and not any(other in region.runs for other in later):
                across_excess = region.across - region.down
                for run, new in chosen.items():
                    if run in region.runs:
                        rise = new - sums[run]
                        across_excess += rise if run < across_runs else -rise
                if item < across_runs:
                    return sums[item] - across_excess
                return sums[item] + across_excess
        return None

    def _try(self, values: Values) -> None:
        """Solve the board with these values, and keep them as a fix if it has a solution."""
        key = frozenset(values.items())
        if key in self._tried:
            return
        self._tried.add(key)
        board = changed(self._printed, values)
        found = self._theme.decide(board, self._context, _SAT_CONFLICTS)
        if found.verdict == Verdict.UNKNOWN:
            self._doubtful = True
        if found.first:
            checked(Puzzle(grid_of(board), board.digits), found.first)
            if not self.found:
                self.fewest = len(values)
            self.found[fix_of(self._board, values, found.verdict)] = values
        if len(values) == 1:
            self._context.deadline.check()  # single changes are always tried to the end
        elif found.second:
            self._ambiguous += 1
            self._spend(_COST_OF_TWO_SOLUTIONS)
            if self._ambiguous > _MOST_AMBIGUOUS:
                raise _Enough
        else:
            self._spend(_COST_OF_ONE_SOLUTION if found.first else _COST_OF_NO_SOLUTION)


def values_left(candidates: Candidates, item: Item) -> Sequence[int]:
    """The values that propagation leaves for a blanked clue or given."""
    return DIGITS[candidates.of(~item)] if is_given(item) else possible_sums(candidates, item)


def assuming(candidates: Candidates, item: Item, value: int) -> AbstractContextManager[Assumption]:
    if is_given(item):
        return candidates.assuming(digits={~item: value})
    return candidates.assuming(sums={item: value})


def _count_disjoint(conflicts: list[set[Item]]) -> int:
    """Greedily count conflicts that share no item. Each of them needs a change of its own."""
    taken: set[Item] = set()
    count = 0
    for conflict in conflicts:
        if taken.isdisjoint(conflict):
            taken |= conflict
            count += 1
    return count


def _items_near(board: Board, centres: frozenset[Item], most: int) -> set[Item]:
    """The board's `most` nearest items to each of these."""
    items = items_of(board)
    near: set[Item] = set()
    for centre in centres:
        near.update(by_distance(board, items, cells_of(board, centre)[0])[:most])
    return near
