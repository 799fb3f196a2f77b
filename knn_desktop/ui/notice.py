"""A message that appears in place, instead of a box that interrupts."""

from collections.abc import Sequence

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from knn_desktop.messages import Note, tr
from knn_desktop.ui.layouts import column, row
from knn_desktop.ui.widgets import Elided, button, label, named, restyle

_NEWS_MILLISECONDS = 8_000


class Notice(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setObjectName(name)
        self._message, self._summary = label(wrap=True), Elided()
        self._more = button(tr("Details"), self.toggle_details, "link")
        self._copy = button(tr("Copy"), self._copy_details, "link")
        self._details = named(QPlainTextEdit(readOnly=True), tr("Details"))
        self._details.setTabChangesFocus(True)
        self._notes: Sequence[Note] = ()
        self._fading = QTimer(self, interval=_NEWS_MILLISECONDS)
        self._fading.timeout.connect(self._fade)
        close = button(tr("Close"), self.hide, "link")
        top = row((self._message, 1), (self._summary, 1), self._copy, self._more, close)
        layout = column(top, self._details, gap=4)
        layout.setContentsMargins(10, 3, 4, 3)
        self.setLayout(layout)
        self.hide()

    def text(self) -> str:
        """What it says, or nothing while it is hidden."""
        return "" if self.isHidden() else " ".join(note.text for note in self._notes)

    def problem(self, text: str) -> None:
        self.show_notes([Note(text)] if text else [], problem=True)

    def tell(self, text: str) -> None:
        """News that needs no action, and so goes away by itself."""
        self.show_notes([Note(text)])
        self._fading.start()

    def show_notes(self, notes: Sequence[Note], problem: bool = False) -> None:
        """One note is shown whole. Several share a line, and unfold."""
        self._notes = notes
        text = " ".join(note.text for note in notes)
        several = len(notes) > 1
        self._message.setText("" if several else text)
        self._message.setVisible(not several)
        self._summary.setText(text if several else "")
        self._summary.setVisible(several)
        self._more.setVisible(several or any(note.details for note in notes))
        self._fading.stop()
        self._unfold(False)
        restyle(self, "role", "problem" if problem else "notice")
        self.setVisible(bool(notes))

    def toggle_details(self) -> None:
        self._unfold(self.isHidden() or self._details.isHidden())
        self.show()

    def _fade(self) -> None:
        self._fading.stop()
        self.hide()

    def _unfold(self, shown: bool) -> None:
        if shown:
            self._details.setPlainText(self._everything())
            self._details.setFixedHeight(7 * self.fontMetrics().height())
        self._details.setVisible(shown)
        self._copy.setVisible(shown)

    def _everything(self) -> str:
        """All the sentences come first, or a long list would bury those after it."""
        lists = ["\n    ".join([note.text, *note.details]) for note in self._notes if note.details]
        sentences = "\n".join(note.text for note in self._notes)
        return "\n\n".join(lists if len(self._notes) == 1 and lists else [sentences, *lists])

    def _copy_details(self) -> None:
        QGuiApplication.clipboard().setText(self._everything())
