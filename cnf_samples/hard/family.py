r"""Write a family of hard formulas whose answers are known without a solver. See README.md.

Each size has a pair of puzzles. The first takes its clues from a random fill, so it has a solution.
The second is the same with one across clue off by one, so it has none: the across clues and the
down clues both add up every white cell, and yet their totals differ. For the fill 1 3 over 5 2:

    X   6\  5\        X   6\  5\
    \4  .   .         \5  .   .
    \7  .   .         \7  .   .

On the left both totals are 11. On the right they are 12 and 11. A person sees that by adding, but
no clause speaks of more than one run, so a solver has to work through the ways to fill the grid.

Nothing here calls a solver. answers.py checks each answer before its formula is written.
"""

from __future__ import annotations

import argparse
import csv
import hashlib
import io
import itertools
import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import answers

from kakuro_sat import Black, KakuroError, Puzzle, export
from kakuro_sat.encoding import ENCODINGS as EVERY_ENCODING
from kakuro_sat.system.files import make_folder, write_whole

Cell = tuple[int, int]  # a row and a column, where 0 is the clue edge
Run = tuple[Cell, ...]
Fill = dict[Cell, int]

ENCODINGS = tuple(EVERY_ENCODING)
# Ten pairs make the 20 instances that the SAT Competition asks for.
DEFAULT_SIZES = (52, 54, 56, 60, 64, 68, 70, 74, 76, 80)
DEFAULT_SEED = 1
# The smallest grid is two by two. The upper limit is far past what a solver can refute.
MIN_SIZE, MAX_SIZE = 4, 10_000

DIGITS = range(1, 10)
MEAN_DIGIT = 5
ACROSS, DOWN = (0, 1), (1, 0)
# Every seventh cell of a row or a column is black, so a run has at most six cells. Longer runs
# have fewer digit sets to choose from, and a run of nine has only one.
PERIOD = 7
# Where the blocks lie in that period. With this value the first is in the top left corner.
OFFSET = 3
# How often each digit of the fill is drawn again, to lose the pattern that it starts from.
REDRAWS = 20


class Entry(NamedTuple):
    """One line of the manifest. `fill` is the planted digits in reading order, if they solve it."""

    file: str
    encoding: str
    seed: int
    cells: int
    variables: int
    clauses: int
    expected: str
    across_total: int
    down_total: int
    fill: str
    sha256: str


def lattice() -> Iterator[Cell]:
    """The white cells of an endless grid, as a square that grows by a column and then a row."""
    for side in itertools.count(1):
        new_column = [(row, side) for row in range(1, side)]
        new_row = [(side, col) for col in range(1, side + 1)]
        for row, col in new_column + new_row:
            # Each block is a knight's move from the next, so the blocks form no wall.
            if (row + 2 * col) % PERIOD != OFFSET:
                yield row, col


def white_cells(size: int) -> set[Cell]:
    """The smallest grid that starts the lattice and has at least `size` white cells."""
    upcoming = lattice()
    taken = set(itertools.islice(upcoming, size))
    while len(cells := without_lone_cells(taken)) < size:
        taken.add(next(upcoming))
    return cells


def without_lone_cells(cells: set[Cell]) -> set[Cell]:
    """A run of one cell is no Kakuro. Blacking it out may leave another cell alone in turn."""
    while True:
        runs = runs_of(cells, ACROSS) + runs_of(cells, DOWN)
        alone = {run[0] for run in runs if len(run) == 1}
        if not alone:
            return cells
        cells = cells - alone


def runs_of(cells: set[Cell], step: Cell) -> list[Run]:
    row_step, col_step = step
    runs = []
    for row, col in sorted(cells):
        if (row - row_step, col - col_step) in cells:
            continue
        run = []
        while (row, col) in cells:
            run.append((row, col))
            row, col = row + row_step, col + col_step
        runs.append(tuple(run))
    return runs


def random_fill(cells: set[Cell], chance: random.Random) -> Fill:
    """Start from diagonal stripes, which repeat no digit in a run, and redraw cell after cell.

    A cell may always keep the digit that it has, so this never reaches a dead end.
    """
    neighbours: dict[Cell, set[Cell]] = {cell: set() for cell in cells}
    for run in runs_of(cells, ACROSS) + runs_of(cells, DOWN):
        for cell in run:
            neighbours[cell] |= set(run) - {cell}
    fill = {(row, col): DIGITS[(row + col) % len(DIGITS)] for row, col in sorted(cells)}
    for _ in range(REDRAWS):
        for cell in fill:
            taken = {fill[other] for other in neighbours[cell]}
            free = [digit for digit in DIGITS if digit not in taken]
            # Python promises the same numbers in every version for random(), but not for choice().
            fill[cell] = free[int(chance.random() * len(free))]
    return fill


def with_one_wrong(clues: dict[Run, int]) -> dict[Run, int]:
    """The clues with the longest run's moved by one, towards the middle of its range.

    The wrong clue thus has digit sets of its own, and nothing in that run gives the fault away.
    """
    run = max(clues, key=len)
    if clues[run] < MEAN_DIGIT * len(run):
        return clues | {run: clues[run] + 1}
    return clues | {run: clues[run] - 1}


def puzzle_of(cells: set[Cell], across: dict[Run, int], down: dict[Run, int]) -> Puzzle:
    across_from = {run[0]: clue for run, clue in across.items()}
    down_from = {run[0]: clue for run, clue in down.items()}

    def square(row: int, col: int) -> Black | int:
        if (row, col) in cells:
            return 0
        return Black(down_from.get((row + 1, col), 0), across_from.get((row, col + 1), 0))

    rows = range(max(row for row, _ in cells) + 1)
    cols = range(max(col for _, col in cells) + 1)
    return Puzzle(tuple(tuple(square(row, col) for col in cols) for row in rows))


def instance(
    size: int, expected: str, encoding: str, seed: int, totals: bool = False
) -> tuple[Entry, str]:
    """A manifest entry and its DIMACS text. The puzzle is the same under every encoding."""
    cells = white_cells(size)
    fill = random_fill(cells, random.Random(f"{seed} {len(cells)}"))
    across = {run: sum(fill[cell] for cell in run) for run in runs_of(cells, ACROSS)}
    down = {run: sum(fill[cell] for cell in run) for run in runs_of(cells, DOWN)}
    if expected == "SAT":
        digits = "".join(str(fill[cell]) for cell in sorted(cells))
    else:
        digits = ""
        across = with_one_wrong(across)

    name = f"kakuro-{len(cells):03}-seed{seed}-{expected.lower()}.{encoding}.cnf"
    text = export(puzzle_of(cells, across, down), encoding=encoding, totals=totals)
    if answers.proven(text, digits) != expected:
        raise RuntimeError(f"{name} was built to be {expected}, but the check does not agree")
    variables, clauses = re.findall(r"^p cnf (\d+) (\d+)$", text, re.MULTILINE)[0]
    entry = Entry(
        file=name,
        encoding=encoding,
        seed=seed,
        cells=len(cells),
        variables=int(variables),
        clauses=int(clauses),
        expected=expected,
        across_total=sum(across.values()),
        down_total=sum(down.values()),
        fill=digits,
        sha256=hashlib.sha256(text.encode()).hexdigest(),
    )
    return entry, text


def write_family(folder: Path, sizes: Sequence[int], encoding: str, seed: int) -> None:
    make_folder(folder)
    manifest = io.StringIO()
    writer = csv.writer(manifest, lineterminator="\n")
    writer.writerow(Entry._fields)
    # Two sizes can round up to the same grid, which is then written once.
    for size in sorted({len(white_cells(size)) for size in sizes}):
        for expected in "SAT", "UNSAT":
            entry, text = instance(size, expected, encoding, seed)
            write_whole(folder / entry.file, text)
            writer.writerow(entry)
    write_whole(folder / "manifest.csv", manifest.getvalue())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description="Write a satisfiable and an unsatisfiable formula of each size, and a manifest."
    )
    parser.add_argument("folder", type=Path, help="a new or empty folder")
    parser.add_argument(
        "--sizes",
        type=int,
        nargs="+",
        default=DEFAULT_SIZES,
        metavar="N",
        help="white cells, rounded up to the next grid (default: the competition's ten sizes)",
    )
    parser.add_argument(
        "--encoding", choices=ENCODINGS, default=ENCODINGS[0], help="default: %(default)s"
    )
    parser.add_argument("--seed", type=int, default=DEFAULT_SEED, help="default: %(default)s")
    options = parser.parse_args(arguments)
    for size in options.sizes:
        if not MIN_SIZE <= size <= MAX_SIZE:
            parser.error(f"a size must be from {MIN_SIZE} to {MAX_SIZE}, not {size}")
    if options.folder.is_dir() and any(options.folder.iterdir()):
        parser.error(f"{options.folder} is not empty, so name a new folder")
    try:
        write_family(options.folder, options.sizes, options.encoding, options.seed)
    except KakuroError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
