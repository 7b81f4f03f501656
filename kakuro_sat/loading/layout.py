"""A layout: white and black cells, with no clues."""

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.core.puzzle import BLOCK, Black, Puzzle, Square, with_remarks
from kakuro_sat.core.remarks import Note
from kakuro_sat.formats.shared.sheet import with_clue_edge
from kakuro_sat.loading.contents import only_passage
from kakuro_sat.reading.puzzles import sheet_of
from kakuro_sat.reading.sources import content_of, naming
from kakuro_sat.system.files import PathName

_DROPPED = "only the blocks are taken, and the sums and digits are not: `complete` keeps those"
_HIGHLIGHTS_DROPPED = "the highlights are not taken: `complete` keeps those"


def load_layout(source: PathName, *, digits: int | None = None) -> Puzzle:
    """Read a pattern of `.` and `X`, or take the pattern of any puzzle.

    The result has a clue edge, whether or not the text has one, and every clue is blank.
    """
    with naming(source):
        sheet = sheet_of(only_passage(content_of(source)))
        if sheet.refusal:
            raise sheet.refusal
        grid: list[list[Square]] = [
            [
                BLOCK if isinstance(square, Black) or (sheet.filled and not square) else 0
                for square in row
            ]
            for row in sheet.grid
        ]
        rows = tuple(map(tuple, with_clue_edge(grid)))
        typed = sheet.fill or any(square not in (0, BLOCK) for row in sheet.grid for square in row)
        if typed:
            sheet.remarks.append(Note(None, _DROPPED))
        if sheet.highlights:
            sheet.remarks.append(Note(None, _HIGHLIGHTS_DROPPED))
        return with_remarks(Puzzle(rows, digits or sheet.digits or MAX_DIGITS), sheet.remarks)
