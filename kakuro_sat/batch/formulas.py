"""A collection's formulas as a benchmark: each one's known answer, and the manifest of them all.

The manifest is a CSV file with a row for each formula, which docs/proofs.md describes. Its header
stands for its version: a later release may add columns at the end, and must still read this one.

The folder may hold an earlier export. Its manifest is removed before any formula changes, so that
no manifest is ever wrong about a file, even if the run is cut short. At the end, an earlier formula
that was not written again, such as gone.cnf, becomes gone.cnf.stale. It is not lost, and a loop
over *.cnf does not meet it.
"""

import csv
import hashlib
import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from kakuro_sat.core.errors import LimitError
from kakuro_sat.core.puzzle import Puzzle, board_of, playing_size
from kakuro_sat.core.results import Verdict
from kakuro_sat.core.words import printable
from kakuro_sat.ownership.rule import Kind, check_replaceable
from kakuro_sat.ownership.texts import FORMULA
from kakuro_sat.proofs.export import export
from kakuro_sat.solving.context import Context
from kakuro_sat.solving.verdict import result_of
from kakuro_sat.system.deadline import Progress
from kakuro_sat.system.files import write_whole

MANIFEST = "manifest.csv"
CNF = ".cnf"
_STALE = ".stale"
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
    rows: int
    columns: int
    white_cells: int
    totals: str


Exported = tuple[bytes, Row]  # a DIMACS file and its row, whose `file` and `source` are blank


def exported(
    puzzle: Puzzle, *, timeout: float | None, progress: Progress | None, **formula: Any
) -> Exported:
    """Export a puzzle, with the keywords of `export`, and find what a solver must say of it.

    Raises LimitError if time runs out before that is known.
    """
    with Context(timeout=timeout, progress=progress) as context:
        result = result_of(puzzle, context)
    if result.verdict == Verdict.UNKNOWN:
        raise LimitError(result.reason)
    if formula["uniqueness"]:
        is_satisfiable = result.verdict == Verdict.MULTIPLE
    else:
        is_satisfiable = result.verdict != Verdict.NONE
    text = export(puzzle, timeout=timeout, progress=progress, **formula)
    header = next(line for line in io.StringIO(text) if line.startswith("p cnf "))
    _p, _cnf, variables, clauses = header.split()
    content = text.encode()
    rows, columns = playing_size(puzzle)
    row = Row(
        file="",
        variables=int(variables),
        clauses=int(clauses),
        expected="SAT" if is_satisfiable else "UNSAT",
        verdict=result.verdict,
        kind="uniqueness" if formula["uniqueness"] else "solutions",
        encoding=formula["encoding"],
        presolve="yes" if formula["presolve"] else "no",
        source="",
        sha256=hashlib.sha256(content).hexdigest(),
        rows=rows,
        columns=columns,
        white_cells=len(board_of(puzzle).layout.cells),
        totals="yes" if formula["totals"] else "no",
    )
    return content, row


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


def _is_manifest(content: bytes) -> bool:
    try:
        header, *rows = csv.reader(io.StringIO(content.decode()))
    except (ValueError, csv.Error):
        return False
    is_our_header = "sha256" in header and tuple(header) == Row._fields[: len(header)]
    return is_our_header and all(len(row) == len(header) for row in rows)


_MANIFEST_KIND = Kind("a manifest", _is_manifest)


def is_output(folder: str, file: Path) -> bool:
    """Whether a file is of the kind that an export leaves in this folder."""
    is_named_as_ours = file.name == MANIFEST or file.suffix in (CNF, _STALE)
    return is_named_as_ours and file.parent.resolve() == Path(folder).resolve()


class FormulaFolder:
    """A folder that is being filled. `rows` are those of the formulas written so far."""

    def __init__(self, path: Path, force: bool) -> None:
        self._path = path
        self._force = force
        self.rows: list[Row] = []
        if not force:
            check_replaceable(path / MANIFEST, _MANIFEST_KIND)

    def add(self, row: Row, content: bytes) -> None:
        if not self._force:
            check_replaceable(self._path / row.file, FORMULA, content)
        (self._path / MANIFEST).unlink(missing_ok=True)
        write_whole(self._path / row.file, content)
        self.rows.append(row)

    def finish(self) -> list[str]:
        """Write the manifest. Returns a warning for each other formula in the folder."""
        warnings = []
        for path in self._not_written():
            if FORMULA.is_ours(path.read_bytes()):
                stale = path.rename(_stale_name(path))
                warnings.append(f"{path} is from an earlier run, and was renamed {stale.name}")
            else:
                warnings.append(f"{path} is not from this run, and the manifest does not list it")
        write_whole(self._path / MANIFEST, manifest_text(self.rows))
        return warnings

    def _not_written(self) -> Iterator[Path]:
        written = {row.file.lower(): self._path / row.file for row in self.rows}
        for path in sorted(self._path.glob(f"*{CNF}")):
            # On some file systems, a.cnf and A.cnf are one file.
            namesake = written.get(path.name.lower())
            if path.is_file() and not (namesake and path.samefile(namesake)):
                yield path


def _stale_name(path: Path) -> Path:
    """The first of a.cnf.stale, a.cnf.2.stale... that is free."""
    stale = path.with_name(path.name + _STALE)
    copy = 1
    while os.path.lexists(stale):
        copy += 1
        stale = path.with_name(f"{path.name}.{copy}{_STALE}")
    return stale
