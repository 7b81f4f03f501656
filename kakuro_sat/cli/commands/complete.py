"""The `complete` command."""

from __future__ import annotations

import click

import kakuro_sat
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.solving.context import PATIENCE, Options


@click.command()
@shared.output()
@shared.puzzle_file
@shared.grade
@click.option("--givens", is_flag=True, help="Print the typed digits, as givens.")
@shared.to()
@shared.seed
@shared.as_json
@shared.solving(PATIENCE)
def complete(
    puzzle: Puzzle,
    grade: str | None,
    givens: bool,
    to: str,
    seed: int,
    output: str | None,
    as_json: bool,
    options: Options,
) -> None:
    """Finish a puzzle from its blocks, some sums and some digits.

    The blocks and sums stay, and the digits are in the solution. Another --seed gives another one.

    \b
    Example:
      kakuro-sat complete examples/begun.txt --grade easy
    """
    made = kakuro_sat.complete(puzzle, grade=grade, givens=givens, seed=seed, **options)
    text = kakuro_sat.dumps(made, to)
    if as_json:
        solution = kakuro_sat.verify(made).solution
        console.emit_json({"grid": text, "solution": solution, "seed": seed}, output)
    else:
        console.emit(text, output)
