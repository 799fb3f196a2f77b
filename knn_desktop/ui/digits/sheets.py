"""The strip and the picture, with a box and an answer on each character."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QWidget

from knn_desktop.core.arrays import Mask
from knn_desktop.messages import tr
from knn_desktop.ui.digits.grid import Canvas
from knn_desktop.ui.widgets.controls import line_height, named
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.theme import LIGHT, colours
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.digits_state import STRIP_SHAPE
from knn_desktop.workspace.handwriting import Character, Page

# The same in both themes, because a photo's paper is.
_SURE, _DOUBTFUL = LIGHT.primary, "#c2560c"
_SMALLEST_TAG = 12
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class Boxed(NamedTuple):
    character: Character
    box: QRectF
    tag: QRectF  # where its answer stands


def _boxes(
    controller: DigitsController, area: QRectF, width: int
) -> list[tuple[Character, QRectF]]:
    """Each character's place on screen, when a page of this width fills `area`."""
    writing, scale = controller.writings.writing, area.width() / width
    return [
        (
            each,
            QRectF(*(scale * n for n in each.box))
            .translated(area.topLeft())
            .adjusted(-2, -2, 2, 2),
        )
        for each in (writing.characters if writing else ())
    ]


def _tag_text(character: Character) -> str:
    return " ".join(character.label.split()) + "?" * character.doubtful


def _tag_font(widget: QWidget, height: float) -> QFont:
    font = QFont(widget.font())
    font.setPixelSize(round(0.72 * height))
    font.setBold(True)
    return font


def _tag(widget: QWidget, character: Character, box: QRectF, top: float, height: float) -> QRectF:
    needed = QFontMetrics(_tag_font(widget, height)).horizontalAdvance(_tag_text(character)) + 6
    width = max(0.9 * height, min(needed, max(box.width(), 1.8 * height)))
    return QRectF(box.center().x() - width / 2, top, width, height)


def _paint_boxes(widget: QWidget, painter: QPainter, boxed: Sequence[Boxed], chosen: bytes) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for character, box, _ in boxed:
        colour = QColor(_DOUBTFUL if character.doubtful else _SURE)
        is_chosen = character.bitmap.tobytes() == chosen
        style = Qt.PenStyle.DashLine if character.doubtful else Qt.PenStyle.SolidLine
        painter.setPen(QPen(colour, 2.5 if is_chosen else 1.2, style))
        colour.setAlpha(40 * is_chosen)
        painter.setBrush(colour)
        painter.drawRoundedRect(box, 3, 3)
    for character, _, tag in boxed:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(_DOUBTFUL if character.doubtful else _SURE))
        painter.drawRoundedRect(tag, 3, 3)
        painter.setFont(_tag_font(widget, tag.height()))
        painter.setPen(QColor("white"))
        text = painter.fontMetrics().elidedText(
            _tag_text(character), Qt.TextElideMode.ElideMiddle, int(tag.width())
        )
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)


def _fitted(shape: QSizeF, room: QRectF) -> QRectF:
    size = shape.scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
    return QRectF(QPointF(room.center().x() - size.width() / 2, room.top()), size)


class Strip(Canvas):
    """A click on the strip is a dot, so it is the answers beneath that choose a character."""

    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller)
        named(self, tr("Strip for writing several characters"), "paintStrip")
        self.watch(
            lambda: (controller.state.strip, controller.state.drawing, controller.writings.writing),
            lambda _: self.update(),
        )

    @property
    def cells(self) -> Mask:
        return self._controller.writings.strip

    @property
    def area(self) -> QRectF:
        room = QRectF(0, 0, self.width(), max(self.height() - self._band, 1))
        return _fitted(QSizeF(*STRIP_SHAPE[::-1]), room)

    @property
    def boxed(self) -> list[Boxed]:
        top, height = self.area.bottom() + 4, self._band - 4
        return [
            Boxed(each, box, _tag(self, each, box, top, height))
            for each, box in _boxes(self._controller, self.area, STRIP_SHAPE[1])
        ]

    def height_at(self, width: int) -> int:
        return width * STRIP_SHAPE[0] // STRIP_SHAPE[1] + self._band + 1

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 2 * self._band)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.position().y() <= self.area.bottom():
            super().mousePressEvent(event)
        elif found := [each for each in self.boxed if each.tag.contains(event.position())]:
            self._controller.writings.choose(found[-1].character)

    @property
    def _band(self) -> int:
        return line_height(self.fontMetrics()) + 10

    def _store(self, cells: Mask, new_stroke: bool) -> None:
        self._controller.writings.write(cells, new_stroke)

    def _paint_over(self, painter: QPainter) -> None:
        _paint_boxes(self, painter, self.boxed, self._controller.state.drawing)


class PictureView(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller, self._image, self._scaled = controller, QImage(), QImage()
        named(self, tr("The picture"), "pictureView")
        self.setAccessibleDescription(tr("Left and Right put each character on the grid."))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.watch(lambda: controller.writings.page.current, self._show)
        self.watch(
            lambda: (controller.state.drawing, controller.writings.writing), lambda _: self.update()
        )

    @property
    def boxed(self) -> list[Boxed]:
        boxed, line = [], line_height(self.fontMetrics())
        for each, box in _boxes(self._controller, self._area, self._size[0]):
            height = max(_SMALLEST_TAG, min(box.height() / 2, line + box.height() / 12))
            top = min(box.bottom(), self.height() - height)
            boxed.append(Boxed(each, box, _tag(self, each, box, top, height)))
        return boxed

    def height_at(self, width: int) -> int:
        return width * self._size[1] // self._size[0] + line_height(self.fontMetrics())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position()
        if found := [each for each in self.boxed if each.box.united(each.tag).contains(point)]:
            nearest = min(found, key=lambda each: (each.box.center() - point).manhattanLength())
            self._controller.writings.choose(nearest.character)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        writing, drawing = self._controller.writings.writing, self._controller.state.drawing
        if event.key() not in _STEPS or not writing or not writing.characters:
            super().keyPressEvent(event)
            return
        # Characters with the same bitmap are one stop, since they are chosen together.
        stops = {each.bitmap.tobytes(): each for each in writing.characters}
        order = list(stops)
        place = order.index(drawing) + _STEPS[Qt.Key(event.key())] if drawing in stops else 0
        self._controller.writings.choose(stops[order[place % len(order)]])

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self._area
        size = (area.size() * self.devicePixelRatioF()).toSize()
        if self._scaled.size() != size and not self._image.isNull():
            self._scaled = self._image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
        with QPainter(self) as painter:
            painter.drawImage(area, self._scaled)
            painter.setPen(QColor(colours().accent if self.hasFocus() else colours().outline))
            painter.drawRect(area.adjusted(0, 0, -1, -1))
            _paint_boxes(self, painter, self.boxed, self._controller.state.drawing)

    @property
    def _size(self) -> tuple[int, int]:
        picture = self._controller.state.picture
        return picture.size if picture else (1, 1)

    @property
    def _area(self) -> QRectF:
        height = max(self.height() - line_height(self.fontMetrics()), 1)
        return _fitted(QSizeF(*self._size), QRectF(0, 0, self.width(), height))

    def _show(self, page: Page | None) -> None:
        self._image = self._scaled = QImage()
        if page:
            height, width, _ = page.preview.shape
            data, kind = page.preview.tobytes(), QImage.Format.Format_RGB888
            self._image = QImage(data, width, height, 3 * width, kind).copy()
        self.update()
