"""The note on a tab's work, which is saved with it, and the way through a lesson's steps."""

from PySide6.QtWidgets import QFrame, QPlainTextEdit

from knn_desktop.messages import tr
from knn_desktop.ui.widgets.controls import button, label, named, quietly, say
from knn_desktop.ui.widgets.layouts import GAP, STRETCH, Scrolled, column, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.lesson import Lesson
from knn_desktop.workspace.workspace import Workspace

HIDDEN, SHOWN, EDITED = range(3)


class NoteBar(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.shared)
        self._workspace = workspace
        self.title, self.text = label(role="title", wrap=True), label(role="large", wrap=True)
        self.stand_in = label(role="warning", wrap=True)
        self._words = Scrolled(
            holder(column(self.title, self.text, self.stand_in, gap=2)), snug=True
        )
        self.editor = named(QPlainTextEdit(), tr("Note on this work"), "workNote")
        self.editor.setPlaceholderText(tr("A note for whoever opens this work."))
        self.editor.setTabChangesFocus(True)
        self.place = label(role="muted")
        self.back = button(tr("Back"), lambda: workspace.step(-1))
        self.next = button(tr("Next"), lambda: workspace.step(1), "primary")
        self.close_note = button(tr("Close"), self._close, "link")
        self._steps = holder(row(self.back, self.next))
        tools = column(row(self.place, STRETCH, self.close_note), STRETCH, self._steps, gap=2)
        self._bar = QFrame()
        self._bar.setProperty("role", "notice")
        self._bar.setLayout(row((self._words, 1), (self.editor, 1), tools, gap=16))
        self._bar.setContentsMargins(12, 6, 8, 8)
        self.setLayout(column(self._bar))
        self.editor.textChanged.connect(
            lambda: workspace.current.change(note=self.editor.toPlainText())
        )
        self.watch(lambda: workspace.current.state.note, self._show_text)
        self.watch(lambda: workspace.lesson, self._show_lesson)
        self.watch(lambda: workspace.lacks_book, self._warn)
        self.watch(self._mode, self._unfold)

    def edit(self) -> None:
        self._workspace.current.look(note=EDITED)
        self.editor.setFocus()

    def _mode(self) -> int:
        tab = self._workspace.current
        return tab.view("note", SHOWN if tab.state.note or self._workspace.lesson else HIDDEN)

    def _close(self) -> None:
        tab = self._workspace.current
        if self._mode() == EDITED:
            tab.look(note=SHOWN if tab.state.note else HIDDEN)
        elif not self._workspace.end_lesson():
            tab.look(note=HIDDEN)

    def _unfold(self, mode: int) -> None:
        self.editor.setFixedHeight(4 * self.fontMetrics().height())
        self.editor.setVisible(mode == EDITED)
        self._words.setVisible(mode != EDITED)
        self._words.setMaximumHeight(self.window().height() // 4)
        self.close_note.setText(tr("Done") if mode == EDITED else tr("Close"))
        self._bar.setVisible(mode != HIDDEN)
        self.setContentsMargins(0, GAP * (mode != HIDDEN), 0, 0)

    def _show_text(self, note: str) -> None:
        """Of several lines, the first is the title."""
        title, _, text = note.strip().partition("\n")
        say(self.title, title if text else "")
        self.text.setText(text or title)
        if note != self.editor.toPlainText():
            quietly(self.editor.setPlainText, self.editor)(note)

    def _show_lesson(self, lesson: Lesson | None) -> None:
        self._steps.setVisible(lesson is not None)
        step, steps = (lesson.place + 1, len(lesson.steps)) if lesson else (0, 0)
        say(self.place, tr("Step {n} of {total}").format(n=step, total=steps) if lesson else "")
        self.back.setEnabled(step > 1)
        self.next.setEnabled(step < steps)

    def _warn(self, lacks_book: bool) -> None:
        text = tr(
            "Built-in data stands in for the book’s files, so the figures differ from its own."
        )
        say(self.stand_in, text if lacks_book else "")
