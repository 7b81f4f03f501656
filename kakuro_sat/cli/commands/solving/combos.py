"""The `combos` command."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import click

import kakuro_sat
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.output import console
from kakuro_sat.core.digits import MAX_DIGITS, reach
from kakuro_sat.core.words import braced, counted, listed


class _Clue(NamedTuple):
    sum: int
    cells: int
    sets: tuple[tuple[int, ...], ...]
    magic: bool  # whether the clue has just one set, before --require and --exclude

    @property
    def digits(self) -> set[int]:
        """Those that are in any of its sets."""
        return {digit for digits in self.sets for digit in digits}

    def __str__(self) -> str:
        sets = " ".join(map(braced, self.sets)) or "no set"
        line = f"{self.sum} in {counted(self.cells, 'cell')}: {sets}"
        return f"{line} magic" if self.magic else line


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
    if numbers:
        asked = list(zip(numbers[::2], numbers[1::2], strict=True))
    else:
        asked = [(total, cells) for cells in range(2, digits + 1) for total in reach(cells, digits)]
    clues = [_clue(total, cells, digits, require, exclude) for total, cells in asked]
    if not numbers:
        _print_clues([clue for clue in clues if clue.sets], as_json)
    elif len(clues) == 1:
        _print_clues(clues, as_json)
    else:
        _print_crossing(clues[0], clues[1], as_json)


def _print_clues(clues: Sequence[_Clue], as_json: bool) -> None:
    if as_json:
        console.emit("".join(console.json_line(clue._asdict()) for clue in clues))
    else:
        console.say(*map(str, clues))


def _print_crossing(one: _Clue, other: _Clue, as_json: bool) -> None:
    common = sorted(one.digits & other.digits)
    if as_json:
        console.emit_json({"clues": [one._asdict(), other._asdict()], "shared": common})
        return
    only = "only " if len(common) == 1 else ""
    console.say(str(one), str(other), f"They share {only}{listed(common) or 'no digit'}.")
