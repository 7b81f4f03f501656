"""How a drawing of ours is recognised: by a comment in it, with its kind and its checksum.

That comment is called a seal. It shows nowhere, and any edit to the file breaks it.
"""

import re
import zlib
from hashlib import sha256

from kakuro_sat.ownership.rule import Kind

_SEAL = re.compile(rb"kakuro-sat ([a-z]+) sha256 [0-9a-f]{64}")
_NEAR_THE_END = 200  # bytes, within which the seal lies


def sealed(drawing: bytes, kind: str) -> bytes:
    """An SVG, HTML, PDF or PNG file with its seal."""
    comment, at = _comment(drawing, f"kakuro-sat {kind} sha256 {sha256(drawing).hexdigest()}")
    return drawing[:at] + comment + drawing[at:]


def _comment(drawing: bytes, seal: str) -> tuple[bytes, int]:
    """The seal as this type of file holds a comment, and the place for it."""
    if drawing.startswith(b"%PDF"):
        # After the table of offsets, so that none of them moves.
        return f"% {seal}\n".encode(), drawing.rfind(b"startxref")
    if drawing.startswith(b"\x89PNG"):
        text = b"Comment\0" + seal.encode()
        chunk = len(text).to_bytes(4) + b"tEXt" + text + zlib.crc32(b"tEXt" + text).to_bytes(4)
        return chunk, drawing.rfind(b"\0\0\0\0IEND")
    return f"<!-- {seal} -->\n".encode(), drawing.rfind(b"</")


def _kinds_of(content: bytes) -> tuple[str, ...]:
    """What a file may be, if we drew it and nobody has changed it."""
    seal = _SEAL.search(content[-_NEAR_THE_END:])
    if seal:
        kind = seal[1].decode()
        comment, _ = _comment(content, seal[0].decode())
        return (kind,) if sealed(content.replace(comment, b""), kind) == content else ()
    if _SEAL.search(content):  # something has been added after it
        return ()
    from kakuro_sat.ownership.unsealed import kinds_of

    return kinds_of(content)


def _kind(word: str, name: str) -> Kind:
    return Kind(name, lambda content: word in _kinds_of(content))


PICTURE = _kind("picture", "a picture")
PAGE = _kind("page", "a playable page")
INDEX = _kind("index", "an index")
BOOK = _kind("book", "a book")
COVER = _kind("cover", "a cover")
