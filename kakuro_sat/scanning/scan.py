"""Read the puzzles in a picture or a PDF."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Unpack

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import check_digits, with_remarks, written_in
from kakuro_sat.core.remarks import Doubt, Note
from kakuro_sat.drawing.metadata import CREATOR
from kakuro_sat.formats.writing import dumps
from kakuro_sat.reading.sources import MAX_PICTURE_BYTES, content_of, is_picture, naming
from kakuro_sat.scanning.availability import missing_packages_error
from kakuro_sat.scanning.findings import (
    BLANK,
    ENTRY,
    IF_GIVENS,
    PageFindings,
    Scan,
    ScannedPuzzle,
    Seen,
)
from kakuro_sat.scanning.proofreading import wording
from kakuro_sat.scanning.proofreading.accounting import puzzles_among
from kakuro_sat.solving.context import Context, Options, with_default_timeout
from kakuro_sat.solving.verdict import solve
from kakuro_sat.system.deadline import Progress
from kakuro_sat.system.files import PathName

if TYPE_CHECKING:
    from kakuro_sat.scanning.pages import Page

# Books from before illustrations were marked have this one in their front pages.
_OLD_EXAMPLE = "3 4\nX 3\\ 8\\ X\n\\4 . . 7\\\n\\14 . . .\n"


def scan(
    source: PathName | bytes,
    *,
    givens: bool = False,
    digits: int | None = None,
    **options: Unpack[Options],
) -> tuple[Scan, ...]:
    """Each puzzle in a picture or a PDF, with its verdict. Needs the scan extra.

    Digits in white cells are a player's entries, unless they are `givens`. Raises InputError if
    there is no grid.
    """
    progress = Context(**options).deadline.progress
    if digits is not None:
        check_digits(digits)
    with naming("" if isinstance(source, bytes) else source):
        data = source if isinstance(source, bytes) else content_of(source)
        if not isinstance(data, bytes) or not is_picture(data):
            advice = "Give a PNG, JPEG, GIF, WebP, TIFF, BMP or PDF. Other commands read text."
            raise InputError("this is not a picture", advice=advice)
        found = scanned_puzzles_in(data, digits, progress)
    return tuple(_judged(one, givens, with_default_timeout(options)) for one in found)


def _judged(seen: ScannedPuzzle, givens: bool, options: Options) -> Scan:
    puzzle = seen.puzzle
    if givens:
        puzzle = replace(puzzle, grid=written_in(puzzle, seen.entries))
    verdict = solve(puzzle, **options).verdict
    doubts = tuple(Doubt(one.cell, one.text, topic=one.topic) for one in seen.uncertain)
    remarks = [
        doubt if givens and one.topic == ENTRY else one
        for one, doubt in zip(seen.uncertain, doubts, strict=True)
    ]
    # Whoever runs `scan` says whether the digits are givens, so that is no doubt here.
    remarks += [one for one in seen.remarks if isinstance(one, Note)]
    if givens:
        remarks = [one for one in remarks if one.topic != IF_GIVENS]
    remarks += [Note(None, answer.text) for answer in seen.answers if answer.status == "wrong"]
    puzzle = with_remarks(puzzle, [*remarks, *seen.passed_over])
    return Scan(puzzle, seen.entries, verdict, doubts, seen.place)


def scanned_puzzles_in(
    data: bytes, digits: int | None = None, progress: Progress | None = None
) -> list[ScannedPuzzle]:
    """The puzzles of a file. There is at least one."""
    if len(data) > MAX_PICTURE_BYTES:
        raise InputError(f"this file is past the limit of {MAX_PICTURE_BYTES >> 20} MiB")
    try:
        from kakuro_sat.scanning.pages import pages_of

        findings = []
        for page in pages_of(data):
            if progress:
                progress(f"reading page {page.number or 1}")
            findings.append(findings_on(page, digits))
    except ImportError:
        raise missing_packages_error() from None
    return puzzles_on(findings)


def findings_on(page: Page, digits: int | None = None) -> PageFindings:
    from kakuro_sat.scanning.page_reading import grids_on  # here, because it needs the scan extra

    is_ours = page.creator == CREATOR
    seen = grids_on(page, digits)
    phrases = [phrase.text for phrase in page.phrases]
    may_be_a_key = not seen and wording.has_loose_digits(phrases)
    return PageFindings(
        seen,
        allows_blanks=is_ours and wording.allows_blanks(page.text, page.replaced),
        is_front_matter=is_ours and not re.search(r"Puzzle\d", page.text),
        has_illustration=page.has_illustration,
        promises_answers=may_be_a_key or wording.promises_answers(phrases, page.replaced),
    )


def puzzles_on(pages: Sequence[PageFindings]) -> list[ScannedPuzzle]:
    """The puzzles of a file's pages, which come in order. There is at least one."""
    found: list[Seen] = []
    examples: list[Seen] = []
    allows_blanks = False
    is_old_book = True  # until it marks an illustration
    for page in pages:
        if page.allows_blanks:
            allows_blanks = True
        if page.has_illustration:
            is_old_book = False
        for one in page.seen:
            if not isinstance(one, ScannedPuzzle):
                found.append(one)
            elif is_old_book and page.is_front_matter and dumps(one.puzzle) == _OLD_EXAMPLE:
                examples.append(one)
            elif allows_blanks:
                found.append(_with_blanks_meant(one))
            else:
                found.append(one)
    return puzzles_among(found or examples, any(page.promises_answers for page in pages))


def _with_blanks_meant(seen: ScannedPuzzle) -> ScannedPuzzle:
    return seen._replace(uncertain=tuple(one for one in seen.uncertain if one.topic != BLANK))
