"""The workbench with no server, in Chromium: what it takes to fetch, to start and to answer.

    make site && python benchmarks/static_site.py [--only download|start|keys|making] [--runs N]

Times are wall time by the page's own clock, since a visitor waits for several processes at once.
"""

import argparse
import gzip
import os
import shutil
import sys
import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright
from sets import machine

import kakuro_sat
from kakuro_sat.core.edits import changed
from kakuro_sat.core.puzzle import board_of, grid_of

ROOT = Path(__file__).resolve().parent.parent
sys.path.append(str(ROOT))

from tests.web.browsing import paste, press  # noqa: E402
from tests.web.hosting import SITE, Host  # noqa: E402

PATIENCE_MS = 120_000
BETWEEN_KEYS_MS = 150  # a quick typist, who does not wait for the proof or the grade
VERDICT = "#verdict-card[data-verdict]:not([data-verdict=checking])"
# Gives the page's clock in the frame after something matches a selector.
WHEN_SHOWN = """window.whenShown = (selector) => new Promise((done) => {
    const watch = new MutationObserver(() => {
        if (!document.querySelector(selector)) return;
        watch.disconnect();
        requestAnimationFrame(() => done(performance.now()));
    });
    watch.observe(document, { attributes: true, childList: true, subtree: true });
});"""
FIRST_VERDICT = f"window.firstVerdict = whenShown('{VERDICT}');"
# `elapsed` will run from the user's next key or click until the selector matches.
START_WATCH = """([event, selector]) => {
    window.elapsed = new Promise((done) => {
        const time = async ({ timeStamp }) => done((await whenShown(selector)) - timeStamp);
        addEventListener(event, time, { once: true, capture: true });
    });
}"""
BARE_PAGE = """<script type="module">
    import { loadPyodide } from "./pyodide.mjs";
    await loadPyodide();
    window.started = performance.now();
</script>"""


def visit(window, host):
    page = window.new_page()
    page.goto(host.url)
    wait_until_idle(page)
    return page


def wait_until_idle(page):
    """The proof and the grade come from a second engine, so by then both have started."""
    page.wait_for_selector("#proof[data-state=confirmed]")
    page.wait_for_selector("#advice >> text=Grade:")


def download(window, host, runs):
    files = [path for path in SITE.rglob("*") if path.is_file()]
    size = sum(len(gzip.compress(path.read_bytes(), compresslevel=6)) for path in files)
    yield "the whole site, each file gzipped", f"{size / 1e6:.2f} MB", "10 MB"


def start(window, host, runs):
    """The two take turns, so that a busy machine slows both. Each has been visited before."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(shutil.copytree(ROOT / "node_modules" / "pyodide", Path(name, "bare")))
        (folder / "index.html").write_text(BARE_PAGE)
        bare_host = Host(folder)

        def bare_start():
            with window.new_page() as page:
                page.goto(bare_host.url)
                return page.wait_for_function("window.started").json_value()

        def first_verdict():
            with window.new_page() as page:
                page.goto(host.url)
                return page.evaluate("firstVerdict")

        bare_start()
        pairs = [(first_verdict(), bare_start()) for _ in range(runs)]
        bare_host.stop()
    ours, bare = map(median, zip(*pairs, strict=True))
    figure = f"{ours / bare:.2f} ({ours / 1000:.2f} s and {bare / 1000:.2f} s)"
    yield "a repeat visit's first verdict, over a bare Pyodide's start", figure, "1.5"


def timed_key(page, key):
    page.evaluate(START_WATCH, ["keydown", VERDICT])
    page.keyboard.press(key)
    elapsed = page.evaluate("elapsed")
    page.wait_for_timeout(BETWEEN_KEYS_MS)
    return elapsed


def keys(window, host, runs):
    """Each sum of two digits is typed again. The first key spoils the puzzle, and the second
    makes it unique, which sets off the proof and the grade."""
    times = {"none": [], "unique": []}
    with visit(window, host) as page:
        for seed, grade in enumerate(kakuro_sat.Level):
            puzzle = kakuro_sat.generate((15, 15), grade=grade, seed=seed)
            paste(page, kakuro_sat.dumps(puzzle))
            wait_until_idle(page)
            board = board_of(puzzle)
            for cell, total in lone_across_sums(board)[:runs]:
                page.click(f"#{cell}")
                tens, units = str(total)
                times["none"].append(timed_key(page, tens))
                times["unique"].append(timed_key(page, units))
                page.wait_for_selector("#verdict-card[data-verdict=unique]")
    times["all"] = times["none"] + times["unique"]
    for kind, words in ("all", "the verdict"), ("unique", '"Unique" alone'):
        figure = f"{median(times[kind]):.0f} ms, worst {max(times[kind]):.0f} of {len(times[kind])}"
        yield f"from a key to {words} on a 15x15", figure, "100 ms"


def lone_across_sums(board):
    """Those of two digits, in cells with no down clue, where a click could choose either."""
    layout = board.layout
    with_down = {layout.clue_cell(run) for run in range(layout.across_runs, len(board.sums))}
    return [
        (layout.place(layout.clue_cell(run)), board.sums[run])
        for run in range(layout.across_runs)
        if board.sums[run] >= 10 and layout.clue_cell(run) not in with_down
    ]


def timed_button(page, name, selector):
    """Seconds until the selector matches. The puzzle that is then in hand must prove unique."""
    page.evaluate(START_WATCH, ["click", selector])
    press(page, name)
    page.wait_for_selector(selector, state="attached")
    elapsed = page.evaluate("elapsed")
    wait_until_idle(page)
    return elapsed / 1000


def ask_for_twelve(page):
    press(page, "New")
    for field in "rows", "cols":
        page.fill(f"#new-dialog [name={field}]", "12")


def generated(page, grade, seed):
    ask_for_twelve(page)
    page.select_option("#new-dialog [name=grade]", grade)
    return timed_button(page, "Generate", "#new-dialog:not([open])")


def completed(page, grade):
    page.wait_for_selector(VERDICT)
    page.select_option("#completion select", grade)
    return timed_button(page, "Complete", "#supplied:not([hidden])")


def layout_completed(page, grade, seed):
    board = board_of(kakuro_sat.generate((12, 12), grade=grade, seed=seed))
    blank = changed(board, dict.fromkeys(range(len(board.sums)), 0))
    paste(page, kakuro_sat.dumps(kakuro_sat.Puzzle(grid_of(blank))))
    return completed(page, grade)


def empty_grid_completed(page, grade, seed):
    ask_for_twelve(page)
    press(page, "Empty grid")
    return completed(page, grade)


def making(window, host, runs):
    jobs = {
        "generate a 12x12": generated,
        "complete a 12x12 layout with no sums": layout_completed,
        "complete an empty 12x12": empty_grid_completed,
    }
    with visit(window, host) as page:
        for words, job in jobs.items():
            medians = [
                median(job(page, str(grade), seed) for seed in range(runs))
                for grade in kakuro_sat.Level
            ]
            figure = ", ".join(f"{seconds:.2f} s" for seconds in medians)
            yield f"{words}, beginner to expert", figure, "2 s"


def main():
    parts = {part.__name__: part for part in (download, start, keys, making)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=parts, action="append")
    parser.add_argument("--runs", type=int, default=7, help="for each median")
    options = parser.parse_args()
    if not SITE.is_dir():
        sys.exit("Run `make site` first.")
    host = Host()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        # A profile on disk has the caches that a visitor's browser has.
        window = playwright.chromium.launch_persistent_context(
            profile, executable_path=shutil.which("chromium-headless-shell")
        )
        window.set_default_timeout(PATIENCE_MS)
        window.add_init_script(WHEN_SHOWN + FIRST_VERDICT)
        with visit(window, host) as page:
            page.wait_for_selector("body[data-offline=ready]")
        print(f"{machine()}, Chromium {window.browser.version}\n")
        print("| what | median | limit | load average |\n| --- | --- | --- | --- |")
        for name in options.only or parts:
            for row in parts[name](window, host, options.runs):
                print("|", " | ".join(row), f"| {os.getloadavg()[0]:.1f} |", flush=True)
        window.close()
    host.stop()


if __name__ == "__main__":
    main()
