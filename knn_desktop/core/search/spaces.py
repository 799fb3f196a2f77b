"""One face for every metric: a space holds distinct points and searches them."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.neighbours import Neighbours
from knn_desktop.core.progress import Progress, part
from knn_desktop.core.scaling import Scaling, extreme_points
from knn_desktop.core.search import direct
from knn_desktop.core.search.order import spatial_order
from knn_desktop.core.settings import Metric, Scale

if TYPE_CHECKING:
    from knn_desktop.core.search.pixel_index import PixelIndex
    from knn_desktop.core.search.table_index import TableIndex
    from knn_desktop.core.shapes import ShapeIndex

# Up to this many cells compared, NumPy is done before numba could even be imported.
PLAIN_CELLS = 400_000
# NumPy's overhead for one query, in cells.
_QUERY_CELLS = 500
# With fewer points than this to a column, trying a tree costs more than it can save.
TREE_POINTS = 400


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


def table_space(
    points: Floats, categorical: Mask, metric: Metric, progress: Progress, scaled: bool = True
) -> tuple["TableSpace", Ints | None]:
    """The space, and the order that it holds the points in, if that is not their own.

    `scaled` says whether the columns will be brought to one scale. It changes only the speed.
    """
    if len(points) < TREE_POINTS * points.shape[1]:
        return TableSpace(points, categorical, metric), None
    order = spatial_order(points, scaled, part(progress, 0, 0.9))
    return TableSpace(points.take(order, axis=0), categorical, metric, ordered=True), order


class TableSpace:
    def __init__(
        self, points: Floats, categorical: Mask, metric: Metric, ordered: bool = False
    ) -> None:
        self.points, self.categorical, self._ordered = points, categorical, ordered
        self.squared = metric is Metric.EUCLIDEAN
        self._columns = np.ascontiguousarray(points.T)
        self._has_missing = np.asarray(np.isnan(self._columns).any(axis=1))
        self._ends = extreme_points(self._columns)

    def learn(self, counts: Ints, scale: Scale) -> Scaling:
        return Scaling(self._columns, self._ends, counts, self.categorical, scale)

    def search(self, request: Request, progress: Progress) -> Search:
        queries, k, counts, own, scaling, relearn = request
        assert scaling is not None
        fill = scaling.fill_of(self._has_missing)
        progress(0.0)
        if relearn:
            weights, fills = scaling.without_each(own, self._has_missing, part(progress, 0, 0.5))
            queries = np.where(np.isnan(queries), fills, queries)
        else:
            weights, fills, queries = scaling.weight[None], fill[None], scaling.filled(queries)
        if len(queries) * (self.points.size + _QUERY_CELLS) <= PLAIN_CELLS:
            find = partial(direct.nearest, self.points, self.categorical, self.squared, k, counts)
            size = len(queries)
        else:
            find, size = self._index.prepare(
                scaling.weight, fill, k, counts, part(progress, 0.5, 1)
            )

        def nearest(chunk: slice) -> Neighbours:
            scalings = chunk if relearn else slice(None)
            return find(queries[chunk], weights[scalings], fills[scalings], own[chunk])

        return Search(nearest, size)

    @cached_property
    def _index(self) -> "TableIndex":
        from knn_desktop.core.search.table_index import TableIndex

        return TableIndex(self.points, self.categorical, self.squared, self._ordered)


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
        from knn_desktop.core.search.pixel_index import PixelIndex

        return PixelIndex(self.points)


def _chunk_for(cells_per_query: int) -> int:
    return max(1, 30_000_000 // cells_per_query // 24) * 24
