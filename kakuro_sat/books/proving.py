"""Prove and grade a book's puzzles, and find any that come twice."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import count, groupby
from typing import Any

from kakuro_sat.batch.outcomes import Outcome, for_each, outcome_of
from kakuro_sat.books.manuscript import BookPuzzle
from kakuro_sat.core.errors import InputError, VerdictError
from kakuro_sat.core.puzzle import Puzzle, blank_clues_text, board_of, is_all_givens
from kakuro_sat.core.results import Verdict, verdict_of
from kakuro_sat.core.transforms import fingerprint
from kakuro_sat.core.words import counted, listed, printable
from kakuro_sat.logic.grade import grade_of
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import only_solution
from kakuro_sat.system.files import PathName


def proved_puzzles(
    items: Iterable[Puzzle | PathName], options: Options, warn: Callable[[str], None], **batch: Any
) -> list[BookPuzzle]:
    """Prove each puzzle unique, or raise an error that names all that fail.

    `batch` has the keywords with which `for_each` reads the collections.
    """
    progress = Context(**options).deadline.progress
    prove = partial(_proved, options=options | Options(progress=None))

    def outcomes() -> Iterator[Outcome[BookPuzzle]]:
        numbers = count(1)
        for are_puzzles, same in groupby(items, lambda item: isinstance(item, Puzzle)):
            group: list[Any] = list(same)
            if are_puzzles:
                for item, number in zip(group, numbers, strict=False):
                    yield outcome_of(prove, item.title or f"puzzle {number}", item)
            else:
                yield from for_each(prove, group, **batch)

    found = []
    for outcome in outcomes():
        found.append(outcome)
        for text in outcome.warnings:
            warn(f"{outcome.source}: {text}")
        if outcome.result and (blanks := blank_clues_text(outcome.result.puzzle)):
            warn(f"{outcome.source}: {blanks}")
        if progress:
            progress(f"{len(found)} proved and graded")
    _refuse_failures(found)
    return [one.result._replace(source=one.source) for one in found if one.result]


def _proved(puzzle: Puzzle, options: Options) -> BookPuzzle:
    if is_all_givens(puzzle):
        raise InputError("every white cell is a given, so there is nothing to solve")
    with Context(**options) as context:
        solution = only_solution(puzzle, context, for_print=True)
        return BookPuzzle("", puzzle, solution, grade_of(board_of(puzzle), context.deadline))


def _refuse_failures(outcomes: list[Outcome[BookPuzzle]]) -> None:
    if not outcomes:
        raise InputError("a book needs at least one puzzle")
    lines, verdicts = [], set()
    for outcome in outcomes:
        if (error := outcome.error) and (verdict := verdict_of(error)):
            verdicts.add(verdict)
            lines.append(printable(f"  {outcome.source}: {verdict} ({error})"))
        elif error:
            cause = error.headline if isinstance(error, InputError) else error
            lines.append(printable(f"  {outcome.source}: error ({cause})"))
    if not lines:
        return
    head = f"no book was made, because {counted(len(lines), 'puzzle')} could not be proved unique:"
    text = "\n".join([head, *lines])
    if verdicts:
        raise VerdictError(text, max(verdicts, key=list(Verdict).index))
    raise InputError(text)


def repeats(entries: Sequence[BookPuzzle]) -> Iterator[str]:
    """A warning for each puzzle that comes more than once."""
    alike: dict[object, list[str]] = {}
    # A large grid's fingerprint takes seconds, and only grids with as many cells can be alike.
    sizes = Counter(len(board_of(entry.puzzle).layout.cells) for entry in entries)
    for number, entry in enumerate(entries, 1):
        board = board_of(entry.puzzle)
        if sizes[len(board.layout.cells)] > 1:
            name = f"{entry.source} (number {number})"
            alike.setdefault(fingerprint(board), []).append(name)
    for names in alike.values():
        if len(names) > 1:
            yield f"{listed(names)} are the same puzzle, or a turned or complemented one"
