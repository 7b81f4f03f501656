"""What `generate` is asked for, checked."""

from __future__ import annotations

from dataclasses import dataclass

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.core.errors import InputError, LimitError
from kakuro_sat.core.levels import Level, level_named
from kakuro_sat.core.puzzle import Puzzle, board_of, check_digits, check_size
from kakuro_sat.core.words import listed
from kakuro_sat.formats.writing import dumps
from kakuro_sat.making.fills import check_layout
from kakuro_sat.making.patterns import SYMMETRIES, Style, style_for

_LEAST_DENSITY = 0.5
_LEEWAY = 0.02  # of a density that was asked for


@dataclass(frozen=True)
class Request:
    size: tuple[int, int] | None
    layout: Puzzle | None
    grade: Level | None
    digits: int
    score: tuple[float, float] | None = None
    density: float | None = None
    longest_run: int | None = None
    symmetry: str | None = None

    @classmethod
    def of(
        cls,
        size: tuple[int, int] | None,
        layout: Puzzle | None,
        grade: str | None,
        digits: int | None,
        score: tuple[float, float] | None = None,
        density: float | None = None,
        longest_run: int | None = None,
        symmetry: str | None = None,
    ) -> Request:
        if (size is None) == (layout is None):
            raise InputError("give either a size or a layout")
        if digits is None:
            digits = layout.digits if layout else MAX_DIGITS
        check_digits(digits)
        made = cls(size, layout, level_named(grade), digits, score, density, longest_run, symmetry)
        if size:
            made._check_pattern(*size)
        elif (density, longest_run, symmetry) != (None,) * 3:
            raise InputError("a layout has its own density, longest run and symmetry")
        elif layout:
            check_layout(board_of(layout).layout, digits)
        if score and not made.levels:
            kind = f"{grade} puzzle" if grade else "puzzle"
            raise InputError(
                f"no {kind} has a score from {score[0]:g} to {score[1]:g}",
                advice="The whole part of a score is its level: 1 is beginner, and 5 expert.",
            )
        return made

    def _check_pattern(self, rows: int, cols: int) -> None:
        if min(rows, cols) < 2:
            raise InputError("the playing area must be at least 2x2")
        check_size(rows + 1, cols + 1)
        if self.density is not None and not _LEAST_DENSITY <= self.density <= 1:
            raise InputError(f"the density is the share of white cells, from {_LEAST_DENSITY} to 1")
        if self.longest_run is not None and not 2 <= self.longest_run <= self.digits:
            raise InputError(f"the longest run must be from 2 to {self.digits} cells")
        if self.symmetry not in (None, *SYMMETRIES):
            raise InputError(
                f"unknown symmetry '{self.symmetry}': choose {listed(SYMMETRIES, 'or')}"
            )
        if self.symmetry == "diagonal" and rows != cols:
            raise InputError("diagonal symmetry needs a square grid")
        # A block in the middle line of so thin a grid leaves a one-cell run, or cuts the grid.
        if min(rows, cols) <= 3 and max(rows, cols) > self.digits:
            raise LimitError(
                f"no layout of {rows}x{cols} passes lint: so thin a grid needs a run of "
                f"{max(rows, cols)} cells, but there are only {self.digits} different digits"
            )

    @property
    def levels(self) -> list[Level]:
        """Those that the grade and the score both allow."""
        least, most = self.score or (1, 6)
        return [
            level
            for whole, level in enumerate(Level, 1)
            if self.grade in (None, level) and max(least, whole) <= min(most, whole + 0.98)
        ]

    @property
    def record(self) -> dict[str, object]:
        """As JSON. It seeds the search too, so different requests give unrelated puzzles."""
        return {
            "size": list(self.size) if self.size else None,
            "layout": dumps(self.layout) if self.layout else None,
            "grade": self.grade,
            "digits": self.digits,
            "score": list(map(float, self.score)) if self.score else None,
            "density": self.density,
            "longest run": self.longest_run,
            "symmetry": self.symmetry,
        }

    def style(self, level: Level | None, lean: float) -> Style:
        assert self.size
        longest = self.longest_run or self.digits
        style = style_for(*self.size, longest, level in (Level.BEGINNER, Level.EASY))
        style = style._replace(symmetry=self.symmetry or style.symmetry, lean=lean)
        if self.density:
            leeway = max(_LEEWAY, 2 / (self.size[0] * self.size[1]))
            whites = self.density - leeway, self.density + leeway
            return style._replace(white=self.density, whites=whites, most_pairs=1, some_long=0)
        if lean < 0:
            return style._replace(
                longest=min(style.longest, round(9 + 4 * lean)),
                white=style.white + 0.06 * lean,
                whites=(0, 1),
                most_pairs=1,
                some_long=0,
            )
        return style._replace(white=style.white + 0.04 * lean)
