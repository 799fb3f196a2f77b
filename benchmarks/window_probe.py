"""One scene of `benchmarks.window`, played in the real program."""

import os
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

from PySide6.QtCore import QCoreApplication, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from knn_desktop import __main__ as program

STARTED = time.perf_counter()


class Probe:
    def __init__(self, window: Any) -> None:
        self.window = window
        self._beats: list[float] = []
        self._heart = QTimer(window, interval=1, timerType=Qt.TimerType.PreciseTimer)
        self._heart.timeout.connect(lambda: self._beats.append(time.perf_counter()))
        self._heart.start()

    def first_answer(self) -> None:
        self._until(lambda: self.window.dating.explorer.verdict)
        self.window.repaint()
        print(flush=True)

    def digits_ready(self) -> None:
        self._until(lambda: self.window.dating.explorer.verdict)
        with self._watch("from the first answer until the digits are ready"):
            self._until(lambda: self.window.digits.recogniser)
        print(f"  digits ready {time.perf_counter() - STARTED:.2f} s after launch")
        self._settle()
        self._memory()

    def built_in(self) -> None:
        self._settle()
        self._type(self.window.dating.explorer, "keystroke")
        self.window.turn_to(self.window.digits)
        self._settle()
        self._draw("stroke")
        self._memory()

    def images(self, examples: str, test: str) -> None:
        from knn_desktop.workspace.dataset import Source

        digits = self.window.digits
        self._open(examples)
        digits.library.open_test_set(Source(test))
        self._settle()
        self._draw("stroke")
        self._test(digits.evaluation)
        digits.evaluation.splits.kind.setCurrentIndex(0)
        self._during_test(digits.evaluation, self._draw)

    def table(self, path: str) -> None:
        self._open(path)
        explorer = self.window.your_data.desk.explorer
        self._type(explorer, "keystroke")
        with self._watch("dragging on the plot"):
            self._drag(explorer.plot.scatter.viewport(), explorer, "drag")
            self._settle()
        self._test(explorer.evaluation)
        self._during_test(explorer.evaluation, lambda name: self._type(explorer, name))

    def _open(self, location: str) -> None:
        from knn_desktop.workspace.dataset import Source

        self._settle()
        with self._watch("opening (a table: with its plot and first test)"):
            self.window.arrivals.open(Source(location))
            self._settle()

    def _test(self, panel: Any) -> None:
        moves = [time.perf_counter()]
        panel.progress.valueChanged.connect(lambda: moves.append(time.perf_counter()))
        with self._watch("test"):
            self._click(panel.start)
            self._settle()
        print(f"  progress: longest wait {_longest_gap(moves):.0f} ms")

    def _during_test(self, panel: Any, act: Callable[[str], None]) -> None:
        from knn_desktop.ui.jobs import Channel

        def keep_testing() -> None:
            if not panel.cancel.isEnabled():
                panel.run()

        self._heart.timeout.connect(keep_testing)
        self._pause(0.05)
        act("input during a test")
        self._until(panel.cancel.isEnabled)
        self._heart.timeout.disconnect(keep_testing)
        started = time.perf_counter()
        self._click(panel.cancel)
        self._until(lambda: all(channel.wait(0) for channel in panel.findChildren(Channel)))
        print(f"  cancel: {1000 * (time.perf_counter() - started):.0f} ms")
        self._memory()

    def _type(self, explorer: Any, name: str) -> None:
        field = explorer.form.fields[0]

        def press(step: int) -> None:
            field.selectAll()
            QTest.keyClick(field, "1234567"[step % 7])

        self._latency(name, press, lambda: explorer.verdict)

    def _draw(self, name: str) -> None:
        digits = self.window.digits
        self._click(digits.easel.clear)
        self._drag(digits.grid, digits, name)

    def _drag(self, widget: Any, tab: Any, name: str) -> None:
        def point(step: int) -> QPoint:
            line, place = divmod(step, 7)
            across, down = 0.25 + 0.1 * (6 - place if line % 2 else place), 0.08 + 0.125 * line
            return QPoint(int(across * widget.width()), int(down * widget.height()))

        def result() -> object:
            return tab.reading if tab is self.window.digits else tab.verdict

        QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=point(0))
        self._pause(0.1)
        self._latency(name, lambda step: QTest.mouseMove(widget, point(step + 1)), result)
        QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=point(40))

    def _latency(self, name: str, act: Callable[[int], None], result: Callable[[], object]) -> None:
        """From each input event until its answer has been painted."""
        waits = []
        for step in range(40):
            before, started = result(), time.perf_counter()
            act(step)
            self._until(lambda before=before: result() is not before)
            for _ in range(2):
                QCoreApplication.sendPostedEvents()
            waits.append(1000 * (time.perf_counter() - started))
            self._pause(0.03)
        print(f"  {name}: median {statistics.median(waits):.1f} ms, longest {max(waits):.0f} ms")

    @contextmanager
    def _watch(self, name: str) -> Iterator[None]:
        self._beats = [time.perf_counter()]
        yield
        seconds = time.perf_counter() - self._beats[0]
        print(f"  {name}: {seconds:.2f} s, longest pause {_longest_gap(self._beats):.0f} ms")

    def _click(self, button: Any) -> None:
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def _settle(self) -> None:
        from knn_desktop.ui.jobs import Channel

        while True:
            self._pause(0.2)
            channels = self.window.findChildren(Channel)
            if not any(channel.busy for channel in channels):
                return
            self._until(lambda each=channels: not any(channel.busy for channel in each))

    def _pause(self, seconds: float) -> None:
        end = time.perf_counter() + seconds
        self._until(lambda: time.perf_counter() > end)

    def _until(self, condition: Callable[[], object]) -> None:
        deadline = time.perf_counter() + 60
        while not condition():
            if time.perf_counter() > deadline:
                raise TimeoutError
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def _memory(self) -> None:
        # getrusage would report the parent's peak, which a child inherits.
        peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
        print(f"  peak memory {int(peak) / 1024:.0f} MiB")


def _longest_gap(times: list[float]) -> float:
    return 1000 * max(later - earlier for earlier, later in pairwise(times))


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
