"""What `diagnose` reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from kakuro_sat.core.board import Cell, Solution
from kakuro_sat.core.edits import Change, Clue, Kind
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.results import Verdict


@dataclass(frozen=True)
class Fix:
    """Changes that give the puzzle a solution, and its verdict then. `slip` names a likely typo."""

    changes: tuple[Change, ...]
    verdict: Verdict
    slip: str | None = None

    def __str__(self) -> str:
        return " and ".join(map(str, self.changes))


@dataclass(frozen=True)
class Imbalance:
    """A region, named by its first cell, whose across and down clues have different totals."""

    cell: Cell
    across: int
    down: int


@dataclass(frozen=True)
class OpenArea:
    """Open cells that vary independently of all others. `swap` says how, where that is simple."""

    cells: tuple[Cell, ...]
    swap: str | None = None


@dataclass(frozen=True)
class BlankClue:
    """The sums that a blank clue could take, and those that would make the puzzle unique.

    `forces` says how many more digits each sum would settle, at the least. `completable` has the
    sums from which a unique puzzle was found, by giving the other blank clues sums too.
    """

    cell: Cell
    kind: Kind
    sums: tuple[int, ...]
    unique: tuple[int, ...]
    forces: Mapping[int, int] = field(default_factory=FrozenMap, compare=False)
    completable: tuple[int, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class RegionTotal:
    """A group of clues whose `across` and `down` sums cover the same cells, but for a `boundary`.

    What that leaves for the boundary cannot hold together with the clues `against` it, of which
    there may be none. `text` says all this with its numbers.
    """

    clues: tuple[Clue, ...]
    across: int
    down: int
    boundary: tuple[Cell, ...]
    against: tuple[Clue, ...]
    text: str


@dataclass(frozen=True)
class Trouble:
    """One fault of several. A fix's verdict is the best that comes of mending the others too.

    A conflict that is too large to check by eye has the `total` that explains it, if one does.
    """

    conflict: tuple[Clue, ...]
    fixes: tuple[Fix, ...]
    total: RegionTotal | None = None


@dataclass(frozen=True)
class LayoutFix:
    """A cell whose colour may have been mistyped, and the verdict once it is changed."""

    cell: Cell
    to: Literal["block", "white"]
    verdict: Verdict

    def __str__(self) -> str:
        return f"{self.cell} as a {'block' if self.to == 'block' else 'white cell'}"


@dataclass(frozen=True)
class Diagnosis:
    """`complete` is false if a limit cut short the list of fixes, open digits or blank clues.

    `against_key` has the highlighted sums and digits that the key would change.
    """

    verdict: Verdict
    solution: Solution | None = None
    reason: str | None = None
    complete: bool = True
    # If there is no solution:
    imbalances: tuple[Imbalance, ...] = ()
    conflict: tuple[Clue, ...] = ()
    minimal: bool = False
    fixes: tuple[Fix, ...] = ()
    # If there are several:
    open: Mapping[Cell, tuple[int, ...]] = field(default_factory=FrozenMap)
    areas: tuple[OpenArea, ...] = ()
    blanks: tuple[BlankClue, ...] = ()
    # Wherever they apply:
    troubles: tuple[Trouble, ...] = ()
    layout_fixes: tuple[LayoutFix, ...] = ()
    notes: tuple[str, ...] = ()
    against_key: tuple[Clue, ...] = ()
