import itertools
from dataclasses import replace

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler, StandardScaler

from knn_desktop.core import bitmaps, tuning
from knn_desktop.core.examples import Examples
from knn_desktop.core.results import Tie
from tests import slow_reference
from tests.tables import awkward_table, examples_of, predictor_of, settings_of


def queries_near(examples, seed):
    rng = np.random.default_rng(seed)
    return rng.permuted(examples.values, axis=0)[:4]


@pytest.mark.usefixtures("engine")
@pytest.mark.parametrize("seed", range(60))
def test_answers_equal_the_slow_reference(seed):
    examples, settings = awkward_table(seed, most_rows=400)
    queries = queries_near(examples, seed)
    for query, answer in zip(
        queries, predictor_of(examples, settings).answers(queries), strict=True
    ):
        distances = slow_reference.table_distances(
            examples.values.tolist(), query, examples.categorical, settings.metric, settings.scale
        )
        winner, cast = slow_reference.decide(
            distances, examples.labels.tolist(), settings.k, settings.weights
        )
        assert (answer.winner, answer.voters) == (winner, len(cast))
        assert answer.row_votes == pytest.approx([cast[row] for row in answer.rows])
        assert answer.distances == pytest.approx([distances[row] for row in answer.rows])


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize("automatic", [False, True])
def test_order_and_names_change_nothing(seed, automatic, monkeypatch):
    monkeypatch.setattr(tuning, "JUDGED_ROWS", 30)
    examples, settings = awkward_table(seed)
    settings = replace(settings, k=None) if automatic else settings
    rng = np.random.default_rng(seed)
    rows, columns = (rng.permutation(size) for size in examples.values.shape)
    last = len(examples.classes) - 1
    other = Examples(
        examples.values[rows][:, columns],
        last - examples.labels[rows],
        examples.classes,
        examples.categorical[columns],
    )
    queries = queries_near(examples, seed)
    before = predictor_of(examples, settings).answers(queries)
    after = predictor_of(other, settings).answers(queries[:, columns])
    for first, second in zip(before, after, strict=True):
        assert first.votes == pytest.approx(second.votes[::-1])
        assert first.tie == second.tie
        assert first.tie is Tie.NAME or first.winner == last - second.winner


@pytest.mark.parametrize(
    ("metric", "scale", "weights", "width"),
    list(
        itertools.product(
            ["euclidean", "manhattan"],
            ["minmax", "zscore", "none"],
            ["uniform", "distance"],
            [4, 40],
        )
    ),
)
def test_tie_free_data_equals_scikit_learn(metric, scale, weights, width):
    rng = np.random.default_rng(width)
    values, queries = (rng.normal(size=(n, width)) * np.arange(1, width + 1) for n in (3000, 150))
    examples = examples_of(values, rng.choice(list("AB"), 3000))
    scalers = {"minmax": MinMaxScaler, "zscore": StandardScaler, "none": FunctionTransformer}
    scaler = scalers[scale]().fit(values)
    peer = KNeighborsClassifier(5, weights=weights, metric=metric)
    peer.fit(scaler.transform(values), examples.labels)
    distances, rows = peer.kneighbors(scaler.transform(queries))
    answers = predictor_of(examples, settings_of(5, metric, scale, weights)).answers(queries)
    assert np.array_equal([answer.rows for answer in answers], rows)
    assert np.allclose([answer.distances for answer in answers], distances)
    assert [answer.winner for answer in answers] == list(peer.predict(scaler.transform(queries)))


@pytest.mark.parametrize("seed", range(5))
def test_pixels_equal_the_slow_reference(seed):
    rng = np.random.default_rng(seed)
    grids = rng.random((370, 32, 32)) < [0.002, 0.01, 0.5][seed % 3]
    labels = rng.integers(0, 4, 300).astype(np.int32)
    examples = Examples(bitmaps.pack(grids[:300]), labels, tuple("0123"))
    answers = predictor_of(examples, settings_of(3, "pixels")).answers(bitmaps.pack(grids[300:]))
    for grid, answer in zip(grids[300:], answers, strict=True):
        distances = np.sqrt((grids[:300] != grid).sum(axis=(1, 2))).tolist()
        winner, cast = slow_reference.decide(distances, labels.tolist(), 3, "uniform")
        assert (answer.winner, answer.voters) == (winner, len(cast))


def test_a_taught_drawing_outvotes_its_twins():
    grids = np.zeros((4, 32, 32), bool)
    grids[:, 5:20, 7] = True
    drawings = bitmaps.pack(grids)
    examples = Examples(drawings, np.array([0, 0, 0, 1]), ("1", "7"), decisive=np.array([3]))
    model = predictor_of(examples, settings_of(3, "pixels"))
    answer = model.answer(drawings[0])
    assert (answer.winner, answer.taught, answer.rows.tolist()) == (1, True, [3])
    assert model.predict(drawings[:1]).predicted.tolist() == [1]
    assert model.answer(drawings[0] ^ np.uint64(1)).winner == 0


def test_the_automatic_k_grows_with_noise():
    rng = np.random.default_rng(0)
    values = rng.random(600)
    noisy = (values > 0.5) ^ (rng.random(600) < 0.25)
    stripes = np.arange(600) // 2 % 2
    assert predictor_of(examples_of(values, noisy), settings_of(None)).k > 5
    paired = np.arange(600) // 2 + np.arange(600) % 2 * 0.1
    assert predictor_of(examples_of(paired, stripes), settings_of(None)).k == 1
