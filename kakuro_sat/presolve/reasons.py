"""A dead end in presolve, put in the setter's words."""

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import BIT, DIGITS, digit_sets, union, up_to
from kakuro_sat.core.words import counted, listed
from kakuro_sat.kernel.candidates import Candidates, DeadEnd
from kakuro_sat.presolve import arithmetic, blanks
from kakuro_sat.presolve.bridges import Unbalanced


def clue_text(board: Board, run: int) -> str:
    """'r2c1 across (17 in two cells)'."""
    cells = counted(len(board.layout.runs[run]), "cell")
    total = board.sums[run]
    clue = f"{total} in {cells}" if total else f"no clue, {cells}"
    return f"{board.layout.name(run)} ({clue})"


def failure_text(board: Board, end: DeadEnd | Unbalanced) -> str:
    """The plainest reason: arithmetic if that shows it, and otherwise the place of the dead end."""
    if reason := arithmetic.objection(board) or _plain_clash(board, end.cell):
        return reason
    demand = blanks.demand_on_blanks(board, end.cell)
    if demand and not demand.can_be_met:
        return demand.text
    place = board.layout.place(end.cell)
    if demand and not _fails_without_totals(board):
        return f"{demand.text}; and then the clues around {place} cannot all be met"
    if isinstance(end, Unbalanced):
        return f"what is left of the across and down clues around {place} does not balance"
    around = "clues and givens" if board.givens else "clues"
    run = clue_text(board, end.run)
    return f"{run} cannot be filled: the {around} around it leave no digit for {place}"


def _fails_without_totals(board: Board) -> bool:
    try:
        Candidates(board)
    except DeadEnd:
        return True
    return False


def _plain_clash(board: Board, cell: int) -> str | None:
    """What the cell's own two clues, and the givens in its runs, show at a glance."""
    layout = board.layout
    runs = layout.across[cell], layout.down[cell]
    every = up_to(board.digits)
    allowed = [union(digit_sets(board.sums[run], len(layout.runs[run]), every)) for run in runs]
    if not allowed[0] & allowed[1]:
        needs = [
            f"{clue_text(board, run)} needs {listed(DIGITS[mask], 'or')}"
            for run, mask in zip(runs, allowed, strict=True)
        ]
        return f"no digit fits {layout.place(cell)}: {needs[0]}, but {needs[1]}"
    for run, mask in zip(runs, allowed, strict=True):
        givens = {layout.place(c): board.givens[c] for c in layout.runs[run] if c in board.givens}
        for place, given in givens.items():
            twins = [other for other, digit in givens.items() if digit == given]
            if len(twins) > 1:
                name = layout.name(run)
                return f"{name} has the given {given} more than once, in {listed(twins)}"
            if not mask & BIT[given]:
                return f"the given {given} in {place} cannot be part of {clue_text(board, run)}"
    return None
