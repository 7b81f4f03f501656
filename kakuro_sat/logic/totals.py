"""Area totals: a group's across clues less its down clues give the cells that stick out.

    a b        The across runs are a + b = 4 and c + d + e = 15, which make 19.
    c d e      The down runs are a + c = 3 and b + d = 8, which make 11.

Both sides cover a, b, c and d, and only the across runs cover e, so e is 19 - 11 = 8. If two cells
stick out, the same subtraction gives their sum or their difference.

To find such groups, see the grid as a graph whose nodes are the runs and whose edges are the open
cells. The cells that stick out of a group are a cut of that graph. presolve/bridges.py gives a
spanning tree from which the cuts of one and of two edges can be read.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from kakuro_sat.core.digits import DIGITS, mask_of
from kakuro_sat.core.words import listed
from kakuro_sat.logic.marks import Deduction, Marks
from kakuro_sat.logic.phrases import cells_text, either
from kakuro_sat.presolve.bridges import BLANK, Tree, trees
from kakuro_sat.system.deadline import Deadline

# In runs. It is a judgement of the most clues that a person would add up.
_LARGEST_GROUP = 60


class _Group(NamedTuple):
    """Some runs, and the one or two open cells that only one of them covers."""

    cut: tuple[int, ...]
    runs: list[int]


def area_totals(marks: Marks, deadline: Deadline) -> Iterator[Deduction]:
    """The groups that remove a candidate, smallest first."""
    forest = trees(marks.layout, marks.board.sums, marks.open_cells(), deadline)
    groups = [group for tree in forest for group in _groups(tree)]
    for cut, runs in sorted(groups, key=lambda group: len(group.runs)):
        if deduction := _deduce(marks, cut, runs):
            yield deduction


def _cuts(tree: Tree) -> list[tuple[int, ...]]:
    """List the cuts: each cell on no cycle, and each two cells on just the same cycles."""
    by_cycles: dict[int, list[int]] = {}
    for cell, cycles in tree.cycles.items():
        by_cycles.setdefault(cycles, []).append(cell)
    cuts: list[tuple[int, ...]] = [(cell,) for cell in by_cycles.pop(0, [])]
    for cells in by_cycles.values():
        cuts += combinations(cells, 2)
    return cuts


def _groups(tree: Tree) -> Iterator[_Group]:
    """Each cut, with the runs on its smaller side.

    The runs below a tree edge are one span of `tree.order`. If both cells of a cut are tree edges,
    one span is a hole in the other, and the runs between them are the side away from the root.
    """
    order = tree.order
    # Runs with a blank clue are at the root. Their sums are unknown, so that side is of no use.
    root_has_sums = order[0] != BLANK
    for cut in _cuts(tree):
        spans = [tree.span[cell] for cell in cut if cell in tree.span]
        outer, *inner = sorted(spans, key=len, reverse=True)
        hole = inner[0] if inner else range(outer.stop, outer.stop)
        far_size = len(outer) - len(hole)
        root_size = len(order) - far_size
        if root_has_sums and root_size < far_size:
            if root_size <= _LARGEST_GROUP:
                runs = order[: outer.start] + order[hole.start : hole.stop] + order[outer.stop :]
                yield _Group(cut, runs)
        elif far_size <= _LARGEST_GROUP:
            yield _Group(cut, order[outer.start : hole.start] + order[hole.stop : outer.stop])


def _deduce(marks: Marks, cut: tuple[int, ...], runs: list[int]) -> Deduction | None:
    layout = marks.layout
    runs = sorted(runs)
    # Each side has what is left of the clue of each of its runs.
    across = {run: marks.left[run] for run in runs if run < layout.across_runs}
    down = {run: marks.left[run] for run in runs if run >= layout.across_runs}
    first_is_across = layout.across[cut[0]] in across
    last_is_across = layout.across[cut[-1]] in across
    # Two cells that stick out of the same side give their sum, and otherwise their difference.
    is_sum = first_is_across == last_is_across
    # The first cell is in one of the runs of `plus`, and in none of `minus`.
    plus, minus = (across, down) if first_is_across else (down, across)
    if sum(plus.values()) < sum(minus.values()):  # a difference reads better when it is positive
        cut = cut[::-1]
        plus, minus = minus, plus
    larger, smaller = sum(plus.values()), sum(minus.values())
    value = larger - smaller
    masks = [marks.candidates[cell] for cell in cut]
    if len(cut) == 1:
        keep = {cut[0]: mask_of([value])}
        needs = {}
    else:
        sign = 1 if is_sum else -1
        pairs = [
            (a, b) for a in DIGITS[masks[0]] for b in DIGITS[masks[1]] if a + sign * b == value
        ]
        keep = {cell: mask_of(pair[at] for pair in pairs) for at, cell in enumerate(cut)}
        needs = {cell: marks.every & ~marks.candidates[cell] for cell in cut}
    if not any(marks.candidates[cell] & ~keep[cell] for cell in cut):
        return None

    def reason() -> str:
        names = [marks.name(cell) for cell in cut]
        sides = "".join(_side_text(marks, side) for side in (plus, minus) if side)
        operator = " + " if is_sum else " - "
        text = (
            f"{sides}Both cover the same open cells but for {' and '.join(names)}, so "
            f"{operator.join(names)} = {larger} - {smaller} = {value}"
        )
        if len(cut) == 1:
            return text
        known = [(name, either(mask)) for name, mask in zip(names, masks, strict=True)]
        return f"{text}. {cells_text(known)}"

    return Deduction(keep, needs, runs, reason, again=lambda: _deduce(marks, cut, runs))


def _side_text(marks: Marks, side: dict[int, int]) -> str:
    """Word one side's total, as 'Across, ... make 4+(20-5) = 19. ', where the clue 20 holds a 5."""
    layout, runs = marks.layout, list(side)
    # The direction is said once, so each run is named by its clue's cell alone.
    clues = listed(marks.name(cell) for cell in map(layout.clue_cell, runs) if cell is not None)
    opening = f"{layout.direction(runs[0]).capitalize()}, {clues}"
    total = sum(side.values())
    if len(runs) == 1:
        return f"{marks.describer(runs[0])()}. "
    terms = "+".join(_term_text(marks, run) for run in runs)
    if any(marks.written[run] for run in runs):
        return f"{opening}, less their written digits, make {terms} = {total}. "
    return f"{opening} make {terms} = {total}. "


def _term_text(marks: Marks, run: int) -> str:
    """The clue less each written digit, as '(20-3-9)', or the clue alone."""
    clue, written = marks.board.sums[run], sorted(marks.written[run])
    if not written:
        return str(clue)
    return f"({'-'.join(map(str, [clue, *written]))})"
