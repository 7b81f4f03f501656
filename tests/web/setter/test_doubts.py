"""A reading that is in doubt is never Unique, whichever reader had the doubt."""

import json

import pytest

from kakuro_sat import Cell, Doubt, dumps, loads
from kakuro_sat.core.puzzle import with_remarks
from kakuro_sat.web import questions
from tests.support import TINY, TWOFOLD
from tests.web.browsing import (
    cell_says,
    choose,
    download,
    expect,
    keys,
    paste,
    press,
    shelf,
    type_in,
    verdict_is,
)

DOUBTED = "A Kapenta\n" + TINY
IN_A_CELL = [{"cell": "r2c2", "text": "its digit is hidden"}]


def asked(name, text, **more):
    puzzle = json.loads(dumps(loads(text), "json")) | {"doubts": IN_A_CELL}
    status, _, reply = questions.answer(name, json.dumps({"puzzle": puzzle, **more}).encode())
    return status, json.loads(reply)


def is_in_doubt(page):
    verdict_is(page, "unknown")
    expect(page.locator("#reason")).to_contain_text("speaks of fewer digits")


def close_dialog(page):
    page.locator("dialog[open] .cancel").click()


@pytest.mark.parametrize("name", ["verdict", "confirm", "diagnose"])
def test_the_engine_names_the_cell_and_how_to_settle_it(name):
    _, reply = asked(name, TINY)
    assert (reply["verdict"], "proof" in reply) == ("unknown", False)
    assert "r2c2: its digit is hidden" in reply["reason"]
    assert "It is right" in reply["reason"]


def test_there_is_no_grade_certificate_or_unique_sum():
    for name in "review", "certificate":
        status, reply = asked(name, TINY)
        assert (status, "r2c2" in reply["error"]) == (422, True)
    _, reply = asked("sums", "X 4\\ 6\\\n\\3 . .\nX . .", run="r3c1 across")
    assert (list(reply["forces"]), reply["unique"]) == (["7"], [])


def test_a_given_in_every_cell_is_judged_as_a_given():
    puzzle = json.loads(dumps(loads(TWOFOLD), "json"))
    for digits, verdict in ([1, 2, 2, 1], "unique"), ([1, 2, 1, 2], "none"):
        puzzle["grid"][1][1:], puzzle["grid"][2][1:] = digits[:2], digits[2:]
        _, _, reply = questions.answer("verdict", json.dumps({"puzzle": puzzle}).encode())
        assert json.loads(reply)["verdict"] == verdict


def test_a_puzzle_that_python_serves_brings_its_doubts_without_their_flags():
    doubt = Doubt(Cell(2, 2), "it is hidden", "Show it.", command_advice="Add --flag.")
    told = questions.start(with_remarks(loads(TINY), [doubt]))
    assert told["doubts"] == [{"cell": "r2c2", "text": "it is hidden. Show it."}]


@pytest.mark.parametrize(
    ("text", "is_doubted"),
    [("X X X\nX 1 .\nX . .", False), ("# digits: 2\nX X X\nX 1 2\nX 2 .", True)],
)
def test_digits_with_no_clues_are_a_theme_unless_they_would_be_unique(text, is_doubted):
    reading = json.loads(questions.answer("read", text.encode())[2])
    assert ("doubts" in reading, "warnings" in reading) == (is_doubted, not is_doubted)


def test_an_answer_among_clues_is_a_fill_and_the_clues_stay_typed(page):
    paste(page, "X 3\\ 3\\\n\\3 1 2\n\\3 2 1")
    verdict_is(page, "multiple")
    choose(page, "Fill")
    type_in(page, "r2c2", "5")
    expect(page.locator("#fill-faults")).to_contain_text("In the fill")
    cell_says(page, "r2c1", "across 3")


def test_typed_text_is_in_doubt_until_that_is_settled(page):
    paste(page, DOUBTED)
    is_in_doubt(page)
    press(page, "It is right")
    verdict_is(page, "unique")


def test_a_doubt_with_no_cell_holds_everywhere_until_it_is_settled(page):
    paste(page, DOUBTED)
    is_in_doubt(page)
    page.reload()
    is_in_doubt(page)
    expect(page.locator("#proof")).to_be_empty()
    page.check("#reveal")
    expect(page.locator("#r2c2")).to_have_text("8")
    press(page, "Puzzles")
    expect(page.locator("#shelf .facts")).to_contain_text("reading in doubt")
    close_dialog(page)
    press(page, "Share")
    expect(page.locator("#share-dialog output")).to_contain_text("may have been misread")
    expect(page.locator("#link")).to_have_value("")
    close_dialog(page)
    press(page, "Save")
    expect(page.locator("#loss")).to_contain_text("may have been misread")
    close_dialog(page)
    press(page, "It is right")
    verdict_is(page, "unique")
    expect(page.locator("#proof")).to_have_attribute("data-state", "confirmed")
    press(page, "Undo")
    is_in_doubt(page)
    expect(page.locator("#brief")).to_have_text("Reading in doubt")


def test_a_doubted_puzzle_is_played_with_hints_and_no_grade(page, tmp_path):
    paste(page, DOUBTED)
    saved = download(page, "html", tmp_path).rename(tmp_path / "saved.html")
    alone = page.context.new_page()
    alone.goto(saved.as_uri())
    choose(page, "Play")
    for player in page, alone:
        expect(player.locator("#caution")).to_contain_text("not proved")
        expect(player.locator("#brief")).to_be_empty()
        type_in(player, "r2c2", "9", "h")
        expect(player.locator("#hint")).to_contain_text("wrong")
    keys(page, "Escape", "c")
    expect(page.locator("#check")).to_contain_text("No")


def test_a_copy_in_the_library_stands_only_for_a_reading_with_its_doubts(page):
    paste(page, TINY)
    verdict_is(page, "unique")
    paste(page, DOUBTED)
    is_in_doubt(page)
    paste(page, TINY)
    verdict_is(page, "unique")
    paste(page, DOUBTED)
    press(page, "It is right")
    paste(page, DOUBTED)
    verdict_is(page, "unique")
    assert len(shelf(page)) == 2


def test_a_backup_keeps_the_doubts(page, browser, server, tmp_path):
    paste(page, DOUBTED)
    press(page, "Puzzles")
    with page.expect_download() as started:
        press(page, "Back up everything")
    started.value.save_as(tmp_path / "backup.json")
    with browser.new_context() as elsewhere:
        other = elsewhere.new_page()
        other.goto(server.url)
        press(other, "Open")
        other.set_input_files("[name=file]", tmp_path / "backup.json")
        other.locator("#open-dialog .main").click()
        expect(other.locator("#notice")).to_contain_text("1 added")
        press(other, "Puzzles")
        other.locator("#shelf .entry", has_text="reading in doubt").click()
        is_in_doubt(other)


def test_a_served_file_is_doubted_though_its_grid_was_served_before(window, start_server, tmp_path):
    page, port = window.new_page(), 0
    for text, verdict in (TINY, "unique"), (DOUBTED, "unknown"):
        (tmp_path / "p.txt").write_text(text)
        server = start_server(tmp_path / "p.txt", port=port)
        page.goto(server.url)
        verdict_is(page, verdict)
        page.goto("about:blank")
        port = server.port
        server.stop()


def test_typing_in_a_doubted_cell_settles_it_and_a_fix_does_not(page):
    reading = json.loads(dumps(loads(TINY.replace("17", "18")), "json")) | {"doubts": IN_A_CELL}
    page.route("**/api/read*", lambda route: route.fulfill(json=reading))
    paste(page, "any text")
    expect(page.locator("#advice li").first).to_contain_text("then one solution")
    page.locator("#advice li button").first.click()
    verdict_is(page, "unknown")
    expect(page.locator("#reason")).to_contain_text("r2c2: its digit is hidden")
    type_in(page, "r2c2", "8")
    cell_says(page, "r2c2", "given 8")
    verdict_is(page, "unique")
