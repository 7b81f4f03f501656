"""New puzzles: draw a layout, anneal a fill until it is unique, and prove that from the text."""

from __future__ import annotations

from dataclasses import dataclass
from random import Random

from kakuro_sat.core.board import Board, Layout
from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.core.errors import InputError, LimitError
from kakuro_sat.core.levels import Level, level_named
from kakuro_sat.core.puzzle import Puzzle, board_of, check_digits, check_size, grid_of
from kakuro_sat.core.words import listed
from kakuro_sat.formats.reading import loads
from kakuro_sat.formats.writing import dumps
from kakuro_sat.making.fills import Filler, check_layout, random_fill
from kakuro_sat.making.patterns import random_layout, style_for
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import vouch_for
from kakuro_sat.system.clock import Progress

_LAYOUT_TRIES = 40
# Effort is counted in moves, so that a seed gives the same outcome on any machine.
_MOVES, _MOVES_FOR_EACH_CELL = 40_000, 600


@dataclass(frozen=True)
class Request:
    size: tuple[int, int] | None
    layout: Puzzle | None
    grade: Level | None
    digits: int

    @classmethod
    def of(
        cls,
        size: tuple[int, int] | None,
        layout: Puzzle | None,
        grade: str | None,
        digits: int | None,
    ) -> Request:
        if (size is None) == (layout is None):
            raise InputError("give either a size or a layout")
        if digits is None:
            digits = layout.digits if layout else MAX_DIGITS
        check_digits(digits)
        if size:
            _check_area(*size, digits)
        elif layout:
            check_layout(board_of(layout).layout, digits)
        return cls(size, layout, level_named(grade), digits)


def _check_area(rows: int, cols: int, digits: int) -> None:
    if min(rows, cols) < 2:
        raise InputError("the playing area must be at least 2x2")
    check_size(rows + 1, cols + 1)
    # A block in the middle line of so thin a grid leaves a one-cell run or cuts the grid in two.
    if min(rows, cols) <= 3 and max(rows, cols) > digits:
        raise LimitError(
            f"no layout of {rows}x{cols} passes lint: so thin a grid needs a run of "
            f"{max(rows, cols)} cells, but there are only {digits} different digits"
        )


def generate(
    size: tuple[int, int] | None = None,
    *,
    layout: Puzzle | None = None,
    grade: str | None = None,
    digits: int | None = None,
    seed: int | str = 0,
    timeout: float | None = None,
    progress: Progress | None = None,
) -> Puzzle:
    """A new, proved-unique puzzle, of `size` (the rows and columns of the playing area) or on the
    pattern of `layout`. Raises LimitError, with the cause, if none is found."""
    return fulfil(Request.of(size, layout, grade, digits), seed, timeout, progress)


def fulfil(
    request: Request, seed: int | str, timeout: float | None, progress: Progress | None = None
) -> Puzzle:
    with Context(timeout=timeout, progress=progress) as context:
        context.clock.task = "generating"
        board = _Maker(request, Random(str(seed)), context).make()
        puzzle = loads(dumps(Puzzle(grid_of(board), board.digits)))
    vouch_for(puzzle, Options(timeout=timeout, progress=progress))
    return puzzle


class _Maker:
    def __init__(self, request: Request, rng: Random, context: Context) -> None:
        self._request = request
        self._rng = rng
        self._context = context
        self._filler = Filler(request.grade, rng, context)
        self._had_layout = False
        self._misses = 0

    def make(self) -> Board:
        request = self._request
        cells = len(board_of(request.layout).layout.cells) if request.layout else 0
        if request.size:
            cells = request.size[0] * request.size[1]
        filler = self._filler
        while filler.effort < min(_MOVES, 1000 * cells) + _MOVES_FOR_EACH_CELL * cells:
            filler.effort += 10 * cells
            if not self._had_layout and filler.effort > _LAYOUT_TRIES * 10 * cells:
                break
            if (layout := self._layout()) and (board := self._on(layout)):
                return board
        raise LimitError(self._failure())

    def _layout(self) -> Layout | None:
        request = self._request
        if request.layout:
            return board_of(request.layout).layout
        assert request.size
        gentle = request.grade in (Level.BEGINNER, Level.EASY)
        style = style_for(*request.size, request.digits, gentle)
        # A tiny grid has so few layouts that the usual density may not be among them.
        self._misses += not self._had_layout
        if self._misses > _LAYOUT_TRIES // 4 and min(request.size) < 6:
            style = style._replace(white=self._rng.uniform(style.white, 1.3))
        return random_layout(*request.size, style, self._rng, self._context.clock)

    def _on(self, layout: Layout) -> Board | None:
        self._had_layout = True
        bare = Board(layout, [0] * len(layout.lengths), {}, self._request.digits)
        fill = random_fill(bare, self._rng)
        return self._filler.on(bare._replace(sums=[1] * len(bare.sums)), fill) if fill else None

    def _failure(self) -> str:
        request = self._request
        where = "of {}x{}".format(*request.size) if request.size else "on this layout"
        if not self._had_layout:
            return f"no layout {where} with {request.digits} digits was found that passes lint"
        if self._filler.grades_met:
            met = listed((level for level in Level if level in self._filler.grades_met), "or")
            return f"no {request.grade} puzzle {where} was found: the unique ones were all {met}"
        kind = f"{request.grade} " if request.grade else ""
        return f"no unique {kind}puzzle {where} with {request.digits} digits was found"
