"""A puzzle as the engine sees it: numbered cells and runs, derived once.

Inside the engine a cell is its index in reading order, black cells included, and a *fill* is a
list with a digit for each white cell and 0 for each black one.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from operator import itemgetter
from typing import Literal, NamedTuple

Direction = Literal["across", "down"]
Fill = list[int]
Solution = tuple[tuple[int | None, ...], ...]


class Cell(NamedTuple):
    """A place in the grid: 1-based, counting the clue edge. Prints as r2c3."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"r{self.row}c{self.col}"


def run_name(first: Cell, direction: Direction) -> str:
    """Name a run by the black cell before its first cell, where the grid has one."""
    row, col = first
    clue = Cell(row, col - 1) if direction == "across" else Cell(row - 1, col)
    return f"{clue} {direction}" if all(clue) else f"the {direction} run from {first}"


class Layout:
    """Which cells are white, and the runs that they form. Across runs come first."""

    def __init__(self, rows: int, cols: int, white: Sequence[bool]) -> None:
        self.rows = rows
        self.cols = cols
        self.size = size = rows * cols
        self.white = white
        self.cells = [cell for cell in range(size) if white[cell]]
        self.runs: list[tuple[int, ...]] = []
        # The two runs through each white cell. Black cells have -1, which indexes a spare slot.
        self.across = self._trace(range(start, start + cols) for start in range(0, size, cols))
        self.across_runs = len(self.runs)
        self.down = self._trace(range(start, size, cols) for start in range(cols))
        # Each takes a list over the grid, and gives the run's values as a tuple.
        self.readers = [_reader(run) for run in self.runs]

    def _trace(self, lines: Iterable[range]) -> list[int]:
        run_of = [-1] * self.size
        for line in lines:
            run: list[int] = []
            for cell in line:
                if self.white[cell]:
                    run_of[cell] = len(self.runs)
                    run.append(cell)
                elif run:
                    self.runs.append(tuple(run))
                    run = []
            if run:
                self.runs.append(tuple(run))
        return run_of

    def place(self, cell: int) -> Cell:
        return Cell(cell // self.cols + 1, cell % self.cols + 1)

    def index(self, place: Cell) -> int:
        return (place.row - 1) * self.cols + place.col - 1

    def direction(self, run: int) -> Direction:
        return "across" if run < self.across_runs else "down"

    def crossing(self, run: int) -> list[int]:
        """For each cell of the grid, its run in the other direction than `run`."""
        return self.down if run < self.across_runs else self.across

    def clue_cell(self, run: int) -> int | None:
        """The black cell that holds a run's clue, or None for a run that starts at the edge."""
        first = self.runs[run][0]
        if run < self.across_runs:
            return first - 1 if first % self.cols else None
        return first - self.cols if first >= self.cols else None

    def name(self, run: int) -> str:
        return run_name(self.place(self.runs[run][0]), self.direction(run))

    def peers(self, cell: int) -> tuple[int, ...]:
        """The cells of its across run and then of its down run, itself among them."""
        return self.runs[self.across[cell]] + self.runs[self.down[cell]]

    def runs_through(self, cells: Iterable[int]) -> list[int]:
        return sorted({side[cell] for cell in cells for side in (self.across, self.down)})

    def groups(self, cells: Iterable[int]) -> Iterator[list[int]]:
        """Split `cells` into the groups that runs hold together, each in reading order."""
        cells = list(cells)
        left = set(cells)
        seen = set()
        for start in cells:
            if start not in left:
                continue
            left.remove(start)
            group = [start]
            for cell in group:
                for run in (self.across[cell], self.down[cell]):
                    if run not in seen:
                        seen.add(run)
                        joined = left.intersection(self.runs[run])
                        left -= joined
                        group += joined
            yield sorted(group)

    @cached_property
    def region_runs(self) -> list[list[int]]:
        """The runs of each connected region, in order."""
        left = set(range(len(self.runs)))
        regions = []
        for start in range(self.across_runs):
            if start in left:
                left.remove(start)
                runs = [start]
                for run in runs:
                    if joined := left.intersection(self.readers[run](self.crossing(run))):
                        left -= joined
                        runs += joined
                regions.append(sorted(runs))
        return regions

    @cached_property
    def regions(self) -> list[list[int]]:
        """The white cells of each connected region, in reading order."""
        return [
            [cell for run in runs if run < self.across_runs for cell in self.runs[run]]
            for runs in self.region_runs
        ]

    def as_rows(self, fill: Fill) -> Solution:
        values = tuple([digit or None for digit in fill])
        return tuple([values[at : at + self.cols] for at in range(0, self.size, self.cols)])


def _reader(run: tuple[int, ...]) -> Callable[[Sequence[int]], tuple[int, ...]]:
    if len(run) > 1:
        return itemgetter(*run)
    cell = run[0]
    return lambda values: (values[cell],)


def as_fill(rows: Iterable[Iterable[int | None]]) -> Fill:
    return [digit or 0 for row in rows for digit in row]


def filled_with(fill: Fill, digits: Mapping[int, int]) -> Fill:
    fill = fill.copy()
    for cell, digit in digits.items():
        fill[cell] = digit
    return fill


class Board(NamedTuple):
    """A layout with a sum for each run (0 is a blank clue) and the givens by cell."""

    layout: Layout
    sums: Sequence[int]
    givens: Mapping[int, int]
    digits: int

    def with_sums_of(self, fill: Fill) -> Board:
        """The same board with each clue read off `fill`. Blank clues stay blank."""
        pairs = zip(self.sums, self.layout.readers, strict=True)
        return self._replace(sums=[total and sum(read(fill)) for total, read in pairs])
