"""32×32 one-bit pictures, packed for searching."""

import numpy as np

from knn_desktop.core.arrays import Array, Bitmaps, Mask

SIDE = 32
WORDS = SIDE * SIDE // 64


def pack(grids: Array) -> Bitmaps:
    """(n, 32, 32) cells, or one (32, 32) grid, to (n, 16) words. Cell i is bit i of the row."""
    cells = np.asarray(grids, dtype=np.bool_).reshape(-1, SIDE * SIDE)
    return np.ascontiguousarray(np.packbits(cells, axis=1, bitorder="little")).view(np.uint64)


def unpack(bitmaps: Bitmaps) -> Mask:
    """(..., 16) words to (..., 32, 32) cells."""
    bits = np.unpackbits(np.ascontiguousarray(bitmaps).view(np.uint8), axis=-1, bitorder="little")
    return bits.view(np.bool_).reshape(*bitmaps.shape[:-1], SIDE, SIDE)
