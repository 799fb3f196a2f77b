"""Present: the plot or the grid, the answer and k, on the whole screen and in large type."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLayout, QWidget

from knn_desktop.messages import tr
from knn_desktop.ui.digits.grid import PaintGrid, SquareFrame
from knn_desktop.ui.panels.answer import AnswerPanel
from knn_desktop.ui.panels.neighbours import NeighbourList
from knn_desktop.ui.panels.plot import PlotPanel
from knn_desktop.ui.panels.settings import SettingsPanel
from knn_desktop.ui.widgets.controls import button
from knn_desktop.ui.widgets.layouts import GAP, STRETCH, cards, column, row
from knn_desktop.ui.widgets.theme import Theme, apply_look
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
        evidence = NeighbourList(workspace.shared, lambda: tab.explanation)
        middle = (evidence, 1) if isinstance(tab, TableController) else STRETCH
        side = column(self.answer, middle, tools, row(STRETCH, leave))
        self.setLayout(column(cards((column(stage), 64), (side, 36))))
        self.setContentsMargins(GAP, GAP, GAP, GAP)
        for key in ("Esc", KEY):
            QShortcut(QKeySequence(key), self, self.close)
        QShortcut(QKeySequence.StandardKey.Undo, self, workspace.current.undo)
        screen = parent.screen().geometry()
        apply_look(self, theme, max(100, 100 * screen.height() // _NORMAL_HEIGHT))
        self.setGeometry(screen)


def _parts(workspace: Workspace) -> tuple[QWidget, AnswerPanel, QLayout]:
    tab = workspace.current
    k = SettingsPanel(tab, ("k",))
    if isinstance(tab, TableController):
        plot = PlotPanel(tab, always_shaded=tab is workspace.dating)
        return plot, AnswerPanel(tab, "presentResult", large_letters=14), column(k)
    digits = workspace.digits
    answer = AnswerPanel(tab, "digitResult", large_letters=4)
    return SquareFrame(PaintGrid(digits)), answer, column(k, button(tr("Clear"), digits.clear))
