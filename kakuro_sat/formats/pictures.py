"""Which files are pictures or PDFs, for `scanning/` to read."""

from __future__ import annotations

import json
import re
from collections.abc import Mapping

from kakuro_sat.system.threads import reentrant_lock

CREATOR = "kakuro-sat"  # in the files that we draw, whose circled digits are givens
# The tag of PDF marked content that is no puzzle, however like one it looks. It prints nothing.
ILLUSTRATION = "KakuroIllustration"
# The phrases of the catalogue that proofreading relies on. If a publisher replaces any of them, the
# PDF's keywords are a JSON object of those replacements.
_PROOFREAD_PHRASES = (
    "book.answer_caption",
    "book.answer_on_page",
    "book.answers_on_page",
    "book.level_and_digits",
    "book.puzzle",
    "puzzle.digits",
    "rules.blank_clues",
)
MAX_PICTURE_BYTES = 256 * 2**20
# PDFium may serve one thread at a time, and ReportLab's documents share their fonts' files.
ONE_AT_A_TIME = reentrant_lock()
# The first bytes of PNG, JPEG, GIF, TIFF in both byte orders, WebP, BMP, and HEIC or AVIF.
_OF_PIXELS = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]|RIFF.{4}WEBP|BM.{4}\0{4}|\0{3}.ftyp",
    re.DOTALL,
)
# PDF readers look for the header in the first 1,024 bytes. A text that only mentions it has no
# numbered object after it.
_OF_PDF = re.compile(rb"%PDF-|.{1,1024}?%PDF-\d\.\d.{1,1024}?\d\s+obj", re.DOTALL)


def keywords_for(replaced: Mapping[str, str]) -> str:
    relied_on = {key: replaced[key] for key in _PROOFREAD_PHRASES if key in replaced}
    return json.dumps(relied_on) if relied_on else ""


def replaced_in(keywords: str) -> dict[str, str]:
    """The reverse of `keywords_for`. Any other keywords replace nothing."""
    try:
        found = json.loads(keywords)
    except ValueError:
        return {}
    if not isinstance(found, dict):
        return {}
    return {key: text for key, text in found.items() if isinstance(text, str)}


def is_pdf(start: bytes) -> bool:
    return not _OF_PIXELS.match(start) and bool(_OF_PDF.match(start))


def is_picture(start: bytes) -> bool:
    return bool(_OF_PIXELS.match(start) or _OF_PDF.match(start))
