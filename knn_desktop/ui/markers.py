"""One colour and one shape for each class, wherever it appears."""

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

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
