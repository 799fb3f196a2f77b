"""Sending whatever is opened, dropped or pasted to the tab that can use it."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QGuiApplication, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QLineEdit, QWidget

from knn_desktop.readers.images import holds_one_image
from knn_desktop.readers.images.text import looks_like_bitmaps
from knn_desktop.storage import named
from knn_desktop.ui.digits.tab import DigitsTab
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.table.your_data_tab import YourDataTab
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.opening import is_images


class _Holds(Enum):
    TABLE = auto()
    DRAWING = auto()
    IMAGES = auto()


class Arrivals(QObject):
    def __init__(
        self,
        parent: QObject,
        turn_to: Callable[[QWidget], object],
        digits: DigitsTab,
        tables: YourDataTab,
    ) -> None:
        super().__init__(parent)
        self._turn_to, self._digits, self._tables = turn_to, digits, tables
        self._looking = Channel(self)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.focusObjectChanged.connect(self._watch)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A field with the focus would swallow a pasted table, so it is left to the window."""
        if event.type() != QEvent.Type.ShortcutOverride:
            return False
        assert isinstance(event, QKeyEvent)
        content = (
            QGuiApplication.clipboard().mimeData()
            if event.matches(QKeySequence.StandardKey.Paste)
            else None
        )
        return content is not None and (
            content.hasUrls() or not content.hasText() or "\n" in content.text().strip()
        )

    def _watch(self, focused: QObject | None) -> None:
        if isinstance(focused, QLineEdit | QAbstractSpinBox | QComboBox):
            focused.installEventFilter(self)

    def open(self, source: Source) -> None:
        if source.location and named.find(source.location) is None:
            source = replace(source, location=str(Path(source.location).absolute()))
        self._looking.run(lambda _: _look_at(source), lambda holds: self._send(source, holds))

    def take(self, content: QMimeData) -> None:
        """A drop or a paste."""
        paths = [url.toLocalFile() for url in content.urls() if url.isLocalFile()]
        text = content.text()
        if paths:
            self.open(Source(paths[0]))
        elif looks_like_bitmaps(text[:2_000].encode(errors="replace")):
            self._turn_to(self._digits)
            self._digits.easel.take(QImage(), text)
        # A spreadsheet offers a picture of the copied cells as well as their text.
        elif content.hasImage() and "\n" not in text.strip():
            self._turn_to(self._digits)
            self._digits.easel.take(QImage(content.imageData()))
        elif self._digits.isVisible() and "\n" not in text.strip():
            self._digits.easel.take(QImage())
        else:
            self._turn_to(self._tables)
            self._tables.take(text)

    def _send(self, source: Source, holds: _Holds) -> None:
        self._turn_to(self._tables if holds is _Holds.TABLE else self._digits)
        if holds is _Holds.TABLE:
            self._tables.open(source)
        elif holds is _Holds.DRAWING:
            self._digits.easel.open(Path(source.location))
        else:
            self._digits.library.open_examples(source)


def _look_at(source: Source) -> _Holds:
    if not is_images(source):
        return _Holds.TABLE
    is_drawing = named.find(source.location) is None and holds_one_image(Path(source.location))
    return _Holds.DRAWING if is_drawing else _Holds.IMAGES
