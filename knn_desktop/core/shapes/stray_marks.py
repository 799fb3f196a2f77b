"""Plain marks that are no digit, though normalising or bending brings them near to one."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from knn_desktop.core.arrays import Array, Bitmaps, Mask
from knn_desktop.core.bitmaps import SIDE, unpack
from knn_desktop.core.shapes.normalise import normalised

DOT_SIDE = 8
# A dash is this many times as wide as it is high.
DASH_ASPECT = 2.5
# A blot inks this share of the grid, or a solid square of this side. Hardly any digit does.
BLOT_SHARE = 0.55
BLOT_SIDE = 13
# Shares of a normalised cross's ink: next to none off its two bars, and some far to the sides.
CROSS_CORNERS = 0.01
CROSS_ARMS = 0.1
_OFF_CENTRE = np.abs(np.arange(SIDE) - (SIDE - 1) / 2)
_CORNERS = np.minimum.outer(_OFF_CENTRE, _OFF_CENTRE) > 6
_SIDES = _OFF_CENTRE > 8

# A mark is accepted this near to an example, because the examples may be such marks.
# Digits can lie nearer to a dot than to a dash, so the limits differ.
DOT_MATCH = 0.2
CLOSE_MATCH = 1.0
DASH_MATCH = 25.0


def is_stray_mark(bitmap: Bitmaps, nearest_distance: float) -> bool:
    """Whether this is a dot, a dash, a blot or a cross that no example matches closely."""
    if nearest_distance <= DOT_MATCH:
        return False
    cells = unpack(bitmap)
    height, width = _height(cells), _height(cells.T)
    return bool(
        max(height, width) <= DOT_SIDE
        or (nearest_distance > DASH_MATCH and width >= DASH_ASPECT * height)
        or (nearest_distance > CLOSE_MATCH and (_is_blot(cells) or _is_cross(normalised(bitmap))))
    )


def _height(cells: Mask) -> int:
    rows = np.flatnonzero(cells.any(axis=1))
    return int(rows[-1] - rows[0]) + 1 if len(rows) else 0


def _is_blot(cells: Mask) -> bool:
    runs = sliding_window_view(cells, BLOT_SIDE, axis=0).all(axis=-1)
    squares = sliding_window_view(runs, BLOT_SIDE, axis=1).all(axis=-1)
    return bool(cells.mean() > BLOT_SHARE or squares.any())


def _is_cross(picture: Array) -> bool:
    ink, corners, sides = picture.sum(), picture[_CORNERS].sum(), picture[:, _SIDES].sum()
    return bool(corners < CROSS_CORNERS * ink and sides > CROSS_ARMS * ink)
