"""The drawing as the book stores it."""

import re

from PySide6.QtCore import QEvent
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QFontMetricsF,
    QResizeEvent,
    QShowEvent,
    QSyntaxHighlighter,
    QTextCharFormat,
)
from PySide6.QtWidgets import QPlainTextEdit

from knn_desktop.core.bitmaps import SIDE
from knn_desktop.datasets.images import as_text
from knn_desktop.messages import tr
from knn_desktop.ui.digits.grid import PaintGrid
from knn_desktop.ui.theme import colours


class _InkMarker(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        for ink in re.finditer("1+", text):
            style = QTextCharFormat()
            style.setBackground(QColor(colours().progress))
            self.setFormat(ink.start(), len(ink[0]), style)


class TextView(QPlainTextEdit):
    def __init__(self, grid: PaintGrid) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self._grid = grid
        self._highlighter = _InkMarker(self.document())
        self.setAccessibleName(tr("The drawing as 1,024 numbers"))
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        grid.changed.connect(self._write)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._write()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._write()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._write()

    def _write(self) -> None:
        if not self.isVisible():
            return
        # All 32 lines fit if they can stay legible, and are spaced out to keep the digit's shape.
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(max(7, int((self.height() - 12) / SIDE / 1.2)))
        metrics = QFontMetricsF(font)
        font.setLetterSpacing(
            font.SpacingType.AbsoluteSpacing, metrics.height() - metrics.horizontalAdvance("0")
        )
        self.document().setDefaultFont(font)
        self.setPlainText(as_text(self._grid.cells).replace("\r", "").rstrip())
