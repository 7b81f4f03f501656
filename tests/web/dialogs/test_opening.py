"""Files are read in turn, and a book a page at a time."""

import base64
import io
import json

import pytest

import kakuro_sat
from kakuro_sat.web import questions
from tests.support import example
from tests.web.browsing import (
    cell_says,
    choose,
    expect,
    first_of,
    hold,
    keys,
    press,
    type_in,
)

SMALL = "X 4\\ 3\\\n\\3 . .\n\\4 . .\n"
OTHER = "X 16\\ 17\\\n\\16 . .\n\\17 . .\n"
LAYOUT = "X X X\nX . .\nX . .\n"
PLAYED = "pzprv3\nkakuro\n2\n2\n0 4 3\n3 . .\n4 . .\n. 2\n. .\n"
HAND_OVER = """([kind, files, text]) => {
    const data = new DataTransfer();
    for (const [name, content] of Object.entries(files)) {
        data.items.add(new File([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], name));
    }
    if (text) data.setData("text/plain", text);
    const event = kind === "drop"
        ? new DragEvent(kind, {dataTransfer: data, bubbles: true})
        : new ClipboardEvent(kind, {clipboardData: data, bubbles: true});
    document.activeElement.dispatchEvent(event);
}"""


def drop(page, files=None, text=""):
    encoded = {name: base64.b64encode(data).decode() for name, data in (files or {}).items()}
    page.evaluate(HAND_OVER, ["drop", encoded, text])


def as_tiff(*texts):
    painting = pytest.importorskip("tests.scanning.painting")
    first, *others = [
        painting.painted(kakuro_sat.loads(text), painting.STYLES["grey"]) for text in texts
    ]
    file = io.BytesIO()
    first.save(file, "TIFF", save_all=True, append_images=others, compression="tiff_lzw")
    return file.getvalue()


def asked(name, body, **flags):
    status, _, content = questions.answer(name, body, flags)
    assert status == 200, content
    return json.loads(content)


def test_a_book_that_is_read_by_pages_gives_what_it_gives_whole():
    pytest.importorskip("pypdfium2")
    pytest.importorskip("reportlab")
    puzzles = [example("easy"), kakuro_sat.loads(SMALL)]
    book = kakuro_sat.book(puzzles)
    first = asked("read", book, page="1")
    others = [asked("read", book, page=str(number + 1)) for number in range(1, first["pages"])]
    pages = [first, *others]
    gathered = asked("gather", json.dumps({"findings": [p["findings"] for p in pages]}).encode())
    assert gathered == asked("read", book)
    assert len(gathered["more"]) == 1
    assert base64.b64decode(pages[gathered["page"] - 1]["picture"]).startswith(b"\xff\xd8")
    assert questions.answer("read", book, {"page": "99"})[0] == 400


def test_every_file_has_its_turn_and_its_own_message(page, tmp_path):
    notice = page.locator("#notice")
    held = hold(page, "**/api/read*")
    drop(page, {"a.txt": SMALL.encode(), "b.txt": b"X ?!\n. ."})
    reading = first_of(page, held)
    press(page, "Puzzles")
    keys(page, "Escape")
    drop(page, {"c.txt": PLAYED.encode()})
    expect(page.locator("#running")).to_contain_text("Reading a.txt")
    reading.continue_()
    for _ in "bc":
        first_of(page, held).continue_()
    expect(notice).to_contain_text("c.txt: The digits in its white cells are your entries")
    expect(notice).to_contain_text("a.txt: opened.\nb.txt: ")
    page.unroute("**/api/read*")
    choose(page, "Play")
    cell_says(page, "r2c3", "2")

    drop(page, text=OTHER)
    cell_says(page, "r2c1", "across 16")
    expect(notice).to_be_hidden()
    page.locator("#modes :checked").focus()
    page.evaluate(HAND_OVER, ["paste", {}, LAYOUT])
    cell_says(page, "r2c1", "block")

    file = tmp_path / "mended.txt"
    file.write_text("X ?!\n. .")
    press(page, "Open")
    page.locator("[name=file]").set_input_files(file)
    page.locator("#open-dialog .main").click()
    expect(page.locator("#open-dialog output")).to_contain_text("?!")
    file.unlink()
    page.locator("#open-dialog .main").click()
    expect(page.locator("#open-dialog output")).to_contain_text("Choose it again")
    expect(notice).to_be_hidden()


@pytest.mark.thorough
def test_a_stopped_book_keeps_its_pages_and_their_pictures_outlast_a_reload(page):
    held = hold(page, "**/api/read?page=3")
    drop(page, {"book.tif": as_tiff(SMALL, OTHER, SMALL)})
    first_of(page, held)
    expect(page.locator("#running")).to_contain_text("page 3 of 3")
    page.locator("#running p", has_text="page 3").get_by_role("button").click()
    expect(page.locator("#notice")).to_contain_text("2 puzzles were added")
    expect(page.locator("#notice")).to_contain_text("stopped after page 2 of 3")
    expect(page.locator("#picture img")).to_be_visible()
    page.reload()
    page.wait_for_function("() => document.querySelector('#picture img')?.naturalWidth > 0")


def test_a_pictures_entries_and_colours_are_corrected_beside_it(page):
    reading = json.loads(kakuro_sat.dumps(kakuro_sat.loads(SMALL), "json")) | {
        "entries": [[None] * 3, [None, 7, 2], [None, 0, 0]],
        "doubts": [{"cell": "r2c2", "text": "1 or 7"}, {"cell": "r3c2", "text": "its colour"}],
        "picture": "AAAA",
    }
    page.route("**/api/read*", lambda route: route.fulfill(json=reading))
    drop(page, {"photo.png": b"any"})
    cell_says(page, "r2c2", "7, marked ?")
    type_in(page, "r2c2", "1")
    cell_says(page, "r2c2", "1")
    keys(page, "Control+z", "3", "1")
    type_in(page, "r3c2", "Space")
    expect(page.locator("#picture li")).to_have_count(0)
    cell_says(page, "r2c3", "2")
    keys(page, "Control+z")

    choose(page, "Play")
    cell_says(page, "r2c2", "1")
    choose(page, "Set")
    expect(page.locator("#cover")).to_be_hidden()
    choose(page, "Play")
    type_in(page, "r3c2", "3")
    choose(page, "Set")
    expect(page.locator("#cover")).to_be_visible()
    press(page, "Edit it anyway")
    press(page, "Make them givens")
    cell_says(page, "r2c2", "given 1")


@pytest.mark.thorough
def test_a_served_picture_is_shown(page, start_server, tmp_path):
    (tmp_path / "a.tif").write_bytes(as_tiff(SMALL))
    page.goto(start_server(tmp_path / "a.tif").url)
    page.wait_for_function("() => document.querySelector('#picture img')?.naturalWidth > 0")
    cell_says(page, "r2c1", "across 3")
