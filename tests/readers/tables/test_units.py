import openpyxl
import pytest
from odf import opendocument, text
from odf.table import Table, TableCell, TableRow

from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.features import Feature
from knn_desktop.readers.tables.reading import read_pasted
from tests.readers.tables.second_files import read_rows

PERCENTAGES, PLAIN, SHARES = ("2%", "7%", "10%"), ("2", "7", "10"), ("0.02", "0.07", "0.1")
KILOS = ("2 kg", "7 kg", "10 kg")


def table(cells):
    return "x;y\n" + "".join(f"{cell};{'AB'[row % 2]}\n" for row, cell in enumerate(cells))


@pytest.fixture(params=["typed", "file"])
def ask(request, load, save):
    """The value of a cell that is typed, or is the one row of a second file."""

    def value(training, cell):
        table_set = load(table(training))
        if request.param == "typed":
            return table_set.features[0].parse(cell)
        return read_rows(table_set, save(table([cell]), "new.csv"))[1].values[0, 0]

    return value


@pytest.mark.parametrize(
    ("training", "cell", "value"),
    [
        (PERCENTAGES, "5%", 0.05),
        (PERCENTAGES, "5", 0.05),
        (PERCENTAGES, "0.05", 0.05),
        (PERCENTAGES, "0", 0),
        (PLAIN, "5%", 5),
        (SHARES, "5%", 0.05),
        (("0.001", "0.9"), "0.5%", 0.005),
        (KILOS, "5 KG", 5),
        (KILOS, "5", 5),
    ],
)
def test_a_value_comes_to_the_training_scale(ask, training, cell, value):
    assert ask(training, cell) == pytest.approx(value)


@pytest.mark.parametrize(
    ("training", "cell", "cause"),
    [
        (("0.1%", "80%"), "0.5", "with the sign"),
        (("0.01", "2.5"), "2%", "could be 5 or 0.05"),
        (("0.3", "0.9"), "0.5%", "could be 5 or 0.05"),
        (KILOS, "500 g", "“g” here, but in “kg”"),
        (KILOS, "5%", "“%” here, but in “kg”"),
        (KILOS, "5000", "far larger"),
        (("$2", "$7"), "€5", "“€” here"),
        (("8:00", "9:30"), "0.4", "needs a time"),
        (("0:25:00", "0:31:00"), "28:30", "0:28:30"),
        (PLAIN, "9:30", "needs a number"),
        (("2024-01-31", "2024-02-05"), "20240201", "2024-01-31"),
    ],
)
def test_a_value_on_another_scale_is_refused(ask, training, cell, cause):
    with pytest.raises(DataError, match=cause):
        ask(training, cell)


def test_rows_of_units_are_compared(load, save):
    training = load("x,w,y\n(kg),cm,\n2,1,A\n7,3,B\n4,2,A\n")
    with pytest.raises(DataError, match="“lb” here, but in “kg”"):
        read_rows(training, save("x,w\nlb,cm\n5,2\n6,1\n", "new.csv"))


@pytest.mark.parametrize("shown", ["0%", "0.0 %", '0.00" %"'])
def test_a_percentage_is_the_same_in_a_workbook_and_in_text(load, tmp_path, shown):
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Data")
    for line, cells in enumerate([("x", "y"), (0.02, "A"), (0.07, "B"), (0.1, "A")], 3):
        for column, cell in enumerate(cells, 2):
            sheet.cell(line, column, cell).number_format = shown
    book.save(tmp_path / "book.xlsx")
    table_set = load(tmp_path / "book.xlsx")
    assert table_set.values.tolist() == load(table(PERCENTAGES)).values.tolist()
    assert table_set.features[0].unit == ("" if '"' in shown else "%")


def test_percentages_in_an_ods_file(load, tmp_path):
    sheet = Table(name="Data")
    for share, label in (0.02, "A"), (0.07, "B"), (0.1, "A"):
        sheet.addElement(row := TableRow())
        row.addElement(TableCell(numbercolumnsrepeated=2))
        row.addElement(TableCell(valuetype="percentage", value=share))
        row.addElement(TableCell(valuetype="float", value=share))
        row.addElement(word := TableCell(valuetype="string"))
        word.addElement(text.P(text=label))
    book = opendocument.OpenDocumentSpreadsheet()
    book.spreadsheet.addElement(sheet)
    book.save(tmp_path / "book.ods")
    table_set = load(tmp_path / "book.ods")
    shown = map(Feature.show, table_set.features, table_set.values[1])
    assert list(shown) == ["7%", "0.07"]


def test_a_percentage_is_refused_where_the_scale_is_unknown():
    with pytest.raises(DataError, match="could be 5"):
        Feature("games").parse("6.5%")


def test_an_export_keeps_the_percent_sign():
    assert [row[0] for row in read_pasted(table(["5,5 %", "7%"])).text_rows()] == ["5.5%", "7%"]
