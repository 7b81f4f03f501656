"""A cover's pictures, made from the book's own puzzles. Their proportions were set by eye."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from kakuro_sat.books.cover.palette import WHITE, Colour, Palette, as_hex
from kakuro_sat.books.cover.wraparound import Box
from kakuro_sat.core.board import Cell
from kakuro_sat.core.puzzle import Black, Puzzle
from kakuro_sat.drawing.fonts import Fonts
from kakuro_sat.drawing.parts import INK, Path, parts_of, recoloured, square
from kakuro_sat.drawing.pdf import Pen
from kakuro_sat.drawing.scene import Scene, Stamp, plain

# Along a card's side. Of a grid with more than the most, a card shows the top left corner.
_BEST_CELLS, _MOST_CELLS = 8, 13
# In cells: a card's white border, the frame round its grid, and how far its shadow falls.
_BORDER, _FRAME, _SHADOW = 0.3, 0.05, 0.13
_HALF_A_FIGURE = 0.35  # from the baseline to the middle of a digit or a capital, in font sizes
# A card has the grid and its sums. It has no digit of the solution, and so no given either.
_ON_A_CARD = ("white", "block", "clue", "across", "down")


class _Place(NamedTuple):
    """A card's middle and its longer side, as shares of the fan's width, and its angle."""

    x: float
    y: float
    side: float
    degrees: float


# The top card comes first. Together they stay within a box of this height, for a width of 1.
_FAN = (_Place(0, -0.01, 0.68, -4), _Place(-0.2, 0.02, 0.5, 11), _Place(0.2, 0.02, 0.5, -13))
_FAN_HEIGHT = 0.78


class Painter(NamedTuple):
    canvas: Canvas
    fonts: Fonts
    palette: Palette

    def fill(self, box: Box, colour: Colour, radius: float = 0) -> None:
        self.canvas.setFillColorRGB(*colour)
        if radius:
            self.canvas.roundRect(*box, radius, stroke=0, fill=1)
        else:
            self.canvas.rect(*box, stroke=0, fill=1)

    def wallpaper(self, page: Box, puzzle: Puzzle, cell: float) -> None:
        """Repeat the puzzle's pattern faintly. It crosses the spine, to hide a stray fold."""
        self.fill(page, self.palette.ground)
        self.canvas.setFillColorRGB(*self.palette.pattern)
        gap = 0.04 * cell
        path = self.canvas.beginPath()
        rows, cols = math.ceil(page.height / cell), math.ceil(page.width / cell)
        for row, col in product(range(rows), range(cols)):
            box = Box(col * cell, page.top - (row + 1) * cell, cell, cell).inset(gap)
            if isinstance(puzzle.grid[row % puzzle.rows][col % puzzle.cols], Black):
                path.moveTo(box.left, box.top)
                path.lineTo(box.left, box.bottom)
                path.lineTo(box.right, box.bottom)
                path.close()
            else:
                path.rect(*box)
        self.canvas.drawPath(path, stroke=0, fill=1)

    def tiles(self, word: str, box: Box) -> None:
        """Spell a word in a run of white cells, a letter to each, in the middle of the box."""
        cell = min(box.height, box.width / len(word))
        middle, y = box.centre
        for at, letter in enumerate(word):
            x = middle + (at + 0.5 - len(word) / 2) * cell
            self.tile(letter, x, y, 0.9 * cell)

    def tile(self, text: str, x: float, y: float, side: float) -> None:
        box = Box(x - side / 2, y - side / 2, side, side)
        radius = 0.1 * side
        self.fill(box._replace(bottom=box.bottom - 0.06 * side), self.palette.shadow, radius)
        self.fill(box, WHITE, radius)
        size = min(0.66 * side, 0.76 * side / max(1, self.fonts.width(text, 1, bold=True)))
        self.canvas.setFillColorRGB(*self.palette.deep)
        self.canvas.setFont(self.fonts.name(bold=True), size)
        self.canvas.drawCentredString(x, y - _HALF_A_FIGURE * size, text)

    def fan(self, puzzles: Sequence[Puzzle], box: Box) -> None:
        """Draw up to three puzzles on cards, with the first on top."""
        breadth = 1 if len(puzzles) > 1 else _FAN_HEIGHT  # one card is as broad as it is high
        width = min(box.width / breadth, box.height / _FAN_HEIGHT)
        x, y = box.centre
        for puzzle, place in reversed(list(zip(puzzles, _FAN, strict=False))):
            self.canvas.saveState()
            self.canvas.translate(x + place.x * width, y + place.y * width)
            self.canvas.rotate(place.degrees)
            self._card(puzzle, place.side * width)
            self.canvas.restoreState()

    def _card(self, puzzle: Puzzle, side: float) -> None:
        """Draw a puzzle on a card about the origin, with its longest run across picked out."""
        rows, cols = puzzle.rows, puzzle.cols
        if max(rows, cols) > _MOST_CELLS:
            rows, cols = min(rows, _BEST_CELLS), min(cols, _BEST_CELLS)
        cell = side / (max(rows, cols) + 2 * _BORDER)
        grid = Box(-cols * cell / 2, -rows * cell / 2, cols * cell, rows * cell)
        card = grid.inset(-_BORDER * cell)
        fall, radius = _SHADOW * cell, 0.2 * cell
        shadow = card._replace(left=card.left + fall / 2, bottom=card.bottom - fall)
        self.fill(shadow.inset(-fall / 2), self.palette.shadow, radius)
        self.fill(card, WHITE, radius)
        self.fill(grid.inset(-_FRAME * cell), self.palette.deep)

        def is_shown(place: Cell) -> bool:
            return place.row <= rows and place.col <= cols

        stamps = [
            one for one in plain(puzzle).stamps if one.part in _ON_A_CARD and is_shown(one.cell)
        ]
        runs = [run.cells for run in puzzle.runs if run.direction == "across"]
        longest = max((run for run in runs if is_shown(run[-1])), key=len, default=())
        stamps += [Stamp("marked", place) for place in longest]
        deep, marker = as_hex(self.palette.deep), as_hex(self.palette.marker)
        parts = recoloured(parts_of("press"), lambda colour: deep if colour == INK else colour)
        parts["marked"] = (Path(square(), marker, deep),)
        pen = Pen(self.canvas, 0, self.fonts)
        pen.illustration(Scene(rows, cols, stamps), parts, grid.left, -grid.top, cell)


def unfitness(puzzle: Puzzle) -> int:
    """How badly a puzzle suits a card: least if square and of the best size, most if cut off."""
    sides = puzzle.rows, puzzle.cols
    if max(sides) > _MOST_CELLS:
        return 2 * _MOST_CELLS
    return sum(abs(side - _BEST_CELLS) for side in sides)
