r"""Choose the region totals that go into a formula.

Take any group of runs that have clues. Its across sums and its down sums add up the same cells,
except for those at its boundary, which only one of its runs covers.

    X   4\  7\  X      The two across runs make 3 + 12 = 15, and the first two down runs 11.
    \3  .   .   9\     They add up the same cells, but for r3c4.
    \12 .   .   .      So the total of these four runs says that r3c4 = 4.

That follows from the clues, but a SAT solver needs exponential time to find it. It is true of every
group, so no choice of groups can make a formula wrong, and a choice can only be more or less
useful. The useful groups have a short boundary. We take each region, each group that one or two
cells cut off, and the group at which the kernel's flow shows that there is no solution, if it does.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from kakuro_sat.core.areas import Area, Sum, Total
from kakuro_sat.core.board import Board, Layout
from kakuro_sat.kernel.candidates import Candidates, DeadEnd
from kakuro_sat.kernel.search import unbalanced_runs
from kakuro_sat.presolve.bridges import Tree, sign_of, trees
from kakuro_sat.system.deadline import Deadline

# The clauses of a total grow with the square of this. It allows for two or three blank clues.
_LONGEST_BOUNDARY = 18
# Groups can lie inside one another, so that their lists would grow with the square of the grid.
_MOST_GROUPS_A_RUN = 16


class _Side(NamedTuple):
    """One side of a cut, as stretches of its tree's `order`. The best sides sort first."""

    blank_cells: int
    runs: int
    stretches: list[tuple[int, int]]


def totals_for(
    board: Board, area: Area, deadline: Deadline, *, with_flow: bool = True
) -> list[Total]:
    """The totals for an area of the board. None of them is empty of meaning, as 0 = 0 is."""
    sums = {one.run: one for one in area.sums}
    groups = list(_cut_off_groups(board.layout, sums, deadline))
    if with_flow:
        groups.append(_unbalanced_group(board))
    found = {}
    for group in groups:
        runs = tuple(sorted(run for run in group if run in sums and sums[run].total))
        if len(runs) > 1:
            deadline.check()
            total = total_of(board.layout, sums, runs)
            if (total.terms or total.value) and len(total.terms) <= _LONGEST_BOUNDARY:
                found[runs] = total
    return list(found.values())


def total_of(layout: Layout, sums: Mapping[int, Sum], runs: Sequence[int]) -> Total:
    """The total of these runs, each of which must have a clue."""
    signs: defaultdict[int, int] = defaultdict(int)
    value = 0
    for run in runs:
        sign = sign_of(layout, run)
        value += sign * sums[run].total
        for cell in sums[run].cells:
            signs[cell] += sign

    def outside_run(cell: int) -> tuple[int, int]:
        return layout.down[cell] if signs[cell] > 0 else layout.across[cell], cell

    # The cells of one run stay together, so that a solver can reason about their sum.
    boundary = sorted((cell for cell, sign in signs.items() if sign), key=outside_run)
    return Total(tuple(runs), tuple((cell, signs[cell]) for cell in boundary), value)


def _unbalanced_group(board: Board) -> list[int]:
    try:
        return unbalanced_runs(Candidates(board))
    except DeadEnd:  # which a solver finds by itself
        return []


def _cut_off_groups(
    layout: Layout, sums: Mapping[int, Sum], deadline: Deadline
) -> Iterator[list[int]]:
    """Each region, and the better side of each cut of one or two cells."""
    cells = [cell for one in sums.values() if one.run < layout.across_runs for cell in one.cells]
    as_if_all_clued = [1] * len(layout.lengths)  # so that each blank run is a vertex of its own
    for tree in trees(layout, as_if_all_clued, cells, deadline):
        yield tree.order
        blank = [0 if sums[run].total else len(sums[run].cells) for run in tree.order]
        blank_before = [0, *accumulate(blank)]
        sides = [_better_side(ends, blank_before) for ends in _cuts(tree)]
        room = _MOST_GROUPS_A_RUN * len(tree.order)
        for side in sorted(sides):
            room -= side.runs
            if room < 0 or side.blank_cells > _LONGEST_BOUNDARY:
                break
            yield [run for start, stop in side.stretches for run in tree.order[start:stop]]


def _cuts(tree: Tree) -> Iterator[list[int]]:
    """For each cut, the places in `tree.order` at which one side gives way to the other.

    The edges that lie on just the same cycles form a ring, and any two of them are a cut. The cuts
    between neighbours in that ring imply the rest.
    """
    rings = defaultdict(list)
    for cell, weight in tree.cycles.items():
        rings[weight].append(cell)
    for weight, cells in rings.items():
        spans = sorted((tree.span[cell] for cell in cells if cell in tree.span), key=len)
        if weight == 0:  # bridges
            yield from ([span.start, span.stop] for span in spans)
            continue
        for inner, outer in pairwise(spans):
            yield [outer.start, inner.start, inner.stop, outer.stop]
        if 0 < len(spans) < len(cells):  # the ring has an edge that is not in the tree
            yield [spans[0].start, spans[0].stop]


def _better_side(ends: list[int], blank_before: Sequence[int]) -> _Side:
    """The cells of a blank run join the boundary, so the side with fewer of them is better."""

    def side(stretches: Iterable[tuple[int, int]]) -> _Side:
        listed = list(stretches)
        blank_cells = sum(blank_before[stop] - blank_before[start] for start, stop in listed)
        return _Side(blank_cells, sum(stop - start for start, stop in listed), listed)

    stretches = list(pairwise([0, *ends, len(blank_before) - 1]))
    return min(side(stretches[0::2]), side(stretches[1::2]))
