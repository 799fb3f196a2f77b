"""Tells when a drawing looks like none of the examples."""

import math

import numpy as np

from knn_desktop.core.arrays import Array, Bitmaps, Floats
from knn_desktop.core.distinct import row_hashes
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress, silent
from knn_desktop.core.shapes.features import CELLS, DETAIL, MAP, MAP_SIDE, describe
from knn_desktop.core.shapes.index import ShapeIndex
from knn_desktop.core.shapes.stray_marks import is_stray_mark

FEWEST_EXAMPLES = 30
SAMPLE = 1500
# The threshold is a multiple of the strangeness that this share of the examples keep within.
# A higher share would hang on a few odd examples.
USUAL_SHARE = 0.95
ALLOWANCE = 4.0
# Examples by one hand lie close together, which says nothing of how far a new writer strays.
# The room left for one is this over the number of examples, within these limits.
NEW_WRITER_ROOM = 520_000
ROOM_LIMITS = 25.0, 1400.0

# Sprawl is edge strength, weighted by its squared distance from the middle of the frame.
# Most digits keep within the usual sprawl, and hardly any scribble does.
USUAL_SPRAWL = 165_000
SPRAWL_POWER = 12
_OFF_CENTRE = (np.arange(MAP_SIDE) - CELLS // 2) ** 2
_SPRAWL_WEIGHTS = (_OFF_CENTRE + _OFF_CENTRE[:, None] / 2).ravel()
_STRENGTHS = np.arange(16) ** 1.5
_STRENGTH_OF_BYTE = np.add.outer(_STRENGTHS, _STRENGTHS).ravel()


def unlike_threshold(features: Array, progress: Progress = silent) -> float:
    """The strangeness beyond which a drawing is unlike these examples; infinite for too few.

    It comes from their number and how far they lie from each other, whatever their order or
    repeats.
    """
    # One row of each kind, shuffled by its content.
    distinct = np.unique(row_hashes(features), return_index=True)[1].astype(np.int32)
    if len(distinct) < FEWEST_EXAMPLES:
        return math.inf
    counts = np.zeros(len(features), np.int32)
    counts[distinct] = 1
    sample = distinct[:SAMPLE]
    index, strangeness = ShapeIndex(features), np.empty(len(sample))

    def work(chunk: slice) -> None:
        queries = features[sample[chunk]]
        found = index.nearest(queries, 1, counts, sample[chunk])
        strangeness[chunk] = _strangeness(queries, found.distances[found.starts[:-1]])

    run_chunks(len(sample), work, 24, progress)
    room = float(np.clip(NEW_WRITER_ROOM / len(distinct), *ROOM_LIMITS))
    return max(room, ALLOWANCE * float(np.quantile(strangeness, USUAL_SHARE)))


def is_unlike(bitmap: Bitmaps, nearest_distance: float, threshold: float) -> bool:
    """Whether a drawing, this far from its nearest example, looks like none of them."""
    if is_stray_mark(bitmap, nearest_distance):
        return True
    return bool(_strangeness(describe(bitmap[None]), nearest_distance)[0] > threshold)


def _strangeness(features: Array, nearest_distances: Floats | float) -> Floats:
    """The distance to the nearest example, raised steeply for a picture that sprawls.

    Among few examples a new writer's digit lies as far off as a scribble, but it sprawls less.
    """
    strengths = _STRENGTH_OF_BYTE[features[:, :DETAIL]].reshape(len(features), -1, MAP)
    sprawl = (strengths * _SPRAWL_WEIGHTS).sum(axis=(1, 2))
    raised: Floats = nearest_distances * np.maximum(1, sprawl / USUAL_SPRAWL) ** SPRAWL_POWER
    return raised
