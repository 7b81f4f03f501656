"""Explain a large conflict by the region total that lies behind it.

Two opposite slips, far apart, leave the whole grid in balance but not its parts. The least conflict
then holds every clue of one part, which may be hundreds, and nobody can check that they cannot all
hold. But their total takes two additions, and says what a few cells at the boundary must make.

The formula here has a selector for each clue, each given and each total. An unsatisfiable core then
names a total, and the few clues that cannot hold together with it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from itertools import combinations
from operator import xor
from typing import NamedTuple

from kakuro_sat.core.areas import Area, Total, whole_area
from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import reach
from kakuro_sat.core.edits import Item, clues_of
from kakuro_sat.core.words import counted, listed
from kakuro_sat.diagnosis.findings import RegionTotal
from kakuro_sat.encoding import encode
from kakuro_sat.encoding.totals import add_total
from kakuro_sat.presolve.bridges import sign_of
from kakuro_sat.presolve.totals import total_of, totals_for
from kakuro_sat.sat.session import OverBudget, Session
from kakuro_sat.solving.context import Context

FEW_CLUES = 12  # so many can be checked by eye
_MOST_CELLS = 3000  # the formula of a larger board takes too long to make
_MOST_TRIED = 6  # totals
_SAT_CONFLICTS = 1000  # for one question


class Explanation(NamedTuple):
    """A total, and the clues and givens that cannot hold together with it."""

    total: Total
    against: list[Item]


def explanation_of(board: Board, context: Context) -> Explanation | None:
    """The shortest explanation by one total, if the board has one. It must have no solution."""
    area = whole_area(board)._replace(givens={})
    totals = totals_for(board, area, context.deadline)
    by_arithmetic = [one for one in totals if one.value not in _reach_of(board, one)]
    if by_arithmetic:
        return Explanation(min(by_arithmetic, key=lambda one: (len(one.terms), len(one.runs))), [])
    if not totals or len(board.layout.cells) > _MOST_CELLS:
        return None

    formula = encode(area, context.encoding, context.deadline, selectors=True)
    item_of = {selector: run for run, selector in formula.selectors.items()}
    item_of |= {formula.choices[cell][digit]: ~cell for cell, digit in board.givens.items()}
    found = []
    with Session(context.solvers, formula.clauses) as session:

        def selector_for(total: Total) -> int:
            first = len(formula.clauses)
            add_total(formula, 0, total)
            selector = formula.fresh()
            formula.only_if(selector, first)
            session.add(*formula.clauses[first:])
            return selector

        selected = {selector_for(total): total for total in totals}
        core = _core(session, [*selected, *item_of]) or []
        in_core = [selected[selector] for selector in core if selector in selected]
        for total in _joined(board, area, in_core):
            against = _few_against(session, selector_for(total), list(item_of))
            if against is not None:
                found.append(Explanation(total, [item_of[selector] for selector in against]))
    return min(found, key=lambda one: len(one.against) + len(one.total.terms), default=None)


def _joined(board: Board, area: Area, totals: Sequence[Total]) -> list[Total]:
    """These totals, and those that two or three make together, by the shortness of the boundary.

    The cells that two groups both have at their boundary are not at that of the joined group.
    """
    sums = {one.run: one for one in area.sums}
    groups = [set(total.runs) for total in totals[:_MOST_TRIED]]
    joined = []
    for size in 1, 2, 3:
        for some in combinations(groups, size):
            joined.append(total_of(board.layout, sums, sorted(reduce(xor, some))))
    joined = [total for total in joined if total.terms]
    return sorted(joined, key=lambda total: len(total.terms))[:_MOST_TRIED]


def _core(session: Session, selectors: list[int]) -> list[int] | None:
    """Some of the selectors that cannot all be true, or None if that was not shown."""
    with suppress(OverBudget):
        if session.solve(selectors, _SAT_CONFLICTS) is None:
            core = set(session.core)
            return [selector for selector in selectors if selector in core]
    return None


def _few_against(session: Session, total: int, clues: list[int]) -> list[int] | None:
    """Drop each clue that the refutation can do without. None if too many stay."""
    core = _core(session, [total, *clues])
    if core is None:
        return None
    untried = [selector for selector in core if selector != total]
    needed: list[int] = []
    while untried:
        selector = untried.pop()
        smaller = _core(session, [total, *needed, *untried])
        if smaller is not None:
            untried = [one for one in untried if one in smaller]
        elif len(needed) == FEW_CLUES:
            return None
        else:
            needed.append(selector)
    return needed


def _reach_of(board: Board, total: Total) -> range:
    """What the boundary can add up to, given only that the digits of one run differ."""
    layout = board.layout
    in_one_run = Counter(
        (layout.down[cell] if sign > 0 else layout.across[cell], sign) for cell, sign in total.terms
    )
    least = most = 0
    for (_, sign), cells in in_one_run.items():
        sums = reach(cells, board.digits)
        least += min(sign * sums[0], sign * sums[-1])
        most += max(sign * sums[0], sign * sums[-1])
    return range(least, most + 1)


def described(board: Board, explanation: Explanation) -> RegionTotal:
    layout, total = board.layout, explanation.total
    across = [run for run in total.runs if sign_of(layout, run) > 0]
    across_sum = sum(board.sums[run] for run in across)
    down_sum = across_sum - total.value
    boundary = tuple(sorted(layout.place(cell) for cell, _ in total.terms))
    against = clues_of(board, explanation.against)
    text = (
        f"the total of {counted(len(across), 'across clue')} is {across_sum}, and that of "
        f"{counted(len(total.runs) - len(across), 'down clue')} is {down_sum}"
    )
    if boundary:
        text += f". They cover the same cells, except {listed(boundary)}. "
        text += _what_is_left(board, total, against)
    else:
        text += ", though they cover the same cells."
    return RegionTotal(clues_of(board, total.runs), across_sum, down_sum, boundary, against, text)


def _what_is_left(board: Board, total: Total, against: Sequence[object]) -> str:
    """Word the equation, as in "So r4c9 + r7c9 must be 21, but it can only be from 3 to 17." """
    # The equation reads best with more cells added than taken away.
    flip = -1 if sum(sign for _, sign in total.terms) < 0 else 1
    terms = sorted((flip * sign < 0, board.layout.place(cell)) for cell, sign in total.terms)
    left_side = " ".join(f"{'-' if is_taken else '+'} {cell}" for is_taken, cell in terms)
    text = f"So {left_side.removeprefix('+ ')} must be {flip * total.value}"
    if against:
        return f"{text}, which cannot hold together with {listed(against)}."
    possible = _reach_of(board, total)
    if total.value in possible:
        return f"{text}, which would repeat a digit in a run."
    least, most = sorted([flip * possible[0], flip * possible[-1]])
    return f"{text}, but it can only be from {least} to {most}."
