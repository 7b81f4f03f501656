"""Techniques that look at one run.

Each is a function from what is left of a run (a Rest) to what it finds there (a Found), or to None
if it finds nothing new. It knows nothing of the grid, so its answer can be cached, and it speaks of
cells by their position among the run's open cells.

For example, take 10 in two cells, the first marked 1 or 2 and the second unmarked. `pairing` keeps
{1,2} at position 0 and {8,9} at position 1, and needs 3 to 9 to be absent from position 0. Its
words go on from the description of the run, so they start with a comma or a full stop.

A technique must be sound: it keeps every digit that some way to fill the run uses, and does so in
any position where the digits that it `needs` to be absent are absent.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from itertools import combinations, islice
from operator import and_
from typing import NamedTuple

from kakuro_sat.core.digits import BIT, DIGITS, MAX_DIGITS, SIZE, mask_of, union, up_to
from kakuro_sat.core.supports import supports
from kakuro_sat.core.words import listed
from kakuro_sat.logic.marks import Rest
from kakuro_sat.logic.phrases import briefly, cells_text, either, sets_text

# The names of a run's open cells, by position.
Names = Sequence[str]
_EVERY_DIGIT = up_to(MAX_DIGITS)
# A reason lists up to so many ways to fill a run, which is every order of three digits.
_MOST_LISTED = 6
# Naked and hidden groups are pairs and triples. A larger one is left to `arrangements`.
_LARGEST_GROUP = 3


class Found(NamedTuple):
    """As in a Deduction, but by position. `words` go on from the description of the run."""

    keep: dict[int, int]
    needs: dict[int, int]
    words: Callable[[Names], str]


def _helps(rest: Rest, keep: dict[int, int]) -> bool:
    """Whether keeping only these digits removes a candidate."""
    return any(rest.masks[at] & ~mask for at, mask in keep.items())


def _all_absent(rest: Rest) -> dict[int, int]:
    """The `needs` of a finding that relies on all the run's marks."""
    return {at: rest.free & ~mask for at, mask in enumerate(rest.masks)}


def _marks_text(rest: Rest, names: Names) -> str:
    """The candidates of each cell that has lost some, or the written digits that took them."""
    narrowed, crossed = [], []
    for at, mask in enumerate(rest.masks):
        lost = rest.free & ~mask
        if not lost:
            continue
        if rest.crossed and not lost & ~rest.crossed[at]:
            crossed.append(f"{names[at]}'s {rest.crossed_way} run has {listed(DIGITS[lost])}")
        else:
            narrowed.append((names[at], briefly(mask, rest.free)))
    if narrowed:
        return "; ".join([*crossed, cells_text(narrowed)])
    return "; ".join(crossed)


def _required(sets: Sequence[int]) -> int:
    """The digits that are in every one of the sets."""
    return reduce(and_, sets, _EVERY_DIGIT)


def _pairs_and_triples(items: Sequence[int]) -> Iterator[tuple[int, ...]]:
    for size in range(2, _LARGEST_GROUP + 1):
        yield from combinations(items, size)


def _all_sets_text(rest: Rest) -> str:
    """The sets that make the sum. Under a blank clue there is nothing to say."""
    if not rest.total:
        return ""
    return f", so {sets_text(rest.sets())}"


def last_cell(rest: Rest) -> Found | None:
    """The only open cell takes what is left of the sum."""
    if len(rest.masks) == 1 and rest.total:
        return Found({0: BIT[rest.total]}, {}, lambda _: "")
    return None


def magic(rest: Rest) -> Found | None:
    """Only one set makes the sum: 7 in three cells is {1,2,4}."""
    sets = rest.sets()
    if len(sets) > 1 or not union(rest.masks) & ~sets[0]:
        return None
    keep = dict.fromkeys(range(len(rest.masks)), sets[0])
    return Found(keep, {}, lambda _: f", so only {sets_text(sets)}")


def bounds(rest: Rest) -> Found | None:
    """If 12 in three cells has two that are at least 4 and at least 5, the third is at most 3."""
    if not rest.total or len(rest.masks) < 2:
        return None
    return _bound(rest, from_least=True) or _bound(rest, from_least=False)


def _bound(rest: Rest, from_least: bool) -> Found | None:
    """Cap cells by the others' least digits, or else hold them up by the others' greatest."""
    end = 0 if from_least else -1
    extremes = [DIGITS[mask][end] for mask in rest.masks]
    # With every cell at its extreme the sum is off by this much, so no cell can move further.
    slack = abs(rest.total - sum(extremes))
    keep = {}
    for at, mask in enumerate(rest.masks):
        if rest.wanted and at not in rest.wanted:
            continue
        spread = DIGITS[mask][-1] - DIGITS[mask][0]
        if spread > slack:
            if from_least:
                keep[at] = _digits_to(extremes[at] + slack)
            else:
                keep[at] = _digits_from(extremes[at] - slack)
    if not keep:
        return None
    cited = dict(enumerate(extremes))
    if len(keep) == 1:  # with one cell to bound, its own extreme plays no part
        del cited[next(iter(keep))]
    within = _digits_from if from_least else _digits_to
    needs = {at: rest.free & ~within(extreme) for at, extreme in cited.items()}

    def words(names: Names) -> str:
        premise, outcome = ("at least", "at most") if from_least else ("at most", "at least")
        known = cells_text([(names[at], f"{premise} {extreme}") for at, extreme in cited.items()])
        names_by_limit: dict[int, list[str]] = {}
        for at, mask in keep.items():
            limit = max(DIGITS[mask]) if from_least else min(DIGITS[mask])
            names_by_limit.setdefault(limit, []).append(names[at])
        limits = ", and ".join(
            f"{limit} for {listed(cells)}" for limit, cells in names_by_limit.items()
        )
        if len(keep) == 1:
            subtraction = " - ".join(map(str, [rest.total, *cited.values()]))
            return f". {known}. That leaves {outcome} {subtraction} = {limits}"
        if not slack:
            return f". {known}. They make {rest.total} only if each is exactly that"
        return f". {known}. The others leave {outcome} {limits}"

    return Found(keep, needs, words)


def _digits_to(greatest: int) -> int:
    return up_to(min(greatest, MAX_DIGITS))


def _digits_from(least: int) -> int:
    return mask_of(range(max(least, 1), MAX_DIGITS + 1))


def one_home(rest: Rest) -> Found | None:
    """Every set has a digit that only one cell can take: 8 in three cells always has a 1."""
    return _home_of(rest, rest.sets(), {}, lambda _: _all_sets_text(rest))


def _home_of(
    rest: Rest, sets: Sequence[int], needs: dict[int, int], why: Callable[[Names], str]
) -> Found | None:
    """Place a digit that all these sets have. `needs` and `why` account for the sets."""
    for digit in DIGITS[_required(sets)]:
        homes = [at for at, mask in enumerate(rest.masks) if mask & BIT[digit]]
        if len(homes) == 1 and SIZE[rest.masks[homes[0]]] > 1:
            break
    else:
        return None
    elsewhere = {at: BIT[digit] for at in range(len(rest.masks)) if at != homes[0]}
    ending = f". It needs {digit}, which no other cell can take"
    return Found({homes[0]: BIT[digit]}, elsewhere | needs, lambda names: why(names) + ending)


def _fitting(rest: Rest) -> list[int]:
    """The sets in which each digit has a cell that can take it, and each cell has a digit."""
    anywhere = union(rest.masks)
    fitting = []
    for digits in rest.sets():
        homeless = digits & ~anywhere
        if not homeless and all(digits & mask for mask in rest.masks):
            fitting.append(digits)
    return fitting


def _why_fitting(rest: Rest, names: Names) -> str:
    fitting = _fitting(rest)
    if not rest.total or len(fitting) == len(rest.sets()):
        return _all_sets_text(rest)
    return f". {_marks_text(rest, names)}. That fits only {sets_text(fitting)}"


def pairing(rest: Rest) -> Found | None:
    """In two cells, each digit has one partner: in 10, a 3 needs a 7 in the other cell."""
    if len(rest.masks) != 2 or not rest.total:
        return None
    kept = supports(rest.total, rest.masks)
    if kept == rest.masks:
        return None

    def words(names: Names) -> str:
        wanted = rest.wanted or (0, 1)
        by_the_sum_alone = union(rest.sets())
        if all(kept[at] == by_the_sum_alone for at in wanted):
            return _all_sets_text(rest)
        known = _marks_text(rest, names)
        if len(wanted) == 1:
            (at,) = wanted
            lost = DIGITS[rest.masks[at] & ~kept[at]]
            # Whichever is shorter is told: the digits that fail, or the pairs that are left.
            if 0 < len(lost) <= SIZE[kept[at]]:
                failures = "; ".join(_partner_text(digit, rest.total) for digit in lost)
                return f". {known}. In {names[at]}, {failures}"
        pairs = listed((f"{digit}+{rest.total - digit}" for digit in DIGITS[kept[0]]), "or")
        return f". {known}. {names[0]}+{names[1]} must be {pairs}"

    return Found(dict(enumerate(kept)), _all_absent(rest), words)


def _partner_text(digit: int, total: int) -> str:
    """What a digit would need beside it, in a sum of two cells."""
    partner = total - digit
    if partner < 1:
        return f"{digit} is too large"
    if partner == digit:
        return f"{digit} would repeat"
    return f"{digit} would need {partner}"


def fitting_sets(rest: Rest) -> Found | None:
    """Drop the sets that the marks rule out: 8 in three with no 5 anywhere is {1,3,4}."""
    if len(rest.masks) < 3 or not rest.total:
        return None
    fitting = _fitting(rest)
    keep = dict.fromkeys(range(len(rest.masks)), union(fitting))
    if _helps(rest, keep):
        return Found(keep, _all_absent(rest), lambda names: _why_fitting(rest, names))
    return _home_of(rest, fitting, _all_absent(rest), lambda names: _why_fitting(rest, names))


def naked(rest: Rest) -> Found | None:
    """Two cells that can hold only 1 and 2 use both up, so no other has them. Likewise three."""
    few = [at for at, mask in enumerate(rest.masks) if SIZE[mask] <= _LARGEST_GROUP]
    for group in _pairs_and_triples(few):
        digits = union(rest.masks[at] for at in group)
        keep = {at: _EVERY_DIGIT & ~digits for at in range(len(rest.masks)) if at not in group}
        if SIZE[digits] == len(group) and _helps(rest, keep):
            break
    else:
        return None

    def words(names: Names) -> str:
        cells = listed(names[at] for at in group)
        return f". {cells} can hold only {listed(DIGITS[digits])}, and use those up between them"

    return Found(keep, dict.fromkeys(group, rest.free & ~digits), words)


def hidden(rest: Rest) -> Found | None:
    """Two needed digits that only two cells can take leave those no other. Likewise three."""
    required = DIGITS[_required(_fitting(rest))]
    for digits in _pairs_and_triples(required):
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
    """Each way to fill the cells. A total of 0 is a blank clue, and stays 0 all the way down."""
    if not masks:
        yield ()
        return
    for digit in DIGITS[supports(total, masks)[0]]:
        others = tuple(mask & ~BIT[digit] for mask in masks[1:])
        left = total - digit if total else 0
        for order in _orders(left, others):
            yield (digit, *order)


def arrangements(rest: Rest) -> Found | None:
    """Keep the digits that some way to fill the run uses. No one run can show more than this."""
    kept = supports(rest.total, rest.masks)
    if kept == rest.masks:
        return None

    def words(names: Names) -> str:
        known = f". {_marks_text(rest, names)}. " if set(rest.masks) != {rest.free} else ". "
        orders = list(islice(_orders(rest.total, rest.masks), _MOST_LISTED + 1))
        if len(orders) <= _MOST_LISTED:
            ways = listed(("+".join(map(str, order)) for order in orders), "or")
            return f"{known}In order, it must be {ways}"
        failures = []
        positions = rest.wanted or range(len(kept))
        for at in positions:
            if gone := rest.masks[at] & ~kept[at]:
                failures.append(f"{either(gone)} in {names[at]}")
        goal = f"make {rest.total} " if rest.total else "be filled "
        return f"{known}With {', or with '.join(failures)}, it cannot {goal}without a repeat"

    return Found(dict(enumerate(kept)), _all_absent(rest), words)
