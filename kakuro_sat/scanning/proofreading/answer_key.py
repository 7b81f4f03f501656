"""Give each printed answer to its puzzle, and check it by the rules.

An answer belongs to the puzzle that its caption names. With no caption, it belongs to the puzzle
that it fits best. So a misprinted digit is found either way, but two answers that were exchanged
are found only by their captions. So an answer whose number cannot be compared with its puzzle's
is not counted as right.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from kakuro_sat.core.board import Cell, Fill, Solution
from kakuro_sat.core.puzzle import Black, Puzzle, board_of, written_in
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.rules import check
from kakuro_sat.core.words import listed
from kakuro_sat.scanning.findings import Answer, AnswerCheck, ScannedPuzzle, Unread
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

_LEAST_LIKENESS = 0.85  # the share of cells that have one colour in a puzzle and in its answer
_MOST_NAMED = 3
_CONFLICTS = 20_000  # far more than a published puzzle takes

T = TypeVar("T")


class _Laid(NamedTuple):
    """An answer, laid on a puzzle's grid.

    `rows` has the digits that fall on white cells, with 0 where none does or it is `unclear`.
    `mismatches` says where its sums or its black cells are not the puzzle's.
    """

    rows: Solution
    unclear: list[Cell]
    mismatches: list[str]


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
            broken = {fault.run for fault in check(puzzle, laid.rows).faults}
            if not broken and not laid.mismatches:
                return at
            if 2 * len(broken) <= len(board_of(puzzle).sums):
                faults[at] = len(broken)
    return min(faults, key=faults.__getitem__, default=None)


def _by_cell(rows: Iterable[Iterable[T]]) -> dict[Cell, T]:
    return {Cell(r, c): one for r, row in enumerate(rows, 1) for c, one in enumerate(row, 1)}


def _laid_on(puzzle: Puzzle, answer: Answer) -> _Laid | None:
    """Lay an answer on a puzzle's grid, or give None if their shapes differ.

    A key may leave out the clue edge, or a border of blocks.
    """
    squares = _by_cell(puzzle.grid)
    white = {cell for cell, square in squares.items() if not isinstance(square, Black)}
    written = {cell: digit for cell, digit in _by_cell(answer.rows).items() if digit is not None}
    if not white or not written:
        return None
    down = min(cell.row for cell in white) - min(cell.row for cell in written)
    right = min(cell.col for cell in white) - min(cell.col for cell in written)

    def moved(cell: Cell) -> Cell:
        return Cell(cell.row + down, cell.col + right)

    digits = {moved(cell): digit for cell, digit in written.items()}
    likeness = len(white & digits.keys()) / len(white | digits.keys())
    if likeness < _LEAST_LIKENESS or digits.keys() - squares.keys():
        return None
    unclear = sorted({moved(one.cell) for one in answer.uncertain if one.cell})
    digits |= dict.fromkeys(unclear, 0)
    shown = {}
    if answer.sums:
        shown = {moved(cell): one for cell, one in _by_cell(answer.sums.grid).items()}
    mismatches = []
    for cell in sorted(squares.keys() - unclear):
        if cell in white:
            if not digits.get(cell):
                mismatches.append(f"{cell} has no digit")
        elif digits.get(cell):
            mismatches.append(f"{cell} has a digit, but is black in the puzzle")
        elif isinstance(shown.get(cell), Black) and shown[cell] != squares[cell]:
            mismatches.append(f"its sums in {cell} are not the puzzle's")
    rows = tuple(
        tuple(digits.get(cell, 0) if cell in white else None for cell in row)
        for _, row in groupby(squares, key=lambda cell: cell.row)
    )
    return _Laid(rows, unclear, mismatches)


def _name(answer: Answer) -> str:
    return f"the answer on {answer.place}" if answer.page else f"the answer in {answer.place}"


def _checked(answer: Answer, owner: ScannedPuzzle, puzzles: Sequence[ScannedPuzzle]) -> AnswerCheck:
    name = _name(answer)
    laid = _laid_on(owner.puzzle, answer)
    faults = ["its black cells are not this puzzle's"]
    if laid:
        faults = laid.mismatches + _broken_rules(owner.puzzle, laid.rows)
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


def _broken_rules(puzzle: Puzzle, rows: Solution) -> list[str]:
    """Say what is wrong with an answer's digits, cell by cell if the puzzle is unique."""
    broken = check(puzzle, rows).faults
    if not broken:
        return []
    verdict, solution = verdict_of(puzzle)
    if verdict == Verdict.NONE:
        return [f"it does not fit the puzzle as printed, in {broken[0].text}"]
    if verdict != Verdict.UNIQUE:
        return [broken[0].text]
    return [
        f"{cell} has {digit} for {right}" for cell, digit, right in wrong_digits(rows, solution)
    ]


def verdict_of(puzzle: Puzzle) -> tuple[Verdict, Fill]:
    """Judge a puzzle with limited effort. The solution is empty if none was found."""
    with Context() as context:
        verdict, solution, _, _ = decide(board_of(puzzle), context, budget=_CONFLICTS)
    return verdict, solution or []


def wrong_digits(rows: Solution, solution: Fill) -> Iterator[tuple[Cell, int, int]]:
    """Yield each cell whose digit is not the solution's, with that digit and the right one."""
    for (cell, digit), right in zip(_by_cell(rows).items(), solution, strict=False):
        if digit and digit != right:
            yield cell, digit, right


def as_answer(filled: ScannedPuzzle) -> Answer:
    """Take a puzzle with its white cells filled as an answer, whose digits include its givens."""
    rows = tuple(
        tuple(None if isinstance(square, Black) else square for square in row)
        for row in written_in(filled.puzzle, filled.entries)
    )
    where = filled.page, filled.place, filled.caption, filled.has_unread_caption
    return Answer(rows, filled.uncertain, filled.puzzle, *where)
