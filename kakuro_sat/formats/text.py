"""From bytes as people save them to numbered lines."""

from __future__ import annotations

import codecs
import re
from collections.abc import Iterator
from typing import NamedTuple

from kakuro_sat.core.errors import InputError

MAX_BYTES = 16 * 2**20

# UTF-32 comes first, because its little-endian mark starts with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# What word processors, web pages and East Asian keyboards make of plain characters.
_LOOKALIKES = {
    **dict.fromkeys([0xA0, 0x202F, 0x205F, 0x3000, 0x0B, 0x0C, *range(0x2000, 0x200B)], " "),
    **dict.fromkeys([0xAD, 0x2060, 0xFEFF, *range(0x200B, 0x2010)], ""),
    **dict.fromkeys([0x2212, *range(0x2010, 0x2016)], "-"),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},
    **dict.fromkeys([0x201C, 0x201D, 0x201E], '"'),
    **dict.fromkeys([0xA5, 0x20A9, 0x2216], "\\"),
    0xB7: ".",
    0xD7: "x",
    0x2026: "...",
}


class Line(NamedTuple):
    """A line that is not blank: as typed, and `plain`, with look-alike characters replaced."""

    number: int
    typed: str
    plain: str

    @property
    def has_content(self) -> bool:
        """False for a comment, and for a spreadsheet's empty row."""
        return self.plain.strip(' \t,;"')[:1] not in ("", "#")

    def error(self, cause: str, advice: str = "", cell: object = "") -> InputError:
        return InputError(cause, line=self.number, text=self.typed, cell=str(cell), advice=advice)


def encoding_of(start: bytes) -> str | None:
    """The Unicode encoding that a file's first bytes show, if they show one."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[0:16:2], start[1:16:2]
    if odd and all(even) and not any(odd):
        return "utf-16-le"
    if odd and all(odd) and not any(even):
        return "utf-16-be"
    return None


def decode(data: bytes) -> str:
    check_length(len(data))
    if data.startswith(_WORKBOOKS):
        raise InputError(
            "this is a workbook or an archive, not text",
            advice="Save the sheet as CSV, and give that file.",
        )
    encoding = encoding_of(data)
    try:
        return data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding:
            raise InputError(
                f"the file starts as {encoding.removesuffix('-sig').upper()} text, but byte "
                f"{error.start} is damaged",
                advice="Save it again as UTF-8.",
            ) from error
        # The cells are ASCII in every Windows code page, so only a title can suffer.
        return data.decode("cp1252", errors="replace")


def check_length(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the text is past the limit of {MAX_BYTES >> 20} MiB for one puzzle")


def lines_of(text: str) -> list[Line]:
    """The lines that hold something. If there is a Markdown code fence, just those inside it,
    and any `# key: value` above it."""
    check_length(len(text))
    text = text.rstrip("\x1a")
    if re.search("[\x00-\x08\x0e-\x1a]", text) or text.startswith("%PDF-"):
        raise InputError(
            "this is a binary file, not text",
            advice="Give a puzzle as plain text. A picture or a PDF cannot be read.",
        )
    lines = list(_numbered(re.sub("\r\n?|[\x85\u2028\u2029]", "\n", text)))
    fences = [at for at, line in enumerate(lines) if line.plain.lstrip().startswith(("```", "~~~"))]
    if len(fences) > 2:
        raise lines[fences[2]].error("a second code block starts here", "Keep one puzzle a file.")
    if len(fences) == 2:
        notes = [line for line in lines[: fences[0]] if re.match(r"#\s*\w+:", line.plain)]
        lines = notes + lines[fences[0] + 1 : fences[1]]
    elif fences:
        del lines[fences[0]]
    if not lines:
        raise InputError("it is empty", advice="Type a grid, or see docs/formats.md.")
    return lines


def _numbered(text: str) -> Iterator[Line]:
    number, position = 1, 0
    for count, match in enumerate(re.finditer("[^\n]+", text)):
        number += text.count("\n", position, match.start())
        position = match.start()
        typed = match[0].lstrip("\ufeff")
        plain = typed if typed.isascii() else typed.translate(_LOOKALIKES)
        if count == _MAX_LINES:
            raise InputError(
                f"more than {_MAX_LINES:,} lines are too many for one grid (the limit is 500 rows)",
                line=number,
            )
        if plain.strip(" "):
            yield Line(number, typed, plain)


# Room for the tallest grid with its rule lines, comments and a spreadsheet's empty rows.
_MAX_LINES = 100_000
