"""The exact candidates of one run: the digits that some arrangement puts in each cell.

A *family* of digit sets is one integer, in which bit m says that the set with mask m is in it.
Shifting a family by a digit's bit adds that digit to all its sets at once. A set that had the
digit already turns into one of another size, which the next AND removes.
"""

from functools import cache, lru_cache

from kakuro_sat.core.digits import BIT, DIGITS, MAX_DIGITS, digit_sets, up_to

BITS = [tuple([BIT[digit] for digit in digits]) for digits in DIGITS]


@cache
def _family(total: int, length: int) -> int:
    return sum(1 << mask for mask in digit_sets(total, length, up_to(MAX_DIGITS)))


_OF_SIZE = [_family(0, size) for size in range(MAX_DIGITS + 1)]


@lru_cache(maxsize=2**16)
def supports(total: int, candidates: tuple[int, ...]) -> tuple[int, ...]:
    """Each cell's candidates that are part of a whole arrangement. All 0 if there is none."""
    size = len(candidates)
    # Backward: the sets that the cells so far may use, if the rest are to finish the sum.
    needed = _family(total, size)
    stack = [needed]
    for mask in candidates[:0:-1]:
        size -= 1
        before = 0
        for bit in BITS[mask]:
            before |= needed >> bit
        needed = before & _OF_SIZE[size]
        stack.append(needed)
    # Forward: a digit stays if it leads from a set that is reached to one that is needed.
    reached = 1
    kept = []
    for mask in candidates:
        needed = stack.pop()
        after = keep = 0
        for bit in BITS[mask]:
            if step := (reached << bit) & needed:
                after |= step
                keep |= bit
        reached = after
        kept.append(keep)
    return tuple(kept)
