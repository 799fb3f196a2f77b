"""How points are arranged in memory for the compiled searches."""

import math

import numpy as np
from numpy.typing import DTypeLike

from knn_desktop.core.arrays import Array

# Points lie in blocks of this many, column after column, so that a column is one vector.
BLOCK = 16
# A scan compares this many queries with a block while it is in registers.
TILE = 6
_CACHE_LINE = 64


def aligned(shape: tuple[int, ...], cell: DTypeLike) -> Array:
    """An empty array. A vector that straddles two cache lines would cost two loads."""
    size = np.dtype(cell).itemsize * math.prod(shape)
    raw = np.empty(size + _CACHE_LINE, np.uint8)
    return np.ndarray(shape, cell, raw, -raw.ctypes.data % _CACHE_LINE)


def in_blocks(rows: Array, size: int = BLOCK) -> Array:
    """(n, columns) as (blocks, columns, size). The last row is repeated to fill the last block."""
    whole, width = len(rows) // size, rows.shape[1]
    blocks = aligned((-(-len(rows) // size), width, size), rows.dtype)
    blocks[:whole] = rows[: whole * size].reshape(whole, size, width).transpose(0, 2, 1)
    if whole < len(blocks):
        blocks[whole] = rows.take(whole * size + np.arange(size), axis=0, mode="clip").T
    return blocks
