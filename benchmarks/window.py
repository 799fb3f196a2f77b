"""The window's speed, through real input events. Run it on a display, or under xvfb-run.

python -m benchmarks.window [SCENE...]
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import knn_desktop
from benchmarks import sets
from benchmarks.timing import hardware, shown
from knn_desktop.storage.kernel_cache import FOLDER_VARIABLE
from knn_desktop.storage.locations import home

LAUNCHES, USUAL_ROWS, COLUMNS = 7, 5_000, 20
_BARE = """
import os
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
import pyqtgraph
application = QApplication([])
plot = pyqtgraph.PlotWidget()
plot.show()
def ready():
    if not plot.windowHandle().isExposed():
        return QTimer.singleShot(1, ready)
    plot.repaint()
    print(flush=True)
    os._exit(0)
ready()
application.exec()
"""
_PROBE = [sys.executable, "-m", "benchmarks.window_probe"]
_HEADER = "| | measured | target | longest pause (target 50 ms) |\n|---|---|---|---|"


def _seconds_to_first_line(command: list[str]) -> float:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        process.stdout.readline()
        return time.perf_counter() - started


def _launch() -> None:
    commands = [sys.executable, "-c", _BARE], [*_PROBE, "first_answer"]
    runs = [[_seconds_to_first_line(command) for command in commands] for _ in range(LAUNCHES)]
    bare, ours = (statistics.median(seconds) for seconds in zip(*runs, strict=True))
    print(f"| to the first answer | {shown(ours)}, {ours / bare:.2f}× a bare window | 1.5× | |")


def _play(*words: object, quietly: bool = False) -> None:
    output = subprocess.DEVNULL if quietly else None
    subprocess.run([*_PROBE, *map(str, words)], check=True, stdout=output)


def main() -> None:
    print(hardware())
    # As an installer does, even where Python is told to write no bytecode.
    compileall.compile_dir(Path(knn_desktop.__file__).parent, quiet=1)
    os.environ.setdefault(FOLDER_VARIABLE, str(home() / "kernels"))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def table(rows: int) -> Path:
            return sets.saved_csv(folder / f"{rows}.csv", sets.varied(rows, COLUMNS, "mixed"))

        scenes: dict[str, Callable[[], None]] = {
            "launch": _launch,
            "built-in": lambda: _play("built_in"),
            "playground": lambda: _play("playground"),
            "mnist": lambda: _play("images", *sets.MNIST),
            f"{USUAL_ROWS}x{COLUMNS}": lambda: _play("table", table(USUAL_ROWS)),
            f"{10 * USUAL_ROWS}x{COLUMNS}": lambda: _play("table", table(10 * USUAL_ROWS)),
            f"{100 * USUAL_ROWS}x{COLUMNS}": lambda: _play("large", table(100 * USUAL_ROWS)),
        }
        # So that no scene pays for compiling.
        os.environ["KNN_DESKTOP_HOME"] = str(folder / "warming-up")
        _play("warm_up", table(USUAL_ROWS), quietly=True)
        for scene in sys.argv[1:] or scenes:
            os.environ["KNN_DESKTOP_HOME"] = str(folder / scene)
            print(f"\n### {scene}\n\n{_HEADER}", flush=True)
            scenes[scene]()


if __name__ == "__main__":
    main()
