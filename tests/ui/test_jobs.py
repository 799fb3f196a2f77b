import threading

import pytest
from PySide6.QtCore import QObject

from knn_desktop.messages import UserError
from knn_desktop.ui.jobs import Channel, Policy
from tests.ui.driving import wait_until


@pytest.fixture
def owner():
    owner = QObject()
    yield owner
    assert all(channel.wait(10) for channel in owner.findChildren(Channel))


@pytest.mark.parametrize(
    ("policy", "expected"),
    [(Policy.REPLACE, [3]), (Policy.CATCH_UP, [0, 3]), (Policy.QUEUE, [0, 1, 2, 3])],
)
def test_what_a_new_job_does_to_the_earlier_ones(owner, policy, expected):
    channel, results = Channel(owner, policy), []
    started, release = threading.Event(), threading.Event()
    channel.run(lambda _: (started.set(), release.wait(), 0)[-1], results.append)
    started.wait()
    for n in (1, 2, 3):
        channel.run(lambda _, n=n: n, results.append)
    release.set()
    wait_until(lambda: not channel.busy)
    assert results == expected


def test_a_result_that_is_already_queued_is_dropped_by_cancel(owner, qapp):
    channel, results = Channel(owner), []
    channel.run(lambda _: "stale", results.append)
    channel.wait()
    channel.cancel()
    qapp.processEvents()
    assert results == []


def test_work_runs_off_the_gui_thread_and_its_result_on_it(owner):
    channel, threads = Channel(owner), []
    channel.run(
        lambda _: threading.current_thread(),
        lambda worker: threads.extend([worker, threading.current_thread()]),
    )
    wait_until(lambda: threads)
    assert [thread is threading.main_thread() for thread in threads] == [False, True]


def test_bad_input_is_reported_as_text(owner):
    def refuse(progress):
        raise UserError("no such file")

    channel, problems = Channel(owner), []
    channel.failed.connect(problems.append)
    channel.run(refuse, problems.append)
    wait_until(lambda: not channel.busy)
    assert problems == ["no such file"]


def test_saving_finishes_though_the_window_closes(owner):
    channel, saved, release = Channel(owner, Policy.QUEUE), [], threading.Event()
    channel.run(lambda progress: (release.wait(), progress(0.5), saved.append(1)), print)
    channel.run(lambda _: saved.append(2), print)
    channel.close()
    release.set()
    channel.wait(0)
    assert saved == [1, 2]
