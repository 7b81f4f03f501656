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
    "core.transforms": "transform",
    "diagnosis.diagnose": "diagnose",
    "diagnosis.findings": "BlankClue Change Clue Diagnosis Fix Imbalance OpenArea",
    "diagnosis.lint": "Finding lint",
    "formats.layout": "load_layout",
    "formats.answers": "load_answer",
    "formats.reading": "load loads",
    "formats.writing": "dumps",
    "logic.explain": "Explanation explain",
    "logic.grade": "Grade Level grade",
    "logic.telling": "Step",
    "making.census": "Census census",
    "making.generate": "generate",
    "making.repair": "Repair repair",
    "making.tighten": "tighten",
    "printing.book": "book",
    "printing.render": "render",
    "proofs.audit": "Audit audit",
    "proofs.certify": "certify",
    "proofs.decode": "Decoded decode",
    "proofs.export": "export",
    "solving.count": "Count count",
    "solving.search": "Options",
    "solving.verdict": "solve verify",
    "web.server": "serve",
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
    from kakuro_sat.core.transforms import transform
    from kakuro_sat.diagnosis.diagnose import diagnose
    from kakuro_sat.diagnosis.findings import (
        BlankClue,
        Change,
        Clue,
        Diagnosis,
        Fix,
        Imbalance,
        OpenArea,
    )
    from kakuro_sat.diagnosis.lint import Finding, lint
    from kakuro_sat.formats.answers import load_answer
    from kakuro_sat.formats.layout import load_layout
    from kakuro_sat.formats.reading import load, loads
    from kakuro_sat.formats.writing import dumps
    from kakuro_sat.logic.explain import Explanation, explain
    from kakuro_sat.logic.grade import Grade, Level, grade
    from kakuro_sat.logic.telling import Step
    from kakuro_sat.making.census import Census, census
    from kakuro_sat.making.generate import generate
    from kakuro_sat.making.repair import Repair, repair
    from kakuro_sat.making.tighten import tighten
    from kakuro_sat.printing.book import book
    from kakuro_sat.printing.render import render
    from kakuro_sat.proofs.audit import Audit, audit
    from kakuro_sat.proofs.certify import certify
    from kakuro_sat.proofs.decode import Decoded, decode
    from kakuro_sat.proofs.export import export
    from kakuro_sat.solving.count import Count, count
    from kakuro_sat.solving.search import Options
    from kakuro_sat.solving.verdict import solve, verify
    from kakuro_sat.web.server import serve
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
    "BlankClue",
    "Cell",
    "Census",
    "Change",
    "Check",
    "Clue",
    "Count",
    "Decoded",
    "Diagnosis",
    "Explanation",
    "Fault",
    "Finding",
    "Fix",
    "Grade",
    "Imbalance",
    "InputError",
    "KakuroError",
    "Level",
    "LimitError",
    "MissingExtraError",
    "OpenArea",
    "Options",
    "Outcome",
    "Puzzle",
    "Repair",
    "Result",
    "SolverError",
    "Stage",
    "Step",
    "Verdict",
    "VerdictError",
    "audit",
    "book",
    "census",
    "certify",
    "check",
    "combos",
    "count",
    "decode",
    "diagnose",
    "dumps",
    "explain",
    "export",
    "for_each",
    "generate",
    "grade",
    "lint",
    "load",
    "load_answer",
    "load_layout",
    "loads",
    "render",
    "repair",
    "serve",
    "solve",
    "tighten",
    "transform",
    "verify",
]
