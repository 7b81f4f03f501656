"""`complete --add-blocks`."""

import pytest

from kakuro_sat import (
    Black,
    InputError,
    LimitError,
    VerdictError,
    complete,
    dumps,
    grade,
    lint,
    loads,
    verify,
)
from tests.running import run
from tests.support import example, independent_count, runs_of


def sketch(*rows):
    """From rows of # and . and digits, with no clue edge."""
    lines = ["#" * len(rows[0]), *rows]
    return loads("\n".join(" ".join("#" + line).replace("#", "X") for line in lines), "grid")


def open_grid(rows, cols, theme="", at=(0, 0)):
    lines = ["." * cols] * rows
    row, col = at
    lines[row] = ("." * col + theme).ljust(cols, ".")
    return sketch(*lines)


def whites(puzzle):
    rows = enumerate(puzzle.grid)
    return {(r, c) for r, row in rows for c, square in enumerate(row) if type(square) is int}


def assert_is_a_completion(draft, made):
    assert independent_count(made, 2) == 1
    assert whites(made) <= whites(draft)
    assert len(whites(made)) >= 0.62 * len(whites(draft))
    solution = verify(made).solution
    for r, c in whites(draft):
        assert draft.grid[r][c] in (0, solution[r][c])
    assert all(run in list(runs_of(made.grid)) for run in runs_of(draft.grid) if run[1])


SPADE = sketch(
    "####...####",
    "###.....###",
    "##.......##",
    "#.........#",
    "...........",
    "...........",
    "...........",
    "#.........#",
    "####...####",
    "###.....###",
    "###.....###",
)


@pytest.mark.parametrize("level", ["beginner", "medium", "expert"])
def test_a_theme_in_an_open_grid(level):
    draft = open_grid(11, 10, "2719", at=(3, 2))
    made = complete(draft, add_blocks=True, grade=level)
    assert_is_a_completion(draft, made)
    assert (lint(made), grade(made).grade) == ((), level)


@pytest.mark.parametrize("seed", range(3))
def test_a_shape_keeps_its_symmetry_and_its_outline(seed):
    made = complete(SPADE, add_blocks=True, seed=seed)
    assert_is_a_completion(SPADE, made)
    assert not [finding for finding in lint(made) if finding.rule != "symmetry"]
    assert whites(made) == {(r, 12 - c) for r, c in whites(made)}
    drawn = whites(SPADE)
    inner = {(r, c) for r, c in drawn if drawn >= {(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)}}
    outline = drawn - inner
    assert len(outline - whites(made)) <= 2


def test_a_shape_with_several_symmetries_keeps_them_all():
    kept = whites(complete(example("sketch"), add_blocks=True))
    assert kept == {(12 - r, c) for r, c in kept} == {(c, r) for r, c in kept}


def test_a_typed_sum_keeps_its_run_and_its_blocks_get_their_images():
    grid = [list(row) for row in open_grid(10, 10).grid]
    grid[3][3], grid[3][7] = Black(across=7), Black()
    draft = type(SPADE)(grid)
    made = complete(draft, add_blocks=True)
    assert_is_a_completion(draft, made)
    assert lint(made) == ()


def test_a_digit_that_is_typed_twice_in_a_line_gets_a_block_between():
    draft = open_grid(9, 9, "12....21", at=(2, 0))
    assert_is_a_completion(draft, complete(draft, add_blocks=True))


def test_the_aims_of_generate():
    draft = open_grid(11, 11, "58", at=(4, 4))
    aims = {"score": (3.2, 3.7), "density": 0.68, "longest_run": 6, "symmetry": "mirror"}
    made = complete(draft, add_blocks=True, **aims)
    assert 3.2 <= grade(made).score <= 3.7
    assert abs(len(whites(made)) / 121 - 0.68) <= 0.02
    assert max(len(cells) for _, _, cells in runs_of(made.grid)) <= 6
    assert whites(made) == {(r, 12 - c) for r, c in whites(made)}


def test_a_score_without_adding_blocks_and_the_aims_that_need_them():
    assert 3.5 <= grade(complete(example("begun"), score=(3.5, 3.99))).score <= 3.99
    with pytest.raises(InputError, match="--add-blocks"):
        complete(example("begun"), density=0.6)
    with pytest.raises(InputError, match="--add-blocks"):
        complete(open_grid(10, 10))
    with pytest.raises(InputError, match=r"only 6.% of this sketch is white"):
        complete(SPADE, add_blocks=True, density=0.9)


@pytest.mark.parametrize(
    ("draft", "aims", "cause"),
    [
        (sketch("#5#", "...", "..."), {}, "a run of only one cell would be left at r2c3"),
        (sketch("..#..", "..#.."), {}, "r2c2, r2c3, r3c2 and r3c3 would be cut off"),
        (open_grid(8, 8, "12345"), {"longest_run": 4}, "no block can go among r2c2, r2c3"),
        (sketch("#...", "....", "....", "...7"), {"symmetry": "turn"}, "put a block on r5c5"),
    ],
)
def test_with_no_layout_the_cells_at_fault_are_named(draft, aims, cause):
    with pytest.raises(InputError, match=cause):
        complete(draft, add_blocks=True, **aims)


def test_a_fault_that_no_drawing_mends_is_named():
    draft = sketch("." * 14, "." * 14, "..##########..", "..##########..")
    with pytest.raises(LimitError, match=r"faults kept coming back at r\d"):
        complete(draft, add_blocks=True)


def test_a_theme_that_cannot_hold_on_any_layout_gets_the_reason_of_diagnose():
    with pytest.raises(VerdictError, match="has the given 9 more than once"):
        complete(open_grid(8, 8, "1998", at=(3, 2)), add_blocks=True)


def test_the_command_does_not_warn_of_a_theme():
    rows = dumps(open_grid(7, 7, "19", at=(3, 3))).replace("# format: grid\n", "")
    done = run("complete", "-", "--add-blocks", stdin=rows)
    assert (done.returncode, done.stderr) == (0, "")
    assert verify(loads(done.stdout)).verdict == "unique"


def test_a_shape_whose_tips_must_go_leaves_whole_rows_black():
    widths = 1, 3, 5, 7, 9, 11, 9, 7, 5, 3, 1
    diamond = sketch(*[("." * width).center(11, "#") for width in widths])
    made = complete(diamond, add_blocks=True, seed=1)
    assert_is_a_completion(diamond, made)
    assert {row for row, _ in whites(made)} == set(range(2, 11))


def test_the_time_limit_holds_while_a_sketch_is_examined():
    with pytest.raises(InputError, match="only one cell"):
        complete(sketch(".#", "#."), add_blocks=True)
    with pytest.raises(LimitError, match="time limit"):
        complete(sketch(".#", "#."), add_blocks=True, timeout=0)
