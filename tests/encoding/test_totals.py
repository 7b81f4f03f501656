"""Region totals and selectors, against brute force. A wrong total would give a wrong `unique`."""

import json
import random
import re
import subprocess
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.solvers import Cadical195, Minisat22

import kakuro_sat
from kakuro_sat import Cell, InputError, audit, certify, checker, dumps, encode, export, load, loads
from kakuro_sat.core.areas import whole_area
from kakuro_sat.core.board import as_fill
from kakuro_sat.core.puzzle import board_of, with_board
from kakuro_sat.encoding import ENCODINGS
from kakuro_sat.encoding import encode as encode_area
from kakuro_sat.presolve.totals import total_of
from kakuro_sat.proofs.statement import Statement
from kakuro_sat.solving import confirm
from kakuro_sat.solving.context import Context
from kakuro_sat.system.deadline import Deadline
from tests.support import (
    CASES,
    TINY,
    corpus,
    example,
    loose_draft,
    needs,
    needs_corpus,
    random_puzzle,
    run,
    solutions,
    with_clue,
)

each_encoding = pytest.mark.parametrize("encoding", ENCODINGS)
MISTYPED = ["opposite-slips.txt", "slip-and-blank.txt"]


def models(formula, assumptions=(), most=100):
    found = []
    with Minisat22(bootstrap_with=formula.clauses) as solver:
        while len(found) < most and solver.solve(assumptions):
            found.append(solver.get_model())
            solver.add_clause([-literal for literal in found[-1]])
    return found


@each_encoding
@pytest.mark.parametrize("totals", [False, True])
@pytest.mark.parametrize("selectors", [False, True])
def test_there_is_one_model_for_each_solution(encoding, totals, selectors):
    with_a_total = 0
    for seed in range(60):
        puzzle, found = random_puzzle(seed, most=25, wrong=0.4)
        formula = encode(puzzle, encoding=encoding, totals=totals, selectors=selectors)
        clued = [formula.selector(one) for one in puzzle.runs if one.total and selectors]
        assert sorted(map(formula.solution, models(formula, clued)), key=str) == sorted(
            found, key=str
        ), seed
        with_a_total += "total 1" in " ".join(map(formula.meaning, range(1, formula.variables + 1)))
    assert (with_a_total > 10) == totals


@each_encoding
def test_a_selector_that_is_false_blanks_its_clue(encoding):
    for seed in range(50):
        rng = random.Random(seed)
        puzzle, _ = random_puzzle(seed, most=5, wrong=0.6)
        formula = encode(puzzle, encoding=encoding, selectors=True)
        clued = [one for one in puzzle.runs if one.total]
        off = rng.sample(clued, min(len(clued), rng.choice([1, 2])))
        grid = [list(row) for row in puzzle.grid]
        for one in off:
            with_clue(grid, one.direction, (one.cells[0].row - 1, one.cells[0].col - 1), 0)
        assumed = [formula.selector(one) * (-1 if one in off else 1) for one in clued]
        cells = [cell for one in puzzle.runs if one.direction == "across" for cell in one.cells]
        with Minisat22(bootstrap_with=formula.clauses) as solver:
            for count, rows in enumerate(solutions(replace(puzzle, grid=grid))):
                placed = [formula.literal(cell, rows[cell.row - 1][cell.col - 1]) for cell in cells]
                assert solver.solve(assumed + placed), seed
                solver.add_clause([-literal for literal in placed])
                if count > 300:
                    break
            else:
                assert not solver.solve(assumed), seed


def test_a_core_names_the_wrong_clue():
    puzzle = example("typo")
    (change,) = kakuro_sat.diagnose(puzzle).fixes[0].changes
    formula = encode(puzzle, selectors=True)
    clues = {formula.selector(one): one for one in puzzle.runs if one.total}
    with Cadical195(bootstrap_with=formula.clauses) as solver:
        assert not solver.solve(assumptions=list(clues))
        assert f"{change.cell} {change.kind}" in [str(clues[one]) for one in solver.get_core()]


def test_selectors_are_refused_where_they_would_mislead():
    puzzle = loads("X \\ 4\\\n\\3 . .\n\\4 . .")
    with pytest.raises(InputError, match="selectors=True"):
        encode(puzzle).selector(puzzle.runs[0])
    with pytest.raises(InputError, match="has a clue"):
        encode(puzzle, selectors=True).selector(puzzle.runs[2])
    with pytest.raises(InputError, match="presolve"):
        encode(puzzle, selectors=True, presolve=True)


def test_an_excluded_digit_has_a_literal_that_is_false():
    formula = encode(loads(TINY))
    with Cadical195(bootstrap_with=formula.clauses) as solver:
        possible = [d for d in range(1, 10) if solver.solve([formula.literal(Cell(2, 2), d)])]
        assert possible == [8]
        assert solver.solve([-formula.literal(Cell(2, 2), 1)])


def any_group(seed):
    """A puzzle, its solutions, and the total of some of its clued runs."""
    puzzle, found = random_puzzle(seed, most=25, wrong=0.2)
    area, rng = whole_area(board_of(puzzle)), random.Random(seed)
    runs = [one.run for one in area.sums if one.total and rng.random() < 0.7]
    return puzzle, found, total_of(board_of(puzzle).layout, dict(enumerate(area.sums)), runs)


@settings(max_examples=150)
@given(st.integers(0, 10**6))
def test_a_total_alone_allows_just_the_digits_that_make_it(seed):
    puzzle, found, total = any_group(seed)
    for rows in found:
        assert sum(sign * as_fill(rows)[cell] for cell, sign in total.terms) == total.value
    bare = whole_area(board_of(puzzle))._replace(sums=[], givens={})
    formula = encode_area(bare, ENCODINGS["subsets"], Deadline(), [total])
    rng = random.Random(seed)
    with Minisat22(bootstrap_with=formula.clauses) as solver:
        for fill in [*map(as_fill, found), *[None] * 20]:
            digits = {c: fill[c] if fill else rng.randint(1, puzzle.digits) for c, _ in total.terms}
            makes_it = sum(sign * digits[cell] for cell, sign in total.terms) == total.value
            assert solver.solve([formula.choices[c][d] for c, d in digits.items()]) == makes_it


def checked(puzzle, text, folder):
    (folder / "p").write_text(dumps(puzzle), "utf-8")
    (folder / "f").write_text(text)
    formula = checker.read_formula(folder / "f")
    checker.check_clauses(checker.read_puzzle(folder / "p"), formula, None, lambda: None)


@settings(max_examples=200)
@given(st.integers(0, 10**6), st.sampled_from(["value", "sign", "cell", "run", "blank", "clauses"]))
def test_no_forged_total_passes_that_loses_a_solution(tmp_path_factory, seed, forgery):
    puzzle, found, true = any_group(seed)
    folder, rng = tmp_path_factory.mktemp("forged"), random.Random(seed)
    statement = Statement(puzzle, rng.choice(list(ENCODINGS.values())), totals=[true])
    checked(puzzle, statement.text(statement.formula(Deadline()), Deadline()), folder)
    if not found or not true.terms:
        return
    (cell, sign), *rest = true.terms
    board = board_of(puzzle)
    blank = [one for one, total in enumerate(board.sums) if not total]
    forged = true._replace(value=true.value + rng.choice([-1, 1]))
    if forgery == "sign":
        forged = true._replace(terms=((cell, -sign), *rest))
    elif forgery == "cell":
        forged = true._replace(terms=tuple(rest))
    elif forgery == "run":
        forged = forged._replace(runs=true.runs[1:])
    elif forgery == "blank" and blank:  # as if its sum were 0
        sums = dict(enumerate(whole_area(board).sums))
        forged = total_of(board.layout, sums, [*true.runs, blank[0]])
    false = statement._replace(totals=[forged])
    # With "clauses", the comments state the true total, and the clauses another.
    text = (statement if forgery == "clauses" else false).text(
        false.formula(Deadline()), Deadline()
    )
    with pytest.raises(checker.Rejected):
        checked(puzzle, text, folder)


@each_encoding
@pytest.mark.parametrize("name", MISTYPED)
def test_a_mistyped_draft_gets_a_small_certificate(name, encoding, tmp_path):
    result = certify(load(CASES / name), tmp_path, encoding=encoding)
    assert (result.verdict, result.proof) == ("none", "sat")
    assert (tmp_path / "refutation.drat").stat().st_size < 1_000_000
    assert audit(tmp_path).verdict == "none"


def decided_by_cadical(text):
    done = subprocess.run(
        ["cadical", "-q", "-c", "20000"], input=text.encode(), capture_output=True
    )
    return done.returncode == 20


@pytest.mark.parametrize("name", MISTYPED)
def test_stock_cadical_refutes_the_export_and_decode_believes_it(name):
    needs("cadical")
    text = export(load(CASES / name))
    assert decided_by_cadical(text)
    assert kakuro_sat.decode(text, "UNSAT").verdict == "none"
    with pytest.raises(InputError, match="not those of its puzzle"):
        kakuro_sat.decode(re.sub(r"(c total \d+ adds) [^,]*,", r"\1", text), "UNSAT")


@needs_corpus
def test_stock_cadical_refutes_the_mistyped_corpus():
    needs("cadical")
    assert all(decided_by_cadical(export(loads(one["grid"]))) for one in corpus("mistyped"))


def test_a_cell_that_alone_joins_two_groups_gets_its_digit_from_a_total():
    # The 2x2 corner has 3 + 12 across and 4 + 7 down, so the cell that sticks out of it is 4.
    text = export(loads("X 4\\ 7\\ X X\n\\3 . . 9\\ X\n\\12 . . . X\nX X \\5 . X"))
    assert re.search(r"says (\+r3c4 = 4|-r3c4 = -4)$", text, re.MULTILINE)


def test_the_flow_finds_a_boundary_that_no_cut_of_two_cells_does():
    with Cadical195(bootstrap_with=encode(load(CASES / "wide-boundary.txt")).clauses) as solver:
        solver.conf_budget(300)
        assert solver.solve_limited() is False


@each_encoding
def test_solve_proves_the_formula_that_export_writes(encoding):
    for name in "hard", "typo":
        flags = f"examples/{name}.txt", "--no-totals", "--encoding", encoding
        header = re.search(r"p cnf (\d+) (\d+)", run("export", *flags).stdout)
        stats = json.loads(run("solve", *flags, "--stats", "--json").stdout)["stats"]
        (stage,) = [one for one in stats if one["name"] == "encoding"]
        assert (stage["variables"], stage["clauses"]) == (int(header[1]), int(header[2]))


@pytest.mark.parametrize("name", MISTYPED)
def test_the_solver_confirms_none(name):
    puzzle = load(CASES / name)
    assert kakuro_sat.verify(puzzle).proof == "presolve"
    assert kakuro_sat.solve(puzzle).proof == kakuro_sat.verify(puzzle, confirm=True).proof == "sat"
    assert kakuro_sat.verify(puzzle, presolve=False).verdict == "none"


def test_the_effort_to_confirm_none_is_bounded():
    board = board_of(loads(loose_draft(12)))
    sums = [board.sums[0] + 1, *board.sums[1:]]
    result = kakuro_sat.solve(with_board(loads(TINY), board._replace(sums=sums)), totals=False)
    assert (result.verdict, result.proof) == ("none", "presolve")
    assert sum(stage.conflicts for stage in result.stats) < 5000


def test_a_solution_that_presolve_denied_gives_no_verdict():
    with pytest.raises(kakuro_sat.SolverError, match="no verdict"):
        confirm.confirm_none(board_of(loads(TINY)), Context())
