"""New puzzles: draw a layout, anneal a fill until it is unique, and prove that from the text.

Layouts come from the setter, from annealing (`patterns.py`) or, where few exist, from a SAT solver
(`tight_patterns.py`). Each gets one search for a fill (`fills.py`). Layouts are tried until one
gives a puzzle, or the effort is used up.
"""

import json
from collections.abc import Container, Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice, repeat
from random import Random

from kakuro_sat.core.board import Board, Layout
from kakuro_sat.core.errors import InputError, LimitError
from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import Puzzle, board_of, grid_of
from kakuro_sat.core.transforms import pattern_of
from kakuro_sat.core.words import counted, listed
from kakuro_sat.formats.writing import dumps
from kakuro_sat.kernel.search import random_fill
from kakuro_sat.making.aiming import Aim
from kakuro_sat.making.census import census
from kakuro_sat.making.fills import fully_clued
from kakuro_sat.making.novelty import Seen
from kakuro_sat.making.patterns import SMALL_SIDE, fits, random_layout
from kakuro_sat.making.request import Request
from kakuro_sat.making.tight_patterns import TightPatterns
from kakuro_sat.reading.puzzles import read_text
from kakuro_sat.sat.session import OverBudget
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import prove_afresh
from kakuro_sat.system.deadline import Progress

# These numbers are empirical. Any change to one may make a seed give another puzzle.
# Effort is counted in moves, so that a seed gives the same outcome on any machine.
_MOVES, _MOVES_FOR_EACH_CELL = 40_000, 600
_TINY_GRID_MOVES_A_CELL = 1000  # in place of _MOVES, where that comes to fewer
_HARD_REQUEST_FACTOR = 10  # times the effort, for a range of scores or a tight pattern
_EFFORT_OF_A_LAYOUT = 10  # for each cell

# With so few digits, or no run longer than this, patterns are tight: too rare to draw.
_FEW_DIGITS, _SHORT_RUNS = 5, 4
_SMALL = 36  # cells, among whose patterns a search can go through all
_MOST_DIGITS_FOR_A_CENSUS = 4
# Drawn patterns look better, so a few are tried even where they are tight, within these limits.
_DRAWABLE_CELLS, _DRAWABLE_RUN, _MOST_TIGHT_DRAWN = 150, 4, 12

# Drawing ends after so many failures in a row. It gets fewer if it is slow, or SAT can take over.
_MISSES, _FEWER_MISSES = 200, 40
_SLOW_TO_DRAW = 400  # cells
# After so many failures, a small grid aims at a random density. To aim above 1 forces blocks out.
_MISSES_AT_USUAL_DENSITY = 10
_DENSITY_BELOW_USUAL, _HIGHEST_DENSITY_AIM = 0.1, 1.1

_MOST_REPEATS = 200


class NoneFound(LimitError):
    """The search used up its moves, which is the same on every run. A timeout is not."""


def generate(
    size: tuple[int, int] | None = None,
    *,
    layout: Puzzle | None = None,
    grade: str | None = None,
    digits: int | None = None,
    seed: int | str = 0,
    timeout: float | None = None,
    progress: Progress | None = None,
    score: tuple[float, float] | None = None,
    density: float | None = None,
    longest_run: int | None = None,
    symmetry: str | None = None,
    avoid: Iterable[Puzzle] = (),
) -> Puzzle:
    """A new, proved-unique puzzle, of `size` (the rows and columns of the playing area) or on the
    pattern of `layout`. Raises LimitError, with the cause, if none is found.

    `score` is the least and the most. `density` is the share of white cells. The puzzle is like
    none of `avoid`, even turned.
    """
    request = Request.of(size, layout, grade, digits, score, density, longest_run, symmetry)
    return new_puzzle(request, seed, Seen(map(board_of, avoid)), timeout, progress)


def new_puzzle(
    request: Request,
    seed: int | str,
    seen: Seen,
    timeout: float | None,
    progress: Progress | None = None,
    first: Puzzle | None = None,
) -> Puzzle:
    """One that is no repeat, on a new pattern if there is one. `first` is the seed's own puzzle."""
    puzzle = first or fulfil(request, seed, timeout, progress)
    if request.size and pattern_of(board_of(puzzle).layout) in seen.patterns:
        with suppress(NoneFound):
            puzzle = fulfil(request, f"{seed}/new", timeout, progress, seen.patterns)
    for attempt in range(_MOST_REPEATS):
        if not seen.is_repeat(board_of(puzzle)):
            return puzzle
        puzzle = fulfil(request, f"{seed}/{attempt}", timeout, progress)
    made = f"only {len(seen.fingerprints)} different" if seen.fingerprints else "no new"
    raise LimitError(f"{made} puzzles of this kind were found")


def fulfil(
    request: Request,
    seed: int | str,
    timeout: float | None,
    progress: Progress | None = None,
    used_patterns: Container[object] = (),
) -> Puzzle:
    """The seed's own puzzle for this request. What is proved is its text, read back."""
    rng = Random(f"{seed} {json.dumps(request.record)}")
    with Context(timeout=timeout, progress=progress) as context:
        context.deadline.task = "generating"
        board = _Maker(request, rng, context, used_patterns).make()
        puzzle = read_text(dumps(Puzzle(grid_of(board), board.digits)))
    prove_afresh(puzzle, Options(timeout=timeout, progress=progress))
    return puzzle


class _Maker:
    """One search for one puzzle. `used` has the patterns that it must not take."""

    def __init__(
        self, request: Request, rng: Random, context: Context, used: Container[object]
    ) -> None:
        self._request, self._rng, self._context, self._used = request, rng, context, used
        self._aim = Aim(request, rng, context)
        self._level, self._search = self._aim.level, self._aim.search
        self._had_layout = False
        longest = request.longest_run or request.digits
        self._is_tight = request.digits <= _FEW_DIGITS or longest <= _SHORT_RUNS
        self._cells = len(board_of(request.layout).layout.cells) if request.layout else 0
        if request.size:
            self._cells = request.size[0] * request.size[1]

    def _is_used(self, layout: Layout) -> bool:
        return bool(self._used) and pattern_of(layout) in self._used

    def make(self) -> Board:
        request, search, cells = self._request, self._search, self._cells
        effort = min(_MOVES, _TINY_GRID_MOVES_A_CELL * cells) + _MOVES_FOR_EACH_CELL * cells
        if request.score or self._is_tight:
            effort *= _HARD_REQUEST_FACTOR
        with closing(self._layouts()) as layouts, suppress(OverBudget):
            for layout in layouts:
                if self._is_used(layout):
                    continue
                search.effort += _EFFORT_OF_A_LAYOUT * cells
                if board := self._puzzle_on(layout):
                    return board
                if search.effort >= effort:
                    break
        raise NoneFound(self._failure())

    def _layouts(self) -> Generator[Layout]:
        request = self._request
        if request.layout:
            yield from repeat(board_of(request.layout).layout)
        # The SAT solver cannot aim at a density.
        needs_sat = self._is_tight and not request.density
        if not needs_sat:
            yield from self._drawn_layouts()
        elif _SMALL < self._cells <= _DRAWABLE_CELLS:
            if request.style(self._level, 0).longest >= _DRAWABLE_RUN:
                yield from islice(self._drawn_layouts(), _MOST_TIGHT_DRAWN)
        if needs_sat or self._cells <= _SMALL:
            yield from self._sat_layouts()

    def _drawn_layouts(self) -> Iterator[Layout]:
        """Draw layouts until so many tries in a row have failed, or given only used patterns."""
        request = self._request
        assert request.size
        most_misses = _FEWER_MISSES if self._is_tight or self._cells > _SLOW_TO_DRAW else _MISSES
        # A tiny grid has so few layouts that the usual density may not be among them.
        may_vary_density = min(request.size) < SMALL_SIDE and not request.density
        misses = 0
        while misses < most_misses:
            style = self._aim.style()
            if may_vary_density and misses >= _MISSES_AT_USUAL_DENSITY:
                white = self._rng.uniform(style.white - _DENSITY_BELOW_USUAL, _HIGHEST_DENSITY_AIM)
                style = style._replace(white=white)
            layout = random_layout(*request.size, style, self._rng, self._context.deadline)
            if layout is None or self._is_used(layout):
                misses += 1
            else:
                misses = 0
                yield layout

    def _sat_layouts(self) -> Iterator[Layout]:
        """Go through the patterns, and then again, unless a census shows that none can serve."""
        request, search = self._request, self._search
        assert request.size
        style = request.style(self._level, 0)
        takes_any_pattern = not request.density and not self._used
        while True:
            patterns = TightPatterns(*request.size, style, self._rng, self._context)
            tried = []
            with patterns.session:
                while layout := patterns.next():
                    tried.append(layout)
                    search.stuck = []
                    if fits(layout, style):
                        yield layout
                    else:
                        search.effort += self._cells
                    for cells in self._to_blame(layout):
                        patterns.rule_out(layout, cells)
            # A census can take seconds, so none is taken until every pattern has failed.
            if takes_any_pattern and all(map(self._is_hopeless, tried)):
                raise NoneFound(self._impossibility(len(tried)))
            if not takes_any_pattern:
                return

    def _to_blame(self, layout: Layout) -> list[list[int]]:
        """The places where the fill was stuck. A small grid is blamed whole, so that no pattern is
        passed over."""
        if self._cells > _SMALL and self._search.stuck:
            return list(layout.groups(self._search.stuck))
        return [layout.cells]

    def _is_hopeless(self, layout: Layout) -> bool:
        """Whether a census shows that no clues make this pattern unique."""
        digits = self._request.digits
        if self._cells > _SMALL or digits > _MOST_DIGITS_FOR_A_CENSUS:
            return False
        if self._search.grades_met:  # some pattern did give a unique puzzle
            return False
        with suppress(InputError):  # it is too large to count
            bare = Puzzle(grid_of(Board(layout, [0] * len(layout.lengths), {}, digits)), digits)
            return not census(bare).unique
        return False

    def _puzzle_on(self, layout: Layout) -> Board | None:
        self._had_layout = True
        bare = Board(layout, [0] * len(layout.lengths), {}, self._request.digits)
        fill = random_fill(bare, self._rng, self._context.deadline)
        if not fill:
            return None
        return self._aim.find(fully_clued(bare), fill)

    @property
    def _kind(self) -> str:
        request = self._request
        where = "of {}x{}".format(*request.size) if request.size else "on this layout"
        terms = [f"{request.digits} digits"]
        if request.longest_run:
            terms.append(f"runs of at most {request.longest_run}")
        if request.density:
            terms.append(f"a density of {request.density:g}")
        if request.symmetry:
            terms.append(f"the symmetry '{request.symmetry}'")
        return f"{where} with {listed(terms)}"

    def _impossibility(self, patterns: int) -> str:
        why = "no pattern meets the house style"
        if patterns:
            meeting = counted(patterns, "pattern")
            why = f"{meeting} would meet the house style, and no clues make any unique"
        advice = "Try another size, or a layout of your own."
        return f"there can be no puzzle {self._kind}: {why}. {advice}"

    def _failure(self) -> str:
        search = self._search
        if not self._had_layout:
            return f"no layout {self._kind} was found that meets the house style"
        if missed := self._aim.scores_missed():
            return f"no puzzle {self._kind} had that score: {missed}"
        if search.grades_met:
            met = listed((level for level in Level if level in search.grades_met), "or")
            return f"no {self._level} puzzle {self._kind} was found: the unique ones were all {met}"
        puzzle = f"{self._level} puzzle" if self._level else "puzzle"
        return f"no unique {puzzle} {self._kind} was found"
