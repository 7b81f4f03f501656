"""New puzzles: draw a layout, anneal a fill until it is unique, and prove that from the text."""

from __future__ import annotations

import json
from collections.abc import Container, Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from random import Random

from kakuro_sat.core.board import Board, Layout
from kakuro_sat.core.errors import InputError, LimitError
from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import Puzzle, board_of, grid_of
from kakuro_sat.core.transforms import pattern_of
from kakuro_sat.core.words import counted, listed
from kakuro_sat.formats.reading import read_text
from kakuro_sat.formats.writing import dumps
from kakuro_sat.kernel.search import random_fill
from kakuro_sat.making.census import census
from kakuro_sat.making.fills import Filler
from kakuro_sat.making.novelty import Seen
from kakuro_sat.making.patterns import fits, random_layout
from kakuro_sat.making.request import Request
from kakuro_sat.making.tight_patterns import TightPatterns
from kakuro_sat.sat.session import OverBudget
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import vouch_for
from kakuro_sat.system.clock import Progress

_LAYOUT_TRIES = 40
# Effort is counted in moves, so that a seed gives the same outcome on any machine.
_MOVES, _MOVES_FOR_EACH_CELL = 40_000, 600
_SHORT_RUNS = 4  # with no run longer than this, patterns are too rare to draw
_SMALL = 36  # cells, among whose patterns a search can go through all
_DRAWABLE = 150  # cells, up to which a tight pattern is sometimes drawn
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
    rng = Random(f"{seed} {json.dumps(request.record)}")
    with Context(timeout=timeout, progress=progress) as context:
        context.clock.task = "generating"
        board = _Maker(request, rng, context, used_patterns).make()
        puzzle = read_text(dumps(Puzzle(grid_of(board), board.digits)))
    vouch_for(puzzle, Options(timeout=timeout, progress=progress))
    return puzzle


class _Maker:
    def __init__(
        self, request: Request, rng: Random, context: Context, used: Container[object]
    ) -> None:
        self._request, self._rng, self._context, self._used = request, rng, context, used
        self._level = request.grade
        if request.score:
            shares = [self._share_of(level) for level in request.levels]
            (self._level,) = rng.choices(request.levels, shares)
        self._filler = Filler(self._level, rng, context, request.score)
        self._had_layout = False
        self._is_tight = request.digits <= 5 or (request.longest_run or 9) <= _SHORT_RUNS
        self._lean = 0.0
        self._cells = len(board_of(request.layout).layout.cells) if request.layout else 0
        if request.size:
            self._cells = request.size[0] * request.size[1]

    def _share_of(self, level: Level) -> float:
        """How much of the level the score's range covers."""
        (least, most), whole = self._request.score or (1, 6), list(Level).index(level) + 1
        return (min(most, whole + 1) - max(least, whole)) ** 2 + 1e-9

    def make(self) -> Board:
        request, filler, cells = self._request, self._filler, self._cells
        effort = min(_MOVES, 1000 * cells) + _MOVES_FOR_EACH_CELL * cells
        effort *= 10 if request.score or self._is_tight else 1
        with closing(self._layouts()) as layouts, suppress(OverBudget):
            for layout in layouts:
                if self._used and pattern_of(layout) in self._used:
                    continue
                filler.effort += 10 * cells
                if board := self._on(layout):
                    return board
                if filler.effort >= effort:
                    break
        raise NoneFound(self._failure())

    def _layouts(self) -> Generator[Layout]:
        request = self._request
        while request.layout:
            yield board_of(request.layout).layout
        tight = self._is_tight and not request.density
        if not tight:
            yield from self._drawn()
        elif request.style(self._level, 0).longest > 3 and _SMALL < self._cells <= _DRAWABLE:
            yield from islice(self._drawn(), 12)  # these look better, where they can be had
        if tight or self._cells <= _SMALL:
            yield from self._solved()

    def _drawn(self) -> Iterator[Layout]:
        """Until so many tries in a row have failed, or have given only patterns that are used."""
        request, misses = self._request, 0
        assert request.size
        while (misses := misses + 1) <= _LAYOUT_TRIES * (
            1 if self._is_tight or self._cells > 400 else 5
        ):
            style = request.style(self._level, self._lean)
            # A tiny grid has so few layouts that the usual density may not be among them.
            if misses > _LAYOUT_TRIES // 4 and min(request.size) < 9 and not request.density:
                style = style._replace(white=self._rng.uniform(style.white - 0.1, 1.1))
            layout = random_layout(*request.size, style, self._rng, self._context.clock)
            if layout and not (self._used and pattern_of(layout) in self._used):
                misses = 0
                yield layout

    def _solved(self) -> Iterator[Layout]:
        """Each failure rules out the places where the fill was stuck, or else the whole pattern."""
        request, filler = self._request, self._filler
        assert request.size
        style = request.style(self._level, 0)
        while True:
            patterns = TightPatterns(*request.size, style, self._rng, self._context)
            tried, hopeless = 0, not request.density and not self._used
            with patterns.session:
                while layout := patterns.next():
                    filler.stuck, tried = [], tried + 1
                    if fits(layout, style):
                        yield layout
                    else:
                        filler.effort += self._cells
                    hopeless = hopeless and self._is_hopeless(layout)
                    local = filler.stuck if self._cells > _SMALL else []
                    for cells in list(layout.groups(local)) or [layout.cells]:
                        patterns.rule_out(layout, cells)
            if hopeless:
                raise NoneFound(self._impossibility(tried))
            if self._used or request.density or not tried:
                return

    def _is_hopeless(self, layout: Layout) -> bool:
        """Whether a census shows that no clues make this pattern unique."""
        digits = self._request.digits
        if self._cells > _SMALL or digits > _SHORT_RUNS:
            return False
        with suppress(InputError):  # it is too large to count
            bare = Puzzle(grid_of(Board(layout, [0] * len(layout.lengths), {}, digits)), digits)
            return not census(bare).unique
        return False

    def _on(self, layout: Layout) -> Board | None:
        self._had_layout = True
        filler, wanted = self._filler, self._request.score
        bare = Board(layout, [0] * len(layout.lengths), {}, self._request.digits)
        fill, met = random_fill(bare, self._rng), len(filler.scores_met)
        board = filler.on(bare._replace(sums=[1] * len(bare.sums)), fill) if fill else None
        # Longer runs raise the score, so the next pattern leans the way that this one fell short.
        if wanted and filler.scores_met[met:]:
            miss = sum(wanted) / 2 - filler.scores_met[-1]
            self._lean = min(1.0, max(-1.0, self._lean + min(0.4, max(-0.4, miss))))
        return board

    @property
    def _kind(self) -> str:
        request = self._request
        where = "of {}x{}".format(*request.size) if request.size else "on this layout"
        terms = [
            f"{request.digits} digits",
            request.longest_run and f"runs of at most {request.longest_run}",
            request.density and f"a density of {request.density:g}",
            request.symmetry and f"the symmetry '{request.symmetry}'",
        ]
        return f"{where} with {listed(filter(None, terms))}"

    def _impossibility(self, patterns: int) -> str:
        why = "no pattern passes lint"
        if patterns:
            why = f"{counted(patterns, 'pattern')} would pass lint, and no clues make any unique"
        advice = "Try another size, or a layout of your own."
        return f"there can be no puzzle {self._kind}: {why}. {advice}"

    def _failure(self) -> str:
        request, filler = self._request, self._filler
        if not self._had_layout:
            return f"no layout {self._kind} was found that passes lint"
        if request.score and filler.scores_met:
            met = f"from {min(filler.scores_met):.2f} to {max(filler.scores_met):.2f}"
            return f"no puzzle {self._kind} had that score: the {self._level} ones ran {met}"
        if filler.grades_met:
            met = listed((level for level in Level if level in filler.grades_met), "or")
            return f"no {self._level} puzzle {self._kind} was found: the unique ones were all {met}"
        return f"no unique {f'{self._level} ' if self._level else ''}puzzle {self._kind} was found"
