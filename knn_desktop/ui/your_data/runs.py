"""The last tests, to compare, restore and export."""

import numpy as np

from knn_desktop.messages import number, tr
from knn_desktop.reports.runs import export_runs, run_rows
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import button
from knn_desktop.ui.widgets.layouts import STRETCH, column, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.table_view import TableView, joined, listed, of_rows
from knn_desktop.workspace.state import Run
from knn_desktop.workspace.your_data import YourDataController


class RunList(Panel):
    def __init__(self, controller: YourDataController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.list = TableView(tr("Runs"), controller.shared)
        self.restore = button(tr("Restore these settings"), self._restore)
        self.export = button(tr("Export as CSV…"), self._export)
        self.setLayout(column((self.list, 1), row(self.restore, STRETCH, self.export)))
        self.list.row_selected.connect(lambda _: self.restore.setEnabled(True))
        self.watch(lambda: controller.state.runs, self._show)

    def _show(self, runs: tuple[Run, ...]) -> None:
        rows = run_rows([run.summary for run in runs])
        # Runs may differ only in the rows that were left out.
        cases = listed(tr("Cases"), np.array([run.summary.tested for run in runs]), number)
        self.list.show_content(joined(of_rows(rows, figures_from=len(rows[0])), cases))
        self.restore.setEnabled(False)
        self.export.setEnabled(bool(runs))

    def _restore(self) -> None:
        if (place := self.list.selected_row()) is not None:
            self._controller.restore(self._controller.state.runs[place])

    def _export(self) -> None:
        state, shared = self._controller.state, self._controller.shared
        summaries = [run.summary for run in state.runs]
        sources = [source for source in (state.source, state.test_source) if source]
        dialogs.export(
            self, shared, "runs.csv", lambda path, _: export_runs(path, summaries, sources)
        )
