"""No work is lost."""

import json

import pytest

from kakuro_sat import dumps, loads
from tests.support import (
    ROOT,
    TINY,
    TWOFOLD,
)
from tests.web.browsing import (
    cell_says,
    choose,
    expect,
    keys,
    paste,
    play,
    press,
    shelf,
    type_in,
    verdict_is,
)

KEY = "kakuro-sat.workbench"
STORED = ROOT / "tests" / "stored"


def open_with(page, server, items):
    page.goto(server.url + "icon.svg")
    page.evaluate("items => { localStorage.clear(); Object.assign(localStorage, items) }", items)
    page.goto(server.url)


def test_tabs_follow_each_other_and_an_idle_one_overwrites_nothing(page, server):
    play(page, TINY)
    other = page.context.new_page()
    other.goto(server.url)
    type_in(other, "r2c2", "8", "d", "9")
    page.bring_to_front()
    cell_says(page, "r2c3", "9")
    type_in(page, "r3c2", "1")
    expect(page.locator("#timer")).not_to_have_text(page.inner_text("#timer"))
    paste(other, TWOFOLD)
    page.reload()
    for cell, digit in ("r2c2", "8"), ("r2c3", "9"), ("r3c2", "1"):
        cell_says(page, cell, digit)


def test_each_puzzle_has_its_own_entries_and_history(page):
    play(page, f"# title: One\n{TINY}")
    keys(page, "8", "9", "Control+z")
    paste(page, f"# title: Two\n{TWOFOLD}")
    keys(page, "2", *["Control+z"] * 5)
    page.reload()
    assert shelf(page) == ["Two", "One"]
    press(page, "Puzzles")
    page.locator("#shelf").get_by_text("One").click()
    cell_says(page, "r2c2", "8")
    press(page, "Redo")
    cell_says(page, "r2c2", "9, wrong")
    press(page, "Puzzles")
    press(page, "Delete One")
    expect(page.locator("#heading")).to_have_text("Two")
    expect(page.locator("#shelf b")).to_have_text(["Two"])


@pytest.mark.thorough
def test_undoing_a_new_start_brings_back_the_time(page):
    page.clock.install()
    page.reload()
    play(page, TINY)
    keys(page, "8")
    page.clock.run_for(70_000)
    press(page, "Start again")
    cell_says(page, "r2c2", "8")
    page.locator("dialog[open]").get_by_text("Start again", exact=True).click()
    cell_says(page, "r2c2", "empty")
    expect(page.locator("#timer")).to_contain_text("0:0")
    press(page, "Undo")
    cell_says(page, "r2c2", "8")
    expect(page.locator("#timer")).to_contain_text("1:")


def test_a_pasted_sum_is_a_sum_and_a_pasted_grid_is_added(page):
    script = """text => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text", text);
        const event = new ClipboardEvent("paste", {clipboardData, bubbles: true});
        document.activeElement.dispatchEvent(event);
    }"""
    page.click("#r2c1")
    page.evaluate(script, "17")
    cell_says(page, "r2c1", "across 17")
    page.evaluate(script, f"# title: Pasted\n{TINY}")
    expect(page.locator("#heading")).to_have_text("Pasted")
    assert shelf(page) == ["Pasted", "Untitled puzzle"]


def test_set_in_mid_game_shows_no_solution_and_erases_nothing(page):
    paste(page, TINY)
    page.check("#reveal")
    cell_says(page, "r2c2", "8, forced")
    play(page, "X X X\nX 1 3\nX 2 7")
    type_in(page, "r2c2", "1")
    choose(page, "Set")
    keys(page, "Space", "5", "Control+z")
    for cell in "r2c2", "r2c3":
        cell_says(page, cell, "empty")
    press(page, "Edit it anyway")
    expect(page.locator("#reveal")).not_to_be_checked()
    type_in(page, "r2c2", "Space", "Space")
    choose(page, "Play")
    cell_says(page, "r2c2", "1")


@pytest.mark.thorough
def test_a_served_file_is_added_and_the_server_may_go_and_come_back(page, start_server, saved):
    first = start_server(saved(TINY))
    page.goto(first.url)
    verdict_is(page, "unique")
    first.stop()
    keys(page, "9")
    expect(page.locator("#notice")).to_contain_text("The server is not answering")
    second = start_server(saved(TINY), port=first.port)
    verdict_is(page, "none")
    page.reload()
    cell_says(page, "r2c2", "given 9, in conflict")
    second.stop()
    third = start_server(saved(f"# title: Next\n{TINY}"), port=first.port)
    page.reload()
    assert shelf(page) == ["Next", "puzzle.txt"]
    third.stop()
    choose(page, "Play")
    type_in(page, "r2c2", "8", "d", "9", "s", "2", "a", "1")
    expect(page.locator("#win")).to_contain_text("Solved")


@pytest.mark.parametrize("version", [1, 2])
def test_stored_work_opens(page, server, version):
    text = (STORED / f"workbench-{version}.json").read_text("utf-8")
    open_with(page, server, {KEY: text} if version == 1 else json.loads(text))
    cell_says(page, "r2c2", "1")
    page.reload()
    cell_says(page, "r2c3", "empty, could be 2 4")
    expect(page.locator("#heading")).to_have_text("Stored, by Zo\u00eb")
    assert page.inner_text("#timer").startswith("2:")
    keys(page, "Control+z")
    cell_says(page, "r2c2", "empty")
    assert len(shelf(page)) == 1


def test_a_puzzle_that_version_1_kept_only_under_undo_joins_the_library(page, server):
    old = json.loads((STORED / "workbench-1.json").read_text("utf-8"))
    before = old["sheet"] | {
        "title": "Before",
        "grid": json.loads(dumps(loads(TINY), "json"))["grid"],
    }
    open_with(page, server, {KEY: json.dumps(old | {"past": [json.dumps(before), *old["past"]]})})
    assert sorted(shelf(page)) == ["Before, by Zo\u00eb", "Stored, by Zo\u00eb"]


@pytest.mark.parametrize("key", [KEY, "kakuro-sat.puzzle.later"])
@pytest.mark.parametrize("text", ['{"version": 99}', "{damaged"])
@pytest.mark.thorough(quick=1)
def test_what_cannot_be_read_is_kept(page, server, key, text):
    open_with(page, server, {key: text})
    expect(page.locator("#notice")).to_contain_text("later version")
    type_in(page, "r2c2", "4")
    assert text in page.evaluate("Object.values(localStorage)")
