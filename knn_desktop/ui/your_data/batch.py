"""The answers for a whole file of rows."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from PySide6.QtWidgets import QWidget

from knn_desktop.messages import Text, counted, percent, sentences, tr
from knn_desktop.readers.tables.features import ReadOptions
from knn_desktop.reports.exports import export_predictions
from knn_desktop.ui.panels import rows
from knn_desktop.ui.panels.reading_options import ReadingOptions
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import Elided, button, label, say
from knn_desktop.ui.widgets.layouts import STRETCH, card, column, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.table_view import Content, TableView, joined, listed
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.model import Batch
from knn_desktop.workspace.your_data import YourDataController

SHOWN_NOTES = 3


def ask_for_rows(parent: QWidget, controller: YourDataController) -> None:
    if path := dialogs.ask_file(parent, tr("Predict a whole file"), dialogs.table_filter()):
        controller.predict_rows(Source(str(path)))


class BatchPage(Panel):
    def __init__(self, controller: YourDataController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.title, self.notes = Elided(role="title"), label(role="warning", wrap=True)
        self.back = button(tr("Back to one row"), lambda: controller.look(whole_file=False))
        self.export = button(tr("Export as CSV…"), self._export, "primary")
        self._unfold = button(tr("How the file was read"), self._toggle_options, "link")
        self.options = ReadingOptions()
        self._table: Any = None
        self.list = TableView(tr("Predicted rows"), controller.shared)
        hint = Elided(tr("Click a row to see why."), "muted")
        top = row(self.title, hint, STRETCH, self._unfold, self.back, self.export)
        self.setLayout(column(card(column(top, self.options, self.notes, (self.list, 1)))))
        self.options.changed.connect(self._read_as)
        self.list.row_clicked.connect(controller.show_batch_row)
        self.watch(lambda: (controller.batch.current, self._problem()), self._show)
        self.watch(self._reading, self._show_reading)

    def _toggle_options(self) -> None:
        self._controller.look(batch_options=self.options.isHidden())

    def _read_as(self, options: ReadOptions) -> None:
        if source := self._controller.state.batch:
            self._controller.look(batch_options=True)
            self._controller.predict_rows(replace(source, options=options))

    def _reading(self) -> tuple[object, bool]:
        """The file's table, or the last one while it is read again, and whether to show how."""
        controller, queries = self._controller, self._controller.queries
        refused = queries.problem is not None
        if queries.busy or controller.batch_table.busy:
            return self._table, self.options.isVisible() or refused
        table = queries.current.table if queries.current else controller.batch_table.current
        return table, controller.view("batch_options", False) or refused

    def _show_reading(self, shown: tuple[Any, bool]) -> None:
        source, (self._table, unfolded) = self._controller.state.batch or Source(""), shown
        self.options.show_reading(source.options, self._table)
        self.options.setVisible(bool(source.location) and unfolded)
        self._unfold.setVisible(bool(source.location))

    def _problem(self) -> Text | None:
        controller = self._controller
        steps = controller.model, controller.queries, controller.batch
        problem = next((step.problem for step in steps if step.problem), None)
        return tr("Cancelled") if controller.is_cancelled else problem

    def _show(self, shown: tuple[Batch | None, Text | None]) -> None:
        (batch, problem), controller = shown, self._controller
        data = controller.data.current
        self.export.setEnabled(batch is not None)
        if batch is None or data is None:
            name = Path((controller.state.batch or Source("")).location).name
            self.title.setText(name if problem else tr("Predicting…"))
            say(self.notes, str(problem or ""))
            self.list.show_content(Content())
            return
        queries = batch.queries
        one, many = tr("{n} row of {name}, predicted"), tr("{n} rows of {name}, predicted")
        self.title.setText(counted(len(queries.ids), one, many, name=queries.name))
        say(self.notes, "\n".join(note.text for note in queries.notes[:SHOWN_NOTES]))
        self.list.show_content(_answers(data, batch))

    def _export(self) -> None:
        batch, data = self._controller.batch.current, self._controller.data.current
        if batch and data:
            dialogs.export(
                self,
                self._controller.shared,
                "answers.csv",
                lambda path, progress: export_predictions(path, data, [batch], progress),
            )


def _answers(data: TableData, batch: Batch) -> Content:
    table, found = batch.queries.table, batch.predictions
    assert table is not None
    numbers = np.asarray(batch.queries.ids)
    if found.ranges is None:
        sureness = [listed(tr("Vote share"), found.shares, lambda share: percent(share, 0))]
    else:
        ends = zip((tr("Likely from"), tr("Likely to")), found.ranges.T, strict=True)
        sureness = [rows.targets(title, data, end) for title, end in ends]
    remarks = Content(
        [tr("Notes")], len(numbers), lambda n, _: sentences(*batch.remarks.get(n, ()))
    )
    rest = [place for place in range(len(table.names)) if place != table.id_column]
    return joined(
        rows.numbered(table, numbers),
        rows.targets(tr("Answer"), data, found.predicted),
        *sureness,
        rows.file_columns(table, numbers, rest),
        remarks,
    )
