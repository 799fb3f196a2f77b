"""The Your data tab: an invitation, until a table is opened."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from knn_desktop.core.progress import Progress
from knn_desktop.messages import tr
from knn_desktop.storage.named import NamedSet, named_sets
from knn_desktop.ui import files
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.layouts import STRETCH, card, column, row
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.preferences import Preferences
from knn_desktop.ui.widgets import button, label
from knn_desktop.workspace.dataset import Source

if TYPE_CHECKING:
    from knn_desktop.ui.evaluation.panel import EvaluationPanel
    from knn_desktop.ui.table.desk import Desk


def example_tables() -> list[NamedSet]:
    return [each for each in named_sets() if not each.is_images and each.available]


class YourDataTab(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.desk: Desk | None = None
        self._preferences, self._building = preferences, Channel(self)
        self.notice = Notice("dataNotice")
        self._welcome = self._welcome_card()
        self._layout = column(self.notice, (self._welcome, 1), gap=6)
        self.setLayout(self._layout)

    @property
    def evaluation(self) -> "EvaluationPanel | None":
        return self.desk.explorer.evaluation if self.desk else None

    def ask_for_file(self) -> None:
        if path := files.ask_file(self, tr("Open a table"), files.table_filter()):
            self.open(Source(str(path)))

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().text())

    def take(self, text: str) -> None:
        if text:
            self.open(Source("", pasted=text))
        else:
            self.notice.problem(tr("Copy the cells in your spreadsheet first, with their header."))

    def open(self, source: Source) -> None:
        self._at_desk(lambda desk: desk.open(source))

    def take_over(self, other: "YourDataTab") -> None:
        if (old := other.desk) and old.opened:
            carried = old.carried_work()
            self._at_desk(lambda desk: desk.take_over(carried))

    def _at_desk(self, act: "Callable[[Desk], object]") -> None:
        """The desk is made at first use, in three steps so that none of them stalls the window."""
        self._waiting = act
        if self.desk:
            act(self.desk)
        elif not self._building.busy:
            self._building.run(_import_desk, self._build)

    def _build(self, kind: "type[Desk]") -> None:
        desk = kind(self._preferences, self.notice, self.ask_for_file)
        self._building.later(0.01, partial(self._install, desk))

    def _install(self, desk: "Desk") -> None:
        self.desk = desk
        # The focus would otherwise fall on the banner, where a stray key starts a download.
        self.setFocus()
        self._welcome.hide()
        self._layout.addWidget(desk, 1)
        desk.show()
        self._waiting(desk)

    def _welcome_card(self) -> QWidget:
        formats = tr("CSV, TSV, text, Excel, OpenDocument, Weka ARFF or Orange .tab")
        texts = [
            label(tr("Drop a table here"), "answer"),
            label(tr("One row for each example, and one column that holds its class."), wrap=True),
            label(formats, "muted", wrap=True),
        ]
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        actions = row(
            STRETCH,
            button(tr("Open a table…"), self.ask_for_file, "primary"),
            button(tr("Paste from a spreadsheet"), self.paste),
            STRETCH,
        )
        actions.setContentsMargins(0, 16, 0, 16)
        examples = [
            button(each.title, partial(self.open, Source(each.name)), "link")
            for each in named_sets()
            if not each.is_images and not each.name.startswith("book-")
        ]
        trying = row(STRETCH, label(tr("Or try:"), "muted"), *examples, STRETCH)
        return card(column(STRETCH, *texts, actions, trying, STRETCH))


def _import_desk(progress: Progress) -> "type[Desk]":
    from knn_desktop.ui.table.desk import Desk

    return Desk
