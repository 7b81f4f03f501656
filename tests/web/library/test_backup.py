"""The library is backed up, merged and listed, and outlasts a storage that refuses it."""

import json

import pytest

from kakuro_sat import loads, render
from tests.running import run
from tests.support import ROOT, TINY, TWOFOLD
from tests.web.browsing import cell_says, choose, expect, keys, play, press, shelf, type_in

STORED = ROOT / "tests" / "stored"
BACKUP = STORED / "backup-1.json"
WEEK = f"{TINY}\n{TWOFOLD}\n# title: Third\n{TINY}"
FILL_STORAGE = """() => {
    for (let size = 2 ** 22, count = 0; size >= 1; count += 1) {
        try { localStorage.setItem(`full${count}`, "x".repeat(size)); } catch { size >>= 1; }
    }
}"""
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError"); }});
}"""
# It merges `theirs` twice into a storage that holds `ours`.
MERGE = """async ([kindName, ours, theirs]) => {
    const kind = (await import("./library/records.js"))[kindName];
    const { mergeGame, mergePuzzles } = await import("./library/merging.js");
    const merge = kindName === "GAMES" ? (games) => games.map(mergeGame) : mergePuzzles;
    localStorage.clear();
    for (const record of ours) kind.write(record);
    const [first, again] = [merge(theirs), merge(theirs)];
    return [first.map((one) => one.outcome), again.map((one) => one.outcome), kind.all()];
}"""


def open_file(page, path):
    press(page, "Open")
    page.set_input_files("[name=file]", path)
    page.locator("#open-dialog .main").click()


def notice_says(page, words):
    expect(page.locator("#notice")).to_contain_text(words)


def back_up(page, path):
    press(page, "Puzzles")
    with page.expect_download() as started:
        press(page, "Back up everything")
    started.value.save_as(path)
    expect(page.locator("#safety")).to_contain_text("Last backup")
    keys(page, "Escape")
    return json.loads(path.read_text("utf-8"))


def journal(cells, **first):
    """One in which a 1 was written in each of the cells, which are named by a letter."""
    values = first | dict.fromkeys(cells, 1)
    past = [{cell: None} for cell in cells]
    return {"version": 2, "values": values, "past": past, "future": [], "changed": len(cells)}


def record(name, typed="", played=""):
    sheet = journal(typed, version=3, rows=3, cols=3, digits=9)
    return {"id": name, "sheet": sheet, "play": journal(played)}


def work_in(records):
    """The letters that were typed and played in each."""

    def letters(saved):
        return "".join(name for name in saved["values"] if len(name) == 1)

    return sorted(f"{letters(one['sheet'])}/{letters(one['play'])}" for one in records)


def test_a_merge_doubles_nothing_and_loses_nothing(page):
    cases = [
        ([], [record("p", "a"), record("q", "a")], ["added", "added"], ["a/", "a/"]),
        ([record("p", "ab")], [record("p", "a")], ["present"], ["ab/"]),
        ([record("p", "a")], [record("p", "ab", "x")], ["updated"], ["ab/x"]),
        ([record("p", "ab")], [record("p", "ac")], ["both"], ["ab/", "ac/"]),
        ([record("p", "a", "x")], [record("p", "a", "y")], ["both"], ["a/x", "a/y"]),
        ([record("p", "a", "x")], [record("p", "ab")], ["both"], ["a/x", "ab/"]),
        ([record("p", "a")], [record("q", "a", "x")], ["updated"], ["a/x"]),
        ([record("p", "a")], [record("q", "b")], ["added"], ["a/", "b/"]),
        (
            [record("p", "a")],
            [record("q", "ab"), record("p", "a")],
            ["added", "present"],
            ["a/", "ab/"],
        ),
        # A deleted puzzle comes back beside its edited or played copy.
        ([record("q", "ab")], [record("p", "a")], ["added"], ["a/", "ab/"]),
        (
            [record("q", "a", "xy")],
            [record("p", "a"), record("q", "a", "x")],
            ["added", "present"],
            ["a/", "a/xy"],
        ),
        ([record("q", "a", "x")], [record("p", "a")], ["present"], ["a/x"]),
    ]
    for ours, theirs, outcomes, kept in cases:
        first, again, records = page.evaluate(MERGE, ["PUZZLES", ours, theirs])
        assert (first, set(again), work_in(records)) == (outcomes, {"present"}, kept)

    not_yet_upgraded = record("p", "a")
    del not_yet_upgraded["sheet"]["values"]["version"]
    first, _, _ = page.evaluate(MERGE, ["PUZZLES", [record("p", "ab")], [not_yet_upgraded]])
    assert first == ["present"]

    games = [[{"id": "g", "play": journal(cells)}] for cells in ("x", "y")]
    first, again, (game,) = page.evaluate(MERGE, ["GAMES", *games])
    assert (first, again, game["play"]["values"]) == (["both"], ["present"], {"x": 1})
    assert game["play"]["past"] == [{"y": None}, {"y": 1}, {"x": None}]


@pytest.mark.parametrize("undoer", ["the one that restored", "the one that backed up"])
def test_work_that_went_on_after_an_undo_is_not_doubled(page, server, tmp_path, undoer):
    path = tmp_path / "backup.json"
    play(page, TINY)
    keys(page, "8", "d", "7")
    back_up(page, path)
    other = page.context.browser.new_page()
    other.goto(server.url)
    press(other, "Puzzles")
    press(other, "Delete An example")
    keys(other, "Escape")
    open_file(other, path)
    notice_says(other, "1 added")
    choose(other, "Play")
    moved, idle = (other, page) if "restored" in undoer else (page, other)
    keys(moved, "Control+z")
    type_in(moved, "r2c3", "9")
    back_up(moved, path)
    open_file(idle, path)
    notice_says(idle, "1 puzzle: 1 brought up to date")
    cell_says(idle, "r2c3", "9")
    assert len(shelf(idle)) == 1
    keys(idle, *["Control+z"] * 3)
    cell_says(idle, "r2c3", "7, wrong")

    # Now that both have changed, both are kept.
    type_in(idle, "r3c2", "1")
    type_in(moved, "r3c3", "2")
    back_up(moved, path)
    open_file(idle, path)
    notice_says(idle, "1 changed both here and in the backup")
    other.close()


def test_the_stored_backup_opens_whole_and_a_bad_one_changes_nothing(page, saved, tmp_path):
    text = BACKUP.read_text("utf-8")
    stored = json.loads(text)
    spoiled = stored | {"puzzles": [*stored["puzzles"], {"id": "x", "sheet": {}}]}
    for content, words in [
        (text[:-40], "cut short"),
        (json.dumps(stored | {"version": 2}), "Upgrade"),
        (json.dumps(spoiled), "puzzle 3 of 3 cannot be read"),
    ]:
        open_file(page, saved(content, "bad.json"))
        expect(page.get_by_text(words)).to_be_visible()
        keys(page, "Escape")
    assert page.evaluate("Object.keys(localStorage)") == ["kakuro-sat.last"]

    open_file(page, BACKUP)
    notice_says(page, "2 puzzles: 2 added")
    again = back_up(page, tmp_path / "again.json")
    for one in again["puzzles"] + again["games"]:
        for field in "sheet", "play":
            one.get(field, {}).pop("copied", None)
    assert (again["games"], again["unread"]) == (stored["games"], stored["unread"])
    for puzzle in stored["puzzles"]:
        assert puzzle in again["puzzles"]

    choose(page, "Play")
    cell_says(page, "r2c2", "8")
    keys(page, "Control+z")
    cell_says(page, "r2c2", "empty")
    choose(page, "Set")
    page.fill("#title", "Changed")
    open_file(page, BACKUP)
    notice_says(page, "2 puzzles: 2 here already")
    kept = page.evaluate("JSON.stringify(localStorage)")
    assert kept.count("unknown here") == text.count("unknown here")


@pytest.mark.parametrize("command", ["solve", "verify", "grade", "serve"])
def test_the_command_line_says_what_a_backup_is(command):
    result = run(command, BACKUP)
    assert result.returncode != 0
    assert "backup of the workbench's library" in result.stdout + result.stderr


def test_a_file_keeps_its_order_and_its_games_and_delete_is_undone(page, server, saved):
    week = saved(WEEK, "week.txt")
    open_file(page, week)
    notice_says(page, "3 puzzles were added")
    choose(page, "Play")
    type_in(page, "r2c2", "8")
    press(page, "Puzzles")
    expect(page.locator("#shelf .facts")).to_contain_text(
        ["unique, beginner \u00b7 1 of 4 filled", "not unique", "unique"]
    )
    expect(page.locator("#shelf .thumbnail")).to_have_count(3)
    press(page, "Rename week.txt, 2 of 3")
    page.keyboard.type("Second\n")
    keys(page, "Escape")
    open_file(page, week)
    notice_says(page, "3 puzzles were here already")
    open_file(page, saved(TINY))
    notice_says(page, "so is your game")
    assert shelf(page) == ["week.txt, 1 of 3", "Second", "Third"]

    other = page.context.new_page()
    other.goto(server.url)
    press(other, "Puzzles")
    press(page, "Puzzles")
    press(page, "Delete week.txt, 1 of 3")
    expect(other.locator("#shelf b")).to_have_text(["Second", "Third"])
    page.reload()
    press(page, "Puzzles")
    press(page, "Undo deleting week.txt, 1 of 3")
    other.locator("#shelf b").get_by_text("week.txt, 1 of 3").click()
    cell_says(other, "r2c2", "8")


@pytest.mark.parametrize("fault", ["full", "blocked"])
@pytest.mark.thorough(quick=1)
def test_the_page_works_from_memory_and_says_so_once(page, fault, saved, tmp_path):
    if fault == "full":
        page.evaluate(FILL_STORAGE)
    else:
        page.add_init_script(BLOCK_STORAGE)
        page.reload()
    open_file(page, saved(WEEK))
    notice_says(page, "3 puzzles were opened but not stored")
    expect(page.locator("#notice")).not_to_contain_text("added")
    press(page, "Dismiss")
    choose(page, "Play")
    type_in(page, "r2c2", "8")
    cell_says(page, "r2c2", "8")
    expect(page.locator("#notice")).to_be_hidden()
    backed_up = back_up(page, tmp_path / "backup.json")["puzzles"]
    # Where storage is blocked, every visit is a first one and has the example.
    puzzles = [puzzle for puzzle in backed_up if not puzzle["about"].get("isExample")]
    assert len(puzzles) == 3
    assert puzzles[0]["play"]["values"] == {"r2c2": 8}


def test_the_browser_asks_before_it_drops_work_that_is_only_in_memory(page, tmp_path):
    would_ask = "() => !dispatchEvent(new Event('beforeunload', {cancelable: true}))"
    type_in(page, "r2c2", "8")
    assert not page.evaluate(would_ask)
    page.evaluate(FILL_STORAGE)
    type_in(page, "r2c3", "9")
    assert page.evaluate(would_ask)
    back_up(page, tmp_path / "backup.json")
    assert not page.evaluate(would_ask)


def test_a_page_in_a_sandboxed_frame_says_once_that_it_stores_nothing(window):
    page = window.new_page()
    page.set_content('<iframe sandbox="allow-scripts" width="900" height="600"></iframe>')
    html = render(loads(TINY), "html").decode()
    page.evaluate("html => { document.querySelector('iframe').srcdoc = html; }", html)
    frame = page.frame_locator("iframe")
    frame.locator("#r2c2").click()
    keys(page, "8")
    notice_says(frame, "will not store")
    press(frame, "Dismiss")
    frame.locator("#r2c3").click()
    keys(page, "9")
    cell_says(frame, "r2c3", "9")
    expect(frame.locator("#notice")).to_be_hidden()


@pytest.mark.thorough
def test_work_of_version_1_that_is_moved_twice_is_not_doubled(page):
    old = json.loads((STORED / "workbench-1.json").read_text("utf-8"))
    zeros = [[0] * 3] * 3
    grid = [[{}, {}, {}], [{}, 0, 0], [{}, 0, 0]]
    empty = old["sheet"] | {"grid": grid, "title": "", "author": ""}
    old["past"].insert(0, json.dumps(empty | {"entries": zeros, "pencil": zeros}))

    def visit_with_the_old_key():
        page.evaluate("text => localStorage.setItem('kakuro-sat.workbench', text)", json.dumps(old))
        page.reload()

    visit_with_the_old_key()
    type_in(page, "r3c2", "3")
    old["seconds"] += 1
    visit_with_the_old_key()
    cell_says(page, "r3c2", "3")
    assert shelf(page) == ["Stored, by Zo\u00eb"]
