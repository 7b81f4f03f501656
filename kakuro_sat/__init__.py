"""Solve Kakuro puzzles, prove them unique, and mend those that are not.

The public API is `__all__`. Each name is loaded on first use, which keeps start-up quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "1.0.0"

_HOMES = {
    "batch.outcomes": "Outcome for_each",
    "core.board": "Cell",
    "core.combos": "combos",
    "core.errors": "InputError KakuroError LimitError MissingExtraError SolverError VerdictError",
    "core.puzzle": "Black Puzzle",
    "core.results": "Result Stage Verdict",
    "core.rules": "Check Fault check",
    "formats.reading": "load load_answer loads",
    "formats.writing": "dumps",
    "proofs.audit": "Audit audit",
    "proofs.certify": "certify",
    "proofs.decode": "Decoded decode",
    "proofs.export": "export",
    "solving.count": "Count count",
    "solving.search": "Options",
    "solving.verdict": "solve verify",
}

if TYPE_CHECKING:
    from kakuro_sat.batch.outcomes import Outcome, for_each
    from kakuro_sat.core.board import Cell
    from kakuro_sat.core.combos import combos
    from kakuro_sat.core.errors import (
        InputError,
        KakuroError,
        LimitError,
        MissingExtraError,
        SolverError,
        VerdictError,
    )
    from kakuro_sat.core.puzzle import Black, Puzzle
    from kakuro_sat.core.results import Result, Stage, Verdict
    from kakuro_sat.core.rules import Check, Fault, check
    from kakuro_sat.formats.reading import load, load_answer, loads
    from kakuro_sat.formats.writing import dumps
    from kakuro_sat.proofs.audit import Audit, audit
    from kakuro_sat.proofs.certify import certify
    from kakuro_sat.proofs.decode import Decoded, decode
    from kakuro_sat.proofs.export import export
    from kakuro_sat.solving.count import Count, count
    from kakuro_sat.solving.search import Options
    from kakuro_sat.solving.verdict import solve, verify
else:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                globals()[name] = value = getattr(import_module(f"{__name__}.{module}"), name)
                return value
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


__all__ = [
    "Audit",
    "Black",
    "Cell",
    "Check",
    "Count",
    "Decoded",
    "Fault",
    "InputError",
    "KakuroError",
    "LimitError",
    "MissingExtraError",
    "Options",
    "Outcome",
    "Puzzle",
    "Result",
    "SolverError",
    "Stage",
    "Verdict",
    "VerdictError",
    "audit",
    "certify",
    "check",
    "combos",
    "count",
    "decode",
    "dumps",
    "export",
    "for_each",
    "load",
    "load_answer",
    "loads",
    "solve",
    "verify",
]
