"""Retakes the pictures in docs/screenshots, from the built-in data alone."""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication

from knn_desktop.core import brush
from knn_desktop.storage.kernel_cache import use_kernel_cache
from knn_desktop.ui.shell.application import Program, prepare_application
from knn_desktop.ui.shell.language import Language
from knn_desktop.ui.widgets.theme import Theme
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.your_data import WHAT_MATTERS

FOLDER = Path(__file__).resolve().parents[1] / "docs" / "screenshots"
SIZE = 1280, 720
A_TWO = [(9, 11), (11, 7), (16, 5), (21, 7), (22, 12), (18, 18), (9, 26), (16, 25), (25, 26)]


def shoot(program: Program, name: str) -> None:
    QApplication.processEvents()  # a change of language replaces the window
    program.window.resize(*SIZE)
    quiet_since = time.monotonic()
    while time.monotonic() - quiet_since < 0.5:
        QApplication.processEvents()
        time.sleep(0.005)
        if program.workspace.shared.jobs.busy:
            quiet_since = time.monotonic()
    program.window.grab().save(str(FOLDER / f"{name}.png"))


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    use_kernel_cache()
    prepare_application()
    QLocale.setDefault(QLocale("en_GB"))
    program = Program()
    workspace = program.workspace
    program.window.set_theme(Theme.LIGHT)
    workspace.dating.type_in({"miles": 26_000.0, "games": 7.0})
    workspace.dating.run_test()
    shoot(program, "dating")
    workspace.turn_to(workspace.digits)
    workspace.digits.draw(brush.trail(np.array(A_TWO, float), brush.DEFAULT_WIDTH))
    shoot(program, "digits")
    workspace.turn_to(workspace.playground)
    shoot(program, "playground")
    workspace.open(Source("penguins"))
    shoot(program, "your-data")
    program.window.set_theme(Theme.DARK)
    workspace.your_data.look(page=WHAT_MATTERS)
    shoot(program, "what-matters")
    program.window.set_theme(Theme.LIGHT)
    program.window.set_language(Language.CHINESE)
    shoot(program, "what-matters-zh")
    program.close(30)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["KNN_DESKTOP_HOME"] = home
        main()
