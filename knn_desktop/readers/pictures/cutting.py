"""Cuts a wide component where two characters may touch."""

import math
from itertools import pairwise

import numpy as np
from PIL import Image
from scipy import ndimage

from knn_desktop.core.arrays import Array, Ints
from knn_desktop.readers.pictures.components import Component, trimmed

# Cuts are looked for in a copy this high, and have at least this length of stroke between them.
_ROWS = 32
_SHORTEST_PIECE = 8
# A step to the side costs as much as cutting about this much of a pixel of a stroke.
_SIDE_STEP = 0.3


def slices(component: Component) -> list[Component]:
    """The component in pieces from left to right, cut along the paths that are cheapest."""
    width = math.ceil(component.width * _ROWS / component.height)
    small = Image.fromarray(component.mask * np.float32(1)).resize(
        (width, _ROWS), Image.Resampling.BOX
    )
    ink, pen = np.asarray(small), component.stroke_width * _ROWS / component.height
    # Where characters meet, ink is denser than along a lone stroke, and should be cheaper to cut.
    costs = 8 * ink * (1.1 - ndimage.uniform_filter(ink, 2 * round(pen) + 3)) ** 4
    upper_costs, upper = _paths(costs[: _ROWS // 2])
    lower_costs, lower = _paths(costs[: _ROWS // 2 - 1 : -1])
    paths = np.vstack([upper, lower[::-1]]).T
    # Paths are told apart by how much ink lies to their left.
    to_the_left = np.cumsum(ink, axis=1)[np.arange(_ROWS), paths].sum(axis=1)
    least = _SHORTEST_PIECE * pen
    taken, cuts = [0, ink.sum()], []
    for path in np.argsort(upper_costs + lower_costs, kind="stable"):
        if np.abs(np.array(taken) - to_the_left[path]).min() > least:
            taken.append(to_the_left[path])
            cuts.append(paths[path])
    rows = np.arange(component.height) * _ROWS // component.height
    edges = (np.sort([[-1] * _ROWS, *cuts, [width] * _ROWS], axis=0)[:, rows, None] + 0.5) * (
        component.width / width
    )
    columns = np.arange(component.width)
    masks = (
        component.mask & (columns >= left) & (columns < right) for left, right in pairwise(edges)
    )
    return [trimmed(mask, component.top, component.left) for mask in masks if mask.any()]


def _paths(ink: Array) -> tuple[Array, Ints]:
    """The cheapest path from the first row to each column of the last: its cost and columns."""
    columns = np.arange(ink.shape[1])
    before = (columns + np.array([[0], [-1], [1]])).clip(0, columns[-1])
    costs, paths = ink[0], columns[None]
    for row in ink[1:]:
        options = costs[before] + np.array([[0], [_SIDE_STEP], [_SIDE_STEP]])
        came_from = before[options.argmin(axis=0), columns]
        costs, paths = options.min(axis=0) + row, np.vstack([paths[:, came_from], columns])
    return costs, paths
