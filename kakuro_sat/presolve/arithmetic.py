"""Two faults that adding up shows.

A clue may be out of reach of its run, as 18 is of two cells. Or the across clues of a region may
not add up to the same as its down clues, though both add up the same cells. A SAT solver takes very
long to find that second kind, so it is looked for first.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kakuro_sat.core.board import Board, Cell
from kakuro_sat.core.digits import reach
from kakuro_sat.core.words import counted


class Totals(NamedTuple):
    """A fully clued region. Its across clues and its down clues add up the same cells."""

    first: Cell
    runs: list[int]
    across: int
    down: int


def totals(board: Board) -> Iterator[Totals]:
    layout, sums = board.layout, board.sums
    for runs in layout.region_runs:
        clues = [sums[run] for run in runs]
        if all(clues):
            across = sum(clues[: bisect_left(runs, layout.across_runs)])
            first = layout.place(layout.members[layout.starts[runs[0]]])
            yield Totals(first, runs, across, sum(clues) - across)


def totals_differ(board: Board) -> bool:
    """A quick look at the whole grid. If it is true, some region does not balance."""
    across_runs = board.layout.across_runs
    return all(board.sums) and sum(board.sums[:across_runs]) != sum(board.sums[across_runs:])


def unbalanced(board: Board) -> list[Totals]:
    return [region for region in totals(board) if region.across != region.down]


@cache
def _possible_clues(digits: int) -> frozenset[tuple[int, int]]:
    lengths = range(1, digits + 1)
    return frozenset((total, n) for n in lengths for total in (0, *reach(n, digits)))


def out_of_reach(board: Board) -> list[int]:
    """The runs that no digits can fill, whatever crosses them."""
    possible = _possible_clues(board.digits)
    clues = list(zip(board.sums, board.layout.lengths, strict=True))
    if possible.issuperset(clues):
        return []
    return [run for run, clue in enumerate(clues) if clue not in possible]


def reach_text(board: Board, run: int) -> str:
    name, length = board.layout.name(run), len(board.layout.runs[run])
    sums = reach(length, board.digits)
    if not sums:
        return f"{name} has {length} cells, but there are only {board.digits} different digits"
    span = f"{sums[0]} to {sums[-1]}" if len(sums) > 1 else f"only {sums[0]}"
    return f"{name}: {board.sums[run]} is out of reach of {counted(length, 'cell')} ({span})"


def totals_text(board: Board, region: Totals) -> str:
    text = f"the across clues add up to {region.across} and the down clues to {region.down}"
    if len(region.runs) == len(board.sums):
        return text
    return f"in the region of {region.first}, {text}"


def objection(board: Board) -> str | None:
    """Why there is no solution, if arithmetic alone shows that."""
    for run in out_of_reach(board):
        return reach_text(board, run)
    for region in unbalanced(board):
        return totals_text(board, region)
    return None
