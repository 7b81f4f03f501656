"""Check the answer of a formula in the family, by the rules of Kakuro and plain arithmetic.

This shares no code with family.py or with kakuro_sat, and it calls no solver. It reads the puzzle
from the formula's own `c puzzle` comments, so that it judges what was really written. It does not
read the clauses: the tests hold those to a solver.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

WHITE = "."
# A black square is written DOWN\ACROSS. These are the places of its two clues.
DOWN, ACROSS = 0, 1


class Run(NamedTuple):
    clue: int
    cells: list[int]  # white cells, numbered from 0 in reading order


def proven(formula: str, fill: str) -> str | None:
    """SAT if the fill solves the puzzle, UNSAT if the totals differ, and otherwise None."""
    rows = _rows(formula)
    across = _runs(rows, ACROSS)
    down = _runs(zip(*rows, strict=True), DOWN)
    # Every white cell is in one run of each direction, so a solution makes these totals equal.
    if sum(run.clue for run in across) != sum(run.clue for run in down):
        return "UNSAT"
    if len(fill) != sum(len(run.cells) for run in across) or not set(fill) <= set("123456789"):
        return None
    for run in across + down:
        digits = [int(fill[cell]) for cell in run.cells]
        if sum(digits) != run.clue or len(set(digits)) != len(digits):
            return None
    return "SAT"


def _rows(formula: str) -> list[list[str | int]]:
    """The grid, with its text for each black square and its number for each white one."""
    comments = [line.split()[2:] for line in formula.splitlines() if line.startswith("c puzzle ")]
    _dimensions, *lines = comments
    rows = []
    whites = 0
    for line in lines:
        row: list[str | int] = []
        for square in line:
            if square == WHITE:
                row.append(whites)
                whites += 1
            else:
                row.append(square)
        rows.append(row)
    return rows


def _runs(lines: Iterable[Sequence[str | int]], direction: int) -> list[Run]:
    """The runs along these lines. The totals prove nothing unless every run has its clue."""
    runs = []
    for line in lines:
        run = None
        for square in line:
            if isinstance(square, str):
                run = None
                if square != "X" and (clue := square.split("\\")[direction]):
                    run = Run(int(clue), [])
                    runs.append(run)
            elif run is None:
                raise ValueError("a white cell has no clue before it")
            else:
                run.cells.append(square)
    return runs
