"""How a file was read and what became of each column, with the user's say on both."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from knn_desktop.datasets.tables.model import ColumnUse, ReadOptions
from knn_desktop.messages import tr
from knn_desktop.ui.grids import Cells, Grid
from knn_desktop.ui.layouts import STRETCH, card, column, form, row
from knn_desktop.ui.table.column_list import ColumnList
from knn_desktop.ui.widgets import Chooser, label

if TYPE_CHECKING:
    from knn_desktop.datasets.tables.table import Table

_ENCODINGS = (
    *("utf-8", "utf-16", "gb18030", "big5", "shift_jis", "cp949"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "mac_roman"),
)


class ReadingPage(QWidget):
    options_changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.choosers = {
            "encoding": Chooser(tr("Encoding")),
            "separator": Chooser(tr("Separator")),
            "decimal": Chooser(tr("Decimal mark")),
            "header": Chooser(tr("First row")),
            "sheet": Chooser(tr("Sheet")),
        }
        self.merge = QCheckBox(tr("Merge spellings such as Yes and yes"))
        self.preview, self.columns = Grid(tr("The file as it was read")), ColumnList()
        self._forms = form(), form()
        for place, chooser in enumerate(self.choosers.values()):
            self._forms[place % 2].addRow(chooser.accessibleName(), chooser)
            chooser.currentIndexChanged.connect(self._announce)
        self.merge.clicked.connect(self._announce)
        options = row((self._forms[0], 1), (self._forms[1], 1), gap=16)
        reading = column(
            label(tr("How the file was read"), "heading"), options, self.merge, (self.preview, 1)
        )
        hint = label(tr("Click a type or a role to change it."), "muted")
        columns = column(row(label(tr("Columns"), "heading"), hint, STRETCH), self.columns)
        self.setLayout(row((card(reading), 1), (card(columns), 1)))

    def show_table(
        self, options: ReadOptions, table: "Table | None", uses: Sequence[ColumnUse]
    ) -> None:
        """With no table, the file could not be read, and the options are a way to try again."""
        for place, (name, names) in enumerate(_choices(table).items()):
            chooser, given = self.choosers[name], getattr(options, name)
            used = getattr(table.how, name) if table else None
            guess = tr("Guess")
            if used is not None and given is None:
                guess = tr("{choice} (guessed)").format(choice=names.get(used, used))
            if given is not None:
                names.setdefault(given, given)
            chooser.offer([(guess, None), *((text, value) for value, text in names.items())])
            chooser.show_value(given)
            applies = used is not None if table else name != "sheet"
            self._forms[place % 2].setRowVisible(chooser, applies or given is not None)
        self.merge.setChecked(options.merge_spellings)
        self.columns.show_columns(table.names if table else (), uses)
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

    def _announce(self) -> None:
        chosen = {name: chooser.value() for name, chooser in self.choosers.items()}
        self.options_changed.emit(ReadOptions(**chosen, merge_spellings=self.merge.isChecked()))


def _choices(table: "Table | None") -> dict[str, dict[Any, str]]:
    return {
        "encoding": {name: name for name in _ENCODINGS},
        "separator": {
            ",": tr("Comma"),
            ";": tr("Semicolon"),
            "\t": tr("Tab"),
            " ": tr("Spaces"),
            "|": tr("Vertical bar"),
        },
        "decimal": {".": tr("Point"), ",": tr("Comma")},
        "header": {True: tr("Column names"), False: tr("Data")},
        "sheet": {name: name for name in (table.sheets if table else ())},
    }
