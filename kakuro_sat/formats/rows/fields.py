"""Split the lines of a table into fields, by whichever separator it uses."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from kakuro_sat.core.puzzle import MAX_SIDE
from kakuro_sat.formats.text import Line

IsCell = Callable[[str], bool]

SIZE = re.compile(r"[\s\"|,;]*+(\d{1,30}+)[\s\"|,;xX]++(\d{1,30}+)[\s\"|,;]*+", re.ASCII)
_SEPARATORS = ("|", "\t", ";", ",", " ")
_SAMPLE = 60
_MOST_NOTES = 200


class Row(NamedTuple):
    line: Line
    fields: list[str]


def split_lines(lines: list[Line], is_cell: IsCell) -> tuple[str, list[Row]]:
    """The separator, and the fields of each line but the rules. Some may not be rows."""
    if compact := _compact_rows(lines, is_cell):
        return "", compact
    lines = [line for line in lines if not _is_rule(line.plain)]
    content = [line for line in lines if line.has_content]
    if len(content) > MAX_SIDE + _MOST_NOTES:
        raise content[MAX_SIDE].error(f"the grid is past the limit of {MAX_SIDE} rows")
    separator = _separator(lines, is_cell)
    return separator, [Row(line, _split(line.plain, separator)) for line in lines]


def _is_rule(text: str) -> bool:
    if text.strip(" \t|+-=:\u2500\u2502\u253c"):
        return False
    return "--" in text or "=" in text or "+" in text or ":-" in text or "\u2500" in text


def _compact_rows(lines: list[Line], is_cell: IsCell) -> list[Row]:
    """Rows with one character a cell and nothing between, such as `--34-79`."""
    words = [line.plain.strip() for line in lines]
    packed = [re.fullmatch(r"[-.#xX0-9_]{2,}+", word) is not None for word in words]
    others = [at for at, word in enumerate(words) if not packed[at] and not word.startswith("#")]
    if others[1:] or any(any(packed[:at]) or not SIZE.fullmatch(words[at]) for at in others):
        return []
    rows = [word for word, is_packed in zip(words, packed, strict=True) if is_packed]
    if not rows or (all(map(is_cell, rows)) and "".join(rows).strip(".")):
        return []  # one column of cells such as -1
    return [
        Row(line, list(word[: MAX_SIDE + 1]) if is_packed else [word])
        for line, word, is_packed in zip(lines, words, packed, strict=True)
    ]


def _split(text: str, separator: str) -> list[str]:
    if separator == " ":
        fields = text.split(None, MAX_SIDE)
    elif separator == "|":
        text = text.strip()
        if text.startswith("|"):
            text = text[1:].removesuffix("|")
        fields = text.split("|", MAX_SIDE)
    else:
        fields = text.split(separator, MAX_SIDE)
        if len(fields) > MAX_SIDE and not fields[-1].strip(separator + ' "'):
            fields.pop()
        if '"' in text:
            fields = _join_quoted(fields, separator)
    return [_unquoted(field.strip()) for field in fields]


def _join_quoted(pieces: list[str], separator: str) -> list[str]:
    fields: list[list[str]] = []
    inside = False
    for piece in pieces:
        if inside:
            fields[-1].append(piece)
        else:
            fields.append([piece])
        if (inside or piece.lstrip().startswith('"')) and piece.count('"') % 2:
            inside = not inside
    return [separator.join(field) for field in fields]


def _unquoted(field: str) -> str:
    if len(field) > 1 and field[0] == field[-1] and field[0] in "\"'`":
        return field[1:-1].strip()
    return field


def _separator(lines: list[Line], is_cell: IsCell) -> str:
    """The separator under which most lines are whole rows of one width."""
    texts = [line.plain for line in lines if line.plain.strip(' \t,;"')]
    sample = texts[:_SAMPLE] + texts[_SAMPLE:][-_SAMPLE:]
    # A size line is spelled in its own way, so it has no say, unless it is all there is.
    sizes = [text for text in sample if SIZE.fullmatch(text)]
    if sizes and sample[1:]:
        sample.remove(sizes[0])

    def merit(separator: str) -> tuple[int, int]:
        rows = [_split(text, separator) for text in sample]
        widths = Counter(len(row) for row in rows if all(map(is_cell, row)))
        cells = sum(is_cell(field) for row in rows for field in row if field)
        return max(widths.values(), default=0), cells

    present = [s for s in _SEPARATORS if s == " " or any(s in text for text in sample)]
    best = max(present, key=merit)
    if best == "\t" and merit(" ") == merit("\t") and any("." in text for text in sample):
        return " "  # the tabs only line the cells up
    return best
