"""Split the lines of a table into fields, by whichever separator it uses."""

from __future__ import annotations

import csv
import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from kakuro_sat.core.puzzle import MAX_SIDE
from kakuro_sat.formats.text import Line

IsCell = Callable[[str], bool]
SIZE = re.compile(r"[\s\"|,;]*+(\d{1,30}+)[\s\"|,;xX]++(\d{1,30}+)[\s\"|,;]*+", re.ASCII)
WHITE = re.compile(r"[0-9.?]?|_++|-")  # fields that may be white cells
_SEPARATORS = ("|", "\t", ";", ",", " ")
_SAMPLE = 60
_RULE = re.compile(r"[\s|+=:~\u2500-\u257f-]*+")
# A spreadsheet's errors, such as #N/A, are no comments.
_MARK = re.compile(
    r"(?<=[\s|,;])\"?(?:#++(?!N/A|[A-Z/0]+[!?])|;\s|--\s|[%(\u2190]|/[/*]|<-)"
    r"|#(?= [^\W\d_]{2}|[a-z]{2})"
)
_TOKEN = re.compile(r"[^\s|;\"'`]++")


class Row(NamedTuple):
    """`uncut` has the fields of the whole line, if what looks like a comment was cut off."""

    line: Line
    fields: list[str]
    uncut: list[str] | None = None

    @property
    def written(self) -> list[str]:
        return [field for field in self.fields if field]


def is_clue(field: str) -> bool:
    """Whether a field that is a cell, in any spelling, has a sum."""
    return field != "-1" and re.search(r"[0-9] *[\\:/,-]|[\\:/,CFcf-] *[0-9]", field) is not None


def split_lines(lines: list[Line], is_cell: IsCell) -> tuple[str, list[Row]]:
    """The separator, and the fields of each line but the rules. Some may not be rows."""
    if compact := _compact_rows(lines):
        return "", compact
    lines = [line for line in lines if not is_rule(line.plain)]
    hash_is_block = _may_hash_be_block([line.plain for line in lines], is_cell)
    texts = [_without_comment(line.plain, is_cell, hash_is_block) for line in lines]
    separator = _separator(texts, is_cell)
    return separator, [
        Row(line, _split(text, separator), None)
        if text == line.plain
        else Row(line, _split(text, separator), _split(line.plain, separator))
        for line, text in zip(lines, texts, strict=True)
    ]


def is_rule(text: str) -> bool:
    return bool(_RULE.fullmatch(text) and re.search(r"--|[=+~\u2500-\u257f]|:-", text))


def _may_hash_be_block(texts: list[str], is_cell: IsCell) -> bool:
    if not any("#" in text for text in texts):
        return False
    firsts = {first[0] for text in texts if (first := re.search(r'[^\s|,;"]++', text))}
    if any(re.fullmatch(r"[xX]++|\*++", first) for first in firsts):
        return False
    # Among clues, a block stands at the start of some row.
    return any(first[0] == "#" for first in firsts) or not any(
        map(is_clue, filter(is_cell, firsts))
    )


def _without_comment(text: str, is_cell: IsCell, hash_is_block: bool) -> str:
    """Cut off a comment that follows cells."""
    marks = [mark for mark in _MARK.finditer(text) if text[: mark.start()].strip(" \t|,;")]
    if not marks:
        return text
    tokens = _TOKEN.finditer(text)
    words = (t for t in tokens if not (is_cell(t[0]) or all(map(is_cell, t[0].split(",")))))
    if word := next(words, None):
        # The mark may be stuck to the word, or to the last cell.
        before = [mark for mark in marks if mark.start() < word.end()]
        return text[: before[-1].start()] if before else text
    first = marks[0]
    if "#" not in first[0] or (not hash_is_block and text[first.end() :].strip(' \t|,;"')):
        return text[: first.start()]
    return text


def _compact_rows(lines: list[Line]) -> list[Row]:
    """Rows with one character a cell and nothing between, such as `--34-79`."""
    words = [line.plain.strip() for line in lines]
    packed = [re.fullmatch(r"[-.#xX0-9_]{2,}+", word) is not None for word in words]
    others = [at for at, word in enumerate(words) if not packed[at] and not word.startswith("#")]
    if others[1:] or any(any(packed[:at]) or not SIZE.fullmatch(words[at]) for at in others):
        return []
    rows = [word for word, is_packed in zip(words, packed, strict=True) if is_packed]
    if len(rows) + len(others) < 2 and not all(set(row) <= set(".xX#") for row in rows):
        return []  # one string of digits could be anything
    if not rows or all(row == "-1" or not row.strip("_") for row in rows):
        return []  # one column of cells
    return [
        Row(line, list(word[: MAX_SIDE + 1]) if is_packed else [word])
        for line, word, is_packed in zip(lines, words, packed, strict=True)
    ]


def _split(text: str, separator: str) -> list[str]:
    if separator == "|":
        text = text.strip()
        if text.startswith("|"):
            text = text[1:].removesuffix("|")
    if separator == " ":
        fields = text.split(None, MAX_SIDE)
    else:
        try:
            fields = next(csv.reader([text], delimiter=separator, skipinitialspace=True)) or [""]
        except csv.Error:  # a field too long to be anything of ours
            fields = [text]
        if separator != "|" and not "".join(fields[MAX_SIDE:]).strip():
            del fields[MAX_SIDE:]
    return [_unquoted(field.strip()) for field in fields[: MAX_SIDE + 1]]


def _unquoted(field: str) -> str:
    if len(field) > 1 and field[0] == field[-1] and field[0] in "\"'`":
        return field[1:-1].strip()
    return field


def _separator(texts: list[str], is_cell: IsCell) -> str:
    """The separator under which most lines are whole rows of one width."""
    texts = [text for text in texts if text.strip(' \t,;"')]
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
    best = max(present, key=merit) if present[1:] else " "
    if best == "\t" and merit(" ") == merit("\t") and any("." in text for text in sample):
        return " "  # the tabs only line the cells up
    return best
