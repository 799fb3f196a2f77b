"""The scatter plot itself: it draws what it is given, and reports the pointer."""

from functools import cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QMouseEvent
from PySide6.QtWidgets import QGraphicsItem

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.plotting import View
from knn_desktop.messages import tr
from knn_desktop.ui.widgets.markers import class_colour, class_shape
from knn_desktop.ui.widgets.plots import Plot
from knn_desktop.ui.widgets.theme import Colours, colours


@cache
def _brush(label: int) -> QBrush:
    """One object a class: pyqtgraph draws a marker afresh for each new brush that it meets."""
    colour = class_colour(label)
    colour.setAlpha(215)
    return QBrush(colour)


def _styles(labels: Ints) -> dict[str, list[Any]]:
    classes = labels.tolist()
    return {"symbol": list(map(class_shape, classes)), "brush": list(map(_brush, classes))}


class Scatter(Plot):
    pressed = Signal(float, float)
    hovered = Signal(float, float)

    def __init__(self) -> None:
        self.regions = pg.ImageItem(axisOrder="row-major")
        self.dots = pg.ImageItem(axisOrder="row-major")
        self.rows, self._no_pen = pg.ScatterPlotItem(), pg.mkPen(None)
        # Drawn once, and not again each time that the query moves.
        self.rows.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self._lines = pg.PlotCurveItem(connect="pairs", antialias=True)
        self.voters = pg.ScatterPlotItem()
        self.query = pg.ScatterPlotItem(symbol="x")
        self._marked: tuple[Floats, Floats, Ints] | None = None
        super().__init__(tr("Scatter plot"))
        layers = self.regions, self.dots, self.rows, self._lines, self.voters, self.query
        for depth, item in enumerate(layers):
            item.setZValue(depth)
            self.addItem(item)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.dress(colours())

    def view_of(self, columns: tuple[int, int]) -> View:
        box = self.getViewBox()
        (left, right), (bottom, top) = box.viewRange()
        pixels = max(1, int(box.width())), max(1, int(box.height()))
        return View(columns, (left, bottom), (right, top), pixels)

    def show_rows(self, points: Floats, labels: Ints) -> None:
        size = 11 if len(labels) < 50 else 7 if len(labels) < 500 else 6
        self.rows.setData(*points, pen=self._no_pen, size=size, **_styles(labels))

    def show_picture(self, item: Any, rgba: Array | None, view: View | None) -> None:
        if rgba is None or view is None:
            item.clear()
        else:
            item.setImage(rgba, autoLevels=False)
            item.setRect(QRectF(QPointF(*view.low), QPointF(*view.high)))

    def mark(self, query: Floats, voters: Floats, labels: Ints) -> None:
        """`voters` has a row for x and a row for y."""
        self._marked = query, voters, labels
        ends = np.repeat(voters, 2, axis=1)
        ends[:, ::2] = query[:, None]
        line = self.fontMetrics().height()
        self._lines.setData(*ends, connect="pairs", pen=self._pen)
        self.voters.setData(*voters, pen=self._pen, size=0.65 * line, **_styles(labels))
        self.query.setData(*query[:, None], pen=self._halo, brush=self._ink, size=line, symbol="x")

    def show_marks(self, shown: bool) -> None:
        for item in (self._lines, self.voters, self.query):
            item.setVisible(shown)

    def dress(self, scheme: Colours) -> None:
        super().dress(scheme)
        self._pen, self._halo = pg.mkPen(scheme.text, width=1), pg.mkPen(scheme.card, width=1)
        self._ink = pg.mkBrush(scheme.text)
        if self._marked:
            self.mark(*self._marked)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._report(event, self.pressed)
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self._report(event, self.pressed)
        elif event.buttons():
            super().mouseMoveEvent(event)
        else:
            self._report(event, self.hovered)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            super().mouseReleaseEvent(event)

    mouseDoubleClickEvent = mousePressEvent

    def _report(self, event: QMouseEvent, signal: Any) -> None:
        box, place = self.getViewBox(), self.mapToScene(event.position().toPoint())
        if box.sceneBoundingRect().contains(place):
            point = box.mapSceneToView(place)
            signal.emit(point.x(), point.y())
