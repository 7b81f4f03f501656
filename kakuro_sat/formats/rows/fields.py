r"""Split the lines of a table into fields, by whichever separator it uses.

A separator cannot be told by its presence, since `3,4` may be one clue and a title may have any
mark in it. So each is tried, and the one wins under which most lines are whole rows of one width.

    X 3,0 8,0       by commas: `X 3`, `0 8`, `0`, which are not all cells
    0,4 . .         by spaces: two rows of three cells, so spaces win
"""

import csv
import re
from collections import Counter
from itertools import chain

from kakuro_sat.core.puzzle import MAX_SIDE
from kakuro_sat.formats.rows.cells import PENCIL_MARKS, SIZE, Row, are_cells, has_clue, is_cell
from kakuro_sat.formats.rows.comments import without_comments
from kakuro_sat.formats.shared.text import Line

_MARKS = ("|", "\t", ";", ",")  # The separators other than spaces. In a tie the earlier wins.
_SAMPLE = 60  # Separators are tried on this many lines from each end, to keep tall grids quick.
_QUOTES = "\"'`"
# A rule has only these characters: `+---+---+`, `|:--|:--|`, `=====`, or those that draw boxes.
_ONLY_RULING = re.compile(r"[\s|+=:~\u2500-\u257f-]*+")
# It also has a stroke that no row has. `| - | - |` is a row.
_STROKE = re.compile(r"--|[=+~\u2500-\u257f]|:-")
_PACKED_CELL = re.compile(rf"[-.#xX0-9_]|{PENCIL_MARKS.pattern}")
_PACKED_ROW = re.compile(f"(?:{_PACKED_CELL.pattern}){{2,}}+")  # with no separator: `--34-79`
_PATTERN_MARKS = frozenset(".xX#")


def split_lines(lines: list[Line]) -> tuple[str, list[Row]]:
    """The separator, and the fields of each line but the rules. Some lines may not be rows."""
    if _is_packed(lines):
        return "", [_unpacked(line) for line in lines]
    lines = [line for line in lines if not is_rule(line.plain)]
    texts = without_comments([line.plain for line in lines])
    separator = _separator(texts)
    rows = []
    for line, text in zip(lines, texts, strict=True):
        uncut = None if text == line.plain else _split(line.plain, separator)
        rows.append(Row(line, _split(text, separator), uncut))
    return separator, rows


def is_rule(text: str) -> bool:
    """Whether a line is drawn between rows, as `+---+---+` is."""
    return _ONLY_RULING.fullmatch(text) is not None and _STROKE.search(text) is not None


def is_like_cells(line: Line) -> bool:
    """Whether a line, seen apart from any grid, is a few cells and nothing else."""
    fields = re.findall(r"[^\s|,;]+", line.plain)
    fewest = 2 if has_clue(fields) else 3  # two numbers may be a size
    return len(fields) >= fewest and are_cells(fields) and not is_rule(line.plain)


def _is_packed(lines: list[Line]) -> bool:
    """Whether the text is rows with no separator, and besides them only a size and comments."""
    rows: list[str] = []
    has_size = False
    for line in lines:
        text = line.plain.strip()
        if _PACKED_ROW.fullmatch(text):
            rows.append(text)
        elif text.startswith("#"):
            continue
        elif not rows and not has_size and SIZE.fullmatch(text):
            has_size = True
        else:
            return False
    if len(rows) == 1 and not has_size and not _PATTERN_MARKS.issuperset(rows[0]):
        return False  # one string of digits could be anything
    # `-1` and `___` are one cell each, so a text of nothing else is one column.
    return any(row != "-1" and row.strip("_") for row in rows)


def _unpacked(line: Line) -> Row:
    text = line.plain.strip()
    if _PACKED_ROW.fullmatch(text):
        return Row(line, _PACKED_CELL.findall(text)[: MAX_SIDE + 1])
    return Row(line, [text])


def _split(text: str, separator: str) -> list[str]:
    """The fields of a line. Of too wide a line, one past the limit is enough to refuse it."""
    if separator == " ":
        fields = text.strip().split(None, MAX_SIDE)
    else:
        fields = [field.strip() for field in _split_at_mark(text, separator)[: MAX_SIDE + 1]]
    if '"' in text or "'" in text or "`" in text:
        return [_unquoted(field) for field in fields]
    return fields


def _split_at_mark(text: str, separator: str) -> list[str]:
    if separator == "|":
        text = text.strip()
        if text.startswith("|"):
            text = text[1:].removesuffix("|")
    try:
        fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True)) or [""]
    except csv.Error:  # a field too long to be anything of ours
        fields = [text]
    if separator != "|" and not "".join(fields[MAX_SIDE:]).strip():
        del fields[MAX_SIDE:]  # a spreadsheet may pad a row far past our limit
    return fields


def _unquoted(field: str) -> str:
    if len(field) > 1 and field[0] == field[-1] and field[0] in _QUOTES:
        return field[1:-1].strip()
    return field


def _separator(texts: list[str]) -> str:
    """The separator under which most lines are whole rows of one width."""
    sample = _sample(texts)
    whole_text = "".join(sample)
    marks = [mark for mark in _MARKS if mark in whole_text]
    if not marks:
        return " "
    merits = {separator: _merit(separator, sample) for separator in [*marks, " "]}
    best = max(merits, key=lambda separator: merits[separator])
    if best == "\t" and merits[" "] == merits["\t"] and "." in whole_text:
        return " "  # empty cells have their dot, so the tabs only line the cells up
    return best


def _sample(texts: list[str]) -> list[str]:
    """The lines that have a say in the choice of separator."""
    texts = [text for text in texts if text.strip(' \t,;"')]
    sample = texts[:_SAMPLE] + texts[_SAMPLE:][-_SAMPLE:]
    # A size line is spelled in its own way, so it has no say, unless it is all there is.
    size = next(filter(SIZE.fullmatch, sample), None)
    if size and len(sample) > 1:
        sample.remove(size)
    return sample


def _merit(separator: str, texts: list[str]) -> tuple[int, int]:
    """How many whole rows of one width a separator gives and, to break a tie, how many cells."""
    rows = [_split(text, separator) for text in texts]
    counts = Counter(chain.from_iterable(rows))
    cells = set(filter(is_cell, counts))
    widths = Counter(len(row) for row in rows if cells.issuperset(row))
    return max(widths.values(), default=0), sum(counts[cell] for cell in cells if cell)
