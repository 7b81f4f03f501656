"""The `combos` command."""

from functools import partial
from itertools import chain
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


def _digit_list(text: str) -> list[int]:
    characters = text.replace(",", "").replace(" ", "")
    if characters.strip("0123456789"):
        raise click.BadParameter("give digits, such as 1,2 or 12.")
    return [int(character) for character in characters]


@click.command()
@click.argument("numbers", metavar="[SUM CELLS [SUM CELLS]]", nargs=-1, type=click.IntRange(min=1))
@click.option(
    "--require", metavar="DIGITS", multiple=True, type=_digit_list, help="Sets with all of these."
)
@click.option(
    "--exclude", metavar="DIGITS", multiple=True, type=_digit_list, help="Sets with none of these."
)
@shared.digits
@shared.as_json
def combos(
    numbers: tuple[int, ...],
    require: tuple[list[int], ...],
    exclude: tuple[list[int], ...],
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
    clues = []
    for total, cells in asked:
        sets_of = partial(kakuro_sat.combos, total, cells, digits=digits)
        sets = sets_of(require=chain(*require), exclude=chain(*exclude))
        clues.append(_Clue(total, cells, sets, magic=bool(sets) and len(sets_of()) == 1))
    if len(numbers) == 4:
        _print_crossing(clues[0], clues[1], as_json)
        return
    for clue in clues:
        if numbers or clue.sets:
            console.emit(console.json_line(clue._asdict()) if as_json else f"{clue}\n")


def _print_crossing(one: _Clue, other: _Clue, as_json: bool) -> None:
    common = sorted(one.digits & other.digits)
    if as_json:
        console.emit_json({"clues": [one._asdict(), other._asdict()], "shared": common})
        return
    only = "only " if len(common) == 1 else ""
    console.say(str(one), str(other), f"They share {only}{listed(common) or 'no digit'}.")
