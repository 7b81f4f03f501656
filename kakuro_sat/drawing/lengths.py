"""Lengths on paper, which are in points, and the width that a user asks of a picture."""

from __future__ import annotations

import re
from typing import NamedTuple

from kakuro_sat.core.errors import InputError

INCH = 72
MM = INCH / 25.4
PRINT_DPI = 300  # what printers usually ask for
_NARROWEST_PICTURE, _WIDEST_PICTURE = 0.5, 60  # in inches
_POINTS_IN = {"mm": MM, "cm": 10 * MM, "in": INCH, "pt": 1, "px": 0.75}  # as CSS defines them


class Width(NamedTuple):
    """A picture's width, in a unit that SVG knows."""

    number: float
    unit: str

    @classmethod
    def of(cls, text: str) -> Width:
        found = re.fullmatch(r"([0-9]{1,5}(?:\.[0-9]+)?) ?(mm|cm|in|pt|px)", text.strip().lower())
        if found:
            width = cls(float(found[1]), found[2])
            if _NARROWEST_PICTURE * INCH <= width.points <= _WIDEST_PICTURE * INCH:
                return width
        advice = (
            f"Give from {_NARROWEST_PICTURE} to {_WIDEST_PICTURE} inches "
            "in mm, cm, in, pt or px, such as 85mm."
        )
        raise InputError(f"'{text}' is not a usable width", advice=advice)

    @property
    def points(self) -> float:
        return self.number * _POINTS_IN[self.unit]

    @property
    def pixels(self) -> int:
        """The width in pixels: at the resolution of print, unless it was given in them."""
        return round(self.number if self.unit == "px" else self.points / INCH * PRINT_DPI)
