"""The confusion matrix."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QEvent, QModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from knn_desktop.core.arrays import Ints
from knn_desktop.messages import number, tr
from knn_desktop.ui.widgets.controls import named, tooltip
from knn_desktop.ui.widgets.table_view import DISPLAY, ROOT, TOOLTIP, Index
from knn_desktop.ui.widgets.theme import blend, colours


def cell_colour(right: bool, share_of_row: float) -> QColor:
    """Pale enough at its strongest for ordinary text to stay readable on it."""
    scheme = colours()
    if share_of_row == 0:
        return blend(scheme.card, scheme.window, 0.6)
    return blend(scheme.card, "#2f7fe0" if right else "#e0701a", 0.2 + 0.3 * share_of_row**0.5)


def _on_two_lines(metrics: QFontMetrics, width: int, name: str) -> str:
    words = name.split()
    fitting = [
        n
        for n in range(1, len(words) + 1)
        if metrics.horizontalAdvance(" ".join(words[:n])) <= width
    ]
    cut = max(fitting, default=len(words))
    lines = (" ".join(part) for part in (words[:cut], words[cut:]) if part)
    return "\n".join(metrics.elidedText(line, Qt.TextElideMode.ElideRight, width) for line in lines)


class _Counts(QAbstractTableModel):
    counts: Ints = np.zeros((0, 0), np.int64)
    totals: Ints = np.zeros(0, np.int64)
    names: Sequence[str] = ()
    # Shortens a name to the width of a column.
    shorten: Callable[[str], str] = str

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.names)

    columnCount = rowCount

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        count = number(int(self.counts[index.row(), index.column()]))
        if role == TOOLTIP:
            text = tr("Really {real}, predicted {predicted}: {count}")
            real, predicted = self.names[index.row()], self.names[index.column()]
            return tooltip(text.format(real=real, predicted=predicted, count=count))
        return count if role == DISPLAY else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role == DISPLAY and section < len(self.names):
            across = orientation == Qt.Orientation.Horizontal
            return self.shorten(self.names[section]) if across else self.names[section]
        return tooltip(self.names[section]) if role == TOOLTIP else None


class _Cell(QStyledItemDelegate):
    def __init__(self, model: _Counts) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        real, predicted = index.row(), index.column()
        count, area = int(self._model.counts[real, predicted]), option.rect.adjusted(0, 0, -1, -1)
        painter.fillRect(
            area, cell_colour(real == predicted, count and count / self._model.totals[real])
        )
        painter.setPen(QColor(colours().text))
        if count:
            # By the baseline, because a row can be lower than a line of text.
            text, metrics = number(count), option.fontMetrics
            left = area.x() + (area.width() - metrics.horizontalAdvance(text)) // 2
            painter.drawText(left, area.y() + (area.height() + metrics.capHeight()) // 2, text)
        if option.state & QStyle.StateFlag.State_Selected:
            painter.drawRect(area.adjusted(0, 0, -1, -1))


class ConfusionMatrix(QTableView):
    cell_chosen = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        named(self, tr("Confusion matrix"), "confusionMatrix")
        self._model = _Counts(self)
        self._widest = ""
        self.setModel(self._model)
        self.setItemDelegate(_Cell(self._model))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
            header.setTextElideMode(Qt.TextElideMode.ElideRight)
            header.setSectionsClickable(False)
            header.setHighlightSections(False)
            header.setMinimumSectionSize(1)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideNone)
        self.clicked.connect(self._choose)
        self.activated.connect(self._choose)

    def show_counts(self, counts: Ints, totals: Ints, names: Sequence[str]) -> None:
        self._model.beginResetModel()
        self._model.counts, self._model.totals, self._model.names = counts, totals, names
        self._model.endResetModel()
        self._widest = number(int(counts.max(initial=0)))
        self._fit()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        """Fill the room there is, and scroll only when the figures would no longer fit."""
        names, metrics = self._model.names, self.fontMetrics()
        if not names:
            return
        line = metrics.height()
        longest = max(map(metrics.horizontalAdvance, names[:100])) + 10
        side = min(longest, self.width() // 3)
        self.verticalHeader().setFixedWidth(side)
        width = max(
            (self.width() - side - 1) // len(names),
            metrics.horizontalAdvance(self._widest) + 3,
            line + 4,
        )
        self._model.shorten = partial(_on_two_lines, metrics, width - 6)
        lines = 1 + any("\n" in self._model.shorten(name) for name in names[:100])
        # Chinese comes from a fallback font, whose lines are taller.
        top = (line + line // 4) * lines
        self.horizontalHeader().setFixedHeight(top)
        height = max((self.height() - top - 1) // len(names), metrics.capHeight() + 5)
        self.horizontalHeader().setDefaultSectionSize(width)
        self.verticalHeader().setDefaultSectionSize(min(height, 5 * line))

    def _choose(self, index: QModelIndex) -> None:
        self.cell_chosen.emit(index.row(), index.column())
