"""Read-only tables whose cells are made as they scroll into view."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QModelIndex,
    QPersistentModelIndex,
    QPointF,
    QSize,
    Qt,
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

from knn_desktop.ui.markers import paint_marker
from knn_desktop.ui.theme import colours
from knn_desktop.ui.widgets import tooltip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
# Plain ints, because comparing enums is slow.
DISPLAY, TOOLTIP = int(Qt.ItemDataRole.DisplayRole), int(Qt.ItemDataRole.ToolTipRole)
ALIGNMENT = int(Qt.ItemDataRole.TextAlignmentRole)
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_SELECTED, _ELIDE = QStyle.StateFlag.State_Selected, Qt.TextElideMode.ElideRight
_INSET, _LONGEST_TEXT = 5, 300
_MEASURED_CELLS, _MEASURED_COLUMNS, _FEW_ROWS = 72, 24, 100


@dataclass(frozen=True)
class Cells:
    headers: Sequence[str] = ()
    rows: int = 0
    text: Callable[[int, int], str] = lambda row, column: ""
    # The class whose marker a cell shows, if any.
    marker: Callable[[int, int], int | None] = lambda row, column: None
    numeric: Container[int] = ()


class CellsModel(QAbstractTableModel):
    cells = Cells()

    def show(self, cells: Cells) -> None:
        if 0 < cells.rows < _FEW_ROWS and (cells.rows, cells.headers) == (
            self.cells.rows,
            self.cells.headers,
        ):
            # Far cheaper than a reset, and the view keeps its place.
            self.cells = cells
            self.dataChanged.emit(
                self.index(0, 0), self.index(cells.rows - 1, len(cells.headers) - 1)
            )
            return
        self.beginResetModel()
        self.cells = cells
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.cells.rows

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.cells.headers)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role == DISPLAY:
            return self.cells.text(index.row(), index.column())
        if role == TOOLTIP:
            return tooltip(self.cells.text(index.row(), index.column()))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, ALIGNMENT) or section >= len(self.cells.headers):
            return None
        if role == DISPLAY:
            return self.cells.headers[section]
        return _RIGHT if section in self.cells.numeric else _LEFT


class _Cell(QStyledItemDelegate):
    """Qt's own painting calls into Python seven times a cell, which is felt while typing."""

    def __init__(self, model: CellsModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        cells, row, column = self._model.cells, index.row(), index.column()
        area, metrics = option.rect, option.fontMetrics
        if option.state & _SELECTED:
            painter.fillRect(area, QColor(colours().selection))
        area = area.adjusted(_INSET, 0, -_INSET, 0)
        if (marker := cells.marker(row, column)) is not None:
            line = metrics.height()
            centre = QPointF(area.x() + 0.35 * line, area.y() + area.height() / 2)
            paint_marker(painter, centre, 0.6 * line, marker)
            area.setLeft(area.x() + line)
        text = cells.text(row, column)[:_LONGEST_TEXT].replace("\n", " ")
        text = metrics.elidedText(text, _ELIDE, area.width() + 1)
        painter.drawText(area, _RIGHT if column in cells.numeric else _LEFT, text)


class Grid(QTableView):
    def __init__(self, name: str, squeezed: bool = False) -> None:
        """A squeezed grid narrows its columns instead of scrolling sideways."""
        super().__init__()
        self._model, self._squeezed = CellsModel(self), squeezed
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
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().hide()

    @property
    def cells(self) -> Cells:
        return self._model.cells

    def show_cells(self, cells: Cells) -> None:
        self.selectionModel().reset()
        self._model.show(cells)
        self._measure()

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

    def _measure(self) -> None:
        """Size columns by their first rows: Qt's own way asks for far more cells."""
        cells, metrics = self.cells, self.fontMetrics()
        line = metrics.height()
        self.verticalHeader().setDefaultSectionSize(line + 5)
        sampled = min(cells.rows, _MEASURED_CELLS // max(1, len(cells.headers)))
        rows = [*range(sampled), cells.rows - 1] if cells.rows else []
        self._widths = []
        for column, header in enumerate(cells.headers[:_MEASURED_COLUMNS]):
            marked = bool(rows) and cells.marker(0, column) is not None
            widths = [
                metrics.horizontalAdvance(cells.text(row, column)[:_LONGEST_TEXT]) for row in rows
            ]
            widest = max(metrics.horizontalAdvance(header), max(widths, default=0) + marked * line)
            self._widths.append(
                min(widest, (40 if column == len(cells.headers) - 1 else 11) * line) + 13
            )
        self._share_width()

    def _share_width(self) -> None:
        spare = self.viewport().width() - sum(self._widths)
        for column, width in enumerate(self._widths):
            if spare >= 0:
                width += spare // len(self._widths)
            elif self._squeezed:
                width += spare * width // sum(self._widths)
            self.setColumnWidth(column, width)
