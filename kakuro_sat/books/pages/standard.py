"""The pages that open a book, from the title page to the rules."""

from __future__ import annotations

from reportlab.platypus import Spacer

from kakuro_sat.books.flowables import Design, Drawing, NewPage, Side, Story
from kakuro_sat.books.manuscript import Manuscript, paragraphs
from kakuro_sat.books.pages.combinations import is_on_facing_pages
from kakuro_sat.books.paper import GAP
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.drawing import scene as scenes
from kakuro_sat.drawing.pdf import Pen
from kakuro_sat.loading.contents import loads

# It passes `lint`, and its digits stop at 4, so that it suits a book with fewer digits too.
_EXAMPLE = loads("X 3\\ 6\\ X\n\\4 . . 7\\\n\\7 . . .\nX \\5 . .")
_EXAMPLE_SOLUTION = ((None,) * 4, (None, 1, 3, None), (None, 2, 1, 4), (None, None, 2, 3))
_LONG_TITLE = 40  # characters, from which a title is set smaller


def title_page(design: Design, book: Manuscript) -> Story:
    size, centred = design.body.fontSize, design.centred
    title_size = design.measure / (9.5 if len(book.title) < _LONG_TITLE else 18)
    title_size = design.unbroken_size(book.title, title_size)
    head: Story = [centred(book.title, title_size, bold=True)]
    if book.subtitle:
        subtitle_size = min(0.7 * title_size, max(1.2 * size, design.measure / 22))
        head += [Spacer(0, size), centred(book.subtitle, subtitle_size, italic=True)]
    head.append(design.rule(0.2, before=1.8 * size, after=1.6 * size))
    if not book.subtitle:  # or else the two may say the same
        head.append(centred(book.summary(design.phrases), 1.15 * size))
    emblem = [design.figure([scenes.plain(_EXAMPLE)], design.measure / 11)]
    foot: Story = [centred(book.author, 1.5 * size), Spacer(0, size / 2)]
    foot.append(centred(book.publisher, size))
    spare = design.height - design.height_of([*head, *emblem, *foot])
    if spare < 2 * GAP:
        return [*head, Spacer(0, size), *foot]
    above, between, below = (Spacer(0, share * spare) for share in (0.32, 0.2, 0.38))
    return [above, *head, between, *emblem, below, *foot]


def copyright_page(design: Design, book: Manuscript) -> Story:
    """The imprint, at the foot of the title page's back."""
    imprint = book.imprint(design.phrases)
    if not imprint:
        return []
    size = design.small.fontSize
    style = design.text_style(size, spaceAfter=0.7 * size)
    text = [design.paragraph(paragraph, style) for paragraph in imprint]
    spare = max(0, design.height - design.height_of(text))
    return [NewPage(numbered=False), Spacer(0, spare), *text]


def contents(design: Design, book: Manuscript) -> Story:
    if not book.contents:
        return []
    heading = design.headed(design.markup(design.phrases.say("book.contents")))
    lines = [_contents_line(design, text, page) for text, page in book.places.entries]
    return [NewPage(side="right"), *heading, *lines]


def _contents_line(design: Design, text: str, page: int) -> Drawing:
    """A line of dots to a page number. ReportLab's own has a screen reader say the number first."""
    size = design.body.fontSize
    room = design.width - 2.5 * size  # the rest is the page number's
    name = design.paragraph(text)
    _, height = name.wrap(room, design.height)
    taken = name.getActualLineWidths0()[-1]
    dots = " ." * int((room - taken - size / 2) / design.fonts.width(" .", size))
    last_baseline = height - design.body.leading + size

    def paint(pen: Pen) -> None:
        pen.flowable(name, 0, 0, room)
        pen.text(str(page), design.width, last_baseline, size, align=1)
        pen.text(dots, room, last_baseline, size, align=1)

    return Drawing(design, height + 0.8 * size, paint)


def introduction(design: Design, book: Manuscript) -> Story:
    if not book.introduction.strip():
        return []
    heading = design.chapter(design.phrases.say("book.introduction"))
    return [*heading, *map(design.paragraph, paragraphs(book.introduction))]


def rules(design: Design, book: Manuscript) -> Story:
    """The rules, which speak only of what this book's puzzles have, and an example."""
    say, entries, digits = design.phrases.say, book.entries, book.digits
    boards = [board_of(entry.puzzle) for entry in entries]
    opening = say("rules.digits", digits=digits)
    if any(board.digits < digits for board in boards):
        opening += " " + say("rules.fewer_digits")
    texts = [opening, say("rules.runs"), say("rules.clues")]
    if any(board.givens for board in boards):
        texts.append(say("rules.givens"))
    if any(entry.puzzle.highlights for entry in entries):
        texts.append(say("rules.highlights"))
    if any(0 in board.sums for board in boards):
        texts.append(say("rules.blank_clues"))
    texts.append(say("rules.one_solution"))
    # If a page must be left blank for the table, it is better a left-hand one, before the rules.
    side: Side | None = "right" if is_on_facing_pages(design, book) else None
    solved = scenes.solved(_EXAMPLE, _EXAMPLE_SOLUTION, part="answer")
    return [
        *design.chapter(say("rules.heading"), side),
        *map(design.paragraph, texts),
        *design.before_and_after(scenes.plain(_EXAMPLE), solved),
        design.paragraph(say("rules.example")),
    ]
