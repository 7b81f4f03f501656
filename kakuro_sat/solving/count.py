"""Count solutions: each open area apart, then the product."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import islice, product
from typing import Literal, Unpack

from kakuro_sat.core.areas import Digits
from kakuro_sat.core.board import Solution, filled_with
from kakuro_sat.core.errors import InputError, LimitError
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.remarks import why_in_doubt
from kakuro_sat.solving import sweep
from kakuro_sat.solving.area_search import AreaSearch
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.split import NoSolution, Split
from kakuro_sat.solving.verdict import checked, first_of

DEFAULT_LIMIT = 10_000
# A sweep gives up past these numbers of states, in all and at one cell: a few seconds, and a few
# hundred megabytes. A cell with only a few states is not counted, so small areas are always swept.
_MOST_STATES, _MOST_STATES_AT_ONCE, _FEW_STATES = 5_000_000, 700_000, 1000
# In cells. A larger area first gets a lower bound, and one past the limit gets only that.
_SMALL_AREA, _MOST_CELLS_SWEPT = 40, 400
_ASTRONOMICAL = 10**100  # a lower bound gains nothing from going on

Stop = Literal["limit", "area", "timeout", "solver", "doubt"]


@dataclass(frozen=True)
class Count:
    """If it is not `exact`, `count` is a lower bound.

    `stopped_by` says what cut the work short: the caller's "limit", an "area" with too many
    solutions to count, the "timeout", a "solver" that gave up, or a "doubt" in the reading of a
    puzzle that has one solution. The last three also set `reason`.
    """

    count: int
    exact: bool
    solutions: tuple[Solution, ...] = ()
    reason: str | None = None
    stopped_by: Stop | None = field(default=None, compare=False)


def count(
    puzzle: Puzzle, limit: int | None = None, *, listing: bool = False, **options: Unpack[Options]
) -> Count:
    """Count the solutions, up to `limit`. A very loose draft gets a lower bound.

    `listing` also returns the solutions: up to `limit`, or 10,000.
    """
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
    reason = None
    stopped_by: Stop | None = None
    with Context(**options) as context:
        try:
            counter = _Counter(Split(board_of(puzzle), context), context)
        except NoSolution:
            return Count(0, True)
        except LimitError as error:
            return Count(0, False, reason=str(error), stopped_by=_interruption(context))
        try:
            counter.count(limit)
            if listing:
                counter.list_up_to(limit or DEFAULT_LIMIT)
        except LimitError as error:
            reason, stopped_by = str(error), _interruption(context)

    def solutions() -> Iterator[Solution]:
        for parts in product(*counter.found):
            digits = {cell: digit for part in parts for cell, digit in part.items()}
            yield checked(puzzle, filled_with(counter.split.settled, digits))

    total, exact = math.prod(counter.counts), all(counter.exact)
    # One solution is held to the rules even if none is to be listed.
    wanted = min(total, limit or DEFAULT_LIMIT) if listing else 1
    listed = tuple(islice(solutions(), wanted))
    if limit is not None and total > limit:
        total, exact = limit, False
    if exact and total == 1 and puzzle.doubts:
        exact, reason, stopped_by = False, why_in_doubt(puzzle.doubts), "doubt"
    if not exact and stopped_by is None:
        stopped_by = "area" if limit is None else "limit"
    return Count(total, exact, listed if listing else (), reason, stopped_by)


def _interruption(context: Context) -> Stop:
    """What raised a LimitError. Counting sets no budget, so with time left it was the solver."""
    return "timeout" if context.deadline.left() <= 0 else "solver"


def why_stopped(found: Count) -> str:
    """Word the limit that made a count a lower bound."""
    if found.reason:
        return found.reason
    if found.stopped_by == "limit":
        return f"--limit {found.count} was reached"
    return (
        f"an area has more than the {DEFAULT_LIMIT:,} that are sought by default; "
        "a higher --limit seeks more"
    )


class _Counter:
    """For each area: the solutions listed, a lower bound, and whether that is the count."""

    def __init__(self, split: Split, context: Context) -> None:
        self.split = split
        self._context = context
        self.found: list[list[Digits]] = []
        # No figure holds until every area is known to have a solution.
        for cells in split.groups:
            with AreaSearch(split, cells, context) as area_search:
                self.found.append([first_of(area_search)])
        self.counts = [1] * len(self.found)
        self.exact = [False] * len(self.found)
        self._states = 0

    def count(self, limit: int | None) -> None:
        so_far = 1
        for at, cells in enumerate(self.split.groups):
            enough = limit // so_far if limit else DEFAULT_LIMIT
            if self._context.shortcuts:
                self._sweep(at, cells, enough if limit else None)
            if not self.exact[at] and self.counts[at] <= enough:
                self._list(at, enough + 1)
            so_far *= self.counts[at]
            # Areas come smallest first, so after one that is cut short the rest would be too.
            # They are still worth a sweep, for the sake of a better lower bound.
            wants_bound = limit is None and self._context.shortcuts and so_far <= _ASTRONOMICAL
            if not self.exact[at] and not wants_bound:
                return

    def _sweep(self, at: int, cells: Sequence[int], enough: int | None) -> None:
        area, deadline = self.split.area(cells), self._context.deadline
        deadline.begin(f"counting an area of {len(cells)} cells")
        if len(cells) > _SMALL_AREA:
            cols = self.split.board.layout.cols
            most = _ASTRONOMICAL if enough is None else enough
            self.counts[at] = sweep.lower_bound(area, self.found[at][0], cols, most, deadline)
            if self.counts[at] > most or len(cells) > _MOST_CELLS_SWEPT:
                return
        if (total := sweep.count_solutions(area, self._spend)) is not None:
            self.counts[at], self.exact[at] = total, True

    def _spend(self, states: int) -> bool:
        """Whether a sweep may go on, having met this many states at one cell."""
        self._context.deadline.check()
        if states <= _FEW_STATES:
            return True
        self._states += states
        return self._states < _MOST_STATES and states < _MOST_STATES_AT_ONCE

    def _list(self, at: int, most: int) -> None:
        cells, found = self.split.groups[at], self.found[at]
        self._context.deadline.begin(f"listing the solutions of an area of {len(cells)} cells")
        try:
            with AreaSearch(self.split, cells, self._context) as area_search:
                area_search.add_solutions(found, most)
            self.exact[at] |= len(found) < most
        finally:
            self.counts[at] = max(self.counts[at], len(found))

    def list_up_to(self, most: int) -> None:
        for at, found in enumerate(self.found):
            if len(found) < min(most, self.counts[at]):
                self._list(at, min(most, self.counts[at]))
            most = math.ceil(Fraction(most, len(found)))  # what the other areas must supply
