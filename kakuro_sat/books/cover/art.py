"""A cover's pictures, made from the book's own puzzles. Their proportions were set by eye."""

from __future__ import annotations

import math
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from kakuro_sat.books.cover.palette import WHITE, Colour, Palette
from kakuro_sat.books.cover.wraparound import Box
from kakuro_sat.books.manuscript import BookPuzzle
from kakuro_sat.core.puzzle import BLOCK, Black, Puzzle
from kakuro_sat.drawing.fonts import Fonts
from kakuro_sat.drawing.metadata import ILLUSTRATION

# Along a card's side. Of a grid with more than the most, a card shows the top left corner.
_BEST_CELLS, _MOST_CELLS = 8, 13
# In cells: a card's white border, the line between two cells, and how far a card's shadow falls.
_BORDER, _LINE, _SHADOW = 0.3, 0.035, 0.13
_HALF_A_FIGURE = 0.35  # from the baseline to the middle of a digit or a capital, in font sizes
_SOLVED_RUNS = 3  # so many runs are filled in, as if someone had just begun


class _Place(NamedTuple):
    """A card's middle and its longer side, as shares of the fan's width, and its angle."""

    x: float
    y: float
    side: float
    degrees: float


# The top card comes first. Together they stay within a box of this height, for a width of 1.
_FAN = (_Place(0, -0.01, 0.68, -4), _Place(-0.2, 0.02, 0.5, 11), _Place(0.2, 0.02, 0.5, -13))
_FAN_HEIGHT = 0.78


def clip(canvas: Canvas, box: Box) -> None:
    path = canvas.beginPath()
    path.rect(*box)
    canvas.clipPath(path, stroke=0)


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

    def figure(self, text: str, x: float, y: float, size: float, colour: Colour) -> None:
        """Bold digits or capitals, with their middle at x, y."""
        self.canvas.setFillColorRGB(*colour)
        self.canvas.setFont(self.fonts.name(bold=True), size)
        self.canvas.drawCentredString(x, y - _HALF_A_FIGURE * size, text)

    def wallpaper(self, page: Box, puzzle: Puzzle, cell: float) -> None:
        """The puzzle's pattern, faint and repeated. It crosses the spine, to hide a stray fold."""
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
        """A word in a run of white cells, a letter to each, in the middle of the box."""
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
        self.figure(text, x, y, size, self.palette.deep)

    def fan(self, samples: Sequence[BookPuzzle], box: Box) -> None:
        """Up to three puzzles on cards. The first is on top, and is partly solved."""
        breadth = 1 if len(samples) > 1 else _FAN_HEIGHT  # one card is as broad as it is high
        width = min(box.width / breadth, box.height / _FAN_HEIGHT)
        x, y = box.centre
        for sample, place in reversed(list(zip(samples, _FAN, strict=False))):
            self.canvas.saveState()
            self.canvas.translate(x + place.x * width, y + place.y * width)
            self.canvas.rotate(place.degrees)
            self._card(sample, place.side * width, is_begun=place is _FAN[0])
            self.canvas.restoreState()

    def _card(self, sample: BookPuzzle, side: float, is_begun: bool) -> None:
        """It is drawn about the origin, and marked so that proofreading passes over it."""
        puzzle = sample.puzzle
        rows, cols = puzzle.rows, puzzle.cols
        if max(rows, cols) > _MOST_CELLS:
            rows, cols = min(rows, _BEST_CELLS), min(cols, _BEST_CELLS)
        cell = side / (max(rows, cols) + 2 * _BORDER)
        grid = Box(-cols * cell / 2, -rows * cell / 2, cols * cell, rows * cell)
        card = grid.inset(-_BORDER * cell)
        fall, radius = _SHADOW * cell, 0.2 * cell
        shadow = card._replace(left=card.left + fall / 2, bottom=card.bottom - fall)
        self.canvas.addLiteral(f"/{ILLUSTRATION} BMC")
        self.fill(shadow.inset(-fall / 2), self.palette.shadow, radius)
        self.fill(card, WHITE, radius)
        self.fill(grid.inset(-_LINE * cell), self.palette.deep)
        runs = _runs_across(puzzle, rows, cols) if is_begun else []
        runs = runs[: min(_SOLVED_RUNS, len(runs) // 2)]  # never most of a small puzzle
        solved = {place for run in runs for place in run}
        marked = max(runs, key=len, default=[])
        for row, col in product(range(rows), range(cols)):
            box = Box(grid.left + col * cell, grid.top - (row + 1) * cell, cell, cell)
            square = puzzle.grid[row][col]
            if isinstance(square, Black):
                self._clue(square, box)
                continue
            colour = self.palette.marker if (row, col) in marked else WHITE
            self.fill(box.inset(_LINE * cell / 2), colour)
            if square or (row, col) in solved:
                digit = str(sample.solution[row][col])
                self.figure(digit, *box.centre, 0.66 * cell, self.palette.deep)
        self.canvas.addLiteral("EMC")

    def _clue(self, clue: Black, box: Box) -> None:
        if clue == BLOCK:
            return
        cell, inner = box.width, box.inset(0.06 * box.width)
        self.canvas.setStrokeColorRGB(*WHITE)
        self.canvas.setLineWidth(0.025 * cell)
        self.canvas.line(inner.left, inner.top, inner.right, inner.bottom)
        x, y = box.centre
        for total, shift in (clue.across, 0.2 * cell), (clue.down, -0.2 * cell):
            if total:
                self.figure(str(total), x + shift, y + 1.15 * shift, 0.33 * cell, WHITE)


def _runs_across(puzzle: Puzzle, rows: int, cols: int) -> list[list[tuple[int, int]]]:
    """The rows and columns, from 0, of each run's cells, from the top down.

    A run that the card cuts off is left out, since its digits would not add up to its clue.
    """
    runs: list[list[tuple[int, int]]] = []
    for row, col in product(range(rows), range(puzzle.cols)):
        if isinstance(puzzle.grid[row][col], Black):
            continue
        if runs and runs[-1][-1] == (row, col - 1):
            runs[-1].append((row, col))
        else:
            runs.append([(row, col)])
    return [run for run in runs if all(col < cols for _, col in run)]


def unfitness(sample: BookPuzzle) -> int:
    """Least for a puzzle that is square and of the best size, and most for one that is cut off."""
    sides = sample.puzzle.rows, sample.puzzle.cols
    if max(sides) > _MOST_CELLS:
        return 2 * _MOST_CELLS
    return sum(abs(side - _BEST_CELLS) for side in sides)
