"""DIMACS text, and the answers that solvers give to it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from numbers import Integral
from typing import NamedTuple

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import shorten
from kakuro_sat.system.deadline import Deadline

Clause = Sequence[int]
_LITERAL = re.compile(r"-?[0-9]{1,10}")
_STATUS = {
    "SATISFIABLE": True,
    "SAT": True,
    "UNSATISFIABLE": False,
    "UNSAT": False,
    "UNKNOWN": None,
    "INDET": None,
    "INDETERMINATE": None,
}
_CLAUSES_BETWEEN_CHECKS = 5000


@lru_cache(maxsize=64)
def _line_of(literals: int) -> str:
    """A clause's line as a format, which is twice as quick as joining its literals."""
    return "%d " * literals + "0\n"


def cnf_text(variables: int, clauses: Sequence[Clause], deadline: Deadline | None = None) -> str:
    lines: list[str] = []
    for start in range(0, len(clauses), _CLAUSES_BETWEEN_CHECKS):
        if deadline:
            deadline.check()
        some = clauses[start : start + _CLAUSES_BETWEEN_CHECKS]
        lines += [_line_of(len(clause)) % tuple(clause) for clause in some]
    return f"p cnf {variables} {len(clauses)}\n" + "".join(lines)


class Cnf(NamedTuple):
    comments: list[str]
    variables: int
    clauses: list[Clause]


def _literals_in(words: Iterable[str], number: int, line: str) -> Iterator[int]:
    for word in words:
        if not _LITERAL.fullmatch(word):
            raise InputError(f"'{shorten(word, 30)}' is not a literal", line=number, text=line)
        yield int(word)


def read_cnf(text: str) -> Cnf:
    comments: list[str] = []
    clauses: list[Clause] = []
    header = None
    clause: list[int] = []
    for number, line in enumerate(re.split("\r\n?|\n", text), 1):
        if line.startswith("c"):
            comments.append(line[2:])
        elif header is None and line.strip():
            header = re.fullmatch(r"p\s+cnf\s+([0-9]{1,10})\s+([0-9]{1,10})\s*", line)
            if not header:
                raise InputError(
                    "expected DIMACS: 'p cnf VARIABLES CLAUSES'", line=number, text=line
                )
        else:
            for literal in _literals_in(line.split(), number, line):
                if literal:
                    clause.append(literal)
                else:
                    clauses.append(tuple(clause))
                    clause = []
    if header is None:
        raise InputError("this is not DIMACS: it has no 'p cnf' line")
    if clause or len(clauses) != int(header[2]):
        raise InputError(f"the header promises {header[2]} clauses, but there are {len(clauses)}")
    variables = int(header[1])
    if any(abs(literal) > variables for clause in clauses for literal in clause):
        raise InputError(f"a clause uses a variable past the {variables} of the header")
    return Cnf(comments, variables, clauses)


class SolverOutput(NamedTuple):
    """`satisfiable` is None if the solver gave up. `literals` may leave out unused variables."""

    satisfiable: bool | None
    literals: list[int]


def read_output(text: str) -> SolverOutput:
    """Read competition output (`s` and `v` lines) or MiniSat's result file."""
    statuses = set()
    literals: list[int] = []
    bare = False
    for number, line in enumerate(text.splitlines(), 1):
        words = line.split()
        if len(words) == 2 and words[0] == "s" and words[1] in _STATUS:
            statuses.add(_STATUS[words[1]])
        elif len(words) == 1 and words[0] in _STATUS:
            statuses.add(_STATUS[words[0]])
            bare = True
        elif words == ["c", "UNKNOWN"]:  # how CaDiCaL gives up
            statuses.add(None)
        elif words[:1] == ["v"]:
            literals += _literals_in(words[1:], number, line)
        elif bare and words and words[0] != "c":
            literals += _literals_in(words, number, line)
    if len(statuses) != 1:
        raise InputError(
            "the answer is both SAT and UNSAT" if statuses else "no solver's answer was found",
            advice="Expected one 's SATISFIABLE' or 's UNSATISFIABLE', or MiniSat's result file.",
        )
    (satisfiable,) = statuses
    if not satisfiable:
        if any(literals):
            raise InputError("there is a model, yet the answer is not SAT")
        return SolverOutput(satisfiable, [])
    if not literals:
        advice = "Have the solver print its model. MiniSat needs a file: `minisat CNF RESULT`."
        raise InputError("the answer is SAT, but it has no model", advice=advice)
    if literals.pop() != 0:
        raise InputError("the model is cut short: it does not end in 0", advice="Solve it again.")
    _check_is_one_model(literals)
    return SolverOutput(True, literals)


def _check_is_one_model(literals: list[int]) -> None:
    if 0 in literals or len({abs(literal) for literal in literals}) < len(set(literals)):
        raise InputError("this is not one model: it sets a variable both ways, or ends twice")


def checked_literals(model: Iterable[int] | None) -> list[int]:
    """A model that a program has handed us, as plain ints and without DIMACS's closing 0.

    None is refused, and not taken for UNSAT: PySAT also gives it before a solve, and after one
    that was interrupted.
    """
    if model is None:
        raise InputError(
            "there is no model",
            advice="A solver has one only after `solve()` has returned True.",
        )
    literals: list[int] = []
    for literal in model:
        if isinstance(literal, bool) or not isinstance(literal, Integral):
            cause = f"a model is a list of literals, such as [1, -2], but this has {literal!r}"
            raise InputError(shorten(cause, 120))
        literals.append(int(literal))
    if literals and literals[-1] == 0:
        literals.pop()
    _check_is_one_model(literals)
    return literals


def full_model(literals: Iterable[int], variables: int, clauses: Iterable[Clause]) -> list[int]:
    """The literal of each variable in turn, once these are seen to satisfy every clause."""
    model = [-variable for variable in range(1, variables + 1)]
    for literal in literals:
        if abs(literal) > variables:
            raise InputError(
                f"the model sets variable {abs(literal)}, past the formula's {variables}"
            )
        model[abs(literal) - 1] = literal
    true = set(model)
    for number, clause in enumerate(clauses, 1):
        if true.isdisjoint(clause):
            raise InputError(f"the model does not satisfy clause {number} of the formula")
    return model
