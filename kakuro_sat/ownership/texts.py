"""How a formula or a solution of ours is recognised: it is read, made again, and compared."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress

from kakuro_sat.core.puzzle import Black, Puzzle
from kakuro_sat.core.rules import check
from kakuro_sat.formats.grid import bare_commas
from kakuro_sat.formats.writing import text_of
from kakuro_sat.ownership.rule import Kind
from kakuro_sat.reading.puzzles import read_text
from kakuro_sat.system.deadline import Deadline


def _is_formula(content: bytes) -> bool:
    from kakuro_sat.proofs.statement import read_statement
    from kakuro_sat.sat import dimacs

    if not content.startswith(b"c kakuro-sat formula"):
        return False
    try:
        statement = read_statement(dimacs.read_cnf(content.decode()))
    except ValueError:  # which an InputError is too
        return False
    return statement.text(statement.formula(Deadline()), Deadline()).encode() == content


FORMULA = Kind("a formula", _is_formula)


def solution(format: str | None) -> Kind:
    """The kind of what `solve` and `decode` write: bare cells, a JSON report, or this format.

    A setter may well type a draft with its answer in one of the other formats.
    """

    def is_ours(content: bytes) -> bool:
        if _is_report(content) or _is_solved(content, lambda solved: bare_commas(solved.grid)):
            return True
        return format is not None and _is_solved(content, lambda solved: text_of(solved, format))

    return Kind("a solution", is_ours)


def _is_solved(content: bytes, write: Callable[[Puzzle], str]) -> bool:
    try:
        solved = read_text(content.decode())
        digits = [[None if isinstance(s, Black) else s for s in row] for row in solved.grid]
        return check(solved, digits).solved and write(solved).encode() == content
    except ValueError:
        return False


def _is_report(content: bytes) -> bool:
    with suppress(ValueError, RecursionError):
        report = json.loads(content)
        if isinstance(report, dict) and report.keys() >= {"verdict", "solution"}:
            return (json.dumps(report) + "\n").encode() == content
    return False
