"""The shortest argument from a position to its next digit. Uniqueness is never assumed.

Every deduction on offer is made at once, wave after wave, until some cell has one candidate. The
few that lie behind that cell are a route. Each is then dropped, or swapped for a plainer one, if
the route still arrives.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from kakuro_sat.core.digits import ONLY, SIZE
from kakuro_sat.logic.marks import Deduction, Marks
from kakuro_sat.logic.techniques import NAMED, TECHNIQUES, Technique, in_run
from kakuro_sat.system.clock import Clock

_IN_PAIRS = ("last-cell", "magic", "pairing")  # a two-cell sum calls for nothing else
_PLAIN = [t for t in TECHNIQUES if t.rank <= 2 or t.name in _IN_PAIRS]
_LOCAL = [t for t in TECHNIQUES if not t.on_grid]
# Each kit of techniques, and the toil of a route that is too short to look further.
_KITS = ((_PLAIN, 2.5), ([t for t in _LOCAL if t.rank <= 5], 5), (_LOCAL, 0))
_TOTALS = NAMED["area-totals"]
_LONG = 12  # the toil from which an expert would look at area totals
_NEARBY, _NEIGHBOURHOOD = 8, 150  # in runs
_MOST_TARGETS, _MOST_ON_GRID = 4, 40


class Move(NamedTuple):
    """A deduction, with the cells that it is made for."""

    technique: Technique
    deduction: Deduction
    cells: tuple[int, ...]


Route = list[Move]


class Guide:
    """Finds routes on marks that have a solution, and leaves the marks as they were."""

    def __init__(self, marks: Marks, clock: Clock) -> None:
        self._marks = marks
        self._clock = clock

    def route(self, near: Sequence[int] = ()) -> Route | None:
        """`near` has the runs that were last written in, which is where a person looks first."""
        if near:
            nearby = self._around(near, _NEARBY)
            if direct := self._direct(nearby, _PLAIN):
                return direct
            runs = self._around(near, _NEIGHBOURHOOD)
            if len(runs) >= _NEIGHBOURHOOD and (local := self._shortest(runs)):
                return local
        runs = self._open_runs()
        found = self._shortest(runs)
        if found and self.toil(found) < _LONG:
            return found
        other = self._search(runs, _LOCAL, [_TOTALS], deep=not found)
        return min(filter(None, [found, other]), key=self.toil, default=None)

    def dead_end(self) -> Route:
        """Where no route is left: the deductions that can still be made."""
        candidates = self._marks.candidates
        trail = _Trail(self._marks, self._clock)
        try:
            changed = set().union(*trail.waves(self._open_runs(), _LOCAL, (), deep=True))
            goals = {cell: trail.before[cell] ^ candidates[cell] for cell in sorted(changed)}
        finally:
            trail.undo()
        return trail.behind(goals)

    def toil(self, route: Route) -> float:
        cells = self._marks.open
        return sum(
            technique.toil[0] + technique.toil[1] * sum(len(cells[run]) for run in deduction.runs)
            for technique, deduction, _ in route
        )

    def _open_runs(self) -> list[int]:
        return [run for run, cells in enumerate(self._marks.open) if cells]

    def _around(self, near: Sequence[int], most: int) -> list[int]:
        marks = self._marks
        runs = [run for run in dict.fromkeys(near) if marks.open[run]]
        seen = set(runs)
        for run in runs:
            if len(runs) >= most:
                break
            crossing = marks.layout.crossing(run)
            fresh = [crossing[cell] for cell in marks.open[run] if crossing[cell] not in seen]
            runs += fresh
            seen.update(fresh)
        return runs

    def _direct(self, runs: Sequence[int], kit: Sequence[Technique]) -> Route | None:
        candidates = self._marks.candidates
        for technique in kit:
            for move in _offers(self._marks, runs, [technique], self._clock):
                keep = move.deduction.keep
                if placed := tuple(cell for cell in keep if ONLY[candidates[cell] & keep[cell]]):
                    return [move._replace(cells=placed)]
        return None

    def _shortest(self, runs: Sequence[int]) -> Route | None:
        best = self._direct(runs, _PLAIN)
        for kit, good_enough in () if best else _KITS:
            if found := self._search(runs, kit):
                best = min(best or found, found, key=self.toil)
            if best and self.toil(best) <= good_enough:
                break
        return best

    def _search(
        self,
        runs: Sequence[int],
        kit: Sequence[Technique],
        opening: Sequence[Technique] = (),
        deep: bool = False,
    ) -> Route | None:
        candidates = self._marks.candidates
        trail = _Trail(self._marks, self._clock)
        targets: dict[int, int] = {}
        try:
            for changed in trail.waves(runs, kit, opening, deep):
                last = bool(targets)  # a route one wave deeper may well have fewer steps
                targets |= {
                    c: trail.before[c] ^ candidates[c] for c in changed if ONLY[candidates[c]]
                }
                if last:
                    break
                trail.deep &= not targets
        finally:
            trail.undo()
        drafts = sorted(
            (trail.behind({cell: gone}) for cell, gone in targets.items()), key=self.toil
        )
        best = min(map(self._shortened, drafts[:_MOST_TARGETS]), key=self.toil, default=None)
        return best and self._trimmed(self._plainer(best))

    def _follow(self, route: Iterable[Move]) -> Route | None:
        """The moves that have an effect, up to the first digit. None if there is no digit."""
        candidates = self._marks.candidates
        before: dict[int, int] = {}
        made: Route = []
        try:
            for technique, found, cells in route:
                deduction: Deduction | None = found
                if any(candidates[cell] & absent for cell, absent in found.needs.items()):
                    deduction = found.again()
                if not deduction:
                    continue
                keep = deduction.keep
                changed = [c for c in cells or keep if c in keep and candidates[c] & ~keep[c]]
                if placed := [c for c in keep if ONLY[candidates[c] & keep[c]]] if changed else []:
                    return [*made, Move(technique, deduction, tuple(placed))]
                for cell in changed:
                    before.setdefault(cell, candidates[cell])
                    candidates[cell] &= keep[cell]
                if changed:
                    made.append(Move(technique, deduction, tuple(changed) if cells else ()))
            return None
        finally:
            for cell, mask in before.items():
                candidates[cell] = mask

    def _shortened(self, draft: Route) -> Route:
        route = self._follow(move._replace(cells=()) for move in draft) or draft
        route[-1] = route[-1]._replace(cells=())
        for at in reversed(range(len(route) - 1)):
            self._clock.check()
            if at < len(route) - 1:
                route = self._follow(route[:at] + route[at + 1 :]) or route
        return route

    def _plainer(self, route: Route) -> Route:
        """Tries other techniques on each run, to be plainer or to do two moves' work in one."""
        at = 0
        while at < len(route):
            self._clock.check()
            options = filter(None, map(self._follow, self._variants(route, at)))
            best = min([route, *options], key=self._burden)
            at = at + 1 if best is route else max(0, at - 1)
            route = best
        return route

    def _burden(self, route: Route) -> float:
        # A reader takes two steps on one run, one after the other, as dithering.
        pairs = pairwise(route)
        return self.toil(route) + 9 * sum(a.deduction.runs == b.deduction.runs for a, b in pairs)

    def _variants(self, route: Route, at: int) -> Iterator[Route]:
        marks, runs = self._marks, route[at].deduction.runs
        if route[at].technique.on_grid:
            return
        for run in runs:
            twins = [
                n
                for n, move in enumerate(route)
                if n != at and run in move.deduction.runs and not move.technique.on_grid
            ]
            for technique in _LOCAL:
                if technique.in_run and _suits(technique, marks, run):
                    swapped = [*route[:at], _unmade(technique, marks, run), *route[at + 1 :]]
                    yield swapped
                    yield from (swapped[:n] + swapped[n + 1 :] for n in twins)
                    if twins[1:]:
                        yield [move for n, move in enumerate(swapped) if n not in twins or n > at]

    def _trimmed(self, route: Route) -> Route:
        """Each move narrows only the cells that the route goes on to need."""
        route = self._follow(m._replace(cells=tuple(m.deduction.keep)) for m in route) or route
        for at in reversed(range(len(route) - 1)):
            for cell in route[at].cells if at < len(route) - 1 else ():
                move = route[at]
                if move.technique.name != "magic" and (
                    rest := tuple(c for c in move.cells if c != cell)
                ):
                    shorter = self._follow(
                        [*route[:at], move._replace(cells=rest), *route[at + 1 :]]
                    )
                    route = shorter if shorter and len(shorter) == len(route) else route
        return route


def _suits(technique: Technique, marks: Marks, run: int) -> bool:
    return len(marks.open[run]) > 2 or not marks.board.sums[run] or technique.name in _IN_PAIRS


def _unmade(technique: Technique, marks: Marks, run: int) -> Move:
    """A move whose premise never holds, so that it is made afresh wherever it stands in a route."""
    look = technique.in_run
    assert look
    never = {marks.open[run][0]: marks.every}
    return Move(technique, Deduction({}, never, (run,), str, lambda: in_run(look, marks, run)), ())


def _offers(
    marks: Marks, runs: Iterable[int], kit: Sequence[Technique], clock: Clock
) -> Iterator[Move]:
    cells: set[int] = set()
    for run in runs:
        clock.check()
        rest = marks.rest(run)
        fresh = [cell for cell in marks.open[run] if cell not in cells]
        cells.update(fresh)
        for technique in kit:
            if technique.at_cell:
                found = [technique.at_cell(marks, cell) for cell in fresh]
            elif technique.in_run and _suits(technique, marks, run):
                found = [in_run(technique.in_run, marks, run, rest)]
            else:
                continue
            yield from (Move(technique, deduction, ()) for deduction in found if deduction)


class _Trail:
    """Waves of deductions, made on the marks until `undo`, and what each of them removed."""

    def __init__(self, marks: Marks, clock: Clock) -> None:
        self._marks = marks
        self._clock = clock
        self._moves: list[Move] = []
        self._removals: dict[int, list[tuple[int, int]]] = {}  # by cell: move number and digits
        self.before: dict[int, int] = {}
        self.deep = False

    def waves(
        self,
        runs: Sequence[int],
        kit: Sequence[Technique],
        opening: Sequence[Technique],
        deep: bool,
    ) -> Iterator[list[int]]:
        """Yields the cells that each wave changes. If `deep`, the whole grid's techniques come in
        wherever the others run dry."""
        marks, within = self._marks, set(runs)
        self.deep = deep
        moves = [*_offers(marks, runs, kit, self._clock), *self._on_grid(opening)]
        later = [technique for technique in kit if not technique.at_cell]  # those read no marks
        while moves or (self.deep and (moves := self._on_grid(TECHNIQUES))):
            self._clock.check()
            changed = self._make(moves)
            yield changed
            due = dict.fromkeys(run for cell in changed for run in marks.runs_of(cell))
            moves = list(_offers(marks, (run for run in due if run in within), later, self._clock))

    def _on_grid(self, kit: Sequence[Technique]) -> list[Move]:
        for technique in kit:
            found = technique.on_grid(self._marks, self._clock) if technique.on_grid else ()
            if moves := [Move(technique, one, ()) for one in islice(found, _MOST_ON_GRID)]:
                return moves
        return []

    def _make(self, moves: Sequence[Move]) -> list[int]:
        candidates = self._marks.candidates
        after: dict[int, int] = {}
        for move in moves:
            self._clock.check()
            for cell, keep in move.deduction.keep.items():
                if gone := candidates[cell] & ~keep:
                    self._removals.setdefault(cell, []).append((len(self._moves), gone))
                    after[cell] = after.get(cell, candidates[cell]) & keep
            self._moves.append(move)
        for cell, mask in after.items():
            self.before.setdefault(cell, candidates[cell])
            candidates[cell] = mask
        return list(after)

    def undo(self) -> None:
        for cell, mask in self.before.items():
            self._marks.candidates[cell] = mask

    def behind(self, goals: Mapping[int, int]) -> Route:
        """Enough moves to remove these digits from these cells."""
        used: dict[int, set[int]] = {}
        wanted = list(goals.items())

        def merit(removal: tuple[int, int]) -> tuple[bool, float]:
            number, gone = removal
            technique, deduction, _ = self._moves[number]
            return number in used, SIZE[gone] / (technique.toil[0] + len(deduction.needs))

        for cell, digits in wanted:
            digits &= self.before.get(cell, 0)
            while digits:
                options = [(n, gone & digits) for n, gone in self._removals[cell] if gone & digits]
                number, gone = max(options, key=merit)
                if number not in used:
                    wanted += self._moves[number].deduction.needs.items()
                used.setdefault(number, set()).add(cell)
                digits ^= gone
        return [self._moves[n]._replace(cells=tuple(sorted(used[n]))) for n in sorted(used)]
