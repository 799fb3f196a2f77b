"""Painting cells with a brush, and the 32×32 grid."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPointingDevice,
    QResizeEvent,
)
from PySide6.QtWidgets import QWidget

from knn_desktop.core import brush
from knn_desktop.core.arrays import Mask
from knn_desktop.core.bitmaps import SIDE
from knn_desktop.messages import tr
from knn_desktop.ui.digits.images import ink_image
from knn_desktop.ui.widgets.controls import named
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.theme import colours
from knn_desktop.workspace.digits import DigitsController

WIDTHS = range(brush.MIN_WIDTH, brush.MAX_WIDTH + 1)
_STEPS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class Canvas(Panel):
    """Qt turns touch and stylus input into the mouse events that this handles."""

    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self._pen: tuple[float, float] = (SIDE / 2 + 0.5, SIDE / 4 + 0.5)
        # True while painting, False while erasing, None with the pen up.
        self._inking: bool | None = None
        self._new_stroke, self._by_keyboard = True, False
        self.setAccessibleDescription(
            tr("Arrow keys move the pen. Space puts it down or lifts it; E does so for the eraser.")
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def cells(self) -> Mask:
        raise NotImplementedError

    @property
    def area(self) -> QRectF:
        """Where the cells are."""
        return QRectF(self.rect())

    @property
    def brush_width(self) -> int:
        return self._controller.view("brush", brush.DEFAULT_WIDTH, WIDTHS)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
            stylus_eraser = event.pointerType() == QPointingDevice.PointerType.Eraser
            self._by_keyboard, self._pen = False, self._in_cells(event.position())
            self._put_down(event.button() == Qt.MouseButton.LeftButton and not stylus_eraser)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move_to(self._in_cells(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._move_to(self._in_cells(event.position()))
        self._inking = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in _STEPS:
            x, y = (
                min(max(int(at) + by, 0), end - 1) + 0.5
                for at, by, end in zip(
                    self._pen, _STEPS[Qt.Key(key)], self.cells.shape[::-1], strict=True
                )
            )
            self._move_to((x, y))
        elif key in (Qt.Key.Key_Space, Qt.Key.Key_E):
            inking = key == Qt.Key.Key_Space
            if self._inking == inking:
                self._inking = None
            else:
                self._put_down(inking)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._inking = None
            self._store(np.zeros_like(self.cells), True)
        else:
            super().keyPressEvent(event)
            return
        self._by_keyboard = True
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, area, cells = colours(), self.area, self.cells
        cell = area.width() / cells.shape[1]
        with QPainter(self) as painter:
            painter.drawImage(area, ink_image(cells, scheme.card))
            self._paint_over(painter)
            painter.setPen(QColor(scheme.accent if self.hasFocus() else scheme.outline))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawRect(area.adjusted(0.5, 0.5, -0.5, -0.5))
            if self._by_keyboard and self.hasFocus():
                painter.setPen(QPen(QColor(scheme.accent), 1.5 if self._inking is None else 3))
                radius = cell * max(self.brush_width, 2) / 2
                painter.drawEllipse(area.topLeft() + QPointF(*self._pen) * cell, radius, radius)

    def _store(self, cells: Mask, new_stroke: bool) -> None:
        raise NotImplementedError

    def _paint_over(self, painter: QPainter) -> None:
        raise NotImplementedError

    def _in_cells(self, position: QPointF) -> tuple[float, float]:
        point = (position - self.area.topLeft()) * self.cells.shape[1] / self.area.width()
        return point.x(), point.y()

    def _put_down(self, inking: bool) -> None:
        self._inking, self._new_stroke = inking, True
        self._move_to(self._pen)

    def _move_to(self, point: tuple[float, float]) -> None:
        if self._inking is not None:
            before = self.cells
            covered = brush.stroke(self._pen, point, self.brush_width, before.shape)
            cells = before | covered if self._inking else before & ~covered
            if not np.array_equal(cells, before):
                self._store(cells, self._new_stroke)
                self._new_stroke = False
        self._pen = point


class PaintGrid(Canvas):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller)
        named(self, tr("Paint grid"), "paintGrid")
        self.watch(lambda: controller.state.drawing, lambda _: self.update())

    @property
    def cells(self) -> Mask:
        return self._controller.cells

    def _store(self, cells: Mask, new_stroke: bool) -> None:
        self._controller.draw(cells, new_stroke)

    def _paint_over(self, painter: QPainter) -> None:
        size, faint = self.width(), QColor(colours().outline)
        faint.setAlpha(70)
        painter.setPen(QPen(faint, 0))
        edges = [n * size / SIDE for n in range(1, SIDE)]
        painter.drawLines(
            [QLineF(at, 0, at, size) for at in edges] + [QLineF(0, at, size, at) for at in edges]
        )


class SquareFrame(QWidget):
    """Keeps one widget square, and as large as fits."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        content.setParent(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(4, 4) * self.fontMetrics().height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = min(self.width(), self.height())
        self._content.setGeometry((self.width() - side) // 2, 0, side, side)
