"""The rules, read straight off the grid.

Nothing here uses the engine's runs or digit tables, so a slip there cannot hide from this check.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, groupby
from typing import Literal

from kakuro_sat.core.board import Cell, Direction, run_name
from kakuro_sat.core.line_check import lines_hold
from kakuro_sat.core.puzzle import Black, Puzzle, Square, sizes_text
from kakuro_sat.core.words import counted, listed

Answer = Sequence[Sequence[int | None]]


@dataclass(frozen=True)
class Fault:
    """One way in which an answer breaks the rules. `run` is empty if no run is concerned."""

    kind: Literal["layout", "digit", "given", "repeat", "sum"]
    run: str
    cells: tuple[Cell, ...]
    text: str


@dataclass(frozen=True)
class Check:
    """What `check` found. `empty` counts the white cells that are still to be filled."""

    faults: tuple[Fault, ...]
    empty: int

    @property
    def solved(self) -> bool:
        return not self.faults and not self.empty


def is_solution(puzzle: Puzzle, rows: Answer) -> bool:
    """Whether `rows` is a whole and right answer. Every solution passes here before it is shown."""
    grid, digits = puzzle.grid, puzzle.digits
    if len(rows) != len(grid) or set(map(len, rows)) != {len(grid[0])}:
        return False
    try:
        return lines_hold(grid, rows, digits, True) and lines_hold(grid, rows, digits, False)
    except (TypeError, OverflowError):  # something in it is no digit
        return False


def check(puzzle: Puzzle, answer: Answer) -> Check:
    """Check a full or partial answer: rows with None for a black cell and 0 for an empty one."""
    faults = list(_layout_faults(puzzle, answer))
    if faults:
        return Check(tuple(faults), 0)
    runs = list(_runs(puzzle))
    written: dict[Cell, int] = {}
    for direction, _, cells in runs:
        if direction != "across":
            continue  # each cell is in one across run
        for cell in cells:
            given = puzzle.grid[cell.row - 1][cell.col - 1]
            assert isinstance(given, int)
            written[cell] = digit = answer[cell.row - 1][cell.col - 1] or given
            name = run_name(cells[0], direction)
            if not 0 <= digit <= puzzle.digits:
                text = f"{name}: {cell} is {digit}, but digits go from 1 to {puzzle.digits}"
                faults.append(Fault("digit", name, (cell,), text))
            elif given and digit != given:
                text = f"{name}: {cell} is given as {given}, but the answer has {digit}"
                faults.append(Fault("given", name, (cell,), text))
    for direction, clue, cells in runs:
        faults += _run_faults(run_name(cells[0], direction), clue, cells, written, puzzle.digits)
    return Check(tuple(faults), list(written.values()).count(0))


def _runs(puzzle: Puzzle) -> Iterator[tuple[Direction, int, tuple[Cell, ...]]]:
    placed = [
        [(Cell(r, c), square) for c, square in enumerate(row, 1)]
        for r, row in enumerate(puzzle.grid, 1)
    ]
    for row in placed:
        yield from _runs_along(row, "across")
    for column in zip(*placed, strict=True):
        yield from _runs_along(column, "down")


def _runs_along(
    line: Sequence[tuple[Cell, Square]], direction: Direction
) -> Iterator[tuple[Direction, int, tuple[Cell, ...]]]:
    clue = 0
    for black, stretch in groupby(line, lambda pair: isinstance(pair[1], Black)):
        cells, squares = zip(*stretch, strict=True)
        if black:
            clue = getattr(squares[-1], direction)
        else:
            yield direction, clue, cells


def _layout_faults(puzzle: Puzzle, answer: Answer) -> Iterator[Fault]:
    if len(answer) != puzzle.rows or any(len(row) != puzzle.cols for row in answer):
        yield Fault(
            "layout", "", (), f"a different layout: {sizes_text('the answer', answer, puzzle)}"
        )
        return
    names = {
        cell: run_name(cells[0], direction)
        for direction, _, cells in _runs(puzzle)
        for cell in cells
        if direction == "across"
    }
    for r, row in enumerate(answer, 1):
        for c, value in enumerate(row, 1):
            cell = Cell(r, c)
            if cell in names and value is None:
                text = f"a different layout: {cell}, in {names[cell]}, is black in the answer"
                yield Fault("layout", names[cell], (cell,), text)
            elif cell not in names and value is not None:
                text = f"a different layout: {cell} is black in the puzzle, but not in the answer"
                yield Fault("layout", "", (cell,), text)


def _run_faults(
    name: str, clue: int, cells: tuple[Cell, ...], written: dict[Cell, int], digits: int
) -> Iterator[Fault]:
    placed = [written[cell] for cell in cells if written[cell]]
    for digit in sorted(set(placed)):
        if placed.count(digit) > 1:
            twins = tuple(cell for cell in cells if written[cell] == digit)
            yield Fault("repeat", name, twins, f"{name}: {digit} is repeated, in {listed(twins)}")
    if not clue:
        return
    total, empty = sum(placed), len(cells) - len(placed)
    unused = [digit for digit in range(1, digits + 1) if digit not in placed]
    if any(total + sum(rest) == clue for rest in combinations(unused, empty)):
        return
    if not empty:
        text = f"the digits add up to {total}, not {clue}"
    elif total > clue:
        text = f"the digits already add up to {total}, more than {clue}"
    else:
        text = (
            f"{clue} is out of reach: the digits so far add up to {total}, and "
            f"{counted(empty, 'more cell')} cannot add {clue - total}"
        )
    yield Fault("sum", name, cells, f"{name}: {text}")
