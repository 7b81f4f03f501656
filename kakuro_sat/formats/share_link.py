"""The workbench's Share links. They are decoded, never fetched.

A link is any address of the page, then `#puzzle=`, `#play=` or `#edit=`, and a puzzle's text,
percent-encoded. So the text is never longer than the link, and the limits on any text hold for it.
"""

import re
from urllib.parse import unquote

from kakuro_sat.core.errors import InputError

COPY_AGAIN = "Copy the whole address again."
# A link alone, perhaps in brackets or quotes, which Share encodes where they are part of the text.
_LINK = re.compile(r"([^\s#]*+)#(?:puzzle|play|edit)=(\S*+)")
_CLOSING = ">)\"',;"
_ESCAPE = re.compile("%[0-9A-Fa-f]{2}")
# A text that stops in its header lines, its size or its first row. The size could pass for digits.
_NO_GRID = re.compile(r"(?:#.*+\n?)*+[0-9x ]*+(?:\n.*+)?")


def payload_in(text: str) -> str | None:
    """The encoded puzzle, if `text` is a link and nothing else."""
    link = _LINK.fullmatch(text.strip())
    # With no scheme and no escape, it is likelier to be a comment or the name of a file.
    if link and ("://" in link[1] or _ESCAPE.search(link[2])):
        return link[2].rstrip(_CLOSING)
    return None


def decoded(payload: str) -> str:
    """The text that a link holds."""
    if "%" in _ESCAPE.sub("", payload):
        raise damaged("a % in it does not begin a character's code")
    try:
        text = unquote(payload, errors="strict")
    except UnicodeError:
        raise damaged("its codes are not those of characters") from None
    if _NO_GRID.fullmatch(text):
        raise damaged("it holds no grid")
    return text


def damaged(why: str) -> InputError:
    return InputError(f"the link is cut short or damaged: {why}", advice=COPY_AGAIN)
