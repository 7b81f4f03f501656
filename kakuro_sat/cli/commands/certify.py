"""The `certify` command."""

from __future__ import annotations

import os
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import click

from kakuro_sat import reports
from kakuro_sat.cli import console, feeds
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.certificates import is_output, write_certificates
from kakuro_sat.cli.console import EXIT_OF
from kakuro_sat.cli.help import Sectioned
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import printable
from kakuro_sat.formats.reading import Reading, source_name
from kakuro_sat.proofs.certify import write_certificate
from kakuro_sat.proofs.folder import EVERY_FILE
from kakuro_sat.solving.context import Options
from kakuro_sat.system.inputs import sparing_inputs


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
    puzzle of a collection gets a folder of its own in DIR.

    \b
    Examples:
      kakuro-sat certify examples/hard.txt -o certificate
      kakuro-sat certify examples/tiny.txt examples/easy.txt -o certificates
    """
    outputs = [os.path.join(folder, name) for name in EVERY_FILE]
    with nullcontext() if force else sparing_inputs(outputs):
        found = feeds.one_or_many([file, *more], reading, partial(is_output, Path(folder)))
        if not isinstance(found, Puzzle):
            write_certificates(found, reading, options, jobs, scheduler, folder, force, as_json)
        result = write_certificate(found, Path(folder), options, force=force)
    if as_json:
        console.emit_json(reports.result(result, source_name(file)))
    elif result.verdict == Verdict.UNKNOWN:
        console.say(f"{console.verdict_word(result.verdict)}: {result.reason}; nothing was written")
    else:
        console.say(f"{console.verdict_word(result.verdict)}: certificate in {printable(folder)}")
        console.note(f"To check it: {console.command_line('audit', folder)}")
    console.finish(EXIT_OF[result.verdict])
