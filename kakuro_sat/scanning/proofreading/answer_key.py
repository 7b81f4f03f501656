"""Give each printed answer to its puzzle, and check it by the rules.

An answer belongs to the puzzle that its caption names. With no caption, it belongs to the puzzle
that it fits best. So a misprinted digit is found either way, but two answers that were exchanged
are found only by their captions. So an answer whose number cannot be compared with its puzzle's
is not counted as right.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from kakuro_sat.core.board import Cell, Solution
from kakuro_sat.core.puzzle import Black, Puzzle, board_of
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.rules import check, is_solution
from kakuro_sat.core.words import listed
from kakuro_sat.scanning.findings import Answer, AnswerCheck, ScannedPuzzle, Unread
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

_LEAST_LIKENESS = 0.85  # the share of cells that have one colour in a puzzle and in its answer
_MOST_NAMED = 3
_CONFLICTS = 20_000


class _Laid(NamedTuple):
    """An answer, laid on a puzzle's grid. An unclear digit is 0 in `rows`."""

    rows: Solution
    unclear: list[Cell]
    changed_sums: list[Cell]


def with_answers(
    puzzles: Sequence[ScannedPuzzle], answers: Sequence[Answer]
) -> tuple[list[ScannedPuzzle], list[Answer]]:
    """The puzzles with their answers checked, and the answers that belong to none of them."""
    checks: list[list[AnswerCheck]] = [[] for _ in puzzles]
    left_over = []
    numbers = {one.caption for one in puzzles} & {answer.caption for answer in answers}
    is_numbered = bool(numbers - {None})
    for answer in answers:
        # Of puzzles that are just alike, one that has no answer yet comes first.
        order = sorted(range(len(puzzles)), key=lambda at: len(checks[at]))
        owner = _owner(answer, puzzles, order)
        if owner is None:
            left_over.append(answer)
            continue
        own, printed = puzzles[owner].caption, answer.caption
        if is_numbered and own and printed and own != printed:
            text = f"{_name(answer)} is wrong: it is numbered {printed}, and its puzzle {own}"
            checks[owner].append(AnswerCheck(answer.place, "wrong", text))
            continue
        found = _checked(answer, puzzles[owner], puzzles)
        if found.status == "right" and len(puzzles) > 1:
            if why := _why_unmatched(answer, puzzles[owner], owner + 1, is_numbered):
                found = AnswerCheck(answer.place, "doubted", f"{_name(answer)} fits, but {why}")
        checks[owner].append(found)
    checked = [one._replace(answers=tuple(own)) for one, own in zip(puzzles, checks, strict=True)]
    return checked, left_over


def _why_unmatched(answer: Answer, owner: ScannedPuzzle, position: int, is_numbered: bool) -> str:
    """Why a reader may be sent to another answer than this one, or nothing if the numbers agree.

    Puzzles that have no captions are taken to be numbered by their `position`.
    """
    if answer.caption is None:
        has_a_number = answer.has_unread_caption or is_numbered
        return "its number could not be read" if has_a_number else ""
    own = position if owner.caption is None and not owner.has_unread_caption else owner.caption
    if own != answer.caption:
        return f"it is numbered {answer.caption}, and its puzzle was not read as having that number"
    return ""


def as_unread(answer: Answer) -> Unread:
    kind = "a filled grid" if answer.sums else "a grid of digits with no sums"
    caption = "" if answer.caption is None else f", numbered {answer.caption},"
    return Unread(f"{kind}{caption} that is the answer to no puzzle here", answer.page)


def _owner(answer: Answer, puzzles: Sequence[ScannedPuzzle], order: list[int]) -> int | None:
    named = [at for at in order if puzzles[at].caption == answer.caption]
    if named and answer.caption is not None:
        # Each part of a book may count from 1 again.
        best = _best_fit(answer, puzzles, named)
        return named[0] if best is None else best
    return _best_fit(answer, puzzles, order)


def _best_fit(answer: Answer, puzzles: Sequence[ScannedPuzzle], among: list[int]) -> int | None:
    """The puzzle with the fewest runs that the answer breaks, if it meets half of them."""
    faults = {}
    for at in among:
        puzzle = puzzles[at].puzzle
        if laid := _laid_on(puzzle, answer):
            if is_solution(puzzle, laid.rows):
                return at
            broken = {fault.run for fault in check(puzzle, _on_white(puzzle, laid.rows)).faults}
            if 2 * len(broken) <= len(board_of(puzzle).sums):
                faults[at] = len(broken)
    return min(faults, key=faults.__getitem__, default=None)


def _on_white(puzzle: Puzzle, rows: Solution) -> Solution:
    """The digits that fall on the puzzle's white cells, with 0 where none does."""
    return tuple(
        tuple(
            None if isinstance(square, Black) else digit or 0
            for square, digit in zip(*pair, strict=True)
        )
        for pair in zip(puzzle.grid, rows, strict=True)
    )


def _laid_on(puzzle: Puzzle, answer: Answer) -> _Laid | None:
    """None if their shapes differ. A key may leave out the clue edge, or a border of blocks."""
    layout = board_of(puzzle).layout
    white = set(map(layout.place, layout.cells))
    written = {
        Cell(r, c): digit
        for r, row in enumerate(answer.rows, 1)
        for c, digit in enumerate(row, 1)
        if digit is not None
    }
    if not white or min(len(white), len(written)) < _LEAST_LIKENESS * max(len(white), len(written)):
        return None
    down = min(cell.row for cell in white) - min(cell.row for cell in written)
    right = min(cell.col for cell in white) - min(cell.col for cell in written)

    def moved(cell: Cell) -> Cell:
        return Cell(cell.row + down, cell.col + right)

    digits = {moved(cell): digit for cell, digit in written.items()}
    fits = all(row <= puzzle.rows and col <= puzzle.cols for row, col in digits)
    if not fits or len(white & digits.keys()) < _LEAST_LIKENESS * len(white | digits.keys()):
        return None
    unclear = sorted({moved(one.cell) for one in answer.uncertain if one.cell})
    for cell in unclear:
        digits.pop(cell, None)
        if cell in white:
            digits[cell] = 0
    rows = tuple(
        tuple(digits.get(Cell(r, c)) for c in range(1, puzzle.cols + 1))
        for r in range(1, puzzle.rows + 1)
    )
    shown = {moved(cell): sums for cell, sums in _sums(answer.sums).items()}
    own = _sums(puzzle)
    changed = [cell for cell in own if shown.get(cell, own[cell]) != own[cell]]
    return _Laid(rows, unclear, [cell for cell in changed if cell not in unclear])


def _sums(puzzle: Puzzle | None) -> dict[Cell, Black]:
    if puzzle is None:
        return {}
    return {
        Cell(r, c): square
        for r, row in enumerate(puzzle.grid, 1)
        for c, square in enumerate(row, 1)
        if isinstance(square, Black)
    }


def _name(answer: Answer) -> str:
    return f"the answer on {answer.place}" if answer.page else f"the answer in {answer.place}"


def _checked(answer: Answer, owner: ScannedPuzzle, puzzles: Sequence[ScannedPuzzle]) -> AnswerCheck:
    name = _name(answer)
    laid = _laid_on(owner.puzzle, answer)
    faults = _faults(owner.puzzle, laid) if laid else ["its black cells are not this puzzle's"]
    if not faults and laid and laid.unclear:
        text = f"{name} is unclear in {listed(laid.unclear, most=6)}, and the rest of it fits"
        return AnswerCheck(answer.place, "doubted", text)
    if not faults:
        return AnswerCheck(answer.place, "right")
    fitted = _best_fit(answer, puzzles, list(range(len(puzzles))))
    fits_its_own = _best_fit(answer, [owner], [0]) is not None
    if fitted is not None and not fits_its_own:
        text = f"it has this puzzle's number, but answers the puzzle on {puzzles[fitted].place}"
        return AnswerCheck(answer.place, "wrong", f"{name} is wrong: {text}")
    why = listed(faults, most=_MOST_NAMED)
    if owner.doubts or (answer.uncertain and not laid):
        text = f"{name} does not fit, but one of the two may be misread: {why}"
        return AnswerCheck(answer.place, "doubted", text)
    return AnswerCheck(answer.place, "wrong", f"{name} is wrong: {why}")


def _faults(puzzle: Puzzle, laid: _Laid) -> list[str]:
    faults = [f"its sums in {cell} are not the puzzle's" for cell in laid.changed_sums]
    if is_solution(puzzle, laid.rows):
        return faults
    layout = board_of(puzzle).layout
    places = map(layout.place, range(layout.size))
    digits = dict(zip(places, chain.from_iterable(laid.rows), strict=True))
    for (cell, digit), is_white in zip(digits.items(), layout.white, strict=True):
        if is_white and not digit and cell not in laid.unclear:
            faults.append(f"{cell} has no digit")
        elif digit and not is_white:
            faults.append(f"{cell} has a digit, but is black in the puzzle")
    broken = check(puzzle, _on_white(puzzle, laid.rows)).faults
    if not broken:
        return faults
    with Context() as context:
        verdict, solution, _, _ = decide(board_of(puzzle), context, budget=_CONFLICTS)
    if verdict == Verdict.NONE:
        return [*faults, f"it does not fit the puzzle as printed, in {broken[0].text}"]
    if verdict != Verdict.UNIQUE or not solution:
        return [*faults, broken[0].text]
    for (cell, digit), right in zip(digits.items(), solution, strict=False):
        if digit and right and digit != right:
            faults.append(f"{cell} has {digit} for {right}")
    return faults


def as_answer(filled: ScannedPuzzle) -> Answer:
    """A puzzle with its white cells filled. Its givens are digits of the answer like any other."""
    rows = tuple(
        tuple(
            None if isinstance(square, Black) else square or digit
            for square, digit in zip(*pair, strict=True)
        )
        for pair in zip(filled.puzzle.grid, filled.entries, strict=True)
    )
    where = filled.page, filled.place, filled.caption, filled.has_unread_caption
    return Answer(rows, filled.uncertain, filled.puzzle, *where)
