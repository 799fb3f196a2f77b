from dataclasses import replace

import numpy as np
import pytest

from knn_desktop.core.column_effects import column_effects
from knn_desktop.core.examples import Examples
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.settings import Metric, Settings
from knn_desktop.core.suspects import suspect_rows
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.opening import open_table
from tests.tables import examples_of

METRICS = [Metric.EUCLIDEAN, Metric.LEARNED]


def fitted(examples, metric):
    return Predictor(Points(examples, metric), Settings(metric=metric))


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("is_amount", [False, True])
def test_only_the_columns_that_decide_have_a_clear_effect(metric, is_amount):
    values = np.random.default_rng(0).random((500, 6))
    amounts = 2 * values[:, 4] + values[:, 1]
    examples = (
        Examples.of_amounts(values, amounts) if is_amount else examples_of(values, amounts > 1.5)
    )
    predictor = fitted(examples, metric)
    effects = column_effects(predictor)
    assert effects.ranking[:2].tolist() == [4, 1]
    assert np.flatnonzero(effects.clear).tolist() == np.flatnonzero(effects.keep).tolist() == [1, 4]
    assert effects.k == predictor.k


def test_a_wide_table_gives_up_its_one_useful_column():
    values = np.random.default_rng(0).random((200, 400))
    effects = column_effects(fitted(examples_of(values, values[:, 321] > 0.5), Metric.LEARNED))
    assert np.flatnonzero(effects.clear).tolist() == [321]


@pytest.mark.parametrize("metric", METRICS)
def test_noise_has_no_clear_effect(metric):
    rng = np.random.default_rng(0)
    examples = examples_of(rng.random((300, 8)), rng.choice(list("AB"), 300))
    assert not column_effects(fitted(examples, metric)).clear.any()


@pytest.mark.parametrize("name", ["segment", "letter"])
def test_flipped_labels_top_the_rows_to_check(reference, name):
    examples = open_table(Source(str(reference / f"accuracy/class/{name}.csv"))).examples
    rng, labels, classes = np.random.default_rng(0), examples.labels.copy(), len(examples.classes)
    flipped = rng.choice(len(labels), len(labels) // 20, replace=False)
    labels[flipped] = (labels[flipped] + rng.integers(1, classes, len(flipped))) % classes
    suspects = suspect_rows(fitted(replace(examples, labels=labels), Metric.LEARNED))
    assert np.isin(flipped, suspects.rows[: len(flipped)]).mean() >= 0.8


@pytest.mark.parametrize("metric", METRICS)
def test_a_mistyped_amount_tops_the_rows_to_check(metric):
    values = np.random.default_rng(0).random((200, 2))
    amounts = 100 + 50 * values[:, 0]
    amounts[77] *= 10
    assert suspect_rows(fitted(Examples.of_amounts(values, amounts), metric)).rows[0] == 77
