"""What a PDF's words say about how to read its grids, such as "Digits 1 to 6".

Our own books and pictures may be in any language of i18n/languages/. Their few phrases that
matter here are listed below, and a test holds the list to the catalogue. Printed books outlive a
wording, so a phrase that changes there is added here, and the old one stays.

A publisher may also replace those phrases. The PDF then has the replacements among its keywords, as
drawing/metadata.py describes, and they are looked for as well.
"""

import re
from collections.abc import Mapping, Sequence

# Without spaces, as a page's text is. Other publishers write "digits 1-6".
_FEWER_DIGITS = "(?:digits|ziffern|chiffresde|cifrasdel)1(?:to|bis|à|al|-)([2-9])"
# Our rules say this only in a book that has blank clues.
_BLANKS_ALLOWED = (
    "A run without a clue may have any sum.",
    "Ein Block ohne Vorgabe darf eine beliebige Summe haben.",
    "Un bloc sans indice peut avoir n'importe quelle somme.",
    "Un bloque sin pista puede tener cualquier suma.",
)
# A key's heading, and a pointer to it, as in "Solutions start on page 90".
_ANSWERS = "(?:answers?|solutions?|(?:auf)?lösung(?:en)?|soluci(?:ón|ones))"
_KEY_HEADING = f"{_ANSWERS}(?:key)?:?"
_WAY_TO_KEY = rf"{_ANSWERS}[\w:,#(]{{0,24}}?(?:pages?|seiten?|páginas?|p\.)\d"
_LEAST_LOOSE_DIGITS = 12  # a list of contents has fewer page numbers of one digit
# What may stand for a placeholder: the ones that are read, and the ones that are passed over.
_WANTED = {"digits": "([2-9])", "number": r"(\d{1,6})", "page": r"(\d+)"}
_OTHERS = {"page": r"\d+", "level": r"\D{1,40}"}


def stated_digits(text: str, replaced: Mapping[str, str]) -> int | None:
    """The largest digit, if the text beside a grid names one."""
    patterns = _patterns(replaced, "digits", "puzzle.digits", "book.level_and_digits")
    for pattern in [*patterns, _FEWER_DIGITS]:
        if found := re.search(pattern, _unspaced(text), re.IGNORECASE):
            return int(found[1])
    return None


def own_caption_number(text: str, replaced: Mapping[str, str]) -> int | None:
    """The puzzle's number, if the text is a caption in the publisher's own words."""
    for pattern in _patterns(replaced, "number", "book.answer_caption", "book.puzzle"):
        if found := re.fullmatch(pattern, _unspaced(text), re.IGNORECASE):
            return int(found[1])
    return None


def allows_blanks(text: str, replaced: Mapping[str, str]) -> bool:
    sentences = map(_letters, [*_BLANKS_ALLOWED, replaced.get("rules.blank_clues", "")])
    letters = _letters(text)
    return any(sentence in letters for sentence in sentences if sentence)


def promises_answers(phrases: Sequence[str], replaced: Mapping[str, str]) -> bool:
    """Whether one of a page's phrases heads an answer key, or says where it is."""
    ways = _patterns(replaced, "page", "book.answer_on_page", "book.answers_on_page")
    pattern = "|".join([f"^{_KEY_HEADING}$", _WAY_TO_KEY, *ways])
    return any(re.search(pattern, _unspaced(phrase), re.IGNORECASE) for phrase in phrases)


def has_loose_digits(phrases: Sequence[str]) -> bool:
    """Whether many digits stand by themselves, as they do in a key that has no lines."""
    loose = [phrase for phrase in phrases if re.fullmatch(r"[1-9](\s+[1-9])*", phrase)]
    return len(_unspaced("".join(loose))) >= _LEAST_LOOSE_DIGITS


def _patterns(replaced: Mapping[str, str], wanted: str, *keys: str) -> list[str]:
    """A pattern for each of these phrases that has the wanted placeholder, as its first group.

    A phrase that is nothing but the placeholder has none, because it would match any number.
    """
    placeholder = f"{{{wanted}}}"
    patterns = []
    for key in keys:
        phrase = _unspaced(replaced.get(key, ""))
        if placeholder not in phrase or phrase == placeholder:
            continue
        pattern = re.escape(phrase).replace(re.escape(placeholder), _WANTED[wanted], 1)
        for name, other in _OTHERS.items():
            pattern = pattern.replace(re.escape(f"{{{name}}}"), other, 1)
        patterns.append(pattern)
    return patterns


def _unspaced(text: str) -> str:
    return "".join(text.split())


def _letters(text: str) -> str:
    """Keep just the letters: a sentence may be hyphenated, and have either kind of apostrophe."""
    return "".join(filter(str.isalnum, text))
