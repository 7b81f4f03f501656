"""Set mode, in a real browser."""

import re

import pytest

from kakuro_sat import audit, diagnose, dumps, load, loads, verify
from tests.support import (
    CASES,
    ROOT,
    TINY,
    TWOFOLD,
    example,
    loose_draft,
)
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


def test_set_from_nothing_mistype_and_take_the_fix(page, tmp_path):
    for field in "#rows", "#cols":
        page.fill(field, "2")
        page.press(field, "Enter")
    page.focus("#board")
    keys(
        page,
        "ArrowUp",
        "9",
        "ArrowRight",
        "1",
        "1",
        "ArrowDown",
        "ArrowLeft",
        "ArrowLeft",
        "1",
        "7",
    )
    expect(page.locator("#completion")).to_contain_text("1 clue to go")
    keys(page, "ArrowDown", "3")
    verdict_is(page, "unique")
    keys(page, "ArrowUp", "1", "8")
    verdict_is(page, "none")
    cell_says(page, "r2c1", "across 18, in conflict")
    page.get_by_label("Apply r2c1 across 18 \u2192 17").click()
    verdict_is(page, "unique")
    keys(page, "Control+z")
    verdict_is(page, "none")
    keys(page, "Control+z")
    cell_says(page, "r2c1", "across 17")
    keys(page, "Control+y", "Control+y")
    assert download(page, "grid", tmp_path).read_text("utf-8") == TINY
    assert audit(download(page, "certificate", tmp_path)).verdict == "unique"
    assert "p cnf" in download(page, "dimacs", tmp_path).read_text("utf-8")
    assert download(page, "svg", tmp_path).read_text("utf-8").startswith("<svg")


def test_a_fill_gives_the_sums_and_a_repair_is_one_click(page, tmp_path):
    paste(page, "X X X\nX . .\nX . .")
    page.locator("#tools").get_by_text("Fill").click()
    page.click("#r2c2")
    keys(page, "1", "d", "2", "s", "2")
    cell_says(page, "r3c3", "2, wrong")
    keys(page, "1", "a", "2")
    assert download(page, "grid", tmp_path).read_text("utf-8") == TWOFOLD
    page.locator("#tools").get_by_text("Clues, ").click()
    cell_says(page, "r2c2", "empty, could be 1 2")
    press(page, "Repair by sums")
    verdict_is(page, "unique")
    assert page.locator("[aria-label*=changed]").count() >= 2
    expect(page.locator("#fill-faults")).to_contain_text("differs from the fill")
    press(page, "Take the solution's digits")
    expect(page.locator("[aria-label*=wrong]")).to_have_count(0)


def test_blocks_are_mirrored_and_a_puzzle_can_be_generated(page):
    keys(page, "Space")
    cell_says(page, "r6c6", "block")
    page.get_by_role("navigation").get_by_text("New").click()
    page.locator("dialog [name=grade]").select_option("medium")
    page.get_by_text("Generate").click()
    expect(page.locator("#advice")).to_contain_text("Grade: medium")


def test_a_title_is_only_text(page):
    title = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
    paste(page, f"# title: {title}\n{TINY}")
    page.reload()
    expect(page.locator("#heading")).to_have_text(title)
    assert page.evaluate("window.ran") is None


def test_a_late_answer_never_paints_a_newer_grid(page):
    held = []
    page.route("**/api/verdict", lambda route: held.append((route, route.fetch())), times=1)
    paste(page, TINY)
    while not held:
        page.wait_for_timeout(20)
    paste(page, TWOFOLD)
    verdict_is(page, "multiple")
    held[0][0].fulfill(response=held[0][1])
    page.wait_for_timeout(300)
    assert page.get_attribute("#verdict-card", "data-verdict") == "multiple"


@pytest.mark.thorough
def test_a_giant_draft_does_not_hold_up_the_next_edit(page):
    paste(page, dumps(loads(loose_draft(60))))
    paste(page, TINY)
    verdict_is(page, "unique")


def test_an_unfinished_fill_is_saved_and_outlives_a_fix(page, tmp_path):
    paste(page, TINY.replace("17", "18"))
    choose(page, "Fill")
    type_in(page, "r3c2", "1")
    page.get_by_label("Apply r2c1 across 18 \u2192 17").click()
    verdict_is(page, "unique")
    cell_says(page, "r3c2", "1")
    assert load(download(page, "grid", tmp_path)).fill[2] == (None, 1, 0)


def test_a_block_changes_no_typed_sum(page):
    paste(page, "X 4\\ 9\\ 5\\\n\\20 . . .\n\\8 . . .")
    choose(page, "Fill")
    type_in(page, "r2c2", "1", "d", "2", "d", "3")
    page.uncheck("#mirrored")
    type_in(page, "r3c2", "Space")
    cell_says(page, "r2c1", "across 20")
    cell_says(page, "r3c1", "block")
    keys(page, "Space")
    expect(page.locator("#r3c1")).to_have_attribute("aria-label", re.compile("across 8"))
    press(page, "Let the sums follow the fill")
    expect(page.locator("#r2c1")).to_have_attribute("aria-label", re.compile("across 6"))


@pytest.mark.parametrize("digit", "12")
@pytest.mark.thorough(quick=1)
def test_givens_follow_an_unfinished_fill(page, digit):
    paste(page, TWOFOLD)
    choose(page, "Fill")
    type_in(page, "r2c2", digit)
    press(page, "Repair by givens")
    verdict_is(page, "unique")
    expect(page.locator("#r2c2")).to_have_attribute("aria-label", re.compile(f"{digit}(, ch|$)"))
    assert not page.locator("[aria-label*=wrong]").count()


def test_a_repair_leaves_a_title_that_is_being_typed(page):
    held = []
    page.route("**/api/repair", lambda route: held.append((route, route.fetch())))
    paste(page, TWOFOLD)
    press(page, "Repair by sums")
    expect(page.locator("#board")).to_be_focused()
    page.locator("#title").press_sequentially("Sun")
    while not held:
        page.wait_for_timeout(20)
    held[0][0].fulfill(response=held[0][1])
    verdict_is(page, "unique")
    keys(page, "d", "a", "y")
    expect(page.locator("#heading")).to_have_text("Sunday")


@pytest.mark.parametrize(("field", "low", "high"), [("#rows", "1", "2"), ("#digits", "8", "9")])
@pytest.mark.thorough(quick=1)
def test_down_and_up_again_loses_nothing(page, tmp_path, field, low, high):
    text = TINY.replace("17 . .", "17 . 9")
    paste(page, text)
    page.fill(field, low)
    page.press(field, "Enter")
    expect(page.locator("#notice")).to_contain_text("leaves out 1 number")
    page.fill(field, high)
    page.press(field, "Enter")
    assert download(page, "grid", tmp_path).read_text("utf-8") == text


@pytest.mark.parametrize("format", ["puzzlink", "pzprv3", "upc"])
@pytest.mark.thorough(quick=1)
def test_a_titled_puzzle_is_saved_where_no_title_fits(page, tmp_path, format):
    paste(page, f"# title: Mine\n{TINY}")
    assert load(download(page, format, tmp_path)) == loads(TINY)
    assert "no place for the title" in page.text_content("#loss")
    expect(page.locator("#heading")).to_have_text("Mine")


def test_open_offers_a_control_and_takes_what_was_given_last(page, saved):
    press(page, "Open")
    page.set_input_files("[name=file]", saved(TWOFOLD))
    page.locator("textarea").fill("X \\9 \\11\n17\\ . .\n3\\ . .")
    page.locator("#open-dialog .main").click()
    expect(page.locator("#open-dialog output")).to_contain_text("across first")
    assert "--" not in page.inner_text("#open-dialog")
    page.check("[name=acrossFirst]")
    page.locator("#open-dialog .main").click()
    cell_says(page, "r2c1", "across 17")


def test_the_arrows_work_after_a_click_on_undo(page):
    type_in(page, "r2c2", "4")
    press(page, "Undo")
    keys(page, "ArrowRight", "5")
    cell_says(page, "r2c3", "given 5")


@pytest.mark.thorough
def test_every_fix_can_be_seen_and_troubles_are_marked_apart(page):
    paste(page, "X 9\\ 11\\ X 3\\ 4\\\n\\18 . . \\4 . .\n\\3 . . \\4 . .")
    expect(page.locator("#advice h3")).to_contain_text(["Trouble A", "Trouble B"])
    assert page.locator("[aria-label$='marked A']").count()
    assert page.locator("[aria-label$='marked B']").count()
    paste(page, dumps(loads(loose_draft(9))))
    press(page, "Repair by sums")
    page.locator("#repaired summary").click()
    expect(page.locator("#repaired li").last).to_be_visible()


def test_a_large_conflict_is_explained_by_its_total(page):
    text = (CASES / "slip-and-blank.txt").read_text("utf-8")
    total = diagnose(loads(text)).troubles[0].total
    paste(page, text)
    expect(page.locator("#advice")).to_contain_text(f"Among the numbers marked, {total.text}")
    labels = page.eval_on_selector_all("[role=gridcell]", "all => all.map(one => one.ariaLabel)")
    marked = {
        (label.partition(",")[0], side)
        for label in labels
        for side in re.findall(r"(across|down) \d+, in conflict", label)
    }
    assert marked == {(str(clue.cell), clue.kind) for clue in total.clues}
    framed = page.locator("[role=gridcell]:has(.focus)")
    assert [cell.get_attribute("id") for cell in framed.all()] == ["r9c9"]


def test_complete_keep_a_part_and_try_the_rest_again(page, tmp_path):
    paste(page, (ROOT / "examples" / "begun.txt").read_text("utf-8"))
    page.locator("#completion select").select_option("easy")
    press(page, "Complete")
    expect(page.locator("#advice")).to_contain_text("Grade: easy")
    first = download(page, "grid", tmp_path).read_text("utf-8")
    choose(page, "Keep")
    cell = page.locator("[role=gridcell]:has(.digit.supplied)").last
    name, digit, _ = cell.get_attribute("aria-label").split(", ")
    cell.click()
    press(page, "Try the rest again")
    expect(page.locator("#completion output")).to_have_text("")
    cell_says(page, name, digit)
    second = load(download(page, "grid", tmp_path))
    assert (verify(second).verdict, second != loads(first)) == ("unique", True)
    press(page, "Discard ours")
    expect(page.locator("[aria-label*=supplied]")).to_have_count(0)
    cell_says(page, name, digit)


def test_a_blank_clue_has_its_sums_suggested(page):
    paste(page, "X 4\\ X\n\\3 . .\nX . .")
    page.click("#r3c1")
    expect(page.locator("#sums button")).to_have_count(7)  # 3 and any digit but 2 and 3
    page.get_by_label("Sum 7 unique").click()
    verdict_is(page, "unique")


def test_a_field_stays_put_while_the_advice_above_it_grows(page):
    paste(page, dumps(example("easy")))
    expect(page.locator("#advice")).to_contain_text("Grade")
    page.focus("#rows")
    before = page.locator("#rows").bounding_box()["y"]
    keys(page, "ArrowDown")
    expect(page.locator("#advice button").first).to_be_attached()
    page.wait_for_timeout(200)
    assert page.locator("#rows").bounding_box()["y"] == pytest.approx(before, abs=2)
    press(page, "Undo")
    expect(page.locator("#notice")).to_be_hidden()
