import gc
import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QLocale

from knn_desktop.core.parallel import end_idle_threads
from knn_desktop.storage.book import add_book
from knn_desktop.ui import files
from knn_desktop.ui.application import Session
from knn_desktop.ui.language import Language, apply_language
from tests.ui.driving import settle


@pytest.fixture(autouse=True)
def tidy(qapp):
    """Collects on the GUI thread only, as the program does, and fails on a leftover thread."""
    qapp.setStyle("Fusion")
    QLocale.setDefault(QLocale("en_GB"))
    before = set(threading.enumerate())
    gc.disable()
    yield
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()
    QLocale.setDefault(QLocale("en_GB"))
    apply_language(Language.ENGLISH)
    end_idle_threads()
    assert set(threading.enumerate()) <= before


@pytest.fixture
def start(qtbot):
    """Starts the program, as often as a test likes."""
    sessions = []

    def start():
        session = Session()
        sessions.append(session)
        session.window.resize(1280, 700)
        session.window.activateWindow()
        qtbot.waitExposed(session.window)
        settle(session.window)
        return session

    yield start
    for session in sessions:
        session.window.close()
        assert session.wait_for_jobs(60)
        session.window.deleteLater()


@pytest.fixture
def window(start):
    return start().window


@pytest.fixture
def book(reference, home):
    add_book(reference / "book")


@pytest.fixture
def digits(window):
    window.turn_to(window.digits)
    settle(window)
    return window.digits


@pytest.fixture
def choose(monkeypatch):
    """Stands in for the user in the system's file dialogs."""

    def choose(path):
        for dialog in ("ask_file", "ask_folder", "ask_new_file"):
            monkeypatch.setattr(files, dialog, lambda *_: path)
        return path

    return choose
