"""What a workbook hides or strikes out is not a given."""

import io

import pytest

from kakuro_sat import loads, verify
from tests.reading.test_shading import BLACK, YELLOW, edited, open_document, saved, shaded

# That module skips itself, and so this one, without these libraries.
from odf import number, opendocument, style, table, text  # isort: skip
from openpyxl.cell.rich_text import CellRichText, TextBlock  # isort: skip
from openpyxl.cell.text import InlineFont  # isort: skip
from openpyxl.formatting.rule import FormulaRule  # isort: skip
from openpyxl.styles import Color, Font  # isort: skip

# The clues have two solutions, and the given in B2 leaves one.
CLUES = "X 3\\ 3\\\n\\3 . .\n\\3 . .\n"
GIVEN = CLUES.replace(".", "1", 1)


def with_b2(**settings):
    sheet = shaded(GIVEN)
    for name, value in settings.items():
        setattr(sheet["B2"], name, value)
    return sheet


def rich(digit, **font):
    return TextBlock(InlineFont(**font), digit)


def assert_left_out(data):
    puzzle = loads(data)
    assert (puzzle, verify(puzzle).verdict) == (loads(CLUES), "multiple")
    assert "the digit in B2" in puzzle.warnings[0]


def assert_doubted(data, name):
    result = verify(loads(data))
    assert result.verdict == "unknown"
    assert f" in {name} " in result.reason


@pytest.mark.parametrize(
    "settings",
    [
        *({"font": Font(color=c)} for c in ["FFFFFF", "FAFAFA", Color(theme=0), Color(indexed=9)]),
        {"font": Font(color="FFFF00"), "fill": YELLOW},
        {"font": Font(strike=True)},
        *({"number_format": code} for code in [";;;", ";;", '"";0', "[White]0", "[Color2]0"]),
        {"value": "1", "number_format": ";;;"},
        {"value": CellRichText(rich("1", strike=True))},
        {"value": CellRichText(rich("1", color="FFFFFF"), " ")},
    ],
)
def test_a_hidden_digit_is_left_out_and_named(settings):
    assert_left_out(saved(with_b2(**settings)))


@pytest.mark.parametrize(
    "settings",
    [
        {"font": Font(color="FF0000")},
        {"font": Font(color="FFFFFF"), "fill": YELLOW},
        *({"number_format": code} for code in ["0;-0;;@", "#", "@", "[Red]General", '";"0']),
        {"value": "1", "number_format": ";;"},
        {"value": CellRichText(rich("1", b=True))},
    ],
)
def test_a_digit_that_shows_is_a_given(settings):
    puzzle = loads(saved(with_b2(**settings)))
    assert (puzzle, puzzle.warnings) == (loads(GIVEN), ())


@pytest.mark.parametrize("empty", [None, ".", "0", "_"])
def test_a_unique_puzzle_may_hide_its_answer(empty):
    sheet = shaded("X 4\\ 6\\\n\\3 1 2\n\\7 3 4")
    sheet["C3"] = empty
    for name in "B2", "C2", "B3":
        sheet[name].number_format = ";;;"
    puzzle = loads(saved(sheet))
    assert (puzzle.grid[1][1:], verify(puzzle).verdict) == ((0, 0), "unique")


@pytest.mark.parametrize("font", [Font(color="FFFFFF"), Font(strike=True)])
def test_a_digit_that_a_rule_may_hide_is_a_doubt(font):
    sheet = with_b2()
    sheet.conditional_formatting.add("B2", FormulaRule(["$E$1"], font=font))
    assert_doubted(saved(sheet), "B2")


def test_a_digit_that_its_format_may_hide_is_a_doubt():
    assert_doubted(saved(with_b2(number_format='[=1]"";0')), "B2")


@pytest.mark.parametrize(
    "settings",
    [
        {"fill": BLACK},
        {"font": Font(strike=True)},
        {"value": CellRichText("\\", rich("3", strike=True))},
    ],
)
def test_a_clue_that_is_hidden_or_struck_out_is_a_doubt(settings):
    sheet = with_b2()
    for name, value in settings.items():
        setattr(sheet["A3"], name, value)
    assert_doubted(saved(sheet), "A3")


def test_a_given_is_a_doubt_if_the_styles_cannot_be_read():
    sheet = shaded(GIVEN, typed=True)
    sheet["C2"] = sheet["B3"] = sheet["C3"] = "."
    (doubt,) = loads(edited(saved(sheet), b'"solid"', b'"velvet"')).doubts
    assert "B2 could be hidden" in doubt.text


def document_with_b2(of_cell=None, of_span=None, format=None):
    """An .ods file, with these text properties on B2 or on a span in it, or this number format."""
    cell = table.TableCell(valuetype="float", value=1, stylename="odd")
    cell.addElement(paragraph := text.P())
    paragraph.addElement(text.Span(text="1", stylename="span"))
    book = opendocument.load(io.BytesIO(open_document(CLUES, cell)))
    odd = style.Style(name="odd", family="table-cell", datastylename="format")
    odd.addElement(style.TextProperties(**of_cell or {}))
    span = style.Style(name="span", family="text")
    span.addElement(style.TextProperties(**of_span or {}))
    for one in odd, span, *(format or ()):
        book.styles.addElement(one)
    file = io.BytesIO()
    book.write(file)
    return file.getvalue()


def test_a_digit_that_shows_in_an_open_document():
    assert loads(document_with_b2({"color": "#ff0000"})) == loads(GIVEN)


@pytest.mark.parametrize("where", ["of_cell", "of_span"])
@pytest.mark.parametrize("ink", [{"color": "#ffffff"}, {"textlinethroughstyle": "solid"}])
def test_a_hidden_digit_in_an_open_document(where, ink):
    assert_left_out(document_with_b2(**{where: ink}))


def test_a_hiding_format_as_libreoffice_saves_it():
    positive, whole = number.NumberStyle(name="positive"), number.TextStyle(name="format")
    positive.addElement(number.Text())
    whole.addElement(style.Map(condition="value()>0", applystylename="positive"))
    assert_left_out(document_with_b2(format=[positive, whole]))


@pytest.mark.parametrize(
    ("grid", "at", "name", "cell"),
    [
        (GIVEN, (1, 1), "B2", (2, 2)),
        (GIVEN, (4, 5), "F5", (2, 2)),
        (GIVEN, (300, 200), "GS301", (2, 2)),
        ("X X X\nX 1 .\nX . .", (3, 2), "C4", (2, 2)),
    ],
)
def test_a_remark_names_its_cell_as_the_sheet_and_the_puzzle_do(grid, at, name, cell):
    sheet = shaded(grid, at=at)
    sheet[name].font = Font(strike=True)
    note = loads(saved(sheet)).remarks[0]
    assert note.cell == cell
    assert str(note).startswith(f"r2c2: in the sheet 'Sheet', the digit in {name} is struck out")


def test_the_puzzles_name_for_a_cell_counts_an_added_edge_and_no_labels():
    fill = shaded("1 3 X\n2 5 7", block=None, at=(2, 3), typed=True)
    fill["E2"].font = Font(strike=True)
    assert [doubt.cell for doubt in loads(saved(fill)).doubts] == [(2, 4)]

    labelled = shaded(GIVEN, at=(1, 2))
    for row in 1, 2, 3:
        labelled.cell(row, 1, f"r{row}")
    labelled["C2"].number_format = ";;;"
    assert loads(saved(labelled)).remarks[0].cell == (2, 2)


def test_a_remark_on_several_cells_names_each_both_ways():
    sheet = shaded(GIVEN.replace(".", "2", 1), at=(2, 3))
    sheet.title = "{a}"
    sheet["D3"].number_format = sheet["E3"].number_format = ";;;"
    (note,) = loads(saved(sheet)).remarks
    assert note.text.startswith("in the sheet '{a}', the digit in D3 (r2c2) and E3 (r2c3) is")
