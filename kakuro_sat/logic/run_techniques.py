"""Techniques that look at one run. Each takes what is left of it, and may find something."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import combinations, islice
from operator import and_
from typing import NamedTuple

from kakuro_sat.core.digits import BIT, DIGITS, SIZE, mask_of, union
from kakuro_sat.core.supports import supports
from kakuro_sat.core.words import listed
from kakuro_sat.logic.marks import Rest, briefly, cells_text, either, sets_text

Names = Sequence[str]
ALL = len(DIGITS) - 1
_MOST_LISTED = 6


class Found(NamedTuple):
    """As in a Deduction, but by position. `words` go on from the description of the run."""

    keep: dict[int, int]
    needs: dict[int, int]
    words: Callable[[Names], str]


def _helps(rest: Rest, keep: dict[int, int]) -> bool:
    return any(rest.masks[at] & ~mask for at, mask in keep.items())


def _all_absent(rest: Rest) -> dict[int, int]:
    return {at: rest.free & ~mask for at, mask in enumerate(rest.masks)}


def _marks(rest: Rest, names: Names) -> str:
    pairs = zip(names, rest.masks, strict=True)
    return cells_text(
        [(name, briefly(mask, rest.free)) for name, mask in pairs if mask != rest.free]
    )


def _required(sets: Sequence[int]) -> int:
    return reduce(and_, sets, ALL)


def last_cell(rest: Rest) -> Found | None:
    if len(rest.masks) == 1 and rest.total:
        return Found({0: BIT[rest.total]}, {}, lambda _: "")
    return None


def magic(rest: Rest) -> Found | None:
    sets = rest.sets()
    keep = dict.fromkeys(range(len(rest.masks)), sets[0])
    if len(sets) == 1 and _helps(rest, keep):
        return Found(keep, {}, lambda _: f", which can only be {sets_text(sets)}")
    return None


def bounds(rest: Rest) -> Found | None:
    if not rest.total or len(rest.masks) < 2:
        return None
    return _bound(rest, 0) or _bound(rest, -1)


def _bound(rest: Rest, end: int) -> Found | None:
    """With end 0 the other cells' least digits cap a cell. With -1 their greatest prop it up."""
    extremes = [DIGITS[mask][end] for mask in rest.masks]
    slack = abs(rest.total - sum(extremes))
    keep = {
        at: mask_of(d for d in DIGITS[ALL] if (extreme - d if end else d - extreme) <= slack)
        for at, extreme in enumerate(extremes)
        if DIGITS[rest.masks[at]][-1] - DIGITS[rest.masks[at]][0] > slack
        and at in (rest.wanted or [at])
    }
    if not keep:
        return None
    # With one cell to bound, its own extreme plays no part.
    used = [at for at in range(len(extremes)) if keep.keys() != {at}]
    beyond = {
        at: mask_of(d for d in DIGITS[rest.free] if (d > extremes[at] if end else d < extremes[at]))
        for at in used
    }

    def words(names: Names) -> str:
        limit = "at most" if end else "at least"
        known = cells_text([(names[at], f"{limit} {extremes[at]}") for at in used])
        other = "at least" if end else "at most"
        if len(keep) == 1:
            sums = " - ".join(map(str, [rest.total, *(extremes[at] for at in used)]))
            ((at, mask),) = keep.items()
            return f". {known}. That leaves {other} {sums} = {DIGITS[mask][~end]} for {names[at]}"
        if not slack:
            return f". {known}. They make {rest.total} only if each is exactly that"
        groups: dict[int, list[str]] = {}
        for at, mask in keep.items():
            groups.setdefault(DIGITS[mask][~end], []).append(names[at])
        left = ", and ".join(f"{digit} for {listed(cells)}" for digit, cells in groups.items())
        return f". {known}. The others leave {other} {left}"

    return Found(keep, beyond, words)


def one_home(rest: Rest) -> Found | None:
    sets = rest.sets()
    return _home_of(rest, sets, {}, lambda _: f", so {sets_text(sets)}" if rest.total else "")


def _home_of(
    rest: Rest, sets: Sequence[int], needs: dict[int, int], why: Callable[[Names], str]
) -> Found | None:
    for digit in DIGITS[_required(sets)]:
        homes = [at for at, mask in enumerate(rest.masks) if mask & BIT[digit]]
        if len(homes) == 1 and SIZE[rest.masks[homes[0]]] > 1:
            break
    else:
        return None
    elsewhere = {at: BIT[digit] for at in range(len(rest.masks)) if at != homes[0]}
    ending = f". It needs {digit}, which no other of its cells can take"
    return Found({homes[0]: BIT[digit]}, elsewhere | needs, lambda names: why(names) + ending)


def _fitting(rest: Rest) -> list[int]:
    anywhere = union(rest.masks)
    return [s for s in rest.sets() if s & anywhere == s and all(s & mask for mask in rest.masks)]


def _why_fitting(rest: Rest, names: Names) -> str:
    sets, fitting = rest.sets(), _fitting(rest)
    if not rest.total or len(sets) == len(fitting):
        return f", so {sets_text(sets)}" if rest.total else ""
    return f". {_marks(rest, names)}. That fits only {sets_text(fitting)}"


def pairing(rest: Rest) -> Found | None:
    """In two cells, each digit has one partner."""
    if len(rest.masks) != 2 or not rest.total:
        return None
    kept = supports(rest.total, rest.masks)
    if kept == rest.masks:
        return None

    def words(names: Names) -> str:
        if set(rest.masks) == {rest.free}:
            return f", so {sets_text(rest.sets())}"
        if rest.free in rest.masks:
            return f", and {_marks(rest, names)}"
        pairs = listed((f"{digit}+{rest.total - digit}" for digit in DIGITS[kept[0]]), "or")
        return f". {_marks(rest, names)}. Those pair up only as {pairs}"

    return Found(dict(enumerate(kept)), _all_absent(rest), words)


def fitting_sets(rest: Rest) -> Found | None:
    if len(rest.masks) < 3 or not rest.total:
        return None
    fitting = _fitting(rest)
    keep = dict.fromkeys(range(len(rest.masks)), union(fitting))
    if _helps(rest, keep):
        return Found(keep, _all_absent(rest), lambda names: _why_fitting(rest, names))
    return _home_of(rest, fitting, _all_absent(rest), lambda names: _why_fitting(rest, names))


def naked(rest: Rest) -> Found | None:
    few = [at for at, mask in enumerate(rest.masks) if SIZE[mask] <= 3]
    for group in (*combinations(few, 2), *combinations(few, 3)):
        digits = union(rest.masks[at] for at in group)
        keep = {at: ALL ^ digits for at in range(len(rest.masks)) if at not in group}
        if SIZE[digits] == len(group) and _helps(rest, keep):
            break
    else:
        return None

    def words(names: Names) -> str:
        cells = listed(names[at] for at in group)
        return f". {cells} can hold only {listed(DIGITS[digits])}, and use those up between them"

    return Found(keep, dict.fromkeys(group, rest.free & ~digits), words)


def hidden(rest: Rest) -> Found | None:
    required = DIGITS[_required(_fitting(rest))]
    for digits in (*combinations(required, 2), *combinations(required, 3)):
        mask = mask_of(digits)
        keep = {at: mask for at, candidates in enumerate(rest.masks) if candidates & mask}
        if len(keep) == len(digits) and _helps(rest, keep):
            break
    else:
        return None

    def words(names: Names) -> str:
        homes = listed(names[at] for at in keep)
        return (
            f"{_why_fitting(rest, names)}. It needs {listed(digits)}, which only {homes} can take"
        )

    return Found(keep, _all_absent(rest), words)


def _orders(total: int, masks: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
    if not masks:
        yield ()
        return
    for digit in DIGITS[supports(total, masks)[0]]:
        others = tuple(mask & ~BIT[digit] for mask in masks[1:])
        yield from ((digit, *order) for order in _orders(total and total - digit, others))


def arrangements(rest: Rest) -> Found | None:
    kept = supports(rest.total, rest.masks)
    if kept == rest.masks:
        return None

    def words(names: Names) -> str:
        known = f". {_marks(rest, names)}. " if set(rest.masks) != {rest.free} else ". "
        orders = list(islice(_orders(rest.total, rest.masks), _MOST_LISTED + 1))
        if len(orders) <= _MOST_LISTED:
            ways = listed(("+".join(map(str, order)) for order in orders), "or")
            return f"{known}In that order, {listed(names)} can only be {ways}"
        failures = [
            f"{either(gone)} in {names[at]}"
            for at in rest.wanted or range(len(kept))
            if (gone := rest.masks[at] & ~kept[at])
        ]
        goal = f"make {rest.total} " if rest.total else "be filled "
        return f"{known}With {', or with '.join(failures)}, the run cannot {goal}without a repeat"

    return Found(dict(enumerate(kept)), _all_absent(rest), words)
