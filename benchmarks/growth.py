"""How each feature grows with its data, how long it makes a window wait, and peak memory.

python -m benchmarks.growth [WORD...]
"""

import gc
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
from benchmarks.features import Work, features, load_kernels
from benchmarks.timing import hardware, shown, turn
from knn_desktop.core.progress import silent
from knn_desktop.storage.kernel_cache import use_kernel_cache

_TICK_SECONDS = 0.001


def watched(work: Work) -> tuple[float, float, float]:
    """Its time, its longest without a progress call, and the longest that a thread stood still."""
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
    gap, pause = (float(np.diff([*times, ended]).max()) for times in (calls, ticks))
    return ended - calls[0], gap, pause


def time_and_memory(*arguments: object) -> tuple[float, float]:
    """The seconds and the peak megabytes of a whole command."""
    command = [sys.executable, "-m", "knn_desktop", "evaluate", *map(str, arguments)]
    started, process, peak = (
        time.perf_counter(),
        psutil.Popen(command, stdout=subprocess.DEVNULL),
        0,
    )
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            peak = max(peak, process.memory_info().rss)
        time.sleep(2 * _TICK_SECONDS)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return time.perf_counter() - started, peak / 1e6


def print_memory(scratch: Path) -> None:
    textbook = "--scale", "minmax"
    few, many = (sets.saved_csv(scratch / f"{n}.csv", sets.tied(n)) for n in (10_000, 100_000))
    print("\n| `knn-desktop evaluate` | time | peak memory |\n|---|---|---|")
    for name, arguments in {
        "MNIST by shape": (sets.MNIST[0], "--test", sets.MNIST[1]),
        "MNIST as a CSV of 42,000 × 785, k = 5": (sets.mnist_csv(scratch), *textbook, "--k", 5),
        "1,000,000 × 3": (sets.generated_csv(scratch, 1_000_000), *textbook),
        "three 1,000-value categories, 10,000 rows": (few, *textbook),
        "the same, 100,000 rows": (many, *textbook),
    }.items():
        seconds, megabytes = time_and_memory(*arguments)
        print(f"| {name} | {shown(seconds)} | {megabytes:.0f} MB |", flush=True)


def main(scratch: Path, words: list[str]) -> None:
    def asked(name: str) -> bool:
        return any(word in name for word in words or [""])

    load_kernels()
    print(hardware(), end="\n\n")
    print("| feature | size | time | at ten times | growth | progress gap | pause |")
    print("|---" * 7 + "|")
    for name, (size, make) in features(scratch).items():
        if asked(name):
            small_time = min(turn(partial(usual, silent)) for usual in [make(size)] * 2)
            large_time, gap, pause = watched(make(10 * size))
            print(
                f"| {name} | {size:,} | {shown(small_time)} | {shown(large_time)} "
                f"| {large_time / small_time:.1f}× | {shown(gap)} | {shown(pause)} |",
                flush=True,
            )
    if asked("memory"):
        print_memory(scratch)


if __name__ == "__main__":
    use_kernel_cache()
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), sys.argv[1:])
