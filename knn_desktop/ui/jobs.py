"""Work off the GUI thread. A job is a plain function of a progress callback."""

import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from knn_desktop.core.progress import Cancelled, Progress
from knn_desktop.messages import UserError

Result = TypeVar("Result")
_PROGRESS_SECONDS = 0.04


class Policy(Enum):
    """What a new job does to those before it."""

    REPLACE = auto()  # cancels them
    CATCH_UP = auto()  # lets the running one finish, so that answers flow while the user draws
    QUEUE = auto()  # waits its turn, and runs even if the window closes: for saving


@dataclass
class _Job:
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    cancelled: bool = False
    reported_at: float = 0


class Channel(QObject):
    """Runs one job at a time. Its signals and callbacks come on the GUI thread."""

    progressed = Signal(float)
    failed = Signal(str)
    busy_changed = Signal(bool)
    _posted = Signal(object)

    def __init__(self, parent: QObject, policy: Policy = Policy.REPLACE) -> None:
        super().__init__(parent)
        self._policy = policy
        self._lock = threading.Lock()
        self._waiting: deque[_Job] = deque()
        self._owed: list[_Job] = []
        self._worker: threading.Thread | None = None
        self._working = self._closed = False
        self._posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._owed)

    @property
    def has_thread(self) -> bool:
        """A cancelled job is no longer `busy`, but runs until it next reports progress."""
        return self._worker is not None and self._worker.is_alive()

    def run(self, work: Callable[[Progress], Result], done: Callable[[Result], object]) -> None:
        if self._closed:
            return
        job, was_busy = _Job(work, done), self.busy
        with self._lock:
            if self._policy is not Policy.QUEUE:
                self._drop(self._owed if self._policy is Policy.REPLACE else list(self._waiting))
            self._waiting.append(job)
            self._owed.append(job)
            idle, self._working = not self._working, True
        if idle:
            self._worker = threading.Thread(target=self._work, name="knn-job", daemon=True)
            self._worker.start()
        if not was_busy:
            self.busy_changed.emit(True)

    def later(self, seconds: float, action: Callable[[], object]) -> None:
        """A job that only lets the window paint first. Unlike a timer, a newer job cancels it."""
        self.run(lambda _: time.sleep(seconds), lambda _: action())

    def cancel(self) -> None:
        if self.busy:
            with self._lock:
                self._drop(self._owed)
            self.busy_changed.emit(False)

    def close(self) -> None:
        self._closed = True
        if self._policy is not Policy.QUEUE:
            self.cancel()

    def wait(self, seconds: float | None = None) -> bool:
        """Whether the thread has ended. Saving is waited for however long it takes."""
        if self._worker:
            self._worker.join(None if self._policy is Policy.QUEUE else seconds)
        return not self.has_thread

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
            outcome: Callable[[], object]
            try:
                outcome = partial(job.done, job.work(partial(self._report, job)))
            except Cancelled:
                continue
            except UserError as error:
                outcome = partial(self.failed.emit, str(error))
            except Exception:
                outcome = partial(self._fault, *sys.exc_info())
            self._posted.emit((job, outcome, True))

    def _report(self, job: _Job, done: float) -> None:
        if job.cancelled:
            raise Cancelled
        if (now := time.monotonic()) - job.reported_at > _PROGRESS_SECONDS:
            job.reported_at = now
            self._posted.emit((job, partial(self.progressed.emit, done), False))

    def _deliver(self, message: tuple[_Job, Callable[[], object], bool]) -> None:
        job, action, final = message
        # A message that was already queued still arrives after its job is cancelled.
        if job.cancelled or self._closed:
            return
        if final:
            self._owed = [other for other in self._owed if other is not job]
            if not self.busy:
                self.busy_changed.emit(False)
        action()

    def _fault(self, *exception: Any) -> None:
        self.failed.emit("")
        sys.excepthook(*exception)
