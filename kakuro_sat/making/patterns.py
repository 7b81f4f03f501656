"""Layouts that publishers would accept: symmetric, connected, and mostly white."""

from __future__ import annotations

import copy
import math
from functools import lru_cache
from random import Random
from typing import NamedTuple

from kakuro_sat.core.board import Layout
from kakuro_sat.diagnosis.lint import hinges
from kakuro_sat.system.clock import Clock

_FLIPS_A_CELL = 20
_MENDS = 30


class Style(NamedTuple):
    """`white` and `pairs` are the shares of white cells and of two-cell runs to aim at."""

    longest: int
    white: float
    pairs: float
    least_white: float = 0.0
    most_pairs: float = 1.0
    some_long: int = 0  # at least one run has this many cells


def style_for(rows: int, cols: int, digits: int, gentle: bool) -> Style:
    if min(rows, cols) <= 3 and max(rows, cols) <= min(digits, 4):
        return Style(digits, 1.0, 0.0)  # almost any block would leave a one-cell run or a hinge
    if digits < 6:
        return Style(digits, 0.48 + 0.04 * digits, 0.55)
    if digits < 9:
        return Style(digits, 0.70, 0.45)
    large = min(rows, cols) >= 10
    if gentle:
        return Style(7, 0.70, 0.45, 0.62 * large, 0.5 if large else 1.0, 5 * large)
    return Style(9, 0.735, 0.40, 0.70 * large, 0.5 if large else 1.0, 6 * large)


@lru_cache(maxsize=2**14)
def _tally(line: int, longest: int) -> tuple[float, int, int]:
    """For a row or column given as bits: its faults, its two-cell runs and all its runs."""
    lengths = [len(run) for run in f"{line:b}".split("0") if run]
    faults = 3 * lengths.count(1) + 3 * (not lengths)
    # The longest runs are welcome, but many of them make a unique fill hard to find.
    strain = sum(2 * max(0, n - longest) + 0.3 * max(0, n - min(longest - 1, 6)) for n in lengths)
    return faults + strain, lengths.count(2), len(lengths)


class _Pattern:
    """The playing area, kept symmetric, with each row and then each column as bits."""

    def __init__(self, rows: int, cols: int, style: Style) -> None:
        self.rows, self.cols, self.style = rows, cols, style
        self.lines = [(1 << cols) - 1] * rows + [(1 << rows) - 1] * cols
        self.white = rows * cols
        tallies = [_tally(line, style.longest) for line in self.lines]
        self.faults, self.pairs, self.runs = (sum(column) for column in zip(*tallies, strict=True))

    def copy(self) -> _Pattern:
        twin = copy.copy(self)
        twin.lines = self.lines.copy()
        return twin

    def is_white(self, r: int, c: int) -> bool:
        return 0 <= r < self.rows and 0 <= c < self.cols and bool(self.lines[r] >> c & 1)

    def flip(self, row: int, col: int) -> None:
        for r, c in {(row, col), (self.rows - 1 - row, self.cols - 1 - col)}:
            self.white += -1 if self.lines[r] >> c & 1 else 1
            for at, bit in (r, 1 << c), (self.rows + c, 1 << r):
                faults, pairs, runs = _tally(self.lines[at], self.style.longest)
                self.lines[at] ^= bit
                new = _tally(self.lines[at], self.style.longest)
                self.faults += new[0] - faults
                self.pairs += new[1] - pairs
                self.runs += new[2] - runs

    def energy(self) -> float:
        style = self.style
        off = abs(self.white - style.white * self.rows * self.cols)
        return self.faults + 0.5 * off + 0.7 * abs(self.pairs - style.pairs * self.runs)

    def layout(self) -> Layout:
        cells = ((r, c) for r in range(-1, self.rows) for c in range(-1, self.cols))
        return Layout(self.rows + 1, self.cols + 1, [self.is_white(r, c) for r, c in cells])

    def anneal(
        self, spots: list[tuple[int, int]], hottest: float, rng: Random, clock: Clock
    ) -> None:
        energy = self.energy()
        flips = _FLIPS_A_CELL * len(spots)
        for done in range(flips):
            if not done % 2048:
                clock.check("drawing a layout")
            spot = spots[int(rng.random() * len(spots))]
            self.flip(*spot)
            temperature = hottest * (1 - done / flips) + 0.1
            if (new := self.energy()) - energy < -temperature * math.log(1 - rng.random()):
                energy = new
            else:
                self.flip(*spot)


def _sore_cells(layout: Layout, longest: int) -> list[int]:
    cut_off = [
        cell
        for region in sorted(layout.regions, key=len)[:-1]
        for cell in region[:: 1 + len(region) // 4]
    ]
    misfits = [cell for run in layout.runs if not 2 <= len(run) <= longest for cell in run]
    return misfits + cut_off + hinges(layout)


def random_layout(rows: int, cols: int, style: Style, rng: Random, clock: Clock) -> Layout | None:
    """A layout with a clue edge round a playing area of this size, or None if this try fails."""
    pattern = _Pattern(rows, cols, style)
    half = [divmod(at, cols) for at in range((rows * cols + 1) // 2)]
    pattern.anneal(half, 2.0, rng, clock)
    layout = pattern.layout()
    sore = _sore_cells(layout, style.longest)
    for _ in range(_MENDS + rows * cols // 4):
        if not sore:
            break
        # Only the neighbourhood of one fault is heated again, so large grids get there too.
        row, col = divmod(rng.choice(sore), cols + 1)
        near = [(r, c) for r in range(row - 3, row + 2) for c in range(col - 3, col + 2)]
        trial = pattern.copy()
        trial.anneal([(r, c) for r, c in near if 0 <= r < rows and 0 <= c < cols], 3.0, rng, clock)
        if len(left := _sore_cells(mended := trial.layout(), style.longest)) <= len(sore):
            pattern, layout, sore = trial, mended, left
    fits = (
        not sore
        and all(pattern.lines)
        and pattern.white >= style.least_white * rows * cols
        and pattern.pairs <= style.most_pairs * pattern.runs
        and max(map(len, layout.runs)) >= style.some_long
    )
    return layout if fits else None
