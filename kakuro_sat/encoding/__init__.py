"""Cells and runs to clauses. A new encoding is one module and one entry in ENCODINGS."""

from __future__ import annotations

from kakuro_sat.core.areas import Area
from kakuro_sat.core.digits import DIGITS
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import listed
from kakuro_sat.encoding import combinations, partial_sums, subsets
from kakuro_sat.encoding.formula import Encoding, Formula
from kakuro_sat.system.clock import Clock

ENCODINGS = {
    encoding.name: encoding
    for encoding in (combinations.ENCODING, subsets.ENCODING, partial_sums.ENCODING)
}
DEFAULT_ENCODING = "combinations"
_CELLS_BETWEEN_LOOKS, _RUNS_BETWEEN_LOOKS = 64, 16  # at the clock


def encoding_named(name: str) -> Encoding:
    if name not in ENCODINGS:
        raise InputError(f"unknown encoding '{name}': choose {listed(ENCODINGS, 'or')}")
    return ENCODINGS[name]


def encode(area: Area, encoding: Encoding, clock: Clock | None = None) -> Formula:
    """The formula whose models, read on the cell variables, are the area's solutions."""
    formula = Formula()
    for cell, mask in area.candidates.items():
        formula.add_cell(cell, DIGITS[mask])
        if clock and cell % _CELLS_BETWEEN_LOOKS == 0:
            clock.check()
    formula.clauses += [(formula.choices[cell][digit],) for cell, digit in area.givens.items()]
    for run, total, cells in area.sums:
        choices = [formula.choices[cell] for cell in cells]
        if len(cells) > len(set().union(*choices)):
            # More cells than digits: a solver would take exponential time to count that out.
            formula.clauses.append(())
            continue
        formula.add_all_different(choices)
        encoding.add_sum(formula, run, total, choices)
        if clock and run % _RUNS_BETWEEN_LOOKS == 0:
            clock.check()
    return formula
