"""A puzzle's formula as a DIMACS file that stands alone, and that file read back.

The file's comments hold the puzzle, the encoding, the runs of each region total and any blocked
solution. That is enough to build the same formula again, which is how `decode` learns what a
model's variables mean, and checks that the clauses have not been changed.
"""

import json
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from kakuro_sat.core.areas import Area, Total, whole_area
from kakuro_sat.core.board import Layout, Solution, as_fill
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.rules import is_solution
from kakuro_sat.core.words import listed
from kakuro_sat.encoding import ENCODINGS, combinations_1, encode
from kakuro_sat.encoding.formula import Encoding, Formula
from kakuro_sat.formats.writing import text_of
from kakuro_sat.kernel.candidates import Candidates, DeadEnd
from kakuro_sat.presolve.totals import total_of, totals_for
from kakuro_sat.reading.puzzles import read_text
from kakuro_sat.sat import dimacs
from kakuro_sat.system.deadline import Deadline

VERSION = 2  # which added the totals
_NAMES_A_LINE = 6
FOREIGN = "Is it the answer to another formula?"
_MEANINGS = {
    "solutions": "Its models, on the shown variables, are the solutions of the puzzle.",
    "uniqueness": "The last clause blocks one solution. UNSAT means that there is no other.",
}


class Statement(NamedTuple):
    """All that decides a formula. With `blocked`, it is the uniqueness formula.

    `totals` is None if they were turned off. `statement_of` chooses them. A `propagated` formula
    has only the digits that propagation leaves, which its flag and its comment call presolve.
    """

    puzzle: Puzzle
    encoding: Encoding
    propagated: bool = False
    totals: Sequence[Total] | None = None
    blocked: Solution | None = None
    version: int = VERSION

    def area(self) -> Area:
        board = board_of(self.puzzle)
        if not self.propagated:
            return whole_area(board)
        try:
            return Candidates(board).area(board.layout.cells)
        except DeadEnd:
            return Area({}, [], {})

    def formula(self, deadline: Deadline, *, selectors: bool = False) -> Formula:
        totals = self.totals or ()
        formula = encode(self.area(), self.encoding, deadline, totals, selectors=selectors)
        if self.blocked:
            formula.clauses.append(formula.blocking(as_fill(self.blocked)))
        return formula

    def text(self, formula: Formula, deadline: Deadline, longest_comment: float = math.inf) -> str:
        # The "show" line tells a model counter which variables make up a solution. Counters refuse
        # a second such line, so one that is too long can only be left out.
        shown = [variable for cell in formula.choices.values() for variable in cell.values()]
        show = " ".join(["p show", *map(str, shown), "0"])
        lines = list(self._comments(formula, deadline))
        if len(show) <= longest_comment:
            lines += ["t pmc", show]
        comments = "".join(f"c {line}\n" for line in lines)
        return comments + dimacs.cnf_text(formula.variables, formula.clauses, deadline)

    def _comments(self, formula: Formula, deadline: Deadline) -> Iterator[str]:
        puzzle = self.puzzle
        kind = "uniqueness" if self.blocked else "solutions"
        yield f"kakuro-sat formula {self.version}"
        yield f"kind {kind}"
        yield _MEANINGS[kind]
        yield f"encoding {self.encoding.name} {self.encoding.version}"
        yield f"presolve {'yes' if self.propagated else 'no'}"
        if self.version > 1:
            yield f"totals {'no' if self.totals is None else 'yes'}"
        for key, label in ("title", puzzle.title), ("author", puzzle.author):
            if label:
                # CaDiCaL would obey --option=value, and drat-trim take "cnf 2" for the header.
                # So a hyphen after a hyphen, and the n of "cnf", are written as JSON escapes.
                text = re.sub("(?<=-)-", r"\\u002d", json.dumps(label))
                yield f"{key} " + text.replace("cnf", r"c\u006ef")
        # A formula is known by its bytes, so the puzzle's doubts must have no say in them.
        board = board_of(puzzle)
        exact = bool(board.givens) and not any(board.sums)
        bare = replace(puzzle, title="", author="", fill=None)
        for line in text_of(bare, exact=exact).splitlines():
            yield f"puzzle {line}"
        for row in self.blocked or ():
            yield "blocked " + "".join(str(digit or "X") for digit in row)
        layout = board_of(puzzle).layout
        for number, total in enumerate(self.totals or (), 1):
            yield from _total_comments(number, total, layout)
        for variable, meaning in enumerate(formula.meanings(layout, deadline), 1):
            yield f"var {variable} {meaning}"

    def matches(self, cnf: dimacs.Cnf, formula: Formula) -> bool:
        """Whether a file has just the variables and clauses of this formula."""
        clauses = [tuple(clause) for clause in formula.clauses]
        return cnf.variables == formula.variables and cnf.clauses == clauses


def statement_of(
    puzzle: Puzzle,
    encoding: Encoding,
    deadline: Deadline,
    *,
    totals: bool,
    propagated: bool = False,
) -> Statement:
    statement = Statement(puzzle, encoding, propagated)
    if not totals:
        return statement
    return statement._replace(totals=totals_for(board_of(puzzle), statement.area(), deadline))


def _total_comments(number: int, total: Total, layout: Layout) -> Iterator[str]:
    names = list(map(layout.name, total.runs))
    for start in range(0, len(names), _NAMES_A_LINE):
        yield f"total {number} adds {', '.join(names[start : start + _NAMES_A_LINE])}"
    terms = [f"{'+' if sign > 0 else '-'}{layout.place(cell)}" for cell, sign in total.terms]
    yield f"total {number} says {' '.join(terms) or 0} = {total.value}"


def _read_totals(statement: Statement, comments: list[str]) -> list[Total]:
    """Read the totals. Each is added up again, so a damaged comment cannot make a false one."""
    layout = board_of(statement.puzzle).layout
    sums = {one.run: one for one in statement.area().sums if one.total}
    run_named = {layout.name(run): run for run in sums}
    groups: dict[str, set[int]] = {}
    for comment in comments:
        number, verb, names = (*comment.split(" ", 2), "", "")[:3]
        if verb == "adds":
            if not set(names.split(", ")) <= run_named.keys():
                raise InputError("its comments are damaged: a total has a run with no clue")
            groups.setdefault(number, set()).update(map(run_named.__getitem__, names.split(", ")))
    return [total_of(layout, sums, sorted(runs)) for runs in groups.values()]


def solution_in(model: Iterable[int], formula: Formula, puzzle: Puzzle) -> Solution:
    """The grid that a model's true cell variables spell. Raises InputError if it is no solution."""
    true = set(model)
    layout = board_of(puzzle).layout
    fill = [0] * layout.size
    for cell, choices in formula.choices.items():
        digits = [digit for digit, variable in choices.items() if variable in true]
        if len(digits) != 1:
            held = f"the digits {listed(digits)}" if digits else "no digit"
            raise InputError(f"the model gives {layout.place(cell)} {held}", advice=FOREIGN)
        fill[cell] = digits[0]
    rows = layout.as_rows(fill)
    if not is_solution(puzzle, rows):
        raise InputError("the model's grid breaks the rules of the puzzle", advice=FOREIGN)
    return rows


def _encoding_of(name: str, version: str) -> Encoding:
    for encoding in (*ENCODINGS.values(), combinations_1.ENCODING):
        if (encoding.name, str(encoding.version)) == (name, version):
            return encoding
    raise InputError(
        f"this release does not have version {version} of the encoding '{name}'",
        advice="If a later kakuro-sat wrote it, upgrade.",
    )


def read_statement(cnf: dimacs.Cnf) -> Statement:
    """The statement that a file's comments make. Each comment's first word says what it holds."""
    fields: dict[str, list[str]] = {}
    for comment in cnf.comments:
        key, _, value = comment.partition(" ")
        if key != "var":
            fields.setdefault(key, []).append(value.strip())
    if not fields.keys() >= {"kakuro-sat", "kind", "encoding", "presolve", "puzzle"}:
        raise InputError(
            "this formula does not say which puzzle it is for",
            advice="Give the file that `kakuro-sat export` wrote, with its comments.",
        )
    versions = {f"formula {number}": number for number in range(1, VERSION + 1)}
    if fields["kakuro-sat"][0] not in versions:
        raise InputError("a later kakuro-sat wrote this formula", advice="Upgrade to read it.")
    try:
        labels = {
            key: str(json.loads(fields[key][0])) for key in ("title", "author") if key in fields
        }
        puzzle = read_text("\n".join(fields["puzzle"]), "grid")
        puzzle = replace(puzzle, title=labels.get("title", ""), author=labels.get("author", ""))
        rows = fields.get("blocked", [])
        blocked = tuple(tuple(None if d == "X" else int(d) for d in row) for row in rows)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "cause", error)
        raise InputError(f"the puzzle in its comments is damaged: {cause}") from None
    kind = "uniqueness" if blocked else "solutions"
    blocks_a_non_solution = blocked and not is_solution(puzzle, blocked)
    if fields["kind"] != [kind] or blocks_a_non_solution:
        raise InputError("its comments are damaged: what it blocks is not a solution of its puzzle")
    name, _, version = fields["encoding"][0].partition(" ")
    statement = Statement(
        puzzle,
        _encoding_of(name, version),
        propagated=fields["presolve"] == ["yes"],
        blocked=blocked or None,
        version=versions[fields["kakuro-sat"][0]],
    )
    if fields.get("totals") != ["yes"]:
        return statement
    return statement._replace(totals=_read_totals(statement, fields.get("total", [])))
