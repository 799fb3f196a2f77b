"""Rows of small pictures, made as they scroll into view."""

import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QPointF,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from knn_desktop.core.arrays import Ints
from knn_desktop.messages import tr
from knn_desktop.readers.images import Origin
from knn_desktop.ui.digits.images import bitmap_image
from knn_desktop.ui.widgets.controls import line_height, tooltip
from knn_desktop.ui.widgets.markers import paint_marker
from knn_desktop.ui.widgets.table_view import DISPLAY, ROOT, TOOLTIP, Index
from knn_desktop.ui.widgets.theme import colours
from knn_desktop.workspace.dataset import ImageData


class Shown(NamedTuple):
    data: ImageData
    rows: Ints | range
    # Written beside the class, for each of `rows`.
    figures: Sequence[str] = ()
    # The classes that the markers go by, if not the set's own.
    marked_as: Sequence[str] = ()

    def name(self, place: int) -> str:
        return self.data.images.classes[int(self.data.images.labels[self.rows[place]])]

    def marker(self, place: int) -> int:
        classes = dict.fromkeys([*self.marked_as, *self.data.images.classes])
        return list(classes).index(self.name(place))

    def origin(self, place: int) -> str:
        return {
            Origin.FILE: "",
            Origin.BUILT_IN: "MNIST",
            Origin.GENERATED: tr("generated"),
            Origin.BOOK: tr("book"),
            Origin.TAUGHT: tr("taught"),
        }[Origin(self.data.images.origins[self.rows[place]])]


class _Places(QAbstractTableModel):
    """A list folded into a table: a list view would lay out all 60,000 items at once."""

    shown: Shown | None = None
    across = 1

    def count(self) -> int:
        return len(self.shown.rows) if self.shown else 0

    def place(self, index: Index) -> int | None:
        place = index.row() * self.across + index.column()
        return place if index.isValid() and place < self.count() else None

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else -(-self.count() // self.across)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.across

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP) or not self.shown or (place := self.place(index)) is None:
            return None
        images = self.shown.data.images
        name = self.shown.name(place)
        text = f"{name}\n{self.shown.origin(place)} {images.ids[self.shown.rows[place]]}"
        return text if role == DISPLAY else tooltip(text)


class _Thumbnail(QStyledItemDelegate):
    def __init__(self, model: _Places) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        shown, place, scheme = self._model.shown, self._model.place(index), colours()
        if shown is None or place is None:
            return
        if option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, QColor(scheme.selection))
        metrics, area = option.fontMetrics, option.rect.adjusted(4, 4, -4, 0)
        line = line_height(metrics)
        side = min(area.width(), area.height() - 2 * line - 4)
        area.translate((area.width() - side) // 2, 0)
        painter.drawImage(
            QRect(area.x(), area.y(), side, side),
            bitmap_image(shown.data.images.bitmaps[shown.rows[place]]),
        )
        text = QRect(area.x(), area.y() + side, side, line)
        figure = shown.figures[place] if shown.figures else ""
        paint_marker(
            painter,
            QPointF(text.x() + 0.3 * line, text.y() + line / 2),
            0.55 * line,
            shown.marker(place),
        )
        name = " ".join(shown.name(place).split())
        room = side - int(0.8 * line) - metrics.horizontalAdvance(figure)
        painter.setPen(QColor(scheme.text))
        painter.drawText(
            text.adjusted(int(0.8 * line), 0, 0, 0),
            metrics.elidedText(name, Qt.TextElideMode.ElideRight, room),
        )
        painter.setPen(QColor(scheme.muted))
        painter.drawText(text, Qt.AlignmentFlag.AlignRight, figure)
        painter.drawText(text.adjusted(0, line, 4, line), shown.origin(place))


class Thumbnails(QTableView):
    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__()
        self._model, self._side, self._most_across = _Places(self), 0, sys.maxsize
        self.setModel(self._model)
        self.setItemDelegate(_Thumbnail(self._model))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.selectionModel().selectionChanged.connect(self._announce)
        self.clicked.connect(self._announce)

    @property
    def shown(self) -> Shown | None:
        return self._model.shown

    def selected(self) -> int | None:
        indexes = self.selectionModel().selectedIndexes()
        return self._model.place(indexes[0]) if indexes else None

    def show_images(self, shown: Shown | None) -> None:
        self._model.beginResetModel()
        self._model.shown = shown
        self._model.endResetModel()

    def spread(self, side: int, across: int) -> None:
        """Pictures of this size, if that is more than they need, and at most so many in a row."""
        self._side, self._most_across = side, across
        self._fold()

    def keyboardSearch(self, search: str) -> None:
        """Qt would walk every picture."""

    def minimumSizeHint(self) -> QSize:
        return QSize(2 * self._cell().width(), self._cell().height())

    sizeHint = minimumSizeHint

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fold()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fold()

    def _cell(self, side: int = 0) -> QSize:
        metrics = self.fontMetrics()
        side = max(side, metrics.horizontalAdvance("generated") + 8, 9 * metrics.height() // 2)
        return QSize(side, side + 2 * line_height(metrics))

    def _fold(self) -> None:
        cell = self._cell(self._side)
        room = self.width() - 12
        across = max(1, min(room // cell.width(), self._most_across))
        self.horizontalHeader().setDefaultSectionSize(max(cell.width(), room // across))
        self.verticalHeader().setDefaultSectionSize(cell.height())
        if across != self._model.across:
            place, self._model.across = self.selected(), across
            self.show_images(self.shown)
            if place is not None:
                with QSignalBlocker(self):
                    self.setCurrentIndex(self._model.index(*divmod(place, across)))

    def _announce(self) -> None:
        if (place := self.selected()) is not None:
            self.chosen.emit(place)
