"""The book's dating example: three numbers in, a verdict out."""

from knn_desktop.messages import tr
from knn_desktop.ui.panels.answer import AnswerPanel
from knn_desktop.ui.panels.fields import SpinField
from knn_desktop.ui.panels.form import Form
from knn_desktop.ui.panels.neighbours import DataView, NeighbourList
from knn_desktop.ui.panels.pages import Pages
from knn_desktop.ui.panels.plot import PlotPanel
from knn_desktop.ui.panels.settings import SettingsPanel
from knn_desktop.ui.panels.test.panel import TestPanel
from knn_desktop.ui.panels.working import WorkingPanel
from knn_desktop.ui.widgets.controls import Elided, label, named
from knn_desktop.ui.widgets.layouts import STRETCH, cards, column, row, rule
from knn_desktop.ui.widgets.panel import Panel
from knn_desktop.workspace.dating import KEYS, DatingController


class DatingForm(Form):
    def __init__(self, controller: DatingController) -> None:
        super().__init__(controller)
        inputs = (
            (tr("Frequent-flyer miles a year"), "milesInput", 1_000),
            (tr("% of time on video games"), "gamesInput", 0.5),
            (tr("Litres of ice cream a year"), "iceCreamInput", 0.1),
        )
        fields = [named(SpinField(step), title, name) for title, name, step in inputs]
        self.adopt(dict(enumerate(fields)))
        stacks = (column(STRETCH, label(f.accessibleName(), wrap=True), f, gap=2) for f in fields)
        self.setLayout(row(*((stack, 1) for stack in stacks)))
        self.follow()

    def key(self, place: int) -> str:
        return KEYS[place]


class DatingTab(Panel):
    def __init__(self, controller: DatingController) -> None:
        super().__init__(controller.shared)
        self.heading = Elided(role="heading")
        self.form, self.options = (
            DatingForm(controller),
            SettingsPanel(controller, ("k", "scale", "metric", "weights")),
        )
        question = tr("You would probably like this person")
        self.answer = AnswerPanel(controller, "datingResult", lambda: question)
        self.neighbours = NeighbourList(controller.shared, lambda: controller.explanation)
        self.plot = PlotPanel(controller, always_shaded=True)
        self.working, self.rows = WorkingPanel(controller), DataView(controller)
        pages = {tr("Plot"): self.plot, tr("Show the working"): self.working, tr("Data"): self.rows}
        self.evidence = Pages(controller, "evidence", tr("Evidence"), dict(pages))
        self.test = TestPanel(controller)
        given = column(self.heading, self.form, self.options, rule())
        asked = column(given, self.answer, (self.neighbours, 1))
        top = cards((asked, 42), (column(self.evidence), 58))
        self.setLayout(column(self.test.under(top)))
        self.watch(
            lambda: controller.data.last,
            lambda data: self.heading.setText(data.title if data else ""),
        )
