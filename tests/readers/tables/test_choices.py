"""What the user says about columns and rows."""

import json
import random
from dataclasses import asdict
from zipfile import ZipFile

import numpy as np
import pytest

from knn_desktop.readers import tables
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.features import Kind, Role
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.opening import ColumnChoices, chosen_uses, open_table, with_uses
from knn_desktop.workspace.queries import open_test_set

TEXT = "user id,size,colour,1,price\n" + "".join(
    f"u{n // 2},{n * 7 % 11}.5,{('red', 'Blue', '')[n % 3]},{n % 4},{n * n}.25\n" for n in range(30)
)
SOURCE = Source("", pasted=TEXT)


@pytest.fixture
def table():
    return tables.read_pasted(TEXT)


@pytest.mark.parametrize("seed", range(10))
def test_each_click_holds_and_the_choices_stay_plain(table, seed):
    rng, choices = random.Random(seed), ColumnChoices()
    for _ in range(20):
        before = chosen_uses(table, choices)
        column, choice = rng.randrange(5), rng.choice([*Role, *Kind])
        choices = choices.choosing(table, before, column, choice)
        after = chosen_uses(table, choices)
        assert choice in (after[column].role, after[column].kind)
        if choice is Role.TARGET:
            former = [new for old, new in zip(before, after, strict=True) if old.role is choice]
            assert Role.FEATURE not in [use.role for use in former]
        assert {ColumnChoices(**json.loads(json.dumps(asdict(choices))))} == {choices}


def test_a_name_wins_over_a_number_and_unknown_names_can_be_dropped(table):
    assert chosen_uses(table, ColumnChoices("1"))[3].role is Role.TARGET
    stale = ColumnChoices("gone", ("size", "lost"), task="class", group="x", left_out=(3, 99))
    assert stale.known_to(table) == ColumnChoices(ignore=("size",), left_out=(3,))


def test_a_target_that_cannot_be_used_still_has_its_columns(table):
    uses = chosen_uses(table, ColumnChoices("colour", task="amount"))
    with pytest.raises(DataError, match="colour has no numbers"):
        with_uses(SOURCE, table, uses)


def test_the_task_and_left_out_rows():
    rows = open_table(SOURCE, ColumnChoices(task="class", left_out=(2, 30))).rows
    assert (len(rows.classes), rows.row_numbers.tolist()) == (30, [1, *range(3, 30)])
    assert (len(rows.groups), rows.unlabelled) == (28, None)
    assert ("Row 2 (line 3)", "Row 30 (line 31)") in [note.details for note in rows.notes]


def test_the_id_and_the_order_of_rows(table):
    assert (table.id_column, tables.read_pasted("a,b\n1.5,x\n2.5,y\n").id_column) == (0, None)
    rows = np.array([2, 0, 1, 3])
    assert table.sort_order(2, rows).tolist() == [2, 1, 3, 0]
    assert table.sort_order(2, rows, descending=True).tolist() == [1, 3, 2, 0]
    assert table.sort_order(4, np.array([10, 3, 4])).tolist() == [1, 2, 0]


def test_saved_work_is_a_source_of_examples_and_of_a_test_set(tmp_path, table):
    path = tmp_path / "work.knn"
    with ZipFile(path, "w") as archive:
        tables.write_table(table, archive, "table")
        tables.write_table(
            tables.read_pasted("price,1,colour,size\n4,1,red,2\n,2,red,3\n"), archive, "test"
        )
    data = open_table(Source(str(path), member="table"))
    assert data.rows.labels.tolist() == [n * n + 0.25 for n in range(30)]
    cases = open_test_set(data, Source(str(path), member="test")).rows
    assert (cases.labels.tolist(), cases.values.tolist(), cases.groups) == ([4], [[2, 1, 1]], None)
    path.write_bytes(b"PK")
    with pytest.raises(DataError, match="damaged"):
        open_table(Source(str(path), member="table"))
