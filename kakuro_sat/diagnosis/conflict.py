"""A small set of clues and givens that cannot all hold.

Each question is asked of a board with the other clues blanked, and is propagated afresh, so no
candidate that a dropped clue removed can linger.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from random import Random

from kakuro_sat.core.board import Board
from kakuro_sat.core.edits import Item, cells_of, items_of, keeping
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis import totals
from kakuro_sat.diagnosis.findings import RegionTotal
from kakuro_sat.kernel.candidates import Candidates, DeadEnd
from kakuro_sat.presolve import arithmetic
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

Refutes = Callable[[Sequence[Item]], bool]
_CENTRES = 8  # the places from which a small conflict is looked for
_CELLS_TO_SPARE = 6000  # every try propagates the whole grid, so a giant gets fewer
_SMALL_ENOUGH = 2  # items, at which no further centre is tried
# The SAT solver's budget for one question. Once minimality is out of reach, hard questions are not
# worth the wait.
_SAT_CONFLICTS, _SAT_CONFLICTS_IN_DOUBT = 5000, 250
# Nearly every clue of a total is needed, and to show that of one takes a solution of the others.
_MOST_TRIED_IN_A_TOTAL = 24


def dead_end(board: Board, context: Context) -> int | None:
    """The cell at which propagation fails, if it does."""
    context.deadline.check()
    try:
        Candidates(board)
    except DeadEnd as end:
        return end.cell
    return None


def by_distance(board: Board, items: list[Item], centre: int) -> list[Item]:
    cols = board.layout.cols
    row, col = divmod(centre, cols)

    def distance(item: Item) -> tuple[int, int]:
        cells = cells_of(board, item)
        (top, left), (bottom, right) = divmod(cells[0], cols), divmod(cells[-1], cols)
        return max(0, top - row, row - bottom) + max(0, left - col, col - right), len(cells)

    return sorted(items, key=distance)


class Conflict:
    """`items` is the smallest conflict met so far, so it is good whenever time runs out."""

    def __init__(self, board: Board, context: Context) -> None:
        """The board must have no solution."""
        self._board = board
        self._context = context
        self._doubtful = False
        self.minimal = False
        self.total: RegionTotal | None = None  # which explains `items`, if they are many
        self.effort = 0  # in propagations
        known = [[run] for run in arithmetic.out_of_reach(board) if board.sums[run]]
        known += [region.runs for region in arithmetic.unbalanced(board)]
        self.items = min([*known, items_of(board)], key=len)
        if max(board.layout.lengths) > board.digits:
            self.items = []

    def localize(self, rng: Random, centres: int = _CENTRES) -> bool:
        """Look for small conflicts that propagation shows, around one centre after another.

        Returns whether there is one.
        """
        board = self._board
        if len(self.items) <= 1:
            return len(self.items) == 1
        centre = dead_end(board, self._context)
        if centre is None:
            return False
        for _ in range(min(centres, 1 + _CELLS_TO_SPARE // len(board.layout.cells))):
            found = _shrink(
                [], by_distance(board, items_of(board), centre), self._propagation_refutes
            )
            if len(self.items) <= _SMALL_ENOUGH:
                break
            centre = rng.choice(cells_of(board, rng.choice(found)))
        return True

    @property
    def is_local(self) -> bool:
        """Whether propagation shows it. If not, it may hold most of the board until minimized."""
        return dead_end(keeping(self._board, self.items), self._context) is not None

    def explain(self) -> None:
        """If the conflict is too large to check by eye, take one that a region total explains."""
        if len(self.items) > totals.FEW_CLUES:
            if found := totals.explanation_of(self._board, self._context):
                items = list(dict.fromkeys([*found.total.runs, *found.against]))
                # A total of more clues would say less of where the fault is, and hide other faults.
                if len(items) <= len(self.items):
                    self.items, self.total = items, totals.described(self._board, found)

    def minimize(self, needed: Collection[Item] = ()) -> None:
        """Drop all that can be dropped. `needed` are known to be in every conflict."""
        if self.items:
            kept = [item for item in self.items if item in needed]
            centre = cells_of(self._board, (kept or self.items)[0])[0]
            rest = by_distance(
                self._board, [item for item in self.items if item not in needed], centre
            )
            if self.total and self.total.boundary and len(rest) > _MOST_TRIED_IN_A_TOTAL:
                return
            if rest and not self._refutes(kept):
                self.items = kept + _shrink(kept, rest, self._refutes)
        self.minimal = not self._doubtful

    def _noted(self, items: Sequence[Item], refuted: bool) -> bool:
        self.effort += 1
        if refuted and len(items) < len(self.items):
            self.items = list(items)
            if self.total and not self.total.boundary:
                self.total = None  # that a whole region is out of balance now says less
        return refuted

    def _propagation_refutes(self, items: Sequence[Item]) -> bool:
        return self._noted(items, dead_end(keeping(self._board, items), self._context) is not None)

    def _refutes(self, items: Sequence[Item]) -> bool:
        budget = _SAT_CONFLICTS_IN_DOUBT if self._doubtful else _SAT_CONFLICTS
        found = decide(keeping(self._board, items), self._context, prove=False, budget=budget)
        if found.verdict != Verdict.NONE and not found.first:
            self._context.deadline.check()
            self._doubtful = True
        return self._noted(items, found.verdict == Verdict.NONE)


def minimal_conflict(board: Board, context: Context, rng: Random) -> list[Item]:
    """Find a few clues and givens that cannot all hold. The board must have no solution."""
    conflict = Conflict(board, context)
    conflict.localize(rng)
    conflict.minimize()
    return conflict.items


def _shrink(kept: list[Item], items: list[Item], refutes: Refutes) -> list[Item]:
    """The part of `items` that `kept` needs in order to be refuted, early ones by preference.

    This is QuickXplain. `kept` alone is not refuted, and with all of `items` it is.
    """
    if len(items) == 1:
        return items
    near, far = items[: len(items) // 2], items[len(items) // 2 :]
    if refutes(kept + near):
        return _shrink(kept, near, refutes)
    far = _shrink(kept + near, far, refutes)
    return far if refutes(kept + far) else _shrink(kept + far, near, refutes) + far
