"""Read the puzzles in a picture or a PDF."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Unpack

from kakuro_sat.core.errors import InputError, MissingExtraError
from kakuro_sat.core.puzzle import check_digits, with_warnings, written_in
from kakuro_sat.formats.pictures import CREATOR, MAX_PICTURE_BYTES, is_picture
from kakuro_sat.formats.reading import content_of, naming
from kakuro_sat.formats.writing import dumps
from kakuro_sat.scanning.findings import Scan, Sighting
from kakuro_sat.solving.context import Context, Options, patient
from kakuro_sat.solving.verdict import solve
from kakuro_sat.system.clock import Progress
from kakuro_sat.system.files import PathName

_OWN_EXAMPLE = "3 4\nX 3\\ 8\\ X\n\\4 . . 7\\\n\\14 . . .\n"  # in the front of our books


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
    progress = Context(**options).clock.progress
    if digits is not None:
        check_digits(digits)
    with naming("" if isinstance(source, bytes) else source):
        data = source if isinstance(source, bytes) else content_of(source)
        if not isinstance(data, bytes) or not is_picture(data):
            advice = "Give a PNG, JPEG, GIF, WebP, TIFF, BMP or PDF. Other commands read text."
            raise InputError("this is not a picture", advice=advice)
        found = sightings_in(data, digits, progress)
    scans = []
    for puzzle, entries, doubts, _, place in found:
        puzzle = replace(puzzle, grid=written_in(puzzle, entries)) if givens else puzzle
        verdict = solve(puzzle, **patient(options)).verdict
        scans.append(Scan(with_warnings(puzzle, map(str, doubts)), entries, verdict, doubts, place))
    return tuple(scans)


def sightings_in(
    data: bytes, digits: int | None = None, progress: Progress | None = None
) -> list[Sighting]:
    """At least one."""
    if len(data) > MAX_PICTURE_BYTES:
        raise InputError(f"this file is past the limit of {MAX_PICTURE_BYTES >> 20} MiB")
    try:
        from kakuro_sat.scanning.grids import sightings
        from kakuro_sat.scanning.pages import pages_of
    except ImportError:
        raise MissingExtraError.of("Reading pictures and PDFs", "scan") from None
    found: list[Sighting] = []
    for page in pages_of(data):
        if progress:
            progress(f"reading page {page.number or 1}")
        ours = page.creator == CREATOR and "Puzzle1" not in page.text
        found += [s for s in sightings(page, digits) if not ours or dumps(s.puzzle) != _OWN_EXAMPLE]
    # In a PDF, a grid that is filled in is an answer. In a picture, it is if its puzzle is there.
    unsolved = [one for one in found if sum(map(bool, one.digits)) < 0.9 * len(one.digits)]
    puzzles = [one.puzzle for one in unsolved]
    kept = [one for one in found if one in unsolved or not (one.page or one.puzzle in puzzles)]
    found = kept or found
    if not found:
        advice = "The whole grid must show, with sums that can be read."
        raise InputError("no Kakuro grid was found in this picture", advice=advice)
    return list(_placed(found))


def _placed(found: list[Sighting]) -> Iterator[Sighting]:
    for page, group in groupby(found, lambda one: one.page):
        grids = list(group)
        for number, one in enumerate(grids, 1):
            place = f"grid {number}" * (len(grids) > 1)
            if page:
                place = f"page {page} ({place})" if place else f"page {page}"
            yield one._replace(place=place)
