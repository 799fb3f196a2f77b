import json
from zipfile import ZipFile

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from knn_desktop import cli
from knn_desktop.core.point_sets import POINT_SETS
from knn_desktop.core.settings import Metric
from knn_desktop.readers.errors import DataError
from knn_desktop.ui.playground.canvas import Tool
from knn_desktop.workspace import saved_work
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.playground_state import starting_state
from knn_desktop.workspace.playground_table import table_of
from tests.ui.driving import (
    LEFT,
    PLAYGROUND,
    RIGHT,
    child,
    click,
    pick,
    settle,
    trigger,
    turn_to,
)


@pytest.fixture
def tab(window):
    turn_to(window, PLAYGROUND)
    return window.playground


@pytest.fixture
def playground(window):
    return window.workspace.playground


def stroke(tab, *points, button=LEFT):
    first, *rest = (tab.canvas.position_of(point).toPoint() for point in points)
    QTest.mousePress(tab.canvas, button, pos=first)
    for place in rest:
        QTest.mouseMove(tab.canvas, place)
    QTest.mouseRelease(tab.canvas, button, pos=[first, *rest][-1])
    settle(tab)


def colour_at(tab, point):
    return tab.canvas.grab().toImage().pixelColor(tab.canvas.position_of(point).toPoint())


def test_from_no_points_to_two_classes(window, tab):
    summary, k = child(window, "playgroundSummary"), child(window, "playgroundK")
    assert (summary.text(), k.minimum(), k.maximum()) == ("200 points", 1, 200)
    click(child(window, "playgroundClear"))
    assert (summary.text(), tab.answer.result.text()) == ("0 points", "No points yet")
    click(tab.tools.classes[2])
    QTest.mouseClick(child(window, "playgroundCanvas"), LEFT, pos=QPoint(200, 200))
    settle(tab)
    assert (summary.text(), k.maximum(), tab.answer.result.text()) == ("1 point", 1, "C")
    QTest.mouseClick(tab.canvas, LEFT, pos=QPoint(200, 200))
    click(tab.tools.classes[1])
    stroke(tab, (12, 5))
    QTest.keyClick(k, Qt.Key.Key_Home)
    stroke(tab, (13, 5), button=RIGHT)
    assert (summary.text(), k.maximum(), tab.answer.result.text()) == ("3 points", 3, "B")
    orange, green = colour_at(tab, (15, 2)), colour_at(tab, (1, 2))
    assert orange.red() > orange.green() > orange.blue()
    assert green.green() > green.red()
    QTest.keyClick(k, Qt.Key.Key_End)
    settle(tab, timers=True)
    assert tab.answer.result.text() == "C"
    assert colour_at(tab, (15, 2)) == green
    assert window.workspace.shared.notice is None


def test_each_stroke_is_one_step_to_undo(window, tab, playground):
    steps = [playground.state.placed]
    stroke(tab, steps[0][0][:2], (1, 1), (0.5, 9))
    assert playground.state.placed[0][:2] == pytest.approx((0.5, 9), abs=0.05)
    assert playground.state.placed[1:] == steps[0][1:]
    for tool, grows in ((Tool.SPRAY, True), (Tool.ERASE, False)):
        steps.append(playground.state.placed)
        click(tab.tools.tools[tool])
        stroke(tab, (3, 7), (5, 8), (7, 8))
        assert (len(playground.state.placed) > len(steps[-1])) == grows
        assert playground.state.placed != steps[-1]
    for before in reversed(steps):
        trigger(window, "Undo")
        assert playground.state.placed == before


def test_the_outline_passes_through_the_last_voter(tab, playground):
    trigger(tab, "The book’s four points")
    assert tab.answer.result.text() == "B"
    assert np.hypot(*tab.canvas.scatter.reach.getData()) == pytest.approx(2**0.5)
    across, up = tab.canvas.scatter.getViewBox().viewPixelSize()
    assert across == pytest.approx(up, rel=0.01)
    pick(tab.options.method, Metric.MANHATTAN)
    assert np.abs(tab.canvas.scatter.reach.getData()).sum(axis=0) == pytest.approx(2)


def test_one_column_draws_the_mean_of_the_nearest(tab, playground):
    trigger(tab, "One column: a wave")
    x, y = playground.shown_points
    across, curve = tab.canvas.scatter.curve.getData()
    nearest = np.abs(across[:, None] - x).argsort(axis=1)[:, :5]
    assert curve == pytest.approx(y[nearest].mean(axis=1))


def test_useless_columns_hurt_the_plain_distance_more_than_the_learned(tab, playground):
    def errors():
        settle(tab, timers=True)
        return playground.result.current.result.scores.errors

    clean = errors()
    QTest.keyClick(tab.spoilers.useless, Qt.Key.Key_End)
    cursed = errors()
    pick(tab.options.method, Metric.LEARNED)
    assert max(clean, errors()) < cursed / 1.5


def test_noise_stays_with_its_point():
    clean = starting_state("blobs")
    noisy = replace(clean, noise=30, useless=2)
    whole, rest = table_of(noisy).rows, table_of(replace(noisy, points=noisy.placed[9:])).rows
    assert 0.2 < (whole.labels != table_of(clean).rows.labels).mean() < 0.4
    assert (whole.labels[9:] == rest.labels).all()
    assert (whole.values[9:] == rest.values).all()


def test_every_set_is_on_offer_and_has_an_answer(tab, playground):
    seen = set()
    for action in tab.sets.menu().actions():
        action.trigger()
        settle(tab)
        assert playground.explanation.model.data is playground.data.current
        seen.add(playground.state.start)
    assert seen == set(POINT_SETS)


def test_painted_points_outlive_a_restart_and_a_clearing(start):
    first = start()
    turn_to(first.window, PLAYGROUND)
    stroke(first.window.playground, (1, 1))
    painted = first.workspace.playground.state.placed
    assert first.close(60)
    second = start()
    assert second.workspace.playground.state.placed == painted
    click(second.window.playground.clear)
    (kept,) = second.workspace.shared.session.earlier()
    second.workspace.open(Source(str(kept)))
    settle(second.window)
    assert second.window.playground.summary.text() == "201 points"


@pytest.mark.parametrize("title", ["Moons", "One column: steps"])
def test_points_travel_whole(window, tab, playground, choose, tmp_path, capsys, title):
    trigger(tab, title)
    playground.change(noise=20, useless=1)
    settle(tab, timers=True)
    rows, result = playground.data.current.rows, playground.result.current.result
    path = choose(tmp_path / "points.knn")
    window.save_work()
    settle(tab)
    assert cli.run(cli.parse(["evaluate", str(path), "--json"])) == 0
    found = json.loads(capsys.readouterr().out)
    assert found["rmse" if rows.is_amount else "error_rate"] == pytest.approx(result.scores.error)

    exported = choose(tmp_path / "points.csv")
    trigger(tab, "Points as CSV…")
    assert len(exported.read_text().splitlines()) == len(rows.values) + 1
    trigger(tab, "Send to Your data")
    sent = window.workspace.current.data.current.rows
    assert window.your_data.isVisible()
    assert (sent.values == rows.values).all()
    assert (sent.labels == rows.labels).all()


@pytest.mark.parametrize(
    "fields",
    [{"start": "?"}, {"noise": 99}, {"points": [[0, 0, 6, 0]]}, {"query": {"x": "a"}}],
)
def test_a_file_with_impossible_points_is_damaged(tmp_path, fields):
    with ZipFile(tmp_path / "odd.knn", "w") as archive:
        index = {"version": 1, "state": {"tab": "playground", **fields}}
        archive.writestr("work.json", json.dumps(index))
    with pytest.raises(DataError, match="damaged"):
        saved_work.load(tmp_path / "odd.knn")
