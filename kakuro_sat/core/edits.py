"""Clues and givens, handled alike.

A conflict or a fix may involve either, so both are *items*, and one integer names each. A clue is
the number of its run, from 0 up. A given is `~cell`, which is negative, and `~item` gives the cell
back.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from kakuro_sat.core.board import Board, Cell
from kakuro_sat.core.digits import reach

Item = int
Kind = Literal["across", "down", "given"]


@dataclass(frozen=True)
class Clue:
    """A sum, named by its black cell, or a given."""

    cell: Cell
    kind: Kind
    value: int

    def __str__(self) -> str:
        return f"{self.cell} {self.kind} {self.value}"


@dataclass(frozen=True)
class Change:
    """0 stands for a blank clue, or for no given."""

    cell: Cell
    kind: Kind
    old: int
    new: int

    def __str__(self) -> str:
        if self.kind == "given" and not self.old:
            return f"{self.cell} given {self.new}"
        return f"{self.cell} {self.kind} {self.old or 'blank'} -> {self.new or 'blank'}"


def is_given(item: Item) -> bool:
    return item < 0


def items_of(board: Board) -> list[Item]:
    return [run for run, total in enumerate(board.sums) if total] + [~c for c in board.givens]


def value_of(board: Board, item: Item) -> int:
    return board.sums[item] if item >= 0 else board.givens.get(~item, 0)


def cells_of(board: Board, item: Item) -> tuple[int, ...]:
    return board.layout.runs[item] if item >= 0 else (~item,)


def values_for(board: Board, item: Item) -> range:
    return reach(len(cells_of(board, item)), board.digits)


def changed(board: Board, values: Mapping[Item, int]) -> Board:
    """The board with new values for some items. 0 takes an item away."""
    sums = list(board.sums)
    givens = dict(board.givens)
    for item, value in values.items():
        if item >= 0:
            sums[item] = value
        elif value:
            givens[~item] = value
        else:
            givens.pop(~item, None)
    return board._replace(sums=sums, givens=givens)


def keeping(board: Board, items: Collection[Item]) -> Board:
    bare = board._replace(sums=[0] * len(board.sums), givens={})
    return changed(bare, {item: value_of(board, item) for item in items})


def clue_of(board: Board, item: Item) -> Clue:
    layout = board.layout
    if item < 0:
        return Clue(layout.place(~item), "given", value_of(board, item))
    cell = layout.clue_cell(item)
    assert cell is not None
    return Clue(layout.place(cell), layout.direction(item), board.sums[item])


def clues_of(board: Board, items: Iterable[Item]) -> tuple[Clue, ...]:
    clues = (clue_of(board, item) for item in items)
    return tuple(sorted(clues, key=lambda clue: (clue.cell, clue.kind)))


def changes_of(board: Board, values: Mapping[Item, int]) -> tuple[Change, ...]:
    pairs = [(clue_of(board, item), value) for item, value in values.items()]
    changes = [Change(clue.cell, clue.kind, clue.value, value) for clue, value in pairs]
    return tuple(sorted(changes, key=lambda change: (change.cell, change.kind)))


def changes_between(old: Board, new: Board) -> tuple[Change, ...]:
    items = {*items_of(old), *items_of(new)}
    return changes_of(
        old, {i: value_of(new, i) for i in items if value_of(new, i) != value_of(old, i)}
    )


def with_changes(board: Board, changes: Iterable[Change]) -> Board:
    layout, values = board.layout, {}
    for change in changes:
        if change.kind == "given":
            values[~layout.index(change.cell)] = change.new
        else:
            values[layout.run_of(change.cell, change.kind)] = change.new
    return changed(board, values)
