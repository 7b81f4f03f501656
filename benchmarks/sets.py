"""The puzzle sets: a corpus folder's .jsonl files, or seeded ones of the same kinds."""

import json
import platform
import random
import resource
import time
from functools import cache
from pathlib import Path

import kakuro_sat
from kakuro_sat.core.board import Board, Layout, as_fill
from kakuro_sat.core.edits import changed, changes_between, values_for
from kakuro_sat.core.puzzle import board_of, grid_of
from kakuro_sat.kernel.search import random_fill
from kakuro_sat.making.patterns import random_layout, style_for
from kakuro_sat.system.deadline import Deadline


def cpu_seconds():
    """Of this process and of the children that it has waited for."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def peak_megabytes():
    """Linux counts a parent's memory into its child's ru_maxrss, but not into VmHWM."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def machine():
    info = Path("/proc/cpuinfo")
    names = (
        [line for line in info.read_text().splitlines() if "model name" in line]
        if info.exists()
        else []
    )
    processor = names[0].partition(":")[2].strip() if names else platform.machine()
    return f"{processor}, {len(names) or '?'} cores, Python {platform.python_version()}"


@cache
def records(name, corpus=None):
    """Each has `name`, `grid` and `verdict`.

    `solvable` stands for unique or multiple, and `any` for a verdict that is not known.
    """
    if corpus:
        return [json.loads(line) for line in Path(corpus, f"{name}.jsonl").read_text().splitlines()]
    rng = random.Random(name)
    make = {
        "published": lambda: [
            _made(10 + n % 6, n, ["beginner", "easy", "medium"][n % 3]) for n in range(60)
        ],
        "hard": lambda: [_made(13, n, "expert") for n in range(12)],
        "giants": lambda: [_made(30, n, None) for n in range(3)],
        "drafts": lambda: [_draft(_tidy, 9 + n % 4 if n < 16 else 24, rng) for n in range(20)],
        "frontier": lambda: [_draft(_scattered, side, rng) for side in (40, 40, 50, 50, 70, 100)],
        "typos": lambda: [_typo(record, rng) for record in records("published", None)],
        "mistyped": lambda: [_typo(record, rng) for record in records("drafts", None)[:16]],
        "unfinished": lambda: [_unfinished(record, rng) for record in records("drafts", None)[:16]],
        "slips": lambda: [
            slipped(r, 2 + n % 2, rng) for n, r in enumerate(records("published", None))
        ],
        "begun": lambda: [_begun(record, rng) for record in records("published", None)[:30]],
    }[name]
    return [{"name": f"{name}-{number}", **record} for number, record in enumerate(make())]


def _record(board, verdict, **more):
    return {"grid": kakuro_sat.dumps(kakuro_sat.Puzzle(grid_of(board))), "verdict": verdict, **more}


def _made(side, seed, grade):
    return _record(board_of(kakuro_sat.generate((side, side), grade=grade, seed=seed)), "unique")


def _tidy(side, rng):
    style = style_for(side, side, 9, gentle=True)._replace(white=0.64, whites=(0, 1))
    while not (layout := random_layout(side, side, style, rng, Deadline())):
        pass
    return layout


def _scattered(side, rng):
    """Blocks at random, and then more until every run has two to nine cells."""
    white = [r > 0 and c > 0 and rng.random() > 0.18 for r in range(side) for c in range(side)]
    while True:
        layout = Layout(side, side, white.copy())
        misfits = [run for run in layout.runs if not 2 <= len(run) <= 9]
        if not misfits:
            return layout
        for run in misfits:
            white[rng.choice(run)] = False


def _draft(draw, side, rng):
    layout = draw(side, rng)
    board = Board(layout, [1] * len(layout.runs), {}, 9)
    fill = random_fill(board._replace(sums=[0] * len(board.sums)), rng)
    return _record(board.with_sums_of(fill), "solvable")


def _mistyped(board, run, rng):
    near = [board.sums[run] + slip for slip in (-10, -2, -1, -1, 1, 1, 2, 10)]
    return rng.choice([total for total in near if total in values_for(board, run)] or near[3:5])


def _typo(record, rng):
    right = board_of(kakuro_sat.loads(record["grid"]))
    run = rng.randrange(len(right.sums))
    wrong = changed(right, {run: _mistyped(right, run, rng)})
    (fix,) = changes_between(wrong, right)
    return _record(wrong, "none", fix=[{"cell": str(fix.cell), "kind": fix.kind, "to": fix.new}])


def _unfinished(record, rng):
    """One wrong clue and one blank one. It may still have a solution."""
    right = board_of(kakuro_sat.loads(record["grid"]))
    run, blank = rng.sample(range(len(right.sums)), 2)
    return _record(changed(right, {run: _mistyped(right, run, rng), blank: 0}), "any")


def slipped(record, clues, rng):
    right = board_of(kakuro_sat.loads(record["grid"]))
    while True:
        runs = rng.sample(range(len(right.sums)), clues)
        wrong = _record(changed(right, {run: _mistyped(right, run, rng) for run in runs}), "none")
        if kakuro_sat.verify(kakuro_sat.loads(wrong["grid"])).verdict == "none":
            return wrong | {"original": record["grid"]}


def _begun(record, rng):
    """The top third's clues, and one run's digits."""
    puzzle = kakuro_sat.loads(record["grid"])
    board, fill = board_of(puzzle), as_fill(kakuro_sat.verify(puzzle).solution)
    layout = board.layout
    later = [run for run in range(len(board.sums)) if 3 * layout.clue_cell(run) >= layout.size]
    theme = {~cell: fill[cell] for cell in layout.runs[rng.choice(later)]}
    begun = changed(board, dict.fromkeys(later, 0) | theme)
    return _record(begun, "multiple", grade=kakuro_sat.grade(puzzle).grade)
