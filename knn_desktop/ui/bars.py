"""A short list of named bars."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_desktop.ui.markers import class_colour, paint_marker
from knn_desktop.ui.theme import colours


class Bar(NamedTuple):
    name: str
    length: float  # 0 to 1
    figure: str
    label: int | None = None  # the class that it stands for


class Bars(QWidget):
    def __init__(self, name: str, least_rows: int = 0) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self._least_rows = least_rows
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_bars(self, bars: Sequence[Bar]) -> None:
        before, self.bars = self.sizeHint(), bars
        self.setAccessibleDescription(", ".join(f"{bar.name}: {bar.figure}" for bar in bars))
        if self.sizeHint() != before:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(0, max(len(self.bars), self._least_rows) * (self.fontMetrics().height() + 3))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        metrics, scheme = self.fontMetrics(), colours()
        line = metrics.height()
        indent = line if any(bar.label is not None for bar in self.bars) else 0
        names = min(
            max(metrics.horizontalAdvance(bar.name) for bar in self.bars) + 2, self.width() * 0.45
        )
        figures = max(2 * line, *(metrics.horizontalAdvance(bar.figure) for bar in self.bars))
        left = indent + names + line / 2
        track = max(0, self.width() - left - figures - line / 2)
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, bar in enumerate(self.bars):
                top = place * (line + 3)
                if bar.label is not None:
                    paint_marker(
                        painter, QPointF(line * 0.35, top + line / 2), line * 0.6, bar.label
                    )
                name = metrics.elidedText(bar.name, Qt.TextElideMode.ElideRight, int(names))
                painter.setPen(QColor(scheme.text))
                painter.drawText(QRectF(indent, top, names, line), middle, name)
                whole = QRectF(0, top, self.width(), line)
                painter.drawText(whole, middle | Qt.AlignmentFlag.AlignRight, bar.figure)
                painter.setPen(Qt.PenStyle.NoPen)
                fill = QColor(scheme.accent) if bar.label is None else class_colour(bar.label)
                for colour, length in ((QColor(scheme.window), 1.0), (fill, bar.length)):
                    painter.setBrush(colour)
                    painter.drawRoundedRect(
                        QRectF(left, top + line * 0.22, track * length, line * 0.56), 3, 3
                    )
