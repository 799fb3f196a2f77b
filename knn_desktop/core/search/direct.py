"""A table's distance in plain NumPy: for showing the working, and for work too small to compile."""

import numpy as np

from knn_desktop.core.arrays import Floats, Ints, Mask
from knn_desktop.core.neighbours import TOLERANCE, Neighbours


def gaps(rows: Floats, query: Floats, categorical: Mask, weight: Floats) -> Floats:
    """Scaled differences, query minus row. Two categories are 1 apart unless they are equal."""
    difference = query - rows
    return np.where(categorical, difference != 0, difference) * weight


def terms(differences: Floats, squared: bool) -> Floats:
    """What each column adds to the sum."""
    with np.errstate(over="ignore"):
        return np.square(differences) if squared else np.abs(differences)


def distances(sums: Floats, squared: bool) -> Floats:
    return np.sqrt(sums) if squared else sums


def nearest(
    columns: Floats,
    categorical: Mask,
    squared: bool,
    k: int,
    counts: Ints,
    queries: Floats,
    weights: Floats,
    fills: Floats,
    own: Ints,
) -> Neighbours:
    """`columns` has a column a point. `weights` and `fills` have one row, or one a query."""
    cells = np.where(np.isnan(columns), fills[..., None], columns)
    differences = gaps(cells, queries[..., None], categorical[:, None], weights[..., None])
    with np.errstate(over="ignore"):
        away = distances(terms(differences, squared).sum(axis=1), squared)
    order = np.argsort(away)
    away = np.take_along_axis(away, order, axis=1)
    present = counts[order] > (order == own[:, None])
    kth = away.max(axis=1, initial=0, where=present & (present.cumsum(axis=1) <= k))
    near = present & (away <= kth[:, None] * (1 + 2 * TOLERANCE))
    starts = np.append(0, near.sum(axis=1).cumsum())
    return Neighbours(starts, order[near].astype(np.int32), away[near])
