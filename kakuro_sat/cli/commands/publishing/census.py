"""The `census` command."""

from dataclasses import asdict, replace

import click

import kakuro_sat
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.output import console


@click.command()
@click.argument("layout", type=shared.PATH)
@shared.digits
@click.option("--list", "listing", is_flag=True, help="Print the unique puzzles too.")
@shared.to()
@shared.timeout()
@shared.as_json
def census(
    layout: str, digits: int | None, listing: bool, to: str, timeout: float | None, as_json: bool
) -> None:
    """Count all the puzzles on a small layout.

    LAYOUT is a pattern of . and X, with no clue edge. One-cell runs carry no clue.

    \b
    Example:
      printf '. .\\n. .\\n' | kakuro-sat census - --digits 4
    """
    pattern = shared.read_layout(layout, digits=digits)
    found = kakuro_sat.census(
        pattern, listing=listing, timeout=timeout, progress=console.progress()
    )
    figures = asdict(replace(found, puzzles=()))  # `asdict` would copy every puzzle
    del figures["puzzles"]
    texts = [kakuro_sat.dumps(puzzle, to) for puzzle in found.puzzles]
    if as_json:
        console.emit_json(figures | ({"puzzles": texts} if listing else {}))
    else:
        console.say(*texts, *(f"{key.replace('_', ' ')}: {n}" for key, n in figures.items()))
