"""Row and column labels: numbers or letters that count along an edge of the grid."""

from __future__ import annotations

import re

from kakuro_sat.formats.text import Line

_LABEL = re.compile(r"([A-Za-z]*+) ?([0-9]{1,3})[:.)]?|([A-Za-z])[:.)]?")
_ROW_LABEL = re.compile(
    r"(\s*+\|?\s*+\"?((?:[Rr](?:ow)? ?)?[0-9]{1,3}|[A-Za-z])[:.)]?\"?)(?: *+[,;\t]|(?=[ |]))"
)


def _rank(label: str) -> tuple[str, int] | None:
    """The kind of a label, and where it comes in the count. A is 1."""
    match = _LABEL.fullmatch(label)
    if not match:
        return None
    return ("letter", ord(match[3].lower()) - 96) if match[3] else (match[1], int(match[2]))


def column_labels(line: Line) -> str | None:
    """If the line counts from its start: "numbers", which could be a row as well, or "names"."""
    words = re.sub(r"(?<=[A-Za-z]{3}) (?=[0-9])", "", line.plain[:4000])
    ranks = [_rank(word) for word in re.findall(r"[^\s|,;\"]++", words)][:26]
    cornered = bool(ranks) and ranks[0] is None
    ranks = ranks[cornered:]
    if len(ranks) < 2 or ranks[0] is None or ranks[0][1] > 1:
        return None
    kind, first = ranks[0]
    if ranks != [(kind, first + at) for at in range(len(ranks))] or (cornered and not kind):
        return None
    return "names" if kind else "numbers"


def without_row_labels(lines: list[Line]) -> dict[int, Line]:
    """By their numbers, the longest series of lines that start with a count, less that count."""
    best: list[tuple[Line, re.Match[str]]] = []
    series = best
    last = None
    for line in lines:
        match = _ROW_LABEL.match(line.plain)
        if not match or not (rank := _rank(match[2])):
            continue
        if last and rank == (last[0], last[1] + 1):
            series.append((line, match))
        elif rank[1] <= 1:
            series = [(line, match)]
        else:
            continue
        last = rank
        best = max(best, series, key=len)
    if len(best) < 2:
        return {}
    texts = [line.plain[match.end() :] for line, match in best]
    # The same labels may stand on the right as well.
    ends = [
        re.search(rf"(?:[,;\t ]|(?<=\|)) *+{match[2]}[ |]*+$", text)
        for text, (_, match) in zip(texts, best, strict=True)
    ]
    if all(ends):
        texts = [text[: end.start()] for text, end in zip(texts, ends, strict=True) if end]
    return {
        line.number: line._replace(plain=text) for (line, _), text in zip(best, texts, strict=True)
    }
