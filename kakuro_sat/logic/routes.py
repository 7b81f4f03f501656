"""Find a short argument from a position to its next digit. Uniqueness is never assumed.

A person who asks for a hint does not want every deduction that is possible, only the few that lead
to a digit. Such a list of moves is a route. It is found in three stages:

1. Search. Every deduction on offer is made, wave after wave, until some cell has one candidate.
   The moves that lie behind that cell are a draft (see waves.py).
2. Simplify. Each move is dropped, or swapped for a cheaper one, if the route still arrives.
3. Trim. Each move is left to narrow only the cells that later moves rely on.

For example, let an across run of 7 in three cells cross a down run of 12 in two. The waves narrow
many cells, but one move is enough: 7 is {1,2,4}, and 12 needs digits of 3 or more, so the shared
cell is 4. Where no single move gives a digit, the route has first the moves that prepare it.

Routes are compared by cost, which the table of techniques gives. The search is a heuristic: the
route is always sound, but a cheaper one may exist.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from kakuro_sat.core.digits import ONLY
from kakuro_sat.logic.marks import Deduction, Marks
from kakuro_sat.logic.techniques import NAMED, TECHNIQUES, Technique, in_run
from kakuro_sat.logic.waves import Move, Route, Trail, offers, suits
from kakuro_sat.system.deadline import Deadline

# The numbers in this module are judgements of what reads well and is quick to find. None of them
# bears on whether a step is true, or on a grade.

# The hardest ranks of a beginner's puzzle and of a medium one, as in grade.HARDEST.
_PLAIN_RANK = 2
_MEDIUM_RANK = 5
# Local techniques look at one run or one cell.
_LOCAL = [technique for technique in TECHNIQUES if not technique.on_grid]
_MEDIUM = [technique for technique in _LOCAL if technique.rank <= _MEDIUM_RANK]
_PLAIN = [
    technique for technique in _LOCAL if technique.rank <= _PLAIN_RANK or technique.for_short_sums
]


class _Attempt(NamedTuple):
    """A search with some of the techniques. A route within `good_enough` ends the attempts."""

    techniques: Sequence[Technique]
    good_enough: float


_ATTEMPTS = (
    _Attempt(_PLAIN, good_enough=2.5),  # the cost of one plain move
    _Attempt(_MEDIUM, good_enough=5),  # of about two moves
    _Attempt(_LOCAL, good_enough=0),
)
# From this cost, which is some five moves, an expert would see whether area totals are quicker.
_LONG_ROUTE = 12
# How many runs around the last digit are looked at for a digit in one move, and then for any route.
# The second keeps the work for each digit from growing with the grid.
_NEARBY_RUNS = 8
_NEIGHBOURHOOD_RUNS = 150
# Only so many of the cheapest drafts are simplified, since each is replayed many times.
_MOST_DRAFTS = 4
# Two steps in a row on the same run read as dithering. The penalty is about the cost of the dearest
# run technique, so that nearly any one move that does the work of both is preferred.
_SAME_RUN_PENALTY = 9


class Guide:
    """Finds routes on marks that have a solution, and leaves the marks as they were."""

    def __init__(self, marks: Marks, deadline: Deadline) -> None:
        self._marks = marks
        self._deadline = deadline

    def route(self, near: Sequence[int] = ()) -> Route | None:
        """Find a route to a digit. It looks first `near` the last ones, as a person does."""
        if near and (nearby := self._route_near(near)):
            return nearby
        runs = self._open_runs()
        local = self._cheapest_local(runs)
        if local and self._cost(local) < _LONG_ROUTE:
            return local
        wider = self._search(runs, _LOCAL, opening=[NAMED["area-totals"]], whole_grid=not local)
        return self._cheaper(local, wider)

    def dead_end(self) -> Route:
        """The deductions that can still be made, where no route is left."""
        trail = Trail(self._marks, self._deadline, whole_grid=True)
        changed: set[int] = set()
        try:
            for wave in trail.waves(self._open_runs(), _LOCAL, opening=()):
                changed.update(wave)
            goals = {cell: trail.removed_from(cell) for cell in sorted(changed)}
        finally:
            trail.undo()
        return trail.behind(goals)

    def _cost(self, route: Route) -> float:
        cells = self._marks.open
        return sum(
            technique.cost.fixed
            + technique.cost.per_cell * sum(len(cells[run]) for run in deduction.runs)
            for technique, deduction, _ in route
        )

    def _cheaper(self, first: Route | None, second: Route | None) -> Route | None:
        """The cheaper of those that exist. The first wins a tie."""
        return min(filter(None, [first, second]), key=self._cost, default=None)

    def _open_runs(self) -> list[int]:
        return [run for run, cells in enumerate(self._marks.open) if cells]

    def _route_near(self, near: Sequence[int]) -> Route | None:
        if direct := self._in_one_move(self._around(near, _NEARBY_RUNS)):
            return direct
        runs = self._around(near, _NEIGHBOURHOOD_RUNS)
        if len(runs) < _NEIGHBOURHOOD_RUNS:
            return None  # so little is joined to these runs that the whole grid may as well be read
        return self._cheapest_local(runs)

    def _around(self, near: Sequence[int], enough: int) -> list[int]:
        """The open runs nearest to these, by breadth-first search through open cells."""
        marks = self._marks
        runs = [run for run in dict.fromkeys(near) if marks.open[run]]
        seen = set(runs)
        for run in runs:  # the list is the queue, and grows as it is read
            if len(runs) >= enough:
                break
            crossing = marks.layout.crossing(run)
            fresh = [crossing[cell] for cell in marks.open[run] if crossing[cell] not in seen]
            runs += fresh
            seen.update(fresh)
        return runs

    def _in_one_move(self, runs: Sequence[int]) -> Route | None:
        """The plainest move that gives a digit by itself."""
        for technique in _PLAIN:
            for move in offers(self._marks, runs, [technique], self._deadline):
                if placed := self._marks.settled_by(move.deduction):
                    return [move._replace(cells=placed)]
        return None

    def _cheapest_local(self, runs: Sequence[int]) -> Route | None:
        if direct := self._in_one_move(runs):
            return direct
        best = None
        for techniques, good_enough in _ATTEMPTS:
            best = self._cheaper(best, self._search(runs, techniques))
            if best and self._cost(best) <= good_enough:
                break
        return best

    def _search(
        self,
        runs: Sequence[int],
        techniques: Sequence[Technique],
        opening: Sequence[Technique] = (),
        whole_grid: bool = False,
    ) -> Route | None:
        """All three stages, with these techniques."""
        candidates = self._marks.candidates
        trail = Trail(self._marks, self._deadline, whole_grid)
        targets: dict[int, int] = {}  # each cell that is down to one digit, and what it lost
        try:
            for changed in trail.waves(runs, techniques, opening):
                # One more wave follows the first digit: a deeper route may well have fewer steps.
                is_last_wave = bool(targets)
                for cell in changed:
                    if ONLY[candidates[cell]]:
                        targets[cell] = trail.removed_from(cell)
                if is_last_wave:
                    break
                if targets:
                    trail.whole_grid = False
        finally:
            trail.undo()
        if not targets:
            return None
        drafts = [trail.behind({cell: gone}) for cell, gone in targets.items()]
        drafts.sort(key=self._cost)
        best = min(map(self._shortened, drafts[:_MOST_DRAFTS]), key=self._cost)
        return self._trimmed(self._plainer(best))

    def _replay(self, route: Iterable[Move]) -> Route | None:
        """The moves that have an effect, up to the first digit. None if there is no digit.

        This is the test of every edit to a route. A move whose premise was supplied by a move that
        has been dropped is looked for again in the same place, and may then find less, or nothing.
        """
        candidates = self._marks.candidates
        before: dict[int, int] = {}
        made: Route = []
        try:
            for technique, planned, cells in route:
                deduction: Deduction | None = planned
                if any(candidates[cell] & absent for cell, absent in planned.needs.items()):
                    deduction = planned.again()
                if not deduction:
                    continue
                keep = deduction.keep
                meant = cells or keep
                changed = [c for c in meant if c in keep and candidates[c] & ~keep[c]]
                if not changed:
                    continue
                if placed := self._marks.settled_by(deduction):
                    return [*made, Move(technique, deduction, placed)]
                for cell in changed:
                    before.setdefault(cell, candidates[cell])
                    candidates[cell] &= keep[cell]
                # A move that was free to narrow any cell stays free.
                made.append(Move(technique, deduction, tuple(changed) if cells else ()))
            return None
        finally:
            for cell, mask in before.items():
                candidates[cell] = mask

    def _shortened(self, draft: Route) -> Route:
        """Drop each move that the route can do without, once all are free to narrow any cell."""
        route = self._replay(move._replace(cells=()) for move in draft) or draft
        route[-1] = route[-1]._replace(cells=())
        for at in reversed(range(len(route) - 1)):
            self._deadline.check()
            if at < len(route) - 1:  # one drop can make other moves idle, and they go too
                route = self._replay(_without(route, at)) or route
        return route

    def _plainer(self, route: Route) -> Route:
        """Try other techniques on each run, to be plainer or to do two moves' work in one."""
        at = 0
        while at < len(route):
            self._deadline.check()
            arriving = filter(None, map(self._replay, self._variants(route, at)))
            best = min([route, *arriving], key=self._cost_with_penalties)
            if best is route:
                at += 1
            else:
                route = best
                at = max(0, at - 1)  # the change may let the move before it improve too
        return route

    def _cost_with_penalties(self, route: Route) -> float:
        repeats = [
            second
            for first, second in pairwise(route)
            if first.deduction.runs == second.deduction.runs
        ]
        return self._cost(route) + _SAME_RUN_PENALTY * len(repeats)

    def _variants(self, route: Route, at: int) -> Iterator[Route]:
        """The route with another technique at one place, with and without that run's other
        moves."""
        if route[at].technique.on_grid:
            return
        for run in route[at].deduction.runs:
            on_same_run = [
                other
                for other, move in enumerate(route)
                if other != at and run in move.deduction.runs and not move.technique.on_grid
            ]
            for technique in _LOCAL:
                if not technique.in_run or not suits(technique, self._marks, run):
                    continue
                swapped = _with(route, at, _placeholder(technique, self._marks, run))
                yield swapped
                for other in on_same_run:
                    yield _without(swapped, other)
                if len(on_same_run) > 1:
                    earlier = [other for other in on_same_run if other < at]
                    yield [move for other, move in enumerate(swapped) if other not in earlier]

    def _trimmed(self, route: Route) -> Route:
        """Let each move narrow only the cells that the route goes on to need."""
        explicit = [move._replace(cells=tuple(move.deduction.keep)) for move in route]
        route = self._replay(explicit) or route
        for at in reversed(range(len(route) - 1)):
            if route[at].technique.narrows_whole_run:
                continue
            for cell in route[at].cells:
                others = tuple(other for other in route[at].cells if other != cell)
                if not others:
                    continue
                trimmed = self._replay(_with(route, at, route[at]._replace(cells=others)))
                if trimmed and len(trimmed) == len(route):
                    route = trimmed
        return route


def _with(route: Route, at: int, move: Move) -> Route:
    return [*route[:at], move, *route[at + 1 :]]


def _without(route: Route, at: int) -> Route:
    return route[:at] + route[at + 1 :]


def _placeholder(technique: Technique, marks: Marks, run: int) -> Move:
    """A move that stands for whatever the technique finds in the run when its turn comes.

    Its premise is that a cell has no candidate at all. That never holds, so a replay looks again.
    """
    look = technique.in_run
    assert look
    deduction = Deduction(
        keep={},
        needs={marks.open[run][0]: marks.every},
        runs=(run,),
        reason=lambda: "",
        again=lambda: in_run(look, marks, run),
    )
    return Move(technique, deduction, ())
