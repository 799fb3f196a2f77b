"""The base of every widget that shows part of the workspace."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from knn_desktop.ui.widgets.layouts import column
from knn_desktop.workspace.shared import Shared

Value = TypeVar("Value")
_NOTHING = object()


@contextmanager
def _reporting_faults() -> Iterator[None]:
    """One faulty panel must not stop the others, nor crash Qt from inside nested show events."""
    try:
        yield
    except Exception:
        sys.excepthook(*sys.exc_info())


@dataclass
class _Watch:
    read: Callable[[], Any]
    show: Callable[[Any], object]
    shown: object = _NOTHING


class Panel(QWidget):
    """A hidden panel does no work: it catches up when it is shown."""

    def __init__(self, shared: Shared) -> None:
        super().__init__()
        self._watches: list[_Watch] = []
        self._listeners = shared.listeners
        self._listeners.append(self.refresh)

    def watch(self, read: Callable[[], Value], show: Callable[[Value], object]) -> None:
        """Call `show` with the value of `read`, whenever that has changed."""
        self._watches.append(_Watch(read, show))

    def refresh(self) -> None:
        if not isValid(self):
            self._listeners.remove(self.refresh)
            return
        if not self.isVisible():
            return
        for watch in self._watches:
            with _reporting_faults():
                if (value := watch.read()) != watch.shown:
                    watch.shown = value
                    watch.show(value)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()


class Deferred(QWidget):
    """Builds its content when it is first shown, which keeps the start quick."""

    def __init__(self, build: Callable[[], QWidget]) -> None:
        super().__init__()
        self._build, self._layout = build, column()
        self.setLayout(self._layout)
        self.content: Any = None

    def showEvent(self, event: QShowEvent) -> None:
        if self.content is None:
            with _reporting_faults():
                self.content = self._build()
                self._layout.addWidget(self.content)
                self.content.setGeometry(self.rect())
                self.content.show()
