"""The kernel against brute force, and compiled against interpreted."""

import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kakuro_sat
from kakuro_sat import compiling, kernel
from kakuro_sat.core.board import Board, Layout, as_fill
from kakuro_sat.core.digits import BIT
from kakuro_sat.core.outcomes import Found, GaveUp, Refuted
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.core.supports import supports
from kakuro_sat.kernel import COMPILED, ints, one_run
from kakuro_sat.kernel.candidates import Candidates, DeadEnd, new_propagator
from kakuro_sat.kernel.flow import Flow
from kakuro_sat.kernel.propagation import Propagator
from kakuro_sat.kernel.search import LocalSearch, Search
from kakuro_sat.logic.deducer import Deducer
from kakuro_sat.logic.grade import HARDEST
from kakuro_sat.system.deadline import Deadline
from tests.support import ROOT, example, independent_count, loose_draft, random_puzzle

STRENGTHS = one_run.SETS, one_run.BOUNDS, one_run.FITTING, one_run.ARRANGEMENTS
AMPLE = 10**7
compiled_only = pytest.mark.skipif(not COMPILED, reason="the kernel is not compiled")


def all_masks(propagator):
    return propagator.masks_of(list(range(propagator.board.layout.size)))


@settings(max_examples=400)
@given(st.lists(st.integers(1, 511), min_size=1, max_size=9), st.integers(1, 45))
def test_the_flat_loops_keep_what_the_big_integers_do(masks, total):
    board = board_of(kakuro_sat.loads(f"\\{total}" + " ." * len(masks)))
    propagator = Propagator(board, one_run.ARRANGEMENTS)
    alive = propagator.start()
    for cell, mask in enumerate(masks, 1):
        alive = alive and propagator.restrict(cell, mask)
    kept = tuple(all_masks(propagator))[1:] if alive else (0,) * len(masks)
    assert kept == supports(total, tuple(masks))


def trace():
    """What propagation leaves at each strength, and after some assumptions and their undoing."""
    seen = []
    for seed in range(150):
        rng = random.Random(seed)
        puzzle = random_puzzle(seed)[0] if seed % 5 else kakuro_sat.loads(loose_draft(9, seed))
        board = board_of(puzzle)
        for strength in STRENGTHS:
            propagator = new_propagator(board, strength)
            if not propagator.start():
                seen.append("no solution")
                continue
            for _ in range(6):
                seen.append([propagator.looseness, *all_masks(propagator)])
                before = propagator.trail_length
                if not propagator.restrict(rng.choice(board.layout.cells), rng.randrange(1, 512)):
                    propagator.undo(before)
    return seen


def in_another_python(*words, cwd=ROOT, **environment):
    environment = os.environ | {"PYTHONPATH": str(cwd)} | environment
    words = [sys.executable, *words]
    return subprocess.run(words, env=environment, cwd=cwd, capture_output=True, text=True)


@compiled_only
def test_compiled_and_interpreted_are_equal():
    script = "from tests.kernel.test_kernel import *; print(json.dumps([COMPILED, trace()]))"
    done = in_another_python("-c", script, KAKURO_SAT_KERNEL="python")
    assert json.loads(done.stdout) == [False, trace()]


def test_the_version_names_the_kernel():
    version = "-m", "kakuro_sat", "--version"
    assert ("compiled kernel" in in_another_python(*version).stdout) == COMPILED
    assert "Python kernel" in in_another_python(*version, KAKURO_SAT_KERNEL="python").stdout


@compiled_only
@pytest.mark.parametrize(
    "changed", ["kernel/flow.py", "kernel/sizes.pxd", "core/line_check.py", compiling.STAMP]
)
def test_a_compiled_kernel_that_is_older_than_its_source_does_not_run(tmp_path, changed):
    package = Path(kernel.__file__).parent.parent
    shutil.copytree(package, tmp_path / "kakuro_sat")
    with open(tmp_path / "kakuro_sat" / changed, "a") as file:
        file.write("\n")
    done = in_another_python("-m", "kakuro_sat", "--version", cwd=tmp_path)
    assert "Python kernel" in done.stdout
    assert "not built from its present source" in done.stderr


@pytest.mark.parametrize("kind", dict.fromkeys([Propagator, new_propagator]))
def test_no_strength_loses_a_solution(kind):
    for seed in range(200):
        puzzle, solutions = random_puzzle(seed)
        for strength in STRENGTHS:
            propagator = kind(board_of(puzzle), strength)
            assert propagator.start() or not solutions
            masks = all_masks(propagator)
            for rows in solutions:
                assert all(masks[c] & BIT[d] for c, d in enumerate(as_fill(rows)) if d)


def solvable_boards():
    for seed in range(60):
        puzzle, solutions = random_puzzle(seed)
        if solutions:
            yield board_of(puzzle)
    for seed in range(6):
        yield board_of(kakuro_sat.loads(loose_draft(8, seed)))
    for level in kakuro_sat.Level:
        yield board_of(example(level))
        yield board_of(kakuro_sat.generate((7, 7), grade=level, seed=1))


@pytest.mark.parametrize("strength", STRENGTHS)
def test_each_strength_settles_what_the_techniques_of_its_rank_do(strength):
    for board in solvable_boards():
        deducer = Deducer(board, Deadline(), hardest=strength)
        list(deducer.inferences())
        propagator = new_propagator(board, strength)
        assert propagator.start()
        assert propagator.settled() == deducer.marks.fill


def test_each_level_that_single_runs_decide_has_a_strength():
    assert {min(rank, one_run.ARRANGEMENTS) for rank in HARDEST.values()} == set(STRENGTHS)


@pytest.mark.parametrize("with_flow", [False, True])
def test_depth_first_search_finds_just_the_solutions(with_flow):
    for seed in range(300):
        puzzle, solutions = random_puzzle(seed)
        try:
            candidates = Candidates(board_of(puzzle))
        except DeadEnd:
            assert not solutions
            continue
        search, cells, found = Search(candidates, Deadline()), candidates.layout.cells, []
        assert isinstance(search.find(cells, 0), GaveUp)
        assert not search.list_solutions(cells, [], 1000, 0)
        first = search.find(cells, AMPLE, with_flow)
        assert isinstance(first, Found if solutions else Refuted)
        if isinstance(search.shave(cells, AMPLE), Refuted):
            assert not solutions
            continue
        assert search.list_solutions(cells, found, 1000, AMPLE)
        wanted = [[digit for digit in as_fill(rows) if digit] for rows in solutions]
        assert sorted(list(digits.values()) for digits in found) == sorted(wanted), seed
        if found:
            assert first.digits in found
            second = search.find_second(found[0], AMPLE, with_flow)
            assert isinstance(second, Found if len(found) > 1 else Refuted)


def test_a_second_solution_is_found_though_it_agrees_on_the_first_cells_assumed():
    """Beside a unique puzzle that propagation leaves open lies a square with two solutions."""
    unique = kakuro_sat.dumps(example("expert"), "grid").splitlines()[1:]
    width = len(unique[0].split())
    square = ["X 14\\ 6\\", "\\10 . .", "\\10 . ."]
    square = [row + " X" * (width - 3) for row in square]
    for rows, wanted in (unique, Refuted), (unique + square, Found), (square + unique, Found):
        puzzle = kakuro_sat.loads("\n".join(rows))
        assert independent_count(puzzle, 2) == (1 if wanted is Refuted else 2)
        search = Search(Candidates(board_of(puzzle)), Deadline())
        first = search.find(board_of(puzzle).layout.cells, AMPLE)
        assert isinstance(search.find_second(first.digits, AMPLE), wanted)


@pytest.mark.skipif(not COMPILED, reason="the Python kernel takes the same steps, far more slowly")
def test_local_search_does_not_gain_errors_as_fast_as_it_loses_them_in_a_large_draft():
    side = 61
    squares = [divmod(square, side) for square in range(side * side)]
    layout = Layout(side, side, [r > 0 and c > 0 and (c + 3 * r) % 8 != 0 for r, c in squares])
    fill = [(r + c) % 9 + 1 for r, c in squares]  # runs of seven, with sums from 28 to 42
    candidates = Candidates(Board(layout, [1] * len(layout.runs), {}, 9).with_sums_of(fill))
    search = LocalSearch(candidates, random.Random(0), Deadline())
    assert isinstance(search.find(candidates.open_cells(), 5000), Found)


def test_the_flow_sees_totals_that_differ_and_never_refuses_a_solution():
    for seed in range(20):
        draft = kakuro_sat.loads(loose_draft(12, seed))
        board, fill = board_of(draft), as_fill(draft.fill)
        propagator = new_propagator(board, one_run.ARRANGEMENTS)
        assert propagator.start()
        flow, cells = Flow(propagator), ints(board.layout.cells)
        for cell in random.Random(seed).sample(board.layout.cells, 30):
            assert propagator.restrict(cell, BIT[fill[cell]])
            assert flow.is_feasible(cells)
        longest = max(range(len(board.sums)), key=board.layout.lengths.__getitem__)
        sums = list(board.sums)
        sums[longest] += 1
        propagator = new_propagator(board._replace(sums=sums), one_run.ARRANGEMENTS)
        assert not (propagator.start() and Flow(propagator).is_feasible(cells))


def test_a_assumption_leaves_nothing_behind():
    board = board_of(kakuro_sat.loads("X X X\nX . .\nX . ."))
    candidates, cells = Candidates(board), board.layout.cells
    with pytest.raises(KeyError), candidates.assuming(sums={0: 3}) as outer:
        assert (outer.holds, outer.settled_cells()) == (True, set())
        with candidates.assuming(digits={cells[0]: 1}) as inner:
            assert inner.settled_cells() == {cells[0], cells[1]}
        with candidates.assuming(digits={cells[0]: 3}) as inner:
            assert not inner.holds
        assert candidates.of(cells[0]) == BIT[1] | BIT[2]
        raise KeyError
    assert candidates.of_each(cells) == [511] * 4
    assert candidates.sum_bounds(0) == (0, 45)


def test_the_doors_refuse_what_would_reach_past_an_array():
    candidates = Candidates(board_of(example("expert")))
    search, local = (
        Search(candidates, Deadline()),
        LocalSearch(candidates, random.Random(), Deadline()),
    )
    white, runs = candidates.layout.cells[0], len(candidates.board.sums)
    for misuse in [
        lambda: candidates.of(-1),
        lambda: candidates.restrict(candidates.layout.size, 1),
        lambda: candidates.remainder(runs),
        lambda: candidates.bound_sums({0: (1, 99)}),
        lambda: search.find([0], AMPLE),  # a black cell
        lambda: search.prefer({white: 10}),
        lambda: local.stand_on({white: 10}),
        lambda: local.wander([white], [0], 1),
    ]:
        with pytest.raises((IndexError, ValueError)):
            misuse()


@pytest.mark.parametrize("outcome", [Found({}), Refuted(), GaveUp()])
def test_an_outcome_is_no_truth_value(outcome):
    with pytest.raises(TypeError):
        bool(outcome)
