"""All the colours of a cover, from the one that the publisher chooses."""

from __future__ import annotations

import re
from typing import NamedTuple

from PIL import ImageColor

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import printable

Colour = tuple[float, float, float]  # red, green and blue, each from 0 to 1

WHITE: Colour = (1, 1, 1)
_BLACK: Colour = (0, 0, 0)
_NIGHT: Colour = (0.03, 0.06, 0.17)  # mixed with black, a pale colour would turn to mud
_GOLD: Colour = (1, 0.8, 0.3)
_USUAL = "#14506b"
# The least contrast that the Web Content Accessibility Guidelines allow for text. Against any
# colour, either black or white reaches it.
_LEGIBLE = 4.5
_NEARLY_BLACK = 0.02  # a luminance at which a darker shade could not be seen


class Palette(NamedTuple):
    """A cover's colours. The shares that mix them were set by eye."""

    ground: Colour
    pattern: Colour  # just visible on the ground
    shadow: Colour
    text: Colour  # on the ground
    accent: Colour  # on the ground too, and the ground is legible on it
    deep: Colour  # for black cells and for digits: legible with white
    marker: Colour  # for the white cells that are picked out


def palette_of(name: str) -> Palette:
    ground = _parsed(name or _USUAL)
    if contrast(ground, WHITE) >= _LEGIBLE:
        deep, text = _mixed(ground, _BLACK, 0.45), WHITE
        accent = _GOLD if contrast(ground, _GOLD) >= _LEGIBLE else WHITE
        # The pattern departs from the text's colour, so that it costs the text no contrast.
        pattern = _mixed(ground, _BLACK, 0.11)
        if _luminance(ground) < _NEARLY_BLACK:
            pattern = _mixed(ground, WHITE, 0.05)
    else:
        deep = text = _mixed(ground, _NIGHT, 0.9)
        if contrast(ground, text) < _LEGIBLE:
            text = _BLACK
        accent = text
        pattern = _mixed(ground, WHITE, 0.3 * _luminance(ground))
    shadow = _mixed(ground, _BLACK, 0.3)
    return Palette(ground, pattern, shadow, text, accent, deep, _mixed(_GOLD, WHITE, 0.15))


def as_hex(colour: Colour) -> str:
    return "#" + bytes(round(255 * value) for value in colour).hex()


def contrast(one: Colour, other: Colour) -> float:
    """The contrast of two colours, from 1 to 21, as those guidelines define it."""
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    """How light a colour is, from 0 to 1, by the definition of sRGB."""

    def linear(value: float) -> float:
        return value / 12.92 if value <= 0.04045 else float(((value + 0.055) / 1.055) ** 2.4)

    red, green, blue = map(linear, colour)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _mixed(colour: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (own + (new - own) * share for own, new in zip(colour, other, strict=True))
    return red, green, blue


def _parsed(name: str) -> Colour:
    text = name.strip()
    if re.fullmatch("[0-9a-fA-F]{6}", text):  # a shell takes an unquoted # for a comment
        text = f"#{text}"
    try:
        channels = ImageColor.getrgb(text)
    except ValueError:
        channels = None
    if channels is None or len(channels) != 3 or max(channels) > 255:
        advice = f"Give its red, green and blue, as in '{_USUAL}', or a CSS name such as 'teal'."
        raise InputError(f"'{printable(name)}' is not a colour for a cover", advice=advice)
    return channels[0] / 255, channels[1] / 255, channels[2] / 255
