"""Find the sums of a style that prints each one twice, in a triangle at both ends of its run.

Such a triangle is a quarter of a black cell, with its base on the run. So one cell may have four
sums: those on the right and below start runs, and those on the left and above repeat the sums of
the runs that end there. The triangles may be outlined or only shaded, so the style is told by its
writing. Along a row, a word in a right quarter is followed by a word in a left one, and likewise
down a column.
"""

from itertools import pairwise

import numpy as np

from kakuro_sat.scanning.cells.marks import ABOVE, BELOW, LEFT, QUARTERS, RIGHT, Step
from kakuro_sat.scanning.cells.words import Word, largest_word, like_print
from kakuro_sat.scanning.grid.places import Place
from kakuro_sat.scanning.pages import Pixels

# The words of each quarter, by the row and the column of their cells.
Triangles = dict[Step, dict[Place, Word]]

_OFF_AXIS = 0.1  # in cells: a sum stands this near to the line from its triangle's tip to its base
_LEAST_RUNS = 2  # in each direction
_LEAST_PAIRED = 0.7  # of the words


def triangles_in(marks: Pixels, where: Pixels) -> Triangles:
    """Empty for any other style. `where` has the cells that could be black, and have some ink."""
    found: Triangles = {}
    for start, end in (BELOW, ABOVE), (RIGHT, LEFT):
        found[end] = _words_in(end, marks, where)
        if len(found[end]) < _LEAST_RUNS:
            return {}
        found[start] = _words_in(start, marks, where)
        is_sum = like_print([*found[start].values(), *found[end].values()])
        for step in start, end:
            found[step] = {place: word for place, word in found[step].items() if is_sum(word)}
        if not _are_in_pairs(found, start, end):
            return {}
    return found


def _words_in(step: Step, marks: Pixels, where: Pixels) -> dict[Place, Word]:
    words = {}
    for row, col in np.argwhere(where).tolist():
        word = largest_word(marks[row, col] * QUARTERS[step])
        # A word's middle is x and y, so this is its distance at right angles to the step.
        if word and abs(word.middle @ step) < _OFF_AXIS:
            words[row, col] = word
    return words


def _are_in_pairs(found: Triangles, start: Step, end: Step) -> bool:
    """Whether most words start a run or end one, with white cells between the two."""
    along = start.index(1)
    # In one cell, the end of a run comes before the start of the next.
    in_order = sorted(
        (place[1 - along], place[along], step == start)
        for step in (start, end)
        for place in found[step]
    )
    runs = 0
    for (line, at, starts), (next_line, next_at, next_starts) in pairwise(in_order):
        if starts and not next_starts and line == next_line and next_at > at + 1:
            runs += 1
    return runs >= _LEAST_RUNS and 2 * runs >= _LEAST_PAIRED * len(in_order)
