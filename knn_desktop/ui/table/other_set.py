"""A table's separate test set: choosing its file, and how that is read."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu

from knn_desktop.core.settings import SplitKind
from knn_desktop.messages import tr
from knn_desktop.ui import files
from knn_desktop.ui.evaluation.panel import EvaluationPanel
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.table.reading_options import offered_readings, reading_titles
from knn_desktop.ui.widgets import literal
from knn_desktop.workspace.dataset import Dataset, Source, TableData
from knn_desktop.workspace.opening import table_if_readable
from knn_desktop.workspace.queries import open_test_set

if TYPE_CHECKING:
    from knn_desktop.readers.tables.table import Table


class OtherSet(QObject):
    def __init__(self, panel: EvaluationPanel, notice: Notice) -> None:
        super().__init__(panel)
        self._panel, self._notice = panel, notice
        self._data: TableData | None = None
        # Another sheet or other options are the way to try it again.
        self._refused: tuple[Source, Table | None] | None = None
        self._asked = Source("")
        self._opening, self._looking = Channel(self), Channel(self)
        self._opening.failed.connect(notice.problem)
        self._opening.failed.connect(self._keep_refused)
        self.menu = panel.splits.choose_test.menu()
        self.menu.aboutToShow.connect(self._fill_menu)

    def follow(self, data: TableData) -> None:
        """A test set is read again for new columns, and dropped for another table."""
        earlier, self._data, test_set = self._data, data, self._panel.test_set
        self._opening.cancel()
        self._looking.cancel()
        self._panel.set_test_set(None)
        self._refused = None
        if (
            test_set
            and earlier
            and replace(earlier.source, options=data.source.options) == data.source
        ):
            self._open(test_set.source)

    def _fill_menu(self) -> None:
        for submenu in self.menu.findChildren(QMenu):
            submenu.deleteLater()
        self.menu.clear()
        self.menu.addAction(tr("A file…"), self._ask_for_file)
        test_set = self._panel.test_set
        if self._refused:
            source, table = self._refused
        elif isinstance(test_set, TableData):
            source, table = test_set.source, test_set.table
        else:
            return
        options = source.options
        self.menu.addSeparator()
        for name, choices in offered_readings(options, table).items():
            submenu = self.menu.addMenu(reading_titles()[name])
            for text, value in choices:
                chosen = replace(source, options=replace(options, **{name: value}))
                action = submenu.addAction(literal(text), partial(self._open, chosen))
                action.setCheckable(True)
                action.setChecked(value == getattr(options, name))

    def _ask_for_file(self) -> None:
        if path := files.ask_file(self._panel, tr("Choose a test set"), files.table_filter()):
            self._open(Source(str(path)))

    def _open(self, source: Source) -> None:
        if self._data:
            self._asked, self._refused = source, None
            self._looking.cancel()
            self._opening.run(partial(open_test_set, self._data, source), self._use)

    def _keep_refused(self) -> None:
        source = self._asked

        def keep(table: "Table | None") -> None:
            self._refused = source, table

        self._looking.run(partial(table_if_readable, source), keep)

    def _use(self, test_set: Dataset) -> None:
        self._notice.show_notes(test_set.notes)
        self._panel.set_test_set(test_set)
        if self._panel.splits.split().kind is SplitKind.TEST:
            self._panel.run()
