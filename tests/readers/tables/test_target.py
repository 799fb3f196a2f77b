"""The target, the columns that give it away, and groups."""

import random

import numpy as np
import pytest

from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables import build_table_set, guess_uses, read_pasted
from knn_desktop.readers.tables.features import Role
from tests.readers.tables.second_files import read_rows

ROWS = 200


def csv_of(columns, header=True):
    rows = [columns] * header + list(zip(*columns.values(), strict=True))
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def measured(seed, rows=ROWS):
    return np.random.default_rng(seed).normal(10 * seed, 3, rows).round(3)


def picked(values, seed=0):
    return random.Random(seed).choices(values, k=ROWS)


def roles(columns, **choices):
    uses = guess_uses(read_pasted(csv_of(columns)), **choices)
    return {name: use.role for name, use in zip(columns, uses, strict=True)}


def test_the_accuracy_tables_get_their_task(reference, load):
    paths = sorted((reference / "accuracy").glob("*/*.csv"))
    assert len(paths) == 31
    for path in paths:
        # Its seven whole grades are as good as classes.
        is_amount = path.parent.name == "amount" and path.stem != "winequality-white"
        table_set = load(path)
        assert (path.stem, table_set.target.name, table_set.is_amount) == (
            path.stem,
            "target",
            is_amount,
        )


@pytest.mark.parametrize(
    ("values", "is_amount"),
    [
        (picked(range(2)), False),
        (picked(range(1, 6)), False),
        (picked(range(12)), False),
        (picked([0.5, 1, 1.5]), False),
        (np.random.default_rng(0).poisson(6, ROWS), True),
        (picked(range(150, 190)), True),
        (picked(["$5", "$7"]), True),
        (measured(1), True),
    ],
)
def test_amount_or_class(load, values, is_amount):
    table_set = load(csv_of({"a": measured(2), "out": values}))
    assert (table_set.target.name, table_set.is_amount) == ("out", is_amount)


def test_an_amount_keeps_its_unit_and_sets_aside_rows_without_one(load, save):
    table_set = load("size,price\n1.5,$10.50\n2.5,\n3.5,$30\n4.5,$42\n")
    assert (table_set.labels.tolist(), table_set.classes) == ([10.5, 30, 42], ())
    assert (table_set.target.unit, table_set.unlabelled.row_numbers.tolist()) == ("$", [2])
    _, rows = read_rows(table_set, save("price,size\n$7,1\n,2\n", "new.csv"))
    np.testing.assert_equal(rows.amounts, [7, np.nan])
    with pytest.raises(DataError, match="€"):
        read_rows(table_set, save("price,size\n€7,1\n€8,2\n", "new.csv"))


@pytest.mark.parametrize("header", [True, False])
def test_the_first_column_is_the_target_only_before_a_run_of_like_columns(load, header):
    run = {f"px{n}": np.random.default_rng(n).integers(0, 256, ROWS) for n in range(12)}
    first = {"digit": picked(range(10))}
    assert len(load(csv_of(first | run, header)).classes) == 10
    assert load(csv_of(first | run | {"ok": picked("ny")}, header)).classes == ("n", "y")
    assert load(csv_of(first | run | {"ink": measured(50)}, header)).is_amount


def test_unnamed_classes_before_many_measurements_are_the_target_in_any_order(load):
    run = {n: measured(n) for n in range(13)}
    assert load(csv_of({"first": picked([1, 2, 3])} | run, False)).classes == ("1", "2", "3")
    counted = {"first": picked("mf")} | run | {"last": picked(range(150, 190))}
    assert load(csv_of(counted, False)).is_amount


def test_a_telling_name_wins_wherever_it_stands():
    names = [f"no. {n}" for n in range(ROWS)]
    for other in {"label": names}, {"response": names}, {"class": picked("xyz", 3)}:
        columns = {"a": measured(1), "Species": picked("ab"), **other, "b": measured(2)}
        assert roles(columns)["Species"] is Role.TARGET
    assert roles({"class_id": picked(range(3)), "a": measured(1)})["class_id"] is Role.TARGET


@pytest.mark.parametrize(
    ("names", "wanted"),
    [
        ("carat price depth", "price"),
        ("carat SalePrice depth", "SalePrice"),
        ("price depth sales", "sales"),
        ("depth price @bought", "bought"),
        ("@class depth price", "price"),
        ("depth @class @passed", "passed"),
        ("depth @class @colour", "class"),
        ("@type depth weight", "type"),
        ("@type depth revenue", "revenue"),
        ("test_score depth chance", "chance"),
        ("depth @isFraud weight", "isFraud"),
        ("@TARGET_FLAG depth @colour", "TARGET_FLAG"),
        ("长度 @目标 重量", "目标"),
        ("depth weight @category_id", "category_id"),
    ],
)
def test_names_that_features_have_too_give_way_to_a_likelier_last_column(load, names, wanted):
    columns = {
        name.lstrip("@"): picked("ab", seed) if "@" in name else measured(seed)
        for seed, name in enumerate(names.split())
    }
    assert load(csv_of(columns)).target.name == wanted


def test_too_many_classes_are_refused_and_no_other_column_takes_their_place(reference, load):
    with pytest.raises(DataError, match=r"species.*1,000 classes"):
        load(reference / "faults/too-many-classes.csv")


def test_one_hot_columns_are_one_class(load, save):
    trees = picked(["oak", "ash", "elm"])
    columns = {"a": measured(1), "wet": picked([0, 1], 5)}
    columns |= {tree: [int(each == tree) for each in trees] for tree in ("oak", "ash", "elm")}
    for label in None, "oak..elm", "3..5":
        table_set = load(csv_of(columns), label)
        assert [table_set.classes[code] for code in table_set.labels] == trees
        assert len(table_set.features) == 2
    assert read_rows(table_set, save(csv_of(columns), "new.csv"))[1].real == trees
    assert roles(columns, label="ash")["elm"] is Role.UNUSED
    assert roles({"price": measured(3)} | columns)["price"] is Role.TARGET


def test_only_a_renaming_of_the_target_starts_unused():
    kinds = picked("abc")
    columns = {
        "code": [ord(kind) for kind in kinds],
        "word": [{"a": "x", "b": "y", "c": ""}[kind] for kind in kinds],
        "seldom": [kind * 2 * (row % 4 == 0) for row, kind in enumerate(kinds)],
        "coarser": [kind == "a" for kind in kinds],
        "nearly": [*kinds[:-1], "abc".replace(kinds[-1], "")[0]],
        "class": kinds,
    }
    assert [name for name, role in roles(columns).items() if role is Role.UNUSED] == [
        "code",
        "word",
        "seldom",
    ]
    assert roles(columns, use=["code"])["code"] is Role.FEATURE
    price = measured(3)
    amounts = roles({"cents": price * 100, "near": price + measured(0) / 30, "price": price})
    assert (amounts["cents"], amounts["near"]) == (Role.UNUSED, Role.FEATURE)


@pytest.mark.parametrize("file", ["visits.csv", "repeated-id.csv"])
def test_a_repeated_id_is_the_group(reference, load, file):
    path = reference / "faults" / file
    table_set = load(path)
    ids = [line.partition(",")[0] for line in path.read_text("utf-8").splitlines()[1:]]
    assert table_set.group_name == "patient_id"
    assert table_set.groups.tolist() == np.unique(ids, return_inverse=True)[1].tolist()


@pytest.mark.parametrize("name", ["userid", "SUBJID", "用户ID", "customer_no", "Kunden-Nr", "paid"])
def test_an_id_is_known_however_its_name_is_joined(name):
    columns = {name: picked(range(30)), "a": measured(1), "class": picked("ab", 2)}
    assert roles(columns)[name] is (Role.FEATURE if name == "paid" else Role.GROUP)


def test_of_several_repeated_ids_the_one_that_holds_the_others_is_the_group():
    rows = np.arange(ROWS)
    ids = {"batch_id": rows % 2, "leaf_id": rows // 2, "plant_id": rows // 10}
    for names in [*ids], [*ids][::-1]:
        columns = {name: ids[name] for name in names} | {"a": measured(1), "class": picked("ab")}
        assert roles(columns)["plant_id"] is Role.GROUP
    assert roles({"user_id": rows % 47} | columns)["user_id"] is Role.GROUP


def test_any_column_or_none_can_be_the_group():
    columns = {
        "user id": picked(range(30)),
        "site": picked("xyz", 1),
        "a": measured(1),
        "class": picked("ab", 2),
    }
    assert roles(columns)["user id"] is roles(columns, ignore=["user id"])["user id"] is Role.GROUP
    assert Role.GROUP not in roles(columns, group="none").values()
    assert list(roles(columns, group="site").values())[:2] == [Role.UNUSED, Role.GROUP]
    table = read_pasted("id,a,class\n7,1.5,a\n,2.5,b\n7,3.5,a\n,4.5,b\n8,5.5,b\n")
    assert build_table_set(table, guess_uses(table)).groups.tolist() == [0, 2, 0, 3, 1]


def test_free_text_is_judged_on_all_rows():
    towns = np.random.default_rng(0).integers(0, 5000, 40_000)
    columns = {
        "town": [f"town {n}" for n in towns],
        "a": measured(1, len(towns)),
        "class": towns % 2,
    }
    assert roles(columns)["town"] is Role.FEATURE
