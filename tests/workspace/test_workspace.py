"""The user's work, with no window."""

import io
import json
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from knn_desktop import cli
from knn_desktop.core.bitmaps import pack
from knn_desktop.core.brush import trail
from knn_desktop.core.settings import Metric, Scale, Split, SplitKind, Weights
from knn_desktop.readers import limits
from knn_desktop.readers.errors import DataError
from knn_desktop.readers.tables.features import Role
from knn_desktop.storage.book import add_book
from knn_desktop.storage.locations import shipped
from knn_desktop.workspace import saved_work
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.lesson import chapter_start
from knn_desktop.workspace.state import DatingState, TableState
from tests.workspace.driving import PASTED, finish, opened

SEVEN = trail(np.array([(8.0, 6), (24, 6), (13, 27)]), 3)


def problem(workspace):
    return " ".join(note.text for note in workspace.shared.notice.notes)


def outcome(tab):
    result, found = tab.result.last.result, tab.explanation
    return result.predicted.tolist(), found.label, found.answer.distances.tolist()


def test_it_needs_no_qt():
    script = "import sys, knn_desktop.workspace.workspace; print('PySide6' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_a_test_goes_out_of_date_and_is_not_repeated_unasked(workspace):
    dating = workspace.dating
    dating.run_test()
    finish(workspace)
    run = dating.result.last
    dating.type_in({"miles": 70_000.0})
    finish(workspace)
    assert (dating.is_stale, dating.explanation.label) == (False, "1")
    dating.adjust(scale=Scale.NONE)
    finish(workspace)
    assert (dating.is_stale, dating.result.last) == (True, run)


def test_a_test_that_is_under_way_follows_a_change(workspace):
    workspace.dating.run_test()
    workspace.dating.adjust(k=7)
    finish(workspace)
    assert (workspace.dating.result.last.result.k, workspace.dating.is_stale) == (7, False)


def test_a_threshold_holds_for_answers_and_needs_no_new_test(workspace):
    table = opened(workspace, "penguins")
    table.choose(table.table.current.names.index("sex"), Role.TARGET)
    finish(workspace)
    searched, usual = table.test.current, table.result.last.result.scores.recall[0]
    table.adjust(positive="female", threshold=0.05)
    finish(workspace)
    assert table.test.current is searched
    assert table.result.last.result.scores.recall[0] > usual
    assert table.explanation.model.settings.threshold == 0.05
    table.choose(0, Role.TARGET)
    finish(workspace)
    assert (table.settings.threshold, workspace.shared.notice) == (None, None)


def test_settings_do_not_carry_over_to_the_next_table(workspace):
    table = opened(workspace, "penguins")
    usual = table.settings
    table.adjust(metric=Metric.MANHATTAN, k=9, weights=Weights.DISTANCE, scale=Scale.NONE)
    assert opened(workspace, pasted=PASTED).settings == usual


@pytest.mark.parametrize("name", ["penguins", "diabetes-progression"])
def test_saved_work_gives_the_same_results_without_its_file(begin, tmp_path, monkeypatch, name):
    (tmp_path / "private").mkdir()
    (original := tmp_path / "private" / "data.csv").write_bytes(
        shipped(f"data/{name}.csv").read_bytes()
    )
    first = begin()
    table = opened(first, original)
    table.choose(2, Role.UNUSED)
    table.leave_out((3, 5))
    finish(first)
    table.change(split=Split(folds=4), note="For Ann", row=7)
    table.move_query({2: float(table.data.current.rows.values[9, 2])})
    table.look(page=2)
    finish(first)
    first.save(saved := tmp_path / "work.knn")
    finish(first)
    original.unlink()

    monkeypatch.setenv("KNN_DESKTOP_HOME", str(tmp_path / "another machine"))
    again = opened(begin(), saved)
    assert outcome(again) == outcome(table)
    assert (again.state.note, again.page, again.data.current.title) == ("For Ann", 2, "data.csv")
    with zipfile.ZipFile(saved) as archive:
        assert not any(b"private" in archive.read(member) for member in archive.namelist())


@pytest.mark.parametrize("place", [0, 1, 3], ids=["dating", "digits", "playground"])
def test_any_tab_can_be_saved_and_is_a_source(begin, tmp_path, monkeypatch, capsys, place):
    first = begin(place)
    tab = first.current
    if tab is first.digits:
        tab.draw(SEVEN)
        tab.teaching.teach(pack(SEVEN)[0], "2")
        finish(first)
    tab.adjust(k=4)
    tab.run_test()
    finish(first)
    first.save(saved := tmp_path / "work.knn")
    finish(first)

    monkeypatch.setenv("KNN_DESKTOP_HOME", str(tmp_path / "another machine"))
    again = opened(begin(), saved)
    assert (again.state.tab, outcome(again)) == (tab.state.tab, outcome(tab))
    assert cli.run(cli.parse(["evaluate", str(saved), "--json"])) == 0
    assert json.loads(capsys.readouterr().out)["errors"] == tab.result.last.result.scores.errors


def zipped(index):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr("work.json", json.dumps(index))
    return stream.getvalue()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "damaged"),
        (zipped({"version": 1, "state": {"tab": "data"}})[:-30], "damaged"),
        (zipped({"version": 1, "state": {"tab": "data", "settings": {"k": -1}}}), "damaged"),
        (zipped({"version": 1, "state": {"tab": "digits", "drawing": "AAAA"}}), "damaged"),
        (zipped({"version": 2, "state": {"tab": "unheard of"}}), "newer"),
    ],
    ids=["empty", "cut short", "bad k", "bad drawing", "newer"],
)
def test_bad_saved_work_is_named_and_changes_nothing(workspace, tmp_path, content, words):
    before = opened(workspace, pasted=PASTED).state
    (tmp_path / "bad.knn").write_bytes(content)
    opened(workspace, tmp_path / "bad.knn")
    assert "bad.knn" in problem(workspace)
    assert words in problem(workspace)
    assert workspace.your_data.state is before


def test_oversized_work_is_neither_saved_nor_opened(tmp_path, monkeypatch):
    state = TableState(source=Source("", pasted=PASTED))
    saved_work.save(path := tmp_path / "work.knn", state)
    before = path.read_bytes()
    monkeypatch.setattr(limits, "MAX_BYTES", 100)
    for act in (lambda: saved_work.load(path), lambda: saved_work.save(path, state)):
        with pytest.raises(DataError, match="too large"):
            act()
    assert path.read_bytes() == before


def test_work_that_was_sent_cannot_point_to_other_files(tmp_path):
    elsewhere = Source(str(shipped("data/penguins.csv")))
    saved_work.save(
        tmp_path / "a.knn", TableState(source=elsewhere, test_source=elsewhere, batch=elsewhere)
    )
    state = saved_work.load(tmp_path / "a.knn")
    assert (state.source, state.test_source, state.batch) == (None, None, None)


def test_the_next_start_is_where_it_was_left_even_without_closing(begin):
    first = begin()
    first.dating.type_in({"miles": 70_000.0})
    opened(first, pasted=PASTED).type_in({"size": 8.5})
    finish(first)
    first.store()
    finish(first)
    second = begin(2)
    assert outcome(second.your_data) == outcome(first.your_data)
    assert second.dating.state.query["miles"] == 70_000


def test_a_pasted_table_that_was_replaced_can_be_brought_back_after_a_restart(begin):
    first = begin()
    opened(first, pasted=PASTED)
    opened(first, "penguins")
    first.close(60)
    second = begin()
    (kept,) = second.shared.session.earlier()
    assert opened(second, kept).data.current.examples.classes == ("cherry", "melon")


def test_painted_points_are_put_aside_for_other_saved_work(begin, tmp_path):
    workspace = begin(3)
    workspace.save(tmp_path / "moons.knn")
    workspace.playground.change(points=(points := workspace.playground.state.placed[:9]))
    finish(workspace)
    opened(workspace, tmp_path / "moons.knn")
    (kept,) = workspace.shared.session.earlier()
    assert saved_work.load(kept).points == points


def test_a_second_window_does_not_overwrite_the_firsts_pasted_table(begin):
    first, second = begin(), begin()
    opened(first, pasted=PASTED)
    opened(second, "penguins")
    assert (first.close(60), second.close(60)) == (True, True)
    (kept,) = second.shared.session.earlier()
    assert saved_work.load(kept).source.pasted == PASTED


def test_a_damaged_session_starts_afresh(begin, home):
    (home / "session").mkdir(parents=True)
    (home / "session" / "dating.knn").write_bytes(b"PK")
    assert begin().dating.state == DatingState()


@pytest.mark.parametrize("with_book", [False, True])
def test_the_chapter_shows_what_its_steps_say(begin, request, with_book):
    if with_book:
        add_book(request.getfixturevalue("reference") / "book")
    workspace = begin()
    own = opened(workspace, pasted=PASTED).state
    opened(workspace, chapter_start("en"))
    labels, errors, lacking = [], [], []
    for place in range(8):
        tab = workspace.current
        assert (workspace.lesson.place, len(workspace.lesson.steps)) == (place, 8)
        labels.append(tab.explanation.label)
        lacking.append(workspace.lacks_book)
        if tab.result.last:
            errors.append(tab.result.last.result.scores.errors)
        workspace.step(int(place < 7))
        finish(workspace)
    assert (labels[0], labels[5], tab.explanation.other[1]) == ("B", "3", "3")
    assert labels[7] != "3"
    assert errors == [24, 5, 10] if with_book else errors[0] > 3 * errors[1]
    assert lacking == [False] + [not with_book] * 7

    workspace.store()
    finish(workspace)
    assert begin().your_data.state == own
    workspace.turn_to(workspace.dating)
    assert workspace.lesson.place == 4
    assert workspace.end_lesson()
    finish(workspace)
    assert [path for path in workspace.shared.session.earlier() if "digits" in path.name] == []
    assert (workspace.your_data.state, workspace.dating.state) == (own, DatingState())


def test_the_chinese_chapter_has_the_same_steps():
    english, chinese = (sorted(chapter_start(each).parent.iterdir()) for each in ("en", "zh_CN"))
    for pair in zip(english, chinese, strict=True):
        first, second = map(saved_work.load, pair)
        assert (first.note.isascii() or "’" in first.note, second.note.isascii()) == (True, False)
        assert (first.settings, first.view) == (second.settings, second.view)


def test_a_teachers_numbered_files_are_a_lesson(workspace, tmp_path):
    for name in ("10 last", "2 first", "20240131 other"):
        workspace.dating.change(note=name, split=Split(SplitKind.HOLDOUT))
        workspace.save(tmp_path / f"{name}.knn")
    finish(workspace)
    opened(workspace, tmp_path / "2 first.knn")
    assert [Path(step).stem for step in workspace.lesson.steps] == ["2 first", "10 last"]
    workspace.step(1)
    finish(workspace)
    assert workspace.current.state.note == "10 last"
