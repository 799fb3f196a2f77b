"""More about a test: its error against k, and each class's scores."""

from typing import Any

from knn_desktop.messages import tr
from knn_desktop.reports import wording
from knn_desktop.ui.widgets.charts import ErrorCurve
from knn_desktop.ui.widgets.layouts import column
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.table_view import Content, TableView, of_rows
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.testing import TestRun


class CurvePanel(Panel):
    def __init__(self, controller: Controller[Any, Any]) -> None:
        super().__init__(controller.shared)
        self._controller, self.curve = controller, ErrorCurve(tr("k (click to choose)"))
        self._figure = self.curve.with_legend()
        self.setLayout(column(self._figure))
        self.curve.k_chosen.connect(self._try_k)
        self.watch(lambda: controller.result.last, self._show)

    def _show(self, run: TestRun | None) -> None:
        self._figure.setVisible(run is not None)
        if run:
            self.curve.show_result(run.result)

    def _try_k(self, k: int) -> None:
        self._controller.adjust(k=k)
        self._controller.run_test()


class ClassScores(Panel):
    def __init__(self, controller: Controller[Any, Any]) -> None:
        super().__init__(controller.shared)
        self.list = TableView(tr("Precision and recall"), controller.shared)
        self.setLayout(column(self.list))
        self.watch(lambda: controller.result.last, self._show)

    def _show(self, run: TestRun | None) -> None:
        if run is None or run.result.is_amount:
            self.list.show_content(Content())
        else:
            scores = wording.class_score_rows(run.result, run.data)
            self.list.show_content(of_rows(scores, marked=True))
