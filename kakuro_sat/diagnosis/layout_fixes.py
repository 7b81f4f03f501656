"""A block typed as a white cell, or a white cell typed as a block."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from kakuro_sat.core.board import Board, Layout
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.findings import LayoutFix
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

_CONFLICTS = 2000
_MOST_TRIED = 400
_MOST = 10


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


def layout_fixes(board: Board, runs: Iterable[int], context: Context) -> list[LayoutFix]:
    """Try each cell in these runs or at their ends. Fewest blank clues come first.

    A new block mostly starts a run with no clue, which loosens any puzzle enough to have a
    solution. So a change that adds a blank clue counts only if the puzzle is then unique.
    """
    layout, found = board.layout, []
    for cell in _first_few(_cells(layout, runs)):
        context.clock.check()
        if not (after := toggled(board, cell)):
            continue
        verdict = decide(after, context, budget=_CONFLICTS).verdict
        context.clock.check()
        blanks = after.sums.count(0) - board.sums.count(0)
        if verdict == Verdict.UNIQUE or (verdict == Verdict.MULTIPLE and blanks < all(board.sums)):
            fix = LayoutFix(layout.place(cell), "block" if layout.white[cell] else "white", verdict)
            found.append((blanks, verdict != Verdict.UNIQUE, cell, fix))
    # If one change leaves no clue blank that need be, the others are idle.
    best = min((blanks for blanks, *_ in found), default=0)
    return [fix for blanks, *_, fix in sorted(found) if blanks <= 0 or best > 0][:_MOST]


def _first_few(cells: Iterable[int]) -> list[int]:
    """The first different ones, since there may be a whole grid of them."""
    few: list[int] = []
    for cell in cells:
        if cell not in few:
            few.append(cell)
        if len(few) == _MOST_TRIED:
            break
    return few


def _cells(layout: Layout, runs: Iterable[int]) -> Iterator[int]:
    for run in runs:
        cells = layout.runs[run]
        step = 1 if run < layout.across_runs else layout.cols
        yield from cells
        for end in cells[0] - step, cells[-1] + step:
            if layout.cols < end < layout.size and end % layout.cols and not layout.white[end]:
                yield end
