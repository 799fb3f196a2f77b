"""The running program: one window at a time, and the rules that keep it smooth."""

import gc
import os
import signal
import sys

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from knn_desktop.core.parallel import end_idle_threads
from knn_desktop.storage.locations import shipped
from knn_desktop.ui.faults import catch_faults
from knn_desktop.ui.language import Language, apply_language
from knn_desktop.ui.preferences import Preferences
from knn_desktop.ui.widgets import delayed
from knn_desktop.ui.window import Window
from knn_desktop.workspace.dataset import Source

# Painting takes the GIL hundreds of times, and each time may wait this long for a worker.
_SWITCH_SECONDS = 0.0001
_SECONDS_TO_END = 2


class Session(QObject):
    """Texts are translated as they are made, so a new language takes a new window."""

    def __init__(self) -> None:
        super().__init__()
        self._preferences = Preferences()
        self._windows: list[Window] = []
        self._free_soon = delayed(self, 50, self._free_replaced)
        self._open_window()

    @property
    def window(self) -> Window:
        return self._windows[-1]

    def wait_for_jobs(self, seconds: float) -> bool:
        ended = [window.wait_for_jobs(seconds) for window in self._windows]
        return all(ended)

    def _open_window(self) -> None:
        apply_language(self._preferences.choice("language", Language.SYSTEM))
        self._windows.append(Window(self._preferences))
        self.window.language_chosen.connect(
            self._replace_window, Qt.ConnectionType.QueuedConnection
        )
        self.window.show()

    def _replace_window(self) -> None:
        old = self.window
        self._open_window()
        self.window.take_over(old)
        old.close()
        self._free_soon.start()

    def _free_replaced(self) -> None:
        """A window outlives its threads, which post to it."""
        for old in self._windows[:-1]:
            if old.working:
                self._free_soon.start()
            else:
                self._windows.remove(old)
                old.deleteLater()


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
    sys.setswitchinterval(_SWITCH_SECONDS)
    application = QApplication(["knn-desktop"])
    application.setStyle("Fusion")
    application.setWindowIcon(QIcon(str(shipped("resources/icons/app.svg"))))
    Collector(application)
    return application


def run(source: Source | None) -> int:
    application = prepare_application()
    session = Session()
    gc.freeze()
    catch_faults(lambda note: session.window.notice.show_notes([note], problem=True))
    signal.signal(signal.SIGINT, lambda *_: session.window.close())
    if source:
        session.window.arrivals.open(source)
    status = application.exec()
    session.window.close()
    if not session.wait_for_jobs(_SECONDS_TO_END):
        # Only compiling cannot be cancelled. Everything is saved, so it is not worth waiting for.
        os._exit(status)
    end_idle_threads()
    return status
