"""Recognise the drawings of releases 1.x, which have no seal, so that their folders can go on.

Each test is strict enough to fail on a file that another program has saved.
"""

import re
from hashlib import sha256

_SVG = re.compile(
    rb"<svg xmlns=[^>\n]* role=\"img\" font-family=\"'DejaVu Sans', Verdana, Arial, sans-serif\">\n"
    rb"(<(title|rect|text|g|/g|polygon|polyline|circle)\b[^\n]*\n)+</svg>\n"
)
_PNG = re.compile(rb"\x89PNG.{33}tEXtSoftware\0kakuro-sat.{8}(pHYs.{17})?IDAT", re.DOTALL)
_PDF = re.compile(rb"/Creator \(kakuro-sat\) [^>]*/Producer \(ReportLab")
# What differs between two playable pages of one release, and the checksum of the rest in each.
_OWN_PARTS = re.compile(
    rb'<html lang="\w+">|<title>.*|<noscript>.*|<nav id="links">.*</nav>|id="puzzle">.*'
)
_PAGES = (
    "f868a8fe95ea3da9a971840efc3c5baedc8c8d1cca170cc5c0c4ef9da5afff9a",
    "07c9da6d35f0805c2daebbf3f82c45f773e6282fd44007938ffed31e1b107299",
)


def kinds_of(content: bytes) -> tuple[str, ...]:
    if _SVG.fullmatch(content) or _PNG.match(content):
        return ("picture",)
    if _PDF.search(content) and content.count(b"\n%%EOF") == 1 and content.endswith(b"%%EOF\n"):
        return ("picture", "cover") if b"/Count 1 /Kids" in content else ("book",)
    if sha256(_OWN_PARTS.sub(b"", content)).hexdigest() in _PAGES:
        return ("page",)
    page, _, ending = content.rpartition(b"<!-- sha256 ")
    if ending == f"{sha256(page).hexdigest()} -->\n".encode():
        return ("index",)
    return ()
