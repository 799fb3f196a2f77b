"""The text that was read from the strip or the picture."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QTextBrowser

from knn_desktop.messages import Message, counted, tr
from knn_desktop.ui.digits.room import fitting_pixels, set_sheet
from knn_desktop.ui.widgets.controls import button, label, named, restyle
from knn_desktop.ui.widgets.layouts import column, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.digits_state import BLANK_STRIP, PICTURE
from knn_desktop.workspace.handwriting import Writing


class WritingText(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller, writings = controller, controller.writings
        self.text = named(QTextBrowser(), tr("The text that was read"), "writingText")
        self.text.document().setDocumentMargin(0)
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.hint = label(wrap=True)
        self.copy = button(tr("Copy"), self._copy, name="copyWriting")
        below = row((self.hint, 1), self.copy)
        below.setAlignment(self.copy, Qt.AlignmentFlag.AlignBottom)
        self.setLayout(column((self.text, 1), below, gap=4))
        self.watch(lambda: writings.writing, self._show)
        self.watch(self._hint, lambda shown: self._show_hint(*shown))

    def minimumSizeHint(self) -> QSize:
        return QSize(8, 4) * self.fontMetrics().height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _show(self, writing: Writing | None) -> None:
        text = writing.text if writing else ""
        self.copy.setEnabled(bool(text))
        if text != self.text.toPlainText():
            self.text.setPlainText(text)
            self._fit()

    def _fit(self) -> None:
        line, room = self.fontMetrics().height(), self.text.size()
        pixels = fitting_pixels(self, self.text.toPlainText(), room.width() - 16, room.height() - 4)
        pixels = max(line, min(pixels, 16 * line))
        set_sheet(self.text, f"QTextBrowser {{ font-size: {pixels}px; font-weight: 600; }}")

    def _hint(self) -> tuple[str, str]:
        controller, writings = self._controller, self._controller.writings
        on_picture, writing = writings.surface == PICTURE, writings.writing
        if problem := writings.page.problem or writings.reader.problem:
            return str(problem), "warning"
        if controller.has_no_examples:
            return tr("There are no examples to read by yet."), "muted"
        if not on_picture and controller.state.strip == BLANK_STRIP:
            return tr("Write on the strip, from left to right."), "muted"
        if writing is None:
            return tr("Reading…"), "muted"
        if doubts := sum(each.doubtful for each in writing.characters):
            one = Message("{n} answer is doubtful. It is marked “?”.")
            many = Message("{n} answers are doubtful. They are marked “?”.")
            return str(counted(doubts, one, many)), "warning"
        return tr("Click an answer to check or correct it."), "muted"

    def _show_hint(self, text: str, role: str) -> None:
        self.hint.setText(text)
        restyle(self.hint, "role", role)

    def _copy(self) -> None:
        if writing := self._controller.writings.writing:
            QGuiApplication.clipboard().setText(writing.text)
            self._controller.shared.tell(Message("The text is copied."))
