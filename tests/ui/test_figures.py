from xml.etree import ElementTree

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

from knn_desktop.ui.widgets.theme import Theme
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.your_data import WHAT_MATTERS
from tests.ui.driving import PLAYGROUND, click, settle, trigger, turn_to, type_into, write

ALONE, SEVERAL = "This plot as PNG or SVG…", "Several values of k, side by side…"


def words_in(path):
    texts = ElementTree.parse(path).iterfind(".//{*}text")
    return " ".join(" ".join(text.text or "" for text in texts).split())


def test_a_figure_is_the_same_in_any_theme_and_window(window, choose, tmp_path):
    pictures = []
    for name in ("light.png", "dark.png"):
        settle(window, timers=True)
        path = choose(tmp_path / name)
        trigger(window.dating.plot, ALONE)
        pictures.append(QImage(str(path)))
        window.set_theme(Theme.DARK)
        window.zoom_by(2)
        window.resize(1100, 600)
    assert pictures[0] == pictures[1]
    assert pictures[1].pixelColor(2, 2) == Qt.GlobalColor.white


def test_several_ks_state_their_settings_and_can_leave_out_the_probe(window, choose, tmp_path):
    turn_to(window, PLAYGROUND)
    tab, path = window.playground, choose(tmp_path / "figure.svg")
    trigger(tab, SEVERAL)
    words = words_in(path)
    assert "k = 1: training error 0.0%" in words
    assert all(each in words for each in ("k = 7:", "Euclidean", "(n = 200)", "× is at x = 8.2"))
    tab.export.menu().popup(tab.mapToGlobal(tab.rect().center()))
    type_into(tab.saving.ks, "3 5000", wait=False)
    QTest.keyClick(tab.saving.probe, Qt.Key.Key_Space)
    tab.export.menu().close()
    trigger(tab, SEVERAL)
    words = words_in(path)
    assert (words.count("k = "), "k = 200:" in words, "×" in words) == (2, True, False)


def test_where_other_columns_decide_the_ks_are_compared_on_two(window, choose, tmp_path):
    lines = (f"{n % 7},{n % 11},{n % 13},{'low' if n % 13 < 6 else 'high'}" for n in range(200))
    window.workspace.open(Source(str(write(tmp_path, "\n".join(["a,b<i>,c,level", *lines])))))
    settle(window)
    window.workspace.your_data.look(page=WHAT_MATTERS, across="a", up="b<i>")
    settle(window, timers=True)
    path = choose(tmp_path / "figure.svg")
    trigger(window.your_data, SEVERAL)
    assert "the plotted columns alone" in words_in(path)
    assert "b<i>" in words_in(path)


@pytest.mark.parametrize("chart", ["Error against k", "Confusion matrix"])
def test_a_tests_chart_is_vectors_and_states_its_split(window, choose, tmp_path, chart):
    controls, path = window.dating.test.controls, choose(tmp_path / "chart.svg")
    click(controls.start)
    controls.export.menu().aboutToShow.emit()
    trigger(controls, f"{chart} as PNG or SVG…")
    assert "k: 3" in words_in(path)
    assert "the first 10% against the rest" in words_in(path)
    assert ElementTree.parse(path).find(".//{*}image") is None
