"""Version 1 of `combinations`. It is no longer written, and `decode` needs it for stored formulas.

A run has a variable for each digit set that makes its sum, and one for each digit that it may use.
"""

from collections.abc import Sequence

from kakuro_sat.core.digits import BIT, DIGITS, digit_sets, mask_of
from kakuro_sat.core.words import braced
from kakuro_sat.encoding.formula import Choices, Encoding, Formula, homes


def _is_set(mask: int) -> str:
    return f"is {braced(DIGITS[mask])}"


def _uses(digit: int) -> str:
    return f"uses {digit}"


def add_sum(formula: Formula, run: int, total: int, cells: Sequence[Choices]) -> None:
    if not total:
        return
    places = homes(cells)
    sets = formula.group(run, _is_set, digit_sets(total, len(cells), mask_of(places)))
    uses = formula.group(run, _uses, places)
    clauses = formula.clauses
    clauses.append(tuple(sets.values()))
    # A digit is used just if the set has it, and just if some cell holds it.
    for digit, used in uses.items():
        bit = BIT[digit]
        clauses += [(-chosen, used if mask & bit else -used) for mask, chosen in sets.items()]
        clauses.append((-used, *[chosen for mask, chosen in sets.items() if mask & bit]))
        clauses += [(-placed, used) for placed in places[digit]]
        clauses.append((-used, *places[digit]))
    # Each cell holds a digit of the set.
    for mask, chosen in sets.items():
        digits = DIGITS[mask]
        clauses += [(-chosen, *[cell[d] for d in digits if d in cell]) for cell in cells]


ENCODING = Encoding("combinations", 1, add_sum)
