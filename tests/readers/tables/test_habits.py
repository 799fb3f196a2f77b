"""What the programs that people export from do to a table. All rows here are generated."""

import datetime
import random

import pytest

from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.cells.dates import parse_date
from tests.readers.tables.second_files import read_rows

HEADER = "miles,games,ice,liking\n"


def body(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def one_column(load, cells, separator="\t"):
    rows = [[cell, "ab"[n % 2]] for n, cell in enumerate(cells)]
    return load(body([["x", "class"], *rows], separator))


def named(people):
    return [[f"Pupil {chr(65 + n % 26)}{n}", *row] for n, row in enumerate(people)]


@pytest.mark.parametrize(
    "above",
    [
        "Term:,2024-01-01,2024-06-30,,\n,,,,\n",
        "Max,20,100,1,\n",
        "Weight,30%,60%,10%,\n",
        "Date:,2024-03-01,Room:,12,\n",
    ],
)
def test_numbers_above_the_header_are_not_a_row(load, people, above):
    table_set = load(above + "name," + HEADER + body(named(people)))
    assert (table_set.target.name, table_set.values.tolist()) == (
        "liking",
        [row[:3] for row in people],
    )


def test_rows_above_a_late_header_are_kept(load, people):
    table_set = load(body(people[:5]) + HEADER + body(people[5:]))
    assert table_set.values[:5].tolist() == [row[:3] for row in people[:5]]


@pytest.mark.parametrize(
    ("under_header", "below"),
    [
        ("----,-----,--,---,------\n", "\n(40 rows affected)\n"),
        ("Points Possible,20,100,1,(read only)\n", ""),
        ("", ",,,,\nClass average,12.5,60.1,0.78,low\n"),
        ("", ",,,,\nPass rate,,,,55%\n"),
    ],
)
def test_rows_about_the_table_are_not_cases(load, people, under_header, below):
    table_set = load("name," + HEADER + under_header + body(named(people)) + below)
    assert table_set.values.tolist() == [row[:3] for row in people]


def test_a_boxed_table_and_quoted_names_between_spaces(load, people):
    header = HEADER.strip().split(",")
    names, rows = (body([["", *r, ""] for r in each], " │ ") for each in ([header], people))
    boxed = f"┌───┬───┐\n{names}├───┼───┤\n{rows}└───┴───┘\n"
    spaced = body(
        [["name", *header], *([f'"Lee, {n}"', *row] for n, row in enumerate(people))], " "
    )
    for content in boxed, spaced:
        table_set = load(content)
        assert [feature.name for feature in table_set.features] == header[:3]
        assert table_set.values.tolist() == [row[:3] for row in people]


def test_wavelengths_are_names(load, people):
    table_set = load("400,450,500,class\n" + body([row[0] // 100, *row[1:]] for row in people))
    assert (table_set.target.name, len(table_set.labels)) == ("class", 40)


@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("", random.Random(0).sample(range(400), 40)),
        ("", [*range(20)] * 2),
        ("Order #", range(10_001, 10_401, 10)),
        ("Invoice", range(10_001, 10_401, 10)),
        ("filter_$", [0, 1] * 20),
    ],
)
def test_bookkeeping_columns_start_unused(load, people, name, ids):
    table_set = load(
        f"{name}," + HEADER + body([n, *row] for n, row in zip(ids, people, strict=True))
    )
    assert [feature.name for feature in table_set.features] == ["miles", "games", "ice"]


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["865", "1.384", "2.254"], [865, 1.384, 2.254]),
        (["8", "1.384", "2.254"], [8, 1.384, 2.254]),
        (
            ["5,29", "6.82", "7.3", "5,6", "1.5", "2,25", "3.75"],
            [5.29, 6.82, 7.3, 5.6, 1.5, 2.25, 3.75],
        ),
        (["8.50", "7.25 DR", "1.00 DR"], [8.5, -7.25, -1]),
        (["8.50 CR", "2.00 CR", "7.25 DR", "1.00 DR", "3.00 DR"], [8.5, 2, -7.25, -1, -3]),
        (["+ $8.50", "- $7.25", "- $1.00"], [8.5, -7.25, -1]),
        (["USD 8.50", "USD 7.25", "USD 1,000.00"], [8.5, 7.25, 1000]),
        (["11/20", "6/20", "17/20"], [11, 6, 17]),
    ],
)
def test_numbers_as_people_write_them(load, cells, values):
    assert one_column(load, cells).values.ravel().tolist() == values


def test_thousands_points_between_semicolons(load):
    assert one_column(load, ["865", "1.384", "2.254"], ";").values.max() == 2254


def test_credits_beside_bare_amounts_are_refused(load):
    with pytest.raises(DataError, match="marked CR"):
        one_column(load, ["8.50 CR", "2.00 CR", "7.25", "1.00"])


def test_a_code_for_no_value_is_pointed_out(load):
    (note,) = one_column(load, [5.5, 6.1, -999, 7.2]).notes
    assert note.details == ("Row 3 (line 4), x: “-999”",)
    assert not one_column(load, [-500.5, 6.1, -999, 7.2]).notes


@pytest.mark.parametrize(
    "spelling", ["%A, %B %d, %Y", "%a %d %b %Y", "%d. %m. %Y", "%b %d, %Y at 0:00"]
)
def test_dates_with_weekdays_and_spaces(spelling):
    for day in range(1, 8):
        date = datetime.date(2024, 5, day)
        assert parse_date(date.strftime(spelling)) == parse_date(date.isoformat())


def test_a_column_of_ticks_has_two_categories(load, save):
    table_set = load("size,member,kind\n1.5,x,a\n2.5,,b\n3.5,x,a\n4.5,,b\n")
    assert (table_set.values[:, 1].tolist(), table_set.notes) == ([1, 0, 1, 0], ())
    _, rows = read_rows(table_set, save("size,member\n1.5,\n2.5,X\n", "new.csv"))
    assert rows.values[:, 1].tolist() == [0, 1]


@pytest.mark.parametrize("trained", ["True False", "1 0", "yes no"])
@pytest.mark.parametrize("given", ["TRUE FALSE", "1 0", "t f", "Ja Nein"])
def test_yes_and_no_match_in_any_spelling(load, save, trained, given):
    table_set = load("size,member,class\n" + "1.5,{},a\n2.5,{},b\n".format(*trained.split()) * 2)
    new = save("size,member\n1.5,{}\n2.5,{}\n".format(*given.split()), "new.csv")
    assert read_rows(table_set, new)[1].values.tolist() == table_set.values[:2].tolist()


def test_a_last_row_with_only_a_name_is_a_row_but_a_footnote_is_not(load, people):
    content = "name," + HEADER + body(named(people))
    assert len(load(content + "Pupil Z99,,,,\n").unlabelled.values) == 1
    assert load(content + "Collected by the office,,,,\n").unlabelled is None


def test_rare_comments_start_unused(load, people):
    rows = [[*row, ("late", "ill", "", "", "", "")[n % 6]] for n, row in enumerate(people)]
    table_set = load(HEADER.strip() + ",Comments\n" + body(rows))
    assert (table_set.target.name, len(table_set.features)) == ("liking", 3)
