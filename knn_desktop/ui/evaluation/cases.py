"""Every tested case, with its real and predicted class."""

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QWidget

from knn_desktop.messages import number, tr
from knn_desktop.ui.grids import Cells, Grid
from knn_desktop.ui.layouts import column
from knn_desktop.ui.widgets import Chooser
from knn_desktop.workspace.testing import Trial


class CaseList(QWidget):
    case_chosen = Signal(int)
    cell_dropped = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._trial: Trial | None = None
        self.filter = Chooser(tr("Which cases to list"))
        self.grid = Grid(tr("Tested cases"), squeezed=True)
        self.setLayout(column(self.filter, self.grid, gap=2))
        self.filter.currentIndexChanged.connect(self._list)
        self.grid.selectionModel().selectionChanged.connect(self._choose_current)
        self.grid.clicked.connect(self._choose)

    def show_trial(self, trial: Trial, cell: tuple[int, int] | None = None) -> None:
        """With `cell`, list the cases in that (real, predicted) cell of the matrix."""
        mistakes = self.filter.currentIndex() == 1
        self._trial, result, scores = trial, trial.result, trial.result.scores
        choices: list[tuple[str, object]] = [
            (tr("Every case ({n})").format(n=number(scores.tested)), (False, None)),
            (tr("Mistakes ({n})").format(n=number(scores.errors)), (True, None)),
        ]
        if cell:
            real, predicted = (trial.data.friendly(result.classes[label]) for label in cell)
            text = tr("{count} × {real} taken for {predicted}")
            count = number(int(scores.confusion[cell]))
            choices.append(
                (text.format(real=real, predicted=predicted, count=count), (False, cell))
            )
        self.filter.offer(choices)
        self.filter.show_value((False, cell) if cell else (mistakes, None))
        self._list()

    def _list(self) -> None:
        assert self._trial is not None
        trial, result = self._trial, self._trial.result
        mistakes, cell = self.filter.value()
        cases = self._cases = result.cases(mistakes, cell)
        labels = None, result.real, result.predicted
        if cell is None:
            self.cell_dropped.emit()

        def marker(row: int, column: int) -> int | None:
            classes = labels[column]
            return None if classes is None else int(classes[cases[row]])

        def text(row: int, column: int) -> str:
            label = marker(row, column)
            if label is not None:
                return trial.data.friendly(result.classes[label])
            wrong = marker(row, 1) != marker(row, 2)
            return f"{case_name(trial, cases[row])}{'  ✗' if wrong else ''}"

        self.grid.show_cells(
            Cells([tr("Case"), tr("Real"), tr("Predicted")], len(cases), text, marker)
        )

    def _choose_current(self) -> None:
        if self.grid.selectionModel().hasSelection():
            self._choose(self.grid.currentIndex())

    def _choose(self, index: QModelIndex) -> None:
        if index.isValid():
            self.case_chosen.emit(int(self._cases[index.row()]))


def case_name(trial: Trial, case: int) -> str:
    return str(trial.tested.ids(trial.result.rows[case : case + 1])[0])


def case_sentence(trial: Trial, case: int) -> str:
    real = trial.data.friendly(trial.result.classes[trial.result.real[case]])
    text = tr("Case {name} as the test saw it. Its real class: {real}.")
    return text.format(name=case_name(trial, case), real=real)
