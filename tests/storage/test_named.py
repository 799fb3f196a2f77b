import subprocess
import sys

import numpy as np
import pytest

from knn_desktop.readers.errors import DataError
from knn_desktop.readers.images import Origin
from knn_desktop.storage.named import class_names, find, load_named, named_sets, table_file
from scripts import make_tables


def test_four_points():
    table = load_named("four-points")
    assert table.values.tolist() == [[1, 1.1], [1, 1], [0, 0], [0, 0.1]]
    assert [table.classes[label] for label in table.labels] == list("AABB")
    assert (find("four-points").k, find("four-points").scale) == (3, "none")


def test_sample_dating():
    table = load_named("sample-dating")
    assert [feature.name for feature in table.features] == ["miles", "games", "ice_cream"]
    assert (table.label_name, table.classes) == ("liking", ("1", "2", "3"))
    names = class_names(table.target.name, table.classes).values()
    assert list(map(str, names)) == ["not at all", "in small doses", "in large doses"]
    assert np.bincount(table.labels).tolist() == [340, 330, 330]
    assert set(table.labels[:100]) == {0, 1, 2}
    assert table.values[table.labels == 2].mean(axis=0) == pytest.approx([34_100, 10.1, 0.85], 0.06)
    assert "generated" in str(find("sample-dating").description)


def test_penguins():
    table = load_named("penguins")
    assert (table.name, table.label_name, len(table.labels)) == ("penguins", "species", 344)
    assert table.classes == ("Adelie", "Chinstrap", "Gentoo")


def test_diabetes_progression_is_an_amount():
    table = load_named("diabetes-progression")
    assert (table.target.name, table.is_amount) == ("progression", True)
    assert table.values.shape == (442, 10)


def test_generated_digits_are_marked():
    training, test = load_named("sample-digits"), load_named("sample-digits-test")
    assert training.classes == test.classes == tuple("0123456789")
    assert set(training.origins) == {Origin.BUILT_IN, Origin.GENERATED}
    assert np.sum(training.origins == Origin.BUILT_IN) == 4000
    assert test.origins.tolist() == [Origin.BUILT_IN] * 1000


def test_the_script_rebuilds_the_tables():
    assert table_file("four-points").read_bytes() == make_tables.four_points()
    assert table_file("sample-dating").read_bytes() == make_tables.sample_dating()
    assert table_file("diabetes-progression").read_bytes() == make_tables.diabetes_progression()


def test_missing_sets_say_what_to_do():
    missing = [each.name for each in named_sets() if not each.available]
    assert missing == ["book-dating", "book-digits", "book-digits-test"]
    for name in missing:
        with pytest.raises(DataError, match=r"knn-desktop data get.*knn-desktop data add"):
            load_named(name)
    assert find("iris") is None
    with pytest.raises(DataError, match="no data set called iris"):
        load_named("iris")


def test_the_first_answer_needs_no_heavy_library():
    code = (
        "import sys; from knn_desktop.storage import book, named, taught, feature_cache;"
        "book.has_book(); named.load_named('sample-dating');"
        "sys.exit(bool({'numba', 'PIL', 'pooch', 'pyarrow', 'chardet'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
