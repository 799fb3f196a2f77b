"""Small tables for the engine's tests."""

import numpy as np

from knn_desktop.core.examples import Examples
from knn_desktop.core.points import Points
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.settings import Metric, Scale, Settings, Weights


def examples_of(rows, names, categorical=None):
    classes, labels = np.unique(list(names), return_inverse=True)
    values = np.array(rows, float).reshape(len(labels), -1)
    return Examples(values, labels.astype(np.int32), tuple(map(str, classes)), categorical)


def settings_of(k, metric="euclidean", scale="none", weights="uniform"):
    return Settings(k, Weights(weights), Metric(metric), Scale(scale))


def predictor_of(examples, settings):
    return Predictor(Points(examples, settings.metric), settings)


def awkward_table(seed, most_rows=120):
    """Ties, twins, categories, missing cells, outliers and odd units, with settings."""
    rng = np.random.default_rng(seed)
    rows, width = rng.integers(4, most_rows), rng.choice([1, 2, 3, 5, 20])
    values = rng.integers(0, rng.choice([2, 4, 1000]), (rows, width)).astype(float)
    categorical = rng.random(width) < 0.25
    units = rng.choice([1, 0.1, 1e-4, 1e5], width)
    values = np.where(categorical, values % 3, values * units + rng.choice([0, 1e9], width))
    if seed % 3 == 0:
        values[rng.random(values.shape) < 0.15] = np.nan
    if seed % 4 == 0 and not categorical[0]:
        values[0, 0] = 1e11
    settings = settings_of(
        int(rng.integers(1, 12)),
        rng.choice(["euclidean", "manhattan"]),
        rng.choice(["minmax", "zscore", "none"]),
        rng.choice(["uniform", "distance"]),
    )
    return examples_of(values, rng.choice(list("ABC"), rows), categorical), settings
