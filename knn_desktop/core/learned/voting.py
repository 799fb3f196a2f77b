"""How many neighbours vote, how their votes fall, and how far amounts are adjusted.

All three are chosen by the error on rows that their own family may not vote for.
"""

from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.compiled import fast_kernel
from knn_desktop.core.learned.sample import FOLDS
from knn_desktop.core.learned.weights import FAR
from knn_desktop.core.progress import Progress
from knn_desktop.core.vote import VOTE_OFFSET

_KS = np.array([5, 8, 12, 20, 32, 50])
_FALLOFFS = 2 ** np.arange(-3, 3.1, 0.5, dtype=np.float32)
# Shares of the scores' difference, each with a factor on its error. The weights were fitted to
# these same rows with no adjustment, so that option looks better than it is.
_ADJUSTMENTS = {0.0: 1.05, 0.5: 1.0, 1.0: 1.0}
# Fewer neighbours are quicker to find and to read, so each must cut the loss by this share.
_PRICE = 1e-4
_JUDGED_ROWS, _ROWS_AT_ONCE = 1_000, 100


class Voting(NamedTuple):
    k: int
    falloff: float
    adjustment: float
    errors: Floats  # for amounts: each judged row less its answer, at each k from 1 up
    explained: float  # the share of the target's variance


def choose_voting(
    points: Array,
    scores: Array,
    estimates: Array | None,
    targets: Array,
    families: Ints,
    progress: Progress,
) -> Voting:
    """`points` are by coordinate and row; `scores`, and an amount's `estimates`, by fold too."""
    judged = min(_JUDGED_ROWS, len(targets))
    rows, distances = np.zeros((judged, _KS[-1]), np.int64), np.full((judged, _KS[-1]), FAR)
    work = np.empty(len(families), np.float32)
    for start in range(0, judged, _ROWS_AT_ONCE):
        progress(start / judged)
        chunk = slice(start, start + _ROWS_AT_ONCE)
        _nearest(points, scores, families, start, rows[chunk], distances[chunk], work)
    nearest = distances[:, :1]
    votes = np.exp(-np.minimum(_FALLOFFS[:, None, None] * (distances - nearest), 30))
    votes *= (nearest + VOTE_OFFSET) / np.minimum(distances + VOTE_OFFSET, 1e3 + nearest)

    if estimates is None:
        losses = np.zeros((len(_FALLOFFS), len(_KS)))
        _add_brier(votes, targets[rows], targets, np.zeros(targets.max() + 1), losses)
        falloff, k = np.unravel_index((losses * (1 + _PRICE * _KS)).argmin(), losses.shape)
        variance = 1 - ((np.bincount(targets) / len(targets)) ** 2).sum()
        explained = 1 - float(losses[falloff, k]) / judged / float(variance or 1)
        return Voting(int(_KS[k]), float(_FALLOFFS[falloff]), 0.0, np.empty(0), explained)

    within = (np.arange(_KS[-1])[:, None] < _KS).astype(np.float32)
    totals, folds = votes @ within, families[:judged, None] % FOLDS
    gaps = (targets[:judged, None] - targets[rows]).astype(np.float32)
    moves = estimates[folds, np.arange(judged)[:, None]] - estimates[folds, rows]
    missed, moved = ((votes * each) @ within / totals for each in (gaps, moves))
    errors = np.stack([missed - share * moved for share in _ADJUSTMENTS])
    losses = (errors**2).sum(axis=2) * np.array([*_ADJUSTMENTS.values()])[:, None, None]
    share, falloff, k = np.unravel_index((losses * (1 + _PRICE * _KS)).argmin(), losses.shape)
    adjustment, votes = [*_ADJUSTMENTS][share], votes[falloff]
    by_k = (votes * (gaps - adjustment * moves)).cumsum(axis=1) / votes.cumsum(axis=1)
    return Voting(
        int(_KS[k]),
        float(_FALLOFFS[falloff]),
        adjustment,
        by_k.astype(np.float64),
        1 - float(np.mean(by_k[:, _KS[k] - 1] ** 2)),
    )


@fast_kernel
def _nearest(
    points: Array,
    scores: Array,
    families: Ints,
    first: int,
    rows: Ints,
    distances: Array,
    work: Array,
) -> None:
    size, last = len(families), rows.shape[1] - 1
    for place in range(len(rows)):
        query = first + place
        family = families[query]
        for row in range(size):
            work[row] = FAR if families[row] == family else np.float32(0)
        for lines in (points, scores[family % FOLDS]):
            for axis in range(len(lines)):
                own = lines[axis, query]
                for row in range(size):
                    work[row] += abs(lines[axis, row] - own)
        best, found, limit = distances[place], rows[place], FAR
        for row in range(size):
            distance = work[row]
            if distance < limit:
                slot = min(row, last)
                while slot > 0 and best[slot - 1] > distance:
                    best[slot], found[slot] = best[slot - 1], found[slot - 1]
                    slot -= 1
                best[slot], found[slot] = distance, row
                limit = best[last]


@fast_kernel
def _add_brier(votes: Array, labels: Ints, real: Ints, sums: Floats, losses: Floats) -> None:
    """The Brier score for each fall-off and k. Counting errors would be unsteady."""
    for falloff in range(len(votes)):
        for query in range(len(labels)):
            total = squares = 0.0
            column = 0
            for place in range(labels.shape[1]):
                vote, label = votes[falloff, query, place], labels[query, place]
                squares += vote * (2 * sums[label] + vote)
                sums[label] += vote
                total += vote
                if place + 1 == _KS[column]:
                    losses[falloff, column] += 1 + (squares / total - 2 * sums[real[query]]) / total
                    column += 1
            for label in labels[query]:
                sums[label] = 0
