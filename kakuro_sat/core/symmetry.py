"""The ways to turn or mirror a pattern of blocks onto itself."""

from collections.abc import Callable, Collection

from kakuro_sat.core.board import Layout

Place = tuple[int, int]  # a row and a column of the playing area, counted from 0

# Each takes a row and a column, and the last row and column, and gives the place of the image.
MOVES: dict[str, Callable[[int, int, int, int], Place]] = {
    "turn": lambda r, c, last_row, last_col: (last_row - r, last_col - c),
    "mirror": lambda r, c, last_row, last_col: (r, last_col - c),
    "flip": lambda r, c, last_row, last_col: (last_row - r, c),
    "diagonal": lambda r, c, last_row, last_col: (c, r),
    "other diagonal": lambda r, c, last_row, last_col: (last_col - c, last_row - r),
    "quarter turn": lambda r, c, last_row, last_col: (c, last_row - r),
}
_FOR_SQUARES = {"diagonal", "other diagonal", "quarter turn"}


class PlayingArea:
    """The least rectangle that holds a layout's white cells, so that no margin of blocks counts."""

    def __init__(self, layout: Layout) -> None:
        self._width = layout.cols
        rows = [cell // layout.cols for cell in layout.cells]
        cols = [cell % layout.cols for cell in layout.cells]
        self._top, self._left = min(rows), min(cols)
        self.rows, self.cols = max(rows) + 1 - self._top, max(cols) + 1 - self._left
        self.whites = set(map(self.place_of, layout.cells))

    def place_of(self, cell: int) -> Place:
        row, col = divmod(cell, self._width)
        return row - self._top, col - self._left

    def cell_at(self, place: Place) -> int:
        return (place[0] + self._top) * self._width + place[1] + self._left

    def moves(self) -> list[str]:
        """Those that keep the area where it is."""
        return [name for name in MOVES if self.rows == self.cols or name not in _FOR_SQUARES]

    def image(self, place: Place, move: str) -> Place:
        return MOVES[move](*place, self.rows - 1, self.cols - 1)

    def unmatched(self, move: str) -> list[Place]:
        """The white places whose images are black. There are none if the move is a symmetry."""
        return [
            place for place in sorted(self.whites) if self.image(place, move) not in self.whites
        ]


def orbit(place: Place, moves: Collection[str], rows: int, cols: int) -> Collection[Place]:
    """A place and all that these moves take it to, one after another."""
    found = [place]
    for row, col in found:  # which grows meanwhile
        for name in moves:
            image = MOVES[name](row, col, rows - 1, cols - 1)
            if image not in found:
                found.append(image)
    return found
