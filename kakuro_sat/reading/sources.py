"""From a path, a URL or standard input to its content, and whether that is a picture."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from kakuro_sat.core.errors import InputError
from kakuro_sat.formats import puzzlink
from kakuro_sat.formats.shared.text import MAX_BYTES
from kakuro_sat.system.files import PathName, file_error
from kakuro_sat.system.streams import standard_input

STDIN = "-"
# Asking for the whole limit at once would allocate that much for every small file.
_FIRST_READ = 2**16
MAX_PICTURE_BYTES = 256 * 2**20
# The first bytes of PNG, JPEG, GIF, TIFF in both byte orders, WebP, BMP, and HEIC or AVIF.
_OF_PIXELS = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II[*+]\0|MM\0[*+]|RIFF.{4}WEBP|BM.{4}\0{4}|\0{3}.ftyp",
    re.DOTALL,
)
# PDF readers look for the header in the first 1,024 bytes. A text that only mentions it has no
# numbered object after it.
_OF_PDF = re.compile(rb"%PDF-|.{1,1024}?%PDF-\d\.\d.{1,1024}?\d\s+obj", re.DOTALL)


def is_pdf(start: bytes) -> bool:
    return not _OF_PIXELS.match(start) and bool(_OF_PDF.match(start))


def is_picture(start: bytes) -> bool:
    return bool(_OF_PIXELS.match(start) or _OF_PDF.match(start))


def is_url(source: PathName) -> bool:
    return isinstance(source, str) and puzzlink.is_url(source)


def content_of(source: PathName) -> str | bytes:
    """What a source holds, read to no more than just past the limit."""
    if is_url(source):
        return os.fspath(source)
    try:
        if source == STDIN:
            return up_to_limit(standard_input())
        if os.path.isdir(source):
            advice = (
                "Name one file in it. A whole folder can go to `verify`, `count`, `grade`, "
                "`lint`, `export`, `certify`, `book`, `render` and `convert`."
            )
            raise InputError("this is a folder, not a puzzle", advice=advice)
        with open(source, "rb") as file:
            return up_to_limit(file)
    except FileNotFoundError:
        raise InputError("no such file", advice="Check the name and the folder.") from None
    except OSError as error:
        raise file_error("read", source, error) from error


def up_to_limit(file: BinaryIO) -> bytes:
    """A file's bytes. Of one that is too long, one byte past the limit is enough to refuse it."""
    start = file.read(_FIRST_READ)
    if len(start) != _FIRST_READ:
        return start
    limit = MAX_PICTURE_BYTES if is_picture(start) else MAX_BYTES
    return start + file.read(limit + 1 - len(start))


def source_name(source: PathName) -> str:
    return "<stdin>" if source == STDIN else os.fspath(source)


@contextmanager
def naming(source: PathName) -> Iterator[None]:
    """Make input errors say which file they are about."""
    try:
        yield
    except InputError as error:
        error.source = error.source or ("URL" if is_url(source) else source_name(source))
        raise
