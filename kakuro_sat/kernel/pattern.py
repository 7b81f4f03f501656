"""Anneal a pattern of blocks towards a style: its density, its run lengths, and tidiness.

A pattern has an energy, which says how far it is from what is wanted. A move flips one cell between
white and black, together with its images under the symmetry. A move that lowers the energy is kept.
One that raises it is kept by chance, and less often as the temperature falls.

The counts behind the energy are kept up to date as cells flip. For example, a block in the second
cell of a run of five takes that run out of them, and adds a run of three and a flawed run of one.

Cells are numbered in reading order, with a frame of blocks round the playing area. The frame does
not flip, so a scan along a row or column always ends inside the array.
"""

from __future__ import annotations

from collections.abc import Sequence
from math import exp
from random import Random

from kakuro_sat.core.board import Layout
from kakuro_sat.kernel import ints, zeros
from kakuro_sat.kernel.hinges import Connections
from kakuro_sat.system.deadline import Deadline

LONG_RUN = 6  # cells or more

# The weights are empirical, and aim at the looks of published grids. Any change to one makes a seed
# give another puzzle. The .pxd file gives these names C types.
_LONG_RUN = LONG_RUN
# Flaws are whole numbers, so that undoing a flip restores their sum exactly.
_ONE_CELL_RUN_FLAW = 35
_LONG_RUN_FLAW = 5  # for each cell beyond _LONG_RUN
_OVERLONG_RUN_FLAW = 15  # for a run longer than is allowed, and again for each cell too many
_BAR_FLAW = 6  # for three blocks in a straight line that is not along an edge
# Published grids look designed because their blocks form staircases that all slope one way, which
# is called the grain here. These are for two blocks that touch only at a corner.
_WITH_GRAIN_FLAW, _AGAINST_GRAIN_FLAW = -6, 8
_UNTIDY_FLAW = 12  # for a 2x2 clump of blocks, and for each block too many in a line along an edge
_UNTIDY_FLAW_IF_CROWDED = 3  # short runs need so many blocks that some must clump
_CROWDED_LONGEST_RUN = 4
_TIDY_EDGE_LINE = 3  # blocks
# The energy of a unit of flaws, and of each cell or run by which a count misses its aim.
_FLAW_ENERGY = 0.1
_WHITE_ENERGY = 0.7
_PAIR_ENERGY = 0.5
_TRIPLE_ENERGY = 0.4
_LONG_RUN_ENERGY = 1.5
_TRIPLE_SHARE = 0.27  # of runs that should have three cells
_ROOMY_SIDE, _LEAST_LONG_RUNS_IF_ROOMY = 10, 2.0
_LAST_TEMPERATURE = 0.15
_FLIPS_BETWEEN_CHECKS = 8192  # of the deadline


class Pattern:
    """The playing area inside a frame of blocks. It starts with blocks only.

    `twin` leads from each cell round the cells that symmetry ties to it. `shares` are those to aim
    at: of white cells, of two-cell runs, and of long runs.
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
        size = self._height * self._width
        self._white, self._twin = zeros(size), ints(twin)
        if sorted(twin) != list(range(size)):
            raise IndexError("each cell must be the twin of exactly one")
        for cell in range(size):
            if self._twin[cell] != cell:
                self._check(cell)
        white_share, self._pair_share, self._long_share = shares
        self._wanted_whites = white_share * rows * cols
        self._least_long_runs = 0.0
        if self._long_share and min(rows, cols) >= _ROOMY_SIDE:
            self._least_long_runs = _LEAST_LONG_RUNS_IF_ROOMY
        is_crowded = longest <= _CROWDED_LONGEST_RUN
        self._untidy_flaw = _UNTIDY_FLAW_IF_CROWDED if is_crowded else _UNTIDY_FLAW
        self._prices = zeros(size)
        self._whites = self._flaws = 0
        self._runs = self._pairs = self._triples = self._long_runs = 0
        self._random = rng.random
        self._grain_falls = rng.random() < 0.5  # from left to right

    def is_white(self, cell: int) -> bool:
        self._check(cell)
        return self._white[cell] == 1

    def set_price(self, cell: int, flaws: int) -> None:
        """From now on, a block in this cell counts as so many flaws more than a white cell."""
        self._check(cell)
        self._prices[cell] = flaws

    def layout(self) -> Layout:
        """The top and left of the frame become the clue edge, and the rest of it is dropped."""
        rows, cols = self._height - 1, self._width - 1
        white = []
        for row in range(rows):
            for col in range(cols):
                white.append(self._white[row * self._width + col])
        return Layout(rows, cols, white)

    def flip(self, cell: int) -> None:
        """Change the colour of a cell and of its twins."""
        self._check(cell)
        self._flip_with_twins(cell)

    def anneal(self, cells: Sequence[int], flips: int, hottest: float, deadline: Deadline) -> None:
        """Try so many flips among these cells, while the temperature falls evenly."""
        count = len(cells)
        if count == 0:
            raise IndexError("there is no cell to flip")
        choices = ints(cells)
        for at in range(count):
            self._check(choices[at])
        energy = self._energy()
        for done in range(flips):
            if done % _FLIPS_BETWEEN_CHECKS == 0:
                deadline.check("drawing a layout")
            chance = self._random()
            at = int(chance * count)
            cell = choices[at]
            self._flip_with_twins(cell)
            after = self._energy()
            temperature = hottest * (flips - done) / flips + _LAST_TEMPERATURE
            chance = self._random()
            if after <= energy or chance < exp((energy - after) / temperature):
                energy = after
            else:
                self._flip_with_twins(cell)

    def faulty_cells(self) -> list[int]:
        """A cell for each fault: a region cut off, or a run of one cell or of too many."""
        faults = Connections(self._white, self._width).cut_off()
        for cell in range(len(self._white)):
            if self._white[cell]:
                if not self._white[cell - 1]:
                    self._note_faulty_run(cell, 1, faults)
                if not self._white[cell - self._width]:
                    self._note_faulty_run(cell, self._width, faults)
        return faults

    def _note_faulty_run(self, first: int, step: int, faults: list[int]) -> None:
        """If the run's length is not allowed, note its middle cell."""
        length = 1 + self._whites_after(first, step)
        if length == 1 or length > self._longest:
            faults.append(first + step * (length // 2))

    def _check(self, cell: int) -> None:
        row, col = cell // self._width, cell % self._width
        if not (0 < row < self._height - 1 and 0 < col < self._width - 1):
            raise IndexError(f"cell {cell} is outside the playing area")

    def _energy(self) -> float:
        energy = _FLAW_ENERGY * self._flaws
        energy += _WHITE_ENERGY * abs(self._whites - self._wanted_whites)
        energy += _PAIR_ENERGY * abs(self._pairs - self._pair_share * self._runs)
        if self._longest >= _LONG_RUN:
            energy += _TRIPLE_ENERGY * abs(self._triples - _TRIPLE_SHARE * self._runs)
        wanted_long_runs = max(self._least_long_runs, self._long_share * self._runs)
        return energy + _LONG_RUN_ENERGY * abs(self._long_runs - wanted_long_runs)

    def _flip_with_twins(self, cell: int) -> None:
        self._flip_one(cell)
        other = self._twin[cell]
        while other != cell:
            self._flip_one(other)
            other = self._twin[other]

    def _flip_one(self, cell: int) -> None:
        change = -1 if self._white[cell] else 1  # in the number of white cells
        self._recount_runs(cell, 1, change)
        self._recount_runs(cell, self._width, change)
        self._flaws -= change * (self._block_flaws(cell) + self._prices[cell])
        self._whites += change
        self._white[cell] += change

    def _recount_runs(self, cell: int, step: int, change: int) -> None:
        """A new white cell joins the runs on either side of it into one, and a block parts them."""
        before, after = self._whites_after(cell, -step), self._whites_after(cell, step)
        self._count_run(before + 1 + after, change)
        if before:
            self._count_run(before, -change)
        if after:
            self._count_run(after, -change)

    def _whites_after(self, cell: int, step: int) -> int:
        length = 0
        while self._white[cell + step * (length + 1)]:
            length += 1
        return length

    def _count_run(self, length: int, change: int) -> None:
        self._runs += change
        if length == 1:
            self._flaws += _ONE_CELL_RUN_FLAW * change
        elif length == 2:
            self._pairs += change
        elif length == 3:
            self._triples += change
        elif length >= _LONG_RUN:
            self._long_runs += change
            self._flaws += _LONG_RUN_FLAW * (length - _LONG_RUN) * change
        if length > self._longest:
            self._flaws += _OVERLONG_RUN_FLAW * (1 + length - self._longest) * change

    def _block_flaws(self, cell: int) -> int:
        """How many more flaws the blocks have with a block in this cell than without."""
        width = self._width
        row, col = cell // width, cell % width
        # How many cells of the playing area lie on each side.
        above, below = row - 1, self._height - 2 - row
        left, right = col - 1, width - 2 - col
        flaws = 0
        if above == 0 or below == 0:
            flaws += self._edge_flaws(cell, 1, left, right)
        else:
            flaws += self._bar_flaws(cell, 1, left, right)
        if left == 0 or right == 0:
            flaws += self._edge_flaws(cell, width, above, below)
        else:
            flaws += self._bar_flaws(cell, width, above, below)
        falling, rising = _WITH_GRAIN_FLAW, _AGAINST_GRAIN_FLAW
        if not self._grain_falls:
            falling, rising = rising, falling
        if above and left:
            flaws += self._square_flaws(cell, -1, -width, falling, rising)
        if above and right:
            flaws += self._square_flaws(cell, 1, -width, rising, falling)
        if below and left:
            flaws += self._square_flaws(cell, -1, width, rising, falling)
        if below and right:
            flaws += self._square_flaws(cell, 1, width, falling, rising)
        return flaws

    def _edge_flaws(self, cell: int, step: int, room_before: int, room_after: int) -> int:
        """A block on an edge joins the lines of blocks on either side of it into one."""
        before = after = 0
        while before < room_before and not self._white[cell - step * (before + 1)]:
            before += 1
        while after < room_after and not self._white[cell + step * (after + 1)]:
            after += 1
        excess_joined = max(0, before + 1 + after - _TIDY_EDGE_LINE)
        excess_apart = max(0, before - _TIDY_EDGE_LINE) + max(0, after - _TIDY_EDGE_LINE)
        return self._untidy_flaw * (excess_joined - excess_apart)

    def _bar_flaws(self, cell: int, step: int, room_before: int, room_after: int) -> int:
        """A block here may be the last, the first or the middle one of three in a line."""
        block_before = room_before > 0 and not self._white[cell - step]
        block_after = room_after > 0 and not self._white[cell + step]
        flaws = 0
        if block_before and room_before > 1 and not self._white[cell - 2 * step]:
            flaws += _BAR_FLAW
        if block_after and room_after > 1 and not self._white[cell + 2 * step]:
            flaws += _BAR_FLAW
        if block_before and block_after:
            flaws += _BAR_FLAW
        return flaws

    def _square_flaws(self, cell: int, across: int, down: int, own: int, other: int) -> int:
        """What a block in this cell does to one of the 2x2 squares that the cell is in.

        `own` is the flaw of a touch along the cell's diagonal of the square, and `other` is that
        of a touch along the other diagonal.
        """
        whites_beside = self._white[cell + across] + self._white[cell + down]
        if self._white[cell + across + down]:
            # Two blocks beside the cell touch only at a corner, until a block here joins them.
            return -other if whites_beside == 0 else 0
        if whites_beside == 0:
            return self._untidy_flaw  # a clump
        return own if whites_beside == 2 else 0
