"""Suggest sums for one blank clue, so that a setter who follows them ends with a unique puzzle.

A sum is vouched for by a unique puzzle that has it, and that keeps all that was typed. To search
afresh for the next clue might miss that puzzle, which by then may be the only one left. So each
answer comes with the solutions of the puzzles that vouch for it, and the caller hands them back
with the next question. One of them still fits, and vouches for a sum of every clue that is left.
"""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from kakuro_sat.core.board import Fill, as_fill
from kakuro_sat.core.digits import up_to
from kakuro_sat.core.errors import InputError, LimitError, VerdictError
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.diagnosis.blank_clues import blank_clues
from kakuro_sat.diagnosis.prospects import Completions
from kakuro_sat.diagnosis.theme import digits_of_fill
from kakuro_sat.making.complete import complete
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import verify


class Suggestions(NamedTuple):
    """The first three are as in a `BlankClue`. `solutions` are for the next question."""

    forces: Mapping[int, int]
    unique: tuple[int, ...]
    completable: tuple[int, ...]
    solutions: list[Fill]


def suggest_sums(puzzle: Puzzle, run: int, earlier: Iterable[Fill], seconds: float) -> Suggestions:
    """The sums for a run that leave a solution with the fill, and which of them are vouched for.

    Those of the `earlier` solutions that no longer fit are passed over.
    """
    board, digits = board_of(puzzle), digits_of_fill(puzzle)
    with Context(timeout=seconds) as context:
        completions = Completions(board, digits, context, Random(0))
        for fill in earlier:
            completions.add(fill)
        if not completions.solutions:
            with suppress(InputError, LimitError, VerdictError):
                made = complete(puzzle, keep_givens=True, timeout=seconds / 3)
                completions.add(as_fill(verify(made).solution or ()))
        blanks = []
        try:
            anything = [up_to(board.digits)] * board.layout.size
            blanks = completions.marked(list(blank_clues(board, digits, anything, context, run)))
        except LimitError:
            if not completions.solutions:
                raise
    vouched = {total: fill for (at, total), fill in completions.solutions.items() if at == run}
    solutions = list(vouched.values())
    if not blanks:
        return Suggestions(dict.fromkeys(vouched, 0), (), tuple(vouched), solutions)
    return Suggestions(blanks[0].forces, blanks[0].unique, blanks[0].completable, solutions)
