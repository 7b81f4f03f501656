"""What a publisher may ask of `generate`."""

import shutil
from itertools import product
from statistics import quantiles

import pytest

from kakuro_sat import (
    Black,
    InputError,
    Level,
    LimitError,
    Puzzle,
    dumps,
    generate,
    grade,
    lint,
    load,
    loads,
    transform,
)
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.logic.grade import grade_of
from kakuro_sat.making.novelty import Seen
from tests.support import ROOT, clues_of, edited, independent_count, run, runs_of


def rows_of(puzzle):
    return ["".join(".X"[isinstance(s, Black)] for s in row[1:]) for row in puzzle.grid[1:]]


def turned(rows):
    return ["".join(column) for column in zip(*rows[::-1], strict=True)]


def pattern(puzzle):
    ways = [rows_of(puzzle)]
    for _ in range(3):
        ways.append(turned(ways[-1]))
    return min(tuple(way[::step]) for way in ways for step in (1, -1))


def test_one_seed_gives_unrelated_puzzles_at_each_grade():
    assert len({pattern(generate((9, 9), grade=level, seed=1)) for level in Level}) == len(Level)


def test_a_batch_repeats_no_pattern_while_there_are_others(tmp_path):
    run("generate", "--size", "5x5", "--count", 12, "--seed", 1, "-o", tmp_path)
    assert len({pattern(load(path)) for path in tmp_path.glob("p*")}) == 12


def test_a_batch_of_the_release_goes_on(tmp_path):
    folder = shutil.copytree(ROOT / "tests" / "stored" / "batch-1", tmp_path / "batch")
    first = (folder / "puzzle-0001.txt").read_bytes()
    assert run("generate", "--size", "3x3", "--count", 3, "-o", folder).returncode == 0
    assert len({load(path) for path in folder.glob("p*")}) == 3
    assert (folder / "puzzle-0001.txt").read_bytes() == first


def test_patterns_look_like_published_ones():
    grids = [rows_of(generate((9, 11), seed=seed)) for seed in range(40)]
    edges = [[rows[0], rows[-1], turned(rows)[0], turned(rows)[-1]] for rows in grids]
    assert sum(any("XXXXX" in edge for edge in four) for four in edges) <= 0.08 * 40
    corners = list(product(range(8), range(10)))
    clumps = [
        any(g[r][c : c + 2] == g[r + 1][c : c + 2] == "XX" for r, c in corners) for g in grids
    ]
    assert sum(clumps) <= 0.35 * 40
    lines = [line for rows in grids for line in rows + turned(rows)]
    lengths = [len(run) for line in lines for run in line.split("X") if run]
    assert sum(length > 5 for length in lengths) <= 0.08 * len(lengths)
    assert sum(lengths) / 2 >= 0.7 * 99 * 40


@pytest.mark.parametrize("score", [(1.6, 1.9), (2.3, 2.5), (3.7, 3.98), (2.8, 3.3)])
def test_a_score_is_aimed_at(score):
    assert score[0] <= grade(generate((8, 8), score=score)).score <= score[1]


@pytest.mark.parametrize("level", ["easy", "hard"])
def test_a_batch_spreads_over_its_level(level):
    batch = [generate((10, 10), grade=level, seed=seed) for seed in range(31)]
    lower, middle, upper = quantiles(grade(puzzle).score % 1 for puzzle in batch)
    assert 0.35 <= middle <= 0.65
    assert upper - lower >= 0.2


def test_blocks_form_staircases_that_slope_one_way():
    with_grain = against_grain = 0
    for seed in range(8):
        rows = rows_of(generate((12, 12), seed=seed))
        squares = [
            rows[r][c : c + 2] + rows[r + 1][c : c + 2] for r in range(11) for c in range(11)
        ]
        slopes = squares.count("X..X"), squares.count(".XX.")
        with_grain += max(slopes)
        against_grain += min(slopes)
    assert with_grain > 4 * against_grain


def test_a_large_expert_puzzle_is_graded_whole_only_once(monkeypatch):
    sizes = []

    def noted(board, deadline):
        sizes.append(len(board.layout.cells))
        return grade_of(board, deadline)

    monkeypatch.setattr("kakuro_sat.making.fills.grade_of", noted)
    puzzle = generate((40, 40), grade="expert", seed=1)
    assert grade(puzzle).grade == "expert"
    assert len([size for size in sizes if size > 1000]) == 1 < len(sizes)


def test_density_longest_run_and_symmetry():
    puzzle = generate((10, 10), density=0.62, longest_run=6, symmetry="mirror")
    rows = rows_of(puzzle)
    assert 60 <= "".join(rows).count(".") <= 64
    assert max(len(cells) for _, _, cells in runs_of(puzzle.grid)) <= 6
    assert rows == [row[::-1] for row in rows]
    assert not lint(puzzle, ignore=["symmetry"])


@pytest.mark.parametrize(
    ("wanted", "words"),
    [
        ({"score": (3.5, 3.2)}, "no puzzle has a score"),
        ({"score": (3.2, 3.5), "grade": "easy"}, "no easy puzzle has"),
        ({"density": 65}, "share of white cells"),
        ({"longest_run": 5, "digits": 4}, "from 2 to 4"),
        ({"symmetry": "diagonal"}, "square"),
    ],
)
def test_a_request_that_makes_no_sense(wanted, words):
    with pytest.raises(InputError, match=words):
        generate((6, 7), **wanted)


@pytest.mark.parametrize(("side", "digits"), [(10, 3), (14, 3), (10, 4), (16, 4)])
def test_few_digits_on_larger_grids(side, digits):
    puzzle = generate((side, side), digits=digits)
    assert (independent_count(puzzle, 2), lint(puzzle)) == (1, ())
    assert all("." in line for line in rows_of(puzzle) + turned(rows_of(puzzle)))


def test_a_size_with_no_puzzle_is_shown_to_have_none():
    passing = 0
    for marks in product(".X", repeat=6):
        rows = ["".join(marks[:3]), "".join(marks[3:])]
        if all("." in line for line in rows + turned(rows)):
            text = "\n".join(" ".join("X" + row) for row in ["XXX", *rows])
            passing += not lint(loads(text), ignore=["blank-clues"])
    assert passing == 1
    with pytest.raises(LimitError, match=r"there can be no puzzle of 2x3.*one pattern"):
        generate((2, 3), digits=3)


def test_a_4x4_kapenta_has_the_usual_symmetry():
    puzzle = generate((4, 4), digits=4)
    assert (independent_count(puzzle, 2), lint(puzzle)) == (1, ())


def test_what_was_printed_is_avoided_even_turned_or_nearly_the_same(saved):
    printed = generate((6, 6), seed=3)
    turn = transform(printed, transpose=True, flip=True, complement=True)
    near = edited(turn, [(cell, kind, value + 1) for cell, kind, value in list(clues_of(turn))[:3]])
    padded = Puzzle([[Black()] * 7, *near.grid])
    assert Seen([board_of(padded)]).is_repeat(board_of(printed))
    done = run("generate", "--size", "6x6", "--seed", 3, "--avoid", saved(dumps(padded)))
    assert pattern(loads(done.stdout)) != pattern(printed)
    same_layout = generate(layout=printed)
    assert generate(layout=printed, avoid=[same_layout]) != same_layout
    assert run("generate", "--size", "6x6", "--avoid", saved("?!")).returncode == 2
