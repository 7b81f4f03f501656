"""The `export` command."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click

import kakuro_sat
from kakuro_sat.batch.collection import Entry, entries
from kakuro_sat.batch.formulas import CNF, Exported, FormulaFolder, exported, is_output
from kakuro_sat.batch.names import Stems
from kakuro_sat.cli.options import collection, shared
from kakuro_sat.cli.options.help import Sectioned
from kakuro_sat.cli.output import console
from kakuro_sat.cli.output.console import Exit
from kakuro_sat.cli.output.tally import Tally
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.words import printable
from kakuro_sat.ownership.texts import FORMULA
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.solving.context import Options
from kakuro_sat.system.files import locked, make_folder


@click.command(cls=Sectioned)
@shared.output("Write to this file or, for a collection, into this folder.")
@shared.puzzle_files
@click.option("--uniqueness", is_flag=True, help="Block one solution, so that UNSAT means unique.")
@shared.encoding()
@click.option(
    "--presolve/--no-presolve",
    default=False,
    help="Leave out the digits that propagation rules out. [default: no-presolve]",
)
@shared.timeout()
@shared.workers
def export(
    file: str,
    more: tuple[str, ...],
    reading: Reading,
    timeout: float | None,
    jobs: int,
    scheduler: str | None,
    output: str | None,
    **formula: Any,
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
    if output and collection.names_a_folder(output):
        found: Puzzle | Iterator[Entry] = entries(sources, reading.get("format"), is_ours)
    else:
        found = collection.one_or_many(sources, reading, is_ours)
    if isinstance(found, Puzzle):
        text = kakuro_sat.export(found, timeout=timeout, progress=console.progress(), **formula)
        console.emit(text, output, FORMULA)
    elif not output or output == "-" or output.lower().endswith(CNF):
        raise click.UsageError("several puzzles need a folder: add -o DIR/.")
    else:
        make = partial(exported, **formula)
        take_stem = partial(Stems(sources).take, endings=[CNF])
        # A puzzle that fails takes its stem too, so that its namesakes keep theirs.
        tally: Tally[Exported] = Tally(as_json=False, on_failure=take_stem)
        results = tally.results(make, found, reading, Options(timeout=timeout), jobs, scheduler)
        _fill_folder(output, ((source, take_stem(source), one) for source, one in results), tally)


def _fill_folder(
    output: str, formulas: Iterator[tuple[str, str, Exported]], tally: Tally[Exported]
) -> None:
    """Write the formulas and their manifest. Each comes with its puzzle's name and its stem."""
    with locked(make_folder(output)):
        folder = FormulaFolder(Path(output), console.is_forced())
        for source, stem, (content, row) in formulas:
            row = row._replace(file=stem + CNF, source=source)
            try:
                folder.add(row, content)
            except InputError as error:
                tally.report_error(source, error)
            else:
                tally.report({"source": source}, row.expected, Exit.DONE, f"({row.file})")
        if folder.rows:
            console.warn(folder.finish())
        else:  # as after a slip in the collection's name
            console.note(f"Nothing was written, so {printable(output)} is as it was.")
    tally.summarize(["SAT", "UNSAT"])
    console.finish(tally.code)
