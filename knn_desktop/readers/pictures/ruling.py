"""Takes the printed lines of ruled or squared paper out of a picture's darkness."""

import numpy as np

from knn_desktop.core.arrays import Array, Mask
from knn_desktop.readers.pictures.morphology import closing, dilation, ridges

_STEEPEST_SLOPE = 0.25
# Shares of the picture's width that a line covers: all the way, or a page that fills half of it.
_FULL, _PARTIAL = 0.85, 0.45
# No character has this many long, thin, parallel strokes.
_MANY_FULL, _MANY_PARTIAL = 3, 4
_MOST_POINTS = 20_000


def without_ruling(dark: Array, floor: float, is_photo: bool) -> Array:
    """`floor` is the darkness of noise. In a photo, even one line from edge to edge is printed."""
    if min(dark.shape) < 64:
        return dark
    return _without_level_lines(_without_level_lines(dark, floor, is_photo).T, floor, is_photo).T


def _without_level_lines(dark: Array, floor: float, is_photo: bool) -> Array:
    thin = ridges(dark, (_thickest(dark), 0))
    printed = _lines(thin, floor, is_photo)
    if not printed.any():
        return dark
    # Ink that runs along a line is darker than it, and ink that crosses it carries on beyond.
    cleared = np.where(thin > 1.4 * printed, dark, dark - thin)
    bridged = np.minimum(dark, closing(cleared, (_thickest(dark) + 1, 0), 0))
    return np.where(printed > 0, bridged, dark)


def _thickest(dark: Array) -> int:
    """Half the width of the widest printed line."""
    return max(2, int(max(dark.shape)) // 130)


def _lines(dark: Array, floor: float, is_photo: bool) -> Array:
    """How dark the roughly level lines are, where they lie; 0 elsewhere."""
    height, width = dark.shape
    near = dilation(dark > floor, (1, 0))
    columns = np.arange(width)
    full: list[tuple[Array, Array]] = []
    partial: list[tuple[Array, Array]] = []
    taken = np.zeros(dark.shape, np.bool_)
    for offset, slope in _likely_lines(near):
        rows = np.rint(offset + slope * (columns - width / 2)).astype(np.intp)
        inside = (rows >= 0) & (rows < height)
        line = rows[inside], columns[inside]
        covered = (near[line] & ~taken[line]).sum()
        if covered >= _FULL * inside.sum() >= _FULL * width / 8:
            (full if inside.mean() > _FULL else partial).append(line)
        elif covered >= _PARTIAL * width:
            partial.append(line)
        else:
            continue
        for shift in range(-_thickest(dark) - 1, _thickest(dark) + 2):
            taken[(line[0] + shift).clip(0, height - 1), line[1]] = True
    ruled = len(full) >= _MANY_FULL or len(full) + len(partial) >= _MANY_PARTIAL
    printed = np.zeros_like(dark)
    if ruled or (is_photo and full):
        # A line's own darkness, taken all along it, at each distance from its middle.
        for rows, along in full + partial if ruled else full:
            for shift in range(-_thickest(dark) - 2, _thickest(dark) + 3):
                beside = (rows + shift).clip(0, height - 1), along
                printed[beside] = np.maximum(printed[beside], np.quantile(dark[beside], 0.75))
        printed = dilation(printed * (printed > floor / 2), (1, 0))
    return printed


def _likely_lines(near: Mask) -> list[tuple[float, float]]:
    """The row at mid-width and the slope of lines through many set pixels, the best first."""
    height, width = near.shape
    stride = max(1, width // 200, int(np.count_nonzero(near)) // _MOST_POINTS)
    rows, columns = np.nonzero(near[:, ::stride])
    if len(rows) * stride < 2 * _PARTIAL * width:
        return []
    across = columns * stride - width / 2
    slopes = np.linspace(-_STEEPEST_SLOPE, _STEEPEST_SLOPE, 2 * (width // 8) + 1)
    margin = int(_STEEPEST_SLOPE * width / 2) + 1
    votes = np.stack(
        [
            np.bincount(
                (rows + (margin + 0.5) - slope * across).astype(np.intp), None, height + 2 * margin
            )
            for slope in slopes
        ]
    )
    # Summing three rows favours the middle of a line over its edges.
    votes = votes + np.roll(votes, 1, axis=1) + np.roll(votes, -1, axis=1)
    best = votes.max(axis=0)
    peaks = best == dilation(best[None], (0, 3))[0]
    offsets = np.flatnonzero(peaks & (best * stride >= 3 * width / 8))
    offsets = offsets[np.argsort(-best[offsets], kind="stable")]
    return [(int(offset) - margin, slopes[votes[:, offset].argmax()]) for offset in offsets]
