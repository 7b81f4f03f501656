"""Why a puzzle is not unique, and what would mend it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Unpack

from kakuro_sat.core.board import LARGE, Board, as_fill
from kakuro_sat.core.digits import DIGITS
from kakuro_sat.core.edits import clues_of
from kakuro_sat.core.errors import LimitError
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Result, Verdict
from kakuro_sat.core.rules import Answer
from kakuro_sat.diagnosis import troubles
from kakuro_sat.diagnosis.ambiguity import Ambiguity
from kakuro_sat.diagnosis.blank_clues import blank_clues
from kakuro_sat.diagnosis.conflict import Conflict
from kakuro_sat.diagnosis.findings import BlankClue, Diagnosis, Fix, Imbalance, LayoutFix, Trouble
from kakuro_sat.diagnosis.fixes import Fixes, fix_of
from kakuro_sat.diagnosis.key import Key, read_key
from kakuro_sat.diagnosis.layout_fixes import layout_fixes
from kakuro_sat.presolve import arithmetic
from kakuro_sat.solving.context import Context, Options, patient
from kakuro_sat.solving.verdict import decide, result_of

_FEW_BLANKS = 4


def diagnose(
    puzzle: Puzzle,
    *,
    seed: int = 0,
    blanks: bool = True,
    answer: Answer | None = None,
    **options: Unpack[Options],
) -> Diagnosis:
    """Find the conflicts and their fixes, or the open cells. At the timeout it tells what it knows.

    `answer` is the solution that was meant: the clues that differ from it are then simply named.
    `blanks=False` leaves out the sums that blank clues could take, which is slow if there are many.
    """
    with Context(**patient(options)) as context:
        key = None if answer is None else read_key(puzzle, answer, context)
        if key and not key.wrong and not key.recoloured:
            puzzle = replace(puzzle, fill=key.board.layout.as_rows(key.fill))
        result = result_of(puzzle, context)
        if key and (key.wrong or key.recoloured):
            found = _against_key(puzzle, key, result, context)
        elif result.verdict == Verdict.NONE:
            found = _of_none(board_of(puzzle), result, context, Random(seed))
        elif result.verdict == Verdict.MULTIPLE:
            found = _of_multiple(board_of(puzzle), result, context, Random(seed), blanks)
        else:
            unique = result.verdict == Verdict.UNIQUE
            found = Diagnosis(result.verdict, result.solution, result.reason, unique)
    return replace(found, notes=tuple(key.notes)) if key else found


class Faults:
    """The search for what is wrong with an unsolvable board. It keeps what it has at a timeout.

    `board` is the part of it that has the faults.
    """

    def __init__(self, whole: Board, context: Context, rng: Random) -> None:
        self._context, self._rng = context, rng
        self.board, self._rest = whole, Verdict.UNIQUE
        with suppress(LimitError):
            self._set_sound_regions_aside()
        self.conflict = Conflict(self.board, context)
        self.fixes = Fixes(self.board, context, rng)
        with suppress(LimitError):
            context.clock.begin("looking for a conflict")
            self.conflict.localize(rng)
            context.clock.begin("trying fixes")
            if self.conflict.items:
                self.fixes.search(self.conflict.items)

    def _set_sound_regions_aside(self) -> None:
        whole = self.board
        if whole.layout.size <= LARGE // 10:
            return
        faulty, rest = [], {Verdict.UNIQUE}
        for runs in whole.layout.region_runs:
            verdict = decide(whole.cropped(runs), self._context).verdict
            self._context.clock.check()
            faulty += runs * (verdict == Verdict.NONE)
            rest.add(verdict)
        self.board = whole.cropped(sorted(faulty))
        self._rest = max(rest - {Verdict.NONE}, key=list(Verdict).index)

    def of_whole(self, fix: Fix) -> Fix:
        return replace(fix, verdict=self._rest) if fix.verdict == Verdict.UNIQUE else fix

    def troubles(self) -> tuple[Trouble, ...]:
        board, context, fixes = self.board, self._context, self.fixes
        conflicts = [self.conflict.items]
        with suppress(LimitError):
            singles = [values for values in fixes.found.values() if len(values) == 1]
            self.conflict.minimize({item for values in singles for item in values})
            conflicts = [self.conflict.items]
            if self.conflict.items and not singles:
                for items in troubles.further_conflicts(board, conflicts[0], context, self._rng):
                    conflicts.append(items)
        conflicts[0] = self.conflict.items
        shares = troubles.shares(board, conflicts, fixes)
        with suppress(LimitError):
            for at in range(len(conflicts)) if conflicts[1:] and not fixes.found else ():
                shares[at] = troubles.fixes_alone(board, conflicts, at, context, self._rng)
        return troubles.troubles_of(board, conflicts, [list(map(self.of_whole, s)) for s in shares])

    def layout_fixes(self) -> tuple[LayoutFix, ...]:
        board = self.board
        runs = board.layout.runs_through(~item for item in self.conflict.items if item < 0)
        runs += [item for item in self.conflict.items if item >= 0] + arithmetic.out_of_reach(board)
        with suppress(LimitError):
            found = layout_fixes(board, runs, self._context)
            return tuple(
                replace(fix, verdict=self._rest) if fix.verdict == Verdict.UNIQUE else fix
                for fix in found
            )
        return ()


def _imbalances(board: Board) -> tuple[Imbalance, ...]:
    return tuple(Imbalance(r.first, r.across, r.down) for r in arithmetic.unbalanced(board))


def _of_none(board: Board, result: Result, context: Context, rng: Random) -> Diagnosis:
    faults = Faults(board, context, rng)
    found, fixes = faults.troubles(), faults.fixes
    return Diagnosis(
        Verdict.NONE,
        reason=result.reason,
        complete=fixes.fewest in fixes.exhausted or not faults.conflict.items,
        imbalances=_imbalances(faults.board),
        conflict=clues_of(faults.board, faults.conflict.items),
        minimal=faults.conflict.minimal,
        fixes=tuple(faults.of_whole(f) for f in fixes.ranked() if len(f.changes) == fixes.fewest),
        troubles=found,
        layout_fixes=faults.layout_fixes(),
    )


def _against_key(puzzle: Puzzle, key: Key, result: Result, context: Context) -> Diagnosis:
    board, layout = key.board, key.board.layout
    verdict = decide(key.meant, context, key.fill).verdict
    each = [[fix_of(board, {item: value}, verdict)] for item, value in key.wrong.items()]
    return Diagnosis(
        result.verdict,
        result.solution,
        result.reason,
        imbalances=_imbalances(board_of(puzzle)),
        conflict=clues_of(board, key.wrong),
        fixes=(fix_of(board, key.wrong, verdict),) if key.wrong else (),
        troubles=troubles.troubles_of(board, [[item] for item in key.wrong], each),
        layout_fixes=tuple(
            LayoutFix(layout.place(cell), "white" if layout.white[cell] else "block", verdict)
            for cell in key.recoloured
        ),
    )


def _of_multiple(
    board: Board, result: Result, context: Context, rng: Random, try_blanks: bool
) -> Diagnosis:
    assert result.solution and result.second
    first = as_fill(result.solution)
    ambiguity = Ambiguity(board, first, as_fill(result.second), context)
    explored = complete = False
    blanks: list[BlankClue] = []
    recolourings: list[LayoutFix] = []
    with suppress(LimitError):
        context.clock.begin("looking for open cells")
        ambiguity.explore(rng)
        explored = True
        for blank in blank_clues(board, first, ambiguity.seen, context) if try_blanks else ():
            blanks.append(blank)
        if board.sums.count(0) <= _FEW_BLANKS and len(ambiguity.open_cells()) <= 40:
            unclued = [run for run, total in enumerate(board.sums) if not total]
            suspects = unclued + board.layout.runs_through(ambiguity.open_cells())
            recolourings = layout_fixes(board, suspects, context)
        complete = True
    digits = [(board.layout.place(c), DIGITS[ambiguity.seen[c]]) for c in ambiguity.open_cells()]
    return Diagnosis(
        Verdict.MULTIPLE,
        result.solution,
        complete=complete,
        open=FrozenMap(digits),
        areas=tuple(ambiguity.areas(explored)),
        blanks=tuple(blanks),
        layout_fixes=tuple(fix for fix in recolourings if fix.verdict == Verdict.UNIQUE),
    )
