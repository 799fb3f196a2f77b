"""The 32×32 paint grid."""

from collections import deque

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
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
from knn_desktop.ui.digits.pictures import ink_image
from knn_desktop.ui.theme import colours
from knn_desktop.ui.widgets import named

UNDO_STEPS = 200
_STEPS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class PaintGrid(QWidget):
    """Qt turns touch and stylus input into the mouse events that this handles."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.cells: Mask = np.zeros((SIDE, SIDE), np.bool_)
        self.brush_width = brush.DEFAULT_WIDTH
        self._history: deque[Mask] = deque(maxlen=UNDO_STEPS)
        self._pen: tuple[float, float] = (SIDE / 2 + 0.5, SIDE / 4 + 0.5)
        # True while painting, False while erasing, None with the pen up.
        self._inking: bool | None = None
        self._stroke_recorded = self._by_keyboard = False
        named(self, tr("Paint grid"), "paintGrid")
        self.setAccessibleDescription(
            tr("Arrow keys move the pen. Space puts it down or lifts it; E does so for the eraser.")
        )
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setCursor(Qt.CursorShape.CrossCursor)

    @property
    def can_undo(self) -> bool:
        return bool(self._history)

    def load(self, cells: Mask) -> None:
        self._inking, self._stroke_recorded = None, False
        self._change_to(cells)

    def clear(self) -> None:
        self.load(np.zeros_like(self.cells))

    def undo(self) -> None:
        if self._history:
            self.cells, self._inking = self._history.pop(), None
            self.update()
            self.changed.emit()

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
                min(max(int(at) + by, 0), SIDE - 1) + 0.5
                for at, by in zip(self._pen, _STEPS[Qt.Key(key)], strict=True)
            )
            self._move_to((x, y))
        elif key in (Qt.Key.Key_Space, Qt.Key.Key_E):
            inking = key == Qt.Key.Key_Space
            if self._inking == inking:
                self._inking = None
            else:
                self._put_down(inking)
        elif key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.clear()
        else:
            super().keyPressEvent(event)
            return
        self._by_keyboard = True
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, size = colours(), self.width()
        cell = size / SIDE
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), ink_image(self.cells, scheme.card))
            faint = QColor(scheme.outline)
            faint.setAlpha(70)
            painter.setPen(QPen(faint, 0))
            edges = [n * cell for n in range(1, SIDE)]
            painter.drawLines(
                [QLineF(at, 0, at, size) for at in edges]
                + [QLineF(0, at, size, at) for at in edges]
            )
            painter.setPen(QColor(scheme.accent if self.hasFocus() else scheme.outline))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawRect(QRectF(0.5, 0.5, size - 1, size - 1))
            if self._by_keyboard and self.hasFocus():
                painter.setPen(QPen(QColor(scheme.accent), 1.5 if self._inking is None else 3))
                radius = cell * max(self.brush_width, 2) / 2
                painter.drawEllipse(QPointF(*self._pen) * cell, radius, radius)

    def _in_cells(self, position: QPointF) -> tuple[float, float]:
        return position.x() * SIDE / self.width(), position.y() * SIDE / self.height()

    def _put_down(self, inking: bool) -> None:
        self._inking, self._stroke_recorded = inking, False
        self._move_to(self._pen)

    def _move_to(self, point: tuple[float, float]) -> None:
        if self._inking is not None:
            covered = brush.stroke(self._pen, point, self.brush_width)
            self._change_to(self.cells | covered if self._inking else self.cells & ~covered)
        self._pen = point

    def _change_to(self, cells: Mask) -> None:
        if np.array_equal(cells, self.cells):
            return
        if not self._stroke_recorded:
            self._history.append(self.cells)
        self.cells, self._stroke_recorded = cells, True
        self.update()
        self.changed.emit()


class SquareFrame(QWidget):
    """Keeps one widget square, and as large as fits."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        content.setParent(self)

    def minimumSizeHint(self) -> QSize:
        return QSize(8, 8) * self.fontMetrics().height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = min(self.width(), self.height())
        self._content.setGeometry((self.width() - side) // 2, 0, side, side)
