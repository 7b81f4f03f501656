r"""Where one table ends and the next begins, in a text of several puzzles.

The text is first cut into pieces: rows with nothing between them, each piece with the lines above
it as its heading. A piece then begins a new puzzle if it shows that it does, by a size of its own
or a clue edge. Otherwise it is more of the puzzle above, since a grid may have a gap in it.

    X  3\ 4\        the first piece
    \3 .  .

    \4 .  .         a second piece, which is one row with white cells: the same puzzle
    Tuesday
    X  4\ 6\        a third, with a clue edge: a new puzzle, which starts at `Tuesday`
    \3 .  .
"""

import re
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise, zip_longest

from kakuro_sat.formats.rows.cells import SIZE, Row, are_cells, is_black, is_clue
from kakuro_sat.formats.rows.fields import is_rule, split_lines
from kakuro_sat.formats.rows.labels import column_labels
from kakuro_sat.formats.rows.table import Size
from kakuro_sat.formats.shared.headers import is_header
from kakuro_sat.formats.shared.text import Line

_NUMBER = re.compile("[0-9]{1,3}")  # alone on its line: half of a size, or a page number
# How `# 1 2 3` and `Kakuro 9 x 9` start, which are mostly cells. The label `Row` is shorter.
_COMMENT_OR_TITLE = re.compile(r"#|[^\W\d_]{4}")
_FIRST_LABELS = ("0", "1", "A")
# A line is a row if more than this share of its fields are cells. A backslash speaks for it.
_SHARE_OF_CELLS = 2 / 3
_SHARE_OF_CELLS_WITH_BACKSLASH = 1 / 2
# With fewer rows than this for each rule, the rules part the rows, and not the puzzles.
_ROWS_FOR_EACH_RULE = 3
# If no two rows are neighbours, there is no usual gap to go by, and only a wider one parts them.
_WIDE_GAP = 9


@dataclass
class _Piece:
    """Rows with nothing between them, and the lines that set them apart from the rows above."""

    heading: list[Line] = field(default_factory=list)
    size: Size | None = None
    rows: list[Row] = field(default_factory=list)

    @property
    def width(self) -> int:
        return len(self.rows[-1].fields)

    @property
    def opening(self) -> list[Line]:
        """The heading and the first row."""
        return [*self.heading, self.rows[0].line]

    @property
    def fills_its_size(self) -> bool:
        return self.size is not None and self.size.suits(len(self.rows), self.width)

    @property
    def lacks_rows(self) -> bool:
        """Whether its size may promise more rows, be it rows first or columns first."""
        if self.size is None or self.fills_its_size:
            return False
        return len(self.rows) < max(self.size.rows, self.size.cols)

    @property
    def is_grid(self) -> bool:
        return self.fills_its_size or self.clued or (len(self.rows) > 1 and self.width > 1)

    @property
    def clued(self) -> bool:
        return any(is_clue(cell) for row in self.rows for cell in row.fields)

    @property
    def has_edge(self) -> bool:
        """Whether its top row is black, and some other row is not."""
        rows = [row for row in self.rows if not column_labels(row.line)]
        if len(rows) < 2:
            return False
        top = rows[0].fields
        if top[0] in _FIRST_LABELS and len(top) > 2:
            top = top[1:]
        return is_black(top) and not all(is_black(row.fields) for row in rows)


def starts(lines: list[Line]) -> list[int]:
    """The places in `lines` at which a second puzzle, a third and so on begin."""
    if _size_claims_every_line(lines):
        return []
    pieces = _pieces(lines)
    while len(pieces) > 1 and not pieces[0].is_grid:
        stray = pieces.pop(0)  # a title that has the look of a row
        pieces[0].size = pieces[0].size or stray.size
    puzzles = pieces[:1]
    for piece in pieces[1:]:
        if _begins_anew(piece, puzzles[-1]):
            puzzles.append(piece)
        else:
            puzzles[-1].rows += piece.rows
    place = {line.number: at for at, line in enumerate(lines)}
    return [place[_first_line_number(puzzle)] for puzzle in puzzles[1:]]


def _size_claims_every_line(lines: list[Line]) -> bool:
    grid = list(dropwhile(is_header, lines))
    size = SIZE.fullmatch(grid[0].plain) if grid else None
    return size is not None and int(size[1]) == len(grid) - 1


def _first_line_number(puzzle: _Piece) -> int:
    """Where a puzzle starts. Up to a blank or a header line, text is the footer of the last."""
    opening = puzzle.opening
    first = next((line for line in opening if line.gap or is_header(line)), opening[0])
    if puzzle.size:
        return min(first.number, puzzle.size.line.number)
    return first.number


def _begins_anew(piece: _Piece, above: _Piece) -> bool:
    """Whether a piece is a new puzzle, and not more of the one above. The surest sign is first."""
    if piece.width < 2:
        return False
    if piece.fills_its_size:
        return True
    if piece.size:
        if piece.width == 2 and len(piece.heading) == 1 and not piece.size.line.gap:
            return False  # what looks like a size is a row of two givens
        if piece.has_edge:
            return True
    if above.lacks_rows or len(piece.rows) < 2 or len(above.rows) < 2:
        return False
    if piece.has_edge:
        return True
    # A grid with no clue edge needs a blank line above it, and one more sign.
    if not any(line.gap for line in piece.opening):
        return False
    is_titled = any(line.has_content or is_header(line) for line in piece.heading)
    is_unlike = piece.width != above.width or (above.clued and not piece.clued)
    return above.fills_its_size or is_titled or is_unlike


def _pieces(lines: list[Line]) -> list[_Piece]:
    _, split = split_lines(lines)
    by_number = {row.line.number: row for row in split}
    rows = {row.line.number: row for row in split if _is_row(row)}
    row_lines = [row.line for row in rows.values()]
    usual_gap = _usual_gap(row_lines)
    unruled = [line for line in lines if not is_rule(line.plain)]
    rules = len(lines) - len(unruled)
    if len(rows) < _ROWS_FOR_EACH_RULE * rules:
        lines = unruled
        usual_gap = min(usual_gap, min((line.gap for line in row_lines), default=0))

    pieces = [_Piece()]
    for line, after in zip_longest(lines, lines[1:]):
        size = _size_at(line, after, by_number)
        is_row = line.number in rows and not size and not _is_number(line)
        if pieces[-1].rows and (not is_row or line.gap > usual_gap):
            pieces.append(_Piece())
        piece = pieces[-1]
        if is_row:
            piece.rows.append(rows[line.number])
        else:
            piece.heading.append(line)
            piece.size = size or piece.size
    return [piece for piece in pieces if piece.rows]


def _is_row(row: Row) -> bool:
    written = row.written
    if not written or is_header(row.line):
        return False
    if are_cells(written):
        return True
    if _COMMENT_OR_TITLE.match(written[0]):
        return False
    least = _SHARE_OF_CELLS_WITH_BACKSLASH if "\\" in row.line.plain else _SHARE_OF_CELLS
    return row.cell_count / len(written) > least


def _usual_gap(rows: list[Line]) -> int:
    """The fewest blank lines between rows that have nothing else between them."""
    gaps = [
        lower.gap for upper, lower in pairwise(rows) if upper.number + lower.gap + 1 == lower.number
    ]
    return min(gaps, default=_WIDE_GAP)


def _is_number(line: Line) -> bool:
    return _NUMBER.fullmatch(line.plain.strip()) is not None


def _size_at(line: Line, after: Line | None, by_number: dict[int, Row]) -> Size | None:
    """The size that this line gives, alone or with the line after it."""
    if after and _is_number(line) and _is_number(after):
        return Size(line, int(line.plain.strip()), int(after.plain))
    row = by_number.get(line.number)
    if row is None or not (numbers := SIZE.fullmatch(" ".join(row.fields))):
        return None
    below = by_number.get(after.number) if after else None
    if below and len(below.fields) == len(row.fields) > 1:
        if len(row.written) > 2 or not is_black(below.fields):
            return None  # a row of a fill, such as `2 X 3`
    return Size(line, int(numbers[1]), int(numbers[2]))
