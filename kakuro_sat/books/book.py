"""The `book` function: check the settings, prove the puzzles, set the pages and draw the cover."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import BinaryIO, TypeVar, Unpack

from kakuro_sat.books.manuscript import Manuscript, paragraphs
from kakuro_sat.books.paper import MOST_PER_PAGE, STOCKS, Paper, page_size
from kakuro_sat.books.proving import proved_puzzles, repeats
from kakuro_sat.core.errors import InputError, MissingExtraError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.core.words import listed
from kakuro_sat.i18n.phrases import phrases_for
from kakuro_sat.ownership.rule import Output, check_replaceable, write
from kakuro_sat.ownership.seals import COVER, sealed
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.solving.context import Options
from kakuro_sat.system.files import PathName

T = TypeVar("T")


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
    """Make a PDF of these puzzles and collections, easiest first unless `order` is "given".

    If any puzzle is not proved unique, this raises an error that names each such one.
    Up to `per_page` puzzles share a page. `front_pages` and `back_pages` are Markdown files, and
    `phrases` replaces fixed words of the `language`. With `lessons`, each level opens with the
    techniques that it brings.
    `transpose` exchanges the rows and columns of a grid that fits only so. `warn` is told of
    that, of doubtful readings, blank clues, repeated puzzles, and limits of print on demand.
    With `cover`, a path or an open binary file, the cover for this very book is written there.
    A file that is not a cover of ours is replaced only with `force`.
    """
    try:
        from kakuro_sat.books.cover.design import Cover
        from kakuro_sat.books.flowables import Design
        from kakuro_sat.books.interior import interior
        from kakuro_sat.books.pages.own import read_markdown
        from kakuro_sat.drawing.fonts import Fonts
    except ImportError:
        raise MissingExtraError.of("A book", "pdf") from None
    tell = warn or (lambda _: None)

    # Proving takes long, so all that the publisher gave is checked first.
    _check_choices(per_page, order, paper)
    sheet, fonts = Paper(*page_size(page), large_print, paper, page), Fonts(font)
    design = Design(sheet, fonts, style, phrases_for(language, phrases))
    texts = title, subtitle, author, publisher, copyright, isbn, introduction
    manuscript = Manuscript(*texts, per_page, contents, dividers, lessons)._replace(
        front_pages=[read_markdown(path, fonts) for path in _several(front_pages)],
        back_pages=[read_markdown(path, fonts) for path in _several(back_pages)],
    )
    imprint = manuscript.imprint(design.phrases)
    for text in title, subtitle, author, *imprint, *paragraphs(introduction):
        fonts.checked(" ".join(text.split()))
    if cover is not None:
        art = Cover(
            design, manuscript, blurb, cover_colour, cover_picture, cover_picture_only, tell
        )
        if isinstance(cover, str | os.PathLike) and not force:
            check_replaceable(cover, COVER)

    reading = Reading(format=format, digits=digits, across_first=across_first)
    items = _several(puzzles)
    entries = proved_puzzles(items, options, tell, jobs=jobs, scheduler=scheduler, **reading)
    if order == "score":
        entries.sort(key=lambda entry: entry.grade.score)
    for text in repeats(entries):
        tell(text)

    inside, manuscript = interior(design, manuscript._replace(entries=entries), transpose, tell)
    if isinstance(cover, str | os.PathLike):
        write([Output(cover, COVER, sealed(art.pdf(manuscript), "cover"))], force)
    elif cover is not None:
        cover.write(sealed(art.pdf(manuscript), "cover"))
    return sealed(inside, "book")


def _check_choices(per_page: int, order: str, paper: str) -> None:
    if per_page not in range(1, MOST_PER_PAGE + 1):
        raise InputError(f"a page holds 1 to {MOST_PER_PAGE} puzzles, not {per_page}")
    if order not in ("score", "given"):
        raise InputError(f"the order is 'score' or 'given', not {order!r}")
    if paper not in STOCKS:
        raise InputError(f"the paper is {listed(STOCKS, 'or')}, not {paper!r}")


def _several(given: PathName | Iterable[T]) -> Iterable[PathName | T]:
    return [given] if isinstance(given, str | os.PathLike) else given
