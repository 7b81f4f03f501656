"""The `export` command."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import click

import kakuro_sat
from kakuro_sat.batch.collection import Entry, entries
from kakuro_sat.batch.formulas import exported
from kakuro_sat.cli import console, feeds
from kakuro_sat.cli import options as shared
from kakuro_sat.cli.formulas import is_output, write_formulas
from kakuro_sat.cli.help import Sectioned
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.formats.reading import Reading
from kakuro_sat.solving.context import Options


@click.command(cls=Sectioned)
@shared.output(
    "Write to this file or, for a collection, into this folder.",
    force_help="Let -o replace an input file, or files in the way in the folder.",
)
@shared.puzzle_files
@click.option("--uniqueness", is_flag=True, help="Block one solution, so that UNSAT means unique.")
@shared.encoding()
@click.option(
    "--presolve/--no-presolve",
    default=False,
    help="Leave out the digits that narrowing rules out. [default: no-presolve]",
)
@shared.timeout()
@shared.workers
def export(
    file: str,
    more: tuple[str, ...],
    reading: Reading,
    uniqueness: bool,
    encoding: str,
    presolve: bool,
    timeout: float | None,
    jobs: int,
    scheduler: str | None,
    output: str | None,
) -> None:
    """Write the puzzle as DIMACS CNF, for any SAT solver.

    Its comments hold the puzzle and the meaning of each variable. A collection goes into a folder,
    with a manifest.csv that gives each formula's size and expected result.

    \b
    Examples:
      kakuro-sat export examples/easy.txt --uniqueness -o easy.cnf
      kakuro-sat export examples/easy.txt examples/draft.txt -o formulas
    """
    sources = [file, *more]
    is_ours = partial(is_output, output) if output else None
    if output and feeds.names_a_folder(output):
        found: Puzzle | Iterator[Entry] = entries(sources, reading.get("format"), is_ours)
    else:
        found = feeds.one_or_many(sources, reading, is_ours)
    if isinstance(found, Puzzle):
        text = kakuro_sat.export(
            found,
            encoding=encoding,
            uniqueness=uniqueness,
            presolve=presolve,
            timeout=timeout,
            progress=console.progress(),
        )
        console.emit(text, output)
    elif not output or output == "-" or output.lower().endswith(".cnf"):
        raise click.UsageError("several puzzles need a folder: add -o DIR/.")
    else:
        make = partial(exported, encoding=encoding, uniqueness=uniqueness, presolve=presolve)
        write_formulas(make, found, reading, Options(timeout=timeout), jobs, scheduler, output)
