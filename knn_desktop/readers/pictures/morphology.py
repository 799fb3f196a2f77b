"""Shape operations on 2-D arrays, each a few whole-array steps."""

import numpy as np

from knn_desktop.core.arrays import Array, Ints, Mask


def border(picture: Array) -> Array:
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def closing(picture: Array, reach: tuple[int, int], beyond: int | None = None) -> Array:
    """The picture with every valley filled that is no wider than twice `reach` (down, across).

    Outside the picture lies the level `beyond`, or else more of what is at its edge.
    """
    margins = [(2 * length, 2 * length) for length in reach]
    if beyond is None:
        padded = np.pad(picture, margins, "edge")
    else:
        padded = np.pad(picture, margins, constant_values=beyond)
    return _running(_running(padded, reach, np.maximum), reach, np.minimum)


def ridges(picture: Array, reach: tuple[int, int]) -> Array:
    """How far each pixel stands above its surroundings, on ridges no wider than twice `reach`."""
    heights: Array = picture + closing(-picture, reach)
    return heights


def dilation(picture: Array, reach: tuple[int, int]) -> Array:
    return _running(np.pad(picture, [(length, length) for length in reach]), reach, np.maximum)


def sharpness(picture: Array) -> Array:
    """The squared gradient, which is high at the edges of strokes and low across shadows."""
    padded = np.pad(picture, 1, "edge").astype(np.float32)
    down, across = padded[2:, 1:-1] - padded[:-2, 1:-1], padded[1:-1, 2:] - padded[1:-1, :-2]
    return down * down + across * across


def widen(mask: Mask, radius: int) -> Mask:
    """The mask traced with a round pen, on a canvas that has grown to hold it."""
    source = np.pad(mask, radius)
    widened = source.copy()
    for down in range(radius + 1):
        row = dilation(source, (0, int(np.sqrt((radius + 0.5) ** 2 - down**2))))
        widened |= np.roll(row, down, axis=0) | np.roll(row, -down, axis=0)
    return widened


def pieces(mask: Mask) -> tuple[Ints, Ints, Ints]:
    """The row, column and piece of every set pixel. Pixels that touch share a piece: 0, 1, ..."""
    width = mask.shape[1] + 2
    flat = np.pad(mask, ((0, 0), (1, 1))).ravel()
    changes = np.flatnonzero(flat[1:] != flat[:-1]) + 1
    starts, stops = changes[::2], changes[1::2]
    # Each run of pixels touches a range of the runs in the next row.
    first = np.searchsorted(stops, starts + width)
    counts = np.searchsorted(starts, stops + width, side="right") - first
    upper = np.repeat(np.arange(len(starts)), counts)
    lower = np.arange(counts.sum()) + np.repeat(first - (counts.cumsum() - counts), counts)
    root = np.arange(len(starts))
    while (root[upper] != root[lower]).any():
        ends = root[upper], root[lower]
        np.minimum.at(root, np.maximum(*ends), np.minimum(*ends))
        while (root != root[root]).any():
            root = root[root]
    rows, columns = np.nonzero(mask)
    return rows, columns, np.repeat(np.unique(root, return_inverse=True)[1], stops - starts)


def _running(picture: Array, reach: tuple[int, int], extreme: np.ufunc) -> Array:
    """The extreme of each whole window. Doubling the window each step makes its size cheap."""
    for length in reach:
        covered, window = 1, 2 * length + 1
        while covered < window:
            step = min(covered, window - covered)
            picture = extreme(picture[:-step], picture[step:])
            covered += step
        picture = picture.T
    return picture
