"""Count solutions: each open area apart, then the product."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, product
from math import prod
from typing import Unpack

from kakuro_sat.core.areas import Area, Digits
from kakuro_sat.core.board import Solution, filled_with
from kakuro_sat.core.errors import InputError, LimitError
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.solving.areas import AreaSolver, NoSolution, split
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import checked, first_of

DEFAULT_LIMIT = 10_000


@dataclass(frozen=True)
class Count:
    """If it is not `exact`, `count` is a lower bound. `reason` is set if time ran out."""

    count: int
    exact: bool
    solutions: tuple[Solution, ...] = ()
    reason: str | None = None


def count(
    puzzle: Puzzle, limit: int | None = None, *, listing: bool = False, **options: Unpack[Options]
) -> Count:
    """Count up to `limit`. Without one, 10,000 are sought in each area, and these multiply.

    `listing` also returns the solutions: up to `limit`, or 10,000.
    """
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
    reason = None
    with Context(**options) as context:
        try:
            settled, areas = split(board_of(puzzle), context)
            # No figure holds until every area is known to have a solution.
            found = [[first_of(area, context)] for area in areas]
        except NoSolution:
            return Count(0, True)
        except LimitError as error:
            return Count(0, False, reason=str(error))
        exact, so_far = True, 1
        try:
            for area, known in zip(areas, found, strict=True):
                # Areas come smallest first, so after one that is cut short the rest would be too.
                enough = DEFAULT_LIMIT if limit is None else limit // so_far
                if not (exact := _list_more(area, known, enough, context)):
                    break
                so_far *= len(known)
        except LimitError as error:
            exact, reason = False, str(error)

    def solutions() -> Iterator[Solution]:
        for parts in product(*found):
            digits = {cell: digit for part in parts for cell, digit in part.items()}
            yield checked(puzzle, filled_with(settled, digits))

    total = prod(map(len, found))
    shown = min(total, limit or DEFAULT_LIMIT) if listing else 1
    listed = tuple(islice(solutions(), shown))
    if limit is not None and total > limit:
        total, exact = limit, False
    return Count(total, exact, listed if listing else (), reason)


def _list_more(area: Area, known: list[Digits], enough: int, context: Context) -> bool:
    """Add solutions to `known` until there are more than `enough`. True if those are all."""
    with AreaSolver(area, context) as solver:
        for digits in known:
            solver.block(digits)
        for digits in solver.solutions():
            known.append(digits)
            context.clock.task = f"counting: {len(known):,} in an area of {len(digits)} cells"
            if len(known) > enough:
                return False
    return True
