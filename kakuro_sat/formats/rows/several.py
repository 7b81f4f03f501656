"""Where one table ends and the next begins, in a text of several puzzles."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from itertools import dropwhile, pairwise

from kakuro_sat.formats.notes import is_note
from kakuro_sat.formats.rows.fields import SIZE, IsCell, Row, is_clue, is_rule, split_lines
from kakuro_sat.formats.rows.labels import column_labels
from kakuro_sat.formats.rows.shape import Size, is_black
from kakuro_sat.formats.text import Line


@dataclass
class _Block:
    """Rows with nothing between them, and the lines that set them apart from the rows above."""

    heading: list[Line]
    size: Size | None = None
    rows: list[Row] = field(default_factory=list)

    @property
    def width(self) -> int:
        return len(self.rows[-1].fields)

    @property
    def is_grid(self) -> bool:
        sized = self.size is not None and self.size.suits(len(self.rows), self.width)
        return sized or self.clued or (len(self.rows) > 1 and self.width > 1)

    @property
    def clued(self) -> bool:
        return any(is_clue(cell) for row in self.rows for cell in row.fields)

    @property
    def has_edge(self) -> bool:
        rows = [row for row in self.rows if not column_labels(row.line)]
        if len(rows) < 2:
            return False
        top = rows[0].fields
        labelled = top[0] in ("0", "1", "A") and len(top) > 2
        return is_black(top[labelled:]) and not all(is_black(row.fields) for row in rows)


def starts(lines: list[Line], is_cell: IsCell) -> list[int]:
    """The places in `lines` at which a second puzzle, a third and so on begin."""
    grid = list(dropwhile(is_note, lines))
    if grid and (size := SIZE.fullmatch(grid[0].plain)) and int(size[1]) == len(grid) - 1:
        return []  # its size line claims every line
    place = {line.number: at for at, line in enumerate(lines)}
    blocks = _blocks(lines, is_cell)
    found = []
    while blocks[1:] and not blocks[0].is_grid:
        stray = blocks.pop(0)  # a title that has the look of a row
        blocks[0].size = blocks[0].size or stray.size
    puzzle = blocks[0] if blocks else None
    for block in blocks[1:]:
        assert puzzle
        if _begins_anew(block, puzzle):
            # What hangs below one grid, up to a blank line, is its footer.
            opening = [*block.heading, block.rows[0].line]
            first = next((line for line in opening if line.gap or is_note(line)), opening[0])
            found.append(place[min(first.number, block.size.line.number if block.size else 10**9)])
            puzzle = block
        else:
            puzzle.rows += block.rows
    return found


def _begins_anew(block: _Block, above: _Block) -> bool:
    whole = above.size is not None and above.size.suits(len(above.rows), above.width)
    if block.width < 2:
        return False
    if block.size and block.size.suits(len(block.rows), block.width):
        return True
    if block.width == 2 and block.size and len(block.heading) == 1 and not block.size.line.gap:
        return False  # two givens
    if block.size and block.has_edge:
        return True
    if above.size and not whole and len(above.rows) < max(above.size.rows, above.size.cols):
        return False
    if len(block.rows) < 2 or len(above.rows) < 2:
        return False
    titled = any(line.has_content or is_note(line) for line in block.heading)
    spaced = any(line.gap for line in [*block.heading, block.rows[0].line])
    return block.has_edge or (
        spaced and (whole or titled or block.width != above.width or above.clued > block.clued)
    )


def _blocks(lines: list[Line], is_cell: IsCell) -> list[_Block]:
    rows = {row.line.number: row for row in split_lines(lines, is_cell)[1]}

    def is_row(line: Line) -> bool:
        written = rows[line.number].written if line.number in rows else []
        cells = sum(map(is_cell, written))
        if not written or is_note(line) or (written[0].startswith("#") and cells < len(written)):
            return False
        return 3 * cells > 2 * len(written) or (2 * cells > len(written) and "\\" in line.plain)

    inside = [line for line in lines if is_row(line)]
    usual = min((b.gap for a, b in pairwise(inside) if b.number - b.gap - 1 == a.number), default=9)
    if 3 * sum(is_rule(line.plain) for line in lines) > len(inside):
        lines = [line for line in lines if not is_rule(line.plain)]  # they rule every row
        usual = min(usual, min((line.gap for line in inside), default=0))
    blocks = [_Block([])]
    for line, after in zip(lines, [*lines[1:], None], strict=False):
        size = _size(rows.get(line.number), rows.get(after.number) if after else None)
        if lone := re.fullmatch("[0-9]{1,3}", line.plain.strip()):
            if after and re.fullmatch("[0-9]{1,3}", after.plain.strip()):
                size = Size(line, int(lone[0]), int(after.plain))
        joins = is_row(line) and not size and not lone
        if blocks[-1].rows and (not joins or line.gap > usual):
            blocks.append(_Block([]))
        if joins:
            blocks[-1].rows.append(rows[line.number])
        else:
            blocks[-1].heading.append(line)
            blocks[-1].size = size or blocks[-1].size
    return [block for block in blocks if block.rows]


def _size(row: Row | None, after: Row | None) -> Size | None:
    numbers = SIZE.fullmatch(" ".join(row.fields)) if row else None
    if not row or not numbers:
        return None
    if after and len(after.fields) == len(row.fields) > 1:
        if len(row.written) > 2 or not is_black(after.fields):
            return None  # a row of a fill, such as 2 X 3
    return Size(row.line, int(numbers[1]), int(numbers[2]))
