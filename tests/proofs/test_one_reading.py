"""Whatever text the checker takes for a puzzle, every command reads as the same puzzle."""

import random
from dataclasses import replace

import pytest

from kakuro_sat import Black, Puzzle, checker, dumps, load
from kakuro_sat.batch.collection import entries
from kakuro_sat.core.puzzle import typed_answer, written_in
from tests.support import TINY, TWOFOLD, runs_of, with_clue

ODD_CHARACTERS = [
    *"\t\n\r\v\f\x00\x1a\x1c\x1d\x1e\x1f\x85\xa0\u2028\u2029\u3000\u200b\ufeff",
    *' xX.\\0129#,;|-"\uff11\u0661\xc5',
    *["\r\n", "\n\n", "  "],
]
ODD_LINES = [
    *["# digits: 4", "#digits=3", "digits 4", "# Digits: 5", "# digits: 9", "# digits: 1"],
    *["# format: grid", "# format: filled", "# format: table", "# fill: X1.", "# fill: 12"],
    *["# title: a", "# author: b", "# a remark", "```", "", "2 2", "3x2", "1 2", "X X X", TINY],
]
TITLES = [
    *["Monday", "digits: 4", "# digits: 4", "1, 2; 3 | 4", '"a"', "X 3\\ 4\\", "C3 F4", "```"],
    *["https://puzz.link/p?kakuro/2/2/", '{"grid": "X", "name": 1}', "pzprv3", "%PDF-1.4"],
    *["\xc5# digits: 4", "\u30ab\u30c3\u30af\u30ed", "a\u200bb\ufeff", "\u2026" * 40, "a" * 1000],
]


def any_puzzle(rng):
    """Narrow, bare and all-given grids are common here: those are what a reader guesses at."""
    rows, cols, digits = rng.randint(1, 5), rng.randint(1, 5), rng.choice([3, 5, 9, 9])
    blocks, givens, clues = (rng.choice([0, 0.3, share]) for share in (0.6, 1, 1))
    grid = [[Black() if rng.random() < blocks else 0 for _ in range(cols)] for _ in range(rows)]
    grid[-1][-1] = 0
    for direction, _, cells in list(runs_of(grid)):
        if rng.random() < clues:
            with_clue(grid, direction, cells[0], rng.choice([1, 3, 17, 45, 9999]))
        for r, c in cells:
            if rng.random() < givens:
                grid[r][c] = rng.randint(1, digits)
    puzzle = Puzzle(grid, digits)
    if rng.random() < 0.4:
        puzzle = replace(puzzle, title=rng.choice(TITLES), author=rng.choice(["", *TITLES]))
    if rng.random() < 0.2:
        fill = [[None if isinstance(s, Black) else rng.randint(0, 2) for s in row] for row in grid]
        puzzle = replace(puzzle, fill=fill)
    return puzzle


def mutated(text, rng):
    lines = text.split("\n")
    line, at = rng.randrange(len(lines)), rng.randrange(len(text) + 1)
    change = rng.choice(["insert", "replace", "delete", "add", "hide", "drop", "move", "respace"])
    if change == "insert":
        return text[:at] + rng.choice(ODD_CHARACTERS) + text[at:]
    if change == "replace":
        return text[:at] + rng.choice(ODD_CHARACTERS) + text[at + 1 :]
    if change == "delete":
        return text[:at] + text[at + 1 :]
    if change == "respace":
        return text.replace(rng.choice(" \n"), rng.choice(ODD_CHARACTERS))
    if change == "add":
        lines.insert(line, rng.choice(ODD_LINES))
    elif change == "hide":
        lines.insert(0, "# title: a" + rng.choice(ODD_CHARACTERS) + rng.choice(ODD_LINES))
    elif change == "drop":
        del lines[line]
    else:
        lines.insert(rng.randrange(len(lines)), lines.pop(line))
    return "\n".join(lines)


def rules_of(puzzle):
    """The digits, the white cells with their givens, and each run's sum and cells."""
    runs, white = [], {}
    for _, clue, cells in runs_of(puzzle.grid):
        named = {f"r{r + 1}c{c + 1}": puzzle.grid[r][c] for r, c in cells}
        runs.append((clue, list(named)))
        white |= named
    return puzzle.digits, white, sorted(runs)


def assert_read_alike(path, ruled):
    (entry,) = entries([path])
    for puzzle in load(path), entry.read()[1]:
        assert isinstance(puzzle, Puzzle), path.read_bytes()
        if answer := typed_answer(puzzle):
            # Releases before 2.0 certified such a grid with its digits as givens.
            puzzle = replace(puzzle, grid=written_in(puzzle, answer))
        expected = ruled.digits, ruled.white, sorted(ruled.runs.values())
        assert rules_of(puzzle) == expected, path.read_bytes()


def test_the_checker_takes_whatever_is_written(saved):
    rng = random.Random(0)
    for _ in range(300):
        text = dumps(any_puzzle(rng))
        path = saved(text.replace("\n", rng.choice(["\n", "\r\n"])))
        assert_read_alike(path, checker.read_puzzle(path))


def test_the_readers_agree_on_whatever_the_checker_takes(saved):
    rng = random.Random(1)
    taken = refused = 0
    for _ in range(3000):
        original = text = dumps(any_puzzle(rng))
        for _ in range(rng.choice([1, 1, 2, 3])):
            text = mutated(text, rng)
        if text == original:
            continue
        path = saved(text)
        try:
            ruled = checker.read_puzzle(path)
        except checker.Rejected:
            refused += 1
        else:
            taken += 1
            assert_read_alike(path, ruled)
    assert min(taken, refused) > 200


@pytest.mark.parametrize(
    "text",
    [
        "# title: Monday\f# digits: 4\n" + TINY,
        "# title: Monday\r# digits: 4\n" + TINY,
        "3 3\nX X X\nX 1 2\nX 2 1\n",
        "3 3\nX X X\nX 1 .\nX . .\n",
        "# format: filled\n3 3\nX X X\nX 1 2\nX 2 1\n",
        "# format: grid\n2 2\n1 2\n2 1\n",
        TINY + "# digits: 4\n",
        TINY + TWOFOLD,
        "2 2\nX 3\\4\nX .\n",
        "1 1\nX\n",
        "1 501\n" + ". " * 501,
    ],
    ids=range(11),
)
def test_a_text_that_could_be_read_otherwise_is_refused(saved, text):
    with pytest.raises(checker.Rejected):
        checker.read_puzzle(saved(text))
