"""From the chances of each number to one puzzle, with every doubt about it."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from math import log
from random import Random

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import reach
from kakuro_sat.core.errors import LimitError
from kakuro_sat.diagnosis.conflict import Conflict
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

SURE = 0.9
_LEAST_CHANCE = 1e-6
_MOST_COST = 16.0  # no choice may be less likely than the best reading by more than e to this
_MOST_TRIED, _MOST_SOLVED = 20_000, 60
_SECONDS = 3

Ranking = list[tuple[float, int]]  # each sum with its cost, the likeliest first


def _ranking(chances: Sequence[float], length: int, digits: int) -> Ranking:
    possible = reach(length, digits) or range(1, 46)
    costs = sorted((-log(chances[total] + _LEAST_CHANCE), total) for total in possible)
    return [(cost - costs[0][0], total) for cost, total in costs]


def _choices(rankings: Sequence[Ranking]) -> Iterator[list[int]]:
    """A sum from each ranking, the likeliest choice first."""
    waiting = [(0.0, (0,) * len(rankings), 0)]
    while waiting:
        cost, picks, first = heapq.heappop(waiting)
        yield [ranking[pick][1] for ranking, pick in zip(rankings, picks, strict=True)]
        for at in range(first, len(picks)):
            ranking, pick = rankings[at], picks[at]
            if (
                ranking[pick + 1 :]
                and (more := cost + ranking[pick + 1][0] - ranking[pick][0]) < _MOST_COST
            ):
                heapq.heappush(waiting, (more, (*picks[:at], pick + 1, *picks[at + 1 :]), at))


def choose(
    bare: Board, chances: Mapping[int, Sequence[float]], exact: bool
) -> tuple[Board, list[tuple[int, str]], bool]:
    """`chances` are by run. Gives the board, the doubts by run, and whether it has a solution.

    A sure sum is never changed. An `exact` reading, from a PDF's text, is never doubted.
    """
    layout = bare.layout
    best = {run: max(range(1, len(own)), key=own.__getitem__) for run, own in chances.items()}
    # A lone 1 or 2 is more often a smudged 11 or 22 than a misprint.
    bars = {run: 0.999 if best[run] < 3 and layout.lengths[run] > 1 else SURE for run in best}
    unsure = [run for run in best if chances[run][best[run]] < bars[run]]
    rankings = [_ranking(chances[run], layout.lengths[run], bare.digits) for run in unsure]

    def with_sums(choice: list[int]) -> list[int]:
        sums = best | dict(zip(unsure, choice, strict=True))
        return [sums.get(run, 0) for run in range(len(layout.lengths))]

    def balances(sums: list[int]) -> bool:
        return not all(sums) or 2 * sum(sums[: layout.across_runs]) == sum(sums)

    likeliest = with_sums([ranking[0][1] for ranking in rankings])
    board, solvable, suspects = bare._replace(sums=likeliest), False, list(best)
    with Context(timeout=_SECONDS) as context, suppress(LimitError):
        tries = map(with_sums, islice(_choices(rankings), _MOST_TRIED // (1 + len(unsure) // 8)))
        for sums in islice(filter(balances, tries), _MOST_SOLVED):
            if decide(bare._replace(sums=sums), context, prove=False).first:
                board, solvable = bare._replace(sums=sums), True
                break
        if not solvable and not exact and not unsure:
            conflict = Conflict(board, context)
            conflict.localize(Random(0))
            conflict.minimize()
            suspects = [run for run in conflict.items if run in best] or suspects
    doubts = []
    for run in unsure:
        total, seen = board.sums[run], best[run]
        text = f"the {layout.direction(run)} sum is unclear, and is read as {total}"
        if total != seen and chances[run][seen] > 0.01:
            why = "the run can have" if total == likeliest[run] else "gives a solution"
            text += f", which {why}. It looks more like {seen}"
        elif total != seen:
            text += ", which is a guess"
        doubts.append((run, text))
    for run, length in enumerate(layout.lengths):
        if run not in best and length > 1:
            doubts.append((run, f"no {layout.direction(run)} sum was found, so it is left blank"))
    if not solvable and not exact and not unsure and suspects:
        run = min(suspects, key=lambda run: chances[run][best[run]])
        text = f"the {layout.direction(run)} sum reads clearly as {best[run]}, but no solution"
        doubts.append((run, f"{text} was found: this or another is misprinted, or misread"))
    return board, doubts, solvable
