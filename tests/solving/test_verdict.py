import pytest

import kakuro_sat
from kakuro_sat import SolverError, count, load, loads, solve, verify
from kakuro_sat.core.outcomes import GaveUp
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.kernel.search import LocalSearch
from kakuro_sat.sat import native
from kakuro_sat.solving import area_search as area_search
from kakuro_sat.solving import verdict
from kakuro_sat.solving.context import Context
from tests.support import (
    TINY,
    TWOFOLD,
    UNBALANCED,
    corpus,
    independent_count,
    loose_draft,
    needs_corpus,
    obeys_rules,
    random_puzzle,
)


@pytest.mark.parametrize("presolve", [True, False])
@pytest.mark.parametrize("batch", range(10))
def test_verdicts_and_counts_equal_brute_force(batch, presolve):
    for seed in range(40 * batch, 40 * batch + 40):
        puzzle, found = random_puzzle(seed)
        result = verify(puzzle, presolve=presolve)
        assert result.verdict == ("none", "unique", "multiple")[min(2, len(found))], seed
        shown = [rows for rows in (result.solution, result.second) if rows]
        assert len(set(shown)) == min(2, len(found))
        assert set(shown) <= set(found)
        counted = count(puzzle, listing=True, presolve=presolve)
        assert (counted.count, counted.exact) == (len(found), True), seed
        assert sorted(counted.solutions, key=str) == sorted(found, key=str)
        for limit in {1, 3, max(1, len(found) - 1), max(1, len(found))}:
            capped = count(puzzle, limit, presolve=presolve)
            assert (capped.count, capped.exact) == (min(limit, len(found)), len(found) <= limit)


@needs_corpus
@pytest.mark.parametrize("name", ["published", "hard", "giants", "drafts", "typos", "unfinished"])
def test_the_corpus_gets_its_verdicts(name):
    for record in corpus(name):
        puzzle = loads(record["grid"])
        result = verify(puzzle)
        assert result.verdict == record["verdict"], record["name"]
        assert all(obeys_rules(puzzle, rows) for rows in (result.solution, result.second) if rows)
        if "solution" in record and result.verdict == "unique":
            rows = ["".join(str(digit or "-") for digit in row) for row in result.solution]
            assert rows == record["solution"]


@needs_corpus
def test_the_solver_alone_gives_the_same_verdicts():
    for record in corpus("hard") + corpus("published")[::25] + corpus("typos")[:20]:
        assert verify(loads(record["grid"]), presolve=False).verdict == record["verdict"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (UNBALANCED, "the across clues add up to 8 and the down clues to 7"),
        ("\\18 . .", "r1c1 across: 18 is out of reach of two cells (3 to 17)"),
        ("\\100 . .", "100 is out of reach"),
        (". " * 10, "has 10 cells, but there are only 9"),
        (
            "X 7\\ X\n\\16 . .\nX . X\nX . X",
            "no digit fits r2c2: r2c1 across (16 in two cells) needs 7 or 9",
        ),
        ("\\9 3 3 .", "the given 3 more than once"),
        ("\\3 5 .", "the given 5 in r1c2 cannot be part of r1c1 across"),
    ],
)
def test_none_comes_with_its_reason(text, reason):
    result = verify(loads(text))
    assert result.verdict == "none"
    assert reason in result.reason
    assert verify(loads(text), presolve=False).verdict == "none"


@pytest.mark.parametrize("presolve", [True, False])
def test_separate_regions_multiply(presolve):
    puzzle = loads("\n".join(" ".join([row] * 70) for row in TWOFOLD.splitlines()[1:]))
    assert count(puzzle, presolve=presolve) == kakuro_sat.Count(2**70, True)
    assert count(puzzle, 1000, presolve=presolve) == kakuro_sat.Count(1000, False)


def test_first_never_says_unique():
    result = solve(loads(TINY), first=True)
    assert result.verdict == "unknown"
    assert result.solution[1] == (None, 8, 9)


def test_time_running_out_is_unknown(slow_puzzle):
    result = verify(load(slow_puzzle), timeout=0.5, presolve=False)
    assert (result.verdict, result.reason) == ("unknown", "the time limit of 0.5 s was reached")
    counted = count(load(slow_puzzle), timeout=0.2, presolve=False)
    assert not counted.exact
    assert counted.reason


@pytest.mark.parametrize("calls_that_finish", [0, 1])
def test_a_spent_budget_is_never_taken_for_unsat(monkeypatch, calls_that_finish):
    real, calls = native.Native.solve, []

    def tiring(self, assumptions, budget):
        calls.append(budget)
        if len(calls) > calls_that_finish:
            return native.Reply(None, [], [], budget)
        return real(self, assumptions, budget)

    monkeypatch.setattr(native.Native, "solve", tiring)
    result = verify(loads(TWOFOLD), timeout=0.1, presolve=False)
    assert result.verdict == "unknown"
    assert bool(result.solution) == bool(calls_that_finish)
    calls.clear()
    assert (
        verdict.decide(board_of(loads(TWOFOLD)), Context(presolve=False), budget=9).verdict
        == "unknown"
    )


def test_a_wrong_solution_is_withheld(monkeypatch):
    wrong = verdict.Decision("unique", [0, 0, 0, 0, 9, 8, 0, 1, 2])
    monkeypatch.setattr(verdict, "decide", lambda *_: wrong)
    with pytest.raises(SolverError, match="breaks the rules"):
        verify(loads(TINY))


@pytest.mark.parametrize("seed", range(6))
def test_loose_drafts_are_solved_with_and_without_their_fill(seed):
    drafted = loads(loose_draft(14, seed))
    for puzzle in drafted, loads(kakuro_sat.dumps(drafted)):
        result = verify(puzzle)
        assert result.verdict == "multiple"
        assert result.solution != result.second
        assert obeys_rules(puzzle, result.solution)
        assert obeys_rules(puzzle, result.second)
    assert verify(drafted).solution == drafted.fill


def test_local_search_finding_nothing_proves_nothing(monkeypatch):
    monkeypatch.setattr(LocalSearch, "find", lambda *_: GaveUp())
    monkeypatch.setattr(LocalSearch, "find_second", lambda *_: GaveUp())
    assert verify(loads(kakuro_sat.dumps(loads(loose_draft(8))))).verdict == "multiple"


def test_a_depth_first_search_that_runs_out_of_effort_proves_nothing(monkeypatch):
    monkeypatch.setattr(area_search, "_REVISIONS", 0)
    for seed in range(120):
        puzzle, found = random_puzzle(seed)
        assert verify(puzzle).verdict == ("none", "unique", "multiple")[min(2, len(found))], seed


def test_the_totals_cover_a_blank_clue_and_say_so():
    result = verify(loads("X 20\\ 20\\ 20\\\n\\13 . . .\n\\13 . . .\nX . . ."))
    assert result.verdict == "none"
    assert "r4c1 across must be 34, but three cells can make at most 24" in result.reason


@pytest.mark.parametrize("seed", range(4))
def test_counting_without_listing_agrees_with_minisat(seed):
    puzzle = loads(kakuro_sat.dumps(loads(loose_draft(5, seed))))
    assert count(puzzle) == kakuro_sat.Count(independent_count(puzzle, 10**5), True)


def test_a_count_far_past_listing():
    assert count(loads(". " * 9)) == kakuro_sat.Count(362_880, True)
    bound = count(loads(loose_draft(30)))
    assert not bound.exact
    assert bound.count > 10**6


def test_a_fill_that_does_not_solve_the_puzzle_is_ignored():
    lie = ((None,) * 3, (None, 1, 2), (None, 3, 4))
    assert verify(kakuro_sat.Puzzle(loads(TWOFOLD).grid, fill=lie)) == verify(loads(TWOFOLD))


def test_stats_name_each_stage():
    stages = {stage.name: stage for stage in verify(loads(TINY), presolve=False).stats}
    assert list(stages) == ["encoding", "first solve", "second solve", "check"]
    assert stages["second solve"].clauses == stages["encoding"].clauses + 1


def test_a_misspelled_option_is_refused():
    with pytest.raises(TypeError, match="timout"):
        verify(loads(TINY), timout=1)
