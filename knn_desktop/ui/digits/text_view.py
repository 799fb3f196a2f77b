"""The drawing as the book stores it."""

import re

import numpy as np
from PySide6.QtCore import QEvent
from PySide6.QtGui import QFontDatabase, QFontMetricsF, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QTextBrowser

from knn_desktop.core.arrays import Mask
from knn_desktop.core.bitmaps import SIDE
from knn_desktop.messages import tr
from knn_desktop.readers.images import as_text
from knn_desktop.ui.widgets.theme import colours

_SMALLEST_PIXELS = 7


class TextView(QTextBrowser):
    def __init__(self) -> None:
        super().__init__()
        self._cells: Mask = np.zeros((SIDE, SIDE), np.bool_)
        self.setAccessibleName(tr("The drawing as 1,024 numbers"))
        self.document().setDocumentMargin(2)

    def show_cells(self, cells: Mask) -> None:
        self._cells = cells
        self._write()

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
        # Each figure gets a square, so that all 32 lines fit and the digit keeps its shape.
        pitch = max(_SMALLEST_PIXELS, (min(self.width(), self.height()) - 12) // SIDE)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(pitch + 1)
        spare = pitch - QFontMetricsF(font).horizontalAdvance("0")
        font.setLetterSpacing(font.SpacingType.AbsoluteSpacing, spare)
        self.document().setDefaultFont(font)
        ink = rf'<b style="color:{colours().text}">\g<0></b>'
        lines = (re.sub("1+", ink, line) for line in as_text(self._cells).split())
        style = f"white-space:pre; line-height:{pitch}px; -qt-line-height-type:fixed"
        self.setHtml(f'<p style="{style}; color:{colours().disabled}">{"<br>".join(lines)}</p>')
