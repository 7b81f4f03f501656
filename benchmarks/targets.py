"""The speed, memory and quality targets of everything but the race with the peers.

python benchmarks/targets.py [CORPUS] [--only NAME...]
"""

import argparse
import compileall
import json
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from statistics import mean, median, quantiles

from sets import cpu_seconds, machine, records

import kakuro_sat
from kakuro_sat.core.edits import changed, changes_between, keeping, values_for
from kakuro_sat.core.puzzle import board_of, grid_of

ROOT = Path(__file__).resolve().parent.parent
COMMAND = [str(Path(sys.executable).with_name("kakuro-sat"))]


def timed(function, *arguments, clock=cpu_seconds, **keywords):
    start = clock()
    result = function(*arguments, **keywords)
    return clock() - start, result


def quietly(*words):
    subprocess.run(list(map(str, words)), capture_output=True, check=False)


def puzzles(name, corpus):
    return [kakuro_sat.loads(record["grid"]) for record in records(name, corpus)]


def fifteen(corpus):
    return next(p for p in puzzles("published", corpus) if (p.rows, p.cols) == (16, 16))


def startup(corpus, folder):
    compileall.compile_dir(Path(kakuro_sat.__file__).parent, quiet=1)  # as an install does
    for name in "easy", "expert":
        ours = [*COMMAND, "solve", ROOT / "examples" / f"{name}.txt"]
        imports = [sys.executable, "-c", "import click, pysat.solvers"]
        pairs = [(timed(quietly, *ours)[0], timed(quietly, *imports)[0]) for _ in range(25)]
        ratio = median(a for a, _ in pairs) / median(b for _, b in pairs)
        yield f"`solve` on {name}.txt over importing click and PySAT", f"{ratio:.2f}", "1.5"


def with_peak(*words):
    """A whole command's seconds, megabytes and exit code."""
    # Linux counts a parent's memory into its child's ru_maxrss, but not into VmHWM.
    script = (
        "import atexit, sys, kakuro_sat.cli as c; atexit.register(lambda: print("
        "open('/proc/self/status').read().split('VmHWM:')[1].split()[0], file=sys.stderr)); c.run()"
    )
    line = [sys.executable, "-c", script, *map(str, words)]
    seconds, done = timed(subprocess.run, line, capture_output=True)
    return f"{seconds:.1f} s, {int(done.stderr.split()[-1]) / 1024:.0f} MB, exit {done.returncode}"


def scaling(corpus, folder):
    sys.path.insert(0, str(ROOT))
    from tests.support import loose_draft

    # No two regions are alike, so that no cache can stand in for the work.
    regions = [
        kakuro_sat.dumps(kakuro_sat.generate((9, 9), grade="medium", seed=seed)).splitlines()[1:]
        for seed in range(50 * 50)
    ]
    path = folder / "big.txt"
    for side in 150, 300, 500:
        abreast = side // 10
        bands = [regions[at : at + abreast] for at in range(0, abreast**2, abreast)]
        rows = [" ".join(parts) for band in bands for parts in zip(*band, strict=True)]
        path.write_text("\n".join(rows))
        for command in "verify", "grade":
            title = f"{command} a {side}x{side} of {abreast**2:,} different regions"
            yield title, with_peak(command, path), "in line with the cells"
    board = board_of(kakuro_sat.load(path))
    run = next(r for r in range(9999, 99999) if board.sums[r] + 1 in values_for(board, r))
    wrong = grid_of(changed(board, {run: board.sums[run] + 1}))
    path.write_text(kakuro_sat.dumps(kakuro_sat.Puzzle(wrong)))
    for command in "diagnose", "repair":
        yield f"{command} one typo in the largest", with_peak(command, path), "10 s"
    path.write_text(kakuro_sat.dumps(kakuro_sat.loads(loose_draft(500))))
    yield (
        "verify a loose 500x500, `--timeout 3`",
        with_peak("verify", path, "--timeout", 3),
        "400 MB",
    )


def filled(corpus, folder):
    rows = kakuro_sat.solve(puzzles("frontier", corpus)[-1], first=True).solution
    text = "\n".join(" ".join(str(digit or "X") for digit in row) for row in rows)
    yield (
        "verify a filled 100x100 draft",
        f"{timed(kakuro_sat.verify, kakuro_sat.loads(text))[0]:.2f} s",
        "seconds",
    )


def jobs(corpus, folder):
    lines = [
        json.dumps({"name": r["name"], "grid": r["grid"]}) + "\n"
        for r in records("published", corpus)
    ]
    (folder / "many.jsonl").write_text("".join((lines * 10_000)[:10_000]))
    words = [*COMMAND, "verify", folder / "many.jsonl", "--json", "--jobs"]
    rounds = [
        [timed(quietly, *words, n, clock=time.perf_counter)[0] for n in (1, 2)] for _ in range(3)
    ]
    one, two = map(min, zip(*rounds, strict=True))
    yield (
        "`--jobs 2` on 10,000 puzzles (wall time)",
        f"{one / two:.2f}x ({one:.1f} s to {two:.1f} s)",
        "1.6x",
    )


def certificates(corpus, folder):
    seconds = (
        timed(kakuro_sat.certify, fifteen(corpus), folder)[0] + timed(kakuro_sat.audit, folder)[0]
    )
    yield "certify and audit a 15x15", f"{seconds:.2f} s", "about 1 s"


def diagnosis(corpus, folder):
    sys.path.insert(0, str(ROOT))
    from tests.support import independent_count

    def solvable(board, items):
        return independent_count(kakuro_sat.Puzzle(grid_of(keeping(board, items))))

    ranks, times, sizes, minimal = [], [], [], 0
    single = [
        r for r in records("typos", corpus) if len(r["fix"]) == 1 and "draft" not in r["name"]
    ]
    for record in records("typos", corpus):
        puzzle = kakuro_sat.loads(record["grid"])
        seconds, found = timed(kakuro_sat.diagnose, puzzle)
        fixes = [{(str(c.cell), c.kind, c.new) for c in fix.changes} for fix in found.fixes]
        rank = fixes.index({(c["cell"], c["kind"], c["to"]) for c in record["fix"]})
        if record in single:
            board = board_of(puzzle)
            names = {f"{clue.cell} {clue.kind}" for clue in found.conflict}
            items = {run for run in range(len(board.sums)) if board.layout.name(run) in names}
            minimal += not solvable(board, items) and all(
                solvable(board, items - {one}) for one in items
            )
            ranks.append(rank)
            times.append(seconds)
            sizes.append(len(items))
    every = len(records("typos", corpus))
    yield "typos whose true fix is offered", f"{every} of {every}", "all"
    yield (
        "one wrong clue: true fix in the first five",
        f"{mean(rank < 5 for rank in ranks):.0%}",
        "90%",
    )
    yield (
        "one wrong clue: conflict minimal, by MiniSat",
        f"{minimal} of {len(single)} (median size {median(sizes):g})",
        "all",
    )
    yield "one wrong clue: median diagnosis", f"{median(times):.2f} s", "1 s"


def slips(corpus, folder):
    close, times, blocks = [], [], []
    for record in records("slips", corpus):
        wrong, right = (kakuro_sat.loads(record[key]) for key in ("grid", "original"))
        if board_of(wrong).layout.white != board_of(right).layout.white:
            cells = [fix.cell for fix in kakuro_sat.diagnose(wrong).layout_fixes]
            blocks.append(
                any(right.grid[r - 1][c - 1] != wrong.grid[r - 1][c - 1] for r, c in cells)
            )
            continue
        seconds, found = timed(kakuro_sat.repair, wrong)
        close.append(len(found.changes) <= len(changes_between(board_of(wrong), board_of(right))))
        times.append(seconds)
    figure = f"{sum(close)} of {len(close)}, median {median(times):.2f} s"
    yield "two or three wrong clues: repair changes no more than that", figure, "92%, 1 s"
    yield "a block typed as a white cell: found", f"{sum(blocks)} of {len(blocks)}", "all"


def completing(corpus, folder):
    times = []
    for record in records("begun", corpus):
        with suppress(kakuro_sat.LimitError):
            begun = kakuro_sat.loads(record["grid"])
            times.append(timed(kakuro_sat.complete, begun, grade=record["grade"])[0])
    figure = f"{len(times)} of {len(records('begun', corpus))}, median {median(times):.2f} s"
    yield "begun puzzles completed at their grade", figure, "90%, 2 s"


def counting(corpus, folder):
    drafts = [p for p in puzzles("drafts", corpus) if len(board_of(p).layout.cells) <= 80]
    found = [timed(kakuro_sat.count, draft) for draft in drafts]
    exact = sum(seconds < 2 and counted.exact for seconds, counted in found)
    figure = f"{exact} of {len(drafts)} (worst {max(seconds for seconds, _ in found):.1f} s)"
    yield "drafts of up to 80 cells counted exactly within 2 s", figure, "80%"


def repairs(corpus, folder):
    drafts = [p for p in puzzles("drafts", corpus) if len(board_of(p).layout.cells) <= 200]
    for by in "givens", "sums":
        times, found = zip(*(timed(kakuro_sat.repair, draft, by) for draft in drafts), strict=True)
        changes = median(len(one.changes) for one in found)
        figure = f"{median(times):.1f} s (worst {max(times):.1f} s), {changes:g} changes"
        yield f"repair {len(drafts)} drafts by {by}, median", figure, "5 s"


def explaining(corpus, folder):
    published = puzzles("published", corpus)[::5]
    times, found = zip(*(timed(kakuro_sat.explain, puzzle) for puzzle in published), strict=True)
    cells = sum(len(board_of(puzzle).layout.cells) for puzzle in published)
    yield "explain, median", f"{median(times):.3f} s", "0.2 s"
    hardest = [r for r in records("hard", corpus) if r["name"].startswith(("atk-H", "gizmodo-h"))]
    if steps := [s for r in hardest for s in kakuro_sat.explain(kakuro_sat.loads(r["grid"])).steps]:
        words = [len(step.text.split()) for step in steps]
        figure = f"{sum(words):,} words, {max(words)} in the longest step"
        yield "explain the seven hardest", figure, "34,993, 120"
    yield "explain, steps a white cell", f"{sum(len(one.steps) for one in found) / cells:.2f}", "3"


def generating(corpus, folder):
    cases = [(10, None, 21, "0.3"), (15, None, 11, "1"), (30, None, 3, "5"), (100, None, 3, "10")]
    cases += [(200, None, 1, "40")]
    for side, grade, runs, target in cases + [(15, level, 5, "15") for level in kakuro_sat.Level]:
        made = [
            timed(kakuro_sat.generate, (side, side), grade=grade, seed=seed) for seed in range(runs)
        ]
        layouts = [board_of(puzzle).layout for _, puzzle in made]
        white = mean(len(layout.cells) / side**2 for layout in layouts)
        pairs = mean(len(run) == 2 for layout in layouts for run in layout.runs)
        figure = f"{median(s for s, _ in made):.2f} s, {white:.0%} white, {pairs:.0%} two-cell runs"
        yield f"generate {side}x{side} {grade or ''}".strip() + ", median", figure, f"{target} s"


def spreading(corpus, folder):
    for level in kakuro_sat.Level:
        batch = [kakuro_sat.generate((12, 12), grade=level, seed=seed) for seed in range(30)]
        quartiles = quantiles(kakuro_sat.grade(puzzle).score % 1 for puzzle in batch)
        figure = ", ".join(f"{fraction:.2f}" for fraction in quartiles)
        yield f"30 {level} 12x12: quartiles of the score's fraction", figure, "median 0.35 to 0.65"


def next_kapenta(corpus, folder):
    wanted = {"grade": "medium", "digits": 4}  # as examples/kapenta.txt is
    worst = max(timed(kakuro_sat.generate, (6, 6), seed=seed, **wanted)[0] for seed in range(30))
    yield "generate a medium 6x6 with four digits, worst of 30", f"{worst:.2f} s", "2 s"


def linting(corpus, folder):
    if published := list(puzzles("published", corpus)):
        for strict, target in (False, "90%"), (True, ""):
            passing = [one for one in published if not kakuro_sat.lint(one, strict=strict)]
            command = "lint --strict" if strict else "lint"
            figure = f"{len(passing)} of {len(published)}"
            yield f"published puzzles that pass {command}", figure, target


def patterns(corpus, folder):
    def figures(boards):
        edges = clumps = 0
        for layout in (board.layout for board in boards):
            rows = [bytes(layout.white[r * 12 + 1 : r * 12 + 12]) for r in range(1, 10)]
            sides = [rows[0], rows[-1], *(bytes(row[c] for row in rows) for c in (0, -1))]
            edges += any(bytes(5) in side for side in sides)
            squares = (
                rows[r][c : c + 2] + rows[r + 1][c : c + 2] for r in range(8) for c in range(10)
            )
            clumps += bytes(4) in squares
        lengths = [length for board in boards for length in board.layout.lengths]
        shares = [edges / len(boards), clumps / len(boards), mean(n == 2 for n in lengths)]
        shares += [mean(n > 5 for n in lengths), sum(lengths) / 198 / len(boards)]
        return ", ".join(f"{share:.0%}" for share in shares)

    what = "five blocks along an edge, a clump, two-cell runs, runs over five, white"
    ours = [board_of(kakuro_sat.generate((9, 11), seed=seed)) for seed in range(200)]
    yield f"200 of ours at 9x11: {what}", figures(ours), "8%, 35%"
    if theirs := [
        board_of(p) for p in puzzles("published", corpus) if (p.rows, p.cols) == (10, 12)
    ]:
        yield f"the same of {len(theirs)} published ones", figures(theirs), ""
    for digits in 3, 4:
        medians = [
            median(timed(kakuro_sat.generate, (n, n), digits=digits, seed=s)[0] for s in range(5))
            for n in (10, 15, 20)
        ]
        figure = ", ".join(f"{seconds:.2f} s" for seconds in medians)
        yield f"generate 10x10, 15x15, 20x20 with {digits} digits, median", figure, ""


def books(corpus, folder):
    quietly(
        *COMMAND,
        "generate",
        "--size",
        "10x10",
        "--count",
        100,
        "--seed",
        1,
        "--jobs",
        0,
        "-o",
        folder,
    )
    yield "a book of 100 puzzles of 10x10", f"{timed(kakuro_sat.book, folder)[0]:.1f} s", "20 s"
    (folder / "book.pdf").write_bytes(kakuro_sat.book(folder))
    yield "verify that book", with_peak("verify", folder / "book.pdf"), ""


def pictures(corpus, folder):
    sys.path.insert(0, str(ROOT))
    from tests.scanning.painting import STYLES, painted, sample

    def tally(cases):
        exact = silent = 0
        for file, puzzle in cases:
            with suppress(kakuro_sat.InputError):
                found = kakuro_sat.scan(file)[0]
                exact += found.puzzle == puzzle
                silent += found.puzzle != puzzle and not found.doubts
        return f"{exact} of {len(cases)} exact, {silent} wrong with no doubt"

    painted(fifteen(corpus), STYLES["black"]).save(folder / "shot.png")
    yield "scan a 15x15 screenshot", with_peak("scan", folder / "shot.png"), "5 s"
    drawn = [sample(style, 1000 + at)[:2] for at, style in enumerate(sorted([*STYLES] * 4))]
    yield "drawn pictures", tally(drawn), ""
    if corpus and (index := Path(corpus, "pictures", "expected.jsonl")).exists():
        known = map(json.loads, index.read_text("utf-8").splitlines())
        real = [(index.with_name(one["file"]), kakuro_sat.loads(one["grid"])) for one in known]
        yield "real pictures", tally(real), "20, and none"


def workbench(corpus, folder):
    from playwright.sync_api import sync_playwright

    puzzle = fifteen(corpus)
    (folder / "p.txt").write_text(kakuro_sat.dumps(puzzle))
    # From the key press to the frame after the verdict is written.
    edit = """key => new Promise(done => {
        const start = performance.now(), card = document.querySelector('#verdict-card');
        const watch = new MutationObserver(() => {
            if (card.dataset.verdict === 'checking') return;
            watch.disconnect();
            requestAnimationFrame(() => done(performance.now() - start));
        });
        watch.observe(card, {attributes: true});
        const press = new KeyboardEvent('keydown', {key, bubbles: true});
        document.querySelector('#board').dispatchEvent(press);
    })"""
    words = [*COMMAND, "serve", folder / "p.txt", "--no-browser", "--port", "0"]
    with subprocess.Popen(
        words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(
                    executable_path=shutil.which("chromium-headless-shell")
                )
                page = browser.new_page()
                page.goto(server.stdout.readline().split()[4])
                page.wait_for_selector("#verdict-card[data-verdict=unique]")
                layout, times = board_of(puzzle).layout, []
                for run in range(0, layout.across_runs, 2):
                    page.click(f"#{layout.place(layout.clue_cell(run))}")
                    for key in "9" if board_of(puzzle).sums[run] != 9 else "8", "Delete":
                        times.append(page.evaluate(edit, key))
                        page.wait_for_timeout(150)
                    page.keyboard.press("Control+z")
                    page.keyboard.press("Control+z")
        finally:
            server.send_signal(signal.SIGINT)
    yield (
        "workbench: edit to verdict on a 15x15, median (wall time)",
        f"{median(times):.0f} ms",
        "150 ms",
    )


TARGETS = [
    startup,
    scaling,
    filled,
    jobs,
    certificates,
    diagnosis,
    slips,
    completing,
    counting,
    repairs,
    explaining,
    generating,
    spreading,
    next_kapenta,
    linting,
    patterns,
    books,
    pictures,
    workbench,
]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpus", nargs="?", help="a folder of .jsonl sets; without it, seeded ones"
    )
    parser.add_argument("--only", nargs="+", choices=[target.__name__ for target in TARGETS])
    arguments = parser.parse_args()
    print(f"{machine()}\n\n| what | measured | target |\n| --- | --- | --- |")
    for target in TARGETS:
        if not arguments.only or target.__name__ in arguments.only:
            with tempfile.TemporaryDirectory() as folder:
                for cells in target(arguments.corpus, Path(folder)):
                    print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
