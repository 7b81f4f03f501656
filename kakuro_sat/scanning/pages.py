"""A picture, or each page of a PDF, as pixels."""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from contextlib import closing
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from PIL import Image, ImageOps

from kakuro_sat.core.errors import InputError
from kakuro_sat.formats.pictures import ONE_AT_A_TIME

Pixels = NDArray[Any]

MOST_PIXELS = 80_000_000
MOST_PAGES = 1000
_LONGEST_SIDE = 3000  # a larger picture is scaled down to this
_PAGE_SIDE = 2000


class Page(NamedTuple):
    """`text` has a PDF's own characters, with the middle of each in pixels. `number` is 0 for a
    picture."""

    pixels: Pixels
    number: int = 0
    text: str = ""
    places: Pixels = np.zeros((0, 2))
    creator: str = ""


def pages_of(data: bytes) -> Iterator[Page]:
    return _of_pdf(data) if data.startswith(b"%PDF-") else iter([_of_picture(data)])


def _of_picture(data: bytes) -> Page:
    too_large = InputError(f"this picture is past the limit of {MOST_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"):
            picture: Image.Image = Image.open(io.BytesIO(data))
            if picture.width * picture.height > MOST_PIXELS:
                raise too_large
            creator = str(picture.info.get("Software", ""))
            picture = ImageOps.exif_transpose(picture)
            if picture.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip
                picture = Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
            picture = picture.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError):
        advice = "Save it again as PNG or JPEG."
        raise InputError("this picture is damaged, or of a kind not known", advice=advice) from None
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
    paper = Image.new("RGBA", picture.size, "white")
    return Page(np.asarray(Image.alpha_composite(paper, picture).convert("RGB")), creator=creator)


def _of_pdf(data: bytes) -> Iterator[Page]:
    try:
        with ONE_AT_A_TIME:
            file = pdfium.PdfDocument(data)
            count, creator = len(file), file.get_metadata_value("Creator")
        try:
            if count > MOST_PAGES:
                raise InputError(f"this PDF has {count:,} pages, and the limit is {MOST_PAGES:,}")
            for number in range(count):
                with ONE_AT_A_TIME, closing(file[number]) as page:
                    found = _of_page(page)
                yield found._replace(number=number + 1, creator=creator)
        finally:
            with ONE_AT_A_TIME:
                file.close()
    except pdfium.PdfiumError as error:
        raise InputError(f"cannot open this PDF: {error}") from None


def _of_page(page: Any) -> Page:
    with closing(page.render(scale=_PAGE_SIDE / max(page.get_size()))) as bitmap:
        pixels = np.array(bitmap.to_pil().convert("RGB"))
        to_pixels = bitmap.get_posconv(page).to_bitmap
    # The text of a scanned page is hidden, and is only another program's guess.
    raw = pdfium.raw
    texts = page.get_objects([raw.FPDF_PAGEOBJ_TEXT])
    if any(
        raw.FPDFTextObj_GetTextRenderMode(text) == raw.FPDF_TEXTRENDERMODE_INVISIBLE
        for text in texts
    ):
        return Page(pixels)
    with closing(page.get_textpage()) as text:
        codes = [raw.FPDFText_GetUnicode(text, at) for at in range(text.count_chars())]
        shown = [at for at, code in enumerate(codes) if 32 < code < 0x3000]
        boxes = map(text.get_charbox, shown)
        places = [to_pixels((x0 + x1) / 2, (y0 + y1) / 2) for x0, y0, x1, y1 in boxes]
    characters = "".join(chr(codes[at]) for at in shown)
    return Page(pixels, text=characters, places=np.array(places, float).reshape(-1, 2))
