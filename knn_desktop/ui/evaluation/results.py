"""Everything that a finished test shows."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QSizePolicy, QWidget

from knn_desktop.messages import tr
from knn_desktop.reports import wording
from knn_desktop.ui.evaluation import charts
from knn_desktop.ui.evaluation.cases import CaseList
from knn_desktop.ui.evaluation.column_help import ColumnHelp
from knn_desktop.ui.evaluation.curve import ErrorCurve
from knn_desktop.ui.evaluation.matrix import ConfusionMatrix
from knn_desktop.ui.grids import Cells, Grid
from knn_desktop.ui.layouts import STRETCH, Scrolled, column, holder, row
from knn_desktop.ui.widgets import Elided, label, tab_widget
from knn_desktop.workspace.testing import Trial


class Results(QWidget):
    def __init__(self, for_tables: bool) -> None:
        super().__init__()
        self._trial: Trial | None = None
        self.summary = label(role="muted", wrap=True)
        self.matrix, self.cases, self.curve = (
            ConfusionMatrix(),
            CaseList(),
            ErrorCurve(tr("k (click to choose)")),
        )
        self.classes = Grid(tr("Precision and recall"))
        self.column_help = ColumnHelp() if for_tables else None
        self.more = tab_widget(
            tr("More about the test"),
            {tr("Error against k"): self.curve, tr("Classes"): self.classes},
        )
        if self.column_help:
            self.more.addTab(self.column_help, tr("Which columns help"))
        caption = Elided(tr("Rows are real classes; columns are predicted."), "caption")
        matrix = holder(column(caption, self.matrix, gap=2))
        summary = Scrolled(holder(column(self.summary, STRETCH)))
        for part in (summary, matrix, self.cases, self.more):
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setLayout(row((summary, 18), (matrix, 30), (self.cases, 25), (self.more, 27), gap=16))
        self.matrix.cell_chosen.connect(self._list_cell)
        self.cases.cell_dropped.connect(self.matrix.clearSelection)

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(40 * line, 9 * line)

    def show_trial(self, trial: Trial, sentences: Sequence[str]) -> None:
        self._trial, result = trial, trial.result
        self.summary.setText("\n".join([*sentences, *(note.text for note in result.notes)]))
        names = [trial.data.friendly(name) for name in result.classes]
        self.matrix.show_counts(result.scores.confusion, result.scores.class_cases, names)
        self.cases.show_trial(trial)
        self.curve.show_result(result)
        headers, *rows = wording.class_score_rows(result, trial.data)
        self.classes.show_cells(
            Cells(
                headers,
                len(rows),
                lambda r, c: rows[r][c],
                lambda r, c: None if c else r,
                (1, 2, 3),
            )
        )
        if self.column_help:
            self.column_help.show_trial(trial)

    def charts(self) -> dict[str, Callable[[], QImage]]:
        """What draws each chart that has something to show, by title."""
        assert self._trial is not None
        drawers: dict[str, Callable[[], QImage]] = {
            tr("Error against k"): partial(charts.curve_picture, self._trial),
            tr("Confusion matrix"): partial(charts.matrix_picture, self._trial),
        }
        if self.column_help and (bars := self.column_help.bars.bars):
            drawers[tr("Which columns help")] = partial(
                charts.bars_picture, self.column_help.caption.text(), bars
            )
        return drawers

    def _list_cell(self, real: int, predicted: int) -> None:
        assert self._trial is not None
        self.cases.show_trial(self._trial, (real, predicted))
