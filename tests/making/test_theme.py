"""Whatever `repair`, `tighten` and `diagnose` offer keeps the highlighted sums and digits."""

import random
from collections import Counter
from dataclasses import replace
from itertools import islice

import pytest

from kakuro_sat import (
    Black,
    InputError,
    Puzzle,
    SolverError,
    VerdictError,
    diagnose,
    load,
    loads,
    repair,
    tighten,
    verify,
)
from kakuro_sat.core.puzzle import board_of
from tests.support import CASES, TINY, TWOFOLD, edited, random_puzzle, run, runs_of, solutions

SWAP = "X X X\nX 1 2\nX 2 1\n"


def clue_places(puzzle):
    """The runs that can have a clue, as (cell, kind) with their 0-based white cells."""
    places = {}
    for kind, _, cells in runs_of(puzzle.grid):
        r, c = cells[0]
        cell = (r + 1, c) if kind == "across" else (r, c + 1)
        if all(cell):
            places[cell, kind] = cells
    return places


def bare(puzzle):
    return edited(puzzle, [(cell, kind, 0) for cell, kind in clue_places(puzzle)])


def any_fill(puzzle, rng):
    """A fill of the layout that keeps the givens, and seldom the sums."""
    return rng.choice(list(islice(solutions(bare(puzzle)), 200)) or [None])


def themed_puzzle(seed):
    """A small puzzle with highlights, and with a right, wrong or partial fill or none."""
    rng = random.Random(seed)
    puzzle, found = random_puzzle(seed, wrong=0.4)
    whites = sorted({(r + 1, c + 1) for _, _, cells in runs_of(puzzle.grid) for r, c in cells})
    clues = list(clue_places(puzzle))
    highlights = rng.sample(whites, rng.randint(1, min(3, len(whites))))
    highlights += rng.sample(clues, rng.randint(0, min(2, len(clues))))
    fill = rng.choice([None, any_fill(puzzle, rng), *rng.choices(found or [None], k=2)])
    if fill and rng.random() < 0.3:
        fill = [[digit and rng.choice([0, digit]) for digit in row] for row in fill]
    return replace(puzzle, fill=fill, highlights=highlights), found


def theme_by_brute_force(puzzle, found):
    """The sums by (cell, kind), and the digits by 0-based cell. `found` has every solution."""
    sums, digits, others = {}, {}, []
    for (row, col), part in puzzle.highlights:
        r, c = row - 1, col - 1
        square = puzzle.grid[r][c]
        if part != "cell":
            if getattr(square, part):
                sums[(row, col), part] = getattr(square, part)
        elif digit := square or (puzzle.fill and puzzle.fill[r][c]):
            digits[r, c] = digit
        else:
            others.append((r, c))
    if any(has(rows, digits) for rows in found):
        for r, c in others:
            if len({rows[r][c] for rows in found}) == 1:
                digits[r, c] = found[0][r][c]
    return sums, digits


def has(rows, digits):
    return all(rows[r][c] == digit for (r, c), digit in digits.items())


def check_keeps(puzzle, theme, unique):
    sums, digits = theme
    for ((row, col), kind), total in sums.items():
        assert getattr(puzzle.grid[row - 1][col - 1], kind) == total
    assert any(has(rows, digits) for rows in solutions(puzzle))
    assert not unique or len(list(islice(solutions(puzzle), 2))) == 1


def sums_can_make_unique(puzzle, theme):
    """By listing every fill of the layout. None if there are too many."""
    sums, digits = theme
    loosened = edited(bare(puzzle), [(*place, total) for place, total in sums.items()])
    fills = list(islice(solutions(loosened), 3000))
    if len(fills) == 3000:
        return None
    runs = clue_places(puzzle).values()
    clues = [tuple(sum(rows[r][c] for r, c in cells) for cells in runs) for rows in fills]
    times = Counter(clues)
    return any(
        times[own] == 1 and has(rows, digits) for own, rows in zip(clues, fills, strict=True)
    )


@pytest.mark.parametrize("by", ["sums", "givens"])
def test_repair_keeps_the_theme_and_fails_only_where_it_must(by):
    outcomes = Counter()
    for seed in range(150):
        puzzle, found = themed_puzzle(seed)
        theme = theme_by_brute_force(puzzle, found)
        try:
            mended = repair(puzzle, by)
        except VerdictError:
            if by == "givens":
                assert not any(has(rows, theme[1]) for rows in found), seed
            elif any(has(rows, theme[1]) for rows in found):
                assert not sums_can_make_unique(puzzle, theme), seed
            outcomes["refused"] += 1
            continue
        check_keeps(mended.puzzle, theme, unique=True)
        assert mended.puzzle.highlights == puzzle.highlights
        outcomes[min(2, len(found))] += bool(mended.changes)
    assert min(outcomes[kind] for kind in (0, 1, 2, "refused")) >= 3, outcomes


@pytest.mark.parametrize("by", ["sums", "givens"])
def test_a_key_is_refused_just_if_it_would_change_the_theme(by):
    outcomes = Counter()
    for seed in range(150):
        puzzle, found = themed_puzzle(seed)
        rng = random.Random(seed)
        if not (key := rng.choice([any_fill(puzzle, rng), *found[:2]])):
            continue
        told = diagnose(puzzle, answer=key)
        if any("mistyped" in note for note in told.notes):
            continue
        theme = sums, digits = theme_by_brute_force(puzzle, found)
        places = clue_places(puzzle)
        agrees = has(key, digits) and all(
            sum(key[r][c] for r, c in places[place]) == total for place, total in sums.items()
        )
        assert agrees != bool(told.against_key), seed
        try:
            check_keeps(repair(puzzle, by, answer=key).puzzle, theme, unique=True)
            assert agrees, seed
        except InputError:
            assert not agrees, seed
        except VerdictError:
            assert by == "sums", seed
        outcomes[agrees] += 1
    assert min(outcomes[True], outcomes[False]) > 20


def recoloured(puzzle, fix):
    grid = [list(row) for row in puzzle.grid]
    grid[fix.cell.row - 1][fix.cell.col - 1] = Black() if fix.to == "block" else 0
    return Puzzle(grid, puzzle.digits, highlights=puzzle.highlights)


def test_all_that_diagnose_offers_keeps_the_theme_and_repair_takes_its_best():
    offered = Counter()
    for seed in range(300):
        puzzle, found = themed_puzzle(seed)
        theme, told = theme_by_brute_force(puzzle, found), diagnose(puzzle)
        for fix in told.fixes:
            after = edited(puzzle, [(c.cell, c.kind, c.new) for c in fix.changes])
            check_keeps(after, theme, fix.verdict == "unique")
        for fix in told.layout_fixes:
            check_keeps(recoloured(puzzle, fix), theme, fix.verdict == "unique")
        for blank in told.blanks:
            for total in blank.sums:
                after = edited(puzzle, [(blank.cell, blank.kind, total)])
                check_keeps(after, theme, total in blank.unique)
        if told.fixes and told.fixes[0].verdict == "unique":
            assert repair(puzzle).changes == told.fixes[0].changes, seed
        if found:
            assert bool(told.notes) != any(has(rows, theme[1]) for rows in found), seed
        offered.update(fix=len(told.fixes), layout=len(told.layout_fixes), blank=len(told.blanks))
    assert min(offered.values()) > 5, offered


def test_tighten_keeps_the_theme():
    tightened = 0
    for seed in range(100):
        puzzle, found = themed_puzzle(seed)
        if len(found) == 1:
            puzzle = replace(puzzle, fill=None)
            made = tighten(puzzle, seed=seed)
            check_keeps(made.puzzle, theme_by_brute_force(puzzle, found), unique=True)
            tightened += bool(made.changes)
    assert tightened > 10


@pytest.mark.parametrize("by", ["sums", "givens"])
@pytest.mark.parametrize("seed", range(3))
def test_a_drafts_highlighted_date_stays(by, seed):
    mended = repair(load(CASES / "theme-repair.txt"), by, seed=seed).puzzle
    assert verify(mended).solution[4][4:8] == (9, 5, 8, 2)


def test_a_theme_that_cannot_be_kept_is_named_and_nothing_is_written(tmp_path):
    mended = tmp_path / "mended.txt"
    done = run("repair", "-", "-o", mended, stdin="# highlight: r2c2 r2c3 r3c2 r3c3\n" + SWAP)
    assert (done.returncode, mended.exists()) == (3, False)
    assert "highlighted theme" in done.stderr
    assert "two ways to fill r2c2, r2c3, r3c2 and r3c3" in " ".join(done.stderr.split())
    too_large = loads("# highlight: r2c1 across\n" + TINY.replace("17", "18"))
    with pytest.raises(VerdictError, match="theme cannot hold: r2c1 across 18"):
        repair(too_large)
    told = diagnose(too_large)
    assert (told.fixes, told.complete) == ((), True)


def test_diagnose_advises_the_repair_that_can_keep_any_theme():
    draft = "# highlight: r2c2 r2c3 r3c2 r3c3\n" + SWAP
    assert "--by givens (or try --by sums)" in run("diagnose", "-", stdin=draft).stderr
    assert verify(repair(loads(draft), "givens").puzzle).solution == loads(draft).fill


def test_highlighted_cells_with_no_known_digit_are_free():
    mended = repair(loads("# highlight: r2c2 r2c3 r3c2 r3c3\n" + TWOFOLD)).puzzle
    assert len(list(solutions(mended))) == 1


def test_diagnose_does_not_advise_a_repair_that_would_refuse_the_key(tmp_path):
    (key := tmp_path / "key.txt").write_text("X 4\\ 6\\\n\\3 1 2\n\\7 3 4\n")
    done = run("diagnose", "-", "--answer", key, stdin="# highlight: r2c1 across\n" + TINY)
    assert "would change the highlighted theme: r2c1 across 17" in done.stdout
    assert "To apply" not in done.stderr


def test_a_search_that_lost_the_theme_is_caught(monkeypatch):
    puzzle = loads("# highlight: r2c2\n" + SWAP)
    other = board_of(loads(TINY))
    monkeypatch.setattr("kakuro_sat.making.by_sums.SumMender.mend", lambda *_: other)
    with pytest.raises(SolverError, match="has lost the 1 in r2c2"):
        repair(puzzle)
