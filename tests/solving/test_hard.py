"""Puzzles on which the first, brief search gives up, so that shaving and the flow decide.

hard.jsonl was made from generated expert puzzles, by changing one digit of the fill at a time for
as long as the search grew longer. Those with no solution then had two crossing sums changed alike.
"""

import json
from collections import Counter
from pathlib import Path

import pytest

from kakuro_sat import loads, verify
from kakuro_sat.core.outcomes import Found, GaveUp, Refuted
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.kernel import budgets
from kakuro_sat.kernel.candidates import Candidates
from kakuro_sat.kernel.search import Search
from kakuro_sat.system.deadline import Deadline
from tests.support import independent_count, obeys_rules

LINES = Path(__file__).with_name("hard.jsonl").read_text("utf-8").splitlines()
RECORDS = [json.loads(line) for line in LINES]
VERDICTS = "none", "unique", "multiple"
AMPLE = 10**7
each_puzzle = pytest.mark.parametrize("record", RECORDS, ids=lambda record: record["name"])


@each_puzzle
def test_the_verdict_is_minisats(record):
    puzzle = loads(record["grid"])
    result = verify(puzzle)
    assert result.verdict == VERDICTS[independent_count(puzzle, 2)] == record["verdict"]
    assert all(obeys_rules(puzzle, rows) for rows in (result.solution, result.second) if rows)


def test_shaving_and_the_flow_decide_them(monkeypatch):
    """With the compiled kernel's budgets, whichever kernel runs."""
    monkeypatch.setattr(budgets, "COMPILED", True)
    reached = Counter()

    def watch(name):
        real = getattr(Search, name)

        def watched(search, cells, effort, *with_flow):
            outcome = real(search, cells, effort, *with_flow)
            if name == "shave" or with_flow == (True,):
                reached[name, type(outcome)] += 1
            return outcome

        monkeypatch.setattr(Search, name, watched)

    for name in "shave", "find", "find_second":
        watch(name)
    for record in RECORDS:
        result = verify(loads(record["grid"]))
        assert result.verdict == record["verdict"], record["name"]
        assert "area encoding" not in [stage.name for stage in result.stats], record["name"]
    assert reached.keys() >= {
        ("shave", Refuted),
        ("shave", GaveUp),
        ("find", Found),
        ("find", Refuted),
        ("find_second", Found),
        ("find_second", Refuted),
    }


@each_puzzle
def test_shaving_keeps_the_digits_of_both_solutions(record):
    puzzle = loads(record["grid"])
    result = verify(puzzle, presolve=False)
    candidates = Candidates(board_of(puzzle))
    outcome = Search(candidates, Deadline()).shave(candidates.open_cells(), AMPLE)
    assert isinstance(outcome, GaveUp) or record["verdict"] == "none"
    for rows in filter(None, [result.solution, result.second]):
        digits = [digit for row in rows for digit in row if digit]
        masks = candidates.of_each(candidates.layout.cells)
        assert all(mask & 2 ** (digit - 1) for mask, digit in zip(masks, digits, strict=True))
