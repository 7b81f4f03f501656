"""Header lines, `# key: value`: a title, an author, a digit range, highlights or a partial fill."""

import re

from kakuro_sat.core.digits import MAX_DIGITS, MIN_DIGITS, VARIANTS
from kakuro_sat.core.highlights import named
from kakuro_sat.core.puzzle import Puzzle, board_of, is_all_givens, partial_fill
from kakuro_sat.core.remarks import Doubt
from kakuro_sat.formats.shared.sheet import Sheet
from kakuro_sat.formats.shared.slips import DIGIT_RANGE
from kakuro_sat.formats.shared.text import Line

_KEYS = "title|author|digits|format|fill|highlights?"
# How every header line of ours starts. Most lines do not, and need no closer look.
_START = re.compile(rf'[\s"#]*+(?:{_KEYS})', re.IGNORECASE)
_HEADER = re.compile(rf"#?\s*+({_KEYS})\s*+[:=](.*)", re.IGNORECASE)  # `# title: A`, `digits=5`
_FROM_ONE = r"1\s*+(?:-|to|\.\.)\s*+"  # the start of `1-5`, `1 to 5` and `1..5`
# A range needs no colon: `# digits 1-5`, `Digits 5.`
_BARE_RANGE = re.compile(rf"#?\s*+(digits)\s++((?:{_FROM_ONE})?[0-9])\.?", re.IGNORECASE)
# Prose that speaks of fewer digits: a variant's name, or `use the digits from 1 to 5`.
_HINT = re.compile(rf"{'|'.join(VARIANTS)}|digits\W+(?:\w+ )?{_FROM_ONE}[2-8]\b", re.IGNORECASE)
_LONGEST_HINT = 200
_ANY_KEY = re.compile(r'\s*+"?#\s*+[a-zA-Z]{2,}+\s*+:')  # `# source: a newspaper`
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"[,;\s]*+')  # one field of a CSV: `"# title: A, B",,`
_ROW_OF_FILL = re.compile("[X.1-9]+")  # `X.3.`
_HIGHLIGHTS_ON_A_LINE = 8
SAY_DIGITS = 'Say how many it has, in a line such as "# digits: 9" above its grid.'


def _header(line: Line, padding: str = ",;") -> tuple[str, str] | None:
    """The key and value of a header line. A spreadsheet may have added `padding` to its end."""
    if not _START.match(line.typed):
        return None
    text = line.typed.strip()
    if quoted := _QUOTED.fullmatch(text):
        text = quoted[1].replace('""', '"')
    else:
        text = text.rstrip(padding)
    header = _HEADER.fullmatch(text) or _BARE_RANGE.fullmatch(text)
    return (header[1].lower(), header[2].strip()) if header else None


def _values(lines: list[Line], *keys: str) -> list[tuple[Line, str]]:
    """Each header line with one of these keys, and its value."""
    return [(line, header[1]) for line in lines if (header := _header(line)) and header[0] in keys]


def is_header(line: Line) -> bool:
    """Whether the line has the form `# key: value`, whatever the key, or has one of our keys."""
    return bool(_ANY_KEY.match(line.plain) or _header(line))


def names_format(lines: list[Line]) -> bool:
    """Whether a header line says that the text is a grid, to be taken just as it is written."""
    names = {name.lower() for _, name in _values(lines, "format")}
    return not names.isdisjoint(["grid", "table", "commas", "upc"])


def read_digits(lines: list[Line]) -> int | None:
    """The highest digit, if a header line gives it."""
    found = None
    for line, value in _values(lines, "digits"):
        digits = parse_digits(re.sub(f"^{_FROM_ONE}", "", value.replace("\u2013", "-")))
        if digits is None:
            raise line.error(f"digits must be {DIGITS_HELP}")
        if found not in (None, digits):
            raise line.error(f"an earlier line says that there are {found} digits")
        found = digits
    return found


def read_headers(lines: list[Line], sheet: Sheet) -> None:
    """Add to the sheet what the lines around its rows say. This holds for every format."""
    rows = set(sheet.lines)
    lines = [line for line in lines if line not in rows]
    # A comma at the end of a title is padding only if the rows have commas too.
    last_row = sheet.lines[-1].plain if sheet.lines else ""
    padding = next((mark for mark in ",;" if mark in last_row), "")
    headers = dict(filter(None, (_header(line, padding) for line in lines)))
    sheet.title = headers.get("title", sheet.title)
    sheet.author = headers.get("author", sheet.author)
    sheet.digits = read_digits(lines) or sheet.digits
    sheet.is_exact |= names_format(lines)
    for line, names in _values(lines, "highlight", "highlights"):
        with line.blamed():
            sheet.highlights |= dict.fromkeys(named(names), line)
    _read_fill(lines, sheet)
    hints = [n for n in lines if len(n.plain) < _LONGEST_HINT and _HINT.search(n.plain)]
    if hints and sheet.digits is None:
        cause = f"{hints[0]} speaks of fewer digits, but all nine are used"
        sheet.puzzle_remarks.append(Doubt(None, cause, SAY_DIGITS, topic=DIGIT_RANGE))


def _read_fill(lines: list[Line], sheet: Sheet) -> None:
    # Anything else after `fill:` is a comment.
    found = [(line, row) for line, row in _values(lines, "fill") if _ROW_OF_FILL.fullmatch(row)]
    if found:
        if [len(row) for _, row in found] != list(map(len, sheet.grid)):
            advice = "Give one such line for each row, with X, . or a digit for each cell."
            raise found[0][0].error("the fill is not of the grid's size", advice)
        sheet.fill = tuple(
            tuple(None if mark == "X" else int(mark.replace(".", "0")) for mark in row)
            for _, row in found
        )


DIGITS_HELP = f"a number from {MIN_DIGITS} to {MAX_DIGITS}, {' or '.join(VARIANTS)}"


def parse_digits(text: str) -> int | None:
    numbers = {str(number): number for number in range(MIN_DIGITS, MAX_DIGITS + 1)}
    return (numbers | VARIANTS).get(text.strip().lower())


def header_lines(puzzle: Puzzle, format_name: str, exact: bool) -> list[str]:
    """The header lines to write above a grid. If it is to be `exact`, they name its format."""
    is_like_a_fill = is_all_givens(puzzle) and not any(board_of(puzzle).sums)
    denies_hint = _HINT.search(f"{puzzle.title}\n{puzzle.author}") and not puzzle.doubts
    headers = {
        "title": puzzle.title,
        "author": puzzle.author,
        "digits": puzzle.digits if puzzle.digits != MAX_DIGITS or denies_hint else "",
        "format": format_name if exact or is_like_a_fill else "",
    }
    rows = [
        "".join("X" if digit is None else str(digit or ".") for digit in row)
        for row in partial_fill(puzzle) or ()
    ]
    pairs = list(headers.items())
    for start in range(0, len(puzzle.highlights), _HIGHLIGHTS_ON_A_LINE):
        some = puzzle.highlights[start : start + _HIGHLIGHTS_ON_A_LINE]
        pairs.append(("highlight", " ".join(map(str, some))))
    pairs += [("fill", row) for row in rows]
    return [f"# {key}: {value}" for key, value in pairs if value]
