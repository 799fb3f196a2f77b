"""One face for every metric: a space holds distinct points and searches them."""

import sys
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from knn_desktop.core import search as indexes
from knn_desktop.core import shapes
from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.neighbours import Neighbours
from knn_desktop.core.parallel import CORES
from knn_desktop.core.progress import Progress, part
from knn_desktop.core.scaling import Scaling, extreme_points
from knn_desktop.core.search import direct
from knn_desktop.core.search.layout import TILE
from knn_desktop.core.search.order import spatial_order
from knn_desktop.core.settings import Metric, Scale

# Up to this many cells compared, NumPy takes too little time to be worth compiling a search.
DIRECT_CELLS = 3_000_000
# Once this is loaded, it takes over much sooner.
_TABLE_INDEX = "knn_desktop.core.search.table_index"
# Sorting the distances costs NumPy as much as this many more columns.
_SORTING_COLUMNS = 4
_CELLS_AT_ONCE = 100_000
# With fewer points than this to a column, trying a tree costs more than it can save.
TREE_POINTS = 400
# NumPy is slow down the columns of a table, so a narrow one is copied column by column.
_MOST_COPIED_CELLS, _MOST_COPIED_COLUMNS = 16_000_000, 100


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
    first_chunk: int  # how many queries to ask for at first


def table_space(
    points: Floats, categorical: Mask, metric: Metric, progress: Progress, scaled: bool = True
) -> tuple["TableSpace", Ints | None]:
    """The space, and the order that it holds the points in, if that is not their own.

    `scaled` says whether the columns will be brought to one scale. It changes only the speed.
    """
    if len(points) < TREE_POINTS * points.shape[1]:
        return TableSpace(points, categorical, metric), None
    order = spatial_order(points, categorical, scaled, part(progress, 0, 0.9))
    return TableSpace(points.take(order, axis=0), categorical, metric, ordered=True), order


class TableSpace:
    def __init__(
        self, points: Floats, categorical: Mask, metric: Metric, ordered: bool = False
    ) -> None:
        self.points, self.categorical, self._ordered = points, categorical, ordered
        self.squared = metric is Metric.EUCLIDEAN
        is_copied = points.size <= _MOST_COPIED_CELLS and points.shape[1] <= _MOST_COPIED_COLUMNS
        self._columns = points.T.copy() if is_copied else points.T
        self._has_missing = np.asarray(np.isnan(self._columns).any(axis=1))
        self._ends = extreme_points(self._columns)

    def learn(self, counts: Ints, scale: Scale) -> Scaling:
        return Scaling(self._columns, self._ends, counts, self.categorical, scale)

    def search(self, request: Request, progress: Progress) -> Search:
        queries, k, counts, own, scaling, relearn = request
        assert scaling is not None
        fill = scaling.fill_of(self._has_missing)
        progress(0.0)
        weights, fills = scaling.weight[None], fill[None]
        if relearn:
            weights, fills = scaling.without_each(own, self._has_missing, part(progress, 0, 0.5))
        queries = (
            np.where(np.isnan(queries), fills, queries) if relearn else scaling.filled(queries)
        )
        cells = self.points.size + _SORTING_COLUMNS * len(self.points)
        if len(queries) * cells <= DIRECT_CELLS // (200 if _TABLE_INDEX in sys.modules else 1):
            table = self._columns, self.categorical, self.squared, k, counts

            def directly(chunk: slice) -> Neighbours:
                scalings = (weights[chunk], fills[chunk]) if relearn else (weights, fills)
                return direct.nearest(*table, queries[chunk], *scalings, own[chunk])

            return Search(directly, _CELLS_AT_ONCE // cells + 1)
        step = part(progress, 0.5, 1)
        find, nanoseconds = self._index.prepare(scaling.weight, fill, k, counts, step)

        def nearest(chunk: slice) -> Neighbours:
            each = (weights[chunk], fills[chunk]) if relearn else None
            return find(queries[chunk], own[chunk], each)

        return Search(nearest, _first_chunk(len(queries), nanoseconds))

    @cached_property
    def _index(self) -> "indexes.TableIndex":
        return indexes.TableIndex(self.points, self.categorical, self.squared, self._ordered)


class ImageSpace:
    """Its points and queries are bitmaps for `pixels`, and their descriptions for `shape`."""

    def __init__(self, points: Array, metric: Metric) -> None:
        self.points, self._metric = points, metric

    def search(self, request: Request, progress: Progress) -> Search:
        queries, k, counts, own, *_ = request
        index = self._index
        progress(1.0)
        is_shape = self._metric is Metric.SHAPE
        nanoseconds = 30_000 + 0.8 * len(counts) if is_shape else 600 + 0.4 * len(counts)
        return Search(
            lambda chunk: index.nearest(queries[chunk], k, counts, own[chunk]),
            _first_chunk(len(queries), nanoseconds),
        )

    @cached_property
    def _index(self) -> "indexes.PixelIndex | shapes.ShapeIndex":
        if self._metric is Metric.SHAPE:
            return shapes.ShapeIndex(self.points)
        return indexes.PixelIndex(self.points)


def _first_chunk(queries: int, nanoseconds: float) -> int:
    """A core's share, unless that is too little to wake a thread for or too much to wait for."""
    size = min(max(queries / CORES, 200_000 / nanoseconds), 4_000_000 / nanoseconds)
    return int(size // (4 * TILE) + 1) * 4 * TILE
