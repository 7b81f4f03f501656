import datetime
import subprocess
import sys

import pytest

from kakuro_sat import InputError, for_each, load, loads, verify
from tests.support import TINY

pytest.importorskip("python_calamine", exc_type=ImportError)
openpyxl = pytest.importorskip("openpyxl")

ROWS = [["X", "9\\", "11\\"], ["\\17", None, None], ["\\3", None, None]]


def workbook(path, at=(1, 1), **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for r, row in enumerate(rows, at[0]):
            for c, value in enumerate(row, at[1]):
                sheet.cell(r, c, value)
    book.save(path)
    return path


@pytest.mark.parametrize("at", [(1, 1), (3, 2)])
def test_one_sheet_is_one_puzzle(tmp_path, at):
    puzzle = load(workbook(tmp_path / "a.xlsx", at, Notes=[["Due on Monday"]], Grid=ROWS))
    assert puzzle == loads(TINY)
    assert puzzle.warnings == ("passed over the sheet 'Notes', which holds no grid",)


def test_sheets_are_a_collection(tmp_path):
    path = workbook(tmp_path / "a.xlsx", Mon=ROWS, Tue=[[1, 2], [2, 1]], Wed=[*ROWS, ["\\3", "q"]])
    found = [(o.source[-3:], o.result and o.result.verdict) for o in for_each(verify, path)]
    assert found == [("Mon", "unique"), ("Tue", "multiple"), ("Wed", None)]
    with pytest.raises(InputError, match="three puzzles here, from sheet 'Mon'"):
        load(path)


def test_an_open_document_sheet(tmp_path):
    pytest.importorskip("odf")
    from odf import opendocument, table, text

    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="A")
    for row in ROWS:
        sheet.addElement(line := table.TableRow())
        for value in row:
            line.addElement(cell := table.TableCell(**{"valuetype": "string"} if value else {}))
            cell.addElement(text.P(text=value or ""))
    book.spreadsheet.addElement(sheet)
    book.save(tmp_path / "a.ods")
    assert load(tmp_path / "a.ods") == loads(TINY)


def test_a_clue_that_became_a_date_and_a_cell_far_away(tmp_path):
    with pytest.raises(InputError, match="holds a date"):
        load(workbook(tmp_path / "a.xlsx", A=[["X", datetime.date(2020, 4, 3)], *ROWS]))
    with pytest.raises(InputError, match="past the limit"):
        load(workbook(tmp_path / "b.xlsx", (1_000_000, 16_000), A=ROWS))


def test_a_damaged_workbook():
    with pytest.raises(InputError, match="as CSV"):
        loads(b"PK\x03\x04abc")


def test_without_the_extra(tmp_path):
    script = "import sys; sys.modules['openpyxl'] = None; import kakuro_sat.cli as c; c.run()"
    for command in "solve", "verify":
        words = [sys.executable, "-c", script, command, workbook(tmp_path / "a.xlsx", A=ROWS)]
        done = subprocess.run(words, capture_output=True, text=True)
        assert done.returncode == 2
        assert "pip install '.[sheets]'" in done.stderr
