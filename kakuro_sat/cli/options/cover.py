"""The options of `book` that make a cover, and the writing of the two files."""

from __future__ import annotations

import os

import click

from kakuro_sat.cli.options import shared
from kakuro_sat.cli.output import console
from kakuro_sat.ownership.rule import Output, write
from kakuro_sat.ownership.seals import BOOK, COVER

cover_options = shared.stacked(
    click.option("--cover", type=shared.PATH, metavar="PATH", help="Also write the cover here."),
    click.option("--blurb", default="", help="For the back of the cover."),
    click.option("--cover-colour", default="", metavar="COLOUR", help="Such as teal or '#14506b'."),
    click.option("--cover-picture", type=shared.PATH, metavar="FILE", help="Fills the front."),
    click.option("--cover-picture-only", is_flag=True, help="Put no title over that picture."),
)
# The names of the options that mean nothing without --cover.
COVER_DESIGN = ("blurb", "cover_colour", "cover_picture", "cover_picture_only")


def check_place(cover: str, output: str) -> None:
    """Raise if the cover cannot go there, or would replace the book or a file of the user's."""
    if cover in ("", "-") or cover.lower().endswith((".svg", ".png", ".jpg", ".jpeg")):
        raise click.UsageError("--cover names a PDF to write. Your picture is --cover-picture.")
    # Some file systems take two names that differ only in case for one.
    if os.path.realpath(cover).casefold() == os.path.realpath(output).casefold():
        raise click.UsageError("the book and its cover need two different files.")
    console.check_output(cover, COVER)


def write_both(interior: bytes, output: str, wraparound: bytes, cover: str) -> None:
    files = [Output(cover, COVER, wraparound)]
    if output == "-":
        write(files, console.is_forced())
        console.emit(interior)
    else:
        write([Output(output, BOOK, interior), *files], console.is_forced())
