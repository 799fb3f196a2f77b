"""The steps from one query of a table to its neighbours' distances, column by column."""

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
    """Two-dimensional arrays have a row for each of `rows`, nearest first.

    Under a learned distance, `terms` and `column_shares` go on past the table's columns with one
    entry for each of `score_classes`, and the book's steps before `terms` are empty.
    """

    rows: Ints
    query: Floats  # with missing cells filled in, for the textbook method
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
    # The class that each score estimates; below 0, the amount or many classes at once.
    score_classes: tuple[int, ...] = ()
    falloff: float | None = None


def work_out(predictor: Predictor, query: Floats, answer: Answer, own_row: int = -1) -> Working:
    """A query that is itself a training row names it, to keep it out of the runners-up."""
    scaling, learned = predictor.scaling, predictor.learned
    assert scaling is not None
    squared = predictor.settings.metric is Metric.EUCLIDEAN
    rows = answer.rows
    if answer.voters == len(rows):
        wider = predictor.with_k(
            max(predictor.k, answer.voters) + RUNNERS_UP + (own_row >= 0)
        ).nearest_rows(query)
        rows = np.append(rows, wider[~np.isin(wider, [*rows, own_row])][:RUNNERS_UP])
    values = predictor.examples.values[rows]
    if learned:
        terms, score_classes = learned.terms(query, values)
        scaled_query, scaled, differences = np.empty(0), terms[:, :0], terms[:, :0]
    else:
        query, values, score_classes = scaling.filled(query), scaling.filled(values), ()
        scaled_query, scaled = scaling.scaled(query), scaling.scaled(values)
        differences = direct.gaps(values, query, scaling.categorical, scaling.weight)
        terms = direct.terms(differences, squared)
    sums = terms.sum(axis=1)
    by_column = terms[: len(answer.rows)].sum(axis=0)
    total = by_column.sum()
    return Working(
        rows=rows,
        query=query,
        values=values,
        scaled_query=scaled_query,
        scaled=scaled,
        differences=differences,
        terms=terms,
        sums=sums,
        distances=direct.distances(sums, squared),
        votes=np.append(answer.row_votes, np.zeros(len(rows) - len(answer.rows))),
        column_shares=by_column / total if 0 < total < np.inf else np.zeros(len(by_column)),
        score_classes=score_classes,
        falloff=learned.falloff if learned else None,
    )
