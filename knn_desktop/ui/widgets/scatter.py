"""The scatter plot itself: it draws what it is given, and reports the pointer."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QMouseEvent, QPainter
from PySide6.QtWidgets import QGraphicsItem

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.plotting import View
from knn_desktop.messages import tr
from knn_desktop.ui.widgets.markers import class_colour, class_shape
from knn_desktop.ui.widgets.plots import Plot
from knn_desktop.ui.widgets.theme import Colours, colours

# With more voters than this, lines to them would hide the points.
MOST_LINES = 30
CURVE_COLOUR = "#d55e00"


@dataclass(frozen=True, eq=False)
class Picture:
    """What a worker has painted for a view."""

    view: View
    rgba: Array | None = None
    rows: Ints | None = None  # the row that is drawn in each cell
    curve: Floats | None = None

    @property
    def is_blank(self) -> bool:
        return self.rgba is None and self.curve is None


@cache
def _brush(label: int) -> QBrush:
    """One object a class: pyqtgraph draws a marker afresh for each new brush that it meets."""
    colour = class_colour(label)
    colour.setAlpha(215)
    return QBrush(colour)


def marker_size(count: int, line: float) -> int:
    return round(line * (0.8 if count < 50 else 0.56 if count < 600 else 0.4))


def _styles(labels: Ints) -> dict[str, list[Any]]:
    classes = labels.tolist()
    return {"symbol": list(map(class_shape, classes)), "brush": list(map(_brush, classes))}


def _show_picture(item: Any, picture: Picture | None) -> None:
    if picture is None or picture.rgba is None:
        item.clear()
    else:
        item.setImage(picture.rgba, autoLevels=False)
        item.setRect(QRectF(QPointF(*picture.view.low), QPointF(*picture.view.high)))


class Scatter(Plot):
    pressed = Signal(float, float)
    hovered = Signal(float, float)

    def __init__(self) -> None:
        self.regions = pg.ImageItem(axisOrder="row-major")
        self.dots = pg.ImageItem(axisOrder="row-major")
        self.rows, self._no_pen = pg.ScatterPlotItem(), pg.mkPen(None)
        # Drawn once, and not again each time that the query moves.
        for item in (self.dots, self.rows):
            item.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)
        self._lines = pg.PlotCurveItem(connect="pairs", antialias=True)
        self.curve, self.reach = pg.PlotCurveItem(antialias=True), pg.PlotCurveItem(antialias=True)
        self.voters = pg.ScatterPlotItem()
        self.query = pg.ScatterPlotItem(symbol="x")
        self._marked: tuple[Floats, Floats, Ints] | None = None
        self._size = 7
        super().__init__(tr("Scatter plot"))
        self._marks = self.reach, self._lines, self.voters, self.query
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for depth, item in enumerate(
            (self.regions, self.dots, self.rows, self.curve, *self._marks)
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

    def show_rows(self, points: Floats, labels: Ints) -> None:
        self._size = marker_size(len(labels), self._line())
        self.rows.setData(*points, pen=self._no_pen, size=self._size, **_styles(labels))

    def show_dots(self, dots: Picture | None) -> None:
        _show_picture(self.dots, dots)

    def show_shading(self, shading: Picture | None) -> None:
        _show_picture(self.regions, shading)
        curve = shading.curve if shading else None
        self.curve.setData(*(np.empty((2, 0)) if curve is None else curve))

    def mark(self, query: Floats, voters: Floats, labels: Ints) -> None:
        """`voters` has a row for x and a row for y."""
        self._marked, few = (query, voters, labels), len(labels) <= MOST_LINES
        ends = np.repeat(voters[:, : len(labels) * few], 2, axis=1)
        ends[:, ::2] = query[:, None]
        line = self._line()
        self._lines.setData(*ends, connect="pairs", pen=self._pen)
        size = max(self._size, 0.65 * line) if few else self._size
        self.voters.setData(*voters, pen=self._pen, size=size, **_styles(labels))
        self.query.setData(*query[:, None], pen=self._halo, brush=self._ink, size=line, symbol="x")

    def show_marks(self, shown: bool) -> None:
        for item in self._marks:
            item.setVisible(shown)

    def dress(self, scheme: Colours) -> None:
        super().dress(scheme)
        self._pen, self._halo = pg.mkPen(scheme.text, width=1), pg.mkPen(scheme.card, width=1)
        self._ink = pg.mkBrush(scheme.text)
        self.curve.setPen(pg.mkPen(CURVE_COLOUR, width=2))
        self.reach.setPen(pg.mkPen(scheme.muted, width=1))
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

    def _line(self) -> float:
        """Markers grow with the text, but only while the plot has room for them."""
        return min(self.fontMetrics().height(), max(16, self.height() / 22))

    def _report(self, event: QMouseEvent, signal: Any) -> None:
        box, place = self.getViewBox(), self.mapToScene(event.position().toPoint())
        if box.sceneBoundingRect().contains(place):
            point = box.mapSceneToView(place)
            signal.emit(point.x(), point.y())
