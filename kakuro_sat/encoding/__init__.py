"""Cells and runs to clauses. A new encoding is one module and one entry in ENCODINGS."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kakuro_sat.core.board import Board
from kakuro_sat.core.clock import Clock
from kakuro_sat.core.digits import DIGITS, up_to
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import listed
from kakuro_sat.encoding import combinations, partial_sums, subsets
from kakuro_sat.encoding.formula import Encoding, Formula

ENCODINGS = {
    encoding.name: encoding
    for encoding in (combinations.ENCODING, subsets.ENCODING, partial_sums.ENCODING)
}
DEFAULT_ENCODING = "combinations"


class Sum(NamedTuple):
    """Cells of one run that all differ and add up to `total`, unless that is 0."""

    run: int
    total: int
    cells: Sequence[int]


class Area(NamedTuple):
    """A part of a puzzle that can be solved alone: each cell's candidates, and its runs."""

    candidates: Mapping[int, int]
    sums: Sequence[Sum]
    givens: Mapping[int, int]


def encoding_named(name: str) -> Encoding:
    if name not in ENCODINGS:
        raise InputError(f"unknown encoding '{name}': choose {listed(ENCODINGS, 'or')}")
    return ENCODINGS[name]


def plain_area(board: Board, cells: Iterable[int]) -> Area:
    """Whole regions as they were set, with nothing worked out."""
    layout = board.layout
    candidates = dict.fromkeys(cells, up_to(board.digits))
    sums = [Sum(run, board.sums[run], layout.runs[run]) for run in layout.runs_through(candidates)]
    return Area(candidates, sums, {c: board.givens[c] for c in candidates if c in board.givens})


def encode(area: Area, encoding: Encoding, clock: Clock | None = None) -> Formula:
    """The formula whose models, read on the cell variables, are the area's solutions."""
    formula = Formula()
    for cell, mask in area.candidates.items():
        formula.add_cell(cell, DIGITS[mask])
        if clock and not cell % 64:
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
        if clock and not run % 16:
            clock.check()
    return formula
