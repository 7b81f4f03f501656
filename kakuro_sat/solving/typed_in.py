"""Digits in the white cells can make a puzzle unique whatever its clues are. Say when they do."""

from __future__ import annotations

from dataclasses import replace

from kakuro_sat.core.board import Solution
from kakuro_sat.core.puzzle import Puzzle, board_of, with_warnings, written_in
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import listed
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

_SECONDS = 2
_CONFLICTS = 20_000  # far more than a published puzzle takes


def is_typed_in(puzzle: Puzzle) -> bool:
    board = board_of(puzzle)
    return len(board.givens) == len(board.layout.cells)


def with_clues_judged(puzzle: Puzzle) -> Puzzle:
    """The puzzle, with one more warning if its clues alone are not known to be unique."""
    if not puzzle.warnings or not is_typed_in(puzzle):
        return puzzle
    board = board_of(puzzle)
    with Context(timeout=_SECONDS) as context:
        verdict, first, second, _ = decide(board._replace(givens={}), context)
    if first and second:
        cells = [board.layout.place(c) for c in board.layout.cells if first[c] != second[c]]
        text = f"the clues alone are multiple: two solutions differ in {listed(cells, most=6)}"
        return with_warnings(puzzle, [text])
    unsure = ["the clues alone may not be unique: remove the digits to find out"]
    return with_warnings(puzzle, unsure if verdict == Verdict.UNKNOWN else [])


def needs_its_digits(puzzle: Puzzle, entries: Solution) -> bool:
    """Whether the puzzle has several solutions, and only one with these entries as givens."""
    with Context() as context:
        if decide(board_of(puzzle), context, budget=_CONFLICTS).verdict != Verdict.MULTIPLE:
            return False
        given = replace(puzzle, grid=written_in(puzzle, entries))
        return decide(board_of(given), context, budget=_CONFLICTS).verdict == Verdict.UNIQUE
