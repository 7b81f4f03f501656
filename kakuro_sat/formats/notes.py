"""The `# key: value` lines that carry a puzzle's title, author, digit range and partial fill."""

from __future__ import annotations

import re

from kakuro_sat.core.digits import MAX_DIGITS, MIN_DIGITS, VARIANTS
from kakuro_sat.core.errors import with_command_line
from kakuro_sat.core.puzzle import Puzzle, board_of, partial_fill
from kakuro_sat.formats.sheet import Sheet
from kakuro_sat.formats.text import Line

_NOTE = re.compile(r"#?\s*+(title|author|digits|format|fill)\s*+[:=](.*)", re.IGNORECASE)
_RANGE = r"1\s*+(?:-|to|\.\.)\s*+"
_BARE_RANGE = re.compile(rf"#?\s*+(digits)\s++((?:{_RANGE})?[0-9])\.?", re.IGNORECASE)
_HINT = re.compile(rf"{'|'.join(VARIANTS)}|digits\W+(?:\w+ )?{_RANGE}[2-8]\b", re.IGNORECASE)
_LABEL = re.compile(r'\s*+"?#\s*+[a-zA-Z]{2,}+\s*+:')


def _note(line: Line, padding: str = ",;") -> tuple[str, str] | None:
    text = line.typed.strip()
    if quoted := re.fullmatch(r'"((?:[^"]|"")*+)"[,;\s]*+', text):
        text = quoted[1].replace('""', '"')
    else:
        text = text.rstrip(padding)  # a spreadsheet pads every line
    note = _NOTE.fullmatch(text) or _BARE_RANGE.fullmatch(text)
    return (note[1].lower(), note[2].strip()) if note else None


def is_note(line: Line) -> bool:
    """Whether the line has the form `# key: value`, whatever the key, or has one of our keys."""
    return bool(_LABEL.match(line.plain) or _note(line))


def names_format(lines: list[Line]) -> bool:
    notes = filter(None, map(_note, lines))
    return any(k == "format" and v.lower() in ("grid", "table", "commas") for k, v in notes)


def read_digits(lines: list[Line]) -> int | None:
    found = None
    for line in lines:
        if (note := _note(line)) and note[0] == "digits":
            digits = parse_digits(re.sub(f"^{_RANGE}", "", note[1].replace("\u2013", "-")))
            if digits is None:
                raise line.error(f"digits must be {DIGITS_HELP}")
            if found not in (None, digits):
                raise line.error(f"an earlier line says that there are {found} digits")
            found = digits
    return found


def read_notes(lines: list[Line], sheet: Sheet) -> None:
    """Take the title, author and digit range from the lines that are not rows."""
    rows = {line.number for line in sheet.lines}
    lines = [line for line in lines if line.number not in rows]
    padding = next((mark for mark in ",;" if mark in sheet.lines[-1].plain), "")
    notes = dict(filter(None, (_note(line, padding) for line in lines)))
    sheet.title, sheet.author = notes.get("title", ""), notes.get("author", "")
    sheet.digits = read_digits(lines)
    found = [(line, note[1]) for line in lines if (note := _note(line)) and note[0] == "fill"]
    # Anything else after `fill:` is a comment.
    if found := [(line, row) for line, row in found if re.fullmatch("[X.1-9]+", row)]:
        if [len(row) for _, row in found] != list(map(len, sheet.grid)):
            advice = "Give one such line for each row, with X, . or a digit for each cell."
            raise found[0][0].error("the fill is not of the grid's size", advice)
        sheet.fill = tuple(
            tuple(None if mark == "X" else int(mark.replace(".", "0")) for mark in row)
            for _, row in found
        )


def hint_of_fewer_digits(lines: list[Line]) -> list[str]:
    return [
        with_command_line(
            f"{line} speaks of fewer digits, but all nine are used", "--digits says how many", ": "
        )
        for line in lines
        if len(line.plain) < 200 and _HINT.search(line.plain)
    ][:1]


DIGITS_HELP = f"a number from {MIN_DIGITS} to {MAX_DIGITS}, {' or '.join(VARIANTS)}"


def parse_digits(text: str) -> int | None:
    numbers = {str(number): number for number in range(MIN_DIGITS, MAX_DIGITS + 1)}
    return (numbers | VARIANTS).get(text.strip().lower())


def note_lines(puzzle: Puzzle, format_name: str) -> list[str]:
    board = board_of(puzzle)
    notes = {
        "title": puzzle.title,
        "author": puzzle.author,
        "digits": puzzle.digits if puzzle.digits != MAX_DIGITS else "",
        # Digits with no clue would be read back as a fill.
        "format": format_name if board.givens and not any(board.sums) else "",
    }
    rows = [
        "".join("X" if digit is None else str(digit or ".") for digit in row)
        for row in partial_fill(puzzle) or ()
    ]
    pairs = [*notes.items(), *[("fill", row) for row in rows]]
    return [f"# {key}: {value}" for key, value in pairs if value]
