"""Hints from positions that were reached without them, and the words in which steps are told."""

import json
import random
import re
import subprocess

import pytest

from kakuro_sat import Cell, explain, hint, render, verify
from tests.support import ROOT, example, needs, run

CLAIM = re.compile(
    r"((?:r\d+c\d+(?:, | and )?)+) (?:is|are) (?:marked |known to be )?"
    r"(not )?(\d(?:, \d)*(?: (?:or|to) \d)?)(?=[.;]|, but)"
)


def some_position(puzzle, seed):
    """Right digits in some cells, and in others marks that include the right one."""
    chance = random.Random(seed)
    share = chance.choice([0, 0.1, 0.3])
    digits, marks = {}, {}
    for r, row in enumerate(verify(puzzle).solution, 1):
        for c, digit in enumerate(row, 1):
            if not digit or puzzle.grid[r - 1][c - 1]:
                continue
            if chance.random() < share:
                digits[Cell(r, c)] = digit
            elif chance.random() < 0.2:
                marks[Cell(r, c)] = {digit, *chance.choices(range(1, puzzle.digits + 1), k=6)}
    return digits, marks


def check_claims(text, allowed):
    """Whatever a reason says of an empty cell follows from the board. Gives how much it says."""
    if "\n" in text:  # what the links of a contradiction say is only assumed
        text = text.splitlines()[-1]
    claims = CLAIM.findall(text.rpartition("So ")[0])
    for names, negated, words in claims:
        digits = {int(digit) for digit in re.findall(r"\d", words)}
        if " to " in words:
            digits = set(range(min(digits), max(digits) + 1))
        for name in re.findall(r"r\d+c\d+", names):
            if name not in allowed:
                assert text.startswith(("Leave aside", "The assumption")), text
            elif negated:
                assert digits.isdisjoint(allowed[name]), text
            else:
                assert digits.issuperset(allowed[name]), text
    return len(claims)


def embedded_in(puzzle):
    page = render(puzzle, "html").decode()
    return json.loads(re.search(r'id="puzzle"[^>]*>(.*?)</script>', page, re.S)[1])


def played_alone(puzzles, seeds):
    games = []
    for puzzle in puzzles:
        embedded = embedded_in(puzzle)
        for seed in seeds:
            digits, marks = some_position(puzzle, seed)
            game = {
                "embedded": embedded,
                "digits": {str(cell): digit for cell, digit in digits.items()},
                "marks": {str(cell): list(marked) for cell, marked in marks.items()},
            }
            games.append(game)
    script = ROOT / "tests" / "web" / "player" / "alone_hints.mjs"
    done = subprocess.run(["node", script], input=json.dumps(games), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [step for game in json.loads(done.stdout) for step in game]


def test_the_page_alone_leads_to_the_end_and_cites_only_what_the_board_shows():
    needs("node")
    steps = played_alone([example("hard"), example("expert")], range(3))
    assert sum(check_claims(step["text"], step["allowed"]) for step in steps) > 50
    assert "answer" not in {step["technique"] for step in steps}


@pytest.mark.parametrize(("name", "seed"), [("hard", 0), ("expert", 1)])
def test_the_engine_leads_to_the_end_and_cites_only_what_the_board_shows(name, seed):
    puzzle = example(name)
    digits, marks = some_position(puzzle, seed)
    answer = [[digit and 0 for digit in row] for row in verify(puzzle).solution]
    while True:
        for (r, c), digit in digits.items():
            answer[r - 1][c - 1] = digit
        found = hint(puzzle, answer, marks=marks)
        if found.solved:
            break
        assert not found.step.technique.startswith("wrong")
        for cell in re.findall(r"(r\d+c\d+) is marked", found.step.text):
            assert cell in map(str, marks)
        check_claims(found.step.text, {str(cell): left for cell, left in found.candidates.items()})
        digits = found.step.placed
        for cell, gone in found.step.removed.items():
            marks[cell] = set(found.candidates[cell]) - set(gone)


def test_steps_quote_clues_as_printed_and_use_no_brackets():
    puzzle = example("expert")
    steps = explain(puzzle).steps
    text = "\n".join(step.text for step in steps)
    quoted = re.findall(r"r(\d+)c(\d+) (across|down) is (\d+)", text)
    for r, c, side, total in quoted:
        assert getattr(puzzle.grid[int(r) - 1][int(c) - 1], side) == int(total)
    assert len(quoted) == len(re.findall(r"r\d+c\d+ (?:across|down)", text))
    assert "[" not in text
    for step in steps:
        if step.technique == "pairing":
            assert re.search(r"would|too large|must be|so \{", step.text)


def test_the_grid_of_a_hint_leaves_unmarked_cells_bare():
    told = run("hint", ROOT / "examples" / "hard.txt").stdout
    grid = [line for line in told.splitlines() if re.match(r"r\d+ ", line)]
    assert grid
    assert "[" not in "".join(grid)
