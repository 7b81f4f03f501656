"""What `scan` reports."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from kakuro_sat.core.board import Solution
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.remarks import Doubt, Note, Remark
from kakuro_sat.core.results import Verdict

# The topics of the remarks that are treated apart.
BLANK = "blank"  # a run has no sum
ENTRY = "entry"  # a digit in a white cell is unclear, which matters if it is taken as a given
IF_GIVENS = "if givens"  # the verdict would be another if the entries were givens
UNCHECKED = "unchecked"  # a grid was passed over, or an answer could not be checked


@dataclass(frozen=True)
class AnswerCheck:
    """How a printed answer stands to its puzzle. `text` is empty if it is right."""

    place: str
    status: Literal["right", "wrong", "doubted"]
    text: str = ""


class ScannedPuzzle(NamedTuple):
    """A grid as it was read, before it is judged.

    `uncertain` has each cell that may be misread: a doubt if that could change the puzzle, and
    otherwise a note. `caption` is the number printed beside it, and `answers` are those that the
    file has for it. `remarks` come from judging the puzzle as a whole. `passed_over` are about the
    rest of the file, and the puzzle carries them because it is the nearest one.
    """

    puzzle: Puzzle
    entries: Solution
    uncertain: tuple[Remark, ...]
    page: int = 0
    place: str = ""
    caption: int | None = None
    answers: tuple[AnswerCheck, ...] = ()
    remarks: tuple[Remark, ...] = ()
    passed_over: tuple[Note, ...] = ()
    has_pencil_marks: bool = False
    has_unread_caption: bool = False

    @property
    def digits(self) -> list[int]:
        return [digit for row in self.entries for digit in row if digit is not None]

    @property
    def doubts(self) -> list[Doubt]:
        return [one for one in (*self.uncertain, *self.remarks) if isinstance(one, Doubt)]

    @property
    def fails_proofreading(self) -> bool:
        """Whether a printed answer is wrong, or something in the file was left unchecked."""
        if any(answer.status == "wrong" for answer in self.answers):
            return True
        return any(one.topic == UNCHECKED for one in (*self.remarks, *self.passed_over))


class Answer(NamedTuple):
    """A grid of digits, with None where a cell has none. `sums` is set if it shows its sums."""

    rows: Solution
    uncertain: tuple[Remark, ...]
    sums: Puzzle | None = None
    page: int = 0
    place: str = ""
    caption: int | None = None
    has_unread_caption: bool = False


class Unread(NamedTuple):
    """Something that looks like a grid and gave no puzzle. `what` is like "a Sudoku"."""

    what: str
    page: int = 0

    def __str__(self) -> str:
        where = f"page {self.page}" if self.page else "the picture"
        return f"{where} has {self.what}"


Seen = ScannedPuzzle | Answer | Unread


@dataclass(frozen=True)
class Scan:
    """`entries` are the digits in the white cells, as an answer. `place` is like "page 3 (grid 2)",
    and is empty for the only grid of a picture. `doubts` has every uncertain reading, even that of
    an entry, and `verdict` is that of the puzzle as it was read."""

    puzzle: Puzzle
    entries: Solution
    verdict: Verdict
    doubts: tuple[Doubt, ...]
    place: str = ""


class PageFindings(NamedTuple):
    """What was seen on one page, and what its text says about the book."""

    seen: list[Seen]
    allows_blanks: bool
    is_front_matter: bool
    has_illustration: bool = False
    promises_answers: bool = False
