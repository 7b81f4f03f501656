"""`encode`, used with PySAT as the README shows, against brute force and against `export`."""

import pickle
from dataclasses import replace

import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical195

from kakuro_sat import Cell, InputError, decode, encode, export, loads
from kakuro_sat.encoding import ENCODINGS
from tests.support import TINY, TWOFOLD, UNBALANCED, random_puzzle, solutions

EDGES = [
    TINY,  # which propagation settles
    TWOFOLD,
    UNBALANCED,
    "\\1 .",
    "\\2 . .",  # no digits make the sum
    "\\3 1 2",
    "\\3 1 1",
    "\\ . 5",
]


def model_of(clauses):
    with Cadical195(bootstrap_with=clauses) as solver:
        solver.solve()
        return solver.get_model()


def every_solution(formula):
    found = []
    with Cadical195(bootstrap_with=formula.clauses) as solver:
        while solver.solve():
            found.append(formula.solution(solver.get_model()))
            solver.add_clause(formula.blocking(found[-1]))
    return found


@pytest.fixture(scope="module")
def solved_by_brute_force():
    cases = [(puzzle, list(solutions(puzzle))) for puzzle in map(loads, EDGES)]
    cases += [random_puzzle(seed, most=20) for seed in range(6)]
    more_cells_than_digits = loads("\\45" + " ." * 10)
    return [*cases, (more_cells_than_digits, [])]


@pytest.mark.parametrize("presolve", [False, True])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_its_models_are_the_solutions_and_its_clauses_those_of_export(
    encoding, presolve, solved_by_brute_force
):
    for puzzle, expected in solved_by_brute_force:
        formula = encode(puzzle, encoding=encoding, presolve=presolve)
        assert sorted(every_solution(formula)) == sorted(expected)
        assert formula.clauses
        assert all(formula.clauses)
        cnf = CNF(from_string=export(puzzle, encoding=encoding, presolve=presolve))
        assert formula.clauses == cnf.clauses
        assert [f"c var {v} {formula.meaning(v)}" for v in range(1, formula.variables + 1)] == [
            comment for comment in cnf.comments if comment.startswith("c var ")
        ]


@pytest.mark.parametrize("presolve", [False, True])
def test_blocking_is_the_last_clause_of_the_uniqueness_formula(presolve):
    formula = encode(loads(TINY), presolve=presolve)
    cnf = CNF(from_string=export(loads(TINY), presolve=presolve, uniqueness=True))
    assert formula.blocking(*every_solution(formula)) == cnf.clauses[-1]


def test_a_literal_says_what_its_cell_holds():
    formula = encode(loads(TWOFOLD))
    one = formula.literal(Cell(2, 2), 1)
    assert (formula.meaning(one), formula.meaning(-one)) == ("r2c2 = 1", "not (r2c2 = 1)")
    assert formula.solution(model_of([*formula.clauses, [one]]))[1] == (None, 1, 2)
    assert formula.solution(model_of([*formula.clauses, [-one]]))[1] == (None, 2, 1)
    assert formula.literal((2, 2), 1) == one


def test_a_digit_that_presolve_ruled_out_has_no_literal():
    settled = encode(loads(TINY), presolve=True)
    assert settled.literal(Cell(2, 2), 1) is None
    assert [settled.literal(Cell(2, 2), 8)] in settled.clauses
    assert encode(loads("\\2 . ."), presolve=True).literal(Cell(1, 2), 1) is None


@pytest.mark.parametrize(
    ("cell", "digit", "why"),
    [
        ((1, 2), 1, "black"),
        ((0, 0), 1, "outside"),
        ((2, 5), 1, "outside"),  # which counts on to a white cell of the next row
        ((2, 2), 0, "from 1 to 4"),
        ((2, 2), 5, "from 1 to 4"),
    ],
)
def test_what_has_no_literal_is_refused(cell, digit, why):
    formula = encode(replace(loads(TWOFOLD), digits=4))
    with pytest.raises(InputError, match=why):
        formula.literal(cell, digit)


def test_what_is_no_variable_has_no_meaning():
    formula = encode(loads(TINY))
    for literal in 0, formula.variables + 1:
        with pytest.raises(InputError, match="the variables are 1 to"):
            formula.meaning(literal)


def test_a_model_may_be_in_any_order_and_have_variables_of_the_caller():
    formula = encode(loads(TINY))
    true = [literal for literal in model_of(formula.clauses) if literal > 0]
    assert formula.solution([formula.variables + 1, *reversed(true)])[1] == (None, 8, 9)


def test_what_is_no_solution_is_not_read():
    formula = encode(loads(TWOFOLD))
    ones = [formula.literal((row, col), 1) for row in (2, 3) for col in (2, 3)]
    for model, why in [
        (None, "there is no model"),
        ([], "r2c2 no digit"),
        (ones, "breaks the rules"),
        ([*ones, formula.literal((2, 2), 2)], "r2c2 the digits 1 and 2"),
        ([1, -1], "both ways"),
        ([True, False], "list of literals"),
    ]:
        with pytest.raises(InputError, match=why):
            formula.solution(model)
    with pytest.raises(InputError, match="breaks the rules"):
        encode(loads("\\2 . ."), presolve=True).solution([1])


@pytest.mark.parametrize("presolve", [False, True])
@pytest.mark.parametrize(
    "rows",
    [
        None,
        [],
        [1, -2, 3],
        [[None] * 3, [None, 9, 8], [None, 1, 2]],
        [[None] * 3, [None, 8, 9], [None, 1, 0]],
    ],
)
def test_what_is_no_solution_is_not_blocked(rows, presolve):
    with pytest.raises(InputError, match="blocked"):
        encode(loads(TINY), presolve=presolve).blocking(rows)


def test_a_formula_can_go_to_another_process():
    formula = encode(loads(TINY), encoding="subsets")
    assert pickle.loads(pickle.dumps(formula)).clauses == formula.clauses


def test_decode_takes_a_list_of_literals():
    cnf = export(loads(TWOFOLD), uniqueness=True)
    model = model_of(CNF(from_string=cnf).clauses)
    as_text = decode(cnf, f"SAT\n{' '.join(map(str, model))} 0\n")
    assert as_text.verdict == "multiple"
    assert decode(cnf, model) == decode(cnf, (*reversed(model), 0)) == as_text


@pytest.mark.parametrize("model", [None, [], [0], [1, -1], [10**6]])
def test_no_list_is_taken_for_unsat(model):
    with pytest.raises(InputError, match="the model"):
        decode(export(loads(TINY), uniqueness=True), model)
