"""The changes that give an unsolvable puzzle a solution. Each is solved before it is offered."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random

from kakuro_sat.core.board import Board
from kakuro_sat.core.digits import digit_sets, up_to
from kakuro_sat.core.edits import (
    Item,
    changed,
    changes_between,
    items_of,
    value_of,
    values_for,
)
from kakuro_sat.core.puzzle import Puzzle, board_of, with_board
from kakuro_sat.core.results import Verdict
from kakuro_sat.diagnosis.conflict import Conflict, dead_end
from kakuro_sat.diagnosis.findings import Fix
from kakuro_sat.presolve import arithmetic
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import checked, decide

_CONFLICTS = 20_000
_MOST_PAIRS = 50
_EXCHANGED, _SIDES_EXCHANGED = "two clues exchanged", "down and across exchanged"


def slip_of(old: int, new: int) -> str | None:
    if abs(old - new) in (1, 10):
        return f"off by {'one' if abs(old - new) == 1 else 'ten'}"
    return "digits transposed" if str(old) == str(new)[::-1] else None


def _strangeness(old: int, new: int) -> int:
    return 0 if slip_of(old, new) else abs(old - new)


def merit(fix: Fix) -> tuple[bool, int, int]:
    """Lower is better. Fixes that tie are equally good."""
    if fix.slip in (_EXCHANGED, _SIDES_EXCHANGED):
        (r1, c1), (r2, c2) = (change.cell for change in fix.changes)
        return fix.verdict != Verdict.UNIQUE, 0, abs(r1 - r2) + abs(c1 - c2)
    strangeness = sum(_strangeness(change.old, change.new) for change in fix.changes)
    return fix.verdict != Verdict.UNIQUE, len(fix.changes), strangeness


class Fixes:
    """Any fix changes a member of every conflict, so only those are suspects."""

    def __init__(self, puzzle: Puzzle, context: Context) -> None:
        self._puzzle = puzzle
        self._board = board_of(puzzle)
        self._context = context
        self._tried: set[frozenset[tuple[Item, int]]] = set()
        self.found: dict[Fix, dict[Item, int]] = {}
        self.complete = True

    def ranked(self) -> list[Fix]:
        return sorted(self.found, key=lambda fix: (merit(fix), self._loosening(fix), str(fix)))

    def _loosening(self, fix: Fix) -> float:
        """Setters favour sums with few digit sets, so a slip tends to add sets, and its fix to
        take them away."""
        board, factor = self._board, 1.0
        for run, new in self.found[fix].items():
            if run >= 0:
                shape = len(board.layout.runs[run]), up_to(board.digits)
                factor *= len(digit_sets(new, *shape)) / (
                    len(digit_sets(board.sums[run], *shape)) or 1
                )
        return factor

    def try_singles(self, suspects: Sequence[Item]) -> None:
        for item in suspects:
            for value in self._values(self._board, item):
                self._try({item: value}, slip_of(value_of(self._board, item), value))

    def try_exchanges(self, suspects: Sequence[Item]) -> None:
        board, layout = self._board, self._board.layout
        for one in suspects:
            for other in items_of(board):
                a, b = value_of(board, one), value_of(board, other)
                if min(one, other) < 0 or a == b:
                    continue
                if b in values_for(board, one) and a in values_for(board, other):
                    same_cell = layout.clue_cell(one) == layout.clue_cell(other)
                    self._try({one: b, other: a}, _SIDES_EXCHANGED if same_cell else _EXCHANGED)

    def try_pairs(self, suspects: Sequence[Item], rng: Random) -> None:
        for values in self._pairs(suspects, rng):
            if len(self.found) >= _MOST_PAIRS:
                self.complete = False
                return
            self._try(values, None)

    def _pairs(self, suspects: Sequence[Item], rng: Random) -> list[dict[Item, int]]:
        pairs = []
        for one in suspects:
            # No value of `one` is a fix, so the board without it still has a conflict.
            without = changed(self._board, {one: 0})
            rest = Conflict(without, self._context)
            rest.localize(rng, centres=1)
            for other in rest.items:
                if dead_end(changed(without, {other: 0}), self._context) is not None:
                    continue
                for value in values_for(self._board, one):
                    if value != value_of(self._board, one):
                        seconds = self._values(changed(self._board, {one: value}), other)
                        pairs += [{one: value, other: second} for second in seconds]

        def distance(values: dict[Item, int]) -> int:
            return sum(_strangeness(value_of(self._board, at), new) for at, new in values.items())

        return sorted(pairs, key=distance)

    def _values(self, board: Board, item: Item) -> Iterator[int]:
        """The new values worth a try. In a fully clued region only one can balance the totals."""
        old = value_of(board, item)
        values: Sequence[int] = values_for(board, item)
        for region in arithmetic.totals(board):
            if item in region.runs:
                surplus = region.across - region.down
                balancing = old - surplus if item < board.layout.across_runs else old + surplus
                values = [balancing] if balancing in values else []
        return (value for value in values if value != old)

    def _try(self, values: dict[Item, int], slip: str | None) -> None:
        if (key := frozenset(values.items())) in self._tried:
            return
        self._tried.add(key)
        self._context.clock.task = f"trying fixes, {len(self.found)} found"
        board = changed(self._board, values)
        found = decide(board, self._context, budget=_CONFLICTS)
        if found.first:
            checked(with_board(self._puzzle, board), found.first)
            self.found[Fix(changes_between(self._board, board), found.verdict, slip)] = values
        if found.verdict == Verdict.UNKNOWN:
            self.complete = False
            self._context.clock.check()
