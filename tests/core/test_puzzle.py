import os
import pickle
from itertools import combinations

import pytest

from kakuro_sat import Black, InputError, Puzzle, combos, loads
from kakuro_sat.core.puzzle import board_of, grid_of
from kakuro_sat.system.files import write_whole
from tests.support import TINY, random_puzzle, runs_of


@pytest.mark.parametrize("seed", range(40))
def test_the_board_has_the_grids_runs_and_gives_the_grid_back(seed):
    puzzle, _ = random_puzzle(seed)
    board = board_of(puzzle)
    layout = board.layout
    derived = [
        (layout.direction(run), board.sums[run], [divmod(cell, puzzle.cols) for cell in cells])
        for run, cells in enumerate(layout.runs)
    ]
    assert sorted(derived) == sorted(runs_of(puzzle.grid))
    assert grid_of(board) == puzzle.grid
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


@pytest.mark.parametrize(
    ("grid", "digits", "cause"),
    [
        ([], 9, "no cells"),
        ([[Black()]], 9, "no white cell"),
        ([[0, 0], [0]], 9, "row 2 has 1"),
        ([[5]], 4, "r1c1: the digit 5 is outside 1 to 4"),
        ([[0]], 10, "from 2 to 9"),
        ([["1"]], 9, "neither"),
        ([[Black(3, 0), 0]], 9, "r1c1: the down clue 3 has no white cell"),
        ([[Black(0, -3), 0]], 9, "whole number"),
        ([[0] * 501], 9, "limit of 500"),
    ],
)
def test_a_malformed_puzzle_cannot_be_made(grid, digits, cause):
    with pytest.raises(InputError, match=cause):
        Puzzle(grid, digits)


def test_a_title_is_one_harmless_line():
    assert Puzzle(loads(TINY).grid, title=" a\r\nb\x1b[0m ").title == "a b [0m"


@pytest.mark.parametrize("digits", [3, 4, 9])
def test_combos_are_the_sets_that_add_up(digits):
    for cells in range(1, 11):
        for total in range(1, 48):
            sets = [s for s in combinations(range(1, digits + 1), cells) if sum(s) == total]
            assert list(combos(total, cells, digits=digits)) == sets
            kept = combos(total, cells, digits=digits, require=[2], exclude=[3])
            assert list(kept) == [s for s in sets if 2 in s and 3 not in s]


def test_a_failed_write_leaves_the_old_file_and_nothing_else(saved, monkeypatch):
    path = saved("old")

    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match="no space left"):
        write_whole(path, "new")
    assert path.read_text("utf-8") == "old"
    assert list(path.parent.iterdir()) == [path]
