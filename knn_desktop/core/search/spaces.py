"""One face for every metric: a space holds distinct points and searches them."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.neighbours import Neighbours
from knn_desktop.core.progress import Progress
from knn_desktop.core.scaling import Scaling, extreme_points
from knn_desktop.core.search import plain
from knn_desktop.core.settings import Metric, Scale

if TYPE_CHECKING:
    from knn_desktop.core.search.shortlist import PixelIndex, TableIndex
    from knn_desktop.core.shapes import ShapeIndex

# Up to this many cells compared, NumPy is done before numba could even be imported.
PLAIN_CELLS = 400_000
# NumPy's overhead for one query, in cells.
_QUERY_CELLS = 500


class Request(NamedTuple):
    queries: Array
    k: int
    counts: Ints  # training rows at each point
    own: Ints  # for each query, the point that it takes one row from, or -1
    scaling: Scaling | None
    # Whether the scaling is learned again for each query, without its own row.
    relearn: bool = False


class Search(NamedTuple):
    nearest: Callable[[slice], Neighbours]
    first_chunk: int  # about a millisecond of queries


class TableSpace:
    def __init__(self, points: Floats, categorical: Mask, metric: Metric) -> None:
        self.points, self.categorical = points, categorical
        self.squared = metric is Metric.EUCLIDEAN
        self._columns = np.ascontiguousarray(points.T)
        self._has_missing = np.asarray(np.isnan(self._columns).any(axis=1))
        self._ends = extreme_points(self._columns)
        self._last_index: TableIndex | None = None

    def learn(self, counts: Ints, scale: Scale) -> Scaling:
        return Scaling(self._columns, self._ends, counts, self.categorical, scale)

    def search(self, request: Request, progress: Progress) -> Search:
        queries, k, counts, own, scaling, relearn = request
        assert scaling is not None
        fill = scaling.fill_of(self._has_missing)
        progress(0.0)
        if relearn:
            weights, fills = scaling.without_each(own, self._has_missing, progress)
            queries = np.where(np.isnan(queries), fills, queries)
        else:
            weights, fills, queries = scaling.weight[None], fill[None], scaling.filled(queries)
        progress(1.0)
        small = len(queries) * (self.points.size + _QUERY_CELLS) <= PLAIN_CELLS
        index = None if small else self._index(scaling.weight, fill, k)

        def nearest(chunk: slice) -> Neighbours:
            rulers = chunk if relearn else slice(None)
            work = queries[chunk], weights[rulers], fills[rulers], k, counts, own[chunk]
            found = index.nearest(*work) if index else None
            return found or plain.nearest(self.points, self.categorical, self.squared, *work)

        if index is None:
            return Search(nearest, len(queries))
        return Search(nearest, _chunk_for(index.cells_per_query * (1 + k // 50)))

    def _index(self, weight: Floats, fill: Floats, k: int) -> "TableIndex":
        """The folds of a test mostly learn the same scaling, and then share one index."""
        from knn_desktop.core.search.shortlist import TableIndex

        index = self._last_index
        if index is None or not index.suits(weight, fill, k):
            index = TableIndex(self.points, self.categorical, self.squared, weight, fill)
            self._last_index = index
        return index


class ImageSpace:
    """Its points and queries are bitmaps for `pixels`, and their descriptions for `shape`."""

    def __init__(self, points: Array, metric: Metric) -> None:
        self.points, self._metric = points, metric

    def search(self, request: Request, progress: Progress) -> Search:
        queries, k, counts, own, *_ = request
        index = self._index
        progress(1.0)
        cells = self.points.nbytes // 4 + (1_000_000 if self._metric is Metric.SHAPE else 0)
        return Search(
            lambda chunk: index.nearest(queries[chunk], k, counts, own[chunk]), _chunk_for(cells)
        )

    @cached_property
    def _index(self) -> "PixelIndex | ShapeIndex":
        if self._metric is Metric.SHAPE:
            from knn_desktop.core.shapes import ShapeIndex

            return ShapeIndex(self.points)
        from knn_desktop.core.search.shortlist import PixelIndex

        return PixelIndex(self.points)


def _chunk_for(cells_per_query: int) -> int:
    return max(8, 30_000_000 // cells_per_query // 8 * 8)
