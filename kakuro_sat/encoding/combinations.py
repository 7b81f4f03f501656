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
from functools import cache

from kakuro_sat.core.areas import Area
from kakuro_sat.core.digits import BIT, DIGITS, digit_sets, mask_of, union
from kakuro_sat.core.words import braced
from kakuro_sat.encoding.formula import EXCLUDED, Choices, Clause, Encoding, Formula
from kakuro_sat.system.deadline import Deadline

_BIT, _DIGITS = BIT, DIGITS  # the .pxd file gives these names C types
_RUNS_BETWEEN_CHECKS = 64  # of the deadline
_digit_sets = cache(digit_sets)


def whole_formula(area: Area, deadline: Deadline) -> Formula:
    formula = Formula()
    choices, clauses = formula.choices, formula.clauses
    candidates = _allowed_by_clues(area)
    variable = 0
    for cell, mask in candidates.items():
        choices[cell] = own = {}
        for digit in _DIGITS[mask]:
            variable += 1
            own[digit] = variable
        clauses.append(tuple(own.values()))
    formula.variables = variable
    under_sets: set[int] = set()
    for run, total, cells in area.sums:
        if run % _RUNS_BETWEEN_CHECKS == 0:
            deadline.check()
        in_run = [choices[cell] for cell in cells]
        if not total:
            formula.add_all_different(in_run)
        elif len(cells) == 2:
            _add_pair(clauses, total, in_run[0], in_run[1])
        else:
            _add_sets(formula, run, total, in_run, [candidates[cell] for cell in cells])
            under_sets.update(cells)
    for cell, own in choices.items():
        if cell not in under_sets:
            _add_at_most_one(clauses, [-holds for holds in own.values()])
    formula.excluded = formula.lone_variable(EXCLUDED)
    clauses.append((-formula.excluded,))
    return formula


def add_sum(formula: Formula, run: int, total: int, cells: Sequence[Choices]) -> None:
    """One clue alone, for a formula in which clues can be switched off."""
    if total and len(cells) == 2:
        _add_pair(formula.clauses, total, cells[0], cells[1])
    elif total:
        _add_sets(formula, run, total, list(cells), list(map(mask_of, cells)))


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


def _add_pair(clauses: list[Clause], total: int, first: Choices, second: Choices) -> None:
    for cell, other in (first, second), (second, first):
        for digit, variable in cell.items():
            partner = total - digit
            if partner in other and partner != digit:
                clauses.append((-variable, other[partner]))
            else:
                clauses.append((-variable,))


def _add_sets(
    formula: Formula, run: int, total: int, cells: list[Choices], masks: list[int]
) -> None:
    """`masks` has each cell's digits. A set gets a variable only if it has a digit for each."""
    anywhere = 0
    for mask in masks:
        anywhere |= mask
    fitting = []
    in_some_set, in_every_set = 0, anywhere
    for digits in _digit_sets(total, len(cells), anywhere):
        if _fits(digits, masks):
            fitting.append(digits)
            in_some_set |= digits
            in_every_set &= digits
    in_every_set &= in_some_set
    sets = list(formula.labelled(run, _is_set, fitting))
    not_sets = [-chosen for chosen in sets]
    clauses = formula.clauses
    clauses.append(tuple(sets))
    _add_at_most_one(clauses, not_sets)

    for digit in _DIGITS[anywhere]:
        bit = _BIT[digit]
        places = [cell[digit] for cell in cells if digit in cell]
        denials = [-place for place in places]
        if in_every_set & bit:
            clauses.append(tuple(places))  # some cell holds it
            _add_at_most_one(clauses, denials)
        elif in_some_set & bit:
            clause = [0]  # the first literal changes
            for at, digits in enumerate(fitting):
                if digits & bit:
                    clause.append(sets[at])
            for denial in denials:
                clause[0] = denial
                clauses.append(tuple(clause))
            _add_at_most_one(clauses, denials)
        else:
            for denial in denials:
                clauses.append((denial,))

    # These follow from the rest, but without them a solver has ten times as many conflicts: a true
    # set leaves each cell one of its digits.
    for position, cell in enumerate(cells):
        mask = masks[position]
        for at, digits in enumerate(fitting):
            if mask & ~digits:
                clause = [not_sets[at]]
                for digit in _DIGITS[mask & digits]:
                    clause.append(cell[digit])
                clauses.append(tuple(clause))


def _add_at_most_one(clauses: list[Clause], denials: list[int]) -> None:
    for at, denial in enumerate(denials):
        for later in range(at + 1, len(denials)):
            clauses.append((denial, denials[later]))


def _fits(digits: int, masks: list[int]) -> bool:
    for mask in masks:  # noqa: SIM110 (compiled, a loop is much quicker than `all`)
        if not digits & mask:
            return False
    return True


ENCODING = Encoding("combinations", 2, add_sum, whole_formula)
