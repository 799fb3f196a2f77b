"""Finds the part of a screenshot or a clean scan that lies within a margin, a box or a border."""

import numpy as np

from knn_desktop.core.arrays import Array, Mask
from knn_desktop.readers.pictures.morphology import border

# Rows and columns, as they index a picture.
Window = tuple[slice, slice]
# Levels this close are one shade, as JPEG leaves it.
_SAME_SHADE = 10
_SMALLEST_SIDE = 24
_MOST_LAYERS = 4
_INK_CONTRAST = 48


def inside_frames(grey: Array) -> Window | None:
    """The innermost upright rectangle with a character in it. None if there is no such frame."""
    found, top, left = None, 0, 0
    for _ in range(_MOST_LAYERS):
        corners = dict.fromkeys(grey[[0, 0, -1, -1], [0, -1, 0, -1]].tolist())
        window = next(filter(None, (_within(grey, shade) for shade in corners)), None)
        if window is None:
            break
        grey, top, left = grey[window], top + window[0].start, left + window[1].start
        if _holds_character(grey):
            found = slice(top, top + grey.shape[0]), slice(left, left + grey.shape[1])
    return found


def _differs(grey: Array, shade: int, by: int = _SAME_SHADE) -> Mask:
    return np.abs(grey.astype(np.int16) - shade) > by


def _within(grey: Array, margin: int) -> Window | None:
    """The rectangle that stands out from a margin of this shade, less its blurred edge."""
    stands_out = _differs(grey, margin)
    # The sides of a rectangle are its longest runs, whatever ticks and labels lie around it.
    rows, columns = (
        np.flatnonzero(lengths >= 0.9 * lengths.max()).tolist()
        for lengths in (stands_out.sum(axis=1), stands_out.sum(axis=0))
    )
    height, width = rows[-1] + 1 - rows[0], columns[-1] + 1 - columns[0]
    box = slice(rows[0], rows[-1] + 1), slice(columns[0], columns[-1] + 1)
    around = stands_out.size - height * width
    if (
        min(height, width) < max(_SMALLEST_SIDE, max(height, width) / 4)
        or not border(stands_out[box]).all()
        or stands_out.sum() - stands_out[box].sum() >= 0.2 * around
    ):
        return None
    edge = 2 + max(height, width) // 200
    window = (
        slice(rows[0] + edge, rows[-1] + 1 - edge),
        slice(columns[0] + edge, columns[-1] + 1 - edge),
    )
    return window if grey[window].size else None


def _holds_character(grey: Array) -> bool:
    """Whether there are strokes on plain paper, and not just the holes of a square 0 or 8."""
    edge = border(grey)
    ink = _differs(grey, int(np.median(edge)), _INK_CONTRAST)
    if border(ink).mean() > 0.1 or not 0 < ink.mean() < 0.35:
        return False
    rows, columns = (np.flatnonzero(ink.any(axis=axis)) for axis in (1, 0))
    box = ink[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    is_narrow = box.shape[0] > 3.5 * box.shape[1]
    return bool(max(box.shape) > max(grey.shape) / 8 and (is_narrow or not _are_blocks(box)))


def _are_blocks(ink: Mask) -> bool:
    """Whether every row is all but full or empty."""
    filled = ink.mean(axis=1)
    return bool(np.mean((filled > 0.9) | (filled == 0)) > 0.85)
