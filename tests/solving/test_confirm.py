import json
from itertools import combinations
from types import SimpleNamespace

import pytest
from pysat.solvers import Minisat22

import kakuro_sat
from kakuro_sat import LimitError, SolverError, loads, solve, verify
from kakuro_sat.core.areas import whole_area
from kakuro_sat.core.board import as_fill
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.encoding import ENCODINGS
from kakuro_sat.encoding.combinations import add_sum, whole_formula
from kakuro_sat.encoding.formula import Formula
from kakuro_sat.sat.native import Native
from kakuro_sat.solving import confirm, verdict
from kakuro_sat.solving.area_solver import AreaSolver
from kakuro_sat.solving.context import Context
from kakuro_sat.system.deadline import Deadline
from tests.support import (
    TINY,
    TWOFOLD,
    UNBALANCED,
    corpus,
    example,
    needs_corpus,
    random_puzzle,
    run,
)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_the_models_of_the_formula_are_the_solutions(encoding):
    for seed in range(150):
        puzzle, found = random_puzzle(seed, most=40)
        board, models = board_of(puzzle), []
        with AreaSolver(board, whole_area(board), Context(encoding=encoding), whole=True) as solver:
            solver.add_solutions(models, 99, {})
        assert sorted(list(digits.values()) for digits in models) == sorted(
            [d for d in as_fill(rows) if d] for rows in found
        ), seed


def test_no_model_of_combinations_has_two_digits_in_a_cell():
    for seed in range(150):
        puzzle, _ = random_puzzle(seed, most=40)
        formula = whole_formula(whole_area(board_of(puzzle)), Deadline(None))
        with Minisat22(bootstrap_with=formula.clauses) as solver:
            for choices in formula.choices.values():
                for two in combinations(choices.values(), 2):
                    assert not solver.solve(assumptions=two), seed


def test_solve_asks_cadical_twice_about_the_whole_puzzle(monkeypatch):
    real, replies = Native.solve, []
    monkeypatch.setattr(Native, "solve", lambda *a: replies.append(real(*a)) or replies[-1])
    assert (verify(example("easy")).proof, replies) == ("presolve", [])
    result = solve(example("easy"))
    assert (result.proof, [reply.satisfiable for reply in replies]) == ("sat", [True, False])
    assert result == verify(example("easy"))


def test_proof_is_named_only_for_unique_and_none():
    assert verify(loads(TINY), confirm=True).proof == "sat"
    assert verify(loads(TINY), presolve=False).proof == "sat"
    assert solve(loads(TWOFOLD)).proof is solve(loads(TINY), first=True).proof is None
    assert (
        json.loads(run("verify", "-", "--confirm", "--json", stdin=TINY).stdout)["proof"] == "sat"
    )


@pytest.mark.parametrize("fill", [[0, 0, 0, 0, 1, 2, 0, 2, 1], [0, 0, 0, 0, 2, 1, 0, 1, 2]])
@pytest.mark.parametrize("work", ["solve", "repair", "tighten"])
def test_a_presolve_that_lies_gets_no_verdict(monkeypatch, fill, work):
    monkeypatch.setattr(verdict, "Split", lambda *_: SimpleNamespace(settled=fill, groups=[]))
    assert verify(loads(TWOFOLD)).verdict == "unique"
    with pytest.raises(SolverError, match="SAT solver found another solution"):
        getattr(kakuro_sat, work)(loads(TWOFOLD))


def test_a_formula_with_no_model_gets_no_verdict():
    with pytest.raises(SolverError, match="found no solution"):
        confirm.confirm(board_of(loads(UNBALANCED)), [0] * 9, Context())


def test_time_running_out_in_the_proof_alone(monkeypatch):
    def late(*_):
        raise LimitError("the time limit of 1 s was reached")

    monkeypatch.setattr(verdict, "confirm", late)
    result = solve(loads(TINY))
    assert (result.verdict, result.proof) == ("unique", "presolve")
    assert "SAT proof was cut short" in result.reason
    for work in kakuro_sat.repair, kakuro_sat.tighten:
        with pytest.raises(LimitError):
            work(example("easy"))
    with pytest.raises(LimitError):
        kakuro_sat.generate((4, 4))
    pytest.importorskip("reportlab")
    with pytest.raises(kakuro_sat.VerdictError, match="unknown"):
        kakuro_sat.book([example("easy")])


@needs_corpus
def test_real_puzzles_are_confirmed():
    for record in corpus("hard") + corpus("giants") + corpus("published")[::10]:
        result = solve(loads(record["grid"]))
        assert result.verdict == record["verdict"]
        assert (result.proof == "sat") == (result.verdict == "unique")


@pytest.mark.parametrize(
    ("words", "code"),
    [(["solve"], 0), (["verify", "--confirm"], 0), (["verify", "--confirm", "--strict"], 1)],
)
def test_a_proof_that_is_cut_short_is_a_warning(monkeypatch, saved, words, code):
    def late(*_):
        raise LimitError("the time limit of 1 s was reached")

    monkeypatch.setattr(verdict, "confirm", late)
    done = run(*words, saved(TINY), "--json")
    assert done.returncode == code
    assert "rests on presolve alone" in json.loads(done.stdout)["warnings"][0]


def test_a_pair_is_never_one_digit_twice():
    formula = Formula()
    for cell in 0, 1:
        formula.add_cell(cell, [2])
    add_sum(formula, 0, 4, list(formula.choices.values()))
    with Minisat22(bootstrap_with=formula.clauses) as solver:
        assert solver.solve() is False
