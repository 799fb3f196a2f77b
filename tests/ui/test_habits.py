"""What a desktop program is expected to do: remember, look right, and be usable by keyboard."""

import shutil
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QScrollArea,
    QTabBar,
    QTableView,
    QTextBrowser,
    QWidget,
)
from shiboken6 import isValid

from knn_desktop.core.settings import Scale, Settings
from knn_desktop.reports import wording
from knn_desktop.storage.locations import shipped
from knn_desktop.ui.shell.application import Program
from knn_desktop.ui.widgets import dialogs, theme
from knn_desktop.ui.widgets.charts import ErrorCurve
from knn_desktop.ui.widgets.controls import Elided
from knn_desktop.ui.widgets.matrix import cell_colour
from knn_desktop.workspace import saved_work
from tests.ui.driving import (
    DATING,
    DIGITS,
    SEVEN,
    YOUR_DATA,
    child,
    click,
    click_tab,
    draw,
    drop,
    pick,
    settle,
    trigger,
    turn_to,
    type_into,
    wait_until,
)


def contrast(first, second):
    def luminance(colour):
        linear = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(colour).getRgbF()
        ]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(luminance(first) / luminance(second), luminance(second) / luminance(first))


def busy_pages(window):
    """Each page in turn, with an answer and a test on it."""
    drop(window, shipped("data/penguins.csv"))
    for place in range(window.tabs.count()):
        turn_to(window, place)
        if place == DIGITS:
            draw(window.digits.grid, SEVEN)
        trigger(window, "Run this tab’s test")
        for page in range(5) if place == YOUR_DATA else [None]:
            if page is not None:
                click_tab(window.your_data.tabs, page)
            settle(window, timers=True)
            yield window.tabs.currentWidget().widget()


def test_size_tab_and_options_are_remembered(start):
    first = start()
    type_into(first.window.dating.options.k, "7")
    pick(first.window.dating.options.scale, Scale.ZSCORE)
    trigger(first.window, "Dark")
    trigger(first.window, "Your data")
    first.window.resize(700, 600)
    assert first.close(60)

    theme.apply_look(first.window, theme.Theme.LIGHT, 100)
    program = Program()
    second = program.window
    assert program.close(60)
    assert program.workspace.dating.settings == Settings(7, scale=Scale.ZSCORE)
    assert (second.tabs.currentIndex(), second.width(), theme.colours()) == (2, 700, theme.DARK)
    second.deleteLater()


def test_the_first_releases_data_folder_opens_whole(start, home, reference):
    shutil.copytree(reference / "home-083094c", home, copy_function=shutil.copyfile)
    for folder in (home, *home.iterdir()):
        folder.chmod(0o755)
    stored = {path: path.read_bytes() for path in home.glob("*/*")}
    window = start().window
    assert (window.tabs.currentIndex(), theme.colours()) == (YOUR_DATA, theme.DARK)
    assert window.preferences.recent_files() == ["titanic.csv"]
    turn_to(window, DATING)
    assert (window.dating.options.k.value(), window.dating.heading.text()) == (
        1,
        "The book’s dating profiles",
    )
    turn_to(window, DIGITS)
    parts = window.workspace.digits.data.current.parts
    assert [len(part.examples) for part in parts[1:]] == [1934, 1]
    drop(window, home / "taught" / "5_0.txt")
    assert window.workspace.digits.explanation.answer.taught
    assert (child(window, "digitResult").text(), window.notice.text()) == ("5", "")
    assert stored == {path: path.read_bytes() for path in stored}


@pytest.mark.parametrize(
    "content",
    [
        b"\x00\xff\xfe[[[=\n" * 50,
        b'[General]\ntab=99\nzoom=1e9\ntheme=7\ngeometry="\\"xyz\\""\nrecent=[1]\n'
        b"language=@Size(1 2)\n"
        b'[dating]\nk=-4\nmetric="\\"shape\\""\nscale=[]\n[digits]\nbrush=true\nk=3.5\n',
    ],
)
def test_damaged_settings_fall_back_to_defaults(start, home, content):
    home.mkdir()
    (home / "settings.ini").write_bytes(content)
    window = start().window
    assert window.workspace.dating.model.current.settings == Settings(3)
    assert window.tabs.currentIndex() == DATING
    turn_to(window, DIGITS)
    assert child(window, "brushSize").value() == 3
    assert window.preferences.recent_files() == []


@pytest.mark.parametrize("name", ["Light", "Dark"])
def test_switching_theme_keeps_plots_and_matrix_readable(window, name):
    trigger(window, "Dark" if name == "Light" else "Light")
    click(window.dating.test.controls.start)
    trigger(window, name)
    scheme = theme.colours()
    assert scheme is getattr(theme, name.upper())
    for plot in (window.dating.plot.scatter, window.dating.test.results.content.curve.curve):
        ground = plot.grab().toImage().pixelColor(2, plot.height() - 2)
        assert ground == QColor(scheme.card)
        assert contrast(ground, plot.axes[0].textPen().color()) >= 4.5
    cells = [cell_colour(right, share) for right in (True, False) for share in (0, 0.1, 1)]
    assert min(contrast(scheme.text, ground) for ground in [*cells, scheme.progress]) >= 4.5
    for ground in (scheme.card, scheme.window, scheme.selection, scheme.warning_ground):
        for ink in (scheme.text, scheme.muted, scheme.accent, scheme.warning):
            assert contrast(ground, ink) >= 4.5


def test_text_zooms(window):
    def heights():
        plot = window.dating.plot.scatter
        return child(window, "datingResult").font().pointSizeF(), plot.axes[
            0
        ].label.font().pointSizeF()

    before = heights()
    trigger(window, "Larger text")
    assert heights() == pytest.approx([size * 1.15 for size in before], rel=0.02)
    trigger(window, "Normal text")
    assert heights() == before


@pytest.mark.parametrize("size", [(1280, 690), (3840, 2100)])
def test_nothing_is_clipped_and_every_control_has_a_name(window, size):
    if sys.platform == "win32" and size[0] > window.screen().size().width():
        pytest.skip("Windows makes no window larger than the screen")
    window.resize(*size)
    for page in busy_pages(window):
        assert window.size().toTuple() == size
        area = window.tabs.currentWidget()
        assert isinstance(area, QScrollArea)
        assert area.horizontalScrollBar().maximum() == area.verticalScrollBar().maximum() == 0
        for inner in page.findChildren(QScrollArea):
            assert not inner.isVisible() or inner.horizontalScrollBar().maximum() == 0
        for widget in page.findChildren(QLabel) + page.findChildren(QAbstractButton):
            if (
                widget.isVisible()
                and not isinstance(widget, Elided)
                and not widget.hasHeightForWidth()
            ):
                assert widget.width() >= widget.minimumSizeHint().width(), widget.text()
        for widget in page.findChildren(QWidget):
            inner = widget.focusProxy() or isinstance(widget.parent(), QComboBox | QAbstractSpinBox)
            if widget.isVisible() and widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not inner:
                assert widget.accessibleName() or widget.property("text"), widget


def test_tab_goes_from_the_inputs_to_the_test(window):
    assert QApplication.focusWidget() is child(window, "milesInput")
    visited = []
    for _ in range(25):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        visited.append(QApplication.focusWidget().objectName())
    assert visited[:3] == ["gamesInput", "iceCreamInput", "datingK"]
    assert "datingEvaluate" in visited


def test_shortcuts(window):
    QTest.keyClick(window, Qt.Key.Key_2, Qt.KeyboardModifier.ControlModifier)
    assert window.digits.isVisible()
    QTest.keyClick(window, Qt.Key.Key_F1)
    assert "1,024" in child(window, "help").findChild(QTextBrowser).toPlainText()


def test_rows_shrink_again_after_a_zoom_on_another_tab(window):
    click(window.dating.test.controls.start)
    cases = window.dating.test.results.content.cases.findChild(QTableView)
    usual = cases.rowHeight(0)
    window.zoom_by(7)
    settle(window)
    assert cases.rowHeight(0) > usual
    turn_to(window, YOUR_DATA)
    window.zoom_by(0)
    turn_to(window, DATING)
    settle(window)
    assert cases.rowHeight(0) == usual


@pytest.mark.parametrize("steps", [3, 6])
def test_large_text_leaves_the_plot_on_screen_and_the_tabs_whole(window, steps):
    window.zoom_by(steps)
    click(window.dating.test.controls.start)
    settle(window, timers=True)
    shown = window.dating.plot.scatter.viewport().visibleRegion().boundingRect()
    assert shown.width() > 0.4 * window.width()
    assert shown.height() > 100
    bars = [bar for bar in window.findChildren(QTabBar) if bar.isVisible()]
    assert {bar.elideMode() for bar in bars} == {Qt.TextElideMode.ElideNone}
    assert window.tabs.tabBar().width() >= window.tabs.tabBar().sizeHint().width()


@pytest.mark.parametrize("place", range(4))
def test_one_key_presents_the_tab_on_the_same_work(window, place):
    drop(window, shipped("data/penguins.csv"))
    turn_to(window, place)
    QTest.keyClick(window, Qt.Key.Key_F5)
    stage, tab = child(window, "present"), window.workspace.current
    settle(window, timers=True)
    assert stage.isFullScreen()
    if place == DIGITS:
        draw(child(stage, "paintGrid"), SEVEN)
    assert stage.answer.result.text() == wording.answer_text(tab.explanation)
    assert stage.font().pointSizeF() > 1.5 * window.font().pointSizeF()
    stage.activateWindow()
    wait_until(stage.isActiveWindow)
    QTest.keyClick(stage, Qt.Key.Key_Escape)
    wait_until(lambda: not isValid(stage) or stage.isHidden())


def test_in_present_the_arrows_change_k_and_the_curve_follows(window):
    click(window.dating.test.controls.start)
    trigger(window, "Present")
    stage = child(window, "present")
    QTest.keyClick(stage.focusWidget(), Qt.Key.Key_Up)
    settle(window, timers=True)
    assert stage.findChild(ErrorCurve).isVisible()
    assert window.workspace.dating.result.last.result.k == 4


def test_the_digits_are_prepared_once_dating_has_its_answer(start):
    workspace = start(prepares_digits=True).workspace
    wait_until(lambda: workspace.digits.model.current)
    assert workspace.current is workspace.dating


def test_the_chapter_is_offered_at_the_first_start_only(start):
    first = start()
    window = first.window
    click(window.invitation)
    assert (window.note.place.text(), child(window, "dataResult").text()) == ("Step 1 of 8", "B")
    click(window.note.next)
    assert (window.tabs.currentIndex(), window.note.stand_in.isVisible()) == (DATING, True)
    click(window.note.close_note)
    assert not window.note.next.isVisible()
    first.close(60)
    assert not start().window.invitation.isVisible()


def test_ctrl_s_saves_the_work_but_on_digits_the_drawing(window, tmp_path, monkeypatch):
    monkeypatch.setattr(dialogs, "ask_new_file", lambda _, name, *title: tmp_path / name)
    trigger(window, "Note on this work")
    QTest.keyClicks(window.note.editor, "For Ann")
    QTest.keyClick(window, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    turn_to(window, DIGITS)
    QTest.keyClick(window, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    settle(window)
    assert saved_work.load(tmp_path / "My work.knn").note == "For Ann"
    assert (tmp_path / "drawing.txt").read_text().split() == ["0" * 32] * 32


def test_only_the_file_menu_offers_saved_work_on_digits(window, digits, monkeypatch):
    offered = []
    monkeypatch.setattr(dialogs, "ask_file", lambda *asked: offered.append("*.knn" in asked[2]))
    digits.drawing.ask_for_drawing()
    QTest.keyClick(window, Qt.Key.Key_O, Qt.KeyboardModifier.ControlModifier)
    assert offered == [False, True]


def test_dialogs_start_in_the_last_folder(window, tmp_path, monkeypatch):
    starts = []

    def pick_file(parent, title, folder, kinds):
        starts.append(folder)
        return str(tmp_path / "gone.csv"), ""

    monkeypatch.setattr(QFileDialog, "getOpenFileName", pick_file)
    for _ in range(2):
        trigger(window, "Open…")
    assert starts == ["", str(tmp_path)]
