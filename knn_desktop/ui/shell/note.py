"""The user's own note on a tab's work, which is saved with it."""

from PySide6.QtWidgets import QPlainTextEdit

from knn_desktop.messages import tr
from knn_desktop.ui.widgets.controls import button, named, quietly
from knn_desktop.ui.widgets.layouts import GAP, STRETCH, column, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.workspace import Workspace


class NoteBar(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.shared)
        self._workspace = workspace
        self.editor = named(QPlainTextEdit(), tr("Note on this work"), "workNote")
        self.editor.setPlaceholderText(tr("A note for whoever opens this work."))
        self.editor.setTabChangesFocus(True)
        hide = button(tr("Hide"), lambda: workspace.current.look(note=False), "link")
        layout = row((self.editor, 1), column(hide, STRETCH))
        layout.setContentsMargins(0, GAP, 0, 0)
        self._bar = holder(layout)
        self.setLayout(column(self._bar))
        self.editor.textChanged.connect(
            lambda: workspace.current.change(note=self.editor.toPlainText())
        )
        self.watch(lambda: workspace.current.state.note, self._show_text)
        self.watch(self._is_open, self._unfold)

    def edit(self) -> None:
        self._workspace.current.look(note=True)
        self.editor.setFocus()

    def _is_open(self) -> bool:
        tab = self._workspace.current
        return tab.view("note", bool(tab.state.note))

    def _unfold(self, shown: bool) -> None:
        self.editor.setFixedHeight(4 * self.fontMetrics().height())
        self._bar.setVisible(shown)

    def _show_text(self, note: str) -> None:
        if note != self.editor.toPlainText():
            quietly(self.editor.setPlainText, self.editor)(note)
