"""The title and the author along a cover's spine."""

from collections.abc import Callable

from PIL import ImageFont

from kakuro_sat.books.cover.art import Painter
from kakuro_sat.books.cover.wraparound import FEWEST_PAGES_FOR_SPINE_TEXT, Wraparound
from kakuro_sat.books.manuscript import Manuscript

# In points. Under the first, reversed type fills with ink. The second is for a 6 by 9 inch book.
_SMALLEST, _LARGEST = 5, 24
_FILLED = 0.9  # the letters take at most this share of the room between the folds
_MEASURING_SIZE = 1000  # in pixels
_SPACE = 2  # the least between the title and the author, in font sizes


def letter_spine(
    painter: Painter,
    sheet: Wraparound,
    book: Manuscript,
    language: str,
    warn: Callable[[str], None],
) -> None:
    """Draw the title, and the author if there is room. A thin book's spine stays bare."""
    fonts, canvas = painter.fonts, painter.canvas
    title, author = (fonts.checked(" ".join(text.split())) for text in (book.title, book.author))
    if sheet.pages < FEWEST_PAGES_FOR_SPINE_TEXT or not title:
        return
    # How far the letters reach above and below their baseline, in font sizes.
    font = ImageFont.truetype(fonts.name(bold=True), _MEASURING_SIZE)
    _, top, _, bottom = font.getbbox(title + author, anchor="ls")
    above, below = -top / _MEASURING_SIZE, bottom / _MEASURING_SIZE
    length = sheet.spine.height - 2 * sheet.margin
    tallest = min(_LARGEST * sheet.scale, _FILLED * sheet.spine_text_height / (below + above))
    title_length = fonts.width(title, 1, bold=True)
    size = min(tallest, length / (title_length + _SPACE + fonts.width(author, 1)))
    if size < _SMALLEST:
        size = min(tallest, length / title_length)
        if size < _SMALLEST:
            warn(f"the spine is left bare, because the title on it would be under {_SMALLEST} pt")
            return
        if author:
            warn("the spine has no room for the author")
        author = ""
    canvas.saveState()
    canvas.translate(*sheet.spine.centre)
    # English spines read downwards, and German, French and Spanish ones upwards.
    canvas.rotate(-90 if language == "en" else 90)
    baseline = (below - above) * size / 2
    canvas.setFillColorRGB(*painter.palette.text)
    canvas.setFont(fonts.name(bold=True), size)
    if author:
        canvas.drawString(-length / 2, baseline, title)
        canvas.setFillColorRGB(*painter.palette.accent)
        canvas.setFont(fonts.name(), size)
        canvas.drawRightString(length / 2, baseline, author)
    else:
        canvas.drawCentredString(0, baseline, title)
    canvas.restoreState()
