"""What the page may ask. Each question is a few calls of the public API, in a worker process.

A request holds a puzzle and plain choices. It never names a path, a solver or a command. Its
keys are the parameters of the question's function, and requests.py checks them.
"""

from __future__ import annotations

import io
import json
import tempfile
import traceback
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Literal, NamedTuple

import kakuro_sat
from kakuro_sat import (
    Cell,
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
from kakuro_sat.core.puzzle import MAX_SIDE, board_of
from kakuro_sat.drawing.parts import described
from kakuro_sat.formats import FORMATS, WRITABLE
from kakuro_sat.formats.json_puzzle import as_data
from kakuro_sat.i18n.phrases import phrases_for
from kakuro_sat.making.complete import StayedOpen
from kakuro_sat.making.suggestions import suggest_sums
from kakuro_sat.player.page import player_phrases
from kakuro_sat.reports import Json
from kakuro_sat.web.opening import gather, read_file, remarks_of
from kakuro_sat.web.requests import arguments_for, parsed

HttpReply = tuple[int, str, bytes]  # status, media type, content
# Past this size, a grid with no blocks can seldom be completed, so it gets only a short try.
_MOST_CELLS_WITHOUT_BLOCKS, _SECONDS_WITHOUT_BLOCKS = 16, 1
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


class Question(NamedTuple):
    """`ask` may take `seconds`, which is its time limit.

    One that `searches` may use it all, so it has other workers than those that read and write.
    """

    ask: Callable[..., Json | bytes]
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


def _write(puzzle: Puzzle, format: str, seconds: float) -> bytes:
    if format in ("svg", "html"):
        return kakuro_sat.render(puzzle, format, timeout=seconds / 3)
    return kakuro_sat.dumps(puzzle, format).encode()


def _verdict(puzzle: Puzzle, seconds: float) -> Json:
    return reports.result(kakuro_sat.verify(puzzle, timeout=seconds), "")


def _confirm(puzzle: Puzzle, seconds: float) -> Json:
    """The SAT proof, with the size and the effort of each stage."""
    try:
        return reports.result(kakuro_sat.solve(puzzle, timeout=seconds), "", stats=True)
    except SolverError as error:
        return {"verdict": "error", "reason": str(error)}  # so that the page takes "Unique" back


def _diagnose(puzzle: Puzzle, blanks: bool | None, quick: bool | None, seconds: float) -> Json:
    found = kakuro_sat.diagnose(puzzle, blanks=bool(blanks), quick=bool(quick), timeout=seconds)
    return reports.diagnosis(found)


def _review(puzzle: Puzzle, seconds: float) -> Json:
    grade = kakuro_sat.grade(puzzle, timeout=seconds)
    return reports.grade(grade, "") | reports.lint(kakuro_sat.lint(puzzle))


def _sums(puzzle: Puzzle, run: str, solutions: list[list[int]] | None, seconds: float) -> Json:
    """The sums for one blank clue. `solutions` are those of the last such answer."""
    layout = board_of(puzzle).layout
    names = [layout.name(one) for one in range(len(layout.runs))]
    if run not in names:
        raise InputError("the puzzle has no such run")
    found = suggest_sums(puzzle, names.index(run), solutions or [], seconds)
    unique = () if puzzle.doubts else found.unique
    return found._asdict() | {"forces": dict(found.forces), "unique": unique}


def _is_wide_open(puzzle: Puzzle) -> bool:
    """Whether it has no block but its clue edge, and is too large to do well without any."""
    whites = len(board_of(puzzle).layout.cells)
    return whites == (puzzle.rows - 1) * (puzzle.cols - 1) and whites > _MOST_CELLS_WITHOUT_BLOCKS


def _complete(
    puzzle: Puzzle, grade: str | None, seed: int, add_blocks: bool | None, seconds: float
) -> Json:
    """The solution, which has no digit where a block was added.

    Blocks are also added unasked if the layout gives no puzzle at all. `obstacle` then says why.
    """

    def solution_found(add_blocks: bool, timeout: float = seconds / 3) -> Json:
        made = kakuro_sat.complete(
            puzzle, grade=grade, keep_givens=True, add_blocks=add_blocks, seed=seed, timeout=timeout
        )
        return {"solution": kakuro_sat.verify(made, timeout=seconds / 3).solution}

    if add_blocks:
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


def _repair(puzzle: Puzzle, by: Literal["sums", "givens"], seconds: float) -> Json:
    # A repair may take its time twice: once to search, and once to prove.
    return reports.repair(kakuro_sat.repair(puzzle, by, timeout=seconds / 2), "")


def _step(
    puzzle: Puzzle, answer: list[list[int | None]], marks: list[list[list[int]]], seconds: float
) -> Json:
    """The next step for a player. `answer` and `marks` have a place for each cell of the grid."""
    marked = {
        Cell(r, c): digits
        for r, row in enumerate(marks, 1)
        for c, digits in enumerate(row, 1)
        if digits
    }
    found = kakuro_sat.hint(puzzle, answer, marks=marked, timeout=seconds)
    return reports.hint(found) | {"step": found.step and reports.step_for_page(found.step)}


def _generate(
    rows: int, cols: int, digits: int, grade: str | None, seed: int, seconds: float
) -> Json:
    made = kakuro_sat.generate((rows, cols), grade=grade, digits=digits, seed=seed, timeout=seconds)
    return as_data(made)


def _dimacs(puzzle: Puzzle, seconds: float) -> bytes:
    return kakuro_sat.export(puzzle, timeout=seconds).encode()


def _certificate(puzzle: Puzzle, seconds: float) -> bytes:
    packed = io.BytesIO()
    with tempfile.TemporaryDirectory(prefix="kakuro-sat-") as folder:
        result = kakuro_sat.certify(puzzle, folder, timeout=seconds)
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
    "diagnose-longer": Question(_diagnose, seconds=120, searches=True),
    "review": Question(_review, seconds=20, searches=True),
    "repair": Question(_repair, seconds=48, searches=True),
    "generate": Question(_generate, seconds=90, searches=True),
    "dimacs": Question(_dimacs, seconds=60, searches=True),
    "certificate": Question(_certificate, seconds=60, searches=True),
}


def _ask(name: str, body: bytes, flags: dict[str, str]) -> Json | bytes:
    ask, seconds, _ = QUESTIONS[name]
    if name == "read":
        request: object = {flag: parsed(value) for flag, value in flags.items()} | {"content": body}
    else:
        request = parsed(body)
    return ask(**arguments_for(ask, request, seconds=float(seconds)))


def _our_fault(error: Exception) -> str:
    place = traceback.extract_tb(error.__traceback__)[-1]
    return (
        "This is a bug in kakuro-sat, and no fault of yours. Please report it: "
        f"{error!r} in {Path(place.filename).name}, line {place.lineno}."
    )


def answer(name: str, body: bytes, flags: dict[str, str] | None = None) -> HttpReply:
    """Answer a question. The body is JSON, or for "read" a file, whose choices are in `flags`."""
    try:
        found = _ask(name, body, flags or {})
        if isinstance(found, bytes):
            return 200, "application/octet-stream", found
        return _json_reply(200, found)
    except InputError as error:
        return _json_reply(400, {"error": error.for_workbench()})
    except MissingExtraError as error:
        return _json_reply(422, {"error": error.for_workbench(), "extra": error.extra})
    except KakuroError as error:
        return _json_reply(422, {"error": error.for_workbench()})
    except MemoryError:
        return _json_reply(422, {"error": "the memory ran out"})
    except Exception as error:
        return _json_reply(500, {"error": _our_fault(error), "bug": True})


def _json_reply(status: int, data: Json) -> HttpReply:
    return status, "application/json", json.dumps(data).encode()


def warm_up() -> None:
    """Load the engine before the first question comes."""
    kakuro_sat.diagnose(kakuro_sat.loads("X 3\\ 3\\\n\\3 . .\n\\3 . ."))
