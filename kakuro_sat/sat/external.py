"""Another program as the solver or proof checker. It is run without a shell."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from kakuro_sat.core.errors import InputError, LimitError, SolverError
from kakuro_sat.core.words import printable
from kakuro_sat.sat import dimacs
from kakuro_sat.sat.native import Clause, Reply
from kakuro_sat.system.deadline import Deadline
from kakuro_sat.system.programs import run

_EXIT_STATUS = {True: 10, False: 20}
_GAVE_UP = 15  # CryptoMiniSat's status. The others use 0.


class External:
    """Takes the calls of Native. Every solve writes the whole formula and runs the program."""

    def __init__(self, words: Sequence[str], deadline: Deadline) -> None:
        self._words = list(words)
        if not any("{cnf}" in word for word in words):
            self._words.append("{cnf}")
            if Path(words[0]).stem == "minisat" and not any("{model}" in word for word in words):
                self._words.append("{model}")
        self._deadline = deadline
        self._clauses: list[Clause] = []

    def add(self, clauses: Sequence[Clause]) -> None:
        self._clauses += clauses

    def prefer(self, literals: Sequence[int]) -> None:
        """Do nothing: DIMACS has no way to say this, and it is only a hint."""

    def solve(self, assumptions: Sequence[int], budget: int | None) -> Reply:
        clauses = [*self._clauses, *[(literal,) for literal in assumptions]]
        variables = max((abs(literal) for clause in clauses for literal in clause), default=0)
        name = printable(self._words[0])
        with tempfile.TemporaryDirectory(prefix="kakuro-sat-") as folder:
            cnf, model = Path(folder, "formula.cnf"), Path(folder, "model.txt")
            cnf.write_text(dimacs.cnf_text(variables, clauses, self._deadline))
            words = [
                w.replace("{cnf}", str(cnf)).replace("{model}", str(model)) for w in self._words
            ]
            status, output, complaint = run(words, self._deadline)
            if model.exists():
                output = model.read_text(errors="replace")
        said = f" It said: {complaint}" if complaint else ""
        if status not in (0, _GAVE_UP, *_EXIT_STATUS.values()):
            raise SolverError(f"the solver {name} failed (status {status}).{said}")
        try:
            satisfiable, literals = dimacs.read_output(output)
            if satisfiable is None:
                raise LimitError(f"the solver {name} gave up")
            if status not in (0, _EXIT_STATUS[satisfiable]):
                raise InputError(f"its exit status {status} contradicts it")
            found = dimacs.full_model(literals, variables, clauses) if satisfiable else []
        except InputError as error:
            raise SolverError(f"the answer of {name} is unusable: {error.cause}.{said}") from None
        return Reply(satisfiable, found, list(assumptions), conflicts=None)
