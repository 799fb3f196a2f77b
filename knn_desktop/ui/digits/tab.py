"""The Digits tab: from the grid to an answer."""

from functools import partial

from knn_desktop.core.bitmaps import pack
from knn_desktop.messages import tr
from knn_desktop.reports import wording
from knn_desktop.storage.named import find
from knn_desktop.ui.digits.drawing_panel import DrawingPanel
from knn_desktop.ui.digits.examples import ExamplesPanel, offer_opening
from knn_desktop.ui.digits.gallery import DIGITS, Gallery
from knn_desktop.ui.digits.neighbours import NeighbourPictures
from knn_desktop.ui.digits.text_view import TextView
from knn_desktop.ui.panels.answer import AnswerPanel
from knn_desktop.ui.panels.pages import Pages
from knn_desktop.ui.panels.preparing import Preparing
from knn_desktop.ui.panels.settings import SettingsPanel
from knn_desktop.ui.panels.test.panel import TestPanel
from knn_desktop.ui.widgets.controls import button, label, named
from knn_desktop.ui.widgets.layouts import STRETCH, Scrolled, cards, column, holder, row
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.digits_state import BLANK_DRAWING
from knn_desktop.workspace.model import Explanation


class DigitsTab(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.drawing = DrawingPanel(controller)
        self.grid = self.drawing.grid
        self.answer = AnswerPanel(controller, "digitResult", prompt=self._prompt, large_letters=4)
        self.other = label(role="muted", wrap=True)
        self.options = SettingsPanel(controller, ("metric", "k", "weights"), across=1)
        keys = [
            named(
                button(d, partial(self._teach, d), "key"),
                tr("It’s a {digit}").format(digit=d),
                f"teach{d}",
            )
            for d in DIGITS
        ]
        self._teaching = holder(
            column(label(tr("Wrong? Teach it. It’s a…")), row(*keys, gap=2), gap=4)
        )
        self.neighbours, self.examples = NeighbourPictures(controller), ExamplesPanel(controller)
        self.gallery, self.text = Gallery(controller), TextView()
        pages = {
            tr("Neighbours"): self.neighbours,
            tr("Examples"): self.examples,
            tr("Taught"): self.gallery,
            tr("As 0s and 1s"): self.text,
        }
        self.evidence = Pages(controller, "evidence", tr("Evidence"), dict(pages))
        self.test = TestPanel(controller)
        said = column(self.answer, self.other, Preparing(controller), STRETCH)
        answer = Scrolled(holder(column((said, 1), self._teaching, self.options)))
        top = cards((row((self.drawing, 5), (answer, 3), gap=16), 64), (column(self.evidence), 36))
        self.setLayout(column(self.test.under(top)))

        tests = self.test.controls.test_set.menu()
        offer_opening(tests, controller.open_test_set)
        tests.addSeparator()
        for known in filter(None, map(find, ("book-digits-test", "sample-digits-test"))):
            tests.addAction(str(known.title), partial(controller.open_test_set, Source(known.name)))
        self.watch(lambda: controller.state.drawing, self._show_drawing)
        self.watch(lambda: controller.explanation, self._show_other)
        self.watch(self._knows_digits, self._teaching.setVisible)

    def _knows_digits(self) -> bool:
        data = self._controller.data.last
        return data is None or not set(DIGITS).isdisjoint(data.examples.classes)

    def _prompt(self) -> tuple[str, str] | None:
        controller = self._controller
        preparing = tr("Preparing the examples. The very first start takes a few seconds.")
        if controller.preparing is None and controller.data.current is None:
            return tr("No examples"), tr("Switch some on under Examples.")
        if controller.state.drawing == BLANK_DRAWING:
            hint = tr("The left button paints; the right button erases.")
            return tr("Draw a digit"), hint if controller.model.last else preparing
        return None if controller.model.last else (tr("Preparing…"), preparing)

    def _show_drawing(self, drawing: bytes) -> None:
        self._teaching.setEnabled(drawing != BLANK_DRAWING)
        self.text.show_cells(self._controller.cells)

    def _show_other(self, found: Explanation | None) -> None:
        text = ""
        if found and found.other:
            method, answer = found.other
            text = tr("{method}: {finding}").format(
                method=wording.metric_name(method), finding=answer
            )
        self.other.setText(text)

    def _teach(self, digit: str) -> None:
        self._controller.teach(pack(self._controller.cells)[0], digit)
