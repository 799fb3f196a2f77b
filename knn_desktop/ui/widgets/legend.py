"""Each class's marker and name, on one line or two."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_desktop.ui.widgets.controls import line_height, tooltip
from knn_desktop.ui.widgets.markers import paint_marker
from knn_desktop.ui.widgets.theme import colours

_LETTERS_ON_ONE_LINE = 90


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._names: Sequence[str] = ()
        self._lines, self._markers = 1, range(0)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_names(self, names: Sequence[str], markers: range | None = None) -> None:
        self._names, self._markers = names, markers or range(len(names))
        self._lines = 1 + (sum(len(name) + 4 for name in names) > _LETTERS_ON_ONE_LINE)
        self.setToolTip(tooltip(", ".join(names[:100])))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self._lines * line_height(self.fontMetrics()))

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, left, top = self.fontMetrics(), 0.0, 0
        line = line_height(metrics)
        with QPainter(self) as painter:
            painter.setPen(QColor(colours().text))
            for label, name in enumerate(self._names):
                name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, 9 * line)
                width = metrics.horizontalAdvance(name) + 0.8 * line
                if left + width > self.width() - line * (label + 1 < len(self._names)):
                    if top + line >= self.height():
                        painter.drawText(QRectF(left, top, line, line), "…")
                        return
                    left, top = 0, top + line
                paint_marker(
                    painter,
                    QPointF(left + 0.35 * line, top + line / 2),
                    0.6 * line,
                    self._markers[label],
                )
                painter.drawText(QRectF(left + 0.8 * line, top, width, line), name)
                left += width + 0.5 * line
