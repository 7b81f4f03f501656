"""Each page of a picture or a PDF, as pixels."""

import io
import math
import warnings
from collections.abc import Generator, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from kakuro_sat.core.errors import InputError
from kakuro_sat.drawing.metadata import CREATOR, ILLUSTRATION, replaced_in
from kakuro_sat.reading.sources import is_pdf
from kakuro_sat.system.threads import PDF_LOCK

Pixels = NDArray[Any]

MOST_PIXELS = 80_000_000
MOST_PAGES = 1000
_LONGEST_SIDE = 3000  # a larger picture is scaled down to this
_PAGE_SIDE = 2000
_PALE = 170  # ink that is nowhere darker than this grey would be lost on white paper
_LEAST_PATHS = 4  # we draw each cell as a path of its own, and no grid has fewer cells
_PHRASE_GAP = 1.5  # letters that are more than this many lines' heights apart are two phrases
# A letter shows if this share of its box changes by this many levels when the text is taken away.
_LEAST_SHOWN, _LEAST_CHANGE = 0.05, 20
_FORWARDS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])  # the way that text runs, by its turn
_TOO_LARGE = f"this picture is past the limit of {MOST_PIXELS:,} pixels"
_SIGNED, _WHITE_IS_ZERO, _THUMBNAIL = 2, 0, 1  # values of TIFF tags


class Phrase(NamedTuple):
    """Words that stand together. `ends` has the middles of the first and last letters."""

    text: str
    ends: Pixels


class Page(NamedTuple):
    """`number` is 0 for a picture of one page. A page with no drawing on it has no `pixels`.

    `text` has those of a PDF's own characters that the page shows. `places` has the middle of each
    in pixels, `turns` the quarter turns by which each lies clockwise from upright, and `numbers`
    the whole number that each is a digit of, if it is one. `replaced` has the phrases that the
    publisher of one of our PDFs has worded differently.
    """

    pixels: Pixels
    number: int = 0
    text: str = ""
    places: Pixels = np.zeros((0, 2))
    creator: str = ""
    turns: Pixels = np.zeros(0, int)
    numbers: tuple[str, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    replaced: Mapping[str, str] = {}
    has_illustration: bool = False


def pages_of(data: bytes, skipped: int = 0) -> Generator[Page]:
    """The pages in order, but for the first few if some are `skipped`."""
    return _of_pdf(data, skipped) if is_pdf(data) else _of_picture(data, skipped)


def page_at(data: bytes, number: int) -> Page:
    """One page, counting from 1."""
    if not 1 <= number <= count_pages(data):
        raise InputError(f"this file has no page {number}")
    with closing(pages_of(data, skipped=number - 1)) as pages:
        return next(pages)


def count_pages(data: bytes) -> int:
    if is_pdf(data):
        with _opened_pdf(data) as file, PDF_LOCK:
            return len(file)
    return len(_opened_picture(data)[1])


def as_jpeg(page: Page) -> bytes:
    """The page in a form that any browser shows."""
    picture = Image.fromarray(page.pixels)
    picture.thumbnail((_PAGE_SIDE, _PAGE_SIDE))
    file = io.BytesIO()
    picture.save(file, "JPEG")
    return file.getvalue()


def _check_pages(count: int, kind: str) -> None:
    if count > MOST_PAGES:
        raise InputError(f"this {kind} has {count:,} pages, and the limit is {MOST_PAGES:,}")


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Image.DecompressionBombError:
        raise InputError(_TOO_LARGE) from None
    except InputError:
        raise
    except (OSError, ValueError, SyntaxError, EOFError, TypeError, KeyError):
        advice = "Save it again as PNG or JPEG."
        raise InputError("this picture is damaged, or of a kind not known", advice=advice) from None


def _opened_picture(data: bytes) -> tuple[Any, list[int]]:
    """The file, and those of its frames that are pages."""
    with _decoding():
        file = Image.open(io.BytesIO(data))
        frames = _pages_of_tiff(file) if file.format == "TIFF" else [0]
    return file, frames


def _of_picture(data: bytes, skipped: int) -> Generator[Page]:
    file, frames = _opened_picture(data)
    creator = str(file.info.get("Software", ""))
    for number, frame in enumerate(frames[skipped:], skipped + 1):
        with _decoding():
            file.seek(frame)
            if file.width * file.height > MOST_PIXELS:
                raise InputError(_TOO_LARGE)
            picture = ImageOps.exif_transpose(file)
            if picture.mode.startswith(("I", "F")):
                picture = _in_eight_bits(picture, file.getexif())
            picture = (
                _on_paper(picture) if picture.has_transparency_data else picture.convert("RGB")
            )
        picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE), Image.Resampling.LANCZOS)
        yield Page(np.asarray(picture), number if len(frames) > 1 else 0, creator=creator)


def _pages_of_tiff(file: Any) -> list[int]:
    _check_pages(file.n_frames, "TIFF")
    frames = []
    for frame in range(file.n_frames):
        file.seek(frame)
        if file.tag_v2.get(ExifTags.Base.NewSubfileType) != _THUMBNAIL:
            frames.append(frame)
    return frames or [0]


def _in_eight_bits(picture: Image.Image, tags: Image.Exif) -> Image.Image:
    """Deep grey seldom fills its range, as with 12 bits in 16, so its own range is stretched."""
    levels = np.asarray(picture)
    if picture.mode == "I" and tags.get(ExifTags.Base.SampleFormat) != _SIGNED:
        levels = levels.view(np.uint32)
    levels = np.nan_to_num(levels.astype(np.float32), posinf=0, neginf=0)
    levels -= levels.min()
    levels *= 255 / (levels.max() or 1)
    if tags.get(ExifTags.Base.PhotometricInterpretation) == _WHITE_IS_ZERO:
        levels = 255 - levels
    return Image.fromarray(levels.round().astype(np.uint8))


def _on_paper(picture: Image.Image) -> Image.Image:
    """Put white paper behind a clear ground. Pale ink was meant for a dark one, so is inverted."""
    picture = picture.convert("RGBA")
    opacity, colours = picture.getchannel("A"), picture.convert("RGB")
    is_inked = np.asarray(opacity) > 127
    if not is_inked.all() and (np.asarray(colours.convert("L"))[is_inked] > _PALE).all():
        colours = ImageOps.invert(colours)
    return Image.composite(colours, Image.new("RGB", picture.size, "white"), opacity)


@contextmanager
def _opened_pdf(data: bytes) -> Iterator[Any]:
    try:
        with PDF_LOCK:
            file = pdfium.PdfDocument(data)
        try:
            yield file
        finally:
            with PDF_LOCK:
                file.close()
    except pdfium.PdfiumError as error:
        raise InputError(f"cannot open this PDF: {error}") from None


def _of_pdf(data: bytes, skipped: int) -> Generator[Page]:
    with _opened_pdf(data) as file:
        with PDF_LOCK:
            count, creator = len(file), file.get_metadata_value("Creator")
            replaced = replaced_in(file.get_metadata_value("Keywords"))
        _check_pages(count, "PDF")
        for number in range(skipped, count):
            with PDF_LOCK, closing(file[number]) as page:
                objects, has_illustration = _without_illustrations(page)
                found = _of_page(page, objects, creator == CREATOR)
            yield found._replace(
                number=number + 1,
                creator=creator,
                replaced=replaced,
                has_illustration=has_illustration,
            )


def _of_page(page: Any, objects: list[Any], ours: bool) -> Page:
    raw = pdfium.raw
    scale = _PAGE_SIDE / max(page.get_size())
    width, height = (math.ceil(side * scale) for side in page.get_size())
    to_pixels = pdfium.PdfPosConv(page, (0, 0, width, height, 0)).to_bitmap
    with closing(page.get_textpage()) as text:
        codes = [raw.FPDFText_GetUnicode(text, at) for at in range(text.count_chars())]
        letters = np.array([at for at, code in enumerate(codes) if 32 < code < 0x3000], int)
        boxes = map(text.get_charbox, letters)
        corners = np.array([to_pixels(*box[:2]) + to_pixels(*box[2:]) for box in boxes], int)
        angles = np.array([raw.FPDFText_GetCharAngle(text, at) for at in letters])
        lines = (text.get_charbox(at, loose=True) for at in letters)
        heights = np.array([max(x1 - x0, y1 - y0) * scale for x0, y0, x1, y1 in lines])
    corners = np.sort(corners.reshape(-1, 2, 2), axis=1)

    drawn = [one.type for one in objects if one.type != raw.FPDF_PAGEOBJ_TEXT]
    has_only_rules = len(drawn) < _LEAST_PATHS and set(drawn) <= {raw.FPDF_PAGEOBJ_PATH}
    # Another program may draw its grids with a font.
    if has_only_rules and (ours or not objects) and not raw.FPDFPage_GetAnnotCount(page):
        pixels, shows = np.zeros((0, 0, 3)), np.ones(len(letters), bool)
    else:
        pixels = _rendered(page, scale)
        shows = _which_show(corners, pixels, page, objects, scale)

    shown, places = letters[shows].tolist(), corners[shows].mean(axis=1)
    line_heights = heights[shows].tolist()
    turns = np.rint((np.degrees(angles[shows]) + page.get_rotation()) / 90).astype(int) % 4
    return Page(
        pixels,
        text="".join(chr(codes[at]) for at in shown),
        places=places,
        turns=turns,
        numbers=tuple(_numbers(codes, shown, places, turns, line_heights)),
        phrases=tuple(_phrases(codes, shown, places, line_heights)),
    )


def _rendered(page: Any, scale: float) -> Pixels:
    with closing(page.render(scale=scale, rev_byteorder=True)) as bitmap:
        return np.array(bitmap.to_numpy())


def _which_show(
    corners: Pixels, pixels: Pixels, page: Any, objects: list[Any], scale: float
) -> Pixels:
    """Whether the page shows each letter, given the top left and bottom right corners of each.

    Text may be covered, or be the hidden guess of a program that scanned the page. What shows is
    what makes a difference, so the text is switched off and the page is drawn again.
    """
    shows = np.zeros(len(corners), bool)
    if len(corners) == 0:
        return shows
    for one in objects:
        if one.type == pdfium.raw.FPDF_PAGEOBJ_TEXT:
            pdfium.raw.FPDFPageObj_SetIsActive(one, False)
    bare = _rendered(page, scale)
    for at, ((left, top), (right, bottom)) in enumerate(corners.clip(0)):
        box = slice(top, bottom + 1), slice(left, right + 1)
        changed = abs(pixels[box].astype(int) - bare[box]) > _LEAST_CHANGE
        shows[at] = np.count_nonzero(changed) > _LEAST_SHOWN * changed.size
    return shows


def _numbers(
    codes: list[int], shown: list[int], places: Pixels, turns: Pixels, heights: list[float]
) -> list[str]:
    """For each letter that is shown, the number that it is a digit of, or else itself."""
    words: list[str] = []
    for at, index in enumerate(shown):
        letter = chr(codes[index])
        # A space need not be stored between two numbers, so a digit must also stand just past the
        # one before it.
        step = places[at] - places[at - 1]
        is_just_past = step @ _FORWARDS[turns[at]] > 0 and math.hypot(*step) < heights[at]
        goes_on = at > 0 and shown[at - 1] == index - 1 and is_just_past
        if goes_on and (words[-1] + letter).isdecimal():
            words[-1] += letter
        else:
            words.append(letter)
    return [word for word in words for _ in word]


def _without_illustrations(page: Any) -> tuple[list[Any], bool]:
    """A page's objects less its illustrations, which are switched off, and whether it had any."""
    kept, had_any = [], False
    for one in page.get_objects():
        if ILLUSTRATION in _tags(one):
            pdfium.raw.FPDFPageObj_SetIsActive(one, False)
            had_any = True
        else:
            kept.append(one)
    return kept, had_any


def _tags(page_object: Any) -> Iterator[str]:
    raw = pdfium.raw
    for at in range(raw.FPDFPageObj_CountMarks(page_object)):
        name, length = (raw.FPDF_WCHAR * 64)(), raw.FPDF_DWORD()
        mark = raw.FPDFPageObj_GetMark(page_object, at)
        raw.FPDFPageObjMark_GetName(mark, name, len(bytes(name)), length)
        yield bytes(name).decode("utf-16-le", "replace").rstrip("\0")


def _phrases(
    codes: list[int], shown: list[int], places: Pixels, heights: list[float]
) -> Iterator[Phrase]:
    """Join letters into phrases. `shown` marks the `codes` that have a place and a height."""
    first = 0
    for last, at in enumerate(shown):
        if last + 1 < len(shown):
            is_close = math.dist(places[last], places[last + 1]) < _PHRASE_GAP * heights[last]
            if is_close and ord("\n") not in codes[at : shown[last + 1]]:
                continue
        letters = (chr(code) if code < 0x3000 else " " for code in codes[shown[first] : at + 1])
        yield Phrase("".join(letters), places[[first, last]])
        first = last + 1
