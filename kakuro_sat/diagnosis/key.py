"""Hold a puzzle's clues against the solution that its setter meant.

The key is trusted over the clues, with one exception. If the across sum and the down sum through a
cell are both out by the same amount, then one mistyped digit in the key would explain both. That
digit is mended if the puzzle is the better for it, and the setter is told either way.
"""

from collections.abc import Iterator
from typing import NamedTuple

from kakuro_sat.core.board import Board, Fill, Layout, as_fill, filled_with
from kakuro_sat.core.edits import Clue, Item, cells_of, changed, items_of, value_of
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle, board_of, grid_of, sizes_text
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.rules import Answer
from kakuro_sat.core.words import listed
from kakuro_sat.diagnosis.theme import Theme
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import decide

_MOST_RECOLOURED = 5  # cells. A key that differs in more belongs to another puzzle.
_MOST_CELLS_NAMED = 4


class Key(NamedTuple):
    """`board` has the key's layout and the puzzle's clues. `wrong` gives their right values."""

    board: Board
    fill: Fill
    wrong: dict[Item, int]
    recoloured: list[int]
    notes: list[str]

    @property
    def differs(self) -> bool:
        """Whether the key disagrees with any clue, given or block of the puzzle."""
        return bool(self.wrong or self.recoloured)

    @property
    def meant(self) -> Board:
        return changed(self.board, self.wrong)

    def would_change(self, theme: Theme) -> list[Clue]:
        """The theme's sums and digits that the key disagrees with."""
        return theme.missing_from(grid_of(self.meant), self.board.layout.as_rows(self.fill))


def read_key(puzzle: Puzzle, answer: Answer, context: Context) -> Key:
    board, recoloured = _on_the_keys_layout(puzzle, answer)
    layout = board.layout
    fill = [digit or board.givens.get(cell, 0) for cell, digit in enumerate(as_fill(answer))]
    if empty := [cell for cell in layout.cells if not 1 <= fill[cell] <= board.digits]:
        places = listed(map(layout.place, empty), most=_MOST_CELLS_NAMED)
        raise InputError(f"the key needs a digit from 1 to {board.digits} in {places}")
    notes = []
    for cell, digit in _slips(board, fill):
        context.deadline.check()
        mended = filled_with(fill, {cell: digit})
        notes.append(
            f"The key itself looks mistyped: {layout.place(cell)} is {fill[cell]} there, which "
            f"puts out both its runs, and {digit} would mend both."
        )
        if_mended, as_typed = _rank(board, mended, context), _rank(board, fill, context)
        if if_mended < as_typed or (if_mended == as_typed and not _wrong(board, mended)):
            fill = mended
        else:
            notes[-1] += " It is taken as it is, since the clues may as well be at fault."
    if repeating := _repeating(board, fill):
        raise InputError(
            f"the key repeats a digit in {layout.name(repeating[0])}", advice="Mend the key."
        )
    return Key(board, fill, _wrong(board, fill), recoloured, notes)


def _on_the_keys_layout(puzzle: Puzzle, answer: Answer) -> tuple[Board, list[int]]:
    board = board_of(puzzle)
    old = board.layout
    if len(answer) != old.rows or any(len(row) != old.cols for row in answer):
        raise InputError(sizes_text("the key", answer, puzzle))
    new = Layout(old.rows, old.cols, [digit is not None for row in answer for digit in row])
    recoloured = [cell for cell in range(old.size) if old.white[cell] != new.white[cell]]
    if len(recoloured) > _MOST_RECOLOURED or not new.cells:
        places = listed(map(old.place, recoloured), most=_MOST_CELLS_NAMED)
        raise InputError(f"the key has another layout: it differs in {places}")
    clues = {
        (old.clue_cell(run), old.direction(run)): total for run, total in enumerate(board.sums)
    }
    fill, sums = as_fill(answer), []
    for run, cells in enumerate(new.runs):
        place = new.clue_cell(run), new.direction(run)
        if place in clues:
            sums.append(clues[place])
        elif len(cells) > 1 and new.clue_cell(run) in recoloured:
            # A run that the puzzle did not have at all gets the key's sum.
            sums.append(sum(fill[cell] for cell in cells))
        else:
            sums.append(0)
    givens = {cell: digit for cell, digit in board.givens.items() if new.white[cell]}
    return Board(new, sums, givens, board.digits), recoloured


def _wrong(board: Board, fill: Fill) -> dict[Item, int]:
    right = {item: sum(fill[cell] for cell in cells_of(board, item)) for item in items_of(board)}
    return {item: value for item, value in right.items() if value != value_of(board, item)}


def _repeating(board: Board, fill: Fill) -> list[int]:
    runs = enumerate(board.layout.runs)
    return [run for run, cells in runs if len({fill[cell] for cell in cells}) < len(cells)]


def _slips(board: Board, fill: Fill) -> Iterator[tuple[int, int]]:
    """The cells in which another digit would make both runs right, and that digit."""
    layout, wrong = board.layout, _wrong(board, fill)
    for cell in layout.cells:
        across, down = layout.across[cell], layout.down[cell]
        if across in wrong and down in wrong:
            excess = wrong[across] - board.sums[across]
            if excess != wrong[down] - board.sums[down]:
                continue
            digit = fill[cell] - excess
            taken = [fill[peer] for peer in layout.peers(cell)]
            if 1 <= digit <= board.digits and digit not in taken:
                del wrong[across], wrong[down]
                yield cell, digit


def _rank(board: Board, fill: Fill, context: Context) -> tuple[int, bool]:
    """Rank a fill, the likeliest to be meant lowest: first by the runs that repeat a digit, and
    then by whether the fill's own sums fail to make a unique puzzle."""
    if repeats := _repeating(board, fill):
        return len(repeats), True
    return 0, decide(changed(board, _wrong(board, fill)), context, fill).verdict != Verdict.UNIQUE
