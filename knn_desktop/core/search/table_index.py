"""The compiled search of a table: a tree or a scan lists candidates, which are then measured."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Floats, Ints, Mask
from knn_desktop.core.compiled import fast_kernel
from knn_desktop.core.neighbours import TOLERANCE, Neighbours
from knn_desktop.core.progress import Progress, silent
from knn_desktop.core.search.candidates import Candidates, nearest_of
from knn_desktop.core.search.layout import BLOCK, TILE
from knn_desktop.core.search.rounding import LARGEST, SMALLEST, Transform, WholeNumbers, in_floats
from knn_desktop.core.search.scan import Queries, Scan
from knn_desktop.core.search.tree import Tree

# Takes queries, their own points, and the weights and fill-ins of each, if it has its own.
Nearest = Callable[[Floats, Ints, tuple[Floats, Floats] | None], Neighbours]
# Takes queries, the stretch and the error that their own scaling adds, and their own points.
_Listing = Callable[[Floats, Floats, Floats, Ints], Candidates]

_FLOAT_ROUNDING = float(np.finfo(np.float32).eps)
_SAMPLED_POINTS = 31
# Room for rows that lie further out than the sampled ones.
_HEADROOM = 2.0
_TRIED_QUERIES = 12
# With fewer rounding errors than this in a k-th distance, too many points seem equally near.
_FEWEST_ERRORS = 8


class Plan(NamedTuple):
    by_tree: bool
    nanoseconds: float  # about what one query takes


class TableIndex:
    """Exact under any scaling. Threads may share one."""

    def __init__(self, points: Floats, categorical: Mask, squared: bool, ordered: bool) -> None:
        """Only points that are `ordered` by `spatial_order` can gain from a tree."""
        self.squared, self._ordered = squared, ordered
        self._numeric = int((~categorical).sum())
        self._columns = None
        if categorical[: self._numeric].any():
            self._columns = np.argsort(categorical, kind="stable")
        self.points = self._numbers_first(points)
        self.sample = self.points[:: -(-len(points) // _SAMPLED_POINTS)]
        # Rounding is finest near zero, so that is where most of the points should be.
        self._centre = np.nan_to_num(np.sort(self.sample, axis=0)[len(self.sample) // 2])
        self._centre[self._numeric :] = 0
        self._last: _Scaled | None = None
        # By the number of binary digits in k.
        self.plans: dict[int, Plan] = {}

    def prepare(
        self, weight: Floats, fill: Floats, k: int, counts: Ints, progress: Progress = silent
    ) -> tuple[Nearest, float]:
        """A search of the points that have rows, and about the nanoseconds of a query."""
        weight, fill = self._numbers_first(weight), self._numbers_first(fill)
        scaled = self._last
        # The folds of a test often learn nearly the same scaling.
        if scaled is None or not scaled.suits(weight, fill, k):
            transform = Transform(self._numeric, self._centre, weight, fill)
            scaled = self._last = _Scaled(self, transform)
        if k.bit_length() not in self.plans:
            self.plans[k.bit_length()] = self._choose(scaled, k, counts, progress)
        by_tree, nanoseconds = self.plans[k.bit_length()]
        listing = (scaled.by_tree if by_tree else scaled.by_scan)(k, counts, progress)

        shared_margins = scaled.margins(weight[None], fill[None])

        def nearest(queries: Floats, own: Ints, each: tuple[Floats, Floats] | None) -> Neighbours:
            queries = self._numbers_first(queries)
            weights, fills = map(self._numbers_first, each) if each else (weight[None], fill[None])
            margins = scaled.margins(weights, fills) if each else shared_margins
            return self._measured(listing(queries, *margins, own), queries, weights, fills, k)

        return nearest, nanoseconds

    @cached_property
    def scan_order(self) -> tuple[Ints, Ints]:
        """The points as a scan meets them, and each one's place.

        Its blocks are shuffled: points that come ever nearer would each enter the list in turn.
        """
        order = np.arange(len(self.points), dtype=np.int32)
        if not self._ordered:
            return order, order
        blocks = order[: len(order) // BLOCK * BLOCK].reshape(-1, BLOCK)
        blocks[:] = blocks[np.argsort(np.arange(len(blocks)) * (5**0.5 - 1) / 2 % 1)]
        places = np.empty_like(order)
        places[order] = np.arange(len(order))
        return order, places

    def _choose(self, scaled: "_Scaled", k: int, counts: Ints, progress: Progress) -> Plan:
        """Try the tree on a few points. Its work is counted, as a clock would be too noisy."""
        count, width = self.points.shape
        words = self._numeric / 2 + 2 * (width - self._numeric)
        scan = 250 + 15 * k + count / BLOCK * (0.4 + 0.18 * words)
        if not self._ordered:
            return Plan(False, scan)
        own = np.linspace(0, count - 1, _TRIED_QUERIES + 2).astype(np.int32)[1:-1]
        _, _, weight, fill = scaled.transform
        queries = np.where(np.isnan(self.points[own]), fill, self.points[own])
        scaled.by_tree(k, counts, progress)
        found, opened = scaled.descend(queries, np.ones(1), np.zeros(1), k, counts, own)
        tree = opened / len(own) * (17 + 1.1 * width) + k * (25 + k / 16)
        near = self._measured(found, queries, weight[None], fill[None], k)
        if tree > scan and len(near.distances):
            farthest = np.median(near.distances[near.starts[1:] - 1])
            scaled.by_scan(k, counts, progress)
            if 0 < farthest < _FEWEST_ERRORS * scaled.whole_error:
                return Plan(True, tree)
        return Plan(tree <= scan, min(tree, scan) + 25 * len(found.points) / len(own))

    def _measured(
        self, found: Candidates, queries: Floats, weights: Floats, fills: Floats, k: int
    ) -> Neighbours:
        distances = np.empty(len(found.points))
        kind = self._numeric, self.squared
        _measure(self.points, *kind, queries, weights, fills, found.starts, found.points, distances)
        return nearest_of(found, distances, k)

    def _numbers_first(self, rows: Floats) -> Floats:
        return rows if self._columns is None else rows.take(self._columns, axis=-1)


class _Scaled:
    """The points under one scaling, in each form once it is needed."""

    def __init__(self, index: TableIndex, transform: Transform) -> None:
        self._index, self.transform = index, transform
        self._tree: tuple[Tree, float] | None = None
        self._whole: tuple[WholeNumbers, Ints, Ints] | None = None

    def suits(self, weight: Floats, fill: Floats, k: int) -> bool:
        """Whether wider margins cost less than laying the points out again."""
        _, _, own_weight, own_fill = self.transform
        # A margin of this share adds about one point to a list of k.
        share = max(0.002, 1 / (len(weight) * max(k, 5)))
        return bool(((abs(weight - own_weight) <= share * own_weight) & (fill == own_fill)).all())

    def margins(self, weights: Floats, fills: Floats) -> tuple[Floats, Floats]:
        """By what factor, and by what amount, other scalings may change a distance."""
        _, _, weight, fill = self.transform
        ratios = np.divide(weights, weight, np.ones(weights.shape), where=weight > 0)
        least, most = ratios.min(axis=1), ratios.max(axis=1, initial=1)
        refilled = np.einsum("qc,c->q", np.abs(fills - fill), weight)
        # Without one of the columns, any point may be the nearest.
        stretch = most / np.where(least > 0, least, most) * (1 + 4 * TOLERANCE)
        return stretch, np.where(least > 0, refilled + SMALLEST, np.inf)

    def by_tree(self, k: int, counts: Ints, progress: Progress) -> _Listing:
        index = self._index
        if self._tree is None:
            blocks, magnitudes = in_floats(index.points, self.transform, BLOCK, progress)
            tree = Tree(blocks, len(index.points), self.transform.numeric, index.squared)
            self._tree = tree, 0 if magnitudes.max() < np.inf else np.inf
        return lambda queries, stretch, error, own: self.descend(
            queries, stretch, error, k, counts, own
        )[0]

    def descend(
        self, queries: Floats, stretch: Floats, error: Floats, k: int, counts: Ints, own: Ints
    ) -> tuple[Candidates, int]:
        assert self._tree is not None
        tree, cut = self._tree
        probes, magnitudes = in_floats(queries, self.transform, 1)
        # Keys drop four bits of each sum, and every column adds a rounding.
        stretch = stretch * np.full(len(own), 1 + _FLOAT_ROUNDING * (64 + 2 * queries.shape[1]))
        slack = (2 * _FLOAT_ROUNDING * magnitudes + (error + cut)) * (stretch + 1)
        return tree.candidates(probes, stretch, slack, k, counts, own)

    @property
    def whole_error(self) -> float:
        return self._whole[0].error / self._whole[0].steps if self._whole else 0

    def by_scan(self, k: int, counts: Ints, progress: Progress) -> _Listing:
        index = self._index
        order, places = index.scan_order
        self._whole = self._whole or self._in_whole_numbers(progress)
        if self._whole is None:
            return self.by_tree(k, counts, progress)
        whole, blocks, biases = self._whole
        scan = Scan(blocks, whole.terms, biases, counts[order])

        def listing(queries: Floats, stretch: Floats, error: Floats, own: Ints) -> Candidates:
            tiles, offsets, reach = whole.blocks(queries, np.arange(len(own), dtype=np.int32), TILE)
            if reach > whole.reach:
                return self.by_tree(k, counts, silent)(queries, stretch, error, own)
            stretch = stretch * np.ones(len(own))
            slack = (error * whole.steps + whole.error) * (stretch + 1)
            asked = Queries(tiles, offsets.astype(np.float64), stretch, slack)
            found = scan.candidates(asked, k, np.where(own < 0, -1, places[own]), index.squared)
            return found._replace(points=order.take(found.points))

        return listing

    def _in_whole_numbers(self, progress: Progress) -> tuple[WholeNumbers, Ints, Ints] | None:
        """The reach is guessed from a sample, and put right if a point lies beyond it."""
        index, (numeric, centre, weight, _) = self._index, self.transform
        with np.errstate(all="ignore"):
            cells = np.nan_to_num((index.sample - centre) * weight)[:, :numeric]
            sizes = np.linalg.norm(cells, axis=1) if index.squared else 2 * np.abs(cells)
        reach = float(sizes.max(initial=0))
        while reach < LARGEST:
            whole = WholeNumbers(self.transform, index.squared, _HEADROOM * reach)
            blocks, biases, reach = whole.blocks(index.points, index.scan_order[0], BLOCK, progress)
            if reach <= whole.reach:
                return whole, blocks, biases
        return None


@fast_kernel
def _measure(
    values: Floats,
    numeric: int,
    squared: bool,
    queries: Floats,
    weights: Floats,
    fills: Floats,
    starts: Ints,
    points: Ints,
    distances: Floats,
) -> None:
    for query in range(len(queries)):
        scaling = query if len(weights) > 1 else 0
        for entry in range(starts[query], starts[query + 1]):
            point, squares, magnitudes = np.uint64(points[np.uint64(entry)]), 0.0, 0.0
            for column in range(numeric):
                cell, fill = values[point, column], fills[scaling, column]
                gap = (cell if cell == cell else fill) - queries[query, column]
                gap *= weights[scaling, column]
                squares += gap * gap
                magnitudes += abs(gap)
            for category in range(values.shape[1] - numeric):
                at = np.uint64(numeric + category)
                cell, fill = values[point, at], fills[scaling, at]
                gap = ((cell if cell == cell else fill) != queries[query, at]) * weights[
                    scaling, at
                ]
                squares += gap * gap
                magnitudes += gap
            distances[np.uint64(entry)] = np.sqrt(squares) if squared else magnitudes
