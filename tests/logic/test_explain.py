import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kakuro_sat import Cell, Level, Puzzle, Step, VerdictError, explain, grade, loads, verify
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.logic.deducer import Deducer
from kakuro_sat.logic.grade import HARDEST
from kakuro_sat.logic.telling import Link, in_parts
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


def check_steps(puzzle, found, solutions):
    """Sound for every solution, and each cell is placed once and left alone afterwards."""
    placed = set()
    for step in found.steps:
        assert step.placed or step.removed or step.technique == "assumption"
        assert len(step.text.split()) <= 120
        assert not re.search(r"could be \d\. ", step.text)  # an earlier step would have placed it
        assert placed.isdisjoint([*step.placed, *step.removed])
        placed.update(step.placed)
        for rows in solutions:
            assert all(rows[r - 1][c - 1] == digit for (r, c), digit in step.placed.items())
            assert all(rows[r - 1][c - 1] not in gone for (r, c), gone in step.removed.items())
    assert len(placed) + len(found.open) == sum(row.count(0) for row in puzzle.grid)
    for rows in solutions:
        assert all(rows[r - 1][c - 1] in digits for (r, c), digits in found.open.items())


@settings(max_examples=250)
@given(st.integers(0, 10**6))
def test_steps_hold_in_all_solutions(seed):
    puzzle, solutions = random_puzzle(seed, most=100, wrong=0)
    if solutions:
        found = explain(puzzle)
        check_steps(puzzle, found, solutions)
        assert found.reason or len(solutions) == 1


@needs_corpus
def test_the_corpus_is_explained_to_the_end():
    steps = cells = 0
    for record in corpus("published")[::12] + corpus("hard")[:-1]:
        puzzle = loads(record["grid"])
        result, found = verify(puzzle), explain(puzzle)
        check_steps(puzzle, found, [rows for rows in (result.solution, result.second) if rows])
        assert bool(found.reason) == (record["verdict"] != "unique"), record["name"]
        steps, cells = steps + len(found.steps), cells + record["grid"].count(".")
    assert steps <= 3 * cells


@needs_corpus
def test_the_corpus_spreads_over_the_grades():
    unique = [record for record in corpus("published")[::3] if record["verdict"] == "unique"]
    levels = Counter(grade(loads(record["grid"])).grade for record in unique)
    assert len(levels) >= 4
    assert max(levels.values()) <= 0.6 * len(unique)
    for record in corpus("hard"):
        if record["name"].startswith(("atk-H", "gizmodo")):
            assert grade(loads(record["grid"])).grade in ("hard", "expert")


@pytest.mark.parametrize("level", Level)
def test_a_level_holds_only_if_the_one_below_cannot_finish(level):
    found = grade(example(level))
    assert (found.grade, int(found.score)) == (level, list(Level).index(level) + 1)
    for other, hardest in HARDEST.items():
        deducer = Deducer(board_of(example(level)), Deadline(), hardest)
        assert list(deducer.inferences())
        assert deducer.finished == (hardest >= HARDEST[level]), other


@needs_corpus
def test_the_hardest_puzzles_are_told_briefly():
    named = [r for r in corpus("hard") if r["name"].startswith(("atk-H", "gizmodo-hardest"))]
    steps = [step for record in named for step in explain(loads(record["grid"])).steps]
    assert len(named) == 7
    assert sum(len(step.text.split()) for step in steps) <= 0.6 * 58_322


def test_a_long_contradiction_is_split_and_only_its_end_removes():
    cell = Cell(2, 2)
    links = [Link(f"link {n} " + "word " * 20, (), {}) for n in range(12)]
    chain = (Link("Assume that r2c2 is 1.", (cell,), {cell: (1,)}), *links)
    *opening, last = in_parts(Step("contradiction", "", {}, {cell: (1,)}, (), chain, "It fails."))
    assert last.text.startswith("Go on assuming that r2c2 is 1.\n")
    assert {(part.technique, bool(part.removed)) for part in opening} == {("assumption", False)}
    assert last.removed == {Cell(2, 2): (1,)}
    told = [line for part in (*opening, last) for line in part.text.splitlines()[1:]]
    assert told == [*(f"  - {link.text}" for link in links), "It fails."]


def test_effort_adds_up_where_the_score_does_not():
    one = example("hard")
    two = Puzzle(one.grid + one.grid)
    assert grade(two).score == pytest.approx(grade(one).score, abs=0.05)
    assert grade(two).effort > 1.5 * grade(one).effort
    assert grade(example("beginner")).effort < grade(one).effort


def test_hints_one_digit_at_a_time_lead_to_the_solution():
    puzzle = example("medium")
    solution = verify(puzzle).solution
    answer = [[digit and 0 for digit in row] for row in solution]
    while steps := explain(puzzle, answer, next_only=True).steps:
        assert [len(step.placed) for step in steps] == [0] * (len(steps) - 1) + [1]
        for (r, c), digit in steps[-1].placed.items():
            answer[r - 1][c - 1] = digit
    assert tuple(map(tuple, answer)) == solution


def test_a_wrong_digit_comes_first(saved):
    done = run("explain", saved(TINY), "--answer", "-", "--next", stdin="X X X\nX 9 .\nX . 2")
    assert done.stdout.startswith("r2c2 is not 9: erase it.")
    either = explain(loads(TWOFOLD), [[None] * 3, [None, 2, 0], [None, 0, 1]])
    assert either.wrong == {Cell(3, 3): 1}


def test_it_owns_up_when_it_cannot_finish():
    done = run("explain", "-", stdin=TWOFOLD)
    assert done.returncode == 3
    assert "the techniques run out" in done.stdout
    assert done.stdout.count("[12]") == 4
    with pytest.raises(VerdictError, match="no solution"):
        explain(loads(UNBALANCED))


def test_the_json_of_explain_and_grade(saved):
    step = json.loads(run("explain", "-", "--json", stdin=TINY).stdout)["steps"][0]
    assert set(step) >= {"technique", "text", "placed", "removed"}
    done = run("grade", saved(TINY), saved(TWOFOLD, "b.txt"), "--json", "--jobs", 2)
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(row["grade"], row.get("verdict")) for row in rows] == [
        ("beginner", None),
        (None, "multiple"),
    ]
    assert done.returncode == 3
