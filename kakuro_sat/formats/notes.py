"""The `# key: value` lines that carry a puzzle's title, author and digit range."""

from __future__ import annotations

import re

from kakuro_sat.core.digits import MAX_DIGITS, MIN_DIGITS, VARIANTS
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.formats.sheet import Sheet
from kakuro_sat.formats.text import Line

_NOTE = re.compile(r"#\s*+(title|author|digits|format)\s*+:(.*)", re.IGNORECASE)


def read_notes(lines: list[Line], sheet: Sheet) -> bool:
    """Take the `# key: value` lines. Returns whether one of them names the format."""
    named_format = False
    for line in lines:
        text = line.typed.strip()
        if quoted := re.fullmatch(r'"((?:[^"]|"")*+)"[,;\s]*+', text):
            text = quoted[1].replace('""', '"')
        elif separator := next((s for s in ",;" if s in sheet.lines[-1].plain), None):
            text = text.rstrip(separator)  # a spreadsheet pads every line
        note = _NOTE.fullmatch(text)
        if not note:
            continue
        key, value = note[1].lower(), note[2].strip()
        if key == "digits":
            sheet.digits = parse_digits(value)
            if sheet.digits is None:
                raise line.error(f"digits must be {DIGITS_HELP}")
        elif key == "format":
            named_format = value.lower() in ("grid", "table", "commas")
        elif key == "title":
            sheet.title = value
        else:
            sheet.author = value
    return named_format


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
    return [f"# {key}: {value}" for key, value in notes.items() if value]
