"""The form for the row to classify, built from the table's columns."""

from collections.abc import Callable, Container, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QWidget

from knn_desktop.core.arrays import Floats
from knn_desktop.messages import number, tr
from knn_desktop.readers.errors import DataError
from knn_desktop.ui.layouts import GAP, column, holder
from knn_desktop.ui.table.fields import Field
from knn_desktop.ui.widgets import Chooser, Elided, label, restyle

# A widget for each of a thousand columns would stall the window, so wide tables get pages.
PAGE = 20


class QueryForm(QWidget):
    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.values: Floats = np.empty(0)
        self.fields: dict[int, Field] = {}
        self._problems: dict[int, str] = {}
        self._pager = Chooser(tr("Which columns to show"))
        self._page = QWidget()
        self._layout = column(self._pager, self._page)
        self.setLayout(self._layout)
        self._pager.hide()
        self._pager.currentIndexChanged.connect(self._turn_page)

    @property
    def problem(self) -> str:
        """Why the form holds no query, if something typed cannot be read."""
        return next(iter(self._problems.values()), "")

    def build(
        self, names: Sequence[str], make_field: Callable[[int], Field], values: Floats
    ) -> None:
        self._names, self._make_field, self.values = names, make_field, values.copy()
        text = tr("Columns {first} to {last}")
        self._pager.offer(
            (
                text.format(first=number(first + 1), last=number(min(first + PAGE, len(names)))),
                first,
            )
            for first in range(0, len(names), PAGE)
        )
        self._pager.setVisible(len(names) > PAGE)
        self._lay_out()

    def show_values(self, values: Floats) -> None:
        self.values = values.copy()
        self._problems.clear()
        for position, field in self.fields.items():
            field.write(float(values[position]))

    def flag(self, positions: Container[int] = ()) -> None:
        for position, field in self.fields.items():
            restyle(field, "flagged", position in positions or position in self._problems)

    def _turn_page(self) -> None:
        self._lay_out()
        self.edited.emit()

    def _lay_out(self) -> None:
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(GAP)
        grid.setVerticalSpacing(4)
        first = self._pager.value()
        self.fields = {n: self._make_field(n) for n in range(first, len(self._names))[:PAGE]}
        stacked = len(self._names) <= 3
        for place, (position, field) in enumerate(self.fields.items()):
            field.setAccessibleName(self._names[position])
            field.setProperty("flagged", False)
            field.edited.connect(partial(self._read, position))
            name = (
                label(self._names[position], wrap=True)
                if stacked
                else Elided(self._names[position])
            )
            grid.addWidget(name, 2 * place if stacked else place, 0)
            grid.addWidget(field, *((2 * place + 1, 0) if stacked else (place, 1)))
        if not stacked:
            grid.setColumnStretch(0, 1)
            grid.setColumnStretch(1, 1)
        old, self._page = self._page, holder(grid)
        # A file that is dropped on a field is for the window.
        for editor in self._page.findChildren(QLineEdit):
            editor.setAcceptDrops(False)
        self._layout.replaceWidget(old, self._page)
        old.hide()
        old.deleteLater()
        # New widgets would otherwise come last of the whole window in the tab order.
        for earlier, later in pairwise([self._pager, *self.fields.values()]):
            QWidget.setTabOrder(earlier, later)
        self.show_values(self.values)

    def _read(self, position: int) -> None:
        try:
            self.values[position] = self.fields[position].read()
            self._problems.pop(position, None)
        except DataError as error:
            self._problems[position] = str(error)
        self.edited.emit()
