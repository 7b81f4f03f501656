"""The kernel against brute force, and compiled against interpreted."""

import json
import os
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kakuro_sat
from kakuro_sat.core.board import Layout, as_fill
from kakuro_sat.core.digits import BIT
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.core.supports import supports
from kakuro_sat.diagnosis.lint import hinges
from kakuro_sat.kernel import COMPILED, ints
from kakuro_sat.kernel.flow import Flow
from kakuro_sat.kernel.narrowing import Narrowing
from kakuro_sat.kernel.pattern import Pattern
from kakuro_sat.kernel.trial import FOUND, REFUTED, UNDECIDED, Trial
from kakuro_sat.presolve.narrowing import new_narrowing
from kakuro_sat.system.clock import Clock
from tests.support import ROOT, example, independent_count, loose_draft, random_puzzle, run


@settings(max_examples=400)
@given(st.lists(st.integers(1, 511), min_size=1, max_size=9), st.integers(1, 45))
def test_the_flat_loops_keep_what_the_big_integers_do(masks, total):
    narrowed = Narrowing(board_of(kakuro_sat.loads(f"\\{total}" + " ." * len(masks))))
    alive = narrowed.begin()
    for cell, mask in enumerate(masks, 1):
        alive = alive and narrowed.restrict(cell, mask)
    kept = tuple(narrowed.candidates)[1:] if alive else (0,) * len(masks)
    assert kept == supports(total, tuple(masks))


def trace():
    """What narrowing leaves at each strength, and after some suppositions and their undoing."""
    seen = []
    for seed in range(150):
        rng = random.Random(seed)
        puzzle = random_puzzle(seed)[0] if seed % 5 else kakuro_sat.loads(loose_draft(9, seed))
        board = board_of(puzzle)
        for strength in 2, 3, 5, 7:
            narrowed = new_narrowing(board, strength)
            seen.append(alive := bool(narrowed.begin()))
            for _ in range(6 * alive):
                seen.append([narrowed.looseness, *narrowed.candidates])
                mark = narrowed.top
                if not narrowed.restrict(rng.choice(board.layout.cells), rng.randrange(1, 512)):
                    narrowed.undo(mark)
    return seen


@pytest.mark.skipif(not COMPILED, reason="the kernel is not compiled")
def test_compiled_and_interpreted_are_equal():
    script = (
        "import json, tests.kernel.test_kernel as t; print(json.dumps([t.COMPILED, t.trace()]))"
    )
    environment = os.environ | {"KAKURO_SAT_KERNEL": "python"}
    text = subprocess.check_output([sys.executable, "-c", script], env=environment, cwd=ROOT)
    assert json.loads(text) == [False, trace()]


def test_the_version_names_the_kernel():
    assert ("compiled kernel" in run("--version").stdout) == COMPILED
    assert (
        "Python kernel" in run("--version", env=os.environ | {"KAKURO_SAT_KERNEL": "python"}).stdout
    )


@pytest.mark.parametrize("kind", dict.fromkeys([Narrowing, new_narrowing]))
def test_no_strength_loses_a_solution(kind):
    for seed in range(200):
        puzzle, solutions = random_puzzle(seed)
        for strength in (2, 3, 5, 7) * bool(solutions):
            narrowed = kind(board_of(puzzle), strength)
            assert narrowed.begin()
            for rows in solutions:
                assert all(
                    narrowed.candidates[c] & BIT[d] for c, d in enumerate(as_fill(rows)) if d
                )


@pytest.mark.parametrize("with_flow", [False, True])
def test_trial_lists_just_the_solutions(with_flow):
    for seed in range(300):
        puzzle, solutions = random_puzzle(seed)
        narrowed = new_narrowing(board := board_of(puzzle))
        if not narrowed.begin():
            assert not solutions
            continue
        trial, found = Trial(narrowed, Clock()), []
        trial.focus(board.layout.cells)
        trial.allow(0)
        assert trial.find() == UNDECIDED
        trial.allow(10**7, with_flow)
        if not trial.shave():
            assert not solutions
            continue
        assert trial.enumerate(found, 1000) == REFUTED
        wanted = [[digit for digit in as_fill(rows) if digit] for rows in solutions]
        assert sorted(list(digits.values()) for digits in found) == sorted(wanted), seed
        if found:
            trial.prefer(found[0])
            assert trial.find_rival() == (FOUND if found[1:] else REFUTED)


def test_a_rival_is_found_though_it_agrees_on_the_first_cells_supposed():
    """Beside a unique puzzle that narrowing leaves open lies a square with two solutions."""
    unique = kakuro_sat.dumps(example("expert"), "grid").splitlines()[1:]
    width = len(unique[0].split())
    square = ["X 14\\ 6\\", "\\10 . .", "\\10 . ."]
    square = [row + " X" * (width - 3) for row in square]
    for rows, wanted in (unique, REFUTED), (unique + square, FOUND), (square + unique, FOUND):
        puzzle = kakuro_sat.loads("\n".join(rows))
        assert independent_count(puzzle, 2) == (1 if wanted == REFUTED else 2)
        narrowed = new_narrowing(board := board_of(puzzle))
        assert narrowed.begin()
        trial = Trial(narrowed, Clock())
        trial.focus(board.layout.cells)
        trial.allow(10**7)
        assert trial.find() == FOUND
        assert trial.find_rival() == wanted


def test_the_flow_sees_totals_that_differ_and_never_refuses_a_solution():
    for seed in range(20):
        draft = kakuro_sat.loads(loose_draft(12, seed))
        board, fill = board_of(draft), as_fill(draft.fill)
        narrowed = new_narrowing(board)
        narrowed.begin()
        flow, cells = Flow(narrowed), ints(board.layout.cells)
        for cell in random.Random(seed).sample(board.layout.cells, 30):
            assert narrowed.restrict(cell, BIT[fill[cell]])
            assert flow.is_feasible(cells)
        longest = max(range(len(board.sums)), key=board.layout.lengths.__getitem__)
        sums = [total + (run == longest) for run, total in enumerate(board.sums)]
        narrowed = new_narrowing(board._replace(sums=sums))
        assert not (narrowed.begin() and Flow(narrowed).is_feasible(cells))


def test_a_pattern_is_sore_just_where_lint_would_object():
    sound = 0
    for seed in range(1500):
        rng = random.Random(seed)
        pattern = Pattern(5, 5, range(49), 5, (0.7, 0.4, 0), rng)
        for cell in range(8, 41):
            if 0 < cell % 7 < 6 and rng.random() < 0.88:
                pattern.flip(cell)
        layout = Layout(7, 7, list(pattern.white))
        faulty = 1 in layout.lengths or bool(layout.regions[1:] or list(hinges(layout)))
        assert bool(pattern.sore_cells()) == faulty, seed
        sound += not faulty
    assert sound > 100
