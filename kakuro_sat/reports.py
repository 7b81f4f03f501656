"""Results as JSON, for `--json` and for the workbench. These keys are public."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kakuro_sat import (
        BlankClue,
        Cell,
        Change,
        Check,
        Count,
        Decoded,
        Diagnosis,
        Explanation,
        Finding,
        Fix,
        Grade,
        Hint,
        Remark,
        Repair,
        Result,
        Scan,
        Step,
        Trouble,
    )
    from kakuro_sat.scanning.findings import ScannedPuzzle

Json = dict[str, Any]


def _present(**optional: object) -> Json:
    """The keys that have a value. An optional key is left out, and is never null."""
    return {key: value for key, value in optional.items() if value is not None}


def _names(cells: Iterable[Cell]) -> list[str]:
    return list(map(str, cells))


def _by_name(values: Mapping[Cell, object]) -> Json:
    return {str(cell): value for cell, value in values.items()}


def _at_cell(found: Any) -> Json:
    """The fields of a dataclass that has a `cell`, which is given by its name, as "r2c3"."""
    return asdict(found) | {"cell": str(found.cell)}


def result(found: Result, source: str, stats: bool = False) -> Json:
    stages = [asdict(stage) for stage in found.stats] if stats else None
    extra = _present(second=found.second, reason=found.reason, proof=found.proof, stats=stages)
    return {"source": source, "verdict": found.verdict, "solution": found.solution, **extra}


def count(found: Count, listing: bool) -> Json:
    extra = _present(solutions=found.solutions if listing else None, reason=found.reason)
    extra |= _present(stopped_by=found.stopped_by)
    return {"count": found.count, "exact": found.exact, **extra}


def check(found: Check) -> Json:
    faults = [asdict(fault) | {"cells": _names(fault.cells)} for fault in found.faults]
    return {"solved": found.solved, "empty": found.empty, "faults": faults}


def doubts(found: Iterable[Remark]) -> list[Json]:
    return [
        {"cell": str(doubt.cell) if doubt.cell else None, "text": doubt.text} for doubt in found
    ]


def scanned(seen: ScannedPuzzle | None) -> Json:
    """What a picture adds to the verdict on one of its puzzles."""
    if not seen:
        return {}
    answers = [asdict(answer) for answer in seen.answers]
    return _present(doubts=doubts(seen.doubts) or None, answers=answers or None)


def scan(found: Scan, grid: str) -> Json:
    data = {"grid": grid, "entries": found.entries, "verdict": found.verdict}
    extra = _present(place=found.place or None, warnings=found.puzzle.warnings or None)
    return data | {"doubts": doubts(found.doubts)} | extra


def decoded(found: Decoded) -> Json:
    return {key: getattr(found, key) for key in ("satisfiable", "verdict", "solution", "reason")}


def _changes(changes: Iterable[Change]) -> list[Json]:
    return [
        {"cell": str(change.cell), "kind": change.kind, "from": change.old, "to": change.new}
        for change in changes
    ]


def _fixes(fixes: Iterable[Fix]) -> list[Json]:
    return [
        {"changes": _changes(fix.changes), "verdict": fix.verdict, "slip": fix.slip}
        for fix in fixes
    ]


def _blank_clue(blank: BlankClue) -> Json:
    """`forces` is a list in the order of `sums`, since JSON has no numbers as keys."""
    return _at_cell(blank) | {"forces": [blank.forces[total] for total in blank.sums]}


def _trouble(found: Trouble) -> Json:
    data: Json = {"conflict": list(map(_at_cell, found.conflict)), "fixes": _fixes(found.fixes)}
    if total := found.total:
        data["total"] = asdict(total) | {
            "clues": list(map(_at_cell, total.clues)),
            "boundary": _names(total.boundary),
            "against": list(map(_at_cell, total.against)),
        }
    return data


def diagnosis(found: Diagnosis) -> Json:
    data: Json = {"verdict": found.verdict, "solution": found.solution, "complete": found.complete}
    data |= _present(reason=found.reason, notes=found.notes or None)
    data["troubles"] = list(map(_trouble, found.troubles))
    data["layout_fixes"] = list(map(_at_cell, found.layout_fixes))
    if found.verdict == "none" or found.troubles:
        data |= {
            "imbalances": list(map(_at_cell, found.imbalances)),
            "conflict": list(map(_at_cell, found.conflict)),
            "minimal": found.minimal,
            "fixes": _fixes(found.fixes),
        }
    if found.verdict == "multiple":
        data |= {
            "open": _by_name(found.open),
            "areas": [{"cells": _names(area.cells), "swap": area.swap} for area in found.areas],
            "blanks": list(map(_blank_clue, found.blanks)),
        }
    return data


def repair(found: Repair, grid: str) -> Json:
    return {
        "grid": grid,
        "changes": _changes(found.changes),
        "least": found.least,
        "complete": found.complete,
        "notes": found.notes,
    }


def lint(found: Iterable[Finding]) -> Json:
    return {"findings": [asdict(one) | {"cells": _names(one.cells)} for one in found]}


def step(found: Step) -> Json:
    return {
        "technique": found.technique,
        "text": found.text,
        "placed": _by_name(found.placed),
        "removed": _by_name(found.removed),
        "cells": _names(found.cells),
    }


def step_for_page(found: Step) -> Json:
    """A step as a page shows it. The text of a contradiction is only what follows its links."""
    links = [
        {"text": link.text, "cells": _names(link.cells), "assumed": _by_name(link.assumed)}
        for link in found.links
    ]
    text = found.conclusion if links else found.text
    return step(found) | {"text": text, "links": links, "relies_on": _names(found.relies_on)}


def explanation(found: Explanation) -> Json:
    return {
        "verdict": found.verdict,
        "wrong": _by_name(found.wrong),
        "lost": _names(found.lost),
        "steps": list(map(step, found.steps)),
        "open": _by_name(found.open),
        **_present(reason=found.reason),
    }


def hint(found: Hint) -> Json:
    return {
        "verdict": found.verdict,
        "look": found.look,
        "idea": found.idea,
        "step": step(found.step) if found.step else None,
        "distance": found.distance,
        "candidates": _by_name(found.candidates),
        "wrong": _by_name(found.wrong),
        "lost": _names(found.lost),
        "solved": found.solved,
    }


def grade(found: Grade, source: str) -> Json:
    return {
        "source": source,
        "grade": found.grade,
        "score": found.score,
        "effort": found.effort,
        "techniques": dict(found.techniques),
        "finished": found.finished,
    }
