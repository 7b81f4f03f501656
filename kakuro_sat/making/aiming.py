"""Steer the search for one puzzle towards the grade and the score of a request.

`generate` and `complete` both try layout after layout, and look for a fill on each. Longer runs
raise the score, so when a puzzle misses its score, the next layout leans the other way.

If no score is asked for, each layout draws a lean of its own, so that a batch spreads over its
level. That costs nothing, since no puzzle is thrown away for its score.
"""

from collections import Counter
from random import Random

from kakuro_sat.core.board import Board, Fill
from kakuro_sat.core.levels import Level
from kakuro_sat.making.fills import ANY_SCORE, PuzzleSearch
from kakuro_sat.making.patterns import Style
from kakuro_sat.making.request import Request
from kakuro_sat.solving.context import Context

_MOST_LEAN_STEP = 0.4
# The leans that spread a batch evenly about the middle of each level. benchmarks/targets.py
# measures the scores that they give.
_SPREADING_LEANS = {
    Level.BEGINNER: (-0.5, 0.45),
    Level.EASY: (-0.6, 0.4),
    Level.MEDIUM: (-0.55, 0.45),
    Level.HARD: (-0.55, 0.45),
    Level.EXPERT: (-0.3, 0.55),
    None: (-0.55, 0.45),
}
_LEAST_WEIGHT = 1e-9  # so that a level can be chosen even if the range is a single score


class Aim:
    """`level` is the grade that is sought. A range of scores may span several, and one is drawn."""

    def __init__(self, request: Request, rng: Random, context: Context) -> None:
        self._request = request
        self.level = request.grade
        if request.score:
            weights = [self._weight_of(level) for level in request.levels]
            (self.level,) = rng.choices(request.levels, weights)
        self.search = PuzzleSearch(self.level, rng, context, request.score)
        self.stuck: Counter[int] = Counter()  # how many failures have left each cell open
        self._lean = 0.0  # as in a Style
        self._rng = rng

    def _weight_of(self, level: Level) -> float:
        """The square of how much of the level the range of scores covers."""
        least, most = self._request.score or ANY_SCORE
        lowest = list(Level).index(level) + 1  # of the level's scores
        covered = min(most, lowest + 1) - max(least, lowest)
        return covered**2 + _LEAST_WEIGHT

    def style(self) -> Style:
        """For the next layout."""
        if self._request.score:
            return self._request.style(self.level, self._lean)
        usual = self._request.style(self.level, 0)
        lean = self._rng.uniform(*_SPREADING_LEANS[self.level])
        if self._request.density:
            return usual._replace(lean=lean)
        return usual.leaning(lean)

    def find(self, template: Board, fill: Fill, kept: Board | None = None) -> Board | None:
        """One search on one layout, as in `PuzzleSearch.find`."""
        search, wanted = self.search, self._request.score
        scores_before = len(search.scores_met)
        search.stuck = []
        board = search.find(template, fill, kept)
        self.stuck.update(search.stuck)
        if wanted and len(search.scores_met) > scores_before:
            shortfall = sum(wanted) / 2 - search.scores_met[-1]
            self._lean = _clamped(self._lean + _clamped(shortfall, _MOST_LEAN_STEP), 1.0)
        return board

    def scores_missed(self) -> str | None:
        """Word the scores that puzzles of the grade had, if none had the one that was asked."""
        met = self.search.scores_met
        if not (self._request.score and met):
            return None
        return f"the {self.level} ones ran from {min(met):.2f} to {max(met):.2f}"


def _clamped(value: float, limit: float) -> float:
    return min(limit, max(-limit, value))
