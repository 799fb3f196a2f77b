from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise, product

import numpy as np
import pytest

from knn_desktop.core.shapes import ShapeIndex
from knn_desktop.core.shapes.features import DETAIL
from knn_desktop.core.shapes.index import SHORTLIST, UNIT_COST

MOVES = list(product(range(3), repeat=2))


def maps_of(rows):
    both = rows[:, :DETAIL].reshape(-1, 4, 16, 16)[:, :, :15, :15].astype(np.int64)
    return np.concatenate([both % 16, both // 16], axis=1)


def nine_moves(maps):
    padded = np.pad(maps, [(0, 0)] * (maps.ndim - 2) + [(1, 1), (1, 1)])
    return [padded[..., y : y + 15, x : x + 15] for y, x in MOVES]


def slow_distances(query, examples):
    mismatches = [
        sum(nine_moves(((maps_of(query[None]) - moved) ** 2).sum(axis=1)))
        for moved in nine_moves(maps_of(examples))
    ]
    return ((np.min(mismatches, axis=0) ** 2).sum(axis=(1, 2)) / UNIT_COST) ** 2


def slow_nearest(features, query, k, counts, own):
    present = np.flatnonzero(counts - (np.arange(len(counts)) == own))
    sketches = features[present, DETAIL:].view(np.int8).astype(int)
    gaps = ((sketches - query[DETAIL:].view(np.int8)) ** 2).sum(axis=1)
    points = present[gaps <= np.sort(gaps)[: max(SHORTLIST, k)].max(initial=0)]
    return dict(zip(points, slow_distances(query, features[points]), strict=True))


def nearest(features, queries, k=5, counts=None, own=None):
    counts = np.ones(len(features), np.int32) if counts is None else counts
    own = np.full(len(queries), -1, np.int32) if own is None else own
    starts, points, distances = ShapeIndex(features).nearest(queries, k, counts, own)
    lists = [slice(*span) for span in pairwise(starts)]
    assert all(np.all(np.diff(distances[one]) >= 0) for one in lists)
    return [dict(zip(points[one], distances[one], strict=True)) for one in lists]


@pytest.mark.parametrize(
    ("points", "k"), [(1, 1), (17, 3), (101, 25), (1041, 5), (5000, 1), (700, 130), (2500, 1100)]
)
def test_agrees_with_the_slow_reference(built_in, points, k):
    random = np.random.default_rng(points)
    features = random.choice(built_in.shapes, points, replace=False)
    counts = random.integers(0, 3, points).astype(np.int32)
    own = random.choice(np.append(np.flatnonzero(counts)[:3], -1), 7 if k < 999 else 2)
    queries = features[own]
    expected = [slow_nearest(features, features[p], k, counts, p) for p in own]
    assert nearest(features, queries, k, counts, own.astype(np.int32)) == expected


def test_extreme_features_do_not_overflow():
    features = np.zeros((3, DETAIL + 80), np.uint8)
    features[0, :DETAIL] = np.tile(np.pad(np.full((15, 15), 255), (0, 1)).ravel(), 4)
    features[0, DETAIL:], features[1, DETAIL:] = 127, 129
    expected = [slow_nearest(features, query, 1, np.ones(3), -1) for query in features]
    assert nearest(features, features) == expected


def test_ties_at_the_edge_of_the_shortlist_are_all_kept(built_in, unseen):
    features = built_in.shapes[:400].copy()
    features[:50, DETAIL:] = unseen.shapes[0, DETAIL:]
    features[50:300, DETAIL:] = unseen.shapes[1, DETAIL:]
    features[300:, DETAIL:] = 127
    assert [set(one) for one in nearest(features, unseen.shapes[:2])] == [
        set(range(300)),
        set(range(50, 300)),
    ]


def test_the_shortlist_is_the_same_for_every_usual_k(built_in, unseen):
    queries = unseen.shapes[::100]
    assert nearest(built_in.shapes, queries, 1) == nearest(built_in.shapes, queries, 25)


def test_an_example_is_at_distance_zero_from_itself_alone(unseen):
    for point, found in enumerate(nearest(unseen.shapes, unseen.shapes[:50])):
        assert [p for p, distance in found.items() if distance == 0] == [point]


def test_row_order_changes_nothing(built_in, unseen):
    order = np.random.default_rng(0).permutation(len(built_in))
    shuffled = nearest(built_in.shapes[order], unseen.shapes[::10])
    restored = [{order[point]: distance for point, distance in one.items()} for one in shuffled]
    assert restored == nearest(built_in.shapes, unseen.shapes[::10])


def test_chunks_and_threads_change_nothing(built_in, unseen):
    index, counts = ShapeIndex(built_in.shapes), np.ones(len(built_in), np.int32)

    def search(queries):
        return index.nearest(queries, 5, counts, np.full(len(queries), -1, np.int32)).distances

    with ThreadPoolExecutor(4) as pool:
        parts = list(pool.map(search, np.split(unseen.shapes[:200], [0, 1, 6, 13, 90, 150])))
    assert np.array_equal(np.concatenate(parts), search(unseen.shapes[:200]))
