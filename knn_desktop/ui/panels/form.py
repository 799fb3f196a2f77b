"""The form for the row to predict, built from the table's columns."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from knn_desktop.messages import number, tr
from knn_desktop.ui.panels.fields import Field, field_for
from knn_desktop.ui.widgets.controls import Chooser, Elided, restyle
from knn_desktop.ui.widgets.layouts import GAP, column, holder
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.state import Cell
from knn_desktop.workspace.table_controller import TableController, important_first

# A widget for each of a thousand columns would stall the window, so wide tables get pages.
PAGE = 20
IN_ONE_COLUMN = 13


class Form(Panel):
    """Keeps some fields and the query alike. `fields` are by column."""

    def __init__(self, controller: TableController[Any]) -> None:
        super().__init__(controller.shared)
        self.controller = controller
        self.fields: dict[int, Field] = {}
        self._cells: dict[int, Cell] = {}

    def follow(self) -> None:
        controller = self.controller
        self.watch(self._query, self._write)
        self.watch(lambda: (controller.explanation, controller.answer.problem), self._flag)

    def adopt(self, fields: dict[int, Field]) -> None:
        self.fields, self._cells = fields, {}
        for place, field in fields.items():
            field.setProperty("flagged", False)
            field.edited.connect(partial(self._read, place))
            # A file that is dropped on a field is for the window.
            for editor in [field, *field.findChildren(QLineEdit)]:
                editor.setAcceptDrops(False)

    def key(self, place: int) -> str | None:
        data = self.controller.data.last
        return self.controller.key(data, place) if data else None

    def _query(self) -> object:
        state = self.controller.state
        return self.controller.data.last, state.row, state.query, tuple(self.fields.values())

    def _write(self, _: object) -> None:
        data = self.controller.data.last
        for place, field in self.fields.items() if data else ():
            assert data is not None
            # Not what the field itself has just said, or typing "1." would lose its point.
            cell = self.controller.cell(data, place)
            if place not in self._cells or cell != self._cells[place]:
                self._cells[place] = cell
                field.write(cell)

    def _read(self, place: int) -> None:
        cell = self.fields[place].read()
        if (key := self.key(place)) and cell != self._cells.get(place):
            self._cells[place] = cell
            self.controller.type_in({key: cell})

    def _flag(self, _: object) -> None:
        found, stuck = self.controller.explanation, self.controller.answer.problem
        for place, field in self.fields.items():
            flagged = place in found.outside if found else bool(stuck) and field.hasFocus()
            restyle(field, "flagged", flagged)


class TableForm(Form):
    """A field for each column, the important ones first."""

    def __init__(self, controller: TableController[Any]) -> None:
        super().__init__(controller)
        self.pager = Chooser(tr("Which columns to show"))
        self._page = QWidget()
        self._layout = column(self.pager, self._page)
        self.setLayout(self._layout)
        self.pager.on_choice(lambda first: controller.look(fields=first))
        self.watch(lambda: controller.data.last, self._offer_pages)
        self.watch(self._shown_columns, lambda shown: self._lay_out(*shown))
        self.follow()

    def _offer_pages(self, data: TableData | None) -> None:
        count, text = len(data.features) if data else 0, tr("Columns {first} to {last}")
        self.pager.offer(
            (text.format(first=number(first + 1), last=number(min(first + PAGE, count))), first)
            for first in range(0, count, PAGE)
        )
        self.pager.setVisible(count > PAGE)

    def _shown_columns(self) -> tuple[TableData | None, Sequence[int]]:
        data, model = self.controller.data.last, self.controller.model.last
        if data is None or model is None or model.data is not data:
            return None, ()
        first = self.controller.view("fields", 0, range(0, len(data.features), PAGE))
        self.pager.show_value(first)
        return data, list(important_first(model)[first : first + PAGE])

    def _lay_out(self, data: TableData | None, columns: Sequence[int]) -> None:
        features = data.features if data else ()
        self.adopt({place: field_for(features[place]) for place in columns})
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(GAP)
        grid.setVerticalSpacing(6)
        down = len(columns) if len(columns) <= IN_ONE_COLUMN else -(-len(columns) // 2)
        for n, (place, field) in enumerate(self.fields.items()):
            field.setAccessibleName(features[place].name)
            left = n // down * 3
            name = Elided(features[place].name)
            name.setMaximumWidth((8 if down < len(columns) else 11) * self.fontMetrics().height())
            name.setMinimumWidth(min(name.sizeHint().width(), name.maximumWidth()))
            grid.addWidget(name, n % down, left)
            grid.addWidget(field, n % down, left + 1)
            grid.setColumnMinimumWidth(2, GAP * bool(left))
            grid.setColumnStretch(left + 1, 1)
        old, self._page = self._page, holder(grid)
        self._layout.replaceWidget(old, self._page)
        old.hide()
        old.deleteLater()
        # New widgets would otherwise come last of the whole window in the tab order.
        for earlier, later in pairwise([self.pager, *self.fields.values()]):
            QWidget.setTabOrder(earlier, later)
