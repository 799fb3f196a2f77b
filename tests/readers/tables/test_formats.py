import datetime
import random
import zipfile
from contextlib import suppress

import numpy as np
import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

from knn_desktop.readers import limits
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.features import Feature, ReadOptions
from knn_desktop.readers.tables.reading import read_table
from tests.readers.tables.second_files import read_rows

ARFF = """% A remark
@RELATION 'my plants'
@ATTRIBUTE 'leaf size' integer
@attribute\tzone {1,2,3}
@attribute note string
@attribute seen date "yyyy-MM-dd"
@attribute kind {oak,'red ash'}
@DATA
1.5,1,'a, b',2024-01-31,oak
?,2,c,2024-03-01,'red ash'
{0 4,1 3,2 d,3 2024-02-05,4 oak}
"""
ORANGE = "kind\tzone\tsize\tnote\nd\t1 2\tc\tc\nclass\t\t\tmeta\noak\t1\t1.5\t7\nash\t2\t2.5\t9\n"


def xlsx(path, sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def xls(path, sheets):
    book = xlwt.Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for line, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(line, column, value)
    book.save(path)
    return path


def ods(path, sheets, repeats=1):
    book = opendocument.OpenDocumentSpreadsheet()
    for name, rows in sheets.items():
        sheet = table.Table(name=name)
        for row in rows:
            line = table.TableRow(numberrowsrepeated=repeats)
            for value in row:
                cell = table.TableCell(numbercolumnsrepeated=repeats)
                if isinstance(value, str):
                    cell.setAttribute("valuetype", "string")
                    cell.addElement(text.P(text=value))
                elif value is not None:
                    cell.setAttribute("valuetype", "float")
                    cell.setAttribute("value", value)
                line.addElement(cell)
            sheet.addElement(line)
        book.spreadsheet.addElement(sheet)
    book.save(str(path))
    return path


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_the_sheet_with_the_table_is_read(tmp_path, load, people, write):
    rows = [["Survey"], [None], *([None, *row] for row in [["a", "b", "c", "y"], *people])]
    sheets = {"Empty": [], "Notes": [["by", "me"], ["on", "Monday"]], "Data": rows}
    path = write(tmp_path / "book", sheets)
    assert load(path).values.tolist() == [row[:3] for row in people]
    read = read_table(path)
    assert (read.sheets, read.how.sheet, read.lines[0]) == (tuple(sheets), "Data", 4)
    assert read_table(path, ReadOptions(sheet="Notes")).names == ("by", "me")
    with pytest.raises(DataError, match="Empty, Notes, Data"):
        read_table(path, ReadOptions(sheet="Other"))


def test_a_table_far_from_the_corner_keeps_its_row_numbers(tmp_path):
    rows = [[], [], [None, None, "x", "y"], [None, None, 1, "A"], [None, None, 2, "B"]]
    read = read_table(xlsx(tmp_path / "book.xlsx", {"Data": rows}))
    assert (read.names, read.lines.tolist()) == (("x", "y"), [4, 5])


def test_kinds_of_cell(tmp_path, load):
    rows = [
        ["size", "day", "class"],
        [1.234, datetime.date(2024, 1, 31), True],
        ["2,5", "1 Mar 2024", "true"],
        ["#DIV/0!", datetime.datetime(2024, 2, 5, 12), False],
    ]
    table_set = load(xlsx(tmp_path / "book.xlsx", {"Data": rows}))
    np.testing.assert_equal(table_set.values, [[1.234, 45322], [2.5, 45352], [np.nan, 45327.5]])
    assert table_set.classes == ("FALSE", "TRUE")


def test_a_class_merged_over_rows_counts_for_each(tmp_path, load):
    book = openpyxl.Workbook()
    for row in ["class", "x"], ["A", 1.5], [None, 2.5], ["B", 3.5], [None, 4.5]:
        book.active.append([None, *row])
    book.active.merge_cells("B2:B3")
    book.save(tmp_path / "book.xlsx")
    table_set = load(tmp_path / "book.xlsx")
    assert table_set.labels.tolist() == [0, 0, 1]
    assert table_set.notes[0].details == ("Line 2",)


def test_a_merged_class_in_an_ods_sheet_counts_for_each_row(tmp_path, load):
    rows = [[None], [None, "class", "x"], [None, "A", 1.5], [None, None, 2.5], [None, "B", 3.5]]
    path = ods(tmp_path / "book.ods", {"Cover": [["by me"]], "Data": [*rows, [None, None, 4.5]]})
    book = opendocument.load(str(path))
    lines = book.getElementsByType(table.Table)[1].getElementsByType(table.TableRow)
    lines[0].setAttribute("numberrowsrepeated", 3)
    lines[2].childNodes[1].setAttribute("numberrowsspanned", 2)
    lines[3].insertBefore(table.CoveredTableCell(), lines[3].childNodes[1])
    lines[3].removeChild(lines[3].childNodes[2])
    book.save(str(path))
    table_set = load(path)
    assert table_set.labels.tolist() == [0, 0, 1]
    assert table_set.notes[1].details == ("Line 5",)


def test_small_workbooks_that_ask_for_much_memory_are_refused(tmp_path, monkeypatch):
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["AX1000000"] = 1
    book.save(tmp_path / "far.xlsx")
    with pytest.raises(DataError, match="row 1,000,000 and column 50"):
        read_table(tmp_path / "far.xlsx")
    with pytest.raises(DataError, match="50 million cells"):
        read_table(ods(tmp_path / "repeats.ods", {"Data": [[1]]}, repeats=9000))
    monkeypatch.setattr(limits, "MAX_BYTES", 100_000)
    with zipfile.ZipFile(tmp_path / "bomb.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", b" " * 100_001)
    with pytest.raises(DataError, match="unpacked"):
        read_table(tmp_path / "bomb.xlsx")


def test_arff_declarations_are_honoured(load):
    table_set = load(ARFF)
    assert table_set.classes == ("oak", "red ash")
    assert table_set.features == (
        Feature("leaf size"),
        Feature("zone", ("1", "2", "3")),
        Feature("seen", is_date=True),
    )
    np.testing.assert_equal(table_set.values[:, 0], [1.5, np.nan, 4])
    with pytest.raises(DataError, match="line 9"):
        load(ARFF.replace("1.5,1", "1.5,7"))


def test_orange_declarations_are_honoured(load):
    one_line = "cD#kind,D#zone,size,m#note\noak,1,1.5,7\nash,2,2.5,9\n"
    for content in ORANGE, one_line:
        table_set = load(content)
        assert table_set.features == (Feature("zone", ("1", "2")), Feature("size"))
        assert (table_set.target.name, len(table_set.labels)) == ("kind", 2)


def damaged(data, rng):
    pieces = [b'"', b"'", b",", b";", b"\t", b" ", b"\n", b"\r", b"\0", b"\xff", b"{", b"#", b"-"]
    pieces += [
        b"1e999",
        b"9:30",
        b" Total",
        b"Max",
        b" kg",
        b"9" * 30,
        b"?",
        b"%",
        b"\\",
        b"@",
        "²٣，\u2028".encode(),
        b"",
    ]
    for _ in range(rng.choice([1, 1, 2, 5, 20])):
        at = rng.randrange(len(data) + 1)
        data = data[:at] + rng.choice(pieces) + data[at + rng.choice([0, 0, 1, 3, 40]) :]
    return data


@pytest.mark.parametrize(
    "content",
    [
        ARFF,
        ORANGE,
        'Title\nid,a,day,c,y\n1,2.5,2024-01-31,"r, s",A\n2,$3,5/6/24,t,B\n3,4,,t,A\nTotal,9,,,\n',
        "1,5  2  A\n3  4,25  B\n5  6  A\n",
    ],
    ids=["arff", "orange", "csv", "spaces"],
)
def test_damaged_text_gives_data_or_our_error(save, load, content):
    rng = random.Random(0)
    clean, opened = load(content), 0
    for _ in range(120):
        path = save(damaged(content.encode(), rng))
        with suppress(DataError):
            assert not np.isinf(load(path).values).any()
            opened += 1
        with suppress(DataError):
            assert read_rows(clean, path)[1].values.shape[1] == len(clean.features)
    assert opened > 5


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_damaged_workbooks_give_data_or_our_error(tmp_path, save, load, people, write):
    rng = random.Random(0)
    original = write(tmp_path / "book", {"Data": people[:8]})
    refused = 0
    for attempt in range(40):
        path = save(damaged(original.read_bytes(), rng))
        if write is not xls and attempt % 2:
            with zipfile.ZipFile(original) as source, zipfile.ZipFile(path, "w") as target:
                for name in source.namelist():
                    data = source.read(name)
                    is_sheet = name.endswith(("sheet1.xml", "content.xml"))
                    target.writestr(name, damaged(data, rng) if is_sheet else data)
        try:
            load(path)
        except DataError:
            refused += 1
    assert refused > 5
