"""How a file was read and what became of each column, with the user's say on both."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from knn_desktop.messages import tr
from knn_desktop.readers.tables.features import ColumnUse, ReadOptions
from knn_desktop.ui.grids import Cells, Grid
from knn_desktop.ui.layouts import STRETCH, card, column, row
from knn_desktop.ui.table.column_list import ColumnList
from knn_desktop.ui.table.reading_options import ReadingOptions
from knn_desktop.ui.widgets import label

if TYPE_CHECKING:
    from knn_desktop.readers.tables.table import Table


class ReadingPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.options = ReadingOptions()
        self.preview, self.columns = Grid(tr("The file as it was read")), ColumnList()
        heading = label(tr("How the file was read"), "heading")
        reading = column(heading, self.options, (self.preview, 1))
        hint = label(tr("Click a type or a role to change it."), "muted")
        columns = column(row(label(tr("Columns"), "heading"), hint, STRETCH), self.columns)
        self.setLayout(row((card(reading), 1), (card(columns), 1)))

    def show_table(
        self, options: ReadOptions, table: "Table | None", uses: Sequence[ColumnUse]
    ) -> None:
        self.options.show_reading(options, table)
        self.columns.show_columns(table.columns if table else (), uses)
        if table is None:
            self.preview.show_cells(Cells())
        else:
            self.preview.show_cells(
                Cells(
                    [tr("Row"), *table.names],
                    table.rows,
                    lambda row, column: table.cell(row, column - 1) if column else str(row + 1),
                )
            )
