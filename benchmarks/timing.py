"""Timing jobs side by side."""

import os
import platform
import statistics
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version

import psutil

from knn_desktop.core.parallel import CORES

Job = Callable[[], object]

_TURN_SECONDS = 0.2
# A job that has had this long gets no more turns.
_LONG_SECONDS = 5
# OpenMP and BLAS threads spin for a while after their work, which would slow the next job.
_SETTLING_SECONDS = 0.2
_LIBRARIES = ("numpy", "numba", "scikit-learn", "faiss-cpu", "scipy", "pykdtree", "pandas")


def turn(job: Job) -> float:
    """The seconds of one run, or the median of many if the job is short."""
    time.sleep(_SETTLING_SECONDS)
    runs: list[float] = []
    while sum(runs) < _TURN_SECONDS:
        started = time.perf_counter()
        job()
        runs.append(time.perf_counter() - started)
    return statistics.median(runs)


def medians(jobs: Sequence[Job], rounds: int) -> list[float]:
    """The jobs take turns, so that a busy spell on the machine falls on all of them."""
    turns: list[list[float]] = [[] for _ in jobs]
    for _ in range(rounds):
        for job, seconds in zip(jobs, turns, strict=True):
            if sum(seconds) < _LONG_SECONDS:
                seconds.append(turn(job))
    return [statistics.median(seconds) for seconds in turns]


def shown(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def hardware() -> str:
    from llvmlite.binding import get_host_cpu_name

    processor = os.environ.get("NUMBA_CPU_NAME") or get_host_cpu_name()
    return (
        f"{platform.system()} {platform.machine()}, {CORES} cores, kernels for {processor}, "
        f"{psutil.virtual_memory().total / 2**30:.0f} GB, load {psutil.getloadavg()[0]:.1f}\n"
        f"Python {platform.python_version()}, "
        + ", ".join(f"{name} {version(name)}" for name in _LIBRARIES)
    )
