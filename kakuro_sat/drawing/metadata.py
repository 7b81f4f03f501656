"""What our PDFs and pictures say about themselves, which `scanning/` reads back."""

import json
from collections.abc import Mapping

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
