"""From a passage of text to a puzzle, with its remarks."""

from typing import TypedDict

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle, board_of, typed_answer, with_remarks
from kakuro_sat.formats import format_of, share_link
from kakuro_sat.formats.shared.headers import read_headers
from kakuro_sat.formats.shared.sheet import Sheet, Wrapped, puzzle_of, unrecognised
from kakuro_sat.formats.shared.slips import DIGIT_RANGE, GIVENS, likely_slips
from kakuro_sat.reading.passages import Passage, in_text, the_only

_MOST_WRAPPINGS = 2  # a link in a record


class Reading(TypedDict, total=False):
    """How to read each puzzle. These are the keyword arguments of `loads`."""

    format: str | None
    digits: int | None
    across_first: bool


def read_text(text: str, format: str | None = None) -> Puzzle:
    """Read a text that we wrote ourselves, whose digits are givens however many they are.

    What a user gives goes to `loading/`.
    """
    sheet = sheet_of(the_only(in_text(text, format)), format)
    sheet.is_exact = True
    return puzzle_of(sheet, sheet.digits or MAX_DIGITS, across_first=False)


def read(
    passage: Passage,
    format: str | None = None,
    *,
    digits: int | None = None,
    across_first: bool = False,
) -> Puzzle:
    """Read the puzzle of one passage, with its notes and doubts."""
    sheet = sheet_of(passage, format)
    remarks = [*sheet.remarks, *sheet.puzzle_remarks]
    if digits is None:
        digits = MAX_DIGITS if sheet.digits is None else sheet.digits
    else:
        remarks = [remark for remark in remarks if remark.topic != DIGIT_RANGE]
    try:
        puzzle = puzzle_of(sheet, digits, across_first)
    except InputError as error:
        if sheet.lines and not passage.scanned and not error.line and error.row:
            line = sheet.lines[error.row - 1]
            error.line, error.text = line.number, line.typed
        raise
    if not board_of(puzzle).givens:
        remarks = [remark for remark in remarks if remark.topic != GIVENS]
    if not format and not sheet.is_exact:
        # The mark would also turn an answer into givens, so it is not advised for one.
        confirm = "" if typed_answer(puzzle) else f"If the grid is right, add {sheet.exact_mark}."
        remarks += likely_slips(puzzle, confirm)
    return with_remarks(puzzle, [*remarks, *puzzle.remarks])


def sheet_of(passage: Passage, format: str | None = None, depth: int = 0) -> Sheet:
    """Read a passage's grid as it is written. `depth` counts the links and records around it."""
    lines = passage.lines
    if passage.refusal:
        raise passage.refusal
    sheet = format_of(lines, format).read(lines)
    if isinstance(sheet, Wrapped):
        lines = [line for line in lines if line != sheet.link]
        sheet = _unwrapped(sheet, depth + 1)
    read_headers(lines, sheet)
    sheet.remarks = [*passage.remarks, *sheet.remarks]
    return sheet


def _unwrapped(wrapped: Wrapped, depth: int) -> Sheet:
    if depth > _MOST_WRAPPINGS:
        raise unrecognised()
    try:
        sheet = sheet_of(the_only(in_text(wrapped.text)), depth=depth)
    except InputError as error:
        if not wrapped.link:
            raise
        with wrapped.link.blamed():
            raise share_link.damaged(f"in its text, {error.headline}") from None
    sheet.remarks = [*wrapped.remarks, *sheet.remarks]
    return sheet
