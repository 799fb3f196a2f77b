"""Uses the installed program's window as a new user would, and fails unless each step works.

It runs both tests, draws a digit, saves the work and opens it again. The one argument is a folder
for the screenshots and the saved work.
"""

import os
import re
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import QMetaObject, QObject, QPoint, Qt, QTimer, Slot
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QMainWindow, QWidget

import knn_desktop
from knn_desktop.__main__ import main

PATIENCE_SECONDS = 200
LEFT = Qt.MouseButton.LeftButton
Steps = Iterator[None]


def until(condition: Callable[[], object]) -> Steps:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        yield


def pause(seconds: float) -> Steps:
    end = time.monotonic() + seconds
    yield from until(lambda: time.monotonic() > end)


class User(QObject):
    """Takes a step every 50 ms, while the program runs its own event loop."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self.steps = self.visit()
        self.finished = False

    @Slot()
    def step(self) -> None:
        try:
            next(self.steps)
        except StopIteration:
            self.finished = True
        except Exception:
            traceback.print_exc()
            self.photograph("failure")
            os._exit(1)
        else:
            QTimer.singleShot(50, self.step)

    def visit(self) -> Steps:
        (self.window,) = (w for w in QApplication.topLevelWidgets() if isinstance(w, QMainWindow))
        assert QTest.qWaitForWindowExposed(self.window)
        assert not self.window.windowIcon().pixmap(32).isNull()
        self.window.activateWindow()
        tabs = self.named("tabs")
        for index, name in enumerate(("dating", "digits")):
            tabs.setCurrentIndex(index)
            yield from self.run_test(name, tabs.currentWidget())
        yield from self.draw_save_and_reopen()
        for index in range(2, tabs.count()):
            tabs.setCurrentIndex(index)
            yield from pause(1)
            self.photograph(f"tab-{index + 1}")
        self.window.close()

    def run_test(self, name: str, tab: QWidget) -> Steps:
        def results() -> list[re.Match[str]]:
            texts = (label.text() for label in tab.findChildren(QLabel) if label.isVisible())
            return [m for text in texts if (m := re.search(r"(\d+) errors? in ([\d,]+)", text))]

        button = self.named(f"{name}Evaluate")
        yield from until(button.isEnabled)
        QTest.mouseClick(button, LEFT)
        yield from until(results)
        result = results()[0]
        print(f"{QApplication.platformName()}, {name}: {result[0]}", flush=True)
        assert int(result[1]) < 0.1 * int(result[2].replace(",", ""))
        yield from pause(0.5)
        self.photograph(name)

    def draw_save_and_reopen(self) -> Steps:
        grid, answer = self.named("paintGrid"), self.named("digitResult")
        seven = [QPoint(x, y) * grid.width() / 32 for x, y in ((8, 6), (24, 6), (13, 27))]
        QTest.mouseClick(self.named("clearGrid"), LEFT)
        QTest.mousePress(grid, LEFT, pos=seven[0])
        for point in seven[1:]:
            QTest.mouseMove(grid, point)
        QTest.mouseRelease(grid, LEFT, pos=seven[-1])
        yield from until(lambda: answer.text() == "7")
        self.photograph("drawn")
        work = self.folder / "digit.knn"
        yield from self.choose_file("Ctrl+Shift+S", work)
        yield from until(work.exists)
        QTest.mouseClick(self.named("clearGrid"), LEFT)
        yield from until(lambda: answer.text() != "7")
        yield from self.choose_file("Ctrl+O", work)
        yield from until(lambda: answer.text() == "7")
        print("A 7 was drawn, read, saved and opened again.", flush=True)

    def choose_file(self, keys: str, path: Path) -> Steps:
        self.window.activateWindow()
        yield from until(self.window.isActiveWindow)
        # Later, since the dialog may keep the call until it closes.
        QTimer.singleShot(0, lambda: QTest.keySequence(self.window, QKeySequence(keys)))
        yield from until(lambda: isinstance(QApplication.activeModalWidget(), QFileDialog))
        dialog = QApplication.activeModalWidget()
        name = dialog.findChild(QLineEdit)
        name.setText(str(path))
        QTest.keyClick(name, Qt.Key.Key_Return)

    def named(self, name: str) -> QWidget:
        return self.window.findChild(QWidget, name)

    def photograph(self, name: str) -> None:
        self.window.grab().save(str(self.folder / f"{name}.png"))


if __name__ == "__main__":
    if not Path(knn_desktop.__file__).is_relative_to(sys.prefix):
        sys.exit(f"This is not the installed package: {knn_desktop.__file__}")
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    user = User(Path(sys.argv.pop()).absolute())
    QMetaObject.invokeMethod(user, "step", Qt.ConnectionType.QueuedConnection)
    sys.exit(main() or not user.finished)
