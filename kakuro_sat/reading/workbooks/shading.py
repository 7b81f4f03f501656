"""Which blank cells of a sheet are blocks, by their shading.

No colour means "block" in itself: one setter's blocks are as pale as another's white cells. So
the grid is asked what each of its colours means. Some cells are surely white: those with a digit,
and those that a clue points at. Some are black: clues, typed blocks, and blanks on the clue edge.

    grey   grey 3\\   grey 8\\   grey
    \\4     cream     cream     grey 7\\
    \\14    cream     yellow    cream

Here most of the cells that are surely white are cream, so cream is white. Grey is the usual
colour of blocks, so each blank grey cell is one. Nothing says what yellow means. Such a colour is
judged by its looks, and its cells are named in a doubt.
"""

from collections import Counter
from typing import NamedTuple

from kakuro_sat.core.puzzle import BLOCK, MAX_SIDE, Black
from kakuro_sat.core.remarks import Doubt, Note
from kakuro_sat.formats.rows.cells import square_of
from kakuro_sat.reading.workbooks.looks import (
    MOST_CELLS,
    PAPER,
    Area,
    Colour,
    Finding,
    Look,
    Place,
    is_alike,
)

# Marks that are a block in one grid and an empty cell in another.
_EITHER = ("", "0", "-")
# A colour of blocks may be on a white cell by a slip, if it is on this many black cells for each.
_BLACK_FOR_EACH_SLIP = 3
# These two are set by eye on the usual palettes, on the scale of 0 to 255.
_DARK = 160  # no part of a dark colour is brighter
_GREY = 24  # the parts of a grey differ by no more
_HOW_TO_SETTLE = "Type X in a block, and give a white cell the colour of the others."


class Shading(NamedTuple):
    blocks: list[Place]  # the cells that their shading makes blocks
    blanks: list[Place]  # the grid's other cells that have no value
    findings: list[Finding]


class _Meanings(NamedTuple):
    white: Colour
    blocks: set[Colour]
    usual_block: Colour | None  # the one that is in no doubt


def shading_of(values: dict[Place, str], look: Look) -> Shading:
    """Find the blocks that shading makes. `values` has the cells that are not blank."""
    return _Grid(values, look).shading()


class _Grid:
    def __init__(self, values: dict[Place, str], look: Look) -> None:
        self._values = values
        self._look = look
        squares = {place: square_of(value) for place, value in values.items()}
        self._black = {
            place: square
            for place, square in squares.items()
            if isinstance(square, Black) and values[place] not in _EITHER
        }
        self._clued = any(square != BLOCK for square in self._black.values())
        # A row with words and no black cell is a title or a remark.
        self._headings = {row for (row, _), square in squares.items() if square is None}
        self._headings -= {row for row, _ in self._black}
        self._marks = [
            place
            for place, square in squares.items()
            if square is not None and place[0] not in self._headings
        ]
        self._findings: list[Finding] = []

    def shading(self) -> Shading:
        if "?" in self._values.values():
            return Shading([], [], [])  # that format has a mark for every cell
        area = self._around_clues() if self._clued else self._around_draft()
        if area is None or area.size > MOST_CELLS:
            return Shading([], [], [])
        if self._clued and not self._types_its_blocks(area):
            area = self._with_shading(area)
        white, colours, usual = self._meanings(area)
        fill = self._look.fill
        shaded = [place for place in self._cells(area) if fill(place) != white]
        blocks = [p for p in shaded if fill(p) in colours and self._value(p) in _EITHER]
        self._doubt_blocks(area, blocks, usual)
        self._doubt_whites(area, shaded, blocks, colours)
        if blocks and not self._clued:
            self._doubt_extent(area, blocks, colours)
        blanks = sorted(set(area.places()).difference(self._values, blocks))
        return Shading(blocks, blanks, self._findings)

    def _value(self, place: Place) -> str:
        return self._values.get(place, "")

    def _cells(self, area: Area) -> list[Place]:
        """The area's cells, less the titles and empty rows that part one grid from the next."""
        rows = [row for row in area.rows if self._is_used(row, area.columns)]
        return [(row, column) for row in rows for column in area.columns]

    def _is_used(self, row: int, columns: range) -> bool:
        return row not in self._headings and any(
            (row, c) in self._values or self._look.fill((row, c)) != PAPER for c in columns
        )

    # Where the grid lies

    def _around_clues(self) -> Area:
        # Digits are left out, since they may be labels or a size.
        dots = [place for place in self._marks if self._values[place] == "."]
        return Area.around([*self._black, *dots])

    def _around_draft(self) -> Area | None:
        """The digits, with the painted rows and columns that adjoin them."""
        painted = [place for place in self._look.painted() if place[0] not in self._headings]
        if not self._marks and not painted:
            return None
        seed = Area.around(self._marks or painted)
        if self._types_its_blocks(seed):
            return seed
        rows = _widened(seed.rows, {row for row, _ in painted})
        columns = _widened(seed.columns, {column for row, column in painted if row in rows})
        # A clue edge may be shaded as a whole row and a whole column.
        if rows.start > 0 and self._is_shaded_edge([(rows.start - 1, c) for c in columns]):
            rows = range(rows.start - 1, rows.stop)
        if columns.start > 0 and self._is_shaded_edge([(r, columns.start - 1) for r in rows]):
            columns = range(columns.start - 1, columns.stop)
        return Area(rows, columns)

    def _is_shaded_edge(self, line: list[Place]) -> bool:
        return all(
            self._look.fill(place) != PAPER and place[0] not in self._headings for place in line
        )

    def _with_shading(self, area: Area) -> Area:
        """The area of the clues, with the rows and columns around it that have blocks."""
        colours = self._meanings(area).blocks - {PAPER}
        grown = area
        while (wider := self._grown(grown, colours)) != grown:
            grown = wider
        has_edge = all(p in self._black or self._look.fill(p) in colours for p in self._edge(grown))
        is_line = min(len(grown.rows), len(grown.columns)) == 1
        if colours and (is_line or not has_edge):
            # The clues are too few to show where the grid lies.
            grown = self._around_draft() or grown
        added = [
            place
            for place in self._cells(grown)
            if not area.holds(place) and self._look.fill(place) not in colours
        ]
        if added:
            text = f"the shading makes the grid {grown}, which takes in {{}}, beyond the last clue"
            advice = "Type . in those cells if they are white, or clear the shading around them."
            self._findings.append(Finding(Doubt, added, text, advice))
        return grown

    def _grown(self, area: Area, colours: set[Colour]) -> Area:
        rows, columns = area
        above = self._margin(range(rows.start - 1, -1, -1), columns, colours, rows=True)
        below = self._margin(_onward(rows), columns, colours, rows=True)
        rows = range(rows.start - above, rows.stop + below)
        left = self._margin(range(columns.start - 1, -1, -1), rows, colours, rows=False)
        right = self._margin(_onward(columns), rows, colours, rows=False)
        return Area(rows, range(columns.start - left, columns.stop + right))

    def _margin(self, outward: range, span: range, colours: set[Colour], rows: bool) -> int:
        """How many of these rows or columns, nearest first, belong to the grid."""
        lines: list[list[Colour]] = []
        for at in outward:
            line = [(at, other) if rows else (other, at) for other in span]
            shaded = [place for place in line if self._look.fill(place) in colours]
            is_heading = rows and at in self._headings
            if is_heading or not shaded or any(self._value(p) not in _EITHER for p in shaded):
                return len(lines)
            lines.append([self._look.fill(place) for place in line])
        if len(lines) >= MAX_SIDE:
            # The shading never ends, so what goes on repeating is the sheet's background.
            background = lines[-1]
            while lines and lines[-1] == background:
                lines.pop()
        return len(lines)

    # What its colours mean

    def _edge(self, area: Area) -> list[Place]:
        top = self._cells(Area(area.rows[:1], area.columns))
        rows = [row for row in area.rows[1:] if self._is_used(row, area.columns)]
        return top + [(row, area.columns[0]) for row in rows]

    def _types_its_blocks(self, area: Area) -> bool:
        """Whether blocks have their X, so that the grid is whole without its shading."""
        return BLOCK in self._black.values() and all(map(self._value, self._edge(area)))

    def _surely_white(self, area: Area) -> set[Place]:
        white = {p for p in self._marks if p not in self._black and self._value(p) not in _EITHER}
        for (row, column), black in self._black.items():
            if black.across:
                white.add((row, column + 1))
            if black.down:
                white.add((row + 1, column))
        return set(filter(area.holds, white)) - set(self._black)

    def _meanings(self, area: Area) -> _Meanings:
        fill, cells = self._look.fill, self._cells(area)
        surely_white = self._surely_white(area)
        on_white = Counter(map(fill, surely_white))
        blanks = {p for p in cells if self._value(p) in _EITHER and p not in surely_white}
        on_blanks = set(map(fill, blanks))
        along_edge = set(map(fill, self._edge(area)))
        if not on_white and len(along_edge) == 1 and PAPER not in on_blanks:
            on_blanks = (on_blanks - along_edge) or on_blanks  # the clue edge, however pale it is
        white = self._white(on_white, on_blanks)

        typed = [place for place, black in self._black.items() if black == BLOCK]
        surely_blocks = [*typed, *sorted(blanks.intersection(self._edge(area)))]
        on_blocks = Counter(map(fill, surely_blocks))
        on_black = Counter(map(fill, {*surely_blocks, *self._black}))
        if not any(fill(place) == white and not self._value(place) for place in cells):
            # The white cells all have a mark, so most blanks are blocks, wherever they are.
            on_blocks = Counter(map(fill, [*typed, *sorted(blanks)]))
        votes = on_blocks or on_black
        usual = max(votes, key=lambda colour: votes[colour], default=white)

        is_typed = self._types_its_blocks(area)
        on_edge = set(map(fill, surely_blocks))
        blocks = set()
        for colour in set(map(fill, cells)) - {white}:
            if on_white[colour]:
                is_slip = on_black[colour] > _BLACK_FOR_EACH_SLIP * on_white[colour]
                is_block = is_slip and not is_typed
            elif colour == usual or colour in on_edge:
                is_block = True
            elif is_typed:
                is_block = _is_dark(colour)  # this setter types X, so a pale shade is a highlight
            else:
                is_block = colour != PAPER and _looks_like_a_block(colour, {usual} - {white})
            if is_block:
                blocks.add(colour)
        others = set(map(fill, blanks)) - set(on_white) - {white, PAPER}
        if not blocks and not self._black and len(others) == 1:
            blocks = others  # nothing else marks a block
        return _Meanings(white, blocks, None if is_typed else usual)

    def _white(self, on_white: Counter[Colour], on_blanks: set[Colour]) -> Colour:
        lightest = max(on_blanks, key=sum, default=PAPER)
        usual = max(on_white, key=lambda colour: (on_white[colour], sum(colour)), default=lightest)
        if self._clued or usual == PAPER or usual in on_blanks:
            return usual
        # The digits of a draft have a colour of their own. Either they fill every white cell, and
        # the blanks are all blocks, or they are a theme that is highlighted.
        is_fill = len(on_blanks) == 1 and not self._black
        return usual if is_fill or not on_blanks else lightest

    # What is in doubt

    def _doubt_blocks(self, area: Area, blocks: list[Place], usual: Colour | None) -> None:
        edge = set(self._edge(area))
        doubted = [
            place
            for place in blocks
            if self._look.fill(place) != usual and place not in edge and not self._value(place)
        ]
        if doubted:
            text = "the shading of {} is read as a block, though other cells do not bear that out"
            self._findings.append(Finding(Doubt, doubted, text, _HOW_TO_SETTLE))

    def _doubt_whites(
        self, area: Area, shaded: list[Place], blocks: list[Place], colours: set[Colour]
    ) -> None:
        """Doubt shaded white cells, but for a bright colour that some surely white cell has."""
        fill, black = self._look.fill, {*blocks, *self._black}
        on_white = set(map(fill, self._surely_white(area)))
        bright = {one for one in on_white - colours if not _looks_like_a_block(one, colours)}
        odd = [
            place
            for place in shaded
            if place not in black and (fill(place) in colours or not self._value(place).isdigit())
        ]
        if highlighted := [place for place in odd if fill(place) in bright]:
            text = "the shading of {} is taken for a highlight, and left out"
            self._findings.append(Finding(Note, highlighted, text))
        if doubted := [place for place in odd if fill(place) not in bright]:
            text = "the shading of {} is not that of the other white cells"
            text += ", but is not read as a block"
            self._findings.append(Finding(Doubt, doubted, text, _HOW_TO_SETTLE))

    def _doubt_extent(self, area: Area, blocks: list[Place], colours: set[Colour]) -> None:
        """Doubt where a grid with no clues ends, unless a clue edge or its digits show that."""
        black = {*blocks, *self._black}
        # An edge that runs on past the grid does not show where the grid ends.
        past_ends = [(area.rows[0], area.columns.stop), (area.rows.stop, area.columns[0])]
        runs_on = any(self._look.fill(place) in colours - {PAPER} for place in past_ends)
        has_edge = black.issuperset(self._edge(area)) and not runs_on
        is_full = all(place in black or self._value(place) for place in area.places())
        has_more = any(
            self._look.fill(place) in colours
            for place in self._look.painted()
            if not area.holds(place) and place[0] not in self._headings
        )
        if has_more or not (has_edge or is_full):
            advice = "Shade a top row and a left column of blocks, and nothing outside the grid."
            self._findings.append(Finding(Doubt, [], f"the grid is taken to be {area}", advice))


def _onward(span: range) -> range:
    return range(span.stop, span.stop + MAX_SIDE)


def _widened(span: range, used: set[int]) -> range:
    start, stop = span.start, span.stop
    while start - 1 in used:
        start -= 1
    while stop in used:
        stop += 1
    return range(start, stop)


def _is_dark(colour: Colour) -> bool:
    return max(colour) <= _DARK


def _looks_like_a_block(colour: Colour, blocks: set[Colour]) -> bool:
    is_grey = max(colour) - min(colour) <= _GREY
    return _is_dark(colour) or is_grey or any(is_alike(colour, other) for other in blocks)
