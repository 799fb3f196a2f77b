"""The second stage: an image distortion distance between edge maps, in exact integers.

Each cell of the query, with the 3 × 3 cells around it, is compared with the example at the same
place and one cell away in every direction, and keeps its best match. The cost of a pair is the
sum of the squares of these mismatches, so one missing stroke outweighs many slight differences.
"""

import numpy as np

from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.compiled import inlined, kernel
from knn_desktop.core.shapes.features import CELLS, DIRECTIONS, MAP, MAP_SIDE

_MOVES = 9
# Maps are worked on flat. A step off the side lands in the blank column, and a step off the top
# or bottom in this padding.
_PAD = 2 * MAP_SIDE
_PLANE = MAP + _PAD
_STACK = _MOVES * _PLANE
_INSIDE = np.pad(np.ones((CELLS, CELLS), np.uint16), (0, 1)).ravel()


def costs(queries: Array, examples: Array, starts: Ints, points: Ints) -> Ints:
    """The cost of each query against its points, which are laid out as in `Neighbours`."""
    result = np.empty(len(points), np.int64)
    query, example = np.zeros((2, DIRECTIONS * _PLANE + _PAD), np.int16)
    cells, rows = np.zeros((2, _STACK + _PAD), np.uint16)
    _compare(queries, examples, starts, points, _INSIDE, query, example, cells, rows, result)
    return result


@kernel
def _compare(
    queries: Array,
    examples: Array,
    starts: Array,
    points: Array,
    inside: Array,
    query: Array,
    example: Array,
    cells: Array,
    rows: Array,
    result: Array,
) -> None:
    for n in range(len(queries)):
        _unpack(queries[n], query)
        for entry in range(starts[n], starts[n + 1]):
            _unpack(examples[points[entry]], example)
            for move in range(_MOVES):
                moved = np.uint64(_PAD + (move // 3 - 1) * MAP_SIDE + move % 3 - 1)
                for i in range(MAP):
                    mismatch = 0
                    for direction in range(DIRECTIONS):
                        at = direction * _PLANE + i
                        gap = query[_PAD + at] - example[moved + np.uint64(at)]
                        mismatch += gap * gap
                    cells[_PAD + move * _PLANE + i] = mismatch * inside[i]
            for i in range(_PAD, _STACK):
                rows[i] = cells[i - 1] + cells[i] + cells[i + 1]
            cost = np.int64(0)
            for i in range(MAP):
                best = np.uint16(0xFFFF)
                for move in range(_MOVES):
                    at = _PAD + move * _PLANE + i
                    patch = np.uint16(rows[at - MAP_SIDE] + rows[at] + rows[at + MAP_SIDE])
                    best = min(best, patch)
                cells[_PAD + i] = best * inside[i]
            for i in range(MAP):
                cost += np.int64(cells[_PAD + i]) * np.int64(cells[_PAD + i])
            result[entry] = cost


@inlined
def _unpack(features: Array, maps: Array) -> None:
    for direction in range(DIRECTIONS // 2):
        for i in range(MAP):
            both = features[direction * MAP + i]
            maps[_PAD + direction * _PLANE + i] = both & 15
            maps[_PAD + (direction + DIRECTIONS // 2) * _PLANE + i] = both >> 4
