"""From the chances of each number to one puzzle, with every doubt about it.

A sum that reads clearly is never changed, since it may be the very misprint that a proofreader is
looking for. An unclear one is ranked among the sums that its run can have. Choices of those are
tried, the likeliest first, until one has a solution. Every unclear sum is reported as a doubt.

Say that the sum of a run of two cells is 18 with a chance of 0.6, 16 with 0.3 and 13 with 0.1. Two
cells cannot make 18, so 16 is tried first. If the across sums then add up to 3 more than the down
sums, that choice is passed over without solving, and 13 is tried next.

The cost of a sum is the logarithm of how many times less likely it is than the first of its
ranking. So the cost of a choice is the total of its sums' costs.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import filterfalse, islice
from math import log
from random import Random
from typing import NamedTuple

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import reach
from kakuro_sat.core.errors import LimitError
from kakuro_sat.diagnosis.conflict import minimal_conflict
from kakuro_sat.presolve.arithmetic import totals_differ
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

SURE = 0.9
_SURE_OF_TOO_LITTLE = 0.999  # a lone 1 or 2 is more often a smudged 11 or 22 than a misprint
_WORTH_NAMING = 0.01  # a doubt does not say what a sum looks like if even that is less likely
_LEAST_CHANCE = 1e-6  # is added to each, so that no sum that a run can have is ruled out

_LEAST_OF_TWO_CELLS = 3
_ANY_SUM = range(1, 46)

# These bound the work that a bad picture can cause.
_MOST_COST = 16.0  # of a choice, which is then 9 million times less likely than the first
_MOST_TRIED = 20_000  # choices; a long one takes longer, so this is divided by
_SUMS_A_TRY = 8  # one more for every so many unclear sums
_MOST_SOLVED = 60
_SECONDS = 3

Chances = Mapping[int, Sequence[float]]  # by run, and then by sum
RunDoubt = tuple[int, str]


class _Option(NamedTuple):
    cost: float
    total: int


class Chosen(NamedTuple):
    board: Board
    doubts: list[RunDoubt]
    solvable: bool


def choose(bare: Board, chances: Chances, exact: bool) -> Chosen:
    """Gives its sums to a `bare` board, which has none.

    An `exact` reading, from a PDF's text, is not doubted for having no solution.
    """
    layout = bare.layout
    zeros = [run for run, own in chances.items() if own[0] >= SURE]
    seen = {
        run: max(range(1, len(own)), key=own.__getitem__)
        for run, own in chances.items()
        if run not in zeros
    }
    rankings = {
        run: _ranking(chances[run], layout.lengths[run], bare.digits)
        for run, total in seen.items()
        if not _is_clear(total, chances[run][total], layout.lengths[run])
    }

    def board_with(choice: list[int]) -> Board:
        sums = seen | dict(zip(rankings, choice, strict=True))
        return bare._replace(sums=[sums.get(run, 0) for run in range(len(layout.lengths))])

    likeliest = board_with([ranking[0].total for ranking in rankings.values()])
    most_tried = _MOST_TRIED // (1 + len(rankings) // _SUMS_A_TRY)
    choices = islice(_choices(list(rankings.values())), most_tried)
    all_clear = not exact and not rankings
    solved, suspects = None, list(seen)
    with Context(timeout=_SECONDS) as context, suppress(LimitError):
        solved = _first_solvable(map(board_with, choices), context)
        if solved is None and all_clear:
            conflict = minimal_conflict(likeliest, context, Random(0))
            suspects = [run for run in conflict if run in seen] or suspects
    board = likeliest if solved is None else solved

    doubts = [
        (run, f"the {layout.direction(run)} sum is 0, which no run can have") for run in zeros
    ]
    for run in rankings:
        doubts.append((run, _unclear(run, board, likeliest, seen[run], chances[run][seen[run]])))
    if solved is None and all_clear and suspects:
        run = min(suspects, key=lambda run: chances[run][seen[run]])
        text = f"the {layout.direction(run)} sum reads clearly as {seen[run]}, but no solution"
        doubts.append((run, f"{text} was found: this or another is misprinted, or misread"))
    return Chosen(board, doubts, solvable=solved is not None)


def _is_clear(total: int, chance: float, length: int) -> bool:
    if total < _LEAST_OF_TWO_CELLS and length > 1:
        return chance >= _SURE_OF_TOO_LITTLE
    return chance >= SURE


def _ranking(chances: Sequence[float], length: int, digits: int) -> list[_Option]:
    """The sums that a run can have, the likeliest first. If it is too long for any, all are."""
    possible = reach(length, digits) or _ANY_SUM
    options = sorted(_Option(-log(chances[total] + _LEAST_CHANCE), total) for total in possible)
    return [_Option(cost - options[0].cost, total) for cost, total in options]


def _choices(rankings: Sequence[list[_Option]]) -> Iterator[list[int]]:
    """A sum from each ranking, the likeliest choice first.

    This is a best-first search. A choice is a position in each ranking, and leads to those that
    are one further down in one ranking. Only the ranking that moved last, or a later one, may move,
    so that no choice is reached twice.
    """
    waiting = [(0.0, (0,) * len(rankings), 0)]
    while waiting:
        cost, picks, last_moved = heapq.heappop(waiting)
        yield [ranking[pick].total for ranking, pick in zip(rankings, picks, strict=True)]
        for at in range(last_moved, len(picks)):
            ranking, pick = rankings[at], picks[at]
            if pick + 1 == len(ranking):
                continue
            next_cost = cost + ranking[pick + 1].cost - ranking[pick].cost
            if next_cost < _MOST_COST:
                heapq.heappush(waiting, (next_cost, (*picks[:at], pick + 1, *picks[at + 1 :]), at))


def _first_solvable(boards: Iterator[Board], context: Context) -> Board | None:
    for board in islice(filterfalse(totals_differ, boards), _MOST_SOLVED):
        if decide(board, context, prove=False).first:
            return board
    return None


def _unclear(run: int, board: Board, likeliest: Board, seen: int, chance: float) -> str:
    """The doubt about a sum that looks most like `seen`, with that chance."""
    total = board.sums[run]
    text = f"the {board.layout.direction(run)} sum is unclear, and is read as {total}"
    if total == seen:
        return text
    if chance <= _WORTH_NAMING:
        return f"{text}, which is a guess"
    why = "the run can have" if total == likeliest.sums[run] else "gives a solution"
    return f"{text}, which {why}. It looks more like {seen}"
