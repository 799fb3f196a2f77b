import random

import pytest

from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.columns.roles import guess_uses
from knn_desktop.readers.tables.features import Kind, Role
from knn_desktop.readers.tables.reading import read_pasted
from knn_desktop.storage.locations import shipped

ROWS = 300


def use_of(name, cells):
    """The guess for a first column, in front of a measurement and a class."""
    rng = random.Random(0)
    header = "" if name is None else f"{name},size,kind\n"
    body = "".join(f"{cell},{rng.random()},{'ab'[n % 2]}\n" for n, cell in enumerate(cells))
    return guess_uses(read_pasted(header + body))[0]


def drawn(draw):
    rng = random.Random(3)
    return [draw(rng) for _ in range(ROWS)]


@pytest.mark.parametrize(
    ("file", "rows", "label", "features"),
    [
        ("iris.data", 150, "Column 5", 4),
        ("iris.arff", 150, "class", 4),
        ("iris.tab", 150, "iris", 4),
        ("wine.data", 178, "Column 1", 13),
        ("breast-cancer-wisconsin.data", 699, "Column 11", 9),
        ("titanic.csv", 891, "Survived", 7),
        ("winequality-red.csv", 1599, "quality", 11),
        ("seeds_dataset.txt", 210, "Column 8", 7),
        ("watermelon3.0-gbk.csv", 17, "好瓜", 8),
        ("letter-recognition.data", 20_000, "Column 1", 16),
        ("Skin_NonSkin.txt", 245_057, "Column 4", 3),
        ("Social_Network_Ads.csv", 400, "Purchased", 3),
        ("Boston.csv", 506, "medv", 13),
        ("insurance.csv", 1338, "charges", 6),
        ("mnist_train_100.csv", 100, "Column 1", 501),
        ("semeion.data", 1593, "Column 257..Column 266", 256),
        ("titanic-seaborn.csv", 891, "survived", 13),
        ("Smarket.csv", 1250, "Direction", 8),
        ("telco.csv", 7043, "Churn", 19),
        ("occupancy.txt", 2665, "Occupancy", 5),
        ("student-mat.csv", 395, "G3", 32),
        ("car+evaluation.zip", 1728, "Column 7", 6),
        ("titanic.parquet", 891, "Survived", 7),
        ("penguins.json", 344, "Species", 6),
        ("../faults/minutes.csv", 100, "class", 3),
        ("../faults/r-row-names.csv", 40, "tree", 2),
        ("../faults/two-line-header.tab", 30, "c", 1),
        ("../faults/type-words.tab", 30, "c", 2),
        ("../faults/trailing-comma.arff", 40, "tree", 2),
        ("../faults/list-on-next-line.arff", 40, "tree", 2),
        ("../faults/tabs.arff", 30, "c", 1),
        ("../faults/comment.arff", 30, "c", 1),
        ("../book/datingTestSet.txt", 1000, "Column 4", 3),
        ("../book/datingTestSet2.txt", 1000, "Column 4", 3),
    ],
)
def test_public_tables_open_with_no_option(reference, load, file, rows, label, features):
    table_set = load(reference / "tables" / file)
    assert (table_set.values.shape, table_set.target.name) == ((rows, features), label)
    assert table_set.is_amount == (label in ("medv", "charges", "G3"))


def test_penguins_are_told_apart_by_species_with_or_without_names(load):
    path = shipped("data/penguins.csv")
    for source in path, path.read_text().partition("\n")[2]:
        assert load(source).classes == ("Adelie", "Chinstrap", "Gentoo")


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("PassengerId", [7, 3, 99, 12]),
        ("", range(6)),
        (None, range(1, ROWS)),
        ("n", random.Random(0).sample(range(ROWS), ROWS)),
        ("row", range(0, 60, 2)),
        ("account", drawn(lambda rng: rng.randrange(100_000, 999_999))),
        (None, drawn(lambda rng: 100_000 + 7919 * rng.randrange(1200))),
        ("remark", [f"text {n}" for n in range(30)]),
        ("site", ["home"] * 9),
        ("blank", [""] * 9),
    ],
)
def test_ids_free_text_and_constants_start_unused(name, cells):
    assert use_of(name, cells).role is Role.UNUSED


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        (None, drawn(lambda rng: rng.randrange(90_000))),
        (None, sorted(drawn(lambda rng: rng.randrange(1000, 9_000_000)))),
        (None, drawn(lambda rng: int(rng.lognormvariate(12, 1)))),
        (None, drawn(lambda rng: 1000 * rng.randrange(100, 2000))),
        ("acid", drawn(lambda rng: rng.randrange(9000))),
        ("price index", drawn(lambda rng: rng.randrange(100, 9000))),
        ("price", range(20, 50)),
        ("x", range(ROWS)),
        ("seen", drawn(lambda rng: f"2026-01-{rng.randint(1, 28)} 9:{rng.randint(10, 59)}")),
        ("rare", [0] * 9000 + [1] + [0] * 9000),
    ],
)
def test_measurements_are_kept(name, cells):
    assert use_of(name, cells).role is Role.FEATURE


def test_constants_are_kept_only_when_there_is_nothing_else(load):
    assert "constant" in str(use_of("site", [5] * 9).reason)
    assert load("5,1,A\n5,2,B\n5,3,C\n").notes == ()
    assert load("0,A\n" * 5 + "0,B\n" * 20).values.shape == (25, 1)
    assert load("1,2,A\n" * 9).values.shape == (9, 2)


def test_a_close_guess_at_the_class_names_the_other_column(load):
    (note,) = load("".join(f"{n % 2},{n / 7},{n % 3}\n" for n in range(30))).notes
    assert all(name in note.text for name in ("Column 1", "Column 3"))


def test_the_paperwork_of_a_form_is_not_its_data(load):
    rows = (f"2026-01-01 9:{n:02},{n % 9 / 7},{'xyz'[n % 3]},{'AB'[n % 2]}\n" for n in range(30))
    table_set = load("Timestamp,Length,Tree,Checked by\n" + "".join(rows))
    assert (table_set.target.name, table_set.features[0].name) == ("Tree", "Length")


def test_a_summary_beside_the_table_is_unused(load):
    side = ["Oak,15", "Ash,16"] + [","] * 20
    rows = (f"{n / 7},{'ab'[n % 2]},,{cells}\n" for n, cells in enumerate(side))
    assert len(load("x,tree,,Summary,\n" + "".join(rows)).features) == 1


@pytest.mark.parametrize("forms", [("{} kg", "{}00 g"), ("{}k", "9{}"), ("{}%", "0.{}")])
def test_mixed_units_are_not_compared(forms):
    use = use_of("amount", [forms[n % 2].format(n + 1) for n in range(30)])
    assert (use.role, "one unit" in str(use.reason)) == (Role.UNUSED, True)


def test_a_lone_counter_is_the_measurement(load):
    assert len(load("x,y\n" + "".join(f"{n},{'ab'[n % 2]}\n" for n in range(40))).features) == 1


@pytest.mark.parametrize(
    ("cells", "kind"),
    [
        (["1", "12..5", "3"], Kind.NUMBER),
        ([*range(30), *["unknown"] * 20], Kind.NUMBER),
        (["2", "3", "4", "5more"] * 9, Kind.CATEGORY),
        (["1st", "2nd", "3rd"] * 9, Kind.CATEGORY),
        (["1A", "1B", "2A", "2B"] * 9, Kind.CATEGORY),
        (["10-19", "20-29"] * 9, Kind.CATEGORY),
    ],
)
def test_kinds(cells, kind):
    assert use_of("x", cells).kind is kind


def test_columns_are_chosen_by_name_or_number():
    table = read_pasted("Leaf Size,b,c,y\n1.5,2,7,A\n3.5,4,9,B\n")
    roles = [use.role for use in guess_uses(table, "2", ["leaf_size", "y"])]
    assert roles == [Role.UNUSED, Role.TARGET, Role.FEATURE, Role.UNUSED]
    for label, ignore in ("5", []), ("0", []), (None, ["z"]), ("y", ["4"]):
        with pytest.raises(DataError):
            guess_uses(table, label, ignore)
