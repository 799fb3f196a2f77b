"""Comparing every query with every point, in whole numbers.

A score is a distance (squared, if Euclidean) less an offset that depends on the query alone. It
starts from the point's bias, which is its squared length, its sum or its ink.
"""

from typing import Any, NamedTuple

import numpy as np

from knn_desktop.core.arrays import Array, Floats, Ints
from knn_desktop.core.compiled import inlined, kernel
from knn_desktop.core.search.candidates import Candidates, gather
from knn_desktop.core.search.layout import BLOCK, TILE, aligned
from knn_desktop.core.search.vectors import (
    SPENT,
    at_most,
    count_bits,
    lowest_bit,
    score_bitmaps,
    score_tile,
)

# Real scores lie within ±LIMIT.
LIMIT = 2**29
# The bias of a point that has no training row.
_ABSENT = 3 * LIMIT
# Bitmaps are scored in groups of this many.
GROUP = 32 * BLOCK
# Points are taken a segment at a time, and a batch of queries meets it while it is in the cache.
_SEGMENT = 2 * GROUP
_BATCH = 16 * TILE
# `at_most` reads this many scores.
_RUN = 64
_MOST_HELD = 1 << 22
# -2 in both halves of a word: |a - b| = a + b - 2 min(a, b).
_TWICE_LESS = -0x10002


class Terms(NamedTuple):
    """What the words of a point and a query add to a score. No words at all means bitmaps."""

    products: int = 0  # this many words hold two numbers each, which are multiplied
    minima: int = 0  # or this many, of which the lesser counts
    penalty: int = 0  # each further word is a category, and adds this if it differs


class Queries(NamedTuple):
    """A point stays in a list while its distance is within `stretch` × the k-th + `slack`."""

    tiles: Array  # int32 (tiles, words, TILE); for bitmaps, (queries, inked cells, 1)
    offsets: Floats
    stretch: Floats
    slack: Floats

    @staticmethod
    def exact(tiles: Array, count: int) -> "Queries":
        return Queries(tiles, np.zeros(count), np.ones(count), np.zeros(count))


class Scan:
    """`blocks` are int32 (blocks, words, BLOCK). Point p stands for counts[p] training rows."""

    def __init__(self, blocks: Array, terms: Terms, biases: Ints, counts: Ints) -> None:
        self._blocks, self._counts = blocks, counts
        self._terms = np.array([terms.products, terms.minima, _TWICE_LESS, terms.penalty], np.int32)
        self._bitmaps = not any(terms)
        self._biases = aligned((-(-len(counts) // GROUP) * GROUP,), np.int32)
        self._biases.fill(_ABSENT)
        np.copyto(self._biases[: len(counts)], biases[: len(counts)], where=counts > 0)
        # Where many points tie, lists are long, and later queries start with that much room.
        self._room = self._length = 0

    def candidates(self, queries: Queries, k: int, own: Ints, roots: bool = False) -> Candidates:
        """Each query's k nearest points, and those within the margin. `roots`: of the scores."""
        left_out = np.where(self._counts[own] > 1, -1, own).astype(np.int32)
        points = len(self._counts)
        # A long first segment gives a long or crowded list a close bound from the start.
        stretches = 16 if self._room else min(1 + k // 8, 8)
        segment = min((GROUP if self._bitmaps else _SEGMENT) * stretches, len(self._biases))
        scores, minima = aligned((TILE, segment), np.int32), aligned((1, segment), np.int32)
        fixed = self._blocks, self._biases, self._terms, self._bitmaps, points, k, roots, left_out

        def search(first: int, *found: Array) -> int:
            room = max(self._room, min(points, 4 * k + segment) // _RUN * _RUN + 3 * _RUN)
            batch = max(TILE, min(_BATCH, _MOST_HELD // room, len(own)) // TILE * TILE)
            held, state = np.empty((2, batch, room), np.int32), np.empty((3, batch), np.int64)
            work: tuple[Any, ...] = *fixed, *queries, scores, minima, *held, *state, first, *found
            done, crowded = _scan(*work)
            if crowded:
                self._room = 4 * room
            return done

        found = gather(search, len(own), max(self._length, min(k, points)))
        self._length = len(found.points) // max(len(own), TILE)
        return found


@inlined
def _kth_least(scores: Array, row: int | np.int64, length: int, k: int, surplus: int) -> int:
    """A bound that k of the scores are within, and at most `surplus` more but for ties."""
    low, high = np.int32(SPENT), np.int32(-SPENT)
    for i in range(length):
        low, high = min(low, scores[row, i]), max(high, scores[row, i])
    lower, upper = int(low), min(int(high), LIMIT)
    if length < k:
        return LIMIT
    # A very long list is mostly ties with its greatest score, which one step can show.
    middle = upper - 1 if length > 4 * k + _RUN else (lower + upper) >> 1
    while lower < upper:
        within = 0
        for start in range(0, length, _RUN):
            real = -1 if length - start >= _RUN else (1 << length - start) - 1
            within += count_bits(at_most(scores, row, start, middle) & real)
        if k <= within <= k + surplus:
            for i in range(length):
                score = scores[row, i]
                low = max(low, score if score <= np.int32(middle) else np.int32(-SPENT))
            return int(low)
        lower, upper = (middle + 1, upper) if within < k else (lower, middle)
        middle = (lower + upper) >> 1
    return upper


@inlined
def _with_margin(score: int, offset: float, stretch: float, slack: float, roots: bool) -> int:
    total = score + offset
    reach = (np.sqrt(total) if roots else total) * stretch + slack
    bound = (reach * reach if roots else reach) - offset
    return max(score, int(bound)) if bound < LIMIT else LIMIT


@kernel
def _scan(
    blocks: Array,
    biases: Ints,
    terms: Ints,
    bitmaps: bool,
    count: int,
    k: int,
    roots: bool,
    left_out: Ints,
    tiles: Array,
    offsets: Floats,
    stretch: Floats,
    slack: Floats,
    scores: Ints,
    minima: Ints,
    held_scores: Ints,
    held_points: Ints,
    lengths: Ints,
    prune_at: Ints,
    bounds: Ints,
    resume: int,
    starts: Ints,
    points: Ints,
    found_scores: Ints,
) -> tuple[int, bool]:
    """Returns how far it got, and whether it stopped for lack of room in what a query holds."""
    segment, room = scores.shape[1], held_scores.shape[1]
    for batch in range(resume - resume % TILE, len(left_out), len(lengths)):
        for first in range(0, count, segment):
            size = min(segment, count - first)
            padded = -(-size // _RUN) * _RUN
            for slot in range(min(len(lengths), len(left_out) - batch)):
                query, row = batch + slot, slot % TILE
                if bitmaps:
                    for at in range(0, size, GROUP):
                        group = (first + at) // GROUP
                        score_bitmaps(blocks, group, biases, tiles, query, scores, row, at)
                elif row == 0:
                    block, span = first // BLOCK, -(-size // BLOCK)
                    score_tile(blocks, block, span, biases, tiles, query // TILE, terms, scores)
                for at in range(size, padded):
                    scores[row, np.uint64(at)] = _ABSENT
                if first <= left_out[query] < first + size:
                    scores[row, left_out[query] - first] = _ABSENT
                margin = offsets[query], stretch[query], slack[query], roots

                if first == 0:
                    # The k-th least of a few groups' minima is close to the k-th least of all.
                    groups = min(padded, (1 + 3 * k // _RUN) * _RUN)
                    for at in range(groups):
                        minima[0, at] = scores[row, at]
                    for start in range(groups, padded, groups):
                        for at in range(min(groups, padded - start)):
                            minima[0, at] = min(minima[0, at], scores[row, np.uint64(start + at)])
                    kth = _kth_least(minima, np.int64(0), groups, k, k // 4 + 1)
                    lengths[slot], prune_at[slot] = 0, 2 * k + 8
                    bounds[slot] = _with_margin(kth, *margin)

                length, bound = lengths[slot], bounds[slot]
                for start in range(0, padded, _RUN):
                    hits = at_most(scores, row, start, bound)
                    if hits and length + 2 * _RUN > room:
                        return batch, True
                    while hits:
                        hit, end = np.uint64(start + lowest_bit(hits)), np.uint64(length)
                        held_scores[slot, end] = scores[row, hit]
                        held_points[slot, end] = first + np.int64(hit)
                        length += 1
                        hits &= hits - 1

                last = first + size == count
                if length > (k if last else prune_at[slot]):
                    kth = _kth_least(held_scores, slot, length, k, 0 if last else k // 4)
                    bounds[slot] = bound = min(bound, _with_margin(kth, *margin))
                    kept = np.uint64(0)
                    for i in range(length):
                        score, point = held_scores[slot, i], held_points[slot, i]
                        held_scores[slot, kept], held_points[slot, kept] = score, point
                        kept += np.uint64(score <= bound)
                    length = np.int64(kept)
                    prune_at[slot] = length * 3 // 2 + 4
                lengths[slot] = length

                if last:
                    if starts[query] + length > len(points):
                        return query, False
                    for i in range(length):
                        end = np.uint64(starts[query] + i)
                        points[end], found_scores[end] = held_points[slot, i], held_scores[slot, i]
                    starts[query + 1] = starts[query] + length
    return len(left_out), False
