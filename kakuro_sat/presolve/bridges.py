"""The totals argument on parts of a region that few cells join.

Take the graph whose vertices are the runs, and whose edges are the open cells, each joining its
two runs. In any group of runs, the across sums less the down sums leave just the cells of the cut
round that group. A bridge is a cut of one edge, so the totals give its digit.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from kakuro_sat.core.board import Layout
from kakuro_sat.kernel.narrowing import Narrowing
from kakuro_sat.presolve.narrowing import DeadEnd
from kakuro_sat.system.clock import Clock

BLANK = -1  # all runs without a clue count as one vertex, which no group may hold
_WEIGHTS = Random(0)


class Unbalanced(Exception):
    """The open cells around `cell` would need two different totals."""

    def __init__(self, cell: int) -> None:
        self.cell = cell


class Tree(NamedTuple):
    """A depth-first tree. Each edge outside it has a random weight, and closes a cycle.

    `cycles` adds up, for each edge, the weights of the cycles that it is on. That is 0 just for a
    bridge, and is the same for two edges that are a cut together.
    """

    order: list[int]  # the vertices, each before those below it
    span: dict[int, range]  # for an edge of the tree: where the vertices below it are in `order`
    cycles: dict[int, int]


def trees(
    layout: Layout, sums: Sequence[int], open_cells: Iterable[int], clock: Clock
) -> Iterator[Tree]:
    """A tree for each connected part. One that has blank clues starts from them."""
    across, down = layout.across, layout.down
    edges: dict[int, list[int]] = {}
    ends: dict[int, int] = {}  # the sum of an edge's two vertices
    for cell in open_cells:
        one = across[cell] if sums[across[cell]] else BLANK
        other = down[cell] if sums[down[cell]] else BLANK
        if one != other:
            ends[cell] = one + other
            edges.setdefault(one, []).append(cell)
            edges.setdefault(other, []).append(cell)
    at: dict[int, int] = {}
    for root in sorted(edges):
        if root in at:
            continue
        clock.check()
        order, span, cycles = tree = Tree([root], {}, {})
        at[root] = 0
        below = {root: 0}
        path = [(root, -1)]
        while path:
            vertex, entry = path[-1]
            waiting = edges[vertex]
            while waiting:
                cell = waiting.pop()
                other = ends[cell] - vertex
                if other not in at:
                    at[other], below[other] = len(order), 0
                    order.append(other)
                    path.append((other, cell))
                    break
                if cell != entry and cell not in cycles:
                    cycles[cell] = weight = _WEIGHTS.getrandbits(90) + 1
                    below[vertex] += weight
                    below[other] -= weight
            else:
                path.pop()
                if path:
                    span[entry] = range(at[vertex], len(order))
                    cycles[entry] = below[vertex]
                    below[path[-1][0]] += below[vertex]
                    if not len(span) % 4096:
                        clock.check()
        yield tree


def settle_bridges(narrowed: Narrowing, cells: Sequence[int], clock: Clock) -> bool:
    """Settle each of these open cells that is a bridge. Returns whether there was one."""
    layout = narrowed.layout
    digits = {}
    for tree in trees(layout, narrowed.board.sums, cells, clock):
        signed = [
            0 if run == BLANK else narrowed.left(run) * (1 if run < layout.across_runs else -1)
            for run in tree.order
        ]
        before = [0, *accumulate(signed)]
        if before[-1] and tree.order[0] != BLANK:
            raise Unbalanced(min(tree.cycles))
        for cell, below in tree.span.items():
            if not tree.cycles[cell]:
                surplus = before[below.stop] - before[below.start]
                is_across = tree.order[below.start] == layout.across[cell]
                digits[cell] = surplus if is_across else -surplus
    for cell, digit in digits.items():
        if not narrowed.restrict(cell, 1 << digit - 1 if 1 <= digit <= 9 else 0):
            raise DeadEnd(narrowed)
    return bool(digits)
