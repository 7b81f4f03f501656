"""A collection's formulas as a benchmark: each one's known answer, and the manifest of them all.

The manifest is a CSV file with a row for each formula, which docs/proofs.md describes. Its header
stands for its version: a later release may add columns at the end, and must still read this one.
"""

from __future__ import annotations

import csv
import hashlib
import io
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from kakuro_sat.core.errors import LimitError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import printable
from kakuro_sat.proofs.export import export
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import result_of
from kakuro_sat.system.clock import Progress

MANIFEST = "manifest.csv"
# A spreadsheet takes a cell that starts with one of these for a calculation.
_CALCULATION_SIGNS = ("=", "+", "-", "@", "\t")


class Row(NamedTuple):
    """The manifest's columns, in their order."""

    file: str
    variables: int
    clauses: int
    expected: str
    verdict: str
    kind: str
    encoding: str
    presolve: str
    source: str
    sha256: str


class Exported(NamedTuple):
    """A DIMACS file, and its row, in which `file` and `source` are still blank."""

    content: bytes
    row: Row


def exported(
    puzzle: Puzzle,
    *,
    encoding: str,
    uniqueness: bool,
    presolve: bool,
    timeout: float | None,
    progress: Progress | None,
) -> Exported:
    """Raises LimitError if time runs out before it is known whether the formula is satisfiable."""
    with Context(timeout=timeout, progress=progress) as context:
        result = result_of(puzzle, context)
    if result.verdict == Verdict.UNKNOWN:
        raise LimitError(result.reason)
    if uniqueness:
        is_satisfiable = result.verdict == Verdict.MULTIPLE
    else:
        is_satisfiable = result.verdict != Verdict.NONE
    text = export(
        puzzle,
        encoding=encoding,
        uniqueness=uniqueness,
        presolve=presolve,
        timeout=timeout,
        progress=progress,
    )
    header = next(line for line in io.StringIO(text) if line.startswith("p cnf "))
    _p, _cnf, variables, clauses = header.split()
    content = text.encode()
    row = Row(
        file="",
        variables=int(variables),
        clauses=int(clauses),
        expected="SAT" if is_satisfiable else "UNSAT",
        verdict=result.verdict,
        kind="uniqueness" if uniqueness else "solutions",
        encoding=encoding,
        presolve="yes" if presolve else "no",
        source="",
        sha256=checksum(content),
    )
    return Exported(content, row)


def checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def manifest_text(rows: Iterable[Row]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(Row._fields)
    for row in rows:
        source = printable(row.source)
        if source.startswith(_CALCULATION_SIGNS):
            source = "'" + source
        writer.writerow(row._replace(source=source))
    return text.getvalue()


def checksums_in(manifest: Path) -> dict[str, str] | None:
    """The checksum of each file that a manifest lists. None if it is not a manifest of ours."""
    try:
        with open(manifest, encoding="utf-8", newline="") as file:
            rows = csv.DictReader(file)
            if rows.fieldnames != list(Row._fields):
                return None
            return {row["file"]: row["sha256"] for row in rows}
    except (OSError, ValueError, csv.Error):
        return None
