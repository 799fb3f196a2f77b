"""What a desktop program is expected to do: remember, look right, and be usable by keyboard."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QScrollArea,
    QTableView,
    QTextBrowser,
    QWidget,
)

from knn_desktop.core.settings import Scale, Settings
from knn_desktop.storage.locations import shipped
from knn_desktop.ui import theme
from knn_desktop.ui.evaluation.matrix import cell_colour
from knn_desktop.ui.preferences import Preferences
from knn_desktop.ui.widgets import Elided
from knn_desktop.ui.window import Window
from tests.ui.driving import SEVEN, child, click, draw, drop, pick, settle, trigger, type_into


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
    for page in window.pages:
        window.turn_to(page)
        if page is window.digits:
            draw(page.grid, SEVEN)
        click(page.evaluation.start)
        settle(window, timers=True)
        yield page


def test_size_tab_and_options_are_remembered(start):
    first = start().window
    type_into(first.dating.explorer.options.k, "7")
    pick(first.dating.explorer.options.scale, Scale.ZSCORE)
    trigger(first, "Dark")
    trigger(first, "Your data")
    first.resize(700, 600)
    first.close()

    theme.apply_look(first, theme.Theme.LIGHT, 100)
    second = Window(Preferences())
    second.close()
    assert second.wait_for_jobs(60)
    assert second.dating.explorer.options.settings() == Settings(7, scale=Scale.ZSCORE)
    assert (second.tabs.currentIndex(), second.width(), theme.colours()) == (2, 700, theme.DARK)
    second.deleteLater()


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
    assert window.dating.explorer.model.classifier.settings == Settings(3)
    assert (window.tabs.currentIndex(), window.digits.grid.brush_width) == (0, 3)
    assert window.preferences.recent_files() == []


@pytest.mark.parametrize("name", ["Light", "Dark"])
def test_switching_theme_keeps_plots_and_matrix_readable(window, name):
    trigger(window, "Dark" if name == "Light" else "Light")
    click(window.dating.evaluation.start)
    trigger(window, name)
    scheme = theme.colours()
    assert scheme is getattr(theme, name.upper())
    for plot in (window.dating.explorer.plot.scatter, window.dating.evaluation.results.curve):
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
        plot = window.dating.explorer.plot.scatter
        return child(window, "datingResult").font().pointSizeF(), plot.axes[
            0
        ].label.font().pointSizeF()

    before = heights()
    trigger(window, "Larger text")
    assert heights() == pytest.approx([size * 1.15 for size in before], rel=0.02)
    trigger(window, "Normal text")
    assert heights() == before


@pytest.mark.parametrize("size", [(1280, 690), (3840, 2100)])
def test_nothing_is_clipped(window, size):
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


def test_every_control_has_a_name_for_screen_readers(window):
    for page in busy_pages(window):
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
    click(window.dating.evaluation.start)
    cases = window.dating.evaluation.results.cases.findChild(QTableView)
    usual = cases.rowHeight(0)
    window.zoom_by(7)
    settle(window)
    assert cases.rowHeight(0) > usual
    window.turn_to(window.your_data)
    window.zoom_by(0)
    window.turn_to(window.dating)
    settle(window)
    assert cases.rowHeight(0) == usual
