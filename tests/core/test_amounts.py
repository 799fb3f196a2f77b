from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics
from sklearn.neighbors import KNeighborsRegressor

from knn_desktop.core.examples import Examples
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.settings import Metric, Settings, Split, SplitKind
from knn_desktop.core.testing import evaluate
from tests import slow_reference
from tests.tables import awkward_table, settings_of

SPLITS = [
    Split(folds=3),
    Split(SplitKind.BLOCKS, 3),
    Split(SplitKind.LEAVE_ONE_OUT),
    Split(SplitKind.HOLDOUT, fraction=0.3),
]


def fitted(examples, settings):
    return Predictor(Points(examples, settings.metric), settings)


def awkward_amounts(seed):
    examples, settings = awkward_table(seed, most_rows=30)
    amounts = np.random.default_rng(seed).integers(-3, 5, len(examples)) * 1.5
    return Examples.of_amounts(examples.values, amounts, examples.categorical), settings


def noisy_slope(rows, seed=0):
    rng = np.random.default_rng(seed)
    values = rng.random((rows, 3))
    return Examples.of_amounts(values, 10 * values[:, 0] + rng.normal(size=rows))


@pytest.mark.usefixtures("engine")
@pytest.mark.parametrize("split", SPLITS, ids=lambda split: split.kind)
@pytest.mark.parametrize("seed", range(8))
def test_every_split_equals_the_slow_reference(split, seed):
    examples, settings = awkward_amounts(seed)
    result = evaluate(examples, settings, split)
    for case, row in enumerate(result.rows):
        alone = split.kind is SplitKind.LEAVE_ONE_OUT
        held_out = [row] if alone else result.rows[result.round_of == result.round_of[case]]
        training = np.setdiff1d(np.arange(len(examples)), held_out)
        distances = slow_reference.table_distances(
            examples.values[training].tolist(),
            examples.values[row],
            examples.categorical,
            settings.metric,
            settings.scale,
        )
        amounts = examples.amounts[training]
        expected = slow_reference.average(distances, amounts, settings.k, settings.weights)
        assert result.predicted[case] == pytest.approx(expected, abs=1e-7)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("weights", ["uniform", "distance"])
def test_tie_free_data_equals_scikit_learn(metric, weights):
    examples, queries = noisy_slope(800), noisy_slope(200, 1).values
    peer = KNeighborsRegressor(7, weights=weights, metric=metric)
    expected = peer.fit(examples.values, examples.amounts).predict(queries)
    predictor = fitted(examples, settings_of(7, metric, "none", weights))
    assert predictor.predict(queries).predicted == pytest.approx(expected)
    assert [answer.value for answer in predictor.answers(queries)] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(10))
def test_the_order_of_rows_and_columns_changes_neither_k_nor_the_range(seed):
    examples, settings = awkward_amounts(seed)
    rows, columns = map(np.random.default_rng(seed).permutation, examples.values.shape)
    other = examples.take(rows)
    other = replace(other, values=other.values[:, columns], categorical=other.categorical[columns])
    before, after = (fitted(each, replace(settings, k=None)) for each in (examples, other))
    first, second = before.answer(examples.values[0]), after.answer(examples.values[0, columns])
    assert first.k == second.k
    assert (first.value, *first.range) == pytest.approx((second.value, *second.range), abs=1e-7)


def test_the_scores_equal_scikit_learns():
    examples = noisy_slope(200)
    result = evaluate(examples, settings_of(5), Split(SplitKind.FIRST, fraction=0.25))
    scores, pair = result.scores, (result.real, result.predicted)
    assert scores.rmse == pytest.approx(metrics.root_mean_squared_error(*pair))
    assert scores.mae == pytest.approx(metrics.mean_absolute_error(*pair))
    assert scores.r2 == pytest.approx(metrics.r2_score(*pair))
    guesses = np.full(50, examples.amounts[50:].mean())
    assert scores.baseline_rmse == pytest.approx(metrics.root_mean_squared_error(pair[0], guesses))


@pytest.mark.parametrize("settings", [Settings(1), Settings(), Settings(metric=Metric.LEARNED)])
@pytest.mark.parametrize("repeats", ["none", "copies", "groups"])
def test_the_range_holds_four_in_five_new_values(settings, repeats):
    examples, new = noisy_slope(400), noisy_slope(2000, 1)
    if repeats != "none":
        examples = examples.take(np.arange(400).repeat(3))
    if repeats == "groups":
        values = examples.values + np.random.default_rng(2).normal(0, 1e-3, (1200, 3))
        examples = replace(examples, values=values, groups=np.arange(1200) // 3)
    assert 0.73 < evaluate(examples, settings, Split(SplitKind.TEST), new).scores.coverage < 0.87


@pytest.mark.parametrize("metric", [Metric.EUCLIDEAN, Metric.LEARNED])
def test_ranges_widen_where_misses_grow_with_the_amount(metric):
    rng = np.random.default_rng(0)
    values = rng.uniform(1, 10, (2400, 1))
    examples = Examples.of_amounts(values, values[:, 0] * rng.lognormal(0, 0.2, 2400))
    result = evaluate(examples, Settings(metric=metric), Split(folds=2))
    for third in np.array_split(np.argsort(values[:, 0]), 3):
        assert result.scores_of(third).coverage == pytest.approx(0.8, abs=0.06)


def test_huge_amounts_have_the_same_relative_interval():
    small = noisy_slope(60)
    huge = replace(small, amounts=small.amounts * 1e140)
    intervals = [evaluate(each, settings_of(3), Split()).scores.interval for each in (small, huge)]
    assert np.divide(intervals[1], 1e140) == pytest.approx(intervals[0])


@pytest.mark.parametrize("split", SPLITS, ids=lambda split: split.kind)
@pytest.mark.parametrize("metric", [Metric.EUCLIDEAN, Metric.LEARNED])
def test_a_revisited_case_is_the_mean_of_the_neighbours_it_shows(split, metric):
    result = evaluate(noisy_slope(90), Settings(metric=metric), split)
    for case in (0, 17):
        predictor, query = result.revisit(case)
        answer = predictor.answer(query)
        assert answer.value == pytest.approx(result.predicted[case])
        assert answer.range == pytest.approx(tuple(result.ranges[case]))
        shown = answer.row_values if answer.adjusted is None else answer.adjusted
        assert answer.value == pytest.approx(np.average(shown, weights=answer.row_votes))
        assert answer.row_values.tolist() == result.tested.amounts[answer.rows].tolist()
        assert result.rows[case] not in answer.rows


def test_the_curve_has_scikit_learns_training_and_test_errors_up_to_every_row():
    examples, test = noisy_slope(300), noisy_slope(100, 1)
    curve = evaluate(examples, settings_of(41), Split(SplitKind.TEST), test, curve=True).curve
    assert {1, 25, 41, 300} <= set(curve.ks.tolist())
    assert len(curve.ks) < 50
    for k, *errors in list(zip(*curve, strict=True))[::8]:
        peer = KNeighborsRegressor(int(k)).fit(examples.values, examples.amounts)
        expected = [
            metrics.root_mean_squared_error(rows.amounts, peer.predict(rows.values))
            for rows in (test, examples)
        ]
        assert errors == pytest.approx(expected)
