"""Results as JSON, for `--json` and for the workbench. These keys are public."""

from __future__ import annotations

from dataclasses import asdict
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from kakuro_sat import Check, Count, Decoded, Result

Json = dict[str, Any]


def _present(**optional: object) -> Json:
    return {key: value for key, value in optional.items() if value is not None}


def result(found: Result, source: str, stats: bool = False) -> Json:
    stages = [asdict(stage) for stage in found.stats] if stats else None
    extra = _present(second=found.second, reason=found.reason, stats=stages)
    return {"source": source, "verdict": found.verdict, "solution": found.solution, **extra}


def count(found: Count, listing: bool) -> Json:
    extra = _present(solutions=found.solutions if listing else None, reason=found.reason)
    return {"count": found.count, "exact": found.exact, **extra}


def check(found: Check) -> Json:
    faults = [asdict(fault) | {"cells": list(map(str, fault.cells))} for fault in found.faults]
    return {"solved": found.solved, "empty": found.empty, "faults": faults}


def decoded(found: Decoded) -> Json:
    return {key: getattr(found, key) for key in ("satisfiable", "verdict", "solution", "reason")}
