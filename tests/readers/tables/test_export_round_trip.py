import csv

import pytest

from knn_desktop.core.progress import Cancelled
from knn_desktop.readers.tables.reading import read_pasted
from knn_desktop.reports.csv_file import write_csv


def test_formulas_stay_text_and_the_export_opens_again(tmp_path, load):
    classes = ["甲", "=1+1", "@x", "-a", "+", "'=1", 'a "b", c', "-1"]
    path = tmp_path / "out.csv"
    write_csv(path, ["=x", "class"], [[f"-{n}.5", name] for n, name in enumerate(classes)], 8)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(path.read_text("utf-8-sig").splitlines())
    assert header == ["'=x", "class"]
    assert rows[:4] == [["-0.5", "甲"], ["-1.5", "'=1+1"], ["-2.5", "'@x"], ["-3.5", "'-a"]]
    assert rows[-1] == ["-7.5", "-1"]
    table_set = load(path)
    assert [table_set.classes[label] for label in table_set.labels] == classes
    assert table_set.features[0].name == "=x"


def test_a_source_with_decimal_commas_reads_back_right(tmp_path, load):
    table = read_pasted("a;b;y\n28,7;1.234;A\n1,250;2.000;B\n")
    path = tmp_path / "out.csv"
    write_csv(path, [*table.names, "share"], ([*row, "0.667"] for row in table.text_rows()), 2)
    assert load(path, label="y").values.tolist() == [[28.7, 1234], [1.25, 2000]]


def test_a_cancelled_export_leaves_the_old_file(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")

    def cancel(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        write_csv(path, ["a"], [["1"]], 1, cancel)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]
