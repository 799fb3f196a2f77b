"""The round brush of the paint grid and the strip.

Points are (x, y) in cells: the cell in column c spans c to c + 1. They may lie outside the canvas,
whose shape is (rows, columns).
"""

import numpy as np

from knn_desktop.core.arrays import Floats, Mask
from knn_desktop.core.bitmaps import SIDE

MIN_WIDTH = 1
MAX_WIDTH = 5
DEFAULT_WIDTH = 3

# Slightly off centre, so that a brush whose two edges both fall on cell centres takes one of them.
_NUDGE = 1e-6

Point = tuple[float, float]


def stroke(start: Point, end: Point, width: int, shape: tuple[int, int] = (SIDE, SIDE)) -> Mask:
    """The cells that one straight move covers."""
    return trail(np.array([start, end], dtype=np.float64), width, shape)


def trail(points: Floats, width: int, shape: tuple[int, int] = (SIDE, SIDE)) -> Mask:
    """The cells covered by a press at the first of (n, 2) points and a move to each of the rest."""
    size = shape[::-1]
    reach = points.min(axis=0) - width, points.max(axis=0) + width + 1
    (left, top), (right, bottom) = np.clip(reach, 0, size).astype(np.intp)
    moves = np.diff(points, axis=0, append=points[-1:])
    x, y, dx, dy = np.hstack([points, moves]).T[:, :, None, None]
    across = np.arange(left, right) + 0.5 - _NUDGE - x
    down = np.arange(top, bottom)[:, None] + 0.5 - _NUDGE - y
    along = np.clip((across * dx + down * dy) / np.maximum(dx * dx + dy * dy, 1e-12), 0, 1)
    squared_gaps = (across - along * dx) ** 2 + (down - along * dy) ** 2
    cells = np.zeros(shape, np.bool_)
    cells[top:bottom, left:right] = squared_gaps.min(axis=0) <= (width / 2) ** 2
    # Near a cell's corner, the thinnest brush reaches no centre at all.
    columns, rows = points[((points >= 0) & (points < size)).all(axis=1)].astype(np.intp).T
    cells[rows, columns] = True
    return cells
