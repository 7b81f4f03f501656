from collections import Counter
from contextlib import suppress
from itertools import combinations

import pytest

from kakuro_sat import LimitError, VerdictError, dumps, load, loads, repair, tighten, verify
from tests.support import (
    CASES,
    TINY,
    TWOFOLD,
    UNBALANCED,
    brute_verdict,
    clues_of,
    corpus,
    edited,
    example,
    independent_count,
    loose_draft,
    needs_corpus,
    random_puzzle,
    run,
    runs_of,
    solutions,
    stopping_at,
)


def check_changes(puzzle, found):
    assert (
        edited(puzzle, [(c.cell, c.kind, c.new) for c in found.changes]).grid == found.puzzle.grid
    )
    assert independent_count(found.puzzle, 2) == 1


def fewest_givens(solutions):
    cells = [(r, c) for r, row in enumerate(solutions[0]) for c, digit in enumerate(row) if digit]
    for size in range(len(cells) + 1):
        for chosen in combinations(cells, size):
            if 1 in Counter(tuple(rows[r][c] for r, c in chosen) for rows in solutions).values():
                return size


@pytest.mark.parametrize("batch", range(3))
def test_givens_are_the_fewest_and_sums_add_none(batch):
    for seed in range(30 * batch, 30 * batch + 30):
        puzzle, solutions = random_puzzle(seed, wrong=0)
        if len(solutions) < 2:
            continue
        found = repair(puzzle, "givens")
        check_changes(puzzle, found)
        assert (len(found.changes), found.least) == (fewest_givens(solutions), True), seed
        if (
            all(0 not in line for line in (puzzle.grid[0], [row[0] for row in puzzle.grid]))
            and puzzle.digits == 9
        ):
            found = repair(puzzle, "sums")
            check_changes(puzzle, found)
            assert "given" not in {change.kind for change in found.changes}


@pytest.mark.parametrize("by", ["givens", "sums"])
def test_a_drafted_fill_is_kept_where_it_can_be(by):
    draft = loads(loose_draft(8))
    found = repair(draft, by, seed=3)
    check_changes(draft, found)
    assert found == repair(draft, by, seed=3)
    pairs = [
        pair
        for rows in zip(draft.fill, verify(found.puzzle).solution, strict=True)
        for pair in zip(*rows, strict=True)
        if pair[0]
    ]
    kept = sum(old == new for old, new in pairs) / len(pairs)
    assert kept == 1 if by == "givens" else kept > 0.5
    for change in found.changes if by == "givens" else ():
        assert independent_count(edited(found.puzzle, [(change.cell, "given", 0)]), 2) == 2


@needs_corpus
def test_janko_257_and_some_drafts():
    (janko,) = [loads(r["grid"]) for r in corpus("published") if r["name"] == "janko-257"]
    for puzzle in janko, *(loads(record["grid"]) for record in corpus("drafts")[:2]):
        for by in "givens", "sums":
            check_changes(puzzle, found := repair(puzzle, by))
            assert puzzle is not janko or len(found.changes) <= 4


def test_an_unsolvable_puzzle_gets_its_best_fix_and_hears_of_equals():
    found = repair(loads(UNBALANCED))
    assert (len(found.changes), brute_verdict(found.puzzle)) == (1, "unique")
    assert "As good" in found.notes[1]


@pytest.mark.parametrize("by", ["sums", "givens"])
def test_each_of_many_slips_costs_one_change(by):
    puzzle = loads("\n".join(" ".join([row] * 3) for row in UNBALANCED.splitlines()[1:]))
    check_changes(puzzle, found := repair(puzzle, by))
    assert len(found.changes) == 3


def can_be_unique_with(puzzle, by, changes):
    """Any clue or given may change, and by givens any cell may gain one."""
    places = [(cell, kind) for cell, kind, _ in clues_of(puzzle)]
    for direction, clue, cells in runs_of(puzzle.grid):
        r, c = cells[0]
        black = (r + 1, c) if direction == "across" else (r, c + 1)
        places += [(black, direction)] * (by == "sums" and not clue and all(black))
        places += [((r + 1, c + 1), "given") for r, c in cells if by == "givens"]
    for chosen in combinations(dict.fromkeys(places), changes):
        loosened = edited(puzzle, [(cell, kind, 0) for cell, kind in chosen])
        runs = {}
        for direction, _, cells in runs_of(puzzle.grid):
            r, c = cells[0]
            runs[((r + 1, c) if direction == "across" else (r, c + 1)), direction] = cells
        parts = [runs.get((cell, kind)) or [(cell[0] - 1, cell[1] - 1)] for cell, kind in chosen]
        values = (tuple(sum(s[r][c] for r, c in p) for p in parts) for s in solutions(loosened))
        if 1 in Counter(values).values():
            return True
    return False


@pytest.mark.parametrize("by", ["sums", "givens"])
def test_fewest_is_true_from_every_verdict(by):
    proved = Counter()
    for seed in range(250):
        puzzle, found = random_puzzle(seed, wrong=0.6)
        if sum(row.count(0) for row in puzzle.grid) > (5 if puzzle.digits == 9 else 8):
            continue
        with suppress(VerdictError):
            mended = repair(puzzle, by)
            check_changes(puzzle, mended)
            for fewer in range(len(mended.changes) * mended.least):
                assert not can_be_unique_with(puzzle, by, fewer), seed
            proved[min(2, len(found))] += mended.least
    assert proved[0] > 5
    assert proved[2] > 2


def test_a_less_likely_fix_may_need_fewer_givens():
    check_changes(puzzle := load(CASES / "fewest-givens.txt"), found := repair(puzzle, "givens"))
    assert len(found.changes) == 4


def test_a_layout_that_generate_can_fill_is_not_given_up_on():
    check_changes(puzzle := load(CASES / "repair-gives-up.txt"), repair(puzzle))


def test_failure_prints_no_puzzle():
    for text, code in ("# digits: 2\n" + TWOFOLD, 3), (". " * 10, 4):
        done = run("repair", "-", stdin=text)
        assert (done.returncode, done.stdout) == (code, "")
    done = run("repair", "-", "--timeout", 0, stdin=TWOFOLD)
    assert (done.returncode, done.stdout) == (5, "")
    with pytest.raises(LimitError):
        repair(loads(loose_draft(9)), progress=stopping_at("small changes"))


def test_the_command_lists_its_changes_apart():
    done = run("repair", "-", "--by", "givens", stdin=TWOFOLD)
    assert brute_verdict(loads(done.stdout)) == "unique"
    assert done.stderr.endswith("unique: one change, proved to be the fewest\n")
    assert run("repair", "-", stdin=TINY).stdout == dumps(loads(TINY))


def test_tighten_leaves_only_needed_clues():
    found = tighten(example("beginner"), seed=1)
    check_changes(example("beginner"), found)
    assert found.complete
    assert found.changes
    for cell, kind, _ in clues_of(found.puzzle):
        assert independent_count(edited(found.puzzle, [(cell, kind, 0)]), 2) == 2
    with pytest.raises(VerdictError, match="more than one"):
        tighten(loads(TWOFOLD))


def test_a_blank_clue_is_filled_before_a_typed_one_is_changed():
    for name in "beginner", "easy", "medium":
        puzzle, blanked = example(name), []
        # The last sum that is blanked is the one that lets other solutions in.
        for cell, kind, _ in clues_of(puzzle):
            blanked.append((cell, kind, 0))
            if independent_count(draft := edited(puzzle, blanked), 2) == 2:
                break
        assert [change.old for change in repair(draft).changes] == [0]


def test_a_key_does_not_settle_a_doubt_about_the_reading():
    doubted, key = loads("A Kapenta\n" + TINY), verify(loads(TINY)).solution
    for answer in None, key:
        with pytest.raises(LimitError, match="there is a doubt"):
            repair(doubted, answer=answer)
