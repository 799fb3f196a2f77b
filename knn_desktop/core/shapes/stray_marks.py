"""Plain marks that are no digit, though normalising or bending brings them near to one."""

import numpy as np

from knn_desktop.core.arrays import Bitmaps, Floats, Ints, Mask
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

# A dot, a dash, a blot and a cross are accepted this near to an example.
# Digits can lie nearer to a dot than to a dash, so the limits differ.
MATCH_LIMITS: Floats = np.array([0.2, 25.0, 1.0, 1.0])


def mark_kinds(bitmaps: Bitmaps) -> Mask:
    """(n, 4): whether each bitmap is a dot, a dash, a blot or a cross."""
    cells = unpack(bitmaps)
    height, width = _extent(cells.max(axis=2)), _extent(cells.max(axis=1))
    solid = cells
    for _ in range(BLOT_SIDE - 1):
        solid = solid[:, 1:] & solid[:, :-1]
        solid = solid[:, :, 1:] & solid[:, :, :-1]
    pictures = normalised(bitmaps)
    ink = pictures.sum(axis=(1, 2))
    corners, sides = pictures[:, _CORNERS].sum(axis=1), pictures[:, :, _SIDES].sum(axis=(1, 2))
    return np.column_stack(
        [
            np.maximum(height, width) <= DOT_SIDE,
            width >= DASH_ASPECT * height,
            (cells.mean(axis=(1, 2)) > BLOT_SHARE) | solid.any(axis=(1, 2)),
            (corners < CROSS_CORNERS * ink) & (sides > CROSS_ARMS * ink),
        ]
    )


def _extent(inked: Mask) -> Ints:
    lengths: Ints = SIDE - inked.argmax(axis=1) - inked[:, ::-1].argmax(axis=1)
    return lengths * inked.any(axis=1)
