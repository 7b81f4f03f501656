import json

import pytest

from kakuro_sat import Black, Cell, diagnose, load, loads, verify
from kakuro_sat.core.edits import keeping
from kakuro_sat.core.puzzle import board_of, with_board
from kakuro_sat.diagnosis import conflict
from kakuro_sat.diagnosis.conflict import Conflict
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import Decision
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
    stopping_at,
)


def assert_minimal(puzzle, found):
    members = [(clue.cell, clue.kind, clue.value) for clue in found.conflict]
    assert set(members) <= set(clues_of(puzzle))
    bare = edited(puzzle, [(cell, kind, 0) for cell, kind, _ in clues_of(puzzle)])
    assert found.minimal
    assert not independent_count(edited(bare, members))
    for member in members:
        assert independent_count(edited(bare, [other for other in members if other != member]))


def applied(puzzle, fix):
    return edited(puzzle, [(change.cell, change.kind, change.new) for change in fix.changes])


@pytest.mark.parametrize("presolve", [True, False])
@pytest.mark.parametrize("batch", range(4))
@pytest.mark.thorough(quick=4)
def test_against_brute_force(batch, presolve):
    for seed in range(30 * batch, 30 * batch + (30 if presolve else 6)):
        puzzle, solutions = random_puzzle(seed, wrong=0.4)
        found = diagnose(puzzle, presolve=presolve)
        assert found.verdict == ("none", "unique", "multiple")[min(2, len(solutions))]
        if not solutions:
            check_none(puzzle, found)
        elif solutions[1:]:
            check_multiple(puzzle, found, solutions)


def check_none(puzzle, found):
    assert_minimal(puzzle, found)
    singles = {
        (cell, kind, value)
        for cell, kind, _ in clues_of(puzzle)
        for value in range(1, puzzle.digits + 1 if kind == "given" else 36)
        if independent_count(edited(puzzle, [(cell, kind, value)]))
    }
    offered = [fix.changes[0] for fix in found.fixes if len(fix.changes) == 1]
    assert {(change.cell, change.kind, change.new) for change in offered} == singles
    assert not singles or len(found.fixes) == len(singles)
    assert all(fix.verdict == brute_verdict(applied(puzzle, fix)) for fix in found.fixes)
    verdicts = [fix.verdict for fix in found.fixes]
    assert verdicts == sorted(verdicts, reverse=True)


def check_multiple(puzzle, found, solutions):
    cells = [Cell(r + 1, c + 1) for r in range(puzzle.rows) for c in range(puzzle.cols)]
    digits = {cell: {rows[cell.row - 1][cell.col - 1] for rows in solutions} for cell in cells}
    assert found.complete
    assert dict(found.open) == {c: tuple(sorted(d)) for c, d in digits.items() if len(d) > 1}
    product = 1
    for area in found.areas:
        ways = {tuple(rows[r - 1][c - 1] for r, c in area.cells) for rows in solutions}
        assert bool(area.swap) == (len(ways) == 2)
        product *= len(ways)
    assert product == len(solutions)
    blanks = {}
    for direction, clue, run_cells in runs_of(puzzle.grid):
        r, c = run_cells[0]
        cell = (r + 1, c) if direction == "across" else (r, c + 1)
        if not clue and all(cell):
            sums = [sum(rows[r][c] for r, c in run_cells) for rows in solutions]
            blanks[cell, direction] = (
                sorted(set(sums)),
                sorted(s for s in sums if sums.count(s) == 1),
            )
    assert {(b.cell, b.kind): (list(b.sums), list(b.unique)) for b in found.blanks} == blanks


@needs_corpus
@pytest.mark.parametrize("part", range(4))
def test_the_typos_of_published_puzzles(part):
    for record in corpus("typos")[:80][part::4] + corpus("typos")[100:][part::4]:
        puzzle = loads(record["grid"])
        found = diagnose(puzzle)
        fixes = [{(str(c.cell), c.kind, c.new) for c in fix.changes} for fix in found.fixes]
        assert {(c["cell"], c["kind"], c["to"]) for c in record["fix"]} in fixes, record["name"]
        if len(found.conflict) < 12:  # benchmarks/ checks the large ones too
            assert_minimal(puzzle, found)


def test_two_separate_slips_get_a_pair_of_changes():
    puzzle = loads("X 3\\ 4\\ X 9\\ 11\\\n\\4 . . \\17 . .\n\\4 . . \\4 . .")
    found = diagnose(puzzle)
    assert [(i.across, i.down) for i in found.imbalances] == [(8, 7), (21, 20)]
    assert found.fixes
    assert all(
        len(fix.changes) == 2 and independent_count(applied(puzzle, fix)) for fix in found.fixes
    )


def test_a_cells_two_sides_exchanged():
    right = example("medium")
    slips = set()
    for r, row in enumerate(right.grid, 1):
        for c, square in enumerate(row, 1):
            if isinstance(square, Black) and all(square) and abs(square.down - square.across) > 4:
                exchanged = [((r, c), "down", square.across), ((r, c), "across", square.down)]
                fixes = diagnose(puzzle := edited(right, exchanged)).fixes
                if len(fixes[0].changes) == 2:
                    slips |= {fix.slip for fix in fixes if applied(puzzle, fix).grid == right.grid}
    assert slips == {"down and across exchanged"}


def test_a_limit_is_owned_up_to(monkeypatch):
    found = diagnose(loads(loose_draft(9)), progress=stopping_at("open cells"))
    assert (found.verdict, found.complete) == ("multiple", False)
    monkeypatch.setattr(conflict, "decide", lambda *_, **__: Decision("unknown"))
    assert not diagnose(example("typo")).minimal


def test_the_command_speaks_the_agreed_json():
    done = run("diagnose", "-", "--json", stdin=UNBALANCED)
    data = json.loads(done.stdout)
    assert done.returncode == 4
    assert set(data["conflict"][0]) == {"cell", "kind", "value"}
    assert set(data["fixes"][0]["changes"][0]) == {"cell", "kind", "from", "to"}
    data = json.loads(run("diagnose", "-", "--json", stdin=TWOFOLD).stdout)
    assert (data["open"]["r2c2"], data["complete"]) == ([1, 2], True)
    assert "1 and 2 can trade places" in run("diagnose", "-", stdin=TWOFOLD).stdout
    assert run("diagnose", "-", stdin=TINY).returncode == 0


@pytest.mark.parametrize("name", ["opposite-slips", "slip-and-blank", "wide-boundary"])
def test_a_total_explains_a_large_conflict_with_numbers_that_add_up(name):
    puzzle = load(CASES / f"{name}.txt")
    with Context() as context:
        conflict = Conflict(board_of(puzzle), context)
        conflict.explain()
    total = conflict.total
    runs = {str(one): one for one in puzzle.runs}
    cells = {"across": set(), "down": set()}
    for clue in total.clues:
        cells[clue.kind].update(runs[f"{clue.cell} {clue.kind}"].cells)
    assert set(total.boundary) == cells["across"] ^ cells["down"]
    for kind, stated in ("across", total.across), ("down", total.down):
        assert sum(clue.value for clue in total.clues if clue.kind == kind) == stated
        assert f" is {stated}" in total.text
    assert len(total.boundary) + len(total.against) < 16
    kept = keeping(board_of(puzzle), conflict.items)
    assert verify(with_board(puzzle, kept)).verdict == "none"


def test_the_command_gives_the_total_in_place_of_the_list():
    said = " ".join(run("diagnose", CASES / "slip-and-blank.txt", "--timeout", 3).stdout.split())
    assert "They cover the same cells, except" in said
    assert "[.]" in said
    assert "in brackets cannot all hold" not in said


def test_the_time_limit_ends_a_search_through_values_that_all_fail():
    # Each 99 on the left could be any of many sums, and no sum mends the one on the right.
    left = "X 99\\ X", "X . .", "X . .", "X X X"
    right = "X 20\\ 20\\ 20\\", "\\99 . . .", "\\17 . . .", "\\17 . . ."
    rows = [" ".join([one] * 16 + [other]) for one, other in zip(left, right, strict=True)]
    found = diagnose(loads("\n".join(rows)), timeout=0.3)
    assert (found.verdict, found.complete) == ("none", False)
