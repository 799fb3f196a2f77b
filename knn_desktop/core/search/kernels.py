"""The compiled searches.

`scan` and `descend` list, by quick float32 sums, every point that could be among the k nearest:
a point stays while its distance is within `stretch` × the k-th + `slack`. `measure` then takes
the real distances. Nothing here allocates, so a search stops at a list that it has no room for
and returns how far it got.
"""

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.compiled import bare_kernel, inlined
from knn_desktop.core.search.lanes import (
    block_keys,
    box_keys,
    lowest_bit,
    pop_least,
    shift_up,
    tile_keys,
)
from knn_desktop.core.search.layout import LANES, SWEEP, TILE

# A slot a query: its list's sums, points and rows, its marks, and its bound.
Lists = tuple[Array, Ints, Ints, Ints, Array]
Margins = tuple[Floats, Floats]  # stretch and slack, a query each
Found = tuple[Ints, Ints, Floats]

# The marks of a list: its length, how many entries it takes to reach the k-th row, and their rows.
MARKS = _LENGTH, _NEEDED, _ROWS = 0, 1, 2
# Beyond this length, bisecting a list is quicker than walking it.
_SHORT = 32


@inlined
def _clear(lists: Lists, slot: int, bound: float) -> None:
    marks, bounds = lists[3], lists[4]
    marks[slot, _LENGTH] = marks[slot, _NEEDED] = marks[slot, _ROWS] = 0
    bounds[slot] = bound


@inlined
def _make_room(lists: Lists, slot: int, length: int, total: float) -> int:
    """Move the entries beyond `total` up by one, and return the place that they leave."""
    sums, points, weights = lists[0], lists[1], lists[2]
    if length > _SHORT:
        place, span = 0, length
        while span > 1:
            half = span >> 1
            place += half * int(sums[slot, place + half - 1] <= total)
            span -= half
        place += int(sums[slot, place] <= total)
        shift_up(sums, slot, place, length)
        shift_up(points, slot, place, length)
        shift_up(weights, slot, place, length)
        return place
    place = length
    while place > 0 and sums[slot, place - 1] > total:
        sums[slot, place] = sums[slot, place - 1]
        points[slot, place] = points[slot, place - 1]
        weights[slot, place] = weights[slot, place - 1]
        place -= 1
    return place


@inlined
def _offer(
    lists: Lists,
    slot: int,
    total: float,
    point: int,
    rows: int,
    k: int,
    margins: Margins,
    query: int,
    squared: bool,
) -> bool:
    """Put a point in its place in a sorted list, and tighten the bound. False if it is full."""
    sums, points, weights, marks, bounds = lists
    length, needed, held = marks[slot, _LENGTH], marks[slot, _NEEDED], marks[slot, _ROWS]
    if length == sums.shape[1]:
        return False
    place = _make_room(lists, slot, length, total)
    sums[slot, place], points[slot, place], weights[slot, place] = total, point, rows
    length += 1
    if held < k or place < needed:
        needed, held = needed + 1, held + rows
        while held - weights[slot, needed - 1] >= k:
            needed -= 1
            held -= weights[slot, needed]
        if held >= k:
            kth = np.sqrt(sums[slot, needed - 1]) if squared else sums[slot, needed - 1]
            reach = kth * margins[0][query] + margins[1][query]
            bounds[slot] = reach * reach if squared else reach
            while sums[slot, length - 1] > bounds[slot]:
                length -= 1
    marks[slot, _LENGTH], marks[slot, _NEEDED], marks[slot, _ROWS] = length, needed, held
    return True


@inlined
def _emit(lists: Lists, slot: int, found: Found, query: int) -> bool:
    starts, points, distances = found
    start, length = starts[query], lists[3][slot, _LENGTH]
    if start + length > len(points):
        return False
    for place in range(length):
        distances[start + place] = lists[0][slot, place]
        points[start + place] = lists[1][slot, place]
    starts[query + 1] = start + length
    return True


@bare_kernel
def scan(
    blocks: Array,
    numeric: int,
    squared: bool,
    probes: Array,
    margins: Margins,
    k: int,
    counts: Ints,
    own: Ints,
    first: int,
    keys: Array,
    lists: Lists,
    found: Found,
) -> int:
    """Try every point. `probes` lie in tiles."""
    bounds = lists[4]
    for start in range(first - first % TILE, len(own), SWEEP):
        slots = SWEEP if start + SWEEP < len(own) else len(own) - start
        for slot in range(SWEEP):
            _clear(lists, slot, np.inf if slot < slots else -1.0)
        for block in range(len(blocks)):
            for tile in range(0, slots, TILE):
                hits = tile_keys(
                    blocks, block, probes, start + tile, numeric, squared, keys, tile, bounds
                )
                while hits:
                    slot = tile + lowest_bit(hits)
                    hits &= hits - 1
                    query = start + slot
                    while True:
                        total, lane = pop_least(keys, slot)
                        if not total <= bounds[slot]:
                            break
                        point = block * LANES + lane
                        rows = counts[point] - (point == own[query]) if point < len(counts) else 0
                        if rows > 0 and not _offer(
                            lists, slot, total, point, rows, k, margins, query, squared
                        ):
                            return start
        for slot in range(slots):
            if not _emit(lists, slot, found, start + slot):
                return start + slot
    return len(own)


@bare_kernel
def descend(
    lows: Array,
    highs: Array,
    first_node: Ints,
    items: Ints,
    path: Ints,
    blocks: Array,
    numeric: int,
    squared: bool,
    probes: Array,
    margins: Margins,
    k: int,
    counts: Ints,
    own: Ints,
    first: int,
    keys: Array,
    lists: Lists,
    found: Found,
) -> int:
    """Open boxes nearest first, and skip those beyond the bound."""
    bounds = lists[4]
    top = len(items) - 1
    # As a literal, it would have every helper compiled twice.
    slot = int(np.int64(0))
    for query in range(first, len(own)):
        _clear(lists, slot, np.inf)
        level, item = top + 1, 0
        while True:
            level -= 1
            path[level] = item
            if level == 0:
                block_keys(blocks, item, probes, query, numeric, squared, keys, slot, bounds)
            else:
                node = first_node[level] + item
                box_keys(lows, highs, node, probes, query, numeric, squared, keys, level)
            while level <= top:
                total, lane = pop_least(keys, level)
                item = path[level] * LANES + lane
                if not total <= bounds[slot]:
                    level += 1
                elif item < items[level]:
                    if level > 0:
                        break
                    rows = counts[item] - (item == own[query])
                    if rows > 0 and not _offer(
                        lists, slot, total, item, rows, k, margins, query, squared
                    ):
                        return query
            if level > top:
                break
        if not _emit(lists, slot, found, query):
            return query
    return len(own)


@bare_kernel
def measure(
    values: Floats,
    categorical: Mask,
    squared: bool,
    queries: Floats,
    weights: Floats,
    fills: Floats,
    found: Found,
) -> None:
    """Replace the quick sums by real distances, and mend the order where they disagree."""
    starts, points, distances = found
    for query in range(len(queries)):
        ruler = query if len(weights) > 1 else 0
        for entry in range(starts[query], starts[query + 1]):
            point, total = points[entry], 0.0
            for column in range(values.shape[1]):
                cell = values[point, column]
                gap = abs((cell if cell == cell else fills[ruler, column]) - queries[query, column])
                gap = (1.0 if categorical[column] and gap > 0 else gap) * weights[ruler, column]
                total += gap * gap if squared else gap
            distance = np.sqrt(total) if squared else total
            place = entry
            while place > starts[query] and distances[place - 1] > distance:
                distances[place], points[place] = distances[place - 1], points[place - 1]
                place -= 1
            distances[place], points[place] = distance, point
