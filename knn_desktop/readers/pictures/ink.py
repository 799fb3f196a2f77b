"""Finds the one written character in a grey picture, whatever the paper and the light."""

from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Mask
from knn_desktop.readers.pictures.morphology import dilation, pieces, sharpness
from knn_desktop.readers.pictures.paper import ink_darkness, plain_level

# The edge of a stroke lies at this share of its darkness.
_EDGE_LEVEL = 0.42
# As shares of the character's size: the smallest separate stroke, and its greatest distance.
_SMALLEST_STROKE = 0.2
_WIDEST_GAP = 0.35
# A mark is flat if it is this many times as wide as it is high.
_FLAT = 15
# A mark is a speck if it is this short, in pixels or in its own widths.
_SPECK_PIXELS = 8
_SPECK_WIDTHS = 3.2


class Ink(NamedTuple):
    mask: Mask  # cut to the character's box
    top: int
    left: int
    stroke_width: float


def find_ink(grey: Array) -> Ink | None:
    """None for a blank page."""
    ink = _find(grey, plain_level(grey))
    if ink and _is_sheet(ink):
        # A small sheet on a big desk was taken for ink. The writing is on it.
        height, width = ink.mask.shape
        sheet = grey[ink.top : ink.top + height, ink.left : ink.left + width]
        paper = np.median(sheet[ink.mask]).astype(np.uint8)
        desk = _outside(ink.mask)
        inner = _find(np.where(dilation(desk, (2, 2)), paper, sheet), None)
        if inner:
            return inner._replace(top=ink.top + inner.top, left=ink.left + inner.left)
    return ink if ink and not _is_speck(ink, max(grey.shape)) else None


def _find(grey: Array, plain: int | None) -> Ink | None:
    is_photo = plain is None
    dark, floor = ink_darkness(grey, plain)
    slope = np.sqrt(sharpness(dark))
    # The boldest mark tells how dark the ink is; at that level it may then part from fainter ones.
    level = floor
    for _ in range(2):
        marks = _Marks(dark > level)
        if not marks.count:
            return None
        boldest = marks.boldest(slope, is_photo)
        own = marks.piece == boldest
        darkness = float(np.quantile(dark[marks.rows[own], marks.columns[own]], 0.9))
        level = max(floor, _EDGE_LEVEL * darkness)
    if darkness < 1.5 * floor:
        return None
    marks = _Marks(dark > level)
    boldest = marks.boldest(slope, is_photo)
    own = marks.piece == boldest
    steepest = np.quantile(slope[marks.rows[own], marks.columns[own]], 0.99)
    is_scrap = marks.sizes[boldest] < max(dark.shape) / 5
    if is_photo and marks.at_edge[boldest] and (is_scrap or steepest < 0.45 * darkness):
        return None  # a shadow, or the end of something outside the picture
    return marks.gather(boldest, is_photo)


class _Marks:
    """The separate marks of a mask, and their boxes."""

    def __init__(self, mask: Mask) -> None:
        self.rows, self.columns, self.piece = pieces(mask)
        self.count = int(self.piece.max(initial=-1)) + 1
        self.first = np.full((self.count, 2), max(mask.shape))
        self.last = np.zeros((self.count, 2), np.intp)
        for axis, places in enumerate((self.rows, self.columns)):
            np.minimum.at(self.first[:, axis], self.piece, places)
            np.maximum.at(self.last[:, axis], self.piece, places)
        self.sizes = (self.last - self.first).max(axis=1, initial=0) + 1
        self.at_edge = ((self.first == 0) | (self.last + 1 == mask.shape)).any(axis=1)
        # The line that an answer is written on: flat, and longer than the writing is tall.
        heights, widths = (self.last - self.first + 1).T
        is_flat = widths > _FLAT * heights
        writing = self.sizes[~is_flat].max(initial=0)
        self.is_line = is_flat & (widths > 1.3 * writing) & (widths < 8 * writing)

    def boldest(self, slope: Array, is_photo: bool) -> int:
        """The mark with the most outline. What a photo's frame cuts off is seldom its subject."""
        outline = np.bincount(self.piece, slope[self.rows, self.columns] ** 2)
        return int((outline * np.where(self.at_edge & is_photo, 0.1, 1) * ~self.is_line).argmax())

    def gather(self, main: int, is_photo: bool) -> Ink:
        """A mark with the other strokes of its character, such as the loose bar of a 5."""
        chosen = np.arange(self.count) == main
        eligible = (~self.at_edge | self.at_edge[main] | (not is_photo)) & ~self.is_line
        while True:
            first, last = self.first[chosen].min(axis=0), self.last[chosen].max(axis=0)
            size = (last - first).max() + 1
            gaps = np.maximum(self.first - last, first - self.last).max(axis=1)
            # In a drawing there are no specks to fear, and its strokes may lie far apart.
            reach = size * (_WIDEST_GAP if is_photo else 1)
            near = (gaps <= reach) & (self.sizes >= _SMALLEST_STROKE * size)
            # The crumbs of a faint or broken stroke lie right beside the rest.
            near |= (gaps <= 0) & (self.sizes >= _SMALLEST_STROKE * size / 2)
            if not (joining := near & eligible & ~chosen).any():
                break
            chosen |= joining
        mask = np.zeros(last - first + 1, np.bool_)
        kept = chosen[self.piece]
        mask[self.rows[kept] - first[0], self.columns[kept] - first[1]] = True
        return Ink(mask, int(first[0]), int(first[1]), _stroke_width(mask))


def _stroke_width(mask: Mask) -> float:
    """Twice the area over the outline, which counts 4/π too long when measured in steps."""
    padded = np.pad(mask, 1)
    steps = sum(np.count_nonzero(np.diff(padded, axis=axis)) for axis in (0, 1))
    return float(2 * np.count_nonzero(mask) / (steps * np.pi / 4))


def _is_speck(ink: Ink, side: int) -> bool:
    size = max(ink.mask.shape)
    return bool(size < max(_SPECK_PIXELS, min(side / 20, _SPECK_WIDTHS * ink.stroke_width)))


def _outside(mask: Mask) -> Mask:
    """The pixels from which an edge of the box can be reached in a straight line."""
    inside = np.ones_like(mask)
    for axis in (0, 1):
        inside &= np.logical_or.accumulate(mask, axis)
        inside &= np.flip(np.logical_or.accumulate(np.flip(mask, axis), axis), axis)
    return ~inside


def _is_sheet(ink: Ink) -> bool:
    """Whether the ink is a solid slab with a few thin gaps, which no character is."""
    slab = ~_outside(ink.mask)
    gaps = slab & ~ink.mask
    return bool(
        min(ink.mask.shape) > max(32, max(ink.mask.shape) / 2)
        and slab.mean() > 0.6
        and 0 < gaps.sum() < 0.15 * slab.sum()
        and _stroke_width(gaps) < min(ink.mask.shape) / 16
    )
