"""All that goes between a book's covers.

To add a page, write a function like `standard.introduction`, and put it in `PARTS`. It takes the
`Design` and the `Manuscript`, and returns flowables, or none if this book does not have that page.
Its fixed words go in each file of i18n/languages/.
"""

from collections.abc import Callable, Sequence

from kakuro_sat.books.flowables import Design, Story
from kakuro_sat.books.manuscript import BookPuzzle, Manuscript
from kakuro_sat.books.pages import answers, combinations, own, puzzles, standard
from kakuro_sat.books.paper import GUTTERS, Paper, beyond_print_on_demand, page_that_holds
from kakuro_sat.books.typesetting import lay_out, printed
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import playing_size
from kakuro_sat.core.transforms import transform
from kakuro_sat.core.words import listed
from kakuro_sat.drawing.lengths import INCH

PARTS = (
    standard.title_page,
    standard.copyright_page,
    standard.contents,
    own.front_pages,
    standard.introduction,
    standard.rules,
    combinations.table,
    puzzles.sections,
    answers.answer_pages,
    own.back_pages,
)


def interior(
    design: Design, book: Manuscript, transpose: bool, warn: Callable[[str], None]
) -> tuple[bytes, Manuscript]:
    """Set the book's pages. Returns their PDF, and the manuscript as it was printed."""
    if book.dividers and book.mixes_levels:
        warn("there are no dividers, because the order that was given mixes the levels")
        book = book._replace(dividers=False)
    given = book.entries
    # The gutter depends on the number of pages, which can depend on the gutter.
    for most_pages, inches in GUTTERS:
        paper = design.paper._replace(gutter=inches * INCH)
        design = Design(paper, design.fonts, design.style, design.phrases)
        fitted = [_fitted(entry, paper, book.per_page) if transpose else entry for entry in given]
        _refuse_too_large(paper, fitted)
        book = lay_out(design, book._replace(entries=fitted), _story)
        if book.places.pages <= most_pages:
            break
    if turned := [new.source for new, old in zip(fitted, given, strict=True) if new is not old]:
        warn(f"transposed to fit: {listed(turned, most=8)}")
    for text in beyond_print_on_demand(paper, book.places.pages):
        warn(f"this book is outside print on demand: {text}")
    return printed(design, book, _story(design, book)), book


def _story(design: Design, book: Manuscript) -> Story:
    return [flowable for part in PARTS for flowable in part(design, book)]


def _fitted(entry: BookPuzzle, paper: Paper, per_page: int) -> BookPuzzle:
    """Transpose a puzzle if only so can it share a page as asked, or else have one to itself."""
    turned = transform(entry.puzzle, transpose=True)
    for sharing in per_page, 1:
        if paper.holds(entry.puzzle, sharing):
            break
        if paper.holds(turned, sharing):
            return entry._replace(puzzle=turned, solution=tuple(zip(*entry.solution, strict=True)))
    return entry


def _refuse_too_large(paper: Paper, entries: Sequence[BookPuzzle]) -> None:
    large = [entry for entry in entries if not paper.holds(entry.puzzle)]
    if not large:
        return
    names = listed(
        ("{} ({}x{})".format(one.source, *playing_size(one.puzzle)) for one in large), most=3
    )
    ways = [f"--page {page_that_holds(paper, [entry.puzzle for entry in entries])}"]
    if all(paper.holds(_fitted(entry, paper, 1).puzzle) for entry in large):
        ways.insert(0, "--transpose")
    raise InputError(
        f"on {paper.name}, the clues of {names} would be under {paper.smallest:g} pt",
        advice=f"It fits with {listed(ways, 'or with')}.",
    )
