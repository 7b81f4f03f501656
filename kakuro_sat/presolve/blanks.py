"""The totals argument where a few clues are blank: it bounds what their sums can be."""

from __future__ import annotations

from collections.abc import Sequence

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import DIGITS, reach
from kakuro_sat.core.supports import supports
from kakuro_sat.core.words import counted, listed
from kakuro_sat.kernel.narrowing import Narrowing
from kakuro_sat.presolve.bridges import Unbalanced
from kakuro_sat.presolve.narrowing import DeadEnd

_FEW = 6  # with more blanks than this, the totals say next to nothing


def possible_sums(narrowed: Narrowing, run: int) -> list[int]:
    """The sums that the run's candidates can make."""
    masks = tuple([narrowed.candidates[cell] for cell in narrowed.layout.runs[run]])
    least = max(narrowed.least[run], sum(DIGITS[mask][0] for mask in masks))
    most = min(narrowed.most[run], sum(DIGITS[mask][-1] for mask in masks))
    return [total for total in range(least, most + 1) if supports(total, masks)[0]]


def bound_blanks(narrowed: Narrowing, cells: Sequence[int]) -> bool:
    """Narrow the sums of the blank clues of one open area. Returns whether any was narrowed."""
    layout, sums = narrowed.layout, narrowed.board.sums
    runs = layout.runs_through(cells)
    blanks = [run for run in runs if not sums[run]]
    if not 0 < len(blanks) <= _FEW:
        return False
    # Count across sums as positive and down sums as negative: the open cells then cancel out.
    sign = {run: 1 if run < layout.across_runs else -1 for run in runs}
    known = sum(sign[run] * narrowed.left(run) for run in runs if sums[run])
    options = {}
    for run in blanks:
        masks = [DIGITS[narrowed.candidates[cell]] for cell in layout.runs[run]]
        known -= sign[run] * sum(digits[0] for digits in masks if len(digits) == 1)
        options[run] = possible_sums(narrowed, run)
    changed = False
    for run in blanks:
        others = {known}
        for other in blanks:
            if other != run:
                others = {total + sign[other] * more for total in others for more in options[other]}
        kept = [total for total in options[run] if -sign[run] * total in others]
        if not kept:
            raise Unbalanced(cells[0])
        if (kept[0], kept[-1]) != (options[run][0], options[run][-1]):
            narrowed.least[run], narrowed.most[run] = kept[0], kept[-1]
            narrowed.wake(run)
            changed = True
    if not narrowed.narrow():
        raise DeadEnd(narrowed)
    return changed


def in_words(board: Board, cell: int) -> tuple[str, bool] | None:
    """What the totals demand of the blank clues in a cell's region, and whether that can be met."""
    layout, sums = board.layout, board.sums
    runs = next(runs for runs in layout.region_runs if layout.across[cell] in runs)
    sides = [[run for run in runs if layout.direction(run) == way] for way in ("across", "down")]
    totals = [sum(sums[run] for run in side) for side in sides]
    blanks = [[run for run in side if not sums[run]] for side in sides]
    if not 0 < len(blanks[0] + blanks[1]) <= _FEW:
        return None
    if not blanks[0] or (blanks[1] and totals[0] > totals[1]):
        blanks.reverse()
        wanted = totals[0] - totals[1]
    else:
        wanted = totals[1] - totals[0]
    more, less = ([reach(len(layout.runs[run]), board.digits) for run in side] for side in blanks)
    least = sum(span[0] for span in more) - sum(span[-1] for span in less)
    most = sum(span[-1] for span in more) - sum(span[0] for span in less)
    names = [listed(map(layout.name, side)) for side in blanks]
    demand = f"make {wanted} together" if more[1:] else f"be {wanted}"
    text = (
        f"the across clues add up to {totals[0]} and the down clues to {totals[1]}, so the blank "
        f"{names[0]} must {demand}{f' more than the blank {names[1]}' if less else ''}"
    )
    if len(runs) < len(sums):
        text = f"in the region of {layout.place(layout.runs[runs[0]][0])}, {text}"
    if least <= wanted <= most:
        return text, True
    cells = counted(sum(len(layout.runs[run]) for run in blanks[0]), "cell")
    limit = f"at most {most}" if wanted > most else f"at least {least}"
    make = f"{cells} {'can' if wanted > most else 'must'} make"
    return f"{text}, but {'the difference is' if less else make} {limit}", False
