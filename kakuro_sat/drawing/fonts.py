"""The typeface of every PDF and PNG.

It is IBM Plex Serif, under the SIL Open Font License. It has Europe's Latin alphabets, its digits
are lining and of one width, and it comes as plain TrueType files, which ReportLab embeds.
"""

import os
import unicodedata
from functools import cache
from itertools import product

import fontpkg
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from kakuro_sat.core.errors import InputError, MissingExtraError
from kakuro_sat.core.words import listed
from kakuro_sat.system.files import PathName
from kakuro_sat.system.threads import PDF_LOCK

_STYLES = list(product([False, True], repeat=2))  # whether each is bold, and whether it is italic
_RIGHT_TO_LEFT = "\u202b\u202e\u2067"  # the controls that turn text round


@cache
def _built_in(bold: bool, italic: bool) -> str:
    weight, style = 700 if bold else 400, "italic" if italic else "normal"
    try:
        return str(fontpkg.path("IBM Plex Serif", weight=weight, style=style))
    except fontpkg.FamilyNotInstalled:
        raise MissingExtraError.of("PDF and PNG output", "pdf") from None


@cache
def _registered(path: str) -> TTFont:
    try:
        font = TTFont(path, path)
    except Exception as error:  # a damaged file can fail anywhere in the parser
        advice = "Give a TrueType (.ttf) file that allows embedding."
        raise InputError(f"cannot use this font: {error}", source=path, advice=advice) from None
    pdfmetrics.registerFont(font)
    return font


class Fonts:
    """The four styles of the book face, or one font of the user's for everything."""

    def __init__(self, path: PathName | None = None) -> None:
        if path is None:
            paths = {style: _built_in(*style) for style in _STYLES}
        else:
            if not os.path.isfile(path):
                raise InputError("no such font file", source=os.fspath(path))
            paths = dict.fromkeys(_STYLES, os.path.abspath(path))
        with PDF_LOCK:
            self._fonts = {style: _registered(file) for style, file in paths.items()}
            # With this, <b> and <i> in a ReportLab paragraph find their fonts.
            pdfmetrics.registerFontFamily(
                self.name(),
                bold=self.name(bold=True),
                italic=self.name(italic=True),
                boldItalic=self.name(bold=True, italic=True),
            )

    def name(self, bold: bool = False, italic: bool = False) -> str:
        """What ReportLab calls this style."""
        return str(self._fonts[bold, italic].fontName)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return float(self._fonts[bold, False].stringWidth(text, size))

    def checked(self, text: str) -> str:
        """Compose the text's accents, and raise if it would be printed wrongly."""
        text = unicodedata.normalize("NFC", text)
        if any(unicodedata.bidirectional(c) in ("R", "AL") or c in _RIGHT_TO_LEFT for c in text):
            advice = "Give it in a left-to-right script, or render SVG, whose viewer sets it."
            raise InputError(f'right-to-left text would print backwards: "{text}"', advice=advice)
        known = [font.face.charToGlyph for font in self._fonts.values()]
        lacking = [
            c for c in dict.fromkeys(text) if not all(glyphs.get(ord(c)) for glyphs in known)
        ]
        if lacking:
            names = listed((f"'{c}' (U+{ord(c):04X})" for c in lacking), most=8)
            advice = "Give a TrueType font that has them, with --font FILE.ttf."
            raise InputError(f'the font lacks {names}, in "{text}"', advice=advice)
        return text
