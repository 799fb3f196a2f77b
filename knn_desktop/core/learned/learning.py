"""The steps of learning a distance, in order."""

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints, Mask
from knn_desktop.core.learned.blas import one_blas_thread
from knn_desktop.core.learned.distance import LearnedDistance
from knn_desktop.core.learned.pieces import plan_pieces
from knn_desktop.core.learned.sample import FOLDS, draw_sample
from knn_desktop.core.learned.scores import fit_scores, goals_of
from knn_desktop.core.learned.screening import promising_columns
from knn_desktop.core.learned.voting import choose_voting
from knn_desktop.core.learned.weights import learn_weights
from knn_desktop.core.progress import Progress, part, silent

# A coordinate with less than this share of the widest one's spread only slows the search.
_NEGLIGIBLE = 0.02


@one_blas_thread()
def learn_distance(
    values: Floats,
    categorical: Mask,
    targets: Array,
    is_amount: bool,
    groups: Ints | None = None,
    progress: Progress = silent,
    rows: Ints | None = None,
) -> LearnedDistance:
    """From the training `rows`, by default all. NaN is a missing cell; categories count from 0."""
    values = np.require(values, np.float64, ["C", "W"])
    targets = np.asarray(targets, np.float64 if is_amount else np.int64)
    rows = np.arange(len(values)) if rows is None else rows
    sample = draw_sample(values, targets, is_amount, groups, rows, part(progress, 0, 0.1))
    goals = goals_of(targets, is_amount, sample)
    used = promising_columns(values, categorical, goals.values, sample, part(progress, 0.1, 0.15))
    pieces = plan_pieces(values, categorical, used, goals.values, sample, part(progress, 0.15, 0.2))

    families, wanted = sample.families[sample.rows], goals.values[: len(sample.rows)]
    answers = wanted[:, 0] if is_amount else targets[sample.rows]
    cut = pieces.of(values, sample.rows, families % FOLDS)
    scores = fit_scores(cut, pieces, wanted, families, part(progress, 0.2, 0.4))
    piece_weights, score_weights = learn_weights(
        cut, pieces, scores, answers, is_amount, families, part(progress, 0.4, 0.7)
    )

    axes = pieces.axes
    weights = (np.arange(axes[-1] + 1)[:, None] == axes) * piece_weights
    points = weights.astype(np.float32) @ cut
    spreads, score_spreads = points.std(axis=1), scores.by_fold[0].std(axis=1) * score_weights
    least = _NEGLIGIBLE * max(spreads.max(), score_spreads.max())
    kept, scored = np.flatnonzero(spreads >= least), np.flatnonzero(score_spreads > least)
    score_weights = score_weights[scored]
    voting = choose_voting(
        points[kept],
        scores.by_fold.take(scored, axis=1) * score_weights[:, None].astype(np.float32),
        scores.by_fold[:, 0] if is_amount else None,
        answers,
        families,
        part(progress, 0.7, 1),
    )

    moved = voting.adjustment * goals.unit
    weights = np.vstack(
        [weights[kept], score_weights[:, None] * scores.slopes[scored], moved * scores.slopes[0]]
    )
    columns = pieces.table["column"][pieces.table["begins"]][kept]
    # The scores account for what they foretell on their own, and the coordinates for the rest.
    additive = min(1, scores.explained / max(voting.explained, 1e-3)) if len(scored) else 0
    direct, through_scores = np.zeros((2, len(categorical)))
    np.add.at(direct, columns, spreads[kept] ** 2)
    through_scores[pieces.table["column"]] = scores.contributions
    importance = additive * _shares(through_scores) + (1 - additive) * _shares(direct)
    return LearnedDistance(
        pieces=pieces,
        weights=weights,
        columns=np.append(columns, np.full(len(scored), -1)),
        score_classes=tuple(goals.classes[score] for score in scored),
        importance=_shares(importance),
        k=min(voting.k, len(rows)),
        falloff=voting.falloff,
        adjustment=voting.adjustment,
        judged_amounts=targets[sample.rows[: len(voting.errors)]].astype(np.float64),
        left_out_errors=voting.errors * goals.unit,
    )


def _shares(sizes: Floats) -> Floats:
    return sizes / (float(sizes.sum()) or 1)
