"""A block typed as a white cell, or a white cell typed as a block."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kakuro_sat.core.board import Board, Layout
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.findings import LayoutFix
from kakuro_sat.diagnosis.theme import Theme
from kakuro_sat.solving.context import Context

_SAT_CONFLICTS = 2000  # for the SAT solver, on one board
_MOST_TRIED = 400  # cells
_MOST_OFFERED = 10


class _Ranked(NamedTuple):
    """The best fix sorts first."""

    blanks_added: int
    is_not_unique: bool
    cell: int
    fix: LayoutFix


def toggled(board: Board, cell: int) -> Board | None:
    """The board with one cell's colour changed. None if a clue or a given would be lost."""
    old = board.layout
    white = bytearray(old.white)
    white[cell] ^= 1
    if cell in board.givens or not any(white):
        return None
    new = Layout(old.rows, old.cols, white, old.origin)
    clues = {(old.clue_cell(r), r < old.across_runs): t for r, t in enumerate(board.sums) if t}
    places = [(new.clue_cell(run), run < new.across_runs) for run in range(len(new.lengths))]
    sums = [clues.pop(place, 0) for place in places]
    return None if clues else board._replace(layout=new, sums=sums)


def layout_fixes(
    board: Board, runs: Iterable[int], theme: Theme, context: Context
) -> list[LayoutFix]:
    """Try each cell in these runs or at their ends. Fewest blank clues come first.

    A new block mostly starts a run with no clue, which loosens any puzzle enough to have a
    solution. So a change that leaves several solutions counts only if it leaves no clue blank, or
    fewer than there were.
    """
    layout, found = board.layout, []
    for cell in list(dict.fromkeys(_cells(layout, runs)))[:_MOST_TRIED]:
        context.deadline.check()
        after = toggled(board, cell)
        if after is None or layout.place(cell) in theme.places:
            continue
        verdict = theme.decide(after, context, _SAT_CONFLICTS).verdict
        context.deadline.check()
        blanks_added = after.sums.count(0) - board.sums.count(0)
        tidies_clues = blanks_added < 0 or all(after.sums)
        if verdict == Verdict.UNIQUE or (verdict == Verdict.MULTIPLE and tidies_clues):
            fix = LayoutFix(layout.place(cell), "block" if layout.white[cell] else "white", verdict)
            found.append(_Ranked(blanks_added, verdict != Verdict.UNIQUE, cell, fix))
    # The changes that add a blank clue are offered only if there are no others.
    offered = [one for one in found if one.blanks_added <= 0] or found
    return [one.fix for one in sorted(offered)[:_MOST_OFFERED]]


def _cells(layout: Layout, runs: Iterable[int]) -> Iterator[int]:
    for run in runs:
        cells = layout.runs[run]
        step = 1 if run < layout.across_runs else layout.cols
        yield from cells
        for end in cells[0] - step, cells[-1] + step:
            is_in_playing_area = layout.cols < end < layout.size and end % layout.cols != 0
            if is_in_playing_area and not layout.white[end]:
                yield end
