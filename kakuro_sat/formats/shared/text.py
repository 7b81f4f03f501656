"""From bytes as people save them to numbered lines."""

import io
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from kakuro_sat.core.board import Cell
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.remarks import Doubt, Note, Remark
from kakuro_sat.core.words import listed, printable, shorten

MAX_BYTES = 16 * 2**20
# Room for the tallest grid with its rule lines and comments, or for thousands of small ones.
_MAX_LINES = 100_000
# The encodings that the library may choose from, likeliest first. A grid is nearly all
# punctuation, which the library takes for a sign of the wrong encoding, so left to itself it
# would read many a grid as the Chinese characters that its bytes make in UTF-16.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp932", "gb18030", "cp949", "latin_1"]
_UNMARKED = ["utf_16_le", "utf_16_be"]
# The most disorder that the library is to allow. This lets punctuation pass, and still rules
# out text that is half NULs.
_MOST_CHAOS = 3

# A file's start is at least this long unless it is the whole file.
_LONG_SAMPLE = 4096
_WIDEST_UNIT = 4  # the bytes of one character in UTF-32
_LAST_ASCII = 127
_END_OF_FILE = "\x1a"  # DOS programs close a text with it
_CONTROL = re.compile("[\x00-\x08\x0e-\x1a]")  # characters that no text has
_OTHER_NEWLINE = re.compile("\r\n?|[\x85\u2028\u2029]")  # of Windows, old Macs and Unicode

# What word processors, web pages and East Asian keyboards make of plain characters.
LOOKALIKES = {
    **dict.fromkeys([0xA0, 0x202F, 0x205F, 0x3000, 0x0B, 0x0C, *range(0x2000, 0x200B)], " "),
    **dict.fromkeys([0xAD, 0x2060, 0xFEFF, *range(0x200B, 0x2010)], ""),
    **dict.fromkeys([0x2212, *range(0x2010, 0x2016)], "-"),
    **{wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)},  # full-width ASCII
    **dict.fromkeys([0x201C, 0x201D, 0x201E], '"'),
    **dict.fromkeys([0xA5, 0x20A9, 0x2216], "\\"),  # yen and won share the backslash's key
    **dict.fromkeys([0x2502, 0x2503, 0x2551], "|"),
    0xB7: ".",
    0xD7: "x",
    0x2026: "...",
}


class Line(NamedTuple):
    """A line that is not blank: as typed, and `plain`, with look-alike characters replaced.

    `gap` counts the blank lines just above it.
    """

    number: int
    typed: str
    plain: str
    gap: int = 0

    @property
    def has_content(self) -> bool:
        """False for a comment, and for a spreadsheet's empty row."""
        return self.plain.strip(' \t,;"')[:1] not in ("", "#")

    def error(
        self, cause: str, advice: str = "", cell: object = "", command_advice: str = ""
    ) -> InputError:
        return InputError(
            cause,
            line=self.number,
            text=self.typed,
            cell=str(cell),
            advice=advice,
            command_advice=command_advice,
        )

    def unknown(self, field: str, advice: str, cell: Cell) -> InputError:
        """The error for a field that is no cell."""
        return self.error(f"unknown token '{shorten(field, 30)}'", advice, cell)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Make the input errors of the enclosed code name and quote this line."""
        try:
            yield
        except InputError as error:
            error.line, error.text = self.number, self.typed
            raise

    def __str__(self) -> str:
        words = " ".join(self.typed[:200].strip(" \t,;").split())
        return f"line {self.number} ('{printable(shorten(words, 40))}')"


def passed_over(lines: Sequence[Line], like_rows: Sequence[Line] = ()) -> list[Remark]:
    """The remarks on lines that were not read. Those of them that are `like_rows` are a doubt."""
    remarks: list[Remark] = []
    doubted = set(like_rows)
    if harmless := [line for line in lines if line not in doubted]:
        text = f"passed over {listed(harmless, most=3)}, as no part of the grid"
        remarks.append(Note(None, text))
    if like_rows:
        text = f"passed over {listed(like_rows, most=3)}, which could be part of the grid"
        advice = "If it is, type it as the other rows are, and next to them. If not, delete it."
        remarks.append(Doubt(None, text, advice))
    return remarks


def _encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    possible = from_bytes(
        data, cp_isolation=_ENCODINGS + _UNMARKED, threshold=_MOST_CHAOS, preemptive_behaviour=False
    )
    names = [match.encoding for match in possible]
    likeliest_first = [name for name in _ENCODINGS if name in names] + names
    return likeliest_first[0] if likeliest_first else "utf_8"


def decode(data: bytes) -> str:
    return data.decode(_encoding(data), "replace").removeprefix("\ufeff")


def decoding(file: io.BufferedReader) -> io.TextIOWrapper:
    """Open a file as text to be read bit by bit, in the encoding of its start."""
    sample = file.peek()
    end = len(sample)
    while end >= _LONG_SAMPLE and (end % _WIDEST_UNIT != 0 or sample[end - 1] > _LAST_ASCII):
        end -= 1  # a long sample may stop in mid-character
    return io.TextIOWrapper(file, _encoding(sample[:end]), "replace")


def check_length(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"the text is past the limit of {MAX_BYTES >> 20} MiB for one puzzle")


def lines_of(text: str) -> list[Line]:
    """The lines that hold something."""
    check_length(len(text))
    text = text.rstrip(_END_OF_FILE)
    if _CONTROL.search(text):
        advice = "Give a puzzle as text, a workbook, a picture or a PDF."
        raise InputError("this is a binary file, not text", advice=advice)
    if "\r" in text or not text.isascii():
        text = _OTHER_NEWLINE.sub("\n", text)
    lines = list(_numbered(text))
    if not lines:
        raise InputError("it is empty", advice="Type a grid.")
    return lines


def _numbered(text: str) -> Iterator[Line]:
    before = 0
    for number, typed in enumerate(text.split("\n", _MAX_LINES), 1):
        if number > _MAX_LINES and typed.strip():
            raise InputError(
                f"the text is past the limit of {_MAX_LINES:,} lines",
                line=number,
                advice="A grid has at most 500 rows. A .jsonl file holds any number of puzzles.",
            )
        plain = typed
        if not typed.isascii():
            typed = typed.lstrip("\ufeff")
            plain = typed.translate(LOOKALIKES)
        if plain.strip(" "):
            yield Line(number, typed, plain, number - before - 1)
            before = number
