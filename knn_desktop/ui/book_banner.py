"""The offer to fetch the book's files, shown until they are there."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from knn_desktop.core.progress import Progress
from knn_desktop.messages import Note, tr
from knn_desktop.storage import book
from knn_desktop.ui import files
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.layouts import row
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.widgets import ProgressBar, button, label


class BookBanner(QFrame):
    arrived = Signal()

    def __init__(self, notice: Notice) -> None:
        super().__init__()
        self._notice = notice
        self.setProperty("role", "notice")
        self.setObjectName("bookBanner")
        self._work = Channel(self)
        self.message = label()
        self.download = button(tr("Download the book’s data"), self.start_download, "link")
        self.have_files = button(tr("I have the files…"), self.ask_for_files, "link")
        self.cancel = button(tr("Cancel"), self._work.cancel, "link")
        progress = ProgressBar(tr("Progress of the download"), self._work, only_when_busy=True)
        layout = row((self.message, 2), (progress, 1), self.cancel, self.download, self.have_files)
        layout.setContentsMargins(10, 2, 4, 2)
        self.setLayout(layout)
        self._work.busy_changed.connect(self._show_state)
        self._work.failed.connect(notice.problem)
        self._show_state(False)
        self.hide()
        Channel(self).run(lambda _: book.has_book(), lambda there: self.setHidden(there))

    def start_download(self) -> None:
        self._work.run(partial(_obtain, book.download_book), self._done)

    def ask_for_files(self) -> None:
        if folder := files.ask_folder(self, tr("The folder with the book’s files, such as Ch02")):
            self._work.run(partial(_obtain, partial(book.add_book, folder)), self._done)

    def _done(self, missing: Note | None) -> None:
        if missing:
            self._notice.problem(missing.text)
        else:
            self.hide()
        self.arrived.emit()

    def _show_state(self, busy: bool) -> None:
        self.cancel.setVisible(busy)
        self.download.setVisible(not busy)
        self.have_files.setVisible(not busy)
        self.message.setText(tr("Getting the book’s data…") if busy else tr("Using built-in data."))
        if busy:
            self._notice.hide()


def _obtain(fetch: Callable[[Progress], object], progress: Progress) -> Note | None:
    fetch(progress)
    return book.missing_note()
