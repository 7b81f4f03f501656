import io

import pytest

from kakuro_sat import InputError, book, generate, loads, render, scan, solve
from tests.scanning.painting import STYLES, as_file, painted
from tests.support import example, run

pypdf = pytest.importorskip("pypdf")
pdfium = pytest.importorskip("pypdfium2")


def rewritten(file):
    whole = io.BytesIO()
    file.write(whole)
    return whole.getvalue()


def test_our_book_comes_back_whole_and_its_misprint_is_found(saved):
    puzzles = [generate((4, 5), seed=seed) for seed in range(8)]
    file = pypdf.PdfWriter(io.BytesIO(book(puzzles, per_page=4, order="given")))
    page = next(page for page in file.pages if "Puzzle 5" in page.extract_text())
    content = page.get_contents()
    sums = [
        args for args, op in content.operations if op == b"Tj" and len(args[0].original_bytes) == 2
    ]
    misprinted = next(args for args in sums if args[0].original_bytes.isdigit())
    misprinted[0] = pypdf.generic.ByteStringObject(b"%d" % (int(misprinted[0].original_bytes) + 1))
    content.operations = content.operations
    page.replace_contents(content)
    done = run("verify", saved(rewritten(file), "book.pdf"))
    assert done.returncode == 4
    assert "8 puzzles: 7 unique, 0 multiple, 1 none" in done.stderr
    assert "warning" not in done.stderr
    assert f"page {page.page_number + 1} (grid 1): none" in done.stdout.splitlines()[4]


@pytest.mark.parametrize("style", ["dark", "light"])
@pytest.mark.thorough(quick=1)
def test_a_book_gives_its_puzzles_and_nothing_else(style):
    puzzles = [example(name) for name in ("tiny", "kapenta", "medium")]
    found = scan(book(puzzles, order="given", style=style, page="A5", title=""))
    assert [(one.puzzle, one.puzzle.warnings) for one in found] == [(p, ()) for p in puzzles]


def test_an_answer_beside_its_puzzle_is_no_puzzle():
    puzzle = example("easy")
    answer = painted(puzzle, STYLES["grey"], entries=solve(puzzle).solution)
    file = pypdf.PdfWriter()
    for page in as_file(answer, "PDF"), render(puzzle, "pdf"):
        file.append(io.BytesIO(page))
    assert [(one.puzzle, one.place) for one in scan(rewritten(file))] == [(puzzle, "page 2")]
    assert loads(as_file(answer, "PDF")) == puzzle


def test_too_many_pages_and_a_password():
    file = pypdf.PdfWriter()
    for _ in range(1001):
        file.add_blank_page(100, 100)
    with pytest.raises(InputError, match="1,001 pages, and the limit is 1,000"):
        scan(rewritten(file))
    file.encrypt("secret")
    with pytest.raises(InputError, match="password"):
        scan(rewritten(file))


def test_a_picture_says_its_digit_range():
    kapenta = example("kapenta")
    assert b"Digits 1 to 4." in render(kapenta)
    assert b"Digits" not in render(example("easy"))
    assert loads(render(kapenta, "pdf")) == kapenta


def test_a_digit_range_is_not_taken_from_the_grid_alongside():
    puzzles = [example("kapenta"), example("beginner"), example("tiny")]
    data = book(puzzles, order="given", page="8x6", per_page=3)
    assert [one.puzzle.digits for one in scan(data)] == [4, 9, 9]


@pytest.mark.thorough
def test_a_digit_range_belongs_to_one_grid_of_a_page():
    puzzles = [example(name) for name in ("easy", "kapenta", "beginner", "tiny")]
    assert [one.puzzle for one in scan(book(puzzles, order="given", per_page=4))] == puzzles


@pytest.mark.parametrize("format", ["pdf", "png"])
def test_our_circled_digits_are_givens(format):
    wrong = loads("X 4\\ 6\\\n\\3 2 .\n\\7 . .")
    (found,) = scan(render(wrong, format))
    assert (found.puzzle, found.verdict) == (wrong, "none")
    assert found.entries[1] == (None, 0, 0)


def with_a_sum_reprinted(direction, text_for, style="light"):
    """The easy puzzle as a PDF, with other text for one sum of two digits, and that sum's run."""
    puzzle = example("easy")
    totals = [run.total for run in puzzle.runs]
    run = next(
        run
        for run in puzzle.runs
        if run.direction == direction and run.total > 9 and totals.count(run.total) == 1
    )
    file = pypdf.PdfWriter(io.BytesIO(render(puzzle, "pdf", style=style)))
    content = file.pages[0].get_contents()
    for args, op in content.operations:
        if op == b"Tj" and args[0].original_bytes == b"%d" % run.total:
            args[0] = pypdf.generic.ByteStringObject(text_for(run.total).encode())
    content.operations = content.operations
    file.pages[0].replace_contents(content)
    return file, run


@pytest.mark.parametrize(
    ("direction", "more", "style"),
    [
        ("across", "5", "light"),
        ("down", "3", "light"),
        ("across", "8", "dark"),
        ("down", "00", "press"),
    ],
)
def test_a_stored_sum_is_read_whatever_its_value(direction, more, style):
    file, run = with_a_sum_reprinted(direction, lambda total: f"{total}{more}", style)
    (found,) = scan(rewritten(file))
    assert found.verdict == "none"
    assert run._replace(total=int(f"{run.total}{more}")) in found.puzzle.runs
    assert not found.doubts


def test_a_sum_of_nothing_is_named_and_not_guessed():
    file, run = with_a_sum_reprinted("down", lambda _: "0")
    (found,) = scan(rewritten(file))
    assert run._replace(total=0) in found.puzzle.runs
    assert [doubt.text for doubt in found.doubts] == ["the down sum is 0, which no run can have"]


def test_a_stored_sum_that_does_not_show_is_not_believed():
    file, _ = with_a_sum_reprinted("across", lambda total: f"{total}5")
    puzzle = example("easy")
    picture = pdfium.PdfDocument(render(puzzle, "pdf", style="light"))[0].render(scale=3).to_pil()
    cover = pypdf.PdfReader(io.BytesIO(as_file(picture, "PDF", resolution=3 * 72)))
    file.pages[0].merge_page(cover.pages[0])
    (found,) = scan(rewritten(file))
    assert (found.puzzle, found.doubts) == (puzzle, ())
