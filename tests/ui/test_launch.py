"""The program as a process of its own."""

import ctypes
import os
import subprocess
import sys
import textwrap

import pytest

from knn_desktop.ui import launch

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt brings its libraries")


def run_window(steps, folder, **environment):
    """Start the real program in `folder`, and run `steps` once it has its first answer."""
    script = f"""
import os, sys
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QSlider
from PySide6.QtTest import QTest
from knn_desktop.__main__ import main
from knn_desktop.ui.shell import application

def steps(window):
{textwrap.indent(textwrap.dedent(steps), "    ")}

class Driven(application.Program):
    def __init__(self):
        super().__init__()
        self.workspace.shared.listeners.append(self.drive)

    def drive(self):
        sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit(3))
        if self.workspace.dating.explanation:
            self.workspace.shared.listeners.remove(self.drive)
            steps(self.window)

application.Program = Driven
sys.exit(main())
"""
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=folder,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    assert "Traceback" not in done.stderr
    return done.stdout.strip()


def test_the_first_answer_needs_no_heavy_library(tmp_path):
    steps = """
        print(*{"numba", "pyarrow", "PIL", "scipy"} & sys.modules.keys(), "none")
        window.close()
    """
    assert run_window(steps, tmp_path) == "none"


def test_closing_during_an_evaluation_exits_cleanly(tmp_path, home):
    steps = """
        window.tabs.setCurrentIndex(1)
        panel = window.digits.test.controls
        panel.kind.setCurrentIndex(0)
        panel.progress.valueChanged.connect(lambda: QTimer.singleShot(50, window.close))
        QTest.mouseClick(panel.start, Qt.MouseButton.LeftButton)
        print("started", flush=True)
    """
    assert run_window(steps, tmp_path) == "started"
    assert not (home / "faults.log").exists()


@pytest.mark.parametrize("scale", ["1.5", "2"])
def test_the_last_cell_at_a_scale_factor(tmp_path, scale):
    steps = """
        window.tabs.setCurrentIndex(1)
        window.findChild(QSlider, "brushSize").setValue(1)
        grid = window.digits.grid
        QTest.mouseClick(grid, Qt.MouseButton.LeftButton, pos=grid.rect().bottomRight())
        print(grid.devicePixelRatio(), *grid.cells.nonzero(), flush=True)
        window.close()
    """
    assert run_window(steps, tmp_path, QT_SCALE_FACTOR=scale) == f"{float(scale)} [31] [31]"


@on_linux
def test_no_display_points_to_the_command_line(monkeypatch, capsys):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    assert launch.launch(None) == 1
    assert "evaluate" in capsys.readouterr().err


@on_linux
def test_missing_libraries_are_named(monkeypatch, capsys):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "unused")

    def load(library):
        if library == "libxcb-icccm.so.4":
            raise OSError

    monkeypatch.setattr(ctypes, "CDLL", load)
    assert launch.launch(None) == 1
    assert capsys.readouterr().err.endswith("apt-get install libxcb-icccm4\n")
