"""Both of the chapter's tests, beside the figures that it publishes."""

from PySide6.QtWidgets import QDialog, QGridLayout, QWidget

from knn_desktop.core.scores import Scores
from knn_desktop.messages import percent, tr
from knn_desktop.reports import wording
from knn_desktop.ui.widgets.controls import ProgressBar, button, label, say
from knn_desktop.ui.widgets.layouts import card, column, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.testing import PUBLISHED_DATING, PUBLISHED_DIGITS, TestRun
from knn_desktop.workspace.workspace import Workspace

# Each rate has the decimals that it is published with.
_PUBLISHED = ((PUBLISHED_DATING, 1), (PUBLISHED_DIGITS, 4))


class BookTests(QDialog):
    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent)
        self.setObjectName("bookTests")
        self.setWindowTitle(tr("The book’s tests"))
        self.progress = ProgressBar(tr("Progress of the test"))
        self.found = [label(role="title"), label(role="title")]
        self.remark = label(role="warning", wrap=True)
        table = QGridLayout()
        table.setHorizontalSpacing(28)
        table.setVerticalSpacing(2)
        table.addWidget(label(tr("Measured now"), "muted"), 0, 1)
        table.addWidget(label(tr("Published"), "muted"), 0, 2)
        tests = (
            (tr("Dating"), tr("The first 10% against the rest; k = 3, min-max")),
            (tr("Digits"), tr("The test digits against the training digits; k = 3, pixels")),
        )
        for line, (name, how) in enumerate(tests):
            top = 2 * line + 1
            table.addWidget(label(name, "heading"), top, 0)
            table.addWidget(self.found[line], top, 1)
            table.addWidget(label(percent(*_PUBLISHED[line]), "prompt"), top, 2)
            # On a line of its own, so that the dialog fits the screen with the largest text.
            caption = label(how, "caption")
            caption.setContentsMargins(0, 0, 0, 8)
            table.addWidget(caption, top + 1, 0, 1, 3)
        layout = column(
            card(table),
            self.remark,
            row((self.progress, 1), button(tr("Close"), self.reject)),
            gap=12,
        )
        layout.setContentsMargins(16, 16, 16, 16)
        panel, found = Panel(workspace.shared), workspace.book_tests
        panel.setLayout(layout)
        outer = column(panel)
        outer.setSizeConstraint(outer.SizeConstraint.SetFixedSize)
        self.setLayout(outer)
        panel.watch(lambda: 1.0 if found.current else found.progress, self.progress.show_share)
        panel.watch(lambda: found.current, self._show)
        self.finished.connect(lambda: found.forget())

    def _show(self, runs: tuple[TestRun, TestRun] | None) -> None:
        say(self.remark, "")
        if runs is None:
            for found in self.found:
                found.setText(tr("Testing…"))
            return
        used = (each.source.location for run in runs for each in (run.data, run.tested))
        has_book = all(name.startswith("book-") for name in used)
        for found, run, (_, decimals) in zip(self.found, runs, _PUBLISHED, strict=True):
            scores = run.result.scores
            assert isinstance(scores, Scores)
            found.setText(
                wording.errors_sentence(scores.errors, scores.tested, decimals if has_book else 1)
            )
        if not has_book:
            say(
                self.remark,
                tr(
                    "The book’s files are missing, so built-in data stood in and the figures "
                    "differ. The banner in the window offers to get them."
                ),
            )
