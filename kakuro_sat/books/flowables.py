"""What a book's pages are made of: styles of text, figures, and the turn to a new page.

ReportLab's platypus pours a "story", which is a list of "flowables", into pages. Each part of a
book returns its piece of the story, such as:

    [*design.chapter("Hints"), design.paragraph("Look for <17> & co.")]

Platypus reads a paragraph as markup, so all text goes through `Design`, which escapes it.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Literal
from xml.sax.saxutils import escape

from reportlab.lib.colors import CMYKColor
from reportlab.lib.enums import TA_CENTER
from reportlab.lib.styles import ParagraphStyle
from reportlab.platypus import Flowable, HRFlowable, Paragraph
from reportlab.platypus.doctemplate import ActionFlowable

from kakuro_sat.books.paper import GAP, Paper
from kakuro_sat.core.board import Cell
from kakuro_sat.core.errors import InputError
from kakuro_sat.drawing.fonts import Fonts
from kakuro_sat.drawing.parts import CLUE_SIZE, parts_of
from kakuro_sat.drawing.pdf import THINNEST_LINE, Pen
from kakuro_sat.drawing.scene import Scene, Stamp
from kakuro_sat.i18n.phrases import Phrases

Story = list[Flowable]
Side = Literal["left", "right"]

# Platypus's own black is red, green and blue, which a press would print with four inks.
BLACK = CMYKColor(0, 0, 0, 1)
_LEADING = 1.42  # in font sizes. This and the sizes of the styles were set by eye.
_EXAMPLE_CELL = 30  # at which a pencil mark is about as large as the text beside it


class NewPage(ActionFlowable):
    """Turn to a new page, on one `side` if that is given. `entry` lists it in the contents.

    `puzzles` and `answers` are the numbers of those that it holds, for the cross references.
    """

    def __init__(
        self,
        entry: str = "",
        *,
        side: Side | None = None,
        numbered: bool = True,
        puzzles: Sequence[int] = (),
        answers: Sequence[int] = (),
    ) -> None:
        super().__init__()
        self.entry = entry
        self.side = side
        self.numbered = numbered
        self.puzzles = puzzles
        self.answers = answers

    def apply(self, doc: Any) -> None:
        doc.open_page(self)


class Drawing(Flowable):
    """A box as wide as the text. `paint` draws in it, measuring from its top left corner."""

    def __init__(self, design: Design, height: float, paint: Callable[[Pen], None]) -> None:
        super().__init__()
        self.width = design.width
        self.height = height
        self._fonts = design.fonts
        self.paint = paint

    def draw(self) -> None:
        self.paint(Pen(self.canv, self.height, self._fonts, in_grey=True))


class Design:
    """How one book looks: its page, its face, the style of its grids, and its language."""

    def __init__(self, paper: Paper, fonts: Fonts, style: str, phrases: Phrases) -> None:
        self.paper = paper
        self.fonts = fonts
        self.style = style
        self.parts = parts_of(style)
        self.phrases = phrases
        self.width, self.height = paper.room
        # Display type grows with the page's width, as far as a page that is not tall allows.
        self.measure = min(self.width, self.height)
        size = paper.prose
        self.body = self.text_style(size, spaceAfter=0.7 * size)
        self.small = self.text_style(max(paper.smallest, 0.85 * paper.body))
        self.heading = self.text_style(min(2 * size, self.width / 11), bold=True, leading=1.2)
        self.subheading = self.text_style(
            1.2 * size, bold=True, spaceBefore=1.3 * size, spaceAfter=0.4 * size, keepWithNext=True
        )

    def text_style(
        self,
        size: float,
        bold: bool = False,
        italic: bool = False,
        leading: float = _LEADING,
        **more: Any,
    ) -> ParagraphStyle:
        """A style in the book's face. `leading` is in font sizes, and `more` is ReportLab's."""
        size = max(size, self.paper.smallest)
        font = self.fonts.name(bold, italic)
        attributes: dict[str, Any] = {
            "fontName": font,
            "fontSize": size,
            "leading": leading * size,
            "textColor": BLACK,
            "bulletFontName": font,
            "bulletFontSize": size,
            "allowWidows": False,
        }
        return ParagraphStyle("book", **(attributes | more))

    def markup(self, text: str) -> str:
        """Escape plain text for platypus. Raises if the face lacks one of its characters."""
        lines = text.replace("\t", " ").splitlines()
        return "<br/>".join(escape(self.fonts.checked(line)) for line in lines)

    def paragraph(self, text: str, style: ParagraphStyle | None = None) -> Paragraph:
        return Paragraph(self.markup(text), style or self.body)

    def centred(
        self, text: str, size: float, bold: bool = False, italic: bool = False
    ) -> Paragraph:
        style = self.text_style(size, bold, italic, leading=1.25, alignment=TA_CENTER)
        return self.paragraph(text, style)

    def unbroken_size(self, title: str, largest: float) -> float:
        """The size at which no word of a bold title is broken. German has long ones."""
        widest = max([1, *(self.fonts.width(word, 1, bold=True) for word in title.split())])
        return min(largest, 0.98 * self.width / widest)

    def line(self, text: str, size: float, room: float, bold: bool = False) -> str:
        """Join text into one line, and raise if that is wider than its room."""
        text = self.fonts.checked(" ".join(text.splitlines()))
        if self.fonts.width(text, size, bold) > room:
            advice = "Take a larger --page, or give a shorter phrase in the settings."
            raise InputError(f'"{text}" is too long for its line', advice=advice)
        return text

    def rule(self, share: float = 1, before: float = 0, after: float = 0) -> Flowable:
        """A centred line across this share of the text's width, with space above and below."""
        return HRFlowable(
            width=share * self.width,
            thickness=THINNEST_LINE,
            lineCap="butt",
            color=BLACK,
            spaceBefore=before,
            spaceAfter=after,
        )

    def headed(self, markup: str) -> Story:
        """The top of a chapter's first page."""
        size = self.body.fontSize
        return [Paragraph(markup, self.heading), self.rule(before=0.6 * size, after=1.4 * size)]

    def running_head(self, title: str) -> Story:
        """The top of a later page of a chapter that readers open anywhere, such as the answers."""
        size = self.small.fontSize
        name = self.paragraph(title, self.text_style(size, italic=True))
        return [name, self.rule(before=0.3 * size, after=size)]

    def room_under(self, head: Story) -> float:
        return self.height - self.height_of(head)

    def chapter(self, title: str, side: Side | None = None) -> Story:
        """A new page under this heading, with an entry in the contents."""
        return [NewPage(title, side=side), *self.headed(self.markup(title))]

    def height_of(self, story: Sequence[Flowable], width: float | None = None) -> float:
        """The height of these, one under the other, with the space round each."""
        total = 0.0
        for flowable in story:
            _, height = flowable.wrap(width or self.width, self.height)
            total += flowable.getSpaceBefore() + height + flowable.getSpaceAfter()
        return total

    def figure(self, scenes: Sequence[Scene], largest_cell: float) -> Flowable:
        """Grids that are no puzzles, side by side and centred."""
        rows, cols = max(scene.rows for scene in scenes), sum(scene.cols for scene in scenes)
        cell = max(self.paper.smallest / CLUE_SIZE, min(largest_cell, self.width / cols))

        def paint(pen: Pen) -> None:
            left = (self.width - cols * cell) / 2
            for scene in scenes:
                top = GAP / 3 + (rows - scene.rows) * cell / 2
                pen.illustration(scene, self.parts, left, top, cell)
                left += scene.cols * cell

        return Drawing(self, rows * cell + GAP, paint)

    def before_and_after(self, before: Scene, after: Scene) -> Story:
        """Two grids with an arrow between: side by side if their clues stay large enough."""
        if (2 * before.cols + 1) * self.paper.smallest / CLUE_SIZE <= self.width:
            arrow = Scene(1, 1, [Stamp("arrow right", Cell(1, 1))])
            return [self.figure([before, arrow, after], _EXAMPLE_CELL)]

        def point_down(pen: Pen) -> None:  # in the gap that two figures leave between them
            arrow = Scene(1, 1, [Stamp("arrow down", Cell(1, 1))])
            pen.scene(arrow, self.parts, (self.width - GAP) / 2, -2 * GAP / 3, GAP)

        upper, lower = (self.figure([scene], _EXAMPLE_CELL) for scene in (before, after))
        return [upper, Drawing(self, 0, point_down), lower]
