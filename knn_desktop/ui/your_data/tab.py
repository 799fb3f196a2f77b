"""The Your data tab: an invitation, and then a table's header and pages."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QTabBar, QWidget

from knn_desktop.messages import tr
from knn_desktop.storage.named import named_sets
from knn_desktop.ui.panels.preparing import Preparing
from knn_desktop.ui.panels.settings import SettingsPanel
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import button, label, named, quietly
from knn_desktop.ui.widgets.layouts import STRETCH, Wrapping, cards, column, holder, row
from knn_desktop.ui.widgets.panel import Deferred, Panel
from knn_desktop.ui.your_data.file_page import FilePage
from knn_desktop.ui.your_data.header import Header
from knn_desktop.ui.your_data.how_good import HowGood
from knn_desktop.ui.your_data.predict import Predict
from knn_desktop.ui.your_data.rows_to_check import RowsToCheck
from knn_desktop.ui.your_data.what_matters import WhatMatters
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.workspace import Workspace
from knn_desktop.workspace.your_data import FILE, YourDataController


class YourDataTab(Panel):
    def __init__(self, workspace: Workspace, save: Callable[[], object]) -> None:
        super().__init__(workspace.shared)
        self._workspace, controller = workspace, workspace.your_data
        self._controller = controller
        self.header = Header(controller, self.ask_for_file, save)
        kinds: dict[str, Callable[[YourDataController], QWidget]] = {
            tr("How good"): HowGood,
            tr("What matters"): WhatMatters,
            tr("Predict"): Predict,
            tr("Rows to check"): RowsToCheck,
            tr("File and columns"): FilePage,
        }
        self.pages = [Deferred(partial(kind, controller)) for kind in kinds.values()]
        self.tabs = named(QTabBar(expanding=False), tr("Pages of the table"), "tablePages")
        self._pages = QStackedLayout()
        for title, page in zip(kinds, self.pages, strict=True):
            self.tabs.addTab(title)
            self._pages.addWidget(page)
        self.options = SettingsPanel(controller, ("scale", "weights", "k"), across=3)
        self.preparing = Preparing(controller)
        self.preparing.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        bar = Wrapping(row(self.tabs), row((self.preparing, 1), self.options))
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self._welcome())
        self._stack.addWidget(holder(column(self.header, bar, (self._pages, 1), gap=4)))
        self.tabs.currentChanged.connect(lambda page: controller.look(page=page))
        self.watch(self._page, lambda shown: self._turn(*shown))
        self.watch(lambda: controller.state.source is not None, self._show_table)

    def ask_for_file(self) -> None:
        if path := dialogs.ask_file(self, tr("Open a table"), dialogs.table_filter(True)):
            self._workspace.open(Source(str(path)))

    def take(self, text: str) -> None:
        if text:
            self._controller.open(Source("", pasted=text))
        else:
            problem = tr("Copy the cells in your spreadsheet first, with their header.")
            self._controller.shared.complain(problem)

    def _page(self) -> tuple[int, bool]:
        return self._controller.page, self._controller.problem is None

    def _turn(self, page: int, usable: bool) -> None:
        quietly(self.tabs.setCurrentIndex, self.tabs)(page)
        self._pages.setCurrentIndex(page)
        for other in range(FILE):
            quietly(partial(self.tabs.setTabEnabled, other), self.tabs)(usable)

    def _show_table(self, is_open: bool) -> None:
        # The focus would otherwise fall on the banner, where a stray key starts a download.
        if self.isAncestorOf(self.window().focusWidget() or self):
            self.setFocus()
        self._stack.setCurrentIndex(int(is_open))

    def _welcome(self) -> QWidget:
        formats = tr("CSV, text, Excel, OpenDocument, Parquet, JSON, ARFF or Orange; zipped too")
        texts = [
            label(tr("Drop a table here"), "answer"),
            label(tr("One row for each example, and one column to predict: a class or an amount.")),
            label(formats, "muted"),
        ]
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            text.setWordWrap(True)
        paste = button(
            tr("Paste from a spreadsheet"), lambda: self.take(QGuiApplication.clipboard().text())
        )
        actions = row(
            STRETCH, button(tr("Open a table…"), self.ask_for_file, "primary"), paste, STRETCH
        )
        actions.setContentsMargins(0, 16, 0, 16)
        examples = [
            button(str(each.title), partial(self._controller.open, Source(each.name)), "link")
            for each in named_sets()
            if not each.is_images and not each.name.startswith("book-")
        ]
        trying = row(STRETCH, label(tr("Or try:"), "muted"), *examples, STRETCH)
        waiting = row(STRETCH, (Preparing(self._controller), 1), STRETCH)
        return cards((column(STRETCH, *texts, actions, trying, waiting, STRETCH), 1))
