"""The CPU time of whole commands with each kernel, and as a share of the last release's.

python benchmarks/release.py [CORPUS] [--commit 546b8e7] [--only WORD]

Each figure is the best of three. `--only 'make run'` times a first install instead, by the clock.
"""

import argparse
import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from sets import cpu_seconds, machine, records

import kakuro_sat
from kakuro_sat.core.puzzle import board_of

ROOT = Path(__file__).resolve().parent.parent
TRIES, SECONDS_WORTH_RETRYING = 3, 30


def drafts(corpus, folder, least, most):
    for record in records("drafts", corpus):
        if least <= len(board_of(kakuro_sat.loads(record["grid"])).layout.cells) <= most:
            (path := folder / f"{record['name']}.txt").write_text(record["grid"])
            yield path


def work(corpus, folder):
    """Each piece of work, as the commands that make it up."""
    lines = [
        json.dumps({"name": r["name"], "grid": r["grid"]}) for r in records("published", corpus)
    ]
    (whole := folder / "whole.jsonl").write_text("\n".join(lines))
    yield f"verify {len(lines)} published puzzles", [["verify", whole]]
    (tenth := folder / "tenth.jsonl").write_text("\n".join(lines[::10]))
    some = f"{len(lines[::10])} published puzzles"
    yield f"verify --confirm {len(lines)} published puzzles", [["verify", "--confirm", whole]]
    yield f"export {some}", [["export", tenth, "-o", "formulas"]]
    yield f"certify {some}", [["certify", tenth, "-o", "certificates"]]
    yield f"certify and audit {some}", [["certify", tenth, "-o", "made"], ["audit", "made"]]
    yield f"grade {len(lines)} published puzzles", [["grade", whole]]
    yield "verify a dense, loose 60x60 draft", [["verify", ROOT / "benchmarks/loose-60.txt"]]
    large = drafts(corpus, folder, 400, 10**6)
    yield "diagnose drafts of 400 cells or more", [["diagnose", path] for path in large]
    for by in "sums", "givens":
        middling = drafts(corpus, folder, 100, 200)
        yield (
            f"repair drafts of 100 to 200 cells by {by}",
            [["repair", p, "--by", by] for p in middling],
        )
    batch = ["generate", "--size", "15x15", "--seed", 1, "--count", 20, "-o", "batch"]
    yield "generate 20 puzzles of 15x15", [batch]


def unpack(commit, folder):
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)


def checked_out(commit, folder):
    """The folder, with that commit in it. Neither it nor this tree is then compiled while timed."""
    unpack(commit, folder)
    build = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
    subprocess.run(build, cwd=folder, check=True, capture_output=True)
    for source in folder, ROOT:
        compileall.compile_dir(source / "kakuro_sat", quiet=1)
    return folder


def environment_for(source, kernel=""):
    return os.environ | {"PYTHONPATH": str(source), "KAKURO_SAT_KERNEL": kernel}


def seconds_of(commands, source, kernel=""):
    environment = environment_for(source, kernel)
    tries = []
    while len(tries) < TRIES and sum(tries) < SECONDS_WORTH_RETRYING:
        start = cpu_seconds()
        with tempfile.TemporaryDirectory() as folder:
            for words in commands:
                line = [sys.executable, "-m", "kakuro_sat", *map(str, words)]
                done = subprocess.run(line, cwd=folder, env=environment, capture_output=True)
                assert done.returncode in (0, 3), done.stderr
        tries.append(cpu_seconds() - start)
    return min(tries)


def first_run(commit):
    """The wall time of `make run` in a fresh copy of a commit."""
    with tempfile.TemporaryDirectory() as folder:
        unpack(commit, folder)
        start = time.perf_counter()
        subprocess.run(["make", "run"], cwd=folder, check=True, capture_output=True)
        return time.perf_counter() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?")
    parser.add_argument("--commit", default="546b8e7")
    parser.add_argument("--only", default="")
    arguments = parser.parse_args()
    print(f"{machine()}\n\n| work | compiled, s | Python, s | of {arguments.commit} |")
    print(f"{'| --- ' * 4}|")
    if arguments.only == "make run":
        turns = [(first_run("HEAD"), first_run(arguments.commit)) for _ in range(TRIES)]
        now, then = map(min, zip(*turns, strict=True))
        print(f"| make run | {now:.0f} | | {now / then:.2f} |")
        return
    with tempfile.TemporaryDirectory() as name:
        old = checked_out(arguments.commit, Path(name))
        for title, commands in work(arguments.corpus, old):
            if commands and arguments.only in title:
                then, now = seconds_of(commands, old), seconds_of(commands, ROOT)
                interpreted = seconds_of(commands, ROOT, "python")
                print(f"| {title} | {now:.2f} | {interpreted:.2f} | {now / then:.2f} |", flush=True)


if __name__ == "__main__":
    main()
