"""Results as JSON, for `--json` and for the workbench. These keys are public."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import fields, is_dataclass
from typing import TYPE_CHECKING, Any

from kakuro_sat.core.board import Cell

if TYPE_CHECKING:
    from kakuro_sat import (
        Check,
        Count,
        Decoded,
        Diagnosis,
        Explanation,
        Finding,
        Grade,
        Hint,
        Remark,
        Repair,
        Result,
        Scan,
        Step,
    )
    from kakuro_sat.scanning.findings import ScannedPuzzle

Json = dict[str, Any]
_KEY_OF = {"old": "from", "new": "to"}  # a change's fields could not be named as its keys are


def _present(**optional: object) -> Json:
    """The keys that have a value. An optional key is left out, and is never null."""
    return {key: value for key, value in optional.items() if value is not None}


def _plain(value: Any) -> Any:
    """Turn a part of a result into JSON data. A cell is given by its name, as "r2c3"."""
    if isinstance(value, Cell):
        return str(value)
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, Mapping):
        return {str(key): _plain(one) for key, one in value.items()}
    if is_dataclass(value):
        return _fields(value, *[field.name for field in fields(value)])
    return value


def _fields(found: object, *names: str) -> Json:
    return {_KEY_OF.get(name, name): _plain(getattr(found, name)) for name in names}


def result(found: Result, source: str, stats: bool = False) -> Json:
    stages = _plain(found.stats) if stats else None
    extra = _present(second=found.second, reason=found.reason, proof=found.proof, stats=stages)
    return {"source": source, "verdict": found.verdict, "solution": found.solution, **extra}


def count(found: Count, listing: bool) -> Json:
    extra = _present(solutions=found.solutions if listing else None, reason=found.reason)
    extra |= _present(stopped_by=found.stopped_by)
    return {"count": found.count, "exact": found.exact, **extra}


def check(found: Check) -> Json:
    return _fields(found, "solved", "empty", "faults")


def doubts(found: Iterable[Remark]) -> list[Json]:
    return [_fields(doubt, "cell", "text") for doubt in found]


def scanned(seen: ScannedPuzzle | None) -> Json:
    """What a picture adds to the verdict on one of its puzzles."""
    if not seen:
        return {}
    answers = list(map(_plain, seen.answers))
    return _present(doubts=doubts(seen.doubts) or None, answers=answers or None)


def scan(found: Scan, grid: str) -> Json:
    data = {"grid": grid, "entries": found.entries, "verdict": found.verdict}
    extra = _present(place=found.place or None, warnings=found.puzzle.warnings or None)
    return data | {"doubts": doubts(found.doubts)} | extra


def decoded(found: Decoded) -> Json:
    return _fields(found, "satisfiable", "verdict", "solution", "reason")


def diagnosis(found: Diagnosis) -> Json:
    data = _fields(found, "verdict", "solution", "complete")
    data |= _present(reason=found.reason, notes=found.notes or None)
    data["troubles"] = [_present(**_plain(trouble)) for trouble in found.troubles]
    data |= _fields(found, "layout_fixes")
    if found.verdict == "none" or found.troubles:
        data |= _fields(found, "imbalances", "conflict", "minimal", "fixes")
    if found.verdict == "multiple":
        data |= _fields(found, "open", "areas")
        # `forces` is a list in the order of `sums`, since JSON has no numbers as keys.
        data["blanks"] = [
            _plain(blank) | {"forces": [blank.forces[total] for total in blank.sums]}
            for blank in found.blanks
        ]
    return data


def repair(found: Repair, grid: str) -> Json:
    return {"grid": grid} | _fields(found, "changes", "least", "complete", "notes")


def lint(found: Iterable[Finding]) -> Json:
    return {"findings": list(map(_plain, found))}


def step(found: Step) -> Json:
    return _fields(found, "technique", "text", "placed", "removed", "cells")


def step_for_page(found: Step) -> Json:
    """A step as a page shows it. The text of a contradiction is only what follows its links."""
    text = found.conclusion if found.links else found.text
    return step(found) | {"text": text} | _fields(found, "links", "relies_on")


def explanation(found: Explanation) -> Json:
    data = _fields(found, "verdict", "wrong", "lost") | {"steps": list(map(step, found.steps))}
    return data | _fields(found, "open") | _present(reason=found.reason)


def hint(found: Hint) -> Json:
    data = _fields(found, "verdict", "look", "idea") | {"step": found.step and step(found.step)}
    return data | _fields(found, "distance", "candidates", "wrong", "lost", "solved")


def grade(found: Grade, source: str) -> Json:
    return {"source": source} | _fields(found, "grade", "score", "effort", "techniques", "finished")
