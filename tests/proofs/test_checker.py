import random
import re
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace
from itertools import combinations, permutations, product

import pytest
from pysat.solvers import Solver

from kakuro_sat import InputError, audit, certify, checker, dumps, export, loads, verify
from kakuro_sat.checker import Rejected, Ways, check_proof
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.encoding import ENCODINGS
from kakuro_sat.encoding import combinations as by_sets
from kakuro_sat.encoding.formula import Formula
from kakuro_sat.presolve.arithmetic import objection
from kakuro_sat.proofs import evidence
from kakuro_sat.proofs.decode import decode
from kakuro_sat.sat.native import refute
from tests.support import ROOT, TINY, TWOFOLD, example, random_puzzle


@pytest.fixture
def flaw_in(tmp_path):
    def flaw(lines, variables, clauses):
        (tmp_path / "proof").write_text("\n".join(lines))
        try:
            check_proof(tmp_path / "proof", variables, clauses, lambda: None)
        except Rejected as fault:
            return str(fault)

    return flaw


def satisfiable(variables, clauses):
    signs = product(*[(v, -v) for v in range(1, variables + 1)])
    return any(all(set(clause) & set(model) for clause in clauses) for model in signs)


def random_clause(rng, size):
    return [rng.choice([-1, 1]) * rng.randint(1, 7) for _ in range(size)]


def test_true_proofs_pass_and_nothing_refutes_a_satisfiable_formula(flaw_in):
    rng = random.Random(0)
    seen = set()
    for _ in range(150):
        clauses = [random_clause(rng, rng.choice([2, 3, 3, 3, 4])) for _ in range(35)]
        seen.add(has_model := satisfiable(7, clauses))
        if not has_model:
            assert flaw_in([*refute(clauses)[1], "0"], 7, clauses) is None
            continue
        # Keep each random lemma that the checker takes. No such lemma may cost the last model.
        proof = []
        for lemma in (random_clause(rng, rng.randint(1, 3)) for _ in range(25)):
            line = " ".join(map(str, [*lemma, 0]))
            if "ends before" in flaw_in([*proof, line], 7, clauses):
                assert not satisfiable(7, [*clauses, *[[-literal] for literal in lemma]])
                proof.append(line)
        assert flaw_in([*proof, "0"], 7, clauses)
    assert seen == {True, False}


def test_the_deletion_trick(flaw_in):
    assert "line 2" in flaw_in(["d -1 2 0", "-2 0", "0"], 2, [[1], [-1, 2]])


@pytest.mark.parametrize("line", ["1", "1 0 2 0", "9 0", "-9 0", "x 0", "a\x02\x00"])
def test_a_malformed_line_is_a_flaw(flaw_in, line):
    assert "line 1" in flaw_in([line, "0"], 2, [[1, 2], [1, -2], [-1, 2], [-1, -2]])


@pytest.mark.parametrize(("length", "clue", "top"), [(1, 0, 9), (3, 15, 9), (4, 0, 5), (5, 22, 9)])
def test_each_meaning_is_true_of_just_the_right_ways(length, clue, top):
    digits = range(1, top + 1)
    sets = [s for s in combinations(digits, length) if clue in (0, sum(s))]
    fills = [order for chosen in sets for order in permutations(chosen)]
    ways = Ways(length, clue, top)
    meanings = {
        f"place {length} = 3": lambda fill: fill[-1] == 3,
        "uses 4": lambda fill: 4 in fill,
        "is {" + ",".join(map(str, sets[1])) + "}": lambda fill: set(fill) == set(sets[1]),
        "starts with {} then 2": lambda fill: fill[0] == 2,
        f"first {length} add up to at least 8": lambda fill: sum(fill) >= 8,
    }
    if length > 2:
        meanings["starts with {1,5} then 4"] = lambda fill: ({*fill[:2]}, fill[2]) == ({1, 5}, 4)
        meanings["first 2 add up to at least 9"] = lambda fill: sum(fill[:2]) >= 9
    for meaning, holds in meanings.items():
        true = sum(holds(fill) << at for at, fill in enumerate(fills))
        assert ways.where(meaning) == (true, true ^ (2 ** len(fills) - 1)), meaning


def alone(folder, tmp_path):
    """The exit code of a copy of the checker, which can import nothing of ours."""
    copy = shutil.copy(checker.__file__, tmp_path)
    done = subprocess.run([sys.executable, "-I", "-S", copy, folder], capture_output=True)
    assert not done.stderr
    return done.returncode


@pytest.mark.parametrize("folder", sorted(ROOT.glob("tests/stored/certificate-*")), ids=str)
def test_it_runs_alone_on_what_was_released(folder, tmp_path):
    assert alone(folder, tmp_path) == 0


def test_it_exits_1_for_anything_else(tmp_path):
    assert alone(tmp_path / "absent", tmp_path) == 1


def with_fault(monkeypatch, fault):
    def planted(area, deadline):
        return fault(area, lambda area: by_sets.whole_formula(area, deadline))

    monkeypatch.setitem(ENCODINGS, "combinations", by_sets.ENCODING._replace(whole_formula=planted))


def an_extra_clause(monkeypatch):
    def fault(area, encode):
        formula = encode(area)
        formula.clauses.append((-formula.choices[min(area.candidates)][2],))
        return formula

    with_fault(monkeypatch, fault)


def a_missing_digit(monkeypatch):
    def fault(area, encode):
        return encode(area._replace(candidates=area.candidates | {min(area.candidates): 1}))

    with_fault(monkeypatch, fault)


def a_missing_set(monkeypatch):
    monkeypatch.setattr(by_sets, "_digit_sets", lambda *run: by_sets.digit_sets(*run)[:1])


def a_short_blocking_clause(monkeypatch):
    blocking = Formula.blocking
    monkeypatch.setattr(Formula, "blocking", lambda self, fill: blocking(self, fill)[:1])


def a_false_meaning(monkeypatch):
    monkeypatch.setattr(by_sets, "_is_set", lambda mask: "is {1,3,4}" if mask & 4 else "is {1,2,6}")


@pytest.mark.parametrize(
    ("plant", "text"),
    [
        (an_extra_clause, TWOFOLD),
        (a_missing_digit, TWOFOLD),
        (a_missing_set, "X X X X\n\\8 1 . .\nX X X 2"),
        (a_short_blocking_clause, (ROOT / "examples" / "draft.txt").read_text("utf-8")),
        (a_false_meaning, "X X X X\n\\8 1 2 ."),
    ],
)
def test_a_fault_in_the_encoder_is_caught(plant, text, monkeypatch, tmp_path):
    found = verify(loads(text))
    first = min(filter(None, [found.solution, found.second]), key=str)
    lie = type(found)(type(found.verdict).UNIQUE, first)
    monkeypatch.setattr(evidence, "result_of", lambda *_: lie)
    plant(monkeypatch)
    assert certify(loads(text), tmp_path / "c").verdict == "unique"
    assert "clause" in audit(tmp_path / "c").fault
    assert alone(tmp_path / "c", tmp_path) == 1


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_no_added_clause_passes_that_a_solution_breaks(encoding, tmp_path):
    rng, outcomes = random.Random(encoding), set()
    for seed in range(25):
        puzzle, found = random_puzzle(seed, most=20, wrong=0)
        if not found:
            continue
        (tmp_path / "p").write_text(dumps(puzzle), "utf-8")
        (tmp_path / "f").write_text(export(puzzle, encoding=encoding))
        read, formula = checker.read_puzzle(tmp_path / "p"), checker.read_formula(tmp_path / "f")
        checker.check_clauses(read, formula, None, lambda: None)
        for _ in range(20):
            near = rng.randint(1, len(formula.meanings))
            clause = [rng.choice([-1, 1]) * max(1, near - rng.randrange(12)) for _ in range(2)]
            try:
                checker.check_clauses(read, formula._replace(clauses=[clause]), None, lambda: None)
            except Rejected:
                outcomes.add(False)
                continue
            outcomes.add(True)
            with Solver(name="minisat22", bootstrap_with=formula.clauses) as solver:
                assert not solver.solve([-literal for literal in clause]), clause
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("puzzle", "solution"),
    [
        ("X X X\n\\4 . .", "X X X\n\\4 2 2"),
        ("X X X\n\\4 . .", "X X X\n\\4 1 2"),
        ("X X X\n\\4 1 .", "X X X\n\\4 3 1"),
        ("X X X\n\\1 . .", "X X X\n\\1 1 ."),
    ],
)
def test_each_rule_is_checked(puzzle, solution, tmp_path):
    for name, text in ("p", puzzle), ("s", solution):
        (tmp_path / name).write_text(f"2 3\n{text}")
    with pytest.raises(Rejected, match="does not solve"):
        checker.read_solution(tmp_path / "s", checker.read_puzzle(tmp_path / "p"))


def test_it_objects_only_to_puzzles_with_no_solution(tmp_path):
    objected = 0
    for seed in range(200):
        puzzle, found = random_puzzle(seed, wrong=0.5)
        (tmp_path / "p").write_text(dumps(puzzle), "utf-8")
        reasons = list(checker.objections(checker.read_puzzle(tmp_path / "p")))
        assert not (reasons and found)
        assert objection(board_of(puzzle)) in (reasons or [None])
        objected += bool(reasons)
    assert objected > 20


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("drat-trim", "echo hello; drat-trim"),
        lambda text: text.replace("{", '{"check": "echo hello",', 1),
        lambda text: text.replace('"version": 1', '"version": 2'),
    ],
)
def test_a_manifest_that_we_did_not_write(change, tmp_path):
    certify(loads(TINY), tmp_path)
    (tmp_path / "manifest.json").write_text(change((tmp_path / "manifest.json").read_text()))
    assert not audit(tmp_path).valid


def test_audit_takes_a_zip(tmp_path):
    certify(loads(TINY), tmp_path / "c")
    packed = shutil.make_archive(tmp_path / "c", "zip", tmp_path, "c")
    assert audit(packed).verdict == "unique"
    with zipfile.ZipFile(packed, "a") as archive:
        archive.writestr("other/puzzle.txt", TWOFOLD)
    with pytest.raises(InputError, match="more than one"):
        audit(packed)
    with pytest.raises(InputError, match="no usable zip"):
        audit(tmp_path / "c" / "puzzle.txt")


def test_what_the_sat_tools_expect(tmp_path, monkeypatch):
    puzzle = replace(example("expert"), title="My cnf 2 demo \u00ccnf 3")
    certify(puzzle, tmp_path)
    cnf, proof = ((tmp_path / f"uniqueness.{end}").read_text() for end in ("cnf", "drat"))
    assert (cnf.count("cnf"), cnf.count("c p show")) == (1, 1)
    assert decode(cnf, "s UNSATISFIABLE").puzzle.title == puzzle.title
    assert "\nd " in proof
    assert not re.search(r"(?m)^d \S+ 0$", proof)
    monkeypatch.setattr(evidence, "_LONGEST_COMMENT", 500)
    certify(puzzle, tmp_path)
    assert "c p show" not in (tmp_path / "uniqueness.cnf").read_text()
    assert audit(tmp_path).valid


def test_a_new_encoding_needs_no_edit_to_the_checker(monkeypatch, tmp_path):
    monkeypatch.setitem(ENCODINGS, "new", ENCODINGS["subsets"]._replace(name="new", version=7))
    certify(example("easy"), tmp_path, encoding="new")
    assert audit(tmp_path).verdict == "unique"
