"""`export`, `certify` and `count` on collections, and `audit` on a folder of certificates."""

import csv
import json
import shutil

import pytest
from pysat.formula import CNF
from pysat.solvers import Minisat22

from kakuro_sat.batch import formulas
from tests.pins import FILES
from tests.support import ROOT, run

STORED = ROOT / "tests" / "stored"


@pytest.fixture
def here(tmp_path):
    """A folder that holds the collection `set`, of a unique puzzle and one with two solutions."""
    (tmp_path / "set").mkdir()
    for name in "one", "two":
        put(tmp_path, name, name)
    return tmp_path


def put(here, name, puzzle):
    (here / "set" / f"{name}.txt").write_text(FILES[puzzle])


def records(*names):
    return "".join(json.dumps({"name": name, "grid": FILES["one"]}) + "\n" for name in names)


def manifest(folder):
    with open(folder / "manifest.csv", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def names(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(
    ("flags", "code", "expected"),
    [
        ("", 2, {"none.cnf": "UNSAT", "one.cnf": "SAT", "two.cnf": "SAT"}),
        ("--uniqueness", 4, {"one.cnf": "UNSAT", "two.cnf": "SAT"}),
        ("--uniqueness --presolve --encoding subsets", 4, {"one.cnf": "UNSAT", "two.cnf": "SAT"}),
    ],
)
def test_the_manifest_is_true_of_each_file(here, flags, code, expected):
    put(here, "bad", "bad")
    put(here, "none", "none")
    done = run("export", "set", "-o", "out", *flags.split(), cwd=here)
    assert done.returncode == code
    assert "bad.txt: error" in done.stdout
    rows = manifest(here / "out")
    assert {row["file"]: row["expected"] for row in rows} == expected
    assert names(here / "out") == sorted([*expected, "manifest.csv"])
    for row in rows:
        cnf = CNF(from_file=str(here / "out" / row["file"]))
        assert (cnf.nv, len(cnf.clauses)) == (int(row["variables"]), int(row["clauses"]))
        with Minisat22(bootstrap_with=cnf.clauses) as solver:
            assert solver.solve() == (row["expected"] == "SAT")
    alone = run("export", "set/one.txt", *flags.split(), cwd=here)
    assert (here / "out" / "one.cnf").read_text() == alone.stdout


@pytest.mark.parametrize("command", ["export", "certify"])
def test_nothing_is_written_for_an_unknown_verdict(here, command):
    assert run(command, "set", "-o", "out", "--timeout", 0, cwd=here).returncode == 5
    assert names(here / "out") == []


def test_names_stay_text_and_stay_in_the_folder(here):
    listed = records('=1+1,"a"', "../up", "UP", "two\nlines")
    assert run("export", "-", "-o", "out", stdin=listed, cwd=here).returncode == 0
    rows = manifest(here / "out")
    assert [row["file"] for row in rows] == ["1-1-a.cnf", "up.cnf", "UP-2.cnf", "two-lines.cnf"]
    assert rows[0]["source"] == '\'=1+1,"a"'


def test_a_second_export_sets_aside_what_it_does_not_renew(here):
    run("export", "set", "-o", "out", cwd=here)
    earlier = (here / "out" / "two.cnf").read_text()
    put(here, "one", "none")
    put(here, "two", "bad")
    assert run("export", "set", "-o", "out", cwd=here).returncode == 2
    assert names(here / "out") == ["manifest.csv", "one.cnf", "two.cnf.stale"]
    assert (here / "out" / "two.cnf.stale").read_text() == earlier
    assert [row["expected"] for row in manifest(here / "out")] == ["UNSAT"]


@pytest.mark.parametrize("name", ["one.cnf", "manifest.csv"])
def test_an_edited_file_is_replaced_only_by_force(here, name):
    run("export", "set", "-o", "out", cwd=here)
    edited = here / "out" / name
    edited.write_text("c mine\n" + edited.read_text())
    assert run("export", "set", "-o", "out", cwd=here).returncode == 2
    assert edited.read_text().startswith("c mine")
    assert run("export", "set", "-o", "out", "--force", cwd=here).returncode == 0
    assert not edited.read_text().startswith("c mine")


def test_an_export_that_is_cut_short_leaves_no_manifest_and_can_be_run_again(here, monkeypatch):
    def interrupt(_folder):
        raise KeyboardInterrupt

    run("export", "set", "-o", "out", cwd=here)
    with monkeypatch.context() as patch:
        patch.setattr(formulas.FormulaFolder, "finish", interrupt)
        assert run("export", "set", "-o", "out", "--uniqueness", cwd=here).returncode == 130
    assert not (here / "out" / "manifest.csv").exists()
    assert run("export", "set", "-o", "out", "--uniqueness", cwd=here).returncode == 0
    assert names(here / "out") == ["manifest.csv", "one.cnf", "two.cnf"]


@pytest.mark.parametrize("version", [1, 2])
def test_a_stored_export_is_known_as_ours(here, version):
    shutil.copytree(STORED / f"export-{version}", here / "out")
    (row,) = manifest(here / "out")
    assert run("export", "set", "-o", "out", "--uniqueness", cwd=here).returncode == 0
    assert list(manifest(here / "out")[0])[: len(row)] == list(row)


def test_the_output_may_lie_within_the_collection(here):
    for _ in range(2):
        assert run("export", "set", "-o", "set/out", cwd=here).returncode == 0
    assert names(here / "set" / "out") == ["manifest.csv", "one.cnf", "two.cnf"]


@pytest.mark.parametrize("output", [[], ["-o", "all.cnf"]])
def test_several_formulas_need_a_folder(here, output):
    assert "need a folder" in run("export", "set", *output, cwd=here).stderr


def test_a_certificate_that_is_not_renewed_is_kept_but_does_not_pass(here):
    put(here, "one", "two")
    certify = "certify", "set", "-o", "set/out"
    assert run(*certify, cwd=here).returncode == 3
    assert run("audit", "set/out", cwd=here).returncode == 0
    put(here, "one", "one")
    done = run(*certify, cwd=here)
    assert "another puzzle" in done.stderr
    assert "two.txt: multiple" in done.stdout
    assert run("audit", "set/out/one", cwd=here).returncode == 0
    assert run("audit", "set/out", cwd=here).returncode == 1
    run(*certify, "--force", cwd=here)
    assert names(here / "set" / "out") == ["one", "two"]
    done = run("audit", "set/out", "--json", cwd=here)
    verdicts = [json.loads(line)["verdict"] for line in done.stdout.splitlines()]
    assert (done.returncode, verdicts) == (0, ["unique", "multiple"])


def test_a_bad_puzzle_does_not_give_its_name_to_a_namesake(here):
    (here / "two.txt").write_text(FILES["bad"])
    run("certify", "two.txt", "set/two.txt", "-o", "out", cwd=here)
    assert names(here / "out") == ["set-two"]


@pytest.mark.parametrize("fault", ["stray", "damaged", "unfinished", "no manifest"])
def test_one_faulty_certificate_fails_the_audit_of_its_folder(tmp_path, fault):
    good = shutil.copytree(STORED / "certificate-1-multiple", tmp_path / "good")
    faulty = tmp_path / "faulty"
    if fault == "stray":
        faulty.mkdir()
    else:
        shutil.copytree(good, faulty)
    if fault == "damaged":
        shutil.copy(faulty / "solution.txt", faulty / "second.txt")
    elif fault == "unfinished":
        (faulty / "manifest.json").write_text('{"format": "kakuro-sat certificate", "version": 1}')
    elif fault == "no manifest":
        (faulty / "manifest.json").unlink()
    done = run("audit", tmp_path)
    assert done.returncode == 1
    assert "faulty: rejected" in done.stdout
    assert "good: valid" in done.stdout


def test_an_empty_folder_does_not_pass(tmp_path):
    assert run("audit", tmp_path).returncode == 2


def test_count_gives_one_result_for_each_puzzle(here):
    put(here, "bad", "bad")
    done = run("count", "set", "--json", cwd=here)
    assert [json.loads(line)["count"] for line in done.stdout.splitlines()] == [None, 1, 2]
    assert done.returncode == 2
    piped = run("count", "-", stdin=records("a", "b"))
    assert piped.stdout == "a: exactly 1 solution\nb: exactly 1 solution\n"
    assert run("count", "-", stdin=records("a")).stdout == "exactly 1 solution\n"


def test_one_puzzle_on_many_lines_of_a_jsonl_file_is_one_puzzle(here):
    puzzle = json.loads(run("convert", "set/one.txt", "--to", "json", cwd=here).stdout)
    (here / "one.jsonl").write_text(json.dumps(puzzle, indent=1))
    assert run("count", "one.jsonl", cwd=here).stdout == "exactly 1 solution\n"
    (here / "list.jsonl").write_text(records("a") + "junk\n")
    assert "list.jsonl:2: error" in run("count", "list.jsonl", cwd=here).stdout


def test_workers_export_the_same_folder(here):
    run("export", "set", "-o", "alone", cwd=here)
    assert run("export", "set", "-o", "shared", "--jobs", 2, cwd=here).returncode == 0
    assert manifest(here / "shared") == manifest(here / "alone")


def test_one_more_puzzle_joins_a_folder_of_certificates(here):
    run("certify", "set", "-o", "certs", cwd=here)
    (here / "three.txt").write_text(FILES["none"])
    assert "certs/three" in run("certify", "three.txt", "-o", "certs/", cwd=here).stdout
    done = run("audit", "certs", cwd=here)
    assert (done.returncode, done.stdout.count("valid")) == (0, 3)


def test_certificates_inside_a_certificate_are_audited_too(tmp_path):
    top = shutil.copytree(STORED / "certificate-1-unique", tmp_path / "top")
    inner = shutil.copytree(STORED / "certificate-1-multiple", top / "inner")
    assert run("audit", top).stdout.count("valid") == 2
    shutil.copy(inner / "solution.txt", inner / "second.txt")
    assert run("audit", top).returncode == 1


def test_mistyped_names_change_no_certificate(here):
    run("certify", "set", "-o", "certs", cwd=here)
    assert run("certify", "on.txt", "tow.txt", "-o", "certs", cwd=here).returncode == 2
    assert names(here / "certs") == ["one", "two"]


def test_namesakes_keep_their_folders(here):
    shutil.copytree(here / "set", here / "more" / "deep")
    (here / "more" / "three.txt").write_text(FILES["one"])
    assert run("export", "set/", "more/", "-o", "out", cwd=here).returncode == 0
    assert [row["file"].removesuffix(".cnf") for row in manifest(here / "out")] == [
        *("set-one", "set-two", "more-deep-one", "more-deep-two", "three")
    ]
