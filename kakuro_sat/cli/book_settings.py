"""The settings file from which a book can be made again."""

from __future__ import annotations

import os
import tomllib
from typing import Any

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import listed
from kakuro_sat.formats.reading import content_of, is_url, naming
from kakuro_sat.formats.text import decode

_TEXTS = "title author publisher copyright isbn introduction order page style font"
_KINDS: dict[str, type] = {
    "puzzles": list,
    **dict.fromkeys(_TEXTS.split(), str),
    "per_page": int,
    **dict.fromkeys(["contents", "dividers", "large_print", "transpose"], bool),
}
_WORDS = {list: "a list of texts", str: "text in quotes", int: "a number", bool: "true or false"}


def book_settings(path: str) -> dict[str, Any]:
    """The keywords of `book`. Files are named from the settings file's own folder."""
    with naming(path):
        content = content_of(path)
        try:
            data = tomllib.loads(content if isinstance(content, str) else decode(content))
        except tomllib.TOMLDecodeError as error:
            advice = 'Each line is like title = "Sunday Sums", with straight quotes.'
            raise InputError(f"this is not TOML: {error}", advice=advice) from None
        settings = {key.replace("-", "_"): value for key, value in data.items()}
        if isinstance(one := settings.get("puzzles"), str):
            settings["puzzles"] = [one]
        for key, value in settings.items():
            if key not in _KINDS:
                raise InputError(f"unknown setting '{key}'", advice=f"There are {listed(_KINDS)}.")
            items = value if isinstance(value, list) else []
            if type(value) is not _KINDS[key] or not all(isinstance(i, str) for i in items):
                raise InputError(f"'{key}' must be {_WORDS[_KINDS[key]]}")

    def beside(name: str) -> str:
        return name if is_url(name) else os.path.join(os.path.dirname(path), name)

    settings["puzzles"] = list(map(beside, settings.get("puzzles", ())))
    if "font" in settings:
        settings["font"] = beside(settings["font"])
    return {"contents": True, "dividers": True} | settings
