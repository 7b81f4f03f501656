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
from typing import Any, NamedTuple

import kakuro_sat
from kakuro_sat import InputError, KakuroError, LimitError, Puzzle, Verdict, reports
from kakuro_sat.core.puzzle import MAX_SIDE, board_of
from kakuro_sat.drawing.parts import parts_of
from kakuro_sat.formats import FORMATS, WRITABLE
from kakuro_sat.formats.json_puzzle import as_data
from kakuro_sat.reports import Json
from kakuro_sat.solving.typed_in import with_clues_judged

HttpReply = tuple[int, str, bytes]  # status, media type, content
_FEW_BLANKS = 4


class Question(NamedTuple):
    """One that `thinks` may take its `seconds`, and so has workers apart from the quick ones."""

    ask: Callable[[Json, float], Json | bytes]
    seconds: float
    thinks: bool


def start(puzzle: Puzzle | None) -> Json:
    parts = {
        name: [{"shape": type(shape).__name__, **shape._asdict()} for shape in shapes]
        for name, shapes in parts_of("dark").items()
    }
    return {
        "parts": parts,
        "formats": {name: FORMATS[name].suffix for name in WRITABLE},
        "grades": list(kakuro_sat.Level),
        "largest": MAX_SIDE - 1,
        "puzzle": as_data(puzzle) if puzzle else None,
        "warnings": puzzle.warnings if puzzle else (),
    }


def _puzzle(request: Json) -> Puzzle:
    return kakuro_sat.loads(json.dumps(request["puzzle"]), "json")


def _read(request: Json, _: float) -> Json:
    puzzle = with_clues_judged(kakuro_sat.loads(request["bytes"]))
    return as_data(puzzle) | ({"warnings": puzzle.warnings} if puzzle.warnings else {})


def _write(request: Json, _: float) -> bytes:
    puzzle, format = _puzzle(request), request["format"]
    return (
        kakuro_sat.render(puzzle) if format == "svg" else kakuro_sat.dumps(puzzle, format).encode()
    )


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


def _repair(request: Json, seconds: float) -> Json:
    found = kakuro_sat.repair(_puzzle(request), request["by"], timeout=seconds)
    solution = kakuro_sat.solve(found.puzzle, first=True, timeout=seconds).solution
    return reports.repair(found, "") | {"solution": solution}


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
    "read": Question(_read, 20, False),
    "write": Question(_write, 20, False),
    "check": Question(_check, 20, False),
    "verdict": Question(_verdict, 20, True),
    "diagnose": Question(_diagnose, 8, True),
    "review": Question(_review, 20, True),
    "repair": Question(_repair, 30, True),
    "hint": Question(_hint, 20, True),
    "generate": Question(_generate, 90, True),
    "dimacs": Question(_dimacs, 60, True),
    "certificate": Question(_certificate, 60, True),
}


def answer(name: str, body: bytes) -> HttpReply:
    ask, seconds, _ = QUESTIONS[name]
    status = 200
    found: Json | bytes
    try:
        request: Any = {"bytes": body} if name == "read" else json.loads(body)
        found = ask(request, seconds)
    except KakuroError as error:
        status, found = 400 if isinstance(error, InputError) else 422, {"error": str(error)}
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
