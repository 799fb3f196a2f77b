"""The answer to the drawing, as large as there is room for."""

from functools import partial

from PySide6.QtGui import QResizeEvent

from knn_desktop.messages import tr
from knn_desktop.reports import wording
from knn_desktop.ui.digits.room import fitting_pixels, set_sheet
from knn_desktop.ui.panels.answer import AnswerPanel
from knn_desktop.ui.widgets.controls import label, line_height
from knn_desktop.ui.widgets.layouts import STRETCH, Scrolled, column, holder
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.digits import DigitsController
from knn_desktop.workspace.digits_state import BLANK_DRAWING, GRID
from knn_desktop.workspace.model import Explanation

# Kept free below the answer, so that its size stays put as long as the vote is a usual one.
_LINES_BELOW = 5


def digits_prompt(controller: DigitsController) -> tuple[str, str] | None:
    """Why there is no answer, with a hint."""
    preparing = tr("Preparing the examples. The very first start takes a few seconds.")
    symbols = controller.state.symbol_set
    if controller.has_no_examples:
        if symbols:
            return tr("Nothing taught yet"), tr("Type a label, draw its symbol and press Enter.")
        return tr("No examples"), tr("Switch some on under Examples.")
    is_ready = controller.model.last is not None
    if not is_ready and controller.preparing is None:
        return None
    if controller.state.drawing == BLANK_DRAWING:
        hint = tr("The left button paints; the right button erases.")
        title = tr("Draw a symbol") if symbols else tr("Draw a digit")
        return title, hint if is_ready or symbols else preparing
    return None if is_ready else (tr("Preparing…"), preparing)


class LargeAnswer(Panel):
    def __init__(self, controller: DigitsController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        prompt = partial(digits_prompt, controller)
        self.panel = AnswerPanel(controller, "digitResult", prompt=prompt, large_letters=40)
        self.other = label(role="muted", wrap=True)
        self.setLayout(column(Scrolled(holder(column(self.panel, self.other, STRETCH, gap=2)))))
        self.watch(lambda: controller.explanation, self._show)
        self.watch(
            lambda: (controller.writings.surface, controller.result.current), lambda _: self._fit()
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _show(self, found: Explanation | None) -> None:
        text = ""
        if found and found.other:
            method, answer = found.other
            text = tr("{method}: {finding}").format(
                method=wording.metric_name(method), finding=answer
            )
        self.other.setText(text)
        self._fit()

    def _fit(self) -> None:
        found, line = self._controller.explanation, line_height(self.fontMetrics())
        panel, width = self.panel, self.width() - 16
        panel.refresh()
        texts = (panel.context, panel.sentence, panel.remarks, self.other)
        others = sum(each.heightForWidth(width) + 2 for each in texts if each.text())
        others += panel.votes.sizeHint().height() + line // 2
        height = max(self.height() - max(others, _LINES_BELOW * line), 2 * line)
        if self._controller.writings.surface != GRID:
            # There the whole text is the answer.
            height = min(height, self.height() // 2)
        text = " ".join(((found and found.label) or "").split())
        pixels = max(line, fitting_pixels(self, text, width, height))
        set_sheet(self.panel.result, f'QLabel[role="answer"] {{ font-size: {pixels}px; }}')
