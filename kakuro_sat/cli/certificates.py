"""Certify a collection into a folder. batch/certificates.py says what that folder holds."""

from __future__ import annotations

import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import NoReturn, Unpack

from kakuro_sat import reports
from kakuro_sat.batch.certificates import STALE, is_stale, mark_all_stale, mark_fresh
from kakuro_sat.batch.collection import Entry
from kakuro_sat.cli import console, feeds
from kakuro_sat.cli.console import EXIT_OF
from kakuro_sat.cli.tally import Tally
from kakuro_sat.core.errors import InputError, LimitError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Result, Verdict
from kakuro_sat.formats.reading import Reading
from kakuro_sat.proofs.certify import evidence, write_certificate
from kakuro_sat.proofs.folder import EVERY_FILE, manifest_in
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.system.files import locked, make_folder

_Proved = tuple[Puzzle, Result, dict[str, str]]


def _proved(puzzle: Puzzle, **options: Unpack[Options]) -> _Proved:
    """A worker's share of a certificate, which is all but the writing."""
    result, files = evidence(puzzle, **options)
    if result.verdict == Verdict.UNKNOWN:
        raise LimitError(result.reason)
    return puzzle, result, files


def is_output(folder: Path, file: Path) -> bool:
    """Whether a file is of the kind that `write_certificates` leaves in this folder."""
    place = file.parent.resolve()
    if file.suffix == STALE:
        return place == folder.resolve()
    if file.name not in EVERY_FILE or place.parent != folder.resolve():
        return False
    return manifest_in(place) is not None


def write_certificates(
    puzzles: Iterable[Entry],
    reading: Reading,
    options: Options,
    jobs: int,
    scheduler: str | None,
    output: str,
    force: bool,
    as_json: bool,
) -> NoReturn:
    Context(**options)  # a wrong option is refused before the folder is touched
    folder = Path(output)
    for name in EVERY_FILE:
        if os.path.lexists(folder / name):
            cause = f"this folder holds {name}, so `audit` would take it for one certificate"
            raise InputError(cause, source=output, advice="Choose another folder.")
    take_stem = partial(feeds.Stems(reserved=EVERY_FILE).take, endings=["", STALE])
    # A puzzle that fails takes its stem too, so that its namesakes keep theirs.
    tally: Tally[_Proved] = Tally(as_json, ["solution", "folder"], on_failure=take_stem)
    has_written = False
    with locked(make_folder(folder)):
        earlier = mark_all_stale(folder)
        for source, (puzzle, result, files) in tally.results(
            _proved, puzzles, reading, options, jobs, scheduler
        ):
            place = folder / take_stem(source)
            try:
                write_certificate(puzzle, place, options, force=force, found=(result, files))
            except InputError as error:
                tally.report_error(source, error)
                continue
            mark_fresh(place)
            has_written = True
            data = reports.result(result, source) | {"folder": str(place)}
            tally.report(data, result.verdict, EXIT_OF[result.verdict], f"({place})")
    for certificate in filter(is_stale, earlier):
        console.warn([f"{certificate} is from an earlier run, and is marked as stale"])
    tally.summarize([*Verdict, "error"])
    if has_written and not as_json:
        console.note(f"To check them: {console.command_line('audit', output)}")
    console.finish(tally.code)
