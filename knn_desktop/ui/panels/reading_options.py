"""The user's say on how a file is read."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from knn_desktop.messages import tr
from knn_desktop.readers.tables.features import ReadOptions
from knn_desktop.ui.widgets.controls import Chooser
from knn_desktop.ui.widgets.layouts import column, form, row

if TYPE_CHECKING:
    from knn_desktop.readers.tables.table import Table

_ENCODINGS = (
    *("utf-8", "utf-16", "gb18030", "big5", "shift_jis", "cp949"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "mac_roman"),
)


class ReadingOptions(QWidget):
    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.choosers = {name: Chooser(title) for name, title in reading_titles().items()}
        self.merge = QCheckBox(tr("Merge spellings such as Yes and yes"))
        self._forms, self._options = (form(), form()), ReadOptions()
        for place, chooser in enumerate(self.choosers.values()):
            self._forms[place % 2].addRow(chooser.accessibleName(), chooser)
            chooser.currentIndexChanged.connect(self._announce)
        self.merge.clicked.connect(self._announce)
        options = row((self._forms[0], 1), (self._forms[1], 1), gap=16)
        self.setLayout(column(options, self.merge))

    def show_reading(self, options: ReadOptions, table: "Table | None") -> None:
        """With no table, the file could not be read, and the options are a way to try again."""
        offered, self._options = offered_readings(options, table), options
        for place, (name, chooser) in enumerate(self.choosers.items()):
            chooser.offer(offered.get(name, [("", None)]))
            chooser.show_value(getattr(options, name))
            self._forms[place % 2].setRowVisible(chooser, name in offered)
        self.merge.setChecked(options.merge_spellings)

    def _announce(self) -> None:
        chosen = {name: chooser.value() for name, chooser in self.choosers.items()}
        self.changed.emit(replace(self._options, **chosen, merge_spellings=self.merge.isChecked()))


def reading_titles() -> dict[str, str]:
    return {
        "encoding": tr("Encoding"),
        "separator": tr("Separator"),
        "decimal": tr("Decimal mark"),
        "header": tr("First row"),
        "sheet": tr("Sheet"),
    }


def offered_readings(
    options: ReadOptions, table: "Table | None"
) -> dict[str, list[tuple[str, Any]]]:
    """For each option that applies to the file, its (text, value) choices, the guess first."""
    offered = {}
    for name, names in _choices(table).items():
        given, used = getattr(options, name), getattr(table.how, name) if table else None
        guess = tr("Guess")
        if given is not None:
            names.setdefault(given, given)
        elif used is not None:
            guess = tr("{choice} (guessed)").format(choice=names.get(used, used))
        elif table or name == "sheet":
            continue
        offered[name] = [(guess, None), *((text, value) for value, text in names.items())]
    return offered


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
