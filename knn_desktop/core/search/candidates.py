"""Lists of the points that may be among the nearest, and their sorting into neighbours."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Floats, Ints
from knn_desktop.core.compiled import kernel
from knn_desktop.core.neighbours import TOLERANCE, Neighbours

# A list or a bucket up to this long is sorted by insertion alone.
_SHORT = 12


class Candidates(NamedTuple):
    """Query i owns entries starts[i] to starts[i + 1], in no order."""

    starts: Ints  # int64
    points: Ints  # int32
    scores: Ints  # int32: what the search ranked them by


def gather(search: Callable[..., int], queries: int, length: int) -> Candidates:
    """`search(first query, *candidates)` stops when it has no room, and says how far it got.

    A list is expected to have about this `length`.
    """
    starts = np.zeros(queries + 1, np.int64)
    points, scores = np.empty((2, (queries + 8) * (2 * length + 24)), np.int32)
    done = 0
    while (done := search(done, starts, points, scores)) < queries:
        wider, kept = np.empty((2, 4 * len(points)), np.int32), slice(starts[done])
        wider[:, kept] = points[kept], scores[kept]
        points, scores = wider
    return Candidates(starts, points[: starts[-1]], scores[: starts[-1]])


def nearest_of(found: Candidates, distances: Floats, k: int) -> Neighbours:
    """The first k points of each list and their ties. It reuses the arrays that it is given."""
    longest = int((found.starts[1:] - found.starts[:-1]).max(initial=0))
    spare = np.empty(longest, np.int32), np.empty(longest), np.empty(3 * longest + 2, np.int32)
    _sort(found.starts, found.points, distances, k, *spare)
    kept = found.starts[-1]
    return Neighbours(found.starts, found.points[:kept], distances[:kept])


@kernel
def _sort(
    starts: Ints, points: Ints, distances: Floats, k: int, near: Ints, away: Floats, ends: Ints
) -> None:
    """Deal each list into buckets by distance, which leaves little for a Shell sort to do."""
    start = 0
    for query in range(len(starts) - 1):
        length = starts[query + 1] - start
        low, high = np.inf, 0.0
        for i in range(length):
            distance = distances[np.uint64(start + i)]
            near[i], away[i] = points[np.uint64(start + i)], distance
            low, high = min(low, distance), max(high, distance)
        fullest = length
        if length > _SHORT and 1e-290 < high - low < np.inf:
            buckets = min(3 * length, length + 2 * k)
            scale, fullest, dealt = buckets / (high - low), 0, 0
            for i in range(buckets + 2):
                ends[i] = 0
            for i in range(length):
                ends[np.uint32((away[i] - low) * scale) + np.uint32(1)] += 1
            for i in range(buckets + 2):
                fullest = max(fullest, ends[i])
                ends[i] = dealt = dealt + ends[i]
            for i in range(length):
                distance = distances[np.uint64(start + i)]
                bucket = np.uint32((distance - low) * scale)
                place = np.uint32(ends[bucket])
                near[place], away[place] = points[np.uint64(start + i)], distance
                ends[bucket] += 1

        # Ties crowd a bucket too, but are in order already.
        disordered = False
        for i in range(length - 1):
            disordered |= away[i] > away[i + 1]
        gap = (fullest // _SHORT | 1) * disordered
        while gap:
            for i in range(gap, length):
                point, distance, hole = near[np.uint64(i)], away[np.uint64(i)], i
                while hole >= gap and away[np.uint64(hole - gap)] > distance:
                    to, source = np.uint64(hole), np.uint64(hole - gap)
                    near[to], away[to] = near[source], away[source]
                    hole -= gap
                near[np.uint64(hole)], away[np.uint64(hole)] = point, distance
            gap = (gap * 2 // 5 | 1) * (gap > 1)

        kept, first = min(k, length), starts[query]
        while kept < length and away[kept] <= away[k - 1] * (1 + 2 * TOLERANCE):
            kept += 1
        for i in range(kept):
            points[np.uint64(first + i)], distances[np.uint64(first + i)] = near[i], away[i]
        start += length
        starts[query + 1] = first + kept
