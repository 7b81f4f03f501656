"""The family in cnf_samples/hard: its answers, its seed, and the figures that its page rests on."""

import csv
import hashlib
import importlib
from collections import Counter

import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from kakuro_sat.encoding import ENCODINGS
from tests.support import ROOT

FOLDER = ROOT / "cnf_samples" / "hard"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)
    return importlib.import_module


def table(path):
    return list(csv.DictReader(path.read_text("utf-8").splitlines()))


def commented(*rows):
    return "".join(f"c puzzle {line}\n" for line in ["3 3", *rows])


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_solver_agrees_with_the_manifest(script, encoding, tmp_path):
    sizes = ["4", "9", "10", "14"]  # 9 rounds up to the grid of 10
    script("family").main([str(tmp_path), "--encoding", encoding, "--sizes", *sizes])
    rows = table(tmp_path / "manifest.csv")
    assert [(row["cells"], row["expected"]) for row in rows] == [
        (cells, expected) for cells in ("4", "10", "14") for expected in ("SAT", "UNSAT")
    ]
    for row in rows:
        data = (tmp_path / row["file"]).read_bytes()
        assert hashlib.sha256(data).hexdigest() == row["sha256"]
        assert f"c encoding {encoding} " in data.decode()
        formula = CNF(from_string=data.decode())
        assert (formula.nv, len(formula.clauses)) == (int(row["variables"]), int(row["clauses"]))
        with Solver(name="minisat22", bootstrap_with=formula.clauses) as solver:
            assert solver.solve() == (row["expected"] == "SAT"), row["file"]


def test_the_default_seed_gives_the_files_that_were_measured(script, tmp_path):
    script("family").main([str(tmp_path)])
    rows = table(tmp_path / "manifest.csv")
    assert rows == table(FOLDER / "manifest.csv")
    assert Counter(row["expected"] for row in rows) == {"SAT": 10, "UNSAT": 10}
    timings = table(FOLDER / "competition.csv")
    assert {row["file"] for row in timings} == {row["file"] for row in rows}
    assert len({row["file"] for row in timings if float(row["cpu_seconds"]) > 60}) >= 10


def test_another_seed_gives_another_fill_and_another_encoding_does_not(script):
    def fill(encoding, seed):
        entry, _ = script("family").instance(10, "SAT", encoding, seed)
        return entry.fill

    assert fill("combinations", 1) == fill("partial-sums", 1) != fill("combinations", 2)


@pytest.mark.parametrize(
    ("first_across", "fill", "answer"),
    [
        (4, "1352", "SAT"),
        (5, "1352", "UNSAT"),
        (4, "", None),
        (4, "13521", None),
        (4, "3152", None),  # the down sums are wrong
        (4, "1325", None),
        (4, "2243", None),  # every sum is right, but a digit is repeated
        (4, "0461", None),  # every sum is right, but 0 is no digit
    ],
)
def test_the_check_proves_only_what_is_so(script, first_across, fill, answer):
    formula = commented("X 6\\ 5\\", f"\\{first_across} . .", "\\7 . .")
    assert script("answers").proven(formula, fill) == answer


def test_a_blank_clue_is_not_taken_for_unequal_totals(script):
    with pytest.raises(ValueError, match="no clue"):
        script("answers").proven(commented("X 6\\ 5\\", "X . .", "\\7 . ."), "")


def test_an_answer_that_fails_its_check_is_not_written(script, monkeypatch, tmp_path):
    family = script("family")
    monkeypatch.setattr(family, "with_one_wrong", lambda clues: clues)
    with pytest.raises(RuntimeError, match="built to be UNSAT"):
        family.main([str(tmp_path), "--sizes", "4"])
    assert [path.name for path in tmp_path.iterdir()] == ["kakuro-004-seed1-sat.combinations.cnf"]


@pytest.mark.parametrize(
    ("folder", "size", "message"),
    [("new", "3", "from 4 to"), (".", "4", "not empty"), ("mine.txt", "4", "mine.txt")],
)
def test_a_bad_request_writes_nothing(script, folder, size, message, tmp_path, capsys):
    (tmp_path / "mine.txt").write_text("kept")
    with pytest.raises(SystemExit):
        script("family").main([str(tmp_path / folder), "--sizes", size])
    assert message in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


def test_the_plot_is_drawn_from_the_measurements(script):
    assert script("plot").picture() == (FOLDER / "growth.svg").read_text("utf-8")
