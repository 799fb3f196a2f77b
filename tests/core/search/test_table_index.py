import numpy as np
import pytest

from knn_desktop.core.progress import silent
from knn_desktop.core.search.order import spatial_order
from knn_desktop.core.search.table_index import TableIndex

KINDS = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "lattice": lambda rng, shape: rng.integers(4, size=shape) / 10,
    "heavy tails": lambda rng, shape: rng.standard_cauchy(shape),
    "far from zero": lambda rng, shape: 3e8 + rng.integers(50, size=shape).astype(float),
    "tight clusters": lambda rng, shape: (
        rng.normal(size=(7, shape[1]))[rng.integers(7, size=shape[0])]
        + rng.normal(size=shape) * 1e-5
    ),
    "uneven": lambda rng, shape: rng.normal(size=shape) * 10.0 ** rng.integers(-6, 6, shape[1]),
    "huge": lambda rng, shape: rng.normal(size=shape) * 1e40,
    "tiny": lambda rng, shape: rng.normal(size=shape) * 1e-40,
}


def index_of(points, categorical, squared, ordered):
    if ordered:
        points[:] = points[spatial_order(points, categorical, True, silent)]
    return TableIndex(points, categorical, squared, ordered)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(12))
def test_no_neighbour_or_tie_is_missed(kind, seed):
    rng = np.random.default_rng([seed, list(KINDS).index(kind)])
    count, width = [(9, 3), (700, 1), (1100, 65), (2600, 7), (9000, 2), (9000, 3)][seed % 6]
    squared, k = bool(rng.integers(2)), int(rng.choice([1, 5, 40, 300]))
    rows = KINDS[kind](rng, (count + 20, width))
    categorical = rng.random(width) < rng.choice([0, 0, 0.4, 1])
    rows[:, categorical] = rng.integers(rng.choice([3, 900]), size=(len(rows), categorical.sum()))
    points, queries = rows[:count].copy(), rows[count:].copy()
    fill = points[0].copy()
    points[rng.random(points.shape) < rng.choice([0, 0.05])] = np.nan
    weight = np.where(categorical, 1, rng.choice([0.0, 0.3, 1, 1, 1], width))
    index = index_of(points, categorical, squared, ordered=seed % 6 > 3 or seed > 6)
    points = np.where(np.isnan(points), fill, points)
    counts = rng.choice(np.array([0, 1, 1, 1, 3], np.int32), count)
    counts[:5] = 1
    own = np.full(len(queries), -1, np.int32)
    own[:5] = rng.choice(np.flatnonzero(counts), 5)
    queries[:5] = points[own[:5]]
    k = min(k, int(counts.sum()) - 1)
    nearest, _ = index.prepare(weight, fill, k, counts)

    for asked in queries, np.where(categorical, queries, queries * 300):
        found = nearest(asked, own, None)
        for number, query in enumerate(asked):
            gaps = np.where(categorical, points != query, np.abs(points - query)) * weight
            real = np.linalg.norm(gaps, 2 if squared else 1, axis=1)
            rows_left = counts - (np.arange(count) == own[number])
            kth = np.sort(np.repeat(real, rows_left))[k - 1]
            needed = np.flatnonzero((real <= kth * (1 + 1e-9)) & (rows_left > 0))
            entries = slice(*found.starts[number : number + 2])
            listed, distances = found.points[entries], found.distances[entries]
            assert np.isin(needed, listed).all()
            assert len(np.unique(listed)) == len(listed)
            assert rows_left[listed].all()
            assert (np.diff(distances) >= 0).all()
            assert np.allclose(distances, real[listed], rtol=1e-12, atol=0)


@pytest.mark.parametrize(("hidden", "by_tree"), [(2, True), (20, False)])
def test_the_data_decides_between_tree_and_scan_and_not_its_shape(hidden, by_tree):
    rng = np.random.default_rng(0)
    points = rng.normal(size=(30_000, hidden)) @ rng.normal(size=(hidden, 20))
    index = index_of(points, np.zeros(20, bool), True, ordered=True)
    index.prepare(np.ones(20), np.zeros(20), 5, np.ones(len(points), np.int32))
    assert [plan.by_tree for plan in index.plans.values()] == [by_tree]
