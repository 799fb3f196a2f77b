"""The rules of the vote: first each neighbour's weight, then a winning class or a mean.

Each loop runs both as it stands and compiled, so it calls nothing of ours. One pass over a
query's neighbours serves every k.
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
# What a tally keeps for each class.
_NEARER, _LEVEL, _HAS_VOTES, _CLOSEST = range(4)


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
    """Who votes on each query, at each of several k. Two-dimensional arrays have a column a k.

    A query's entries up to `nearer` lie inside the k-th distance, and each of their rows casts the
    entry's weight. Those from there to `ends` lie at that distance, and cast a share of it.
    """

    found: Neighbours
    own: Ints  # for each query, the point that has its own row, which stays out; or -1
    rising: Ints  # the columns, from the least k up
    nearer: Ints
    ends: Ints
    level_shares: Floats
    weights: Floats
    work: float  # the entries of the whole job

    def cast(self, query: int, entries: Ints) -> Floats:
        """What each row of these entries casts at the last k."""
        is_level = entries >= self.nearer[query, -1]
        return self.weights[entries] * np.where(is_level, self.level_shares[query, -1], 1)


class Tally(NamedTuple):
    winners: Ints  # by query and k
    ties: Array
    shares: Floats  # at the last k, as are the votes
    votes: Floats  # by query and class if `itemised`; else empty


def weigh(
    found: Neighbours, own: Ints, point_rows: Ints, ks: Ints, weighting: Weighting, repeats: float
) -> Voters:
    """`repeats` is how many times this much voting the whole job needs."""
    entries, shape = len(found.points), (len(own), len(ks))
    cuts = np.empty(shape, np.int64), np.empty(shape, np.int64), np.empty(shape)
    work = float((entries + len(own) * (len(ks) - 1)) * repeats)
    voters = Voters(found, own, ks.argsort(), *cuts, np.ones(entries), work)
    _run(_weigh, voters, point_rows, ks, *weighting)
    return voters


def vote(voters: Voters, counts: ClassCounts, own_labels: Ints, itemised: bool) -> Tally:
    (queries, _), classes = (shape := voters.ends.shape), len(counts.class_rows)
    votes = np.zeros((queries * itemised, classes))
    tally = Tally(np.empty(shape, np.int16), np.empty(shape, np.int8), np.empty(queries), votes)
    room = np.zeros((4, classes)), np.zeros(classes, np.int64)
    _run(_tally, voters, counts, own_labels, tally, *room)
    return tally


def mean(voters: Voters, point_rows: Ints, point_sums: Floats, own_amounts: Floats) -> Floats:
    """By query and k."""
    means = np.empty(voters.ends.shape)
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


def _weigh(voters: Voters, point_rows: Ints, ks: Ints, inverse: bool, falloff: float) -> None:
    (starts, points, distances), own, rising, nearer, ends, level_shares, weights, _ = voters
    for query in range(len(own)):
        first, end = starts[query], starts[query + 1]
        nearest = distances[first]
        for entry in range(first, end if inverse or falloff > 0 else first):
            distance, weight = distances[entry], 1.0
            if inverse and 0 < distance < np.inf:
                weight = 1 / distance if nearest > 0 else 0.0
            elif falloff > 0 and distance > nearest:
                weight = np.exp(falloff * (nearest - distance))
                weight *= (nearest + VOTE_OFFSET) / (distance + VOTE_OFFSET)
            if weight == 0:
                end = entry
                break
            weights[entry] = weight

        # Three marks move up the list as k grows: at the k-th row, and either side of its ties.
        kth = inner = outer = first
        rows_to_kth = rows_to_inner = rows_to_outer = 0
        for column in rising:
            while rows_to_kth < ks[column] and kth < end:
                point = points[np.uint64(kth)]
                rows_to_kth += point_rows[np.uint64(point)] - (point == own[query])
                kth += 1
            distance = distances[kth - 1]
            if outer < kth:
                outer, rows_to_outer = kth, rows_to_kth
            while distances[np.uint64(inner)] < distance * (1 - TOLERANCE):
                point = points[np.uint64(inner)]
                rows_to_inner += point_rows[np.uint64(point)] - (point == own[query])
                inner += 1
            while outer < end and distances[np.uint64(outer)] <= distance * (1 + TOLERANCE):
                point = points[np.uint64(outer)]
                rows_to_outer += point_rows[np.uint64(point)] - (point == own[query])
                outer += 1
            share = (ks[column] - rows_to_inner) / (rows_to_outer - rows_to_inner)
            nearer[query, column], ends[query, column] = inner, outer
            level_shares[query, column] = share if share < 1 else 1.0


def _average(
    voters: Voters, point_rows: Ints, point_sums: Floats, own_amounts: Floats, means: Floats
) -> None:
    (starts, points, _), own, rising, nearer, ends, level_shares, weights, _ = voters
    for query in range(len(own)):
        inner = outer = starts[query]
        total = rows = level_total = level_rows = 0.0
        for column in rising:
            if nearer[query, column] > inner or ends[query, column] > outer:
                first, inner, outer = inner, nearer[query, column], ends[query, column]
                level_total = level_rows = 0.0
                for entry in range(first, outer):
                    point, weight = points[entry], weights[entry]
                    is_own = point == own[query]
                    amount = weight * (point_sums[point] - is_own * own_amounts[query])
                    weight *= point_rows[point] - is_own
                    if entry < inner:
                        total, rows = total + amount, rows + weight
                    else:
                        level_total, level_rows = level_total + amount, level_rows + weight
            share = level_shares[query, column]
            means[query, column] = (total + share * level_total) / (rows + share * level_rows)


def _tally(
    voters: Voters, counts: ClassCounts, own_labels: Ints, tally: Tally, sums: Floats, running: Ints
) -> None:
    """`sums` is room for four figures a class, and `running` for the classes that have votes."""
    (starts, points, distances), own, rising, nearer, ends, level_shares, weights, _ = voters
    pair_starts, pair_labels, pair_rows, class_rows = counts
    winners, ties, shares, votes = tally
    for query in range(len(own)):
        inner = outer = starts[query]
        total = level_total = 0.0
        contenders, own_point, own_label = 0, own[query], own_labels[query]
        for column in rising:
            if nearer[query, column] > inner or ends[query, column] > outer:
                first, inner, outer = inner, nearer[query, column], ends[query, column]
                level_total = 0.0
                for place in range(contenders):
                    sums[_LEVEL, running[place]] = 0.0
                for entry in range(first, outer):
                    point, weight = points[np.uint64(entry)], weights[np.uint64(entry)]
                    side, pair = _NEARER if entry < inner else _LEVEL, pair_starts[np.uint64(point)]
                    while pair < pair_starts[np.uint64(point + 1)]:
                        label, rows = pair_labels[np.uint64(pair)], pair_rows[np.uint64(pair)]
                        rows -= point == own_point and label == own_label
                        sums[side, np.uint64(label)] += rows * weight
                        total += rows * weight if side == _NEARER else 0.0
                        level_total += rows * weight if side == _LEVEL else 0.0
                        if sums[_HAS_VOTES, np.uint64(label)] == 0 and rows > 0:
                            sums[_HAS_VOTES, label], sums[_CLOSEST, label] = 1.0, distances[entry]
                            running[contenders] = label
                            contenders += 1
                        pair += 1

            # Each stage keeps the classes that are best by one measure, until one is left.
            level, stage, share = contenders, -1, level_shares[query, column]
            while level > 1:
                stage += 1
                best, kept = -np.inf, 0
                for sweep in range(2):
                    for place in range(level):
                        label = running[place]
                        if stage == 0:
                            merit = sums[_NEARER, label] + share * sums[_LEVEL, label]
                        elif stage == 1:
                            merit = -sums[_CLOSEST, label]
                        elif stage == 2:
                            merit = float(class_rows[label] - (label == own_label))
                        else:
                            merit = -float(label)
                        if sweep == 0:
                            best = merit if merit > best else best
                        elif merit >= best - abs(best) * TOLERANCE:
                            running[place] = running[kept]
                            running[kept] = label
                            kept += 1
                level = kept
            winners[query, column], ties[query, column] = running[0], stage if stage > 0 else 0

            for place in range(contenders if column == len(rising) - 1 else 0):
                label = running[place]
                cast = sums[_NEARER, label] + share * sums[_LEVEL, label]
                if place == 0:
                    shares[query] = cast / (total + share * level_total)
                if len(votes):
                    votes[query, label] = cast
        for place in range(contenders):
            label = running[place]
            sums[_NEARER, label] = sums[_LEVEL, label] = sums[_HAS_VOTES, label] = 0.0
