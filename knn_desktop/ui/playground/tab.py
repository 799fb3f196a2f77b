"""The Playground tab: points that are made up, and the regions that follow."""

from functools import partial

from PySide6.QtWidgets import QCheckBox

from knn_desktop.core.settings import Metric
from knn_desktop.messages import counted, tr
from knn_desktop.ui.panels.answer import AnswerPanel
from knn_desktop.ui.panels.neighbours import NeighbourList
from knn_desktop.ui.panels.plot_saving import PlotSaving
from knn_desktop.ui.panels.settings import SettingsPanel
from knn_desktop.ui.panels.test.panel import TestPanel
from knn_desktop.ui.playground.canvas import Canvas, Tool, tool_of
from knn_desktop.ui.playground.controls import KSlider, Spoilers, Tools
from knn_desktop.ui.widgets import dialogs
from knn_desktop.ui.widgets.controls import Elided, button, label, menu_button
from knn_desktop.ui.widgets.layouts import STRETCH, Wrapping, cards, column, row, rule
from knn_desktop.ui.widgets.panel import Deferred, Panel
from knn_desktop.workspace.workspace import Workspace


def _set_titles() -> dict[str, str]:
    return {
        "four-points": tr("The book’s four points"),
        "blobs": tr("Blobs"),
        "moons": tr("Moons"),
        "circles": tr("Circles"),
        "spiral": tr("A spiral"),
        "unbalanced": tr("Unbalanced classes"),
        "scales": tr("Axes on very different scales"),
        "wave": tr("One column: a wave"),
        "steps": tr("One column: steps"),
    }


class PlaygroundTab(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace.shared)
        self._workspace, controller = workspace, workspace.playground
        self._controller = controller
        self.canvas, self.k, self.tools = Canvas(controller), KSlider(controller), Tools(controller)
        self.summary, self.hint = label(role="heading"), Elided(role="caption")
        self.canvas.setObjectName("playgroundCanvas")
        self.k.slider.setObjectName("playgroundK")
        self.summary.setObjectName("playgroundSummary")
        sets = (
            (title, partial(controller.start_with, name)) for name, title in _set_titles().items()
        )
        self.sets = menu_button(tr("Start with"), sets)
        self.clear = button(tr("Clear"), controller.clear, name="playgroundClear")
        self.undo = button(tr("Undo"), controller.undo, "link")
        self.export = menu_button(
            tr("Export"),
            [(tr("Points as CSV…"), self._export), (tr("Send to Your data"), self._send)],
        )
        self.export.menu().addSeparator()
        self.saving = PlotSaving(self.export.menu(), controller, self.canvas.plotted)
        self.one_column = QCheckBox(tr("One column: y from x"))
        self.spoilers = Spoilers(controller)
        self.options = SettingsPanel(controller, ("metric", "weights", "scale"), across=1)
        self.answer = AnswerPanel(controller, "playgroundResult", self._question, self._prompt)
        self.neighbours = Deferred(
            lambda: NeighbourList(controller.shared, lambda: controller.explanation)
        )
        self.test = TestPanel(controller)

        points = column(row(self.sets, self.clear, STRETCH), self.spoilers, self.one_column)
        given = column(
            points, rule(), self.k, self.options, rule(), self.answer, (self.neighbours, 1)
        )
        bar = Wrapping(row(self.tools), row(self.undo, STRETCH, self.export))
        plane = column(bar, (self.canvas, 1), row(self.summary, (self.hint, 1)), gap=6)
        self.setLayout(column(self.test.under(cards((given, 29), (plane, 71)))))

        self.one_column.clicked.connect(lambda on: controller.change(True, one_column=on))
        self.watch(lambda: controller.state.one_column, self.one_column.setChecked)
        self.watch(lambda: controller.can_undo, self.undo.setEnabled)
        self.watch(lambda: bool(controller.state.placed), self.export.setEnabled)
        self.watch(lambda: len(controller.state.placed), self._count)
        self.watch(self._hint, self.hint.setText)

    def _count(self, points: int) -> None:
        self.summary.setText(counted(points, tr("1 point"), tr("{n} points")))

    def _question(self) -> str:
        return (
            tr("At ×, y is about")
            if self._controller.state.one_column
            else tr("At ×, the class is")
        )

    def _prompt(self) -> tuple[str, str] | None:
        if self._controller.state.placed:
            return None
        return tr("No points yet"), tr("Click on the canvas, or start with a set.")

    def _hint(self) -> str:
        controller = self._controller
        if controller.state.useless and controller.settings.metric is not Metric.LEARNED:
            return tr("The useless columns count too, so points that look near may not be.")
        return {
            Tool.ADD: tr("Click to add a point. Drag a point or × to move it."),
            Tool.SPRAY: tr("Drag to spray points. A right click moves ×."),
            Tool.ERASE: tr("Drag over points to erase them. A right click moves ×."),
            Tool.PROBE: tr("Click or drag to move ×, and see who votes."),
        }[tool_of(controller)]

    def _export(self) -> None:
        if path := dialogs.ask_new_file(self, "points.csv"):
            self._controller.export(path)

    def _send(self) -> None:
        if source := self._controller.as_source():
            self._workspace.your_data.open(source)
            self._workspace.turn_to(self._workspace.your_data)
