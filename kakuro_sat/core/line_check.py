"""The inner loop of `rules.is_solution`. It is compiled, and shares nothing with any search."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

Rows = Sequence[Sequence[Any]]


def lines_hold(grid: Rows, answer: Rows, largest_digit: int, across: bool) -> bool:
    """Whether each row of an answer keeps its across clues, or each column its down clues.

    The answer must have the grid's size. Anything in it but None and numbers raises TypeError.
    """
    lines, length = (len(grid), len(grid[0])) if across else (len(grid[0]), len(grid))
    for line in range(lines):
        clue = total = used = 0  # `used` has a bit for each digit of the run so far
        for at in range(length):
            row, col = (line, at) if across else (at, line)
            square, written = grid[row][col], answer[row][col]
            if type(square) is int and written is not None:
                given, digit = square, written
                if not 1 <= digit <= largest_digit or used >> digit & 1 or given not in (0, digit):
                    return False
                used |= 1 << digit
                total += digit
            elif type(square) is int or written is not None or clue not in (0, total):
                return False
            else:
                clue, total, used = square.across if across else square.down, 0, 0
        if clue not in (0, total):
            return False
    return True
