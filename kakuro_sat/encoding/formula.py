"""A CNF formula whose variables come in labelled groups, and the clauses every encoding shares."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

Clause = Sequence[int]
Choices = dict[int, int]  # for one cell: the variable of each digit that it may hold
Key = TypeVar("Key", bound=Hashable)


class Group(NamedTuple):
    """Variables of one kind. `owner` is a cell or a run, and `describe` words a key."""

    owner: int
    describe: Callable[[Any], str] | None  # None for a cell's digits
    variables: dict[Any, int]


class Formula:
    def __init__(self) -> None:
        self.variables = 0
        self.clauses: list[Clause] = []
        self.groups: list[Group] = []
        self.choices: dict[int, Choices] = {}

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def fresh_range(self, count: int) -> range:
        first = self.variables + 1
        self.variables += count
        return range(first, first + count)

    def group(
        self, owner: int, describe: Callable[[Key], str] | None, keys: Collection[Key]
    ) -> dict[Key, int]:
        variables = dict(zip(keys, self.fresh_range(len(keys)), strict=True))
        self.groups.append(Group(owner, describe, variables))
        return variables

    def add_cell(self, cell: int, digits: Collection[int]) -> None:
        """The cell holds exactly one of these digits."""
        self.choices[cell] = choices = self.group(cell, None, digits)
        self.clauses.append(tuple(choices.values()))
        self.clauses += combinations([-variable for variable in choices.values()], 2)

    def add_all_different(self, cells: Sequence[Choices]) -> None:
        for variables in homes(cells).values():
            self.clauses += combinations([-variable for variable in variables], 2)

    def blocking(self, fill: Sequence[int]) -> Clause:
        """The clause that rules out one fill. It names cell variables only."""
        return [-choices[fill[cell]] for cell, choices in self.choices.items()]

    def read(self, model: Sequence[int]) -> Iterator[tuple[int, int]]:
        """Each cell with its digit in a model, whose entry v-1 is the literal of variable v."""
        for cell, choices in self.choices.items():
            for digit, variable in choices.items():
                if model[variable - 1] > 0:
                    yield cell, digit


def homes(cells: Sequence[Choices]) -> dict[int, list[int]]:
    """For each digit, in rising order, the variables that would put it in one of the cells."""
    found: dict[int, list[int]] = {}
    for choices in cells:
        for digit, variable in choices.items():
            if digit in found:
                found[digit].append(variable)
            else:
                found[digit] = [variable]
    return dict(sorted(found.items()))


class Encoding(NamedTuple):
    """A way to say that a run adds up.

    `add_sum(formula, run, total, cells)` may rely on one digit a cell and on no repeats. Its
    total is 0 for a blank clue. Any change to its output needs a new version.
    """

    name: str
    version: int
    add_sum: Callable[[Formula, int, int, Sequence[Choices]], None]
