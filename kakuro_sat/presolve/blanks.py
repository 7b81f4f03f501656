"""The totals argument where a few clues are blank: it bounds what their sums can be.

The across sums of a region add up the same cells as its down sums. If the down clues make 60, and
the across clues make 26 with one left blank, that one must be 34. With two blank, each can have
only the sums for which the other can make up the difference.
"""

from collections.abc import Sequence
from typing import NamedTuple

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import DIGITS, ONLY, reach
from kakuro_sat.core.supports import supports
from kakuro_sat.core.words import counted, listed
from kakuro_sat.kernel.candidates import Candidates
from kakuro_sat.presolve.bridges import Unbalanced, sign_of

_FEW = 6  # with more blanks than this, the totals say next to nothing


def possible_sums(candidates: Candidates, run: int) -> list[int]:
    """The sums that the run's candidates can make."""
    masks = tuple(candidates.of_each(candidates.layout.runs[run]))
    least, most = candidates.sum_bounds(run)
    least = max(least, sum(DIGITS[mask][0] for mask in masks))
    most = min(most, sum(DIGITS[mask][-1] for mask in masks))
    return [total for total in range(least, most + 1) if all(supports(total, masks))]


def bound_blanks(candidates: Candidates, cells: Sequence[int]) -> bool:
    """Narrow the sums of the blank clues of one open area. Returns whether any was narrowed."""
    layout, sums = candidates.layout, candidates.board.sums
    runs = layout.runs_through(cells)
    blanks = [run for run in runs if not sums[run]]
    if not 0 < len(blanks) <= _FEW:
        return False
    # With across sums counted as positive and down sums as negative, the open cells cancel out.
    # So `known` and the signed sums of the blank clues must add up to 0.
    sign = {run: sign_of(layout, run) for run in runs}
    known = sum(sign[run] * candidates.remainder(run) for run in runs if sums[run])
    for run in blanks:
        known -= sign[run] * sum(ONLY[mask] for mask in candidates.of_each(layout.runs[run]))
    options = {run: possible_sums(candidates, run) for run in blanks}
    bounds = {}
    for run in blanks:
        rests = {known}
        for other in blanks:
            if other != run:
                rests = {rest + sign[other] * total for rest in rests for total in options[other]}
        kept = [total for total in options[run] if -sign[run] * total in rests]
        if not kept:
            raise Unbalanced(cells[0])
        if (kept[0], kept[-1]) != (options[run][0], options[run][-1]):
            bounds[run] = kept[0], kept[-1]
    candidates.bound_sums(bounds)
    return bool(bounds)


class Demand(NamedTuple):
    """What the totals ask of a region's blank clues, in the setter's words."""

    text: str
    can_be_met: bool


def demand_on_blanks(board: Board, cell: int) -> Demand | None:
    """For the region of this cell, if it has a few blank clues."""
    layout, sums = board.layout, board.sums
    runs = next(runs for runs in layout.region_runs if layout.across[cell] in runs)
    across = [run for run in runs if layout.direction(run) == "across"]
    down = [run for run in runs if layout.direction(run) == "down"]
    across_total, down_total = (sum(sums[run] for run in side) for side in (across, down))
    blank_across, blank_down = ([run for run in side if not sums[run]] for side in (across, down))
    if not 0 < len(blank_across) + len(blank_down) <= _FEW:
        return None
    # The blank clues of one side must add up to `wanted` more than those of the other.
    if not blank_across or (blank_down and across_total > down_total):
        more, less, wanted = blank_down, blank_across, across_total - down_total
    else:
        more, less, wanted = blank_across, blank_down, down_total - across_total
    text = (
        f"the across clues add up to {across_total} and the down clues to {down_total}, so the "
        f"blank {listed(map(layout.name, more))} must "
    )
    text += f"make {wanted} together" if len(more) > 1 else f"be {wanted}"
    if less:
        text += f" more than the blank {listed(map(layout.name, less))}"
    if len(runs) < len(sums):
        text = f"in the region of {layout.place(layout.runs[runs[0]][0])}, {text}"

    (more_least, more_most), (less_least, less_most) = _span(board, more), _span(board, less)
    least, most = more_least - less_most, more_most - less_least
    if least <= wanted <= most:
        return Demand(text, True)
    cells = counted(sum(layout.lengths[run] for run in more), "cell")
    verb, limit = ("can", f"at most {most}") if wanted > most else ("must", f"at least {least}")
    subject = "the difference is" if less else f"{cells} {verb} make"
    return Demand(f"{text}, but {subject} {limit}", False)


def _span(board: Board, runs: Sequence[int]) -> tuple[int, int]:
    """The least and the most that these runs can add up to together."""
    spans = [reach(board.layout.lengths[run], board.digits) for run in runs]
    return sum(span[0] for span in spans), sum(span[-1] for span in spans)
