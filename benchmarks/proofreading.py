"""The CPU time of reading a book of ours and some hopeless pictures, beside an earlier commit.

python benchmarks/proofreading.py [--commit 546b8e7] [--puzzles 24] [--only WORD]
"""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from release import ROOT, checked_out, environment_for
from sets import cpu_seconds, machine

import kakuro_sat

sys.path.insert(0, str(ROOT))

from tests.scanning.painting import STYLES, Image, ImageFilter, np, painted, photographed, table


def blurred_photo():
    drawn = painted(kakuro_sat.generate((20, 20), seed=1), STYLES["black"], cell=40)
    return photographed(drawn, 4).filter(ImageFilter.GaussianBlur(1.5))


def noise():
    return Image.fromarray(np.random.default_rng(0).integers(0, 255, (3000, 3000, 3), np.uint8))


HOPELESS = {
    "noise, 3,000 pixels a side": noise,
    "graph paper of 70x70": lambda: table(70, ""),
    "a table of 60x60 numbers": lambda: table(60, "38"),
    "a blurred photo of a 20x20": blurred_photo,
}


def verified(path, source):
    """The CPU seconds of the whole process, and its exit code."""
    start = cpu_seconds()
    line = [sys.executable, "-P", "-m", "kakuro_sat", "verify", path]
    done = subprocess.run(line, env=environment_for(source), capture_output=True)
    return cpu_seconds() - start, done.returncode


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--commit", default="546b8e7")
    parser.add_argument("--puzzles", type=int, default=24)
    parser.add_argument("--only", default="")
    arguments = parser.parse_args()
    print(f"{machine()}\n\n| verify | {arguments.commit}, s | this tree, s |\n{'| --- ' * 3}|")
    with tempfile.TemporaryDirectory() as name:
        old = checked_out(arguments.commit, Path(name))
        title = f"a book of {arguments.puzzles} puzzles of 10x10, for each puzzle"
        if arguments.only in title:
            puzzles = [kakuro_sat.generate((10, 10), seed=n) for n in range(arguments.puzzles)]
            (book := old / "book.pdf").write_bytes(kakuro_sat.book(puzzles))
            (then, old_code), (now, code) = verified(book, old), verified(book, ROOT)
            assert old_code == code == 0
            print(f"| {title} | {then / len(puzzles):.2f} | {now / len(puzzles):.2f} |", flush=True)
        for title, draw in HOPELESS.items():
            if arguments.only in title:
                draw().save(picture := old / "picture.bmp")
                # The earlier commit is left out, since it takes minutes and gigabytes on some.
                print(f"| {title} | | {verified(picture, ROOT)[0]:.1f} |", flush=True)


if __name__ == "__main__":
    main()
