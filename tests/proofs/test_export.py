import json
import re
import shutil
import subprocess
from dataclasses import replace

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from kakuro_sat import InputError, VerdictError, decode, export, loads, verify
from kakuro_sat.encoding import ENCODINGS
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

SOLVERS = ["cadical", "minisat", "picosat", "cryptominisat5"]


def answer(cnf):
    with Solver(name="glucose4", bootstrap_with=CNF(from_string=cnf).clauses) as solver:
        if not solver.solve():
            return "s UNSATISFIABLE\n"
        return "c hello\ns SATISFIABLE\nv " + " ".join(map(str, solver.get_model())) + " 0\n"


def solved_by(program, cnf, folder):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    (folder / "f.cnf").write_text(cnf)
    result = ["out"] if program == "minisat" else []
    done = subprocess.run([program, "f.cnf", *result], cwd=folder, capture_output=True, text=True)
    assert done.returncode in (10, 20), done.stdout + done.stderr
    return (folder / "out").read_text("utf-8") if result else done.stdout


@pytest.mark.parametrize("presolve", [False, True])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_projected_models_are_exactly_the_solutions(encoding, presolve):
    for seed in range(50):
        puzzle, found = random_puzzle(seed, most=40)
        text = export(puzzle, encoding=encoding, presolve=presolve)
        meaning = {
            int(v): tuple(map(int, rest))
            for v, *rest in re.findall(r"c var (\d+) r(\d+)c(\d+) = (\d)", text)
        }
        shown = [int(v) for line in re.findall(r"c p show (.*)", text) for v in line.split()[:-1]]
        assert sorted(shown) == sorted(meaning)
        models = []
        with Solver(name="minisat22", bootstrap_with=CNF(from_string=text).clauses) as solver:
            while solver.solve():
                true = set(solver.get_model()) & set(shown)
                models.append(sorted(meaning[v] for v in true))
                solver.add_clause([-v if v in true else v for v in shown])
        expected = [
            [(r, c, d) for r, row in enumerate(rows, 1) for c, d in enumerate(row, 1) if d]
            for rows in found
        ]
        assert sorted(models) == sorted(expected), seed
        if found:
            blocked = export(puzzle, encoding=encoding, presolve=presolve, uniqueness=True)
            with Solver(name="minisat22", bootstrap_with=CNF(from_string=blocked).clauses) as rest:
                assert len(list(rest.enum_models())) == len(found) - 1
            assert (
                decode(blocked, answer(blocked)).verdict == ("unique", "multiple")[len(found) > 1]
            )


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", [TINY, "\\18 . .", ". " * 10, "# digits: 3\n. 2\n. ."])
def test_the_file_is_strict_and_names_every_variable(encoding, text):
    comments, header, body = re.fullmatch(
        r"((?:c .*\n)+)p cnf (\d+ \d+)\n((?:(?:-?[1-9]\d* )+0\n)+)",
        export(loads(text), encoding=encoding),
    ).groups()
    variables, clauses = map(int, header.split())
    assert clauses == body.count("\n")
    assert max(abs(int(word)) for word in body.split()) == variables
    assert [int(v) for v in re.findall(r"c var (\d+) ", comments)] == list(range(1, variables + 1))


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("program", SOLVERS)
def test_export_solve_outside_and_decode(program, encoding, tmp_path):
    puzzle = replace(example("beginner"), title="ind x --conflicts=0", author="p cnf \u00e9")
    cnf = export(puzzle, encoding=encoding)
    found = decode(cnf, solved_by(program, cnf, tmp_path))
    assert (found.puzzle, found.solution) == (puzzle, verify(puzzle).solution)
    assert cnf.isascii()
    assert "--" not in cnf
    cnf = export(puzzle, encoding=encoding, uniqueness=True)
    assert decode(cnf, solved_by(program, cnf, tmp_path)).verdict == "unique"


@needs_corpus
@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("program", SOLVERS)
def test_outside_solvers_find_the_published_solution(program, encoding, tmp_path):
    for record in corpus("published")[:3]:
        cnf = export(loads(record["grid"]), encoding=encoding)
        rows = decode(cnf, solved_by(program, cnf, tmp_path)).solution
        assert ["".join(str(digit or "-") for digit in row) for row in rows] == record["solution"]


def test_nothing_is_blocked_when_there_is_no_solution():
    with pytest.raises(VerdictError, match="no solution to block"):
        export(loads(UNBALANCED), uniqueness=True)


def test_bad_answers_are_refused():
    cnf = export(loads(TINY))
    good = answer(cnf)
    for model, words in [
        (good.rstrip()[:-5], "cut short|not a literal"),
        ("s SATISFIABLE\nv -1 -2 0\n", "does not satisfy"),
        (answer(export(example("easy"))), "past the formula's"),
        ("s SATISFIABLE\n", "no model"),
        ("s SATISFIABLE\nv 1 -1 0\n", "both ways"),
        (good + "s UNSATISFIABLE\n", "both SAT and UNSAT"),
        ("", "no solver's answer"),
        ("UNSAT\n", "but the puzzle has a solution"),
    ]:
        with pytest.raises(InputError, match=words):
            decode(cnf, model)
    assert decode(cnf, "s UNKNOWN\n").satisfiable is None


def test_unsat_cannot_be_made_to_say_unique():
    cnf = export(loads(TWOFOLD), uniqueness=True)
    with pytest.raises(InputError, match="has a second solution"):
        decode(cnf, "UNSAT\n")
    with pytest.raises(InputError, match="clauses are not those of its puzzle"):
        decode(cnf.replace("\n-1 -2 0\n", "\n-2 0\n"), "UNSAT\n")
    with pytest.raises(InputError, match="not a solution"):
        decode(cnf.replace("blocked X12", "blocked X33"), "UNSAT\n")
    with pytest.raises(InputError, match="which puzzle"):
        decode("p cnf 1 1\n1 0\n", "UNSAT\n")
    with pytest.raises(InputError, match="promises"):
        decode("".join(cnf.splitlines(True)[:-3]), "UNSAT\n")


@pytest.mark.parametrize(
    ("text", "flags", "code"),
    [
        (TINY, [], 0),
        (TINY, ["--uniqueness"], 0),
        (TWOFOLD, ["--uniqueness"], 3),
        (UNBALANCED, [], 4),
    ],
)
def test_the_commands(saved, text, flags, code):
    cnf = run("export", "-", *flags, stdin=text).stdout
    done = run("decode", saved(cnf), "-", "--json", stdin=answer(cnf))
    assert done.returncode == code
    assert (json.loads(done.stdout)["solution"] is None) == (code == 4)


@pytest.mark.parametrize("free", range(3))
def test_the_blocking_clause_spares_a_solution_that_differs_in_any_one_cell(free):
    row = " X ".join("." if at == free else "1" for at in range(3))
    cnf = export(loads(f"# digits: 2\n{row}", "grid"), uniqueness=True)
    assert decode(cnf, answer(cnf)).verdict == "multiple"
