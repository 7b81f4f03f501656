"""Several slips at once, a mistyped layout, the setter's key, and the next clue."""

import json

import pytest

from kakuro_sat import Black, InputError, LimitError, Puzzle, diagnose, dumps, loads, repair, verify
from kakuro_sat.diagnosis.fixes import Fixes
from kakuro_sat.kernel import COMPILED
from tests.support import (
    CASES,
    clues_of,
    corpus,
    edited,
    example,
    independent_count,
    needs_corpus,
    run,
)

TILE = dumps(example("easy"), "grid").splitlines()[1:]
RIGHT = loads("\n".join(" ".join([row] * 3) for row in TILE))
KEY = verify(RIGHT).solution
CLUES = sorted((c for c in clues_of(RIGHT) if 5 < c[2] < 15), key=lambda clue: clue[0][1])
SLIPS = [CLUES[2], CLUES[len(CLUES) // 2], CLUES[-3]]
WRONG = edited(RIGHT, [(cell, kind, value + 1) for cell, kind, value in SLIPS])


def test_each_trouble_is_a_conflict_of_its_own():
    found = diagnose(WRONG)
    bare = edited(WRONG, [(cell, kind, 0) for cell, kind, _ in clues_of(WRONG)])
    members = [[(c.cell, c.kind, c.value) for c in trouble.conflict] for trouble in found.troubles]
    assert len(members) == 3
    assert len(set().union(*members)) == sum(map(len, members))
    for conflict, trouble in zip(members, found.troubles, strict=True):
        assert not independent_count(edited(bare, conflict))
        assert trouble.fixes
    assert len(repair(WRONG).changes) <= 3
    assert "three separate troubles" in run("diagnose", "-", stdin=dumps(WRONG)).stdout


def test_a_quick_look_offers_each_trouble_its_true_fix_without_the_joint_search():
    found = diagnose(WRONG, quick=True)
    assert not found.fixes and not found.complete
    offered = [
        {(c.cell, c.kind, c.new) for fix in trouble.fixes for c in fix.changes}
        for trouble in found.troubles
    ]
    assert [len(own & set(SLIPS)) for own in offered] == [1, 1, 1]
    assert set(SLIPS) <= set().union(*offered)


def test_time_that_runs_out_in_the_joint_search_keeps_the_fixes_of_each_trouble(monkeypatch):
    search = Fixes.search

    def runs_out(self, conflict, most=None):
        if most is None:
            raise LimitError("time ran out")
        search(self, conflict, most)

    monkeypatch.setattr(Fixes, "search", runs_out)
    assert [bool(trouble.fixes) for trouble in diagnose(WRONG).troubles] == [True] * 3


def test_an_unbalanced_region_does_not_hide_the_troubles_in_it():
    large = example("large")
    typos = [((1, 11), "down", 21), ((8, 2), "across", 24), ((18, 11), "across", 41)]
    found = diagnose(edited(large, typos), quick=True)
    assert sum(bool(trouble.fixes) for trouble in found.troubles) >= 2


@pytest.mark.thorough(quick=3)
@pytest.mark.parametrize("which", range(5))
def test_the_two_sums_of_a_cell_exchanged_are_one_trouble_with_one_fix(which):
    right = example("hard")
    both = [
        ((r, c), square)
        for r, row in enumerate(right.grid, 1)
        for c, square in enumerate(row, 1)
        if isinstance(square, Black)
        and square.down
        and square.across
        and square.down != square.across
    ]
    cell, square = both[which]
    wrong = edited(right, [(cell, "down", square.across), (cell, "across", square.down)])
    (trouble,) = diagnose(wrong).troubles
    best = trouble.fixes[0]
    assert best.slip == "down and across exchanged"
    assert edited(wrong, [(c.cell, c.kind, c.new) for c in best.changes]) == right


def test_a_key_names_the_wrong_clues_and_restores_the_puzzle(saved):
    (fix,) = diagnose(WRONG, answer=KEY).fixes
    assert {(c.cell, c.kind, c.new) for c in fix.changes} == set(SLIPS)
    key = saved(run("solve", "-", stdin=dumps(RIGHT)).stdout)
    assert loads(run("repair", "-", "--answer", key, stdin=dumps(WRONG)).stdout) == RIGHT
    data = json.loads(run("diagnose", "-", "--answer", key, "--json", stdin=dumps(WRONG)).stdout)
    assert len(data["troubles"]) == 3


def test_a_mistyped_key_is_blamed():
    rows = [list(row) for row in KEY]
    column = next(c for c, digit in enumerate(rows[3]) if digit)
    rows[3][column] = rows[3][column] % 9 + 1
    assert f"looks mistyped: r4c{column + 1}" in diagnose(RIGHT, answer=rows).notes[0]
    assert repair(RIGHT, answer=rows).puzzle == RIGHT
    with pytest.raises(InputError, match="the key is"):
        diagnose(RIGHT, answer=rows[2:])


def test_an_ambiguous_puzzle_keeps_its_key():
    draft = example("draft")
    bare, other = loads(dumps(draft)), verify(draft).second
    assert verify(repair(bare, "givens", answer=other).puzzle).solution == other


def test_a_cell_of_the_wrong_colour():
    right, tried = example("medium"), 0
    for r, row in enumerate(right.grid[1:], 1):
        for c, square in enumerate(row[1:], 1):
            grid = [list(line) for line in right.grid]
            grid[r][c] = 0 if square == Black() else Black()
            if square not in (0, Black()):
                continue
            try:
                wrong = Puzzle(grid)
            except InputError:  # a clue is left with no cell, which the reader names
                continue
            if (found := diagnose(wrong)).verdict != "unique":
                fixes = {(fix.cell, fix.to, fix.verdict) for fix in found.layout_fixes}
                assert ((r + 1, c + 1), "white" if square == 0 else "block", "unique") in fixes
                tried += 1
    assert tried > 20


@needs_corpus
def test_real_slips():
    for record in corpus("slips")[::3]:
        wrong, right = loads(record["grid"]), loads(record["original"])
        assert repair(wrong, answer=verify(right).solution).puzzle.grid == right.grid


def test_a_mostly_blank_grid_is_told_its_next_clue_in_a_screenful():
    lines = run("diagnose", CASES / "themed-start.txt").stdout.splitlines()
    assert len(lines) < 30
    assert max(map(len, lines)) < 100
    (advice,) = [line for line in lines if line.startswith("  r10c12 down: ")]
    assert advice.startswith("  r10c12 down: 16 or 23 (six new digits); ")
    # The interpreted kernel has a smaller budget, and finds a unique puzzle from fewer of the rest.
    assert advice.endswith("; 17-22 or 24") or not COMPILED
