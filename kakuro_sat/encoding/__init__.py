"""Cells and runs to clauses. A new encoding is one module and one entry in ENCODINGS."""

from collections.abc import Sequence

from kakuro_sat.core.areas import Area, Total
from kakuro_sat.core.digits import DIGITS
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import listed
from kakuro_sat.encoding import combinations, partial_sums, subsets
from kakuro_sat.encoding.formula import CONTRADICTION, Encoding, Formula
from kakuro_sat.encoding.totals import add_total
from kakuro_sat.system.deadline import Deadline

ENCODINGS = {
    encoding.name: encoding
    for encoding in (combinations.ENCODING, subsets.ENCODING, partial_sums.ENCODING)
}
DEFAULT_ENCODING = "combinations"
_CELLS_BETWEEN_CHECKS, _RUNS_BETWEEN_CHECKS = 64, 16  # of the deadline


def encoding_named(name: str) -> Encoding:
    if name not in ENCODINGS:
        raise InputError(f"unknown encoding '{name}': choose {listed(ENCODINGS, 'or')}")
    return ENCODINGS[name]


def encode(
    area: Area,
    encoding: Encoding,
    deadline: Deadline,
    totals: Sequence[Total] = (),
    *,
    selectors: bool = False,
) -> Formula:
    """The formula whose models, read on the cell variables, are the area's solutions.

    With `selectors`, each clue holds only while its variable in `formula.selectors` is true.
    """
    if encoding.whole_formula and not selectors:
        formula = encoding.whole_formula(area, deadline)
    else:
        formula = _run_by_run(area, encoding, deadline, selectors)
    for number, total in enumerate(totals, 1):
        deadline.check()
        first = len(formula.clauses)
        add_total(formula, number, total)
        if selectors:
            applies = formula.lone_variable(f"total {number} applies")
            formula.only_if(applies, first)
            formula.clauses.append((applies, *[-formula.selectors[run] for run in total.runs]))
    if not area.candidates or not all(formula.clauses):
        # Several tools mishandle an empty clause, so a contradiction takes its place.
        formula.clauses = [clause for clause in formula.clauses if clause]
        variable = formula.lone_variable(CONTRADICTION)
        formula.clauses += [(variable,), (-variable,)]
    return formula


def _run_by_run(area: Area, encoding: Encoding, deadline: Deadline, selectors: bool) -> Formula:
    formula = Formula()
    for cell, mask in area.candidates.items():
        formula.add_cell(cell, DIGITS[mask])
        if cell % _CELLS_BETWEEN_CHECKS == 0:
            deadline.check()
    formula.clauses += [(formula.choices[cell][digit],) for cell, digit in area.givens.items()]
    for run, total, cells in area.sums:
        choices = [formula.choices[cell] for cell in cells]
        fits = formula.add_all_different(choices)
        first = len(formula.clauses)
        if fits:
            encoding.add_sum(formula, run, total, choices)
        if selectors and total:
            formula.only_if(formula.add_selector(run), first)
        if run % _RUNS_BETWEEN_CHECKS == 0:
            deadline.check()
    return formula
