"""The default encoding: a variable for each digit set that makes a run's sum.

encodings/combinations.md has every clause. A published puzzle costs CaDiCaL a handful of conflicts,
so nearly all of a proof's time goes on making clauses and handing them over. This formula therefore
leaves out what a solver can cheaply do without.

A cell has a variable for each digit that its own two clues and the givens allow, and holds at least
one of them. The rest depends on the run.

- In a run of two cells, each digit calls for its partner. With the sum 7, a 1 in either cell
  implies a 6 in the other.
- A longer run has a variable for each digit set that makes its sum, and exactly one is true.
  A digit in a cell needs a true set that has it, and no digit is in two cells.
- A run with a blank clue needs only that no digit is in two cells.

That a cell holds at most one digit takes many clauses, and mostly needs no saying. If three cells
share the three digits of a set, with none left empty and no digit used twice, each has just one. So
it is said only of the cells that are in no run with sets.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, reduce
from itertools import combinations
from operator import and_

from kakuro_sat.core.areas import Area
from kakuro_sat.core.digits import BIT, DIGITS, digit_sets, mask_of, union
from kakuro_sat.core.words import braced
from kakuro_sat.encoding.formula import EXCLUDED, Choices, Encoding, Formula
from kakuro_sat.system.clock import Clock

_RUNS_BETWEEN_CHECKS = 64  # of the deadline


def whole_formula(area: Area, clock: Clock) -> Formula:
    formula = Formula()
    choices, clauses = formula.choices, formula.clauses
    candidates = _allowed_by_clues(area)
    for cell, mask in candidates.items():
        variables = formula.fresh_range(len(DIGITS[mask]))
        choices[cell] = dict(zip(DIGITS[mask], variables, strict=True))
        clauses.append(variables)
    under_sets: set[int] = set()
    for run, total, cells in area.sums:
        if run % _RUNS_BETWEEN_CHECKS == 0:
            clock.check()
        in_run = [choices[cell] for cell in cells]
        if not total:
            formula.add_all_different(in_run)
        elif len(cells) == 2:
            _add_pair(formula, total, *in_run)
        else:
            _add_sets(formula, run, total, in_run, [candidates[cell] for cell in cells])
            under_sets.update(cells)
    for cell, own in choices.items():
        if cell not in under_sets:
            clauses += combinations([-variable for variable in own.values()], 2)
    formula.excluded = formula.lone_variable(EXCLUDED)
    clauses.append((-formula.excluded,))
    return formula


def add_sum(formula: Formula, run: int, total: int, cells: Sequence[Choices]) -> None:
    """One clue alone, for a formula in which clues can be switched off."""
    if total and len(cells) == 2:
        _add_pair(formula, total, *cells)
    elif total:
        _add_sets(formula, run, total, cells, list(map(mask_of, cells)))


def _allowed_by_clues(area: Area) -> dict[int, int]:
    """Each cell's candidates, less those that its own clues or a given in its runs exclude."""
    candidates = dict(area.candidates)
    anywhere = union(set(candidates.values()))
    for _, total, cells in area.sums:
        usable = _usable(total, len(cells), anywhere)
        for cell in cells:
            candidates[cell] &= usable
    if area.givens:
        for _, _, cells in area.sums:
            for given in area.givens.keys() & cells:
                bit = BIT[area.givens[given]]
                for cell in cells:
                    candidates[cell] &= bit if cell == given else ~bit
    return candidates


@cache
def _usable(total: int, length: int, allowed: int) -> int:
    return union(digit_sets(total, length, allowed))


def _is_set(mask: int) -> str:
    return f"is {braced(DIGITS[mask])}"


def _add_pair(formula: Formula, total: int, first: Choices, second: Choices) -> None:
    for cell, other in (first, second), (second, first):
        for digit, variable in cell.items():
            partner = total - digit
            if partner in other and partner != digit:
                formula.clauses.append((-variable, other[partner]))
            else:
                formula.clauses.append((-variable,))


def _add_sets(
    formula: Formula, run: int, total: int, cells: Sequence[Choices], masks: Sequence[int]
) -> None:
    """`masks` has each cell's digits. A set gets a variable only if it has a digit for each."""
    anywhere = union(masks)
    possible = digit_sets(total, len(cells), anywhere)
    fitting = [digits for digits in possible if all(map(digits.__and__, masks))]
    sets = formula.group(run, _is_set, fitting)
    clauses = formula.clauses
    clauses.append(tuple(sets.values()))
    clauses += combinations([-chosen for chosen in sets.values()], 2)

    in_some_set = union(fitting)
    in_every_set = reduce(and_, fitting, in_some_set)
    for digit in DIGITS[anywhere]:
        bit = BIT[digit]
        denials = [-cell[digit] for cell in cells if digit in cell]
        if in_every_set & bit:
            clauses.append([-denial for denial in denials])  # some cell holds it
            clauses += combinations(denials, 2)
        elif in_some_set & bit:
            having = [chosen for digits, chosen in sets.items() if digits & bit]
            clauses += [(denial, *having) for denial in denials]
            clauses += combinations(denials, 2)
        else:
            clauses += [(denial,) for denial in denials]

    # These follow from the rest, but without them a solver has ten times as many conflicts: a true
    # set leaves each cell one of its digits.
    for cell, mask in zip(cells, masks, strict=True):
        for digits, chosen in sets.items():
            if mask & ~digits:
                clauses.append((-chosen, *[cell[digit] for digit in DIGITS[mask & digits]]))


ENCODING = Encoding("combinations", 2, add_sum, whole_formula)
