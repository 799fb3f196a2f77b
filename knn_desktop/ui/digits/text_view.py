"""The drawing as the book stores it."""

import re

from PySide6.QtCore import QEvent
from PySide6.QtGui import QFontDatabase, QFontMetricsF, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QTextBrowser

from knn_desktop.core.bitmaps import SIDE
from knn_desktop.messages import tr
from knn_desktop.readers.images import as_text
from knn_desktop.ui.digits.grid import PaintGrid
from knn_desktop.ui.theme import colours

_SMALLEST_PIXELS = 7


class TextView(QTextBrowser):
    def __init__(self, grid: PaintGrid) -> None:
        super().__init__()
        self._grid = grid
        self.setAccessibleName(tr("The drawing as 1,024 numbers"))
        self.document().setDocumentMargin(2)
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
        # Each figure gets a square, so that all 32 lines fit and the digit keeps its shape.
        pitch = max(_SMALLEST_PIXELS, (min(self.width(), self.height()) - 12) // SIDE)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(pitch + 1)
        spare = pitch - QFontMetricsF(font).horizontalAdvance("0")
        font.setLetterSpacing(font.SpacingType.AbsoluteSpacing, spare)
        self.document().setDefaultFont(font)
        ink = rf'<b style="color:{colours().text}">\g<0></b>'
        lines = (re.sub("1+", ink, line) for line in as_text(self._grid.cells).split())
        style = f"white-space:pre; line-height:{pitch}px; -qt-line-height-type:fixed"
        self.setHtml(f'<p style="{style}; color:{colours().disabled}">{"<br>".join(lines)}</p>')
