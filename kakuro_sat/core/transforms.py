"""The changes that keep a puzzle's number of solutions. Shuffling its digits is not one of them."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

from kakuro_sat.core.board import Board, Layout
from kakuro_sat.core.errors import InputError
from kakuro_sat.core.highlights import Highlight
from kakuro_sat.core.puzzle import (
    Puzzle,
    board_of,
    partial_fill,
    typed_answer,
    with_board,
    with_remarks,
    written_in,
)
from kakuro_sat.core.remarks import TYPED_IN


def transform(
    puzzle: Puzzle,
    *,
    transpose: bool = False,
    mirror: bool = False,
    flip: bool = False,
    complement: bool = False,
) -> Puzzle:
    """Turn a puzzle about, or complement its digits. Clues stay before their runs.

    `mirror` exchanges left and right, `flip` top and bottom, `transpose` rows and columns, in that
    order. `complement` replaces each digit d by N+1-d.
    """
    board = board_of(puzzle)
    if complement:
        board = _complemented(board)
    if transpose or mirror or flip:
        board = _moved(board, transpose, mirror, flip)
    if board is board_of(puzzle):
        return puzzle
    made = with_board(replace(puzzle, highlights=()), board)
    # A doubt still names its cell as the user's file has it.
    typed_in = [remark for remark in puzzle.remarks if remark.topic == TYPED_IN]
    made = with_remarks(made, [*puzzle.doubts, *typed_in])
    if puzzle.highlights:
        highlights = _moved_highlights(puzzle, board.layout, transpose, mirror, flip)
        made = replace(made, highlights=tuple(highlights))
    if not (fill := partial_fill(puzzle) or typed_answer(puzzle)):
        return made
    how = {"transpose": transpose, "mirror": mirror, "flip": flip, "complement": complement}
    grid = transform(Puzzle(written_in(puzzle, fill), puzzle.digits), **how).grid
    moved = tuple(tuple(s if isinstance(s, int) else None for s in row) for row in grid)
    return replace(made, fill=moved)


def _moved_highlights(
    puzzle: Puzzle, new: Layout, transpose: bool, mirror: bool, flip: bool
) -> Iterator[Highlight]:
    """Move the highlights. A clue's follows its run, since a mirror moves it to the other end."""
    old = board_of(puzzle).layout
    _, image = _movement(old, transpose, mirror, flip)
    for highlight in puzzle.highlights:
        if highlight.part == "cell":
            yield Highlight(new.place(image(old.index(highlight.cell))))
            continue
        cells = old.runs[old.run_of(*highlight)]
        first = min(map(image, cells))
        was_across = highlight.part == "across"
        if was_across != transpose:
            yield Highlight(new.place(first - 1), "across")
        else:
            yield Highlight(new.place(first - new.cols), "down")


def _complemented(board: Board) -> Board:
    top = board.digits + 1
    sums = []
    for run, total in enumerate(board.sums):
        whole = top * len(board.layout.runs[run])
        if total >= whole:
            raise InputError(f"{board.layout.name(run)} is {total}, too much to have a complement")
        sums.append(whole - total if total else 0)
    return board._replace(sums=sums, givens={c: top - digit for c, digit in board.givens.items()})


def _movement(
    old: Layout, transpose: bool, mirror: bool, flip: bool
) -> tuple[tuple[int, int], Callable[[int], int]]:
    """The rows and columns of the moved grid, and where in it each white cell goes."""
    # Reversing all but the first line keeps the clue edge in place. Without an edge, add one.
    new_rows = 1 if flip and any(old.white[: old.cols]) else 0
    new_cols = 1 if mirror and any(old.white[:: old.cols]) else 0
    rows, cols = old.rows + new_rows, old.cols + new_cols

    def image(cell: int) -> int:
        r, c = divmod(cell, old.cols)
        if flip:
            r = old.rows - r
        if mirror:
            c = old.cols - c
        return c * rows + r if transpose else r * cols + c

    shape = (cols, rows) if transpose else (rows, cols)
    return shape, image


def _moved(board: Board, transpose: bool, mirror: bool, flip: bool) -> Board:
    old = board.layout
    (rows, cols), image = _movement(old, transpose, mirror, flip)
    whites = set(map(image, old.cells))
    new = Layout(rows, cols, [cell in whites for cell in range(rows * cols)])
    sums = [0] * len(new.runs)
    for run, total in enumerate(board.sums):
        was_across = run < old.across_runs
        runs = new.across if was_across != transpose else new.down
        sums[runs[image(old.runs[run][0])]] = total
    return Board(new, sums, {image(c): digit for c, digit in board.givens.items()}, board.digits)


def images(board: Board) -> Iterator[Board]:
    """The board under each of the eight symmetries of a square."""
    return (_moved(board, *how) for how in product((False, True), repeat=3))


def versions(board: Board) -> Iterator[Board]:
    """The board turned and mirrored every way, with its digits and with their complements."""
    yield from images(board)
    with suppress(InputError):  # a mistyped sum may have no complement
        yield from images(_complemented(board))


def places(layout: Layout) -> dict[int, tuple[int, int]]:
    """Each white cell's row and column, counted so that no margin of blocks matters."""
    found = {cell: divmod(cell, layout.cols) for cell in layout.cells}
    top, left = map(min, zip(*found.values(), strict=True))
    return {cell: (r - top, c - left) for cell, (r, c) in found.items()}


def fingerprint(board: Board) -> tuple[object, ...]:
    """The same for two boards just if one is a version of the other."""

    def facts(version: Board) -> tuple[Any, ...]:
        layout = version.layout
        givens = [version.givens.get(cell, 0) for cell in layout.cells]
        return tuple(places(layout).values()), tuple(version.sums), tuple(givens), board.digits

    return min(map(facts, versions(board)))


def pattern_of(layout: Layout) -> tuple[tuple[int, ...], ...]:
    """The same for two layouts just if one is a turned or mirrored other."""
    cells = list(places(layout).values())
    rows, cols = map(max, zip(*cells, strict=True))
    turned = []
    for flip, mirror, transpose in product((False, True), repeat=3):
        image = [(rows - r if flip else r, cols - c if mirror else c) for r, c in cells]
        if transpose:
            image = [(c, r) for r, c in image]
        turned.append(tuple(sorted(image)))
    return min(turned)
