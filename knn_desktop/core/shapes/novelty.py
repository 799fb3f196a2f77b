"""Tells when a drawing looks like none of the examples."""

import math
from dataclasses import dataclass

import numpy as np

from knn_desktop.core.arrays import Array, Bitmaps, Floats, Ints, Mask
from knn_desktop.core.distinct import row_hashes
from knn_desktop.core.parallel import run_chunks
from knn_desktop.core.progress import Progress, silent
from knn_desktop.core.shapes.features import CELLS, DETAIL, MAP, MAP_SIDE, describe
from knn_desktop.core.shapes.index import ShapeIndex
from knn_desktop.core.shapes.stray_marks import MATCH_LIMITS, mark_kinds

FEWEST_EXAMPLES = 30
SAMPLE = 1500
CLASS_SAMPLE = 21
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
# A class that sprawls this much more than usual, as × does, raises what counts as usual.
SPRAWLING_CLASS = 1.25
_OFF_CENTRE = (np.arange(MAP_SIDE) - CELLS // 2) ** 2
_SPRAWL_WEIGHTS = (_OFF_CENTRE + _OFF_CENTRE[:, None] / 2).ravel()
_STRENGTHS = np.arange(16) ** 1.5
_STRENGTH_OF_BYTE = np.add.outer(_STRENGTHS, _STRENGTHS).ravel()


@dataclass(frozen=True, eq=False)
class Novelty:
    """What is usual among some examples."""

    threshold: float
    usual_sprawl: float
    # For each kind of stray mark, whether a class is made of them, as − is of dashes.
    taught_kinds: Mask

    @staticmethod
    def of(
        bitmaps: Bitmaps,
        labels: Ints,
        features: Array,
        progress: Progress = silent,
        threshold: float | None = None,
    ) -> "Novelty":
        """`features` describe the distinct bitmaps. An earlier `threshold` spares calibrating."""
        # Sorted by content, so that the order of the examples does not matter.
        order = np.lexsort((row_hashes(bitmaps), labels))
        classes = np.split(order, np.flatnonzero(np.diff(labels[order])) + 1)
        sprawl, kinds = float(USUAL_SPRAWL), np.zeros(len(MATCH_LIMITS), np.bool_)
        for rows in classes:
            sample = bitmaps[rows[:CLASS_SAMPLE]]
            sprawl = max(sprawl, float(np.median(_sprawl(describe(sample)))) / SPRAWLING_CLASS)
            kinds |= mark_kinds(sample).mean(axis=0) >= 0.3
            progress(0.0)
        return Novelty(threshold or unlike_threshold(features, progress, sprawl), sprawl, kinds)

    def unlike(self, bitmaps: Bitmaps, nearest_distances: Floats) -> Mask:
        """Whether each drawing, this far from its nearest example, looks like none of them."""
        kinds = mark_kinds(bitmaps)
        is_stray = (kinds & (nearest_distances[:, None] > MATCH_LIMITS)).any(axis=1)
        strangeness = _strangeness(describe(bitmaps), nearest_distances, self.usual_sprawl)
        is_taught = (kinds & self.taught_kinds).any(axis=1)
        unlike: Mask = (is_stray & ~is_taught) | (strangeness > self.threshold)
        return unlike


def unlike_threshold(
    features: Array, progress: Progress = silent, sprawl: float = USUAL_SPRAWL
) -> float:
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
        strangeness[chunk] = _strangeness(queries, found.distances[found.starts[:-1]], sprawl)

    run_chunks(len(sample), work, 24, progress)
    room = float(np.clip(NEW_WRITER_ROOM / len(distinct), *ROOM_LIMITS))
    return max(room, ALLOWANCE * float(np.quantile(strangeness, USUAL_SHARE)))


def _strangeness(features: Array, nearest_distances: Floats, usual_sprawl: float) -> Floats:
    """The distance to the nearest example, raised steeply for a picture that sprawls.

    Among few examples a new writer's digit lies as far off as a scribble, but it sprawls less.
    """
    raised: Floats = np.maximum(1, _sprawl(features) / usual_sprawl) ** SPRAWL_POWER
    return nearest_distances * raised


def _sprawl(features: Array) -> Floats:
    strengths = _STRENGTH_OF_BYTE[features[:, :DETAIL]].reshape(len(features), DETAIL // MAP, MAP)
    sprawl: Floats = (strengths * _SPRAWL_WEIGHTS).sum(axis=(1, 2))
    return sprawl
