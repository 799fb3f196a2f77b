"""The window's speed, through real input events. Run it on a display, or under xvfb-run.

python -m benchmarks.window [SCENE...]
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import sets
from benchmarks.timing import hardware, shown

LAUNCHES = 9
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


def seconds_to_first_line(command: list[str]) -> float:
    started = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        process.stdout.readline()
        return time.perf_counter() - started


def launch() -> None:
    commands = [sys.executable, "-c", _BARE], [*_PROBE, "first_answer"]
    runs = [[seconds_to_first_line(command) for command in commands] for _ in range(LAUNCHES)]
    bare, ours = (statistics.median(seconds) for seconds in zip(*runs, strict=True))
    print(f"  first answer {shown(ours)}, bare window {shown(bare)}: {ours / bare:.2f}×")


def main() -> None:
    print(hardware())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ |= {"KNN_DESKTOP_HOME": name, "NUMBA_CACHE_DIR": str(folder / "compiled")}
        scenes = {
            "first-launch": lambda: ["digits_ready"],
            "later-launch": lambda: ["digits_ready"],
            "launch": None,
            "built-in": lambda: ["built_in"],
            "mnist": lambda: ["images", *sets.MNIST],
            "letter": lambda: ["table", sets.LETTER],
            "skin": lambda: ["table", sets.SKIN],
            "long": lambda: ["table", sets.generated_csv(folder, 1_000_000)],
            "wide": lambda: ["table", _wide_csv(folder)],
        }
        for scene in sys.argv[1:] or scenes:
            print(scene, flush=True)
            (folder / "settings.ini").unlink(missing_ok=True)
            if words := scenes[scene]:
                subprocess.run([*_PROBE, *words()], check=True)
            else:
                launch()


def _wide_csv(folder: Path) -> Path:
    examples, path = sets.generated(20_000, 100), folder / "wide.csv"
    rows = zip(examples.values.round(4).tolist(), examples.labels, strict=True)
    path.write_text("".join(",".join([*map(str, row), sets.CLASSES[c]]) + "\n" for row, c in rows))
    return path


if __name__ == "__main__":
    main()
