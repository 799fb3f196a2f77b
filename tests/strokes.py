"""Generated handwriting for the Digits tab. Points are (x, y) in cells."""

import numpy as np
from PIL import Image, ImageDraw

from knn_desktop.core.brush import trail

_DIGITS = {
    "1": [(10, 0), (10, 36)],
    "2": [(1, 7), (10, 0), (20, 7), (0, 36), (22, 36)],
    "7": [(0, 0), (22, 0), (8, 36)],
}


def strokes_of(text):
    """One stroke a digit, placed along the strip."""
    return [[(x + 10 + 34 * n, y + 10) for x, y in _DIGITS[d]] for n, d in enumerate(text)]


def symbol(kind, variant=0):
    """The strokes of a cross, a square or a triangle."""
    n = variant
    return (
        [[(4, 15 + n), (28, 16)], [(16, 4), (15 + n, 28)]],
        [[(4, 4 + n), (28, 4), (28, 28 - n), (4, 28), (4, 4 + n)]],
        [[(15 + n, 4), (28, 28), (4, 28 - n), (15 + n, 4)]],
    )[kind]


def cells_of(strokes, shape=(32, 32)):
    return np.any([trail(np.array(points, float), 3, shape) for points in strokes], axis=0)


def photo(path, text):
    picture = Image.new("RGB", (100 + 170 * len(text), 280), "white")
    for points in strokes_of(text):
        ImageDraw.Draw(picture).line([(5 * x, 5 * y) for x, y in points], "navy", 12, "curve")
    picture.save(path)
    return path
