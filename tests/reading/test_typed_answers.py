"""A grid with its answer typed in is judged by its clues."""

import pytest

from kakuro_sat import Puzzle, audit, certify, dumps, export, load, loads, transform, verify
from kakuro_sat.proofs.statement import read_statement
from kakuro_sat.sat.dimacs import read_cnf
from tests.support import TWOFOLD, run

SOLVED = "3 3\nX 4\\ 6\\\n\\3 1 2\n\\7 3 4\n"
AMBIGUOUS = "3 3\nX 3\\ 3\\\n\\3 1 2\n\\3 2 1\n"
FORMATS = ["grid", "table", "commas", "json", "upc"]


@pytest.mark.parametrize("format", FORMATS)
def test_a_drafts_solution_is_as_ambiguous_as_the_draft(format):
    answer = run("solve", "-", "--to", format, stdin=TWOFOLD).stdout
    assert "# format" not in answer
    assert "exact" not in answer
    assert verify(loads(answer)).verdict == verify(loads(answer, format)).verdict == "multiple"


def test_the_digits_are_the_fill_and_an_answer(saved):
    puzzle = loads(SOLVED)
    assert puzzle.fill == verify(puzzle).solution == ((None,) * 3, (None, 1, 2), (None, 3, 4))
    assert [row[1:] for row in puzzle.grid[1:]] == [(0, 0), (0, 0)]
    assert run("check", saved(SOLVED), "-", stdin=SOLVED).returncode == 0


@pytest.mark.parametrize("format", FORMATS)
def test_the_file_can_keep_them_as_givens(format):
    givens = loads("# format: grid\n" + AMBIGUOUS)
    back = loads(dumps(givens, format))
    assert (back.grid[1][1:], verify(back).verdict) == ((1, 2), "unique")


@pytest.mark.parametrize(
    ("text", "code"),
    [(SOLVED, 0), (SOLVED.replace("3 4", "3 5"), 1), (AMBIGUOUS.replace("2 1", "2 2"), 3)],
)
def test_wrong_digits_are_named_and_fail(text, code):
    done = run("verify", "-", stdin=text)
    assert (done.returncode, "r3c3" in done.stderr) == (code, code != 0)


@pytest.mark.parametrize("format", FORMATS)
def test_writing_keeps_the_digits_as_an_answer(format):
    assert dumps(loads(dumps(loads(AMBIGUOUS), format))) == AMBIGUOUS
    turned = transform(loads(SOLVED), transpose=True)
    assert dumps(loads(dumps(turned, format))) == "3 3\nX 3\\ 7\\\n\\4 1 3\n\\6 2 4\n"


def test_the_digits_are_a_key_to_a_mistyped_clue():
    mistyped = SOLVED.replace("\\7", "\\8")
    assert "differs from the key" in run("diagnose", "-", stdin=mistyped).stdout
    assert loads(run("repair", "-", stdin=mistyped).stdout) == loads(SOLVED)


@pytest.mark.parametrize(("header", "verdict"), [("", "multiple"), ("# format: grid\n", "unique")])
def test_a_certificate_holds_the_puzzle_that_was_judged(tmp_path, header, verdict):
    puzzle = loads(header + AMBIGUOUS)
    assert certify(puzzle, tmp_path / "a").verdict == verdict
    assert audit(tmp_path / "a").verdict == verdict
    assert load(tmp_path / "a" / "puzzle.txt") == Puzzle(puzzle.grid)


def test_a_formula_keeps_its_givens_with_no_mark():
    text = export(loads("# format: grid\n" + AMBIGUOUS))
    assert "# format" not in text
    assert read_statement(read_cnf(text)).puzzle.grid[1][1:] == (1, 2)
