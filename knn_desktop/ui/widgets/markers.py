"""One colour and one shape for each class, wherever it appears, and shades for amounts."""

import numpy as np
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from knn_desktop.core.arrays import Array
from knn_desktop.core.plotting import SHADES
from knn_desktop.ui.widgets.theme import blend

# Mostly Okabe and Ito's colours, which colour-blind people can tell apart.
_COLOURS = (
    *("#1f83c6", "#e69f00", "#009e73", "#cc79a7", "#d55e00"),
    *("#56b4e9", "#8470d8", "#a89a1c", "#b5446e", "#858f9c"),
)
# Seven shapes against ten colours make seventy different markers.
_SHAPES = ("o", "s", "t1", "d", "t", "star", "+")
# From low to high, after viridis. A shade's label follows the classes', so one code serves both.
_RAMP = ("#5b3a9e", "#3b6fb6", "#1f9e9a", "#6cc05a", "#e8c21e")
FIRST_SHADE = 10_000


def _shade(level: int) -> QColor:
    place = level / (SHADES - 1) * (len(_RAMP) - 1)
    below = min(int(place), len(_RAMP) - 2)
    return blend(_RAMP[below], _RAMP[below + 1], place - below)


def class_colour(label: int) -> QColor:
    if label >= FIRST_SHADE:
        return _shade(label - FIRST_SHADE)
    return QColor(_COLOURS[label % len(_COLOURS)])


def class_shape(label: int) -> str:
    return _SHAPES[0 if label >= FIRST_SHADE else label % len(_SHAPES)]


def coloured(labels: Array, alpha: int, are_shades: bool = False) -> Array:
    """An RGBA picture of an array of classes or of levels of an amount, clear where it is -1."""
    palette = list(map(_shade, range(SHADES)) if are_shades else map(QColor, _COLOURS))
    rgba = np.array([*(colour.getRgb() for colour in palette), (0, 0, 0, 0)], np.uint8)
    rgba[:-1, 3] = alpha
    return rgba.take(np.where(labels < 0, -1, labels % len(palette)), axis=0)


def paint_marker(painter: QPainter, centre: QPointF, size: float, label: int) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre)
    painter.scale(size, size)
    painter.fillPath(Symbols[class_shape(label)], class_colour(label))
    painter.restore()
