from dataclasses import replace

import pytest

from knn_desktop.core.settings import Metric, Settings, Split
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.model import ask, ask_row, fit
from knn_desktop.workspace.opening import ColumnChoices, open_table
from knn_desktop.workspace.testing import revisit, run_test


@pytest.fixture(scope="module")
def data():
    return open_table(Source("penguins"), ColumnChoices(label="sex"))


@pytest.mark.parametrize("metric", [Metric.LEARNED, Metric.EUCLIDEAN])
def test_a_model_that_reuses_the_last_answers_as_a_fresh_one(data, metric):
    model, query = None, data.examples.values[5] + [0, 0, 1, 1, 1, 1, 0]
    for change in ({}, {"threshold": 0.1}, {"k": 2}, {"k": 30, "threshold": 0.9}, {}):
        settings = replace(data.defaults(metric), **change)
        model = fit(data, settings, last=model)
        reused, fresh = (ask(each, query).answer for each in (model, fit(data, settings)))
        assert (reused.winner, reused.rows.tolist()) == (fresh.winner, fresh.rows.tolist())


@pytest.mark.parametrize("metric", [Metric.LEARNED, Metric.EUCLIDEAN])
def test_a_real_row_is_answered_by_the_others(data, metric):
    explanation = ask_row(fit(data, Settings(5, metric=metric)), 7)
    assert explanation.answer.voters == 5
    assert len(explanation.working.rows) == 8
    assert 7 not in explanation.working.rows


def test_the_main_figure_comes_before_the_textbooks_on_the_same_rows(data):
    seen = []
    run = run_test(data, data.defaults(), Split(folds=3), on_partial=seen.append)
    assert [(each.finished, each.other, each.result) for each in seen] == [
        (False, None, run.result)
    ]
    assert run.other.settings.metric is Metric.EUCLIDEAN
    assert run.other.round_of.tolist() == run.result.round_of.tolist()
    for case in run.result.cases(mistakes=True)[:2]:
        assert revisit(run, case).answer.winner == run.result.predicted[case]
