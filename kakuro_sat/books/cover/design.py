"""What goes where on a cover.

A cover is made in two steps. `Cover(...)` sets all the text that the publisher gave and reads the
picture, so that whatever is wrong with them is told before any puzzle is proved. `Cover.pdf` then
draws it, once the puzzles and the number of pages are known.

Lengths and font sizes are in points on a 6 by 9 inch book, and were set by eye.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from reportlab.pdfgen.canvas import Canvas

from kakuro_sat.books.cover.art import Painter, unfitness
from kakuro_sat.books.cover.lettering import Block, Lettering, Role
from kakuro_sat.books.cover.palette import WHITE, palette_of
from kakuro_sat.books.cover.picture import front_picture
from kakuro_sat.books.cover.spine import letter_spine
from kakuro_sat.books.cover.wraparound import Box, Wraparound
from kakuro_sat.books.flowables import Design
from kakuro_sat.books.manuscript import Manuscript
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.puzzle import Puzzle
from kakuro_sat.drawing.pdf import finished, new_canvas
from kakuro_sat.i18n.phrases import capitalised
from kakuro_sat.system.files import PathName

_TITLE = Role("title", 84, leading=1.1, bold=True)
_TITLE_ON_PICTURE = _TITLE._replace(largest=42)
_SUBTITLE = Role("subtitle", 19, italic=True)
_AUTHOR = Role("author", 19, bold=True)
_CONTENTS = Role("count of puzzles", 13, bold=True)
_HEADLINE = Role("phrase 'cover.headline'", 25, leading=1.2, bold=True)
_BLURB = Role("blurb", 13.5, leading=1.45)
_LEVEL = Role("name of a level", 10.5, bold=True)
_PROMISE = Role("phrase 'cover.promise'", 11.5, italic=True)
_PUBLISHER = Role("publisher", 12, bold=True)

_GAP = 16  # between one thing and the next
_PADDING = 18  # within the panel that holds the title over a picture
_MASTHEAD = 38  # the height of the tiles that spell "Kakuro"
_RIBBON = 28  # the height of the band that counts the puzzles
_LEVEL_TILE = 40
_LEVEL_PITCH = 88  # it does not shrink with the page, since the names cannot shrink as far
_LEVELS_HEIGHT = 76  # for those tiles with their names
_SMALLEST_CARD = 110  # the back has no puzzle if there is less room than this
_WALLPAPER_CELL = 48
_LONGEST_CENTRED = 300  # in letters: a longer blurb is easier to read from a straight left edge
# A line of the blurb runs on into the next, unless one is blank or the next is an item of a list.
_SOFT_BREAK = re.compile(r"(?<!\n)\n(?!\n|[-*•] )")


class Cover:
    def __init__(
        self,
        design: Design,
        book: Manuscript,
        blurb: str,
        colour: str,
        picture: PathName | None,
        picture_only: bool,
        warn: Callable[[str], None],
    ) -> None:
        if picture_only and not picture:
            raise InputError("the front is to show only its picture, but no picture is given")
        self._fonts, self._phrases, self._warn = design.fonts, design.phrases, warn
        self._palette = palette_of(colour)
        self._picture_only = picture_only
        # Only the spine's width depends on the pages, so the rest can be measured without them.
        self._sheet = Wraparound(design.paper)
        self._scale = self._sheet.scale
        self._gap = _GAP * self._scale
        self._lettering = Lettering(design, self._scale)
        box, ground = self._sheet.front_with_bleed, self._palette.ground
        self._picture = front_picture(picture, box, ground, warn) if picture else None
        self._set_front(book)
        self._set_back(blurb, book.publisher)

    def pdf(self, book: Manuscript) -> bytes:
        """Draw the cover, given the manuscript as it was printed."""
        sheet = self._sheet._replace(pages=book.places.pages)
        if sheet.pages > sheet.paper.most_pages:
            raise InputError(
                f"a cover of this size holds up to {sheet.paper.most_pages} pages of "
                f"{sheet.paper.stock} paper, and this book has {sheet.pages}",
                advice="Put more puzzles on a page, or divide them among several books.",
            )
        canvas = new_canvas(sheet.page.width, sheet.page.height, self._fonts, book.title)
        canvas.setAuthor(book.author)
        painter = Painter(canvas, self._fonts, self._palette)
        shown = sorted((entry.puzzle for entry in book.entries), key=unfitness)
        painter.wallpaper(sheet.page, shown[0], _WALLPAPER_CELL * self._scale)
        front = sheet.front.inset(sheet.margin)
        if self._picture:
            canvas.drawImage(self._picture, *sheet.front_with_bleed)
            if not self._picture_only:
                self._draw_panel(painter, front)
        else:
            self._draw_front(painter, front, shown, book)
        letter_spine(painter, sheet, book, self._phrases.language, self._warn)
        self._draw_back(painter, shown, book)
        return finished(canvas)

    def _set_front(self, book: Manuscript) -> None:
        """Set the front's text. Each piece may take up to a share of its height."""
        fitted, palette = self._lettering.fitted, self._palette
        room = self._sheet.front.inset(self._sheet.margin)
        width, title = room.width, _TITLE
        if self._picture:
            width, title = width - 2 * _PADDING * self._scale, _TITLE_ON_PICTURE
        self._title = fitted(book.title, title, palette.text, width, 0.25 * room.height)
        self._subtitle = fitted(book.subtitle, _SUBTITLE, palette.accent, width, 0.1 * room.height)
        self._author = fitted(book.author, _AUTHOR, palette.text, width, 0.085 * room.height)

    def _set_back(self, blurb: str, publisher: str) -> None:
        """Set the back's text. The blurb may take all the room that the rest leaves."""
        fitted, say, palette = self._lettering.fitted, self._phrases.say, self._palette
        room = self._back_room()
        width, height = room.width, room.height
        self._headline = fitted(say("cover.headline"), _HEADLINE, palette.accent, width, height / 6)
        self._promise = fitted(say("cover.promise"), _PROMISE, palette.text, width, height / 10)
        taken = self._headline.height + self._promise.height + _LEVELS_HEIGHT * self._scale
        lines = (blurb or say("cover.blurb")).splitlines()
        blurb = _SOFT_BREAK.sub(" ", "\n".join(line.strip() for line in lines))
        role = _BLURB._replace(centred=len(blurb) <= _LONGEST_CENTRED)
        self._blurb = fitted(blurb, role, palette.text, width, height - taken - 3 * self._gap)
        corner = self._publisher_room()
        self._publisher = fitted(publisher, _PUBLISHER, palette.text, corner.width, corner.height)

    def _back_room(self) -> Box:
        """The part of the back that is within the margins, and above the barcode."""
        room = self._sheet.back.inset(self._sheet.margin)
        return room.between(self._sheet.barcode.top + self._gap, room.top)

    def _publisher_room(self) -> Box:
        """The part of the back that is within the margins, and beside the barcode."""
        room, barcode = self._sheet.back.inset(self._sheet.margin), self._sheet.barcode
        beside = room._replace(width=barcode.left - self._gap - room.left)
        return beside.between(room.bottom, barcode.top)

    def _stack(self, canvas: Canvas, blocks: Sequence[Block], middle: float, top: float) -> float:
        """Draw each under the last, and return the top of whatever comes next."""
        for block in blocks:
            if block.height:
                block.draw(canvas, middle, top)
                top -= block.height + self._gap
        return top

    def _draw_front(
        self, painter: Painter, room: Box, shown: Sequence[Puzzle], book: Manuscript
    ) -> None:
        canvas, (middle, _), top = painter.canvas, room.centre, room.top
        masthead = self._fonts.checked(self._phrases.say("cover.masthead"))
        if masthead.casefold() not in book.title.casefold():
            tiles = room.between(top - _MASTHEAD * self._scale, top)
            painter.tiles(masthead, tiles)
            top = tiles.bottom - self._gap / 2
        top = self._stack(canvas, [self._title, self._subtitle], middle, top)
        bottom = room.bottom
        if self._author.height:
            self._author.draw(canvas, middle, bottom + self._author.height)
            bottom += self._author.height + self._gap
        if not self._subtitle.height:  # or else the two may say the same
            ribbon = room.between(bottom, bottom + _RIBBON * self._scale)
            self._draw_ribbon(painter, ribbon, book.summary(self._phrases))
            bottom = ribbon.top + self._gap
        painter.fan(shown, room.between(bottom, top))

    def _draw_ribbon(self, painter: Painter, room: Box, text: str) -> None:
        ends = 1.2 * room.height  # for the two round ends together
        block = self._lettering.fitted(
            text, _CONTENTS, self._palette.ground, room.width - ends, room.height
        )
        if block.height:
            x, y = room.centre
            band = room._replace(left=x - (block.width + ends) / 2, width=block.width + ends)
            painter.fill(band, self._palette.accent, radius=room.height / 2)
            block.draw(painter.canvas, x, y + 0.55 * block.height)

    def _draw_panel(self, painter: Painter, room: Box) -> None:
        """Draw the title on a plain panel, where it is legible whatever the picture."""
        blocks = [block for block in (self._title, self._subtitle, self._author) if block.height]
        if not blocks:
            return
        padding = _PADDING * self._scale
        height = sum(block.height for block in blocks) + (len(blocks) - 1) * self._gap
        panel = room.between(room.top - height - 2 * padding, room.top)
        painter.fill(panel, self._palette.ground, radius=padding / 3)
        middle, _ = room.centre
        self._stack(painter.canvas, blocks, middle, panel.top - 0.8 * padding)

    def _draw_back(self, painter: Painter, shown: Sequence[Puzzle], book: Manuscript) -> None:
        canvas, room = painter.canvas, self._back_room()
        middle, _ = room.centre
        top = self._stack(canvas, [self._headline, self._blurb], middle, room.top)
        bottom = room.bottom + self._promise.height
        self._promise.draw(canvas, middle, bottom)
        row = room.between(bottom, bottom + _LEVELS_HEIGHT * self._scale)
        self._draw_levels(painter, row, book)
        spare = room.between(row.top + self._gap, top)
        if spare.height >= _SMALLEST_CARD * self._scale:
            # The fourth, where there is one, is not on the front already.
            painter.fan([shown[min(3, len(shown) - 1)]], spare)
        corner = self._publisher_room()
        x = corner.left + self._publisher.width / 2
        self._publisher.draw(canvas, x, corner.bottom + self._publisher.height)
        painter.fill(self._sheet.barcode, WHITE)

    def _draw_levels(self, painter: Painter, room: Box, book: Manuscript) -> None:
        """Draw a tile for each level, with its number of puzzles."""
        counts, present = Counter(entry.grade.grade for entry in book.entries), book.levels
        side = _LEVEL_TILE * self._scale
        pitch = min(room.width / len(present), _LEVEL_PITCH * max(1, self._scale))
        middle, _ = room.centre
        name_top = room.top - 1.2 * side
        for at, level in enumerate(present):
            x = middle + (at + 0.5 - len(present) / 2) * pitch
            painter.tile(str(counts[level]), x, room.top - side / 2, side)
            name = capitalised(self._phrases.level(level))
            block = self._lettering.fitted(
                name, _LEVEL, self._palette.text, pitch, name_top - room.bottom
            )
            block.draw(painter.canvas, x, name_top)
