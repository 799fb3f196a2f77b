"""Predict: one row in a form, or a whole file."""

import random

import numpy as np
from PySide6.QtWidgets import QStackedLayout

from knn_desktop.messages import counted, tr
from knn_desktop.ui.panels import rows
from knn_desktop.ui.panels.answer import AnswerPanel
from knn_desktop.ui.panels.form import IN_ONE_COLUMN, TableForm
from knn_desktop.ui.panels.neighbours import DataView, NeighbourList
from knn_desktop.ui.panels.pages import Pages
from knn_desktop.ui.panels.plot import PlotPanel
from knn_desktop.ui.panels.working import WorkingPanel
from knn_desktop.ui.widgets.controls import Elided, button
from knn_desktop.ui.widgets.layouts import (
    STRETCH,
    Scrolled,
    Wrapping,
    cards,
    column,
    holder,
    row,
    rule,
)
from knn_desktop.ui.widgets.panel import Deferred, Panel
from knn_desktop.ui.your_data.batch import BatchPage, ask_for_rows
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.table_controller import starting_row
from knn_desktop.workspace.your_data import YourDataController


class Predict(Panel):
    def __init__(self, controller: YourDataController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.heading, self.form = Elided(role="heading"), TableForm(controller)
        self.another = button(tr("Another row"), self._pick_row, "link")
        self.whole_file = button(
            tr("Predict a whole file…"), lambda: ask_for_rows(self, controller)
        )
        self.unlabelled = button("", lambda: controller.predict_rows(Source("")))
        self.last_batch = button(
            tr("The last file’s answers"), lambda: controller.look(whole_file=True), "link"
        )
        self.answer = AnswerPanel(controller, "dataResult", self._question)
        self.neighbours = NeighbourList(controller.shared, lambda: controller.explanation)
        self.working = Deferred(lambda: WorkingPanel(controller))
        self.plot = Deferred(lambda: PlotPanel(controller))
        pages = {
            tr("Neighbours"): self.neighbours,
            tr("Show the working"): self.working,
            tr("Plot"): self.plot,
            tr("Data"): Deferred(lambda: DataView(controller)),
        }
        self.evidence = Pages(controller, "evidence", tr("Evidence"), pages)
        self.batch = Deferred(lambda: BatchPage(controller))
        given = column(
            row((self.heading, 1), self.another),
            (Scrolled(holder(column(self.form, STRETCH))), 1),
            rule(),
            Wrapping(row(self.whole_file), row(self.unlabelled, self.last_batch, STRETCH)),
        )
        answered = column(self.answer, (self.evidence, 1), gap=12)
        self._stack = QStackedLayout(self)
        self._cards = cards((given, 50), (answered, 50))
        self._stack.addWidget(self._cards)
        self._stack.addWidget(self.batch)
        self.watch(self._shows_batch, lambda shown: self._stack.setCurrentIndex(int(shown)))
        self.watch(
            self._is_wide, lambda wide: self._cards.setSizes([5_000, 5_000 if wide else 11_000])
        )
        self.watch(self._origin, self.heading.setText)
        self.watch(lambda: controller.data.current, self._offer_unlabelled)
        self.watch(lambda: controller.state.batch is not None, self.last_batch.setVisible)

    def _is_wide(self) -> bool:
        data = self._controller.data.last
        return data is not None and len(data.features) > IN_ONE_COLUMN

    def _shows_batch(self) -> bool:
        controller = self._controller
        return controller.state.batch is not None and controller.view("whole_file", False)

    def _row(self) -> tuple[TableData, int] | None:
        data = self._controller.data.last
        place = starting_row(data, self._controller.state.row) if data else None
        return None if data is None or place is None else (data, place)

    def _origin(self) -> str:
        if (found := self._row()) is None:
            return tr("A row to predict")
        data, place = found
        changed = bool(self._controller.state.query)
        text = tr("Row {row} of your table, changed") if changed else tr("Row {row} of your table")
        return text.format(row=data.rows.row_numbers[place])

    def _question(self) -> str:
        data, found = self._controller.data.last, self._row()
        name = data.rows.target.name if data else ""
        if found is None or self._controller.state.query:
            return name
        data, place = found
        real = rows.targets("", data, data.examples.targets[np.array([place])]).text(0, 0)
        text = tr("{column} of row {row}, as the other rows see it. Really: {real}.")
        return text.format(column=name, row=data.rows.row_numbers[place], real=real)

    def _pick_row(self) -> None:
        if data := self._controller.data.current:
            self._controller.change(row=int(random.choice(data.rows.row_numbers)), query={})

    def _offer_unlabelled(self, data: TableData | None) -> None:
        waiting = len(data.rows.unlabelled.values) if data and data.rows.unlabelled else 0
        one, many = tr("Predict the row with no answer"), tr("Predict the {n} rows with no answer")
        self.unlabelled.setText(counted(waiting, one, many))
        self.unlabelled.setVisible(waiting > 0)
