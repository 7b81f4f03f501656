"""The pages that every book has round its puzzles, from the title page to the combinations."""

from __future__ import annotations

import math
from collections.abc import Sequence

from reportlab.lib.enums import TA_CENTER
from reportlab.platypus import BalancedColumns, Flowable, Paragraph, Spacer

from kakuro_sat.books.flowables import BLACK, Design, Drawing, NewPage, Story
from kakuro_sat.books.front_matter import FrontMatter, paragraphs
from kakuro_sat.books.pages.puzzles import BookPuzzle
from kakuro_sat.core.combos import combos
from kakuro_sat.core.digits import reach
from kakuro_sat.core.levels import Level
from kakuro_sat.core.puzzle import board_of
from kakuro_sat.drawing import scene as scenes
from kakuro_sat.drawing.fonts import Fonts
from kakuro_sat.drawing.paper import GAP
from kakuro_sat.drawing.pdf import Pen
from kakuro_sat.i18n.phrases import Phrases, capitalised
from kakuro_sat.loading.puzzles import loads

_EXAMPLE = "X 3\\ 8\\ X\n\\4 . . 7\\\n\\14 . . ."
_EXAMPLE_SOLUTION = ((None,) * 4, (None, 1, 3, None), (None, 2, 5, 7))
_LONG_TITLE = 40  # characters, from which a title is set smaller
_TABLE_SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7)
_TABLE_COLUMN = 19  # the least width of a column of combinations, in font sizes
_TABLE_FILL = 0.95  # columns break between entries, so a little of each stays empty
_BETWEEN_SETS = "  "  # one space is too narrow to keep them apart


def title_page(design: Design, front: FrontMatter, entries: Sequence[BookPuzzle]) -> Story:
    size = design.body.fontSize

    def centred(text: str, size: float, bold: bool = False, italic: bool = False) -> Paragraph:
        style = design.text_style(size, bold, italic, leading=1.25, alignment=TA_CENTER)
        return design.paragraph(text, style)

    title_size = design.measure / (9.5 if len(front.title) < _LONG_TITLE else 18)
    # A title's longest word is not to be broken, and German has long ones.
    for word in front.title.split():
        title_size = min(title_size, 0.98 * design.width / design.fonts.width(word, 1, bold=True))
    head: Story = [centred(front.title, title_size, bold=True)]
    if front.subtitle:
        subtitle_size = min(0.7 * title_size, max(1.2 * size, design.measure / 22))
        head += [Spacer(0, size), centred(front.subtitle, subtitle_size, italic=True)]
    head.append(design.rule(0.2, before=1.8 * size, after=1.6 * size))
    head.append(centred(what_it_holds(design.phrases, entries), 1.15 * size))
    emblem = [design.figure([scenes.plain(loads(_EXAMPLE))], design.measure / 11)]
    foot: Story = [centred(front.author, 1.5 * size), Spacer(0, size / 2)]
    foot.append(centred(front.publisher, size))
    spare = design.height - design.height_of([*head, *emblem, *foot])
    if spare < 2 * GAP:
        return [*head, Spacer(0, size), *foot]
    above, between, below = (Spacer(0, share * spare) for share in (0.32, 0.2, 0.38))
    return [above, *head, between, *emblem, below, *foot]


def what_it_holds(phrases: Phrases, entries: Sequence[BookPuzzle]) -> str:
    """Such as "40 puzzles, from easy to hard"."""
    grades = sorted((entry.grade for entry in entries), key=lambda grade: grade.score)
    first, last = phrases.level(grades[0].grade), phrases.level(grades[-1].grade)
    if len(entries) == 1:
        return phrases.say("book.one_puzzle", level=first)
    if first == last:
        return phrases.say("book.one_level", count=len(entries), level=first)
    return phrases.say("book.many_levels", count=len(entries), first=first, last=last)


def copyright_page(design: Design, imprint: Sequence[str]) -> Story:
    """It stands at the foot of the title page's back."""
    size = design.small.fontSize
    style = design.text_style(size, spaceAfter=0.7 * size)
    text = [design.paragraph(paragraph, style) for paragraph in imprint]
    spare = max(0, design.height - design.height_of(text))
    return [NewPage(numbered=False), Spacer(0, spare), *text]


def contents(design: Design, entries: Sequence[tuple[str, int]]) -> Story:
    heading = design.headed(design.markup(design.phrases.say("book.contents")))
    lines = [_contents_line(design, text, page) for text, page in entries]
    return [NewPage(right_hand=True), *heading, *lines]


def _contents_line(design: Design, text: str, page: int) -> Drawing:
    """ReportLab's own contents draw the number first, so that a screen reader says it first."""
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


def introduction(design: Design, text: str) -> Story:
    heading = design.chapter(design.phrases.say("book.introduction"))
    return [*heading, *map(design.paragraph, paragraphs(text))]


def rules(design: Design, entries: Sequence[BookPuzzle]) -> Story:
    """They speak only of what this book's puzzles have."""
    say = design.phrases.say
    boards = [board_of(entry.puzzle) for entry in entries]
    digits = max(board.digits for board in boards)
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
    example = loads(_EXAMPLE)
    solved = scenes.solved(example, _EXAMPLE_SOLUTION)
    in_black = [
        stamp._replace(part="answer") if stamp.part == "digit" else stamp for stamp in solved.stamps
    ]
    pair = [scenes.plain(example), solved._replace(stamps=in_black)]
    figures = [design.figure(pair)]
    if design.height_of(figures) > design.height:
        figures = [design.figure([scene]) for scene in pair]
    return [
        *design.chapter(say("rules.heading")),
        *map(design.paragraph, texts),
        *figures,
        design.paragraph(say("rules.example")),
    ]


def combinations(design: Design, digits: int) -> Story:
    """In the largest type that takes the fewest pages, so that no stub spills over."""
    say = design.phrases.say
    head = design.chapter(say("book.combinations"))
    head.append(design.paragraph(say("book.combinations_note")))
    taken = design.height_of(head[1:])

    def columns_at(size: float) -> int:
        return max(1, int(design.width / (_TABLE_COLUMN * size)))

    def pages_at(size: float) -> int:
        columns = columns_at(size)
        width = (design.width + GAP) / columns - GAP
        height = design.height_of(_combinations(design, digits, size), width) / columns
        return math.ceil((taken + height / _TABLE_FILL) / design.height)

    sizes = sorted({max(design.paper.smallest, size) for size in _TABLE_SIZES}, reverse=True)
    size = min(sizes, key=pages_at)
    entries, columns = _combinations(design, digits, size), columns_at(size)
    if columns == 1:
        return [*head, *entries]
    return [
        *head,
        BalancedColumns(
            entries,
            columns,
            innerPadding=GAP,
            leftPadding=0,
            rightPadding=0,
            topPadding=0,
            bottomPadding=0,
        ),
    ]


def _combinations(design: Design, digits: int, size: float) -> Story:
    phrases = design.phrases
    heading = design.text_style(1.1 * size, bold=True, spaceBefore=size, keepWithNext=True)
    story: Story = []
    for length in range(2, digits + 1):
        name = phrases.say("book.cells", count=phrases.spelled(length))
        story.append(design.paragraph(capitalised(name), heading))
        for total in reach(length, digits):
            sets = ["".join(map(str, found)) for found in combos(total, length, digits=digits)]
            story.append(_TableEntry(design.fonts, size, total, sets))
    return story


class _TableEntry(Flowable):
    """A sum, hanging in the margin of its sets of digits.

    Choosing the table's size and balancing its columns measure each entry some seventy times. A
    Paragraph breaks its lines anew each time, which would take longer than the rest of the book.
    """

    def __init__(self, fonts: Fonts, size: float, total: int, sets: Sequence[str]) -> None:
        super().__init__()
        self._plain, self._bold = fonts.name(), fonts.name(bold=True)
        self._size, self._leading, self._indent = size, 1.3 * size, 2.6 * size
        self._label = f"{total}*" if len(sets) == 1 else str(total)
        self._sets = sets
        self._widest = max(fonts.width(one, size) for one in sets)
        self._gap = fonts.width(_BETWEEN_SETS, size)
        self._to_a_line = 1

    def wrap(self, width: float, _height: float) -> tuple[float, float]:
        room = width - self._indent + self._gap
        self._to_a_line = max(1, int(room / (self._widest + self._gap)))
        self.width = width
        self.height = math.ceil(len(self._sets) / self._to_a_line) * self._leading
        return self.width, self.height

    def draw(self) -> None:
        baseline = self.height - self._size
        self.canv.setFillColor(BLACK)
        self.canv.setFont(self._bold, self._size)
        self.canv.drawString(0, baseline, self._label)
        self.canv.setFont(self._plain, self._size)
        for first in range(0, len(self._sets), self._to_a_line):
            line = _BETWEEN_SETS.join(self._sets[first : first + self._to_a_line])
            self.canv.drawString(self._indent, baseline, line)
            baseline -= self._leading


def divider(design: Design, level: Level, numbers: range) -> Story:
    """The right-hand page that opens a level."""
    size = design.body.fontSize
    name = capitalised(design.phrases.level(level))
    name_size = min(
        design.measure / 8, 0.98 * design.width / max(1, design.fonts.width(name, 1, True))
    )
    large = design.text_style(name_size, bold=True, leading=1.25, alignment=TA_CENTER)
    small = design.text_style(1.3 * size, italic=True, alignment=TA_CENTER)
    return [
        NewPage(entry_for(design.phrases, numbers, level), right_hand=True, numbered=False),
        Spacer(0, 0.3 * design.height),
        design.paragraph(name, large),
        design.rule(0.2, before=1.4 * size, after=1.4 * size),
        design.paragraph(entry_for(design.phrases, numbers), small),
    ]


def entry_for(phrases: Phrases, numbers: range, level: Level | None = None) -> str:
    """Such as "Puzzles 1 to 8", or with a level "Easy: puzzles 1 to 8"."""
    values: dict[str, object] = {"number": numbers[0], "first": numbers[0], "last": numbers[-1]}
    if level is None:
        key = "book.puzzle" if len(numbers) == 1 else "book.puzzles"
    else:
        key = "book.level_puzzle" if len(numbers) == 1 else "book.level_puzzles"
        values["level"] = phrases.level(level)
    return capitalised(phrases.say(key, **values))
