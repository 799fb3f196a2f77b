"""The scatter plot itself: it draws what it is given, and reports the pointer."""

from functools import cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGraphicsItem

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.plotting import View
from knn_desktop.messages import tr
from knn_desktop.ui.markers import class_colour, class_shape
from knn_desktop.ui.plots import Plot
from knn_desktop.ui.theme import Colours, colours


class Scatter(Plot):
    pressed = Signal(float, float)
    hovered = Signal(float, float)

    def __init__(self) -> None:
        self.regions = pg.ImageItem(axisOrder="row-major")
        self.dots = pg.ImageItem(axisOrder="row-major")
        self._classes: list[Any] = []
        self._lines = pg.PlotCurveItem(connect="pairs", antialias=True)
        self.voters = pg.ScatterPlotItem()
        self.query = pg.ScatterPlotItem(symbol="x")
        self._marked: tuple[Floats, Floats, Ints] | None = None
        super().__init__(tr("Scatter plot"))
        for depth, item in zip(
            (-2, -1, 1, 2, 3),
            (self.regions, self.dots, self._lines, self.voters, self.query),
            strict=True,
        ):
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

    def show_classes(self, classes: list[tuple[int, Floats]]) -> None:
        for item in self._classes:
            self.removeItem(item)
        rows = sum(points.shape[1] for _, points in classes)
        self._classes = []
        for label, (x, y) in classes:
            colour = class_colour(label)
            colour.setAlpha(200)
            size = 11 if rows < 50 else 7 if rows < 500 else 6
            item = pg.ScatterPlotItem(
                x, y, symbol=class_shape(label), brush=colour, pen=None, size=size
            )
            # Drawn once, and not again each time that the query moves.
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
            self.addItem(item)
            self._classes.append(item)

    def show_picture(self, item: Any, rgba: Array, view: View) -> None:
        item.setImage(rgba, autoLevels=False)
        item.setRect(QRectF(QPointF(*view.low), QPointF(*view.high)))

    def mark(self, query: Floats, voters: Floats, labels: Ints) -> None:
        """`voters` has a row for x and a row for y."""
        self._marked = query, voters, labels
        ends = np.repeat(voters, 2, axis=1)
        ends[:, ::2] = query[:, None]
        line = self.fontMetrics().height()
        self._lines.setData(*ends, connect="pairs", pen=self._pen)
        self.voters.setData(
            *voters,
            symbol=[class_shape(label) for label in labels.tolist()],
            brush=[self._brush(label) for label in labels.tolist()],
            pen=self._pen,
            size=0.65 * line,
        )
        self.query.setData(*query[:, None], pen=self._halo, brush=self._ink, size=line, symbol="x")

    def dress(self, scheme: Colours) -> None:
        super().dress(scheme)
        # pyqtgraph keeps a drawn symbol for each pen and brush object, so these are made once.
        self._pen, self._halo = pg.mkPen(scheme.text, width=1), pg.mkPen(scheme.card, width=1)
        self._ink = pg.mkBrush(scheme.text)
        self._brush = cache(lambda label: pg.mkBrush(class_colour(label)))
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
