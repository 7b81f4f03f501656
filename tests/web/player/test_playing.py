"""Playing, in the workbench and in the page that stands alone."""

import json
import random

import pytest

from kakuro_sat import check, dumps
from tests.support import (
    TINY,
    example,
    random_puzzle,
    run,
)
from tests.web.browsing import (
    cell_says,
    choose,
    expect,
    keys,
    paste,
    press,
    shelf,
    type_in,
    verdict_is,
)


def test_play_to_the_win_by_keyboard_with_a_reload_midway(playing):
    page = playing("X 3\\ 8\\ X X 7\\\n\\4 . . X \\7 .\n\\7 . . X X X")
    keys(page, "3", "ArrowRight", "3")
    cell_says(page, "r2c2", "3, wrong")
    keys(page, "a", "1", "d", "d", "7", "a", "s", "p", "5", "6", "p")
    cell_says(page, "r3c3", "empty, could be 5 6")
    expect(page.locator("#runs")).to_contain_text("Down: 8 in 2 cells, with 5 left for 1")
    expect(page.locator("#timer")).not_to_have_text("0:00")
    page.reload()
    cell_says(page, "r2c6", "7")
    cell_says(page, "r3c3", "empty, could be 5 6")
    assert page.inner_text("#timer") != "0:00"
    expect(page.locator("#win")).to_be_hidden()
    type_in(page, "r3c2", "2", "d", "5")
    expect(page.locator("#win")).to_contain_text("Solved")


@pytest.mark.thorough
def test_hints_come_in_stages_and_finish_the_puzzle(playing):
    page = playing(dumps(example("medium")))
    press(page, "Hint")
    expect(page.locator("#hint")).to_contain_text("Look at")
    press(page, "Which technique?")
    assert "So r" not in page.inner_text("#hint")
    press(page, "Show the step")
    expect(page.locator("#hint")).to_contain_text("So r")
    page.evaluate("""async () => {
        while (!document.querySelector("#win h2")) {
            document.querySelector("#hint .main")?.click();
            await new Promise((go) => setTimeout(go));
        }
    }""")
    expect(page.locator("#win")).to_contain_text("Solved")


def test_a_hint_finds_mistakes_and_stays_while_one_acts(playing):
    page = playing(TINY)
    type_in(page, "r2c2", "9", "s", "p", "2", "p", "h")
    expect(page.locator("#hint")).to_contain_text("A digit is wrong")
    type_in(page, "r3c3", "2")
    expect(page.locator("#hint")).to_contain_text("A digit is wrong")
    type_in(page, "r2c2", "Delete")
    expect(page.locator("#hint")).to_contain_text("Done")
    type_in(page, "r3c2", "p", "3", "p", "h")
    expect(page.locator("#hint")).to_contain_text("pencil marks are wrong")
    keys(page, "h", "h")
    press(page, "Erase it")
    cell_says(page, "r3c2", "empty")
    type_in(page, "r3c2", "p", "1")
    expect(page.locator("#hint")).to_contain_text("Done")


def test_marks_are_filled_on_request_and_cleared_by_a_digit(playing):
    page = playing("X 6\\ 6\\\n\\5 . .\n\\7 . .")
    expect(page.locator("#runs .sets button")).to_have_text(["1 + 4", "2 + 3", "1 + 5", "2 + 4"])
    press(page, "All marks")
    cell_says(page, "r2c3", "empty, could be 1 2 4")
    type_in(page, "r2c2", "4")
    cell_says(page, "r2c3", "empty, could be 1 2")
    keys(page, "Delete")
    cell_says(page, "r2c3", "empty, could be 1 2 4")
    expect(page.locator("#caution")).to_contain_text("more than one solution")


@pytest.mark.parametrize("size", [(360, 640), (740, 360)])
@pytest.mark.thorough(quick=1)
def test_nothing_moves_on_a_phone(playing, size):
    page = playing(dumps(example("easy")))
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))

    def places():
        return [page.locator(part).bounding_box() for part in ("#frame", "#pad", "#hint .main")]

    press(page, "Hint")
    before = places()
    press(page, "Which technique?")
    page.get_by_text("Show the step").dblclick()
    assert places() == before
    assert not page.locator("#undo").is_enabled()  # the second tap applied nothing
    for part in "#pad", "#hint .main":
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    press(page, "Digit 1")
    assert places() == before
    assert page.evaluate("document.documentElement.scrollWidth") <= size[0]


def test_the_board_stays_and_its_labels_show_while_setting_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 640})
    paste(page, dumps(example("large")))
    verdict_is(page, "unique")
    before = page.locator("#frame").bounding_box()
    keys(page, *["ArrowDown", "ArrowRight"] * 15, "Space")
    page.wait_for_selector("#verdict-card:not([data-verdict=checking])")
    assert page.locator("#frame").bounding_box() == before
    for label in "r17", "c17":
        expect(page.locator("#board").get_by_text(label, exact=True)).to_be_in_viewport()


def test_a_first_visit_offers_a_puzzle_and_a_win_offers_the_next(page):
    choose(page, "Play")
    expect(page.locator("#how")).to_contain_text("add up to its clue")
    page.wait_for_timeout(1200)
    assert (page.inner_text("#timer"), page.locator("#win").is_visible()) == ("0:00", False)
    press(page, "Beginner")
    expect(page.locator("#brief")).to_have_text("Beginner")
    paste(page, TINY)
    type_in(page, "r2c2", "8", "d", "9", "s", "2", "a", "1")
    press(page, "Next puzzle")
    cell_says(page, "r2c2", "empty")
    assert len(shelf(page)) == 3


def test_the_rules_in_the_page_agree_with_those_of_the_engine(page):
    rng, cases, expected = random.Random(1), [], []
    for seed in range(150):
        puzzle, _ = random_puzzle(seed)
        answer = [
            [
                square or rng.choice([0, rng.randint(1, puzzle.digits)])
                if type(square) is int
                else None
                for square in row
            ]
            for row in puzzle.grid
        ]
        cases.append([json.loads(dumps(puzzle, "json")), answer])
        faults = check(puzzle, answer).faults
        expected.append(sorted([fault.kind, *map(str, fault.cells)] for fault in faults))
    found = page.evaluate(
        """async (cases) => {
            const { faultsOf } = await import("#player/game/rules.js");
            const { placeOf } = await import("#player/game/grid.js");
            return cases.map(([puzzle, rows]) =>
                faultsOf(puzzle, (name) => placeOf(name).reduce((some, at) => some[at], rows))
                    .map((fault) => [fault.kind, ...fault.cells]));
        }""",
        cases,
    )
    assert list(map(sorted, found)) == expected
    assert 20 < sum(map(bool, expected)) < 150


def test_the_page_that_stands_alone_keeps_a_title_as_text(window, saved, tmp_path):
    title = "</script></title><!--<img src=x onerror='window.ran = 1'> $script"
    done = run("render", saved(f"# title: {title}\n{TINY}"), "-o", tmp_path / "p.html")
    assert done.returncode == 0
    (page := window.new_page()).goto((tmp_path / "p.html").as_uri())
    expect(page.locator("#heading")).to_have_text(title)
    assert (page.title(), page.evaluate("window.ran")) == (title, None)
