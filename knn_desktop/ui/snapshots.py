"""Widgets as pictures, for saving."""

from PySide6.QtCore import QBuffer, QIODevice, QPoint, QSize
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QWidget

from knn_desktop.ui.theme import colours

MARGIN = 16
_DETAIL = 2


def blank_picture(content: QSize) -> QImage:
    image = QImage((content + QSize(2 * MARGIN, 2 * MARGIN)) * _DETAIL, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_DETAIL)
    image.fill(QColor(colours().card))
    return image


def picture_of(widget: QWidget) -> QImage:
    image = blank_picture(widget.size())
    # Named by its class, because a plot has another `render` of its own.
    QWidget.render(
        widget, image, QPoint(MARGIN, MARGIN), renderFlags=QWidget.RenderFlag.DrawChildren
    )
    return image


def as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
