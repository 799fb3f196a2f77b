"""What the tested cases were given: as a matrix or a plot, and as a list."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtWidgets import QStackedLayout

from knn_desktop.core.arrays import Ints
from knn_desktop.core.scores import Scores
from knn_desktop.messages import number, tr
from knn_desktop.ui.panels import rows
from knn_desktop.ui.widgets.charts import PredictedPlot
from knn_desktop.ui.widgets.controls import Chooser, Elided
from knn_desktop.ui.widgets.layouts import column, holder
from knn_desktop.ui.widgets.matrix import ConfusionMatrix
from knn_desktop.ui.widgets.panel import Deferred, Panel
from knn_desktop.ui.widgets.table_view import Content, TableView, joined
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.testing import TestRun

# Which cases are listed. Any other number is a cell of the matrix, counted row after row.
EVERY_CASE, MISTAKES = -1, -2


class Outcomes(Panel):
    def __init__(
        self, controller: Controller[Any, Any], show_case: Callable[[int], object]
    ) -> None:
        super().__init__(controller.shared)
        self._controller, self._show_case = controller, show_case
        self.matrix, self.plot = ConfusionMatrix(), Deferred(self._build_plot)
        self._caption, self._pages = Elided(role="caption"), QStackedLayout()
        self._pages.addWidget(self.matrix)
        self._pages.addWidget(self.plot)
        self.setLayout(column(self._caption, (holder(self._pages), 1), gap=2))
        self.matrix.cell_chosen.connect(self._list_cell)
        self.watch(lambda: controller.result.last, self._show)
        self.watch(
            lambda: controller.view("cases", EVERY_CASE) < 0,
            lambda no_cell: self.matrix.clearSelection() if no_cell else None,
        )

    def _build_plot(self) -> PredictedPlot:
        plot = PredictedPlot()
        plot.case_chosen.connect(self._show_case)
        return plot

    def _list_cell(self, real: int, predicted: int) -> None:
        if run := self._controller.result.last:
            self._controller.look(cases=real * len(run.result.classes) + predicted)

    def _show(self, run: TestRun | None) -> None:
        scores = run and run.result.scores
        self._pages.setCurrentWidget(self.plot if run and run.result.is_amount else self.matrix)
        if run is None:
            self._caption.setText("")
            self.matrix.show_counts(np.zeros((0, 0), np.int64), np.zeros(0, np.int64), [])
        elif isinstance(scores, Scores):
            self._caption.setText(tr("Rows are real classes; columns are predicted."))
            names = [run.data.friendly(name) for name in run.result.classes]
            self.matrix.show_counts(scores.confusion, scores.class_cases, names)
        else:
            self._caption.setText(
                tr("A case on the line was predicted exactly. Click one to see why.")
            )
            self.plot.content.show_result(run.result)


class CaseList(Panel):
    def __init__(
        self, controller: Controller[Any, Any], show_case: Callable[[int], object], follows: bool
    ) -> None:
        """If it `follows` the selection, the arrow keys show cases too."""
        super().__init__(controller.shared)
        self._cases: Ints = np.empty(0, np.int64)
        self.filter = Chooser(tr("Which cases to list"))
        self.list = TableView(tr("Tested cases"), controller.shared)
        self.setLayout(column(self.filter, self.list, gap=2))
        self.filter.on_choice(lambda which: controller.look(cases=which))
        self.list.row_clicked.connect(lambda place: show_case(int(self._cases[place])))
        if follows:
            self.list.row_selected.connect(lambda place: show_case(int(self._cases[place])))
        self.watch(
            lambda: (controller.result.last, controller.view("cases", EVERY_CASE)),
            lambda shown: self._show(*shown),
        )

    def _show(self, run: TestRun | None, which: int) -> None:
        if run is None:
            self.filter.offer([])
            self.list.show_content(Content())
            return
        result, scores, classes = run.result, run.result.scores, len(run.result.classes)
        if isinstance(scores, Scores):
            wrong = tr("Mistakes ({n})").format(n=number(scores.errors))
        else:
            wrong = tr("Outside their range, the worst first")
        choices = [(tr("Every case ({n})").format(n=number(scores.tested)), EVERY_CASE)]
        choices.append((wrong, MISTAKES))
        cell = divmod(which, classes) if 0 <= which < classes**2 else None
        self._cases = result.cases(which == MISTAKES, cell)
        if cell:
            real, predicted = (run.data.friendly(result.classes[label]) for label in cell)
            text = tr("{count} × {real} taken for {predicted}")
            count = number(len(self._cases))
            choices.append((text.format(real=real, predicted=predicted, count=count), which))
        self.filter.offer(choices)
        self.filter.show_value(which if which in self.filter.values else EVERY_CASE)
        tested = result.rows[self._cases]
        self.list.show_content(
            joined(
                rows.identities(run.tested, tested),
                rows.targets(tr("Real"), run.data, result.real[self._cases], result.classes),
                rows.targets(
                    tr("Predicted"), run.data, result.predicted[self._cases], result.classes
                ),
                rows.other_columns(run.tested, tested),
            )
        )
