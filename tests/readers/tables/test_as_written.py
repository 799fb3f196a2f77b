"""When a guess is in doubt, the data stays as it was written."""

import numpy as np
import pytest

from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables import read_pasted, read_table
from knn_desktop.readers.tables.features import ReadOptions
from tests.readers.tables.second_files import read_rows

HEADER = "miles,games,ice,liking\n"


def body(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


@pytest.mark.parametrize(
    ("file", "rows", "classes"),
    [
        ("min-max-classes.csv", 6, "High Low Max Min"),
        ("versions.csv", 300, "3.1 3.10 3.11 3.9"),
        ("icd.csv", 300, "038 38 250.1 250.10"),
        ("letter-case.csv", 600, "A a B b"),
        ("sodium.csv", 300, "Ca K Na Nan"),
        ("gbk-short.csv", 30, "否 是"),
        ("../tables/mammography.csv", 11_183, "'1' '-1'"),
    ],
)
def test_classes(reference, load, file, rows, classes):
    table_set = load(reference / "faults" / file)
    assert (len(table_set.labels), table_set.classes) == (rows, tuple(classes.split()))


@pytest.mark.parametrize(
    ("file", "name", "shown"),
    [
        ("kilograms.tsv", "kg", "1.384"),
        ("below-limit.csv", "conc", "0.5"),
        ("date-format.arff", "d", "2010-01-13"),
        ("escaped-name.arff", "driver's age", "0"),
        ("cp1252-short.csv", "Größe", "150"),
        ("negative-durations.xlsx", "y", "-3:00:00"),
    ],
)
def test_first_cells(reference, load, file, name, shown):
    table_set = load(reference / "faults" / file)
    cells = zip(table_set.features, table_set.values[0], strict=True)
    assert {feature.name: feature.show(value) for feature, value in cells}[name] == shown


@pytest.mark.parametrize(("file", "cells"), [("typo.csv", 1), ("minus-999.csv", 20)])
def test_far_values_are_named_and_kept(reference, load, file, cells):
    table_set = load(reference / "faults" / file)
    rows = np.flatnonzero(np.abs(table_set.values[:, 0]) > 900) + 1
    (note,) = table_set.notes
    assert [int(detail.split()[1]) for detail in note.details] == rows.tolist()
    assert len(rows) == cells


def test_ranges_are_categories_and_not_limits(load):
    table_set = load("size,class\n" + "1,a\n2,b\n3,b\n>3,a\n" * 5)
    assert table_set.features[0].categories == ("1", "2", "3", ">3")


def test_every_skipped_line_can_be_put_back(people):
    content = f"Survey,,,\n{HEADER}{body(people[:9])}1,2,3,low,x\n{body(people[9:])}Total,1,2,\n"
    table = read_pasted(content)
    assert [each[:2] for each in table.skipped] == [
        (1, "Survey"),
        (12, "1, 2, 3, low, x"),
        (44, "Total, 1, 2"),
    ]
    assert len({each.reason for each in table.skipped}) == 3
    whole = read_pasted(content, ReadOptions(keep_lines=(1, 12, 44, 99)))
    assert (whole.skipped, whole.names) == ((), table.names)
    assert whole.lines.tolist() == [1, *range(3, 45)]
    assert whole.cell(10, 3) == "low, x"


@pytest.mark.parametrize(
    "below",
    [
        "group,count\nlow,12\nhigh,28\n",
        ",,,\nSummary,,,\nwidth,height,depth,sort\n1,2,3,x\n4,5,6,y\n",
        "a,b,c,d,e,f\n" + "1,2,3,4,5,6\n" * 9,
    ],
)
def test_a_second_table_is_skipped_and_named(load, people, below):
    table_set = load(f"{HEADER}{body(people)}\n{below}")
    assert table_set.values.tolist() == [row[:3] for row in people]
    assert table_set.unlabelled is None
    assert "Another table starts" in table_set.notes[0].text


def test_putting_back_the_start_of_a_second_table_puts_back_all_of_it(people):
    content = f"{HEADER}{body(people)}\na,b,c,d\n{body(people)}"
    assert read_pasted(content, ReadOptions(keep_lines=(43,))).rows == 81


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_header_in_another_order_is_refused(load, people, gap):
    swapped = body([row[1], row[0], *row[2:]] for row in people)
    with pytest.raises(DataError, match=r"line 4[23].*another order"):
        load(f"{HEADER}{body(people)}{gap}games,miles,ice,liking\n{swapped}")


def test_a_dash_as_a_class_is_pointed_out(load, people):
    table_set = load(HEADER + body(people) + "1000,2,1,-\n")
    assert "-" in table_set.classes
    assert table_set.notes[0].details == ("Row 41 (line 42), liking: “-”",)


def test_a_closing_average_in_a_file_to_classify(load, save):
    training = load(
        "name,a,b,class\n"
        + body([f"P{n}", n / 2, n % 7, ("Good", "Average")[n % 2]] for n in range(12))
    )
    start = "name,a,b\nAnn,1,2\nBob,2,6\n"
    assert len(read_rows(training, save(start + "Average,1.5,4\n", "new.csv"))[1].values) == 2
    doubtful = read_table(save(start + "Average,9,9\n", "new.csv"))
    assert (doubtful.rows, "Line 4 says “Average”" in doubtful.notes[0].text) == (3, True)
