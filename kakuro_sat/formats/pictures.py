"""Which files are pictures or PDFs, for `scanning/` to read."""

from __future__ import annotations

import re
import threading

CREATOR = "kakuro-sat"  # in the files that we draw, whose circled digits are givens
MAX_PICTURE_BYTES = 256 * 2**20
# PDFium may serve one thread at a time, and ReportLab's documents share their fonts' files.
ONE_AT_A_TIME = threading.RLock()
_SIGNATURE = re.compile(
    rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF.{4}WEBP|BM.{4}\0{4}|\0{3}.ftyp",
    re.DOTALL,
)


def is_picture(start: bytes) -> bool:
    return bool(_SIGNATURE.match(start))
