"""A print-ready book of proved, graded puzzles."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Unpack

from kakuro_sat.batch.outcomes import Outcome, for_each, outcome_of
from kakuro_sat.core.board import Solution
from kakuro_sat.core.errors import InputError, VerdictError
from kakuro_sat.core.puzzle import Puzzle, board_of
from kakuro_sat.core.results import Verdict, verdict_of
from kakuro_sat.core.words import counted, listed, printable
from kakuro_sat.drawing.paper import GUTTERS, INCH, Paper, page_size, way_to_fit
from kakuro_sat.drawing.parts import parts_of
from kakuro_sat.logic.grade import Grade, grade_of
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.typed_in import is_typed_in
from kakuro_sat.solving.verdict import only_solution
from kakuro_sat.system.files import PathName

if TYPE_CHECKING:
    from kakuro_sat.drawing.typesetting import BookPuzzle

Proved = tuple[Puzzle, Solution, Grade]


def book(
    puzzles: PathName | Iterable[Puzzle | PathName],
    *,
    title: str = "Kakuro",
    author: str = "",
    page: str = "A4",
    per_page: int = 1,
    large_print: bool = False,
    style: str = "light",
    font: PathName | None = None,
    jobs: int = 1,
    scheduler: str | None = None,
    format: str | None = None,
    digits: int | None = None,
    across_first: bool = False,
    warn: Callable[[str], None] | None = None,
    **options: Unpack[Options],
) -> bytes:
    """A PDF of these puzzles and collections, easiest first.

    If any puzzle is not proved unique, this raises an error that names each such one.
    `warn` is given each doubt about a puzzle's reading.
    """
    from kakuro_sat.drawing.pdf import Document, Fonts
    from kakuro_sat.drawing.typesetting import BookPuzzle, Typesetter

    if per_page not in (1, 2, 3, 4):
        raise InputError(f"a page holds one to four puzzles, not {per_page}")
    size, fonts = page_size(page), Fonts(font)
    parts_of(style)
    for text in title, author:
        fonts.folded(text, 1, 1e9)
    progress = Context(**options).clock.progress
    prove = partial(_proved, options=options | Options(progress=None))

    def outcomes() -> Iterator[Outcome[Proved]]:
        items = [puzzles] if isinstance(puzzles, str | os.PathLike) else list(puzzles)
        for number, item in enumerate(items, 1):
            if isinstance(item, Puzzle):
                yield outcome_of(prove, item.title or f"puzzle {number}", item)
        paths = [item for item in items if not isinstance(item, Puzzle)]
        yield from for_each(
            prove,
            paths,
            jobs=jobs,
            scheduler=scheduler,
            format=format,
            digits=digits,
            across_first=across_first,
        )

    found: list[Outcome[Proved]] = []
    for outcome in outcomes():
        found.append(outcome)
        if warn:
            for text in outcome.warnings:
                warn(f"{outcome.source}: {text}")
        if progress:
            progress(f"{len(found)} proved and graded")
    _refuse_failures(found)
    entries = [BookPuzzle(outcome.source, *outcome.result) for outcome in found if outcome.result]
    entries.sort(key=lambda entry: entry.grade.score)
    # The gutter depends on the number of pages, which can depend on the gutter.
    for most_pages, inches in GUTTERS:
        paper = Paper(*size, inches * INCH, large_print)
        _refuse_too_large(paper, entries, page, per_page)
        setter = Typesetter(paper, fonts, style)
        setter.title_page(title, author, entries)
        setter.rules(entries)
        setter.combinations(max(entry.puzzle.digits for entry in entries))
        setter.puzzles(entries, per_page)
        setter.answers(entries)
        if len(setter.pages) <= most_pages:
            break
    document = Document(*size, fonts, title, author)
    setter.print_to(document)
    return document.finish()


def _proved(puzzle: Puzzle, options: Options) -> Proved:
    if is_typed_in(puzzle):
        raise InputError("every white cell is a given, so there is nothing to solve")
    with Context(**options) as context:
        solution = only_solution(puzzle, context, for_print=True)
        return puzzle, solution, grade_of(board_of(puzzle), context.clock)


def _refuse_failures(outcomes: list[Outcome[Proved]]) -> None:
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
    if lines:
        head = (
            f"no book was made, because {counted(len(lines), 'puzzle')} could not be proved unique:"
        )
        text = "\n".join([head, *lines])
        raise (
            VerdictError(text, max(verdicts, key=list(Verdict).index))
            if verdicts
            else InputError(text)
        )


def _refuse_too_large(paper: Paper, entries: list[BookPuzzle], page: str, per_page: int) -> None:
    puzzles = [entry.puzzle for entry in entries]
    if not paper.holds(puzzles, per_page):
        large = [e for e in entries if not paper.holds([e.puzzle], per_page)] or entries
        names = listed((f"{e.source} ({e.puzzle.rows}x{e.puzzle.cols})" for e in large), most=3)
        raise InputError(
            f"at {per_page} a page on {page}, the clues of {names} would be under "
            f"{paper.smallest:g} pt",
            advice=way_to_fit(paper, puzzles, per_page),
        )
