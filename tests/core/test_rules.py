import random

import pytest

from kakuro_sat import check, loads
from kakuro_sat.core.rules import is_solution
from tests.support import TINY, obeys_rules, random_puzzle

N = None


@pytest.mark.parametrize("seed", range(80))
def test_both_checks_agree_with_the_oracle_on_solutions_and_near_misses(seed):
    puzzle, found = random_puzzle(seed, wrong=0)
    rng = random.Random(seed)
    for solution in found[:3]:
        assert is_solution(puzzle, solution)
        assert check(puzzle, solution).solved
        whites = [(r, c) for r, row in enumerate(solution) for c, d in enumerate(row) if d]
        for r, c in whites:
            rows = [list(row) for row in solution]
            rows[r][c] = rng.randint(1, puzzle.digits + 1)
            assert is_solution(puzzle, rows) == check(puzzle, rows).solved
            assert is_solution(puzzle, rows) == obeys_rules(puzzle, rows)
        partial = [[d and rng.choice([0, d]) for d in row] for row in solution]
        assert not check(puzzle, partial).faults


@pytest.mark.parametrize(
    ("rows", "kind", "run", "words"),
    [
        ([[0, 0], [1, 1]], "repeat", "r3c1 across", "1 is repeated, in r3c2 and r3c3"),
        ([[8, 7], [0, 0]], "sum", "r2c1 across", "add up to 15, not 17"),
        ([[0, 0], [4, 0]], "sum", "r3c1 across", "already add up to 4, more than 3"),
        ([[5, 0], [0, 0]], "sum", "r2c1 across", "17 is out of reach"),
        ([[8, N], [0, 0]], "layout", "r2c1 across", "r2c3"),
    ],
)
def test_each_fault_names_its_run(rows, kind, run, words):
    fault = check(loads(TINY), [[N, N, N], *[[N, *row] for row in rows]]).faults[0]
    assert (fault.kind, fault.run) == (kind, run)
    assert words in fault.text


def test_a_changed_given_and_another_size():
    puzzle = loads("X X\nX 4", "grid")
    assert check(puzzle, [[N, N], [N, 5]]).faults[0].kind == "given"
    assert not is_solution(puzzle, [[N, N], [N, 5]])
    assert not is_solution(puzzle, [[N, 1], [N, 4]])
    assert not is_solution(puzzle, [[N, N]])
    wider = check(puzzle, [[N, N, N], [N, 4, 1]])
    assert "the answer is 1x2, but the puzzle is 1x1" in wider.faults[0].text
