"""`load` and `loads`: tell a picture, a workbook and a text apart, and find their puzzles."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.remarks import Note
from kakuro_sat.core.words import counted
from kakuro_sat.formats.shared.text import check_length, decode, lines_of
from kakuro_sat.formats.writing import dumps
from kakuro_sat.reading.passages import Passage, in_text, the_only
from kakuro_sat.reading.puzzles import read
from kakuro_sat.reading.sources import content_of, is_picture, naming
from kakuro_sat.system.files import PathName

if TYPE_CHECKING:
    from kakuro_sat.scanning.findings import ScannedPuzzle

_WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip (.xlsx, .ods), and an .xls


def loads(
    text: str | bytes,
    format: str | None = None,
    *,
    digits: int | None = None,
    across_first: bool = False,
) -> Puzzle:
    """Read a puzzle from text. The format is detected unless it is named.

    `digits` overrides the text's own range, and `across_first` reads each clue as across\\down.
    """
    return read(only_passage(text, format), format, digits=digits, across_first=across_first)


def load(
    source: PathName,
    format: str | None = None,
    *,
    digits: int | None = None,
    across_first: bool = False,
) -> Puzzle:
    """Read a puzzle from a path, from standard input ("-"), a puzz.link URL or a Share link."""
    with naming(source):
        return loads(content_of(source), format, digits=digits, across_first=across_first)


def is_binary(start: bytes) -> bool:
    """Whether a file that starts with these bytes is a picture or a workbook."""
    return is_picture(start) or start.startswith(_WORKBOOK_SIGNATURES)


def passages(content: str | bytes, format: str | None = None) -> list[Passage]:
    """One passage for each puzzle that a file holds. There is at least one."""
    if isinstance(content, bytes) and is_picture(content):
        return _in_picture(content)
    check_length(len(content))
    if isinstance(content, str):
        return in_text(content, format)
    if content.startswith(_WORKBOOK_SIGNATURES):
        from kakuro_sat.reading.workbooks import in_workbook  # here, to keep start-up quick

        return in_workbook(content, format)
    return in_text(decode(content), format)


def only_passage(content: str | bytes, format: str | None = None) -> Passage:
    """The passage of a file that must hold just one puzzle."""
    return the_only(passages(content, format))


def _in_picture(data: bytes) -> list[Passage]:
    # Scanning brings the solver with it, which a program that only reads text need not load.
    from kakuro_sat.scanning.scan import scanned_puzzles_in

    return [passage_of(scanned) for scanned in scanned_puzzles_in(data)]


def passage_of(scanned: ScannedPuzzle) -> Passage:
    """A puzzle of a picture, written out as text, so that it is read as any other is."""
    remarks = [*scanned.passed_over, *scanned.uncertain, *scanned.remarks]
    if doubts := scanned.doubts:
        # The advice is the same for all, so it goes with the first, which a verdict quotes.
        remarks[remarks.index(doubts[0])] = replace(
            doubts[0],
            advice="Compare the cell with the picture.",
            command_advice="To settle it, save it with `scan -o FILE`, and correct that file",
        )
    entries = [digit for digit in scanned.digits if digit]
    if entries:
        text = f"left out {counted(len(entries), 'digit')} in white cells, as a player's entries"
        advice = "To make them givens, use `scan --givens`"
        remarks.append(Note(None, text, command_advice=advice, topic="entries"))
    if scanned.has_pencil_marks:
        remarks.append(Note(None, "left out the small writing in white cells, as pencil marks"))
    lines = lines_of(dumps(scanned.puzzle))
    return Passage(lines, scanned.place, scanned, tuple(remarks))
