"""A puzzle as the engine sees it: numbered cells and runs, derived once.

Inside the engine a cell is its index in reading order, black cells included, and a *fill* is a
list with a digit for each white cell and 0 for each black one.
"""

from __future__ import annotations

from array import array
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, compress, pairwise
from operator import itemgetter, sub
from typing import Literal, NamedTuple

Direction = Literal["across", "down"]
LARGE = 30_000  # squares, from which a board is worked on region by region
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
    if clue.row == 0 or clue.col == 0:
        return f"the {direction} run from {first}"
    return f"{clue} {direction}"


class Layout:
    """Which cells are white, and the runs that they form. Across runs come first.

    The kernel reads two flat arrays: run r is `members[starts[r] : starts[r + 1]]`. Every other
    view is built when it is first used.
    """

    def __init__(
        self, rows: int, cols: int, white: Iterable[int], origin: tuple[int, int] = (0, 0)
    ) -> None:
        """`origin` counts the rows and columns before these, if they are cut from a larger grid."""
        self.origin = origin
        self.rows = rows
        self.cols = cols
        self.size = size = rows * cols
        self.white = flags = bytes(white)
        by_row = [flags[start : start + cols] for start in range(0, size, cols)]
        by_column = [flags[start::cols] for start in range(cols)]
        across, down = (_lengths(lines) for lines in (by_row, by_column))
        self.across_runs = len(across)
        self.starts = array("i", [0, *accumulate(across + down)])
        self.cells = list(compress(range(size), flags))
        downward = compress(_in_column_order(rows, cols), b"".join(by_column))
        self.members = array("i", [*self.cells, *downward])

    @cached_property
    def runs(self) -> list[tuple[int, ...]]:
        members = tuple(self.members)
        return [members[start:end] for start, end in pairwise(self.starts)]

    @cached_property
    def across(self) -> list[int]:
        """The across run through each white cell. Black cells have -1."""
        return self._run_of(range(self.across_runs))

    @cached_property
    def down(self) -> list[int]:
        return self._run_of(range(self.across_runs, len(self.starts) - 1))

    def _run_of(self, runs: range) -> list[int]:
        found, starts, members = [-1] * self.size, self.starts, self.members
        for run in runs:
            for cell in members[starts[run] : starts[run + 1]]:
                found[cell] = run
        return found

    @cached_property
    def readers(self) -> list[Callable[[Sequence[int]], tuple[int, ...]]]:
        """Each takes a list over the grid, and gives the run's values as a tuple."""
        return [_reader(run) for run in self.runs]

    def place(self, cell: int) -> Cell:
        return Cell(cell // self.cols + 1 + self.origin[0], cell % self.cols + 1 + self.origin[1])

    def index(self, place: Cell) -> int:
        return (place.row - 1 - self.origin[0]) * self.cols + place.col - 1 - self.origin[1]

    def direction(self, run: int) -> Direction:
        return "across" if run < self.across_runs else "down"

    def crossing(self, run: int) -> list[int]:
        """For each cell of the grid, its run in the other direction than `run`."""
        return self.down if run < self.across_runs else self.across

    def clue_cell(self, run: int) -> int | None:
        """The black cell that holds a run's clue, or None for a run that starts at the edge."""
        first = self.members[self.starts[run]]
        if run < self.across_runs:
            return first - 1 if first % self.cols else None
        return first - self.cols if first >= self.cols else None

    def run_of(self, clue_cell: Cell, direction: str) -> int:
        """The run of the across clue, or of the down clue, in a black cell."""
        cell = self.index(clue_cell)
        return self.across[cell + 1] if direction == "across" else self.down[cell + self.cols]

    def name(self, run: int) -> str:
        return run_name(self.place(self.members[self.starts[run]]), self.direction(run))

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
    def lengths(self) -> list[int]:
        return list(map(sub, self.starts[1:], self.starts))

    @cached_property
    def region_runs(self) -> list[list[int]]:
        """The runs of each connected region, in order.

        A region grows from one run, by taking in each run that crosses one that it has.
        """
        starts, whites = self.starts, len(self.cells)
        # For each place in `members`, the run that crosses its run there.
        crossing = [self.down[cell] for cell in self.cells]
        crossing += [self.across[cell] for cell in self.members[whites:]]
        is_taken = [False] * (len(starts) - 1)
        regions = []
        for first in range(self.across_runs):
            if is_taken[first]:
                continue
            is_taken[first] = True
            runs = [first]
            for run in runs:  # which grows meanwhile
                for other in crossing[starts[run] : starts[run + 1]]:
                    if not is_taken[other]:
                        is_taken[other] = True
                        runs.append(other)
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


def _lengths(lines: list[bytes]) -> list[int]:
    """Measure the stretches of white cells. With black cells as spaces, they are words."""
    return list(map(len, b" ".join(lines).replace(b"\0", b" ").split()))


@lru_cache(maxsize=16)
def _in_column_order(rows: int, cols: int) -> Sequence[int]:
    return array("i", [cell for start in range(cols) for cell in range(start, rows * cols, cols)])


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
        return self._replace(sums=[sum(read(fill)) if total else 0 for total, read in pairs])

    def cropped(self, runs: Sequence[int]) -> Board:
        """Just the whole regions of these runs, which are in order. Cells keep their names."""
        old = self.layout
        cells = [cell for run in runs if run < old.across_runs for cell in old.runs[run]]
        columns = [cell % old.cols for cell in cells]
        top, left = max(0, cells[0] // old.cols - 1), max(0, min(columns) - 1)
        rows, cols = cells[-1] // old.cols + 1 - top, max(columns) + 1 - left
        white = bytearray(rows * cols)
        givens = {}
        for cell, column in zip(cells, columns, strict=True):
            at = (cell // old.cols - top) * cols + column - left
            white[at] = 1
            if cell in self.givens:
                givens[at] = self.givens[cell]
        layout = Layout(rows, cols, white, (old.origin[0] + top, old.origin[1] + left))
        return Board(layout, [self.sums[run] for run in runs], givens, self.digits)

    def pieces(self) -> Iterator[Board]:
        """A large board region by region, since work on each is then quicker. A small one whole."""
        if self.layout.size <= LARGE or len(self.layout.region_runs) == 1:
            yield self
        else:
            yield from map(self.cropped, self.layout.region_runs)


def without(rows: Solution | None, cells: Container[Cell]) -> Solution | None:
    """The rows with these cells emptied."""
    if rows is None:
        return None
    return tuple(
        tuple(0 if Cell(r, c) in cells else digit for c, digit in enumerate(row, 1))
        for r, row in enumerate(rows, 1)
    )
