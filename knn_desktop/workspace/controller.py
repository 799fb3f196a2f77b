"""One tab's state, and what follows from it: the data, the model, the answer and the test."""

import dataclasses
from collections import deque
from collections.abc import Container
from functools import partial
from pathlib import Path
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from knn_desktop.core.arrays import Array
from knn_desktop.core.progress import Progress
from knn_desktop.core.settings import Metric, Settings, Split, SplitKind, image_defaults
from knn_desktop.messages import Message
from knn_desktop.workspace import saved_work
from knn_desktop.workspace.dataset import Dataset
from knn_desktop.workspace.derived import Derived
from knn_desktop.workspace.jobs import Action, Channel, Policy
from knn_desktop.workspace.model import Explanation, Model, fit
from knn_desktop.workspace.shared import Shared
from knn_desktop.workspace.state import State
from knn_desktop.workspace.testing import TestRun, revisit, run_test

TabState = TypeVar("TabState", bound=State)
Data = TypeVar("Data", bound=Dataset)
Shown = TypeVar("Shown", bool, int, str)
UNDO_STEPS, _KNOWN_FILES = 200, 20
# From this many cells on, a test does not wait for the model, whose index it would reuse.
_LARGE = 1_000_000


class Controller(Generic[TabState, Data]):
    """A tab supplies `_load`, `_query`, `_ask` and `_fields_for`; the rest is the same for all."""

    # Whether every change is tested without being asked.
    tests_itself = False

    def __init__(self, shared: Shared, state: TabState) -> None:
        self.shared, self.state = shared, state
        self.previous: TabState | None = None
        # The tested case on show, until the user changes anything.
        self.case: tuple[TestRun, int] | None = None
        self.data: Derived[Data] = self.derived()
        self.test_set: Derived[Dataset] = self.derived()
        self.model: Derived[Model] = self.derived()
        self.answer: Derived[Explanation] = self.derived(Policy.CATCH_UP, quiet=True)
        # A test as it was run, and the same at the user's threshold, which needs no new search.
        self.test: Derived[TestRun] = self.derived()
        self.result: Derived[TestRun] = self.derived(Policy.CATCH_UP)
        self.opening = Channel(shared.jobs, self.update)
        self._undoings: deque[Action] = deque(maxlen=UNDO_STEPS)
        # Pasted or painted data that is in a file of the user's, and so needs no putting aside.
        self._filed: deque[object] = deque(maxlen=_KNOWN_FILES)
        self.is_started, self._test_asked, self._fit_waits = False, state.tested, False

    @property
    def settings(self) -> Settings:
        data = self.data.last
        return self.state.settings or (data.defaults() if data else self._usual_settings())

    @property
    def explanation(self) -> Explanation | None:
        """The answer to show: the last one, while the next is on its way."""
        return None if self.answer.problem else self.answer.last

    @property
    def is_testing(self) -> bool:
        return self.test.busy or self._test_asked

    @property
    def is_stale(self) -> bool:
        """Whether the result on show is of other data or settings. A threshold follows at once."""
        shown, run = self.result.last, self.test.current
        return shown is not None and (run is None or _tested(shown) != _tested(run))

    @property
    def answer_is_stale(self) -> bool:
        found = self.explanation
        return bool(found and not self.case and found.model is not self.model.current)

    @property
    def preparing(self) -> float | None:
        """How far the work before an answer has come, if any is under way."""
        if self.opening.busy:
            return self.opening.progress
        waiting = 0.0 if self._fit_waits else None
        return next((step.progress for step in self._steps() if step.busy), waiting)

    @property
    def is_cancelled(self) -> bool:
        return any(step.is_cancelled for step in self._steps())

    @property
    def can_undo(self) -> bool:
        return bool(self._undoings)

    def derived(self, policy: Policy = Policy.REPLACE, quiet: bool = False) -> Derived[Any]:
        """A quiet one leaves its problem to be shown in place of its result."""
        failed = (lambda _: None) if quiet else self.shared.complain
        return Derived(self.shared.jobs, self.update, failed, policy)

    def start(self) -> None:
        """Nothing is read or worked out before this, so a tab costs nothing until it is needed."""
        if not self.is_started:
            self.is_started = True
            self.update()

    def change(self, undoable: bool = False, **fields: Any) -> None:
        if undoable:
            before = {name: getattr(self.state, name) for name in fields}
            self.remember(partial(self.change, **before))
        if fields.keys() - {"view", "note"}:
            self.case = None
        self.state = replace(self.state, **fields)
        self.update()

    def adjust(self, **settings: Any) -> None:
        self.change(settings=dataclasses.replace(self.settings, **settings))

    def choose_metric(self, metric: Metric) -> None:
        """k and the votes suit one kind of distance, so another kind starts from its own."""
        now, data = self.settings, self.data.last
        if metric.for_images:
            self.change(settings=image_defaults(metric))
        elif Metric.LEARNED in (metric, now.metric):
            k = data.defaults(metric).k if data and metric is not Metric.LEARNED else None
            self.adjust(metric=metric, k=k)
        else:
            self.adjust(metric=metric)

    def view(self, name: str, default: Shown, allowed: Container[Shown] | None = None) -> Shown:
        value = self.state.view.get(name)
        if type(value) is type(default) and (allowed is None or value in allowed):
            return value
        return default

    def look(self, **shown: bool | int | str) -> None:
        self.change(view=self.state.view | shown)

    def remember(self, undoing: Action) -> None:
        self._undoings.append(undoing)

    def undo(self) -> None:
        if self._undoings:
            self._undoings.pop()()

    def count_as_saved(self, state: State) -> None:
        if state.holds_data:
            self._filed.append(state.own_data)

    def put_aside(self) -> None:
        """Keep data that is about to be replaced and that no file has, even past a restart."""
        if (old := self.state).holds_data and old.own_data not in self._filed:
            self.shared.write(lambda _: self.shared.session.keep(old))

    def replace_state(self, state: TabState) -> None:
        """Take up other work. What it replaces can be brought back."""
        old = self.previous = self.state
        if old.own_data != state.own_data:
            self.put_aside()
        self._undoings.clear()
        self.remember(partial(self.replace_state, old))
        for result in (self.data, self.test_set, self.model, self.answer, self.test, self.result):
            result.forget()
        self.state, self.case = state, None
        self.is_started, self._test_asked = True, state.tested
        self.update()

    def save(self, path: Path) -> None:
        state, data, test = self.state, self.data.current, self.test_set.current
        if data is None or self.test_set.busy:
            self.shared.complain(Message("There is nothing to save until the data is ready."))
            return
        self.shared.export(
            path,
            lambda path, progress: saved_work.save(path, state, data, test, progress),
            partial(self.count_as_saved, state),
        )

    def run_test(self) -> None:
        """Start now, or as soon as the data is ready."""
        self._retry_cancelled()
        self.test.again()
        self._test_asked = True
        self.change(tested=True, view=self.state.view | {"results": True})

    def resume(self) -> None:
        """Take up again what `cancel` stopped."""
        self._retry_cancelled()
        if self.test.current is None:
            self.test.again()
        self.update()

    def cancel_test(self) -> None:
        self._test_asked = False
        self.test.cancel()
        self.update()

    def cancel(self) -> None:
        """Stop opening or preparing."""
        self.opening.cancel()
        for step in self._steps():
            if step.current is None and not step.problem:
                step.cancel()
        self.cancel_test()

    def show_case(self, case: int) -> None:
        """Make a tested case the query, with the neighbours that decided it in that test."""
        run = self.result.last
        if run is None or run.data is not self.data.current:
            self.shared.tell(Message("The data has changed since this test. Run it again."))
            return
        query = run.result.tested.values[run.result.rows[case]]
        self.state, self.case = replace(self.state, **self._fields_for(query)), (run, case)
        self.update()

    def update(self) -> None:
        """Start whatever the state now calls for, and tell the listeners."""
        if self.is_started:
            self._load()
            data = self.data.current
            # A large table's first figure comes before its first model, which needs the same cores.
            self._fit_waits = _is_large(data) and self.model.last is None
            self.model.want(self._fit, data, self.settings, start=not self._fit_waits)
            self._want_test()
            self._fit_waits &= self.test.busy and self.test.current is None
            self.model.want(self._fit, data, self.settings, start=not self._fit_waits)
            self._want_answer()
            self._want_more()
        self.shared.notify()

    def _retry_cancelled(self) -> None:
        for step in self._steps():
            if step.is_cancelled:
                step.again()

    def _want_answer(self) -> None:
        query, model = self._query(), self.model.current
        if query is None or (self.model.current is None and self.preparing is None):
            self.answer.forget()
        elif self.case:
            self.answer.want(revisit, *self.case)
        else:
            self.answer.want(self._ask, model, query)

    def _want_test(self) -> None:
        data, split, settings = self.data.current, self.state.split, self.settings
        test_set = self.test_set.current if split.kind is SplitKind.TEST else None
        if split.kind is SplitKind.TEST and test_set is None:
            if data and self._test_asked and not self.test_set.busy:
                self._test_asked = False
                self.shared.complain(self.test_set.problem or Message("Choose a test set first."))
            data = None
        # A test that is under way starts again, so that its result is never born stale.
        asked = self._test_asked or self.test.busy or bool(data and self._tests_unasked(data))
        waits = self.model.busy and not _is_large(data)
        searched = dataclasses.replace(settings, positive=None, threshold=None)
        was_busy = self.test.busy
        self.test.want(
            self._test, data, searched, split, test_set, start=asked and (was_busy or not waits)
        )
        coming = self.preparing is not None or self.test_set.busy
        self._test_asked = asked and coming and not self.test.busy and self.test.current is None
        if self.test.current or self.result.last is None:
            self.result.want(_scored, self.test.last, settings.threshold, settings.positive)

    def _tests_unasked(self, data: Data) -> bool:
        return self.tests_itself and len(data.examples) >= Split().folds

    def _steps(self) -> tuple[Derived[Any], ...]:
        return self.data, self.model

    def _fit(self, data: Dataset, settings: Settings, progress: Progress) -> Model:
        return fit(data, settings, progress, self.model.last)

    def _test(
        self,
        data: Dataset,
        settings: Settings,
        split: Split,
        test_set: Dataset | None,
        progress: Progress,
    ) -> TestRun:
        model = self.model.last
        fits = model and model.data is data and model.settings.metric is settings.metric
        early = partial(self.test.adopt_early, (data, settings, split, test_set))
        return run_test(
            data,
            settings,
            split,
            test_set,
            progress,
            model=model if fits else None,
            curve=True,
            on_partial=early,
        )

    def _usual_settings(self) -> Settings:
        """Those to show before the data is there."""
        return Settings()

    def _load(self) -> None:
        """Ask for `data` and `test_set`."""
        raise NotImplementedError

    def _query(self) -> object:
        """What `_ask` takes, as a value that can be compared. None if nothing is given."""
        raise NotImplementedError

    def _ask(self, model: Model, query: Any, progress: Progress) -> Explanation:
        raise NotImplementedError

    def _fields_for(self, query: Array) -> dict[str, Any]:
        """The fields of the state that make this row or bitmap the query."""
        raise NotImplementedError

    def _want_more(self) -> None:
        """Ask for any results of the tab's own."""


def _is_large(data: Dataset | None) -> bool:
    return data is not None and data.examples.values.size >= _LARGE


def _tested(run: TestRun) -> object:
    settings = dataclasses.replace(run.result.settings, positive=None, threshold=None)
    return run.data, run.test, run.result.split, settings


def _scored(
    run: TestRun, threshold: float | None, positive: str | None, progress: Progress
) -> TestRun:
    if threshold is not None or positive is not None:
        run = run.with_threshold(threshold, positive)
    # Counted here, so that the window finds the figures ready.
    _ = run.result.scores, run.result.roc, run.result.curve
    return run
