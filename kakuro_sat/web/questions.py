"""What the page may ask. Each question is a few calls of the public API, in a worker process.

A request holds a puzzle and plain choices. It never names a path, a solver or a command.
"""

from __future__ import annotations

import io
import json
import tempfile
import zipfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

import kakuro_sat
from kakuro_sat import (
    Cell,
    InputError,
    KakuroError,
    LimitError,
    Puzzle,
    Verdict,
    reports,
)
from kakuro_sat.core.digits import up_to
from kakuro_sat.core.errors import without_command_line
from kakuro_sat.core.puzzle import MAX_SIDE, board_of, partial_fill, written_in
from kakuro_sat.diagnosis.blank_clues import blank_clues
from kakuro_sat.drawing.parts import described
from kakuro_sat.formats import FORMATS, WRITABLE
from kakuro_sat.formats.json_puzzle import as_data
from kakuro_sat.formats.passages import Passage
from kakuro_sat.formats.reading import read
from kakuro_sat.loading.contents import passages
from kakuro_sat.reports import Json
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.typed_in import with_clues_judged
from kakuro_sat.solving.verdict import decide

HttpReply = tuple[int, str, bytes]  # status, media type, content
_FEW_BLANKS = 4
_MOST_OPENED = 100
_ENTRIES = "The digits in white cells are your entries in Play. If they are givens, type them here."


class Question(NamedTuple):
    """One that `thinks` may take its `seconds`, and so has workers apart from the quick ones."""

    ask: Callable[[Json, float], Json | bytes]
    seconds: float
    thinks: bool


def start(puzzle: Puzzle | None) -> Json:
    return {
        "parts": described("dark"),
        "formats": {name: FORMATS[name].suffix for name in WRITABLE},
        "holds": {name: sorted(FORMATS[name].holds) for name in WRITABLE},
        "grades": list(kakuro_sat.Level),
        "largest": MAX_SIDE - 1,
        "puzzle": as_data(puzzle) if puzzle else None,
        "warnings": list(map(without_command_line, puzzle.warnings)) if puzzle else [],
    }


def _puzzle(request: Json) -> Puzzle:
    return kakuro_sat.loads(json.dumps(request["puzzle"]), "json")


def _read(request: Json, _: float) -> Json:
    """The first puzzle, with any others in `more`."""
    found = passages(request["bytes"])
    if found[_MOST_OPENED:]:
        raise InputError(f"there are {len(found):,} puzzles here, and the most is {_MOST_OPENED}")
    first, *more = (
        _opened(
            with_clues_judged(read(_unremarked(passage), across_first="across_first" in request))
        )
        | _seen(passage)
        for passage in found
    )
    return first | ({"more": more} if more else {})


def _unremarked(passage: Passage) -> Passage:
    if seen := passage.sighting:
        entries = [_ENTRIES] if any(seen.digits) else []
        return passage._replace(warnings=(*seen.passed_over, *seen.remarks, *entries))
    return passage


def _seen(passage: Passage) -> Json:
    """The page marks a picture's doubts on the grid, and keeps its entries as play."""
    if not (seen := passage.sighting):
        return {}
    return {"doubts": reports.doubts(seen.doubts), "entries": seen.entries}


def _opened(puzzle: Puzzle) -> Json:
    warnings = list(map(without_command_line, puzzle.warnings))
    return as_data(puzzle) | ({"warnings": warnings} if warnings else {})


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
        for run in request.get("runs", ())[:2]
    ]
    return reports.check(kakuro_sat.check(puzzle, request["answer"])) | {"sets": sets}


def _verdict(request: Json, seconds: float) -> Json:
    return reports.result(kakuro_sat.verify(_puzzle(request), timeout=seconds), "")


def _diagnose(request: Json, seconds: float) -> Json:
    puzzle = _puzzle(request)
    few = board_of(puzzle).sums.count(0) <= _FEW_BLANKS
    return reports.diagnosis(kakuro_sat.diagnose(puzzle, blanks=few, timeout=seconds))


def _review(request: Json, seconds: float) -> Json:
    puzzle = _puzzle(request)
    return reports.grade(kakuro_sat.grade(puzzle, timeout=seconds), "") | reports.lint(
        kakuro_sat.lint(puzzle)
    )


def _sums(request: Json, seconds: float) -> Json:
    """For one blank clue: each sum that leaves a solution, with the digits that it settles."""
    board = board_of(_puzzle(request))
    run = [board.layout.name(run) for run in range(len(board.sums))].index(request["run"])
    with Context(timeout=seconds) as context:
        fill = decide(board, context, prove=False).first
        context.clock.check()
        anything = [up_to(board.digits)] * board.layout.size
        blank = next(blank_clues(board, fill, anything, context, run), None) if fill else None
    return {"forces": dict(blank.forces), "unique": blank.unique} if blank else {"forces": {}}


def _complete(request: Json, seconds: float) -> Json:
    puzzle = _puzzle(request)
    made = kakuro_sat.complete(
        puzzle,
        grade=request["grade"],
        givens=not puzzle.fill,
        seed=int(request["seed"]),
        timeout=seconds / 3,
    )
    return {"solution": kakuro_sat.verify(made, timeout=seconds / 3).solution}


def _repair(request: Json, seconds: float) -> Json:
    # Steering, searching, proving and solving each have a share, so a result is never cut off.
    puzzle = _puzzle(request)
    if begun := partial_fill(puzzle):
        steered = Puzzle(written_in(puzzle, begun), puzzle.digits)
        fill = kakuro_sat.solve(steered, first=True, timeout=seconds / 8).solution
        puzzle = replace(puzzle, fill=fill)
    found = kakuro_sat.repair(puzzle, request["by"], timeout=seconds * 3 / 8)
    solution = kakuro_sat.solve(found.puzzle, first=True, timeout=seconds / 8).solution
    return reports.repair(found, "") | {"solution": solution}


def _step(request: Json, seconds: float) -> Json:
    marks = {Cell(row, col): digits for row, col, digits in request["marks"]}
    found = kakuro_sat.hint(_puzzle(request), request["answer"], marks=marks, timeout=seconds)
    return reports.hint(found)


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
    "sums": Question(_sums, 8, True),
    "complete": Question(_complete, 90, True),
    "step": Question(_step, 20, True),
    "read": Question(_read, 20, False),
    "write": Question(_write, 20, False),
    "verdict": Question(_verdict, 20, True),
    "diagnose": Question(_diagnose, 8, True),
    "review": Question(_review, 20, True),
    "repair": Question(_repair, 64, True),
    "generate": Question(_generate, 90, True),
    "dimacs": Question(_dimacs, 60, True),
    "certificate": Question(_certificate, 60, True),
    # The page does without these two, which stay for programs that call them.
    "check": Question(_check, 20, False),
    "hint": Question(_hint, 20, True),
}


def answer(name: str, body: bytes, flags: tuple[str, ...] = ()) -> HttpReply:
    ask, seconds, _ = QUESTIONS[name]
    status = 200
    found: Json | bytes
    try:
        request: Any = (
            dict.fromkeys(flags) | {"bytes": body} if name == "read" else json.loads(body)
        )
        found = ask(request, seconds)
    except InputError as error:
        status, found = 400, {"error": error.for_workbench()}
    except KakuroError as error:
        status, found = 422, {"error": error.for_workbench()}
    except (
        LookupError,
        TypeError,
        ValueError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        status, found = 400, {"error": f"the request is malformed: {error!r}"}
    if isinstance(found, bytes):
        return status, "application/octet-stream", found
    return status, "application/json", json.dumps(found).encode()


def warm_up() -> None:
    """Load the engine before the first question comes."""
    kakuro_sat.diagnose(kakuro_sat.loads("X 3\\ 3\\\n\\3 . .\n\\3 . ."))
