"""What the setter typed outlasts Complete, Keep and a file. test_sheet.py has the general law."""

import json
import re

import pytest

from kakuro_sat import grade, load, verify
from tests.support import ROOT, TINY
from tests.web.browsing import (
    cell_says,
    choose,
    download,
    expect,
    keys,
    paste,
    press,
    type_in,
    verdict_is,
)

CORNER = "X X X\nX . .\nX . ."
THEME = {"r5c3": "1", "r5c4": "9", "r5c5": "8", "r5c6": "4"}
LAYOUT = """X X X X X X X X
X . . . X . . .
X . . . X . . .
X X . . . . . X
X X . . . . . X
X X . . . . . X
X . . . X . . .
X . . . X . . ."""


def example_text(name):
    return (ROOT / "examples" / f"{name}.txt").read_text("utf-8")


def cell_has(page, cell, words):
    expect(page.locator(f"#{cell}")).to_have_attribute("aria-label", re.compile(words))


def complete(page, name="Complete"):
    with page.expect_response("**/api/complete") as answered:
        press(page, name)
    assert answered.value.ok, answered.value.text()
    expect(page.locator("#completion output")).not_to_contain_text("Completing")
    verdict_is(page, "unique")


def type_theme(page):
    type_in(page, "r5c3", "1", "d", "9", "d", "8", "d", "4")


def added_blocks(page):
    return page.locator("[aria-label$=added]").evaluate_all("cells => cells.map(cell => cell.id)")


def test_keep_never_releases_a_digit(page):
    paste(page, LAYOUT)
    choose(page, "Fill")
    type_theme(page)
    complete(page)
    choose(page, "Keep")
    page.click("#r5c3")
    page.click("#r5c4")
    supplied = page.get_attribute("#r2c2", "aria-label").split(", ")[1]
    page.dblclick("#r2c2")
    complete(page, "Try the rest again")
    for cell, digit in (THEME | {"r2c2": supplied}).items():
        cell_says(page, cell, digit)
    keys(page, "Delete")
    cell_says(page, "r2c2", f"{supplied}, supplied")


def test_another_try_is_graded_with_the_givens_that_are_printed(page, tmp_path):
    paste(page, LAYOUT)
    type_theme(page)
    page.locator("#completion select").select_option("medium")
    complete(page)
    type_in(page, "r2c2", "k")
    complete(page, "Try the rest again")
    printed = load(download(page, "grid", tmp_path))
    assert printed.grid[4][2:6] == (1, 9, 8, 4)
    assert grade(printed).grade == "medium"


def test_a_grade_that_is_missed_is_said(page):
    paste(page, "X X X\nX 1 2\nX 3 .")
    page.locator("#completion select").select_option("expert")
    press(page, "Complete")
    expect(page.locator("#completion output")).to_contain_text("No expert completion was found")
    expect(page.locator("#with-blocks")).to_be_visible()


def test_keep_all_under_a_lower_range_loses_neither_digit(page):
    paste(page, CORNER)
    choose(page, "Fill")
    type_in(page, "r2c2", "9")
    page.fill("#digits", "7")
    page.press("#digits", "Enter")
    complete(page)
    supplied = page.get_attribute("#r2c2", "aria-label").split(", ")[1]
    press(page, "Keep all")
    cell_says(page, "r2c2", supplied)
    verdict_is(page, "unique")
    page.fill("#digits", "9")
    page.press("#digits", "Enter")
    cell_says(page, "r2c2", "9")


def test_givens_typed_over_the_fill_leave_its_sum(page):
    paste(page, example_text("draft"))
    type_in(page, "r2c4", "3", "d", "1")
    cell_says(page, "r2c5", "given 1")
    cell_has(page, "r2c3", "across 4")


def test_json_keeps_who_supplied_what(page, tmp_path):
    paste(page, "X X X\n\\4 . .\nX . .")
    complete(page)
    choose(page, "Keep")
    page.click("#r3c3")
    labels = "cells => cells.map(cell => cell.ariaLabel)"
    before = page.locator("[role=gridcell]").evaluate_all(labels)
    saved = download(page, "json", tmp_path).read_text("utf-8")
    paste(page, TINY)
    paste(page, saved)
    verdict_is(page, "unique")
    assert page.locator("[role=gridcell]").evaluate_all(labels) == before
    type_in(page, "r2c2", "9")
    cell_says(page, "r2c1", "across 4")
    below = load(tmp_path / "json").fill[2][1]
    cell_has(page, "r1c2", f"down {9 + below}")


def test_a_sketch_gets_blocks_that_can_be_kept_and_a_theme_that_stays(page, tmp_path):
    paste(page, example_text("sketch"))
    choose(page, "Highlight")
    page.click("#r7c6")
    type_in(page, "r5c5", "Control+z", "h")
    complete(page)
    expect(page.locator("#completion output")).to_contain_text("could not be completed as drawn")
    kept = added_blocks(page)[-1]
    choose(page, "Keep")
    page.click(f"#{kept}")
    assert kept not in added_blocks(page)
    complete(page, "Try the rest again")
    made = load(download(page, "json", tmp_path))
    assert verify(made).verdict == "unique"
    assert list(map(str, made.highlights)) == ["r5c5", "r7c6"]
    press(page, "Discard ours")
    assert added_blocks(page) == []
    cell_has(page, kept, "block|across|down")
    page.reload()
    cell_has(page, "r5c5", "highlighted")
    choose(page, "Play")
    cell_has(page, "r7c6", "highlighted")


def test_blocks_are_added_on_request(page):
    page.check("#add-blocks")
    complete(page)
    expect(page.locator("#completion output")).to_have_text(re.compile(r"We added \d+ blocks?\.$"))
    keys(page, "Control+z")
    assert added_blocks(page) == []
    expect(page.locator("#completion output")).to_have_text("")


def test_a_format_without_highlights_says_so(page, tmp_path):
    paste(page, TINY)
    type_in(page, "r2c1", "h")
    cell_says(page, "r2c1", "across 17, across highlighted")
    assert list(map(str, load(download(page, "grid", tmp_path)).highlights)) == ["r2c1 across"]
    assert load(download(page, "puzzlink", tmp_path)).highlights == ()
    assert "no place for the highlights" in page.text_content("#loss")


def test_sums_that_led_to_a_unique_puzzle_come_first(page):
    paste(page, "X 4\\ X\n\\3 . .\nX . .")
    answer = {"forces": {"4": 2, "5": 0}, "unique": [], "completable": [5], "solutions": []}
    page.route("**/api/sums", lambda route: route.fulfill(json=answer), times=1)
    page.click("#r3c1")
    expect(page.locator("#sums button")).to_have_text(["5", "4+2"])
    paste(
        page,
        "X 3\\ 3\\ X X X\n\\3 . . \\3 . .\n\\3 . . X . .",
    )
    page.click("#r3c4")
    expect(page.locator("#sums")).to_contain_text("No unique puzzle was found from any of these")


def test_complete_stays_where_it_is_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 640})
    place = page.locator("#complete").bounding_box()
    choose(page, "Blocks")
    page.click("#r2c2")
    assert page.locator("#complete").bounding_box() == place
    choose(page, "Clues, givens")
    page.click("#r3c1")
    expect(page.locator("#sums button").first).to_be_attached()
    assert page.locator("#complete").bounding_box() == place
    page.locator("#sums button").first.dblclick()
    cell_has(page, "r3c1", "across")
    expect(page.locator("#completion output")).to_have_text("")
    expect(page.locator("#complete")).to_have_text("Complete")


def test_a_refused_size_is_not_left_showing(page):
    page.fill("#rows", "0")
    page.press("#rows", "Enter")
    expect(page.locator("#rows")).to_have_value("5")
    expect(page.locator("#settings output")).to_contain_text("from 1 to")


def test_new_does_not_speak_of_lint(page):
    press(page, "New")
    page.fill("[name=rows]", "2")
    page.fill("[name=cols]", "30")
    press(page, "Generate")
    expect(page.locator("#new-dialog output")).to_contain_text("meets the house style")


def test_a_larger_picture_leaves_play_its_width(page):
    width = page.locator("#frame").bounding_box()["width"]
    page.evaluate("document.querySelector('main').classList.add('comparing')")
    assert page.locator("#frame").bounding_box()["width"] < width
    choose(page, "Play")
    assert page.locator("#frame").bounding_box()["width"] == width


@pytest.mark.parametrize(
    ("version", "labels"),
    [
        (2, {"r2c1": "block", "r2c2": "given 1", "r3c2": "3", "r3c3": r"\d, supplied"}),
        (3, {"r2c1": "across 3, supplied", "r2c2": "1", "r3c2": "3", "r2c4": "block, added"}),
    ],
)
def test_a_stored_sheet_shows_what_it_showed(page, version, labels):
    stored = (ROOT / "tests" / "stored" / f"sheet-{version}.json").read_text("utf-8")
    page.evaluate("items => Object.assign(localStorage, items)", json.loads(stored))
    page.evaluate("sessionStorage.clear()")
    page.reload()
    for cell, words in labels.items():
        cell_has(page, cell, f"^{cell}, {words}$")
