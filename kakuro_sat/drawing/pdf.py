"""Scenes and text on PDF pages, with embedded fonts. Lengths are points, from the top left."""

import io
from contextlib import closing
from functools import lru_cache
from typing import Any

import pypdfium2
from PIL.Image import Dither
from PIL.PngImagePlugin import PngInfo
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from kakuro_sat.core.errors import InputError
from kakuro_sat.drawing.fonts import Fonts
from kakuro_sat.drawing.layout import layout_of
from kakuro_sat.drawing.lengths import INCH, PRINT_DPI, Width
from kakuro_sat.drawing.metadata import CREATOR, ILLUSTRATION
from kakuro_sat.drawing.parts import INK, Label, Parts, Path, Shape, parts_of
from kakuro_sat.drawing.scene import Scene
from kakuro_sat.system.files import PathName
from kakuro_sat.system.threads import PDF_LOCK

THINNEST_LINE = 0.75  # the least that print-on-demand services ask for
_THINNEST_IN_A_COLUMN = 0.5  # a thicker line would crowd the digits of a small answer
_LUMA = 0.299, 0.587, 0.114  # what red, green and blue add to lightness, by ITU-R BT.601
_ROUND_JOIN = 1  # PDF's number for this style of corner


class Pen:
    """Draws on a canvas, in a box of this height. Its y runs down, and PDF's own runs up.

    `in_grey` turns each colour into the grey that is as light.
    """

    def __init__(self, canvas: Canvas, height: float, fonts: Fonts, in_grey: bool = False) -> None:
        self._canvas = canvas
        self._height = height
        self._fonts = fonts
        self._in_grey = in_grey
        self.thinnest = THINNEST_LINE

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
        """Write one line. `align` is how much of the text lies left of x: 0, 0.5 or 1."""
        self._canvas.setFont(self._fonts.name(bold), size)
        self._fill(fill)
        left = x - align * self._fonts.width(text, size, bold)
        self._canvas.drawString(left, self._height - y, text)

    def flowable(self, flowable: Flowable, left: float, top: float, width: float) -> None:
        """Draw a paragraph or the like, which ReportLab wraps to this width."""
        _, height = flowable.wrap(width, self._height)
        flowable.drawOn(self._canvas, left, self._height - top - height)

    def scene(self, scene: Scene, parts: Parts, left: float, top: float, cell: float) -> None:
        self._canvas.setLineJoin(_ROUND_JOIN)
        for part, (row, col), text in scene.stamps:
            for shape in parts[part]:
                self._shape(shape, left + (col - 1) * cell, top + (row - 1) * cell, cell, text)

    def illustration(
        self, scene: Scene, parts: Parts, left: float, top: float, cell: float
    ) -> None:
        """Draw a scene that is marked as no puzzle, so that proofreading passes over it."""
        self._canvas.addLiteral(f"/{ILLUSTRATION} BMC")
        self.scene(scene, parts, left, top, cell)
        self._canvas.addLiteral("EMC")

    def _fill(self, colour: str) -> None:
        # Greys go out as grey, so that a press prints them with black ink alone.
        red, green, blue = _channels(colour, self._in_grey)
        if red == green == blue:
            self._canvas.setFillGray(red)
        else:
            self._canvas.setFillColorRGB(red, green, blue)

    def _shape(self, shape: Shape, x: float, y: float, cell: float, text: str) -> None:
        """Draw one shape of a part, in the cell of this size whose top left is at x, y."""
        canvas = self._canvas
        if isinstance(shape, Label):
            at = x + shape.at[0] * cell, y + shape.at[1] * cell
            self.text(text, *at, shape.size * cell, shape.bold, align=0.5, fill=shape.fill)
            return
        red, green, blue = _channels(shape.stroke or INK, self._in_grey)
        if red == green == blue:
            canvas.setStrokeGray(red)
        else:
            canvas.setStrokeColorRGB(red, green, blue)
        canvas.setLineWidth(max(self.thinnest, shape.width * cell))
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
        if shape.is_closed:
            path.close()
        if shape.fill:
            self._fill(shape.fill)
        if shape.dash:
            canvas.setDash([shape.dash * cell])
        canvas.drawPath(path, stroke=bool(shape.stroke), fill=bool(shape.fill))
        if shape.dash:
            canvas.setDash([])


def new_canvas(width: float, height: float, fonts: Fonts, title: str) -> Canvas:
    """Start a PDF of one page, which has the same bytes each time."""
    # Naming the first font keeps out Helvetica, which would not be embedded.
    first_font: Any = fonts.name()  # ReportLab's type stubs want a number here
    canvas = Canvas(io.BytesIO(), (width, height), invariant=True, initialFontName=first_font)
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator(CREATOR)
    return canvas


def finished(canvas: Canvas) -> bytes:
    with PDF_LOCK:
        data: bytes = canvas.getpdfdata()  # type: ignore[no-untyped-call]
    return data


@lru_cache(maxsize=64)
def _channels(colour: str, in_grey: bool) -> tuple[float, ...]:
    """The red, green and blue of "#rrggbb", each from 0 to 1."""
    channels = tuple(value / 255 for value in bytes.fromhex(colour[1:]))
    if not in_grey:
        return channels
    grey = sum(weight * channel for weight, channel in zip(_LUMA, channels, strict=True))
    return (round(grey, 4),) * 3


_CELL = 30  # of a single picture, in points
_MARGIN = 0.6  # in cells
_LONGEST_SIDE = 14_000  # PDF readers stop at 200 inches

_PIXELS_A_POINT = 2
# Small digits keep their shapes in pure black and white if they are first drawn this much larger.
_OVERSAMPLING = 3
# A PNG's side is scaled down to the first of these. If its width was asked for, it is refused past
# the second. Both limit the memory that the bitmap takes.
_MOST_PIXELS = 6000
_MOST_PIXELS_ASKED = 12_000


def pdf(
    scene: Scene, style: str, font: PathName | None, column: Width | None = None, keywords: str = ""
) -> bytes:
    """Draw a scene on a page of its own size. In a `column`, the grid fills that width."""
    fonts = Fonts(font)
    page = layout_of(scene, _MARGIN, column, fonts.width)
    cell = min(_CELL, _LONGEST_SIDE / max(scene.rows, scene.cols))
    if column:
        cell = column.points / page.width
    canvas = new_canvas(page.width * cell, page.height * cell, fonts, scene.name)
    canvas.setKeywords(keywords)
    pen = Pen(canvas, page.height * cell, fonts)
    if column:  # a line under a pixel wide could vanish from a black and white PNG
        pen.thinnest = max(_THINNEST_IN_A_COLUMN, column.points / column.pixels)
    left, top = -page.left * cell, -page.top * cell
    for text, baseline, size, bold in page.lines:
        pen.text(fonts.checked(text), left, top + baseline * cell, size * cell, bold)
    pen.scene(scene, parts_of(style), left, top, cell)
    return finished(canvas)


def png(scene: Scene, style: str, font: PathName | None, column: Width | None = None) -> bytes:
    """The PDF picture, as PDFium draws it. In the press style, each pixel is black or white."""
    drawn, data = pdf(scene, style, font, column), io.BytesIO()
    notes = PngInfo()
    notes.add_text("Software", CREATOR)
    # Each object is closed here, and not by the garbage collector in some other thread.
    with PDF_LOCK, closing(pypdfium2.PdfDocument(drawn)) as file, closing(file[0]) as page:
        # With no greys to smooth its edges, a picture needs the resolution of print.
        usual_scale = PRINT_DPI / INCH if style == "press" else _PIXELS_A_POINT
        scale = min(usual_scale, _MOST_PIXELS / max(page.get_size()))
        if column:
            # PDFium rounds the size up, so aim just under it, or an error could add a pixel.
            scale = (column.pixels - 0.01) / page.get_width()
            if max(page.get_size()) * scale > _MOST_PIXELS_ASKED:
                raise InputError(
                    f"a PNG may have {_MOST_PIXELS_ASKED:,} pixels a side, and no more"
                )
        dpi = (INCH * scale, INCH * scale) if column or style == "press" else None
        is_small = max(page.get_size()) * scale * _OVERSAMPLING <= _MOST_PIXELS
        oversampling = _OVERSAMPLING if style == "press" and is_small else 1
        with closing(page.render(scale=scale * oversampling)) as bitmap:
            picture = bitmap.to_pil()
            if style == "press":
                picture = picture.reduce(oversampling).convert("1", dither=Dither.NONE)
            picture.save(data, "PNG", dpi=dpi, pnginfo=notes)
    return data.getvalue()
