"""Finds the one written character in a grey picture, whatever the paper and the light."""

from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Mask
from knn_desktop.datasets.images.morphology import border, closing, dilation, pieces
from knn_desktop.datasets.images.ruling import without_ruling

# Darkness runs from 0, the paper's own level just there, to 1. Nothing fainter than this is ink.
_FAINTEST = 0.06
# The edge of a stroke lies at this share of its darkness.
_EDGE_LEVEL = 0.42
# As shares of the character's size: the smallest separate stroke, and its greatest distance.
_SMALLEST_STROKE = 0.2
_WIDEST_GAP = 0.35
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
    ink = _find(grey, _plain_level(grey))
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
    dark = _darkness(grey if plain is not None else _smoothed(grey), plain)
    sample = dark[::3, ::3]
    low, middle = np.quantile(sample, (0.16, 0.5))
    # Noise lifts the paper's estimate, so bare paper is a little dark all over.
    if plain is None:
        dark = (dark - np.float32(middle)).clip(0)
    floor = _FAINTEST if plain is not None else max(_FAINTEST, 4 * float(middle - low))
    dark = without_ruling(dark, floor, plain is None)
    if plain is None:
        dark = _without_soft_shadows(dark)
    return _character(dark, floor, plain is None)


def _plain_level(grey: Array) -> int | None:
    """The level of a background that is all one shade, as a paint program's is."""
    edge = border(grey)
    level = int(np.median(edge))
    same = np.abs(grey[::2, ::2].astype(np.int16) - level) <= 1
    return (
        level if same.mean() > 0.3 and (np.abs(edge - np.int16(level)) <= 1).mean() > 0.5 else None
    )


def _smoothed(grey: Array) -> Array:
    padded = np.pad(grey, 1, "edge").astype(np.uint16)
    down = padded[:-2] + 2 * padded[1:-1] + padded[2:]
    return ((down[:, :-2] + 2 * down[:, 1:-1] + down[:, 2:] + 8) // 16).astype(np.uint8)


def _sharpness(picture: Array) -> Array:
    """The squared gradient, which is high at the edges of strokes and low across shadows."""
    padded = np.pad(picture, 1, "edge").astype(np.float32)
    down, across = padded[2:, 1:-1] - padded[:-2, 1:-1], padded[1:-1, 2:] - padded[1:-1, :-2]
    return down * down + across * across


def _darkness(grey: Array, plain: int | None) -> Array:
    """How far each pixel is from the paper towards the ink, which may be the darker or the lighter.

    Closing a picture wipes out dark strokes but keeps shadows and the edge of the page. Of the
    picture and its negative, the right one to close is the one that this leaves smoother.
    """
    reach = (max(grey.shape) // 6,) * 2
    paper = closing(grey, reach, plain)
    negative_paper = closing(255 - grey, reach, None if plain is None else 255 - plain)
    if plain is None:
        is_negative = _sharpness(negative_paper).sum() < _sharpness(paper).sum()
    else:
        is_negative = (grey.astype(np.int16) - plain).sum() > 0
    if is_negative:
        return (negative_paper - (255 - grey)) / np.float32(255)
    # Shade dims ink and paper alike, so it is their ratio that tells.
    return (paper - grey) / np.maximum(paper, 64).astype(np.float32)


def _without_soft_shadows(dark: Array) -> Array:
    """Keep only what is about as narrow as the strokes, whose width is not known beforehand."""
    edges = np.square(_sharpness(dark)).sum()
    for parts in (96, 48, 24):
        reach = max(2, max(dark.shape) // parts)
        if np.square(_sharpness(dark + closing(-dark, (reach, reach)))).sum() > 0.7 * edges:
            return dark + closing(-dark, (2 * reach, 2 * reach))
    return dark


def _character(dark: Array, floor: float, is_photo: bool) -> Ink | None:
    sharpness = np.sqrt(_sharpness(dark))
    # The boldest mark tells how dark the ink is; at that level it may then part from fainter ones.
    level = floor
    for _ in range(2):
        marks = _Marks(dark > level)
        if not marks.count:
            return None
        boldest = marks.boldest(sharpness, is_photo)
        own = marks.piece == boldest
        darkness = float(np.quantile(dark[marks.rows[own], marks.columns[own]], 0.9))
        level = max(floor, _EDGE_LEVEL * darkness)
    if darkness < 1.5 * floor:
        return None
    marks = _Marks(dark > level)
    return marks.gather(marks.boldest(sharpness, is_photo), is_photo)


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

    def boldest(self, sharpness: Array, is_photo: bool) -> int:
        """The mark with the most outline. What a photo's frame cuts off is seldom its subject."""
        outline = np.bincount(self.piece, sharpness[self.rows, self.columns] ** 2)
        return int((outline * np.where(self.at_edge & is_photo, 0.1, 1)).argmax())

    def gather(self, main: int, is_photo: bool) -> Ink:
        """A mark with the other strokes of its character, such as the loose bar of a 5."""
        chosen = np.arange(self.count) == main
        eligible = ~self.at_edge | self.at_edge[main] | (not is_photo)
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
    return size < _SPECK_PIXELS or size < min(side / 20, _SPECK_WIDTHS * ink.stroke_width)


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
