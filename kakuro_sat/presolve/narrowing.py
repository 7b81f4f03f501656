"""Narrow a board with whichever kernel is running."""

from __future__ import annotations

from collections.abc import Sequence

from kakuro_sat.core.areas import Area, Sum
from kakuro_sat.core.board import Board
from kakuro_sat.kernel import COMPILED
from kakuro_sat.kernel.narrowing import Narrowing

new_narrowing: type[Narrowing] = Narrowing
if not COMPILED:
    from kakuro_sat.kernel.reference import Reference

    new_narrowing = Reference


class DeadEnd(Exception):
    """A cell has no candidate left, so there is no solution."""

    def __init__(self, narrowed: Narrowing) -> None:
        self.cell = narrowed.dead_cell
        self.run = narrowed.dead_run


def narrow(board: Board) -> Narrowing:
    """As far as single runs allow. Raises DeadEnd if that shows no solution."""
    narrowed = new_narrowing(board)
    if not narrowed.begin():
        raise DeadEnd(narrowed)
    return narrowed


def open_area(narrowed: Narrowing, cells: Sequence[int]) -> Area:
    runs = narrowed.layout.runs_through(cells)
    sums = [Sum(run, narrowed.left(run), narrowed.open_in(run)) for run in runs]
    candidates = narrowed.candidates
    return Area({cell: candidates[cell] for cell in cells}, [s for s in sums if s.cells], {})
