"""The rows that voted, and all the rows."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QCheckBox

from knn_desktop.core.settings import Metric
from knn_desktop.messages import measure, percent, tr
from knn_desktop.reports import wording
from knn_desktop.ui.panels import rows
from knn_desktop.ui.widgets.controls import label, say
from knn_desktop.ui.widgets.layouts import column
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.ui.widgets.table_view import Content, TableView, joined, listed
from knn_desktop.workspace.dataset import TableData
from knn_desktop.workspace.model import Explanation, Model
from knn_desktop.workspace.shared import Shared
from knn_desktop.workspace.table_controller import TableController, important_first

SHOWN_COLUMNS = 100


class NeighbourList(Panel):
    def __init__(self, shared: Shared, explanation: Callable[[], Explanation | None]) -> None:
        super().__init__(shared)
        self.list = TableView(tr("The neighbours that voted"), shared)
        self.more = label(role="caption")
        self.setLayout(column((self.list, 1), self.more, gap=2))
        self.watch(explanation, self._show)

    def _show(self, found: Explanation | None) -> None:
        self.list.show_content(_voters(found) if found else Content())
        listed = self.list.content.rows
        say(self.more, wording.more_voters_sentence(found.answer, listed) if found else "")


def _voters(found: Explanation) -> Content:
    data, answer = found.model.data, found.answer
    assert isinstance(data, TableData)
    parts = [
        rows.identities(data, answer.rows),
        rows.targets(rows.target_title(data), data, data.examples.targets[answer.rows]),
    ]
    if answer.adjusted is not None:
        parts.append(rows.targets(tr("Adjusted"), data, answer.adjusted))
    parts.append(listed(tr("Distance"), answer.distances, measure))
    if (answer.row_votes != 1).any():
        shares = answer.row_votes / answer.row_votes.sum()
        whole = answer.voters == len(answer.rows)
        votes = (shares, percent) if whole else (answer.row_votes, measure)
        parts.append(listed(tr("Vote"), *votes))
    columns = important_first(found.model)[:SHOWN_COLUMNS]
    return joined(*parts, rows.features(data, answer.rows, columns))


class DataView(Panel):
    def __init__(self, controller: TableController[Any]) -> None:
        super().__init__(controller.shared)
        self.normalised = QCheckBox(tr("Normalised, as the distance sees them"))
        self.list = TableView(tr("All rows"), controller.shared)
        self.setLayout(column(self.normalised, self.list, gap=4))
        self.normalised.clicked.connect(lambda on: controller.look(normalised=on))
        self.watch(
            lambda: (controller.model.last, controller.view("normalised", False)),
            lambda shown: self._show(*shown),
        )

    def _show(self, model: Model | None, normalised: bool) -> None:
        scales = model is not None and model.predictor.settings.metric is not Metric.LEARNED
        self.normalised.setChecked(normalised)
        self.normalised.setVisible(scales)
        if model is None:
            self.list.show_content(Content())
            return
        assert isinstance(model.data, TableData)
        scaling = model.predictor.scaling if normalised and scales else None
        self.list.show_content(rows.whole_rows(model.data, scaling=scaling))
