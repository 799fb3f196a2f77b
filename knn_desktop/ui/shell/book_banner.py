"""The offer to fetch the book's files, shown until they are there."""

from functools import partial

from PySide6.QtWidgets import QFrame

from knn_desktop.messages import tr
from knn_desktop.storage import book
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import Elided, ProgressBar, button
from knn_desktop.ui.widgets.layouts import column, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.workspace import Workspace


class BookBanner(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.shared)
        self._workspace, fetching = workspace, workspace.fetching
        self.frame, self.message = QFrame(), Elided()
        self.frame.setProperty("role", "notice")
        self.frame.setObjectName("bookBanner")
        self.download = button(tr("Download the book’s data"), self._download, "link")
        self.have_files = button(tr("I have the files…"), self._ask_for_files, "link")
        self.cancel = button(tr("Cancel"), workspace.stop_getting_book, "link")
        self._progress = ProgressBar(tr("Progress of the download"))
        layout = row(self.message, self._progress, self.cancel, self.download, self.have_files)
        layout.setContentsMargins(10, 2, 4, 2)
        self.frame.setLayout(layout)
        self.setLayout(column(self.frame))
        self.watch(lambda: fetching.progress, self._progress.show_share)
        self.watch(lambda: fetching.busy, self._show_state)
        self.watch(self._is_of_use, self.frame.setVisible)

    def _is_of_use(self) -> bool:
        workspace = self._workspace
        return not workspace.has_book and workspace.current in (workspace.dating, workspace.digits)

    def _download(self) -> None:
        self._workspace.get_book(book.download_book)

    def _ask_for_files(self) -> None:
        if folder := dialogs.ask_folder(self, tr("The folder with the book’s files, such as Ch02")):
            self._workspace.get_book(partial(book.add_book, folder))

    def _show_state(self, busy: bool) -> None:
        for widget in (self.cancel, self._progress):
            widget.setVisible(busy)
        for widget in (self.download, self.have_files):
            widget.setVisible(not busy)
        self.message.setText(tr("Getting the book’s data…") if busy else tr("Using built-in data."))
