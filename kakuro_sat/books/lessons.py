"""What a book teaches, and when: a worked example of each technique of the deducer.

An example is the smallest piece of a grid that shows its technique. Its empty cells are lettered in
reading order, since a printed grid has no coordinates. This one is a single run of 5:

    \\5  A  B        A is marked 1 and 3, and B is marked 2, 3 and 4.

Its result is that B keeps 2 and 4. The sentences that say why are in the catalogue, under
`lessons.pairing`. tests/books/test_lessons.py holds the result, and each number and letter of
those sentences in every language, to the deducer.

The examples keep to low digits, and each is the deducer's next step whether the digits stop at its
greatest or go on to nine. So the same sentences are true in a book with fewer digits.
"""

from collections.abc import Iterable, Mapping
from string import ascii_uppercase
from typing import NamedTuple

from kakuro_sat.core.board import Cell
from kakuro_sat.core.frozen import FrozenMap
from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.loading.contents import loads
from kakuro_sat.logic.grade import HARDEST
from kakuro_sat.logic.techniques import NAMED

Digits = tuple[int, ...]


class Example(NamedTuple):
    """A position, and the step that the technique takes in it."""

    technique: str
    # In the text format, a row at a time. A run without a clue goes on outside the picture.
    rows: tuple[str, ...]
    # The greatest digit that the picture or its sentences use.
    digits: int
    # The pencil marks before the step, by letter. A cell without any may hold any digit.
    marks: Mapping[str, Digits]
    # What is left in each cell that the step changes. A single digit is written in.
    result: Mapping[str, Digits]
    # The marks that an assumption takes to be right, by letter. The picture underlines them.
    assumed: Mapping[str, int] = FrozenMap(())
    # Where a technique needs a second example, the name that this has in the catalogue.
    sequel: str = ""

    @property
    def name(self) -> str:
        return self.sequel or self.technique

    @property
    def puzzle(self) -> Puzzle:
        return loads("\n".join(self.rows))

    @property
    def cells(self) -> dict[str, Cell]:
        """The empty cells, by letter."""
        board = board_of(self.puzzle)
        empty = [cell for cell in board.layout.cells if cell not in board.givens]
        return dict(zip(ascii_uppercase, map(board.layout.place, empty), strict=False))


# In the order in which they are taught. That is the order of rank, except that a single candidate
# waits until the reader has seen where pencil marks come from.
EXAMPLES = (
    Example("last-cell", ("X X X X", r"\9 1 . 5"), digits=5, marks={}, result={"A": (3,)}),
    Example(
        "magic",
        ("X X X X", r"\7 . . ."),
        digits=4,
        marks={},
        result={"A": (1, 2, 4), "B": (1, 2, 4), "C": (1, 2, 4)},
    ),
    Example(
        "possible-digits",
        (r"X 6\ X", r"\4 . .", "X . X"),
        digits=5,
        marks={},
        result={"A": (1,)},
    ),
    Example(
        "single-candidate",
        ("X X X X", r"\7 2 . ."),
        digits=4,
        marks={"A": (2, 4)},
        result={"A": (4,)},
    ),
    Example(
        "bounds",
        ("X X X X", r"\9 . . ."),
        digits=5,
        marks={"A": (3, 4), "B": (4, 5), "C": (1, 2, 3)},
        result={"C": (1, 2)},
    ),
    Example(
        "one-home",
        ("X X X X", r"\8 . . ."),
        digits=5,
        marks={"A": (2, 3, 5), "B": (1, 3, 4), "C": (2, 4, 5)},
        result={"B": (1,)},
    ),
    Example(
        "pairing",
        ("X X X", r"\5 . ."),
        digits=4,
        marks={"A": (1, 3), "B": (2, 3, 4)},
        result={"B": (2, 4)},
    ),
    Example(
        "fitting-sets",
        ("X X X X", r"\8 . . ."),
        digits=5,
        marks={"A": (1, 3), "B": (1, 2, 4), "C": (2, 3, 4)},
        result={"B": (1, 4), "C": (3, 4)},
    ),
    Example(
        "naked-group",
        ("X X X X X", r"\10 . . . ."),
        digits=4,
        marks={"A": (1, 3), "B": (1, 3), "C": (1, 2, 4), "D": (2, 3, 4)},
        result={"C": (2, 4), "D": (2, 4)},
    ),
    Example(
        "hidden-group",
        ("X X X X X", r"\12 . . . ."),
        digits=6,
        marks={"A": (1, 2, 4), "B": (1, 2, 3), "C": (3, 4, 6), "D": (4, 5, 6)},
        result={"A": (1, 2), "B": (1, 2)},
    ),
    Example(
        "arrangements",
        ("X X X X", r"\9 . . ."),
        digits=5,
        marks={"A": (1, 2, 3), "B": (3, 4), "C": (3, 5)},
        result={"A": (1, 2)},
    ),
    Example(
        "area-totals",
        (r"X 5\ 6\ X", r"\3 . . X", r"\12 . . ."),
        digits=5,
        marks={"A": (1, 2), "B": (1, 2), "C": (3, 4), "D": (4, 5), "E": (3, 4, 5)},
        result={"E": (4,)},
    ),
    Example(
        "area-totals",
        (r"X 3\ 5\ X", r"\7 . . .", r"\6 . . ."),
        digits=4,
        marks={"A": (1, 2), "B": (2, 4), "C": (1, 2, 4), "D": (1, 2), "E": (1, 3), "F": (1, 2, 3)},
        result={"C": (2, 4), "F": (1, 3)},
        sequel="two-ways-out",
    ),
    Example(
        "contradiction",
        ("X 6\\ 5\\ 7\\", r"\6 . . .", r"\12 . . ."),
        digits=6,
        marks={"A": (1, 2), "B": (2, 3), "C": (1, 2, 3), "D": (4, 5), "E": (2, 3), "F": (4, 5, 6)},
        result={"C": (1, 3)},
        assumed={"C": 2, "A": 1, "F": 5, "D": 5},
    ),
)


def examples_for(levels: Iterable[Level]) -> dict[Level, list[Example]]:
    """What each level's lesson teaches, given the levels in the order in which a book has them.

    A lesson has all that its level's puzzles may need and that no earlier lesson had. So a level
    that comes after a harder one has no lesson.
    """
    lessons = {}
    taught_rank = 0
    for level in levels:
        new = [one for one in EXAMPLES if taught_rank < NAMED[one.technique].rank <= HARDEST[level]]
        if new:
            lessons[level] = new
            taught_rank = HARDEST[level]
    return lessons
