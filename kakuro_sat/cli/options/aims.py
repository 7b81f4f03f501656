"""The options with which `generate` and `complete` are told what kind of puzzle to make."""

import re

import click

from kakuro_sat.cli.options import shared
from kakuro_sat.core.levels import Level
from kakuro_sat.making.patterns import SYMMETRIES


def _score(text: str) -> tuple[float, float]:
    if not (match := re.fullmatch(r"([0-9](?:\.[0-9]+)?) ?[-\u2013] ?([0-9](?:\.[0-9]+)?)", text)):
        raise click.BadParameter("give the least and the most, such as 3.2-3.6.")
    return float(match[1]), float(match[2])


aims = shared.stacked(
    click.option("--grade", type=click.Choice(list(map(str, Level))), help="Aim at this grade."),
    click.option("--score", metavar="MIN-MAX", type=_score, help="Aim within a level: 3.2-3.6."),
    click.option("--density", type=float, metavar="SHARE", help="Share of white cells, as 0.65."),
    click.option("--longest-run", type=int, metavar="N", help="No run has more cells than this."),
    click.option(
        "--symmetry",
        type=click.Choice(list(SYMMETRIES)),
        help="The symmetry of the blocks. [default: turn, or a sketch's own]",
    ),
)
