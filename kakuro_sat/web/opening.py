"""Read a file for the page.

A book takes longer to read than one question may, so the page asks for a picture or a PDF a page
at a time. It keeps what each page showed, and then hands all of that back to be gathered, because
only the whole book tells a puzzle from an answer. No worker remembers anything in between, so the
page can show how far it has got, stop at any page, and still have the puzzles up to there.

    read?page=1   the file           ->  {"pages": 24, "findings": {...}, "picture": "..."}
    read?page=2   the file           ->  likewise
    gather        {"findings": [..]} ->  the first puzzle, with the others in "more"

Any other file has no pages, and its answer to the first question is already the last of these.
"""

import base64
import re
from dataclasses import replace
from typing import Unpack

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle, typed_answer, with_remarks, with_sources
from kakuro_sat.core.remarks import Doubt, Note, Remark
from kakuro_sat.core.results import Verdict
from kakuro_sat.formats.json_puzzle import as_data
from kakuro_sat.formats.shared.slips import UNFINISHED_FILL
from kakuro_sat.loading.contents import passage_of, passages
from kakuro_sat.reading.passages import Passage
from kakuro_sat.reading.puzzles import Reading, read, sheet_of
from kakuro_sat.reading.sources import is_picture
from kakuro_sat.reports import Json
from kakuro_sat.scanning.availability import missing_packages_error
from kakuro_sat.scanning.findings import PageFindings, ScannedPuzzle
from kakuro_sat.scanning.scan import findings_on, puzzles_on
from kakuro_sat.solving.verdict import verify
from kakuro_sat.web.requests import to_hand_back

_MOST_OPENED = 100  # puzzles from one file
_SECONDS_FOR_A_SKETCH = 2
_LINK_KIND = re.compile("#(puzzle|play|edit)=")


def read_file(content: bytes, page: int | None, across_first: bool | None) -> Json:
    """One page of a picture, if one is asked for. Otherwise the file's puzzles."""
    if page is not None and is_picture(content):
        return _read_page(content, page)
    found = passages(content)
    if len(found) > _MOST_OPENED:
        raise InputError(f"there are {len(found):,} puzzles here, and the most is {_MOST_OPENED}")
    return _puzzles_of(found, bool(across_first))


def gather(findings: list[PageFindings], across_first: bool | None) -> Json:
    """The puzzles on the pages that have been read."""
    scanned = puzzles_on(findings)
    found = [passage_of(one) for one in scanned[:_MOST_OPENED]]
    answer = _puzzles_of(found, bool(across_first))
    if len(scanned) > _MOST_OPENED:
        left_out = f"only the first {_MOST_OPENED} of its {len(scanned):,} puzzles were opened"
        answer["warnings"] = [left_out, *answer.get("warnings", ())]
    return answer


def besides_the_puzzle(passage: Passage, content: str | bytes, format: str | None) -> Json:
    """What the page is told of a served file, apart from its puzzle."""
    told = _marks_of(passage, format)
    if passage.scanned and isinstance(content, bytes):
        from kakuro_sat.scanning.pages import as_jpeg, page_at

        told["picture"] = _as_text(as_jpeg(page_at(content, told["page"])))
    return told


def read_for_page(passage: Passage, **reading: Unpack[Reading]) -> Puzzle:
    """The passage's puzzle, with its remarks and its sources as they apply to the page."""
    puzzle = read(passage, **reading)
    if typed_answer(puzzle):
        # Its sums were typed, so they must not follow the fill as those of a draft do.
        puzzle = with_sources(puzzle, {"following": []})
    remarks: list[Remark] = []
    for remark in puzzle.remarks:
        if passage.scanned and remark.cell:
            # Even an unclear entry is a doubt here, since the page can make it a given.
            remarks.append(Doubt(**vars(remark)))
        elif remark.topic == UNFINISHED_FILL and _is_surely_not_unique(puzzle):
            remarks.append(Note(**vars(remark)))  # its digits are a theme, as for `complete`
        elif remark.topic != "entries":  # which the page does not leave out
            remarks.append(remark)
    return with_remarks(puzzle, remarks)


def _is_surely_not_unique(puzzle: Puzzle) -> bool:
    return verify(puzzle, timeout=_SECONDS_FOR_A_SKETCH).verdict != Verdict.UNKNOWN


def remarks_of(puzzle: Puzzle) -> Json:
    """The notes, which the page shows once, and the doubts, which it keeps with the puzzle."""
    doubts = [
        {"cell": doubt.cell and str(doubt.cell), "text": replace(doubt, cell=None).for_workbench()}
        for doubt in puzzle.doubts
    ]
    notes = [one.for_workbench() for one in puzzle.remarks if isinstance(one, Note)]
    return {name: found for name, found in [("doubts", doubts), ("warnings", notes)] if found}


def _puzzles_of(found: list[Passage], across_first: bool) -> Json:
    """The first puzzle, with any others in `more`."""
    opened = []
    for passage in found:
        puzzle = read_for_page(passage, across_first=across_first)
        opened.append(as_data(puzzle) | remarks_of(puzzle) | _marks_of(passage))
    first, *more = opened
    return first | {"more": more}


def _marks_of(passage: Passage, format: str | None = None) -> Json:
    """A player's entries, a picture's page, a workbook's sheet and a link's kind, if any."""
    if seen := passage.scanned:
        return {"entries": seen.entries, "page": seen.page or 1}
    marks: Json = {"worksheet": passage.sheet} if passage.sheet else {}
    if link := _LINK_KIND.search(" ".join(line.plain for line in passage.lines)):
        marks["link"] = link[1]
    entries = sheet_of(passage, format).entries
    return marks | {"entries": entries} if entries and any(map(any, entries)) else marks


def _read_page(content: bytes, number: int) -> Json:
    try:
        from kakuro_sat.scanning.pages import as_jpeg, count_pages, page_at

        page = page_at(content, number)
        findings = findings_on(page)
    except ImportError:
        raise missing_packages_error() from None
    answer = {"pages": count_pages(content), "findings": to_hand_back(findings)}
    if any(isinstance(one, ScannedPuzzle) for one in findings.seen):
        answer["picture"] = _as_text(as_jpeg(page))
    return answer


def _as_text(picture: bytes) -> str:
    return base64.b64encode(picture).decode()
