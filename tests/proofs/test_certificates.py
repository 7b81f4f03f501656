import json
import shutil
import subprocess
import sys

import pytest

from kakuro_sat import (
    InputError,
    SolverError,
    audit,
    certify,
    dumps,
    export,
    load,
    loads,
    transform,
)
from kakuro_sat.encoding import ENCODINGS
from tests.support import (
    ROOT,
    TINY,
    TWOFOLD,
    UNBALANCED,
    corpus,
    example,
    needs_corpus,
    random_puzzle,
    run,
)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificate")
    assert certify(example("expert"), folder).verdict == "unique"
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "copy")


def edit(path, change):
    before = path.read_text("utf-8")
    assert change(before) != before
    path.write_text(change(before))


def rejected(folder, words):
    found = audit(folder)
    assert (found.valid, found.verdict) == (False, "unknown")
    assert words in found.fault


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_verdict_certifies_and_audits(tmp_path, encoding):
    evidence = set()
    for seed in range(14):
        puzzle, found = random_puzzle(seed, wrong=0.4)
        certify(puzzle, tmp_path, encoding=encoding, force=True)
        assert audit(tmp_path).verdict == ("none", "unique", "multiple")[min(2, len(found))]
        evidence.add(json.loads((tmp_path / "manifest.json").read_text("utf-8"))["evidence"])
    assert evidence == {"proof", "two solutions", "arithmetic"}


def test_a_refutation(tmp_path):
    assert certify(loads("X 4\\ 16\\\n\\3 . .\n\\17 . ."), tmp_path).verdict == "none"
    assert (tmp_path / "refutation.drat").exists()
    assert audit(tmp_path).verdict == "none"


@needs_corpus
@pytest.mark.parametrize("name", ["hard", "giants"])
def test_the_corpus_certifies(tmp_path, name):
    for record in corpus(name):
        if record["verdict"] == "unique":
            certify(loads(record["grid"]), tmp_path, force=True)
            assert audit(tmp_path).verdict == "unique", record["name"]


def test_audit_loads_no_sat_solver(folder):
    script = (
        "import sys, kakuro_sat as k; sys.modules['pysat'] = 0; print(k.audit(sys.argv[1]).valid)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, folder], text=True) == "True\n"


def test_a_changed_clue(folder):
    edit(folder / "puzzle.txt", lambda text: text.replace("\\ ", "0\\ ", 1))
    rejected(folder, "does not solve")


def test_a_blanked_clue_that_the_solution_still_fits(folder):
    first = next(
        word for word in (folder / "puzzle.txt").read_text("utf-8").split() if word.endswith("\\")
    )
    edit(folder / "puzzle.txt", lambda text: text.replace(f" {first}", " X", 1))
    edit(folder / "solution.txt", lambda text: text.replace(f" {first}", " X", 1))
    rejected(folder, "no run with a clue")


def test_a_changed_solution(folder):
    edit(folder / "solution.txt", lambda text: text.replace(" 1 ", " 2 ", 1))
    rejected(folder, "does not solve")


def test_an_added_clause(folder):
    def added(text):
        header = next(line for line in text.splitlines() if line.startswith("p cnf"))
        *start, clauses = header.split()
        return text.replace(header, " ".join([*start, str(int(clauses) + 2)])) + "1 0\n-1 0\n"

    edit(folder / "uniqueness.cnf", added)
    rejected(folder, "clause")


@pytest.mark.parametrize("share", [0, 0.5, 0.999])
@pytest.mark.parametrize("ending", ["", "0\n"])
def test_a_proof_cut_short(folder, share, ending):
    lines = (folder / "uniqueness.drat").read_text("utf-8").splitlines(keepends=True)
    kept = lines[: int(len(lines) * (min(share, 0.1) if ending else share))]
    (folder / "uniqueness.drat").write_text("".join(kept) + ending)
    rejected(folder, "does not follow" if ending else "ends before")


def test_another_puzzles_proof(folder, tmp_path):
    certify(transform(example("expert"), transpose=True), tmp_path / "other")
    shutil.copy(tmp_path / "other" / "uniqueness.drat", folder)
    rejected(folder, "uniqueness.drat")


def test_an_ambiguous_puzzle_cannot_be_passed_off_even_by_deleting_clauses(folder):
    cnf = export(loads(TWOFOLD), uniqueness=True)
    (folder / "puzzle.txt").write_text(TWOFOLD)
    (folder / "solution.txt").write_text(TWOFOLD.replace(". .", "1 2", 1).replace(". .", "2 1"))
    (folder / "uniqueness.cnf").write_text(cnf)
    clauses = [line for line in cnf.splitlines() if line[0] not in "cp"]
    (folder / "uniqueness.drat").write_text(
        "".join(f"d {line}\n" for line in clauses) + "1 0\n-1 0\n0\n"
    )
    rejected(folder, "does not follow by unit")


@pytest.mark.parametrize(
    "name", ["manifest.json", "puzzle.txt", "solution.txt", "uniqueness.cnf", "uniqueness.drat"]
)
def test_a_missing_or_garbled_file(folder, name):
    (folder / name).write_bytes(b"\xff\x00[1")
    rejected(folder, "")
    (folder / name).unlink()
    rejected(folder, name)


def test_false_claims(tmp_path):
    certify(loads(TWOFOLD), tmp_path)
    shutil.copy(tmp_path / "solution.txt", tmp_path / "second.txt")
    rejected(tmp_path, "the same")
    edit(tmp_path / "manifest.json", lambda text: text.replace("multiple", "unique"))
    rejected(tmp_path, "no verdict with evidence")
    certify(loads(UNBALANCED), tmp_path, force=True)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["manifest.json", "puzzle.txt"]
    (tmp_path / "puzzle.txt").write_text(TINY)
    rejected(tmp_path, "arithmetic does not hold")
    edit(tmp_path / "manifest.json", lambda text: text.replace('"version": 1', '"version": 2'))
    rejected(tmp_path, "upgrade")


def test_an_external_checker(folder):
    def checker(script):
        return [sys.executable, "-c", script]

    reads_both = "import sys; assert open(sys.argv[1]).read(5) == 'p cnf' and open(sys.argv[2])"
    assert audit(folder, checker=checker(reads_both + "; print('s VERIFIED')")).valid
    assert audit(folder, checker=checker("print('s VERIFIED UNSAT')")).valid
    assert not audit(folder, checker=checker("print('s VERIFIED SAT')")).valid
    assert not audit(folder, checker=checker("print('s NOT VERIFIED')")).valid
    assert not audit(folder, checker=checker("print('s VERIFIED'); raise SystemExit(1)")).valid
    with pytest.raises(SolverError, match="no answer"):
        audit(folder, checker=checker("pass"))


def test_nothing_is_written_for_unknown(tmp_path, slow_puzzle):
    result = certify(load(slow_puzzle), tmp_path / "c", timeout=0.2, presolve=False)
    assert result.verdict == "unknown"
    assert not (tmp_path / "c").exists()


def test_the_commands_spare_other_files(saved, tmp_path, folder):
    mine = saved("# mine\n" + TINY)
    with pytest.raises(InputError, match="in the way"):
        certify(loads(TINY), tmp_path)
    assert mine.read_text("utf-8") == "# mine\n" + TINY
    assert run("certify", folder / "puzzle.txt", "-o", folder).returncode == 2
    assert run("audit", folder).returncode == 0
    assert run("certify", "-", "-o", folder, "--force", stdin=TWOFOLD).returncode == 3
    assert (folder / "puzzle.txt").read_text("utf-8") == dumps(loads(TWOFOLD))
    (folder / "second.txt").unlink()
    assert run("audit", folder).returncode == 1
    assert run("audit", tmp_path / "absent").returncode == 2


def test_an_easy_puzzle_needs_no_proof_but_garbage_is_not_one(tmp_path):
    certify(loads(TINY), tmp_path, encoding="subsets")
    (tmp_path / "uniqueness.drat").write_text("")
    assert audit(tmp_path).valid
    (tmp_path / "uniqueness.drat").write_text("garbage")
    rejected(tmp_path, "not DRAT text")
    (tmp_path / "uniqueness.drat").write_bytes(b"a\xce\x01\x00")
    rejected(tmp_path, "--no-binary")


@pytest.mark.parametrize(
    ("proof", "words"),
    [
        ("a\x09\x00d\x09\x00", "binary"),
        ("o 1 1 2 3 0\no 2 -1 -2 0\n", "FRAT"),
        ("1 2 three 0\n", "ends in 0"),
    ],
)
def test_a_proof_in_another_format_is_named(folder, proof, words):
    (folder / "uniqueness.drat").write_text(proof)
    rejected(folder, words)
    assert ("binary" in audit(folder).fault) == (words == "binary")


def test_a_proof_with_picosats_heading(folder):
    edit(folder / "uniqueness.drat", lambda text: "%RUPD32 1178 8698    \n" + text)
    assert audit(folder).valid


@pytest.mark.parametrize("owner", ["r2c2", "r2c1 across"])
@pytest.mark.parametrize(
    "meaning",
    [
        *["= N", "= 0", "= 10", "= 1 ", "= \u0661", "", "uses N", "uses 12", "place 1 = 1"],
        *["is SET", "is {1}", "is {1,1}", "starts with SET then N", "starts with {1,2} then 3"],
        *["first N add up to at least N", "first 3 add up to at least 4", "uses " + "1" * 5000],
    ],
    ids=lambda meaning: meaning[:30],
)
def test_a_malformed_meaning_even_of_a_variable_in_no_clause(tmp_path, owner, meaning):
    folder = shutil.copytree(ROOT / "tests/stored/certificate-1-unique", tmp_path / "copy")
    (folder / "puzzle.txt").write_text(TINY)
    (folder / "solution.txt").write_text(TINY.replace(". .", "8 9", 1).replace(". .", "1 2"))
    comments, _, rest = export(loads(TINY), uniqueness=True).partition("p cnf ")
    variables, _, rest = rest.partition(" ")
    added = int(variables) + 1
    cnf = f"{comments}c var {added} {owner} {meaning}\np cnf {added} {rest}"
    (folder / "uniqueness.cnf").write_text(cnf, "utf-8")
    rejected(folder, "meaning")
