"""Patterns by SAT, for where few exist: with short runs, or in a small grid.

Run lengths and symmetry are clauses from the start. A region that is cut off gets a clause once a
model shows it. So UNSAT means that no pattern is left.

For example, if a model has a 2x2 island of white cells, each of its cells gets the clause "this
cell is a block, or one of the eight cells that border the island is white".
"""

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from kakuro_sat.core.board import Layout
from kakuro_sat.core.symmetry import orbit
from kakuro_sat.making.patterns import SYMMETRIES, Drawing, Style
from kakuro_sat.sat.session import Session
from kakuro_sat.solving.context import Context

Place = tuple[int, int]  # a row and a column, of which 0 is the clue edge

# A cell's variable is its number in the layout. These two lie in the clue edge, and so are free.
_BLACK = 1  # the variable of every cell outside the playing area, which is false
_NO_HOLE = 2  # assumed while some pattern is left that has no hole
_HOLE = 3  # the side of a square of blocks that counts as a hole
_CONFLICTS = 50_000  # for the SAT solver, on one call
_CLAUSES_A_PIECE = 6  # one would rule out this model, and more rule out others like it


class TightPatterns:
    """A variable says that a cell, with its images, is white."""

    def __init__(self, rows: int, cols: int, style: Style, rng: Random, context: Context) -> None:
        self._rows, self._cols, self._rng, self._deadline = rows, cols, rng, context.deadline
        area = list(product(range(1, rows + 1), range(1, cols + 1)))
        # A cell shares one variable with its images, and it is named for the first of them.
        self._white = {}
        for row, col in area:
            self._deadline.check()
            r, c = min(orbit((row - 1, col - 1), SYMMETRIES[style.symmetry], rows, cols))
            self._white[row, col] = (r + 1) * (cols + 1) + c + 1
        self._no_hole = [_NO_HOLE]
        self.session = Session(context.solvers, list(self._rules(area, style.longest)), easy=True)
        # The search starts from a pattern with the right looks, and mends it.
        self._start_from(Drawing(rows, cols, style, rng, context.deadline).layout())

    def _start_from(self, layout: Layout) -> None:
        variables = sorted(set(self._white.values()))
        self._kept = [v if layout.white[v] else -v for v in variables]
        self._rng.shuffle(self._kept)
        self.session.prefer(self._kept)

    def _model(self) -> list[int] | None:
        """Find a model near the last: only cells that are to blame for a conflict are let go."""
        while (model := self.session.solve(self._no_hole + self._kept, _CONFLICTS)) is None:
            core = set(self.session.core)
            if not core.isdisjoint(self._kept):
                self._kept = [literal for literal in self._kept if literal not in core]
            elif core:
                self._no_hole = []
            else:
                return None
        return model

    def _at(self, r: int, c: int) -> int:
        return self._white.get((r, c), _BLACK)

    def _rules(self, area: list[Place], longest: int) -> Iterator[list[int]]:
        at = self._at
        yield [-_BLACK]
        # Every row and every column has a white cell.
        yield from ([at(r, c) for c in range(self._cols + 1)] for r in range(1, self._rows + 1))
        yield from ([at(r, c) for r in range(self._rows + 1)] for c in range(1, self._cols + 1))
        for r, c in area:
            self._deadline.check()
            for down, right in (0, 1), (1, 0):
                # No run has just one cell, and none is too long.
                yield [-at(r, c), at(r - down, c - right), at(r + down, c + right)]
                yield [-at(r + down * n, c + right * n) for n in range(longest + 1)]
            if (r + _HOLE - 1, c + _HOLE - 1) in self._white:
                square = product(range(r, r + _HOLE), range(c, c + _HOLE))
                yield [-_NO_HOLE, *(at(*place) for place in square)]

    def next(self) -> Layout | None:
        """A pattern that passes lint and is not ruled out, or None if there is none."""
        while model := self._model():
            places = product(range(self._rows + 1), range(self._cols + 1))
            white = [model[self._at(r, c) - 1] > 0 for r, c in places]
            layout = Layout(self._rows + 1, self._cols + 1, white)
            self._start_from(layout)
            clauses = []
            for piece in sorted(layout.regions, key=len)[:-1]:
                self._deadline.check()
                clauses += self._a_way_out(layout, piece)
            if not clauses:
                return layout
            self.session.add(*clauses)
        return None

    def _beside(self, cell: int) -> list[Place]:
        r, c = divmod(cell, self._cols + 1)
        return [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]

    def _a_way_out(self, layout: Layout, piece: list[int]) -> list[list[int]]:
        """Clauses which say that, if the piece is there at all, a block on its border is white."""
        place_of = {cell: divmod(cell, layout.cols) for cell in layout.cells}
        inside = {place_of[cell] for cell in piece}
        border = {at for cell in piece for at in self._beside(cell)} - inside
        ways_out = sorted({self._at(*at) for at in border})
        # A piece that reaches every row and column may itself be the whole pattern. So it needs a
        # way out only while some cell outside it is white.
        rows, cols = {r for r, _ in inside}, {c for _, c in inside}
        if len(rows) == self._rows and len(cols) == self._cols:
            outside = next(at for at in place_of.values() if at not in inside)
            ways_out.append(-self._at(*outside))
        return [[-self._at(*place_of[cell]), *ways_out] for cell in piece[:_CLAUSES_A_PIECE]]

    def rule_out(self, layout: Layout, cells: Iterable[int]) -> None:
        """Rule out each pattern that has these white cells with the same cells beside them."""
        width = self._cols + 1
        around = {at for cell in cells for at in [divmod(cell, width), *self._beside(cell)]}
        variables = sorted({self._at(*at) for at in around} - {_BLACK})
        self.session.add([-v if layout.white[v] else v for v in variables])
