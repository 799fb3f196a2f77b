"""The first stage: the points whose sketches are nearest to a query's. All in exact integers."""

import numpy as np

from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.compiled import inlined, kernel
from knn_desktop.core.shapes.features import DETAIL, SKETCH
from knn_desktop.core.shapes.tiles import BLOCK, TILE, multiply_tile, to_blocks

# Scores are squared distances less the query's own squared length, and lie within ±_LIMIT.
_LIMIT = 1 << 23
_LEFT_OUT = 4 * _LIMIT
# Points are dealt into this many groups. Not a power of two, which would crowd the cache.
_GROUPS = 65 * BLOCK
_ROOM_FOR_TIES = 8


class Sketches:
    """The sketches of distinct points, laid out for searching."""

    def __init__(self, features: Array) -> None:
        sketches = features[:, DETAIL:].view(np.int8)
        self._blocks = to_blocks(sketches)
        self._squared_lengths = np.einsum("ij,ij->i", sketches, sketches, dtype=np.int32)

    def shortlist(self, queries: Array, size: int, counts: Ints, own: Ints) -> tuple[Ints, Ints]:
        """(starts, points): each query's `size` nearest points, and all that tie with the last."""
        columns = len(self._blocks) * BLOCK
        lengths = np.full(columns, _LEFT_OUT, np.int32)
        np.copyto(lengths[: len(counts)], self._squared_lengths, where=counts > 0)
        left_out = np.full(len(queries), -1, np.int32)
        left_out[own >= 0] = np.where(counts[own[own >= 0]] > 1, -1, own[own >= 0])
        tiles = np.zeros((-(-len(queries) // TILE), TILE, SKETCH), np.int16)
        tiles.reshape(-1, SKETCH)[: len(queries)] = queries[:, DETAIL:].view(np.int8)

        scores = np.empty((TILE, columns), np.int32)
        minima = np.empty(_GROUPS, np.int32)
        found = np.empty((2, columns), np.int32)
        starts = np.zeros(len(queries) + 1, np.int64)
        room = len(queries) * min(columns, size + _ROOM_FOR_TIES)
        while True:
            points = np.empty(room, np.int32)
            _search(
                tiles, self._blocks, lengths, left_out, size, scores, minima, found, starts, points
            )
            if starts[-1] <= room:
                return starts, points[: starts[-1]]
            room = starts[-1]


@kernel
def _search(
    tiles: Array,
    blocks: Array,
    lengths: Array,
    left_out: Array,
    size: int,
    scores: Array,
    minima: Array,
    found: Array,
    starts: Array,
    points: Array,
) -> None:
    """Fill `starts`, and as much of `points` as there is room for."""
    taken = 0
    for query in range(len(left_out)):
        if query % TILE == 0:
            tile = tiles[query // TILE]
            for block in range(len(blocks)):
                multiply_tile(tile, blocks[block], scores, block * BLOCK)
        row = scores[query % TILE]
        if left_out[query] >= 0:
            row[left_out[query]] = -_LIMIT * 2
        for group in range(_GROUPS):
            minima[group] = _LEFT_OUT
        for first in range(0, len(row), _GROUPS):
            for group in range(min(_GROUPS, len(row) - first)):
                at = np.uint64(first + group)
                score = np.int32(lengths[at] - 2 * row[at])
                row[at] = score
                minima[group] = min(minima[group], score)

        # `size` groups hold a score within this bound, so no other group need be opened.
        bound = _smallest(minima, _GROUPS, size)
        count = 0
        for group in range(_GROUPS):
            if minima[group] <= bound:
                for point in range(group, len(row), _GROUPS):
                    if row[point] <= bound:
                        found[0, count] = row[point]
                        found[1, count] = point
                        count += 1
        edge = _smallest(found[0], count, size)
        for i in range(count):
            if found[0, i] <= edge:
                if taken < len(points):
                    points[taken] = found[1, i]
                taken += 1
        starts[query + 1] = taken


@inlined
def _smallest(scores: Array, count: int, rank: int) -> int:
    """The rank-th smallest of the first `count` scores, or _LIMIT if too few are within it."""
    low, high = -_LIMIT, _LIMIT
    while low < high:
        middle = np.int32((low + high) >> 1)
        within = np.int32(0)
        for i in range(count):
            within = np.int32(within + (scores[i] <= middle))
        if within >= rank:
            high = int(middle)
        else:
            low = int(middle) + 1
    return low
