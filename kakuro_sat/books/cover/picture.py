"""The publisher's own picture, cut to fill the front."""

from __future__ import annotations

import io
import math
import os
from typing import NamedTuple

from PIL import Image, ImageOps
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas

from kakuro_sat.books.cover.palette import Colour
from kakuro_sat.books.cover.wraparound import Box
from kakuro_sat.core.errors import InputError
from kakuro_sat.drawing.lengths import INCH, PRINT_DPI
from kakuro_sat.system.files import PathName, file_error

_FORMATS = ("JPEG", "PNG", "TIFF", "WEBP")
_FINEST_DPI = 2 * PRINT_DPI  # more would only swell the file
_JPEG_QUALITY = 95


class FrontPicture(NamedTuple):
    """`width` and `height` are in points, and exceed the front's by less than a pixel."""

    jpeg: bytes
    width: float
    height: float
    dpi: int

    def draw(self, canvas: Canvas, box: Box) -> None:
        x, y = box.centre
        canvas.saveState()
        path = canvas.beginPath()
        path.rect(*box)
        canvas.clipPath(path, stroke=0)
        corner = x - self.width / 2, y - self.height / 2
        canvas.drawImage(ImageReader(io.BytesIO(self.jpeg)), *corner, self.width, self.height)
        canvas.restoreState()


def front_picture(path: PathName, box: Box, ground: Colour) -> FrontPicture:
    """The largest middle part that has the box's shape. `ground` shows through any clear parts."""
    picture = _upright(path)
    pixels_a_point = min(picture.width / box.width, picture.height / box.height)
    width = min(picture.width, math.ceil(box.width * pixels_a_point))
    height = min(picture.height, math.ceil(box.height * pixels_a_point))
    left, top = (picture.width - width) // 2, (picture.height - height) // 2
    picture = picture.crop((left, top, left + width, top + height))
    dpi = round(pixels_a_point * INCH)
    if dpi > _FINEST_DPI:
        picture = ImageOps.scale(picture, _FINEST_DPI / dpi)
    flat = Image.new("RGB", picture.size, tuple(round(255 * value) for value in ground))
    flat.paste(picture, mask=picture)
    jpeg = io.BytesIO()
    flat.save(jpeg, "JPEG", quality=_JPEG_QUALITY, subsampling="4:4:4")
    return FrontPicture(jpeg.getvalue(), width / pixels_a_point, height / pixels_a_point, dpi)


def _upright(path: PathName) -> Image.Image:
    """In RGBA, and turned as the camera's note in the file says."""
    try:
        with Image.open(path, formats=_FORMATS) as file:
            picture = ImageOps.exif_transpose(file)
        if picture.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip to 8
            picture = picture.convert("I").point(lambda level: level / 256)
        return picture.convert("RGBA")
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise file_error("read", path, error) from None
    except Image.DecompressionBombError:
        cause, advice = "this picture is too large", f"Save it at {PRINT_DPI} dpi."
    except (OSError, ValueError, SyntaxError):
        cause = "this picture is damaged, or of a kind not known"
        advice = "Save it again as PNG or JPEG."
    raise InputError(cause, source=os.fspath(path), advice=advice)
