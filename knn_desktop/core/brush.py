"""The paint grid's round brush.

Points are (x, y) in cells: the cell in column c spans c to c + 1. They may lie outside the grid.
"""

import numpy as np

from knn_desktop.core.arrays import Floats, Mask
from knn_desktop.core.bitmaps import SIDE

MIN_WIDTH = 1
MAX_WIDTH = 5
DEFAULT_WIDTH = 3

# Slightly off centre, so that a brush whose two edges both fall on cell centres takes one of them.
_CENTRES = np.arange(SIDE) + 0.5 - 1e-6


def stroke(start: tuple[float, float], end: tuple[float, float], width: int) -> Mask:
    """The (32, 32) cells that one straight move covers."""
    return trail(np.array([start, end], dtype=np.float64), width)


def trail(points: Floats, width: int) -> Mask:
    """The cells covered by a press at the first of (n, 2) points and a move to each of the rest."""
    moves = np.diff(points, axis=0, append=points[-1:])
    x, y, dx, dy = np.hstack([points, moves]).T[:, :, None, None]
    across, down = _CENTRES - x, _CENTRES[:, None] - y
    along = np.clip((across * dx + down * dy) / np.maximum(dx * dx + dy * dy, 1e-12), 0, 1)
    squared_gaps = (across - along * dx) ** 2 + (down - along * dy) ** 2
    cells: Mask = squared_gaps.min(axis=0) <= (width / 2) ** 2
    # Near a cell's corner, the thinnest brush reaches no centre at all.
    columns, rows = points[((points >= 0) & (points < SIDE)).all(axis=1)].astype(np.intp).T
    cells[rows, columns] = True
    return cells
