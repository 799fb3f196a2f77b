from dataclasses import replace

import numpy as np
import pytest
from scipy.stats import binomtest

from knn_desktop.core import testing
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.progress import Cancelled
from knn_desktop.core.scores import Scores, wilson_interval
from knn_desktop.core.settings import Metric, Settings, Split, SplitKind
from knn_desktop.core.splits import held_out_rows
from knn_desktop.core.testing import evaluate
from knn_desktop.messages import UserError
from tests import slow_reference
from tests.tables import awkward_table, examples_of, settings_of

SPLITS = [
    Split(folds=4),
    Split(SplitKind.LEAVE_ONE_OUT),
    Split(SplitKind.HOLDOUT, fraction=0.3),
    Split(SplitKind.FIRST, fraction=0.3),
]


def noisy_table(rows, seed=0):
    rng = np.random.default_rng(seed)
    values = rng.random((rows, 3))
    return examples_of(values, (values[:, 0] > 0.5) ^ (rng.random(rows) < 0.1))


@pytest.mark.usefixtures("engine")
@pytest.mark.parametrize("split", SPLITS, ids=lambda split: split.kind)
@pytest.mark.parametrize("seed", range(24))
def test_every_split_equals_the_slow_reference(split, seed):
    examples, settings = awkward_table(seed, most_rows=45)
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
        labels = examples.labels[training].tolist()
        winner, cast = slow_reference.decide(distances, labels, settings.k, settings.weights)
        share = sum(vote for voter, vote in cast.items() if labels[voter] == winner)
        assert result.predicted[case] == winner
        assert result.shares[case] == pytest.approx(share / sum(cast.values()))
        assert result.twins[case] == (min(distances) == 0)


@pytest.mark.parametrize("split", SPLITS, ids=lambda split: split.kind)
def test_a_revisited_case_gets_the_answer_of_the_test(split):
    result = evaluate(noisy_table(80), settings_of(None, scale="zscore"), split)
    for case, row in enumerate(result.rows):
        predictor, query = result.revisit(case)
        answer = predictor.answer(query)
        assert answer.winner == result.predicted[case]
        assert answer.shares[answer.winner] == pytest.approx(result.shares[case])
        assert row not in answer.rows


@pytest.mark.parametrize("split", SPLITS, ids=lambda split: split.kind)
def test_the_curve_equals_one_test_for_each_k(split):
    examples = noisy_table(200)
    curve = evaluate(examples, settings_of(3), split, curve=True).curve
    assert curve.test.tolist() == [
        evaluate(examples, settings_of(k), split).scores.rate for k in curve.ks.tolist()
    ]


def test_a_large_tests_curve_is_a_sample_that_leaves_its_answers_alone():
    examples = noisy_table(30_000)
    result = evaluate(examples, settings_of(3), Split(folds=2), curve=True)
    plain = evaluate(examples, settings_of(3), Split(folds=2))
    assert np.array_equal(result.predicted, plain.predicted)
    assert result.curve.test[2] == pytest.approx(plain.scores.rate, abs=0.005)
    assert result.curve.training[0] == 0


def test_the_automatic_k_never_sees_the_tested_rows():
    examples, split = noisy_table(300), Split(SplitKind.FIRST, fraction=0.5)
    flipped = examples.labels.copy()
    flipped[:150] = np.random.default_rng(1).integers(0, 2, 150)
    first = evaluate(examples, settings_of(None), split)
    second = evaluate(replace(examples, labels=flipped), settings_of(None), split)
    assert first.k == second.k
    assert np.array_equal(first.predicted, second.predicted)


def test_tested_rows_never_move_the_scale():
    training, test = examples_of([(0, 0), (1, 1)], "AB"), examples_of([(0.1, 0.6), (100, 0)], "AZ")
    result = evaluate(training, settings_of(1, scale="minmax"), Split(SplitKind.TEST), test)
    assert result.classes == ("A", "B", "Z")
    assert result.scores.confusion.tolist() == [[1, 0, 0], [0, 0, 0], [0, 1, 0]]
    assert "never seen in training" in result.notes[0].text


def test_a_rare_class_is_named():
    examples = examples_of(range(21), "A" * 10 + "B" * 10 + "C")
    result = evaluate(examples, settings_of(3), Split(folds=5))
    assert result.scores.confusion.sum() == 21
    assert result.notes[0].text.endswith("folds: C.")


@pytest.mark.parametrize("split", [Split(folds=5), Split(SplitKind.HOLDOUT, fraction=0.2)])
def test_splits_are_stratified(split):
    examples = examples_of(range(150), "A" * 100 + "B" * 40 + "C" * 10)
    for rows in held_out_rows(examples, split)[0]:
        assert np.bincount(examples.labels[rows]).tolist() == [20, 8, 2]


def test_a_split_with_nothing_to_test_is_refused():
    with pytest.raises(UserError, match="nothing to test"):
        evaluate(noisy_table(4), settings_of(1), Split(SplitKind.FIRST, fraction=0.1))


def test_precision_of_a_class_never_predicted_is_undefined():
    real, predicted = np.array([0, 1, 2, 2]), np.array([0, 2, 2, 2])
    scores = Scores(real, predicted, 3, np.array([1, 1, 2]), np.array([True, False, False, False]))
    assert (scores.rate, scores.baseline_rate, scores.confusion.shape) == (0.25, 0.5, (3, 3))
    assert scores.precision == pytest.approx([1, np.nan, 2 / 3], nan_ok=True)
    assert scores.recall.tolist() == [1, 0, 1]
    assert (scores.twins, scores.errors_without_twins) == (1, 1)


@pytest.mark.parametrize(("errors", "tested"), [(0, 10), (5, 100), (10, 946), (3, 3)])
def test_the_interval_is_wilsons(errors, tested):
    expected = binomtest(errors, tested).proportion_ci(method="wilson")
    assert wilson_interval(errors, tested) == pytest.approx(tuple(expected), abs=1e-12)


def test_progress_rises_to_the_end_and_can_cancel():
    examples, seen = noisy_table(30_000), []
    evaluate(examples, settings_of(5), Split(), progress=seen.append)
    assert seen == pytest.approx(sorted(seen))
    assert seen[-1] == 1

    def cancel_half_way(done):
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        evaluate(examples, settings_of(5), Split(), progress=cancel_half_way)


@pytest.mark.parametrize(("names", "notes"), [("A" * 100 + "B" * 100, 1), ("AB" * 99 + "AC", 0)])
def test_testing_the_first_rows_of_a_sorted_table_gets_a_note(names, notes):
    result = evaluate(
        examples_of(range(200), names), settings_of(1), Split(SplitKind.FIRST, fraction=0.1)
    )
    assert sum("seem sorted" in note.text for note in result.notes) == notes


@pytest.mark.parametrize("split", [*SPLITS, Split(SplitKind.BLOCKS, 3)], ids=lambda s: s.kind)
def test_no_split_parts_a_group(split):
    groups = np.random.default_rng(0).integers(12, size=90)
    parts = held_out_rows(replace(noisy_table(90), groups=groups), split)[0]
    for rows in parts:
        assert np.array_equal(rows, np.flatnonzero(np.isin(groups, groups[rows])))
    assert len(parts) == {"folds": 4, "blocks": 3, "leave-one-out": 12}.get(split.kind, 1)


def test_a_group_of_equal_rows_narrows_the_interval_no_more_than_one_row():
    copies = np.arange(100).repeat(8)
    result = evaluate(
        replace(noisy_table(100).take(copies), groups=copies), settings_of(1), Split()
    )
    assert result.scores.interval == pytest.approx(wilson_interval(result.scores.errors / 8, 100))


@pytest.mark.parametrize("grouped", [False, True])
def test_repeated_rows_do_not_fool_the_automatic_k(grouped):
    rng = np.random.default_rng(0)
    values = rng.random((500, 2))
    examples = examples_of(values, (values[:, 0] > 0.5) ^ (rng.random(500) < 0.25))
    examples = examples.take(np.arange(500).repeat(3))
    if grouped:
        jittered = examples.values + rng.normal(0, 1e-4, (1500, 2))
        examples = replace(examples, values=jittered, groups=np.arange(1500) // 3)
    assert Predictor(Points(examples, Metric.EUCLIDEAN), settings_of(None)).k > 6


def test_twins_that_new_rows_will_have_too_keep_k_small():
    towns = np.arange(300).repeat(3)
    names = np.random.default_rng(0).choice(list("AB"), 300)[towns]
    examples = examples_of(towns, names, np.ones(1, bool))
    assert Predictor(Points(examples, Metric.EUCLIDEAN), settings_of(None)).k == 1


@pytest.mark.parametrize("split", [*SPLITS, Split(SplitKind.BLOCKS, 4)], ids=lambda s: s.kind)
@pytest.mark.parametrize("metric", ["euclidean", "learned"])
def test_partial_results_are_growing_parts_of_the_same_final_one(split, metric, monkeypatch):
    monkeypatch.setattr(testing, "SLOW_CELLS", 0)
    monkeypatch.setattr(testing, "REPORT_SECONDS", 0)
    monkeypatch.setattr(testing, "FIRST_CASES", 15)
    examples, settings, seen = noisy_table(200), settings_of(None, metric), []
    whole = evaluate(examples, settings, split, curve=True)
    stepped = evaluate(examples, settings, split, curve=True, on_partial=seen.append)
    assert np.array_equal(stepped.predicted, whole.predicted)
    assert stepped.curve.test == pytest.approx(whole.curve.test)
    sizes = [len(each.rows) for each in seen]
    assert sizes == sorted(set(sizes))
    if split.kind is SplitKind.BLOCKS:
        assert np.bincount(seen[0].round_of).tolist() == [25] * 4
    else:
        assert sizes[0] == 15
    for partial in seen:
        assert partial.is_sample
        assert np.array_equal(partial.predicted, whole.predicted[np.isin(whole.rows, partial.rows)])


def test_the_curve_reaches_the_k_in_use():
    result = evaluate(noisy_table(21), Settings(50), Split(), curve=True)
    assert result.k == result.curve.ks[-1] == 19


def test_too_few_rows_to_learn_from_get_the_textbook_method():
    examples = noisy_table(25)
    result = evaluate(examples, Settings(metric=Metric.LEARNED), Split())
    assert np.array_equal(result.predicted, evaluate(examples, Settings(), Split()).predicted)
    assert any("textbook" in note.text for note in result.notes)


def test_a_cancel_stops_folds_that_learn_side_by_side():
    def cancel(done):
        if done > 0.3:
            raise Cancelled

    with pytest.raises(Cancelled):
        evaluate(noisy_table(300), Settings(metric=Metric.LEARNED), Split(), progress=cancel)


def test_folds_of_a_long_table_answer_side_by_side_as_they_do_alone():
    rng = np.random.default_rng(0)
    values = rng.standard_cauchy((12_000, 3))
    values[:, 1] = rng.integers(4, size=len(values))
    examples = examples_of(values, rng.choice(list("ABC"), 12_000), np.array([False, True, False]))
    result = evaluate(examples, settings_of(4, scale="minmax"), Split())
    for fold in range(10):
        cases = np.flatnonzero(result.round_of == fold)
        alone = result.revisit(cases[0])[0].predict(values[result.rows[cases]])
        assert result.predicted[cases].tolist() == alone.predicted.tolist()
