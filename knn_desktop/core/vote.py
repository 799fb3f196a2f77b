"""The rules of the vote: one implementation for every tab, metric and evaluation."""

from collections.abc import Callable
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.neighbours import TOLERANCE, Neighbours
from knn_desktop.messages import tr

# Up to this many neighbours, plain Python finishes before numba could even be imported.
INTERPRETED_ENTRIES = 2_000


class Tie(IntEnum):
    """What settled a level vote."""

    NONE = 0
    NEAREST = 1
    COMMONER = 2
    NAME = 3


def tie_sentence(tie: int) -> str:
    if tie == Tie.NEAREST:
        return tr("The vote is a tie, settled by the class with the nearest neighbour.")
    if tie == Tie.COMMONER:
        return tr("The vote is a tie, settled by the class that is commoner in training.")
    return tr("The vote is a tie that only the order of the class names could settle.")


class Electorate(NamedTuple):
    """The training rows, counted by point and class."""

    point_rows: Ints
    class_rows: Ints
    # Point p holds pair_rows[i] rows of pair_class[i], for i from pair_starts[p] to the next.
    pair_starts: Ints
    pair_class: Ints
    pair_rows: Ints


class Outcome(NamedTuple):
    winners: Ints  # a row a query, a column a k
    ties: Array  # likewise, holding `Tie` values
    shares: Floats  # the winner's share of the vote, at the last k
    row_votes: Floats  # for each neighbour, what one of its rows cast at the last k
    class_votes: Floats  # at the last k: a row a query if `itemised`, else one for the last query


def vote(
    neighbours: Neighbours,
    electorate: Electorate,
    ks: Ints,
    by_distance: bool,
    own_point: Ints,
    own_class: Ints,
    chunks: float = 1,
    itemised: bool = False,
) -> Outcome:
    """Vote for each query and each k. A query's own row, unless it is -1, stays out.

    `chunks` is how many times this much voting the whole job needs.
    """
    queries, classes = len(own_point), len(electorate.class_rows)
    outcome = Outcome(
        np.empty((queries, len(ks)), np.int16),
        np.empty((queries, len(ks)), np.int8),
        np.empty(queries),
        np.zeros(len(neighbours.points)),
        np.zeros((queries if itemised else 1, classes)),
    )
    entries = len(neighbours.points) * len(ks) * chunks
    small = entries <= INTERPRETED_ENTRIES and not _compiled_in_use()
    scratch = np.empty(classes, np.int64), np.empty(classes)
    tally: Callable[..., None] = _tally if small else _compiled_tally()
    tally(*neighbours, *electorate, ks, by_distance, own_point, own_class, *outcome, *scratch)
    return outcome


@cache
def _compiled_tally() -> Callable[..., None]:
    from knn_desktop.core.compiled import bare_kernel

    return bare_kernel(_tally)


def _compiled_in_use() -> bool:
    return bool(_compiled_tally.cache_info().currsize and _compiled_tally().overloads)  # type: ignore[attr-defined]


def _tally(
    starts: Ints,
    points: Ints,
    distances: Floats,
    point_rows: Ints,
    class_rows: Ints,
    pair_starts: Ints,
    pair_class: Ints,
    pair_rows: Ints,
    ks: Ints,
    by_distance: bool,
    own_point: Ints,
    own_class: Ints,
    winners: Ints,
    ties: Array,
    shares: Floats,
    row_votes: Floats,
    class_votes: Floats,
    running: Ints,
    nearest: Floats,
) -> None:
    """Runs both as it stands and compiled, so it calls nothing and allocates nothing."""
    contenders = 0
    for query in range(len(own_point)):
        first, end, own = starts[query], starts[query + 1], own_point[query]
        votes = class_votes[query if len(class_votes) > 1 else 0]
        for column in range(len(ks)):
            k = ks[column]
            kth, rows = 0.0, 0
            for entry in range(first, end):
                kth = distances[entry]
                rows += point_rows[points[entry]] - (points[entry] == own)
                if rows >= k:
                    break

            # Rows nearer than the k-th distance get a vote each; those at it share the rest.
            inner, outer = kth * (1 - TOLERANCE), kth * (1 + TOLERANCE)
            rows_nearer, rows_level, last = 0, 0, first
            while last < end and distances[last] <= outer:
                rows = point_rows[points[last]] - (points[last] == own)
                if distances[last] < inner:
                    rows_nearer += rows
                else:
                    rows_level += rows
                last += 1

            for place in range(contenders):
                votes[running[place]] = 0.0
            contenders, total = 0, 0.0
            exact = distances[first] == 0
            for entry in range(first, last):
                distance, point = distances[entry], points[entry]
                each = 1.0 if distance < inner else (k - rows_nearer) / rows_level
                if by_distance and exact and distance > 0:
                    break
                if by_distance and 0 < distance < np.inf:
                    each /= distance
                row_votes[entry] = each
                for pair in range(pair_starts[point], pair_starts[point + 1]):
                    label = pair_class[pair]
                    rows = pair_rows[pair] - (point == own and label == own_class[query])
                    if rows > 0:
                        if votes[label] == 0:
                            running[contenders], nearest[label] = label, distance
                            contenders += 1
                        votes[label] += rows * each
                        total += rows * each

            # Each stage keeps the classes that are best by one measure, until one is left.
            level, stage = contenders, -1
            while stage < 0 or level > 1:
                stage += 1
                best, kept = -np.inf, 0
                for sweep in range(2):
                    for place in range(level):
                        label = running[place]
                        if stage == 0:
                            merit = votes[label]
                        elif stage == 1:
                            merit = -nearest[label]
                        elif stage == 2:
                            merit = float(class_rows[label] - (label == own_class[query]))
                        else:
                            merit = -float(label)
                        if sweep == 0:
                            best = merit if merit > best else best
                        elif merit >= best - abs(best) * TOLERANCE:
                            running[place] = running[kept]
                            running[kept] = label
                            kept += 1
                level = kept
            winners[query, column], ties[query, column] = running[0], stage
            shares[query] = votes[running[0]] / total
