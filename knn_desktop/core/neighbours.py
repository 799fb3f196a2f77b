"""What every search returns, whatever it measures."""

from typing import NamedTuple

from knn_desktop.core.arrays import Floats, Ints

# Distances, and vote sums, that agree to this relative amount count as equal.
TOLERANCE = 1e-9


class Neighbours(NamedTuple):
    """For each query, distinct points in order of distance.

    Query i owns entries starts[i] to starts[i + 1]. They hold at least k training rows and every
    point that ties with the k-th row. Further points may follow; the vote ignores them.
    """

    starts: Ints  # int64
    points: Ints  # int32
    distances: Floats
