import csv
import io
import random
from contextlib import suppress
from dataclasses import replace
from zipfile import ZipFile

import numpy as np
import pytest

from knn_desktop.readers import limits, tables
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.features import ReadOptions
from tests.readers.tables.test_formats import ARFF, ORANGE, damaged, xlsx

MESSY = "Title\nx;y;kind\n" + "1,5;2;é\n3,5;4;b\n" * 20 + "5;6\n1;2;3;4;5\n7;8;b\nTotal;9;\n"


def saved(table):
    stream = io.BytesIO()
    with ZipFile(stream, "w") as archive:
        tables.write_table(table, archive, "table")
    return ZipFile(stream)


def assert_survives(table):
    again = tables.read_table_in(saved(table), "table")
    for fact in "name", "names", "how", "sheets", "notes", "skipped":
        assert getattr(again, fact) == getattr(table, fact)
    assert list(again.text_rows()) == list(table.text_rows())
    assert again.lines.tolist() == table.lines.tolist()
    uses = tables.guess_uses(table)
    assert tables.guess_uses(again) == uses
    np.testing.assert_equal(*(tables.build_table_set(each, uses).values for each in (table, again)))


@pytest.mark.parametrize(
    "content", [ARFF, ORANGE, MESSY.encode("cp1252"), '[{"a": 1.5, "b": "x\\r\\u0000"}]']
)
def test_a_saved_table_is_the_same_table(save, content):
    assert_survives(tables.read_table(save(content)))


def test_a_saved_sheet_is_the_same_table(tmp_path, people):
    path = xlsx(
        tmp_path / "book.xlsx", {"Cover": [["by me"]], "Data": [["a", "b", "c", "y"], *people]}
    )
    assert_survives(tables.read_table(path))


@pytest.mark.parametrize("seed", range(4))
def test_whatever_the_cells_hold(seed):
    rng, stream = random.Random(seed), io.StringIO()
    words = ["", "a,b", '"', '""', "x\n\ny", "\\", "=1", "'", "猫", "NA", "null", "#"]
    rows = ([rng.random(), rng.choice(words), rng.choice("ab")] for _ in range(1500))
    csv.writer(stream).writerows([["x", "word", "class"], *rows])
    assert_survives(tables.read_pasted(stream.getvalue()))


def test_a_saved_table_can_be_read_in_another_way():
    table = tables.read_pasted(MESSY, ReadOptions(keep_lines=(46,)))
    assert_survives(table)
    again = tables.read_table_in(saved(table), "table", replace(table.how, keep_lines=()))
    assert again.rows == table.rows - 1


def test_damage_and_size_give_our_error(monkeypatch):
    good, rng, refused = saved(tables.read_pasted(MESSY)), random.Random(0), 0
    for attempt in range(200):
        with ZipFile(io.BytesIO(), "w") as bad:
            for place, name in enumerate(good.namelist()):
                bad.writestr(
                    name, damaged(good.read(name), rng) if place == attempt % 2 else good.read(name)
                )
            refused += 1
            with suppress(DataError):
                tables.read_table_in(bad, "table")
                refused -= 1
    assert refused > 100
    with pytest.raises(DataError, match="damaged"):
        tables.read_table_in(good, "test")
    monkeypatch.setattr(limits, "MAX_BYTES", 100)
    with pytest.raises(DataError, match="too large"):
        tables.read_table_in(good, "table")
