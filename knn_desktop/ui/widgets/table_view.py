"""Read-only lists whose cells are made as they scroll into view, and that sort by any header."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)
from shiboken6 import isValid

from knn_desktop.core.arrays import Array, Ints
from knn_desktop.ui.widgets.controls import tooltip
from knn_desktop.ui.widgets.markers import paint_marker
from knn_desktop.ui.widgets.theme import colours
from knn_desktop.workspace.jobs import Channel
from knn_desktop.workspace.shared import Shared

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
# Plain ints, because comparing enums is slow.
DISPLAY, TOOLTIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)
ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SELECTED, _ELIDE = QStyle.StateFlag.State_Selected, Qt.TextElideMode.ElideRight
_INSET, _LONGEST_TEXT = 5, 300
_MEASURED_CELLS, _MEASURED_COLUMNS, _FEW_ROWS = 160, 24, 100


@dataclass(frozen=True)
class Content:
    headers: Sequence[str] = ()
    rows: int = 0
    text: Callable[[int, int], str] = lambda row, column: ""
    # The class whose marker a cell shows, if any.
    marker: Callable[[int, int], int | None] = lambda row, column: None
    is_numeric: Callable[[int], bool] = lambda column: False
    # The rows in order of a column, falling if asked. None sorts by the text.
    order: Callable[[int, bool], Ints | None] = lambda column, falling: None


def sorted_by(keys: Array, falling: bool) -> Ints:
    return np.argsort(-keys.astype(np.float64) if falling else keys, kind="stable")


def listed(title: str, keys: Array, show: Callable[[Any], str], marked: bool = False) -> Content:
    """One column of numbers, or of classes if `marked`."""
    return Content(
        [title],
        len(keys),
        lambda row, _: show(keys[row].item()),
        lambda row, _: int(keys[row]) if marked else None,
        lambda _: not marked,
        lambda _, falling: sorted_by(keys, falling),
    )


def of_rows(rows: Sequence[Sequence[str]], figures_from: int = 1, marked: bool = False) -> Content:
    """Text with its header first. If `marked`, the rows are the classes in order."""
    return Content(
        rows[0],
        len(rows) - 1,
        lambda row, column: rows[row + 1][column],
        lambda row, column: row if marked and column == 0 else None,
        lambda column: column >= figures_from,
    )


def joined(*parts: Content) -> Content:
    """Side by side."""
    starts = [0, *accumulate(len(part.headers) for part in parts)]

    def at(column: int) -> tuple[Content, int]:
        place = bisect_right(starts, column) - 1
        return parts[place], column - starts[place]

    return Content(
        [header for part in parts for header in part.headers],
        parts[0].rows,
        lambda row, column: (found := at(column))[0].text(row, found[1]),
        lambda row, column: (found := at(column))[0].marker(row, found[1]),
        lambda column: (found := at(column))[0].is_numeric(found[1]),
        lambda column, falling: (found := at(column))[0].order(found[1], falling),
    )


def _order(content: Content, column: int, falling: bool) -> Ints:
    def key(row: int) -> list[str | int]:
        pieces = re.split(r"(\d{1,30})", content.text(row, column).replace(",", "").casefold())
        return [int(piece) if place % 2 else piece for place, piece in enumerate(pieces)]

    order = content.order(column, falling)
    if order is None:
        return np.array(sorted(range(content.rows), key=key, reverse=falling), np.int64)
    return order


class _Model(QAbstractTableModel):
    content = Content()
    order: Ints | None = None
    sorting: tuple[int, bool] | None = None

    def source_row(self, row: int) -> int:
        return row if self.order is None else int(self.order[row])

    def show(self, content: Content, order: Ints | None) -> None:
        same_shape = (content.rows, content.headers) == (self.content.rows, self.content.headers)
        if same_shape and 0 < content.rows < _FEW_ROWS:
            # Far cheaper than a reset, and the view keeps its place.
            self.content, self.order = content, order
            last = self.index(content.rows - 1, len(content.headers) - 1)
            self.dataChanged.emit(self.index(0, 0), last)
            return
        self.beginResetModel()
        self.content, self.order = content, order
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.content.rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.content.headers)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, TOOLTIP):
            return None
        text = self.content.text(self.source_row(index.row()), index.column())
        return text if role == DISPLAY else tooltip(text)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, ALIGNMENT) or section >= len(self.content.headers):
            return None
        if role == ALIGNMENT:
            return _RIGHT if self.content.is_numeric(section) else _LEFT
        column, falling = self.sorting or (-1, False)
        return ("↓ " if falling else "↑ ") * (section == column) + self.content.headers[section]


class _Cell(QStyledItemDelegate):
    """Qt's own painting calls into Python seven times a cell, which is felt while typing."""

    def __init__(self, model: _Model) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        content, column = self._model.content, index.column()
        row, area, metrics = self._model.source_row(index.row()), option.rect, option.fontMetrics
        if option.state & _SELECTED:
            painter.fillRect(area, QColor(colours().selection))
        area = area.adjusted(_INSET, 0, -_INSET, 0)
        if (marker := content.marker(row, column)) is not None:
            line = metrics.height()
            centre = QPointF(area.x() + 0.35 * line, area.y() + area.height() / 2)
            paint_marker(painter, centre, 0.6 * line, marker)
            area.setLeft(area.x() + line)
        text = content.text(row, column)[:_LONGEST_TEXT].replace("\n", " ")
        text = metrics.elidedText(text, _ELIDE, area.width() + 1)
        painter.drawText(area, _RIGHT if content.is_numeric(column) else _LEFT, text)


class TableView(QTableView):
    """Its signals give a row of the content, whatever the sorting."""

    row_selected = Signal(int)
    row_clicked = Signal(int)

    def __init__(self, name: str, shared: Shared, squeezed: bool = False) -> None:
        """A squeezed list narrows its widest columns instead of scrolling sideways."""
        super().__init__()
        self._model, self._squeezed = _Model(self), squeezed
        self._sorter, self._complain = Channel(shared.jobs, lambda: None), shared.complain
        self._widths: list[int] = []
        self.setModel(self._model)
        self.setItemDelegate(_Cell(self._model))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        if squeezed:
            self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setTextElideMode(_ELIDE)
        header.sectionClicked.connect(self._sort_by)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().hide()
        self.selectionModel().selectionChanged.connect(self._announce)
        for signal in (self.clicked, self.activated):
            signal.connect(lambda index: self.row_clicked.emit(self.source_row(index)))

    @property
    def content(self) -> Content:
        return self._model.content

    def source_row(self, index: Index) -> int:
        return self._model.source_row(index.row())

    def selected_row(self) -> int | None:
        chosen = self.selectionModel().hasSelection() and self.currentIndex().isValid()
        return self.source_row(self.currentIndex()) if chosen else None

    def select(self, row: int) -> None:
        order = self._model.order
        self.selectRow(row if order is None else int(np.flatnonzero(order == row)[0]))

    def show_content(self, content: Content) -> None:
        if content.headers != self.content.headers:
            self._model.sorting = None
        self._show(content, None)
        self._measure()
        self._sort()

    def keyboardSearch(self, search: str) -> None:
        """Qt would walk every row, which stalls on a million."""

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._measure()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _announce(self) -> None:
        if (row := self.selected_row()) is not None:
            self.row_selected.emit(row)

    def _show(self, content: Content, order: Ints | None) -> None:
        self.selectionModel().reset()
        self._model.show(content, order)

    def _sort_by(self, column: int) -> None:
        self._model.sorting = column, self._model.sorting == (column, False)
        self.horizontalHeader().viewport().update()
        self._sort()

    def _sort(self) -> None:
        content = self.content
        self._sorter.cancel()
        if sorting := self._model.sorting:
            self._sorter.run(
                lambda _: _order(content, *sorting),
                lambda order: self._show(content, order) if isValid(self) else None,
                self._complain,
            )

    def _measure(self) -> None:
        """Size columns by their first rows: Qt's own way asks for far more cells."""
        content, metrics = self.content, self.fontMetrics()
        line = metrics.height()
        self.verticalHeader().setDefaultSectionSize(line + 5)
        headers = content.headers[:_MEASURED_COLUMNS]
        sampled = min(content.rows, _MEASURED_CELLS // max(1, len(headers)))
        rows = [*range(sampled), content.rows - 1] if content.rows else []
        self._widths = []
        for column, header in enumerate(headers):
            marked = bool(rows) and content.marker(0, column) is not None
            texts = (content.text(row, column)[:_LONGEST_TEXT] for row in rows)
            cells = max(map(metrics.horizontalAdvance, texts), default=0) + marked * line
            widest = max(metrics.horizontalAdvance(header) + line // 2, cells)
            limit = 40 if self._squeezed or column == len(content.headers) - 1 else 11
            self._widths.append(min(widest, limit * line) + 13)
        self._share_width()

    def _share_width(self) -> None:
        room, widths = self.viewport().width(), self._widths
        spare = room - sum(widths)
        widest = max(widths, default=0)
        while self._squeezed and widest > 8 and sum(min(each, widest) for each in widths) > room:
            widest -= 4
        for column, width in enumerate(widths):
            self.setColumnWidth(column, min(width, widest) + max(0, spare) // len(widths))
