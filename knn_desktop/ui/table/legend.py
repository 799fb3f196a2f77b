"""Each class's marker and name, on one line."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_desktop.ui.markers import paint_marker
from knn_desktop.ui.widgets import tooltip


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._names: Sequence[str] = ()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_names(self, names: Sequence[str]) -> None:
        self._names = names
        self.setToolTip(tooltip(", ".join(names[:100])))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, left = self.fontMetrics(), 0.0
        line = metrics.height()
        with QPainter(self) as painter:
            for label, name in enumerate(self._names):
                name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, 9 * line)
                width = metrics.horizontalAdvance(name) + 0.9 * line
                if left + width > self.width() - line * (label + 1 < len(self._names)):
                    painter.drawText(QRectF(left, 0, line, line), "…")
                    return
                paint_marker(painter, QPointF(left + 0.35 * line, line / 2), 0.6 * line, label)
                painter.drawText(QRectF(left + 0.9 * line, 0, width, line), name)
                left += width + 0.6 * line
