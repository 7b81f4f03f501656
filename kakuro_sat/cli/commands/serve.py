"""The `serve` command."""

from __future__ import annotations

import click

import kakuro_sat
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.formats.reading import Reading
from kakuro_sat.system.browser import open_in_browser
from kakuro_sat.web.server import PORT


@click.command()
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

    kakuro_sat.serve(
        None if file is None else shared.read_puzzle(file, reading), port=port, ready=ready
    )
