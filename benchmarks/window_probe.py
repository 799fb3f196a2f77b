"""One scene of `benchmarks.window`, played in the real program. It prints rows of a table."""

import os
import statistics
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QEventLoop, QMimeData, QPoint, Qt, QTimer, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from knn_desktop import __main__ as program

LEFT, EVENTS, PLAYGROUND_POINTS = Qt.MouseButton.LeftButton, 40, 500
_PATIENCE_SECONDS, _QUIET_SECONDS = 300, 0.3


class Probe:
    def __init__(self, window: Any) -> None:
        self.window, self.workspace = window, window.workspace
        self._beats: list[float] = []
        self._heart = QTimer(window, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._heart.timeout.connect(lambda: self._beats.append(time.perf_counter()))
        self._heart.start()

    def first_answer(self) -> None:
        self._until(lambda: self.workspace.dating.explanation)
        self.window.repaint()
        print(flush=True)

    def warm_up(self, path: str) -> None:
        self._drop(path)
        self._turn_to(self.workspace.playground)

    def built_in(self) -> None:
        self._until(lambda: self.workspace.dating.explanation)
        with self._timed("from the first answer until the digits are ready"):
            self._until(lambda: self.workspace.digits.model.current)
        self._settle()
        self._type("keystroke", self.window.dating.form, "16 ms")
        self._turn_to(self.workspace.digits)
        self._draw("stroke", "16 ms")
        self._memory("400 MB")

    def playground(self) -> None:
        tab, playground = self.window.playground, self.workspace.playground
        self._settle()
        with self._timed("turning to the tab"):
            self.workspace.turn_to(playground)
            self._until(lambda: tab.canvas.shaded)
        for label in range(PLAYGROUND_POINTS // 100 - 2):
            playground.look(**{"class": label})
            playground.add((n * 0.618 % 1 * 5 + 5 * label, n / 10) for n in range(100))
        self._settle()
        canvas, slider = tab.canvas, tab.k.slider
        held = canvas.position_of(playground.state.placed[0][:2]).toPoint()
        moves = [_zigzag(canvas, step) for step in range(EVENTS)]
        self._drag("dragging a point", canvas, held, moves, lambda: canvas.shaded, "33 ms")
        middle, width = slider.height() // 2, slider.width()
        moves = [QPoint(20 + (width - 30) * step // EVENTS, middle) for step in range(EVENTS)]
        name = f"dragging k from 1 to {slider.maximum()}"
        self._drag(name, slider, QPoint(10, middle), moves, lambda: canvas.shaded, "33 ms")

    def images(self, examples: str, test: str) -> None:
        from knn_desktop.workspace.dataset import Source

        self._settle()
        with self._timed("opening"):
            self._drop(examples)
        self._draw("stroke", "50 ms")
        with self._timed("opening the test set, and its test"):
            self.workspace.digits.open_test_set(Source(test))
            self.workspace.digits.run_test()
            self._settle()
        self._cancel(self.window.digits.test.controls)
        self._memory()

    def table(self, path: str) -> None:
        self._first_figure(path)
        with self._timed("the rest of How good"):
            self._settle()
        tab, saved = self.window.your_data, Path(path).with_suffix(".knn")
        for page in range(1, tab.tabs.count()):
            with self._timed(tab.tabs.tabText(page)):
                QTest.mouseClick(tab.tabs, LEFT, pos=tab.tabs.tabRect(page).center())
                self._settle()
            if form := getattr(tab.pages[page].content, "form", None):
                self._type("keystroke", form, "50 ms")
        tab.tabs.setCurrentIndex(0)
        self._cancel(tab.pages[0].content.controls)
        with self._timed("saving"):
            self.workspace.save(saved)
            self._settle()
        self._first_figure(str(saved), name="reopening, to the first figure")
        self._memory()

    def large(self, path: str) -> None:
        self._first_figure(path, "3 s")
        self._cancel(self.window.your_data.pages[0].content.controls)
        self._memory()

    def _first_figure(
        self, path: str, target: str = "", name: str = "drop to first figure"
    ) -> None:
        self._settle()
        result = self.workspace.your_data.result
        before = result.last
        with self._timed(name, target):
            self._drop(path, wait=False)
            self._until(lambda: result.last and result.last is not before)

    def _drop(self, path: str, wait: bool = True) -> None:
        content = QMimeData()
        content.setUrls([QUrl.fromLocalFile(str(Path(path).absolute()))])
        self.window.drops.take(content)
        if wait:
            self._settle()

    def _turn_to(self, tab: Any) -> None:
        self.workspace.turn_to(tab)
        self._settle()

    def _cancel(self, controls: Any) -> None:
        """Until the test's thread has really ended."""
        self.workspace.current.cancel()
        self._until(_no_job_runs)
        QTest.mouseClick(controls.start, LEFT)
        test = self.workspace.current.test
        self._until(lambda: test.current or (test.progress or 0) > 0.06)
        with self._timed("Cancel", "200 ms"):
            self.workspace.current.cancel()
            self._until(_no_job_runs)

    def _type(self, name: str, form: Any, target: str) -> None:
        field = next(each for each in form.fields.values() if hasattr(each, "selectAll"))

        def press(step: int) -> None:
            field.selectAll()
            QTest.keyClick(field, "1234567"[step % 7])

        self._latency(name, press, lambda: self.workspace.current.explanation, target)

    def _draw(self, name: str, target: str) -> None:
        grid, digits = self.window.digits.grid, self.workspace.digits
        first, *moves = (_zigzag(grid, step) for step in range(EVENTS + 1))
        self._drag(name, grid, first, moves, lambda: digits.explanation, target)

    def _drag(
        self,
        name: str,
        widget: Any,
        first: QPoint,
        moves: list[QPoint],
        result: Callable[[], object],
        target: str,
    ) -> None:
        QTest.mousePress(widget, LEFT, pos=first)
        self._settle()
        self._latency(name, lambda step: QTest.mouseMove(widget, moves[step]), result, target)
        QTest.mouseRelease(widget, LEFT, pos=moves[-1])
        self._settle()

    def _latency(
        self, name: str, act: Callable[[int], None], result: Callable[[], object], target: str
    ) -> None:
        """From each input event until its result has been painted."""
        waits, self._beats = [], [time.perf_counter()]
        for step in range(EVENTS):
            before, started = result(), time.perf_counter()
            act(step)
            self._until(lambda before=before: result() is not before)
            # A plot takes a few rounds to pass an update on to its window.
            for _ in range(3):
                QCoreApplication.sendPostedEvents()
            waits.append(time.perf_counter() - started)
            self._pause(0.02)
        self._report(f"{name}, median", statistics.median(waits), target)

    @contextmanager
    def _timed(self, name: str, target: str = "") -> Iterator[None]:
        self._beats, self._idled = [time.perf_counter()], 0.0
        yield
        self._report(name, time.perf_counter() - self._beats[0] - self._idled, target)

    def _report(self, name: str, seconds: float, target: str) -> None:
        pause = max(b - a for a, b in pairwise([*self._beats, time.perf_counter()]))
        taken = f"{seconds:.2f} s" if seconds >= 1 else f"{1000 * seconds:.0f} ms"
        print(f"| {name} | {taken} | {target} | {1000 * pause:.0f} ms |", flush=True)

    def _settle(self) -> None:
        """Some work starts only after a short rest, so one quiet moment does not prove much."""
        jobs = self.workspace.shared.jobs
        while True:
            self._until(lambda: not jobs.busy)
            quiet = time.perf_counter()
            self._until(lambda end=quiet + _QUIET_SECONDS: jobs.busy or time.perf_counter() > end)
            if not jobs.busy:
                self._idled = time.perf_counter() - quiet
                return

    def _pause(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        self._until(lambda: time.perf_counter() > end)

    def _until(self, condition: Callable[..., object]) -> None:
        deadline = time.perf_counter() + _PATIENCE_SECONDS
        while not condition():
            if time.perf_counter() > deadline:
                raise TimeoutError
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def _memory(self, target: str = "") -> None:
        # getrusage would report the parent's peak, which a child inherits.
        peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
        print(f"| peak memory | {int(peak) * 1024 / 1e6:.0f} MB | {target} | |")


def _zigzag(widget: Any, step: int) -> QPoint:
    line, place = divmod(step, 7)
    across, down = 0.25 + 0.1 * (6 - place if line % 2 else place), 0.08 + 0.125 * line
    return QPoint(int(across * widget.width()), int(down * widget.height()))


def _no_job_runs() -> bool:
    return all(thread.name != "knn-job" for thread in threading.enumerate())


def main() -> None:
    """Start as the program does, and play the scene in place of the event loop."""
    scene, *arguments = sys.argv[1:]
    del sys.argv[1:]

    def play(application: QApplication) -> None:
        (window,) = (each for each in application.topLevelWidgets() if hasattr(each, "dating"))
        getattr(Probe(window), scene)(*arguments)
        sys.stdout.flush()
        os._exit(0)

    QApplication.exec = play
    program.main()


if __name__ == "__main__":
    main()
