"""Why a puzzle is not unique, and what would mend it.

What is looked for depends on the verdict. With no solution, it is the clues that conflict, and
their fixes (`faults.py`). With several, it is the cells that are open (`ambiguity.py`), and the
sums that blank clues could take. If the setter's key disagrees with the puzzle, no search is
needed. Every fix and sum that a search suggests keeps the highlighted theme (`theme.py`).
"""

from contextlib import suppress
from dataclasses import replace
from random import Random
from typing import Unpack

from kakuro_sat.core.board import Board, as_fill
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
from kakuro_sat.diagnosis.faults import Faults
from kakuro_sat.diagnosis.findings import BlankClue, Diagnosis, Imbalance, LayoutFix
from kakuro_sat.diagnosis.key import Key, read_key
from kakuro_sat.diagnosis.layout_fixes import layout_fixes
from kakuro_sat.diagnosis.prospects import Completions
from kakuro_sat.diagnosis.ranking import fix_of
from kakuro_sat.diagnosis.theme import named, solution_with, theme_of, typed_theme
from kakuro_sat.presolve import arithmetic
from kakuro_sat.solving.context import Context, Options, with_default_timeout
from kakuro_sat.solving.verdict import decide, result_of

# A block of the wrong colour is suspected only in a puzzle that is this close to being unique.
_FEW_BLANKS, _FEW_OPEN_CELLS = 4, 40


def diagnose(
    puzzle: Puzzle,
    *,
    seed: int = 0,
    blanks: bool = True,
    quick: bool = False,
    answer: Answer | None = None,
    **options: Unpack[Options],
) -> Diagnosis:
    """Find the conflicts and their fixes, or the open cells. At the timeout it tells what it knows.

    `answer` is the solution that was meant: the clues that differ from it are then simply named.
    `blanks=False` leaves out the sums that blank clues could take, which is slow if there are many.
    `quick=True` gives each of several troubles its own fixes, and leaves out the slow search for
    changes that mend them all at once.
    """
    with Context(**with_default_timeout(options)) as context:
        key = None if answer is None else read_key(puzzle, answer, context)
        meant = puzzle
        if key and not key.differs:
            meant = replace(puzzle, fill=key.board.layout.as_rows(key.fill))
        result = result_of(meant, context)
        if key and key.differs:
            found = _against_key(puzzle, key, result, context)
        elif result.verdict == Verdict.NONE:
            found = _of_none(puzzle, result, context, Random(seed), quick)
        elif result.verdict == Verdict.MULTIPLE:
            found = _of_multiple(meant, result, context, Random(seed), blanks)
        else:
            unique = result.verdict == Verdict.UNIQUE
            found = Diagnosis(result.verdict, result.solution, result.reason, unique)
        if key:
            return _with_notes_on_key(found, puzzle, key, context)
        return replace(found, notes=_notes_on_theme(puzzle, result, context))


def _with_notes_on_key(found: Diagnosis, puzzle: Puzzle, key: Key, context: Context) -> Diagnosis:
    try:
        theme = theme_of(puzzle, context)
    except LimitError:
        theme = typed_theme(puzzle)
    notes = list(key.notes)
    if changed := key.would_change(theme):
        notes.append(f"The key would change the highlighted theme: {named(changed)}.")
    return replace(found, notes=tuple(notes), against_key=tuple(changed))


def _notes_on_theme(puzzle: Puzzle, result: Result, context: Context) -> tuple[str, ...]:
    theme = typed_theme(puzzle)
    if theme.clues and result.verdict == Verdict.NONE:
        return (
            f"No fix is offered that would change the highlighted theme: {named(theme.clues)}.",
        )
    with suppress(LimitError):
        if result.solution and theme.missing_from(puzzle.grid, result.solution):
            if not solution_with(board_of(puzzle), theme.kept.givens, context):
                return ("No solution has all the highlighted digits. A repair puts them back.",)
    return ()


def _imbalances(board: Board) -> tuple[Imbalance, ...]:
    return tuple(Imbalance(r.first, r.across, r.down) for r in arithmetic.unbalanced(board))


def _of_none(
    puzzle: Puzzle, result: Result, context: Context, rng: Random, quick: bool
) -> Diagnosis:
    faults = Faults(board_of(puzzle), typed_theme(puzzle), context, rng)
    found = faults.troubles(quick)
    fixes = faults.fixes
    smallest = [fix for fix in fixes.ranked() if len(fix.changes) == fixes.fewest]
    return Diagnosis(
        Verdict.NONE,
        reason=result.reason,
        complete=fixes.are_complete or not faults.conflict.items,
        imbalances=_imbalances(faults.board),
        conflict=clues_of(faults.board, faults.conflict.items),
        minimal=faults.conflict.minimal,
        fixes=tuple(faults.of_whole(fix) for fix in smallest),
        troubles=found,
        layout_fixes=faults.layout_fixes(),
    )


def _against_key(puzzle: Puzzle, key: Key, result: Result, context: Context) -> Diagnosis:
    board, layout = key.board, key.board.layout
    verdict = decide(key.meant, context, key.fill).verdict
    # Each wrong item is a trouble of its own, with one fix.
    conflicts = [[item] for item in key.wrong]
    own_fixes = [[fix_of(board, {item: value}, verdict)] for item, value in key.wrong.items()]
    return Diagnosis(
        result.verdict,
        result.solution,
        result.reason,
        imbalances=_imbalances(board_of(puzzle)),
        conflict=clues_of(board, key.wrong),
        fixes=(fix_of(board, key.wrong, verdict),) if key.wrong else (),
        troubles=troubles.troubles_of(board, conflicts, own_fixes),
        layout_fixes=tuple(
            LayoutFix(layout.place(cell), "white" if layout.white[cell] else "block", verdict)
            for cell in key.recoloured
        ),
    )


def _of_multiple(
    puzzle: Puzzle, result: Result, context: Context, rng: Random, try_blanks: bool
) -> Diagnosis:
    assert result.solution and result.second
    board = board_of(puzzle)
    ambiguity = Ambiguity(board, as_fill(result.solution), as_fill(result.second), context)
    explored = complete = False
    blanks: list[BlankClue] = []
    recolourings: list[LayoutFix] = []
    with suppress(LimitError):
        context.deadline.begin("looking for open cells")
        ambiguity.explore(rng)
        explored = True
        if try_blanks:
            wanted = typed_theme(puzzle).kept.givens
            for blank in blank_clues(board, wanted, ambiguity.seen, context):
                blanks.append(blank)  # one by one, so that a timeout keeps those before it
            blanks = Completions(board, wanted, context, rng).marked(blanks)
        if board.sums.count(0) <= _FEW_BLANKS and len(ambiguity.open_cells()) <= _FEW_OPEN_CELLS:
            unclued = [run for run, total in enumerate(board.sums) if not total]
            suspects = unclued + board.layout.runs_through(ambiguity.open_cells())
            recolourings = layout_fixes(board, suspects, theme_of(puzzle, context), context)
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
