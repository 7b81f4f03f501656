"""The SAT proof of the whole puzzle: find a model, block it, and solve again.

The formula is the one that `export` writes. Nothing in it rests on presolve or on our own
searches, so it is an independent proof of `unique`, and of `none`.
"""

from typing import NoReturn

from kakuro_sat.core.areas import Digits, whole_area
from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.errors import LimitError, SolverError
from kakuro_sat.core.outcomes import Refuted
from kakuro_sat.solving.area_solver import AreaSolver
from kakuro_sat.solving.context import Context

# Presolve refutes most drafts in a millisecond, and the SAT proof must not make that a wait.
# The seconds are for a solver that cannot count its conflicts.
_MOST_CELLS_REFUTED, _CONFLICTS_TO_REFUTE, _SECONDS_TO_REFUTE = 3000, 3000, 1.0


def confirm(board: Board, solution: Fill, context: Context) -> None:
    """Have the solver, unaided, find this solution and then no other. Otherwise raise."""
    context.deadline.begin("proving")
    for piece in board.pieces():
        context.deadline.check()
        if piece is board:
            digits = {cell: solution[cell] for cell in board.layout.cells}
        else:
            place, index = piece.layout.place, board.layout.index
            digits = {cell: solution[index(place(cell))] for cell in piece.layout.cells}
        _confirm_piece(piece, digits, context)


def _confirm_piece(board: Board, solution: Digits, context: Context) -> None:
    with AreaSolver(board, whole_area(board), context, whole=True) as solver:
        first = solver.find("first solve")
        if isinstance(first, Refuted):
            _disagree("the puzzle unique", "no solution")
        if first.digits != solution:
            _disagree("the puzzle unique", "another solution")
        solver.block(first.digits)
        second = solver.find("second solve")
        if not isinstance(second, Refuted):
            _disagree("the puzzle unique", "another solution")


def confirm_none(board: Board, context: Context) -> bool:
    """Whether the solver, with a little effort, also finds that there is no solution."""
    if len(board.layout.cells) > _MOST_CELLS_REFUTED:
        return False
    try:
        with context.deadline.within(_SECONDS_TO_REFUTE):
            context.deadline.begin("proving")
            with AreaSolver(board, whole_area(board), context, whole=True) as solver:
                outcome = solver.find("first solve", budget=_CONFLICTS_TO_REFUTE)
    except LimitError:
        return False
    if not isinstance(outcome, Refuted):
        _disagree("no solution", "one")
    return True


def _disagree(by_us: str, by_solver: str) -> NoReturn:
    raise SolverError(
        f"presolve found {by_us}, but the SAT solver found {by_solver}. This is a fault in "
        "kakuro-sat or in the solver, so there is no verdict."
    )
