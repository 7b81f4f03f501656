"""A puzzle's formula as Python values, for those who bring their own solver.

`Statement.formula` builds the clauses, here as for `export`, so the two cannot differ. This module
adds the way between the puzzle's terms and the solver's. The caller draws the verdict, so each step
refuses what could lead to a wrong one: a model that is no solution is not read, and a grid that is
no solution is not blocked.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from kakuro_sat.core.board import Cell, Solution, as_fill
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Black, Puzzle, Run, board_of
from kakuro_sat.core.rules import Answer, check, is_solution
from kakuro_sat.encoding import DEFAULT_ENCODING, encoding_named
from kakuro_sat.encoding.formula import Formula as Encoded
from kakuro_sat.proofs.statement import solution_in, statement_of
from kakuro_sat.sat import dimacs
from kakuro_sat.system.deadline import Deadline


@dataclass(frozen=True)
class Formula:
    """The CNF whose models are a puzzle's solutions. `encode` makes one.

    `clauses` is a list of lists of literals, as PySAT takes it. It is never empty, and nor is any
    clause. The variables are numbered from 1 to `variables`, so any above that are free for you.
    """

    puzzle: Puzzle = field(repr=False)
    encoding: str = DEFAULT_ENCODING
    presolve: bool = False
    totals: bool = True
    selectors: bool = False
    variables: int = field(init=False, compare=False)
    clauses: list[list[int]] = field(init=False, compare=False, repr=False)
    _encoded: Encoded = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        if self.presolve and self.selectors:
            raise InputError("presolve uses every clue, so it cannot go with selectors")
        encoding = encoding_named(self.encoding)
        statement = statement_of(
            self.puzzle, encoding, Deadline(), totals=self.totals, propagated=self.presolve
        )
        encoded = statement.formula(Deadline(), selectors=self.selectors)
        set_field = object.__setattr__
        set_field(self, "variables", encoded.variables)
        set_field(self, "clauses", [list(clause) for clause in encoded.clauses])
        encoded.clauses = []  # a large puzzle has millions, which need not be held twice
        set_field(self, "_encoded", encoded)

    def __reduce__(self) -> tuple[Any, ...]:
        return Formula, (self.puzzle, self.encoding, self.presolve, self.totals, self.selectors)

    def literal(self, cell: Cell | tuple[int, int], digit: int) -> int | None:
        """The variable that says that a white cell holds a digit.

        Under `combinations`, the digits that a cell's own clues or a given exclude share one
        variable, which is always false. With `presolve`, a digit that is ruled out gives None.
        """
        puzzle, place = self.puzzle, Cell(*cell)
        if not (1 <= place.row <= puzzle.rows and 1 <= place.col <= puzzle.cols):
            corner = Cell(puzzle.rows, puzzle.cols)
            raise InputError(f"{place} is outside the grid, which runs from r1c1 to {corner}")
        if isinstance(puzzle.grid[place.row - 1][place.col - 1], Black):
            raise InputError(
                f"{place} is a black cell, so it has no variable",
                advice="Rows and columns count from 1, and the clue edge is counted.",
            )
        if digit not in range(1, puzzle.digits + 1):
            raise InputError(f"the digit must be from 1 to {puzzle.digits}, not {digit!r}")
        choices = self._encoded.choices.get(board_of(puzzle).layout.index(place), {})
        return choices.get(digit, None if self.presolve else self._encoded.excluded)

    def selector(self, run: Run) -> int:
        """The literal that turns on the clue of one of `puzzle.runs`.

        While it is false the clue is blank, and the run's digits must still differ.
        """
        if not self.selectors:
            raise InputError("this formula has no selectors", advice="Encode with selectors=True.")
        if run not in self._selector_of:
            raise InputError(f"{run} is not a run of this puzzle that has a clue")
        return self._selector_of[run]

    @cached_property
    def _selector_of(self) -> dict[Run, int]:
        runs = self.puzzle.runs
        return {runs[run]: variable for run, variable in self._encoded.selectors.items()}

    def meaning(self, literal: int) -> str:
        """What a variable says, in the words of the `c var` comments of `export`: "r2c2 = 1".

        A negative literal gives "not (r2c2 = 1)".
        """
        if abs(literal) not in self._meanings:
            raise InputError(f"the variables are 1 to {self.variables}, so {literal} is not one")
        words = self._meanings[abs(literal)]
        return words if literal > 0 else f"not ({words})"

    @cached_property
    def _meanings(self) -> dict[int, str]:
        return dict(enumerate(self._encoded.meanings(board_of(self.puzzle).layout, Deadline()), 1))

    def solution(self, model: Iterable[int] | None) -> Solution:
        """The rows that a model spells, as in `Result.solution`, once they pass the rules.

        The literals may come in any order, and only those of the cells' variables are read.
        Raises InputError if they are no solution, or if there is no model.
        """
        return solution_in(dimacs.checked_literals(model), self._encoded, self.puzzle)

    def blocking(self, solution: Answer) -> list[int]:
        """The clause that rules out this solution, and no other.

        It names only the cells' variables. A clause over the whole model could be met by the same
        digits with other auxiliary variables. Raises InputError if the rows are no solution.
        """
        if solution is None or not all(isinstance(row, Iterable) for row in solution):
            raise InputError(
                "only the rows of a solution can be blocked",
                advice="`formula.solution(model)` gives them.",
            )
        if not is_solution(self.puzzle, solution):
            faults = check(self.puzzle, solution).faults
            why = faults[0].text if faults else "it has empty cells"
            raise InputError(f"this is not a solution, so it cannot be blocked: {why}")
        return list(self._encoded.blocking(as_fill(solution)))


def encode(
    puzzle: Puzzle,
    *,
    encoding: str = DEFAULT_ENCODING,
    presolve: bool = False,
    totals: bool = True,
    selectors: bool = False,
) -> Formula:
    """The puzzle's formula, with the very clauses that `export` writes for the same arguments.

    With `presolve`, only the digits that propagation leaves get variables. `totals` adds the region
    totals. With `selectors`, each clue holds only while its `Formula.selector` is true.
    """
    return Formula(puzzle, encoding, presolve, totals, selectors)
