"""The sums and digits that a setter has highlighted, which no fix or repair may change.

A highlighted cell's digit is its given, or else the fill's, or else the one that it has in every
solution. A cell that has none of these, like a highlighted clue that is blank, may take any value.

Most of these digits are not printed. So a search holds them as if they were givens, to find a
solution that has them, and then judges uniqueness without them.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from kakuro_sat.core.board import Board, Cell, Fill, Solution, as_fill
from kakuro_sat.core.digits import DIGITS
from kakuro_sat.core.edits import Clue, clues_of, items_of, keeping
from kakuro_sat.core.puzzle import Grid, Puzzle, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import listed
from kakuro_sat.kernel.candidates import Candidates
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import Decision, decide

_MOST_NAMED = 12


class Theme(NamedTuple):
    """`kept` is a board with only the theme's sums, and with its digits as givens.

    `places` has every cell with a highlight in it. None of those may change its colour.
    """

    kept: Board
    places: frozenset[Cell]

    @property
    def clues(self) -> tuple[Clue, ...]:
        return clues_of(self.kept, items_of(self.kept))

    def cropped(self, runs: Sequence[int]) -> Theme:
        return self._replace(kept=self.kept.cropped(runs))

    def held_in(self, board: Board) -> Board:
        """The board with the theme's digits as givens."""
        return holding(board, self.kept.givens)

    def decide(self, board: Board, context: Context, budget: int | None = None) -> Decision:
        """The board's verdict, except that it is none if no solution has the theme's digits."""
        held = self.held_in(board)
        found = decide(held, context, budget=budget)
        if found.verdict == Verdict.UNIQUE and held.givens != board.givens:
            return decide(board, context, found.first, budget=budget)
        return found

    def missing_from(self, grid: Grid, solution: Solution) -> list[Clue]:
        """The theme's sums that a grid lacks, and its digits that the grid's solution lacks."""
        missing = []
        for clue in self.clues:
            row, col = clue.cell.row - 1, clue.cell.col - 1
            if clue.kind == "given":
                found = solution[row][col]
            else:
                found = getattr(grid[row][col], clue.kind, None)
            if found != clue.value:
                missing.append(clue)
        return missing


def typed_theme(puzzle: Puzzle) -> Theme:
    """The part of the theme that the setter typed, which takes no solving to find."""
    board = board_of(puzzle)
    layout, digits = board.layout, {**digits_of_fill(puzzle), **board.givens}
    runs = [layout.run_of(*one) for one in puzzle.highlights if one.part != "cell"]
    known = {cell: digits[cell] for cell in _highlighted_cells(puzzle) if cell in digits}
    places = frozenset(one.cell for one in puzzle.highlights)
    return Theme(holding(keeping(board, runs), known), places)


def theme_of(puzzle: Puzzle, context: Context) -> Theme:
    """The typed theme, with the digits that every solution has in the other highlighted cells."""
    board, theme = board_of(puzzle), typed_theme(puzzle)
    others = [cell for cell in _highlighted_cells(puzzle) if cell not in theme.kept.givens]
    if not others:
        return theme
    found = theme.decide(board, context)
    context.deadline.check()
    if not found.first:
        return theme
    shared = {cell: found.first[cell] for cell in others}
    if found.verdict != Verdict.UNIQUE:
        shared = _in_every_solution(board, shared, context)
    return theme._replace(kept=holding(theme.kept, shared))


def _highlighted_cells(puzzle: Puzzle) -> list[int]:
    layout = board_of(puzzle).layout
    return [layout.index(one.cell) for one in puzzle.highlights if one.part == "cell"]


def _in_every_solution(board: Board, digits: dict[int, int], context: Context) -> dict[int, int]:
    """Of some digits of one solution, those that all the other solutions have too."""
    candidates = Candidates(board)
    for cell in list(digits):
        for digit in DIGITS[candidates.of(cell)]:
            if cell not in digits or digit == digits[cell]:
                continue
            if other := solution_with(board, {cell: digit}, context):
                digits = {at: same for at, same in digits.items() if other[at] == same}
    return digits


def digits_of_fill(puzzle: Puzzle) -> dict[int, int]:
    """The setter's own digits by cell, however few there are."""
    return {cell: digit for cell, digit in enumerate(as_fill(puzzle.fill or ())) if digit}


def holding(board: Board, digits: Mapping[int, int]) -> Board:
    """The board with these digits as givens, in the cells that have none."""
    return board._replace(givens={**digits, **board.givens})


def solution_with(board: Board, digits: Mapping[int, int], context: Context) -> Fill | None:
    """A solution that has these digits, or None if there is none. Raises LimitError."""
    found = decide(holding(board, digits), context, prove=False).first
    if not found:
        context.deadline.check()
    return found


def named(clues: Iterable[Clue], joiner: str = "and") -> str:
    """List clues, as "r2c1 across 16 and the 9 in r2c2": a theme's digit is seldom a given."""
    names = [f"the {c.value} in {c.cell}" if c.kind == "given" else str(c) for c in clues]
    return listed(names, joiner, most=_MOST_NAMED)
