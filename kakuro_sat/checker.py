"""Check a kakuro-sat certificate. This file stands alone, on Python's standard library.

    python -I -S checker.py DIR        exits 0 if the certificate is valid, and otherwise 1

Why a valid certificate of `unique` is to be believed, whatever wrote it:

1. Its solution keeps the rules.
2. Each variable has a stated meaning, so any solution of the puzzle gives every variable a value.
3. Each clause but the last is true for every way to fill one run or one cell, or to take one step
   of a region total, which is added up here from the clues. So those values satisfy it.
4. The last clause is false for the certificate's solution alone.
5. The proof shows that no values satisfy all the clauses. So there is no other solution.

For `none` the argument is the same, without steps 1 and 4.
"""

from __future__ import annotations

import json
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, reduce
from itertools import chain, combinations
from math import factorial
from operator import or_
from pathlib import Path
from typing import Any, NamedTuple

Clause = Sequence[int]
Tick = Callable[[], None]  # called now and then, so that a caller can stop the work

ASK_FOR_TEXT = "Have the solver write a text proof, as with --no-binary"


class Rejected(Exception):
    pass


def require(holds: object, complaint: str) -> None:
    if not holds:
        raise Rejected(complaint)


def text_of(path: Path) -> str:
    try:
        return path.read_bytes().decode("utf-8-sig").replace("\r\n", "\n")
    except UnicodeError:
        advice = f". {ASK_FOR_TEXT}" if path.suffix == ".drat" else ""
        raise Rejected(f"{path.name} is not text{advice}") from None
    except (OSError, ValueError) as error:
        raise Rejected(f"cannot read {path.name}: {error}") from None


# The puzzle and its rules. Cells and runs go by their names, such as "r2c3" and "r2c1 across".


class RuledGrid(NamedTuple):
    digits: int
    black: dict[str, str]  # as written
    white: dict[str, int]  # a digit, or 0
    runs: dict[str, tuple[int, list[str]]]  # the clue (0 if blank) and the cells


# Other readers of puzzles are lenient, and guess. So that none of them could see another puzzle in
# a file, only the spelling that `certify` writes is taken: these notes in this order, the size, and
# the rows. A title holds nothing that any reader could take for the end of a line.
LABEL = r"[^\x00-\x1f\x7f-\x9f\u2028\u2029]{1,1000}"
GRID_FILE = re.compile(
    rf"(# title: {LABEL}\n)?"
    rf"(# author: {LABEL}\n)?"
    r"(# digits: (?P<digits>[2-9])\n)?"
    r"(?P<format># format: grid\n)?"
    r"(?P<fill>(# fill: [X.1-9]+\n)*)"
    r"(?P<size>[0-9]+[ x][0-9]+)\n"
    r"(?P<rows>[X.0-9\\ \n]+)"
)
SUM = "[1-9][0-9]{0,3}"
BLACK_CELL = re.compile(rf"X|{SUM}\\|\\{SUM}|{SUM}\\{SUM}")
LONGEST_SIDE = 500


def read_puzzle(path: Path, tick: Tick = lambda: None) -> RuledGrid:
    parts = GRID_FILE.fullmatch(text_of(path))
    if not parts:
        raise Rejected(f"{path.name} is not a plain grid, as `certify` writes it")
    rows = [line.split() for line in parts["rows"].rstrip().split("\n")]
    height, width = len(rows), len(rows[0])
    clued = "\\" in parts["rows"]
    # Above two columns with no clue, two numbers could be taken for the first row.
    size = f"{height}x2" if width == 2 and not clued else f"{height} {width}"
    whole = parts["size"] == size and all(len(row) == width for row in rows)
    require(whole, f"{path.name} is not a grid of its stated size")
    require(max(height, width) <= LONGEST_SIDE, f"{path.name} is larger than any puzzle")

    puzzle = ruled_grid(path.name, rows, int(parts["digits"] or 9), tick)
    require(puzzle.white, f"{path.name} has no white cell")
    if any(puzzle.white.values()) and not clued:
        doubt = "has digits and no clue, so without `# format: grid` it could be read as a fill"
        require(parts["format"], f"{path.name} {doubt}")
    if parts["fill"]:
        # The setter's own digits are no part of the puzzle, but they must have its shape.
        shape = ["".join("X" if BLACK_CELL.fullmatch(w) else "." for w in row) for row in rows]
        marks = parts["fill"].replace("# fill: ", "")
        fits = re.sub(f"[1-{puzzle.digits}]", ".", marks).split() == shape
        require(fits, f"{path.name} has a fill that does not fit its grid")
    return puzzle


def ruled_grid(file: str, rows: list[list[str]], digits: int, tick: Tick) -> RuledGrid:
    puzzle = RuledGrid(digits, {}, {}, {})
    white_words = [".", *map(str, range(1, digits + 1))]
    run_at: dict[tuple[str, int, int], str] = {}
    sums_written = 0
    for r, row in enumerate(rows, 1):
        tick()
        for c, word in enumerate(row, 1):
            if BLACK_CELL.fullmatch(word):
                puzzle.black[f"r{r}c{c}"] = word
                sums_written += len(re.findall(SUM, word))
                continue
            require(word in white_words, f"{file}: r{r}c{c} is not a cell")
            puzzle.white[f"r{r}c{c}"] = int(word.replace(".", "0"))
            for half, (way, up, left) in enumerate([("down", r - 1, c), ("across", r, c - 1)]):
                before = f"r{up}c{left}"
                name = f"{before} {way}" if up and left else f"the {way} run from r{r}c{c}"
                run = run_at[way, r, c] = run_at.get((way, up, left), name)
                clue = puzzle.black.get(before, "X").replace("X", "\\").split("\\")[half]
                puzzle.runs.setdefault(run, (int(clue or 0), []))[1].append(f"r{r}c{c}")
    sums_used = [clue for clue, _ in puzzle.runs.values() if clue]
    require(len(sums_used) == sums_written, f"{file} has a clue with no white cell after it")
    return puzzle


def read_solution(path: Path, puzzle: RuledGrid, tick: Tick = lambda: None) -> dict[str, int]:
    _, black, fill, _ = read_puzzle(path, tick)
    fault = f"{path.name} does not solve the puzzle: "
    require((black, fill.keys()) == (puzzle.black, puzzle.white.keys()), fault + "the grids differ")
    for cell, given in puzzle.white.items():
        require(0 < fill[cell] <= puzzle.digits and given in (0, fill[cell]), f"{fault}see {cell}")
    for run, (clue, cells) in puzzle.runs.items():
        tick()
        digits = [fill[cell] for cell in cells]
        require(len(set(digits)) == len(digits) and clue in (0, sum(digits)), f"{fault}see {run}")
    return fill


def objections(puzzle: RuledGrid, tick: Tick = lambda: None) -> Iterator[str]:
    """Every arithmetic reason that there is no solution, in the words that a manifest uses."""
    digits, runs = puzzle.digits, puzzle.runs
    for run, (clue, cells) in runs.items():
        tick()
        n = len(cells)
        least, most = sum(range(1, n + 1)), sum(range(digits, digits - n, -1))
        if n > digits:
            yield f"{run} has {n} cells, but there are only {digits} different digits"
        elif clue and not least <= clue <= most:
            count = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"][n - 1]
            noun = "cell" if n == 1 else "cells"
            span = f"{least} to {most}" if least < most else f"only {least}"
            yield f"{run}: {clue} is out of reach of {count} {noun} ({span})"
    # In a connected region with no blank clue, the across and the down clues add up the same cells.
    unseen = runs_through(puzzle)
    for first in puzzle.white:
        region: set[str] = set()
        frontier = [first]
        for cell in frontier:
            tick()
            for run in set(unseen.pop(cell, [])) - region:
                region.add(run)
                frontier += runs[run][1]
        across, down = (sum(runs[r][0] for r in region if way in r) for way in ("across", "down"))
        if across != down and all(runs[run][0] for run in region):
            where = f"in the region of {first}, " if len(region) < len(runs) else ""
            yield f"{where}the across clues add up to {across} and the down clues to {down}"


def runs_through(puzzle: RuledGrid) -> dict[str, list[str]]:
    through: dict[str, list[str]] = {cell: [] for cell in puzzle.white}
    for run, (_, cells) in puzzle.runs.items():
        for cell in cells:
            through[cell].append(run)
    return through


# What the variables mean. The ways to fill a run are numbered, and a set of them is an integer with
# those bits on. So one `&` looks at every way at once.


@cache
def orders(n: int) -> list[list[int]]:
    """Of the n! orders of n things, [place][thing] is those that have the thing in that place."""
    table = [[0] * n for _ in range(n)]
    for first in range(n):
        block = factorial(n - 1)
        table[0][first] = ((1 << block) - 1) << (first * block)
        others = [thing for thing in range(n) if thing != first]
        for place, row in enumerate(orders(n - 1), 1):
            for thing, ways in zip(others, row, strict=True):
                table[place][thing] |= ways << (first * block)
    return table


# What a variable may say of a run. "place 2 = 5" is how a run sees the "= 5" of its second cell.
DIGIT_SET = r"\{(?:[1-9](?:,[1-9])*)?\}"
FORMS = {
    "place": "place [1-9][0-9]{0,2} = [1-9]",
    "uses": "uses [1-9]",
    "is": f"is {DIGIT_SET}",
    "starts": f"starts with {DIGIT_SET}",
    "starts, then": f"starts with {DIGIT_SET} then [1-9]",
    "at least": "first [1-9][0-9]? add up to at least [1-9][0-9]?",
}


@cache
def parsed(meaning: str, length: int) -> tuple[str, list[int]]:
    """The form and the numbers of a meaning, for a run of this length. Raises Rejected.

    'starts with {1,2} then 4' has the form 'starts, then', and the numbers 1, 2 and 4.
    """
    form = next((form for form, words in FORMS.items() if re.fullmatch(words, meaning)), "")
    require(form, f"a variable has no meaning that is known: {meaning[:60]!r}")
    numbers = [int(number) for number in re.findall("[0-9]+", meaning)]
    if form in ("place", "at least"):
        fits = numbers[0] <= length
    elif form == "is":
        fits = len(set(numbers)) == len(numbers) == length
    else:
        fits = len(set(numbers)) == len(numbers) <= length
    require(fits, f"a variable has a meaning that does not fit its run: {meaning[:60]!r}")
    return form, numbers


@cache
def usable_digits(length: int, clue: int, digits: int) -> frozenset[int]:
    sets = combinations(range(1, digits + 1), length)
    return frozenset(chain.from_iterable(one for one in sets if clue in (0, sum(one))))


def possible_digits(puzzle: RuledGrid, tick: Tick) -> dict[str, frozenset[int]]:
    """For each cell, the digits that its two clues and the givens in its two runs allow."""
    every = frozenset(range(1, puzzle.digits + 1))
    left = {cell: frozenset([given]) if given else every for cell, given in puzzle.white.items()}
    for clue, cells in puzzle.runs.values():
        tick()
        usable = usable_digits(len(cells), clue, puzzle.digits)
        givens = {puzzle.white[cell] for cell in cells}
        for cell in cells:
            left[cell] &= usable if puzzle.white[cell] else usable - givens
    return left


class Ways:
    """Every way to write different digits in some cells, so that they make the clue."""

    def __init__(self, length: int, clue: int, digits: int) -> None:
        self.holding = [[0] * 10 for _ in range(length)]  # by place and digit
        count = 0
        for chosen in combinations(range(1, digits + 1), length):
            if clue in (0, sum(chosen)):
                for place, row in enumerate(orders(length)):
                    for digit, ways in zip(chosen, row, strict=True):
                        self.holding[place][digit] |= ways << count
                count += factorial(length)
        self.every = (1 << count) - 1
        self.where, self.at_least = cache(self._where), cache(self._at_least)
        self.within = cache(self._within)

    def _within(self, place: int, digits: frozenset[int]) -> int:
        """The ways that have one of these digits in that place."""
        return reduce(or_, [self.holding[place][digit] for digit in digits], 0)

    def _where(self, meaning: str) -> tuple[int, int]:
        """The ways in which a meaning is true, and those in which it is false."""
        form, numbers = parsed(meaning, len(self.holding))
        if form == "place":
            ways = self.holding[numbers[0] - 1][numbers[1]]
        elif form == "uses":
            ways = reduce(or_, [row[numbers[0]] for row in self.holding])
        elif form in ("is", "starts"):
            ways = self._starting(numbers)
        elif form == "starts, then":
            start = self.where(meaning.partition(" then")[0])[0]
            ways = start & self.holding[len(numbers) - 1][numbers[-1]]
        else:
            ways = self.at_least(*numbers)
        return ways, self.every ^ ways

    def _starting(self, digits: list[int]) -> int:
        """The first cells hold these digits, in any order."""
        ways = self.every
        for row in self.holding[: len(digits)]:
            ways &= reduce(or_, [row[digit] for digit in digits])
        return ways

    def _at_least(self, places: int, total: int) -> int:
        if total <= 0 or not places:
            return self.every if total <= 0 else 0
        last = self.holding[places - 1]
        return reduce(or_, [last[d] & self.at_least(places - 1, total - d) for d in range(1, 10)])


# Region totals. The across sums of some runs, less their down sums, are the signed digits of the
# cells that just one of those runs covers. A formula adds those cells up one at a time.


class Step(NamedTuple):
    """One cell of a total. `moves` are the possible pairs of a sum before it and its digit."""

    total: str
    previous: str  # the cell before it, or ""
    cell: str
    sign: int
    moves: list[tuple[int, int]]


def added_up(name: str, comments: list[str], puzzle: RuledGrid) -> tuple[dict[str, int], int]:
    """A total's cells with their signs, in the order that it states, and what they must make."""
    signs: Counter[str] = Counter()
    value = 0
    for comment in comments[:-1]:
        for run in comment.removeprefix("adds ").split(", "):
            clue, cells = puzzle.runs.get(run, (0, []))
            require(clue, f"{name} adds up {run[:60]!r}, which is no run with a clue")
            sign = 1 if "across" in run else -1
            value += sign * clue
            signs.update(dict.fromkeys(cells, sign))
    terms = re.findall("([-+])(r[0-9]+c[0-9]+)", comments[-1])
    stated = {cell: 1 if sign == "+" else -1 for sign, cell in terms}
    left_side = " ".join(f"{'+' if sign > 0 else '-'}{cell}" for cell, sign in stated.items())
    is_true = stated == {cell: sign for cell, sign in signs.items() if sign}
    is_true = is_true and comments[-1] == f"says {left_side or 0} = {value}"
    require(is_true, f"{name} does not say what its runs add up to")
    return stated, value


def steps_of(
    name: str, signs: dict[str, int], value: int, left: dict[str, frozenset[int]], tick: Tick
) -> list[Step] | None:
    """None if no digits can make the total."""
    cells = list(signs)
    reached = [{0}]
    for cell in cells:
        tick()
        reached.append({before + signs[cell] * d for before in reached[-1] for d in left[cell]})
    if value not in reached.pop():
        return None
    steps, needed = [], {value}
    for at, cell in reversed(list(enumerate(cells))):
        tick()
        sign = signs[cell]
        moves = [(s, d) for s in reached[at] for d in left[cell] if s + sign * d in needed]
        steps.append(Step(name, cells[at - 1] if at else "", cell, sign, moves))
        needed = {before for before, _ in moves}
    return steps


# The formula.


class StatedFormula(NamedTuple):
    meanings: list[tuple[str, str]]  # of variable 1, 2 and so on: what it is about, and a statement
    totals: dict[str, list[str]]  # the comments on each
    clauses: list[Clause]


def read_formula(path: Path) -> StatedFormula:
    text = text_of(path)
    header = re.search(r"^p cnf ([0-9]{1,9}) ([0-9]{1,9})$", text, re.MULTILINE)
    if not header:
        raise Rejected(f"{path.name} is not DIMACS")
    comments, body = text[: header.start()], text[header.end() :]
    require(
        not re.search("(?m)^[^c\n]", comments), f"{path.name} has more than comments at its top"
    )
    subject = r"the \w+ run from \S+|total [0-9]+ up to \S+|\S+(?: across| down)?"
    stated = re.findall(rf"(?m)^c var ([0-9]+) ({subject}) (.*)", comments)
    totals: dict[str, list[str]] = {}
    for name, comment in re.findall("(?m)^c (total [0-9]+) (.*)", comments):
        totals.setdefault(name, []).append(comment)
    in_order = [number for number, _, _ in stated] == [str(n + 1) for n in range(len(stated))]
    require(
        in_order and len(stated) == int(header[1]), f"{path.name}: each variable needs a meaning"
    )
    try:
        # Split at each closing 0, the clauses are rows of numbers, which `json` reads quickly.
        require(not re.search("[^-0-9 \n]", body), f"{path.name}: a clause is not numbers")
        rows = body.strip().removesuffix(" 0").replace(" 0\n", "],[").replace(" ", ",")
        clauses = json.loads(f"[[{rows}]]")
    except ValueError:
        raise Rejected(f"{path.name} does not have one clause a line") from None
    require(len(clauses) == int(header[2]), f"{path.name}: the header miscounts the clauses")
    meanings = [(subject, statement) for _, subject, statement in stated]
    return StatedFormula(meanings, totals, clauses)


class Scope(NamedTuple):
    """The `possible` ways to fill a run or a cell, or to take a step of a total.

    `false` has, for each literal about it, the ways that make that literal false.
    """

    possible: int
    false: dict[int, int]

    def implies(self, clause: Clause) -> bool:
        """Whether no way makes every literal false. One about anything else has no entry."""
        ways, false = self
        try:
            for literal in clause:
                ways &= false[literal]
        except KeyError:
            return False
        return not ways


ALWAYS_FALSE = "stands"  # the first word of the meaning of a variable that is false in any solution
CELL_STATEMENTS = {f"= {digit}" for digit in range(1, 10)}
ways_of = lru_cache(maxsize=1024)(Ways)


class Scopes:
    """The runs, cells and steps that a formula's variables speak of. A step goes by its number."""

    def __init__(self, puzzle: RuledGrid, formula: StatedFormula, tick: Tick) -> None:
        self.puzzle, self.left = puzzle, possible_digits(puzzle, tick)
        # For each thing that a variable can be about, the scopes that see it.
        self.seeing: dict[str, list[str | int]] = {ALWAYS_FALSE: [ALWAYS_FALSE]}
        self.seeing |= {cell: [cell, *runs] for cell, runs in runs_through(puzzle).items()}
        self.seeing |= {run: [run] for run in puzzle.runs}
        self.steps: list[Step] = []
        self.has_impossible_total = False
        for name, comments in formula.totals.items():
            steps = steps_of(name, *added_up(name, comments, puzzle), self.left, tick)
            self.has_impossible_total |= steps is None
            for step in steps or []:
                for subject in step.cell, *self.sums_beside(step):
                    self.seeing.setdefault(subject, []).append(len(self.steps))
                self.steps.append(step)
        self.variables: dict[str, list[tuple[int, str]]] = {}
        for variable, (subject, statement) in enumerate(formula.meanings, 1):
            self.variables.setdefault(subject, []).append((variable, statement))
        self.named = lru_cache(maxsize=8)(self._named)

    @staticmethod
    def sums_beside(step: Step) -> tuple[str, str]:
        return f"{step.total} up to {step.previous}", f"{step.total} up to {step.cell}"

    def check_meanings(self, tick: Tick) -> None:
        for subject, variables in self.variables.items():
            tick()
            is_known = subject in self.seeing or (self.has_impossible_total and "total" in subject)
            require(is_known, f"variable {variables[0][0]} is not about this puzzle")
            for _, statement in variables:
                if subject in self.puzzle.white:
                    is_known = statement in CELL_STATEMENTS
                elif subject in self.puzzle.runs:
                    is_known = parsed(statement, len(self.puzzle.runs[subject][1]))[0] != "place"
                elif subject != ALWAYS_FALSE:
                    is_known = re.fullmatch("is -?[0-9]{1,9}", statement) is not None
                require(is_known, f"a variable has no meaning that is known: {statement[:60]!r}")

    def _named(self, name: str | int) -> Scope:
        if isinstance(name, int):
            return self._of_step(self.steps[name])
        false: dict[int, int] = {}
        if name == ALWAYS_FALSE:
            for variable, _ in self.variables[name]:
                false[variable], false[-variable] = 1, 0
            return Scope(1, false)
        clue, cells = self.puzzle.runs.get(name, (0, [name]))
        ways = ways_of(len(cells), clue, self.puzzle.digits)
        possible = ways.every
        if name in self.puzzle.runs:
            for variable, statement in self.variables.get(name, []):
                false[-variable], false[variable] = ways.where(statement)
        for place, cell in enumerate(cells, 1):
            possible &= ways.within(place - 1, self.left[cell])
            for variable, statement in self.variables.get(cell, []):
                false[-variable], false[variable] = ways.where(f"place {place} {statement}")
        return Scope(possible, false)

    def _of_step(self, step: Step) -> Scope:
        earlier, later = self.sums_beside(step)
        true: Counter[tuple[str, int]] = Counter()  # the moves that give each subject each value
        for at, (before, digit) in enumerate(step.moves):
            true[earlier, before] |= 1 << at
            true[step.cell, digit] |= 1 << at
            true[later, before + step.sign * digit] |= 1 << at
        every = (1 << len(step.moves)) - 1
        false = {}
        for subject in earlier, step.cell, later:
            for variable, statement in self.variables.get(subject, []):
                false[-variable] = true[subject, int(statement.split()[1])]
                false[variable] = every ^ false[-variable]
        return Scope(every, false)

    def one_is_impossible(self) -> bool:
        """If so there is no solution, and so every clause is true of every solution."""
        runs = map(self.named, self.puzzle.runs)
        return self.has_impossible_total or not all(run.possible for run in runs)


def check_clauses(
    puzzle: RuledGrid, formula: StatedFormula, fill: dict[str, int] | None, tick: Tick
) -> None:
    """Steps 3 and 4."""
    meanings, clauses = dict(enumerate(formula.meanings, 1)), formula.clauses
    if fill:
        *clauses, last = clauses
        blocked = {meanings.get(-literal) for literal in last}
        exact = blocked == {(cell, f"= {digit}") for cell, digit in fill.items()}
        require(exact, "the last clause does not block exactly the solution")
    scopes = Scopes(puzzle, formula, tick)
    scopes.check_meanings(tick)
    scope = Scope(1, {})  # neighbouring clauses mostly speak of the same run
    for clause in clauses:
        if scope.implies(clause):
            continue
        tick()
        subjects = [meanings[abs(one)][0] for one in clause if abs(one) in meanings]
        # The clause must be true of one of the scopes that see all its variables.
        seeing = [scopes.seeing.get(subject, []) for subject in subjects]
        for name in (one for one in chain(*seeing[:1]) if all(one in own for own in seeing)):
            scope = scopes.named(name)
            if scope.implies(clause):
                break
        else:
            fault = f"the clause {list(clause)[:20]} does not follow from the rules"
            require(scopes.one_is_impossible(), fault)
            return


# The proof. A lemma is accepted if assuming it false makes unit propagation reach a conflict, so
# every clause held follows from the formula. Deletions are ignored: keeping a clause that follows
# can never prove something false, whereas acting on deletions is where checkers go wrong.


class Propagator:
    """Unit propagation. Lists are indexed by literal, and negative ones count from the end."""

    def __init__(self, variables: int) -> None:
        self.true = [False] * (2 * variables + 1)
        # Longer clauses are watched by their first two literals. Pairs are kept as implications.
        self.watching: list[list[list[int]]] = [[] for _ in self.true]
        self.implied: list[list[int]] = [[] for _ in self.true]
        self.refuted = False

    def add(self, clause: Clause) -> None:
        true = self.true
        if len(clause) == 2:  # most are pairs, and most of those are still open
            one, other = clause
            if one != other and not (true[one] or true[-one] or true[other] or true[-other]):
                self.implied[-one].append(other)
                self.implied[-other].append(one)
                return
        left = []
        for literal in clause:
            if true[literal]:
                return
            if not true[-literal] and literal not in left:
                left.append(literal)
        if len(left) > 2:
            self.watching[left[0]].append(left)
            self.watching[left[1]].append(left)
        elif len(left) == 2:
            self.implied[-left[0]].append(left[1])
            self.implied[-left[1]].append(left[0])
        elif not left or self._conflict_from(left, []):
            self.refuted = True

    def follows(self, lemma: Sequence[int]) -> bool:
        if self.refuted:
            return True
        trail: list[int] = []
        conflict = self._conflict_from([-literal for literal in lemma], trail)
        for literal in trail:
            self.true[literal] = False
        return conflict

    def _conflict_from(self, assumed: Iterable[int], trail: list[int]) -> bool:
        """Make literals true and propagate. All that becomes true is added to `trail`."""
        true = self.true
        for literal in assumed:
            if true[-literal]:
                return True
            if not true[literal]:
                true[literal] = True
                trail.append(literal)
        for literal in trail:
            for unit in self.implied[literal]:
                if not true[unit]:
                    if true[-unit]:
                        return True
                    true[unit] = True
                    trail.append(unit)
            if self._conflict_among_watchers(-literal, trail):
                return True
        return False

    def _conflict_among_watchers(self, false: int, trail: list[int]) -> bool:
        true, watchers = self.true, self.watching[false]
        self.watching[false] = staying = []
        for seen, clause in enumerate(watchers):
            if clause[0] == false:
                clause[0], clause[1] = clause[1], false
            other = clause[0]
            if true[other]:
                staying.append(clause)
                continue
            for at in range(2, len(clause)):
                if not true[-clause[at]]:
                    clause[1], clause[at] = clause[at], false
                    self.watching[clause[1]].append(clause)
                    break
            else:
                if true[-other]:
                    staying += watchers[seen:]
                    return True
                staying.append(clause)
                true[other] = True
                trail.append(other)
        return False


def check_proof(proof: Path, variables: int, formula: Iterable[Clause], tick: Tick) -> None:
    """Step 5."""
    clauses = Propagator(variables)
    for number, clause in enumerate(formula):
        clauses.add(clause)
        if not number % 10_000:
            tick()
    needs_proof = not clauses.refuted  # unless propagation alone refutes the formula
    text = text_of(proof)
    for number, line in enumerate(text.splitlines(), 1):
        words = line.split()
        if not words or words[0] in ("c", "d"):
            continue
        if number == 1 and words[0] == "%RUPD32":
            continue  # PicoSAT's heading. Its lemmas are spelled as in DRAT
        fault = f"line {number} of {proof.name}"
        if not re.fullmatch(r"\s*(-?[1-9][0-9]{0,9}\s+)*0\s*", line):
            raise Rejected(f"{fault} is not DRAT text{what_else(line, text)}")
        lemma = [int(word) for word in words[:-1]]
        require(all(abs(one) <= variables for one in lemma), f"{fault} has an unknown variable")
        require(clauses.follows(lemma), f"{fault} does not follow by unit propagation")
        if not lemma:
            return
        clauses.add(lemma)
        tick()
    require(not needs_proof, f"{proof.name} ends before it reaches the empty clause")


def what_else(line: str, proof: str) -> str:
    """Advice for a proof in another format, which has this line."""
    if "\0" in proof:  # it ends each clause of a binary proof
        return f", but binary. {ASK_FOR_TEXT}"
    if re.match("[oa] +[0-9]+ ", line):
        return ", but FRAT, as from CryptoMiniSat. Use a solver that writes DRAT, such as CaDiCaL"
    return ": a lemma is a line of literals that ends in 0"


# The certificate.


def read_manifest(path: Path) -> dict[str, Any]:
    def each_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        require(len(dict(pairs)) == len(pairs), f"{path.name} says something twice")
        return dict(pairs)

    try:
        manifest = json.loads(text_of(path), object_pairs_hook=each_once)
    except (ValueError, RecursionError):
        raise Rejected(f"{path.name} is not valid JSON") from None
    ours = isinstance(manifest, dict) and manifest.get("format") == "kakuro-sat certificate"
    require(ours, f"{path.name} is not the manifest of a certificate")
    later = "this checker reads only version 1. If a later kakuro-sat wrote it, upgrade."
    require(manifest.get("version") == 1, later)
    return dict(manifest)


def check(
    folder: Path,
    passed: Callable[[str], None],
    tick: Tick = lambda: None,
    refutes: Callable[[Path, int, list[Clause], Tick], None] = check_proof,
) -> str:
    """The verdict that the certificate proves. `passed` is told of each step. Raises Rejected."""
    manifest = read_manifest(folder / "manifest.json")
    puzzle = read_puzzle(folder / "puzzle.txt", tick)
    verdict, evidence = manifest.get("verdict"), manifest.get("evidence")
    stem = "uniqueness" if verdict == "unique" else "refutation"
    # A reader may paste this command into a shell.
    command = f"drat-trim {stem}.cnf {stem}.drat" if evidence == "proof" else None
    require(manifest.get("check") == command, "the manifest's check command is not the usual one")

    def solution(name: str) -> dict[str, int]:
        fill = read_solution(folder / name, puzzle, tick)
        passed(f"{name} keeps every rule")
        return fill

    if (verdict, evidence) == ("multiple", "two solutions"):
        require(solution("solution.txt") != solution("second.txt"), "the solutions are the same")
        passed("the two solutions differ")
    elif (verdict, evidence) == ("none", "arithmetic"):
        holds = any(one == manifest.get("argument") for one in objections(puzzle, tick))
        require(holds, "the manifest's arithmetic does not hold for this puzzle")
        passed(manifest["argument"])
    elif verdict in ("unique", "none") and evidence == "proof":
        fill = solution("solution.txt") if verdict == "unique" else None
        formula = read_formula(folder / f"{stem}.cnf")
        check_clauses(puzzle, formula, fill, tick)
        solutions = "any other solution" if fill else "any solution"
        passed(f"{stem}.cnf is true of {solutions}")
        refutes(folder / f"{stem}.drat", len(formula.meanings), formula.clauses, tick)
        passed(f"{stem}.drat refutes it")
    else:
        raise Rejected("the manifest names no verdict with evidence that could prove it")
    return str(verdict)


if __name__ == "__main__":
    try:
        require(len(sys.argv) == 2, "give the certificate's folder: python checker.py DIR")
        print("valid: the verdict is", check(Path(sys.argv[1]), lambda step: print("ok:", step)))
    except Rejected as fault:
        print("rejected:", ascii(str(fault))[1:-1])
        sys.exit(1)
