"""Area totals: a group's across clues less its down clues give the cells that stick out."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from kakuro_sat.core.board import Layout
from kakuro_sat.core.digits import DIGITS, mask_of
from kakuro_sat.core.words import listed
from kakuro_sat.logic.marks import Deduction, Marks, cells_text, either
from kakuro_sat.presolve.bridges import BLANK, Tree, trees
from kakuro_sat.system.clock import Clock

_LARGEST_GROUP = 60


def area_totals(marks: Marks, clock: Clock) -> Iterator[Deduction]:
    """The groups that remove a candidate, smallest first."""
    forest = trees(marks.layout, marks.board.sums, marks.open_cells(), clock)
    groups = (found for tree in forest for found in _groups(tree))
    for cells, runs in sorted(groups, key=lambda group: len(group[1])):
        if deduction := _deduce(marks, cells, runs):
            yield deduction


def _groups(tree: Tree) -> Iterator[tuple[tuple[int, ...], list[int]]]:
    """Each cut of one or two cells, with the runs on its smaller side."""
    alike: dict[int, list[int]] = {}
    for cell, cycles in tree.cycles.items():
        alike.setdefault(cycles, []).append(cell)
    cuts: list[tuple[int, ...]] = [(cell,) for cell in alike.pop(0, [])]
    cuts += [pair for cells in alike.values() for pair in combinations(cells, 2)]
    order = tree.order
    for cut in cuts:
        outer, *inner = sorted((tree.span[c] for c in cut if c in tree.span), key=len, reverse=True)
        hole = inner[0] if inner else range(outer.stop, outer.stop)
        size = len(outer) - len(hole)
        if order[0] == BLANK or 2 * size <= len(order):
            if size <= _LARGEST_GROUP:
                yield cut, order[outer.start : hole.start] + order[hole.stop : outer.stop]
        elif len(order) - size <= _LARGEST_GROUP:
            yield cut, order[: outer.start] + order[hole.start : hole.stop] + order[outer.stop :]


def _side_text(layout: Layout, side: list[tuple[int, int]]) -> str:
    clues = listed(layout.name(run).split()[0] for run, _ in side)
    lefts = [left for _, left in side]
    total = f"have {'+'.join(map(str, lefts))} = {sum(lefts)}" if side[1:] else f"has {lefts[0]}"
    return f"{layout.direction(side[0][0]).capitalize()}, {clues} {total} left. "


def _deduce(marks: Marks, cells: tuple[int, ...], runs: list[int]) -> Deduction | None:
    layout = marks.layout
    runs = sorted(runs)
    across = [(run, marks.left(run)) for run in runs if run < layout.across_runs]
    down = [(run, marks.left(run)) for run in runs if run >= layout.across_runs]
    sign = 1 if (layout.across[cells[0]] in runs) == (layout.across[cells[-1]] in runs) else -1
    # The first cell is in one of the runs of `plus`, and in none of `minus`.
    plus, minus = (across, down) if layout.across[cells[0]] in runs else (down, across)
    sums = [sum(left for _, left in side) for side in (plus, minus)]
    if sums[0] < sums[1]:  # a difference reads better the positive way round
        cells, plus, minus, sums = cells[::-1], minus, plus, sums[::-1]
    value = sums[0] - sums[1]
    masks = [marks.candidates[cell] for cell in cells]
    if len(cells) == 1:
        keep = {cells[0]: mask_of([value])}
    else:
        pairs = [
            (a, b) for a in DIGITS[masks[0]] for b in DIGITS[masks[1]] if a + sign * b == value
        ]
        keep = {cell: mask_of(pair[at] for pair in pairs) for at, cell in enumerate(cells)}
    if not any(marks.candidates[cell] & ~keep[cell] for cell in cells):
        return None

    def reason() -> str:
        names = [marks.name(cell) for cell in cells]
        sides = [_side_text(layout, side) for side in (plus, minus) if side]
        text = (
            f"{''.join(sides)}Both cover the same open cells but for {' and '.join(names)}, so "
            f"{(' + ' if sign > 0 else ' - ').join(names)} = {sums[0]} - {sums[1]} = {value}"
        )
        known = cells_text(list(zip(names, map(either, masks), strict=True)))
        return f"{text}. {known}" if cells[1:] else text

    needs = {cell: marks.every & ~marks.candidates[cell] for cell in cells if cells[1:]}
    return Deduction(keep, needs, runs, reason, lambda: _deduce(marks, cells, runs))
