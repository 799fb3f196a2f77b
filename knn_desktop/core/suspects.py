"""Rows to check: those whose neighbours most firmly disagree with their recorded target."""

from dataclasses import dataclass, replace

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.progress import Progress, silent

# A few neighbours can be wrong themselves, so at least this many are heard.
_LEAST_K = 10
# A class is doubtful with this share of the vote against it; an amount, so many typical misses off.
_FIRM, _FAR = 0.8, 5


@dataclass(frozen=True, eq=False)
class Suspects:
    """The most doubtful first."""

    rows: Ints
    predicted: Array
    # The share of the vote against the recorded class, or an amount's miss in typical misses.
    strength: Floats


def checking(predictor: Predictor) -> Predictor:
    """The predictor that judges rows: with enough neighbours, and with no threshold."""
    k = max(predictor.k, min(_LEAST_K, predictor.rows // 10))
    plain = predictor.with_settings(replace(predictor.asked, k=k, threshold=None))
    assert plain is not None
    return plain


def suspect_rows(predictor: Predictor, progress: Progress = silent) -> Suspects:
    rows = np.flatnonzero(predictor.in_training)
    real = predictor.examples.targets[rows]
    if len(rows) < 2:
        return Suspects(rows[:0], real[:0], np.empty(0))
    found = checking(predictor).predict_left_out(rows, progress)
    if predictor.examples.is_amount:
        misses = np.abs(found.predicted - real)
        strength = firmness = misses / (np.median(misses) or misses.mean() or 1)
        doubtful = strength > _FAR
    else:
        shares, cases = found.class_shares, np.arange(len(rows))
        strength = found.shares if shares is None else 1.0 - shares[cases, real].astype(float)
        # Neighbours that agree on one other class weigh more than those that are split.
        firmness = strength + found.shares / 2
        doubtful = (found.predicted != real) & (strength >= _FIRM)
    order = np.lexsort((found.nearest, -firmness))
    order = order[doubtful[order]]
    return Suspects(rows[order], found.predicted[order], strength[order])
