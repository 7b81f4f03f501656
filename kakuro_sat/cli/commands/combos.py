"""The `combos` command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import click

import kakuro_sat
from kakuro_sat.cli import console
from kakuro_sat.cli import options as shared
from kakuro_sat.core.digits import MAX_DIGITS, reach
from kakuro_sat.core.words import braced, counted, listed


class _Clue(NamedTuple):
    sum: int
    cells: int
    sets: tuple[tuple[int, ...], ...]
    magic: bool

    def __str__(self) -> str:
        sets = " ".join(map(braced, self.sets)) or "no set"
        return f"{self.sum} in {counted(self.cells, 'cell')}: {sets}{' magic' * self.magic}"


def _clue(total: int, cells: int, digits: int, require: list[int], exclude: list[int]) -> _Clue:
    sets = kakuro_sat.combos(total, cells, digits=digits, require=require, exclude=exclude)
    magic = bool(sets) and len(kakuro_sat.combos(total, cells, digits=digits)) == 1
    return _Clue(total, cells, sets, magic)


def _digit_list(
    _context: click.Context, _option: click.Parameter, texts: Sequence[str]
) -> list[int]:
    characters = "".join(texts).replace(",", "").replace(" ", "")
    if characters.strip("0123456789"):
        raise click.BadParameter("give digits, such as 1,2 or 12.")
    return [int(character) for character in characters]


@click.command()
@click.argument("numbers", metavar="[SUM CELLS [SUM CELLS]]", nargs=-1, type=click.IntRange(min=1))
@click.option(
    "--require",
    metavar="DIGITS",
    multiple=True,
    callback=_digit_list,
    help="Sets with all of these.",
)
@click.option(
    "--exclude",
    metavar="DIGITS",
    multiple=True,
    callback=_digit_list,
    help="Sets with none of these.",
)
@shared.digits
@shared.as_json
def combos(
    numbers: tuple[int, ...],
    require: list[int],
    exclude: list[int],
    digits: int | None,
    as_json: bool,
) -> None:
    """List the digit sets of a clue, or what two crossing clues share.

    With no arguments it prints the whole table, and marks the clues with a single set as magic.

    \b
    Examples:
      kakuro-sat combos 20 3 --require 9 --exclude 4,5
      kakuro-sat combos 16 2 23 3
    """
    if len(numbers) not in (0, 2, 4):
        raise click.UsageError("give SUM and CELLS, once or twice, or nothing for the whole table.")
    digits = digits or MAX_DIGITS
    table = [(total, n) for n in range(2, digits + 1) for total in reach(n, digits)]
    clues = list(zip(numbers[::2], numbers[1::2], strict=True)) or table
    rows = [_clue(total, cells, digits, require, exclude) for total, cells in clues]
    rows = [row for row in rows if numbers or row.sets]
    crossing = len(numbers) == 4
    common = sorted(set.intersection(*(set().union(*row.sets) for row in rows))) if crossing else []
    if as_json and crossing:
        console.emit_json({"clues": [r._asdict() for r in rows], "shared": common})
    elif as_json:
        console.emit("".join(console.json_line(row._asdict()) for row in rows))
    else:
        console.say(*map(str, rows))
        if crossing:
            only = "only " if len(common) == 1 else ""
            console.say(f"They share {only}{listed(common) or 'no digit'}.")
