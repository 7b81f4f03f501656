"""Workbooks as setters make them: shaded, with formulas, and with parts hidden."""

import io
import tracemalloc
import zipfile

import pytest

from kakuro_sat import Doubt, InputError, Note, loads

pytest.importorskip("python_calamine", exc_type=ImportError)
pytest.importorskip("odf")
openpyxl = pytest.importorskip("openpyxl")

from odf import opendocument, style, table, text  # noqa: E402
from openpyxl.formatting.rule import FormulaRule  # noqa: E402
from openpyxl.styles import Border, Color, GradientFill, PatternFill, Side  # noqa: E402

# The last row and column hold no value, and r3c4 is a block that no clue speaks of.
GRID = r"""
X   3\ 8\  X    X  X
\4  .  .   X    X  X
\7  .  .   X    4\ X
X   \9 .   \3   .  X
X   X  X   \1   .  X
X   X  X   X    X  X
"""
SMALL = "X 3\\ 8\\ X\n\\4 . . 7\\\n\\14 . . .\n"
LAYOUT = "X X X X\nX . . X\nX . . .\nX X . .\n"
THEME = "X X X X X\nX . . X X\nX . 2 . .\nX X . . .\n"
FILL = "1 3 X\n2 5 7\nX 8 9\n"


def solid(colour):
    return PatternFill("solid", fgColor=colour)


GREY, BLACK, CREAM, YELLOW = map(solid, ["BFBFBF", "000000", "FFF8DC", "FFFF00"])


def squares(grid):
    for r, line in enumerate(grid.strip().splitlines()):
        for c, token in enumerate(line.split()):
            yield r, c, token


def shaded(grid=GRID, block=GREY, clue=GREY, white=None, at=(1, 1), typed=False):
    sheet = openpyxl.Workbook().active
    for r, c, token in squares(grid):
        cell = sheet.cell(r + at[0], c + at[1])
        if token != "." and (typed or token != "X"):
            cell.value = int(token) if token.isdigit() else token
        if fill := block if token == "X" else clue if "\\" in token else white:
            cell.fill = fill
    return sheet


def saved(sheet):
    file = io.BytesIO()
    sheet.parent.save(file)
    return file.getvalue()


def warnings_of(sheet, grid=GRID):
    """The warnings, once the sheet is seen to be this grid."""
    puzzle = loads(saved(sheet))
    assert puzzle.grid == loads(grid).grid
    return " ".join(puzzle.warnings)


FILLS = [
    GREY,
    BLACK,
    solid("F2F2F2"),
    solid("9DC3E6"),
    solid(Color(theme=1)),
    solid(Color(theme=0, tint=-0.25)),
    solid(Color(theme=4, tint=0.6)),
    solid(Color(indexed=22)),
    PatternFill("lightUp"),
    PatternFill("gray125"),
    GradientFill(stop=["000000", "888888"]),
]


@pytest.mark.parametrize("fill", FILLS, ids=range(len(FILLS)))
@pytest.mark.parametrize("grid", [GRID, LAYOUT, FILL], ids=["clues", "layout", "fill"])
def test_every_kind_of_fill_makes_a_block(fill, grid):
    assert not warnings_of(shaded(grid, fill, fill, at=(3, 2)), grid)


@pytest.mark.parametrize("typed", [False, True])
@pytest.mark.parametrize("white", [None, CREAM, solid("FFFFFF"), solid(Color(theme=0))])
@pytest.mark.parametrize("clue", [None, GREY, BLACK])
def test_clues_and_white_cells_may_have_colours_of_their_own(clue, white, typed):
    assert not warnings_of(shaded(GRID, BLACK, clue, white, typed=typed))


@pytest.mark.parametrize("block", [GREY, solid("9DC3E6")])
@pytest.mark.parametrize("white", [None, CREAM])
def test_a_theme_keeps_its_whole_layout(block, white):
    sheet = shaded(THEME, block, white=white, at=(2, 2))
    sheet["D4"].fill = YELLOW
    assert "shading" not in warnings_of(sheet, THEME)


def test_white_cells_may_be_the_only_shaded_ones():
    assert not warnings_of(shaded(SMALL, None, None, CREAM, at=(2, 2)), SMALL)


@pytest.mark.parametrize(
    "draft",
    [
        "X X X X\nX . . X\n\\9 . . .\nX X . .\n",
        "X 4\\ X X\nX . . X\nX . . .\nX X . .\n",
        "X X X X X\nX . . . .\nX . 3\\4 . .\nX . . . .\nX . . . .\n",
    ],
)
def test_a_draft_with_one_clue_keeps_its_whole_layout(draft):
    assert "the shading makes the grid B2:" in warnings_of(shaded(draft, at=(2, 2)), draft)


def test_pale_blocks_among_tinted_white_cells():
    assert not warnings_of(shaded(LAYOUT, solid("F2F2F2"), white=CREAM), LAYOUT)


def test_some_blocks_may_be_typed():
    sheet = shaded()
    sheet["A1"] = sheet["D3"] = "X"
    assert not warnings_of(sheet)


@pytest.mark.parametrize(("name", "kind"), [("B2", Note), ("C3", Doubt)])
def test_a_highlight_is_no_block_and_is_in_doubt_unless_a_clue_points_at_it(name, kind):
    sheet = shaded()
    sheet[name].fill = YELLOW
    assert f"the shading of {name} is" in warnings_of(sheet)
    assert list(map(type, loads(saved(sheet)).remarks)) == [kind]


def test_a_highlight_that_a_clue_shares_is_no_block():
    sheet = shaded()
    sheet["C3"].fill = sheet["E3"].fill = YELLOW
    assert "the shading of C3" in warnings_of(sheet)


def test_a_highlighted_gap_in_a_fill_is_no_block():
    draft = FILL.replace("5", ".")
    sheet = shaded(draft)
    sheet["B2"].fill = YELLOW
    assert "the shading of B2" in warnings_of(sheet, draft)


def test_a_block_in_a_shade_of_its_own_is_named():
    sheet = shaded()
    sheet["D3"].fill = solid("404040")
    assert "the shading of D3 is read as a block" in warnings_of(sheet)


def test_no_white_cell_is_shaded_in_silence():
    for r, c, token in squares(GRID):
        if token == ".":
            sheet = shaded()
            sheet.cell(r + 1, c + 1).fill = GREY
            try:
                assert loads(saved(sheet)).grid[r][c] == loads("X .").grid[0][0]
            except InputError as error:
                assert "governs no cell" in str(error)


@pytest.mark.parametrize(("fill", "token"), [(GREY, "."), (BLACK, "X")])
def test_among_typed_blocks_only_a_dark_shade_is_one_more(fill, token):
    sheet = shaded(SMALL, None, None, typed=True)
    sheet["C3"].fill = fill
    grid = SMALL.replace("14 . .", f"14 . {token}")
    assert "the shading of C3" in warnings_of(sheet, grid)


def test_stripes_over_a_typed_grid_change_nothing():
    sheet = shaded(GRID, None, None, typed=True)
    for row in list(sheet.rows)[::2]:
        for cell in row:
            cell.fill = GREY
    assert "is not read as a block" in warnings_of(sheet)


@pytest.mark.parametrize("fill", [GREY, YELLOW])
@pytest.mark.parametrize("grid", [GRID, LAYOUT, FILL], ids=["clues", "layout", "fill"])
def test_a_shaded_title_is_no_row(grid, fill):
    sheet = shaded(grid, at=(2, 1))
    sheet["A1"] = "Monday's puzzle"
    sheet["A1"].fill = fill
    sheet.merge_cells("A1:H1")
    assert warnings_of(sheet, grid).startswith("passed over line 1")


@pytest.mark.parametrize(("grid", "doubt"), [(SMALL, ""), (LAYOUT, "taken to be A1:D4")])
def test_the_edge_may_be_a_whole_row_and_column(grid, doubt):
    sheet = shaded(grid)
    sheet.row_dimensions[1].fill = sheet.column_dimensions["A"].fill = GREY
    for name in "A1", "D1":
        del sheet[name]
    warnings = warnings_of(sheet, grid)
    assert doubt in warnings if doubt else not warnings


def test_merged_blocks():
    sheet = shaded()
    sheet.merge_cells("D1:D3")
    assert not warnings_of(sheet)


def test_what_cannot_be_seen_is_named():
    sheet = shaded()
    sheet.row_dimensions[3].hidden = True
    sheet.column_dimensions.group("B", "C", hidden=True)
    sheet.conditional_formatting.add("C4:D4", FormulaRule(["TRUE"], fill=GREY))
    warnings = warnings_of(sheet)
    assert "row 3, column B and column C" in warnings
    assert "conditional formatting may shade C4," in warnings
    assert len(loads(saved(sheet)).doubts) == 2


def test_the_advice_on_conditional_formatting_settles_it():
    sheet = shaded(typed=True)
    sheet.conditional_formatting.add("A1:F6", FormulaRule(['A1="X"'], fill=GREY))
    assert loads(saved(sheet)).doubts
    for r, c, token in squares(GRID):
        sheet.cell(r + 1, c + 1, token)
    assert not warnings_of(sheet)


def test_a_hidden_title_is_no_doubt():
    sheet = shaded(at=(2, 1))
    sheet["A1"] = "Monday"
    sheet.row_dimensions[1].hidden = True
    assert not loads(saved(sheet)).doubts


def test_the_systems_background_is_white():
    sheet = shaded()
    sheet["C3"].fill = solid(Color(indexed=65))
    assert not warnings_of(sheet)


def test_strict_open_xml():
    data = saved(shaded())
    for part in b"spreadsheetml", b"officeDocument", b"drawingml":
        usual = b"schemas.openxmlformats.org/%s/2006/" % part
        data = edited(data, usual, b"purl.oclc.org/ooxml/%s/" % part)
    assert (loads(data), loads(data).warnings) == (loads(GRID), ())


def test_diagonal_borders():
    sheet = shaded(GRID, None, None)
    for r, c, token in squares(GRID):
        if token != ".":
            border = Border(diagonal=Side("thin"), diagonalDown=True, diagonalUp=token == "X")
            sheet.cell(r + 1, c + 1).border = border
    assert not warnings_of(sheet)
    sheet["A2"] = "   4"
    with pytest.raises(InputError, match=r"cell A2 .* holds '4' and a diagonal border"):
        loads(saved(sheet))


@pytest.mark.parametrize("name", ["ZZ9999", "A9999", "ZZ1"])
def test_a_far_cell_costs_little(name):
    sheet = shaded()
    sheet[name], sheet[name].fill = "X", GREY
    assert f"passed over {name}, far from the grid" in warnings_of(sheet)
    data = saved(sheet)
    tracemalloc.start()
    loads(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


def test_a_grid_may_lie_far_from_the_corner():
    assert not warnings_of(shaded(at=(9000, 690)))


def edited(data, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as before, zipfile.ZipFile(file, "w") as after:
        for name in before.namelist():
            after.writestr(name, before.read(name).replace(old, new))
    return file.getvalue()


def test_vast_merged_cells_are_refused():
    merged = b'</sheetData><mergeCells><mergeCell ref="A20:XFD1048576"/></mergeCells>'
    with pytest.raises(InputError, match="past the limit"):
        loads(edited(saved(shaded()), b"</sheetData>", merged))


def test_styles_that_cannot_be_read_are_a_doubt():
    data = edited(saved(shaded(typed=True)), b'"solid"', b'"velvet"')
    assert "B2 (r2c2), C2 (r2c3)," in loads(data).doubts[0].text


@pytest.mark.parametrize(
    ("value", "fault"), [("#REF!", "the error #REF!"), ("=1+1", "a formula with no value")]
)
def test_a_cell_with_no_value_is_refused(value, fault):
    sheet = shaded()
    sheet["C3"] = value
    with pytest.raises(InputError, match=f"cell C3 of the sheet 'Sheet' holds {fault}"):
        loads(saved(sheet))


def test_a_formula_is_read_by_its_saved_value():
    sheet = shaded()
    sheet["C3"] = "=A9"
    data = edited(saved(sheet), b'<c r="C3">', b'<c r="C3" t="str">')
    assert loads(data) == loads(GRID)
    data = edited(edited(saved(sheet), b"<v />", b"<v/>"), b"<v></v>", b"<v/>")
    assert loads(edited(data, b"<v/>", b"<v>5</v>")).grid[2][2] == 5


def test_hidden_sheets_notes_and_blank_forms_are_passed_over():
    sheet = shaded()
    draft, notes, form = map(sheet.parent.create_sheet, ["Draft", "Notes", "Form"])
    draft.append(["X", "#N/A"])
    draft.sheet_state = "veryHidden"
    for row in [["Setter", "Ann"], ["Grade", 3], ["Changed", "17\\ was 16\\"], ["Fee", "#REF!"]]:
        notes.append(row)
    form["A1"].fill = form["B2"].fill = GREY
    assert warnings_of(sheet) == (
        "passed over the sheet 'Draft', which is hidden "
        "passed over the sheet 'Notes', which holds no grid "
        "passed over the sheet 'Form', which holds no grid"
    )


def open_document(grid=GRID, odd_cell=None):
    """Blocks inherit their shade, the first column has it as its default, and rows run on."""
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="A")
    dark = style.Style(name="dark", family="table-cell")
    dark.addElement(style.TableCellProperties(backgroundcolor="#333333"))
    book.styles.addElement(dark)
    heir = style.Style(name="heir", family="table-cell", parentstylename="dark")
    book.automaticstyles.addElement(heir)
    sheet.addElement(table.TableColumn(defaultcellstylename="dark"))
    sheet.addElement(table.TableColumn(numbercolumnsrepeated=16383))
    for r, c, token in squares(grid):
        if c == 0:
            sheet.addElement(row := table.TableRow())
        cell = table.TableCell(**{"stylename": "heir"} if c and token != "." else {})
        if "\\" in token:
            cell.setAttribute("valuetype", "string")
            cell.addElement(text.P(text=token))
        row.addElement(odd_cell if odd_cell and (r, c) == (1, 1) else cell)
    sheet.addElement(rest := table.TableRow(numberrowsrepeated=1_048_000))
    rest.addElement(table.TableCell(numbercolumnsrepeated=16384))
    book.spreadsheet.addElement(sheet)
    file = io.BytesIO()
    book.write(file)
    return file.getvalue()


@pytest.mark.parametrize("grid", [GRID, LAYOUT], ids=["clues", "layout"])
def test_shading_in_an_open_document(grid):
    assert loads(open_document(grid)) == loads(grid)


def test_an_open_document_has_the_same_limits():
    far = table.TableCell(valuetype="float", value=1, numbercolumnsrepeated=1000)
    with pytest.raises(InputError, match="past the limit"):
        loads(open_document(odd_cell=far))
    wide = table.TableCell(valuetype="float", value=1, numbercolumnsrepeated=600)
    row = b"<table:table-row>"
    tall = edited(open_document(odd_cell=wide), b'"1048000"', b'"1"')
    with pytest.raises(InputError, match="1,000,000 values"):
        loads(edited(tall, row, row.replace(b">", b' table:number-rows-repeated="1700">')))


def test_faults_in_an_open_document():
    with pytest.raises(InputError, match="B2 of the sheet 'A' holds a formula with no value"):
        loads(open_document(odd_cell=table.TableCell(formula="of:=1+1")))
    error = table.TableCell(formula="of:=1/0", valuetype="string", stringvalue="")
    error.addElement(text.P(text="#DIV/0!"))
    with pytest.raises(InputError, match="B2 of the sheet 'A' holds the error #DIV/0!"):
        loads(open_document(odd_cell=error))


def test_dots_settle_how_far_a_draft_reaches():
    draft = "X 4\\ X X\nX . . X\nX . . .\nX X . .\n"
    sheet = shaded(draft)
    assert loads(saved(sheet)).doubts
    for r, c, token in squares(draft):
        if token == ".":
            sheet.cell(r + 1, c + 1, token)
    assert not warnings_of(sheet, draft)
