"""The clauses of a region total, for any encoding. encodings/README.md describes them.

A total says that the signed digits of its boundary cells add up to a number. It is written as a
chain of partial sums: one variable for each value that the sum of the first few cells can have, on
a way to that number. A partial sum and the digit of the next cell give the next partial sum, and
they give the one before in the same way.
"""

from collections.abc import Sequence

from kakuro_sat.core.areas import Total
from kakuro_sat.encoding.formula import Formula

Values = dict[int, int]  # the variable of each value that a term or a partial sum may have


def add_total(formula: Formula, number: int, total: Total) -> None:
    terms = [
        {sign * digit: variable for digit, variable in formula.choices[cell].items()}
        for cell, sign in total.terms
    ]
    possible = _partial_sums(terms, total.value)
    if not possible[0]:
        formula.clauses.append(())
        return
    if not terms:
        return
    # Before the first cell and after the last there is just one value, which needs no variable.
    sums: list[Values] = [{0: 0}]
    for (cell, _), values in zip(total.terms[:-1], possible[1:], strict=False):
        sums.append(formula.partial_sums(number, cell, sorted(values)))
    sums.append({total.value: 0})
    for at, term in enumerate(terms):
        _add_step(formula, sums[at], term, sums[at + 1])
        if len(terms) > 1:
            backwards = {-value: variable for value, variable in term.items()}
            _add_step(formula, sums[at + 1], backwards, sums[at])


def _partial_sums(terms: Sequence[Values], wanted: int) -> list[set[int]]:
    """Before each term, and after the last, the sums that are on some way from 0 to `wanted`."""
    sums = [{0}]
    for term in terms:
        sums.append({before + value for before in sums[-1] for value in term})
    sums[-1] &= {wanted}
    for at in reversed(range(len(terms))):
        sums[at] &= {after - value for after in sums[at + 1] for value in terms[at]}
    return sums


def _add_step(formula: Formula, before: Values, term: Values, after: Values) -> None:
    """A sum `before` and the term's value give the sum `after`. The variable 0 is always true."""
    for start, holds in before.items():
        fitting = {value: variable for value, variable in term.items() if start + value in after}
        if holds:
            formula.clauses.append((-holds, *fitting.values()))
        else:
            formula.clauses += [(-term[value],) for value in term if value not in fitting]
        for value, variable in fitting.items():
            follows = after[start + value]
            if holds and follows:
                formula.clauses.append((-holds, -variable, follows))
            elif follows:
                formula.clauses.append((-variable, follows))
