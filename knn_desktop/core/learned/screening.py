"""In a very wide table, the columns that say something about the target on their own."""

import numpy as np
from scipy.special import ndtr

from knn_desktop.core.arrays import Floats, Ints, Mask
from knn_desktop.core.learned.sample import Sample, row_weights
from knn_desktop.core.progress import Progress

_UNSCREENED = 80
_LEAST, _MOST = 5, 400
_FALSE_DISCOVERIES = 0.2
_BINS = 4


def promising_columns(
    values: Floats, categorical: Mask, goals: Floats, sample: Sample, progress: Progress
) -> Ints:
    """Those that pass an analysis of variance, by Benjamini and Hochberg's rule."""
    columns, count = sample.columns, len(sample.rows)
    if len(columns) <= np.clip(count / 2, _UNSCREENED, _MOST):
        return columns
    weights = row_weights(sample.families[sample.rows])
    goals = goals[:count] - np.average(goals[:count], axis=0, weights=weights)
    weighted = np.ascontiguousarray(goals.T * weights)
    covariance = weighted @ goals / weights.sum()
    explained, freedom = np.zeros(len(columns)), np.ones(len(columns))
    for place, column in enumerate(columns):
        progress(place / len(columns))
        cells = values[sample.rows, column]
        ordered = np.sort(cells)
        cuts = ordered if categorical[column] else ordered[np.arange(_BINS) * count // _BINS]
        bins = cuts.searchsorted(cells) + np.isnan(cells)
        sizes = np.bincount(bins, weights)
        sums = sum(np.bincount(bins, goal) ** 2 for goal in weighted)
        explained[place] = np.divide(sums, sizes, np.zeros(len(sizes)), where=sizes > 0).sum()
        freedom[place] = max(1, int(np.count_nonzero(sizes)) - 1)

    # Satterthwaite's degrees of freedom, and Wilson and Hilferty's normal form of chi-square.
    variance = np.trace(covariance) + 1e-12
    spread = 2 * ((covariance**2).sum() + 1e-24) / (9 * freedom * variance**2)
    evidence = (np.cbrt(explained / (freedom * variance)) - 1 + spread) / np.sqrt(spread)
    ranking = np.argsort(-evidence, kind="stable")
    ranks = np.arange(1, len(columns) + 1)
    passed = ranks[ndtr(-evidence[ranking]) <= _FALSE_DISCOVERIES * ranks / len(columns)]
    return columns[np.sort(ranking[: min(passed.max(initial=_LEAST), _MOST)])]
