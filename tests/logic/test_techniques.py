import random

import pytest

from kakuro_sat import loads, verify
from kakuro_sat.core.digits import DIGITS, mask_of
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.core.supports import supports
from kakuro_sat.logic import cell_techniques, chains, totals
from kakuro_sat.logic.deducer import Deducer
from kakuro_sat.logic.marks import Marks, Rest
from kakuro_sat.logic.techniques import TECHNIQUES
from kakuro_sat.system.deadline import Deadline
from tests.support import example

IN_RUN = {technique.name: technique.in_run for technique in TECHNIQUES if technique.in_run}


def masks(text):
    return tuple(511 if word == "*" else mask_of(map(int, word)) for word in text.split())


@pytest.mark.parametrize(
    ("name", "total", "before", "after"),
    [
        ("last-cell", 7, "*", "7"),
        ("magic", 7, "* * *", "124 124 124"),
        ("bounds", 12, "123 *", "3 9"),
        ("bounds", 12, "789 * 12", "789 1234 12"),
        ("one-home", 8, "12345 2345 2345", "1 2345 2345"),
        ("pairing", 10, "13 *", "13 79"),
        ("fitting-sets", 15, "1579 1579 1579", "159 159 159"),
        ("naked-group", 0, "12 12 1234", "12 12 34"),
        ("naked-group", 0, "12 23 13 1234", "12 23 13 4"),
        ("hidden-group", 10, "1234 1234 34 34", "12 12 34 34"),
        ("arrangements", 17, "4678 5789 134", "678 5789 134"),
    ],
)
def test_each_run_technique_alone(name, total, before, after):
    found = IN_RUN[name](Rest(total, masks(before), 511))
    assert tuple(mask & found.keep.get(at, 511) for at, mask in enumerate(masks(before))) == masks(
        after
    )


@pytest.mark.parametrize("name", IN_RUN)
def test_a_finding_follows_from_just_the_absences_that_it_cites(name):
    rng = random.Random(name)
    findings = 0
    for _ in range(3000):
        digits = rng.sample(range(1, 10), rng.randint(1, 5))
        before = tuple(mask_of([d, *rng.sample(range(1, 10), rng.randint(0, 4))]) for d in digits)
        total = rng.choice([0, sum(digits), sum(digits)])
        if found := IN_RUN[name](Rest(total, before, 511)):
            findings += 1
            assert all(not before[at] & absent for at, absent in found.needs.items())
            cited = tuple(511 & ~found.needs.get(at, 0) for at in range(len(before)))
            possible = supports(total, cited)
            assert all(not possible[at] & ~keep for at, keep in found.keep.items())
            assert isinstance(found.words("abcde"[: len(before)]), str)
    assert findings > 10


def test_crossing_and_single():
    marks = Marks(board_of(loads("X 4\\ X\n\\3 . .\nX . X")))
    found = cell_techniques.crossing(marks, 4)
    assert found.keep == {4: 1}
    assert (
        found.reason()
        == "r2c1 across is 3 in two cells, so {1,2}; r1c2 down is 4 in two cells, so {1,3}"
    )
    assert cell_techniques.single(marks, 4) is None
    marks.candidates[4] = 1
    assert cell_techniques.single(marks, 4)


@pytest.mark.parametrize(
    ("text", "kept", "words"),
    [
        ("X 17\\ 7\\\n\\9 . .\n\\7 . .\nX . X", {10: (8,)}, "r4c2 = 24 - 16 = 8"),
        (
            "X 13\\ 12\\\n\\5 . .\nX . .\n\\8 . .",
            dict.fromkeys([7, 8], (3, 4, 5, 6, 7, 8, 9)),
            "r3c2 + r3c3 = 25 - 13 = 12",
        ),
        (
            "X X 7\\ 14\\\nX 18\\ . .\nX . 17\\6 .\n\\13 . . .\n\\22 . . .",
            {15: (1, 2), 9: (6, 7)},
            "r3c2 - r4c4 = 35 - 30 = 5",
        ),
    ],
)
def test_area_totals(text, kept, words):
    deducer = Deducer(board_of(loads(text)), Deadline(), hardest=7)
    list(deducer.inferences())
    found = next(totals.area_totals(deducer.marks, Deadline()))
    assert {cell: DIGITS[mask] for cell, mask in found.keep.items()} == kept
    assert words in found.reason()


def test_a_contradiction_is_shown_link_by_link():
    puzzle = example("expert")
    deducer = Deducer(board_of(puzzle), Deadline(), hardest=8)
    assert list(deducer.inferences())
    assert not deducer.finished
    found = next(chains.contradictions(deducer.marks, Deadline()))
    ((cell, keep),) = found.keep.items()
    assert [digit for row in verify(puzzle).solution for digit in row][cell] in DIGITS[keep]
    assert len(found.chain()) - 1 == len(found.runs) > 1
