"""What `generate` is asked for, checked."""

from __future__ import annotations

from dataclasses import dataclass

from kakuro_sat.core.digits import MAX_DIGITS
from kakuro_sat.core.errors import InputError, LimitError
from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import Puzzle, board_of, check_digits, check_size
from kakuro_sat.core.words import listed
from kakuro_sat.formats.writing import dumps
from kakuro_sat.making.fills import ANY_SCORE, check_layout
from kakuro_sat.making.patterns import SYMMETRIES, Style, style_for

_LEAST_DENSITY = 0.5
_LEEWAY, _LEEWAY_CELLS = 0.02, 2  # a density may miss by this share, or by this many cells
_THIN = 3  # rows or columns
_HIGHEST_FRACTION = 0.98  # a range of scores must begin by this far into a level to include it
# What a full lean does to the style. These are empirical.
_RUN_CELLS_A_LEAN = 4
_WHITE_A_LEAN_DOWN, _WHITE_A_LEAN_UP = 0.06, 0.04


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
        if grade not in (None, *Level):
            raise InputError(f"unknown grade '{grade}': choose {listed(Level, 'or')}")
        level = Level(grade) if grade else None
        made = cls(size, layout, level, digits, score, density, longest_run, symmetry)
        if size:
            made._check_pattern(*size)
        elif (density, longest_run, symmetry) != (None, None, None):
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
        if min(rows, cols) <= _THIN and max(rows, cols) > self.digits:
            raise LimitError(
                f"no layout of {rows}x{cols} meets the house style: so thin a grid needs a run "
                f"of {max(rows, cols)} cells, but there are only {self.digits} different digits"
            )

    @property
    def levels(self) -> list[Level]:
        """Those that the grade and the score both allow."""
        least, most = self.score or ANY_SCORE
        return [
            level
            for whole, level in enumerate(Level, 1)
            if self.grade in (None, level)
            and max(least, whole) <= min(most, whole + _HIGHEST_FRACTION)
        ]

    @property
    def record(self) -> dict[str, object]:
        """The request as JSON. It seeds the search too, so two requests give unrelated puzzles."""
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
        """The style of a layout. `lean` is from -1, for shorter runs, to 1, for longer."""
        assert self.size
        longest = self.longest_run or self.digits
        style = style_for(*self.size, longest, gentle=level in (Level.BEGINNER, Level.EASY))
        style = style._replace(symmetry=self.symmetry or style.symmetry, lean=lean)
        if self.density:
            leeway = max(_LEEWAY, _LEEWAY_CELLS / (self.size[0] * self.size[1]))
            allowed = self.density - leeway, self.density + leeway
            return style._replace(
                white=self.density, white_range=allowed, most_pairs=1, some_long=0
            )
        if lean < 0:
            return style._replace(
                longest=min(style.longest, round(MAX_DIGITS + _RUN_CELLS_A_LEAN * lean)),
                white=style.white + _WHITE_A_LEAN_DOWN * lean,
                white_range=(0, 1),
                most_pairs=1,
                some_long=0,
            )
        return style._replace(white=style.white + _WHITE_A_LEAN_UP * lean)
