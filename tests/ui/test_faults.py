"""When things go wrong, the window says so and stays usable."""

import errno
import os
import random
import sys
import threading
from dataclasses import replace
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QLineEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from knn_desktop.core.bitmaps import pack
from knn_desktop.reports import wording
from knn_desktop.storage import book
from knn_desktop.ui.digits.grid import PaintGrid
from knn_desktop.ui.shell.faults import catch_faults
from knn_desktop.ui.widgets.controls import Chooser
from knn_desktop.ui.widgets.plots import Plot
from knn_desktop.workspace import controller
from knn_desktop.workspace.dataset import Source
from tests.ui.driving import (
    DIGITS,
    LEFT,
    RIGHT,
    SEVEN,
    child,
    click,
    draw,
    pick,
    settle,
    turn_to,
    type_into,
    wait_until,
    write,
)


@pytest.mark.parametrize("place", ["job", "panel"])
def test_an_unexpected_exception_is_shown_and_logged(window, home, monkeypatch, place):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    catch_faults(lambda note: window.workspace.shared.show([note], True))
    panel = window.dating.test
    with monkeypatch.context() as broken:
        target = (controller, "run_test") if place == "job" else (wording, "errors_sentence")
        broken.setattr(*target, lambda *_, **__: 1 / 0)
        click(panel.controls.start)
    assert "Something went wrong" in window.notice.text()
    assert "ZeroDivisionError" in (home / "faults.log").read_text()
    for text in ("Details", "Copy"):
        click(next(b for b in window.notice.findChildren(QAbstractButton) if b.text() == text))
    assert "ZeroDivisionError" in QGuiApplication.clipboard().text()
    click(panel.controls.start)
    assert " in 100 " in panel.headline.text()


def test_answers_keep_coming_during_a_test_and_cancel_leaves_no_result(slow_test, window):
    panel, tab = window.dating.test, window.dating
    click(panel.controls.start, wait=False)
    type_into(child(window, "milesInput"), "70000", wait=False)
    wait_until(
        lambda: (
            window.workspace.dating.explanation.query[0] == 70_000
            and panel.controls.progress.text() == "50%"
        )
    )
    click(panel.controls.cancel)
    assert window.workspace.dating.result.last is None

    click(panel.controls.start, wait=False)
    type_into(tab.options.k, "7", wait=False)
    slow_test.set()
    settle(window)
    assert window.workspace.dating.result.last.result.k == 7
    assert not panel.stale.isVisible()


def test_a_home_that_cannot_be_written(start, home):
    # A file where the folder should be refuses even root.
    home.write_text("")
    window = start().window
    turn_to(window, DIGITS)
    draw(window.digits.grid, SEVEN)
    click(child(window, "teach2"))
    assert "Could not save" in window.notice.text()
    assert child(window, "digitResult").text() == "7"


def test_a_full_disk_keeps_the_old_export(window, tmp_path, choose, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "out").mkdir()
    path = choose(write(tmp_path / "out", "old", "cases.csv"))
    click(window.dating.test.controls.start)
    monkeypatch.setattr(os, "fsync", full)
    window.dating.test.controls.export_cases()
    settle(window)
    assert "No space left" in window.notice.text()
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "old")


def test_two_windows_teach_without_losing_a_drawing(start, home):
    windows = [start().window, start().window]
    for shift, window in enumerate(windows):
        turn_to(window, DIGITS)
        draw(window.digits.grid, [(x + shift, y) for x, y in SEVEN])
    for window in windows:
        click(child(window, "teach7"), wait=False)
    for window in windows:
        settle(window)
    assert len({path.read_text() for path in (home / "taught").iterdir()}) == 2


def test_a_failed_download_offers_the_files_and_they_are_then_used(
    window, reference, choose, monkeypatch
):
    class Missing(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Missing) as server:
        serving = threading.Thread(target=server.serve_forever, args=[0.01])
        serving.start()
        url = f"http://127.0.0.1:{server.server_port}/"
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(book, "download_book", partial(book.download_book, base_url=url))
        click(window.banner.download)
        server.shutdown()
        serving.join()
    assert "Could not download" in window.notice.text()
    window.workspace.digits.start()
    window.run_book_tests()
    choose(reference / "book")
    click(window.banner.have_files)
    assert window.book_tests.found[1].text().startswith("10 errors in 946")
    assert not window.banner.frame.isVisible()
    assert window.workspace.dating.data.current.source.location == "book-dating"
    assert window.workspace.digits.test_set.current.source.location == "book-digits-test"


CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QLineEdit,
    QTabBar,
    QSlider,
    Chooser,
    Plot,
    PaintGrid,
)


def any_control(window, rng):
    widgets = [window.tabs.tabBar(), *window.tabs.currentWidget().findChildren(QWidget)]
    while True:
        widget = rng.choice(widgets)
        usable = widget.isVisible() and widget.isEnabled() and not widget.property("opensMenu")
        if usable and isinstance(widget, CONTROLS):
            return widget


def act_at_random(window, rng):
    widget = any_control(window, rng)
    if isinstance(widget, PaintGrid) or (window.digits.isVisible() and rng.random() < 0.15):
        cells = [(rng.randrange(32), rng.randrange(32)) for _ in range(3)]
        draw(window.digits.grid, cells, rng.choice([LEFT, LEFT, RIGHT]), wait=False)
    elif isinstance(widget, Chooser):
        if widget.values:
            pick(widget, rng.choice(widget.values), wait=False)
    elif isinstance(widget, QAbstractSpinBox | QLineEdit):
        type_into(widget, rng.choice(["1", "3", "12", "", "-2", "0.5"]), wait=False)
    elif rng.random() < 0.05:
        window.tabs.setCurrentIndex(rng.randrange(4))
    else:
        target = widget.viewport() if isinstance(widget, QAbstractItemView | Plot) else widget
        point = QPoint(rng.randrange(target.width() or 1), rng.randrange(target.height() or 1))
        QTest.mouseClick(target, LEFT, pos=point)
    if popup := QApplication.activePopupWidget():
        rng.choice(popup.actions()).trigger()
        popup.hide()
    QApplication.processEvents()


def assert_nothing_is_stale(window):
    workspace = window.workspace
    for tab in workspace.tabs:
        found, run = tab.explanation, tab.result.last
        if found and not tab.case:
            assert (found.model.data, found.model.settings) == (tab.data.current, tab.settings)
        if run and not tab.is_stale:
            assert (run.data, run.result.split) == (tab.data.current, tab.state.split)
            assert replace(run.result.settings, positive=None) == replace(
                tab.settings, positive=None
            )
    digits = workspace.digits
    if digits.explanation:
        assert np.array_equal(digits.explanation.query, pack(digits.cells)[0])
    if window.dating.isVisible() and (found := workspace.dating.explanation):
        assert [field.value() for field in window.dating.form.fields.values()] == pytest.approx(
            found.query
        )
        assert child(window, "datingResult").text() == wording.answer_text(found)


@pytest.mark.parametrize("place", range(4))
def test_five_hundred_random_actions_from_each_tab(window, choose, place):
    choose(None)
    # The smaller set of digits is as good for this, and far quicker.
    for name in ("sample-digits-test", "penguins"):
        window.workspace.open(Source(name))
        settle(window)
    rng = random.Random(place)
    for step in range(1, 501):
        if step % 100 == 1:
            window.tabs.setCurrentIndex(place)
        act_at_random(window, rng)
        if step % 100 == 0:
            window.workspace.digits.cancel_test()
            settle(window)
            assert_nothing_is_stale(window)
