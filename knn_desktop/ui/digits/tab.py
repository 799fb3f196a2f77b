"""The Digits tab: from the grid to an answer."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from knn_desktop.messages import tr
from knn_desktop.storage.named import find
from knn_desktop.ui.digits.answer import LargeAnswer, digits_prompt
from knn_desktop.ui.digits.drawing_panel import DrawingPanel
from knn_desktop.ui.digits.examples import ExamplesPanel, offer_opening
from knn_desktop.ui.digits.gallery import Gallery
from knn_desktop.ui.digits.neighbours import NeighbourPictures
from knn_desktop.ui.digits.room import share_out
from knn_desktop.ui.digits.teaching import TeachingPanel
from knn_desktop.ui.digits.text_view import TextPage
from knn_desktop.ui.panels.pages import Pages
from knn_desktop.ui.panels.settings import SettingsPanel
from knn_desktop.ui.panels.test.panel import TestPanel
from knn_desktop.ui.widgets.layouts import GAP, STRETCH, Scrolled, card, column, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.digits_state import GRID

__all__ = ["DigitsTab", "digits_prompt"]


class DigitsTab(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self.drawing, said = DrawingPanel(controller), LargeAnswer(controller)
        self.grid, self.answer, self.other = self.drawing.grid, said.panel, said.other
        self.teaching = TeachingPanel(controller)
        self.options = SettingsPanel(controller, ("metric", "k", "weights"), across=1)
        self.neighbours, self.examples = NeighbourPictures(controller), ExamplesPanel(controller)
        self.gallery, self.text = Gallery(controller), TextPage(controller)
        pages = {
            tr("Neighbours"): self.neighbours,
            tr("Examples"): self.examples,
            tr("Taught"): self.gallery,
            tr("As 0s and 1s"): self.text,
        }
        self.evidence = Pages(controller, "evidence", tr("Evidence"), dict(pages))
        self.test = TestPanel(controller)
        controls = holder(column(self.teaching, self.options, STRETCH))
        top = _Cards(controller, self.drawing, said, controls, self.evidence)
        self.setLayout(column(self.test.under(top)))

        tests = self.test.controls.test_set.menu()
        offer_opening(tests, controller.open_test_set)
        tests.addSeparator()
        for known in filter(None, map(find, ("book-digits-test", "sample-digits-test"))):
            tests.addAction(str(known.title), partial(controller.open_test_set, Source(known.name)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and self.focusWidget() is self.grid:
            self.teaching.teach_label()
        else:
            super().keyPressEvent(event)


class _Cards(Panel):
    """The grid's card is as wide as its square needs. The other arranges itself in the rest."""

    def __init__(
        self,
        controller: DigitsController,
        drawing: DrawingPanel,
        answer: QWidget,
        controls: QWidget,
        evidence: QWidget,
    ) -> None:
        super().__init__(controller.shared)
        self._controller, self._drawing, self._answer = controller, drawing, answer
        self._said = row(answer, controls, gap=2 * GAP)
        self._found = column(self._said, evidence)
        self._given = card(column(drawing))
        self._cards = row(self._given, card(column(Scrolled(holder(self._found)))))
        self.setLayout(self._cards)
        self.watch(lambda: controller.writings.surface, lambda _: self._arrange())

    def minimumSizeHint(self) -> QSize:
        """The same in every arrangement, or a new one could call for the next without end."""
        given = self._given.minimumSizeHint()
        return given + QSize(16 * self.fontMetrics().height(), 0)

    sizeHint = minimumSizeHint

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        width, height, line = self.width() - GAP, self.height(), self.fontMetrics().height()
        given = width * 54 // 100
        if self._controller.writings.surface == GRID:
            frame = self._given.size() - self._drawing.stage.size()
            given = min(given, height - frame.height() + frame.width())
        given = max(given, self._given.minimumSizeHint().width())
        rest = max(width - given, 1)
        is_low = rest > 1.75 * height and rest > 42 * line
        is_beside = not is_low and rest > 30 * line
        share_out(self._cards, True, given, rest)
        share_out(self._found, is_low, 36, 64)
        share_out(self._said, is_beside, 1, int(is_beside))
        self._found.setSpacing(2 * GAP if is_low else GAP)
        self._said.setSpacing(2 * GAP if is_beside else GAP)
        self._answer.setMinimumHeight((6 if is_low else 9) * line)
