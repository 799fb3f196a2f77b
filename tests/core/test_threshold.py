from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.settings import Split
from knn_desktop.core.testing import evaluate
from knn_desktop.messages import UserError
from tests.tables import examples_of, settings_of

SETTINGS = settings_of(10)


@pytest.fixture(scope="module")
def examples():
    rng = np.random.default_rng(0)
    values = rng.random((600, 2))
    return examples_of(values, np.where(rng.random(600) < values[:, 0] ** 3, "ill", "well"))


@pytest.fixture(scope="module")
def result(examples):
    return evaluate(examples, SETTINGS, Split())


def test_the_figures_are_for_the_rarer_class_and_equal_scikit_learns(result):
    real, found = result.real == 0, result.predicted == 0
    assert result.classes[result.positive] == "ill"
    assert result.f1 == pytest.approx(metrics.f1_score(real, found))
    assert result.roc.auc == pytest.approx(metrics.roc_auc_score(real, result.class_shares[:, 0]))
    assert 1 - result.scores.balanced_rate == pytest.approx(
        metrics.balanced_accuracy_score(real, found)
    )


@pytest.mark.parametrize("threshold", [0, 0.1, 0.3, 0.7, 1])
def test_a_threshold_holds_for_the_test_and_for_single_answers(examples, result, threshold):
    settings = replace(SETTINGS, threshold=threshold)
    moved = result.with_threshold(threshold)
    assert np.array_equal(
        moved.predicted == 0, (result.class_shares[:, 0] * 10).round() >= threshold * 10
    )
    assert np.array_equal(moved.predicted, evaluate(examples, settings, Split()).predicted)
    assert np.array_equal(moved.with_threshold(None).predicted, result.predicted)
    predictor, queries = (
        Predictor(Points(examples, settings.metric), settings),
        examples.values[:80],
    )
    answers = predictor.answers(queries)
    assert [a.winner == 0 for a in answers] == [a.votes[0] >= threshold * 10 for a in answers]
    assert [a.winner for a in answers] == predictor.predict(queries).predicted.tolist()


def test_a_threshold_needs_two_classes_and_a_known_one(examples):
    with pytest.raises(UserError, match="two classes"):
        evaluate(examples_of(range(9), "ABC" * 3), replace(SETTINGS, threshold=0.5), Split())
    with pytest.raises(UserError, match="no class called"):
        evaluate(examples, replace(SETTINGS, positive="dead"), Split())


def test_reliability_counts_the_answers_that_were_as_clear(result):
    alike = result.shares == 0.8
    assert result.reliability(0.8) == ((result.real == result.predicted)[alike].sum(), alike.sum())
    assert result.reliability(0.1) is None
