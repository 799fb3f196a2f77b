"""The drawing as the book stores it, and as the one row that its code compares."""

import re

import numpy as np
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import (
    QFontDatabase,
    QFontMetricsF,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextBrowser, QWidget

from knn_desktop.core.arrays import Mask
from knn_desktop.core.bitmaps import SIDE
from knn_desktop.messages import number, tr
from knn_desktop.readers.images import as_text
from knn_desktop.ui.digits.images import ink_image
from knn_desktop.ui.widgets.controls import label, line_height, named
from knn_desktop.ui.widgets.layouts import PADDING, STRETCH, column, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.theme import colours
from knn_desktop.workspace.digits import DigitsController

_SMALLEST_PIXELS = 7


class TextPage(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self.lines, self._band = TextView(), _Band()
        self.row = named(QPlainTextEdit(readOnly=True), tr("The drawing as one row"), "digitRow")
        self.row.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.row.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._count = label(role="muted", wrap=True)
        heading = label(tr("As one row of 1,024"), "heading", wrap=True)
        text = tr(
            "The 32 lines, end to end. The book counts the places where two such rows differ."
        )
        beside = column(heading, label(text, wrap=True), self._band, self.row, self._count, STRETCH)
        self.setLayout(row((self.lines, 3), (beside, 2), gap=PADDING))
        self.watch(lambda: controller.state.drawing, lambda _: self._show(controller.cells))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.row.setFixedHeight(line_height(self.fontMetrics()) + 2 * PADDING)

    def _show(self, cells: Mask) -> None:
        self.lines.show_cells(cells)
        self._band.cells = cells.reshape(1, -1)
        self._band.update()
        digits = "".join(as_text(cells).split())
        self.row.setPlainText(digits)
        # Where the ink starts: the first hundred or so are all 0.
        first = self.row.fontMetrics().horizontalAdvance(digits[: max(digits.find("1") - 4, 0)])
        self.row.horizontalScrollBar().setValue(first)
        self._count.setText(tr("{n} of them are 1.").format(n=number(digits.count("1"))))


class _Band(QWidget):
    """The whole row at a glance."""

    cells: Mask = np.zeros((1, SIDE * SIDE), np.bool_)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 2 * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        smooth = Qt.TransformationMode.SmoothTransformation
        with QPainter(self) as painter:
            painter.drawImage(0, 0, ink_image(self.cells).scaled(self.size(), mode=smooth))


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
