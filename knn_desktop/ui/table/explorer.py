"""A table's workbench: the form, the answer, the evidence and the test."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from knn_desktop.core.arrays import Floats
from knn_desktop.core.plotting import telling_columns
from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Settings, Split
from knn_desktop.messages import tr
from knn_desktop.reports import wording
from knn_desktop.storage import named
from knn_desktop.ui import files
from knn_desktop.ui.answer_panel import AnswerPanel
from knn_desktop.ui.evaluation.cases import case_sentence
from knn_desktop.ui.evaluation.panel import EvaluationPanel, Outcome
from knn_desktop.ui.jobs import Channel, Policy
from knn_desktop.ui.layouts import STRETCH, Scrolled, column, holder
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.settings_form import SettingsForm
from knn_desktop.ui.table.fields import field_for
from knn_desktop.ui.table.other_set import OtherSet
from knn_desktop.ui.table.plot_panel import PlotPanel
from knn_desktop.ui.table.query_form import QueryForm
from knn_desktop.ui.table.rows import DataView, Voters
from knn_desktop.ui.table.verdict import Verdict
from knn_desktop.ui.table.working_view import WorkingView
from knn_desktop.ui.widgets import Elided, tab_widget
from knn_desktop.ui.workbench import workbench
from knn_desktop.workspace.dataset import Dataset, TableData
from knn_desktop.workspace.model import Model
from knn_desktop.workspace.testing import Trial, run_trial

SHOWN_REMARKS = 3


class Explorer(QWidget):
    answered = Signal()

    def __init__(self, tab: str, settings: Settings, split: Split, notice: Notice) -> None:
        super().__init__()
        self.data: TableData | None = None
        self.model: Model | None = None
        self.verdict: Verdict | None = None
        self._notice = notice
        self._last_model: Model | None = None
        # Dating fills its form once and keeps it. Otherwise each table gets a form of its own.
        self.keeps_form = False
        # What the answer answers, if the name of the class column does not say it.
        self.question = ""
        # What was typed in the window that this one replaces.
        self.carried_query: Floats | None = None
        self.fitting, self._staging = Channel(self), Channel(self)
        self._answering = Channel(self, Policy.CATCH_UP)

        self.heading = Elided(tr("A row to classify"), "heading")
        self.form = QueryForm()
        self.options = SettingsForm(tab, settings)
        self.answer = AnswerPanel(f"{tab}Result")
        self.voters = Voters()
        self.plot = PlotPanel(files.Saver(self, notice))
        self.working, self.rows = WorkingView(), DataView()
        self.evidence = tab_widget(
            tr("Evidence"),
            {tr("Plot"): self.plot, tr("Show the working"): self.working, tr("Data"): self.rows},
        )
        self.evaluation = EvaluationPanel(tab, split, True, notice)
        self.other_set = OtherSet(self.evaluation, notice)

        self._inputs = Scrolled(holder(column(self.form, STRETCH)), snug=True)
        given = column(self.heading, (self._inputs, 1_000), self.options, STRETCH)
        answer = column(Scrolled(holder(column(self.answer, (self.voters, 1)))))
        cards = [(given, 21), (answer, 38), (column(self.evidence), 41)]
        self.setLayout(column(workbench(cards, self.evaluation)))

        self.form.edited.connect(self._ask)
        self.options.changed.connect(self._fit)
        self.plot.query_moved.connect(self.set_query)
        self.evaluation.k_chosen.connect(self.options.choose_k)
        self.evaluation.case_chosen.connect(self._revisit)
        for channel in (self.fitting, self._answering):
            channel.failed.connect(notice.problem)

    def show_data(self, data: TableData) -> None:
        self.data = data
        self.other_set.follow(data)
        self._show_no_answer(tr("Preparing…"))
        self._fit()

    def set_query(self, values: Floats) -> None:
        self.form.show_values(values)
        self._ask()

    def fitted_model(self) -> Callable[[Progress], Model]:
        """A job that gives the model for the present data and settings, ready or not."""
        assert self.data is not None
        if model := self.model:
            return lambda _: model
        return partial(Model.fitted, self.data, self.options.settings())

    def stop_preparing(self) -> None:
        if self.fitting.busy:
            self.fitting.cancel()
            self.evaluation.stop()
            self._show_no_answer(tr("Cancelled"), tr("Change k or another option to start again."))

    def _fit(self) -> None:
        self.model = None
        self._staging.cancel()
        self._answering.cancel()
        self.evaluation.set_tester(None)
        if data := self.data:
            self.fitting.run(
                partial(_prepare, data, self.options.settings(), self._last_model, self.keeps_form),
                self._adopt,
            )

    def _adopt(self, prepared: tuple[Model, tuple[int, int] | None]) -> None:
        model, columns = prepared
        data, scaling = model.data, model.classifier.scaling
        assert isinstance(data, TableData)
        assert scaling is not None
        earlier, self.model, self._last_model = self._last_model, model, model
        if columns:
            self.plot.show_data(data, columns)
            if not self.keeps_form:
                names = [feature.name for feature in data.features]
                self.form.build(
                    names,
                    lambda n: field_for(data.features[n]),
                    self._first_query(data, scaling.fill, earlier),
                )
                self._inputs.verticalScrollBar().setValue(0)
        self.options.show_chosen_k(model.classifier.k)
        self.rows.show_data(data, scaling)
        ready = partial(self.evaluation.set_tester, partial(_test, model))
        if columns and not self.keeps_form:
            # The new form, then the answer and plot, then a test on all cores: each in its turn.
            self._staging.later(0.02, lambda: self._ask_then(ready))
        else:
            self._ask()
            ready()

    def _ask_then(self, ready: Callable[[], object]) -> None:
        self._ask()
        self._staging.later(0.08, ready)

    def _first_query(self, data: TableData, typical: Floats, earlier: Model | None) -> Floats:
        """A typical row; but what was typed stays while only the choice of columns changes."""
        carried, self.carried_query = self.carried_query, None
        if carried is not None and len(carried) == len(typical):
            return carried
        if earlier and isinstance(earlier.data, TableData) and earlier.data.table is data.table:
            typed = dict(zip(earlier.data.features, self.form.values, strict=True))
            return np.array([typed.get(*pair) for pair in zip(data.features, typical, strict=True)])
        known = named.find(data.source.location)
        return (
            np.array(known.query, float) if known and len(known.query) == len(typical) else typical
        )

    def _ask(self) -> None:
        if self.form.problem:
            self._answering.cancel()
            self.form.flag()
            self._show_no_answer(tr("No answer yet"), self.form.problem)
        elif model := self.model:
            query = self.form.values.copy()
            self._answering.run(lambda _: Verdict.of(model, query), self._show)

    def _revisit(self, trial: Trial, case: int) -> None:
        if trial.data is not self.data or self.model is None:
            self._notice.tell(tr("The data has changed since this test. Run it again."))
            return

        def work(progress: Progress) -> Verdict:
            classifier, query = trial.result.revisit(case)
            return Verdict.of(Model(trial.data, classifier), query, case_sentence(trial, case))

        self._answering.cancel()
        self.form.show_values(trial.result.tested.values[trial.result.rows[case]])
        self._answering.run(work, self._show)

    def _show(self, verdict: Verdict) -> None:
        self.verdict = verdict
        remarks = [*verdict.remarks, *(note.text for note in verdict.model.warnings)]
        if len(remarks) > SHOWN_REMARKS + 1:
            remarks[SHOWN_REMARKS:] = [tr("and {n} more").format(n=len(remarks) - SHOWN_REMARKS)]
        context = verdict.context or self.question or verdict.data.rows.label_name
        self.answer.show_answer(verdict.model, verdict.answer, remarks, context)
        self.form.flag(verdict.outside)
        self.voters.show_verdict(verdict)
        self.plot.show_verdict(verdict)
        self.working.show_verdict(verdict)
        self.answered.emit()

    def _show_no_answer(self, text: str, hint: str = "") -> None:
        self.verdict = None
        self.answer.prompt(text, hint)
        self.voters.show_verdict(None)
        self.plot.scatter.show_marks(False)
        self.working.show_verdict(None)


def _prepare(
    data: TableData, settings: Settings, last: Model | None, keeps_form: bool, progress: Progress
) -> tuple[Model, tuple[int, int] | None]:
    """The model; and for data that is new, the two columns to plot."""
    model = Model.fitted(data, settings, progress, last)
    assert model.classifier.scaling is not None
    # The first answer sorts and compiles things; doing so here keeps typing fluid.
    model.classifier.answer(
        data.examples.values[0] if keeps_form else model.classifier.scaling.fill
    )
    return model, None if last and last.data is data else telling_columns(data.examples)


def _test(model: Model, split: Split, test_set: Dataset | None, progress: Progress) -> Outcome:
    settings, pool = model.classifier.settings, model.classifier.pool
    trial = run_trial(model.data, settings, split, test_set, True, progress, pool)
    return trial, wording.score_sentences(trial.result, trial.data)
