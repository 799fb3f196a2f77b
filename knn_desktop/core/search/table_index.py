"""The compiled search of a table: a tree or a scan lists candidates, which are then measured."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Floats, Ints, Mask
from knn_desktop.core.compiled import fast_kernel
from knn_desktop.core.neighbours import Neighbours
from knn_desktop.core.progress import Progress, part, silent
from knn_desktop.core.search.candidates import Candidates, nearest_of
from knn_desktop.core.search.layout import BLOCK
from knn_desktop.core.search.scaled_table import ScaledTable, Table

# Takes queries, their own points, and the weights and fill-ins of each, if it has its own.
Nearest = Callable[[Floats, Ints, tuple[Floats, Floats] | None], Neighbours]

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
        numeric = int((~categorical).sum())
        in_order = not categorical[:numeric].any()
        self._columns = None if in_order else np.argsort(categorical, kind="stable")
        self._table = Table(self._numbers_first(points), numeric, squared, ordered)
        self._last: ScaledTable | None = None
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
            scaled = self._last = ScaledTable(self._table, weight, fill)
        if k.bit_length() not in self.plans:
            self.plans[k.bit_length()] = self._choose(scaled, k, counts, part(progress, 0, 0.5))
        by_tree, nanoseconds = self.plans[k.bit_length()]
        listing = (scaled.by_tree if by_tree else scaled.by_scan)(k, counts, part(progress, 0.5, 1))
        shared_margins = scaled.margins(weight[None], fill[None])

        def nearest(queries: Floats, own: Ints, each: tuple[Floats, Floats] | None) -> Neighbours:
            queries = self._numbers_first(queries)
            weights, fills = map(self._numbers_first, each) if each else (weight[None], fill[None])
            margins = scaled.margins(weights, fills) if each else shared_margins
            return self._measured(listing(queries, *margins, own), queries, weights, fills, k)

        return nearest, nanoseconds

    def _choose(self, scaled: ScaledTable, k: int, counts: Ints, progress: Progress) -> Plan:
        """Try the tree on a few points. Its work is counted, as a clock would be too noisy."""
        points, numeric = self._table.points, self._table.numeric
        count, width = points.shape
        # The costs were fitted to timings. Only their ratio decides, and only roughly.
        words = numeric / 2 + 2 * (width - numeric)
        scan = 250 + 15 * k + count / BLOCK * (0.4 + 0.18 * words)
        if not self._table.ordered:
            return Plan(False, scan)
        own = np.linspace(0, count - 1, _TRIED_QUERIES + 2).astype(np.int32)[1:-1]
        _, _, weight, fill = scaled.transform
        queries = np.where(np.isnan(points[own]), fill, points[own])
        scaled.by_tree(k, counts, part(progress, 0, 0.5))
        found, opened = scaled.descend(k, counts, queries, np.ones(1), np.zeros(1), own)
        tree = opened / len(own) * (17 + 1.1 * width) + k * (25 + k / 16)
        measuring = 25 * len(found.points) / len(own)
        near = self._measured(found, queries, weight[None], fill[None], k)
        by_tree = tree <= scan
        if not by_tree and len(near.distances):
            kth = np.median(near.distances[near.starts[1:] - 1])
            by_tree = bool(0 < kth < _FEWEST_ERRORS * scaled.scan_error(part(progress, 0.5, 1)))
        return Plan(by_tree, (tree if by_tree else scan) + measuring)

    def _measured(
        self, found: Candidates, queries: Floats, weights: Floats, fills: Floats, k: int
    ) -> Neighbours:
        table, distances = self._table, np.empty(len(found.points))
        lists = found.starts, found.points, distances
        _measure(table.points, table.numeric, table.squared, queries, weights, fills, *lists)
        return nearest_of(found, distances, k)

    def _numbers_first(self, rows: Floats) -> Floats:
        return rows if self._columns is None else rows.take(self._columns, axis=-1)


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
