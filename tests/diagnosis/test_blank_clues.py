"""What is said of each sum for a blank clue, against brute force."""

from collections import Counter

import pytest

from kakuro_sat import diagnose, loads
from tests.running import run
from tests.support import random_puzzle, runs_of, solutions


def cells_of(puzzle, blank):
    row, col = blank.cell.row - 1, blank.cell.col - 1
    first = (row, col + 1) if blank.kind == "across" else (row + 1, col)
    return next(c for way, _, c in runs_of(puzzle.grid) if (way, c[0]) == (blank.kind, first))


def settled_in(found):
    columns = zip(*([digit for row in rows for digit in row] for rows in found), strict=True)
    return len([digits for digits in columns if digits[0] and len(set(digits)) == 1])


def printed_sums(puzzle, rows):
    """Of every run that has a black cell to hold its clue."""
    runs = [(way, c) for way, _, c in runs_of(puzzle.grid) if c[0][way == "across"] > 0]
    return tuple(sum(rows[r][c] for r, c in cells) for _, cells in runs)


def test_forces_is_exact_and_each_completable_sum_leads_to_a_unique_puzzle():
    blanks = missed = possible = 0
    for seed in range(250):
        puzzle, found = random_puzzle(seed)
        if len(found) < 2:
            continue
        times = Counter(printed_sums(puzzle, rows) for rows in found)
        for blank in diagnose(puzzle).blanks:
            blanks += 1
            cells = cells_of(puzzle, blank)
            for total in blank.sums:
                left = [rows for rows in found if sum(rows[r][c] for r, c in cells) == total]
                assert blank.forces[total] == settled_in(left) - settled_in(found), seed
                if any(times[printed_sums(puzzle, rows)] == 1 for rows in left):
                    possible += 1
                    missed += total not in blank.completable
                else:
                    assert total not in blank.completable, seed
    assert blanks > 40
    assert missed < possible / 5


def test_a_sum_settles_digits_that_propagation_does_not_show():
    puzzle = loads("4 3\nX X 12\\\nX . .\nX 2 .\n\\9 . .")
    assert {rows[1][1:] for rows in solutions(puzzle) if sum(rows[1][1:]) == 16} == {(9, 7)}
    assert diagnose(puzzle).blanks[0].forces[16] == 2


@pytest.mark.parametrize("width", [3, 9], ids=["few blanks", "many blanks"])
def test_a_draft_that_no_choice_makes_unique_is_told_so(width):
    """The square on the left can be filled two ways, whatever stands beside it."""
    rows = ["X 3\\ 3\\ X" + " X" * width, *["\\3 . . X" + " ." * width] * 2]
    done = run("diagnose", "-", stdin="\n".join(rows))
    assert "no unique puzzle was found from any of" in " ".join(done.stdout.lower().split())
    assert all(not blank.completable for blank in diagnose(loads("\n".join(rows))).blanks)


def test_a_small_half_made_puzzle_is_pointed_to_complete():
    """`repair` alone would stop once it is unique, and leave clues blank."""
    done = run("diagnose", "-", stdin="X 4\\ X\n\\3 . .\nX . .\n")
    assert "To have the rest filled in: kakuro-sat complete" in done.stderr
    assert "kakuro-sat repair" in done.stderr
