"""A solver's own digits and pencil marks, with those that lead to no solution set apart."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from kakuro_sat.core.board import Board, Cell, Fill, as_fill
from kakuro_sat.core.digits import BIT, DIGITS, mask_of
from kakuro_sat.core.errors import InputError, LimitError, VerdictError
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.rules import Answer, check
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide, result_of

PencilMarks = Mapping[Cell, Collection[int]]


class Position(NamedTuple):
    """The right digits are givens of `board`. `lost` has the cells whose marks are wrong."""

    verdict: Verdict
    board: Board
    pencilled: dict[int, int]
    wrong: dict[Cell, int]
    lost: tuple[Cell, ...]

    @property
    def stuck(self) -> str:
        """Why the steps stop, if they do so before the grid is full."""
        if self.verdict == Verdict.MULTIPLE:
            return "the techniques run out here: the puzzle has more than one solution"
        return "the techniques run out here, and the rest would take search"


def position_of(
    puzzle: Puzzle, answer: Answer | None, marks: PencilMarks | None, context: Context
) -> Position:
    """Digits, and then marks, are taken in reading order for as long as a solution has them all."""
    board = board_of(puzzle)
    typed = _typed(puzzle, answer)
    pencilled = _pencilled(puzzle, marks or {}, typed.keys() | board.givens.keys())
    result = result_of(puzzle, context)
    if result.verdict == Verdict.NONE:
        raise VerdictError(f"there is no solution to explain: {result.reason}", result.verdict)
    if not result.solution:
        raise LimitError(result.reason)
    solution, givens = as_fill(result.solution), dict(board.givens)
    kept: dict[int, int] = {}
    # A typed digit is treated as a mark of that one digit.
    claims = {cell: BIT[digit] for cell, digit in typed.items()} | pencilled
    for cell, mask in claims.items():
        agrees = BIT[solution[cell]] & mask
        if not agrees and result.verdict != Verdict.UNIQUE:
            # Another solution may agree with this claim and with all those accepted so far.
            wanted = {cell: mask} | kept
            solution = _within(board._replace(givens=givens), wanted, solution, context) or solution
        if BIT[solution[cell]] & mask:
            if cell in typed:
                givens[cell] = typed[cell]
            else:
                kept[cell] = mask
    place = board.layout.place
    return Position(
        result.verdict,
        board._replace(givens=givens),
        kept,
        {place(cell): digit for cell, digit in typed.items() if givens.get(cell) != digit},
        tuple(place(cell) for cell in pencilled if cell not in kept),
    )


def _within(board: Board, marks: dict[int, int], solution: Fill, context: Context) -> Fill | None:
    """A solution that keeps to the marks, found by mending this one a cell at a time."""
    cell = next((cell for cell, mask in marks.items() if not BIT[solution[cell]] & mask), None)
    if cell is None:
        return solution
    if cell in board.givens:
        return None
    for digit in DIGITS[marks[cell]]:
        tried = board._replace(givens={**board.givens, cell: digit})
        found = decide(tried, context, prove=False).first
        context.deadline.check()
        if found and (mended := _within(tried, marks, found, context)):
            return mended
    return None


def _typed(puzzle: Puzzle, answer: Answer | None) -> dict[int, int]:
    """The answer's digits by cell. They may be wrong, but they must fit the grid."""
    if answer is None:
        return {}
    for fault in check(puzzle, answer).faults:
        if fault.kind in ("layout", "digit"):
            raise InputError(f"the answer does not fit the puzzle: {fault.text}")
    return {cell: digit for cell, digit in enumerate(as_fill(answer)) if digit}


def _pencilled(puzzle: Puzzle, marks: PencilMarks, filled: Collection[int]) -> dict[int, int]:
    """The marks as masks by cell, without those that are empty or lie under a digit."""
    masks = {}
    for (row, col), digits in sorted(marks.items()):
        place = Cell(row, col)
        inside = 0 < row <= puzzle.rows and 0 < col <= puzzle.cols
        if not inside or not isinstance(puzzle.grid[row - 1][col - 1], int):
            raise InputError(f"{place} has pencil marks, but is not a white cell")
        if any(digit not in range(1, puzzle.digits + 1) for digit in digits):
            raise InputError(
                f"{place} is marked {sorted(digits)}, but digits go from 1 to {puzzle.digits}"
            )
        masks[board_of(puzzle).layout.index(place)] = mask_of(digits)
    return {cell: mask for cell, mask in masks.items() if mask and cell not in filled}
