"""Retakes the pictures in docs/screenshots, from the built-in data alone."""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication

from knn_desktop.core import brush
from knn_desktop.ui.application import Session, prepare_application
from knn_desktop.ui.jobs import Channel
from knn_desktop.ui.language import Language
from knn_desktop.ui.theme import Theme
from knn_desktop.ui.window import Window
from knn_desktop.workspace.dataset import Source

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "screenshots"
SIZE = 1280, 760
A_TWO = [(9, 11), (11, 7), (16, 5), (21, 7), (22, 12), (18, 18), (9, 26), (16, 25), (25, 26)]


def settle(window: Window) -> None:
    quiet_since = time.monotonic()
    while time.monotonic() - quiet_since < 0.5:
        QApplication.processEvents()
        time.sleep(0.005)
        if any(channel.busy for channel in window.findChildren(Channel)):
            quiet_since = time.monotonic()


def shoot(window: Window, name: str) -> None:
    window.resize(*SIZE)
    settle(window)
    window.run_test()
    settle(window)
    window.grab().save(str(FOLDER / f"{name}.png"))


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    prepare_application()
    QLocale.setDefault(QLocale("en_GB"))
    session = Session()
    window = session.window
    window.set_theme(Theme.LIGHT)
    window.dating.explorer.set_query(np.array([26000, 7, 0.5]))
    shoot(window, "dating")
    window.turn_to(window.digits)
    window.digits.grid.load(brush.trail(np.array(A_TWO, float), brush.DEFAULT_WIDTH))
    shoot(window, "digits")
    window.set_theme(Theme.DARK)
    window.arrivals.open(Source("penguins"))
    shoot(window, "your-data")
    window.set_theme(Theme.LIGHT)
    window.turn_to(window.dating)
    window.set_language(Language.CHINESE)
    QApplication.processEvents()
    shoot(session.window, "dating-zh")
    session.window.close()
    session.wait_for_jobs(30)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["KNN_DESKTOP_HOME"] = home
        main()
