"""What the training rows say of each other: the best k, and how far off an amount tends to be.

A row's group and its copies would flatter it, so they are left out with it.
"""

from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Ints
from knn_desktop.core.distinct import distinct_keys
from knn_desktop.core.progress import Progress, part
from knn_desktop.core.results import Predictions, Tie
from knn_desktop.core.settings import CURVE_K
from knn_desktop.core.training import TrainingSet

# The automatic k is judged on at most about this many distinct rows.
JUDGED_ROWS = 4_000
_INNER_FOLDS = 5
# Copies that make up less of the rows than this cannot sway k.
_FEW_COPIES = 0.1


class Judged(NamedTuple):
    """Training rows, each of which stands for `weights` equal ones."""

    rows: Ints
    weights: Ints
    predictions: Predictions


def best_k(training: TrainingSet, progress: Progress) -> int:
    """The k with the least error when training rows are predicted by the others."""
    if training.rows < 3:
        return 1
    ks = np.arange(1, min(CURVE_K, training.rows - 1) + 1)
    rows = _sampled_rows(training, JUDGED_ROWS)
    folds = _inner_folds(training, rows)

    def losses(folds: Ints, progress: Progress) -> tuple[Ints, Array]:
        judged = _judge(training, rows, folds, ks, progress)
        real, predictions = training.examples.targets[judged.rows, None], judged.predictions
        if training.examples.is_amount:
            return judged.weights, (predictions.by_k - real) ** 2
        # An answer that came down to the names counts as wrong, or the names could sway k.
        return judged.weights, (predictions.by_k != real) | (predictions.ties_by_k == Tie.NAME)

    if training.examples.groups is not None:
        return int(ks[_least(*losses(folds, progress))])
    if np.mean(folds[rows] >= 0) < _FEW_COPIES:
        return int(ks[_least(*losses(np.full_like(folds, -1), progress))])
    # Equal rows may be copies, or simply what new rows are like too. So the usual choice stands
    # unless it is clearly the worse one without them.
    usual = _least(*losses(np.full_like(folds, -1), part(progress, 0, 0.5)))
    weights, strict = losses(folds, part(progress, 0.5, 1))
    best = _least(weights, strict)
    gains = weights * (strict[:, usual].astype(np.float64) - strict[:, best])
    return int(ks[best if gains.sum() > 2 * np.sqrt(gains @ gains) else usual])


def left_out_sample(training: TrainingSet, most: int, k: int, progress: Progress) -> Judged:
    """About `most` distinct training rows, each predicted as a new row would be."""
    rows = _sampled_rows(training, most)
    return _judge(training, rows, _inner_folds(training, rows), np.array([k]), progress)


def _least(weights: Ints, losses: Array) -> int:
    totals = weights @ losses
    return int((totals <= totals.min() * (1 + 1e-9)).argmax())


def _sampled_rows(training: TrainingSet, most: int) -> Ints:
    """Drawn by content, so that the sample is the same in any order of rows or columns."""
    if np.count_nonzero(training.pair_rows) <= most:
        return np.flatnonzero(training.includes)
    lots = training.points.pair_lots
    drawn = lots <= np.partition(lots[training.pair_rows > 0], most)[most]
    rows = np.flatnonzero(drawn[training.points.row_pair])
    return rows[training.includes[rows]]


def _inner_folds(training: TrainingSet, rows: Ints) -> Ints:
    """For every row, the fold that holds out its group or its copies; -1 if it goes alone."""
    points, units = training.points, training.examples.groups
    if units is None:
        units = points.row_point
        # Twins that differ in their target are no copies.
        copies = training.pair_rows[points.row_pair[rows]]
        rows = rows[(copies > 1) & (copies == training.point_rows[units[rows]])]
    drawn = np.unique(units[rows])
    if len(drawn) < 2:
        return np.full(len(units), -1, np.int8)
    lots, size = points.lots, int(units.max()) + 1
    if training.examples.groups is not None:
        lots, included = np.zeros(size, np.uint64), training.includes
        np.add.at(lots, units[included], points.lots[points.row_point[included]])
    folds = np.full(size, -1, np.int8)
    folds[drawn[np.argsort(lots[drawn])]] = np.arange(len(drawn)) % _INNER_FOLDS
    return np.where(training.includes, folds[units], np.int8(-1))


def _judge(training: TrainingSet, rows: Ints, folds: Ints, ks: Ints, progress: Progress) -> Judged:
    parts, done = [], 0
    for fold in range(-1, _INNER_FOLDS):
        if len(members := rows[folds[rows] == fold]) == 0:
            continue
        pairs, places = distinct_keys(training.points.row_pair[members], len(training.pair_rows))
        judged = np.empty(len(pairs), np.int64)
        judged[places] = members
        step = part(progress, done / len(rows), (done := done + len(members)) / len(rows))
        if fold < 0:
            predictions = training.predict_left_out(judged, ks, step)
        else:
            others = training.without(np.flatnonzero(folds == fold))
            predictions = others.predict_rows(judged, ks, step)
        parts.append((judged, np.bincount(places), predictions))
    all_rows, weights, results = zip(*parts, strict=True)
    return Judged(np.concatenate(all_rows), np.concatenate(weights), Predictions.joined([*results]))
