"""What a reader tells the user about a file, besides the puzzle.

There are two kinds of remark. A `Note` is about something that was passed over and cannot change
the puzzle, such as a title. A `Doubt` means that the user may well be looking at another puzzle
than the one that was read, so a puzzle that has one is never called unique.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from kakuro_sat.core.board import Cell
from kakuro_sat.core.words import counted

# The topic of the note that a grid's digits are its answer, and so are the puzzle's fill.
TYPED_IN = "typed in"


@dataclass(frozen=True)
class Remark:
    """`text` says what was found. `cell` is where, or None if it is about no one cell.

    `advice` says how to settle it anywhere, and `command_advice` with a flag or a command, which
    the workbench leaves out. `topic` is for the code that treats some remarks apart.
    """

    cell: Cell | None
    text: str
    advice: str = ""
    command_advice: str = ""
    topic: str = ""

    def __str__(self) -> str:
        return self._with(self.advice, self.command_advice)

    def for_workbench(self) -> str:
        return self._with(self.advice)

    def _with(self, *advice: str) -> str:
        finding = f"{self.cell}: {self.text}" if self.cell else self.text
        if sentences := " ".join(filter(None, advice)):
            return f"{finding}. {sentences}"
        return finding


class Note(Remark):
    """Something that was passed over, and cannot change the puzzle."""


class Doubt(Remark):
    """A place where the user may well see another puzzle than the one that was read."""


def why_in_doubt(doubts: Sequence[Doubt]) -> str:
    """The reason that a puzzle with one solution is not called unique."""
    if len(doubts) == 1:
        return f"it has one solution as read, but there is a doubt. {doubts[0]}"
    many = counted(len(doubts), "doubt")
    return f"it has one solution as read, but there are {many}, such as this. {doubts[0]}"
