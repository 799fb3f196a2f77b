"""The test below a tab's answer: one line of controls, and results that fold away."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from knn_desktop.core.scores import Scores
from knn_desktop.messages import number, tr
from knn_desktop.reports import wording
from knn_desktop.ui.panels.effects import EffectsPanel
from knn_desktop.ui.panels.pages import Pages
from knn_desktop.ui.panels.test.cases import CaseList, Outcomes
from knn_desktop.ui.panels.test.controls import TestControls
from knn_desktop.ui.panels.test.details import ClassScores, CurvePanel
from knn_desktop.ui.widgets.controls import Elided, button, keeps_room, label, restyle, say
from knn_desktop.ui.widgets.layouts import STRETCH, Scrolled, Splitter, card, column, holder, row
from knn_desktop.ui.widgets.panel import Deferred, Panel
from knn_desktop.workspace.controller import Controller
from knn_desktop.workspace.dataset import ImageData
from knn_desktop.workspace.table_controller import TableController
from knn_desktop.workspace.testing import TestRun


class Results(Panel):
    def __init__(self, controller: Controller[Any, Any]) -> None:
        super().__init__(controller.shared)
        self.warnings, self.summary = label(role="warning heading", wrap=True), label(wrap=True)
        self.outcomes = Outcomes(controller, controller.show_case)
        self.cases = CaseList(controller, controller.show_case, follows=True)
        self.curve = CurvePanel(controller)
        pages: dict[str, QWidget] = {
            tr("Error against k"): self.curve,
            tr("Classes"): ClassScores(controller),
        }
        if isinstance(controller, TableController):
            pages[tr("What matters")] = EffectsPanel(controller)
        self.more = Pages(controller, "details", tr("More about the test"), pages)
        summary = Scrolled(holder(column(self.warnings, self.summary, STRETCH)))
        parts = (summary, 21), (self.outcomes, 27), (self.cases, 24), (self.more, 28)
        for part, _ in parts:
            part.setMinimumWidth(12 * self.fontMetrics().height())
            part.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        content = holder(row(*parts, gap=16))
        self.setLayout(column(Scrolled(content, sideways=True)))
        self.watch(lambda: controller.result.last, lambda run: self._show(run) if run else None)
        for text in (self.warnings, self.summary):
            self.watch(lambda: controller.is_stale, partial(restyle, text, "stale"))

    def _show(self, run: TestRun) -> None:
        say(self.warnings, "\n".join(wording.warnings(run)))
        sentences = []
        if isinstance(run.data, ImageData):
            text = tr("With these examples: {names} ({n}).")
            sentences.append(text.format(names=run.data.title, n=number(len(run.data.examples))))
        # The first is the headline, which stands beside the controls.
        sentences += wording.details(run)[1:]
        self.summary.setText("\n".join([*sentences, *(note.text for note in run.result.notes)]))


def _errors(scores: Any) -> str:
    return wording.errors_sentence(scores.errors, scores.tested)


class TestPanel(Panel):
    def __init__(self, controller: Controller[Any, Any]) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.headline = Elided(role="title")
        self.headline.setObjectName(f"{controller.state.tab}Errors")
        self.stale = keeps_room(label(tr("Out of date"), "warning"))
        self.fold = keeps_room(
            button("", lambda: controller.look(results=not self.unfolded()), "link")
        )
        verdict = holder(row(STRETCH, self.stale, self.headline, self.fold))
        verdict.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.controls = TestControls(controller, verdict)
        self.results = Deferred(lambda: Results(controller))
        self.results.hide()
        self.setLayout(column(card(column(self.controls, (self.results, 1), gap=6))))
        self.watch(lambda: controller.result.last, self._show)
        self.watch(lambda: controller.is_stale, self._outdate)
        self.watch(self.unfolded, self._unfold)

    def under(self, top: QWidget) -> Splitter:
        """A whole tab. Without results, `top` has all the height."""
        self._splitter = Splitter((top, 100), (self, 0), upright=True)
        return self._splitter

    def unfolded(self) -> bool:
        return self._controller.result.last is not None and self._controller.view("results", True)

    def _show(self, run: TestRun | None) -> None:
        scores = run and run.result.scores
        is_classes = isinstance(scores, Scores)
        self.headline.setText(
            _errors(scores) if is_classes else wording.headline(run) if run else ""
        )
        self.fold.setVisible(run is not None)

    def _outdate(self, stale: bool) -> None:
        self.stale.setVisible(stale)
        restyle(self.headline, "stale", stale)

    def _unfold(self, shown: bool) -> None:
        self.fold.setText(tr("Hide") if shown else tr("Show"))
        self.results.setVisible(shown)
        # A splitter keeps a part to its last known minimum, which the results are no longer in.
        for layout in reversed(self.findChildren(QLayout)):
            layout.activate()
        self._splitter.setSizes([6_000, 4_000] if shown else [10_000, 1])
