"""Figures for saving: on white and at a fixed size, as PNG or SVG."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QIODevice, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QImage, QPainter, QPicture
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QWidget

from knn_desktop.core.progress import Progress, silent
from knn_desktop.messages import number, tr
from knn_desktop.ui.widgets.theme import LIGHT, on_paper

SUFFIXES = ".png", ".svg"
_MARGIN, _DETAIL, _POINTS = 16, 2, 10


@dataclass(frozen=True)
class Figure:
    """It holds no widget, so a worker can paint it."""

    size: QSize
    caption: str
    paint: Callable[[QPainter, Progress], object]

    def encoded(self, suffix: str = ".png", progress: Progress = silent) -> bytes:
        below = QRect(0, self.size.height() + _MARGIN // 2, self.size.width(), 0)
        wrapped, font = Qt.TextFlag.TextWordWrap, figure_font()
        below.setHeight(QFontMetrics(font).boundingRect(below, wrapped, self.caption).height())
        whole = QSize(below.width() + 2 * _MARGIN, below.bottom() + 2 * _MARGIN)

        def draw(device: QImage | QSvgGenerator) -> None:
            with on_paper(), QPainter(device) as painter:
                painter.fillRect(QRect(QPoint(), whole), Qt.GlobalColor.white)
                painter.translate(_MARGIN, _MARGIN)
                painter.setFont(font)
                painter.setPen(QColor(LIGHT.muted))
                painter.drawText(below.adjusted(0, 0, 0, _MARGIN), wrapped, self.caption)
                painter.setPen(QColor(LIGHT.text))
                self.paint(painter, progress)

        if suffix.lower() != ".svg":
            image = QImage(whole * _DETAIL, QImage.Format.Format_RGB32)
            image.setDevicePixelRatio(_DETAIL)
            draw(image)
            return as_png(image)
        buffer, drawing = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
        drawing.setOutputDevice(buffer)
        drawing.setSize(whole)
        drawing.setViewBox(QRect(QPoint(), whole))
        drawing.setResolution(QPicture().logicalDpiY())
        drawing.setTitle("kNN Desktop")
        drawing.setDescription(self.caption)
        draw(drawing)
        return bytes(buffer.data().data())


def settings_sentence(title: str, rows: int, settings: Iterable[tuple[str, str]]) -> str:
    """How every caption starts."""
    stated = "; ".join(f"{name}: {value}" for name, value in settings)
    return tr("{data} (n = {n}). {settings}.").format(data=title, n=number(rows), settings=stated)


def figure_font() -> QFont:
    font = QFont()
    font.setPointSize(_POINTS)
    return font


def recorded(widget: QWidget, size: QSize) -> QPicture:
    """What a widget that was made for this draws, as vectors. The widget is used up."""
    picture = QPicture()
    with on_paper():
        widget.setFont(figure_font())
        widget.setFixedSize(size)
        # A plot lays itself out only once it is shown.
        widget.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        widget.show()
        # And its axes find how much room they need by being painted.
        widget.grab()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        with QPainter(picture) as painter:
            # Named by its class, because a plot has another `render` of its own.
            QWidget.render(widget, painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)
    widget.hide()
    widget.deleteLater()
    return picture


def figure_of(widget: QWidget, size: QSize, caption: str) -> Figure:
    picture = recorded(widget, size)
    return Figure(size, caption, lambda painter, _: painter.drawPicture(0, 0, picture))


def as_png(image: QImage) -> bytes:
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())
