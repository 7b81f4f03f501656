"""The list of puzzles, and what must stay with a puzzle while the list changes."""

import json

import pytest

from kakuro_sat import dumps, loads
from kakuro_sat.web import questions
from tests.support import TINY, TWOFOLD, example
from tests.web.browsing import (
    choose,
    expect,
    first_of,
    hold,
    keys,
    paste,
    play,
    press,
    shelf,
    type_in,
)
from tests.web.dialogs.test_opening import drop


def titled(title, text=TINY):
    return f"# title: {title}\n{text}"


def listed(page, *names):
    expect(page.locator("#shelf b:visible")).to_have_text(list(names))


def pick(page, label, option):
    page.locator("#shelf-tools").get_by_label(label).select_option(option)


def test_puzzles_are_searched_filtered_and_sorted(page):
    hard = dumps(example("hard"))
    week = [titled("No. 10", hard), titled("No. 9"), titled("Zo\u00eb", TWOFOLD), titled("Ant")]
    play(page, "\n".join(week))
    keys(page, "1")
    press(page, "Puzzles")
    page.locator("#shelf").get_by_text("Ant").click()
    type_in(page, "r2c2", "8", "d", "9", "s", "2", "a", "1")
    press(page, "Puzzles")
    pick(page, "Order", "grade")
    listed(page, "No. 9", "Ant", "No. 10", "Zo\u00eb")
    for label, option, names in [
        ("Order", "name", ["Ant", "No. 9", "No. 10", "Zo\u00eb"]),
        ("Order", "size", ["No. 9", "Zo\u00eb", "Ant", "No. 10"]),
        ("Verdict", "not unique", ["Zo\u00eb"]),
        ("Verdict", "unique", ["No. 9", "Ant", "No. 10"]),
        ("Progress", "begun", ["No. 10"]),
        ("Progress", "solved", ["Ant"]),
        ("Progress", "not begun", ["No. 9"]),
        ("Progress", "", ["No. 9", "Ant", "No. 10"]),
        ("Grade", "hard", ["No. 10"]),
    ]:
        pick(page, label, option)
        listed(page, *names)
    expect(page.locator("#shelf-count")).to_have_text("1 of 4 puzzles")

    press(page, "Close")
    press(page, "Puzzles")
    page.keyboard.type("ZOE\n")
    listed(page, "Zo\u00eb")
    # The grid has 10 rows with its clue edge.
    page.get_by_label("Search").fill("9x9 no.")
    listed(page, "No. 10")


def test_a_large_library_opens_at_the_puzzle_in_hand_and_is_cleared_with_one_undo(page):
    page.set_viewport_size({"width": 360, "height": 560})
    hold(page, "**/api/verdict")
    files = {
        f"{name}.txt": "\n".join(titled(f"{name} {number}") for number in range(100)).encode()
        for name in ("red", "green", "blue")
    }
    drop(page, files)
    expect(page.locator("#notice")).to_contain_text("blue.txt")
    press(page, "Puzzles")
    page.get_by_label("Search").fill("green 57")
    page.get_by_text("green 57", exact=True).click()
    press(page, "Puzzles")
    expect(page.locator("#shelf").get_by_text("green 57", exact=True)).to_be_in_viewport()
    expect(page.locator("#library-dialog .cancel")).to_be_in_viewport(ratio=1)
    count = page.locator("#shelf-count")
    expect(count).to_have_text("300 puzzles, 300 with no verdict yet")

    page.check("#tick-all")
    page.get_by_label("Search").fill("green.txt")
    page.get_by_label("Select green 0", exact=True).uncheck()
    press(page, "Delete 99 selected")
    listed(page, "green 0")
    page.reload()
    press(page, "Puzzles")
    expect(count).to_contain_text("201 puzzles")
    press(page, "Undo deleting 99 puzzles")
    expect(count).to_contain_text("300 puzzles")


def test_a_typed_name_is_kept_unless_it_is_cancelled(page):
    paste(page, f"{titled('One')}\n{titled('Two')}")
    press(page, "Puzzles")
    press(page, "Rename One")
    page.keyboard.type("First")
    press(page, "Rename Two")
    page.keyboard.type("Second")
    press(page, "Close")
    press(page, "Puzzles")
    press(page, "Rename First")
    page.keyboard.type("Slip")
    keys(page, "Escape")
    listed(page, "First", "Second")
    press(page, "Close")
    press(page, "Undo")
    assert shelf(page) == ["One", "Second"]


@pytest.mark.parametrize("dialog", ["Save", "Share"])
def test_a_dialog_closes_if_another_tab_deletes_its_puzzle(page, server, dialog):
    paste(page, f"{titled('One')}\n{titled('Two')}")
    press(page, dialog)
    other = page.context.new_page()
    other.goto(server.url)
    press(other, "Puzzles")
    press(other, "Delete One")
    expect(page.locator("#notice")).to_contain_text("deleted in another tab")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_a_puzzle_keeps_its_picture_until_it_is_gone_for_good(page, server):
    def in_store(one):
        return one.evaluate("""() => new Promise((resolve) => {
            indexedDB.open("kakuro-sat.pictures").onsuccess = ({ target }) => {
                const all = target.result.transaction("pictures").objectStore("pictures").getAll();
                all.onsuccess = () => resolve(Promise.all(all.result.map((blob) => blob.text())));
            };
        })""")

    reading = json.loads(dumps(loads(titled("Photo")), "json"))
    pictures = iter(["Zmlyc3Q=", "bGF0ZXI="])  # "first" and "later"
    page.route(
        "**/api/read*", lambda route: route.fulfill(json=reading | {"picture": next(pictures)})
    )
    drop(page, {"a.png": b"any", "b.png": b"any"})
    expect(page.locator("#notice")).to_contain_text("b.png: This puzzle was here already")
    assert in_store(page) == ["first"]

    press(page, "Puzzles")
    press(page, "Delete Photo")
    other = page.context.new_page()
    other.goto(server.url)
    paste(other, TWOFOLD)
    other.close()
    page.reload()
    press(page, "Puzzles")
    press(page, "Undo deleting Photo")
    page.locator("#shelf").get_by_text("Photo").click()
    expect(page.locator("#picture img")).to_be_attached()

    press(page, "Puzzles")
    press(page, "Delete Photo")
    page.evaluate("sessionStorage.clear()")
    for _ in range(20):
        page.reload()
        if not in_store(page):
            break
    assert in_store(page) == []


def test_a_workbooks_puzzles_are_named_after_their_sheets(page, tmp_path):
    book = pytest.importorskip("openpyxl").Workbook()
    book.remove(book.active)
    for name, text in ("Monday", TINY), ("Tuesday", TWOFOLD):
        sheet = book.create_sheet(name)
        for row in text.splitlines()[1:]:
            sheet.append(row.split())
    book.save(tmp_path / "week.xlsx")
    drop(page, {"week.xlsx": (tmp_path / "week.xlsx").read_bytes()})
    expect(page.locator("#notice")).to_contain_text("2 puzzles were added")
    assert shelf(page) == ["week.xlsx, Monday", "week.xlsx, Tuesday"]


@pytest.mark.parametrize(
    "text",
    ["", "Dear all", '{"grid": [', '{"grid": 1}', "https://x.org/penpa-edit/#m=solve&p=AAAA"],
)
def test_an_error_points_to_no_file_that_a_visitor_lacks(text):
    status, _, content = questions.answer("read", text.encode())
    assert (status, b"docs/" in content) == (400, False)


def test_next_puzzle_waits_for_the_grade(page):
    paste(page, TINY)
    expect(page.locator("#brief")).to_contain_text("Unique, ")
    reviews, requests = hold(page, "**/api/review"), hold(page, "**/api/generate")
    choose(page, "Play")
    first_of(page, reviews)
    type_in(page, "r2c2", "8", "d", "9", "s", "2", "a", "1")
    press(page, "Next puzzle")
    expect(page.locator("#running")).to_contain_text("Making a puzzle")
    first_of(page, reviews).continue_()
    wanted = first_of(page, requests).request.post_data_json
    assert (wanted["rows"], wanted["cols"], wanted["grade"]) == (2, 2, "beginner")
