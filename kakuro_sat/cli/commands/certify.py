"""The `certify` command."""

from __future__ import annotations

import os
from contextlib import nullcontext
from pathlib import Path

import click

from kakuro_sat import reports
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.console import EXIT_OF
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import printable
from kakuro_sat.formats.reading import Reading, source_name
from kakuro_sat.proofs.certify import write_certificate
from kakuro_sat.proofs.folder import EVERY_FILE
from kakuro_sat.solving.context import Options
from kakuro_sat.system.inputs import sparing_inputs


@click.command()
@click.argument("file", type=shared.PATH)
@shared.reading
@click.option("-o", "--output", "folder", required=True, metavar="DIR", help="The folder to write.")
@click.option(
    "--force", is_flag=True, help="Replace another puzzle's certificate, or files in the way."
)
@shared.as_json
@shared.solving()
def certify(
    file: str, reading: Reading, folder: str, force: bool, as_json: bool, options: Options
) -> None:
    """Write a certificate of the verdict, which anyone can check.

    For a unique puzzle it holds a DRAT proof on the plain formula, with nothing presolved.

    \b
    Example:
      kakuro-sat certify examples/hard.txt -o certificate
    """
    outputs = [os.path.join(folder, name) for name in EVERY_FILE]
    with nullcontext() if force else sparing_inputs(outputs):
        puzzle = shared.read_puzzle(file, reading)
        result = write_certificate(puzzle, Path(folder), options, force=force)
    if as_json:
        console.emit_json(reports.result(result, source_name(file)))
    elif result.verdict == Verdict.UNKNOWN:
        console.say(f"{console.verdict_word(result.verdict)}: {result.reason}; nothing was written")
    else:
        console.say(f"{console.verdict_word(result.verdict)}: certificate in {printable(folder)}")
        console.note(f"To check it: {console.command_line('audit', folder)}")
    console.finish(EXIT_OF[result.verdict])
