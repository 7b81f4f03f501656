"""The workbench in a real browser."""

import json
import shutil
import zipfile

import pytest

from kakuro_sat import audit, dumps, loads, verify
from tests.support import ROOT, TINY, TWOFOLD, example, loose_draft

api = pytest.importorskip("playwright.sync_api")
expect = api.expect
expect.set_options(timeout=30_000)
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="no Chromium is on PATH, so the browser tests are left out"
)
KEY = "kakuro-sat.workbench"


@pytest.fixture(scope="module")
def browser():
    with api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-quic"])


@pytest.fixture
def page(browser, server):
    opened = browser.new_page()
    faults = []
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on(
        "request",
        lambda r: r.url.startswith(("http://127.0.0.1:", "blob:")) or faults.append(r.url),
    )
    opened.goto(server.url)
    expect(opened.locator("#r2c2")).to_be_visible()
    yield opened
    opened.context.close()
    assert not faults


def paste(page, text):
    page.get_by_role("navigation").get_by_text("Open").click()
    page.locator("textarea").fill(text)
    page.locator("#open-dialog .main").click()
    expect(page.locator("#open-dialog")).to_be_hidden()


def play(page, text):
    paste(page, text)
    page.locator("#modes").get_by_text("Play").click()
    expect(page.locator("#board")).to_be_focused()


def keys(page, *names):
    for name in names:
        page.keyboard.press(name)


def verdict_is(page, verdict):
    expect(page.locator("#verdict-card")).to_have_attribute("data-verdict", verdict)


def cell_says(page, cell, words):
    expect(page.locator(f"#{cell}")).to_have_attribute("aria-label", f"{cell}, {words}")


def download(page, format, folder):
    page.get_by_role("navigation").get_by_text("Save").click()
    page.locator("[name=format]").select_option(format)
    with page.expect_download() as started:
        page.get_by_text("Download").click()
    started.value.save_as(folder / format)
    return folder / format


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
    expect(page.locator("#advice")).to_contain_text("r3c1 across has no clue")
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
    zipfile.ZipFile(download(page, "certificate", tmp_path)).extractall(tmp_path / "unpacked")
    assert audit(tmp_path / "unpacked" / "certificate").verdict == "unique"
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
    page.locator("#tools").get_by_text("Clues").click()
    cell_says(page, "r2c2", "empty, could be 1 2")
    page.get_by_text("Repair by sums").click()
    verdict_is(page, "unique")


def test_blocks_are_mirrored_and_a_puzzle_can_be_generated(page):
    keys(page, "Space")
    cell_says(page, "r6c6", "block")
    page.get_by_role("navigation").get_by_text("New").click()
    page.locator("[name=grade]").select_option("medium")
    page.get_by_text("Generate").click()
    expect(page.locator("#advice")).to_contain_text("Grade: medium")


def test_play_to_the_win_by_keyboard_with_a_reload_midway(page):
    play(page, "X 3\\ 8\\ X X 7\\\n\\4 . . X \\7 .\n\\7 . . X X X")
    keys(page, "3", "ArrowRight", "3")
    cell_says(page, "r2c2", "3, wrong")
    keys(page, "a", "1", "d", "d", "7", "a", "s", "p", "5", "6", "p")
    cell_says(page, "r3c3", "empty, could be 5 6")
    expect(page.locator("#runs")).to_contain_text("Down: 8 in 2 cells, adding up to 3 so far")
    expect(page.locator("#timer")).not_to_have_text("0:00")
    page.reload()
    cell_says(page, "r2c6", "7")
    cell_says(page, "r3c3", "empty, could be 5 6")
    assert page.inner_text("#timer") != "0:00"
    expect(page.locator("#win")).to_be_hidden()
    keys(page, "s", "2", "d", "5")
    expect(page.locator("#win")).to_contain_text("Solved")


def test_play_to_the_win_by_pad_on_a_phone_with_a_hint(page):
    page.set_viewport_size({"width": 360, "height": 700})
    play(page, dumps(example("beginner")))
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#hint")).to_contain_text(". So r")
    page.get_by_text("Write it in").click()
    for r, row in enumerate(verify(example("beginner")).solution, 1):
        for c, digit in enumerate(row, 1):
            if digit:
                page.click(f"#r{r}c{c}")
                page.get_by_label(f"Digit {digit}").click()
    expect(page.locator("#win")).to_contain_text("Solved")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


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


def test_a_giant_draft_does_not_hold_up_the_next_edit(page):
    paste(page, dumps(loads(loose_draft(60))))
    paste(page, TINY)
    verdict_is(page, "unique")


def test_a_server_that_goes_and_comes_back(page, start_server, saved):
    first = start_server(saved(TINY))
    page.goto(first.url)
    verdict_is(page, "unique")
    first.stop()
    keys(page, "9")
    expect(page.locator("#notice")).to_contain_text("The server is not answering")
    start_server(saved(TINY), port=first.port)
    verdict_is(page, "none")
    page.reload()
    cell_says(page, "r2c2", "given 9, in conflict")


def test_stored_work_opens_and_a_later_version_is_kept(page, server):
    def open_with(text):
        page.goto(server.url + "icon.svg")
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
        page.goto(server.url)

    stored = (ROOT / "tests" / "stored" / "workbench-1.json").read_text("utf-8")
    open_with(stored)
    cell_says(page, "r2c2", "1")
    cell_says(page, "r2c3", "empty, could be 2 4")
    expect(page.locator("#heading")).to_have_text("Stored, by Zo\u00eb")
    assert page.inner_text("#timer").startswith("2:")
    keys(page, "Control+z")
    cell_says(page, "r2c2", "empty")
    open_with(later := json.dumps(json.loads(stored) | {"version": 99}))
    expect(page.locator("#notice")).to_contain_text("later version")
    assert later in page.evaluate("Object.values(localStorage)")
