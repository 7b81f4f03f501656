"""The formula of the proof in `solve`: the `combinations` encoding, in fewer clauses.

A published puzzle costs CaDiCaL a handful of conflicts, so nearly all of a proof's time goes on
making clauses and handing them over. This formula has the same models on the cell variables, and
leaves out what a solver can cheaply do without. It is never written to a file, so it may change.

Every cell holds at least one digit. The rest depends on the run.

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
from functools import reduce
from itertools import combinations
from operator import and_

from kakuro_sat.core.areas import Area
from kakuro_sat.core.digits import BIT, DIGITS, digit_sets, union
from kakuro_sat.encoding.formula import Choices, Formula, homes
from kakuro_sat.system.clock import Clock

_RUNS_BETWEEN_LOOKS = 64  # at the clock


def lean_formula(area: Area, clock: Clock) -> Formula:
    formula = Formula()
    choices, clauses = formula.choices, formula.clauses
    for cell, mask in area.candidates.items():
        variables = formula.fresh_range(len(DIGITS[mask]))
        choices[cell] = dict(zip(DIGITS[mask], variables, strict=True))
        clauses.append(variables)
    clauses += [(choices[cell][digit],) for cell, digit in area.givens.items()]

    under_sets: set[int] = set()
    for run, total, cells in area.sums:
        if run % _RUNS_BETWEEN_LOOKS == 0:
            clock.check()
        in_run = [choices[cell] for cell in cells]
        if not total:
            _add_blank(formula, in_run)
        elif len(cells) == 2:
            _add_pair(formula, total, *in_run)
        else:
            _add_sets(formula, total, in_run, [area.candidates[cell] for cell in cells])
            under_sets.update(cells)

    for cell, own in choices.items():
        if cell not in under_sets:
            clauses += combinations([-variable for variable in own.values()], 2)
    return formula


def _add_blank(formula: Formula, cells: Sequence[Choices]) -> None:
    if len(cells) > len(homes(cells)):
        # More cells than digits: a solver would take exponential time to count that out.
        formula.clauses.append(())
    else:
        formula.add_all_different(cells)


def _add_pair(formula: Formula, total: int, first: Choices, second: Choices) -> None:
    for cell, other in (first, second), (second, first):
        for digit, variable in cell.items():
            partner = total - digit
            if partner in other and partner != digit:
                formula.clauses.append((-variable, other[partner]))
            else:
                formula.clauses.append((-variable,))


def _add_sets(formula: Formula, total: int, cells: Sequence[Choices], masks: Sequence[int]) -> None:
    """`masks` has each cell's digits. A set gets a variable only if it has a digit for each."""
    anywhere = union(masks)
    possible = digit_sets(total, len(cells), anywhere)
    fitting = [digits for digits in possible if all(map(digits.__and__, masks))]
    sets = dict(zip(fitting, formula.fresh_range(len(fitting)), strict=True))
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
