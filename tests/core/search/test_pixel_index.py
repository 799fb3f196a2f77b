import numpy as np
import pytest

from knn_desktop.core.bitmaps import pack
from knn_desktop.core.search.pixel_index import PixelIndex


@pytest.mark.parametrize(("count", "k"), [(1, 1), (513, 3), (2500, 3), (2500, 70)])
def test_bitmaps_of_any_darkness_equal_a_plain_count(count, k):
    rng = np.random.default_rng(count)
    cells, queries = (rng.random((n, 1024)) < np.linspace(1, 0, n)[:, None] for n in (count, 15))
    everyone, nobody = np.ones(count, np.int32), np.full(len(queries), -1, np.int32)
    found = PixelIndex(pack(cells)).nearest(pack(queries), k, everyone, nobody)
    for number, query in enumerate(queries):
        real = np.sqrt((cells != query).sum(axis=1))
        entries = slice(*found.starts[number : number + 2])
        assert sorted(found.points[entries]) == list(np.flatnonzero(real <= np.sort(real)[k - 1]))
        assert found.distances[entries].tolist() == sorted(real[found.points[entries]])
