"""Anneal a pattern of blocks towards a style: its density, its run lengths, and tidiness."""

from __future__ import annotations

from collections.abc import Sequence
from math import exp
from random import Random

from kakuro_sat.kernel import Ints, ints, zeros
from kakuro_sat.system.clock import Clock

_UNTIDY, _LINK = 12, 4  # in tenths, as all flaws are


class Pattern:
    """The playing area inside a frame of blocks, which starts with blocks only.

    `twin` leads from each cell round the cells that symmetry ties to it. `shares` are those to aim
    at: of white cells, of two-cell runs, and of runs of six or more.
    """

    def __init__(
        self,
        rows: int,
        cols: int,
        twin: Sequence[int],
        longest: int,
        shares: tuple[float, float, float],
        rng: Random,
    ) -> None:
        self._height, self._width, self._longest = rows + 2, cols + 2, longest
        self.white, self._twin = zeros(len(twin)), ints(twin)
        self._counts = zeros(3)  # the runs of two cells, of six or more, and of three
        self._wanted, self._pairs, self._long = shares[0] * rows * cols, shares[1], shares[2]
        self._least_long = 2.0 if shares[2] and min(rows, cols) >= 10 else 0.0
        self._group, self._waiting = zeros(len(twin)), zeros(len(twin))
        up = -self._width
        self._round = ints([up, up + 1, 1, 1 - up, -up, -up - 1, -1, up - 1])  # clockwise
        self._whites = self._runs = self._flaws = 0
        self._random = rng.random

    def _stretch(self, cell: int, step: int) -> int:
        """How many white cells follow this one."""
        length = 0
        while self.white[cell + step * (length + 1)]:
            length += 1
        return length

    def _count(self, length: int, change: int) -> None:
        if length:
            self._runs += change
            if length == 1:
                self._flaws += 35 * change
            elif length < 4:
                self._counts[2 * length - 4] += change
            elif length > 5:
                self._counts[1] += change
                self._flaws += 5 * (length - 6) * change
            if length > self._longest:
                self._flaws += (15 + 15 * (length - self._longest)) * change

    def _edge_flaws(self, cell: int, step: int, before: int, after: int) -> int:
        """What a block here adds to the lines of more than three blocks along this edge."""
        back = on = 0
        while back < before and not self.white[cell - step * (back + 1)]:
            back += 1
        while on < after and not self.white[cell + step * (on + 1)]:
            on += 1
        return max(0, back + on - 2) - max(0, back - 3) - max(0, on - 3)

    def _flip_one(self, cell: int) -> None:
        width = self._width
        change = -1 if self.white[cell] else 1
        for side in range(2):
            step = width if side else 1
            back, on = self._stretch(cell, -step), self._stretch(cell, step)
            self._count(back + on + 1, change)
            self._count(back, -change)
            self._count(on, -change)
        row, col = cell // width, cell % width
        below, right = self._height - 2 - row, width - 2 - col
        untidy = links = 0
        if row == 1 or not below:
            untidy += self._edge_flaws(cell, 1, col - 1, right)
        if col == 1 or not right:
            untidy += self._edge_flaws(cell, width, row - 1, below)
        for corner in range(4):
            across, down = 1 if corner & 1 else -1, width if corner & 2 else -width
            if (right if corner & 1 else col - 1) and (below if corner & 2 else row - 1):
                beside = self.white[cell + across] + self.white[cell + down]
                opposite = self.white[cell + across + down]
                untidy += beside + opposite == 0  # a clump of 2x2
                # Blocks that touch only at a corner string out into walls, which cut the grid.
                links += (beside == 2 and not opposite) - (beside == 0 and opposite == 1)
        self._flaws -= change * (untidy * (_UNTIDY if self._longest > 4 else 3) + links * _LINK)
        self._whites += change
        self.white[cell] ^= 1

    def flip(self, cell: int) -> None:
        other = self._twin[cell]
        self._flip_one(cell)
        while other != cell:
            self._flip_one(other)
            other = self._twin[other]

    def _energy(self) -> float:
        energy = 0.1 * self._flaws + 0.7 * abs(self._whites - self._wanted)
        energy += 0.5 * abs(self._counts[0] - self._pairs * self._runs)
        energy += 0.4 * abs(self._counts[2] - 0.27 * self._runs) * (self._longest > 5)
        return energy + 1.5 * abs(self._counts[1] - max(self._least_long, self._long * self._runs))

    def anneal(self, spots: Ints, flips: int, hottest: float, clock: Clock) -> None:
        energy = self._energy()
        for done in range(flips):
            if not done & 8191:
                clock.check("drawing a layout")
            chance = self._random()
            at = int(chance * len(spots))
            spot = spots[at]
            self.flip(spot)
            after, temperature = self._energy(), hottest * (flips - done) / flips + 0.15
            chance = self._random()
            if after <= energy or chance < exp((energy - after) / temperature):
                energy = after
            else:
                self.flip(spot)

    def sore_cells(self) -> list[int]:
        """A cell for each fault: a run of one cell or too many, a region cut off, or a hinge."""
        width, size = self._width, len(self.white)
        sore = []
        for cell in range(size):
            self._group[cell] = 0
        regions = 0
        for cell in range(size):
            if not self._group[cell]:
                self._flood(cell)
                regions += self.white[cell]
                if self.white[cell] and regions > 1:
                    sore.append(cell)
        for cell in range(size):
            for side in range(2 * self.white[cell]):
                step = width if side else 1
                if not self.white[cell - step]:
                    length = 1 + self._stretch(cell, step)
                    if length == 1 or length > self._longest:
                        sore.append(cell + step * (length // 2))
            if self.white[cell] and self._is_hinge(cell):
                sore.append(cell)
        return sore

    def _flood(self, start: int) -> None:
        """Name a group: white cells that share sides, or blocks that touch, if only at corners."""
        self._group[start], self._waiting[0], waiting = start + 1, start, 1
        while waiting:
            waiting -= 1
            cell = self._waiting[waiting]
            for way in range(8):
                other = cell + self._round[way]
                if 0 <= other < len(self.white) and not self._group[other]:
                    if self.white[other] == self.white[start] and not (way & self.white[start]):
                        self._group[other], self._waiting[waiting] = start + 1, other
                        waiting += 1

    def _is_hinge(self, cell: int) -> bool:
        """Whether one group of blocks meets this cell on two sides, with white between them."""
        start = 0
        while start < 8 and not self.white[cell + self._round[start]]:
            start += 2
        group = walls = 0
        for way in range(start + 1, start + 9):
            other = cell + self._round[way & 7]
            if not self.white[other]:
                group = self._group[other]
            elif group and not way & 1:
                for at in range(walls):
                    if self._waiting[at] == group:
                        return True
                self._waiting[walls], group = group, 0
                walls += 1
        return False
