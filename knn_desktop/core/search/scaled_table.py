"""A table's points under one scaling, laid out for the tree and for the scan.

Both work on rounded numbers, so both list every point within a margin of the k-th: a factor, the
stretch, and an amount, which is twice the error that a distance can have.
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.neighbours import TOLERANCE
from knn_desktop.core.progress import Progress, silent
from knn_desktop.core.search.candidates import Candidates
from knn_desktop.core.search.layout import BLOCK, TILE
from knn_desktop.core.search.rounding import LARGEST, SMALLEST, Transform, WholeNumbers, in_floats
from knn_desktop.core.search.scan import Queries, Scan
from knn_desktop.core.search.tree import Tree

# Takes queries, the stretch and the error that their own scaling adds, and their own points.
Listing = Callable[[Floats, Floats, Floats, Ints], Candidates]

_FLOAT_ROUNDING = float(np.finfo(np.float32).eps)
_SAMPLED_POINTS = 31
# Room for rows that lie further out than the sampled ones.
_HEADROOM = 2.0


class Table:
    """What is the same under every scaling. The `numeric` columns come first."""

    def __init__(self, points: Floats, numeric: int, squared: bool, ordered: bool) -> None:
        self.points, self.numeric, self.squared, self.ordered = points, numeric, squared, ordered
        self.sample = points[:: -(-len(points) // _SAMPLED_POINTS)]
        # Rounding is finest near zero, so that is where most of the points should be.
        middles = (np.count_nonzero(~np.isnan(self.sample), axis=0) - 1) // 2
        self.centre = np.nan_to_num(np.sort(self.sample, axis=0)[middles, np.arange(len(middles))])
        self.centre[numeric:] = 0

    @cached_property
    def scan_order(self) -> tuple[Ints, Ints]:
        """The points as a scan meets them, and each one's place.

        Ordered blocks are shuffled: points that come ever nearer would each enter a list in turn.
        """
        order = np.arange(len(self.points), dtype=np.int32)
        if not self.ordered:
            return order, order
        blocks = order[: len(order) // BLOCK * BLOCK].reshape(-1, BLOCK)
        blocks[:] = blocks[np.argsort(np.arange(len(blocks)) * (5**0.5 - 1) / 2 % 1)]
        places = np.empty_like(order)
        places[order] = np.arange(len(order))
        return order, places


class ScaledTable:
    """Each layout is made when it is first needed."""

    def __init__(self, table: Table, weight: Floats, fill: Floats) -> None:
        self._table, self.transform = table, Transform(table.numeric, table.centre, weight, fill)
        self._tree: tuple[Tree, float] | None = None
        self._whole: tuple[WholeNumbers, Array, Ints] | None = None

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

    def by_tree(self, k: int, counts: Ints, progress: Progress) -> Listing:
        table = self._table
        if self._tree is None:
            blocks, magnitudes = in_floats(table.points, self.transform, BLOCK, progress)
            tree = Tree(blocks, len(table.points), table.numeric, table.squared)
            self._tree = tree, 0 if magnitudes.max() < np.inf else np.inf
        return lambda *asked: self.descend(k, counts, *asked)[0]

    def descend(
        self, k: int, counts: Ints, queries: Floats, stretch: Floats, error: Floats, own: Ints
    ) -> tuple[Candidates, int]:
        """After `by_tree`. It also says how many nodes it opened."""
        assert self._tree is not None
        tree, points_error = self._tree
        probes, magnitudes = in_floats(queries, self.transform, 1)
        # Keys drop four bits of each sum, and every column adds a rounding.
        stretch = stretch * np.full(len(own), 1 + _FLOAT_ROUNDING * (64 + 2 * queries.shape[1]))
        slack = (2 * _FLOAT_ROUNDING * magnitudes + (error + points_error)) * (stretch + 1)
        return tree.candidates(probes, stretch, slack, k, counts, own)

    def by_scan(self, k: int, counts: Ints, progress: Progress) -> Listing:
        """The tree stands in for points or queries that are too far out for whole numbers."""
        if (layout := self._in_whole_numbers(progress)) is None:
            return self.by_tree(k, counts, silent)
        (whole, blocks, biases), (order, places) = layout, self._table.scan_order
        scan, squared = Scan(blocks, whole.terms, biases, counts[order]), self._table.squared

        def listing(queries: Floats, stretch: Floats, error: Floats, own: Ints) -> Candidates:
            tiles, offsets, reach = whole.blocks(queries, np.arange(len(own), dtype=np.int32), TILE)
            if reach > whole.reach:
                return self.by_tree(k, counts, silent)(queries, stretch, error, own)
            stretch = stretch * np.ones(len(own))
            slack = (error * whole.steps + whole.error) * (stretch + 1)
            asked = Queries(tiles, offsets.astype(np.float64), stretch, slack)
            found = scan.candidates(asked, k, np.where(own < 0, -1, places[own]), squared)
            return found._replace(points=order.take(found.points))

        return listing

    def scan_error(self, progress: Progress) -> float:
        """By how much the scan's rounding can change a distance."""
        layout = self._in_whole_numbers(progress)
        return layout[0].error / layout[0].steps if layout else np.inf

    def _in_whole_numbers(self, progress: Progress) -> tuple[WholeNumbers, Array, Ints] | None:
        """The reach is guessed from a sample, and put right if a point lies beyond it."""
        if self._whole:
            return self._whole
        table, (numeric, centre, weight, _) = self._table, self.transform
        with np.errstate(all="ignore"):
            cells = np.nan_to_num((table.sample - centre) * weight)[:, :numeric]
            sizes = np.linalg.norm(cells, axis=1) if table.squared else 2 * np.abs(cells)
        reach = float(sizes.max(initial=0))
        while self._whole is None and reach < LARGEST:
            whole = WholeNumbers(self.transform, table.squared, _HEADROOM * reach)
            blocks, biases, reach = whole.blocks(table.points, table.scan_order[0], BLOCK, progress)
            if reach <= whole.reach:
                self._whole = whole, blocks, biases
        return self._whole
