"""The catalogue: every fixed word of a book, a picture and the playable page, in each language.

A language is one TOML file in languages/, with a table for each part of the product. A phrase's key
is its table and its name, and a name in braces is a placeholder that the code fills in:

    phrases = phrases_for("de", replaced={"book.puzzle": "Nr. {number}"})
    phrases.say("book.contents")          # "Inhalt"
    phrases.say("book.puzzle", number=3)  # "Nr. 3"

A phrase is plain text, and a publisher may have written it. Whoever puts one into markup escapes
it, and placeholders are filled in here, not by `str.format`, which would follow "{number.real}".
"""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache
from pathlib import Path

from kakuro_sat.core.errors import InputError
from kakuro_sat.core.levels import Level
from kakuro_sat.core.words import listed, printable

LANGUAGES = ("en", "de", "fr", "es")
_FOLDER = Path(__file__).with_name("languages")
_PLACEHOLDER = re.compile(r"\{([^{}]*)\}")


@dataclass(frozen=True)
class Phrases:
    """The phrases of one language, by key, with any that a publisher has replaced."""

    language: str
    texts: Mapping[str, str]

    @property
    def replaced(self) -> dict[str, str]:
        shipped = _shipped(self.language)
        return {key: text for key, text in self.texts.items() if text != shipped[key]}

    def say(self, key: str, /, **values: object) -> str:
        return _PLACEHOLDER.sub(lambda found: str(values[found[1]]), self.texts[key])

    def starting(self, *prefixes: str) -> dict[str, str]:
        """The phrases whose keys start so, for a page that fills them in itself."""
        return {key: text for key, text in self.texts.items() if key.startswith(prefixes)}

    def level(self, level: Level) -> str:
        """A level's name as it stands within a sentence. A heading needs `capitalised`."""
        return self.say(f"level.{level}")

    def spelled(self, number: int) -> str:
        """'two' to 'nine' in words, and any other number in figures."""
        return self.texts.get(f"number.{number}", str(number))

    def listed(self, items: Iterable[object]) -> str:
        """'1, 2 and 3'."""
        return listed(items, self.say("list.and"))


def phrases_for(language: str = "en", replaced: Mapping[str, object] | None = None) -> Phrases:
    """Load a language. `replaced` has whole keys, or tables, as TOML reads `book.puzzle = ""`."""
    if language not in LANGUAGES:
        raise InputError(f"unknown language '{language}': choose {listed(LANGUAGES, 'or')}")
    texts = dict(_shipped(language))
    for key, text in _flattened(replaced or {}):
        texts[key] = _checked(key, text)
    return Phrases(language, texts)


def capitalised(text: str) -> str:
    """Capitalise the first letter. `str.capitalize` would also lower those of German nouns."""
    return text[:1].upper() + text[1:]


def placeholders(text: str) -> set[str]:
    return set(_PLACEHOLDER.findall(text))


@cache
def _shipped(language: str) -> dict[str, str]:
    tables = tomllib.loads((_FOLDER / f"{language}.toml").read_text("utf-8"))
    return {key: str(text) for key, text in _flattened(tables)}


def _flattened(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, object]]:
    for name, value in table.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def _checked(key: str, text: object) -> str:
    """Check a publisher's phrase. It may leave a placeholder out, but not bring one of its own."""
    english = _shipped("en")
    if key not in english:
        advice = (
            f"The nearest is '{_nearest(key, list(english))}'. {_FOLDER / 'en.toml'} has them all."
        )
        raise InputError(f"there is no phrase '{printable(key)}'", advice=advice)
    if not isinstance(text, str):
        raise InputError(f"the phrase '{key}' must be text, in quotes")
    allowed = sorted(placeholders(english[key]))
    for name in _PLACEHOLDER.findall(text):
        if name not in allowed:
            advice = "It takes none."
            if allowed:
                advice = f"The nearest is {{{_nearest(name, allowed)}}}."
            cause = f"the phrase '{key}' has no placeholder {{{printable(name)}}}"
            raise InputError(cause, advice=advice)
    if re.search("[{}]", _PLACEHOLDER.sub("", text)):
        advice = f'Braces stand only around a placeholder. In English it is "{english[key]}".'
        raise InputError(f"the phrase '{key}' has a stray brace", advice=advice)
    return text


def _nearest(wrong: str, choices: list[str]) -> str:
    return get_close_matches(wrong.lower(), choices, n=1, cutoff=0)[0]
