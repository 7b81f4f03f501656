"""A setter who always takes the first suggested sum ends with a unique puzzle."""

import random

import pytest

import kakuro_sat
from kakuro_sat.core.edits import changed
from kakuro_sat.core.puzzle import Puzzle, board_of, grid_of
from kakuro_sat.making.suggestions import suggest_sums
from tests.support import independent_count

AMPLE = 600  # seconds


def unclued(side, seed):
    board = board_of(kakuro_sat.generate((side, side), seed=seed))
    return board._replace(sums=[0] * len(board.sums))


def following_suggestions(board, order):
    solutions = []
    for run in order:
        found = suggest_sums(Puzzle(grid_of(board)), run, solutions, AMPLE)
        assert found.completable, board.layout.name(run)
        board = changed(board, {run: max(found.completable, key=found.forces.get)})
        solutions = found.solutions
    return Puzzle(grid_of(board))


@pytest.mark.thorough(quick=2)
@pytest.mark.parametrize("order", ["across first", "down first", "at random"])
@pytest.mark.parametrize("side", [4, 5, 7])
def test_the_first_suggestion_never_leads_to_a_dead_end(side, order):
    board = unclued(side, seed=side + len(order))
    runs = list(range(len(board.sums)))
    if order == "down first":
        runs.reverse()
    if order == "at random":
        random.Random(side).shuffle(runs)
    assert independent_count(following_suggestions(board, runs), 2) == 1


def test_solutions_of_another_puzzle_vouch_for_nothing():
    square = kakuro_sat.loads("X \\ \\\n\\10 . .\n\\ . .")
    others = [[0, 0, 0, 0, 1, 2, 0, 3, 1], [0, 0, 0, 0, 5, 5, 0, 1, 2], [1, 2], [0] * 8 + [99]]
    found = suggest_sums(square, 1, others, AMPLE)
    assert found.solutions
    assert all(fill[4] + fill[5] == 10 and fill[4] != fill[5] for fill in found.solutions)
