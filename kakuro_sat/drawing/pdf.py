"""Scenes and text on PDF pages, with embedded fonts. Lengths are points, from the top left."""

from __future__ import annotations

import io
import os
import unicodedata
from collections.abc import Iterable
from contextlib import closing
from functools import lru_cache
from typing import Any

from kakuro_sat.core.errors import InputError, MissingExtraError
from kakuro_sat.core.words import listed
from kakuro_sat.drawing.paper import Width
from kakuro_sat.drawing.parts import INK, Label, Path, Shape, parts_of
from kakuro_sat.drawing.scene import Scene
from kakuro_sat.formats.pictures import CREATOR, ILLUSTRATION, ONE_AT_A_TIME
from kakuro_sat.system.files import PathName
from kakuro_sat.system.inputs import note_input

try:
    import reportlab
    from reportlab.pdfbase import pdfmetrics
    from reportlab.pdfbase.ttfonts import TTFont
    from reportlab.pdfgen.canvas import Canvas
except ImportError:
    raise MissingExtraError.of("PDF and PNG output", "pdf") from None

THINNEST_LINE = 0.75
_RIGHT_TO_LEFT = "\u202b\u202e\u2067"  # the controls that turn text round
# Given a bare name, ReportLab would look in the working directory first.
_OWN_FONTS = os.path.join(os.path.dirname(reportlab.__file__), "fonts")


@lru_cache(maxsize=16)
def _registered(path: str) -> TTFont:
    try:
        font = TTFont(path, path)
    except Exception as error:  # a damaged file can fail anywhere in the parser
        advice = "Give a TrueType (.ttf) file that allows embedding."
        raise InputError(f"cannot use this font: {error}", source=path, advice=advice) from None
    pdfmetrics.registerFont(font)
    return font


class Fonts:
    """Bitstream Vera, which comes with ReportLab, or one font of the user's for everything."""

    def __init__(self, path: PathName | None = None) -> None:
        if path is not None and not os.path.isfile(path):
            raise InputError("no such font file", source=os.fspath(path))
        if path is not None:
            note_input(path)
        own = [os.path.join(_OWN_FONTS, name) for name in ("Vera.ttf", "VeraBd.ttf")]
        files = own if path is None else [os.path.abspath(path)] * 2
        with ONE_AT_A_TIME:
            self._faces = [_registered(file) for file in files]

    def name(self, bold: bool) -> str:
        return str(self._faces[bold].fontName)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return float(self._faces[bold].stringWidth(text, size))

    def checked(self, text: str) -> str:
        """The text with its accents composed. Raises rather than print it wrongly."""
        text = unicodedata.normalize("NFC", text)
        if any(unicodedata.bidirectional(c) in ("R", "AL") or c in _RIGHT_TO_LEFT for c in text):
            advice = "Give it in a left-to-right script, or render SVG, whose viewer sets it."
            raise InputError(f'right-to-left text would print backwards: "{text}"', advice=advice)
        known = [face.face.charToGlyph for face in self._faces]
        lacking = [
            c for c in dict.fromkeys(text) if not all(glyphs.get(ord(c)) for glyphs in known)
        ]
        if lacking:
            names = listed((f"'{c}' (U+{ord(c):04X})" for c in lacking), most=8)
            advice = "Give a TrueType font that has them, with --font FILE.ttf."
            raise InputError(f'the font lacks {names}, in "{text}"', advice=advice)
        return text

    def folded(self, text: str, size: float, room: float, bold: bool = False) -> list[str]:
        lines: list[str] = []
        for paragraph in text.splitlines():
            lines.append("")
            for word in self.checked(paragraph).split(" "):
                if lines[-1] and self.width(f"{lines[-1]} {word}", size, bold) > room:
                    lines.append("")
                for letter in f" {word}" if lines[-1] else word:
                    if lines[-1] and self.width(lines[-1] + letter, size, bold) > room:
                        lines.append("")  # one word is longer than a line
                    lines[-1] += letter
        return lines


class Document:
    def __init__(
        self, width: float, height: float, fonts: Fonts, title: str, author: str = ""
    ) -> None:
        self._data = io.BytesIO()
        self._height = height
        self._fonts = fonts
        # Naming the first font keeps out Helvetica, which would not be embedded.
        first_font: Any = fonts.name(False)  # ReportLab's type stubs want a number here
        canvas = Canvas(self._data, (width, height), invariant=True, initialFontName=first_font)
        self._canvas = canvas
        canvas.setTitle(title or "Kakuro")
        canvas.setAuthor(author)
        canvas.setSubject("")
        canvas.setCreator(CREATOR)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        bold: bool = False,
        align: float = 0,
        fill: str = INK,
    ) -> None:
        """`align` is how much of the text lies left of x: 0, 0.5 or 1."""
        self._canvas.setFont(self._fonts.name(bold), size)
        self._fill(fill)
        left = x - align * self._fonts.width(text, size, bold)
        self._canvas.drawString(left, self._height - y, text)

    def rule(self, left: float, right: float, y: float) -> None:
        self._shape(Path(((left, y), (right, y)), stroke=INK, width=0), 0, 0, 1, "")

    def scene(self, scene: Scene, style: str, left: float, top: float, cell: float) -> None:
        parts = parts_of(style)
        self._canvas.setLineJoin(1)
        for part, (row, col), text in scene.stamps:
            for shape in parts[part]:
                self._shape(shape, left + (col - 1) * cell, top + (row - 1) * cell, cell, text)

    def illustration(self, scene: Scene, style: str, left: float, top: float, cell: float) -> None:
        """A scene that is marked as no puzzle, so that proofreading passes over it."""
        self._canvas.addLiteral(f"/{ILLUSTRATION} BMC")
        self.scene(scene, style, left, top, cell)
        self._canvas.addLiteral("EMC")

    def _fill(self, colour: str) -> None:
        # Greys go out as grey, so that a press prints them with black ink alone.
        red, green, blue = _channels(colour)
        if red == green == blue:
            self._canvas.setFillGray(red)
        else:
            self._canvas.setFillColorRGB(red, green, blue)

    def _shape(self, shape: Shape, x: float, y: float, cell: float, text: str) -> None:
        canvas = self._canvas
        if isinstance(shape, Label):
            at = x + shape.at[0] * cell, y + shape.at[1] * cell
            self.text(text, *at, shape.size * cell, shape.bold, 0.5, shape.fill)
            return
        red, green, blue = _channels(shape.stroke or INK)
        if red == green == blue:
            canvas.setStrokeGray(red)
        else:
            canvas.setStrokeColorRGB(red, green, blue)
        canvas.setLineWidth(max(THINNEST_LINE, shape.width * cell))
        if not isinstance(shape, Path):
            centre = x + shape.centre[0] * cell, self._height - y - shape.centre[1] * cell
            canvas.circle(*centre, shape.radius * cell)
            return
        points = [
            (x + across * cell, self._height - y - down * cell) for across, down in shape.points
        ]
        path = canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        if points[2:]:
            path.close()
        if shape.fill:
            self._fill(shape.fill)
        if shape.dash:
            canvas.setDash([shape.dash * cell])
        canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(shape.fill))
        if shape.dash:
            canvas.setDash([])

    def end_page(self) -> None:
        self._canvas.showPage()

    def finish(self) -> bytes:
        with ONE_AT_A_TIME:
            self._canvas.save()
        return self._data.getvalue()


@lru_cache(maxsize=32)
def _channels(colour: str) -> tuple[float, ...]:
    return tuple(value / 255 for value in bytes.fromhex(colour[1:]))


_CELL, _MARGIN, _TITLE, _CAPTION = 30, 18, 14, 10
_LONGEST_SIDE = 14_000  # PDF readers stop at 200 inches
_MOST_PIXELS = 6000


def pdf(scene: Scene, style: str, font: PathName | None, column: Width | None = None) -> bytes:
    """One page, as large as the scene needs. In a `column`, the grid fills that width."""
    fonts = Fonts(font)
    margin, cell = float(_MARGIN), min(_CELL, _LONGEST_SIDE / max(scene.rows, scene.cols))
    width = max(scene.cols * cell, 240 if scene.title or scene.caption else 0)
    if column:
        margin = column.points / (40 * scene.cols + 2)
        cell = 40 * margin
        width = scene.cols * cell
    large, small = (size * (cell / _CELL if column else 1) for size in (_TITLE, _CAPTION))
    title = fonts.folded(scene.title, large, width, bold=True)
    caption = fonts.folded(scene.caption, small, width)
    top = margin + len(title) * 1.5 * large
    bottom = top + scene.rows * cell
    height = bottom + (len(caption) * 1.5 + 0.4 * bool(column and caption)) * small + margin
    document = Document(width + 2 * margin, height, fonts, scene.title)

    def write(lines: Iterable[str], y: float, size: float, bold: bool) -> None:
        for number, line in enumerate(lines, 1):
            document.text(line, margin, y + number * 1.5 * size, size, bold)

    write(title, margin - 0.6 * large, large, True)
    document.scene(scene, style, margin, top, cell)
    write(caption, bottom, small, False)
    document.end_page()
    return document.finish()


def png(scene: Scene, style: str, font: PathName | None, column: Width | None = None) -> bytes:
    try:
        import pypdfium2
        from PIL.PngImagePlugin import PngInfo
    except ImportError:
        raise MissingExtraError.of("PNG output", "pdf") from None
    drawn, data = pdf(scene, style, font, column), io.BytesIO()
    notes = PngInfo()
    notes.add_text("Software", CREATOR)
    # Each object is closed here, and not by the garbage collector in some other thread.
    with ONE_AT_A_TIME, closing(pypdfium2.PdfDocument(drawn)) as file, closing(file[0]) as page:
        scale = min(2, _MOST_PIXELS / max(page.get_size()))
        if column:
            scale = (column.pixels - 0.01) / page.get_width()  # the size is rounded up
            if max(page.get_size()) * scale > 2 * _MOST_PIXELS:
                raise InputError(f"a PNG may have {2 * _MOST_PIXELS:,} pixels a side, and no more")
        with closing(page.render(scale=scale)) as bitmap:
            bitmap.to_pil().save(
                data, "PNG", dpi=(72 * scale,) * 2 if column else None, pnginfo=notes
            )
    return data.getvalue()
