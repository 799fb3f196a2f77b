import threading

import pytest

from knn_desktop.messages import UserError
from knn_desktop.workspace.derived import Derived
from knn_desktop.workspace.jobs import Channel, Jobs, Policy


@pytest.fixture
def jobs():
    jobs = Jobs()
    yield jobs
    assert jobs.close(10)


def nothing(*_):
    pass


@pytest.mark.parametrize(
    ("policy", "expected"),
    [(Policy.REPLACE, [3]), (Policy.CATCH_UP, [0, 3]), (Policy.QUEUE, [0, 1, 2, 3])],
)
def test_what_a_new_job_does_to_the_earlier_ones(jobs, policy, expected):
    channel, results = Channel(jobs, nothing, policy), []
    started, release = threading.Event(), threading.Event()
    channel.run(lambda _: (started.set(), release.wait(), 0)[-1], results.append, pytest.fail)
    started.wait()
    for n in (1, 2, 3):
        channel.run(lambda _, n=n: n, results.append, pytest.fail)
    release.set()
    jobs.finish()
    assert results == expected


def test_a_result_that_is_already_posted_is_dropped_by_cancel(jobs):
    channel, results = Channel(jobs, nothing), []
    channel.run(lambda _: "stale", results.append, pytest.fail)
    assert channel.wait(10)
    channel.cancel()
    jobs.deliver()
    assert results == []


def test_work_runs_on_another_thread_and_its_result_on_the_owners(jobs):
    channel, threads = Channel(jobs, nothing), []
    channel.run(
        lambda _: threading.current_thread(),
        lambda worker: threads.extend([worker, threading.current_thread()]),
        pytest.fail,
    )
    jobs.finish()
    assert [thread is threading.current_thread() for thread in threads] == [False, True]


@pytest.mark.parametrize(
    ("error", "words"), [(UserError("no such file"), "no such file"), (MemoryError(), "memory")]
)
def test_bad_input_and_lack_of_memory_are_reported_as_text(jobs, error, words):
    def refuse(progress):
        raise error

    channel, problems = Channel(jobs, nothing), []
    channel.run(refuse, pytest.fail, problems.append)
    jobs.finish()
    assert words in str(*problems)


def test_saving_finishes_though_the_program_closes(jobs):
    channel, saved = Channel(jobs, nothing, Policy.QUEUE), []
    release = threading.Timer(0.05, nothing)
    release.start()
    channel.run(lambda report: (release.join(), report(0.5), saved.append(1)), nothing, nothing)
    channel.run(lambda _: saved.append(2), nothing, nothing)
    assert jobs.close(0)
    assert saved == [1, 2]


def test_a_derived_result_is_worked_out_once_for_its_inputs(jobs):
    calls, doubled = [], Derived(jobs, nothing, pytest.fail, Policy.REPLACE)

    def double(n, progress):
        calls.append(n)
        return 2 * n

    for n in (1, 1, None, 1, 2):
        doubled.want(double, n)
        jobs.finish()
        assert doubled.current == (n and 2 * n)
    doubled.want(double, 3, start=False)
    assert (calls, doubled.current, doubled.last) == ([1, 2], None, 4)


def test_a_failure_or_a_cancel_is_not_tried_again_unasked(jobs):
    calls, problems = [], []
    result = Derived(jobs, nothing, problems.append, Policy.REPLACE)

    def refuse(n, progress):
        calls.append(n)
        raise UserError("no")

    for _ in range(2):
        result.want(refuse, 1)
        jobs.finish()
    assert (calls, problems, result.problem) == ([1], ["no"], "no")
    result.want(refuse, 2)
    result.cancel()
    result.want(refuse, 2)
    assert not result.busy
    result.again()
    result.want(refuse, 2)
    jobs.finish()
    assert problems == ["no", "no"]
