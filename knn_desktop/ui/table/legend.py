"""Each class's marker and name, on one line or two."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_desktop.ui.markers import paint_marker
from knn_desktop.ui.widgets import tooltip

_LETTERS_ON_ONE_LINE = 60


class Legend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._names: Sequence[str] = ()
        self._lines = 1
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_names(self, names: Sequence[str]) -> None:
        self._names = names
        self._lines = 1 + (sum(len(name) + 4 for name in names) > _LETTERS_ON_ONE_LINE)
        self.setToolTip(tooltip(", ".join(names[:100])))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, self._lines * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, left, top = self.fontMetrics(), 0.0, 0
        line = metrics.height()
        with QPainter(self) as painter:
            for label, name in enumerate(self._names):
                name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, 9 * line)
                width = metrics.horizontalAdvance(name) + 0.8 * line
                if left + width > self.width() - line * (label + 1 < len(self._names)):
                    if top + line >= self.height():
                        painter.drawText(QRectF(left, top, line, line), "…")
                        return
                    left, top = 0, top + line
                paint_marker(
                    painter, QPointF(left + 0.35 * line, top + line / 2), 0.6 * line, label
                )
                painter.drawText(QRectF(left + 0.8 * line, top, width, line), name)
                left += width + 0.5 * line
