"""One colour and one shape for each class, wherever it appears."""

from functools import cache

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from knn_desktop.core.arrays import Array

# Mostly Okabe and Ito's colours, which colour-blind people can tell apart.
_COLOURS = (
    *("#1f83c6", "#e69f00", "#009e73", "#cc79a7", "#d55e00"),
    *("#56b4e9", "#8470d8", "#a89a1c", "#b5446e", "#858f9c"),
)
# Seven shapes against ten colours make seventy different markers.
_SHAPES = ("o", "s", "t1", "d", "t", "star", "+")


def class_colour(label: int) -> QColor:
    return QColor(_COLOURS[label % len(_COLOURS)])


def class_shape(label: int) -> str:
    return _SHAPES[label % len(_SHAPES)]


def coloured(labels: Array, alpha: int) -> Array:
    """An RGBA picture of an array of classes, clear where the class is -1."""
    table = [QColor(colour).getRgb() for colour in _COLOURS]
    rgba = np.array([*table, (0, 0, 0, 0)], np.uint8)
    rgba[:-1, 3] = alpha
    return rgba.take(np.where(labels < 0, -1, labels % len(_COLOURS)), axis=0)


def paint_marker(painter: QPainter, centre: QPointF, size: float, label: int) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre)
    painter.scale(size, size)
    painter.fillPath(Symbols[class_shape(label)], class_colour(label))
    painter.restore()


def class_icon(label: int) -> QIcon:
    return _icon(label % (len(_COLOURS) * len(_SHAPES)))


@cache
def _icon(label: int) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        paint_marker(painter, QPointF(32, 32), 46, label)
    return QIcon(pixmap)
