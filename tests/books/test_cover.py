# ruff: noqa: E402 (the cover's modules need the pdf extra)
import io
import re
import struct
from itertools import product

import pytest

pytest.importorskip("kakuro_sat.drawing.fonts", exc_type=ImportError)
pdfium = pytest.importorskip("pypdfium2")
pypdf = pytest.importorskip("pypdf")

from PIL import ExifTags, Image, ImageCms

from kakuro_sat import InputError, book, grade, loads, solve
from kakuro_sat.books.cover.design import Cover
from kakuro_sat.books.cover.palette import WHITE, contrast, palette_of
from kakuro_sat.books.flowables import Design
from kakuro_sat.books.manuscript import BookPuzzle, Manuscript, Places
from kakuro_sat.books.paper import Paper, beyond_print_on_demand, page_size
from kakuro_sat.core.levels import Level
from kakuro_sat.drawing.fonts import Fonts
from kakuro_sat.i18n.phrases import phrases_for
from tests.support import TINY, example, run

ENTRIES = [BookPuzzle("", one, solve(one).solution, grade(one)) for one in map(example, Level)]
TEXT = Manuscript("Sunday Sums", "A <b>quiet</b> hour & more", "Zoë Dvořák", "Example Press")


def cover(pages=200, page="6x9", stock="white", language="en", picture=None, warn=print, **text):
    design = Design(Paper(*page_size(page), stock=stock), Fonts(), "light", phrases_for(language))
    blurb = text.pop("blurb", "")
    written = TEXT._replace(**text, entries=ENTRIES * 30, places=Places(pages=pages))
    return Cover(design, written, blurb, "", picture, False, warn).pdf(written)


def inches(pdf):
    (page,) = pypdf.PdfReader(io.BytesIO(pdf)).pages
    return float(page.mediabox.width) / 72, float(page.mediabox.height) / 72


def letters(pdf):
    """Each with its left, bottom, right and top, in inches."""
    text = pdfium.PdfDocument(pdf)[0].get_textpage()
    for at in range(text.count_chars()):
        if letter := text.get_text_range(at, 1).strip():
            yield letter, [edge / 72 for edge in text.get_charbox(at)]


@pytest.mark.parametrize(
    ("page", "pages", "stock", "language", "spine", "has_spine_text"),
    [
        ("6x9", 78, "cream", "en", 0.195, False),
        ("6x9", 100, "white", "fr", 0.2252, True),
        ("4x6", 776, "cream", "es", 1.94, True),
        ("8.25x6", 200, "white", "de", 0.4504, True),
    ],
)
def test_text_is_clear_of_cuts_folds_and_barcode(
    page, pages, stock, language, spine, has_spine_text
):
    pdf = cover(pages, page, stock, language, title="Ärger, Jugend und Glück", blurb="Wordy. " * 50)
    width, height = map(float, page.split("x"))
    assert inches(pdf) == pytest.approx((2 * width + spine + 0.25, height + 0.25), abs=1e-4)
    fold, on_spine = 0.125 + width, ""
    for letter, (left, bottom, right, top) in letters(pdf):
        assert bottom >= 0.375 and top <= height - 0.125
        if right < fold:
            assert left >= 0.375 and right <= fold - 0.25
            assert right < fold - 2.25 or bottom > 0.125 + 0.25 + 1.2
        elif left > fold + spine:
            assert left >= fold + spine + 0.25 and right <= fold + spine + width - 0.25
        else:
            assert left >= fold + 0.0625 and right <= fold + spine - 0.0625
            on_spine += letter
    assert ("Ärger" in on_spine) == has_spine_text


def test_text_stays_text_in_embedded_fonts():
    (page,) = pypdf.PdfReader(io.BytesIO(cover(blurb="One\nline.\n- an item"))).pages
    assert TEXT.subtitle in page.extract_text()
    assert re.search(r"One line\.\s*\n- an item", page.extract_text())
    assert all("/FontFile2" in f["/FontDescriptor"] for f in page["/Resources"]["/Font"].values())


def test_a_cover_has_sums_and_no_digit_of_a_solution():
    with_given = loads("X 16\\ 17\\\n\\17 . 8\n\\16 . .")
    outside = io.BytesIO()
    book([with_given], cover=outside, page="6x9")
    numbers = re.findall(r"\d+", pypdf.PdfReader(outside).pages[0].extract_text())
    assert set(numbers) == {"16", "17", "1"}  # the last counts the puzzles


def test_text_is_legible_on_any_colour():
    for channels in product(range(0, 256, 51), repeat=3):
        palette = palette_of(bytes(channels).hex())
        for ink in palette.text, palette.accent:
            assert contrast(ink, palette.ground) >= 4.5
        assert contrast(palette.text, palette.pattern) >= 4.5
        assert contrast(palette.deep, WHITE) >= 7
    with pytest.raises(InputError, match="'blu' is not a colour"):
        palette_of("blu")


@pytest.mark.parametrize("name", ["title", "subtitle", "author", "blurb"])
def test_what_cannot_fit_is_named(name):
    with pytest.raises(InputError, match=f"the {name} does not fit"):
        cover(**{name: "W" * 200})


def test_a_picture_is_turned_and_fills_the_front_undistorted(tmp_path):
    upright = Image.new("RGB", (300, 300), "red")
    upright.paste("blue", (0, 150, 300, 300))
    upright.paste("lime", (120, 180, 180, 240))  # a square
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    upright.rotate(90).save(tmp_path / "photo.jpg", exif=exif, quality=95)
    warnings = []
    pdf = cover(picture=tmp_path / "photo.jpg", warn=warnings.append)
    assert "32 dpi" in warnings[0] and "1838 by 2775 pixels" in warnings[0]
    seen = pdfium.PdfDocument(pdf)[0].render(scale=0.5).to_pil().convert("RGB")
    front = seen.crop((seen.width - 220, 0, seen.width - 1, seen.height - 1))
    assert front.getpixel((front.width - 1, 0)) == pytest.approx((255, 0, 0), abs=9)
    assert front.getpixel((1, front.height - 1)) == pytest.approx((0, 0, 255), abs=9)
    green = front.crop((0, 170, *front.size)).getchannel("G").point(lambda level: level // 128)
    left, top, right, bottom = green.getbbox()
    assert right - left == pytest.approx(bottom - top, abs=2)


def display_p3():
    """The profile of sRGB, with the primaries of Display P3 in place of its own."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.51512, 0.24120, -0.00105),
        b"gXYZ": (0.29198, 0.69225, 0.04189),
        b"bXYZ": (0.15710, 0.06657, 0.78407),
    }
    for tag, xyz in primaries.items():
        (offset,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, offset + 8, *(round(value * 65536) for value in xyz))
    return bytes(profile)


@pytest.mark.parametrize(("mode", "name"), [("RGB", "a.jpg"), ("RGBA", "a.png"), ("P", "a.png")])
def test_a_picture_is_converted_from_its_own_profile(tmp_path, mode, name):
    red_in_p3 = Image.new("RGB", (60, 90), (234, 51, 35))  # the full red of sRGB
    red_in_p3.quantize().convert(mode).save(tmp_path / name, icc_profile=display_p3())
    seen = pdfium.PdfDocument(cover(picture=tmp_path / name))[0].render(scale=0.5).to_pil()
    corner = seen.convert("RGB").getpixel((seen.width - 9, seen.height - 9))
    assert corner == pytest.approx((255, 0, 0), abs=9)


@pytest.mark.parametrize(
    ("page", "white", "cream"),
    [
        ("6x9", 828, 776),
        ("Letter", 590, 550),
        ("8.5x8.5", 590, 550),
        ("A4", 780, 730),
        ("8.25x8.25", 800, 750),
        ("8.25x6", 800, 750),
    ],
)
def test_the_most_pages_depend_on_the_size_and_the_paper(page, white, cream):
    for stock, most in ("white", white), ("cream", cream):
        paper = Paper(*page_size(page), stock=stock)
        assert not list(beyond_print_on_demand(paper, most))
        assert f"takes 24 to {most}" in next(beyond_print_on_demand(paper, most + 2))
        with pytest.raises(InputError, match=f"up to {most} pages of {stock}"):
            cover(most + 2, page, stock)


def test_the_command_writes_both_files_or_neither(tmp_path):
    (tmp_path / "tiny.txt").write_text(TINY)
    settings, interior = tmp_path / "book.toml", tmp_path / "book.pdf"
    settings.write_text('puzzles = "tiny.txt"\npage = "6x9"\npaper = "cream"\ncover = "cover.pdf"')
    for taken in interior, settings, tmp_path / "tiny.txt", tmp_path / "no" / "folder.pdf":
        assert run("book", settings, "-o", interior, "--cover", taken).returncode == 2
        assert sorted(path.name for path in tmp_path.iterdir()) == ["book.toml", "tiny.txt"]
    with pytest.raises(InputError, match="in the way"):
        book(tmp_path, cover=tmp_path / "tiny.txt")
    assert (tmp_path / "tiny.txt").read_text() == TINY
    assert run("book", settings, "-o", interior).returncode == 0
    pages = len(pypdf.PdfReader(interior).pages)
    size = inches((tmp_path / "cover.pdf").read_bytes())
    assert size == pytest.approx((12.25 + pages * 0.0025, 9.25), abs=1e-4)
