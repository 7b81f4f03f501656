"""What one run, taken alone, says about the candidates of its open cells.

At full strength this is arc consistency: a digit stays in a cell only if some arrangement of the
whole run puts it there. Take 7 in three cells, whose candidates are {1,2}, {1,2} and {1,2,4}. The
only set is {1,2,4}, and its arrangements that fit are 1 2 4 and 2 1 4, so the last cell is 4.

The weaker strengths draw only what a solver of some grade would. `generate` uses them to make a
puzzle that needs no harder technique.
"""

from __future__ import annotations

from kakuro_sat.core import digits
from kakuro_sat.kernel import COMPILED, tables

# Each strength is the rank, in logic/techniques.py, of the hardest technique that it draws on.
SETS = 2  # a digit must be in some set that makes the sum
BOUNDS = 3  # and leave a sum that the other cells' lowest and highest candidates can make
FITTING = 5  # the set must fit the cells, and a digit that it needs must go somewhere
ARRANGEMENTS = 7  # arc consistency

# The .pxd file gives these names C types.
_BOUNDS, _FITTING, _MAX_DIGIT, _ANY_SUM = BOUNDS, FITTING, digits.MAX_DIGITS, tables.ANY_SUM
_BIT, _TOTAL, _LOWEST, _HIGHEST = digits.BIT, digits.TOTAL, tables.LOWEST, tables.HIGHEST
_SETS, _FIRST_SET = tables.SETS, tables.FIRST_SET
_BELOW, _WITHOUT = tables.BELOW, tables.WITHOUT
_WORDS, _WORD_BITS = tables.WORDS, tables.WORD_BITS
# To add a digit to every set of a family is to shift the family by that digit's bit: by some whole
# words, and by some bits within each word.
_WORD_SHIFT = [bit // tables.WORD_BITS for bit in digits.BIT]
_BIT_SHIFT = [bit % tables.WORD_BITS for bit in digits.BIT]
_UP_TO = [digits.up_to(digit) for digit in range(digits.MAX_DIGITS + 1)]
# A family is followed by empty words, so that a shifted loop over it need not stop short.
_NO_SETS = [0] * (tables.WORDS + max(_WORD_SHIFT))


class RunFilter:
    """The caller puts the candidates of a run's open cells in `masks`, and finds there what is
    kept.

    Each method that keeps returns False if some cell is left with nothing.
    """

    def __init__(self) -> None:
        if COMPILED:
            return  # its arrays are then part of the object, and start as zeros
        self.masks = [0 for _ in range(_MAX_DIGIT)]
        # For each number of cells from the start of the run: the family of sets that they can hold,
        # and the family that they must hold one of if the other cells are to finish the sum.
        self._reached = [list(_NO_SETS) for _ in range(_MAX_DIGIT + 1)]
        self._needed = [list(_NO_SETS) for _ in range(_MAX_DIGIT + 1)]

    def keep_arranged(self, count: int, least: int, most: int) -> bool:
        """Keep the digits of the arrangements that add up to anything from `least` to `most`.

        This is the method of core/supports.py, in words of 64 bits.
        """
        if least == most and count == 1:
            self.masks[0] &= _BIT[least] if least <= _MAX_DIGIT else 0
            return self.masks[0] != 0
        if least == most and count == 2:
            return self._keep_partners(least)
        self._find_needed(count, least, most)
        for word in range(_WORDS):
            self._reached[0][word] = 0
        self._reached[0][0] = 1  # no cells hold just the empty set, whose mask is 0
        for cell in range(count):
            self._keep_useful(cell)
            if not self.masks[cell]:
                return False
        return True

    def _keep_partners(self, total: int) -> bool:
        """Most runs have two open cells, which need no families."""
        first = second = 0
        for digit in range(max(1, total - _MAX_DIGIT), min(_MAX_DIGIT + 1, total)):
            partner = total - digit
            if partner != digit and self.masks[0] & _BIT[digit] and self.masks[1] & _BIT[partner]:
                first |= _BIT[digit]
                second |= _BIT[partner]
        self.masks[0], self.masks[1] = first, second
        return first != 0

    def _find_needed(self, count: int, least: int, most: int) -> None:
        """Work back from the sets that make the sum, taking away a digit of each cell in turn."""
        family_words = 8  # as _WORDS, but a C compiler that sees the number unrolls the loops
        for word in range(family_words):
            self._needed[count][word] = _BELOW[count][most + 1][word] & ~_BELOW[count][least][word]
        for cell in range(count - 1, 0, -1):
            before, after = self._needed[cell], self._needed[cell + 1]
            for word in range(family_words):
                before[word] = 0
            for digit in range(1, _MAX_DIGIT + 1):
                if self.masks[cell] & _BIT[digit]:
                    words, bits, without = _WORD_SHIFT[digit], _BIT_SHIFT[digit], _WITHOUT[digit]
                    for word in range(family_words):
                        before[word] |= (after[word + words] >> bits) & without[word]

    def _keep_useful(self, cell: int) -> None:
        """A digit stays if it leads from a set that is reached to one that is needed."""
        family_words = 8  # as in _find_needed
        before, after, needed = self._reached[cell], self._reached[cell + 1], self._needed[cell + 1]
        for word in range(family_words):
            after[word] = 0
        for digit in range(1, _MAX_DIGIT + 1):
            if self.masks[cell] & _BIT[digit]:
                words, bits, without = _WORD_SHIFT[digit], _BIT_SHIFT[digit], _WITHOUT[digit]
                useful = 0
                for word in range(family_words):
                    extended = ((before[word] & without[word]) << bits) & needed[word + words]
                    after[word + words] |= extended
                    useful |= extended
                if not useful:
                    self.masks[cell] &= ~_BIT[digit]

    def least_total(self, cells: int) -> int:
        """After `keep_arranged` on three cells or more: the least that the first few add up to."""
        for at in range(_FIRST_SET[cells][0], _FIRST_SET[cells][_ANY_SUM + 1]):
            if self._is_reached(cells, _SETS[at]):
                return _TOTAL[_SETS[at]]
        return _ANY_SUM

    def greatest_total(self, cells: int) -> int:
        for at in range(_FIRST_SET[cells][_ANY_SUM + 1] - 1, _FIRST_SET[cells][0] - 1, -1):
            if self._is_reached(cells, _SETS[at]):
                return _TOTAL[_SETS[at]]
        return 0

    def _is_reached(self, cells: int, mask: int) -> bool:
        word = self._reached[cells][mask // _WORD_BITS]
        return bool((word >> (mask % _WORD_BITS)) & 1)

    def keep_by_sets(self, count: int, total: int, free: int, strength: int) -> bool:
        """One round of a strength below ARRANGEMENTS.

        `free` has the digits that the run's settled cells lack. `total` is 0 under a blank clue.
        """
        must_fit = strength >= _FITTING and total > 0
        if must_fit and count == 2:
            return self._keep_partners(total)
        anywhere = twice = lowest = highest = 0
        for cell in range(count):
            twice |= anywhere & self.masks[cell]
            anywhere |= self.masks[cell]
            lowest += _LOWEST[self.masks[cell]]
            highest += _HIGHEST[self.masks[cell]]

        in_some_set, in_every_set = 0, _UP_TO[_MAX_DIGIT]
        last_total = total if total else _ANY_SUM
        for at in range(_FIRST_SET[count][total], _FIRST_SET[count][last_total + 1]):
            chosen = _SETS[at]
            if must_fit:
                is_possible = (chosen & anywhere) == chosen and self._meets_each_cell(chosen, count)
            else:
                is_possible = (chosen & free) == chosen
            if is_possible:
                in_some_set |= chosen
                in_every_set &= chosen
        with_one_home = in_every_set & ~twice

        for cell in range(count):
            mask = self.masks[cell]
            keep = in_some_set
            if total and strength >= _BOUNDS:
                others_lowest, others_highest = lowest - _LOWEST[mask], highest - _HIGHEST[mask]
                keep &= _digits_between(total - others_highest, total - others_lowest)
            if strength >= _FITTING and mask & with_one_home:
                keep &= with_one_home
            self.masks[cell] = mask & keep
            if not self.masks[cell]:
                return False
        return True

    def _meets_each_cell(self, chosen: int, count: int) -> bool:
        for cell in range(count):  # noqa: SIM110 (a generator cannot be compiled to a plain loop)
            if not chosen & self.masks[cell]:
                return False
        return True


def _digits_between(least: int, most: int) -> int:
    too_low = _UP_TO[max(0, min(_MAX_DIGIT, least - 1))]
    return _UP_TO[max(0, min(_MAX_DIGIT, most))] & ~too_low
