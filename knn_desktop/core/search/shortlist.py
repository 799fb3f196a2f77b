"""The compiled indexes, for tables and for bitmaps."""

from collections.abc import Callable
from functools import partial

import numpy as np

from knn_desktop.core.arrays import Array, Bitmaps, Floats, Ints, Mask
from knn_desktop.core.neighbours import Neighbours
from knn_desktop.core.search import kernels
from knn_desktop.core.search.coarse import FEWEST_COLUMNS, Coarse
from knn_desktop.core.search.layout import LANES, SWEEP, TILE, build_tree, in_blocks, tree_pays
from knn_desktop.core.search.quick import SMALLEST, Ruler

_ROUNDING = float(np.finfo(np.float32).eps)


class PixelIndex:
    """The book's distance between bitmaps: the root of how many cells differ."""

    def __init__(self, bitmaps: Bitmaps) -> None:
        self._scan = partial(kernels.scan, in_blocks(bitmaps.view(np.uint32)), 0, False)

    def nearest(self, queries: Bitmaps, k: int, counts: Ints, own: Ints) -> Neighbours:
        exact = np.ones(len(queries)), np.zeros(len(queries))
        probes = in_blocks(queries.view(np.uint32), TILE)
        found = _shortlist(self._scan, probes, exact, k, counts, own)
        np.sqrt(found.distances, out=found.distances)
        return found


class TableIndex:
    """Points laid out under one scaling, and exact under any other: the margins widen to match."""

    def __init__(
        self, points: Floats, categorical: Mask, squared: bool, weight: Floats, fill: Floats
    ) -> None:
        self._points, self._categorical, self._squared = points, categorical, squared
        self._weight, self._fill = weight, fill
        sample = points[:: max(1, len(points) // 64)]
        # float32 is finest near zero, so that is where most of the points should be.
        centre = np.median(np.where(np.isnan(sample), fill, sample), axis=0)
        places = np.argsort(categorical, kind="stable").argsort()
        self._ruler = Ruler(places, np.where(categorical, 0, centre), weight, fill)
        self._numeric = int((~categorical).sum())
        self._blocks = self._ruler.blocks(points, LANES)
        self._tree = self._coarse = None
        if self._blocks is not None and tree_pays(*points.shape):
            self._tree = build_tree(self._blocks, len(points))
        elif (
            self._blocks is not None and squared and FEWEST_COLUMNS <= self._numeric == len(places)
        ):
            self._coarse = Coarse(self._blocks)
        # A rough cost, for sizing chunks: a tree opens more boxes with every column.
        opened = len(points) if self._tree is None else 4_000 << min(points.shape[1] // 4, 20)
        self.cells_per_query = min(opened, len(points)) * points.shape[1] + 10_000

    def suits(self, weight: Floats, fill: Floats, k: int) -> bool:
        """Whether searching under this scaling is about as fast as with an index of its own."""
        # A margin of this share adds about one point to a list of k.
        share = max(0.002, 1 / (len(weight) * max(k, 5)))
        return bool(np.allclose(weight, self._weight, share, 0) and (fill == self._fill).all())

    def nearest(
        self, queries: Floats, weights: Floats, fills: Floats, k: int, counts: Ints, own: Ints
    ) -> Neighbours | None:
        """`weights` and `fills` have one row, or one a query. None for numbers beyond float32."""
        probes = self._ruler.blocks(queries, 1 if self._tree else TILE)
        if self._blocks is None or probes is None:
            return None
        sizes = np.einsum("bcl->bl", np.abs(probes[:, : self._numeric])).ravel()[: len(queries)]
        ratios = np.divide(weights, self._weight, np.ones(weights.shape), where=self._weight > 0)
        with np.errstate(divide="ignore"):
            unevenness = ratios.max(axis=1, initial=1) / ratios.min(axis=1)
        # Keys drop four bits of each sum, and every column adds a rounding.
        stretch = unevenness * (1 + _ROUNDING * (4 * LANES + 2 * queries.shape[1]))
        refilled = np.einsum("qc,c->q", np.abs(fills - self._fill), self._weight)
        error = 2 * _ROUNDING * sizes.astype(np.float64) + refilled + SMALLEST
        search, probes, error = self._quickest(probes, error)
        margins = stretch * np.ones(len(queries)), error * (stretch + 1)
        # Infinity times a k-th distance of zero would be NaN; the infinite slack does the work.
        margins[0][np.isinf(margins[0])] = 1
        found = _shortlist(search, probes, margins, k, counts, own)
        kernels.measure(
            self._points,
            self._categorical,
            self._squared,
            queries,
            weights,
            fills,
            tuple(found),  # type: ignore[arg-type]
        )
        return found

    def _quickest(self, probes: Array, error: Floats) -> tuple[Callable[..., int], Array, Floats]:
        """The kernel to use, the probes as it takes them, and the error in its units."""
        assert self._blocks is not None
        kind, coarse = (self._numeric, self._squared), self._coarse
        if self._tree:
            path = np.empty_like(self._tree.items)
            return partial(kernels.descend, *self._tree, path, self._blocks, *kind), probes, error
        if coarse and coarse.pays and (paired := coarse.probes(probes)) is not None:
            error = error * coarse.steps + coarse.error
            return partial(kernels.scan, coarse.blocks, *kind), paired, error
        return partial(kernels.scan, self._blocks, *kind), probes, error


def _shortlist(
    search: Callable[..., int],
    probes: Array,
    margins: kernels.Margins,
    k: int,
    counts: Ints,
    own: Ints,
) -> Neighbours:
    """Run a search, with more room whenever ties make it stop."""
    keys = np.empty((SWEEP, LANES), np.uint32)
    starts = np.zeros(len(own) + 1, np.int64)
    room = k + 120
    points = np.empty(len(own) * (2 * k + 8) + room, np.int32)
    distances = np.empty(len(points))
    done = 0
    while True:
        lists = (
            *(np.empty((SWEEP, room), cell) for cell in (np.float32, np.int32, np.int32)),
            np.empty((SWEEP, len(kernels.MARKS)), np.int64),
            np.empty(SWEEP, np.float32),
        )
        found = starts, points, distances
        done = search(probes, margins, k, counts, own, done, keys, lists, found)
        if done == len(own):
            return Neighbours(starts, points[: starts[-1]], distances[: starts[-1]])
        room = min(4 * room, len(counts) + 1)
        size = 2 * int(starts[done]) + room
        if size > len(points):
            points, distances = np.resize(points, size), np.resize(distances, size)
