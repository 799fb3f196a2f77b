"""Finds a query's neighbours by shape: a shortlist, ranked again by a finer distance."""

import numpy as np

from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.neighbours import Neighbours
from knn_desktop.core.shapes.distortion import costs
from knn_desktop.core.shapes.shortlist import Sketches

SHORTLIST = 100
# The cost that is called distance 1: about that of a digit's nearest example.
UNIT_COST = 2**22
# A cost is below 2**36, which leaves the higher bits of a sort key for the query's number.
_COST_BITS = 36


class ShapeIndex:
    """Distinct points, given as rows of `describe`. Threads may share one."""

    def __init__(self, features: Array) -> None:
        self._features = _read_only(features)
        self._sketches = Sketches(self._features)

    def nearest(self, queries: Array, k: int, counts: Ints, own: Ints) -> Neighbours:
        """Each query's shortlist, nearest first.

        `counts[p]` training rows sit at point p. For query i, point `own[i]` has one fewer,
        unless that is -1. Points without rows are skipped.
        """
        queries = _read_only(queries)
        starts, points = self._sketches.shortlist(queries, max(SHORTLIST, int(k)), counts, own)
        found = costs(queries, self._features, starts, points)
        owners = np.repeat(np.arange(len(queries), dtype=np.int64), np.diff(starts))
        order = np.argsort(owners << _COST_BITS | found)
        # Squaring keeps the order, and gives the nearest more say in a vote by distance.
        return Neighbours(starts, points[order], (found[order] / UNIT_COST) ** 2)


def _read_only(features: Array) -> Array:
    """One array type for all callers: numba would compile again for each other type."""
    view = np.ascontiguousarray(features).view()
    view.flags.writeable = False
    return view
