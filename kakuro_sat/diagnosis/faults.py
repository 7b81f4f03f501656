"""The search for what is wrong with a board that has no solution. `diagnose` and `repair` share it.

The cheap work comes first: a conflict, the fixes of one change, and if there are none, the separate
troubles with the fixes of each alone. The search for changes that mend everything at once can take
far longer, so it comes last. When time runs out, every step keeps what it has found.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import TypeVar

from kakuro_sat.core.board import LARGE, Board
from kakuro_sat.core.edits import Item, is_given
from kakuro_sat.core.errors import LimitError
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis import troubles
from kakuro_sat.diagnosis.conflict import Conflict
from kakuro_sat.diagnosis.findings import Fix, LayoutFix, Trouble
from kakuro_sat.diagnosis.fixes import Fixes
from kakuro_sat.diagnosis.layout_fixes import layout_fixes
from kakuro_sat.diagnosis.theme import Theme
from kakuro_sat.presolve import arithmetic
from kakuro_sat.solving.context import Context

_AnyFix = TypeVar("_AnyFix", Fix, LayoutFix)

# Every try propagates the whole board. So a grid of more squares than this is first cropped to the
# regions that have no solution.
_CROPPED_ABOVE = LARGE // 10


class Faults:
    """`board` is the part of the whole that has the faults."""

    def __init__(
        self, whole: Board, theme: Theme, context: Context, rng: Random, solvable: bool = False
    ) -> None:
        """A `solvable` board is at fault only in that no solution has the theme's digits."""
        self._context, self._rng = context, rng
        self.board, self._theme = whole, theme
        self._verdict_of_rest = Verdict.UNIQUE  # the worst among the regions that are set aside
        if whole.layout.size > _CROPPED_ABOVE:
            with suppress(LimitError):
                self._set_solvable_regions_aside()
        unsolvable = self._theme.held_in(self.board) if solvable else self.board
        self.conflict = Conflict(unsolvable, context)
        self.fixes = Fixes(self.board, self._theme, context, rng)
        with suppress(LimitError):
            context.deadline.begin("looking for a conflict")
            self.conflict.localize(rng)
            self.conflict.explain()
            context.deadline.begin("trying fixes")
            if self.conflict.items:
                self.fixes.search(self.conflict.items, most=1)

    def search_jointly(self) -> None:
        """Go on to the fixes of several changes."""
        if self.conflict.items:
            with suppress(LimitError):
                self._context.deadline.begin("trying fixes")
                self.fixes.search(self.conflict.items)

    def _set_solvable_regions_aside(self) -> None:
        whole, theme = self.board, self._theme
        faulty_runs: list[int] = []
        other_verdicts = {Verdict.UNIQUE}
        for runs in whole.layout.region_runs:
            verdict = theme.cropped(runs).decide(whole.cropped(runs), self._context).verdict
            self._context.deadline.check()
            if verdict == Verdict.NONE:
                faulty_runs += runs
            else:
                other_verdicts.add(verdict)
        faulty_runs.sort()
        self.board, self._theme = whole.cropped(faulty_runs), theme.cropped(faulty_runs)
        self._verdict_of_rest = max(other_verdicts, key=list(Verdict).index)

    def of_whole(self, fix: _AnyFix) -> _AnyFix:
        """The fix with its verdict on the whole board, which is unique only if the rest is too."""
        if fix.verdict == Verdict.UNIQUE:
            return replace(fix, verdict=self._verdict_of_rest)
        return fix

    def troubles(self, quick: bool) -> tuple[Trouble, ...]:
        """Each separate fault, with its own fixes. This also makes `conflict` minimal.

        If no single change gives a solution, a `quick` look leaves out the two slow steps: the
        joint search, and making the conflicts minimal.
        """
        separate = [self.conflict]
        shares: list[list[Fix]] = [[]]
        with suppress(LimitError):
            self.fixes.try_sides_exchanged(self.conflict.items)
            if not self.fixes.found:
                separate, shares = self._told_apart(minimal=False)
            if self.fixes.found or not quick:
                self.search_jointly()
                separate, shares = self._told_apart(minimal=True)
        conflicts: list[Sequence[Item]] = [conflict.items for conflict in separate]
        if self.fixes.found:
            conflicts, shares = troubles.shares(self.board, conflicts, self.fixes)
        shares = [[self.of_whole(fix) for fix in share] for share in shares]
        return troubles.troubles_of(self.board, conflicts, shares, [one.total for one in separate])

    def _told_apart(self, minimal: bool) -> tuple[list[Conflict], list[list[Fix]]]:
        """Conflicts that share no item and, while the whole has no fix, the fixes of each alone."""
        board, context = self.board, self._context
        # An item whose change alone is a fix must be in every conflict, so all conflicts overlap.
        in_every_conflict = {
            item for values in self.fixes.found.values() if len(values) == 1 for item in values
        }
        if minimal:
            self.conflict.minimize(in_every_conflict)
        separate = [self.conflict]
        if self.conflict.items and not in_every_conflict:
            separate += troubles.further_conflicts(
                board, self.conflict.items, minimal, context, self._rng
            )
        if self.fixes.found:
            return separate, []
        conflicts = [conflict.items for conflict in separate]
        shares: list[list[Fix]] = [[] for _ in separate]
        for at, conflict in enumerate(separate):
            self.fixes.add_conflict(conflict.items)
            if minimal or conflict.is_local:
                shares[at] = troubles.fixes_alone(board, self._theme, conflicts, at, context)
        return separate, shares

    def layout_fixes(self) -> tuple[LayoutFix, ...]:
        """The cells, in and round the conflict, that may have been typed in the wrong colour."""
        board, items = self.board, self.conflict.items
        runs = board.layout.runs_through(~item for item in items if is_given(item))
        runs += [item for item in items if not is_given(item)]
        runs += arithmetic.out_of_reach(board)
        try:
            return tuple(map(self.of_whole, layout_fixes(board, runs, self._theme, self._context)))
        except LimitError:
            return ()
