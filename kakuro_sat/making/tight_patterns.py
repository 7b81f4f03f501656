"""Patterns by SAT, for where few exist: with short runs, or in a small grid.

Run lengths and symmetry are clauses from the start. A region that is cut off, or that hangs on by
one cell, gets a clause once a model shows it. So UNSAT means that no pattern is left.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from kakuro_sat.core.board import Layout
from kakuro_sat.diagnosis.lint import hinges
from kakuro_sat.making.patterns import SYMMETRIES, Drawing, Style
from kakuro_sat.sat.session import Session
from kakuro_sat.solving.context import Context

_BLACK = 1  # the variable of every cell outside the playing area, which is false
_HOLE = 3  # no square of blocks this wide, while a pattern is left without one
_CONFLICTS = 50_000


class TightPatterns:
    """A variable says that a cell, with its images, is white."""

    def __init__(self, rows: int, cols: int, style: Style, rng: Random, context: Context) -> None:
        self._rows, self._cols, self._rng = rows, cols, rng
        area = list(product(range(1, rows + 1), range(1, cols + 1)))
        image = SYMMETRIES[style.symmetry]
        firsts = {at: min([at, *image(*at, rows + 1, cols + 1)]) for at in area}
        self._white = {at: r * (cols + 1) + c for at, (r, c) in firsts.items()}
        self._no_hole = [2]
        self.session = Session(context.solvers, list(self._rules(area, style.longest)), easy=True)
        # The search starts from a pattern with the right looks, and mends it.
        self._start_from(Drawing(rows, cols, style, rng, context.clock).layout())

    def _start_from(self, layout: Layout) -> None:
        variables = sorted(set(self._white.values()))
        self._kept = [v if layout.white[v] else -v for v in variables]
        self._rng.shuffle(self._kept)
        self.session.prefer(self._kept)

    def _model(self) -> list[int] | None:
        """One near the last: only cells that are to blame for a conflict are let go."""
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

    def _rules(self, area: list[tuple[int, int]], longest: int) -> Iterator[list[int]]:
        at = self._at
        yield [-_BLACK]
        yield from ([at(r, c) for c in range(self._cols + 1)] for r in range(1, self._rows + 1))
        yield from ([at(r, c) for r in range(self._rows + 1)] for c in range(1, self._cols + 1))
        for r, c in area:
            for down, right in (0, 1), (1, 0):
                yield [-at(r, c), at(r - down, c - right), at(r + down, c + right)]
                yield [-at(r + down * n, c + right * n) for n in range(longest + 1)]
            if (r + _HOLE - 1, c + _HOLE - 1) in self._white:
                square = product(range(r, r + _HOLE), range(c, c + _HOLE))
                yield [-self._no_hole[0], *(at(*place) for place in square)]

    def next(self) -> Layout | None:
        """A pattern that passes lint and is not ruled out, or None if there is none."""
        while model := self._model():
            places = product(range(self._rows + 1), range(self._cols + 1))
            white = [model[self._at(r, c) - 1] > 0 for r, c in places]
            layout = Layout(self._rows + 1, self._cols + 1, white)
            self._start_from(layout)
            if not (cuts := list(self._cuts(layout))):
                return layout
            self.session.add(*cuts)
        return None

    def _beside(self, cell: int) -> list[tuple[int, int]]:
        r, c = divmod(cell, self._cols + 1)
        return [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)]

    def _cuts(self, layout: Layout) -> Iterator[list[int]]:
        """For each piece that is cut off: if it is there at all, it must have another way out."""
        width = self._cols + 1
        loose: list[tuple[int | None, list[int]]]
        loose = [(None, region) for region in sorted(layout.regions, key=len)[:-1]]
        whites = {
            cell: [
                r * width + c
                for r, c in self._beside(cell)
                if (r, c) in self._white and layout.white[r * width + c]
            ]
            for cell in layout.cells
        }
        cut = {cell for _, piece in loose for cell in piece}
        for joint in hinges(layout):
            if joint not in cut:
                loose.append((joint, _hanging_from(joint, whites)))
                cut.update(loose[-1][1])
        for hinge, piece in loose:
            inside = {divmod(cell, width) for cell in [*piece, hinge or 0]}
            edge = sorted(
                {self._at(*at) for c in piece for at in self._beside(c) if at not in inside}
            )
            # A piece that reaches every row and column may itself be the whole pattern.
            whole = all(
                len(set(lines) - {0}) >= size
                for lines, size in zip(
                    zip(*inside, strict=True), (self._rows, self._cols), strict=True
                )
            )
            other = next(cell for cell in layout.cells if divmod(cell, width) not in inside)
            rest = [-self._at(*divmod(other, width))] * whole
            yield from ([-self._at(*divmod(cell, width)), *edge, *rest] for cell in piece[:6])

    def rule_out(self, layout: Layout, cells: Iterable[int]) -> None:
        """No later pattern has these white cells with the same cells beside them."""
        width = self._cols + 1
        around = {at for cell in cells for at in [divmod(cell, width), *self._beside(cell)]}
        variables = sorted({self._at(*at) for at in around} - {_BLACK})
        self.session.add([-v if layout.white[v] else v for v in variables])


def _hanging_from(hinge: int, whites: dict[int, list[int]]) -> list[int]:
    """The smallest piece that the hinge's removal cuts off. All sides grow in step."""
    sides = [([start], {start, hinge}) for start in whites[hinge]]
    at = 0
    while True:
        for piece, seen in sides:
            if at == len(piece):
                return piece
            piece += [other for other in whites[piece[at]] if other not in seen]
            seen.update(whites[piece[at]])
        at += 1
