"""A print-ready book of proved, graded puzzles."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import count, groupby
from typing import TYPE_CHECKING, Any, BinaryIO, Unpack

from kakuro_sat.batch.outcomes import Outcome, for_each, outcome_of
from kakuro_sat.books.front_matter import FrontMatter, paragraphs
from kakuro_sat.core.board import Solution
from kakuro_sat.core.errors import InputError, VerdictError
from kakuro_sat.core.puzzle import Puzzle, board_of, is_all_givens
from kakuro_sat.core.results import Verdict, verdict_of
from kakuro_sat.core.transforms import fingerprint, transform
from kakuro_sat.core.words import counted, listed, printable
from kakuro_sat.drawing.paper import (
    GUTTERS,
    INCH,
    MOST_PER_PAGE,
    STOCKS,
    Paper,
    beyond_print_on_demand,
    page_size,
    way_to_fit,
)
from kakuro_sat.drawing.parts import parts_of
from kakuro_sat.i18n.phrases import phrases_for
from kakuro_sat.logic.grade import Grade, grade_of
from kakuro_sat.ownership.rule import Output, check_replaceable, write
from kakuro_sat.ownership.seals import COVER, sealed
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.solving.context import Context, Options
from kakuro_sat.solving.verdict import only_solution
from kakuro_sat.system.files import PathName

if TYPE_CHECKING:
    from kakuro_sat.books.pages.puzzles import BookPuzzle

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
    publisher: str = "",
    copyright: str = "",
    isbn: str = "",
    introduction: str = "",
    contents: bool = False,
    dividers: bool = False,
    order: str = "score",
    transpose: bool = False,
    subtitle: str = "",
    language: str = "en",
    phrases: Mapping[str, object] | None = None,
    paper: str = "white",
    front_pages: PathName | Iterable[PathName] = (),
    back_pages: PathName | Iterable[PathName] = (),
    cover: PathName | BinaryIO | None = None,
    blurb: str = "",
    cover_colour: str = "",
    cover_picture: PathName | None = None,
    cover_picture_only: bool = False,
    lessons: bool = True,
    force: bool = False,
    **options: Unpack[Options],
) -> bytes:
    """A PDF of these puzzles and collections, easiest first unless `order` is "given".

    If any puzzle is not proved unique, this raises an error that names each such one.
    Up to `per_page` puzzles share a page. `front_pages` and `back_pages` are Markdown files, and
    `phrases` replaces fixed words of the `language`. With `lessons`, each level opens with the
    techniques that it brings.
    `transpose` exchanges the rows and columns of a grid that fits only so. `warn` is told of
    that, of doubtful readings, of repeated puzzles, and of limits of print on demand.
    With `cover`, a path or an open binary file, the cover for this very book is written there.
    A file that is not a cover of ours is replaced only with `force`.
    """
    from kakuro_sat.drawing.fonts import Fonts  # first, since it says if the extra is missing

    # isort: split
    from kakuro_sat.books.flowables import Design
    from kakuro_sat.books.interior import Interior
    from kakuro_sat.books.pages.own import OwnPages
    from kakuro_sat.books.pages.puzzles import BookPuzzle
    from kakuro_sat.books.typesetting import lay_out, printed

    if per_page not in range(1, MOST_PER_PAGE + 1):
        raise InputError(f"a page holds 1 to {MOST_PER_PAGE} puzzles, not {per_page}")
    size, fonts = page_size(page), Fonts(font)
    parts_of(style)
    if order not in ("score", "given"):
        raise InputError(f"the order is 'score' or 'given', not {order!r}")
    if paper not in STOCKS:
        raise InputError(f"the paper is {listed(STOCKS, 'or')}, not {paper!r}")
    words = phrases_for(language, phrases)
    front = FrontMatter(title, subtitle, author, publisher, copyright, isbn, introduction)
    tell = warn or (lambda _: None)
    for text in title, subtitle, author, *front.imprint(words), *paragraphs(introduction):
        fonts.checked(" ".join(text.split()))
    before = [OwnPages.read(path, fonts) for path in _paths(front_pages)]
    after = [OwnPages.read(path, fonts) for path in _paths(back_pages)]
    items = [puzzles] if isinstance(puzzles, str | os.PathLike) else list(puzzles)
    if cover is not None:
        from kakuro_sat.books.cover.art import Sample
        from kakuro_sat.books.cover.checks import refuse_too_many
        from kakuro_sat.books.cover.design import Cover, CoverText

        wraparound = Cover(
            CoverText(title, subtitle, author, publisher, blurb),
            trim=size,
            stock=paper,
            colour=cover_colour,
            picture=cover_picture,
            picture_only=cover_picture_only,
            fonts=fonts,
            phrases=words,
            warn=tell,
        )
        refuse_too_many(items, format, per_page, paper)
        if isinstance(cover, str | os.PathLike) and not force:
            check_replaceable(cover, COVER)
    progress = Context(**options).deadline.progress
    prove = partial(_proved, options=options | Options(progress=None))

    def outcomes() -> Iterator[Outcome[Proved]]:
        reading = Reading(format=format, digits=digits, across_first=across_first)
        numbers = count(1)
        for are_puzzles, same in groupby(items, lambda item: isinstance(item, Puzzle)):
            group: list[Any] = list(same)
            if are_puzzles:
                for item, number in zip(group, numbers, strict=False):
                    yield outcome_of(prove, item.title or f"puzzle {number}", item)
            else:
                yield from for_each(prove, group, jobs=jobs, scheduler=scheduler, **reading)

    found: list[Outcome[Proved]] = []
    for outcome in outcomes():
        found.append(outcome)
        for text in outcome.warnings:
            tell(f"{outcome.source}: {text}")
        if progress:
            progress(f"{len(found)} proved and graded")
    _refuse_failures(found)
    entries = [BookPuzzle(outcome.source, *outcome.result) for outcome in found if outcome.result]
    if order == "score":
        entries.sort(key=lambda entry: entry.grade.score)
    for text in _repeats(entries):
        tell(text)
    levels = [level for level, _ in groupby(entry.grade.grade for entry in entries)]
    if dividers and len(set(levels)) < len(levels):
        tell("there are no dividers, because the order that was given mixes the levels")
        dividers = False
    # The gutter depends on the number of pages, which can depend on the gutter.
    for most_pages, inches in GUTTERS:
        sheet = Paper(*size, inches * INCH, large_print)
        fitted = [_fitted(entry, sheet, per_page) if transpose else entry for entry in entries]
        _refuse_too_large(sheet, fitted, page)
        design = Design(sheet, fonts, style, words)
        interior = Interior(
            design, front, fitted, per_page, contents, dividers, lessons, before, after
        )
        places = lay_out(design, interior.story)
        if places.pages <= most_pages:
            break
    if turned := [new.source for new, old in zip(fitted, entries, strict=True) if new is not old]:
        tell(f"transposed to fit: {listed(turned, most=8)}")
    for text in beyond_print_on_demand(size, places.pages, paper):
        tell(f"this book is outside print on demand: {text}")
    inside = sealed(printed(design, interior.story(places), places, front), "book")
    if cover is None:
        return inside
    samples = [Sample(entry.puzzle, entry.solution) for entry in fitted]
    outside = wraparound.pdf(samples, [entry.grade.grade for entry in fitted], places.pages)
    outside = sealed(outside, "cover")
    if isinstance(cover, str | os.PathLike):
        write([Output(cover, COVER, outside)], force)
    else:
        cover.write(outside)
    return inside


def _paths(given: PathName | Iterable[PathName]) -> Iterable[PathName]:
    return [given] if isinstance(given, str | os.PathLike) else given


def _repeats(entries: list[BookPuzzle]) -> Iterator[str]:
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


def _fitted(entry: BookPuzzle, paper: Paper, per_page: int) -> BookPuzzle:
    """Transposed, if only so can it share a page as asked, or else have one to itself."""
    turned = transform(entry.puzzle, transpose=True)
    for sharing in per_page, 1:
        if paper.holds(entry.puzzle, sharing):
            break
        if paper.holds(turned, sharing):
            return entry._replace(puzzle=turned, solution=tuple(zip(*entry.solution, strict=True)))
    return entry


def _proved(puzzle: Puzzle, options: Options) -> Proved:
    if is_all_givens(puzzle):
        raise InputError("every white cell is a given, so there is nothing to solve")
    with Context(**options) as context:
        solution = only_solution(puzzle, context, for_print=True)
        return puzzle, solution, grade_of(board_of(puzzle), context.deadline)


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


def _refuse_too_large(paper: Paper, entries: list[BookPuzzle], page: str) -> None:
    large = [entry for entry in entries if not paper.holds(entry.puzzle)]
    if not large:
        return
    names = listed((f"{e.source} ({e.puzzle.rows}x{e.puzzle.cols})" for e in large), most=3)
    advice = way_to_fit(paper, [entry.puzzle for entry in entries])
    if all(paper.holds(_fitted(entry, paper, 1).puzzle) for entry in large):
        advice = f"It fits with --transpose. {advice.replace('It fits', 'It also fits')}"
    raise InputError(
        f"on {page}, the clues of {names} would be under {paper.smallest:g} pt", advice=advice
    )
