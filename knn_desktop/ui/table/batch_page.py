"""The answers for a whole file of rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, Signal
from PySide6.QtWidgets import QWidget

from knn_desktop.core.progress import Progress, part
from knn_desktop.messages import counted, percent, tr
from knn_desktop.reports.exports import export_classified
from knn_desktop.ui.files import Saver
from knn_desktop.ui.grids import Cells, Grid
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.layouts import STRETCH, card, column, row
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.table.reading_options import ReadingOptions
from knn_desktop.ui.widgets import Elided, button, label
from knn_desktop.workspace.dataset import Source, TableData
from knn_desktop.workspace.model import Classified, Model
from knn_desktop.workspace.opening import table_if_readable
from knn_desktop.workspace.queries import Queries


class BatchPage(QWidget):
    finished = Signal()
    row_chosen = Signal(object)
    read_again = Signal(object)

    def __init__(self, notice: Notice) -> None:
        super().__init__()
        self.classified: Classified | None = None
        self.work, self._saver = Channel(self), Saver(self, notice)
        self._looking = Channel(self)
        self._title, self._notes = Elided(role="heading"), Notice("batchNotes")
        self.grid = Grid(tr("Classified rows"))
        self.export = button(tr("Export as CSV…"), self._export, "primary")
        self._hint = label(tr("Double-click a row to see why."), "muted")
        self.options, self._source = ReadingOptions(), Source("")
        self._unfold = button(tr("How the file was read"), self._toggle_options, "link")
        top = row(self._title, self._hint, STRETCH, self._unfold, self.export)
        self.setLayout(column(card(column(top, self.options, self._notes, (self.grid, 1)))))
        self.work.failed.connect(notice.problem)
        self.work.failed.connect(self._show_refusal)
        self.options.changed.connect(
            lambda chosen: self.read_again.emit(replace(self._source, options=chosen))
        )
        self.options.hide()
        self.grid.activated.connect(self._choose)

    def classify(
        self, fit: Callable[[Progress], Model], read: Callable[[Progress], Queries], source: Source
    ) -> None:
        """`source` is the file that `read` reads, or has no location for the table's own rows."""
        self._source = source
        self._looking.cancel()

        def work(progress: Progress) -> tuple[Model, Classified]:
            queries, model = read(part(progress, 0, 0.25)), fit(part(progress, 0.25, 0.3))
            return model, model.classify(queries, part(progress, 0.3, 1))

        self.work.run(work, self._show)

    def forget(self) -> None:
        """The data or the settings have changed, so the answers no longer hold."""
        self.work.cancel()
        self.classified = None

    def _toggle_options(self) -> None:
        self.options.setVisible(self.options.isHidden())

    def _show_refusal(self) -> None:
        """The options are the way to try the file again."""
        if self._source.location:
            self.classified = None
            self.grid.show_cells(Cells())
            self._title.setText(Path(self._source.location).name)
            self._notes.hide()
            self._hint.hide()
            self.export.setEnabled(False)
            self.options.show_reading(self._source.options, None)
            self.options.show()
            self.finished.emit()
            # If only its columns were wrong, another of its sheets may be the right one.
            self._looking.run(
                partial(table_if_readable, self._source),
                partial(self.options.show_reading, self._source.options),
            )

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
        self.export.setEnabled(True)
        self._hint.show()
        self.options.show_reading(self._source.options, table)
        self._unfold.setVisible(bool(self._source.location))
        if not self._source.location:
            self.options.hide()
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
