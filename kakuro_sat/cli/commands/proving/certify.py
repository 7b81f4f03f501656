"""The `certify` command."""

import os
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Unpack

import click

import kakuro_sat
from kakuro_sat import reports
from kakuro_sat.batch import certificates
from kakuro_sat.batch.certifying import write_certificate
from kakuro_sat.batch.collection import Entry
from kakuro_sat.batch.names import Stems
from kakuro_sat.cli.options import collection, shared
from kakuro_sat.cli.options.help import Sectioned
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import EXIT_OF
from kakuro_sat.cli.output.tally import Tally
from kakuro_sat.core.errors import InputError, KakuroError, LimitError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Result, Verdict
from kakuro_sat.core.words import printable
from kakuro_sat.ownership.rule import check_not_a_source
from kakuro_sat.proofs.evidence import evidence
from kakuro_sat.proofs.folder import EVERY_FILE, PUZZLE, manifest_in
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.reading.sources import source_name
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.system.files import locked, make_folder

_Proved = tuple[Puzzle, Result, dict[str, str]]


@click.command(cls=Sectioned)
@shared.puzzle_files
@click.option("-o", "--output", "folder", required=True, metavar="DIR", help="The folder to write.")
@click.option(
    "--force", is_flag=True, help="Replace another puzzle's certificate, or files in the way."
)
@shared.workers
@shared.as_json
@shared.solving(show_solver=True)
def certify(
    file: str,
    more: tuple[str, ...],
    reading: Reading,
    folder: str,
    force: bool,
    jobs: int,
    scheduler: str | None,
    as_json: bool,
    options: Options,
) -> None:
    """Write a certificate of the verdict, which anyone can check.

    For a unique puzzle it holds a DRAT proof on the plain formula, with nothing presolved. Each
    puzzle of a collection gets a folder of its own in DIR, and so does one puzzle if DIR holds
    such folders already.

    \b
    Examples:
      kakuro-sat certify examples/hard.txt -o certificate
      kakuro-sat certify examples/tiny.txt examples/easy.txt -o certificates
    """
    sources, top = [file, *more], Path(folder)
    found = collection.one_or_many(sources, reading, partial(certificates.is_output, top))
    stems = Stems(sources)
    stems.reserve(*EVERY_FILE)
    take_stem = partial(stems.take, endings=["", certificates.STALE])
    if isinstance(found, Puzzle):
        place = top
        if certificates.written_in(top) and not manifest_in(top):
            place = top / take_stem(source_name(file))
        if not force:
            check_not_a_source(place / PUZZLE, sources)
        result = kakuro_sat.certify(found, place, force=force, **options)
        if result.verdict != Verdict.UNKNOWN and place != top:
            certificates.mark_fresh(place)
        _report_one(result, source_name(file), folder if place == top else str(place), as_json)
        console.finish(EXIT_OF[result.verdict])

    Context(**options)  # a wrong option is refused before the folder is touched
    _refuse_one_certificate(top)
    # A puzzle that fails takes its stem too, so that its namesakes keep theirs.
    tally: Tally[_Proved] = Tally(as_json, ["solution", "folder"], on_failure=take_stem)
    has_written = False
    with locked(make_folder(top)):
        results = tally.results(_proved, _marking(found, top), reading, options, jobs, scheduler)
        for source, (puzzle, result, files) in results:
            place = top / take_stem(source)
            try:
                write_certificate(puzzle, place, files, force)
            except InputError as error:
                tally.report_error(source, error)
                continue
            certificates.mark_fresh(place)
            has_written = True
            data = reports.result(result, source) | {"folder": str(place)}
            tally.report(data, result.verdict, EXIT_OF[result.verdict], f"({place})")
    for stale in filter(certificates.is_stale, certificates.written_in(top)):
        console.warn([f"{stale} is from an earlier run, and is marked as stale"])
    tally.summarize([*Verdict, "error"])
    if has_written and not as_json:
        console.note(f"To check them: {console.command_line('audit', folder)}")
    console.finish(tally.code)


def _report_one(result: Result, source: str, folder: str, as_json: bool) -> None:
    if as_json:
        console.emit_json(reports.result(result, source))
    elif result.verdict == Verdict.UNKNOWN:
        console.say(f"{console.verdict_word(result.verdict)}: {printable(result.reason or '')}")
        console.note("Nothing was written.")
    else:
        console.say(f"{console.verdict_word(result.verdict)}: certificate in {printable(folder)}")
        console.note(f"To check it: {console.command_line('audit', folder)}")


def _refuse_one_certificate(folder: Path) -> None:
    for name in EVERY_FILE:
        if os.path.lexists(folder / name) and not certificates.written_in(folder):
            cause = f"this folder holds {name}, so `audit` would take it for a certificate"
            raise InputError(cause, source=str(folder), advice="Choose another folder.")


def _marking(entries: Iterable[Entry], folder: Path) -> Iterator[Entry]:
    """Mark the folder's certificates as stale once a file opens, so that mistyped names do not."""
    is_marked = False
    for entry in entries:
        if not is_marked and not isinstance(entry.content, KakuroError):
            certificates.mark_all_stale(folder)
            is_marked = True
        yield entry


def _proved(puzzle: Puzzle, **options: Unpack[Options]) -> _Proved:
    """A worker's share of a certificate, which is all but the writing."""
    result, files = evidence(puzzle, **options)
    if result.verdict == Verdict.UNKNOWN:
        raise LimitError(result.reason)
    return puzzle, result, files
