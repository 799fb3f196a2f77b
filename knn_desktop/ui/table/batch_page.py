"""The answers for a whole file of rows."""

from collections.abc import Callable

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QWidget

from knn_desktop.core.progress import Progress, part
from knn_desktop.datasets.dataset import TableData
from knn_desktop.datasets.exports import export_classified
from knn_desktop.datasets.model import Classified, Model
from knn_desktop.datasets.queries import Queries
from knn_desktop.messages import counted, percent, tr
from knn_desktop.ui.files import Saver
from knn_desktop.ui.grids import Cells, Grid
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.layouts import STRETCH, card, column, row
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.widgets import Elided, button, label


class BatchPage(QWidget):
    finished = Signal()
    row_chosen = Signal(object)

    def __init__(self, notice: Notice) -> None:
        super().__init__()
        self.classified: Classified | None = None
        self.work, self._saver = Channel(self), Saver(self, notice)
        self._title, self._notes = Elided(role="heading"), Notice("batchNotes")
        self.grid = Grid(tr("Classified rows"))
        self.export = button(tr("Export as CSV…"), self._export, "primary")
        hint = label(tr("Double-click a row to see why."), "muted")
        top = row(self._title, hint, STRETCH, self.export)
        self.setLayout(column(card(column(top, self._notes, (self.grid, 1)))))
        self.work.failed.connect(notice.problem)
        self.grid.activated.connect(self._choose)

    def classify(
        self, fit: Callable[[Progress], Model], read: Callable[[Progress], Queries]
    ) -> None:
        def work(progress: Progress) -> tuple[Model, Classified]:
            queries, model = read(part(progress, 0, 0.25)), fit(part(progress, 0.25, 0.3))
            return model, model.classify(queries, part(progress, 0.3, 1))

        self.work.run(work, self._show)

    def forget(self) -> None:
        """The data or the settings have changed, so the answers no longer hold."""
        self.work.cancel()
        self.classified = None

    def _show(self, outcome: tuple[Model, Classified]) -> None:
        model, classified = outcome
        data, queries = model.data, classified.queries
        assert isinstance(data, TableData)
        self._data, self.classified = data, classified
        places = {name: place for place, name in enumerate(data.examples.classes)}
        table = queries.table
        assert table is not None

        def text(row: int, column: int) -> str:
            if column == 0:
                return str(queries.ids[row])
            if column == 1:
                return data.friendly(classified.labels[row] or "")
            if column == 2:
                return percent(classified.shares[row], 0)
            if column - 3 < len(table.names):
                return table.cell(int(queries.ids[row]) - 1, column - 3)
            return " ".join(classified.remarks.get(row, ()))

        self.grid.show_cells(
            Cells(
                [
                    tr("Row"),
                    tr("Answer"),
                    tr("Vote share"),
                    *table.names,
                    tr("Notes"),
                ],
                len(queries.ids),
                text,
                lambda row, column: places[classified.labels[row] or ""] if column == 1 else None,
            )
        )
        one, many = tr("{n} row of {name}, classified"), tr("{n} rows of {name}, classified")
        self._title.setText(counted(len(queries.ids), one, many, name=queries.name))
        self._notes.show_notes(queries.notes)
        self.finished.emit()

    def _choose(self, index: QModelIndex) -> None:
        assert self.classified is not None
        self.row_chosen.emit(self.classified.queries.values[index.row()])

    def _export(self) -> None:
        if classified := self.classified:
            data = self._data
            self._saver.save(
                "classified.csv",
                lambda path, progress: export_classified(path, data, [classified], progress),
            )
