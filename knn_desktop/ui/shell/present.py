"""Present: the plot or the grid, the answer and k, on the whole screen and in large type."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QSlider, QSpinBox, QWidget

from knn_desktop.messages import tr
from knn_desktop.ui.digits.answer import digits_prompt
from knn_desktop.ui.digits.grid import PaintGrid, SquareFrame
from knn_desktop.ui.panels.answer import AnswerPanel
from knn_desktop.ui.panels.plot import PlotPanel
from knn_desktop.ui.panels.settings import SettingsPanel
from knn_desktop.ui.panels.test.details import CurvePanel
from knn_desktop.ui.playground.canvas import Canvas
from knn_desktop.ui.playground.controls import KSlider
from knn_desktop.ui.widgets.controls import button, delayed
from knn_desktop.ui.widgets.layouts import GAP, STRETCH, cards, column, row
from knn_desktop.ui.widgets.theme import Theme, apply_look
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.digits_state import GRID
from knn_desktop.workspace.table_controller import TableController
from knn_desktop.workspace.workspace import Workspace

KEY = "F5"
# A screen of this height gets text of the normal size, and a taller one in proportion.
_NORMAL_HEIGHT = 440


class Present(QWidget):
    """A second window on the same workspace."""

    def __init__(self, parent: QWidget, workspace: Workspace, theme: Theme) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setObjectName("present")
        self.setWindowTitle(tr("Present"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        stage, self.answer, tools = _parts(workspace)
        leave = button(tr("Leave (Esc)"), self.close, "link")
        tab = workspace.current
        # A teacher who has run the test is showing over-fitting. Digits are too slow to follow k.
        has_curve = isinstance(tab, TableController) and tab.result.last
        middle = (_LiveCurve(tab), 1) if has_curve else STRETCH
        side = column(self.answer, middle, tools, row(STRETCH, leave))
        self.setLayout(column(cards((column(stage), 64), (side, 36))))
        self.setContentsMargins(GAP, GAP, GAP, GAP)
        for key in ("Esc", KEY):
            QShortcut(QKeySequence(key), self, self.close)
        QShortcut(QKeySequence.StandardKey.Undo, self, workspace.current.undo)
        screen = parent.screen().geometry()
        apply_look(self, theme, max(100, 100 * screen.height() // _NORMAL_HEIGHT))
        self.setGeometry(screen)
        # So that the arrow keys change k.
        for kind in (QSlider, QSpinBox):
            if k := self.findChild(kind):
                k.setFocus()


class _LiveCurve(CurvePanel):
    """There is no button here, so it tests again by itself."""

    def __init__(self, tab: Controller[Any, Any]) -> None:
        super().__init__(tab)
        soon = delayed(self, 250, tab.run_test)
        self.watch(
            lambda: tab.is_stale and not tab.is_testing and (tab.data.current, tab.settings),
            lambda due: soon.start() if due else soon.stop(),
        )


def _parts(workspace: Workspace) -> tuple[QWidget, AnswerPanel, QLayout]:
    tab, digits, playground = workspace.current, workspace.digits, workspace.playground
    if not isinstance(tab, TableController):
        digits.writings.turn_to(GRID)
        answer = AnswerPanel(
            tab, "digitResult", prompt=partial(digits_prompt, digits), large_letters=4
        )
        tools = column(SettingsPanel(tab, ("k",)), button(tr("Clear"), digits.clear))
        return SquareFrame(PaintGrid(digits)), answer, tools
    answer = AnswerPanel(tab, "presentResult", large_letters=14)
    if tab is playground:
        return Canvas(playground), answer, column(KSlider(playground))
    plot = PlotPanel(tab, always_shaded=tab is workspace.dating, bare=True)
    return plot, answer, column(SettingsPanel(tab, ("k",)))
