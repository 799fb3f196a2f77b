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
    points: Floats,
    categorical: Mask,
    squared: bool,
    k: int,
    counts: Ints,
    queries: Floats,
    weights: Floats,
    fills: Floats,
    own: Ints,
) -> Neighbours:
    """`weights` and `fills` have one row, or one a query."""
    lists, lengths = [], [0]
    for index, query in enumerate(queries):
        scaling = index % len(weights)
        rows = np.where(np.isnan(points), fills[scaling], points)
        differences = gaps(rows, query, categorical, weights[scaling])
        away = distances(terms(differences, squared).sum(axis=1), squared)
        present = np.flatnonzero(counts > (np.arange(len(points)) == own[index]))
        place = min(k, len(present)) - 1
        reach = np.partition(away[present], place)[place] * (1 + 2 * TOLERANCE)
        near = present[away[present] <= reach]
        near = near[np.argsort(away[near])]
        lists.append((near.astype(np.int32), away[near]))
        lengths.append(len(near))
    found, measured = zip(*lists, strict=True)
    return Neighbours(np.cumsum(lengths), np.concatenate(found), np.concatenate(measured))
