"""The learned distance, through the predictor that uses it."""

from dataclasses import replace

import numpy as np
import pytest

from knn_desktop.core.examples import Examples
from knn_desktop.core.learned import learn_distance
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.progress import Cancelled
from knn_desktop.core.settings import Metric, Settings, Split
from knn_desktop.core.testing import evaluate
from knn_desktop.core.working import work_out
from knn_desktop.workspace.dataset import Source
from knn_desktop.workspace.opening import open_table

LEARNED = Settings(metric=Metric.LEARNED)


def table(values, targets, categorical=None, groups=None):
    """Amounts if the targets are floats, else classes."""
    values, targets = np.array(values, float), np.asarray(targets)
    if targets.dtype.kind == "f":
        return Examples.of_amounts(values, targets, categorical, groups)
    labels = targets.astype(np.int32)
    classes = tuple(f"{label:04}" for label in range(labels.max() + 1))
    return Examples(values, labels, classes, categorical, groups=groups)


def fitted(examples):
    return Predictor(Points(examples, Metric.LEARNED), LEARNED)


def last_rows_error(examples, tested=500):
    """The error rate or RMSE on the last rows, when the others are learned from."""
    rows = np.arange(len(examples))
    predicted = fitted(examples.take(rows[:-tested])).predict(examples.values[-tested:]).predicted
    real = examples.targets[-tested:]
    return np.std(predicted - real) if examples.is_amount else np.mean(predicted != real)


def mixed(seed, rows, classes):
    """Whole numbers, gaps, categories with few and many values, a constant, and copied rows."""
    random = np.random.default_rng(seed)
    numbers = random.normal(size=(rows, 2))
    few, many = random.integers(3, size=rows), random.integers(30, size=rows)
    amounts = numbers[:, 0] + few + many % 2 + random.normal(size=rows) / 3
    numbers[:, 1] = np.where(random.random(rows) < 0.1, np.nan, numbers[:, 1].round())
    values = np.column_stack([numbers, few, many, np.ones(rows), random.integers(2, size=rows)])
    values[random.random(rows) < 0.05, 2] = np.nan
    targets = amounts.argsort().argsort() * classes // rows if classes else amounts
    groups = random.integers(rows // 3, size=rows) if seed % 2 else None
    examples = table(values, targets, np.array([0, 0, 1, 1, 0, 0], bool), groups)
    return examples.take(np.append(np.arange(rows), np.arange(rows // 10)))


def factorial(classes):
    """Every column has the same cells, so only the targets tell the columns apart."""
    values = np.stack(np.meshgrid(*[np.arange(4.0)] * 4), axis=-1).reshape(-1, 4)
    labels = (values[:, 0] + 2 * values[:, 1] > 4) ^ (np.random.default_rng(0).random(256) < 0.1)
    return table(values, labels * (classes - 1), np.zeros(4, bool))


@pytest.mark.parametrize(
    "examples",
    [
        *(mixed(seed, 200, classes) for seed in (0, 1) for classes in (0, 2, 3, 20)),
        mixed(2, 12_000, 3),
        factorial(2),
        table(np.random.default_rng(0).integers(3, size=(90, 200)), np.arange(90) % 2),
    ],
)
def test_the_order_of_rows_and_columns_and_the_names_of_classes_change_nothing(examples):
    random = np.random.default_rng(1)
    queries = random.permuted(examples.values, axis=0)[:60]
    columns = random.permutation(queries.shape[1])
    other = examples.take(random.permutation(len(examples)))
    names = random.permutation(max(1, len(examples.classes))).astype(np.int32)
    other = replace(
        other,
        values=other.values[:, columns],
        categorical=other.is_category[columns],
        labels=names[other.labels],
        groups=None if other.groups is None else other.groups.max() - other.groups,
    )
    one, two = fitted(examples), fitted(other)
    first, second = one.predict(queries), two.predict(queries[:, columns])
    assert one.learned.importance[columns] == pytest.approx(two.learned.importance, rel=1e-9)
    if examples.is_amount:
        assert first.ranges == pytest.approx(second.ranges, rel=1e-9)
    else:
        assert first.class_shares == pytest.approx(second.class_shares[:, names])
        assert names[first.predicted].tolist() == second.predicted.tolist()


@pytest.mark.parametrize("classes", [0, 2, 3, 20])
def test_an_answer_is_the_vote_of_the_nearest_rows_as_its_working_lists_them(classes):
    examples = mixed(0, 200, classes).take(np.arange(200))
    predictor, query = fitted(examples), np.array([0.3, np.nan, 1, -1, 1, 0])
    learned, answer = predictor.learned, predictor.answer(query)
    (own,), (baseline,) = learned.place(query[None])
    points, baselines = learned.place(examples.values)
    distances = np.array([sum(abs(a - b) for a, b in zip(own, p, strict=True)) for p in points])
    rows = distances.argsort()[: learned.k]
    votes = np.exp(-learned.falloff * distances[rows]) / (distances[rows] + 0.05)
    assert answer.rows.tolist() == rows.tolist()
    if classes:
        shares = np.bincount(examples.labels[rows], votes, classes) / votes.sum()
        assert answer.shares == pytest.approx(shares)
    else:
        assert answer.adjusted == pytest.approx(examples.amounts[rows] + baseline - baselines[rows])
        assert answer.value == pytest.approx(np.average(answer.adjusted, weights=votes))

    working = work_out(predictor, query, answer)
    assert working.terms.sum(axis=1) == pytest.approx(distances[working.rows])
    assert working.terms.shape[1] == len(query) + len(working.score_classes)
    assert working.score_classes == tuple(sorted(set(learned.score_classes)))
    assert not working.terms[:, 4].any()
    assert working.falloff == learned.falloff


@pytest.mark.parametrize("classes", [0, 3])
def test_nothing_is_learned_from_rows_that_are_held_out(classes):
    examples = mixed(1, 200, classes)
    rows = np.arange(len(examples))
    among = Predictor(Points(examples, Metric.LEARNED), LEARNED, rows[rows % 4 == 0])
    alone = fitted(examples.take(rows[rows % 4 > 0]))
    np.testing.assert_equal((among.k, *among.margin()), (alone.k, *alone.margin()))
    for one, two in zip(*(p.learned.place(examples.values) for p in (among, alone)), strict=True):
        assert np.array_equal(one, two)


@pytest.mark.parametrize("columns", [5, 60, 2_000])
def test_pure_noise_scores_no_better_than_chance(columns):
    random = np.random.default_rng(columns)
    values = random.normal(size=(300, columns))
    classes = evaluate(table(values, np.arange(300) % 2), LEARNED, Split(folds=3))
    amounts = evaluate(table(values, random.normal(size=300)), LEARNED, Split(folds=3))
    assert classes.scores.rate > 0.42
    assert -0.25 < amounts.scores.r2 < 0.03


def spoil_by_typos(values, random):
    values[:3, 0] *= 1e6
    return values


def spoil_by_codes(values, random):
    return np.where(random.random(values.shape) < [0.02, 0.02, 0.3], -999, values)


def spoil_by_gaps(values, random):
    return np.where(random.random(values.shape) < [0.02, 0.02, 0.8], np.nan, values)


def spoil_by_useless_columns(values, random):
    return np.hstack([values, random.lognormal(size=(len(values), 40))])


def spoil_by_units(values, random):
    return values * [1e-12, 1e12, 1] + [0, 0, 1e9]


@pytest.mark.parametrize(
    "spoil",
    [spoil_by_typos, spoil_by_codes, spoil_by_gaps, spoil_by_useless_columns, spoil_by_units],
)
def test_flaws_in_the_columns_do_not_hurt(spoil):
    random = np.random.default_rng(0)
    values = random.normal(size=(1_500, 3))
    labels = values[:, 0] * values[:, 1] > 0
    assert last_rows_error(table(spoil(values, random), labels)) < 0.07


def test_two_columns_are_found_among_twenty_thousand():
    values = np.random.default_rng(0).normal(size=(600, 20_000))
    assert last_rows_error(table(values, values[:, 7] + values[:, 9_000] > 0), 200) < 0.08


@pytest.mark.parametrize("others", [0, 2])
def test_five_thousand_towns_decide_the_class(others):
    random = np.random.default_rng(0)
    towns = random.integers(5_000, size=100_000)
    values = np.column_stack([towns, random.normal(size=(100_000, others))])
    examples = table(values, random.integers(3, size=5_000)[towns], np.arange(others + 1) == 0)
    assert last_rows_error(examples) < 0.005


def test_a_thousand_classes():
    random = np.random.default_rng(0)
    labels = np.arange(8_000) % 1_000
    values = random.normal(size=(1_000, 6))[labels] + random.normal(size=(8_000, 6)) / 20
    assert last_rows_error(table(np.hstack([values, random.random((8_000, 4))]), labels)) < 0.01


def test_rows_that_are_equal_by_chance_still_teach():
    values = np.random.default_rng(0).integers(3, size=(1_000, 3))
    examples = table(values, (values[:, 0] + values[:, 1]) % 3, np.ones(3, bool))
    assert last_rows_error(examples) == 0
    assert fitted(examples).learned.importance[2] < 0.05


@pytest.mark.parametrize("kind", ["copies", "groups", "copies across groups"])
def test_groups_and_copies_do_not_make_noise_look_predictable(kind):
    random = np.random.default_rng(0)
    people = np.repeat(np.arange(200), 6)
    values, amounts = random.normal(size=(200, 30))[people], random.normal(size=200)[people]
    if kind == "groups":
        values += random.normal(size=values.shape) / 50
    groups = {"copies": None, "groups": people, "copies across groups": np.arange(1_200) // 3}[kind]
    predictor = fitted(table(values, amounts, groups=groups))
    # 80% of a standard normal lies within 1.28 of its mean.
    assert 1.1 < predictor.margin().reaches.mean() < 1.6
    assert predictor.k >= 20


@pytest.mark.parametrize("name", ["typo", "minus-999", "noisy-categories"])
def test_the_faulty_tables(reference, name):
    examples = open_table(Source(str(reference / "faults" / f"{name}.csv"))).examples
    assert evaluate(examples, LEARNED, Split(folds=5)).scores.rate < 0.03


def test_importance_and_stretch_show_what_matters_and_where():
    random = np.random.default_rng(0)
    values = np.column_stack([random.random((1_000, 4)), random.integers(4, size=1_000)])
    amounts = 4 * np.maximum(values[:, 0], 0.5) + (values[:, 4] == 2) + random.random(1_000) / 5
    learned = learn_distance(values, np.arange(5) == 4, amounts, True)
    assert learned.importance.sum() == pytest.approx(1)
    assert learned.importance[[0, 4]].min() > 0.2
    assert learned.importance[1:4].max() < 0.02
    start, middle, end = np.interp([0, 0.5, 1], *learned.stretch(0))
    assert end - middle > 2 * (middle - start) >= 0
    codes, weights = learned.stretch(4)
    assert codes[weights.argmax()] == 2


def test_ranges_hold_about_four_in_five_at_any_k():
    examples = mixed(0, 600, 0).take(np.arange(600))
    for k in (None, 1):
        result = evaluate(examples, replace(LEARNED, k=k), Split(folds=5))
        assert 0.75 < result.scores.coverage < 0.86


@pytest.mark.parametrize("cell", [1.0, np.nan])
@pytest.mark.parametrize("is_category", [False, True])
@pytest.mark.parametrize("targets", [np.arange(40) // 30, np.zeros(40, int), np.full(40, 2.5)])
def test_a_table_with_nothing_to_learn_gives_the_usual_target(cell, is_category, targets):
    examples = table(np.full((40, 2), cell), targets, np.full(2, is_category))
    predictor = fitted(examples)
    assert predictor.predict(np.array([[0, np.nan]])).predicted == pytest.approx(targets[0])
    assert not predictor.learned.importance.any()


def test_progress_rises_and_cancels():
    examples, shares = mixed(0, 200, 2), []
    arguments = examples.values, examples.is_category, examples.labels, False, None
    learn_distance(*arguments, shares.append)
    assert shares == sorted(shares)
    assert np.diff([0, *shares, 1]).max() < 0.2

    def cancel(done):
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        learn_distance(*arguments, cancel)
