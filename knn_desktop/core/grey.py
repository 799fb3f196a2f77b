"""Turns grey pictures of any size into 32×32 bitmaps."""

import numpy as np

from knn_desktop.core.arrays import Array, Bitmaps, Ints, Mask
from knn_desktop.core.bitmaps import SIDE, WORDS, pack

# Ink is whatever is darker than this share of the picture's darkest pixel.
INK_LEVEL = 0.4
# With more, the system takes back the working arrays each time, which doubles the cost.
_PIXELS_AT_ONCE = 50_000
# Whole-number weights keep every float32 sum exact, so all machines give the same bitmap.
_WEIGHT_SUM = 128


def to_bitmaps(ink: Array) -> Bitmaps:
    """(n, height, width) uint8 pictures, ink high and background 0, to (n, 16) words.

    The ink is centred and scaled to span the grid, keeping its aspect: the finer the cells, the
    more of a soft edge survives in one bit. A two-level 32×32 picture is a bitmap already.
    """
    count, height, width = ink.shape
    bitmaps = np.empty((count, WORDS), np.uint64)
    step = max(1, _PIXELS_AT_ONCE // max(height * width, SIDE * SIDE))
    for start in range(0, count, step):
        bitmaps[start : start + step] = pack(_to_grids(ink[start : start + step]))
    return bitmaps


def _to_grids(ink: Array) -> Mask:
    darkest = ink.max(axis=(1, 2), keepdims=True)
    inked = ink > (darkest * INK_LEVEL).astype(np.uint8)
    top, bottom = _extent(inked.any(axis=2))
    left, right = _extent(inked.any(axis=1))
    span = np.maximum(bottom - top, right - left)

    # Shrinking averages a thin line away, unless it is made solid first and less of it is asked.
    shrinks = (span > SIDE)[:, None, None]
    source = np.where(shrinks, inked * darkest, ink).astype(np.float32)
    level = darkest * (INK_LEVEL * _WEIGHT_SUM**2 * np.minimum(1, SIDE / span))[:, None, None]
    down = _resampling(top + bottom, span, ink.shape[1])
    across = _resampling(left + right, span, ink.shape[2])
    grids: Mask = down @ source @ across.transpose(0, 2, 1) > level.astype(np.float32)

    if ink.shape[1:] == (SIDE, SIDE):
        two_level = ((ink == 0) | (ink == darkest)).all(axis=(1, 2))
        grids[two_level] = inked[two_level]
    return grids


def _extent(inked: Array) -> tuple[Ints, Ints]:
    """Where the ink of each line starts and stops: the whole line, if it has none."""
    return inked.argmax(axis=1), inked.shape[1] - inked[:, ::-1].argmax(axis=1)


def _resampling(doubled_middle: Ints, span: Ints, length: int) -> Array:
    """(n, 32, length) triangle filters that spread `span` pixels about a middle over the grid."""
    # Pictures of one size have few different boxes, so each filter is worked out once.
    boxes, box_of = np.unique(doubled_middle + 1j * span, return_inverse=True)
    middle, pitch = boxes.real[:, None, None] / 2, boxes.imag[:, None, None] / SIDE
    cells = middle + (np.arange(SIDE)[:, None] + 0.5 - SIDE / 2) * pitch
    reach = np.maximum(pitch, 1)
    weights = np.maximum(0, 1 - np.abs(np.arange(length) + 0.5 - cells) / reach) / reach
    filters: Array = np.rint(weights * _WEIGHT_SUM).astype(np.float32)[box_of]
    return filters
