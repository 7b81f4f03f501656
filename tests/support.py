"""Oracles and generators that share no code with the engine, and ways to run the command."""

import json
import os
import random
import shutil
from itertools import combinations, islice, product
from pathlib import Path

import pytest
from pysat.formula import IDPool
from pysat.solvers import Solver

from kakuro_sat import Black, LimitError, Puzzle, load
from tests.running import COMMAND as COMMAND
from tests.running import ROOT as ROOT
from tests.running import run as run

CORPUS = Path(os.environ.get("KAKURO_CORPUS", ROOT.parent / "shared" / "corpus"))
CASES = ROOT / "tests" / "cases"
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="the corpus is not here")

posix_only = pytest.mark.skipif(os.name != "posix", reason="this needs POSIX")

TINY = "3 3\nX 9\\ 11\\\n\\17 . .\n\\3 . .\n"
TWOFOLD = "3 3\nX 3\\ 3\\\n\\3 . .\n\\3 . .\n"
UNBALANCED = "3 3\nX 3\\ 4\\\n\\4 . .\n\\4 . .\n"


def needs(*programs):
    """Skip aloud without them."""
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")


def stopping_at(words):
    """A `progress` callback that acts as the time limit does, once the work reaches these words."""

    def progress(text):
        if words in text:
            raise LimitError("the time limit was reached")

    return progress


def corpus(name):
    return [json.loads(line) for line in (CORPUS / f"{name}.jsonl").read_text("utf-8").splitlines()]


def example(name):
    return load(ROOT / "examples" / f"{name}.txt")


def runs_of(grid):
    """Each run as (direction, clue, [(row, col), ...]), 0-based."""

    def white(r, c):
        return 0 <= r < len(grid) and 0 <= c < len(grid[0]) and isinstance(grid[r][c], int)

    for direction, dr, dc in ("across", 0, 1), ("down", 1, 0):
        for r in range(len(grid)):
            for c in range(len(grid[0])):
                if white(r, c) and not white(r - dr, c - dc):
                    cells = [(r, c)]
                    while white(cells[-1][0] + dr, cells[-1][1] + dc):
                        cells.append((cells[-1][0] + dr, cells[-1][1] + dc))
                    edge = r - dr < 0 or c - dc < 0
                    yield direction, 0 if edge else getattr(grid[r - dr][c - dc], direction), cells


def solutions(puzzle):
    """Every solution, by plain backtracking in reading order."""
    through = {}
    for _, clue, cells in runs_of(puzzle.grid):
        for cell in cells:
            through.setdefault(cell, []).append((clue, cells))
    order = sorted(through)
    values = {}

    def fits(clue, cells):
        placed = [values[cell] for cell in cells if cell in values]
        if len(set(placed)) < len(placed):
            return False
        left = len(cells) - len(placed)
        return not clue or left <= clue - sum(placed) <= left * puzzle.digits

    def extend(at):
        if at == len(order):
            yield tuple(
                tuple(values.get((r, c)) for c in range(puzzle.cols)) for r in range(puzzle.rows)
            )
            return
        r, c = cell = order[at]
        for digit in [puzzle.grid[r][c]] if puzzle.grid[r][c] else range(1, puzzle.digits + 1):
            values[cell] = digit
            if all(fits(*line) for line in through[cell]):
                yield from extend(at + 1)
            del values[cell]

    return extend(0)


def brute_verdict(puzzle):
    return ("none", "unique", "multiple")[len(list(islice(solutions(puzzle), 2)))]


def obeys_rules(puzzle, rows):
    for _, clue, cells in runs_of(puzzle.grid):
        digits = [rows[r][c] for r, c in cells]
        if len(set(digits)) < len(digits) or clue not in (0, sum(digits)):
            return False
        if any(puzzle.grid[r][c] not in (0, rows[r][c]) for r, c in cells):
            return False
        if not all(1 <= digit <= puzzle.digits for digit in digits):
            return False
    return True


def with_clue(grid, direction, first, total):
    r, c = (first[0], first[1] - 1) if direction == "across" else (first[0] - 1, first[1])
    if r >= 0 and c >= 0:
        grid[r][c] = grid[r][c]._replace(**{direction: total})


def random_puzzle(seed, most=300, wrong=0.25):
    """A small puzzle with blank clues, givens, edge cells and wrong sums, and its solutions."""
    rng = random.Random(seed)
    while True:
        digits = rng.choice([3, 4, 9, 9])
        rows, cols, edge = rng.randint(3, 5), rng.randint(3, 5), rng.random() < 0.8
        grid = [
            [Black() if (edge and not r * c) or rng.random() < 0.2 else 0 for c in range(cols)]
            for r in range(rows)
        ]
        runs = list(runs_of(grid))
        fill = {}
        for cell in sorted({cell for _, _, cells in runs for cell in cells}):
            taken = {fill.get(o) for _, _, cells in runs if cell in cells for o in cells}
            fill[cell] = rng.choice([d for d in range(1, digits + 1) if d not in taken] or [1])
        if not 0 < len(fill) <= (10 if digits == 9 else 14):
            continue
        slip = rng.choice(runs) if rng.random() < wrong else None
        blank, given = rng.choice([0, 0, 0.2]), rng.choice([0, 0, 0.25])
        for one in runs:
            direction, _, cells = one
            total = sum(fill[cell] for cell in cells) + (rng.choice([-1, 1, 2]) * (one is slip))
            with_clue(grid, direction, cells[0], 0 if rng.random() < blank else total)
        for (r, c), digit in fill.items():
            if rng.random() < given:
                grid[r][c] = digit
        puzzle = Puzzle(grid, digits)
        found = list(islice(solutions(puzzle), most + 1))
        if len(found) <= most:
            return puzzle, found


def loose_draft(side, seed=0):
    """A `filled` grid of random digits. Large ones are the hardest case for a solver."""
    rng = random.Random(seed)
    rows = [["X"] * side for _ in range(side)]
    for r in range(1, side):
        for c in range(1, side):
            if (r + 3 * c) % 7:
                taken = rows[r][max(0, c - 6) : c] + [row[c] for row in rows[max(0, r - 6) : r]]
                free = [d for d in "123456789" if d not in taken]
                rows[r][c] = rng.choice(free) if free else "X"
    return "".join(" ".join(row) + "\n" for row in rows)


def edited(puzzle, changes):
    """The puzzle with (cell, kind, value) triples applied. Cells are 1-based, and 0 is blank."""
    grid = [list(row) for row in puzzle.grid]
    for (r, c), kind, value in changes:
        square = grid[r - 1][c - 1]
        grid[r - 1][c - 1] = value if kind == "given" else square._replace(**{kind: value})
    return Puzzle(grid, puzzle.digits)


def clues_of(puzzle):
    """Every clue and given as (cell, kind, value)."""
    for r, row in enumerate(puzzle.grid, 1):
        for c, square in enumerate(row, 1):
            sides = square._asdict() if isinstance(square, Black) else {"given": square}
            yield from (((r, c), kind, value) for kind, value in sides.items() if value)


def independent_count(puzzle, most=1):
    """Solutions up to `most`, by MiniSat on an encoding that is written only here."""
    ids = IDPool()
    digits = range(1, puzzle.digits + 1)
    cells = set()
    with Solver(name="minisat22") as solver:
        for number, (_, clue, line) in enumerate(runs_of(puzzle.grid)):
            cells.update(line)
            for one, other in combinations(line, 2):
                solver.append_formula([-ids.id((one, d)), -ids.id((other, d))] for d in digits)
            if clue:
                fits = [s for s in combinations(digits, len(line)) if sum(s) == clue]
                solver.add_clause([ids.id((number, s)) for s in fits])
                for s, cell in product(fits, line):
                    solver.add_clause([-ids.id((number, s)), *[ids.id((cell, d)) for d in s]])
                for s in fits:
                    solver.append_formula(
                        [-ids.id((number, s)), *[ids.id((c, d)) for c in line]] for d in s
                    )
        for r, c in cells:
            options = [puzzle.grid[r][c]] if puzzle.grid[r][c] else digits
            solver.add_clause([ids.id(((r, c), d)) for d in options])
            pairs = combinations(digits, 2)
            solver.append_formula([-ids.id(((r, c), a)), -ids.id(((r, c), b))] for a, b in pairs)
        shown = {ids.id((cell, d)) for cell in cells for d in digits}
        found = 0
        while found < most and solver.solve():
            found += 1
            solver.add_clause([-literal for literal in solver.get_model() if literal in shown])
    return found
