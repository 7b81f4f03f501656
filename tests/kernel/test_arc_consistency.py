import random
from itertools import product

import pytest

from kakuro_sat.core.digits import DIGITS, mask_of
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.core.supports import supports
from kakuro_sat.kernel.candidates import Candidates, DeadEnd
from tests.support import random_puzzle, runs_of


def arrangements(total, options):
    return [a for a in product(*options) if len(set(a)) == len(a) and total in (0, sum(a))]


def test_supports_are_the_digits_of_some_arrangement():
    rng = random.Random(1)
    for _ in range(1500):
        options = [rng.sample(range(1, 10), rng.randint(1, 5)) for _ in range(rng.randint(1, 6))]
        total = rng.choice([0, sum(map(rng.choice, options))])
        fitting = arrangements(total, options)
        expected = tuple(mask_of(a[at] for a in fitting) for at in range(len(options)))
        assert supports(total, tuple(map(mask_of, options))) == expected


def plain_fixed_point(puzzle):
    runs = list(runs_of(puzzle.grid))
    every = set(range(1, puzzle.digits + 1))
    left = {(r, c): {puzzle.grid[r][c]} & every or every for _, _, cells in runs for r, c in cells}
    while True:
        before = dict(left)
        for _, clue, cells in runs:
            fitting = arrangements(clue, [left[cell] for cell in cells])
            left |= {cell: {a[at] for a in fitting} for at, cell in enumerate(cells)}
        if left == before:
            return left


@pytest.mark.parametrize("seed", range(150))
def test_narrowing_removes_all_that_single_runs_rule_out_and_no_more(seed):
    puzzle, _ = random_puzzle(seed)
    expected = plain_fixed_point(puzzle)
    if not all(expected.values()):
        with pytest.raises(DeadEnd):
            Candidates(board_of(puzzle))
        return
    candidates = Candidates(board_of(puzzle)).of_each(range(puzzle.rows * puzzle.cols))
    assert {(r, c): set(DIGITS[candidates[r * puzzle.cols + c]]) for r, c in expected} == expected
