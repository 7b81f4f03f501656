"""Publishers' house rules, which need no solving."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from kakuro_sat.core.board import Board, Cell
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.symmetry import PlayingArea
from kakuro_sat.core.words import counted, listed
from kakuro_sat.kernel.hinges import hinges
from kakuro_sat.presolve.arithmetic import reach_text

Breach = tuple[list[int], str]  # the cells concerned, and what is wrong

_WHERE_THE_IMAGE_IS = {
    "turn": "half a turn away",
    "mirror": "its mirror image from left to right",
    "flip": "its mirror image from top to bottom",
    "diagonal": "its mirror image in the diagonal",
    "other diagonal": "its mirror image in the rising diagonal",
    "quarter turn": "a quarter turn away",
}


@dataclass(frozen=True)
class Finding:
    """One breach of a house rule. `rule` is the name that switches it off."""

    rule: str
    cells: tuple[Cell, ...]
    text: str


def _symmetry(board: Board) -> Iterator[Breach]:
    """Find the cells that spoil the nearest symmetry. Any turn or mirror will do."""
    layout = board.layout
    area = PlayingArea(layout)
    unmatched = {move: area.unmatched(move) for move in area.moves()}
    nearest = min(unmatched, key=lambda move: len(unmatched[move]))
    for place in unmatched[nearest]:
        cell, image = area.cell_at(place), area.cell_at(area.image(place, nearest))
        here, there = layout.place(cell), layout.place(image)
        yield (
            [cell, image],
            f"{here} is white, but {there}, {_WHERE_THE_IMAGE_IS[nearest]}, is black",
        )


def _connected(board: Board) -> Iterator[Breach]:
    for cells in sorted(board.layout.regions, key=len, reverse=True)[1:]:
        region = f"the region of {board.layout.place(cells[0])} ({counted(len(cells), 'cell')})"
        yield cells, f"{region} is cut off from the rest"


def _long_runs(board: Board) -> Iterator[Breach]:
    for run, cells in enumerate(board.layout.runs):
        if len(cells) > board.digits:
            yield list(cells), reach_text(board, run)


def _one_cell_runs(board: Board) -> Iterator[Breach]:
    for run, cells in enumerate(board.layout.runs):
        if len(cells) == 1:
            yield list(cells), f"{board.layout.name(run)} has only one cell"


def _blank_clues(board: Board) -> Iterator[Breach]:
    for run, cells in enumerate(board.layout.runs):
        if not board.sums[run]:
            yield list(cells), f"{board.layout.name(run)} has no clue"


def _givens(board: Board) -> Iterator[Breach]:
    for cell, digit in board.givens.items():
        yield [cell], f"{board.layout.place(cell)} is given as {digit}"


def _hinges(board: Board) -> Iterator[Breach]:
    for cell in hinges(board.layout):
        yield [cell], f"an area hangs on by {board.layout.place(cell)} alone"


# Gravest first.
RULES: dict[str, Callable[[Board], Iterator[Breach]]] = {
    "long-runs": _long_runs,
    "one-cell-runs": _one_cell_runs,
    "connected": _connected,
    "hinges": _hinges,
    "symmetry": _symmetry,
    "givens": _givens,
    "blank-clues": _blank_clues,
}
# Three published grids in four have a hinge, and in one in six a hinge parts the grid nearly in
# half. So publishers have no rule against hinges, however much hangs on by them.
_STRICT_RULES = {"hinges"}


def lint(
    puzzle: Puzzle, *, ignore: Iterable[str] = (), strict: bool = False
) -> tuple[Finding, ...]:
    """The house rules that the puzzle breaks, gravest first, but for those in `ignore`.

    `strict` adds the rule `hinges`, which most published puzzles break.
    """
    ignored = set(ignore)
    if unknown := ignored - RULES.keys():
        raise InputError(f"unknown rule '{min(unknown)}': choose from {listed(RULES)}")
    if not strict:
        ignored |= _STRICT_RULES
    board = board_of(puzzle)
    return tuple(
        Finding(name, tuple(map(board.layout.place, cells)), text)
        for name, rule in RULES.items()
        if name not in ignored
        for cells, text in rule(board)
    )
