"""A result that follows from some inputs, and is worked out again when they change."""

from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from knn_desktop.messages import Text
from knn_desktop.workspace.jobs import Action, Channel, Jobs, Policy

Value = TypeVar("Value")
Inputs = tuple[Any, ...]


class Derived(Generic[Value]):
    def __init__(
        self, jobs: Jobs, changed: Action, failed: Callable[[Text], object], policy: Policy
    ) -> None:
        # The latest result. It stays while the next is on its way, and if that fails.
        self.last: Value | None = None
        self.problem: Text | None = None
        # Whether `last` came early from a job that has not finished.
        self.is_early = False
        self._jobs, self._changed, self._failed = jobs, changed, failed
        self._channel = Channel(jobs, changed, policy)
        self._wanted: Inputs | None = None
        self._tried: Inputs | None = None
        self._cancelled: Inputs | None = None
        self._last_inputs: Inputs | None = None

    @property
    def current(self) -> Value | None:
        """The result for the present inputs, if it is there."""
        return self.last if self._wanted and self._wanted == self._last_inputs else None

    @property
    def busy(self) -> bool:
        return self._channel.busy

    @property
    def is_cancelled(self) -> bool:
        return self._tried is not None and self._tried is self._cancelled

    @property
    def progress(self) -> float | None:
        return self._channel.progress if self.busy else None

    def want(self, work: Callable[..., Value | None], *inputs: Any, start: bool = True) -> None:
        """Have `work(*inputs, progress)` run, once. It waits while the first input is None."""
        wanted = None if inputs[0] is None else inputs
        if wanted != self._wanted:
            self._wanted, self._tried, self.problem = wanted, None, None
            if wanted is None or not start or self.current is not None:
                self._channel.cancel()
        if wanted and start and self._tried is None and (self.current is None or self.is_early):
            self._tried = wanted
            done, failed = partial(self.adopt, *wanted), partial(self._fail, wanted)
            self._channel.run(partial(work, *wanted), done, failed)

    def adopt(self, *inputs_and_value: Any) -> None:
        """Take a result that is already there: its inputs, and then the result itself."""
        self._last_inputs, self.last = inputs_and_value[:-1], inputs_and_value[-1]
        self.is_early = False

    def adopt_early(self, inputs: Inputs, value: Value) -> None:
        """For a job that has something to show before it ends. It may be called on any thread."""

        def adopt() -> None:
            if self.busy and inputs == self._wanted:
                self._last_inputs, self.last, self.is_early = inputs, value, True
                self._changed()

        self._jobs.post(adopt)

    def cancel(self) -> None:
        """It is not tried again until its inputs change, or `again` is called."""
        self._channel.cancel()
        self._tried = self._cancelled = self._wanted

    def again(self) -> None:
        """Count the result as out of date, so that the next `want` works it out afresh."""
        self._channel.cancel()
        self._wanted = self._tried = self._last_inputs = None

    def forget(self) -> None:
        self.again()
        self.last, self.is_early = None, False

    def _fail(self, inputs: Inputs, problem: Text) -> None:
        if inputs == self._wanted:
            self.problem = problem
            self._failed(problem)
