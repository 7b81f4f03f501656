"""The settings file from which a book can be made again."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Sequence
from typing import Any

import click
from click.core import ParameterSource

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.words import listed
from kakuro_sat.formats.shared.text import decode
from kakuro_sat.i18n.phrases import phrases_for
from kakuro_sat.reading.sources import content_of, is_url, naming

_TEXTS = (
    "title subtitle author publisher copyright isbn introduction "
    "language order page paper style font blurb cover cover_colour cover_picture"
)
_FILE_LISTS = ("puzzles", "front_pages", "back_pages")
_KINDS: dict[str, type] = {
    **dict.fromkeys(_FILE_LISTS, list),
    **dict.fromkeys(_TEXTS.split(), str),
    "per_page": int,
    "phrases": dict,
    **dict.fromkeys(
        ["contents", "dividers", "large_print", "lessons", "transpose", "cover_picture_only"], bool
    ),
}
_WORDS = {
    list: "a list of texts",
    str: "text in quotes",
    int: "a number",
    bool: "true or false",
    dict: "a table",
}


def settings_among(sources: Sequence[str]) -> tuple[list[str], dict[str, Any]]:
    """The sources that are puzzles, and the settings of the one that is a .toml file, if any."""
    files = [source for source in sources if source.lower().endswith(".toml")]
    if len(files) > 1:
        raise click.UsageError("give only one settings file.")
    settings = book_settings(files[0]) if files else {"puzzles": []}
    return [source for source in sources if source not in files], settings


def was_typed(option: str) -> bool:
    """Whether the user typed an option. It then wins over the settings file."""
    return click.get_current_context().get_parameter_source(option) == ParameterSource.COMMANDLINE


def book_settings(path: str) -> dict[str, Any]:
    """The keywords of `book`. Files are named from the settings file's own folder."""
    with naming(path):
        settings = {key.replace("-", "_"): value for key, value in _read_toml(path).items()}
        for key in _FILE_LISTS:
            if isinstance(settings.get(key), str):
                settings[key] = [settings[key]]
        for key, value in settings.items():
            _check(key, value)
        # Here, a fault in these is reported with the name of the file.
        phrases_for(settings.get("language", "en"), settings.get("phrases"))

    def beside(name: str) -> str:
        return name if is_url(name) else os.path.join(os.path.dirname(path), name)

    for key in _FILE_LISTS:
        settings[key] = list(map(beside, settings.get(key, ())))
    for key in "font", "cover", "cover_picture":
        if settings.get(key):
            settings[key] = beside(settings[key])
    return {"contents": True, "dividers": True} | settings


def _read_toml(path: str) -> dict[str, Any]:
    content = content_of(path)
    try:
        return tomllib.loads(content if isinstance(content, str) else decode(content))
    except tomllib.TOMLDecodeError as error:
        advice = 'Each line is like title = "Sunday Sums", with straight quotes.'
        raise InputError(f"this is not TOML: {error}", advice=advice) from None


def _check(key: str, value: object) -> None:
    if key not in _KINDS:
        raise InputError(f"unknown setting '{key}'", advice=f"There are {listed(_KINDS)}.")
    fits = type(value) is _KINDS[key]  # `isinstance` would take true for a number
    if fits and isinstance(value, list):
        fits = all(isinstance(item, str) for item in value)
    if not fits:
        raise InputError(f"'{key}' must be {_WORDS[_KINDS[key]]}")
