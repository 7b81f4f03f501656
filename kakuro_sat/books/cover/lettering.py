"""A cover's text, each piece as large as its room allows. ReportLab breaks the lines."""

from collections.abc import Iterator
from typing import NamedTuple

from reportlab.lib.colors import Color
from reportlab.lib.enums import TA_CENTER, TA_LEFT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from kakuro_sat.books.cover.palette import Colour
from kakuro_sat.books.flowables import Design
from kakuro_sat.core.errors import InputError

_SMALLEST = 7  # in points, as in the book's interior
_SHRINK = 0.96  # each size that is tried is this share of the one before
_BALANCE_STEP = 0.97  # and likewise each width


class Role(NamedTuple):
    """How one piece of text is set. `name` is for messages, and `leading` is in font sizes."""

    name: str
    largest: float
    leading: float = 1.25
    bold: bool = False
    italic: bool = False
    centred: bool = True


class Block(NamedTuple):
    """Lines that are ready to draw. With no text, there is no paragraph and no height."""

    paragraph: Paragraph | None = None
    width: float = 0
    height: float = 0

    def draw(self, canvas: Canvas, middle: float, top: float) -> None:
        if self.paragraph:
            self.paragraph.drawOn(canvas, middle - self.width / 2, top - self.height)


class Lettering(NamedTuple):
    """Sets text for a cover. `scale` multiplies each role's largest size."""

    design: Design
    scale: float

    def fitted(self, text: str, role: Role, colour: Colour, width: float, height: float) -> Block:
        """Set text as large as fits, or raise. No word is ever broken or left out."""
        if not text.strip():
            return Block()
        markup = self.design.markup(text.strip())
        for size in _sizes(role.largest * self.scale):
            style = ParagraphStyle(
                role.name,
                fontName=self.design.fonts.name(role.bold, role.italic),
                fontSize=size,
                leading=role.leading * size,
                alignment=TA_CENTER if role.centred else TA_LEFT,
                textColor=Color(*colour),
                splitLongWords=False,
                spaceShrinkage=0,
            )
            paragraph = Paragraph(markup, style)
            if paragraph.minWidth() <= width and _height(paragraph, width) <= height:
                return _balanced(paragraph, width)
        raise InputError(
            f"the {role.name} does not fit on the cover, even at {_SMALLEST} pt",
            advice="Shorten it, or choose a larger page.",
        )


def _sizes(largest: float) -> Iterator[float]:
    size = largest
    while size > _SMALLEST:
        yield size
        size *= _SHRINK
    yield _SMALLEST


def _height(paragraph: Paragraph, width: float) -> float:
    _, height = paragraph.wrap(width, 0)
    return height


def _balanced(paragraph: Paragraph, width: float) -> Block:
    """Narrow a paragraph while that adds no line, so that its last is not one short word."""
    height, longest_word = _height(paragraph, width), paragraph.minWidth()
    narrower = width * _BALANCE_STEP
    while narrower > longest_word > 0 and _height(paragraph, narrower) <= height:
        width, narrower = narrower, narrower * _BALANCE_STEP
    return Block(paragraph, width, _height(paragraph, width))
