"""What a new technique needs beside its function and its entry. Each failure says what to do."""

import json
import re

import pytest

from kakuro_sat import loads, verify
from kakuro_sat.core.board import as_fill
from kakuro_sat.core.digits import BIT
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.kernel import one_run
from kakuro_sat.logic.deducer import Deducer
from kakuro_sat.logic.grade import HARDEST
from kakuro_sat.logic.techniques import TECHNIQUES
from kakuro_sat.system.deadline import Deadline
from tests.support import ROOT, example

# The techniques whose deductions the kernel makes too, under the strength that first includes them.
IN_THE_KERNEL = {
    one_run.SETS: {"last-cell", "single-candidate", "magic", "possible-digits"},
    one_run.BOUNDS: {"bounds"},
    one_run.FITTING: {"one-home", "pairing", "fitting-sets"},
}

each_technique = pytest.mark.parametrize("technique", TECHNIQUES, ids=lambda one: one.name)


def documented_ranks():
    page = (ROOT / "docs" / "explaining.md").read_text("utf-8")
    ranks = {}
    for rank, names in re.findall(r"^\| (\d+) \| (`[^|]+`) \|", page, re.MULTILINE):
        for name in re.findall(r"`([^`]+)`", names):
            ranks[name] = int(rank)
    return ranks


def test_the_table_is_in_order_of_rank_and_has_no_name_twice():
    ranks = [technique.rank for technique in TECHNIQUES]
    assert ranks == sorted(ranks), "The deducer tries TECHNIQUES in order: sort it by rank."
    names = [technique.name for technique in TECHNIQUES]
    assert len(set(names)) == len(names), "Give each technique a name of its own."


def test_the_manual_lists_each_technique_at_its_rank():
    ranks = {technique.name: technique.rank for technique in TECHNIQUES}
    assert documented_ranks() == ranks, "Bring the table in docs/explaining.md up to date."


@each_technique
def test_an_entry_is_complete(technique):
    looks = [look for look in (technique.in_run, technique.at_cell, technique.on_grid) if look]
    assert len(looks) == 1, "Give exactly one of in_run, at_cell and on_grid."
    assert technique.idea.endswith("."), "A hint shows the idea as it is: write a whole sentence."
    assert technique.cost.fixed > 0, "A step that is free would be told in every route."
    assert technique.rank <= max(HARDEST.values()), (
        "No level allows this rank: raise the last of HARDEST in logic/grade.py."
    )


@each_technique
def test_the_kernel_knows_each_technique_of_the_ranks_that_it_stands_for(technique):
    """The generator judges a level with the kernel, and `grade` with the techniques."""
    if technique.rank > one_run.ARRANGEMENTS:
        return
    if technique.rank > max(IN_THE_KERNEL):
        assert technique.in_run, (
            "At this rank the kernel deduces all that one run shows, and no more. "
            f"Give a technique that sees further a rank above {one_run.ARRANGEMENTS}."
        )
        return
    strength = min(strength for strength in IN_THE_KERNEL if strength >= technique.rank)
    assert technique.name in IN_THE_KERNEL[strength], (
        f"Make strength {strength} in kernel/one_run.py deduce what {technique.name} does, and "
        f"list it in IN_THE_KERNEL. Or give it a rank above {max(IN_THE_KERNEL)}."
    )


def test_each_technique_is_used_on_some_puzzle_and_keeps_its_solution():
    hard = (ROOT / "tests" / "solving" / "hard.jsonl").read_text("utf-8").splitlines()
    puzzles = [example(name) for name in ("beginner", "easy", "medium", "hard", "expert", "large")]
    puzzles += [loads(one["grid"]) for one in map(json.loads, hard) if one["verdict"] == "unique"]
    unused = {technique.name for technique in TECHNIQUES}
    for puzzle in puzzles:
        fill = as_fill(verify(puzzle).solution)
        for inference in Deducer(board_of(puzzle), Deadline()).inferences():
            unused.discard(inference.technique.name)
            kept = inference.deduction.keep.items()
            assert all(mask & BIT[fill[cell]] for cell, mask in kept), inference.technique.name
        if not unused:
            break
    assert not unused, "Add a puzzle to this test whose grading needs each of these."
