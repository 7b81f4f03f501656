"""The totals argument on parts of a region that few cells join.

See the runs as points, and each open cell as a line that joins its two runs. In any group of
runs, the across sums less the down sums leave just the cells whose lines cross the group's
border. In a depth-first tree, a line that is such a border alone lies on no cycle, and two that
are one together lie on the same cycles.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import NamedTuple

from kakuro_sat.core.board import Board
from kakuro_sat.presolve.narrowing import Narrowing
from kakuro_sat.system.clock import Clock

BLANK = -1  # all runs without a clue count as one point, which no group may hold


class Unbalanced(Exception):
    """The open cells around `cell` would need two different totals."""

    def __init__(self, cell: int) -> None:
        self.cell = cell


class Tree(NamedTuple):
    order: list[int]  # the points, each before those below it
    span: dict[int, range]  # for a line of the tree: where the points below it are in `order`
    cycles: dict[int, int]  # for each line: the cycles that it is on, as bits


def trees(board: Board, open_cells: Iterable[int]) -> Iterator[Tree]:
    """A tree for each connected part. One that has blank clues starts from them."""
    across, down, sums = board.layout.across, board.layout.down, board.sums
    lines: dict[int, list[tuple[int, int]]] = {}
    for cell in open_cells:
        one, other = (run if sums[run] else BLANK for run in (across[cell], down[cell]))
        if one != other:
            lines.setdefault(one, []).append((cell, other))
            lines.setdefault(other, []).append((cell, one))
    at: dict[int, int] = {}
    for root in sorted(lines):
        if root in at:
            continue
        tree = Tree([root], {}, {})
        at[root] = 0
        below = {root: 0}
        path = [(root, -1)]
        loops = 0
        while path:
            point, entry = path[-1]
            if not lines[point]:
                path.pop()
                if path:
                    tree.span[entry] = range(at[point], len(tree.order))
                    tree.cycles[entry] = below[point]
                    below[path[-1][0]] ^= below[point]
                continue
            cell, other = lines[point].pop()
            if other not in at:
                at[other], below[other] = len(tree.order), 0
                tree.order.append(other)
                path.append((other, cell))
            elif cell != entry and cell not in tree.cycles:
                tree.cycles[cell] = cycle = 1 << loops
                loops += 1
                below[point] ^= cycle
                below[other] ^= cycle
        yield tree


def settle_bridges(board: Board, narrowed: Narrowing, clock: Clock) -> None:
    """Settle each cell that alone joins two groups of runs, which then come apart as areas."""
    across = board.layout.across
    while True:
        digits = {}
        for tree in trees(board, narrowed.open_cells()):
            signed = [
                0
                if run == BLANK
                else narrowed.total(run) * (1 if run < board.layout.across_runs else -1)
                for run in tree.order
            ]
            before = [0, *accumulate(signed)]
            if before[-1] and tree.order[0] != BLANK:
                raise Unbalanced(min(tree.cycles))
            for cell, below in tree.span.items():
                if not tree.cycles[cell]:
                    surplus = before[below.stop] - before[below.start]
                    digits[cell] = surplus if tree.order[below.start] == across[cell] else -surplus
        if not digits:
            return
        narrowed.settle(digits)
        narrowed.finish(clock)
