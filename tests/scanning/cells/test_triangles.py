"""Sums that stand in triangles at both ends of their runs."""

import pytest

from kakuro_sat import loads, scan, verify
from tests.scanning.painting import ImageFilter, as_file, in_triangles, puzzle_for
from tests.support import example

EASY = example("easy")
LOOKS = [
    {},
    {"ground": "black", "ink": "white"},
    {"ground": "#9cf", "ruled": False},
    {"ground": "white"},
]


@pytest.mark.parametrize(("seed", "look"), list(enumerate(LOOKS * 2)))
@pytest.mark.thorough(quick=3)
def test_each_look(seed, look):
    puzzle = puzzle_for(seed)
    (found,) = scan(as_file(in_triangles(puzzle, seed, **look)))
    assert (found.puzzle, found.puzzle.warnings) == (puzzle, ())


@pytest.mark.parametrize(
    ("at", "end", "is_lost"), [(0, 1, False), (-1, 0, False), (-3, 1, True), (4, 0, True)]
)
def test_a_sum_that_its_repeat_does_not_bear_out_is_never_unique(at, end, is_lost):
    run = EASY.runs[at]
    changed = {(run.cells[0], run.direction, end): "" if is_lost else run.total + 1}
    puzzle = loads(as_file(in_triangles(EASY, changed=changed)))
    assert verify(puzzle).verdict != "unique"
    row, col = run.cells[0]
    clue = (row, col - 1) if run.direction == "across" else (row - 1, col)
    assert [doubt.cell for doubt in puzzle.doubts if "both ends" in doubt.text] == [clue]


def test_a_smudged_sum_is_read_from_its_repeat():
    run = next(run for run in EASY.runs if run.direction == "across" and run.total > 9)
    row, col = run.cells[0]
    picture = in_triangles(EASY)
    box = col * 64 - 21, row * 64 + 24, col * 64 - 2, row * 64 + 40
    picture.paste(picture.crop(box).filter(ImageFilter.GaussianBlur(2.2)), box)
    (found,) = scan(as_file(picture))
    assert found.puzzle == EASY
    assert not [doubt for doubt in found.doubts if "unclear" in doubt.text]
