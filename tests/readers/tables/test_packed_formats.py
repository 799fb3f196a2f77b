"""Zip, gzip, Parquet and JSON, and the formats that are refused by name."""

import datetime
import gzip
import io
import json
import random
from zipfile import ZIP_DEFLATED, ZipFile

import pyarrow as pa
import pyarrow.parquet
import pytest

from knn_desktop.readers import limits
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables import read_table
from knn_desktop.readers.tables.features import ReadOptions
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.opening import is_images
from tests.readers.tables.test_formats import damaged

NAMES = ["miles", "games", "ice", "liking"]


def as_csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in [NAMES, *rows]).encode()


def records(rows):
    return [dict(zip(NAMES, row, strict=True)) for row in rows]


def zipped(members):
    stream = io.BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream.getvalue()


def parquet(table):
    stream = io.BytesIO()
    pyarrow.parquet.write_table(table, stream, row_group_size=16)
    return stream.getvalue()


FORMATS = {
    "gzip": lambda rows: gzip.compress(as_csv(rows)),
    "zip": lambda rows: zipped(
        {"README.txt": "words " * 500, "in/t.csv": as_csv(rows), "._t.csv": "x" * 9999}
    ),
    "parquet": lambda rows: parquet(pa.Table.from_pylist(records(rows))),
    "json": lambda rows: json.dumps(records(rows), indent=1).encode(),
    "wrapped json": lambda rows: json.dumps({"by": "me", "data": records(rows)}).encode(),
    "fenced json": lambda rows: f"\ufeff```json\n{json.dumps(records(rows))}\n```\n".encode(),
    "json lines": lambda rows: "\n".join(map(json.dumps, records(rows))).encode(),
}


@pytest.mark.parametrize("kind", FORMATS)
def test_each_gives_the_result_of_the_csv(load, people, kind):
    table_set = load(FORMATS[kind](people))
    assert table_set.values.tolist() == [row[:3] for row in people]
    assert [table_set.classes[label] for label in table_set.labels] == [row[3] for row in people]


@pytest.mark.parametrize("kind", FORMATS)
def test_damage_gives_data_or_our_error(load, people, kind):
    rng, content, refused = random.Random(0), FORMATS[kind](people[:8]), 0
    for _ in range(40):
        try:
            load(damaged(content, rng))
        except DataError:
            refused += 1
    assert refused > 5


@pytest.mark.parametrize("kind", FORMATS)
def test_the_limits_hold(save, people, monkeypatch, kind):
    path = save(FORMATS[kind](people * 50))
    monkeypatch.setattr(limits, "MAX_ROWS", 1999)
    with pytest.raises(DataError, match="too large"):
        read_table(path)


@pytest.mark.parametrize("kind", ["gzip", "zip"])
def test_the_unpacked_size_counts(save, people, monkeypatch, kind):
    path = save(FORMATS[kind](people * 50))
    monkeypatch.setattr(limits, "MAX_BYTES", 10_000)
    assert path.stat().st_size < 10_000
    with pytest.raises(DataError, match="unpacked"):
        read_table(path)


def test_a_member_of_a_zip_is_chosen_like_a_sheet(save, people):
    path = save(zipped({"test.csv": as_csv(people[:5]), "train.csv": as_csv(people)}), "both.zip")
    table = read_table(path)
    assert (table.rows, table.sheets) == (40, ("train.csv", "test.csv"))
    assert "train.csv" in table.notes[0].text
    assert read_table(path, ReadOptions(sheet="test.csv")).rows == 5
    with pytest.raises(DataError, match=r"train\.csv, test\.csv"):
        read_table(path, ReadOptions(sheet="other.csv"))
    path = save(zipped({"test.csv": as_csv(people), "train.csv": as_csv(people[:5])}), "both.zip")
    assert read_table(path).rows == 5


def test_bytes_in_parquet_spare_the_other_columns(load):
    columns = {"size": [1.5, 2.5], "photo": [b"\xff\xd8", b"\xff"], "class": ["a", "b"]}
    assert [feature.name for feature in load(parquet(pa.table(columns))).features] == ["size"]


def test_json_by_columns_is_not_taken_for_one_record(save):
    assert read_table(save('{"size": 1.5, "class": "a"}')).rows == 1
    for text in '{"size": [1, 2], "class": ["a", "b"]}', '{"size": {"0": 1}, "class": {"0": "a"}}':
        with pytest.raises(DataError, match="not a list of records"):
            read_table(save(text))


def test_a_zip_holds_images_unless_it_holds_a_table(save, people):
    drawing = ("01" * 16 + "\n") * 32
    for members, has_images in (
        ({"t.csv": as_csv(people), "figure.png": "x"}, False),
        ({"1_0.txt": drawing, "2_0.txt": drawing}, True),
        ({"labels.csv": as_csv(people), "a/1.png": "x", "b/1.png": "x"}, True),
    ):
        assert is_images(Source(str(save(zipped(members), "set.zip")))) == has_images


def test_kinds_of_cell(save):
    columns = {
        "day": [datetime.datetime(2024, 1, 31, 12), None],
        "took": [datetime.timedelta(hours=-3), datetime.timedelta(hours=26)],
        "kind": pa.array(["a", "b"]).dictionary_encode(),
        "tags": [[1], None],
    }
    day, took, kind, tags = read_table(save(parquet(pa.table(columns)))).columns
    assert (day.numbers()[0], day.text(1), took.numbers().tolist()) == (45322.5, "", [-3, 26])
    assert (kind.text(1), tags.text(0)) == ("b", "[1]")
    table = read_table(save('[{"v": 3.10, "ok": true}, {"v": null, "new": "\\ud800"}]'))
    assert list(table.text_rows()) == [("3.10", "true", ""), ("", "", "?")]


def test_weights_in_arff_get_a_note(load):
    table_set = load(
        "@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n1,a,{2}\n{0 2,1 b},{1}\n"
    )
    assert (table_set.values.tolist(), table_set.notes[0].details) == ([[1], [2]], ("Line 5",))


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"$FL2@(#) SPSS DATA FILE\0\0\x02", "SPSS"),
        ("+1 1:0.7 2:1 13:-1\n-1 2:0.5\n", "LIBSVM"),
        ("3 1:1 4:1\n2 2:1\n", "LIBSVM"),
        ("<html><table></table></html>", "HTML"),
    ],
)
def test_other_formats_are_refused_by_name(load, content, name):
    with pytest.raises(DataError, match=name):
        load(content)


def test_times_between_spaces_are_not_libsvm(save):
    assert read_table(save("1 12:30 14:45\n2 9:05 10:10\n")).rows == 2
