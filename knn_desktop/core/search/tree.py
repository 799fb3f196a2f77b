"""A tree of boxes around every 16 points, around every 16 of those boxes, and so on."""

from functools import partial

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.compiled import kernel
from knn_desktop.core.search.candidates import Candidates, gather
from knn_desktop.core.search.layout import BLOCK, aligned, in_blocks
from knn_desktop.core.search.vectors import (
    SPENT,
    at_most,
    box_keys,
    insert_key,
    lowest_bit,
    pop_least,
)

_PLACE = BLOCK - 1


class Tree:
    """`blocks` are float32 (blocks, columns, BLOCK), with the `numeric` columns first."""

    def __init__(self, blocks: Array, points: int, numeric: int, squared: bool) -> None:
        lows, highs, items = [blocks], [blocks], [points]
        while len(items) == 1 or items[-1] > BLOCK:
            items.append(len(lows[-1]))
            lows.append(in_blocks(_across_points(np.minimum, lows[-1])))
            highs.append(in_blocks(_across_points(np.maximum, highs[-1])))
        # By level, of which the points themselves are the first.
        first_nodes = np.cumsum([0, 0, *(len(level) for level in lows[1:-1])])
        boxes = np.concatenate(lows[1:]), np.concatenate(highs[1:])
        self._levels = len(items)
        self._descend = partial(
            _descend, blocks, *boxes, first_nodes, np.array(items), numeric, squared
        )

    def candidates(
        self, probes: Array, stretch: Floats, slack: Floats, k: int, counts: Ints, own: Ints
    ) -> tuple[Candidates, int]:
        """The points within `stretch` × the k-th distance + `slack`, and the nodes it opened."""
        keys, least = (aligned((n, BLOCK), np.int32) for n in (self._levels + 2, -(-k // BLOCK)))
        opened, path = np.empty(len(own), np.int64), np.empty(self._levels, np.int64)
        work = probes, stretch, slack, k, counts, own, keys, least, path, opened
        found = gather(partial(self._descend, *work), len(own), min(k, len(counts)))
        return found, int(opened.sum())


def _across_points(pick: np.ufunc, blocks: Array) -> Array:
    # Several times faster than reducing over so short an axis.
    cells = blocks.reshape(-1)
    for _ in range(BLOCK.bit_length() - 1):
        cells = pick(cells[::2], cells[1::2])
    return cells.reshape(blocks.shape[:2])


@kernel
def _descend(
    blocks: Array,
    lows: Array,
    highs: Array,
    first_nodes: Ints,
    items: Ints,
    numeric: int,
    squared: bool,
    probes: Array,
    stretch: Floats,
    slack: Floats,
    k: int,
    counts: Ints,
    own: Ints,
    keys: Ints,
    least: Ints,
    path: Ints,
    opened: Ints,
    first: int,
    starts: Ints,
    points: Ints,
    scores: Ints,
) -> int:
    """Open boxes nearest first, and skip those beyond the bound. Returns how far it got."""
    top, last_vector, last_place = len(items) - 1, (k - 1) // BLOCK, (k - 1) % BLOCK
    for query in range(first, len(own)):
        for vector in range(len(least)):
            for place in range(BLOCK):
                least[vector, place] = SPENT
        bound, end, nodes = SPENT - 1, starts[query], 0
        level, item = top + 1, 0
        while level <= top + 1:
            level -= 1
            path[level] = item
            nodes += 1
            if level:
                node = first_nodes[level] + item
                box_keys(lows, highs, node, probes, query, numeric, squared, keys, level)
            else:
                if end + BLOCK > len(points):
                    return query
                box_keys(blocks, blocks, item, probes, query, numeric, squared, keys, level)
                hits, before = at_most(keys, level, 0, bound) & (1 << BLOCK) - 1, end
                while hits:
                    place = lowest_bit(hits)
                    hits &= hits - 1
                    point, key = item * BLOCK + place, keys[0, np.uint64(place)]
                    if point < len(counts):
                        rows = counts[np.uint64(point)] - (point == own[query])
                        points[np.uint64(end)], scores[np.uint64(end)] = point, key
                        end += rows > 0
                        insert_key(least, key if rows > 0 else SPENT)
                        for _ in range(1, min(rows, k)):
                            insert_key(least, key)
                kth = least[last_vector, last_place]
                if end > before and kth < SPENT:
                    total = np.int32(kth).view(np.float32)
                    reach = (np.sqrt(total) if squared else total) * stretch[query] + slack[query]
                    limit = np.float32(reach * reach if squared else reach)
                    bound = int(np.float32(limit).view(np.int32)) | _PLACE
                level += 1
            while True:
                key = pop_least(keys, level)
                item = path[level] * BLOCK + (key & _PLACE)
                if key > bound:
                    level += 1
                    if level > top:
                        level += 1
                        break
                elif item < items[level]:
                    break
        kept = np.uint64(starts[query])
        for entry in range(starts[query], end):
            point, key = points[np.uint64(entry)], scores[np.uint64(entry)]
            points[kept], scores[kept] = point, key
            kept += np.uint64(key <= bound)
        starts[query + 1], opened[query] = kept, nodes
    return len(own)
