"""Where a grid stands on a spreadsheet, and the labels and the size around it, change nothing."""

import io
from itertools import product

import pytest

from kakuro_sat import InputError, load, loads

CLUED = ["X 3\\ 12\\ X", "\\4 . . 7\\", "\\14 . . .", "X \\3 . ."]
FILL = ["3 1 X 4 2", "2 7 5 1 3", "X 9 8 2 X", "4 2 X 3 1", "1 3 X 5 2"]
LAYOUT = ["X X X X", "X . . X", "X . . .", "X X . ."]


def sheet(grid, left=0, right=0, empty=".", labels="", size=None, size_column=0):
    """The grid's rows of fields, between blank columns. A size is given as its fields."""
    rows = [[empty if cell == "." else cell for cell in row.split()] for row in grid]
    names = [str(number) for number in range(1, len(rows) + 1)]
    if "below-edge" in labels:
        names = ["", *names[:-1]]
    if "top" in labels:
        rows, names = [list("123456789"[: len(rows[0])]), *rows], ["", *names]
    if "left" in labels:
        rows = [[name, *row] for name, row in zip(names, rows, strict=True)]
    if "right" in labels:
        rows = [[*row, name] for name, row in zip(names, rows, strict=True)]
    rows = [[""] * left + row + [""] * right for row in rows]
    if size:
        line = [""] * size_column + size
        rows.insert(0, line + [""] * (len(rows[0]) - len(line)))
    return rows


def as_text(rows, separator=","):
    return "".join(separator.join(row) + "\n" for row in rows)


@pytest.mark.parametrize("labels", ["left", "left top", "left right", "left below-edge"])
@pytest.mark.parametrize("separator", ",;\t")
def test_row_labels_in_any_column_are_left_out(labels, separator):
    for left, right, empty in product((0, 1, 3), (0, 2), (".", "")):
        text = as_text(sheet(CLUED, left, right, empty, labels), separator)
        puzzle = loads(text)
        assert puzzle == loads("\n".join(CLUED)), text
        assert not puzzle.doubts, text


def test_row_labels_in_column_c_of_a_workbook_are_left_out(saved):
    book = pytest.importorskip("openpyxl").Workbook()
    for row in sheet(CLUED, left=2, labels="left"):
        book.active.append([int(field) if field.isdigit() else field or None for field in row])
    book.save(data := io.BytesIO())
    assert load(saved(data.getvalue(), "puzzle.xlsx")) == loads("\n".join(CLUED))


@pytest.mark.parametrize("left", [0, 2])
def test_row_labels_only_on_the_right_are_named(left):
    sheets = [sheet(CLUED, left, right, empty, "right") for right in (0, 2) for empty in (".", "")]
    for rows in [*sheets, sheet(CLUED, left, 0, "", "right below-edge")]:
        with pytest.raises(InputError, match="the last column could be row numbers"):
            loads(as_text(rows))


@pytest.mark.parametrize("left", [0, 1, 3])
@pytest.mark.parametrize("height", [3, 5])
def test_a_count_beside_a_fill_is_named(left, height):
    with pytest.raises(InputError, match="the first column could be row numbers"):
        loads(as_text(sheet(FILL[:height], left, labels="left")))


@pytest.mark.parametrize("grid", [CLUED, FILL, LAYOUT], ids=["clued", "fill", "layout"])
@pytest.mark.parametrize("labels", ["", "left", "top", "left top"])
@pytest.mark.parametrize("sides", [1, 2])
def test_a_size_is_no_row_beside_blank_columns(grid, labels, sides):
    size = [str(len(grid))] * sides
    for left, right, empty in product((0, 1, 3), (0, 2), (".", "")):
        for column in (0, left, left + ("left" in labels)):
            text = as_text(sheet(grid, left, right, empty, labels, size, column))
            puzzle = loads(text)
            assert puzzle == loads("\n".join(grid)), text
            assert not puzzle.doubts, text
