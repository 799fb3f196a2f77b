"""Bitmaps as pictures on screen."""

import numpy as np
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_desktop.core.arrays import Array, Bitmaps
from knn_desktop.core.bitmaps import unpack
from knn_desktop.ui.widgets.controls import line_height
from knn_desktop.ui.widgets.theme import blend, colours

DRAWING_ONLY, NEIGHBOUR_ONLY = "#1f83c6", "#e69f00"


def _indexed(cells: Array, palette: list[QColor]) -> QImage:
    cells = np.ascontiguousarray(cells, np.uint8)
    height, width = cells.shape
    image = QImage(cells.tobytes(), width, height, width, QImage.Format.Format_Indexed8).copy()
    image.setColorTable([colour.rgb() for colour in palette])
    return image


def ink_image(cells: Array, ground: str | None = None) -> QImage:
    return _indexed(cells, [QColor(ground or colours().window), QColor(colours().text)])


def bitmap_image(bitmap: Bitmaps) -> QImage:
    return ink_image(unpack(bitmap))


def grey_image(ink: Array) -> QImage:
    scheme = colours()
    return _indexed(
        ink >> 4, [blend(scheme.window, scheme.text, level / 15) for level in range(16)]
    )


def overlay_image(drawing: Array, neighbour: Array) -> QImage:
    """Two pictures of ink or none: shared ink is plain, and the rest has its owner's colour."""
    palette = (colours().window, DRAWING_ONLY, NEIGHBOUR_ONLY, colours().text)
    return _indexed(drawing + 2 * neighbour.astype(np.uint8), [QColor(each) for each in palette])


class Picture(QWidget):
    """A square picture with a caption below, as large as there is room for."""

    def __init__(self, caption: str) -> None:
        super().__init__()
        self.image, self._caption = QImage(), caption
        self.setAccessibleName(caption)
        self.setToolTip(caption)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_image(self, image: QImage) -> None:
        self.image = image
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(3, 4) * self.fontMetrics().height()

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics = self.fontMetrics()
        side = min(self.width(), self.height() - line_height(metrics) - 2)
        square = QRect((self.width() - side) // 2, 0, side, side)
        caption = metrics.elidedText(self._caption, Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.fillRect(square, QColor(colours().window))
            painter.drawImage(square, self.image)
            painter.setPen(QColor(colours().muted))
            below = QRect(0, side + 2, self.width(), line_height(metrics))
            painter.drawText(below, Qt.AlignmentFlag.AlignHCenter, caption)
