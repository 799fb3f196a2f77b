"""Runs serial, GIL-free kernels over chunks on all cores.

numba's own `parallel=True` aborts the process when two threads use it at once.
"""

import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import cache, partial
from typing import TypeVar

from knn_desktop.core.progress import Progress, silent

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
# Chunks grow until one takes about this long, which keeps progress moving and Cancel prompt.
CHUNK_SECONDS = 0.015
_WATCH_SECONDS = 0.05
# Kept between jobs, as starting a thread is a large part of a short one. There is room for
# several jobs at once, and a thread starts only when none is idle.
_helpers = cache(partial(ThreadPoolExecutor, 4 * CORES, "knn-chunks"))

Result = TypeVar("Result")


def end_idle_threads() -> None:
    """Call once no job is running. Later work starts new threads."""
    _helpers().shutdown()
    _helpers.cache_clear()


def run_watched(work: Callable[[], Result], progress: Progress) -> Result:
    """Run a library call that reports nothing. A cancel leaves it to finish unheeded."""
    outcome: Future[Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    # Not one of the helpers, which the program would wait for before it ends.
    thread = threading.Thread(target=run, name="knn-watched", daemon=True)
    thread.start()
    waits = 0
    while wait([outcome], _WATCH_SECONDS).not_done:
        waits += 1
        progress(waits / (waits + 40))
    thread.join()
    return outcome.result()


def run_chunks(
    total: int, work: Callable[[slice], object], first_size: int, progress: Progress = silent
) -> None:
    """Call `work` on slices that cover range(total). `progress` is called on this thread only."""
    lock = threading.Lock()
    taken = done = 0
    first_size = max(1, first_size)

    def drain(report: Progress) -> None:
        nonlocal taken, done
        size = first_size
        try:
            while True:
                with lock:
                    fair_share = max(first_size, (total - taken) // CORES)
                    chunk = slice(taken, min(total, taken + min(size, fair_share)))
                    taken = chunk.stop
                if chunk.start == chunk.stop:
                    return
                started = time.perf_counter()
                work(chunk)
                if time.perf_counter() - started < CHUNK_SECONDS:
                    size *= 2
                with lock:
                    done += chunk.stop - chunk.start
                report(done / total)
        finally:
            # After a failure or a cancel, the other threads must find nothing left to take.
            with lock:
                taken = total

    helpers = min(CORES, -(-total // first_size)) - 1
    if helpers < 1:
        drain(progress)
        return
    asked = [_helpers().submit(drain, silent) for _ in range(helpers)]
    try:
        drain(progress)
        while wait([helper for helper in asked if helper.running()], _WATCH_SECONDS).not_done:
            progress(done / total)
    finally:
        running = [helper for helper in asked if not helper.cancel()]
        wait(running)
    for helper in running:
        helper.result()
    progress(1.0)
