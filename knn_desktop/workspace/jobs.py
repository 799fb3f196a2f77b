"""Work on other threads. A job is a plain function of a progress callback."""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar
from weakref import WeakSet

from knn_desktop.core.progress import Cancelled, Progress
from knn_desktop.messages import Message, Text, UserError

Result = TypeVar("Result")
Action = Callable[[], object]
_PROGRESS_SECONDS = 0.04


class Policy(Enum):
    """What a new job does to those before it."""

    REPLACE = auto()  # cancels them
    CATCH_UP = auto()  # lets the running one finish, so that answers flow while the user draws
    QUEUE = auto()  # waits its turn, and runs even if the program is closing: for saving


class Jobs:
    """Carries the outcomes of all jobs to the one thread that owns the workspace."""

    def __init__(self) -> None:
        self.channels: WeakSet[Channel] = WeakSet()
        self.closed = False
        # Called on a worker. It must get the owning thread to call `deliver`.
        self.wake: Action = lambda: None
        self._posted: SimpleQueue[Action] = SimpleQueue()

    @property
    def busy(self) -> bool:
        return any(channel.busy for channel in self.channels)

    def post(self, action: Action) -> None:
        self._posted.put(action)
        self.wake()

    def deliver(self) -> None:
        """One outcome for each `wake`, so that a window can paint in between."""
        if not self._posted.empty():
            self._posted.get()()

    def finish(self) -> None:
        """Deliver until no job is left, for an owner that has no event loop."""
        while self.busy:
            self._posted.get()()

    def close(self, seconds: float) -> bool:
        """Whether all threads ended in time. Saving is waited for however long it takes."""
        self.closed = True
        for channel in self.channels:
            if channel.policy is not Policy.QUEUE:
                channel.cancel()
        deadline = time.monotonic() + seconds
        ended = [channel.wait(max(0, deadline - time.monotonic())) for channel in self.channels]
        return all(ended)


@dataclass
class _Job:
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    failed: Callable[[Text], object]
    cancelled: bool = False
    reported_at: float = 0


class Channel:
    """Runs one job at a time. Every callback comes on the owning thread."""

    def __init__(self, jobs: Jobs, changed: Action, policy: Policy = Policy.REPLACE) -> None:
        """`changed` is called after each step of progress and each outcome."""
        self.policy = policy
        self.progress = 0.0
        self._jobs, self._changed = jobs, changed
        self._lock = threading.Lock()
        self._waiting: deque[_Job] = deque()
        self._owed: list[_Job] = []
        self._worker: threading.Thread | None = None
        self._working = False
        jobs.channels.add(self)

    @property
    def busy(self) -> bool:
        return bool(self._owed)

    def run(
        self,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        failed: Callable[[Text], object],
    ) -> None:
        if self._jobs.closed:
            return
        job, self.progress = _Job(work, done, failed), 0.0
        with self._lock:
            if self.policy is not Policy.QUEUE:
                self._drop(self._owed if self.policy is Policy.REPLACE else list(self._waiting))
            self._waiting.append(job)
            self._owed.append(job)
            idle, self._working = not self._working, True
        if idle:
            self._worker = threading.Thread(target=self._work, name="knn-job", daemon=True)
            self._worker.start()

    def cancel(self) -> None:
        """The job is no longer `busy`, but runs until it next reports progress."""
        with self._lock:
            self._drop(self._owed)

    def wait(self, seconds: float) -> bool:
        if self._worker is None:
            return True
        self._worker.join(None if self.policy is Policy.QUEUE else seconds)
        return not self._worker.is_alive()

    def _drop(self, jobs: list[_Job]) -> None:
        for job in jobs:
            job.cancelled = True
        self._owed = [job for job in self._owed if not job.cancelled]
        self._waiting.clear()

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._working = False
                    return
                job = self._waiting.popleft()
            outcome: Action
            try:
                outcome = partial(job.done, job.work(partial(self._report, job)))
            except Cancelled:
                continue
            except UserError as error:
                outcome = partial(job.failed, error.args[0])
            except MemoryError:
                text = Message("There is not enough memory for this. Try fewer rows or columns.")
                outcome = partial(job.failed, text)
            except Exception:
                outcome = partial(_fault, job, *sys.exc_info())
            self._jobs.post(partial(self._deliver, job, outcome, True))

    def _report(self, job: _Job, done: float) -> None:
        if job.cancelled:
            raise Cancelled
        if (now := time.monotonic()) - job.reported_at > _PROGRESS_SECONDS:
            job.reported_at = now
            step = partial(setattr, self, "progress", done)
            self._jobs.post(partial(self._deliver, job, step, False))

    def _deliver(self, job: _Job, action: Action, final: bool) -> None:
        # What was already posted still arrives after its job is cancelled.
        if job.cancelled or self._jobs.closed:
            return
        if final:
            self._owed = [other for other in self._owed if other is not job]
        action()
        self._changed()


def _fault(job: _Job, *exception: Any) -> None:
    job.failed(Message("Something went wrong in the program."))
    sys.excepthook(*exception)
