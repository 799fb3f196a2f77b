"""Finds a query's neighbours by shape: a shortlist, ranked again by a finer distance."""

import numpy as np

from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.neighbours import Neighbours
from knn_desktop.core.search.layout import BLOCK, TILE, in_blocks
from knn_desktop.core.search.scan import Queries, Scan, Terms
from knn_desktop.core.shapes.distortion import costs
from knn_desktop.core.shapes.features import DETAIL

SHORTLIST = 100
# The cost that is called distance 1: about that of a digit's nearest example.
UNIT_COST = 2**22
# A cost is below 2**36, which leaves the higher bits of a sort key for the query's number.
_COST_BITS = 36


class ShapeIndex:
    """Distinct points, given as rows of `describe`. Threads may share one."""

    def __init__(self, features: Array) -> None:
        self._features = _read_only(features)
        sketches = self._features[:, DETAIL:].view(np.int8)
        self._blocks = _paired(sketches.astype(np.int16), BLOCK)
        self._squared_lengths = np.einsum("ij,ij->i", sketches, sketches, dtype=np.int32)

    def nearest(self, queries: Array, k: int, counts: Ints, own: Ints) -> Neighbours:
        """Each query's shortlist, nearest first.

        `counts[p]` training rows sit at point p. For query i, point `own[i]` has one fewer,
        unless that is -1. Points without rows are skipped.
        """
        queries = _read_only(queries)
        tiles = _paired(queries[:, DETAIL:].view(np.int8) * np.int16(-2), TILE)
        scan = Scan(self._blocks, Terms(products=tiles.shape[1]), self._squared_lengths, counts)
        asked = Queries.exact(tiles, len(queries))
        starts, points, _ = scan.candidates(asked, max(SHORTLIST, int(k)), own)
        found = costs(queries, self._features, starts, points)
        owners = np.repeat(np.arange(len(queries), dtype=np.int64), np.diff(starts))
        order = np.argsort(owners << _COST_BITS | found)
        # Squaring keeps the order, and gives the nearest more say in a vote by distance.
        return Neighbours(starts, points[order], (found[order] / UNIT_COST) ** 2)


def _paired(sketches: Array, size: int) -> Array:
    return in_blocks(sketches.view(np.int32), size)


def _read_only(features: Array) -> Array:
    """One array type for all callers: numba would compile again for each other type."""
    view = np.ascontiguousarray(features).view()
    view.flags.writeable = False
    return view
