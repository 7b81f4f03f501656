"""The `serve` command."""

from __future__ import annotations

import os
from typing import Any

import click

from kakuro_sat.cli.options import shared
from kakuro_sat.cli.options.help import ForOnePuzzle
from kakuro_sat.cli.output import console
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.loading.contents import only_passage
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.reading.sources import content_of, naming
from kakuro_sat.system.threads import open_in_browser
from kakuro_sat.web.server import PORT, serve_reading


@click.command(cls=ForOnePuzzle)
@click.argument("file", type=shared.PATH, required=False)
@shared.reading
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=PORT,
    metavar="N",
    help=f"0 takes any free one. [default: {PORT}]",
)
@click.option(
    "--browser/--no-browser", default=True, help="Open the page, or just print its address."
)
def serve(file: str | None, reading: Reading, port: int, browser: bool) -> None:
    """Set or play a puzzle in the browser, with a live verdict.

    The page is served to this machine alone, and FILE is never written to. Needs the web extra.

    \b
    Example:
      kakuro-sat serve examples/draft.txt
    """

    def ready(address: str) -> None:
        console.say(f"The workbench is at {address} (Ctrl-C stops it)")
        if browser:
            open_in_browser(address)

    if file is None:
        serve_reading(None, {}, port, ready)
    else:
        serve_reading(*_read(file, reading), port, ready)


def _read(file: str, reading: Reading) -> tuple[Puzzle, dict[str, Any]]:
    """The file's one puzzle, and what else the page shows of the file."""
    from kakuro_sat.web.opening import besides_the_puzzle, read_for_page  # to start up quickly

    with naming(file):
        content = content_of(file)
        passage = only_passage(content, reading.get("format"))
        puzzle = read_for_page(passage, **reading)
        besides = besides_the_puzzle(passage, content, reading.get("format"))
    if os.path.isfile(file):  # and not an address, or standard input
        besides["file"] = click.format_filename(file, shorten=True)
    console.warn(puzzle.warnings)
    return puzzle, besides
