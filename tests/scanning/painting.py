"""Pictures of puzzles in random styles, drawn with none of the project's drawing code."""

import io
import random
from pathlib import Path
from typing import NamedTuple

import pytest

from kakuro_sat import Black, generate, solve

np = pytest.importorskip("numpy")
cv2 = pytest.importorskip("cv2")
reportlab = pytest.importorskip("reportlab")
pytest.importorskip("onnxruntime")

from PIL import Image, ImageDraw, ImageFilter, ImageFont  # noqa: E402

FONTS = [
    Path(reportlab.__file__).with_name("fonts") / name
    for name in ("Vera.ttf", "VeraBd.ttf", "VeraIt.ttf", "_a______.pfb", "_ab_____.pfb",
                 "_er_____.pfb", "_eb_____.pfb", "cob_____.pfb")
]  # fmt: skip
_FINE = 3  # drawn this many times too large, for smooth edges


class Style(NamedTuple):
    clue: str = "black"  # the ground of a cell with a sum
    ink: str = "white"
    block: str | None = "black"  # None leaves it undrawn
    white: str = "white"
    rule: str = "black"
    paper: str = "white"
    sums: str = "corners"  # or swapped, rising, sides, discs, halves, inline, centred, stacked
    diagonal: str = "clues"  # or all, none
    gap: float = 0  # between rounded tiles, in cells
    stretch: float = 1
    size: float = 1  # of the sums
    weight: float = 1  # of the rules
    texture: str = ""  # of the blocks: hatched, crossed, dotted or shaded
    inset: float = 0  # of a box drawn inside each white cell, in cells
    frame: bool = True  # whether black cells are ruled


STYLES = {
    "black": Style(),
    "black, all crossed": Style(diagonal="all", rule="#777"),
    "grey": Style("#c8c8c8", "black", "#c8c8c8"),
    "grey among black": Style("#d8d8d8", "black"),
    "pale": Style("#eee", "#555", "#eee", rule="#aaa", diagonal="all"),
    "lines only": Style("white", "black", "white", diagonal="all"),
    "white among grey": Style("white", "black", "#888"),
    "white halves": Style(ink="black", sums="halves"),
    "discs": Style("#555", "black", "#555", sums="discs", diagonal="all"),
    "no diagonal": Style("#345", "white", "#345", diagonal="none"),
    "sums at the sides": Style("#fc8", "#402", "#a64", sums="sides", diagonal="none"),
    "inline": Style("#222", "#ff8", "#222", rule="#999", sums="inline", diagonal="none"),
    "night": Style("#111", "#ddd", "#111", "#3a3f48", "#667", "#181a20"),
    "tiles": Style("#4a6fa5", "white", "#2b3d5c", rule="#dde", paper="#dde", gap=0.07),
    "no blocks": Style("#bde", "#024", None, rule="#246", paper="#f4f0e0"),
    "spreadsheet": Style("#bbb", "black", "#444", rule="#888", stretch=1.5),
    "wide cells": Style("#000", "white", sums="inline", diagonal="none", stretch=2.6, size=1.9),
    "swapped": Style("#ccc", "#00a", "#666", sums="swapped"),
    "rising": Style("#444", "white", "#444", sums="rising"),
    "dark on dark": Style("#3c3c3c", "#aaa", "#222", "#555", "black", "#222"),
    "thick rules": Style("#999", "black", "#999", weight=2.5, size=0.85),
    "small sums": Style("#dcb", "#321", "#dcb", size=0.72),
    "large sums": Style("#203", "#fff", "#203", size=1.25),
    "tabs": Style("#e8eef8", "#124", None, "#cdf", "#89b", "#e8eef8", "halves", "none"),
    "red on black": Style("black", "#e33", "black", rule="#555"),
    "blue cells": Style("white", "#036", "#ddd", "#acf", "#036", diagonal="all"),
    "hatched": Style("white", "black", "white", texture="hatched"),
    "blocks with an X": Style("white", "black", "white", texture="crossed"),
    "halftone": Style("#ddd", "black", "white", texture="dotted"),
    "shaded buttons": Style("#567", "white", "#567", texture="shaded", gap=0.05, rule="#234"),
    "stacked": Style("#333", "white", "#333", sums="stacked", diagonal="none", rule="#999"),
    "web form": Style("#ccc", "black", "#333", inset=0.14),
    "wide gaps": Style("#fb6", "black", None, "white", "#999", "#cde", gap=0.2),
    "bare sums": Style("white", "black", None, frame=False),
    "bare sums, no diagonal": Style(
        "white", "black", None, sums="sides", diagonal="none", frame=False
    ),
    "no rules": Style("#456", "white", "#456", rule="#456"),
    "tall cells": Style("#bbb", "black", "#444", stretch=0.75, size=0.8),
    "faint rules": Style("black", "white", rule="#e8e8e8"),
    "neon": Style("black", "#0f0", "black", "black", "#0a0", "black", diagonal="all"),
}
# Its clues have the colour of its white cells, so it is read from screenshots but not in all light.
LONE_SUMS_CENTRED = Style("#ddd", "black", "#ddd", "#ddd", sums="centred", texture="hatched")


def puzzle_for(seed, most=11):
    rng = random.Random(seed)
    return generate((rng.randint(5, most), rng.randint(5, most)), seed=seed)


def _sums(pen, box, square, style, font, rule):
    left, top, right, bottom = box
    width, height = right - left, bottom - top
    if style.sums == "inline":
        text = f"{square.down or ''}\\{square.across or ''}"
        pen.text((left + width / 2, top + height / 2), text, style.ink, font, "mm")
        return
    if style.sums == "centred" and not all(square):
        pen.text((left + width / 2, top + height / 2), str(max(square)), style.ink, font, "mm")
        return
    near, far = (0.42, 0.78) if style.sums == "sides" else (0.28, 0.72)
    for total, x, y, corner in (
        (square.across, far, near, (right, top)),
        (square.down, near, far, (left, bottom)),
    ):
        if not total:
            continue
        x, y = {"swapped": (y, x), "rising": (x, 1 - y), "stacked": (0.5, y)}.get(
            style.sums, (x, y)
        )
        x, y, radius = left + x * width, top + y * height, 0.245 * height
        if style.sums == "halves":
            pen.polygon([(left, top), corner, (right, bottom)], style.white, style.rule, rule)
        if style.sums == "discs":
            pen.ellipse((x - radius, y - radius, x + radius, y + radius), style.white)
        pen.text((x, y), str(total), style.ink, font, "mm")


def _texture(pen, box, style, rule):
    left, top, right, bottom = box
    side = right - left
    if style.texture == "hatched":
        for step in np.linspace(0, side, 8):
            pen.line((left, top + step, left + step, top), style.ink, rule // 2 + 1)
            pen.line((left + step, bottom, right, top + step), style.ink, rule // 2 + 1)
    elif style.texture == "crossed":
        pen.line(box, style.ink, rule)
        pen.line((left, bottom, right, top), style.ink, rule)
    elif style.texture == "dotted":
        for x, y in np.mgrid[0.05:1:0.1, 0.05:1:0.1].reshape(2, -1).T * side + (left, top):
            pen.ellipse((x - side / 40, y - side / 40, x + side / 40, y + side / 40), "black")


def _shade(picture, box):
    """Lighter at the top and darker at the bottom, as a button is."""
    box = tuple(map(round, box))
    tile = np.asarray(picture.crop(box))
    light = np.linspace(1.5, 0.6, len(tile))[:, None, None]
    picture.paste(Image.fromarray((tile * light).clip(0, 255).astype(np.uint8)), box)


def painted(puzzle, style, seed=0, cell=48, entries=None, marks=False):
    """With `marks`, some cells have pencil marks, and one is highlighted."""
    rng = random.Random(seed)
    high, wide = cell * _FINE, round(cell * style.stretch) * _FINE
    picture = Image.new("RGB", ((puzzle.cols + 2) * wide, (puzzle.rows + 3) * high), style.paper)
    pen, face = ImageDraw.Draw(picture), rng.choice(FONTS)
    size = {"inline": 0.27, "discs": 0.3}.get(style.sums, rng.uniform(0.29, 0.36)) * style.size
    small, large, tiny = (ImageFont.truetype(face, high * s) for s in (size, 0.65, 0.24))
    rule = max(_FINE, round(high * rng.uniform(0.015, 0.04) * style.weight))
    text = "black" if style.white == "white" else style.ink
    pen.text((wide, high * 0.9), f"Kakuro {seed + 17}", text, large)
    pen.text((wide, (puzzle.rows + 2.2) * high), "Use the digits 1 to 9. Time: 12:45", text, small)
    cells = [(r, c, square) for r, row in enumerate(puzzle.grid) for c, square in enumerate(row)]
    lit = rng.choice([(r, c) for r, c, square in cells if square == 0]) if marks else None
    for r, c, square in cells:
        left, top = (c + 1 + style.gap / 2) * wide, (r + 2 + style.gap / 2) * high
        box = left, top, left + wide * (1 - style.gap), top + high * (1 - style.gap)
        black = isinstance(square, Black)
        ground = (style.clue if any(square) else style.block) if black else style.white
        if ground is None:
            continue
        ground = rng.choice(["#fe8", "#9cf", "#afa"]) if (r, c) == lit else ground
        ruled = [edge + out * rule / 2 for edge, out in zip(box, (-1, -1, 1, 1), strict=True)]
        if style.frame or not black:
            pen.rounded_rectangle(
                ruled, high * min(0.12, style.gap * 1.5), ground, style.rule, rule
            )
        if style.inset and not black:
            inner = np.array(box) + style.inset * high * np.array([1, 1, -1, -1])
            pen.rectangle(inner.tolist(), None, "#888", _FINE)
        if black:
            if style.texture == "shaded":
                _shade(picture, box)
            elif not any(square):
                _texture(pen, box, style, rule)
            needs_one = all(square) if style.sums == "centred" else any(square)
            if style.diagonal == "all" or (style.diagonal == "clues" and needs_one):
                ends = (box[0], box[3], box[2], box[1]) if style.sums == "rising" else box
                pen.line(ends, style.white if style.sums == "discs" else style.ink, rule)
            if any(square):
                _sums(pen, box, square, style, small, rule)
        elif entries and entries[r][c]:
            pen.text((left + wide / 2, top + high / 2), str(entries[r][c]), text, large, "mm")
        elif marks and rng.random() < 0.4:
            for d in rng.sample(range(9), rng.randint(2, 6)):
                at = left + wide * (0.22 + d % 3 * 0.26), top + high * (0.22 + d // 3 * 0.26)
                pen.text(at, str(d + 1), "#777", tiny, "mm")
    return picture.reduce(_FINE)


def in_triangles(puzzle, seed=0, cell=64, ground="#ccc", ink="black", ruled=True, changed=None):
    """Each sum in a triangle at both ends of its run. `changed` has other texts for some, by the
    run's first cell, its direction and the end, which is 0 or 1."""
    rng, side = random.Random(seed), cell * _FINE
    picture = Image.new("RGB", ((puzzle.cols + 3) * side, (puzzle.rows + 3) * side), "white")
    pen = ImageDraw.Draw(picture)
    font = ImageFont.truetype(rng.choice(FONTS), side * rng.uniform(0.21, 0.25))
    rule = round(side * rng.uniform(0.015, 0.03))
    for run in puzzle.runs:
        step = np.array((1, 0) if run.direction == "across" else (0, 1))
        for end, (row, col), out in (0, run.cells[0], -step), (1, run.cells[-1], step):
            base, aside = (np.array((col, row)) + 0.5 + out / 2) * side, step[::-1] * side / 2
            corners = [tuple(at) for at in (base - aside, base + out * side / 2, base + aside)]
            pen.polygon(corners, ground)
            if ruled:
                pen.line(corners, "black" if ink == "black" else "white", rule)
            text = (changed or {}).get((run.cells[0], run.direction, end), run.total)
            pen.text(tuple(base + out * side * 0.18), str(text), ink, font, "mm")
    for row, col in {cell for run in puzzle.runs for cell in run.cells}:
        box = np.array((col, row, col + 1, row + 1)) * side + np.array((-1, -1, 1, 1)) * rule / 2
        pen.rectangle(box.tolist(), None, "black", rule)
    return picture.reduce(_FINE)


def table(size, text):
    """No puzzle: `size` rows and columns, with the same text in every cell."""
    picture = Image.new("RGB", (size * 40 + 21, size * 40 + 21), "white")
    pen, font = ImageDraw.Draw(picture), ImageFont.truetype(FONTS[0], 18)
    for x, y in np.ndindex(size, size):
        left, top = 10 + 40 * x, 10 + 40 * y
        pen.rectangle((left, top, left + 40, top + 40), None, "black")
        pen.text((left + 20, top + 20), text, "black", font, "mm")
    return picture


def in_a_sheet(puzzle, style, rows, cols):
    """In the faint cells of a spreadsheet, three from its top and its left."""
    pixels = np.full((rows * 40, cols * 40, 3), 255, np.uint8)
    pixels[::40] = pixels[:, ::40] = 205
    sheet = Image.fromarray(pixels)
    grid = (40, 80, 41 + 40 * puzzle.cols, 81 + 40 * puzzle.rows)
    sheet.paste(painted(puzzle, style, cell=40).crop(grid), (120, 120))
    return sheet


def some_entries(puzzle, seed, share=0.5):
    rng = random.Random(seed)
    rows = solve(puzzle).solution
    return tuple(tuple(d and d * (rng.random() < share) for d in row) for row in rows)


def photographed(picture, seed):
    """On a table: tilted, in perspective, unevenly lit, blurred and grainy."""
    rng = np.random.default_rng(seed)
    width, height = picture.size
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    turn = np.radians(rng.uniform(-12, 12))
    spin = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    size = np.array([width, height]) + max(width, height) * 0.35
    moved = (corners - corners[2] / 2) @ spin + size / 2
    moved += rng.uniform(-0.04, 0.04, (4, 2)) * min(width, height)
    matrix = cv2.getPerspectiveTransform(corners, np.float32(moved))
    pixels = cv2.warpPerspective(
        np.asarray(picture), matrix, size.astype(int), borderValue=(120, 90, 60)
    )
    light = cv2.resize(rng.uniform(0.55, 1, (3, 3)), size.astype(int), None, 0, 0, cv2.INTER_CUBIC)
    pixels = (pixels * 0.85 + 25) * light[..., None] * (1, 0.96, 0.88)
    pixels += rng.normal(0, 4, pixels.shape)
    blur = ImageFilter.GaussianBlur(rng.uniform(0.5, 1.1))
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).filter(blur)


def from_an_angle(picture, side, slope, roll):
    """Tipped by `slope` degrees about a line at `side` degrees, and then turned by `roll`."""
    width, height = picture.size
    corners = np.float32([[0, 0], [width, 0], [width, height], [0, height]])
    hinge = np.array([np.cos(np.radians(side)), np.sin(np.radians(side)), 0])
    tip, spin = (
        cv2.Rodrigues(np.radians(turn))[0] for turn in (slope * hinge, np.array([0.0, 0, roll]))
    )
    in_space = np.insert(corners - corners[2] / 2, 2, 0, axis=1) @ (spin @ tip).T
    distance = 1.4 * max(width, height)
    seen = in_space[:, :2] * distance / (distance + in_space[:, 2:])
    seen -= seen.min(axis=0) - 20
    matrix = cv2.getPerspectiveTransform(corners, np.float32(seen))
    size = (seen.max(axis=0) + 20).astype(int)
    return Image.fromarray(
        cv2.warpPerspective(np.asarray(picture), matrix, size, borderValue=(120, 90, 60))
    )


def as_file(picture, format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def sample(name, seed):
    """A file, its puzzle and its entries. Seeds go round: clean, small JPEG, in play, photo."""
    puzzle, kind = puzzle_for(seed), seed % 4
    entries = some_entries(puzzle, seed, 0.5 * (kind >= 2))
    picture = painted(puzzle, STYLES[name], seed, (50, 34, 44, 62)[kind], entries, marks=kind == 2)
    picture = photographed(picture, seed) if kind == 3 else picture
    return as_file(picture, "JPEG", quality=65) if kind % 2 else as_file(picture), puzzle, entries
