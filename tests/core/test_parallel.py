import threading

import numpy as np
import pytest

from knn_desktop.core.parallel import run_chunks, run_watched
from knn_desktop.core.progress import Cancelled


def cancel(done):
    raise Cancelled


def test_jobs_inside_jobs_cover_everything_once():
    visits = np.zeros((50, 200), int)

    def visit(rows):
        for row in visits[rows]:
            run_chunks(len(row), lambda cells, row=row: np.add(row[cells], 1, out=row[cells]), 1)

    run_chunks(len(visits), visit, 1)
    assert (visits == 1).all()


def test_no_chunk_is_still_running_after_a_cancel():
    begun, ended = [], []

    def work(chunk):
        begun.append(chunk.start)
        threading.Event().wait(0.01 if chunk.start == 0 else 0.03)
        ended.append(chunk.start)

    with pytest.raises(Cancelled):
        run_chunks(1_000, work, 1, cancel)
    assert sorted(begun) == sorted(ended)
    assert len(begun) < 1_000


def test_a_silent_call_can_be_cancelled():
    release = threading.Event()
    with pytest.raises(Cancelled):
        run_watched(lambda: release.wait(10), cancel)
    release.set()
