"""When things go wrong, the window says so and stays usable."""

import errno
import os
import random
import sys
import threading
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
    QTabBar,
    QWidget,
)

from knn_desktop.core.bitmaps import pack
from knn_desktop.storage import book
from knn_desktop.ui.digits.grid import PaintGrid
from knn_desktop.ui.faults import catch_faults
from knn_desktop.ui.plots import Plot
from knn_desktop.ui.table import explorer
from knn_desktop.ui.widgets import Chooser
from knn_desktop.workspace.dataset import Source
from tests.ui.driving import (
    LEFT,
    RIGHT,
    SEVEN,
    child,
    click,
    draw,
    pick,
    settle,
    type_into,
    wait_until,
    write,
)


@pytest.fixture
def slow_test(monkeypatch):
    """Holds every table's test open, reporting progress, until the event is set."""
    release, real = threading.Event(), explorer._test

    def held(model, split, test_set, progress):
        while not release.wait(0.002):
            progress(0.5)
        return real(model, split, test_set, progress)

    monkeypatch.setattr(explorer, "_test", held)
    return release


@pytest.mark.parametrize("place", ["job", "slot"])
def test_an_unexpected_exception_is_shown_and_logged(window, home, monkeypatch, place):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    catch_faults(lambda note: window.notice.show_notes([note], problem=True))
    panel = window.dating.evaluation
    with monkeypatch.context() as broken:
        target = (explorer, "run_trial") if place == "job" else (panel.splits, "split")
        broken.setattr(*target, lambda *_: 1 / 0)
        click(panel.start)
    assert "Something went wrong" in window.notice.text()
    assert "ZeroDivisionError" in (home / "faults.log").read_text()
    for text in ("Details", "Copy"):
        click(next(b for b in window.notice.findChildren(QAbstractButton) if b.text() == text))
    assert "ZeroDivisionError" in QGuiApplication.clipboard().text()
    click(panel.start)
    assert " in 100 " in panel.headline.text()


def test_answers_keep_coming_during_a_test_and_cancel_leaves_no_result(slow_test, window):
    panel, tab = window.dating.evaluation, window.dating.explorer
    click(panel.start, wait=False)
    type_into(child(window, "milesInput"), "70000", wait=False)
    wait_until(lambda: tab.verdict.query[0] == 70_000 and panel.progress.text() == "50%")
    click(panel.cancel)
    assert panel.trial is None

    click(panel.start, wait=False)
    type_into(tab.options.k, "7", wait=False)
    slow_test.set()
    settle(window)
    assert panel.trial.result.k == 7
    assert not panel.stale.isVisible()


def test_a_home_that_cannot_be_written(start, home):
    # A file where the folder should be refuses even root.
    home.write_text("")
    window = start().window
    window.turn_to(window.digits)
    draw(window.digits.grid, SEVEN)
    click(child(window, "teach2"))
    assert "Could not save" in window.digits.notice.text()
    assert child(window, "digitResult").text() == "7"


def test_a_full_disk_keeps_the_old_export(window, tmp_path, choose, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "out").mkdir()
    path = choose(write(tmp_path / "out", "old", "cases.csv"))
    click(window.dating.evaluation.start)
    monkeypatch.setattr(os, "fsync", full)
    window.dating.evaluation.export_cases()
    settle(window)
    assert "No space left" in window.dating.notice.text()
    assert (list(path.parent.iterdir()), path.read_text()) == ([path], "old")


def test_two_windows_teach_without_losing_a_drawing(start, home):
    windows = [start().window, start().window]
    for shift, window in enumerate(windows):
        window.turn_to(window.digits)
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
    window.run_book_tests()
    choose(reference / "book")
    click(window.banner.have_files)
    assert window.book_tests.found[1].text().startswith("10 errors in 946")
    assert not window.banner.isVisible()
    assert window.dating.explorer.data.source.location == "book-dating"
    assert window.digits.evaluation.test_set.source.location == "book-digits-test"


def act_at_random(window, rng):
    kinds = (
        QAbstractButton,
        QAbstractItemView,
        QAbstractSpinBox,
        QLineEdit,
        QTabBar,
        Chooser,
        Plot,
        PaintGrid,
    )
    widget = rng.choice(
        [
            widget
            for widget in window.tabs.findChildren(QWidget)
            if isinstance(widget, kinds)
            and widget.isVisible()
            and widget.isEnabled()
            and not widget.property("opensMenu")
        ]
    )
    if isinstance(widget, PaintGrid) or (window.digits.isVisible() and rng.random() < 0.15):
        cells = [(rng.randrange(32), rng.randrange(32)) for _ in range(3)]
        draw(window.digits.grid, cells, rng.choice([LEFT, LEFT, RIGHT]), wait=False)
    elif isinstance(widget, Chooser):
        if widget.values:
            pick(widget, rng.choice(widget.values), wait=False)
    elif isinstance(widget, QAbstractSpinBox | QLineEdit):
        type_into(widget, rng.choice(["1", "3", "12", "", "-2", "0.5"]), wait=False)
    elif rng.random() < 0.05:
        window.tabs.setCurrentIndex(rng.randrange(3))
    else:
        target = widget.viewport() if isinstance(widget, QAbstractItemView | Plot) else widget
        point = QPoint(rng.randrange(target.width() or 1), rng.randrange(target.height() or 1))
        QTest.mouseClick(target, LEFT, pos=point)
    if popup := QApplication.activePopupWidget():
        rng.choice(popup.actions()).trigger()
        popup.hide()
    QApplication.processEvents()


def assert_nothing_is_stale(window):
    for tab in (window.dating.explorer, window.your_data.desk.explorer):
        if tab.verdict and not tab.verdict.context:
            assert tab.verdict.model.data is tab.data
            assert tab.verdict.model.classifier.settings == tab.options.settings()
            assert np.array_equal(tab.verdict.query, tab.form.values, equal_nan=True)
    digits = window.digits
    if digits.reading:
        assert np.array_equal(digits.reading.bitmap, pack(digits.grid.cells)[0])
    else:
        assert not (digits.grid.cells.any() and digits.library.chosen())
    for tab in (window.dating.explorer, window.your_data.desk.explorer, digits):
        panel = tab.evaluation
        if panel.trial and panel.stale.isHidden():
            assert panel.trial.result.settings == tab.options.settings()
            assert panel.trial.result.split == panel.splits.split()


def test_two_thousand_random_actions(window, choose):
    choose(None)
    window.arrivals.open(Source("penguins"))
    settle(window)
    rng = random.Random(0)
    for step in range(1, 2001):
        act_at_random(window, rng)
        if step % 100 == 0:
            if window.digits.evaluation.cancel.isEnabled():
                window.digits.evaluation.cancel.click()
            settle(window)
            assert_nothing_is_stale(window)
