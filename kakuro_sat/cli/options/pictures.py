"""The options that `render` and `book` share. Other commands need not load the drawing code."""

import click

from kakuro_sat.cli.options import shared
from kakuro_sat.drawing.parts import STYLES
from kakuro_sat.i18n.phrases import LANGUAGES

font_option = click.option(
    "--font", type=shared.PATH, metavar="FILE", help="A TrueType font for PDF and PNG."
)
language_option = click.option(
    "--language",
    type=click.Choice(LANGUAGES),
    default="en",
    help="Of the fixed words. [default: en]",
)


def style_option(default: str) -> shared.Decorator:
    return click.option(
        "--style",
        type=click.Choice(list(STYLES)),
        default=default,
        help=f"Dark blocks, light ones that save ink, or black ink only. [default: {default}]",
    )
