"""Each column's type and role, which the user can change."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QMenu

from knn_desktop.messages import tr
from knn_desktop.readers.tables.cells.dates import CLOCK
from knn_desktop.readers.tables.features import ColumnUse, Kind, Role
from knn_desktop.ui.grids import Cells, Grid

if TYPE_CHECKING:
    from knn_desktop.readers.tables.columns.column import Column

KIND, ROLE = 1, 2


class ColumnList(Grid):
    uses_changed = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("Columns"))
        self._columns: Sequence[Column] = ()
        self._uses: Sequence[ColumnUse] = ()
        self._words: dict[Any, str] = {
            Kind.NUMBER: tr("Number"),
            Kind.CATEGORY: tr("Category"),
            Role.CLASS: tr("Class"),
            Role.FEATURE: tr("Feature"),
            Role.UNUSED: tr("Unused"),
        }
        self.menu = QMenu(self)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectItems)
        self.clicked.connect(self._offer)

    def show_columns(self, columns: "Sequence[Column]", uses: Sequence[ColumnUse]) -> None:
        self._columns, self._uses, current = columns, uses, self.currentIndex()

        def text(row: int, column: int) -> str:
            use = uses[row]
            kind, role = (f"{self._word(row, choice)} ▾" for choice in (use.kind, use.role))
            return (columns[row].name, kind, role, use.reason)[column]

        self.show_cells(Cells([tr("Column"), tr("Type"), tr("Role"), tr("Why")], len(uses), text))
        self.setCurrentIndex(self.model().index(current.row(), current.column()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.text() in (" ", "\r"):
            self._offer(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _word(self, column: int, choice: Kind | Role) -> str:
        notation = self._columns[column].notation
        if choice is Kind.NUMBER and (notation.is_date or notation.unit == CLOCK):
            return tr("Date") if notation.is_date else tr("Time")
        return self._words[choice]

    def _offer(self, index: QModelIndex) -> None:
        if index.column() not in (KIND, ROLE):
            return
        self.menu.clear()
        use = self._uses[index.row()]
        for choice in Kind if index.column() == KIND else Role:
            action = self.menu.addAction(
                self._word(index.row(), choice), partial(self._choose, index.row(), choice)
            )
            action.setCheckable(True)
            action.setChecked(choice in (use.kind, use.role))
        self.menu.popup(self.viewport().mapToGlobal(self.visualRect(index).bottomLeft()))

    def _choose(self, column: int, choice: Kind | Role) -> None:
        uses, reason = list(self._uses), tr("You chose it.")
        if choice is Role.CLASS:
            # A former class column is not made a feature: it may well give the answer away.
            former = tr("It was the class before.")
            uses = [
                replace(u, role=Role.UNUSED, reason=former) if u.role is Role.CLASS else u
                for u in uses
            ]
        kind, role = (
            (choice, uses[column].role) if isinstance(choice, Kind) else (uses[column].kind, choice)
        )
        uses[column] = ColumnUse(kind, role, reason)
        self.uses_changed.emit(tuple(uses))
