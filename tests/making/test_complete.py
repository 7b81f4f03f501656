import json

import pytest

from kakuro_sat import (
    Level,
    LimitError,
    VerdictError,
    complete,
    dumps,
    grade,
    load,
    loads,
    verify,
)
from tests.support import (
    CASES,
    clues_of,
    corpus,
    edited,
    example,
    independent_count,
    needs_corpus,
    run,
    runs_of,
)


def assert_completes(begun, made, givens=False):
    assert independent_count(made, 2) == 1
    assert [cells for *_, cells in runs_of(made.grid)] == [c for *_, c in runs_of(begun.grid)]
    assert all(clue for _, clue, _ in runs_of(made.grid))
    rows, printed = verify(made).solution, set(clues_of(made))
    for (r, c), kind, value in clues_of(begun):
        assert kind != "given" or rows[r - 1][c - 1] == value
        assert (((r, c), kind, value) in printed) == (kind != "given" or givens)


@pytest.mark.parametrize("level", Level)
def test_a_theme_is_kept_at_each_grade(level):
    begun = load(CASES / "themed-start.txt")
    assert_completes(begun, made := complete(begun, grade=level))
    assert (grade(made).grade, made.title) == (level, "Happy 1984")


def test_seeds_differ_and_givens_are_printed_on_request():
    begun = example("begun")
    assert complete(begun, seed=1) == complete(begun, seed=1) != complete(begun, seed=2)
    assert_completes(begun, complete(begun, givens=True), givens=True)


def test_a_large_grid_with_half_its_clues():
    whole = example("large")
    begun = edited(whole, [(c, kind, 0) for c, kind, _ in clues_of(whole) if c[0] > whole.rows / 2])
    assert_completes(begun, complete(begun))


@needs_corpus
def test_begun_puzzles_get_their_grades():
    for record in corpus("begun"):
        assert_completes(
            begun := loads(record["grid"]), made := complete(begun, grade=record["grade"])
        )
        assert grade(made).grade == record["grade"]


@pytest.mark.parametrize(
    ("text", "error", "words"),
    [
        ("X 17\\ X\n\\3 . .\nX . .", VerdictError, "r1c2 down 17 and r2c1 across 3"),
        ("X X X\n\\3 1 2\nX 2 1", VerdictError, "two ways to fill r2c2, r2c3, r3c2 and r3c3.*Free"),
        ("X 4\\ 6\\\n\\3 . .\nX . .", LimitError, "were all beginner"),
    ],
)
def test_what_rules_a_completion_out_is_named(text, error, words):
    with pytest.raises(error, match=words):
        complete(loads(text), grade="hard")


@pytest.mark.parametrize("format", ["grid", "json"])
def test_a_partly_filled_draft_is_saved_whole(format):
    draft = loads("X X X X\nX 1 9 .\nX . . .\nX . 4 .")
    fill = ((None,) * 4, (None, 1, 9, 0), (None, 0, 0, 0), (None, 0, 4, 0))
    bare = edited(draft, [(cell, kind, 0) for cell, kind, _ in clues_of(draft)])
    again = loads(dumps(type(bare)(bare.grid, fill=fill), format))
    assert (again.grid, again.fill) == (bare.grid, fill)
    assert verify(complete(again)).solution[1][1:3] == (1, 9)


def test_the_commands():
    done = run("complete", "examples/begun.txt", "--grade", "easy", "--json")
    assert_completes(example("begun"), loads(json.loads(done.stdout)["grid"]))
    assert "`complete` keeps" in run("generate", "--layout", "examples/begun.txt").stderr
