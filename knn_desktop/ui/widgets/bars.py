"""A short list of named bars."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_desktop.ui.widgets.controls import line_height
from knn_desktop.ui.widgets.markers import class_colour, paint_marker
from knn_desktop.ui.widgets.theme import colours


class Bar(NamedTuple):
    name: str
    length: float  # 0 to 1
    figure: str
    label: int | None = None  # the class that it stands for
    # A small line drawn beside the bar, as points in a unit square.
    sketch: Sequence[tuple[float, float]] = ()
    is_muted: bool = False


class Bars(QWidget):
    def __init__(self, name: str, least_rows: int = 0, gap: int = 3) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self._least_rows, self._gap = least_rows, gap
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_bars(self, bars: Sequence[Bar]) -> None:
        before, self.bars = self.sizeHint(), bars
        self.setAccessibleDescription(", ".join(f"{bar.name}: {bar.figure}" for bar in bars))
        if self.sizeHint() != before:
            self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(
            0, max(len(self.bars), self._least_rows) * (line_height(self.fontMetrics()) + self._gap)
        )

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        metrics, scheme = self.fontMetrics(), colours()
        line = line_height(metrics)
        indent = line if any(bar.label is not None for bar in self.bars) else 0
        figures = max(2 * line, *(metrics.horizontalAdvance(bar.figure) for bar in self.bars))
        sketches = 3.5 * line * any(bar.sketch for bar in self.bars)
        right = self.width() - sketches
        longest = max(metrics.horizontalAdvance(bar.name) for bar in self.bars) + 2
        names = min(longest, 0.7 * (right - figures - indent))
        left = indent + names + line / 2
        track = max(0, right - left - figures - line / 2)
        middle = Qt.AlignmentFlag.AlignVCenter
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, bar in enumerate(self.bars):
                top = place * (line + self._gap)
                if top > event.rect().bottom() or top + line < event.rect().top():
                    continue
                if bar.label is not None:
                    paint_marker(
                        painter, QPointF(line * 0.35, top + line / 2), line * 0.6, bar.label
                    )
                name = metrics.elidedText(bar.name, Qt.TextElideMode.ElideRight, int(names))
                painter.setPen(QColor(scheme.muted if bar.is_muted else scheme.text))
                painter.drawText(QRectF(indent, top, names, line), middle, name)
                whole = QRectF(0, top, right, line)
                painter.drawText(whole, middle | Qt.AlignmentFlag.AlignRight, bar.figure)
                painter.setPen(QPen(QColor(scheme.accent), 1.5))
                painter.drawPolyline(
                    [
                        QPointF(right + line * (0.7 + 2.7 * x), top + 1 + (line - 2) * (1 - y))
                        for x, y in bar.sketch
                    ]
                )
                painter.setPen(Qt.PenStyle.NoPen)
                fill = QColor(scheme.accent) if bar.label is None else class_colour(bar.label)
                for colour, length in ((QColor(scheme.window), 1.0), (fill, bar.length)):
                    painter.setBrush(colour)
                    painter.drawRoundedRect(
                        QRectF(left, top + line * 0.22, track * length, line * 0.56), 3, 3
                    )
