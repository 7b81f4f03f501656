"""Order-encoded running totals. See encodings/partial-sums.md."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from kakuro_sat.encoding.formula import Choices, Encoding, Formula


def _at_least(key: tuple[int, int]) -> str:
    return f"first {key[0]} add up to at least {key[1]}"


class _Total(NamedTuple):
    """A running total that lies from `least` to `most`, with a variable for each step between."""

    least: int
    most: int
    steps: dict[int, int]

    def at_least(self, value: int) -> int | bool:
        """The variable that says so, or True or False if the bounds alone do."""
        if value <= self.least:
            return True
        if value > self.most:
            return False
        return self.steps[value]


def _not(literal: int | bool) -> int | bool:
    return not literal if isinstance(literal, bool) else -literal


def add_sum(formula: Formula, run: int, total: int, cells: Sequence[Choices]) -> None:
    if not total:
        return

    def add(*literals: int | bool) -> None:
        if not any(literal is True for literal in literals):
            formula.clauses.append([literal for literal in literals if literal is not False])

    lows, highs = [min(cell) for cell in cells], [max(cell) for cell in cells]
    if not sum(lows) <= total <= sum(highs):
        add()
        return
    before = _Total(0, 0, {})
    for done, cell in enumerate(cells, 1):
        least = max(sum(lows[:done]), total - sum(highs[done:]))
        most = min(sum(highs[:done]), total - sum(lows[done:]))
        steps = formula.group(run, _at_least, [(done, t) for t in range(least + 1, most + 1)])
        after = _Total(least, most, {value: step for (_, value), step in steps.items()})
        for lower, higher in pairwise(steps.values()):
            add(-higher, lower)
        for digit, placed in cell.items():
            for value in range(before.least, before.most + 1):
                add(-placed, _not(before.at_least(value)), after.at_least(value + digit))
                add(-placed, before.at_least(value + 1), _not(after.at_least(value + digit + 1)))
        before = after


ENCODING = Encoding("partial-sums", 1, add_sum)
