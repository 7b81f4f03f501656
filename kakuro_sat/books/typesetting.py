"""Pour a book's story into its pages, with ReportLab's platypus.

The contents and the cross references need page numbers that are known only afterwards. So a book
is first laid out without its grids, which is quick, and that notes where everything falls. Then it
is printed with those numbers. A grid's place never depends on them.
"""

from __future__ import annotations

import io
from collections.abc import Callable
from typing import Any

from reportlab.platypus import BaseDocTemplate, Frame, PageTemplate, Spacer
from reportlab.platypus.doctemplate import ActionFlowable, LayoutError

from kakuro_sat.books.flowables import Design, Drawing, NewPage, Story
from kakuro_sat.books.manuscript import Manuscript, Places
from kakuro_sat.books.paper import GAP
from kakuro_sat.core.errors import InputError
from kakuro_sat.drawing.metadata import CREATOR, keywords_for
from kakuro_sat.drawing.pdf import Pen
from kakuro_sat.system.threads import PDF_LOCK

_FOOT_DROP = 24  # from the foot of the text to the baseline of the page number


def lay_out(
    design: Design, book: Manuscript, story_of: Callable[[Design, Manuscript], Story]
) -> Manuscript:
    """Find the book's `places`. Contents that outgrow their page move the rest, so this repeats."""
    while True:
        # Platypus uses a story up, so each pass takes a new one.
        story = [
            Spacer(one.width, one.height) if isinstance(one, Drawing) else one
            for one in story_of(design, book)
        ]
        found = _Pages(design, book).filled(story).found
        if found == book.places:
            return book
        book = book._replace(places=found)


def printed(design: Design, book: Manuscript, story: Story) -> bytes:
    """The PDF of a book that has been laid out."""
    return _Pages(design, book).filled(story).data.getvalue()


class _LastLeaf(ActionFlowable):
    """Adds a blank page if the book would not end on a left-hand one."""

    def apply(self, doc: Any) -> None:
        if doc.page % 2 == 1:
            doc.open_page(NewPage(numbered=False))


class _Pages(BaseDocTemplate):
    """One pass over a story. It prints the book's `places`, and notes those `found`."""

    def __init__(self, design: Design, book: Manuscript) -> None:
        self.data = io.BytesIO()
        self.found = Places()
        self._design = design
        self._known = book.places
        self._opening = NewPage(numbered=False)  # the title page
        paper = design.paper
        _, top = paper.origin(1)
        foot = paper.height - top - design.height
        frame = Frame(0, foot, design.width, design.height, 0, 0, 0, 0, id="text")
        settings: dict[str, Any] = {
            "pagesize": (paper.width, paper.height),
            "pageTemplates": [PageTemplate(frames=[frame])],
            # Naming the first font keeps out Helvetica, which would not be embedded.
            "initialFontName": design.fonts.name(),
            "invariant": True,
            "lang": design.phrases.language,
            "creator": CREATOR,
            "keywords": keywords_for(design.phrases.replaced),
            "subject": "",
            "title": book.title or "Kakuro",
            "author": book.author,
        }
        super().__init__(self.data, **settings)

    def filled(self, story: Story) -> _Pages:
        try:
            with PDF_LOCK:
                self.build([*story, _LastLeaf()])
        except LayoutError:
            advice = "Take a larger --page."
            raise InputError("the page is too small for the book's text", advice=advice) from None
        self.found.pages = self.page
        return self

    def open_page(self, opening: NewPage) -> None:
        self._turn()
        if opening.side == ("left" if self.page % 2 == 1 else "right"):  # it is the other side
            self._opening = NewPage(numbered=False)
            self._turn()
        self._opening = opening
        if opening.entry.strip():
            self.found.entries.append((opening.entry, self.page))
        self.found.puzzles |= dict.fromkeys(opening.puzzles, self.page)
        self.found.answers |= dict.fromkeys(opening.answers, self.page)

    def _turn(self) -> None:
        self.handle_pageBreak()
        self.clean_hanging()

    def beforePage(self) -> None:
        """Move the one frame to this page's margin, since facing pages mirror each other."""
        left, _ = self._design.paper.origin(self.page)
        self.canv.translate(left, 0)

    def afterPage(self) -> None:
        """Print the page's number at its outer edge, and its answers' page at the inner."""
        if not self._opening.numbered:
            return
        design, paper = self._design, self._design.paper
        pen = Pen(self.canv, paper.height, design.fonts, in_grey=True)
        _, top = paper.origin(self.page)
        baseline = top + design.height + _FOOT_DROP
        size = design.small.fontSize
        outer, inner = (1, 0) if self.page % 2 == 1 else (0, 1)
        number = str(self.page)
        pen.text(number, outer * design.width, baseline, size, bold=True, align=outer)
        if self._opening.puzzles and self._known.answers:
            room = design.width - design.fonts.width(number, size, bold=True) - GAP / 2
            note = design.line(self._way_to_answers(), size, room)
            pen.text(note, inner * design.width, baseline, size, align=inner)

    def _way_to_answers(self) -> str:
        phrases, numbers = self._design.phrases, self._opening.puzzles
        pages = sorted({self._known.answers[number] for number in numbers})
        if len(pages) > 1:
            return phrases.say("book.answers_on_pages", pages=phrases.listed(pages))
        if len(numbers) > 1:
            return phrases.say("book.answers_on_page", page=pages[0])
        return phrases.say("book.answer_on_page", page=pages[0])
