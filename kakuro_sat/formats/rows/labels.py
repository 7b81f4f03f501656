r"""Row and column labels: numbers or letters that count along an edge of the grid.

A label has a kind and a rank: `C` is the third letter, and `r3` the third of the kind `r`. Labels
are of one kind, start at 0 or 1, and go up by one.

        A  B  C         column labels that are "names", which no row could be
    1   X  3\ 4\        row labels, which could be digits as well: `finding.py` decides
    2   \3 .  .
"""

import re
from functools import lru_cache
from typing import Literal

from kakuro_sat.formats.shared.text import LOOKALIKES, Line

# A fill's edge may count 1, 2, 3 by chance. A count as short as the first of these is no sign of
# labels. A longer one is a doubt, and one as long as the second is likelier to be labels.
SHORT_COUNT = 2
LONG_COUNT = 5
# `3`, `3.`, `r3`, `Row 3:`; or `C`, `c)`
_LABEL = re.compile(
    r"(?P<kind>[A-Za-z]*+) ?(?P<number>[0-9]{1,3})[:.)]?|(?P<letter>[A-Za-z])[:.)]?"
)
_ROW_LABEL = re.compile(
    r"""
    (?P<margin> (?: [ ]*+ (?:"")? [,;\t] )*+ )  # a spreadsheet's blank columns
    \s*+ \|? \s*+ "?                     # a table's left border, and a quote
    (?P<label> (?:[Rr](?:ow)?[ ]?)? [0-9]{1,3} | [A-Za-z] )  # `3`, `r3`, `Row 3` or `C`
    [:.)]? "?
    (?= [ ,;\t|] )                       # its separator
    """,
    re.VERBOSE,
)
_SPACE_IN_LABEL = re.compile(r"(?<=[A-Za-z]{3}) (?=[0-9])")  # the one in `Column 3`
_FIELD = re.compile(r"[^\s|,;\"]++")  # under any separator
# Letters count no further than Z, so only that many labels are looked at, in the line's start.
_MOST_LABELS = 26
_MOST_CHARACTERS = 4000


@lru_cache(maxsize=256)
def _label(text: str) -> tuple[str, int] | None:
    """A label's kind, which is "letter" or whatever stands before its number, and its rank."""
    match = _LABEL.fullmatch(text)
    if not match:
        return None
    if letter := match["letter"]:
        return "letter", ord(letter.lower()) - ord("a") + 1
    return match["kind"], int(match["number"])


def column_labels(line: Line) -> Literal["numbers", "names"] | None:
    """If the line counts from its start: "numbers", which could be a row as well, or "names"."""
    text = line.typed[:_MOST_CHARACTERS].translate(LOOKALIKES)  # upc respells `c1` in `plain`
    fields = _FIELD.findall(_SPACE_IN_LABEL.sub("", text))
    labels = [_label(field) for field in fields[:_MOST_LABELS]]
    has_corner = bool(labels) and labels[0] is None  # a heading over the row labels
    if has_corner:
        labels = labels[1:]
    if len(labels) < 2 or labels[0] is None:
        return None
    kind, first = labels[0]
    if first > 1 or labels != [(kind, first + steps) for steps in range(len(labels))]:
        return None
    if kind:
        return "names"
    return None if has_corner else "numbers"


def is_count(column: list[str]) -> bool:
    """Whether a column is 1, 2, 3 and so on, from its top or from under a blank or a zero."""
    numbers = column[1:] if column[0] in ("", "0") else column
    return len(numbers) > SHORT_COUNT and all(str(n) == text for n, text in enumerate(numbers, 1))


def without_row_labels(lines: list[Line]) -> dict[int, Line]:
    """By their numbers, the longest series of lines that start with a count, less that count.

    In a spreadsheet a label leaves a blank field, so that the row stays in line with the others.
    """
    series = _longest_count(lines)
    if len(series) < 2:
        return {}
    texts = [match["margin"] + line.plain[match.end() :] for line, match in series]
    texts = _without_right_labels(texts, [match["label"] for _, match in series])
    return {
        line.number: line._replace(plain=text)
        for (line, _), text in zip(series, texts, strict=True)
    }


def _longest_count(lines: list[Line]) -> list[tuple[Line, re.Match[str]]]:
    """The lines of the longest count, each with its label. Other lines may come between."""
    counts: list[list[tuple[Line, re.Match[str]]]] = []
    expected = None
    for line in lines:
        match = _ROW_LABEL.match(line.plain)
        if not match or not (label := _label(match["label"])):
            continue
        kind, rank = label
        if label == expected:
            counts[-1].append((line, match))
        elif rank <= 1:
            counts.append([(line, match)])
        else:
            continue
        expected = kind, rank + 1
    return max(counts, key=len, default=[])


def _without_right_labels(texts: list[str], labels: list[str]) -> list[str]:
    """If every row ends in its label as well, as `. . | 3 |` does, cut those off."""
    cut = []
    for text, label in zip(texts, labels, strict=True):
        end = re.search(rf"(?:[,;\t ]|(?<=\|)) *+{label}[ |,;\t]*+$", text)
        if not end:
            return texts
        cut.append(text[: end.start()])
    return cut
