"""A CNF formula whose variables come in labelled groups, and the clauses every encoding shares."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Sequence
from itertools import combinations
from typing import Any, NamedTuple, TypeVar

from kakuro_sat.core.areas import Area
from kakuro_sat.core.board import Layout
from kakuro_sat.system.deadline import Deadline

Clause = Sequence[int]
Choices = dict[int, int]  # for one cell: the variable of each digit that it may hold
Key = TypeVar("Key", bound=Hashable)

# The meanings of the two variables that are always false.
CONTRADICTION = "stands for a contradiction found while encoding"
EXCLUDED = "stands for any digit that a cell's own clues or a given exclude"


# Variables that follow one another: the run that they are about, if any, a key for each, and the
# function that words a key. A function with no run is also given the layout.
_Group = tuple[int | None, Collection[Any], Callable[..., str]]


class Formula:
    """The cells' variables come first. Every other is made with a meaning, which is only worded if
    somebody asks."""

    def __init__(self) -> None:
        self.variables = 0
        self.clauses: list[Clause] = []
        self.choices: dict[int, Choices] = {}
        self.selectors: dict[int, int] = {}  # by run
        self.excluded: int | None = None  # for the digits that are not among `choices`
        self._groups: list[_Group] = []

    def fresh(self) -> int:
        self.variables += 1
        return self.variables

    def fresh_range(self, count: int) -> range:
        first = self.variables + 1
        self.variables += count
        return range(first, first + count)

    def labelled(
        self, run: int | None, describe: Callable[..., str], keys: Collection[Key]
    ) -> range:
        """A new variable for each key, in order."""
        self._groups.append((run, keys, describe))
        return self.fresh_range(len(keys))

    def group(
        self, run: int, describe: Callable[[Key], str], keys: Collection[Key]
    ) -> dict[Key, int]:
        """A variable about this run for each key. `describe` says what a key's variable means."""
        return dict(zip(keys, self.labelled(run, describe, keys), strict=True))

    def partial_sums(self, total: int, cell: int, values: Collection[int]) -> dict[int, int]:
        """A variable for each value that a region total may have reached at one of its cells."""

        def describe(layout: Layout, value: int) -> str:
            return f"total {total} up to {layout.place(cell)} is {value}"

        return dict(zip(values, self.labelled(None, describe, values), strict=True))

    def lone_variable(self, meaning: str) -> int:
        return self.labelled(None, lambda _, text: text, [meaning])[0]

    def add_selector(self, run: int) -> int:
        (self.selectors[run],) = self.group(run, str, ["has its clue"]).values()
        return self.selectors[run]

    def meanings(self, layout: Layout, deadline: Deadline) -> list[str]:
        """What each variable says, from variable 1 on."""
        found = []
        for cell, choices in self.choices.items():
            deadline.check()
            name = str(layout.place(cell))
            found += [f"{name} = {digit}" for digit in choices]
        for run, keys, describe in self._groups:
            deadline.check()
            if run is None:
                found += [describe(layout, key) for key in keys]
            else:
                name = layout.name(run)
                found += [f"{name} {describe(key)}" for key in keys]
        return found

    def add_cell(self, cell: int, digits: Collection[int]) -> None:
        """The cell holds exactly one of these digits."""
        variables = self.fresh_range(len(digits))
        self.choices[cell] = dict(zip(digits, variables, strict=True))
        self.clauses.append(tuple(variables))
        self.clauses += combinations([-variable for variable in variables], 2)

    def add_all_different(self, cells: Sequence[Choices]) -> bool:
        """No digit is in two of the cells. Returns False if they have too few digits for that."""
        places = homes(cells)
        if len(cells) > len(places):
            # A solver would take exponential time to count that out.
            self.clauses.append(())
            return False
        for variables in places.values():
            self.clauses += combinations([-variable for variable in variables], 2)
        return True

    def only_if(self, switch: int, first: int) -> None:
        """Make the clauses from number `first` on hold only while this variable is true."""
        self.clauses[first:] = [(-switch, *clause) for clause in self.clauses[first:]]

    def blocking(self, fill: Sequence[int]) -> Clause:
        """The clause that rules out one fill. It names cell variables only."""
        return [-choices[fill[cell]] for cell, choices in self.choices.items()]

    def read(self, model: Sequence[int]) -> dict[int, int]:
        """Each cell's digit in a model, whose entry v-1 is the literal of variable v."""
        return {
            cell: digit
            for cell, choices in self.choices.items()
            for digit, variable in choices.items()
            if model[variable - 1] > 0
        }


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
    total is 0 for a blank clue. An encoding that needs less said about cells and repeats may also
    write its `whole_formula`. Any change to the clauses of either needs a new version.
    """

    name: str
    version: int
    add_sum: Callable[[Formula, int, int, Sequence[Choices]], None]
    whole_formula: Callable[[Area, Deadline], Formula] | None = None
