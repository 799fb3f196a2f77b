"""How good: the result of the test in plain words, with its cases."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSlider

from knn_desktop.core.settings import Split
from knn_desktop.messages import counted, number, percent, tr
from knn_desktop.reports import wording
from knn_desktop.ui.panels.pages import Pages
from knn_desktop.ui.panels.test.cases import CaseList, Outcomes
from knn_desktop.ui.panels.test.controls import TestControls
from knn_desktop.ui.panels.test.details import ClassScores, CurvePanel
from knn_desktop.ui.widgets.charts import RocCurve
from knn_desktop.ui.widgets.controls import (
    Chooser,
    button,
    keeps_room,
    label,
    named,
    quietly,
    restyle,
    say,
)
from knn_desktop.ui.widgets.layouts import STRETCH, Scrolled, card, cards, column, holder, row
from knn_desktop.ui.widgets.panel import Deferred, Panel
from knn_desktop.ui.your_data.runs import RunList
from knn_desktop.workspace.testing import TestRun
from knn_desktop.workspace.your_data import PREDICT, YourDataController

TRADE_OFF, CURVE, CLASSES, DETAILS, RUNS = range(5)


class Threshold(Panel):
    """Trades misses against false alarms."""

    def __init__(self, controller: YourDataController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.positive = Chooser(tr("The class to find"), letters=6)
        self.slider = named(QSlider(Qt.Orientation.Horizontal), tr("Threshold"), "threshold")
        self.slider.setRange(1, 99)
        self._share = label()
        self.reset = keeps_room(button(tr("Reset"), lambda: self._choose(None), "link"))
        self.roc = RocCurve()
        controls = row(
            label(tr("Answer")), self.positive, self._share, (self.slider, 1), self.reset
        )
        # Below the chart, where words that come and go above cannot move it mid-drag.
        self.setLayout(column((self.roc, 1), controls, gap=2))
        self.positive.on_choice(lambda name: controller.adjust(positive=name))
        self.slider.valueChanged.connect(lambda share: self._choose(share / 100))
        self.roc.threshold_chosen.connect(self._choose)
        self.watch(lambda: controller.result.last, self._show)
        self.watch(lambda: controller.settings.threshold, self._show_threshold)

    def _choose(self, threshold: float | None) -> None:
        self._controller.adjust(threshold=threshold and round(threshold, 2))

    def _show(self, run: TestRun | None) -> None:
        if run and run.result.roc and run.result.positive is not None:
            classes = run.result.classes
            self.positive.offer((run.data.friendly(name), name) for name in classes)
            self.positive.show_value(classes[run.result.positive])
            self.roc.show_result(run.result)

    def _show_threshold(self, threshold: float | None) -> None:
        share, text = 0.5 if threshold is None else threshold, tr("from {share} of the vote")
        quietly(self.slider.setValue, self.slider)(round(100 * share))
        widest = self.fontMetrics().horizontalAdvance(text.format(share=percent(0.88, 0)))
        self._share.setMinimumWidth(widest + 4)
        self._share.setText(text.format(share=percent(share, 0)))
        self.reset.setVisible(threshold is not None)


class HowGood(Panel):
    def __init__(self, controller: YourDataController) -> None:
        super().__init__(controller.shared)
        self._controller = controller
        self.headline = label(role="headline", wrap=True)
        self.headline.setObjectName("dataErrors")
        self.warnings = label(role="warning headline", wrap=True)
        self.findings, self.doubts = (
            label(role="large", wrap=True),
            label(role="warning", wrap=True),
        )
        self.figures, self.details = label(role="muted", wrap=True), label(wrap=True)
        self.stale = keeps_room(label(tr("Out of date"), "warning"))
        self.threshold = Deferred(lambda: Threshold(controller))
        self.curve = Deferred(lambda: CurvePanel(controller))
        self.runs = Deferred(lambda: RunList(controller))
        pages = {
            tr("Misses and false alarms"): self.threshold,
            tr("Error against k"): self.curve,
            tr("Classes"): Deferred(lambda: ClassScores(controller)),
            tr("Details"): Scrolled(holder(column(self.details, STRETCH))),
            tr("Runs"): self.runs,
        }
        self.more = Pages(controller, "details", tr("More about the test"), pages)
        self.more.offer(TRADE_OFF, False)
        keeps_room(self.more)
        self.outcomes = Outcomes(controller, self._show_case)
        self.cases = CaseList(controller, self._show_case, follows=False)
        self.controls = TestControls(controller, holder(row(self.stale, STRETCH)))
        self._sentences = self.headline, self.warnings, self.findings, self.figures
        left = column(column(*self._sentences, self.doubts, gap=4), (self.more, 1), gap=14)
        self._right = column((self.outcomes, 3), (self.cases, 3))
        top = cards((left, 50), (self._right, 50))
        self.setLayout(column((top, 1), card(column(self.controls))))
        self.watch(lambda: controller.result.last or self._why_not(), self._show)
        self.watch(lambda: controller.is_stale, self._outdate)
        self.watch(lambda: controller.data.current, self._show_doubts)

    def _show_case(self, case: int) -> None:
        self._controller.look(page=PREDICT, whole_file=False)
        self._controller.show_case(case)

    def _why_not(self) -> str:
        controller, data = self._controller, self._controller.data.current
        if controller.is_testing or controller.result.busy or controller.preparing is not None:
            return tr("Testing…")
        if data and len(data.examples) < Split().folds:
            text = tr("With only {n} rows, a test says little.")
            return text.format(n=number(len(data.examples)))
        return str(controller.test.problem or tr("Not tested"))

    def _show(self, run: TestRun | str) -> None:
        for part in (self.more, self.outcomes, self.cases):
            part.setHidden(isinstance(run, str))
        if isinstance(run, str):
            restyle(self.headline, "role", "prompt")
            self.headline.setText(run)
            for text in (self.warnings, self.findings, self.figures, self.details):
                say(text, "")
            return
        restyle(self.headline, "role", "headline")
        self.headline.setText(wording.headline(run))
        say(self.warnings, "\n".join(wording.warnings(run)))
        say(self.findings, "\n".join(filter(None, (wording.comparison(run), wording.finding(run)))))
        say(self.figures, wording.key_figures(run))
        say(self.details, "\n".join([*wording.details(run), *(n.text for n in run.result.notes)]))
        self.more.offer(TRADE_OFF, run.result.roc is not None and len(run.result.classes) == 2)
        self._right.setStretch(0, 2 if 0 < len(run.result.classes) < 4 else 4)
        self.more.offer(CLASSES, not run.result.is_amount)

    def _outdate(self, stale: bool) -> None:
        self.stale.setVisible(stale)
        for sentence in self._sentences:
            restyle(sentence, "stale", stale)
        # Its classes may be those of another target.
        self.threshold.setEnabled(not stale)

    def _show_doubts(self, _: object) -> None:
        controller = self._controller
        doubts = [str(use.doubt) for use in controller.uses.current or () if use.doubt]
        if left_out := len(controller.state.columns.left_out):
            one = tr("The row that you left out is not tested, which may flatter the result.")
            many = tr(
                "The {n} rows that you left out are not tested, which may flatter the result."
            )
            doubts.append(counted(left_out, one, many))
        say(self.doubts, "\n".join(doubts))
