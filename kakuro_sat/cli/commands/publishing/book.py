"""The `book` command."""

import io
import os
from typing import Any

import click

import kakuro_sat
from kakuro_sat.books.paper import MOST_PER_PAGE, PAGES, STOCKS
from kakuro_sat.cli.options import shared
from kakuro_sat.cli.options.book_settings import settings_among, was_typed
from kakuro_sat.cli.options.help import Sectioned
from kakuro_sat.cli.options.pictures import font_option, language_option, style_option
from kakuro_sat.cli.output import console
from kakuro_sat.ownership.rule import Output, write
from kakuro_sat.ownership.seals import BOOK, COVER
from kakuro_sat.reading.puzzles import Reading
from kakuro_sat.solving.context import Options

# The names of the options that mean nothing without --cover.
_COVER_DESIGN = ("blurb", "cover_colour", "cover_picture", "cover_picture_only")


@click.command(cls=Sectioned)
@shared.output("Write the PDF to this file.", required=True)
@shared.collection
@click.option("--title", default="Kakuro", help="For the title page. [default: Kakuro]")
@click.option("--subtitle", default="", help="For the title page.")
@click.option("--author", default="", help="For the title page.")
@click.option(
    "--page",
    default="A4",
    metavar="SIZE",
    help=f"{', '.join(PAGES)}, or WIDTHxHEIGHT in inches. [default: A4]",
)
@click.option(
    "--paper",
    type=click.Choice(STOCKS),
    default="white",
    help="What it will be printed on. [default: white]",
)
@language_option
@click.option(
    "--per-page",
    type=click.IntRange(1, MOST_PER_PAGE),
    default=1,
    metavar="N",
    help=f"Let up to N puzzles share a page, where they fit. At most {MOST_PER_PAGE}.",
)
@click.option(
    "--front-pages",
    multiple=True,
    metavar="FILE",
    help="Your own pages before the rules, in Markdown.",
)
@click.option(
    "--back-pages",
    multiple=True,
    metavar="FILE",
    help="Your own pages after the answers, in Markdown.",
)
@click.option(
    "--lessons/--no-lessons",
    default=True,
    help="Open each level with a lesson on its techniques, which is the default.",
)
@click.option("--large-print", is_flag=True, help="No text under 14 pt.")
@click.option("--transpose", is_flag=True, help="Transpose a grid that fits the page only so.")
@style_option("light")
@font_option
@click.option("--cover", type=shared.PATH, metavar="PATH", help="Also write the cover here.")
@click.option("--blurb", default="", help="For the back of the cover.")
@click.option("--cover-colour", default="", metavar="COLOUR", help="Such as teal or '#14506b'.")
@click.option("--cover-picture", type=shared.PATH, metavar="FILE", help="Fills the front.")
@click.option("--cover-picture-only", is_flag=True, help="Put no title over that picture.")
@shared.workers
@shared.solving()
def book(
    sources: tuple[str, ...], reading: Reading, options: Options, output: str, **design: Any
) -> None:
    """Make a print-ready book of proved puzzles, easiest first.

    It has a title page, the rules, the table of combinations, lessons and an answer key. If any
    puzzle is not unique, nothing is written. Needs the pdf extra.

    A .toml file in the collection holds the book's settings: its puzzles, copyright page,
    introduction and more. docs/books.md lists them.

    \b
    Example:
      kakuro-sat book examples/easy.txt examples/hard.txt --page 6x9 -o book.pdf
    """
    if output.lower().endswith((".svg", ".png")):
        raise click.UsageError("a book is a PDF. `render` makes pictures.")
    puzzles, settings = settings_among(sources)
    puzzles = settings.pop("puzzles") + puzzles
    design |= {name: value for name, value in settings.items() if not was_typed(name)}
    console.check_output(output, BOOK, puzzles)
    cover, wraparound = design.pop("cover"), io.BytesIO()
    if cover is not None:
        _check_cover(cover, output)
        design["cover"] = wraparound  # it is held back until the book can be written too
    elif any(map(was_typed, _COVER_DESIGN)):
        raise click.UsageError("a blurb, a colour or a picture needs a cover: add --cover FILE.")
    pdf = kakuro_sat.book(
        puzzles, warn=lambda text: console.warn([text]), **design, **reading, **options
    )
    files = [] if cover is None else [Output(cover, COVER, wraparound.getvalue())]
    if output == "-":
        write(files, console.is_forced())
        console.emit(pdf)
    else:
        write([Output(output, BOOK, pdf), *files], console.is_forced())


def _check_cover(cover: str, output: str) -> None:
    """Raise if the cover cannot go there, or would replace the book or a file of the user's."""
    if cover in ("", "-") or cover.lower().endswith((".svg", ".png", ".jpg", ".jpeg")):
        raise click.UsageError("--cover names a PDF to write. Your picture is --cover-picture.")
    # Some file systems take two names that differ only in case for one.
    if os.path.realpath(cover).casefold() == os.path.realpath(output).casefold():
        raise click.UsageError("the book and its cover need two different files.")
    console.check_output(cover, COVER)
