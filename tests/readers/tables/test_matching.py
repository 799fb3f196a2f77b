import numpy as np
import pytest

from knn_desktop.readers.errors import DataError
from tests.readers.tables.second_files import read_rows

TRAINING = "id,size,colour,y\n1,1.5,red,A\n2,2.5,blue,B\n3,3.5,red,A\n"


@pytest.fixture
def match(load, save):
    return lambda training, second: read_rows(load(training), save(second, "second.csv"))[1]


def test_columns_match_by_name_and_unseen_categories_are_noted(match):
    rows = match(TRAINING, "COLOUR,extra,Size\nRed,x,2\ngreen,y,oops\n,z,4\n")
    np.testing.assert_equal(rows.values, [[2, 1], [np.nan, -1], [4, np.nan]])
    assert rows.real is None
    assert list(rows.row_notes) == [1]
    assert all(word in " ".join(map(str, rows.row_notes[1])) for word in ("green", "oops"))
    assert any("green" in note.text for note in rows.notes)


@pytest.mark.parametrize(
    ("second", "real"),
    [
        ("9,2,blue,B", ["B"]),
        ("2,blue,b", ["B"]),
        ("9,2,blue", None),
        ("2,blue", None),
        ("9,2,blue,", [None]),
        ("size;y;colour\n2,0;C;blue", ["C"]),
    ],
)
def test_one_row_with_or_without_the_class_and_unused_columns(match, second, real):
    rows = match(TRAINING, second)
    assert (rows.values.tolist(), rows.real) == ([[2, 0]], real)


@pytest.mark.parametrize(
    ("training", "second", "values"),
    [
        ("t;y\n28,7;A\n29,08;B\n", "28,5\n29,1\n", [[28.5], [29.1]]),
        ("t;y\n28,7;A\n29,08;B\n", "t\n28,5\n29,1\n", [[28.5], [29.1]]),
        ("t,y\n28.7,A\n29.08,B\n", "t\n28,5\n", [[28.5]]),
        ("t;y\n28,7;A\n29,08;B\n", "t\ty\n1,250\tA\n", [[1.25]]),
        ("c,y\nsky blue,A\nred,B\nred,A\n", "sky blue\n", [[1]]),
        ("c,d,y\nred,big,A\nblue,big,B\nred,low,A\n", "red,low", [[1, 1]]),
        ("c,d,y\nred,big,A\nblue,big,B\nred,low,A\n", "d,c\nlow,blue", [[0, 1]]),
        ("r,y\nEU,A\nNA,B\nEU,B\n", "r\nNA\n", [[1]]),
        ("1.5,7,A\n2.5,9,B\n", "width,height\n3,4\n", [[3, 4]]),
        ("1.5,7,A\n2.5,9,B\n", ",4\n", [[np.nan, 4]]),
        ("day,y\n31/01/2024,A\n05/03/2024,B\n", "day\n01/02/2024\n", [[45323]]),
    ],
)
def test_the_training_table_settles_what_a_small_file_leaves_open(match, training, second, values):
    np.testing.assert_equal(match(training, second).values, values)


def test_real_classes_take_the_training_spelling(match):
    assert match("x,y\n1.5,1\n2.5,2\n3.5,1\n", "x,y\n1,2.0\n2,\n3,7\n").real == ["2", None, "7"]


@pytest.mark.parametrize(
    ("second", "cause"),
    [
        ("size,y\n1,A\n", "uses: colour"),
        ("1,2,3,4,5\n", "5 columns, but 2"),
        ("size,colour\nred,1\nblue,2\n", "holds no numbers"),
    ],
)
def test_a_file_that_does_not_fit_is_refused(match, second, cause):
    with pytest.raises(DataError, match=cause):
        match(TRAINING, second)


def test_a_short_file_is_read_in_the_code_page_of_the_training_file(match):
    training = "身高,颜色,类别\n" + "1.5,青绿,好瓜\n2.5,乌黑,坏瓜\n" * 20
    for encoding in "gbk", "utf-8", "utf-16":
        rows = match(training.encode("gbk"), "身高,颜色\n2,青绿\n".encode(encoding))
        assert rows.values.tolist() == [[2, 1]]
