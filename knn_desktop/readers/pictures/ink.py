"""Tells ink from paper, whatever the light and whichever is darker.

A morphological closing wipes out whatever is dark and narrower than its window. With a window a
little wider than the strokes, what remains is the paper, with its shadows and its edge.
"""

import math

import numpy as np
from PIL import Image
from scipy import ndimage

from knn_desktop.core.arrays import Array, Floats, Mask
from knn_desktop.core.progress import Progress

TOUCHING = np.ones((3, 3), np.bool_)
# Stroke widths are tried with these windows, on a copy of about this many pixels.
_WINDOWS = np.array([3, 5, 9, 15, 25, 41, 67])
_SURVEY_PIXELS = 90_000
_THIN, _SHARP_STEP = 15, 40
# Darkness runs from 0, the paper's own level just there, to 1. Nothing fainter than this is ink.
_FAINTEST = 0.06
# The edge of a stroke lies at this share of its darkness.
_EDGE_LEVEL = 0.42
# As shares of the usual ink's darkness: the faintest part of a stroke, and the faintest stroke.
_FAINT_PART, _FAINT_STROKE = 0.25, 0.45
# Ink is this many times as dark as the paper around it is rough.
_CLEAR = 13


def border(picture: Array) -> Array:
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def find_ink(grey: Array, progress: Progress) -> Array:
    """How dark the ink is at each pixel, and 0 where there is none."""
    is_photo = _noise(grey) > 1
    is_light, window = _survey(grey, is_photo)
    progress(0.2)
    # Shade dims dark ink and paper alike, so it is their ratio that tells.
    grey = 255 - grey if is_light else grey
    if is_photo:
        grey = ndimage.uniform_filter(grey, 3)
    # Glints, and the labels around a plot, are no paper.
    matt = ndimage.grey_opening(grey, 1 + window // 8)
    paper = _paper(matt, window)
    progress(0.4)
    brightest = int(paper.max())
    light = np.maximum(paper, 255 if is_light else max(64, brightest // 2)).astype(np.float32)
    depth = paper.astype(np.int16) - grey
    # Noise lifts the paper's estimate.
    dark = (depth - np.float32(np.quantile(depth[::4, ::4], 0.3))) / light
    uneven, dark = np.abs(dark), dark.clip(0)
    floor = np.maximum(_FAINTEST, np.float32(4 * _noise(grey)) / light)
    # Grain in the desk, and the fringe that cameras leave along the edge of the page.
    dark[(paper < 0.6 * ndimage.maximum_filter(paper, 13)) | (paper < brightest // 4)] = 0
    progress(0.6)
    peaks = ndimage.maximum_filter(dark, 9)
    usual = _usual_darkness(dark, peaks, floor)
    sure = dark > np.maximum(1.5 * floor, _FAINT_STROKE * usual)
    # A stroke has a sharp edge somewhere, and a shadow has none.
    sure &= dark > 3 * ndimage.minimum_filter(dark, 9 + max(grey.shape) // 80)
    progress(0.8)
    if not is_photo:
        # A stroke along the edge of a drawing looks like a margin, but is joined to the rest.
        paper = np.maximum(paper, _paper(matt, window, is_framed=True))
        dark = np.maximum(dark, (paper.astype(np.int16) - grey) / light * (dark <= 0))
    inked = dark > np.maximum(_EDGE_LEVEL * peaks, np.maximum(floor, _FAINT_PART * usual))
    darkness: Array = dark * _on_paper(
        dark, uneven, inked, sure, max(2 * window, max(grey.shape) // 15)
    )
    return darkness


def _noise(grey: Array) -> float:
    """The usual difference between pixels a little way apart."""
    return float(np.median(np.abs(np.diff(grey[::4, ::3].astype(np.int16), append=0))))


def _survey(grey: Array, is_photo: bool) -> tuple[bool, int]:
    """Whether the ink is lighter than the paper, and a window that is wider than its strokes."""
    factor = math.ceil(math.sqrt(grey.size / _SURVEY_PIXELS))
    small = np.asarray(Image.fromarray(grey).reduce(factor))
    dark, light = _edges_wiped(small), _edges_wiped(255 - small)
    # Strokes are thinner than the gaps between them.
    weights = 1 / np.sqrt(_WINDOWS)
    is_light = bool(light[-1] > 0.05 and light @ weights > dark @ weights)
    wiped = light if is_light else dark
    enough = int(_WINDOWS[np.argmax(wiped >= 0.9 * wiped[-1])])
    if is_photo and ndimage.morphological_gradient(small, 2).max() < _SHARP_STEP:
        enough = min(enough, _THIN)  # what is wide and soft is a shadow
    return is_light, 2 * max(5, enough) * factor + 1


def _edges_wiped(grey: Array) -> Floats:
    """The share of all outline that each window wipes out.

    A few sharp edges outweigh noise and shadows, and the middle outweighs labels around it.
    """
    down, across = (np.sin(np.linspace(0.2, np.pi - 0.2, n, dtype="f4")) ** 2 for n in grey.shape)

    def outline(picture: Array) -> float:
        levels = picture.astype(np.float32)
        steps = np.abs(
            [
                np.diff(levels, axis=0, prepend=levels[:1]),
                np.diff(levels, axis=1, prepend=levels[:, :1]),
            ]
        )
        return float(down @ (steps * steps * steps).sum(axis=0) @ across) + 1

    whole, wiped = outline(grey), np.zeros(len(_WINDOWS))
    for n, window in enumerate(_WINDOWS):
        wiped[n:] = max(wiped[n], 1 - outline(_paper(grey, window)) / whole)
        if wiped[n] > 0.97 or window > max(grey.shape) / 3:
            break
    # The widest windows also round the corners of a sheet, which is far from wiping it out.
    wiped[(_WINDOWS > _THIN) & (wiped < 0.5)] = 0
    return np.maximum.accumulate(wiped)


def _paper(grey: Array, window: int, is_framed: bool = False) -> Array:
    """Outside the picture lies more of its edge, or a frame of the edge's usual level."""
    reach = window // 2
    if is_framed:
        padded = np.pad(grey, reach, constant_values=np.quantile(border(grey), 0.6))
    else:
        padded = np.pad(grey, reach, "edge")
    paper: Array = ndimage.grey_closing(padded, window, mode="nearest")
    return paper[reach:-reach, reach:-reach]


def _usual_darkness(dark: Array, peaks: Array, floor: Array) -> float:
    """That of the middle of the strokes, in which faint ruling has little say."""
    levels = np.sort(peaks[dark > np.maximum(floor, 0.8 * peaks)])
    weights = np.cumsum(levels**3, dtype=np.float64)
    return float(levels[np.searchsorted(weights, weights[-1] / 2)]) if len(levels) else 1.0


def _on_paper(dark: Array, uneven: Array, inked: Mask, sure: Mask, window: int) -> Mask:
    """The components that are sure somewhere and lie on smooth paper, unlike a desk's grain."""
    labels, count = ndimage.label(inked, TOUCHING)
    # The soft edges of strokes are not roughness.
    bare = ~ndimage.maximum_filter(inked[::2, ::2], 3)[::2, ::2]
    roughness, share = (
        ndimage.uniform_filter(each.astype(np.float32), 1 + window // 4)
        for each in (uneven[::4, ::4] * bare, bare)
    )
    y, x = np.nonzero(inked & sure)
    components = labels[y, x]
    around = (roughness / np.maximum(share, 0.01))[y // 4, x // 4] + 0.001
    # Only the sure pixels count, so faint ruling does not pale the strokes that it touches.
    darkness, rough = (np.bincount(components, each, count + 1) for each in (dark[y, x], around))
    clearness = darkness / np.maximum(rough, 0.001)
    kept: Mask = (clearness > min(_CLEAR, clearness.max() / 2))[labels]
    return kept
