"""The `complete` command."""

from typing import Any

import click

import kakuro_sat
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.options.aims import aims
from kakuro_sat.cli.options.help import ForOnePuzzle
from kakuro_sat.cli.output import console
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.solving.context import DEFAULT_TIMEOUT, Options


@click.command(cls=ForOnePuzzle)
@shared.output()
@click.argument("file", type=shared.PATH)
@shared.reading
@click.option("--add-blocks", is_flag=True, help="Take FILE as a sketch, and add blocks to it.")
@aims
@click.option("--givens", is_flag=True, help="Print the typed digits, as givens.")
@shared.to()
@shared.seed
@shared.as_json
@shared.solving(DEFAULT_TIMEOUT)
def complete(
    file: str,
    reading: Reading,
    add_blocks: bool,
    givens: bool,
    to: str,
    seed: int,
    output: str | None,
    as_json: bool,
    options: Options,
    **wanted: Any,
) -> None:
    """Finish a puzzle from its blocks, some sums and some digits.

    The blocks and sums stay, and the digits are in the solution. Another --seed gives another one.
    With --add-blocks, FILE may be a drawn shape, or an open grid with a theme in it.

    \b
    Examples:
      kakuro-sat complete examples/begun.txt --grade easy
      kakuro-sat complete examples/sketch.txt --add-blocks --grade medium
    """
    puzzle = shared.read_puzzle(file, reading, may_be_theme=True)
    made = kakuro_sat.complete(
        puzzle, add_blocks=add_blocks, givens=givens, seed=seed, **wanted, **options
    )
    text = kakuro_sat.dumps(made, to)
    if as_json:
        solution = kakuro_sat.verify(made).solution
        console.emit_json({"grid": text, "solution": solution, "seed": seed}, output)
    else:
        console.emit(text, output)
