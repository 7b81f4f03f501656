"""The `export` command."""

from __future__ import annotations

import click

import kakuro_sat
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.core.puzzle import Puzzle


@click.command()
@shared.output()
@shared.puzzle_file
@click.option("--uniqueness", is_flag=True, help="Block one solution, so that UNSAT means unique.")
@shared.encoding
@click.option(
    "--presolve/--no-presolve",
    default=False,
    help="Encode only the candidates that narrowing leaves.",
)
@shared.timeout()
def export(
    puzzle: Puzzle,
    uniqueness: bool,
    encoding: str,
    presolve: bool,
    timeout: float | None,
    output: str | None,
) -> None:
    """Write the puzzle as DIMACS CNF, for any SAT solver.

    Its comments hold the puzzle and the meaning of each variable.

    \b
    Example:
      kakuro-sat export examples/easy.txt --uniqueness -o easy.cnf
    """
    text = kakuro_sat.export(
        puzzle,
        encoding=encoding,
        uniqueness=uniqueness,
        presolve=presolve,
        timeout=timeout,
        progress=console.progress(),
    )
    console.emit(text, output)
