"""How each feature grows with its data, how long it makes a window wait, and peak memory.

python -m benchmarks.growth [WORD...]
"""

import gc
import os
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import psutil

from benchmarks import sets
from benchmarks.features import Work, features
from benchmarks.timing import hardware, shown, turn
from knn_desktop.core.progress import silent

_TICK_SECONDS = 0.001


def longest_waits(work: Work) -> tuple[float, float]:
    """The longest time without a progress call, and the longest that another thread stood still."""
    calls, ticks = [time.perf_counter()], [time.perf_counter()]
    finished = threading.Event()

    def tick() -> None:
        while not finished.wait(_TICK_SECONDS):
            ticks.append(time.perf_counter())

    # As in the window, whose full collections wait until the user is elsewhere.
    gc.disable()
    watcher = threading.Thread(target=tick)
    watcher.start()
    _result = work(lambda _: calls.append(time.perf_counter()))  # freeing it is not the job's work
    ended = time.perf_counter()
    finished.set()
    watcher.join()
    gc.enable()
    return float(np.diff([*calls, ended]).max()), float(np.diff([*ticks, ended]).max())


def peak_megabytes(home: Path, *arguments: object) -> float:
    command = [sys.executable, "-m", "knn_desktop", "evaluate", *map(str, arguments)]
    environment = os.environ | {"KNN_DESKTOP_HOME": str(home)}
    process, peak = psutil.Popen(command, stdout=subprocess.DEVNULL, env=environment), 0
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(_TICK_SECONDS)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return peak / 1e6


def print_memory(scratch: Path) -> None:
    million = sets.generated_csv(scratch, 1_000_000)
    print("\n| `knn-desktop evaluate` | peak memory |\n|---|---|")
    for name, arguments in {
        "MNIST by shape": (sets.MNIST[0], "--test", sets.MNIST[1]),
        "1,000,000 rows": (million,),
        "1,000,000 rows, `--json`": (million, "--json"),
        "1,000,000 rows, `--leave-one-out`": (million, "--leave-one-out"),
    }.items():
        print(f"| {name} | {peak_megabytes(scratch, *arguments):.0f} MB |", flush=True)


def main(scratch: Path, words: list[str]) -> None:
    def asked(name: str) -> bool:
        return any(word in name for word in words or [""])

    print(hardware(), end="\n\n")
    print("| feature | size | time | at ten times | growth | progress gap | pause |")
    print("|---" * 7 + "|")
    for name, (size, make) in features(scratch).items():
        if asked(name):
            usual, large = make(size), make(10 * size)
            usual(silent)
            small_time, large_time = (turn(partial(work, silent)) for work in (usual, large))
            gap, pause = longest_waits(large)
            print(
                f"| {name} | {size:,} | {shown(small_time)} | {shown(large_time)} "
                f"| {large_time / small_time:.1f}× | {shown(gap)} | {shown(pause)} |",
                flush=True,
            )
    if asked("memory"):
        print_memory(scratch)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1:])
