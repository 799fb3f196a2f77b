"""The book's steps for one query of a table: scale, subtract, square, sum, sort, vote."""

from dataclasses import dataclass

import numpy as np

from knn_desktop.core.arrays import Floats, Ints
from knn_desktop.core.predictor import Predictor
from knn_desktop.core.results import Answer
from knn_desktop.core.search import direct
from knn_desktop.core.settings import Metric

# The working shows this many rows that missed the vote, to make the cut visible.
RUNNERS_UP = 3


@dataclass(frozen=True, eq=False)
class Working:
    """Two-dimensional arrays have a row for each of `rows`, nearest first."""

    rows: Ints
    query: Floats  # with missing cells filled in
    values: Floats  # likewise
    scaled_query: Floats
    scaled: Floats
    differences: Floats
    terms: Floats
    sums: Floats
    distances: Floats
    votes: Floats
    # Each column's share of the voters' summed terms. All zero if they match exactly.
    column_shares: Floats


def work_out(predictor: Predictor, query: Floats, answer: Answer) -> Working:
    scaling = predictor.scaling
    assert scaling is not None
    squared = predictor.settings.metric is Metric.EUCLIDEAN
    rows = answer.rows
    if answer.voters == len(rows):
        wider = predictor.with_k(max(predictor.k, answer.voters) + RUNNERS_UP).nearest_rows(query)
        rows = np.append(rows, wider[~np.isin(wider, rows)][:RUNNERS_UP])
    values = scaling.filled(predictor.examples.values[rows])
    query = scaling.filled(query)
    differences = direct.gaps(values, query, scaling.categorical, scaling.weight)
    terms = direct.terms(differences, squared)
    sums = terms.sum(axis=1)
    by_column = terms[: len(answer.rows)].sum(axis=0)
    total = by_column.sum()
    return Working(
        rows=rows,
        query=query,
        values=values,
        scaled_query=scaling.scaled(query),
        scaled=scaling.scaled(values),
        differences=differences,
        terms=terms,
        sums=sums,
        distances=direct.distances(sums, squared),
        votes=np.append(answer.row_votes, np.zeros(len(rows) - len(answer.rows))),
        column_shares=by_column / total if 0 < total < np.inf else np.zeros(len(by_column)),
    )
