"""The running program: one workspace, one window on it, and the rules that keep it smooth."""

import gc
import os
import signal
import sys

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from knn_desktop.core.parallel import end_idle_threads
from knn_desktop.storage.locations import shipped
from knn_desktop.ui.shell.faults import catch_faults
from knn_desktop.ui.shell.language import Language, apply_language
from knn_desktop.ui.shell.menus import fill_menu_bar
from knn_desktop.ui.shell.window import Window
from knn_desktop.ui.widgets.controls import delayed
from knn_desktop.ui.widgets.preferences import Preferences
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.workspace import Workspace

# Painting takes the GIL hundreds of times, and each time may wait this long for a worker.
SWITCH_SECONDS = 0.0001
_SECONDS_TO_END = 2
_STORE_MILLISECONDS = 500


class Program(QObject):
    """Texts are translated as they are made, so a new language takes a new window."""

    _woken = Signal()

    def __init__(self, prepares_digits: bool = True) -> None:
        """Unless it `prepares_digits` in the background, they wait until their tab is shown."""
        super().__init__()
        self._prepares_digits = prepares_digits
        self._preferences = Preferences()
        apply_language(self._preferences.choice("language", Language.SYSTEM))
        workspace = self.workspace = Workspace(self._preferences.first_states())
        self._woken.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        workspace.shared.jobs.wake = self._woken.emit
        self._store_soon = delayed(self, _STORE_MILLISECONDS, workspace.store)
        # The digits load numba, which would hold up the first dating answer.
        self._digits_soon = delayed(self, 150, workspace.digits.start)
        workspace.start(self._preferences.get("tab", 0, range(len(workspace.tabs))))
        self.window = self._open_window()

    def close(self, seconds: float) -> bool:
        """Whether every job ended in time."""
        self.window.close()
        return self.workspace.close(seconds)

    def _deliver(self) -> None:
        self.workspace.shared.jobs.deliver()

    def _follow(self) -> None:
        workspace = self.workspace
        if workspace.has_unstored_work and not self._store_soon.isActive():
            self._store_soon.start()
        waiting = workspace.digits.is_started or self._digits_soon.isActive()
        if self._prepares_digits and workspace.dating.explanation and not waiting:
            self._digits_soon.start()

    def _open_window(self) -> Window:
        self.workspace.shared.listeners[:] = [self._follow]
        window = Window(self.workspace, self._preferences)
        fill_menu_bar(window)
        window.restore()
        window.language_chosen.connect(self._replace_window, Qt.ConnectionType.QueuedConnection)
        window.show()
        return window

    def _replace_window(self) -> None:
        apply_language(self._preferences.choice("language", Language.SYSTEM))
        old, self.window = self.window, self._open_window()
        old.close()
        old.deleteLater()
        self.workspace.dating.reload()
        self.window.reopen_chapter_step()


class Collector(QObject):
    """Collects cycles on the GUI thread: freeing a QObject on a worker crashes."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        gc.disable()
        timer = QTimer(self)
        timer.timeout.connect(self._collect_young)
        timer.start(100)
        application.applicationStateChanged.connect(self._collect_all)

    def _collect_young(self) -> None:
        young, middle, _ = gc.get_count()
        if young > 2_000:
            gc.collect(1 if middle > 2 else 0)

    def _collect_all(self, state: Qt.ApplicationState) -> None:
        # A full collection is a visible pause, so it waits until the user is elsewhere.
        if state != Qt.ApplicationState.ApplicationActive:
            gc.collect()


def prepare_application() -> QApplication:
    sys.setswitchinterval(SWITCH_SECONDS)
    application = QApplication(["knn-desktop"])
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(shipped("resources/icons/app.svg"))))
    Collector(application)
    return application


def run(source: Source | None) -> int:
    application = prepare_application()
    program = Program()
    gc.freeze()
    catch_faults(lambda note: program.workspace.shared.show([note], is_problem=True))
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda *_: program.window.close())
    if source:
        program.workspace.open(source)
    status = application.exec()
    if not program.close(_SECONDS_TO_END):
        # Only compiling cannot be cancelled. Everything is saved, so it is not worth waiting for.
        os._exit(status)
    end_idle_threads()
    return status
