"""Sending whatever is dropped or pasted to the tab that can use it."""

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QGuiApplication, QImage, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QAbstractSpinBox, QComboBox, QLineEdit

from knn_desktop.readers.images.text import looks_like_bitmaps
from knn_desktop.ui.digits.tab import DigitsTab
from knn_desktop.ui.your_data.tab import YourDataTab
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.workspace import Workspace


class Drops(QObject):
    def __init__(
        self, parent: QObject, workspace: Workspace, digits: DigitsTab, tables: YourDataTab
    ) -> None:
        super().__init__(parent)
        self._workspace, self._digits, self._tables = workspace, digits, tables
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

    def take(self, content: QMimeData) -> None:
        paths = [url.toLocalFile() for url in content.urls() if url.isLocalFile()]
        workspace, text = self._workspace, content.text()
        if paths:
            workspace.open(Source(paths[0]))
        elif looks_like_bitmaps(text[:2_000].encode(errors="replace")):
            workspace.turn_to(workspace.digits)
            self._digits.drawing.take(QImage(), text)
        # A spreadsheet offers a picture of the copied cells as well as their text.
        elif (content.hasImage() or self._digits.isVisible()) and "\n" not in text.strip():
            workspace.turn_to(workspace.digits)
            self._digits.drawing.take(
                QImage(content.imageData()) if content.hasImage() else QImage()
            )
        else:
            workspace.turn_to(workspace.your_data)
            self._tables.take(text)
