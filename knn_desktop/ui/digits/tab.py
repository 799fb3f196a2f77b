"""The Digits tab: from the grid to an answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu, QWidget

from knn_desktop.core.arrays import Bitmaps
from knn_desktop.core.bitmaps import pack, unpack
from knn_desktop.core.progress import Progress, part
from knn_desktop.core.settings import Metric, Settings, Split, SplitKind
from knn_desktop.messages import number, tr
from knn_desktop.reports import wording
from knn_desktop.storage.named import find
from knn_desktop.ui import files
from knn_desktop.ui.answer_panel import AnswerPanel
from knn_desktop.ui.digits.browser import Browser
from knn_desktop.ui.digits.easel import Easel
from knn_desktop.ui.digits.gallery import DIGITS, Gallery
from knn_desktop.ui.digits.library import TAUGHT, Library
from knn_desktop.ui.digits.neighbours import Neighbours
from knn_desktop.ui.digits.text_view import TextView
from knn_desktop.ui.evaluation.cases import case_sentence
from knn_desktop.ui.evaluation.panel import EvaluationPanel, Outcome
from knn_desktop.ui.jobs import Channel, Policy
from knn_desktop.ui.layouts import STRETCH, Scrolled, column, holder, row
from knn_desktop.ui.notice import Notice
from knn_desktop.ui.preferences import Preferences
from knn_desktop.ui.settings_form import SettingsForm
from knn_desktop.ui.widgets import ProgressBar, button, label, named, say, tab_widget
from knn_desktop.ui.workbench import workbench
from knn_desktop.workspace.dataset import Dataset, ImageData, Source, image_defaults
from knn_desktop.workspace.model import Model
from knn_desktop.workspace.recogniser import Reading, Recogniser
from knn_desktop.workspace.testing import Trial, run_trial

TAB = "digits"


class DigitsTab(QWidget):
    answered = Signal()

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.recogniser: Recogniser | None = None
        self.reading: Reading | None = None
        self._last_recogniser: Recogniser | None = None
        self._preferences, self._started = preferences, False
        self._teachings_before_stroke = 0
        self._fitting, self._answering = Channel(self), Channel(self, Policy.CATCH_UP)

        self.notice = Notice("digitsNotice")
        self.options = SettingsForm(TAB, preferences.settings(TAB, image_defaults(Metric.SHAPE)))
        self.easel = Easel(preferences, self.notice, self.options)
        self.grid = self.easel.grid
        self.answer = AnswerPanel("digitResult", large_letters=4)
        self.other = label(role="muted", wrap=True)
        self.teach_buttons = [
            named(
                button(d, partial(self._teach, d), "key"),
                tr("It’s a {digit}").format(digit=d),
                f"teach{d}",
            )
            for d in DIGITS
        ]
        self._teaching = holder(
            column(label(tr("Wrong? Teach it. It’s a…")), row(*self.teach_buttons, gap=2), gap=4)
        )
        self.neighbours = Neighbours()
        self.library = Library(preferences, self.notice)
        self.browser, self.gallery = Browser(self.library), Gallery(self.notice)
        self.text = TextView(self.grid)
        self.evidence = tab_widget(
            tr("Evidence"),
            {
                tr("Neighbours"): self.neighbours,
                tr("Examples"): self.browser,
                tr("Taught"): self.gallery,
                tr("As 0s and 1s"): self.text,
            },
        )
        self.evaluation = EvaluationPanel(TAB, Split(SplitKind.TEST), False, self.notice)
        self._lay_out()
        self._connect()
        self._ask()

    def prepare(self) -> None:
        """Load and compile in the background. Only the first call does anything."""
        if not self._started:
            self._started = True
            self.library.load()

    def undo(self) -> None:
        """Take back the last thing done, whether to the grid or to the taught drawings."""
        gallery = self.gallery
        if gallery.saving:
            return
        in_gallery = gallery.isAncestorOf(self.window().focusWidget() or self)
        if len(gallery.undoings) > (0 if in_gallery else self._teachings_before_stroke):
            gallery.undo.click()
        else:
            self.grid.undo()

    def showEvent(self, event: QShowEvent) -> None:
        self.prepare()

    def _lay_out(self) -> None:
        progress = ProgressBar(
            tr("Preparing…"), self.library.opening, self._fitting, only_when_busy=True
        )
        cancel = button(tr("Cancel"), self.library.opening.cancel, "link")
        cancel.hide()
        self.library.opening.busy_changed.connect(cancel.setVisible)
        answer = column(
            (Scrolled(holder(column(self.answer, STRETCH))), 1),
            row((progress, 1), cancel),
            self.other,
            self._teaching,
            gap=6,
        )
        cards = [(column(self.easel), 42), (answer, 24), (column(self.evidence), 34)]
        self.setLayout(column(self.notice, (workbench(cards, self.evaluation), 1)))

    def _connect(self) -> None:
        self.grid.changed.connect(self._grid_changed)
        self.easel.undo_asked.connect(self.undo)
        self.options.changed.connect(self._options_changed)
        self.library.examples_changed.connect(self._fit)
        self.library.test_set_changed.connect(self.evaluation.set_test_set)
        self.library.test_set_changed.connect(self.browser.show_test_set)
        self.gallery.changed.connect(self.library.show_taught)
        self.gallery.bitmap_chosen.connect(self._put_on_grid)
        self.browser.bitmap_chosen.connect(self._put_on_grid)
        self.evaluation.k_chosen.connect(self.options.choose_k)
        self.evaluation.case_chosen.connect(self._revisit)
        self.offer_opening(self.browser.open.menu(), self.library.open_examples)
        tests = self.evaluation.splits.choose_test.menu()
        self.offer_opening(tests, self.library.open_test_set)
        tests.addSeparator()
        for name in ("book-digits-test", "sample-digits-test"):
            known = find(name)
            assert known is not None
            tests.addAction(known.title, partial(self.library.open_test_set, Source(name)))

    def offer_opening(self, menu: QMenu, open_source: Callable[[Source], object]) -> None:
        def ask(dialog: Callable[[QWidget, str], Path | None]) -> None:
            if path := dialog(self, tr("Open a set of images")):
                open_source(Source(str(path)))

        menu.addAction(tr("A folder of drawings or pictures…"), lambda: ask(files.ask_folder))
        menu.addAction(tr("A zip, optdigits or MNIST file…"), lambda: ask(files.ask_file))

    def _grid_changed(self) -> None:
        self._teachings_before_stroke = len(self.gallery.undoings)
        self._ask()

    def _options_changed(self, settings: Settings) -> None:
        self._preferences.put_settings(TAB, settings)
        self._fit()

    def _fit(self) -> None:
        self.recogniser = None
        self._answering.cancel()
        self.evaluation.set_tester(None)
        if TAUGHT in self.library.sets:
            self.gallery.show_taught(self.library.sets[TAUGHT])
        if parts := self.library.chosen():
            work = partial(_fitted, parts, self.options.settings(), self._last_recogniser)
            self._fitting.run(work, self._adopt)
        else:
            self._fitting.cancel()
            self.browser.show_examples(None)
            self._ask()

    def _adopt(self, recogniser: Recogniser) -> None:
        self.recogniser = self._last_recogniser = recogniser
        self.browser.show_examples(recogniser.data)
        classes, test_set = set(recogniser.data.examples.classes), self.evaluation.test_set
        self._teaching.setVisible(not classes.isdisjoint(DIGITS))
        split = self.evaluation.splits.split()
        if (
            split.kind is SplitKind.TEST
            and test_set
            and classes.isdisjoint(test_set.examples.classes)
        ):
            # Testing someone's letters on digits would only count every case as an error.
            self.evaluation.splits.show_split(replace(split, kind=SplitKind.FOLDS))
        self.options.show_chosen_k(recogniser.chosen.classifier.k)
        self._ask()
        self.evaluation.set_tester(partial(_test_both, recogniser))

    def _ask(self) -> None:
        drawn = bool(self.grid.cells.any())
        for teach in self.teach_buttons:
            teach.setEnabled(drawn)
        if drawn and (recogniser := self.recogniser):
            bitmap = pack(self.grid.cells)[0]
            self._answering.run(lambda _: recogniser.read(bitmap), self._show)
            return
        self._answering.cancel()
        self.reading = None
        self.neighbours.show_reading(None)
        say(self.other, "")
        preparing = tr("Preparing the examples. The very first start takes a few seconds.")
        if self.library.sets and not self.library.chosen():
            self.answer.prompt(tr("No examples"), tr("Switch some on under Examples."))
        elif drawn:
            self.answer.prompt(tr("Preparing…"), preparing)
        else:
            hint = tr("The left button paints; the right button erases.")
            self.answer.prompt(tr("Draw a digit"), hint if self.recogniser else preparing)

    def _show(self, reading: Reading, context: str = "") -> None:
        self.reading = reading
        remarks = [note.text for note in reading.model.warnings]
        if reading.unlike:
            context = tr("This looks like none of the examples.")
        self.answer.show_answer(reading.model, reading.answer, remarks, context, reading.unlike)
        self.neighbours.show_reading(reading)
        say(self.other, _by_method(*reading.other) if reading.other else "")
        self.answered.emit()

    def _revisit(self, trial: Trial, case: int) -> None:
        def work(progress: Progress) -> Reading:
            classifier, bitmap = trial.result.revisit(case)
            return Reading(bitmap, Model(trial.data, classifier), classifier.answer(bitmap))

        self._put_on_grid(trial.result.tested.values[trial.result.rows[case]])
        self._answering.cancel()
        self._answering.run(work, lambda reading: self._show(reading, case_sentence(trial, case)))
        self.evidence.setCurrentWidget(self.neighbours)

    def _put_on_grid(self, bitmap: Bitmaps) -> None:
        self.grid.load(unpack(bitmap))

    def _teach(self, digit: str) -> None:
        self.gallery.teach(pack(self.grid.cells)[0], digit)


def _fitted(
    parts: list[ImageData], settings: Settings, last: Recogniser | None, progress: Progress
) -> Recogniser:
    unchanged = last and list(last.data.parts or (last.data,)) == parts
    data = last.data if last and unchanged else ImageData.combined(parts)
    return Recogniser.fitted(data, settings, progress, last)


def _test_both(
    recogniser: Recogniser, split: Split, test_set: Dataset | None, progress: Progress
) -> Outcome:
    trials = [
        run_trial(
            model.data,
            model.classifier.settings,
            split,
            test_set,
            n == 0,
            part(progress, n / 2, (n + 1) / 2),
            model.classifier.pool,
        )
        for n, model in enumerate((recogniser.chosen, recogniser.other))
    ]
    chosen, other = (
        _by_method(r.settings.metric, wording.errors_sentence(r.scores.errors, r.scores.tested))
        for r in (trial.result for trial in trials)
    )
    data = recogniser.data
    examples = tr("Examples: {names} ({n}).").format(names=data.title, n=number(len(data.examples)))
    return trials[0], [other, chosen, *wording.score_sentences(trials[0].result, data), examples]


def _by_method(metric: Metric, finding: str) -> str:
    return tr("{method}: {finding}").format(method=wording.metric_name(metric), finding=finding)
