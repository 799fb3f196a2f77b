"""How points are arranged in memory for the compiled searches."""

from typing import NamedTuple

import numpy as np
from numpy.typing import DTypeLike

from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress, part

LANES = 16
# A scan measures this many queries against a block while it is in registers ...
TILE = 8
# ... and this many while it is in the first-level cache.
SWEEP = 64
_CACHE_LINE = 64
_SAMPLED_ROWS = 16
_ROWS_AT_ONCE = 1 << 15


class Tree(NamedTuple):
    """Boxes around every 16 points, around every 16 of those boxes, and so on."""

    lows: Array
    highs: Array
    first_node: Ints  # by level; level 0 is the points themselves
    items: Ints  # how many points or boxes each level has


def empty_blocks(rows: int, width: int, lanes: int, cell: DTypeLike) -> Array:
    size = -(-rows // lanes) * width * lanes * np.dtype(cell).itemsize
    # A vector that straddles two cache lines costs two loads.
    raw = np.empty(size + _CACHE_LINE, np.uint8)
    skip = -raw.ctypes.data % _CACHE_LINE
    return raw[skip : skip + size].view(cell).reshape(-1, width, lanes)


def in_blocks(rows: Array, lanes: int = LANES) -> Array:
    """(n, columns) as (blocks, columns, lanes). The last row is repeated to fill the last block."""
    whole, width = len(rows) // lanes, rows.shape[1]
    blocks = empty_blocks(len(rows), width, lanes, rows.dtype)
    blocks[:whole] = rows[: whole * lanes].reshape(whole, lanes, width).transpose(0, 2, 1)
    if whole < len(blocks):
        blocks[whole] = rows.take(whole * lanes + np.arange(lanes), axis=0, mode="clip").T
    return blocks


def tree_pays(points: int, columns: int) -> bool:
    """With many columns for so few points, boxes exclude too little to beat a plain scan."""
    return points > max(LANES, 1 << (columns // 2))


def build_tree(blocks: Array, points: int) -> Tree:
    lows, highs, items = [blocks], [blocks], [points]
    while items[-1] > LANES:
        items.append(len(lows[-1]))
        lows.append(in_blocks(_across_lanes(np.minimum, lows[-1])))
        highs.append(in_blocks(_across_lanes(np.maximum, highs[-1])))
    first_node = np.cumsum([0, 0, *(len(level) for level in lows[1:-1])])
    return Tree(np.concatenate(lows[1:]), np.concatenate(highs[1:]), first_node, np.array(items))


def _across_lanes(pick: np.ufunc, blocks: Array) -> Array:
    # Several times faster than reducing over so short an axis.
    cells = blocks.reshape(-1)
    for _ in range(LANES.bit_length() - 1):
        cells = pick(cells[::2], cells[1::2])
    return cells.reshape(blocks.shape[:2])


def spatial_order(rows: Array, progress: Progress) -> Ints:
    """An order in which each aligned run of 16, 32, 64... rows is a cell of a k-d tree."""
    order = np.arange(len(rows))
    levels = range((len(rows) - 1).bit_length(), LANES.bit_length() - 1, -1)
    for done, level in enumerate(levels):
        step = part(progress, done / len(levels), (done + 1) / len(levels))
        _halve_runs(rows, order, 1 << level, step)
    return order


def _halve_runs(rows: Array, order: Ints, size: int, progress: Progress) -> None:
    """Split each run of `size` rows at its middle, along the column that varies most."""

    def halve(runs: Ints) -> None:
        sample = rows.take(runs[:, :: max(1, runs.shape[1] // _SAMPLED_ROWS)].T, axis=0)
        widest = sample.var(axis=0).argmax(axis=1)
        keys = rows.reshape(-1).take(runs * rows.shape[1] + widest[:, None])
        halves = np.argpartition(keys, size // 2, axis=1)
        runs[:] = runs.reshape(-1).take(halves + np.arange(0, runs.size, runs.shape[1])[:, None])

    whole = len(order) // size
    runs = order[: whole * size].reshape(whole, size)
    run_chunks(whole, lambda chunk: halve(runs[chunk]), _ROWS_AT_ONCE // size, progress)
    if len(order) % size > size // 2:
        halve(order[None, whole * size :])
