"""From a faulty puzzle to a unique one that is close to it.

A repair has up to three steps. If the setter gave a key, the clues that differ from it are put
right. If the puzzle has no solution, it gets its likeliest fix. If it then has several, givens are
added (`by_givens.py`) or sums are changed (`by_sums.py`) until one is left.

No step changes the highlighted theme (`diagnosis/theme.py`), and a puzzle whose solutions all lack
the theme's digits is mended like one that has none. Once it is proved, the result is checked
against the theme.

Apart from that search, the steps may prove a lower bound on the number of changes. For example, in
a puzzle with no blank clue the across sums and the down sums have the same total, so one sum cannot
change alone, and the bound is two. A repair is called `least` only if it meets such a bound.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random
from typing import Literal, NamedTuple, Unpack

from kakuro_sat.core.areas import Digits
from kakuro_sat.core.board import Board, Fill, as_fill
from kakuro_sat.core.edits import (
    Change,
    Item,
    cells_of,
    changed,
    changes_between,
    clues_of,
    is_given,
    items_of,
    with_changes,
)
from kakuro_sat.core.errors import InputError, KakuroError, LimitError, SolverError, VerdictError
from kakuro_sat.core.puzzle import Puzzle, board_of, with_board, with_remarks
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.rules import Answer
from kakuro_sat.core.words import listed
from kakuro_sat.diagnosis.conflict import minimal_conflict
from kakuro_sat.diagnosis.faults import Faults
from kakuro_sat.diagnosis.findings import Fix
from kakuro_sat.diagnosis.key import Key, read_key
from kakuro_sat.diagnosis.ranking import merit
from kakuro_sat.diagnosis.theme import (
    Theme,
    digits_of_fill,
    holding,
    named,
    solution_with,
    theme_of,
    typed_theme,
)
from kakuro_sat.making.by_givens import GivenMender
from kakuro_sat.making.by_sums import SumMender
from kakuro_sat.solving.context import Context, Options, with_default_timeout
from kakuro_sat.solving.split import Split
from kakuro_sat.solving.verdict import decide, prove_afresh, result_of

# Where no fix is unique by itself, several are followed up, until their boards have this many
# white cells in all. So a small puzzle gets several tries, and a large one gets one.
_CELLS_TRIED = 200
_MOST_LAYOUT_FIXES_NAMED = 3
_MOST_EQUAL_FIXES_NAMED = 5


@dataclass(frozen=True)
class Repair:
    """A puzzle that is proved unique. `least` says that no fewer changes of that kind would do,
    and `complete` that the search ended by itself rather than at the timeout."""

    puzzle: Puzzle
    changes: tuple[Change, ...]
    least: bool = False
    complete: bool = True
    notes: tuple[str, ...] = ()


class _Outcome(NamedTuple):
    """A unique board. If the puzzle needs repair, then no repair has fewer changes than
    `lower_bound`, which is None where nothing of the kind was proved."""

    board: Board
    lower_bound: int | None


def repair(
    puzzle: Puzzle,
    by: Literal["givens", "sums"] = "sums",
    *,
    seed: int = 0,
    answer: Answer | None = None,
    **options: Unpack[Options],
) -> Repair:
    """Add givens, or change clues, until the puzzle is unique. With no solution it first gets
    the best fix. `answer` is the solution that was meant, and is kept where it can be.
    Highlighted sums, and the digits of highlighted cells, never change.

    Raises VerdictError if that fails, and LimitError if time runs out first.
    """
    if by not in ("givens", "sums"):
        raise InputError(f"repair by 'givens' or by 'sums', not by {by!r}")
    with Context(**with_default_timeout(options)) as context:
        theme = theme_of(puzzle, context)
        typed, key = board_of(puzzle), None
        if answer is None:
            repairer = _Repairer(puzzle, theme, by, context, Random(seed))
        else:
            key = read_key(puzzle, answer, context)
            if lost := key.would_change(theme):
                cause = f"the key would change the highlighted theme: {named(lost)}"
                raise InputError(cause, advice="Mend the key, or take those highlights away.")
            typed = key.board
            meant = replace(with_board(puzzle, key.meant), fill=typed.layout.as_rows(key.fill))
            repairer = _Repairer(meant, typed_theme(meant), by, context, Random(seed))
            repairer.notes += key.notes + [_recolouring_note(key, c) for c in key.recoloured]
        board, lower_bound = repairer.mend()
        if key and key.differs:
            lower_bound = None  # the key chose some changes, and fewer might have done
        complete = context.deadline.left() > 0
    changes = () if board is typed else changes_between(typed, board)
    least = lower_bound is not None and len(changes) <= lower_bound
    mended = puzzle
    if key or board is not typed:
        mended = with_board(puzzle, board)
        repairer.notes += mended.warnings  # of highlights that a key's layout has no place for
        if mended == puzzle:  # the key changed nothing, so a doubt about the reading still stands
            mended = with_remarks(mended, puzzle.doubts)
    solution = prove_afresh(mended, with_default_timeout(options))
    if lost := theme.missing_from(mended.grid, solution):
        raise SolverError(f"the result has lost {named(lost)}, so it is withheld")
    return Repair(mended, changes, least, complete, tuple(repairer.notes))


def _recolouring_note(key: Key, cell: int) -> str:
    layout = key.board.layout
    colour = "white" if layout.white[cell] else "a block"
    return f"{layout.place(cell)} is now {colour}, as in the key."


class _Repairer:
    """`notes` gathers what the setter should be told."""

    def __init__(
        self, puzzle: Puzzle, theme: Theme, by: str, context: Context, rng: Random
    ) -> None:
        self._puzzle, self._theme = puzzle, theme
        self._by = by
        self._context = context
        self._rng = rng
        self.notes: list[str] = []

    def mend(self) -> _Outcome:
        board = board_of(self._puzzle)
        result = result_of(self._puzzle, self._context)
        if result.verdict == Verdict.UNKNOWN:
            raise LimitError(result.reason)
        if not result.solution:
            faults = Faults(board, self._theme, self._context, self._rng)
            return self._from_unsolvable(board, faults, "no solution", str(result.reason))
        if not self._solution_with(board, self._theme.kept.givens, as_fill(result.solution)):
            faults = Faults(board, self._theme, self._context, self._rng, solvable=True)
            lack = "no solution with the highlighted digits"
            return self._from_unsolvable(board, faults, lack, f"there is {lack}")
        if not result.second:
            return _Outcome(board, lower_bound=1)
        return self._from_ambiguous(board, as_fill(result.solution), as_fill(result.second))

    def _solution_with(self, board: Board, digits: Mapping[int, int], known: Fill) -> Fill | None:
        """A solution that has these digits, which is the known one if that has them."""
        if all(known[cell] == digit for cell, digit in digits.items()):
            return known
        return solution_with(board, digits, self._context)

    def _from_ambiguous(self, board: Board, first: Fill, second: Fill) -> _Outcome:
        """Aim at a solution with all the setter's digits or, if none has, with the theme's."""
        digits = digits_of_fill(self._puzzle)
        own = self._solution_with(board, digits, first) if digits else None
        if not own:
            digits = dict(self._theme.kept.givens)
        fill = own or self._solution_with(board, digits, first)
        assert fill
        if self._by == "givens":
            kept = {cell: fill[cell] for cell in digits}
            return _with_givens(board, fill, kept, self._context, self._rng)
        kept_board = holding(self._theme.kept, board.givens)
        mender = SumMender(board, kept_board, fill, bool(own), self._context, self._rng)
        try:
            mended = mender.mend(second if fill == first else first)
        except VerdictError as failure:
            cause = f"{self._keeping_theme}{failure}; try repairing by givens"
            raise VerdictError(cause, Verdict.MULTIPLE) from None
        # With no blank clue, an across sum and a down sum can only change together.
        return _Outcome(mended, lower_bound=2 if all(board.sums) else 1)

    @property
    def _keeping_theme(self) -> str:
        """The words that open a failure, if the theme may be its cause."""
        return "while the highlighted theme is kept, " if self._theme.clues else ""

    def _from_unsolvable(self, typed: Board, faults: Faults, lack: str, reason: str) -> _Outcome:
        """Give the puzzle a solution, then make it unique. `lack` is such as "no solution"."""
        faults.search_jointly()
        ranked = [faults.of_whole(fix) for fix in faults.fixes.ranked()]
        best_is_unique = bool(ranked) and ranked[0].verdict == Verdict.UNIQUE
        if not (best_is_unique and len(ranked[0].changes) == 1):
            self._note_layout_fixes(faults)
        if not ranked:
            start = self._last_resort(typed, faults, reason)
            self.notes.append(f"The puzzle had {lack}, and no change of a few clues gave it one.")
            return _Outcome(self._nearest(typed, [start]), lower_bound=1)
        self.notes.append(f"The puzzle had {lack}. The likeliest fix is {ranked[0]}.")
        self._note_equal_fixes(ranked)
        # Where no fix is unique, a less likely one may need fewer changes after it.
        tries = 1 if best_is_unique else max(1, _CELLS_TRIED // len(typed.layout.cells))
        starts = [with_changes(typed, fix.changes) for fix in ranked[:tries]]
        return _Outcome(self._nearest(typed, starts), _lower_bound(ranked, faults.fixes.exhausted))

    def _note_layout_fixes(self, faults: Faults) -> None:
        unique = [fix for fix in faults.layout_fixes() if fix.verdict == Verdict.UNIQUE]
        if unique:
            fixes = listed(unique, "or", most=_MOST_LAYOUT_FIXES_NAMED)
            self.notes.append(f"Check the layout: with {fixes}, no clue would need to change.")

    def _note_equal_fixes(self, ranked: list[Fix]) -> None:
        best, *others = ranked
        equals = [str(fix) for fix in others if merit(fix) == merit(best)]
        if not equals:
            return
        shown = equals[:_MOST_EQUAL_FIXES_NAMED]
        if len(equals) > len(shown):
            shown.append(f"{len(equals) - len(shown)} more")
        self.notes.append(f"As good, so check which you meant: {'; or '.join(shown)}.")

    def _last_resort(self, typed: Board, faults: Faults, reason: str) -> Board:
        """A solvable board, for where no fix was found. It takes a change of sums."""
        self._context.deadline.check()
        if self._by == "sums" and faults.conflict.items:
            return _without_conflicts(typed, self._theme, self._context, self._rng)
        way = "try repairing by sums" if faults.conflict.items else "the layout itself must change"
        cause = f"no change of a few clues gives a solution ({reason}); {way}"
        raise VerdictError(" ".join([f"{self._keeping_theme}{cause}.", *self.notes]), Verdict.NONE)

    def _nearest(self, typed: Board, starts: list[Board]) -> Board:
        """Make each of these solvable boards unique, and take the one with the fewest changes."""
        found: list[Board] = []
        failures: list[KakuroError] = []
        for start in starts:
            try:
                found.append(self._made_unique(start))
            except (LimitError, VerdictError) as failure:
                failures.append(failure)
        if not found:
            raise failures[0]
        return min(found, key=lambda board: len(changes_between(typed, board)))

    def _made_unique(self, board: Board) -> Board:
        verdict, first, second, reason = decide(board, self._context)
        if verdict == Verdict.UNKNOWN:
            raise LimitError(reason)
        return self._from_ambiguous(board, first, second).board if first and second else board


def _lower_bound(fixes: list[Fix], exhausted: set[int]) -> int:
    """The fewest changes that may do. Too few are those whose fixes are all known and ambiguous."""
    may_suffice = {len(fix.changes) for fix in fixes if fix.verdict != Verdict.MULTIPLE}
    size = 1
    while size in exhausted and size not in may_suffice:
        size += 1
    return size


def _without_conflicts(board: Board, theme: Theme, context: Context, rng: Random) -> Board:
    """Blank a member of each conflict in turn, then read the blanked ones off a solution."""

    def freedom(item: Item) -> tuple[bool, int]:
        """Blanking a sum frees more than blanking a given, and a long run's sum most of all."""
        return not is_given(item), len(cells_of(board, item))

    loosened, theme_items = theme.held_in(board), items_of(theme.kept)
    blanked = []
    while not (found := decide(loosened, context, prove=False)).first:
        context.deadline.check()
        conflict = minimal_conflict(loosened, context, rng)
        if not conflict:
            raise VerdictError("no digits fit this layout, whatever the clues", Verdict.NONE)
        free = [item for item in conflict if item not in theme_items]
        if not free:
            cause = f"the highlighted theme cannot hold: {named(clues_of(loosened, conflict))}"
            raise VerdictError(f"{cause}. Mend it, or take a highlight away.", Verdict.NONE)
        blanked.append(max(free, key=freedom))
        loosened = changed(loosened, {blanked[-1]: 0})
    fill = found.first
    return changed(
        board, {item: sum(fill[cell] for cell in cells_of(board, item)) for item in blanked}
    )


def _with_givens(board: Board, fill: Fill, kept: Digits, context: Context, rng: Random) -> _Outcome:
    split = Split(board, context)
    context.deadline.begin("choosing givens")
    menders = [
        GivenMender({cell: fill[cell] for cell in cells}, kept, context) for cells in split.groups
    ]
    # Every area is covered before any is polished, so that a timeout still leaves a result.
    for cells, mender in zip(split.groups, menders, strict=True):
        with mender.working_on(split, cells):
            mender.cover(rng)
    with suppress(LimitError):
        for cells, mender in zip(split.groups, menders, strict=True):
            with mender.working_on(split, cells):
                mender.improve(board.layout)
    givens = {~cell: digit for mender in menders for cell, digit in mender.givens.items()}
    mended = changed(board, givens)
    if all(mender.least for mender in menders):
        return _Outcome(mended, lower_bound=len(changes_between(board, mended)))
    return _Outcome(mended, lower_bound=1)
