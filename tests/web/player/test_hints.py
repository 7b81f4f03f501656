"""A hint is about the board that the player sees, in the workbench and in the page alone."""

import re
from pathlib import Path

import pytest

from kakuro_sat import dumps, explain, verify
from tests.support import TINY, example
from tests.web.browsing import cell_says, expect, keys, press, type_in

BY_HAND = Path(__file__).with_name("by_hand.js").read_text("utf-8").rstrip(";\n")
CLAIM = re.compile(r"(r\d+c\d+) is (?:marked |known to be )?(not )?(\d(?:, \d)* (?:or|to) \d)")


def write_all(page, digits):
    """Types digits by cell in one call, which is much quicker than a click for each."""
    page.evaluate(
        """(digits) => {
            for (const [name, digit] of Object.entries(digits)) {
                const cell = document.getElementById(name);
                cell.click();
                cell.dispatchEvent(new KeyboardEvent("keydown", { key: digit, bubbles: true }));
            }
        }""",
        {str(cell): str(digit) for cell, digit in digits.items()},
    )


def digits_before(puzzle, technique):
    """What the explanation has placed when it first uses the technique, and no marks."""
    placed = {}
    for step in explain(puzzle).steps:
        if step.technique == technique:
            return placed
        placed |= step.placed
    raise AssertionError(f"{technique} is not used")


def check_cited_marks(text, labels):
    """What a reason says of a marked cell is on the board. No bare cell has marks."""
    reason = text.rpartition("So ")[0]
    for name, negated, words in CLAIM.findall(reason):
        if "empty" not in labels[name]:
            assert "Leave aside" in text or "assumption" in text
            continue
        digits = {int(digit) for digit in re.findall(r"\d", words)}
        if " to " in words:
            digits = set(range(min(digits), max(digits) + 1))
        marks = re.search(r"could be ([\d ]+)", labels[name])
        if not marks:
            assert f"{name} is marked" not in text
            assert f"{name} is known" not in text
        elif negated:
            assert digits.isdisjoint(map(int, marks[1].split())), text
        else:
            assert digits.issuperset(map(int, marks[1].split())), text


@pytest.mark.thorough(quick=1)
def test_doing_by_hand_what_each_hint_says_finishes_a_game_begun_without_hints(playing):
    puzzle = example("expert")
    digits = digits_before(puzzle, "contradiction")
    solution = verify(puzzle).solution
    r, c = 5, 9  # a digit that the explanation comes to much later
    digits[f"r{r}c{c}"] = solution[r - 1][c - 1]
    page = playing(dumps(puzzle))
    write_all(page, digits)
    log = page.evaluate(BY_HAND)
    assert any("hint: pencil" in " ".join(entry["labels"].values()) for entry in log)
    for entry in log:
        check_cited_marks(**entry)


def open_step(page):
    keys(page, "h", "h", "h")
    expect(page.locator("#hint .step")).to_be_visible()


@pytest.mark.thorough(quick=1)
def test_the_card_follows_the_board_and_works_by_keys(playing):
    page = playing(TINY)
    card = page.locator("#hint")
    open_step(page)
    name, digit = re.search(r"So (\w+) is (\d)", card.inner_text()).groups()
    type_in(page, name, "5")
    expect(card).to_contain_text(f"rules out the 5 in {name}")
    keys(page, "h")
    expect(card).to_contain_text("A digit is wrong")
    keys(page, "h", "h", "Enter")
    cell_says(page, name, "empty")
    expect(page.locator("#hint .told")).to_be_hidden()

    page.focus("#hint .main")
    keys(page, "Enter", "Enter", "Enter")
    expect(page.locator("#hint .main")).to_have_text("Write it in")
    keys(page, "Enter")
    cell_says(page, name, digit)
    expect(page.locator("#hint .main")).to_be_focused()
    keys(page, "Escape")
    expect(card).to_be_hidden()

    page.dblclick("[data-key=h]")
    expect(card).to_contain_text("Look at")
    press(page, "Start again")
    page.locator("dialog[open]").get_by_role("button", name="Start again").click()
    expect(card).to_be_hidden()


def go_on_until(page, label):
    """Presses the card's main button until it reads so."""
    page.evaluate(
        """async (label) => {
            document.querySelector("[data-key=h]").click();
            for (let main; (main = document.querySelector("#hint .main")).textContent !== label; ) {
                if (!document.querySelector("#hint").textContent.includes("Thinking")) main.click();
                await new Promise((go) => setTimeout(go));
            }
        }""",
        label,
    )


@pytest.mark.thorough(quick=1)
def test_marks_and_then_a_contradiction_link_by_link_on_a_phone(playing):
    puzzle = example("expert")
    page = playing(dumps(puzzle))
    page.set_viewport_size({"width": 360, "height": 560})
    write_all(page, digits_before(puzzle, "contradiction"))
    card = page.locator("#hint")

    go_on_until(page, "Mark it")
    cell = page.locator("[aria-label*='hint: pencil']").first
    name = cell.get_attribute("id")
    wanted = re.findall(r"\d", cell.get_attribute("aria-label").partition("pencil")[2])
    assert cell.locator("text.hinted").all_text_contents() == wanted
    assert not cell.locator(".candidate, .removed").count()
    type_in(page, name, "p", wanted[0])
    expect(card).not_to_contain_text("Done")
    keys(page, "Delete", "p", min(set("123456789") - set(wanted)))
    expect(card).to_contain_text("rules out")
    keys(page, "Delete", wanted[0])
    expect(card).not_to_contain_text("Done")
    keys(page, "Delete")

    go_on_until(page, "Next link")
    expect(card).to_contain_text("Assume that")
    expect(page.locator("#board text.assumed")).to_have_count(1)
    while page.inner_text("#hint .main") == "Next link":
        keys(page, "h")
        run = re.match(r"r(\d+)c(\d+) (across|down)", page.inner_text("#hint .told"))
        r, c = int(run[1]), int(run[2])
        first = f"r{r}c{c + 1}" if run[3] == "across" else f"r{r + 1}c{c}"
        expect(page.locator(f"#{first} .focus")).to_be_attached()
        expect(page.locator("#hint .told")).to_be_in_viewport(ratio=0.99)
    keys(page, "g")
    expect(page.locator("#hint .main")).to_have_text("Next link")
    keys(page, "h", "h")
    expect(card).to_contain_text("The assumption fails")
    expect(page.locator("#board .assumed")).to_have_count(0)


@pytest.mark.parametrize("playing", ["alone"], indirect=True)
def test_every_quick_tap_opens_a_stage_and_none_writes_unseen(playing):
    page = playing(TINY)
    page.evaluate("""async () => {
        const tap = (selector, detail) => {
            const event = new PointerEvent("click", { detail, pointerType: "touch" });
            document.querySelector(selector).dispatchEvent(event);
        };
        tap("[data-key=h]", 1);
        while (!document.querySelector("#hint").textContent.includes("Look at")) {
            await new Promise((go) => setTimeout(go));
        }
        for (const count of [2, 3, 4]) tap("#hint .main", count);
    }""")
    expect(page.locator("#hint .main")).to_have_text("Write it in")
    expect(page.locator("#undo")).to_be_disabled()


@pytest.mark.thorough(quick=1)
def test_no_hint_is_cut_off_on_a_phone_and_starting_again_brings_the_cards_back(playing):
    page = playing(dumps(example("hard")))
    page.set_viewport_size({"width": 360, "height": 560})
    cut_off = page.evaluate("""async () => {
        const $ = (selector) => document.querySelector(selector);
        const bottom = (selector) => $(selector).getBoundingClientRect().bottom;
        const cutOff = [];
        $("[data-key=h]").click();
        while (!$("#win h2")) {
            if (bottom("#hint .told") > Math.min(bottom("#hint"), bottom("aside")) + 1) {
                cutOff.push($("#hint").textContent);
            }
            if (!$("#hint").textContent.includes("Thinking")) $("#hint .main").click();
            await new Promise((go) => setTimeout(go));
        }
        return cutOff;
    }""")
    assert cut_off == []
    page.locator("#how").evaluate("(how) => { how.open = true; }")
    press(page, "Start again")
    page.locator("dialog[open]").get_by_role("button", name="Start again").click()
    expect(page.locator("#runs")).to_be_in_viewport(ratio=0.99)


def test_wrong_marks_that_undo_brings_back_are_not_done(playing):
    page = playing(TINY)
    card = page.locator("#hint")
    keys(page, "p", "3", "9")
    open_step(page)
    keys(page, "Enter")
    expect(card).to_contain_text("Done")
    keys(page, "Control+z")
    expect(page.locator("#hint .main")).to_have_text("Erase it")
    keys(page, "Control+y", "9", "8")
    cell_says(page, "r2c2", "empty, could be 8 9")
    expect(card).to_contain_text("Done")


def test_a_hint_blames_the_struck_set_that_made_the_marks_wrong(playing):
    # The one solution is 2 1 over 9 7. Of the sets for 11, only 2 + 9 is the right one.
    page = playing("X 11\\ 8\\\n\\3 . .\n\\16 . .")
    card = page.locator("#hint")
    page.click("#r3c2")
    for digits in "2 + 9", "5 + 6":
        press(page, digits)
    keys(page, "m")
    cell_says(page, "r3c2", "empty, could be 7")
    open_step(page)
    chore = "You struck out the right digit set. Bring back 2 + 9 in r1c2 down."
    expect(card).to_contain_text(chore)
    keys(page, "Delete")
    expect(card).to_contain_text(chore)
    keys(page, "m", "Enter")
    expect(card).to_contain_text("Done")
    expect(page.locator("#runs [aria-pressed=true]")).to_have_text(["5 + 6"])
    keys(page, "m")
    cell_says(page, "r3c2", "empty, could be 7 9")
    open_step(page)
    expect(card).to_contain_text("So r")
