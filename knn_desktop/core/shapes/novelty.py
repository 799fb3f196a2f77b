"""Tells when a drawing looks like none of the examples."""

import math

import numpy as np

from knn_desktop.core.arrays import Array, Bitmaps
from knn_desktop.core.bitmaps import unpack
from knn_desktop.core.progress import Progress, silent
from knn_desktop.core.shapes.index import ShapeIndex


def unlike_threshold(features: Array, progress: Progress = silent) -> float:
    if len(features) < 20:
        return math.inf
    own = np.argsort(features.sum(axis=1))[:: 1 + len(features) // 1000].astype(np.int32)
    found = ShapeIndex(features).nearest(features[own], 1, np.ones(len(features), np.int32), own)
    progress(1.0)
    return 1.5 * float(np.quantile(found.distances[found.starts[:-1]], 0.99))


def is_unlike(bitmap: Bitmaps, nearest_distance: float, threshold: float) -> bool:
    return nearest_distance > threshold or bool(unpack(bitmap).mean() > 0.7)
