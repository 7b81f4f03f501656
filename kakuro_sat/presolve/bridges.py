r"""The totals argument on parts of a region that few cells join.

Take the graph whose vertices are the runs, and whose edges are the open cells, each joining its two
runs. In any group of runs, the across sums less the down sums leave just the cells that lead out of
the group. A *bridge* is an edge that is the only way out of some group, so the totals give its
digit.

    X   4\  7\  X      The two across runs make 3 + 12 = 15, and the first two down runs 11.
    \3  .   .   9\     They add up the same cells, but for r3c4.
    \12 .   .   .      So r3c4 is 15 - 11 = 4.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from kakuro_sat.core.board import Layout
from kakuro_sat.core.digits import BIT, MAX_DIGITS
from kakuro_sat.kernel.candidates import Candidates
from kakuro_sat.system.deadline import Deadline

BLANK = -1  # all runs without a clue count as one vertex, which no group may hold
_NO_CELL = -1
_WEIGHTS = Random(0)
_WEIGHT_BITS = 90  # so that two different sums of weights are never equal by chance
_EDGES_BETWEEN_CHECKS = 4096  # of the deadline


class Unbalanced(Exception):
    """The open cells around `cell` would need two different totals."""

    def __init__(self, cell: int) -> None:
        self.cell = cell


class Tree(NamedTuple):
    """A depth-first tree. Each edge outside it closes a cycle, and is given a random weight.

    `cycles` adds up, for each edge, the weights of the cycles that it is on. That is 0 just for a
    bridge, and is the same for two edges that together are the only ways out of some group.
    """

    order: list[int]  # the vertices, each before those below it
    span: dict[int, range]  # for an edge of the tree: where the vertices below it are in `order`
    cycles: dict[int, int]


def sign_of(layout: Layout, run: int) -> int:
    """Across sums count as positive and down sums as negative, so that shared cells cancel."""
    return 1 if run < layout.across_runs else -1


def trees(
    layout: Layout, sums: Sequence[int], open_cells: Iterable[int], deadline: Deadline
) -> Iterator[Tree]:
    """A tree for each connected part. One that has blank clues starts from them."""
    across, down = layout.across, layout.down
    edges: dict[int, list[tuple[int, int]]] = {}  # by vertex: each cell, and the vertex beyond it
    for cell in open_cells:
        one = across[cell] if sums[across[cell]] else BLANK
        other = down[cell] if sums[down[cell]] else BLANK
        if one != other:
            edges.setdefault(one, []).append((cell, other))
            edges.setdefault(other, []).append((cell, one))
    for root in sorted(edges):
        if edges[root]:  # or else an earlier tree has used them up
            deadline.check()
            yield _tree_from(root, edges, deadline)


def _tree_from(root: int, edges: dict[int, list[tuple[int, int]]], deadline: Deadline) -> Tree:
    """Walk depth first, using up the edges.

    A cycle's weight is added at the lower end of the edge that closes it, and taken away at the
    upper end. The weights at and below a vertex then add up to those of the cycles that leave it by
    the edge above.
    """
    order, span, cycles = tree = Tree([root], {}, {})
    position = {root: 0}
    weight_below = {root: 0}
    path = [(root, _NO_CELL)]  # each vertex, with the cell by which it was entered
    while path:
        vertex, entry = path[-1]
        waiting = edges[vertex]
        while waiting:
            cell, other = waiting.pop()
            if other not in position:
                position[other], weight_below[other] = len(order), 0
                order.append(other)
                path.append((other, cell))
                break
            if cell != entry and cell not in cycles:
                cycles[cell] = weight = _WEIGHTS.getrandbits(_WEIGHT_BITS) + 1
                weight_below[vertex] += weight
                weight_below[other] -= weight
        else:
            path.pop()
            if path:
                span[entry] = range(position[vertex], len(order))
                cycles[entry] = weight_below[vertex]
                parent, _ = path[-1]
                weight_below[parent] += weight_below[vertex]
                if len(span) % _EDGES_BETWEEN_CHECKS == 0:
                    deadline.check()
    return tree


def settle_bridges(candidates: Candidates, cells: Sequence[int], deadline: Deadline) -> bool:
    """Settle each of these open cells that is a bridge. Returns whether there was one."""
    layout = candidates.layout
    digits = {}
    for tree in trees(layout, candidates.board.sums, cells, deadline):
        signed = [
            0 if run == BLANK else sign_of(layout, run) * candidates.remainder(run)
            for run in tree.order
        ]
        before = [0, *accumulate(signed)]  # the total of the vertices before each position
        has_blank = tree.order[0] == BLANK
        if before[-1] != 0 and not has_blank:
            raise Unbalanced(min(tree.cycles))
        for cell, below in tree.span.items():
            if tree.cycles[cell] == 0:
                surplus = before[below.stop] - before[below.start]
                digits[cell] = sign_of(layout, tree.order[below.start]) * surplus
    for cell, digit in digits.items():
        candidates.restrict(cell, BIT[digit] if 1 <= digit <= MAX_DIGITS else 0)
    return bool(digits)
