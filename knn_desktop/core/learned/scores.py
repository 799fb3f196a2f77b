"""Scores: the target as ridge regression on the pieces estimates it."""

from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.learned.pieces import Kind, Pieces
from knn_desktop.core.learned.sample import FOLDS, Sample, row_weights
from knn_desktop.core.progress import Progress

# What a score estimates, where it is not one class.
AMOUNT, MANY_CLASSES = -1, -2
_MOST_SCORES = 12
_PENALTIES = 2.0 ** np.arange(-8, 14, 0.5)
# The variance allowed to a straight line through a column, beside that of its bends.
_STRAIGHTNESS = 2.0
# Neighbours pick up what a cautious score leaves, but cannot undo what a bold one made up.
_CAUTION = 3.0


class Goals(NamedTuple):
    """What the scores estimate, about 0 and in `unit`s, for all rows in the sample's order."""

    values: Array  # a column a score
    unit: float
    classes: tuple[int, ...]


class Scores(NamedTuple):
    """They have no intercept, since only their differences are used."""

    slopes: Floats  # by score and piece, fitted to the whole sample
    by_fold: Array  # by the fold that the fit left out, score and row
    effects: Floats  # for each piece, the spread that its column gives to the scores
    # Likewise its covariance with them, in which columns that cancel each other count little.
    contributions: Floats
    explained: float  # the share of the goals' variance, in rows that were left out


def goals_of(targets: Array, is_amount: bool, sample: Sample) -> Goals:
    targets, count = targets[sample.order], len(sample.classes)
    if is_amount:
        unit = float(targets.std()) or 1.0
        return Goals((targets[:, None] - targets.mean()) / unit, unit, (AMOUNT,))
    if count <= _MOST_SCORES:
        classes = sample.classes[: 1 if count == 2 else count].tolist()
        codes = np.eye(count)[:, : len(classes)]
    else:
        # Random directions keep any two classes apart with few scores.
        classes = [MANY_CLASSES] * _MOST_SCORES
        codes = np.linalg.qr(np.random.default_rng(0).normal(size=(count, _MOST_SCORES)))[0]
    shares = np.bincount(targets)[sample.classes] / len(targets)
    codes = codes - shares @ codes
    unit = float(np.sqrt((shares @ codes**2).mean())) or 1.0
    by_class = np.zeros((targets.max() + 1, len(classes)), np.float32)
    by_class[sample.classes] = codes / unit
    return Goals(by_class.take(targets, axis=0), unit, tuple(classes))


def fit_scores(
    cut: Array, pieces: Pieces, goals: Floats, families: Ints, progress: Progress
) -> Scores:
    weights = row_weights(families)
    evidence, roots = weights.sum(), np.sqrt(weights)[:, None]
    centre, mean = np.einsum("pr,r", cut, weights) / evidence, weights @ goals / evidence
    weighted = (goals - mean) * roots
    # The last of each stays 0: it stands for leaving out no fold.
    grams = np.zeros((FOLDS + 1, len(cut), len(cut)))
    moments = np.zeros((FOLDS + 1, len(cut), goals.shape[1]))
    for fold in range(FOLDS):
        progress(0.4 * fold / FOLDS)
        rows = np.flatnonzero(families % FOLDS == fold)
        inputs = (cut.take(rows, axis=1).T - centre) * roots[rows]
        grams[fold], moments[fold] = inputs.T @ inputs, inputs.T @ weighted[rows]
    gram, moment = grams.sum(axis=0), moments.sum(axis=0)

    prior = _prior(pieces, gram / evidence)
    penalty = _likeliest_penalty(prior, gram, moment, (weighted**2).sum(), evidence)
    gram += _CAUTION * penalty * np.linalg.inv(prior)
    slopes = np.empty((FOLDS + 1, goals.shape[1], len(cut)))
    for fold in range(FOLDS + 1):
        progress(0.5 + 0.5 * fold / FOLDS)
        slopes[fold] = np.linalg.solve(gram - grams[fold], moment - moments[fold]).T
    by_fold = slopes[:FOLDS].reshape(-1, len(cut)).astype(np.float32) @ cut
    by_fold = by_fold.reshape(FOLDS, goals.shape[1], -1)
    by_fold -= by_fold.mean(axis=2, keepdims=True)

    columns = pieces.table["column"]
    same = columns[:, None] == columns
    shared = grams.sum(axis=0) * (slopes[FOLDS].T @ slopes[FOLDS]) / evidence
    effects = np.sqrt((same @ (same * shared).sum(axis=1)).clip(0))
    misses = goals - by_fold[families % FOLDS, :, np.arange(len(goals))]
    explained = max(0.0, 1 - float(misses.var(axis=0).mean()))
    return Scores(slopes[FOLDS], by_fold, effects, (same @ shared.sum(axis=1)).clip(0), explained)


def _prior(pieces: Pieces, covariance: Floats) -> Floats:
    """How the slopes are expected to vary: each alone, and a column's ramps as one line."""
    table, axes = pieces.table, pieces.axes
    same = axes[:, None] == axes
    line = np.where(table["kind"] == Kind.RAMP, table["high"] - table["low"], 0)
    line /= (same @ line).clip(1e-300)
    line /= np.sqrt(same @ ((same * covariance) @ line * line)).clip(1e-3)
    prior: Floats = np.diag(table["weight"] ** 2 + 1e-6) + _STRAIGHTNESS * same * np.outer(
        line, line
    )
    return prior


def _likeliest_penalty(
    prior: Floats, gram: Floats, moment: Floats, squares: float, evidence: float
) -> float:
    """By the marginal likelihood, which one eigendecomposition gives for every penalty."""
    root = np.linalg.cholesky(prior)
    sizes, directions = np.linalg.eigh(root.T @ gram @ root)
    sizes, penalties = sizes.clip(0), _PENALTIES[:, None]
    along = ((directions.T @ (root.T @ moment)) ** 2).sum(axis=1)
    unexplained = (squares - (along / (sizes + penalties)).sum(axis=1)).clip(1e-12)
    costs = evidence * np.log(unexplained) + np.log1p(sizes / penalties).sum(axis=1)
    return float(_PENALTIES[costs.argmin()])
