"""Tells when a drawing looks like none of the examples."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from knn_desktop.core.arrays import Array, Bitmaps, Mask
from knn_desktop.core.bitmaps import unpack
from knn_desktop.core.distinct import row_hashes
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress, silent
from knn_desktop.core.shapes.index import ShapeIndex

FEWEST_EXAMPLES = 30
SAMPLE = 1500
# The threshold is a multiple of the gap that this share of the examples keep within. A higher
# share would hang on a few odd examples, and new writers stray further than known ones.
USUAL_SHARE = 0.95
ALLOWANCE = 8.5
# A blot inks this share of the grid, or a solid square of this side. Hardly any digit does.
BLOT_SHARE = 0.55
BLOT_SIDE = 13
# A blot is still accepted this near to an example: the examples may be solid shapes.
CLOSE_MATCH = 1.0


def unlike_threshold(features: Array, progress: Progress = silent) -> float:
    """The distance beyond which a drawing is unlike these examples; infinite if they are too few.

    It comes from how far the examples lie from each other, whatever their order or repeats.
    """
    # One row of each kind, shuffled by its content.
    distinct = np.unique(row_hashes(features), return_index=True)[1].astype(np.int32)
    if len(distinct) < FEWEST_EXAMPLES:
        return math.inf
    counts = np.zeros(len(features), np.int32)
    counts[distinct] = 1
    sample = distinct[:SAMPLE]
    index, gaps = ShapeIndex(features), np.empty(len(sample))

    def work(chunk: slice) -> None:
        found = index.nearest(features[sample[chunk]], 1, counts, sample[chunk])
        gaps[chunk] = found.distances[found.starts[:-1]]

    run_chunks(len(sample), work, 24, progress)
    return ALLOWANCE * float(np.quantile(gaps, USUAL_SHARE))


def is_unlike(bitmap: Bitmaps, nearest_distance: float, threshold: float) -> bool:
    """Whether a drawing, this far from its nearest example, looks like none of them."""
    # Normalising makes a blot much like a small, fat digit, so it has to match more closely.
    if _is_blot(unpack(bitmap)):
        threshold = min(threshold, CLOSE_MATCH)
    return bool(nearest_distance > threshold)


def _is_blot(cells: Mask) -> bool:
    runs = sliding_window_view(cells, BLOT_SIDE, axis=0).all(axis=-1)
    squares = sliding_window_view(runs, BLOT_SIDE, axis=1).all(axis=-1)
    return bool(cells.mean() > BLOT_SHARE or squares.any())
