import gc
import sys
import threading

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, QLocale

from knn_desktop.core.parallel import end_idle_threads
from knn_desktop.storage.book import add_book
from knn_desktop.ui.shell.application import SWITCH_SECONDS, Program
from knn_desktop.ui.shell.language import Language, apply_language
from knn_desktop.ui.widgets import dialogs
from knn_desktop.workspace import controller
from tests.ui.driving import DIGITS, settle, turn_to


@pytest.fixture(scope="session")
def styled(qapp):
    qapp.setStyle("Fusion")


@pytest.fixture(autouse=True)
def tidy(styled):
    """Collects and switches threads as the program does, and fails on a leftover thread."""
    QLocale.setDefault(QLocale("en_GB"))
    before, usual_switch = set(threading.enumerate()), sys.getswitchinterval()
    sys.setswitchinterval(SWITCH_SECONDS)
    gc.disable()
    yield
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()
    sys.setswitchinterval(usual_switch)
    QLocale.setDefault(QLocale("en_GB"))
    apply_language(Language.ENGLISH)
    end_idle_threads()
    assert set(threading.enumerate()) <= before


@pytest.fixture
def start(qtbot, described_once):
    """Starts the program, as often as a test likes."""
    programs = []

    def start(prepares_digits=False):
        program = Program(prepares_digits)
        programs.append(program)
        program.window.resize(1280, 700)
        program.window.activateWindow()
        qtbot.waitExposed(program.window)
        settle(program.window)
        return program

    yield start
    for program in programs:
        assert program.close(60)
        program.window.deleteLater()


@pytest.fixture
def window(start):
    return start().window


@pytest.fixture
def book(reference, home):
    add_book(reference / "book")


@pytest.fixture
def digits(window):
    turn_to(window, DIGITS)
    return window.digits


@pytest.fixture
def slow_test(monkeypatch):
    """Holds every table's test open, reporting progress, until the event is set."""
    release, real = threading.Event(), controller.run_test

    def held(data, settings, split, test_set, progress, **more):
        while not release.wait(0.002):
            progress(0.5)
        return real(data, settings, split, test_set, progress, **more)

    monkeypatch.setattr(controller, "run_test", held)
    return release


@pytest.fixture
def choose(monkeypatch):
    """Stands in for the user in the system's file dialogs."""

    def choose(path):
        for dialog in ("ask_file", "ask_folder", "ask_new_file"):
            monkeypatch.setattr(dialogs, dialog, lambda *_: path)
        return path

    return choose
