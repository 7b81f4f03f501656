"""A puzzle lists its runs and prints as its grid. It and its result draw themselves."""

import dataclasses
import json
import pickle
from xml.etree import ElementTree

import pytest

from kakuro_sat import Black, Cell, Puzzle, Run, dumps, load, loads, render, solve, verify
from tests.support import ROOT, TINY, TWOFOLD, UNBALANCED


def words_in(svg):
    return [word for word in ElementTree.fromstring(svg).itertext() if word.strip()]


def test_runs_with_a_blank_clue_and_at_the_edge():
    runs = Puzzle(((Black(), Black(down=4), 0), (Black(across=3), 0, 2))).runs
    assert runs == (
        Run("across", 0, (Cell(1, 3),)),
        Run("across", 3, (Cell(2, 2), Cell(2, 3))),
        Run("down", 4, (Cell(2, 2),)),
        Run("down", 0, (Cell(1, 3), Cell(2, 3))),
    )
    assert [str(runs[1]), str(runs[3])] == ["r2c1 across", "the down run from r1c3"]


@pytest.mark.parametrize("name", ["puzzle-1.grid", "puzzle-2.grid"])
def test_a_puzzle_prints_as_its_grid_text(name):
    puzzle = load(ROOT / "tests" / "stored" / name)
    assert str(puzzle) == dumps(puzzle, "grid")
    assert loads(f"{puzzle}") == puzzle
    assert repr(puzzle).startswith("Puzzle(grid=")


def test_a_puzzle_draws_itself_unless_it_is_huge():
    assert loads(TINY)._repr_svg_() == render(loads(TINY)).decode()
    assert Puzzle(((0,) * 101,) * 100)._repr_svg_() is None


@pytest.mark.parametrize("function", [solve, verify])
def test_a_result_draws_its_verdict_and_its_solution(function):
    assert {"Unique", "17", "8", "1", "2"} <= set(words_in(function(loads(TINY))._repr_svg_()))
    assert "Multiple" in words_in(function(loads(TWOFOLD))._repr_svg_())
    assert "No solution" in words_in(function(loads(UNBALANCED))._repr_svg_())
    assert "Unknown" in words_in(function(loads(TINY), timeout=0)._repr_svg_())


def test_a_result_is_still_plain_data():
    result = solve(loads(TINY))
    assert json.loads(json.dumps(dataclasses.asdict(result)))["verdict"] == "unique"
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, copy.proof, copy._repr_svg_()) == (result, "sat", None)
