"""The weights of pieces and scores, by gradient descent on the soft-neighbour loss (after NCA).

Each query meets its candidates under the scores that were fitted without its fold, just as a new
row will meet the training rows.
"""

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.compiled import fast_kernel, inlined
from knn_desktop.core.learned.pieces import Pieces
from knn_desktop.core.learned.sample import FOLDS, row_weights
from knn_desktop.core.learned.scores import Scores
from knn_desktop.core.progress import Progress

_STEPS, _RATE = 50, 0.15
_QUERIES, _CANDIDATES = 96, 512
# How many rows' worth of evidence holds a piece's and a column's log weight at its start.
_PIECE_PULL, _COLUMN_PULL = 24.0, 5.0
# A query whose class gets less of the vote than this is given up, as it may be mislabelled.
_HOPELESS = 0.01
FAR = np.float32(1e30)
Single = np.float32


def learn_weights(
    cut: Array,
    pieces: Pieces,
    scores: Scores,
    targets: Array,
    is_amount: bool,
    families: Ints,
    progress: Progress,
) -> tuple[Floats, Floats]:
    """For the pieces, and for the scores."""
    count, goals = len(targets), len(scores.slopes)
    columns = np.unique(np.append(pieces.table["column"], [-1] * goals), return_inverse=True)[1]
    starts = _first_weights(pieces, scores)

    # A log weight is the sum of three terms: its own, its column's, and one for all.
    pull = np.repeat([_PIECE_PULL, _COLUMN_PULL, 0], [len(starts), columns.max() + 1, 1])
    pull /= row_weights(families).sum()
    terms, speed, square = np.zeros((3, len(pull)))
    weights, axes, targets = starts, pieces.axes, targets.astype(Single)
    for step in range(1, _STEPS + 1):
        progress(step / _STEPS)
        # The sample is shuffled, so the next stretch of it is a random batch.
        rows = ((step - 1) * _QUERIES + np.arange(min(count, _CANDIDATES))) % count
        batch = cut.take(rows, axis=1), scores.by_fold.take(rows, axis=2), families[rows]
        slopes = np.zeros(len(weights))
        # Kernels that make their own arrays take much longer to compile.
        work, worth = np.empty((2, len(rows)), Single)
        points, pushes = np.zeros((2, axes[-1] + 1, len(rows)), Single)
        room = points, pushes, work, work.view(np.int32), worth
        _add_slopes(*batch, targets[rows], is_amount, axes, weights.astype(Single), slopes, *room)
        slopes *= weights
        slope = np.concatenate([slopes, np.bincount(columns, slopes), [slopes.sum()]])
        slope += pull * terms
        # Adam, at a rate that falls to 0.
        speed += 0.1 * (slope - speed)
        square += 0.01 * (slope**2 - square)
        rate = _RATE * (1 - (step - 1) / _STEPS) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        terms -= rate * speed / (np.sqrt(square) + 1e-9)
        weights = starts * np.exp(terms[: len(starts)] + terms[len(starts) + columns] + terms[-1])
    return weights[:-goals], weights[-goals:]


def _first_weights(pieces: Pieces, scores: Scores) -> Floats:
    """The columns that the scores lean on start ahead, and so do their steepest pieces."""
    weights, goals = pieces.table["weight"], len(scores.slopes)
    columns = np.unique(pieces.table["column"], return_inverse=True)[1]
    steepness = np.linalg.norm(scores.slopes, axis=0) / weights
    usual = np.bincount(columns, steepness) / np.bincount(columns)
    within = (steepness / (usual[columns] + 1e-12) + 0.3) ** 0.75
    between = scores.effects / (scores.effects.mean() or 1) + 0.5
    weights = 2 * weights * within * between / np.sqrt(len(usual))
    return np.append(weights, np.full(goals, 1.5 / np.sqrt(goals)))


@inlined
def _decay(distance: Single) -> Single:
    """Close to exp(-distance), in a form that vectorises."""
    vote = Single(1) - min(distance, Single(30)) * Single(1 / 64)
    for _ in range(6):
        vote *= vote
    return vote


@fast_kernel
def _add_slopes(
    cut: Array,
    scores: Array,
    families: Ints,
    targets: Array,
    is_amount: bool,
    axes: Ints,
    weights: Array,
    slopes: Floats,
    points: Array,
    pushes: Array,
    work: Array,
    bits: Ints,
    worth: Array,
) -> None:
    """The loss's slope along each weight, when the first rows are judged by all the rest.

    The loss is half the log of the squared error, or minus the log of the right class's share.
    """
    pieces, size = cut.shape
    queries, width = min(size, _QUERIES), axes[-1] + 1
    for piece in range(pieces):
        axis, weight = axes[piece], weights[piece]
        for row in range(size):
            points[axis, row] += weight * cut[piece, row]

    # `work` holds in turn the distances, the votes, and the slope along each distance.
    squared_error = 1e-6
    for query in range(queries):
        family, target = families[query], targets[query]
        fold = family % FOLDS
        for row in range(size):
            work[row] = FAR if families[row] == family else Single(0)
            worth[row] = targets[row] if is_amount else Single(targets[row] == target)
        for axis in range(width):
            own = points[axis, query]
            for row in range(size):
                work[row] += abs(points[axis, row] - own)
        for score in range(scores.shape[1]):
            own, weight = scores[fold, score, query], weights[pieces + score]
            for row in range(size):
                work[row] += weight * abs(scores[fold, score, row] - own)

        # Positive floats are ordered as their bits are, and only the minimum of those vectorises.
        lowest = bits[0]
        for row in range(size):
            lowest = min(lowest, bits[row])
        nearest = np.int32(lowest).view(np.float32)
        total = mean = Single(0)
        for row in range(size):
            work[row] = _decay(work[row] - nearest)
            total += work[row]
            mean += work[row] * worth[row]
        mean /= total
        if is_amount:
            factor = (target - mean) / total
            squared_error += (target - mean) ** 2
        else:
            factor = Single(1 / (total * (mean + _HOPELESS) * queries))
        for row in range(size):
            work[row] *= factor * (worth[row] - mean)

        for axis in range(width):
            own, pushed = points[axis, query], Single(0)
            for row in range(size):
                gap, slope = points[axis, row] - own, work[row]
                push = (slope if gap > 0 else Single(0)) - (slope if gap < 0 else Single(0))
                pushes[axis, row] += push
                pushed += push
            pushes[axis, query] -= pushed
        for score in range(scores.shape[1]):
            own, pushed = scores[fold, score, query], Single(0)
            for row in range(size):
                pushed += work[row] * abs(scores[fold, score, row] - own)
            slopes[pieces + score] += pushed

    for piece in range(pieces):
        axis, total = axes[piece], Single(0)
        for row in range(size):
            total += pushes[axis, row] * cut[piece, row]
        slopes[piece] = total
    for place in range(len(slopes) if is_amount else 0):
        slopes[place] /= squared_error
