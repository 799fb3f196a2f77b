"""A table's choices, and what may be shown of the results that follow from them."""

import pytest

from knn_desktop.core.settings import Metric, Split, SplitKind
from knn_desktop.readers.tables.features import Kind, ReadOptions, Role
from knn_desktop.storage.locations import shipped
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.your_data import PREDICT
from tests.workspace.driving import PASTED, finish, opened

PENGUINS = shipped("data/penguins.csv")


@pytest.fixture
def table(workspace):
    table = opened(workspace, PENGUINS)
    table.choose_metric(Metric.EUCLIDEAN)
    finish(table)
    return table


def aim_at(table, name):
    table.choose(table.table.current.names.index(name), Role.TARGET)
    finish(table)


def test_targets_that_were_only_tried_stay_features(table):
    features = [feature.name for feature in table.data.current.features]
    for name in ("island", "body_mass_g", "sex"):
        aim_at(table, name)
    assert [f.name for f in table.data.current.features] == [f for f in features if f != "sex"]
    aim_at(table, "species")
    assert [feature.name for feature in table.data.current.features] == features


def test_a_run_is_restored_with_its_columns_split_and_threshold(table):
    aim_at(table, "sex")
    table.leave_out((2, 3))
    table.change(split=Split(SplitKind.HOLDOUT, fraction=0.4))
    finish(table)
    usual, listed = table.result.current.result, len(table.state.runs)
    table.adjust(threshold=0.1)
    finish(table)
    run, result = table.state.runs[0], table.result.current.result
    assert (run.summary.error, len(table.state.runs)) == (result.scores.error, listed)
    assert result.scores.error != usual.scores.error
    aim_at(table, "island")
    table.change(split=Split())
    table.restore(run)
    finish(table)
    assert table.result.current.result.predicted.tolist() == result.predicted.tolist()


def test_runs_that_could_not_be_restored_leave_the_list(table, tmp_path):
    lines = PENGUINS.read_text().splitlines(keepends=True)
    for name, rows in (("a.csv", 50), ("b.csv", 90)):
        (tmp_path / name).write_text("".join(lines[:rows]))
        table.change(split=Split(SplitKind.TEST), test_source=Source(str(tmp_path / name)))
        table.adjust(k=rows // 10)
        finish(table)
    assert [run.summary.test_title for run in table.state.runs] == ["b.csv", "", ""]
    table.read_as(ReadOptions(separator=","))
    finish(table)
    assert len(table.state.runs) == 1


def test_results_count_as_stale_at_every_moment_until_their_successors_are_there(table):
    wrong = []

    def look():
        if not table.is_stale:
            wrong.append(table.result.last.result.settings.k != table.settings.k)
        if not table.answer_is_stale:
            wrong.append(table.explanation.model.settings != table.settings)

    table.shared.listeners.append(look)
    table.adjust(k=31)
    finish(table)
    assert set(wrong) == {False}


def test_an_unusable_target_has_a_way_out(workspace):
    table = opened(workspace, pasted=PASTED)
    table.choose(2, Kind.NUMBER)
    finish(table)
    assert ("no numbers" in str(table.problem), workspace.shared.notice) == (True, None)
    table.take_way_out()
    finish(table)
    assert table.data.current.examples.classes == ("cherry", "melon")


def test_rows_with_no_answer_are_dropped_with_their_target(table):
    aim_at(table, "sex")
    table.look(page=PREDICT)
    table.predict_rows(Source(""))
    finish(table)
    assert len(table.batch.current.queries.ids) == 11
    aim_at(table, "species")
    assert (table.state.batch, table.batch.current, table.queries.problem) == (None, None, None)


def test_a_target_can_be_picked_after_a_reading_with_fewer_columns(workspace):
    table = opened(workspace, pasted="a,b,c;d,y\n" + "1,2,3;4,x\n5,6,7;8,z\n" * 3)
    table.read_as(ReadOptions(separator=","))
    finish(table)
    aim_at(table, "b")
    table.read_as(ReadOptions(separator=";"))
    finish(table)
    aim_at(table, "a,b,c")
    data = table.data.current
    assert (data.rows.label_name, [feature.name for feature in data.features]) == ("a,b,c", ["d,y"])


def test_cancelled_work_carries_on(workspace):
    table = opened(workspace, pasted=PASTED)
    table.choose(1, Role.UNUSED)
    table.cancel()
    finish(table)
    assert (table.is_cancelled, table.data.current, table.is_stale) == (True, None, True)
    table.resume()
    finish(table)
    assert (table.is_cancelled, table.is_stale) == (False, False)


def test_a_pasted_table_that_was_saved_is_not_put_aside(workspace, tmp_path):
    opened(workspace, pasted=PASTED)
    workspace.save(tmp_path / "work.knn")
    finish(workspace)
    opened(workspace, pasted=PASTED + "3\tred\tplum\n")
    assert workspace.shared.session.earlier() == []
    workspace.save(tmp_path / "no such folder" / "work.knn")
    finish(workspace)
    opened(workspace, "four-points")
    assert len(workspace.shared.session.earlier()) == 1


def test_work_that_was_saved_anew_is_read_anew(begin, tmp_path):
    reader, writer = begin(), begin()
    for more, rows in (("", 24), ("3\tred\tplum\n", 25)):
        opened(writer, pasted=PASTED + more)
        writer.save(tmp_path / "work.knn")
        finish(writer)
        assert len(opened(reader, tmp_path / "work.knn").data.current.examples) == rows
