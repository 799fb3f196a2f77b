"""The one message, which floats beside the tabs so that it moves no control."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QWidget

from knn_desktop.messages import sentences, tr
from knn_desktop.ui.widgets.controls import button, delayed, label, named, restyle
from knn_desktop.ui.widgets.layouts import GAP, column, row
from knn_desktop.workspace.shared import Notice, Shared

_NEWS_MILLISECONDS, _SHOWN_NOTES = 8_000, 3


class NoticeBar(QFrame):
    def __init__(self, shared: Shared, parent: QWidget) -> None:
        super().__init__(parent)
        self.setObjectName("notice")
        self._parent, self._left = parent, 0
        self._message = label(wrap=True)
        self._more = button(tr("Details"), self._toggle_details, "link")
        self._copy = button(tr("Copy"), self._copy_details, "link")
        self._details = named(QPlainTextEdit(readOnly=True), tr("Details"))
        self._details.setTabChangesFocus(True)
        self._fading = delayed(self, _NEWS_MILLISECONDS, lambda: shared.show([]))
        close = button(tr("Close"), lambda: shared.show([]), "link")
        layout = column(
            row((self._message, 1), self._copy, self._more, close), self._details, gap=4
        )
        layout.setContentsMargins(10, 3, 4, 3)
        self.setLayout(layout)
        self.hide()

    def text(self) -> str:
        """What it says, or nothing while it is hidden."""
        return "" if self.isHidden() else self._message.text()

    def show_notice(self, notice: Notice | None) -> None:
        notes = notice.notes if notice else ()
        self._message.setText(sentences(*(note.text for note in notes[:_SHOWN_NOTES])))
        self._details.setPlainText("\n\n".join("\n    ".join([n.text, *n.details]) for n in notes))
        self._more.setVisible(len(notes) > _SHOWN_NOTES or any(note.items for note in notes))
        self._details.hide()
        self._copy.hide()
        self._fading.stop()
        if notice and not notice.is_problem:
            self._fading.start()
        restyle(self, "role", "problem" if notice and notice.is_problem else "notice")
        self.setVisible(bool(notes))
        self.raise_()

    def float_beside(self, left: int) -> None:
        room = self._parent.width() - GAP
        self._left = min(left, room // 2)
        width = room - self._left
        self.setGeometry(self._left, 2, width, self.heightForWidth(width))

    def _toggle_details(self) -> None:
        shown = self._details.isHidden()
        self._details.setFixedHeight(9 * self.fontMetrics().height())
        self._details.setVisible(shown)
        self._copy.setVisible(shown)
        self._fading.stop()
        self.float_beside(self._left)

    def _copy_details(self) -> None:
        QGuiApplication.clipboard().setText(self._details.toPlainText())
