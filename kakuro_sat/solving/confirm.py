"""The SAT proof of the whole puzzle: find a model, block it, and solve again.

Nothing here comes from presolve, so the two are independent witnesses of `unique`.
"""

from __future__ import annotations

from kakuro_sat.core.areas import Area, Digits, Sum
from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.digits import BIT, digit_sets, union, up_to
from kakuro_sat.core.errors import SolverError
from kakuro_sat.solving.areas import AreaSolver
from kakuro_sat.solving.context import Context


def clued_area(board: Board) -> Area:
    """The whole puzzle, less the digits that a cell's own two clues or a given exclude."""
    layout, sums, givens, digits = board
    clues = list(zip(sums, map(len, layout.runs), strict=True))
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
    for part, _ in board.parts(context.clock.check):
        # The solution has passed the rule check, so a region that is just like this has it too.
        place, index = part.layout.place, board.layout.index
        digits = {c: solution[c if part is board else index(place(c))] for c in part.layout.cells}
        _confirm_part(part, digits, context)


def _confirm_part(board: Board, solution: Digits, context: Context) -> None:
    area = clued_area(board)
    if all(area.candidates.values()):
        with AreaSolver(area, context, whole=True) as solver:
            model = solver.find("first solve")
            if model and model == solution:
                solver.block(model)
                model = solver.find("second solve")
                if model is None:
                    return
    else:
        model = None
    found = "another solution" if model else "no solution"
    raise SolverError(
        f"presolve found the puzzle unique, but the SAT solver found {found}. This is a fault in "
        "kakuro-sat or in the solver, so there is no verdict."
    )
