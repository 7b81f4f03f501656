"""What the page may ask. Each question is a few calls of the public API, in a worker process.

A request holds a puzzle and plain choices. It never names a path, a solver or a command.
"""

from __future__ import annotations

import io
import json
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import NamedTuple

import kakuro_sat
from kakuro_sat import (
    Cell,
    Doubt,
    InputError,
    KakuroError,
    LimitError,
    MissingExtraError,
    Puzzle,
    SolverError,
    Verdict,
    VerdictError,
    reports,
)
from kakuro_sat.core.digits import up_to
from kakuro_sat.core.errors import extra_of
from kakuro_sat.core.highlights import named
from kakuro_sat.core.puzzle import MAX_SIDE, board_of, with_remarks
from kakuro_sat.diagnosis.blank_clues import blank_clues
from kakuro_sat.diagnosis.prospects import Completions
from kakuro_sat.diagnosis.theme import digits_of_fill
from kakuro_sat.drawing.parts import described
from kakuro_sat.formats import FORMATS, WRITABLE
from kakuro_sat.formats.json_puzzle import as_data
from kakuro_sat.i18n.phrases import phrases_for
from kakuro_sat.making.complete import StayedOpen
from kakuro_sat.player.page import player_phrases
from kakuro_sat.reading.puzzles import read_text
from kakuro_sat.reports import Json
from kakuro_sat.solving.context import Context
from kakuro_sat.web.opening import gather, read_file, remarks_of

HttpReply = tuple[int, str, bytes]  # status, media type, content
_FEW_BLANKS = 4  # with more blank clues, the page asks for the sums of one at a time
# Past this size, a grid with no blocks can seldom be completed, so it gets only a short try.
_MOST_CELLS_WITHOUT_BLOCKS, _SECONDS_WITHOUT_BLOCKS = 16, 1
_HOW_TO_SETTLE = 'In Set, correct anything that was misread, or press "It is right".'
# What a first-time visitor sees.
_EXAMPLE = r"""# title: An example
8 8
X X X X 38\ 11\ X X
X 16\ 17\ 19\10 . . 31\ 16\
\42 . . . . . . .
\30 . . . . 6\14 . .
X 4\21 . . . . . 16\
\6 . . 17\22 . . . .
\30 . . . . . . .
X X \16 . . X X X
"""
# A request is not checked in advance. A missing key or a value of the wrong kind raises one of
# these where it is used.
_MALFORMED = (LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RecursionError)


class Question(NamedTuple):
    """`ask` gets the request and `seconds`, its time limit. One that `searches` may use it all."""

    ask: Callable[[Json, float], Json | bytes]
    seconds: float
    searches: bool


def start(puzzle: Puzzle | None) -> Json:
    """The facts that are written into the page, with the puzzle that is served, if any."""
    return {
        "parts": described("dark"),
        "phrases": player_phrases(phrases_for("en")),
        "formats": {
            name: {"ending": FORMATS[name].suffix, "holds": sorted(FORMATS[name].holds)}
            for name in WRITABLE
        },
        "grades": list(kakuro_sat.Level),
        "largest": MAX_SIDE - 1,
        "example": as_data(kakuro_sat.loads(_EXAMPLE)),
        "seconds": {name: question.seconds for name, question in QUESTIONS.items()},
        "puzzle": as_data(puzzle) if puzzle else None,
        **(remarks_of(puzzle) if puzzle else {}),
    }


def _puzzle(request: Json) -> Puzzle:
    """The request's puzzle, with the doubts about its reading that are not yet settled."""
    data = dict(request["puzzle"])
    doubts = [
        Doubt(named(one["cell"])[0].cell if one["cell"] else None, one["text"], _HOW_TO_SETTLE)
        for one in data.pop("doubts", ())
    ]
    return with_remarks(read_text(json.dumps(data), "json"), doubts)


def _write(request: Json, seconds: float) -> bytes:
    puzzle, format = _puzzle(request), request["format"]
    if format in ("svg", "html"):
        return kakuro_sat.render(puzzle, format, timeout=seconds / 3)
    return kakuro_sat.dumps(puzzle, format).encode()


def _check(request: Json, _: float) -> Json:
    """The answer's faults, and the digit sets that are left for some runs."""
    puzzle = _puzzle(request)
    sets = [
        kakuro_sat.combos(run["sum"], run["cells"], digits=puzzle.digits, require=run["has"])
        for run in request.get("runs", ())[:2]  # the two that cross in a cell
    ]
    return reports.check(kakuro_sat.check(puzzle, request["answer"])) | {"sets": sets}


def _verdict(request: Json, seconds: float) -> Json:
    return reports.result(kakuro_sat.verify(_puzzle(request), timeout=seconds), "")


def _confirm(request: Json, seconds: float) -> Json:
    """The SAT proof, with the size and the effort of each stage."""
    try:
        return reports.result(kakuro_sat.solve(_puzzle(request), timeout=seconds), "", stats=True)
    except SolverError as error:
        return {"verdict": "error", "reason": str(error)}  # so that the page takes "Unique" back


def _diagnose(request: Json, seconds: float) -> Json:
    puzzle = _puzzle(request)
    few = board_of(puzzle).sums.count(0) <= _FEW_BLANKS
    return reports.diagnosis(kakuro_sat.diagnose(puzzle, blanks=few, timeout=seconds))


def _review(request: Json, seconds: float) -> Json:
    puzzle = _puzzle(request)
    grade = kakuro_sat.grade(puzzle, timeout=seconds)
    return reports.grade(grade, "") | reports.lint(kakuro_sat.lint(puzzle))


def _sums(request: Json, seconds: float) -> Json:
    """For one blank clue: each sum that leaves a solution with the fill, and what it settles."""
    puzzle = _puzzle(request)
    board, digits = board_of(puzzle), digits_of_fill(puzzle)
    names = [board.layout.name(run) for run in range(len(board.sums))]
    run = names.index(request["run"])
    with Context(timeout=seconds) as context:
        anything = [up_to(board.digits)] * board.layout.size
        blank = next(blank_clues(board, digits, anything, context, run), None)
        if blank is None:
            return {"forces": {}}
        (blank,) = Completions(board, digits, context, Random(0)).marked([blank])
    unique = () if puzzle.doubts else blank.unique
    return {"forces": dict(blank.forces), "unique": unique, "completable": blank.completable}


def _is_wide_open(puzzle: Puzzle) -> bool:
    """Whether it has no block but its clue edge, and is too large to do well without any."""
    whites = len(board_of(puzzle).layout.cells)
    return whites == (puzzle.rows - 1) * (puzzle.cols - 1) and whites > _MOST_CELLS_WITHOUT_BLOCKS


def _complete(request: Json, seconds: float) -> Json:
    """The solution, which has no digit where a block was added.

    Blocks are also added unasked if the layout gives no puzzle at all. `obstacle` then says why.
    """
    puzzle = _puzzle(request)

    def solution_found(add_blocks: bool, timeout: float = seconds / 3) -> Json:
        made = kakuro_sat.complete(
            puzzle,
            grade=request["grade"],
            keep_givens=True,
            add_blocks=add_blocks,
            seed=int(request["seed"]),
            timeout=timeout,
        )
        return {"solution": kakuro_sat.verify(made, timeout=seconds / 3).solution}

    if request.get("add_blocks"):
        return solution_found(add_blocks=True)
    if _is_wide_open(puzzle):
        try:
            return solution_found(add_blocks=False, timeout=_SECONDS_WITHOUT_BLOCKS)
        except KakuroError:
            why = "a short search found no puzzle without blocks"
            return solution_found(add_blocks=True) | {"obstacle": why}
    try:
        return solution_found(add_blocks=False)
    except InputError as obstacle:
        return solution_found(add_blocks=True) | {"obstacle": obstacle.headline}
    except (VerdictError, StayedOpen) as obstacle:
        try:
            return solution_found(add_blocks=True) | {"obstacle": obstacle.headline}
        except KakuroError:
            raise obstacle from None  # blocks do not help, so what was typed is at fault


def _repair(request: Json, seconds: float) -> Json:
    # The time is shared out in sevenths, so that a result is never cut off: three to search, three
    # more that `repair` may take to prove, and one for the solution.
    found = kakuro_sat.repair(_puzzle(request), request["by"], timeout=seconds * 3 / 7)
    solution = kakuro_sat.solve(found.puzzle, first=True, timeout=seconds / 7).solution
    return reports.repair(found, "") | {"solution": solution}


def _step(request: Json, seconds: float) -> Json:
    marks = {Cell(row, col): digits for row, col, digits in request["marks"]}
    found = kakuro_sat.hint(_puzzle(request), request["answer"], marks=marks, timeout=seconds)
    return reports.hint(found) | {"step": found.step and reports.step_for_page(found.step)}


def _hint(request: Json, seconds: float) -> Json:
    found = kakuro_sat.explain(_puzzle(request), request["answer"], next_only=True, timeout=seconds)
    return reports.explanation(found)


def _generate(request: Json, seconds: float) -> Json:
    size = int(request["rows"]), int(request["cols"])
    made = kakuro_sat.generate(
        size,
        grade=request["grade"],
        digits=request["digits"],
        seed=int(request["seed"]),
        timeout=seconds,
    )
    return as_data(made)


def _dimacs(request: Json, seconds: float) -> bytes:
    return kakuro_sat.export(_puzzle(request), timeout=seconds).encode()


def _certificate(request: Json, seconds: float) -> bytes:
    packed = io.BytesIO()
    with tempfile.TemporaryDirectory(prefix="kakuro-sat-") as folder:
        result = kakuro_sat.certify(_puzzle(request), folder, timeout=seconds)
        if result.verdict == Verdict.UNKNOWN:
            raise LimitError(result.reason)
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            for path in sorted(Path(folder).iterdir()):
                archive.write(path, f"certificate/{path.name}")
    return packed.getvalue()


QUESTIONS = {
    "sums": Question(_sums, seconds=8, searches=True),
    "complete": Question(_complete, seconds=90, searches=True),
    "step": Question(_step, seconds=20, searches=True),
    "read": Question(read_file, seconds=60, searches=False),
    "gather": Question(gather, seconds=60, searches=False),
    "write": Question(_write, seconds=20, searches=False),
    "verdict": Question(_verdict, seconds=20, searches=True),
    "confirm": Question(_confirm, seconds=30, searches=True),
    "diagnose": Question(_diagnose, seconds=8, searches=True),
    "review": Question(_review, seconds=20, searches=True),
    "repair": Question(_repair, seconds=56, searches=True),
    "generate": Question(_generate, seconds=90, searches=True),
    "dimacs": Question(_dimacs, seconds=60, searches=True),
    "certificate": Question(_certificate, seconds=60, searches=True),
    # The page does without these two, which stay for programs that call them.
    "check": Question(_check, seconds=20, searches=False),
    "hint": Question(_hint, seconds=20, searches=True),
}


def answer(name: str, body: bytes, flags: dict[str, str] | None = None) -> HttpReply:
    """The body is JSON, except for "read", where it is a file and `flags` say how to read it."""
    ask, seconds, _ = QUESTIONS[name]
    status = 200
    found: Json | bytes
    try:
        if name == "read":
            request: Json = {**(flags or {}), "bytes": body}
        else:
            request = json.loads(body)
        found = ask(request, seconds)
    except InputError as error:
        status, found = 400, {"error": error.for_workbench()}
    except MissingExtraError as error:
        status, found = 422, {"error": error.for_workbench(), "extra": extra_of(error)}
    except KakuroError as error:
        status, found = 422, {"error": error.for_workbench()}
    except _MALFORMED as error:
        status, found = 400, {"error": f"the request is malformed: {error!r}"}
    if isinstance(found, bytes):
        return status, "application/octet-stream", found
    return status, "application/json", json.dumps(found).encode()


def warm_up() -> None:
    """Load the engine before the first question comes."""
    kakuro_sat.diagnose(kakuro_sat.loads("X 3\\ 3\\\n\\3 . .\n\\3 . ."))
