import datetime
import math
import random

import numpy as np
import pytest

from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.features import Feature
from knn_desktop.readers.tables.notes import MAX_DETAILS


def with_classes(classes):
    return "x,class\n" + "".join(f"{row / 7},{name}\n" for row, name in enumerate(classes))


@pytest.mark.parametrize(
    ("cells", "classes"),
    [
        (["Yes", "Yes", "yes ", "YES", "No", "no", "NO", "No"], ("No", "Yes")),
        (["setosa"] + ["Setosa"] * 50 + ["other"], ("other", "Setosa")),
        (["M"] * 50 + ["m", "F"], ("F", "M")),
        (["1", "1.0", "2", "10"], ("1", "2", "10")),
        (["TRUE", "TRUE", "true", "FALSE"], ("FALSE", "TRUE")),
        (["café", "cafe\u0301", "ｃａｆé", "café.", "tea"], ("café", "tea")),
    ],
)
def test_spellings_merge_with_a_note_and_can_be_kept_apart(load, cells, classes):
    table_set = load(with_classes(cells))
    assert table_set.classes == classes
    assert "→" in table_set.notes[0].details[0]
    assert len(load(with_classes(cells), merge_spellings=False).classes) > len(classes)


@pytest.mark.parametrize(
    "classes",
    [
        ("AA", "Aa", "aa"),
        ("AABB", "AaBb", "aabb"),
        ("EU", "NA", "SA"),
        ("+", "-"),
        ("None", "Some"),
        ("<b>x</b>", "item 2", "item 10"),
    ],
)
def test_different_classes_stay_apart(load, classes):
    table_set = load(with_classes(classes * 9))
    assert (table_set.classes, table_set.notes) == (classes, ())


def test_rows_with_no_class_are_set_aside(load):
    table_set = load("x,y\n1,male\n2,\n3,NA\n4,female\n5,?\n")
    assert table_set.row_numbers.tolist() == [1, 4]
    assert table_set.unlabelled.row_numbers.tolist() == [2, 3, 5]
    assert table_set.unlabelled.values.ravel().tolist() == [2, 3, 5]
    assert table_set.notes[0].details[0] == "Row 2 (line 3)"


@pytest.mark.parametrize("slip", ["12..5", "inf", "1e999", "about 7", "5k"])
def test_a_slip_among_numbers_is_named(load, slip):
    table_set = load(f"size,y\n1,A\n\n{slip},B\n3,A\n4,B\n")
    np.testing.assert_equal(table_set.values.ravel(), [1, np.nan, 3, 4])
    assert table_set.notes[0].text.startswith(f"Line 4, size: “{slip}”")


def test_a_long_list_of_details_is_cut_and_says_so(load):
    (note,) = load("a,y\n" + "1,A\n?,B\n2,B\n" * (MAX_DETAILS + 7)).notes
    assert note.text.startswith(f"{MAX_DETAILS + 7} cells")
    assert note.details[MAX_DETAILS:] == ("… and 7 more",)


def test_row_order_changes_no_code(load):
    rng = random.Random(0)
    rows = [
        f"{rng.random()},{rng.choice(['red', 'Red', 'blue', ''])},{rng.choice('BA')}\n"
        for _ in range(60)
    ]
    order = rng.sample(range(60), 60)
    first, second = (load("x,c,y\n" + "".join(each)) for each in (rows, [rows[i] for i in order]))
    assert (first.features, first.classes) == (second.features, second.classes)
    np.testing.assert_equal(first.values[order], second.values)
    assert first.values.flags.c_contiguous
    assert first.labels.dtype == np.int32


@pytest.mark.parametrize(
    "spelling",
    ["%Y-%m-%d", "%Y/%m/%d", "%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d-%b-%y", '"%B %d, %Y"'],
)
def test_dates_are_days_however_they_are_spelled(load, spelling):
    days = [datetime.date(2024, 1, 31), datetime.date(2024, 2, 1), datetime.date(1999, 12, 5)]
    table_set = load("day,y\n" + "".join(f"{day:{spelling}},A\n" for day in days))
    shown = map(table_set.features[0].show, table_set.values.ravel())
    assert list(shown) == [day.isoformat() for day in days]


def test_dates_that_read_two_ways_are_not_guessed(load):
    table_set = load("day,x,y\n01/02/2024,1.5,A\n03/04/2024,2.5,B\n")
    assert table_set.features == (Feature("x"),)
    with pytest.raises(DataError, match="day or the month"):
        load("day,y\n01/02/2024,A\n03/04/2024,B\n")


@pytest.mark.parametrize(
    ("cell", "shown"),
    [
        ("05.03.2024", "2024-03-05"),
        ("5. Mär 24", "2024-03-05"),
        ("5 août 2024", "2024-08-05"),
        ("2024/03/05 1:30:00 PM GMT+1", "2024-03-05 12:30:00"),
        ("15:14", "15:14:00"),
        ("3:14 PM", "15:14:00"),
        ("下午3:14:05", "15:14:05"),
        ("1 days 02:00:30", "26:00:30"),
        ("1:23.45", "0:01:23.450"),
        ("5,5 %", "5.5%"),
        ("-   €", "0"),
    ],
)
def test_dates_times_and_amounts_are_shown_as_they_can_be_typed(load, cell, shown):
    table_set = load(f"when;y\n{cell};A\n{cell};B\n")
    (feature,), value = table_set.features, table_set.values[0, 0]
    assert feature.show(value) == shown
    assert feature.parse(shown) == pytest.approx(value)


def test_race_times_under_an_hour_are_minutes(load):
    assert load("took,y\n45:00,A\n1:30:00,B\n30:00,A\n").values.ravel().tolist() == [0.75, 1.5, 0.5]


def test_tables_that_cannot_serve(load):
    assert len(load(with_classes([f"c{n}" for n in range(1000)] * 3)).classes) == 1000
    with pytest.raises(DataError, match="1,000 classes"):
        load(with_classes([f"c{n}" for n in range(1001)] * 3))
    with pytest.raises(DataError, match="only one column"):
        load("y\nA\nB\nA\n")
    with pytest.raises(DataError, match="no row has a class"):
        load("species,x,sex\n,1.5,f\n,2.5,m\n")


def test_typed_values():
    size, colour = Feature("size"), Feature("colour", ("blue", "red"))
    assert [size.parse(text) for text in (" 1.5", "−2", "1e3")] == [1.5, -2, 1000]
    assert [colour.parse(text) for text in ("red", "Blue ", "green")] == [1, 0, -1]
    assert all(math.isnan(feature.parse(" ")) for feature in (size, colour))
    assert [size.show(40920.0), size.show(math.nan), colour.show(1)] == ["40920", "", "red"]
    day = Feature("day", is_date=True)
    assert day.show(day.parse("2024-01-31T13:00+01:00")) == "2024-01-31 12:00:00"
    for text in "abc", "0,5", "inf":
        with pytest.raises(DataError, match="size"):
            size.parse(text)
