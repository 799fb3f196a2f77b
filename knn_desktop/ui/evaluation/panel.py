"""Running a test, and keeping its result honest while the settings change."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Split, SplitKind
from knn_desktop.messages import tr
from knn_desktop.reports import wording
from knn_desktop.reports.exports import export_cases
from knn_desktop.reports.html_report import export_report
from knn_desktop.ui.evaluation.results import Results
from knn_desktop.ui.evaluation.split_chooser import SplitChooser
from knn_desktop.ui.files import Saver
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.layouts import card, column, row
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.snapshots import as_png
from knn_desktop.ui.widgets import Elided, ProgressBar, button, label, menu_button, restyle, say
from knn_desktop.workspace.dataset import Dataset
from knn_desktop.workspace.testing import Trial

# A test, and the sentences that sum it up.
Outcome = tuple[Trial, Sequence[str]]
Tester = Callable[[Split, Dataset | None, Progress], Outcome]


class PanelState(NamedTuple):
    split: Split
    test_set: Dataset | None
    testing: bool


class EvaluationPanel(QWidget):
    case_chosen = Signal(object, int)
    k_chosen = Signal(int)
    # Whether the results are now on show, and so need room.
    unfolded = Signal(bool)

    def __init__(self, tab: str, split: Split, for_tables: bool, notice: Notice) -> None:
        super().__init__()
        self.trial: Trial | None = None
        self.results: Results | None = None
        self.test_set: Dataset | None = None
        self._for_tables, self._notice = for_tables, notice
        self._tester: Tester | None = None
        self._wanted = False
        self._work, self._saver = Channel(self), Saver(self, notice)

        self.start = button(tr("Run test"), self.run, "primary", f"{tab}Evaluate")
        self.splits = SplitChooser(split)
        self.progress = ProgressBar(tr("Progress of the test"), self._work)
        self.progress.setObjectName(f"{tab}Progress")
        self.cancel = button(tr("Cancel"), self.stop, name=f"{tab}Cancel")
        self.headline = label(role="title")
        self.headline.setObjectName(f"{tab}Errors")
        self.stale = label(role="warning")
        self.export = menu_button(tr("Export"))
        self.export.menu().aboutToShow.connect(self._offer_exports)
        self.fold = button("", self._toggle_results, "link")
        self.fold.hide()
        self._hint = Elided(_hint(), "muted")
        controls = row(
            self.start,
            self.splits,
            (self.progress, 3),
            self.cancel,
            (self._hint, 4),
            self.stale,
            self.headline,
            self.fold,
            self.export,
        )
        self._body = column(controls, gap=6)
        self.setLayout(column(card(self._body)))

        self._work.busy_changed.connect(self._enable)
        self._work.failed.connect(notice.problem)
        self.splits.changed.connect(self._outdate)
        say(self.stale, "")
        self._enable()

    def set_tester(self, tester: Tester | None) -> None:
        """Call with None as soon as data or settings change, and again once they are ready."""
        self._tester = tester
        if tester is None:
            self._outdate()
        elif self._wanted:
            self.run()

    def set_test_set(self, test_set: Dataset | None) -> None:
        self.test_set = test_set
        self.splits.test_name.setText(test_set.title if test_set else "")
        if self.splits.split().kind is SplitKind.TEST:
            self._outdate()

    def state(self) -> PanelState:
        testing = self.trial is not None or self.cancel.isEnabled()
        return PanelState(self.splits.split(), self.test_set, testing)

    def restore(self, state: PanelState) -> None:
        """Take up another window's test. A result is measured again rather than copied."""
        self.splits.show_split(state.split)
        self.set_test_set(state.test_set)
        if state.testing:
            self.run()

    def clear(self) -> None:
        """Forget a result that was about other data altogether."""
        self.stop()
        self.trial = None
        self.headline.clear()
        self.progress.reset()
        say(self.stale, "")
        self._hint.setText(_hint())
        self._unfold(False)
        self._enable()

    def run(self) -> None:
        """Start now, or as soon as the tab is ready."""
        split = self.splits.split()
        self._wanted = self._tester is None
        if self._tester and split.kind is SplitKind.TEST and self.test_set is None:
            self._notice.problem(tr("Choose a test set first."))
        elif self._tester:
            test_set = self.test_set if split.kind is SplitKind.TEST else None
            self._ready_results()
            self._work.run(partial(_scored, self._tester, split, test_set), self._show)
        self._enable()

    def stop(self) -> None:
        self._wanted = False
        self._work.cancel()
        self._enable()

    def _outdate(self) -> None:
        """A test that is under way starts again, so that its result is never born stale."""
        if self.trial:
            restyle(self.headline, "role", "stale")
            say(self.stale, tr("Out of date"))
            self.progress.reset()
        if self._work.busy:
            self._work.cancel()
            self.run()

    def _try_k(self, k: int) -> None:
        self.k_chosen.emit(k)
        self.run()

    def _enable(self) -> None:
        self.cancel.setEnabled(self._work.busy or self._wanted)
        self.export.setEnabled(self.trial is not None)

    def _show(self, outcome: Outcome) -> None:
        self.trial, sentences = outcome
        results = self._ready_results()
        self._hint.setText("")
        results.show_trial(self.trial, sentences)
        self._unfold(True)
        scores = self.trial.result.scores
        self.headline.setText(wording.errors_sentence(scores.errors, scores.tested))
        restyle(self.headline, "role", "title")
        say(self.stale, "")
        self.progress.show_share(1)
        self._enable()

    def _toggle_results(self) -> None:
        self._unfold(self.results is not None and self.results.isHidden())

    def _unfold(self, shown: bool) -> None:
        self.fold.setText(tr("Hide") if shown else tr("Show"))
        self.fold.setVisible(self.trial is not None)
        if self.results and self.results.isHidden() == shown:
            self.results.setVisible(shown)
            self.unfolded.emit(shown)

    def _ready_results(self) -> Results:
        """Built just before the first test: not at start-up, nor while the test has the cores."""
        if self.results is None:
            self.results = Results(self._for_tables)
            self.results.curve.k_chosen.connect(self._try_k)
            self.results.cases.case_chosen.connect(lambda n: self.case_chosen.emit(self.trial, n))
            self.results.hide()
            self._body.addWidget(self.results, 1)
            self._body.addStretch(0)
        return self.results

    def _offer_exports(self) -> None:
        assert self.results is not None
        menu = self.export.menu()
        menu.clear()
        menu.addAction(tr("Cases as CSV…"), self.export_cases)
        menu.addAction(tr("Report as HTML…"), self.export_report)
        menu.addSeparator()
        for title, chart in self.results.charts().items():
            menu.addAction(
                tr("{chart} as PNG…").format(chart=title), partial(self._export, title, chart)
            )

    def export_cases(self) -> None:
        if trial := self.trial:
            self._saver.save(
                "cases.csv", lambda path, progress: export_cases(path, trial, progress)
            )

    def export_report(self) -> None:
        if not (self.results and (trial := self.trial)):
            return
        charts = self.results.charts()
        # The report sets the matrix as a table of its own.
        del charts[tr("Confusion matrix")]
        pictures = [(title, chart()) for title, chart in charts.items()]

        def write(path: Path, progress: Progress) -> None:
            export_report(path, trial, [(title, as_png(image)) for title, image in pictures])

        self._saver.save("report.html", write)

    def _export(self, title: str, chart: Callable[[], QImage]) -> None:
        self._saver.save_picture(f"{title}.png", chart())


def _hint() -> str:
    return tr("A test classifies examples whose class is known.")


def _scored(tester: Tester, split: Split, test_set: Dataset | None, progress: Progress) -> Outcome:
    outcome = tester(split, test_set, progress)
    # Counted here, so that the GUI thread finds the figures ready.
    _ = outcome[0].result.scores
    return outcome
