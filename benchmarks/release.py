"""Whole commands as a share of an earlier commit's CPU time, with each kernel.

python benchmarks/release.py [CORPUS] [--commit 7d61776] [--only WORD]
"""

import argparse
import compileall
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from sets import cpu_seconds, machine, records

import kakuro_sat
from kakuro_sat.core.puzzle import board_of

ROOT = Path(__file__).resolve().parent.parent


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
    (folder / "many.jsonl").write_text("\n".join((lines * 3000)[:3000]))
    yield "verify 3,000 published puzzles", [["verify", folder / "many.jsonl"]]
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


def checked_out(commit, folder):
    """The folder, with that commit in it. Neither it nor this tree is then compiled while timed."""
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
    if (folder / "kakuro_sat" / "kernel").is_dir():
        build = [sys.executable, "setup.py", "--quiet", "build_ext", "--inplace"]
        subprocess.run(build, cwd=folder, check=True, capture_output=True)
    for source in folder, ROOT:
        compileall.compile_dir(source / "kakuro_sat", quiet=1)
    return folder


def environment_for(source, kernel=""):
    return os.environ | {"PYTHONPATH": str(source), "KAKURO_SAT_KERNEL": kernel}


def seconds_of(commands, source, kernel=""):
    environment = environment_for(source, kernel)
    start = cpu_seconds()
    for words in commands:
        with tempfile.TemporaryDirectory() as folder:
            line = [sys.executable, "-m", "kakuro_sat", *map(str, words)]
            done = subprocess.run(line, cwd=folder, env=environment, capture_output=True, text=True)
            assert done.returncode in (0, 3), done.stderr
    return cpu_seconds() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", nargs="?")
    parser.add_argument("--commit", default="7d61776")
    parser.add_argument("--only", default="")
    arguments = parser.parse_args()
    print(f"{machine()}\n\n| work | {arguments.commit}, s | compiled | Python |\n{'| --- ' * 4}|")
    with tempfile.TemporaryDirectory() as name:
        old = checked_out(arguments.commit, Path(name))
        for title, commands in work(arguments.corpus, old):
            if commands and arguments.only in title:
                then = seconds_of(commands, old)
                shares = [f"{seconds_of(commands, ROOT, k) / then:.2f}" for k in ("", "python")]
                print(f"| {title} | {then:.1f} | {' | '.join(shares)} |", flush=True)


if __name__ == "__main__":
    main()
