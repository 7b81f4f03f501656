import random
from itertools import combinations, permutations, product

import pytest
from pysat.solvers import Solver

from kakuro_sat.core.areas import Area, Sum, plain_area
from kakuro_sat.core.digits import DIGITS, mask_of
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.encoding import ENCODINGS, encode
from kakuro_sat.kernel.candidates import Candidates, DeadEnd
from kakuro_sat.system.deadline import Deadline
from tests.support import random_puzzle

each_encoding = pytest.mark.parametrize("encoding", ENCODINGS.values(), ids=list(ENCODINGS))


def one_run(total, masks, encoding):
    return encode(
        Area(dict(enumerate(masks)), [Sum(0, total, range(len(masks)))], {}), encoding, Deadline()
    )


def placing(formula, digits):
    return [formula.choices[cell].get(d, formula.excluded) for cell, d in enumerate(digits)]


def loaded(formula):
    solver = Solver(name="glucose4")
    for clause in formula.clauses:
        solver.add_clause(list(clause))
    return solver


@each_encoding
@pytest.mark.parametrize("length", range(1, 10))
def test_every_digit_set_against_every_sum(encoding, length):
    rng = random.Random(length)
    for total in range(47):
        formula = one_run(total, [511] * length, encoding)
        with loaded(formula) as solver:
            for digits in combinations(range(1, 10), length):
                order = rng.sample(digits, length)
                placed = placing(formula, order)
                assert solver.solve(placed) == (total in (0, sum(digits))), (total, order)


@each_encoding
def test_every_other_variable_follows_from_the_cells(encoding):
    for total, length in (10, 2), (12, 3), (0, 2):
        formula = one_run(total, [63] * length, encoding)
        orders = [o for o in permutations(range(1, 7), length) if total in (0, sum(o))]
        with loaded(formula) as solver:
            assert len(list(solver.enum_models())) == len(orders)


@each_encoding
def test_one_run_under_any_candidates(encoding):
    rng = random.Random(2)
    for _ in range(150):
        masks = [
            mask_of(rng.sample(range(1, 10), rng.randint(1, 4))) for _ in range(rng.randint(1, 4))
        ]
        total = rng.choice([0, rng.randint(1, 30), sum(rng.choice(DIGITS[m]) for m in masks)])
        formula = one_run(total, masks, encoding)
        with loaded(formula) as solver:
            for order in product(*(DIGITS[mask] for mask in masks)):
                placed = placing(formula, order)
                legal = len(set(order)) == len(order) and total in (0, sum(order))
                assert solver.solve(placed) == legal


@pytest.mark.parametrize("seed", range(80))
def test_on_subsets_unit_propagation_is_as_strong_as_our_own(seed):
    board = board_of(random_puzzle(seed)[0])
    formula = encode(plain_area(board, board.layout.cells), ENCODINGS["subsets"], Deadline())
    true, clauses = set(), formula.clauses
    while all(clauses) and (units := {clause[0] for clause in clauses if len(clause) == 1}):
        true.update(unit for unit in units if -unit not in true)
        clauses = [[x for x in c if -x not in true] for c in clauses if true.isdisjoint(c)]
    try:
        candidates = Candidates(board)
    except DeadEnd:
        assert not all(clauses)
        return
    for cell, choices in formula.choices.items():
        assert mask_of(
            d for d, variable in choices.items() if -variable not in true
        ) == candidates.of(cell)
