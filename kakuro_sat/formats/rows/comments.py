r"""Tell comments from cells, where `#` may start a comment or be a block.

    # my first puzzle     a comment, since it has words
    # 3\ 8\ #             a row, since it has clues
    X . . # check this    a row of three cells, and a comment

In doubt a line is a row. A comment taken for a row gets an error, but a row taken for a comment
would be lost.
"""

import re

from kakuro_sat.formats.rows.cells import WORD, Row, are_cells, has_clue, is_cell, is_clue

# The first character of each mark below. Most lines have none, and need no closer look.
_START_OF_MARK = re.compile(r"[#;%(\u2190/<-]")
_MARK = re.compile(
    r"""
    (?<=[\s|,;]) "?                       # after a separator, and perhaps a quote:
    (?: \#++ (?!N/A|[A-Z/0]+[!?])         #   hashes, but not a spreadsheet's #N/A or #REF!
      | ;\s | --\s | [%(\u2190] | /[/*] | <-  #   or what other languages and people use
    )
    | \# (?=[ ][^\W\d_]{2}|[a-z]{2})      # or a hash stuck to a cell, before a word: `.# top`
    """,
    re.VERBOSE,
)
# What lies between separators. Commas are left in, since `3,4` may be one clue.
_TOKEN = re.compile(r"[^\s|;\"'`]++")
_FIRST_FIELD = re.compile(r'[^\s|,;"]++')  # the `X` of `| X | 3\ |`
_OTHER_BLOCK = re.compile(r"[xX]++|\*++")  # `X`, `xx`, `*`
_SPREADSHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]")  # `#N/A`, `#DIV/0!`, `#NAME?`


def without_comments(texts: list[str]) -> list[str]:
    """The texts, less any comment that follows the cells on a line."""
    if not _START_OF_MARK.search("".join(texts)):
        return texts
    hash_is_block = _may_hash_be_block(texts)
    return [_without_comment(text, hash_is_block) for text in texts]


def _may_hash_be_block(texts: list[str]) -> bool:
    """Whether `#` may be a block. The first column shows that, since the clue edge lies there."""
    if not any("#" in text for text in texts):
        return False
    firsts = {first[0] for text in texts if (first := _FIRST_FIELD.search(text))}
    if any(map(_OTHER_BLOCK.fullmatch, firsts)):
        return False
    if any(first.startswith("#") for first in firsts):
        return True
    # A grid with clues has a block in its corner. One with none may have its blocks anywhere.
    return not any(map(is_clue, firsts))


def _without_comment(text: str, hash_is_block: bool) -> str:
    marks = [mark for mark in _MARK.finditer(text) if text[: mark.start()].strip(" \t|,;")]
    if not marks:
        return text
    if word := _first_word(text):
        # Earlier marks may be blocks. The last one before the word, or stuck to it, is not.
        before = [mark for mark in marks if mark.start() < word.end()]
        return text[: before[-1].start()] if before else text
    # The whole line looks like cells, as `X . . # 12` does.
    first = marks[0]
    is_last = not text[first.end() :].strip(' \t|,;"')
    if "#" in first[0] and (hash_is_block or is_last):
        return text
    return text[: first.start()]


def _first_word(text: str) -> re.Match[str] | None:
    """The first token that is neither a cell nor cells between commas."""
    for token in _TOKEN.finditer(text):
        if not is_cell(token[0]) and not are_cells(token[0].split(",")):
            return token
    return None


def is_comment(row: Row, width: int) -> bool:
    """Whether a line starts with `#`, and could be no row, not even a mistyped one."""
    if "#" not in row.line.plain:
        return False
    written = row.written
    if not written or not written[0].startswith("#"):
        return False
    first, *rest = written
    fits = len(row.fields) == width
    if 1 < width <= len(row.fields) and are_cells(row.fields[:width]):
        return False  # it starts with a whole row
    if _SPREADSHEET_ERROR.fullmatch(first):
        return False
    if fits and rest and first != "#" and " " not in first:
        return not are_cells(rest)  # `#x . .` is a row whose first cell is mistyped
    clued = has_clue(row.fields)
    if any(map(WORD.search, written)):
        return not (clued and fits)
    is_one_short = width > 2 and len(row.fields) == width - 1
    if is_one_short and are_cells([first.removeprefix("#"), *rest]):
        return False  # `#1 3` is the row `# 1 3`, with a space left out
    if clued:
        return False
    starts_with_block = is_cell(first) and (fits or written.count("#") > 1)
    return not starts_with_block
