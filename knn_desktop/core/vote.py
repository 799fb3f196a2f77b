"""The rules of the vote: first each neighbour's weight, then a winning class or a mean.

Each loop runs both as it stands and compiled, so it calls nothing of ours.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.neighbours import TOLERANCE, Neighbours
from knn_desktop.core.results import Tie
from knn_desktop.messages import Message

# Up to this many neighbours, plain Python finishes before numba could even be imported.
INTERPRETED_ENTRIES = 1_000
# The loops that have run compiled, and so cost nothing more to load.
_loaded: set[Callable[..., None]] = set()


def tie_sentence(tie: int) -> Message:
    if tie == Tie.NEAREST:
        return Message("The vote is a tie, settled by the class with the nearest neighbour.")
    if tie == Tie.COMMONER:
        return Message("The vote is a tie, settled by the class that is commoner in training.")
    return Message("The vote is a tie that only the order of the class names could settle.")


# Under a fall-off, this keeps an exact match from silencing every other voter.
VOTE_OFFSET = 0.05


class Weighting(NamedTuple):
    """Votes are equal, fall as 1 / d, or fall as exp(-falloff × d) / (d + VOTE_OFFSET)."""

    inverse: bool = False
    falloff: float = 0.0


class ClassCounts(NamedTuple):
    """Point p holds rows[i] training rows of labels[i], for i from starts[p] to the next."""

    starts: Ints
    labels: Ints
    rows: Ints
    class_rows: Ints


class Voters(NamedTuple):
    """Entries found.starts[i] to ends[i] vote on query i, each of their rows with its weight."""

    found: Neighbours
    own: Ints  # for each query, the point that has its own row, which stays out; or -1
    ends: Ints
    weights: Floats
    work: float  # the entries of the whole job


class Tally(NamedTuple):
    winners: Ints
    ties: Array
    shares: Floats
    votes: Floats  # by query and class if `itemised`; else only room to count in


def weigh(
    found: Neighbours, own: Ints, point_rows: Ints, k: int, weighting: Weighting, repeats: float
) -> Voters:
    """`repeats` is how many times this much voting the whole job needs."""
    entries = len(found.points)
    voters = Voters(
        found, own, np.empty(len(own), np.int64), np.empty(entries), float(entries * repeats)
    )
    _run(_weigh, voters, point_rows, k, *weighting)
    return voters


def vote(voters: Voters, counts: ClassCounts, own_labels: Ints, itemised: bool) -> Tally:
    queries = len(voters.own)
    votes = np.zeros((queries if itemised else 1, len(counts.class_rows)))
    tally = Tally(np.empty(queries, np.int16), np.empty(queries, np.int8), np.empty(queries), votes)
    _run(_tally, voters, counts, own_labels, tally)
    return tally


def mean(voters: Voters, point_rows: Ints, point_sums: Floats, own_amounts: Floats) -> Floats:
    means = np.empty(len(voters.own))
    _run(_average, voters, point_rows, point_sums, own_amounts, means)
    return means


def _run(loop: Callable[..., None], voters: Voters, *more: object) -> None:
    if voters.work <= (INTERPRETED_ENTRIES // 100 if loop in _loaded else INTERPRETED_ENTRIES):
        loop(voters, *more)
    else:
        _compiled(loop)(voters, *more)
        _loaded.add(loop)


@cache
def _compiled(loop: Callable[..., None]) -> Callable[..., None]:
    from knn_desktop.core.compiled import kernel

    return kernel(loop)


def _weigh(voters: Voters, point_rows: Ints, k: int, inverse: bool, falloff: float) -> None:
    (starts, points, distances), own, ends, weights, _ = voters
    for query in range(len(own)):
        first, end = starts[query], starts[query + 1]
        kth, rows = 0.0, 0
        for entry in range(first, end):
            kth = distances[entry]
            rows += point_rows[points[entry]] - (points[entry] == own[query])
            if rows >= k:
                break

        # Rows nearer than the k-th distance get a vote each; those at it share the rest.
        inner, outer = kth * (1 - TOLERANCE), kth * (1 + TOLERANCE)
        rows_nearer, rows_level, last = 0, 0, first
        while last < end and distances[last] <= outer:
            rows = point_rows[points[last]] - (points[last] == own[query])
            if distances[last] < inner:
                rows_nearer += rows
            else:
                rows_level += rows
            last += 1

        nearest, level_share = distances[first], (k - rows_nearer) / rows_level
        for entry in range(first, last):
            distance = distances[entry]
            weight = 1.0 if distance < inner else level_share
            if inverse and 0 < distance < np.inf:
                weight = weight / distance if nearest > 0 else 0.0
            elif falloff > 0 and distance > nearest:
                weight *= np.exp(falloff * (nearest - distance))
                weight *= (nearest + VOTE_OFFSET) / (distance + VOTE_OFFSET)
            if weight == 0:
                last = entry
                break
            weights[entry] = weight
        ends[query] = last


def _average(
    voters: Voters, point_rows: Ints, point_sums: Floats, own_amounts: Floats, means: Floats
) -> None:
    (starts, points, _), own, ends, weights, _ = voters
    for query in range(len(own)):
        total, rows = 0.0, 0.0
        for entry in range(starts[query], ends[query]):
            point = points[entry]
            is_own = point == own[query]
            total += weights[entry] * (point_sums[point] - is_own * own_amounts[query])
            rows += weights[entry] * (point_rows[point] - is_own)
        means[query] = total / rows


def _tally(voters: Voters, counts: ClassCounts, own_labels: Ints, tally: Tally) -> None:
    (starts, points, distances), own, ends, weights, _ = voters
    pair_starts, pair_labels, pair_rows, class_rows = counts
    winners, ties, shares, votes = tally
    running, nearest = np.empty(len(class_rows), np.int64), np.empty(len(class_rows))
    contenders = 0
    for query in range(len(own)):
        line = query if len(votes) > 1 else 0
        for place in range(contenders):
            votes[line, running[place]] = 0.0
        contenders, total = 0, 0.0
        for entry in range(starts[query], ends[query]):
            point = points[entry]
            for pair in range(pair_starts[point], pair_starts[point + 1]):
                label = pair_labels[pair]
                rows = pair_rows[pair] - (point == own[query] and label == own_labels[query])
                if rows > 0:
                    if votes[line, label] == 0:
                        running[contenders], nearest[label] = label, distances[entry]
                        contenders += 1
                    votes[line, label] += rows * weights[entry]
                    total += rows * weights[entry]

        # Each stage keeps the classes that are best by one measure, until one is left.
        level, stage = contenders, -1
        while level > 1:
            stage += 1
            best, kept = -np.inf, 0
            for sweep in range(2):
                for place in range(level):
                    label = running[place]
                    if stage == 0:
                        merit = votes[line, label]
                    elif stage == 1:
                        merit = -nearest[label]
                    elif stage == 2:
                        merit = float(class_rows[label] - (label == own_labels[query]))
                    else:
                        merit = -float(label)
                    if sweep == 0:
                        best = merit if merit > best else best
                    elif merit >= best - abs(best) * TOLERANCE:
                        running[place] = running[kept]
                        running[kept] = label
                        kept += 1
            level = kept
        winners[query], ties[query] = running[0], max(stage, 0)
        shares[query] = votes[line, running[0]] / total
