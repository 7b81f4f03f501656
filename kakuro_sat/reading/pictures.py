"""Which files are pictures or PDFs, for `scanning/` to read."""

from __future__ import annotations

import re

MAX_PICTURE_BYTES = 256 * 2**20
# The first bytes of PNG, JPEG, GIF, TIFF in both byte orders, WebP, BMP, and HEIC or AVIF.
_OF_PIXELS = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]|RIFF.{4}WEBP|BM.{4}\0{4}|\0{3}.ftyp",
    re.DOTALL,
)
# PDF readers look for the header in the first 1,024 bytes. A text that only mentions it has no
# numbered object after it.
_OF_PDF = re.compile(rb"%PDF-|.{1,1024}?%PDF-\d\.\d.{1,1024}?\d\s+obj", re.DOTALL)


def is_pdf(start: bytes) -> bool:
    return not _OF_PIXELS.match(start) and bool(_OF_PDF.match(start))


def is_picture(start: bytes) -> bool:
    return bool(_OF_PIXELS.match(start) or _OF_PDF.match(start))
