import io
import re
from dataclasses import replace
from pathlib import Path

import pytest

from kakuro_sat import Cell, InputError, Level, book, dumps, generate, lint, loads, solve, transform
from tests.support import ROOT, TINY, TWOFOLD, UNBALANCED, example, run

pypdf = pytest.importorskip("pypdf")
reportlab = pytest.importorskip("reportlab")
pdfium = pytest.importorskip("pypdfium2")

TITLE = 'Zo\u00eb\'s <Caf\u00e9> & "Co"'


def pages_of(data):
    return pypdf.PdfReader(io.BytesIO(data)).pages


def operands(page, operator):
    return [values for values, name in page.get_contents().operations if name == operator]


def ink_margins(data, number):
    """Left, top, right and bottom, in inches."""
    picture = pdfium.PdfDocument(data)[number - 1].render().to_pil().convert("L")
    left, top, right, bottom = picture.point(lambda shade: 255 - shade).getbbox()
    return [side / 72 for side in (left, top, picture.width - right, picture.height - bottom)]


def test_the_parts_of_a_book_in_order():
    puzzles = [example(level) for level in reversed(Level)]
    texts = [
        page.extract_text()
        for page in pages_of(book(puzzles, title=TITLE, author="\u00c5sa", lessons=False))
    ]
    assert " ".join(texts[0].split()).startswith(TITLE)
    assert "\u00c5sa" in texts[0]
    assert "How to play" in texts[1]
    assert "123456789" in texts[2]
    for number, level in enumerate(Level, 1):
        assert re.match(rf"Puzzle {number}\s+{level.capitalize()}", texts[2 + number])
        assert "Answer on page 9" in texts[2 + number]
        assert f"Puzzle {number} (page {3 + number})" in texts[8]
    assert (len(texts), texts[9]) == (10, "")
    assert all(
        re.search(rf"^ *{number}(?!\d)", text, re.M) for number, text in enumerate(texts[1:9], 2)
    )


@pytest.mark.parametrize(
    ("page", "size", "per_page", "large"),
    [
        ("A4", (595, 842), 4, False),
        ("A5", (420, 595), 2, False),
        ("Letter", (612, 792), 3, False),
        ("6x9", (432, 648), 1, False),
        ("letter", (612, 792), 1, True),
        ("A5", (420, 595), 1, True),
    ],
)
def test_print_rules(page, size, per_page, large):
    puzzles = [
        replace(example(name), title=TITLE)
        for name in ("beginner", "easy", "kapenta", "tiny", "tiny")
    ]
    data = book(puzzles, page=page, per_page=per_page, large_print=large, lessons=False)
    pages = pages_of(data)
    assert sum(
        "Answer on" in p.extract_text() or "Answers on" in p.extract_text() for p in pages
    ) == -(-5 // per_page)
    for number, one in enumerate(pages, 1):
        if not one.extract_text():
            assert number % 2 == 0
            continue
        assert (round(one.mediabox.width), round(one.mediabox.height)) == size
        sizes = []
        one.extract_text(
            visitor_text=lambda text, _c, _t, _f, size, sizes=sizes: (
                text.strip() and sizes.append(size)
            )
        )
        assert min(sizes) >= (14 if large else 7)
        assert all(float(values[0]) >= 0.75 for values in operands(one, b"w"))
        assert all(
            "/FontFile2" in font["/FontDescriptor"]
            for font in map(
                pypdf.generic.IndirectObject.get_object, one["/Resources"]["/Font"].values()
            )
        )
        margins = ink_margins(data, number)
        assert min(margins) >= 0.375
        assert margins[0 if number % 2 else 2] >= 0.65


@pytest.mark.parametrize("subtitle", ["", "2 puzzles, from beginner to easy"])
def test_the_title_page_and_the_cover_count_the_puzzles_once(subtitle):
    outside = io.BytesIO()
    inside = book([example("beginner"), example("easy")], subtitle=subtitle, cover=outside)
    for data in inside, outside.getvalue():
        text = " ".join(pages_of(data)[0].extract_text().split())
        assert text.count("2 puzzles, from beginner to easy") == 1


def test_the_example_in_the_rules_is_a_puzzle_that_we_would_print():
    from kakuro_sat.books.pages.standard import _EXAMPLE, _EXAMPLE_SOLUTION

    result = solve(_EXAMPLE)
    assert (result.verdict, result.solution, lint(_EXAMPLE)) == ("unique", _EXAMPLE_SOLUTION, ())


def test_the_gutter_grows_with_the_book():
    def gutter(puzzles):
        return ink_margins(book([example("beginner")] * puzzles, page="A5"), 7)[0]

    assert gutter(160) - gutter(5) == pytest.approx(0.125, abs=0.02)


@pytest.mark.parametrize("options", [{"page": "A5"}, {"large_print": True}])
def test_a_grid_too_large_names_a_size_that_fits(options):
    with pytest.raises(InputError, match=r"20x20.*would be under") as caught:
        book([example("large")], **options)
    advice = dict(re.findall(r"--([a-z-]+) (\w+)", str(caught.value)))
    assert pages_of(book([example("large")], **options | {"page": advice["page"]}))


def test_a_missing_character_is_reported_and_another_font_is_taken():
    with pytest.raises(InputError, match=r"U\+6570.*\n.*--font"):
        book([loads(TINY)], title="\u6570")
    italic = Path(reportlab.__file__).parent / "fonts" / "VeraIt.ttf"
    assert b"Oblique" in book([loads(TINY)], font=italic)
    with pytest.raises(InputError, match="cannot use this font"):
        book([loads(TINY)], font=ROOT / "README.md")


def test_failures_are_named_and_nothing_is_written(saved, tmp_path):
    for name, text in {"a": TINY, "b": TWOFOLD, "c": UNBALANCED, "d": "?!"}.items():
        saved(text, f"set/{name}.txt")
    done = run("book", "set", "-o", "book.pdf", cwd=tmp_path)
    assert done.returncode == 4
    assert re.findall(r"set.(\w).txt: (\w+) \(", done.stderr) == [
        ("b", "multiple"),
        ("c", "none"),
        ("d", "error"),
    ]
    assert not (tmp_path / "book.pdf").exists()
    assert run("book", "set/a.txt", "-o", "book.pdf", "--jobs", 2, cwd=tmp_path).returncode == 0
    assert len(pages_of((tmp_path / "book.pdf").read_bytes())) == 8


SETTINGS = """
puzzles = ["set"]
title = "Sunday Sums"
publisher = "Example Press"
copyright = "Copyright 2027"
isbn = "978-0-306-40615-7"
introduction = "Welcome,\\nreader.\\n\\nBegin with a pencil."
page = "6x9"
"""


def test_a_settings_file_makes_the_same_whole_book_each_time(saved, tmp_path):
    for name in "hard", "beginner", "tiny":
        saved(dumps(example(name)), f"set/{name}.txt")
    settings = saved(SETTINGS, "book.toml")
    done = run("book", settings, "--title", "Monday Sums", "-o", tmp_path / "a.pdf")
    run("book", settings, "--title", "Monday Sums", "-o", tmp_path / "b.pdf")
    assert "Amazon KDP takes 24 to 828" in done.stderr
    data = (tmp_path / "a.pdf").read_bytes()
    assert data == (tmp_path / "b.pdf").read_bytes()
    texts = [page.extract_text() for page in pages_of(data)]
    assert not len(texts) % 2
    assert texts[1].split("\n")[:4] == [
        "Monday Sums",
        "Copyright 2027",
        "Example Press",
        "ISBN 978-0-306-40615-7",
    ]
    contents = dict(
        re.findall(r"(?m)^(\w+)[^\n]*?\s+(\d+)\s*(?:\. )+", texts[2].partition("\n")[2])
    )
    assert " ".join(contents) == "Introduction How Combinations Beginner Techniques Hard Answers"
    assert all(texts[int(page) - 1].startswith(name) for name, page in contents.items())
    assert int(contents["Beginner"]) % 2 == int(contents["Hard"]) % 2 == 1
    assert "Welcome, reader.\nBegin" in texts[3]


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('isbn = "978-0-306-40615-8"', "check digit"),
        ("isbn = 9780306406157", "text in quotes"),
        ('titel = "A"', "unknown setting 'titel'"),
        ("title = Sums", "line 1"),
        ('title = "\u05e7\u05e7\u05d5\u05e8\u05d5"', "backwards"),
        ('introduction = "\u0643\u0627\u0643\u0648\u0631\u0648"', "backwards"),
    ],
)
def test_bad_settings(saved, tmp_path, line, words):
    done = run("book", saved(line, "book.toml"), saved(TINY), "-o", tmp_path / "a.pdf")
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr


def test_an_own_order_and_a_puzzle_that_comes_twice(saved):
    warnings, hard = [], example("hard")
    puzzles = [saved(dumps(hard)), example("easy"), transform(hard, mirror=True)]
    data = book(puzzles, order="given", dividers=True, page="9x12", warn=warnings.append)
    text = "".join(page.extract_text() for page in pages_of(data))
    assert re.findall(r"Puzzle \d\s+([A-Z]\w+)", text) == ["Hard", "Easy", "Hard"]
    assert re.search(r"\(number 1\) and .* \(number 3\) are the same", warnings[0])
    assert "no dividers" in warnings[1]
    assert "9 by 12 in" in warnings[-1]


def test_a_wide_grid_is_transposed_on_request():
    wide = generate((15, 21), grade="beginner")
    with pytest.raises(InputError, match="fits with --transpose"):
        book([wide], page="6x9")
    turned = book([wide], page="6x9", transpose=True)
    by_hand = book([transform(wide, transpose=True)], page="6x9")
    assert turned == by_hand


@pytest.mark.thorough(quick=1)
@pytest.mark.parametrize("style", ["press", "light", "dark"])
def test_a_book_with_highlights_passes_proofreading(style, tmp_path):
    pytest.importorskip("onnxruntime")
    easy = example("easy")
    row = [(4, col) for col in range(2, 9) if easy.grid[3][col - 1] == 0]
    themed = replace(easy, highlights=[Cell(*place) for place in row])
    puzzles = [themed, example("beginner"), example("kapenta")]
    (tmp_path / "a.pdf").write_bytes(book(puzzles, style=style, page="6x9", lessons=False))
    done = run("verify", tmp_path / "a.pdf")
    assert (done.returncode, "warning" in done.stderr) == (0, False), done.stderr
    assert "3 right" in done.stderr
