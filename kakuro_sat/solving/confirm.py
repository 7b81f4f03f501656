"""The SAT proof of the whole puzzle: find a model, block it, and solve again.

Nothing here comes from presolve, so the two are independent witnesses of `unique`.
"""

from __future__ import annotations

from typing import NoReturn

from kakuro_sat.core.areas import Area, Digits, Sum
from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.digits import BIT, digit_sets, union, up_to
from kakuro_sat.core.errors import SolverError
from kakuro_sat.core.outcomes import Refuted
from kakuro_sat.solving.area_solver import AreaSolver
from kakuro_sat.solving.context import Context


def clued_area(board: Board) -> Area:
    """The whole puzzle, less the digits that a cell's own two clues or a given exclude."""
    layout, sums, givens, digits = board
    clues = list(zip(sums, layout.lengths, strict=True))
    by_clue = {clue: union(digit_sets(*clue, up_to(digits))) for clue in set(clues)}
    allowed = [by_clue[clue] for clue in clues]
    candidates = {c: allowed[layout.across[c]] & allowed[layout.down[c]] for c in layout.cells}
    for cell, digit in givens.items():
        for peer in layout.peers(cell):
            candidates[peer] &= BIT[digit] if peer == cell else ~BIT[digit]
    return Area(candidates, [Sum(r, sums[r], cells) for r, cells in enumerate(layout.runs)], {})


def confirm(board: Board, solution: Fill, context: Context) -> None:
    """Returns only if the solver, unaided, finds this solution and then no other."""
    context.clock.begin("proving")
    for piece in board.pieces():
        context.clock.check()
        if piece is board:
            digits = {cell: solution[cell] for cell in board.layout.cells}
        else:
            place, index = piece.layout.place, board.layout.index
            digits = {cell: solution[index(place(cell))] for cell in piece.layout.cells}
        _confirm_piece(piece, digits, context)


def _confirm_piece(board: Board, solution: Digits, context: Context) -> None:
    area = clued_area(board)
    if not all(area.candidates.values()):
        _disagree("no solution")
    with AreaSolver(area, context, whole=True) as solver:
        first = solver.find("first solve")
        if isinstance(first, Refuted):
            _disagree("no solution")
        if first.digits != solution:
            _disagree("another solution")
        solver.block(first.digits)
        second = solver.find("second solve")
        if not isinstance(second, Refuted):
            _disagree("another solution")


def _disagree(found: str) -> NoReturn:
    raise SolverError(
        f"presolve found the puzzle unique, but the SAT solver found {found}. This is a fault in "
        "kakuro-sat or in the solver, so there is no verdict."
    )
