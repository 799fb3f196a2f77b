"""Widgets as pictures, for saving."""

from PySide6.QtCore import QBuffer, QIODevice, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QWidget

from knn_desktop.ui.widgets.theme import colours

MARGIN = 16
_DETAIL = 2


def blank_picture(content: QSize) -> QImage:
    image = QImage((content + QSize(2 * MARGIN, 2 * MARGIN)) * _DETAIL, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_DETAIL)
    image.fill(QColor(colours().card))
    return image


def picture_of(widget: QWidget, caption: str = "") -> QImage:
    wrapped, below = (
        Qt.TextFlag.TextWordWrap,
        QRect(MARGIN, MARGIN + widget.height(), widget.width(), 0),
    )
    if caption:
        below.setHeight(
            widget.fontMetrics().boundingRect(below, wrapped, caption).height() + MARGIN // 2
        )
    image = blank_picture(widget.size() + QSize(0, below.height()))
    with QPainter(image) as painter:
        painter.setFont(widget.font())
        painter.setPen(QColor(colours().muted))
        painter.drawText(below.adjusted(0, MARGIN // 2, 0, MARGIN), wrapped, caption)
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
